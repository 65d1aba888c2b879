#include "cs-live.h"

#include "cs-files.h"
#include "cs-recording.h"
#include "cs-trace-file.h"

#include <fcntl.h>
#include <glib/gstdio.h>

#define PERIOD (250 * G_TIME_SPAN_MILLISECOND)
#define OUTPUT_BYTES 16384

/* A long trace is looked at less often, so that it takes little from the program. */
#define REST_PER_WORK 4

struct CsLive {
  CsLiveFunc on_report;
  gpointer data;
  CsRecording *recording;
  int output; /* a file, since a pipe that lost its reader would kill the program */
  guint timeout_id;
  gboolean is_reading;
  gboolean is_abandoned;
  gboolean is_stopped; /* atomic */

  /* The reading thread's, while there is one. */
  guint n_works;
  GTimeSpan spent;
  CsLiveReport report;
  char *text;
  GError *error;
};

static char *
read_output(int file)
{
  g_autofree char *text = g_malloc(OUTPUT_BYTES);
  struct stat status = {0};
  ssize_t length = fstat(file, &status) == 0
                       ? pread(file, text, OUTPUT_BYTES, MAX(status.st_size - OUTPUT_BYTES, 0))
                       : 0;

  return g_utf8_make_valid(text, MAX(length, 0));
}

/* In case the window ends before the trace is saved. Nothing else depends on it. */
static void
keep_spare(GBytes *file)
{
  g_autofree char *cache = g_build_filename(g_get_user_cache_dir(), "copyscope", NULL);
  g_autofree char *path = g_build_filename(cache, "last-trace.json.gz", NULL);

  g_mkdir_with_parents(cache, 0700);
  cs_file_replace(path, file, NULL);
}

static void
read_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  CsLive *live = data;
  gint64 start = g_get_monotonic_time();
  gboolean has_ended = live->report.has_ended;
  CsTrace *trace =
      has_ended
          ? cs_recording_finish(live->recording, g_atomic_int_get(&live->is_stopped), &live->error)
          : cs_recording_read(live->recording);

  if (trace && (trace->works->len > live->n_works || has_ended)) {
    live->n_works = trace->works->len;
    live->report.profile = cs_profile_new(trace);
    if (!has_ended)
      live->report.profile->ending = CS_ENDING_CUT;
  }
  if (trace && has_ended) {
    live->report.file = cs_trace_file_pack(trace);
    keep_spare(live->report.file);
  }
  live->text = read_output(live->output);
  live->spent = g_get_monotonic_time() - start;
  g_task_return_boolean(task, TRUE);
}

static gboolean on_timeout(gpointer data);

static void
on_read(GObject *source, GAsyncResult *result, gpointer data)
{
  CsLive *live = data;
  CsLiveReport report = live->report;
  g_autoptr(CsProfile) profile = g_steal_pointer(&live->report.profile);
  g_autoptr(GBytes) file = g_steal_pointer(&live->report.file);
  g_autofree char *text = g_steal_pointer(&live->text);
  g_autoptr(GError) error = g_steal_pointer(&live->error);

  live->is_reading = FALSE;
  if (live->is_abandoned) {
    cs_live_free(live);
    return;
  }
  if (!report.has_ended)
    live->timeout_id =
        g_timeout_add((guint)(MAX(PERIOD, REST_PER_WORK * live->spent) / G_TIME_SPAN_MILLISECOND),
                      on_timeout, live);
  report.profile = profile;
  report.file = file;
  report.output = text;
  const GError *problem =
      error || !report.has_ended ? error : cs_recording_get_error(live->recording);
  report.problem = problem ? problem->message : NULL;
  live->on_report(&report, live->data);
}

static gboolean
on_timeout(gpointer data)
{
  CsLive *live = data;
  g_autoptr(GTask) task = g_task_new(NULL, NULL, on_read, live);

  live->report.has_ended = !cs_recording_is_running(live->recording);
  if (live->report.has_ended)
    live->report.exit_code = cs_recording_get_exit_code(live->recording);
  live->timeout_id = 0;
  live->is_reading = TRUE;
  g_task_set_task_data(task, live, NULL);
  g_task_run_in_thread(task, read_in_thread);
  return G_SOURCE_REMOVE;
}

CsLive *
cs_live_start(const char *command, const char *folder, CsConnection *connection,
              CsLiveFunc on_report, gpointer data, GError **error)
{
  g_autofree char *name = NULL;
  int output = g_file_open_tmp("copyscope-XXXXXX", &name, error);

  if (output < 0)
    return NULL;
  g_unlink(name);

  g_auto(GStrv) words = NULL;
  g_shell_parse_argv(command, NULL, &words, NULL);

  CsLive *live = g_new(CsLive, 1);
  int input = open("/dev/null", O_RDONLY | O_CLOEXEC);
  CsLaunchOptions options = {(const char *const[]){"/bin/sh", "-c", command, NULL},
                             (const char *const *)words, folder, (int[]){input, output, output}};
  *live = (CsLive){on_report, data, cs_recording_start(&options, connection, error), output};
  close(input);
  if (!live->recording) {
    cs_live_free(live);
    return NULL;
  }
  live->timeout_id = g_timeout_add(PERIOD / G_TIME_SPAN_MILLISECOND, on_timeout, live);
  return live;
}

void
cs_live_signal(CsLive *live, int signal)
{
  if (cs_recording_is_running(live->recording))
    g_atomic_int_set(&live->is_stopped, TRUE);
  cs_recording_signal(live->recording, signal);
}

void
cs_live_free(CsLive *live)
{
  live->is_abandoned = TRUE;
  if (live->is_reading)
    return;
  g_clear_handle_id(&live->timeout_id, g_source_remove);
  g_clear_pointer(&live->recording, cs_recording_free);
  close(live->output);
  g_free(live);
}
