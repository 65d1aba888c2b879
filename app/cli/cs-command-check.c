#include "cs-commands.h"
#include "cs-error.h"
#include "cs-experiments.h"
#include "cs-files.h"
#include "cs-output-options.h"
#include "cs-run-json.h"
#include "cs-runner.h"
#include "cs-verdict-files.h"

#include <glib/gi18n.h>

typedef struct {
  CsArguments arguments;
  CsOutputOptions output; /* only its paths */
  char *device;
  char *replay;
} Options;

static void
clear_options(Options *options)
{
  cs_arguments_clear(&options->arguments);
  cs_output_options_clear(&options->output);
  g_free(options->device);
  g_free(options->replay);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

static gboolean
parse_options(char **argv, Options *options, GError **error)
{
  const GOptionEntry entries[] = {
      {"device", 0, 0, G_OPTION_ARG_FILENAME, &options->device, N_("Which GPU (0)"), N_("INDEX")},
      {"replay", 0, 0, G_OPTION_ARG_FILENAME, &options->replay,
       N_("Judge a saved check, or the recording named builtin"), N_("FILE")},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME_ARRAY, &options->output.paths,
       N_("Also write a .json, .csv, .md, .png, .svg or .pdf file"), N_("FILE")},
      {NULL},
  };
  const CsSyntax syntax = {
      NULL, _("Says whether this machine's copy speed is normal, and exits with 1 for a fault."), 0,
      entries};

  return cs_cli_parse(&syntax, argv, &options->arguments, error) &&
         cs_output_options_finish(&options->output, error);
}

/* The probes are points of the experiment on copies too, which lets every reader of runs open the
 * file. */
static void
add_row(CsRun *run, CsProbeKind kind)
{
  static const CsRole roles[] = {[CS_PROBE_H2D] = CS_ROLE_H2D_PINNED,
                                 [CS_PROBE_D2H] = CS_ROLE_D2H_PINNED,
                                 [CS_PROBE_D2D] = CS_ROLE_D2D};
  const CsProbe *probe = &run->provenance.health.probes[kind];
  const CsExperiment *copies = cs_experiment_of_copies(cs_experiments);
  const CsRow settings = {.settings = {{"n", NULL, probe->bytes / sizeof(float)},
                                       {"timing", cs_timing_ids[CS_TIMING_QUEUED]}}};
  CsValues values = cs_experiment_initial_values(copies);

  cs_row_read_values(&settings, copies, &values);

  CsRow row = cs_row_make(copies, cs_experiment_find_role(copies, roles[kind]), &values);
  row.point = cs_point_new(&row.key);
  row.point->state = probe->state;
  row.point->timing = probe->timing;
  row.point->samples = probe->samples;
  row.point->seconds = probe->seconds;
  row.point->note = *probe->note ? g_strdup(probe->note) : NULL;
  g_array_append_val(run->rows, row);
}

static char *
render_text(const CsRun *run, const CsVerdict *verdict, CsFormat format)
{
  if (format == CS_FORMAT_JSON)
    return cs_run_to_json(run);
  if (format == CS_FORMAT_CSV)
    return cs_verdict_to_csv(verdict, &run->provenance);
  return cs_verdict_to_text(verdict, format == CS_FORMAT_MARKDOWN);
}

static gboolean
write_file(const CsRun *run, const CsVerdict *verdict, const char *path, GError **error)
{
  static const CsFormat formats[] = {CS_FORMAT_JSON, CS_FORMAT_CSV, CS_FORMAT_MARKDOWN};
  CsFileKind kind = 0;

  if (!cs_file_find_kind(path, &kind, error))
    return FALSE;
  if (kind < CS_FILE_PNG) {
    g_autofree char *text = render_text(run, verdict, formats[kind]);

    return cs_file_replace(path, text, strlen(text), error);
  }

  g_autoptr(GBytes) image =
      cs_verdict_to_image(verdict, (CsImageFormat)(kind - CS_FILE_PNG), error);
  return image && cs_file_replace_with_bytes(path, image, error);
}

static CsExit
report(const Options *options, CsRun *run)
{
  g_autoptr(CsVerdict) verdict = cs_verdict_new(&run->provenance);
  CsExit status = verdict->grade == CS_GRADE_FAULT ? CS_EXIT_FOUND : CS_EXIT_DONE;

  for (guint i = 0; i < CS_N_PROBES; i++) {
    add_row(run, i);
    if (run->provenance.health.probes[i].state == CS_POINT_FAILED)
      status = CS_EXIT_FAILED;
  }
  for (char **path = options->output.paths; path && *path; path++) {
    g_autoptr(GError) error = NULL;

    if (!write_file(run, verdict, *path, &error))
      status = cs_cli_fail(error);
  }

  g_autofree char *text = render_text(run, verdict, options->arguments.format);
  return cs_cli_print(text) == CS_EXIT_DONE ? status : CS_EXIT_BAD_INPUT;
}

static CsExit
check(const Options *options, CsSource *source)
{
  g_autoptr(CsRunner) runner = cs_runner_new(source);
  g_autoptr(CsRun) run = cs_run_new();
  g_autoptr(GError) error = NULL;

  if (cs_runner_open(runner, &run->provenance, &error))
    cs_runner_check(runner);
  if (error)
    return cs_cli_fail(error);
  if (cs_runner_was_interrupted(runner)) {
    cs_cli_say(_("Interrupted before there was a verdict."));
    return CS_EXIT_INTERRUPTED;
  }
  if (!run->provenance.health.is_known) {
    cs_cli_say(_("“%s” holds no check. Make one on the machine in question with “copyscope-cli "
                 "check -o FILE.json”."),
               options->replay);
    return CS_EXIT_BAD_INPUT;
  }
  return report(options, run);
}

CsExit
cs_command_check(char **argv)
{
  g_auto(Options) options = {0};
  g_autoptr(GError) error = NULL;
  g_autoptr(CsSource) source = parse_options(argv, &options, &error)
                                   ? cs_cli_choose_source(options.device, options.replay, &error)
                                   : NULL;

  return source ? check(&options, source) : cs_cli_fail(error);
}
