#include "cs-runner.h"

#include "cs-builtin.h"
#include "cs-cli.h"
#include "cs-connection.h"
#include "cs-error.h"
#include "cs-replay-source.h"
#include "cs-run-file.h"
#include "cs-worker.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <stdio.h>

#define BAR_CELLS 30
#define CLEAR_LINE "\r\033[K"

/* After Ctrl+C, the point in hand gets this long before the rest is written without it. */
#define STOP_TIMEOUT_SECONDS 2

/* A scheduler's time limit, `timeout` and a dropped login mean the same as Ctrl+C. They often come
 * twice, so only Ctrl+C ends the process when it is repeated. */
static const int ending_signals[] = {SIGTERM, SIGHUP};

struct CsRunner {
  CsWorker *worker;
  CsSource *source;
  guint interrupt_id;
  guint ending_ids[G_N_ELEMENTS(ending_signals)];
  guint timeout_id;
  gboolean was_interrupted;

  /* Of the current request. */
  gboolean is_waiting;
  CsProvenance *provenance;
  CsResults *results;
  GArray *devices;
  GError *error;
  int shown_percent; /* -1 while no bar is shown */
};

CsSource *
cs_cli_choose_source(const char *device, const char *replay, const char *via, GError **error)
{
  g_autoptr(CsConnection) connection = NULL;
  guint64 index = 0;

  if (replay && device) {
    cs_fail(error, _("--replay uses no GPU. Give either it or --device."));
    return NULL;
  }
  if (replay && via) {
    cs_fail(error, _("--replay uses no GPU. Give either it or --via."));
    return NULL;
  }
  if (replay)
    return g_str_equal(replay, "builtin") ? cs_builtin_source_new()
                                          : cs_replay_source_new(cs_run_load, replay);

  if (device && !g_ascii_string_to_unsigned(device, 10, 0, G_MAXINT, &index, NULL)) {
    cs_fail(error,
            _("“%s” is not allowed for --device. Use an index from 0 up, as “copyscope-cli "
              "devices” shows them."),
            device);
    return NULL;
  }
  if (via && !(connection = cs_connection_new(via, error)))
    return NULL;
  return cs_device_source_new(connection, (int)index);
}

static void
show_progress(CsRunner *runner, double fraction)
{
  int percent = (int)(fraction * 100);

  if (percent == runner->shown_percent || runner->source->saved_run || !isatty(STDERR_FILENO))
    return;
  runner->shown_percent = percent;

  g_autofree char *done = g_strnfill((gsize)percent * BAR_CELLS / 100, '#');
  fprintf(stderr, CLEAR_LINE "%s [%-*s] %d%%", _("Measuring"), BAR_CELLS, done, percent);
}

static void
on_event(const CsEvent *event, gpointer data)
{
  CsRunner *runner = data;

  if (event->kind == CS_EVENT_OPENED) {
    *runner->provenance = *event->provenance;
  } else if (event->kind == CS_EVENT_PROGRESS) {
    if (event->point)
      cs_results_add(runner->results, event->point);
    show_progress(runner, event->fraction);
  } else {
    if (event->devices)
      runner->devices = g_array_ref(event->devices);
    if (event->health)
      runner->provenance->health = *event->health;
    g_clear_error(&runner->error);
    runner->error = event->error ? g_error_copy(event->error) : NULL;
    runner->is_waiting = FALSE;
  }
}

static gboolean
on_stop_timeout(gpointer data)
{
  CsRunner *runner = data;

  runner->timeout_id = 0;
  runner->is_waiting = FALSE;
  return G_SOURCE_REMOVE;
}

static gboolean
on_ending(gpointer data)
{
  CsRunner *runner = data;

  if (!runner->was_interrupted)
    runner->timeout_id = g_timeout_add_seconds(STOP_TIMEOUT_SECONDS, on_stop_timeout, runner);
  runner->was_interrupted = TRUE;
  cs_worker_stop(runner->worker);
  return G_SOURCE_CONTINUE;
}

static gboolean
on_interrupt(gpointer runner)
{
  on_ending(runner);
  ((CsRunner *)runner)->interrupt_id = 0;
  return G_SOURCE_REMOVE;
}

