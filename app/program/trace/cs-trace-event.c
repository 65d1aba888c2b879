#include "cs-trace-event.h"

#include "cs-frames.h"

#include <math.h>

CsField
cs_event_find_field(const char *key, gsize length, gboolean is_in_args)
{
#define KEY(text)                                                                                  \
  {                                                                                                \
    text, sizeof(text) - 1                                                                         \
  }
  static const struct {
    const char *text;
    gsize length;
  } keys[CS_N_FIELDS] = {KEY("ph"),
                         KEY("cat"),
                         KEY("name"),
                         KEY("ts"),
                         KEY("dur"),
                         KEY("pid"),
                         KEY("tid"),
                         KEY("bytes"),
                         KEY("correlation"),
                         KEY("device"),
                         KEY("stream"),
                         KEY("wait_on_stream"),
                         KEY("wait_on_cuda_event_record_corr_id"),
                         KEY("process"),
                         KEY("copies"),
                         KEY("site"),
                         KEY("file"),
                         KEY("source"),
                         KEY("library"),
                         KEY("callers"),
                         KEY("overhead"),
                         KEY("staged"),
                         KEY("match"),
                         KEY("came_down"),
                         KEY("awaited"),
                         KEY("calls")};
#undef KEY

  /* Unrolled, each key is a few comparisons with constants. */
#pragma GCC unroll 64
  for (CsField i = 0; i < CS_N_FIELDS; i++)
    if (keys[i].length == length && (i >= CS_FIELD_BYTES) == is_in_args &&
        memcmp(keys[i].text, key, keys[i].length) == 0)
      return i;
  return CS_N_FIELDS;
}

/* A trace is mostly plain decimals, on which strtod() would spend a fifth of the time. */
static double
read_number(const char *text)
{
  const char *p = text;
  double whole = 0;
  double fraction = 0;
  double unit = 1;

  for (; g_ascii_isdigit(*p); p++)
    whole = 10 * whole + (*p - '0');
  for (p += *p == '.'; g_ascii_isdigit(*p) && unit < 1e9; p++) {
    fraction = 10 * fraction + (*p - '0');
    unit *= 10;
  }
  return *p || whole > 0x1p53 ? g_ascii_strtod(text, NULL) : whole + fraction / unit;
}

/* Older traces have numbers in strings, such as "stream 7". */
static guint64
read_whole(const CsEventReader *reader, CsField field)
{
  const char *text = reader->fields[field];
  double value = read_number(g_ascii_isdigit(*text) ? text : text + strcspn(text, "-0123456789"));

  return value > 0 && value < 0x1p63 ? (guint64)value : 0;
}

static CsText
read_text(CsEventReader *reader, CsField field)
{
  return *reader->fields[field] ? cs_trace_intern(reader->trace, reader->fields[field], -1) : 0;
}

/* "Memcpy HtoD (Pageable -> Device)", or "CopyHostToDevice" on an AMD GPU. */
static void
classify(const char *name, CsWork *work)
{
  const char *source = strchr(name, '(');
  const char *destination = strstr(name, "-> ");

  work->direction = strstr(name, "HtoD") || strstr(name, "HostToDevice")     ? CS_COPY_H2D
                    : strstr(name, "DtoH") || strstr(name, "DeviceToHost")   ? CS_COPY_D2H
                    : strstr(name, "DtoD") || strstr(name, "DeviceToDevice") ? CS_COPY_D2D
                    : strstr(name, "HtoH") || strstr(name, "HostToHost")     ? CS_COPY_H2H
                    : g_str_equal(name, "Memcpy")                            ? CS_COPY_UNKNOWN
                                                                             : CS_COPY_OTHER;
  if (source && destination && work->direction < CS_COPY_OTHER)
    cs_work_classify(work, source + 1, destination + 3);
}

/* A GPU's track is that of a process, and a stream's that of a thread. */
static guint32
read_either(const CsEventReader *reader, CsField field, CsField track)
{
  return (guint32)read_whole(reader, *reader->fields[field] ? field : track);
}

