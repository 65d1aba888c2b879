#include "cs-trace-file.h"

#include "cs-error.h"
#include "cs-files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <math.h>

#define CHUNK_BYTES (64 << 10)

/* Perfetto gives each thread a track, and no thread has such a number. */
#define FIRST_STREAM_TRACK 10000000
#define UNTIMED_TRACK 9999999

typedef struct {
  const CsTrace *trace;
  GOutputStream *stream;
  GError *error;
  gboolean follows_value;
  gsize length;
  char text[CHUNK_BYTES];
} Writer;

static void
flush(Writer *writer)
{
  if (!writer->error)
    g_output_stream_write_all(writer->stream, writer->text, writer->length, NULL, NULL,
                              &writer->error);
  writer->length = 0;
}

static inline void
put_char(Writer *writer, char c)
{
  if (writer->length == CHUNK_BYTES)
    flush(writer);
  writer->text[writer->length++] = c;
}

static void
begin_value(Writer *writer)
{
  if (writer->follows_value)
    put_char(writer, ',');
  writer->follows_value = TRUE;
}

static void
put_string(Writer *writer, const char *text)
{
  begin_value(writer);
  put_char(writer, '"');
  for (; *text; text++) {
    if (*text == '"' || *text == '\\')
      put_char(writer, '\\');
    /* Reading makes a space of any control character too. */
    put_char(writer, (char)((guchar)*text < ' ' ? ' ' : *text));
  }
  put_char(writer, '"');
}

static void
put_key(Writer *writer, const char *key)
{
  put_string(writer, key);
  put_char(writer, ':');
  writer->follows_value = FALSE;
}

/* The value counts in its last decimal. printf() would take a quarter of the writing. */
static void
put_number(Writer *writer, guint64 value, int n_decimals)
{
  char digits[24];
  int count = 0;

  begin_value(writer);
  for (; value > 0 || count <= n_decimals; value /= 10)
    digits[count++] = (char)('0' + value % 10);
  while (count > 0) {
    if (count == n_decimals)
      put_char(writer, '.');
    put_char(writer, digits[--count]);
  }
}

/* The key is NULL outside an object. */
static void
put_opening(Writer *writer, const char *key, char bracket)
{
  if (key)
    put_key(writer, key);
  begin_value(writer);
  put_char(writer, bracket);
  writer->follows_value = FALSE;
}

static void
put_closing(Writer *writer, char bracket)
{
  put_char(writer, bracket);
  writer->follows_value = TRUE;
}

/* These leave out a member that has nothing to say. */

static void
put_text(Writer *writer, const char *key, const char *text)
{
  if (*text) {
    put_key(writer, key);
    put_string(writer, text);
  }
}

static void
put_whole(Writer *writer, const char *key, guint64 value)
{
  put_key(writer, key);
  put_number(writer, value, 0);
}

static void
put_microseconds(Writer *writer, const char *key, double seconds)
{
  put_key(writer, key);
  put_number(writer, (guint64)llround(MAX(seconds, 0) * 1e9), 3);
}

/* It leaves "args" open. */
static void
begin_event(Writer *writer, const char *category, const char *name, const CsCall *during)
{
  put_opening(writer, NULL, '{');
  put_text(writer, "ph", "X");
  put_text(writer, "cat", category);
  put_text(writer, "name", *name ? name : category);
  put_whole(writer, "pid", during->process);
  put_whole(writer, "tid", during->thread);
  put_microseconds(writer, "ts", during->start - writer->trace->start);
  put_microseconds(writer, "dur", during->end - during->start);
  put_opening(writer, "args", '{');
  put_whole(writer, "correlation", during->correlation);
}

static void
end_event(Writer *writer)
{
  put_closing(writer, '}');
  put_closing(writer, '}');
}

static guint32
track_of(const CsWork *work)
{
  return FIRST_STREAM_TRACK + work->stream;
}

static const char *
name_copy(const CsWork *work)
{
  static const char *const names[][CS_N_MEMORIES] = {
      {"Memcpy HtoD", "Memcpy HtoD (Pageable -> Device)", "Memcpy HtoD (Pinned -> Device)"},
      {"Memcpy DtoH", "Memcpy DtoH (Device -> Pageable)", "Memcpy DtoH (Device -> Pinned)"},
      {"Memcpy DtoD (Device -> Device)"},
      {"Memcpy (Other)", "Memcpy (Other)", "Memcpy (Other)"},
      {"Memcpy HtoH", "Memcpy HtoH", "Memcpy HtoH"},
      {"Memcpy", "Memcpy", "Memcpy"},
      {"Memcpy (Other)", "Memcpy (Other)", "Memcpy (Other)"},
  };

  return names[work->direction][work->memory];
}

