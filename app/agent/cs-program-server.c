#include "cs-program-server.h"

#include "cs-launch.h"
#include "cs-streams.h"

#include <glib-unix.h>

#define PERIOD_MILLISECONDS 50
/* Of records in one period, so that signals and output get their turn on a slow line. */
#define MAX_UNSENT_BYTES (2 << 20)
#define HANG_UP_PATIENCE (2 * G_TIME_SPAN_SECOND)

struct CsProgramServer {
  GString *unsent;
  GByteArray *records;
  CsLaunch *launch;
  CsStreams *streams;
  guint timeout_id;
};

static void
send_data(gpointer server, CsWireKind kind, gconstpointer bytes, gsize size)
{
  cs_wire_put_data(((CsProgramServer *)server)->unsent, kind, bytes, size);
}

static void
send_records(CsProgramServer *server)
{
  if (server->records->len > 0)
    send_data(server, CS_WIRE_RECORDS, server->records->data, server->records->len);
  g_byte_array_set_size(server->records, 0);
}

static gboolean
on_record(const CsRecord *record, const char *text, gpointer data)
{
  CsProgramServer *server = data;

  g_byte_array_append(server->records, (const guint8 *)record, sizeof *record);
  g_byte_array_append(server->records, (const guint8 *)text,
                      (guint)cs_record_get_text_length(record));
  if (server->records->len >= CS_WIRE_CHUNK_BYTES)
    send_records(server);
  return server->unsent->len < MAX_UNSENT_BYTES;
}

static void
send_exit(CsProgramServer *server, int code, const char *problem)
{
  g_autofree char *text =
      g_utf8_make_valid(problem, (gssize)MIN(strlen(problem), CS_WIRE_CHUNK_BYTES / 4));
  g_autoptr(GVariant) exit = g_variant_ref_sink(g_variant_new(CS_WIRE_EXIT_TYPE, code, text));

  send_records(server);
  send_data(server, CS_WIRE_EXIT, g_variant_get_data(exit), g_variant_get_size(exit));
}

/* As a terminal does when it closes. The program's children may outlast it, and go with it. */
static void
hang_up(CsLaunch *launch)
{
  gint64 deadline = g_get_monotonic_time() + HANG_UP_PATIENCE;
  int group = cs_launch_get_process_id(launch);

  if (group == 0)
    return;
  kill(-group, SIGHUP);
  while (cs_launch_get_process_id(launch) != 0 || kill(-group, 0) == 0) {
    if (g_get_monotonic_time() > deadline) {
      kill(-group, SIGKILL);
      return;
    }
    g_usleep(PERIOD_MILLISECONDS * G_TIME_SPAN_MILLISECOND);
  }
}

static void
stop(CsProgramServer *server)
{
  if (server->launch)
    hang_up(server->launch);
  g_clear_handle_id(&server->timeout_id, g_source_remove);
  g_clear_pointer(&server->streams, cs_streams_free);
  g_clear_pointer(&server->launch, cs_launch_free);
}

static gboolean
on_timeout(gpointer data)
{
  CsProgramServer *server = data;
  gboolean has_ended = cs_launch_get_process_id(server->launch) == 0;

  if (cs_launch_read(server->launch) && has_ended) {
    cs_launch_finish(server->launch);
    cs_streams_flush(server->streams);
    send_exit(server, cs_launch_get_exit_code(server->launch), "");
    stop(server);
  }
  send_records(server);
  return G_SOURCE_CONTINUE;
}

static void
launch(CsProgramServer *server, CsLaunchOptions options)
{
  g_autoptr(GError) error = NULL;
  int ours[CS_N_STREAMS];
  int its[CS_N_STREAMS];

  for (int i = 0; i < CS_N_STREAMS; i++) {
    int ends[2] = {-1, -1};

    g_unix_open_pipe(ends, FD_CLOEXEC, NULL);
    ours[i] = ends[i == STDIN_FILENO];
    its[i] = ends[i != STDIN_FILENO];
  }
  options.streams = its;
  server->streams = cs_streams_new(ours, TRUE, send_data, server);
  server->launch = cs_launch_new(&options, on_record, server, &error);
  for (int i = 0; i < CS_N_STREAMS; i++)
    close(its[i]);
  if (server->launch) {
    server->timeout_id = g_timeout_add(PERIOD_MILLISECONDS, on_timeout, server);
    return;
  }
  send_exit(server, error->domain == G_SPAWN_ERROR ? error->code : -1, error->message);
  stop(server);
}

static void
run(CsProgramServer *server, GBytes *data)
{
  g_autoptr(GVariant) request =
      g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(CS_WIRE_RUN_TYPE), data, FALSE));
  g_autofree const char **argv = NULL;
  g_autofree const char **words = NULL;
  const char *given = NULL;
  double skip = 0;
  double duration = 0;

  g_variant_get(request, "(^a&ay^a&ay^&aydd)", &argv, &words, &given, &skip, &duration);

  gboolean is_in_home = given[0] == '~' && (given[1] == '/' || !given[1]);
  g_autofree char *folder =
      g_strconcat(is_in_home ? g_get_home_dir() : "", given + is_in_home, NULL);
  stop(server);
  if (*argv)
    launch(server, (CsLaunchOptions){argv, words, *folder ? folder : NULL, NULL, skip, duration});
}

CsProgramServer *
cs_program_server_new(GString *unsent)
{
  return g_memdup2(&(CsProgramServer){unsent, g_byte_array_new()}, sizeof(CsProgramServer));
}

void
cs_program_server_free(CsProgramServer *server)
{
  stop(server);
  g_byte_array_unref(server->records);
  g_free(server);
}

void
cs_program_server_receive(CsProgramServer *server, CsWireKind kind, GBytes *data)
{
  if (kind == CS_WIRE_RUN)
    run(server, data);
  else if (server->launch && kind == CS_WIRE_SIGNAL && g_bytes_get_size(data) == 1)
    cs_launch_signal(server->launch, *(const guint8 *)g_bytes_get_data(data, NULL));
  else if (server->launch)
    cs_streams_receive(server->streams, kind, data);
}
