/* A message begins with its stream's number. CS_WIRE_BYTES goes on with the bytes, and
 * CS_WIRE_TAKEN with a count of those written. With nothing after the number, either says that its
 * end is closed. */
#include "cs-streams.h"

#include <glib-unix.h>

/* On their way, in each stream. It is also the most that a pipe holds. */
#define WINDOW_BYTES (1 << 20)

typedef struct {
  CsStreams *all;
  guint8 number;
  gboolean is_read;
  int fd; /* -1 once it is closed */
  guint watch_id;

  gint64 in_flight; /* of one that is read */

  GByteArray *queue; /* of one that is written */
  guint written;
  gboolean has_ended;
} Stream;

struct CsStreams {
  Stream each[CS_N_STREAMS];
  CsSendFunc send;
  gpointer data;
};

static void
close_stream(Stream *stream)
{
  g_clear_handle_id(&stream->watch_id, g_source_remove);
  if (stream->fd >= 0)
    close(stream->fd);
  stream->fd = -1;
}

static void
send_message(const Stream *stream, CsWireKind kind, gconstpointer bytes, gsize size)
{
  guint8 message[1 + CS_WIRE_CHUNK_BYTES] = {stream->number};

  memcpy(message + 1, bytes, size);
  stream->all->send(stream->all->data, kind, message, 1 + size);
}

static void
read_some(Stream *stream)
{
  guint8 chunk[CS_WIRE_CHUNK_BYTES];
  gssize count = read(stream->fd, chunk, sizeof chunk);

  if (count < 0 && (errno == EAGAIN || errno == EINTR))
    return;
  if (count > 0)
    stream->in_flight += count;
  else
    close_stream(stream);
  send_message(stream, CS_WIRE_BYTES, chunk, (gsize)MAX(count, 0));
}

/* The descriptor may be shared, and so stays blocking. One that is ready takes PIPE_BUF at once. */
static void
write_some(Stream *stream)
{
  GByteArray *queue = stream->queue;
  gssize count =
      write(stream->fd, queue->data + stream->written, MIN(queue->len - stream->written, PIPE_BUF));

  if (count < 0 && errno != EAGAIN && errno != EINTR) {
    close_stream(stream);
    send_message(stream, CS_WIRE_TAKEN, "", 0);
  } else if (count > 0 && (stream->written += (guint)count) == queue->len) {
    send_message(stream, CS_WIRE_TAKEN, &stream->written, sizeof stream->written);
    g_byte_array_set_size(queue, stream->written = 0);
  }
}

static gboolean on_ready(int fd, GIOCondition condition, gpointer data);

static void
watch(Stream *stream)
{
  gboolean has_work = stream->is_read ? stream->in_flight < WINDOW_BYTES : stream->queue->len > 0;

  if (!has_work && stream->has_ended)
    close_stream(stream);
  else if (!has_work)
    g_clear_handle_id(&stream->watch_id, g_source_remove);
  else if (stream->fd >= 0 && !stream->watch_id)
    stream->watch_id =
        g_unix_fd_add(stream->fd, stream->is_read ? G_IO_IN : G_IO_OUT, on_ready, stream);
}

static gboolean
on_ready(int fd, GIOCondition condition, gpointer data)
{
  Stream *stream = data;

  (stream->is_read ? read_some : write_some)(stream);
  watch(stream);
  return G_SOURCE_CONTINUE;
}

CsStreams *
cs_streams_new(const int *fds, gboolean is_programs_end, CsSendFunc send, gpointer data)
{
  CsStreams *streams = g_memdup2(&(CsStreams){.send = send, .data = data}, sizeof *streams);

  for (guint8 i = 0; i < CS_N_STREAMS; i++) {
    streams->each[i] = (Stream){streams, i, (i != STDIN_FILENO) == is_programs_end, fds[i],
                                .queue = g_byte_array_new()};
    watch(&streams->each[i]);
  }
  return streams;
}

void
cs_streams_free(CsStreams *streams)
{
  for (guint i = 0; i < CS_N_STREAMS; i++) {
    close_stream(&streams->each[i]);
    g_byte_array_unref(streams->each[i].queue);
  }
  g_free(streams);
}

void
cs_streams_receive(CsStreams *streams, CsWireKind kind, GBytes *message)
{
  gsize size = 0;
  const guint8 *bytes = g_bytes_get_data(message, &size);
  Stream *stream = size > 0 && *bytes < CS_N_STREAMS ? &streams->each[*bytes] : NULL;
  guint taken = 0;

  if (!stream || stream->fd < 0 || kind != (stream->is_read ? CS_WIRE_TAKEN : CS_WIRE_BYTES))
    return;
  if (!stream->is_read) {
    g_byte_array_append(stream->queue, bytes + 1, (guint)size - 1);
    stream->has_ended |= size == 1;
  } else if (size == 1 + sizeof taken) {
    memcpy(&taken, bytes + 1, sizeof taken);
    stream->in_flight -= taken;
  } else {
    close_stream(stream);
  }
  watch(stream);
}

void
cs_streams_flush(CsStreams *streams)
{
  for (Stream *stream = streams->each; stream < streams->each + CS_N_STREAMS; stream++) {
    gint64 limit = stream->in_flight + WINDOW_BYTES;

    while (stream->is_read && stream->fd >= 0 && stream->in_flight < limit &&
           g_poll(&(GPollFD){stream->fd, G_IO_IN}, 1, 0) > 0)
      read_some(stream);
  }
}

gboolean
cs_streams_are_drained(const CsStreams *streams)
{
  for (guint i = 0; i < CS_N_STREAMS; i++)
    if (streams->each[i].fd >= 0 && streams->each[i].queue->len > 0)
      return FALSE;
  return TRUE;
}
