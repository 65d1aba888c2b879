#include "cs-analysis.h"
#include "cs-connection.h"
#include "cs-error.h"
#include "cs-files.h"
#include "cs-options.h"
#include "cs-program-report.h"
#include "cs-recording.h"
#include "cs-relay.h"
#include "cs-run-file.h"
#include "cs-runner.h"
#include "cs-trace-file.h"

#include <glib/gi18n.h>
#include <stdio.h>

#define MAX_SECONDS 1e7
#define PERIOD_MILLISECONDS 25
#define PERIODS_PER_READING 10

/* As a shell has them. */
#define EXIT_CANNOT_RUN 126
#define EXIT_NOT_FOUND 127
#define EXIT_SIGNALLED 128

static gboolean
read_seconds(const char *option, const char *text, double *seconds, GError **error)
{
  char *end = NULL;

  *seconds = text ? g_ascii_strtod(text, &end) : 0;
  if (!text || (end > text && !end[*end == 's'] && *seconds >= 0 && *seconds <= MAX_SECONDS))
    return TRUE;
  return cs_refuse_value(option, text, _("Use a number of seconds, such as 2.5."), error);
}

static void
expand_path(char **path)
{
  GString *text = g_string_new(*path);
  g_autofree char *process = g_strdup_printf("%d", getpid());

  g_string_replace(text, "%p", process, 0);
  g_string_replace(text, "%h", g_get_host_name(), 0);
  g_free(*path);
  *path = g_string_free(text, FALSE);
}

static gboolean
is_for_report(const char *path)
{
  return cs_file_check_ending(path, (const char *const[]){".html", NULL}, NULL, NULL);
}

/* The last -o for the report or for the trace, or NULL. */
static const char *
find_path(const CsOptions *options, gboolean of_report)
{
  const char *found = NULL;

  for (char **path = options->record_paths; path && *path; path++)
    if (is_for_report(*path) == of_report)
      found = *path;
  return found;
}

static gboolean
check_path(const CsOptions *options, const char *path, GError **error)
{
  return (is_for_report(path) ? cs_file_check_writable(path, error)
                              : cs_trace_file_check(path, error)) &&
         cs_file_check_spares(path, (const char *const *)options->words, error) &&
         cs_file_check_spares(path, (const char *const[]){options->replay, NULL}, error);
}

/* Whatever can be refused is refused before the program has run. */
static gboolean
check_options(CsOptions *options, CsLaunchOptions *how, GError **error)
{
  const char *const *argv = how->argv = (const char *const *)options->words;

  if (!*argv)
    return cs_fail(error,
                   _("A program is missing. Try “copyscope-cli record -- python train.py”."));
  if (options->replay && !g_str_equal(options->replay, "builtin")) {
    g_autoptr(CsRun) run = cs_run_load(options->replay, error);

    if (!run)
      return FALSE;
  }

  for (char **path = options->record_paths; path && *path; path++)
    expand_path(path);

  const char *trace_path = find_path(options, FALSE);
  const char *report_path = find_path(options, TRUE);
  return read_seconds("--skip", options->skip, &how->skip_seconds, error) &&
         read_seconds("--duration", options->duration, &how->duration_seconds, error) &&
         check_path(options, trace_path ? trace_path : "copyscope-trace-N.json.gz", error) &&
         (!report_path || check_path(options, report_path, error));
}

static gboolean
on_rested(gpointer has_rested)
{
  *(gboolean *)has_rested = TRUE;
  return G_SOURCE_REMOVE;
}

/* Meanwhile a connection does its work. */
static void
rest(void)
{
  gboolean has_rested = FALSE;

  g_timeout_add(PERIOD_MILLISECONDS, on_rested, &has_rested);
  while (!has_rested)
    g_main_context_iteration(NULL, TRUE);
}

/* Nothing is measured while the program runs, but its sources are read before they can be edited.
 * Returns whether it was asked to end. */
static gboolean
await_end(CsRecording *recording, CsRelay *relay, const CsLaunchOptions *options)
{
  double seconds = options->skip_seconds + options->duration_seconds + 2;
  gint64 start = g_get_monotonic_time();
  gboolean has_told = options->duration_seconds == 0;
  gboolean was_stopped = FALSE;

  for (guint i = 1;; i++) {
    gboolean is_running = cs_recording_is_running(recording);

    was_stopped |= cs_relay_pass_on(relay, recording);
    if (!is_running)
      return was_stopped;
    if (i % PERIODS_PER_READING == 0)
      cs_recording_read(recording);
    if (!has_told && (double)(g_get_monotonic_time() - start) > seconds * G_TIME_SPAN_SECOND) {
      cs_cli_say(_("The recording has ended, and the report follows when the program does. Ctrl+C "
                   "stops it."));
      has_told = TRUE;
    }
    rest();
  }
}