/* As under nohup. */
static gboolean
is_ignored(int number)
{
  struct sigaction action;

  return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

static void
on_said(CsConnection *connection, const char *line)
{
  fprintf(stderr, "%s\n", line);
}

static void
start_connection(CsConnection *connection)
{
  g_signal_connect(connection, "said", G_CALLBACK(on_said), NULL);
  cs_connection_start(connection, NULL);
}

gboolean
cs_cli_connect(CsConnection *connection, GError **error)
{
  cs_connection_allow_no_gpu(connection);
  start_connection(connection);
  while (cs_connection_get_state(connection) < CS_CONNECTION_READY)
    g_main_context_iteration(NULL, TRUE);
  if (!cs_connection_get_error(connection))
    return TRUE;
  g_propagate_error(error, g_error_copy(cs_connection_get_error(connection)));
  return FALSE;
}

CsRunner *
cs_runner_new(CsSource *source)
{
  CsRunner *runner = g_new0(CsRunner, 1);

  runner->source = cs_source_ref(source);
  runner->shown_percent = -1;
  runner->interrupt_id = g_unix_signal_add(SIGINT, on_interrupt, runner);
  for (gsize i = 0; i < G_N_ELEMENTS(ending_signals); i++)
    if (!is_ignored(ending_signals[i]))
      runner->ending_ids[i] = g_unix_signal_add(ending_signals[i], on_ending, runner);
  runner->worker = cs_worker_new(on_event, runner);
  if (source->connection && cs_connection_get_state(source->connection) == CS_CONNECTION_CALLING)
    start_connection(source->connection);
  return runner;
}

void
cs_runner_free(CsRunner *runner)
{
  g_clear_handle_id(&runner->interrupt_id, g_source_remove);
  for (gsize i = 0; i < G_N_ELEMENTS(ending_signals); i++)
    g_clear_handle_id(&runner->ending_ids[i], g_source_remove);
  g_clear_handle_id(&runner->timeout_id, g_source_remove);
  /* Unpinning many gigabytes takes its time, which an uninterrupted run can spare. */
  if (!cs_worker_finish(runner->worker, runner->was_interrupted
                                            ? STOP_TIMEOUT_SECONDS * G_TIME_SPAN_SECOND
                                            : G_TIME_SPAN_HOUR))
    _exit(CS_EXIT_INTERRUPTED);
  cs_source_unref(runner->source);
  g_clear_error(&runner->error);
  g_free(runner);
}

static void
serve(CsRunner *runner, CsRequest *request)
{
  cs_worker_submit(runner->worker, request);
  for (runner->is_waiting = TRUE; runner->is_waiting;)
    g_main_context_iteration(NULL, TRUE);
  if (runner->shown_percent >= 0)
    fputs(CLEAR_LINE, stderr);
  runner->shown_percent = -1;
}

/* Fails with no error when interrupted. */
static gboolean
await_connection(CsRunner *runner, GError **error)
{
  CsConnection *connection = runner->source->connection;

  while (connection && cs_connection_get_state(connection) < CS_CONNECTION_READY &&
         !runner->was_interrupted)
    g_main_context_iteration(NULL, TRUE);
  if (runner->was_interrupted)
    return FALSE;
  if (!connection || !cs_connection_get_error(connection))
    return TRUE;
  g_propagate_error(error, g_error_copy(cs_connection_get_error(connection)));
  return FALSE;
}

GArray *
cs_runner_list_devices(CsRunner *runner, GError **error)
{
  if (!await_connection(runner, error))
    return NULL;
  if (runner->source->connection)
    return g_array_ref(cs_connection_get_devices(runner->source->connection));

  cs_worker_list_devices(runner->worker);
  for (runner->is_waiting = TRUE; runner->is_waiting;)
    g_main_context_iteration(NULL, TRUE);
  if (runner->error)
    g_propagate_error(error, g_steal_pointer(&runner->error));
  return g_steal_pointer(&runner->devices);
}

void
cs_runner_choose_device(CsRunner *runner, int index)
{
  g_autoptr(CsSource) before = runner->source;

  runner->source = cs_device_source_new(before->connection, index);
}

gboolean
cs_runner_open(CsRunner *runner, CsProvenance *provenance, GError **error)
{
  g_autoptr(CsRequest) request = cs_request_new(runner->source);

  if (!await_connection(runner, error))
    return FALSE;
  runner->provenance = provenance;
  serve(runner, request);
  if (!runner->error || runner->was_interrupted)
    return !runner->was_interrupted;
  g_propagate_error(error, g_steal_pointer(&runner->error));
  return FALSE;
}

void
cs_runner_measure(CsRunner *runner, const CsRun *run, CsQuality quality, CsResults *results)
{
  g_autoptr(CsRequest) request = cs_request_new(runner->source);

  for (guint i = 0; i < run->rows->len; i++)
    g_array_append_val(request->cases, cs_run_row(run, i)->key);
  request->quality = quality;
  runner->results = results;
  serve(runner, request);
}

void
cs_runner_check(CsRunner *runner)
{
  g_autoptr(CsRequest) request = cs_request_new(runner->source);

  request->is_check = TRUE;
  if (!runner->was_interrupted && !runner->error)
    serve(runner, request);
}

const GError *
cs_runner_get_loss(const CsRunner *runner)
{
  return runner->source->connection && !runner->was_interrupted
             ? cs_connection_get_error(runner->source->connection)
             : NULL;
}

gboolean
cs_runner_was_interrupted(const CsRunner *runner)
{
  return runner->was_interrupted;
}
