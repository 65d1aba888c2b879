/* Streams PyTorch's trace through yajl, which keeps nothing, and finds the events in it. */
#include "cs-error.h"
#include "cs-frames.h"
#include "cs-trace-event.h"
#include "cs-trace-readers.h"
#include "cs-units.h"

#include <glib/gi18n.h>
#include <math.h>
#include <yajl/yajl_parse.h>

#define CHUNK_BYTES (256 << 10)
#define MAX_DEPTH 64

/* yajl reads a token again for each chunk that it spans. */
#define MAX_TOKEN_BYTES (8 << 20)

#define NAME_KEY "\"name\": \""
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* The members of the outermost object that are read. */
typedef enum {
  SECTION_OTHER,
  SECTION_EVENTS,
  SECTION_DEVICES,
  SECTION_DISTRIBUTED,
  SECTION_OURS,
} Section;

typedef struct {
  CsEventReader events;
  int depth;
  int event_depth; /* 2 where the file is a bare array */
  Section section;
  gboolean is_in_args;
  CsField field; /* that the next value is for */
  char key[32];  /* the same outside the events */
  guint device;
  gboolean has_token; /* in this chunk */
} Reader;

gboolean
cs_trace_json_begins(const char *head, gsize length)
{
  static const char pattern[] =
      "^(\\xef\\xbb\\xbf)?\\s*[{[].*?\"(traceEvents|schemaVersion|ph)\"\\s*:";
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);

  return length > 0 && g_regex_match_full(regex, head, (gssize)length, 0, 0, NULL, NULL);
}

/* Both name their planes. The binary one begins with its first: a length, an id, and the name. */
gboolean
cs_trace_is_xlas(const char *head, gsize length, gboolean is_json)
{
  const char *pattern = is_json ? "\"name\"\\s*:\\s*\"/(device:[GT]PU:|host:CPU)"
                                : "^\\n.{1,16}\\x12.(/device:|/host:|Task Environment)";
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);

  return length > 0 && g_regex_match_full(regex, head, (gssize)length, 0, 0, NULL, NULL);
}

gboolean
cs_trace_check_size(guint64 bytes, GError **error)
{
  if (bytes <= CS_MAX_TRACE_BYTES)
    return TRUE;
  return cs_fail(error, _("it is larger than 4 GiB, the limit for a trace. Trace a shorter part "
                          "of the program."));
}

static void
copy_text(char *to, gsize size, const void *text, size_t length)
{
  length = MIN(length, size - 1);
  memcpy(to, text, length);
  to[length] = '\0';
}

static CsEnding
find_ending(const char *id)
{
  for (CsEnding ending = 0; ending < CS_N_ENDINGS; ending++)
    if (g_str_equal(id, cs_ending_ids[ending]))
      return ending;
  return CS_ENDING_CUT;
}

static void
take_fact(Reader *reader, const char *text, size_t length)
{
  CsTrace *trace = reader->events.trace;
  char value[CS_FIELD_BYTES_KEPT];

  copy_text(value, sizeof value, text, length);
  guint64 number = g_ascii_strtoull(value, NULL, 10);
  if (reader->section == SECTION_DEVICES && g_str_equal(reader->key, "id"))
    reader->device = number % CS_MAX_DEVICES;
  else if (reader->section == SECTION_DEVICES && g_str_equal(reader->key, "name"))
    trace->device_names[reader->device] = cs_trace_intern(trace, value, -1);
  else if (reader->section == SECTION_DISTRIBUTED && g_str_equal(reader->key, "rank"))
    trace->rank = (int)MIN(number, G_MAXINT);
  else if (reader->section == SECTION_OURS && g_str_equal(reader->key, "dropped"))
    trace->n_dropped = number;
  else if (reader->section == SECTION_OURS && g_str_equal(reader->key, "exit_code"))
    trace->exit_code = (int)MIN(number, G_MAXINT);
  else if (reader->section == SECTION_OURS && g_str_equal(reader->key, "notes"))
    cs_trace_note(trace, "%s", cs_trace_text(trace, cs_trace_intern(trace, value, -1)));
  else if (reader->section == SECTION_OURS && g_str_equal(reader->key, "ending"))
    trace->ending = find_ending(value);
  else if (reader->section == SECTION_OURS && g_str_equal(reader->key, "library"))
    for (CsLibrary library = 0; library < CS_N_LIBRARIES; library++)
      trace->library = g_str_equal(value, cs_library_ids[library]) ? library : trace->library;
}