static CsWork
read_work(CsEventReader *reader, const CsCall *during, gboolean is_copy)
{
  CsWork work = {during->start,
                 during->end,
                 is_copy ? read_whole(reader, CS_FIELD_BYTES) : 0,
                 (guint32)read_whole(reader, CS_FIELD_PROCESS),
                 during->correlation,
                 read_either(reader, CS_FIELD_STREAM, CS_FIELD_TID),
                 is_copy ? 0 : read_text(reader, CS_FIELD_NAME),
                 .count = (guint32)read_whole(reader, CS_FIELD_COPIES),
                 .device = (guint8)read_either(reader, CS_FIELD_DEVICE, CS_FIELD_PID),
                 .direction = CS_COPY_NONE};

  if (is_copy)
    classify(reader->fields[CS_FIELD_NAME], &work);
  else
    cs_trace_recognise(reader->trace, reader->fields[CS_FIELD_NAME]);
  return work;
}

static CsSite
read_site(CsEventReader *reader)
{
  return (CsSite){read_text(reader, CS_FIELD_SITE), read_text(reader, CS_FIELD_FILE),
                  read_text(reader, CS_FIELD_SOURCE), read_text(reader, CS_FIELD_LIBRARY),
                  read_text(reader, CS_FIELD_CALLERS)};
}

static float
read_short_time(const CsEventReader *reader, CsField field)
{
  double seconds = read_number(reader->fields[field]) / 1e6;

  return seconds > 0 && seconds < 10 ? (float)seconds : 0;
}

static void
add_call(CsEventReader *reader, CsCall call)
{
  call.name = read_text(reader, CS_FIELD_NAME);
  call.site = read_site(reader);
  call.overhead_seconds = read_short_time(reader, CS_FIELD_OVERHEAD);
  call.staged_seconds = read_short_time(reader, CS_FIELD_STAGED);
  call.flags = (*reader->fields[CS_FIELD_CAME_DOWN] ? CS_CALL_CAME_DOWN : 0) |
               (*reader->fields[CS_FIELD_AWAITED] ? CS_CALL_AWAITED : 0);
  for (guint8 match = 1; *reader->fields[CS_FIELD_MATCH] && match < CS_N_MATCHES; match++)
    call.match =
        g_str_equal(reader->fields[CS_FIELD_MATCH], cs_match_ids[match]) ? match : call.match;
  cs_trace_add_call(reader->trace, &call);
}

/* -1 stands for the host's stream, and for an event whose record the profiler did not see. */
static void
add_event_wait(CsEventReader *reader, const CsCall *during)
{
  CsEventWait wait = {.process = (guint32)read_whole(reader, CS_FIELD_PROCESS),
                      .record = (guint32)read_whole(reader, CS_FIELD_RECORD),
                      .recorded_stream = (guint32)read_whole(reader, CS_FIELD_RECORDED_STREAM),
                      .wait = during->correlation,
                      .waiting_stream = *reader->fields[CS_FIELD_STREAM] == '-'
                                            ? CS_NO_STREAM
                                            : (guint32)read_whole(reader, CS_FIELD_STREAM),
                      .device = (guint8)read_whole(reader, CS_FIELD_DEVICE),
                      .time = during->start};

  if (wait.record > 0)
    g_array_append_val(reader->trace->event_waits, wait);
}

typedef enum {
  CATEGORY_OTHER,
  CATEGORY_PROFILER,
  CATEGORY_RANGE,
  CATEGORY_OPERATOR,
  CATEGORY_FUNCTION,
  CATEGORY_CALL,
  CATEGORY_WAIT,
  CATEGORY_KERNEL,
  CATEGORY_COPY,
  CATEGORY_GAP,
  CATEGORY_TALLY,
} Category;