/* The last of these is in memory, and so has room when no disk has. Others can look into two. */
static char *
save_elsewhere(const CsTrace *trace)
{
  g_autofree char *cache = g_build_filename(g_get_user_cache_dir(), "copyscope", NULL);
  const char *const folders[] = {cache, g_get_tmp_dir(), "/dev/shm"};
  char *path = NULL;

  g_mkdir_with_parents(cache, 0700);
  for (gsize i = 0; !path && i < G_N_ELEMENTS(folders); i++)
    path = cs_trace_file_add(trace, folders[i], 0600, NULL);
  return path;
}

/* Returns whether the trace is where it was asked for. */
static gboolean
save(const CsTrace *trace, const char *wanted)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *path = !wanted ? cs_trace_file_add(trace, "", 0666, &error)
                          : cs_trace_file_write(trace, wanted, &error) ? g_strdup(wanted)
                                                                       : NULL;

  if (error) {
    cs_cli_fail(error);
    path = save_elsewhere(trace);
  }

  g_autofree char *name = path ? g_filename_display_name(path) : NULL;
  if (name)
    cs_cli_say(_("The trace is in “%s”."), name);
  else
    cs_cli_say(_("No other folder took the trace either, so it is lost."));
  return !error;
}

/* Returns FALSE if a file was asked for and is not written. */
static gboolean
report(const CsOptions *options, CsProfile *profile, CsSource *source)
{
  g_autoptr(GPtrArray) profiles = g_ptr_array_new();
  g_autoptr(GError) error = NULL;
  const char *path = find_path(options, TRUE);

  g_ptr_array_add(profiles, profile);

  g_autoptr(GPtrArray) diagnoses = cs_cli_diagnose(profiles, source, &error);
  CsReport findings = cs_program_report(diagnoses);
  g_autofree char *text = diagnoses ? cs_report_to_text(&findings, options->format) : NULL;
  g_autoptr(GBytes) html =
      text && path ? cs_report_write(&findings, CS_FORMAT_HTML, &options->view, &error) : NULL;
  gboolean is_written = html && cs_file_replace(path, html, &error);
  if (text)
    fputs(text, stderr);
  if (error)
    cs_cli_fail(error);
  return is_written || !path;
}

static int
exit_code_of(const GError *error)
{
  CsExit status = cs_cli_fail(error);

  if (error->domain == G_SPAWN_ERROR)
    return error->code == G_SPAWN_ERROR_NOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;
  return (int)(g_error_matches(error, CS_GPU_ERROR, CS_GPU_ERROR_LOST) ? CS_EXIT_FAILED : status);
}

/* With --replay, the connection is only for the program. */
static CsConnection *
connect_via(const CsOptions *options, const CsSource *source, GError **error)
{
  g_autoptr(CsConnection) connection = source->connection ? g_object_ref(source->connection)
                                                          : cs_connection_new(options->via, error);

  return connection && cs_cli_connect(connection, error) ? g_steal_pointer(&connection) : NULL;
}

static CsExit
run_command(CsOptions *options)
{
  CsLaunchOptions how = {0};
  g_autoptr(GError) error = NULL;
  g_autoptr(CsSource) source =
      check_options(options, &how, &error)
          ? cs_cli_choose_source(options->device, options->replay,
                                 options->replay ? NULL : options->via, &error)
          : NULL;
  g_autoptr(CsConnection) connection =
      source && options->via ? connect_via(options, source, &error) : NULL;
  g_autoptr(CsRecording) recording =
      source && !error ? cs_recording_start(&how, connection, &error) : NULL;

  if (!recording)
    return exit_code_of(error);

  /* Until the trace is safe, no signal ends us. */
  CsRelay *relay = cs_relay_new(how.argv);
  gboolean was_stopped = await_end(recording, relay, &how);
  CsTrace *trace = cs_recording_finish(recording, was_stopped, &error);
  const GError *loss = cs_recording_get_error(recording);
  int code = loss ? exit_code_of(loss) : cs_recording_get_exit_code(recording);
  g_autoptr(CsProfile) profile = trace ? cs_profile_new(trace) : NULL;
  gboolean is_misplaced = trace && !save(trace, find_path(options, FALSE));
  int signal = cs_relay_finish(relay);

  if (!trace && !loss)
    cs_cli_fail(error);
  else if (trace && !signal)
    is_misplaced |= !report(options, profile, loss && source->connection ? NULL : source);
  return signal ? EXIT_SIGNALLED + signal : code == 0 && is_misplaced ? CS_EXIT_BAD_INPUT : code;
}

const CsCommand cs_command_record = {
    "record",
    run_command,
    N_("Run a CUDA program, and explain its copies down to the line"),
    N_("-- PROGRAM ARGUMENT…"),
    N_("Runs a CUDA program, writes its trace, and reports on its copies to "
       "standard error.\nIt exits with the program’s own code."),
    G_MAXUINT,
    .ends_with_command = TRUE,
};