static void
put_work(Writer *writer, const CsWork *work)
{
  gboolean is_copy = work->direction != CS_COPY_NONE;

  begin_event(writer, is_copy ? "gpu_memcpy" : "kernel",
              is_copy ? name_copy(work) : cs_trace_text(writer->trace, work->name),
              &(CsCall){work->start, work->end, .process = work->process, .thread = track_of(work),
                        .correlation = work->correlation});
  put_whole(writer, "process", work->process);
  put_whole(writer, "device", work->device);
  put_whole(writer, "stream", work->stream);
  if (is_copy)
    put_whole(writer, "bytes", work->bytes);
  if (work->count > 1)
    put_whole(writer, "copies", work->count);
  end_event(writer);
}

static void
put_track_name(Writer *writer, const CsWork *work)
{
  g_autofree char *name = g_strdup_printf("GPU %u, stream %u", work->device, work->stream);

  put_opening(writer, NULL, '{');
  put_text(writer, "ph", "M");
  put_text(writer, "name", "thread_name");
  put_whole(writer, "pid", work->process);
  put_whole(writer, "tid", track_of(work));
  put_opening(writer, "args", '{');
  put_text(writer, "name", name);
  end_event(writer);
}

static void
put_site(Writer *writer, CsSite site)
{
  put_text(writer, "site", cs_trace_text(writer->trace, site.name));
  put_text(writer, "file", cs_trace_text(writer->trace, site.file));
  put_text(writer, "source", cs_trace_text(writer->trace, site.detail));
  put_text(writer, "library", cs_trace_text(writer->trace, site.inner));
  put_text(writer, "callers", cs_trace_text(writer->trace, site.callers));
}

static void
put_call(Writer *writer, const CsCall *call)
{
  begin_event(writer, "cuda_driver", cs_trace_text(writer->trace, call->name), call);
  put_site(writer, call->site);
  put_microseconds(writer, "overhead", call->overhead_seconds);
  put_text(writer, "match", cs_match_ids[call->match]);
  if (call->staged_seconds > 0)
    put_microseconds(writer, "staged", call->staged_seconds);
  if (call->flags & CS_CALL_CAME_DOWN)
    put_whole(writer, "came_down", 1);
  if (call->flags & CS_CALL_AWAITED)
    put_whole(writer, "awaited", 1);
  end_event(writer);
}

static void
put_event_wait(Writer *writer, const CsEventWait *wait)
{
  gboolean is_host = wait->waiting_stream == CS_NO_STREAM;

  begin_event(writer, "cuda_sync", is_host ? "Event Sync" : "Stream Wait Event",
              &(CsCall){wait->time, wait->time, .process = wait->process,
                        .thread = FIRST_STREAM_TRACK +
                                  (is_host ? wait->recorded_stream : wait->waiting_stream),
                        .correlation = wait->wait});
  put_whole(writer, "process", wait->process);
  put_whole(writer, "device", wait->device);
  if (is_host)
    put_text(writer, "stream", "-1");
  else
    put_whole(writer, "stream", wait->waiting_stream);
  put_whole(writer, "wait_on_stream", wait->recorded_stream);
  put_whole(writer, "wait_on_cuda_event_record_corr_id", wait->record);
  end_event(writer);
}

static void
put_tally(Writer *writer, const CsUntimedCopies *tally)
{
  double time = writer->trace->end;

  begin_event(writer, "untimed_memcpy", name_copy(&tally->work),
              &(CsCall){time, time, .process = tally->work.process, .thread = UNTIMED_TRACK});
  put_whole(writer, "process", tally->work.process);
  put_whole(writer, "device", tally->work.device);
  put_whole(writer, "bytes", tally->work.bytes);
  put_whole(writer, "copies", tally->count);
  put_site(writer, tally->site);
  end_event(writer);
}

static void
put_gaps(Writer *writer)
{
  const CsTrace *trace = writer->trace;

  for (guint i = 0; i < trace->gaps->len; i++) {
    const CsGap *gap = &g_array_index(trace->gaps, CsGap, i);

    begin_event(writer, "untimed", "Counted, and not timed",
                &(CsCall){gap->start, gap->end, .process = gap->process, .thread = UNTIMED_TRACK});
    put_whole(writer, "calls", gap->n_calls);
    end_event(writer);
  }
}

static void
put_other_events(Writer *writer)
{
  const CsTrace *trace = writer->trace;

  for (guint i = 0; i < trace->tallies->len; i++)
    put_tally(writer, &g_array_index(trace->tallies, CsUntimedCopies, i));
  for (guint i = 0; i < trace->event_waits->len; i++)
    put_event_wait(writer, &g_array_index(trace->event_waits, CsEventWait, i));
  for (guint i = 0; i < trace->ranges->len; i++) {
    const CsRange *range = &g_array_index(trace->ranges, CsRange, i);

    begin_event(
        writer, "user_annotation", cs_trace_text(trace, range->name),
        &(CsCall){range->start, range->end, .process = range->process, .thread = range->thread});
    end_event(writer);
  }
}