static Category
find_category(const char *name)
{
  /* The last four are of older traces. */
  static const struct {
    const char *name;
    Category category;
  } all[] = {
      {"cpu_op", CATEGORY_OPERATOR},       {"python_function", CATEGORY_FUNCTION},
      {"kernel", CATEGORY_KERNEL},         {"cuda_runtime", CATEGORY_CALL},
      {"cuda_driver", CATEGORY_CALL},      {"cuda_sync", CATEGORY_WAIT},
      {"gpu_memcpy", CATEGORY_COPY},       {"gpu_memset", CATEGORY_KERNEL},
      {"user_annotation", CATEGORY_RANGE}, {"trace", CATEGORY_PROFILER},
      {"untimed", CATEGORY_GAP},           {"untimed_memcpy", CATEGORY_TALLY},
      {"operator", CATEGORY_OPERATOR},     {"runtime", CATEGORY_CALL},
      {"memcpy", CATEGORY_COPY},           {"memset", CATEGORY_KERNEL},
  };
  char first = g_ascii_tolower(*name);

  for (gsize i = 0; i < G_N_ELEMENTS(all); i++)
    if (*all[i].name == first && g_ascii_strcasecmp(name, all[i].name) == 0)
      return all[i].category;
  return CATEGORY_OTHER;
}

static void
add_event(CsEventReader *reader, Category category)
{
  const char *name = reader->fields[CS_FIELD_NAME];
  double start = read_number(reader->fields[CS_FIELD_START]);
  double duration = read_number(reader->fields[CS_FIELD_DURATION]);

  /* An event whose time could not be taken has 0, which is years before the others. */
  if (!isfinite(start) || (start == 0 && !(duration > 0 && !(reader->origin > 1e12))))
    return;
  reader->origin = isnan(reader->origin) ? start : reader->origin;

  CsCall during = {(start - reader->origin) / 1e6, (start - reader->origin + duration) / 1e6,
                   .process = (guint32)read_whole(reader, CS_FIELD_PID),
                   .thread = (guint32)read_whole(reader, CS_FIELD_TID),
                   .correlation = (guint32)read_whole(reader, CS_FIELD_CORRELATION)};
  if (!cs_trace_cover(reader->trace, during.start, during.end))
    return;
  /* Older traces have PyTorch's own ranges, such as "ProfilerStep#3", among the operators. */
  if (category == CATEGORY_RANGE || (category == CATEGORY_OPERATOR && strchr(name, '#'))) {
    cs_frames_add_range(reader->frames, reader->trace, name, during);
  } else if (category == CATEGORY_OPERATOR) {
    cs_trace_recognise(reader->trace, name);
    cs_frames_add_operator(reader->frames, reader->trace, name, during);
  } else if (category == CATEGORY_FUNCTION) {
    cs_frames_add_function(reader->frames, reader->trace, name, during);
  } else if (category == CATEGORY_CALL) {
    add_call(reader, during);
  } else if (category == CATEGORY_WAIT) {
    add_event_wait(reader, &during);
  } else if (category == CATEGORY_GAP) {
    cs_trace_add_gap(reader->trace, &(CsGap){during.start, during.end, during.process,
                                             (guint32)read_whole(reader, CS_FIELD_CALLS)});
  } else if (category == CATEGORY_TALLY) {
    CsUntimedCopies tally = {read_work(reader, &during, TRUE), read_site(reader),
                             read_whole(reader, CS_FIELD_COPIES)};

    g_array_append_val(reader->trace->tallies, tally);
  } else if (category != CATEGORY_OTHER) {
    CsWork work = read_work(reader, &during, category == CATEGORY_COPY);

    cs_trace_add_work(reader->trace, &work);
  }
}

void
cs_event_take(CsEventReader *reader)
{
  Category category = find_category(reader->fields[CS_FIELD_CATEGORY]);

  if (g_str_equal(reader->fields[CS_FIELD_PHASE], "X") && category != CATEGORY_PROFILER)
    add_event(reader, category);
  for (CsField field = 0; field < CS_N_FIELDS; field++)
    *reader->fields[field] = '\0';
}