static int
on_number(void *data, const char *text, size_t length)
{
  Reader *reader = data;

  reader->has_token = TRUE;
  if (reader->field != CS_N_FIELDS)
    copy_text(reader->events.fields[reader->field], CS_FIELD_BYTES_KEPT, text, length);
  else if (reader->section > SECTION_EVENTS)
    take_fact(reader, text, length);
  reader->field = CS_N_FIELDS;
  return TRUE;
}

static int
on_string(void *data, const unsigned char *text, size_t length)
{
  return on_number(data, (const char *)text, length);
}

static int
on_key(void *data, const unsigned char *key, size_t length)
{
  static const char *const sections[] = {"", "traceEvents", "deviceProperties", "distributedInfo",
                                         "copyscope"};
  Reader *reader = data;
  int level = reader->section == SECTION_EVENTS ? reader->depth - reader->event_depth : -1;

  reader->field = CS_N_FIELDS;
  if (level == 0)
    reader->is_in_args = length == 4 && memcmp(key, "args", 4) == 0;
  if (level == 0 || (level == 1 && reader->is_in_args))
    reader->field = cs_event_find_field((const char *)key, length, level == 1);
  if (level >= 0)
    return TRUE;

  copy_text(reader->key, sizeof reader->key, key, length);
  if (reader->depth == 1) {
    reader->section = SECTION_OURS;
    while (reader->section > SECTION_OTHER && !g_str_equal(reader->key, sections[reader->section]))
      reader->section--;
    if (reader->section == SECTION_OURS)
      reader->events.trace->tool = CS_TOOL_RECORDER;
  }
  return TRUE;
}

static int
on_object(void *data)
{
  Reader *reader = data;

  reader->field = CS_N_FIELDS;
  return ++reader->depth <= MAX_DEPTH;
}

static int
on_array(void *data)
{
  Reader *reader = data;

  if (reader->depth == 0) {
    reader->section = SECTION_EVENTS;
    reader->event_depth = 2;
  }
  return on_object(reader);
}

static int
on_end(void *data)
{
  Reader *reader = data;

  reader->field = CS_N_FIELDS;
  if (reader->depth-- == reader->event_depth && reader->section == SECTION_EVENTS)
    cs_event_take(&reader->events);
  return TRUE;
}

static gboolean
refuse(const char *message, GError **error)
{
  return cs_fail(error, "%s", message);
}

static void
note_break(CsTrace *trace, guint64 bytes, gboolean is_damaged)
{
  g_autofree char *size = cs_format_bytes((double)bytes);

  cs_trace_cut(trace,
               is_damaged ? _("The trace is not valid JSON after %s, and was read up to there.")
                          : _("The trace is cut short after %s, and was read up to there."),
               size);
}

/* Some versions of PyTorch write a name's quotes as they are. Where the first of them is followed
 * by what JSON cannot have there, the name runs up to the event's process, and its quotes become '.
 */
static void
mend_name(char *name)
{
  char *quote = name;

  while (*quote && *quote != '"')
    quote += *quote == '\\' && quote[1] ? 2 : 1;
  if (!*quote)
    return;

  const char *next = quote + 1 + strspn(quote + 1, " \t\r");
  if (*next == ',')
    next += 1 + strspn(next + 1, " \t\r");
  if (!*next || *next == '}' || (*next == '"' && next > quote + 1))
    return;

  const char *end = strstr(name, "\", \"pid\": ");
  for (end = end ? end : strrchr(name, '"'); quote < end; quote++)
    if (*quote == '"' && quote[-1] != '\\')
      *quote = '\'';
}

