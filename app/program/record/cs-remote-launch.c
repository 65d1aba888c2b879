#include "cs-remote-launch.h"

#include "cs-error.h"
#include "cs-streams.h"

#include <fcntl.h>
#include <signal.h>

struct CsRemoteLaunch {
  CsConnection *connection;
  CsStreams *streams;
  GAsyncQueue *records; /* of GBytes */
  gboolean has_ended;
  gboolean is_impatient; /* a signal has come since, so its output is not waited for */
  int exit_code;
  GError *error;
};

static void
take_exit(CsRemoteLaunch *launch, GBytes *data)
{
  g_autoptr(GVariant) exit =
      g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(CS_WIRE_EXIT_TYPE), data, FALSE));
  const char *problem = NULL;
  int code = 0;

  g_variant_get(exit, "(i&s)", &code, &problem);
  launch->has_ended = TRUE;
  if (!*problem)
    launch->exit_code = code;
  else if (code >= 0)
    g_set_error_literal(&launch->error, G_SPAWN_ERROR, code, problem);
  else
    cs_fail(&launch->error, "%s", problem);
}

static void
on_received(CsRemoteLaunch *launch, CsWireKind kind, GBytes *data)
{
  if (launch->has_ended)
    return;
  if (kind == CS_WIRE_RECORDS)
    g_async_queue_push(launch->records, g_bytes_ref(data));
  else if (kind == CS_WIRE_EXIT)
    take_exit(launch, data);
  else
    cs_streams_receive(launch->streams, kind, data);
}

static void
on_changed(CsRemoteLaunch *launch)
{
  const GError *loss = cs_connection_get_error(launch->connection);

  if (loss && !launch->has_ended) {
    launch->error = g_error_copy(loss);
    launch->has_ended = TRUE;
  }
}

static void
send_while_running(gpointer data, CsWireKind kind, gconstpointer bytes, gsize size)
{
  CsRemoteLaunch *launch = data;

  if (!launch->has_ended)
    cs_connection_send(launch->connection, kind, bytes, size);
}

CsRemoteLaunch *
cs_remote_launch_new(CsConnection *connection, const CsLaunchOptions *options)
{
  CsRemoteLaunch *launch = g_new(CsRemoteLaunch, 1);
  g_autoptr(GVariant) run = g_variant_ref_sink(g_variant_new(
      "(^aay^aay^aydd)", options->argv, options->words ? options->words : options->argv,
      options->folder ? options->folder : "", options->skip_seconds, options->duration_seconds));
  int fds[CS_N_STREAMS];

  for (int i = 0; i < CS_N_STREAMS; i++)
    fds[i] = fcntl(options->streams ? options->streams[i] : i, F_DUPFD_CLOEXEC, 0);
  *launch = (CsRemoteLaunch){g_object_ref(connection),
                             cs_streams_new(fds, FALSE, send_while_running, launch),
                             g_async_queue_new_full((GDestroyNotify)g_bytes_unref)};
  g_signal_connect_swapped(connection, "received", G_CALLBACK(on_received), launch);
  g_signal_connect_swapped(connection, "changed", G_CALLBACK(on_changed), launch);
  on_changed(launch);
  send_while_running(launch, CS_WIRE_RUN, g_variant_get_data(run), g_variant_get_size(run));
  return launch;
}

void
cs_remote_launch_free(CsRemoteLaunch *launch)
{
  cs_remote_launch_signal(launch, SIGHUP);
  g_signal_handlers_disconnect_by_data(launch->connection, launch);
  g_object_unref(launch->connection);
  cs_streams_free(launch->streams);
  g_async_queue_unref(launch->records);
  g_clear_error(&launch->error);
  g_free(launch);
}

gboolean
cs_remote_launch_is_running(CsRemoteLaunch *launch)
{
  return !launch->has_ended || !(launch->is_impatient || cs_streams_are_drained(launch->streams));
}

void
cs_remote_launch_signal(CsRemoteLaunch *launch, int signal)
{
  launch->is_impatient = launch->has_ended;
  send_while_running(launch, CS_WIRE_SIGNAL, &(guint8){(guint8)signal}, 1);
}

int
cs_remote_launch_get_exit_code(CsRemoteLaunch *launch)
{
  return launch->exit_code;
}

const GError *
cs_remote_launch_get_error(CsRemoteLaunch *launch)
{
  return launch->error;
}

static void
pass_on(GBytes *records, CsRecordFunc func, gpointer data)
{
  gsize size = 0;
  const char *next = g_bytes_get_data(records, &size);
  char text[CS_SPOOL_MAX_TEXT + 1];
  CsRecord record;

  while (size >= sizeof record) {
    memcpy(&record, next, sizeof record);

    gsize length = cs_record_get_text_length(&record);
    if (length > MIN(size - sizeof record, CS_SPOOL_MAX_TEXT))
      return;
    memcpy(text, next + sizeof record, length);
    text[length] = '\0';
    func(&record, text, data);
    next += sizeof record + length;
    size -= sizeof record + length;
  }
}

void
cs_remote_launch_read(CsRemoteLaunch *launch, CsRecordFunc func, gpointer data)
{
  for (GBytes *records; (records = g_async_queue_try_pop(launch->records)); g_bytes_unref(records))
    pass_on(records, func, data);
}
