/* Finds the events among the tokens of PyTorch's trace. */
#include "cs-error.h"
#include "cs-frames.h"
#include "cs-json-stream.h"
#include "cs-trace-event.h"
#include "cs-trace-readers.h"
#include "cs-units.h"

#include <glib/gi18n.h>
#include <math.h>

/* A token is read again for each piece of the stream that it spans. */
#define MAX_TOKEN_BYTES (8 << 20)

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
  CsJsonStream *json;
  int event_depth; /* 2 where the file is a bare array */
  Section section;
  gboolean is_in_args;
  CsField field; /* that the next value is for */
  char key[32];  /* the same outside the events */
  guint device;
  guint64 read_at_value; /* the bytes that had been read at the last value */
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

/* Some versions of PyTorch write a name's quotes as they are. Where the first of them is followed
 * by what JSON cannot have there, the name runs up to the event's process, or else to its line's
 * last quote, and its quotes become '. */
static void
mend_name(char *name)
{
  char *quote = name + strcspn(name, "\"\\\n");

  while (*quote == '\\' && quote[1])
    quote += 2 + strcspn(quote + 2, "\"\\\n");
  if (*quote != '"')
    return;

  const char *next = quote + 1 + strspn(quote + 1, " \t\r");
  if (*next == ',')
    next += 1 + strspn(next + 1, " \t\r");

  const char *line_end =
      *next == '}' || (*next == '"' && next > quote + 1) ? NULL : strchr(next, '\n');
  if (!line_end || line_end == next)
    return;

  const char *end = g_strstr_len(name, line_end - name, "\", \"pid\": ");
  for (end = end ? end : g_strrstr_len(name, line_end - name, "\""); quote < end; quote++)
    if (*quote == '"' && quote[-1] != '\\')
      *quote = '\'';
}

static void
take_value(Reader *reader, const char *text, size_t length)
{
  reader->read_at_value = reader->json->bytes_read;
  if (reader->field != CS_N_FIELDS)
    copy_text(reader->events.fields[reader->field], CS_FIELD_BYTES_KEPT, text, length);
  else if (reader->section > SECTION_EVENTS)
    take_fact(reader, text, length);
}

/* Gives the field that its value is for. */
static CsField
take_key(Reader *reader, const char *key, size_t length)
{
  static const char *const sections[] = {"", "traceEvents", "deviceProperties", "distributedInfo",
                                         "copyscope"};
  CsJsonStream *json = reader->json;
  int level = reader->section == SECTION_EVENTS ? json->depth - reader->event_depth : -1;

  if (length == 4 && memcmp(key, "name", 4) == 0 && memcmp(json->next, ": \"", 3) == 0)
    mend_name(json->next + 3);
  if (level == 0)
    reader->is_in_args = length == 4 && memcmp(key, "args", 4) == 0;
  if (level == 0 || (level == 1 && reader->is_in_args))
    return cs_event_find_field(key, length, level == 1);
  if (level >= 0)
    return CS_N_FIELDS;

  copy_text(reader->key, sizeof reader->key, key, length);
  if (json->depth == 1) {
    reader->section = SECTION_OURS;
    while (reader->section > SECTION_OTHER && !g_str_equal(reader->key, sections[reader->section]))
      reader->section--;
    if (reader->section == SECTION_OURS)
      reader->events.trace->tool = CS_TOOL_RECORDER;
  }
  return CS_N_FIELDS;
}

/* Gives the first token that is not part of the JSON. */
static CsJsonToken
take_tokens(Reader *reader)
{
  CsJsonStream *json = reader->json;

  for (;;) {
    CsJsonToken token = cs_json_stream_next(json);

    if (token >= CS_JSON_READ)
      return token;
    if (token == CS_JSON_VALUE) {
      take_value(reader, json->text, json->length);
    } else if (token == CS_JSON_ARRAY && json->depth == 1) {
      reader->section = SECTION_EVENTS;
      reader->event_depth = 2;
    } else if (token == CS_JSON_CLOSE && reader->section == SECTION_EVENTS &&
               json->depth + 1 == reader->event_depth) {
      cs_event_take(&reader->events);
    }
    reader->field = token == CS_JSON_KEY ? take_key(reader, json->text, json->length) : CS_N_FIELDS;
  }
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

static gboolean
read_all(Reader *reader, const CsWatch *watch, GError **error)
{
  const CsJsonStream *json = reader->json;
  CsJsonToken token;

  while ((token = take_tokens(reader)) == CS_JSON_READ) {
    if (json->bytes_read - reader->read_at_value > MAX_TOKEN_BYTES)
      return cs_fail(error, _("it has more than 8 MiB without a whole value. Choose a file as "
                              "the profiler wrote it."));
    if (!cs_trace_check_size(json->bytes_read, error) || !cs_watch_proceed(watch, 0, error))
      return FALSE;
  }
  if (token == CS_JSON_TOO_DEEP)
    return cs_fail(error,
                   _("it is nested more than 64 deep, the limit for a trace. Choose a file as the "
                     "profiler wrote it."));
  if (token == CS_JSON_INVALID)
    note_break(reader->events.trace, cs_json_stream_tell(json), TRUE);
  else if (json->depth > 0)
    note_break(reader->events.trace, json->bytes_read, FALSE);
  return TRUE;
}

CsTrace *
cs_trace_json_read(GInputStream *stream, const char *name, const CsWatch *watch, GError **error)
{
  g_autoptr(CsTrace) trace = cs_trace_new(name, CS_TOOL_PYTORCH);
  g_autoptr(GArray) frames = cs_frames_new();
  g_auto(CsJsonStream) json = {0};
  Reader reader = {{trace, frames, NAN}, &json, .event_depth = 3, .field = CS_N_FIELDS};

  cs_json_stream_init(&json, stream);
  if (!read_all(&reader, watch, error))
    return NULL;
  cs_frames_find_sites(frames, trace);
  return g_steal_pointer(&trace);
}