static void
put_facts(Writer *writer)
{
  const CsTrace *trace = writer->trace;

  put_whole(writer, "schemaVersion", 1);
  put_opening(writer, "copyscope", '{');
  put_text(writer, "version", CS_VERSION);
  put_text(writer, "library", cs_library_ids[trace->library]);
  put_whole(writer, "dropped", trace->n_dropped);
  put_text(writer, "ending", cs_ending_ids[trace->ending]);
  put_whole(writer, "exit_code", (guint64)trace->exit_code);
  put_opening(writer, "notes", '[');
  for (guint i = 0; i < trace->notes->len; i++)
    put_string(writer, trace->notes->pdata[i]);
  put_closing(writer, ']');
  put_closing(writer, '}');

  put_opening(writer, "deviceProperties", '[');
  for (guint i = 0; i < CS_MAX_DEVICES; i++) {
    if (!trace->device_names[i])
      continue;
    put_opening(writer, NULL, '{');
    put_whole(writer, "id", i);
    put_text(writer, "name", cs_trace_text(trace, trace->device_names[i]));
    put_closing(writer, '}');
  }
  put_closing(writer, ']');
}

/* Calls and work go in turn by their time where they are sorted, so that a file that is cut short
 * still has both. */
static void
put_events(Writer *writer)
{
  const GArray *works = writer->trace->works;
  const GArray *calls = writer->trace->calls;
  g_autoptr(GHashTable) tracks = g_hash_table_new(NULL, NULL);

  put_opening(writer, "traceEvents", '[');
  put_gaps(writer);
  for (guint w = 0, c = 0; !writer->error;) {
    const CsWork *work = w < works->len ? &g_array_index(works, CsWork, w) : NULL;
    const CsCall *call = c < calls->len ? &g_array_index(calls, CsCall, c) : NULL;

    if (call && (!work || call->start <= work->start)) {
      put_call(writer, call);
      c++;
    } else if (work) {
      if (g_hash_table_add(tracks, GSIZE_TO_POINTER((gsize)work->process << 32 | work->stream)))
        put_track_name(writer, work);
      put_work(writer, work);
      w++;
    } else {
      break;
    }
  }
  put_other_events(writer);
  put_closing(writer, ']');
}

gboolean
cs_trace_file_check(const char *path, GError **error)
{
  return (g_str_has_suffix(path, ".json.gz") ||
          cs_file_check_ending(path, (const char *const[]){".json", ".json.gz", NULL}, NULL,
                               error)) &&
         cs_file_check_writable(path, error);
}

static gboolean
write_plain(GOutputStream *stream, gconstpointer trace, GError **error)
{
  Writer *writer = &(Writer){trace, stream};

  put_opening(writer, NULL, '{');
  put_facts(writer);
  put_events(writer);
  put_closing(writer, '}');
  flush(writer);
  if (!writer->error)
    return TRUE;
  g_propagate_error(error, writer->error);
  return FALSE;
}

static gboolean
write_packed(GOutputStream *stream, gconstpointer trace, GError **error)
{
  g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
  g_autoptr(GOutputStream) packed =
      g_object_new(G_TYPE_CONVERTER_OUTPUT_STREAM, "base-stream", stream, "converter", gzip,
                   "close-base-stream", FALSE, NULL);

  return write_plain(packed, trace, error) && g_output_stream_close(packed, NULL, error);
}

gboolean
cs_trace_file_write(const CsTrace *trace, const char *path, GError **error)
{
  return cs_file_replace_by(path, g_str_has_suffix(path, ".gz") ? write_packed : write_plain, trace,
                            error);
}

char *
cs_trace_file_add(const CsTrace *trace, const char *folder, int mode, GError **error)
{
  for (guint number = 1;; number++) {
    g_autofree char *name = g_strdup_printf("copyscope-trace-%u.json.gz", number);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    int claim = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);

    if (claim < 0 && errno == EEXIST)
      continue;
    if (claim < 0) {
      cs_file_refuse_write(path, g_strerror(errno), error);
      return NULL;
    }
    close(claim);
    if (cs_trace_file_write(trace, path, error))
      return g_steal_pointer(&path);
    g_unlink(path);
    return NULL;
  }
}

GBytes *
cs_trace_file_pack(const CsTrace *trace)
{
  g_autoptr(GOutputStream) stream = g_memory_output_stream_new_resizable();

  write_packed(stream, trace, NULL);
  g_output_stream_close(stream, NULL, NULL);
  return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(stream));
}