/* Returns the length of the whole lines, each of which has at most one name as PyTorch lays it out.
 */
static gsize
mend_lines(char *text, gsize length)
{
  char *line = text;

  for (char *end; (end = memchr(line, '\n', length - (gsize)(line - text))); line = end + 1) {
    *end = '\0';
    char *name = strstr(line, NAME_KEY);
    if (name)
      mend_name(name + strlen(NAME_KEY));
    *end = '\n';
  }
  return (gsize)(line - text);
}

static gboolean
feed(Reader *reader, yajl_handle parser, GInputStream *stream, const CsWatch *watch, GError **error)
{
  g_autofree char *chunk = g_malloc(CHUNK_BYTES);
  gsize held = 0; /* the beginning of a line, from the last chunk */
  guint64 total = 0;
  guint64 at_token = 0;

  for (gboolean is_whole = TRUE; is_whole;) {
    gsize length = 0;

    is_whole =
        g_input_stream_read_all(stream, chunk + held, CHUNK_BYTES - held, &length, NULL, NULL) &&
        length == CHUNK_BYTES - held;
    length += held;
    held = length - mend_lines(chunk, length);
    held = is_whole && held < CHUNK_BYTES / 2 ? held : 0;
    length -= held;

    gsize skipped = total == 0 && length >= 3 && memcmp(chunk, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    reader->has_token = FALSE;
    yajl_status status = yajl_parse(parser, (const guchar *)chunk + skipped, length - skipped);
    memmove(chunk, chunk + length, held);
    if (status == yajl_status_client_canceled)
      return refuse(_("it is nested more than 64 deep, the limit for a trace. Choose a file as the "
                      "profiler wrote it."),
                    error);
    if (status != yajl_status_ok) {
      note_break(reader->events.trace, total + yajl_get_bytes_consumed(parser), TRUE);
      return TRUE;
    }

    total += length;
    at_token = reader->has_token ? total : at_token;
    if (total - at_token > MAX_TOKEN_BYTES)
      return refuse(_("it has more than 8 MiB without a whole value. Choose a file as "
                      "the profiler wrote it."),
                    error);
    if (!cs_trace_check_size(total, error) || !cs_watch_proceed(watch, 0, error))
      return FALSE;
  }
  if (reader->depth > 0)
    note_break(reader->events.trace, total, FALSE);
  return TRUE;
}

CsTrace *
cs_trace_json_read(GInputStream *stream, const char *name, const CsWatch *watch, GError **error)
{
  static const yajl_callbacks callbacks = {.yajl_number = on_number,
                                           .yajl_string = on_string,
                                           .yajl_map_key = on_key,
                                           .yajl_start_map = on_object,
                                           .yajl_end_map = on_end,
                                           .yajl_start_array = on_array,
                                           .yajl_end_array = on_end};
  g_autoptr(CsTrace) trace = cs_trace_new(name, CS_TOOL_PYTORCH);
  g_autoptr(GArray) frames = cs_frames_new();
  Reader reader = {{trace, frames, NAN}, .event_depth = 3, .field = CS_N_FIELDS};
  yajl_handle parser = yajl_alloc(&callbacks, NULL, &reader);

  /* PyTorch writes names as it gets them, and a trace makes them valid. */
  yajl_config(parser, yajl_dont_validate_strings, 1);
  yajl_config(parser, yajl_allow_multiple_values, 1);
  gboolean is_read = feed(&reader, parser, stream, watch, error);
  yajl_free(parser);
  if (!is_read)
    return NULL;
  cs_frames_find_sites(frames, trace);
  return g_steal_pointer(&trace);
}
