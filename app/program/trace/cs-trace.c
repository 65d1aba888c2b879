#include "cs-trace.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_TEXT_BYTES 1024
#define MAX_NOTES 32

/* Thirty years, and a petabyte. */
#define MAX_SECONDS 1e9
#define MAX_BYTES ((guint64)1 << 50)

const char *const cs_library_ids[] = {"cuda", "numba", "cupy", "jax", "torch", NULL};
const char *const cs_ending_ids[] = {"whole", "cut", "failed", "stopped"};
const char *const cs_match_ids[] = {"", "new", "changed", "sampled", "same"};

CsTrace *
cs_trace_new(const char *name, CsTool tool)
{
  CsTrace *trace = g_new(CsTrace, 1);

  *trace = (CsTrace){g_utf8_make_valid(name, -1),
                     tool,
                     .rank = -1,
                     .start = INFINITY,
                     .end = -INFINITY,
                     .works = g_array_new(FALSE, FALSE, sizeof(CsWork)),
                     .calls = g_array_new(FALSE, FALSE, sizeof(CsCall)),
                     .ranges = g_array_new(FALSE, FALSE, sizeof(CsRange)),
                     .event_waits = g_array_new(FALSE, FALSE, sizeof(CsEventWait)),
                     .gaps = g_array_new(FALSE, FALSE, sizeof(CsGap)),
                     .tallies = g_array_new(FALSE, FALSE, sizeof(CsUntimedCopies)),
                     .notes = g_ptr_array_new_with_free_func(g_free),
                     .texts = g_ptr_array_new_with_free_func(g_free),
                     .numbers = g_hash_table_new(g_str_hash, g_str_equal)};
  cs_trace_intern(trace, "", 0);
  return trace;
}

void
cs_trace_free(CsTrace *trace)
{
  g_hash_table_unref(trace->numbers);
  g_ptr_array_unref(trace->texts);
  g_ptr_array_unref(trace->notes);
  g_array_unref(trace->tallies);
  g_array_unref(trace->gaps);
  g_array_unref(trace->event_waits);
  g_array_unref(trace->ranges);
  g_array_unref(trace->calls);
  g_array_unref(trace->works);
  g_free(trace->name);
  g_free(trace);
}

CsText
cs_trace_intern(CsTrace *trace, const char *text, gssize length)
{
  gpointer number = NULL;

  if (length < 0 && g_hash_table_lookup_extended(trace->numbers, text, NULL, &number))
    return GPOINTER_TO_UINT(number);

  g_autofree char *valid =
      g_utf8_make_valid(text, (gssize)strnlen(text, MIN((gsize)length, MAX_TEXT_BYTES)));
  for (char *p = valid; *p; p++)
    if (g_ascii_iscntrl(*p))
      *p = ' ';
  if (g_hash_table_lookup_extended(trace->numbers, valid, NULL, &number))
    return GPOINTER_TO_UINT(number);
  g_hash_table_insert(trace->numbers, valid, GUINT_TO_POINTER(trace->texts->len));
  g_ptr_array_add(trace->texts, g_steal_pointer(&valid));
  return trace->texts->len - 1;
}

const char *
cs_trace_text(const CsTrace *trace, CsText text)
{
  return trace->texts->pdata[text];
}

GPtrArray *
cs_trace_copy_texts(const CsTrace *trace)
{
  GPtrArray *texts = g_ptr_array_new_full(trace->texts->len, g_free);

  for (guint i = 0; i < trace->texts->len; i++)
    g_ptr_array_add(texts, g_strdup(trace->texts->pdata[i]));
  return texts;
}

G_GNUC_PRINTF(2, 0)
static void
add_note(CsTrace *trace, const char *format, va_list arguments)
{
  g_autofree char *note = g_strdup_vprintf(format, arguments);

  if (trace->notes->len < MAX_NOTES &&
      !g_ptr_array_find_with_equal_func(trace->notes, note, g_str_equal, NULL))
    g_ptr_array_add(trace->notes, g_steal_pointer(&note));
}

void
cs_trace_note(CsTrace *trace, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  add_note(trace, format, arguments);
  va_end(arguments);
}

void
cs_trace_cut(CsTrace *trace, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  add_note(trace, format, arguments);
  va_end(arguments);
  trace->ending = MAX(trace->ending, CS_ENDING_CUT);
}

gboolean
cs_trace_cover(CsTrace *trace, double start, double end)
{
  if (!(start > -MAX_SECONDS && start <= end && end < MAX_SECONDS)) {
    cs_trace_note(trace, _("Events whose times cannot be right were left out."));
    return FALSE;
  }
  trace->start = MIN(trace->start, start);
  trace->end = MAX(trace->end, end);
  return TRUE;
}

void
cs_trace_add_work(CsTrace *trace, const CsWork *work)
{
  if (work->bytes <= MAX_BYTES && cs_trace_cover(trace, work->start, work->end))
    g_array_append_vals(trace->works, work, 1);
}

/* The names of CUDA's runtime, its driver and HIP have these parts in common. Allocating from a
 * stream's pool is cheap, and waits for nothing. */
static CsCallKind
classify_call(const char *name)
{
  static const struct {
    const char *sign;
    CsCallKind kind;
    CsCallKind async_kind;
  } signs[] = {
      {"Launch", CS_CALL_LAUNCH, CS_CALL_LAUNCH},
      {"Memcpy", CS_CALL_COPY, CS_CALL_COPY_ASYNC},
      {"Memset", CS_CALL_LAUNCH, CS_CALL_LAUNCH},
      {"StreamSynchronize", CS_CALL_WAIT_STREAM},
      {"EventSynchronize", CS_CALL_WAIT_EVENT},
      {"Synchronize", CS_CALL_WAIT_DEVICE},
      {"Malloc", CS_CALL_ALLOCATE},
      {"MemAlloc", CS_CALL_ALLOCATE},
      {"HostAlloc", CS_CALL_ALLOCATE},
      {"HostRegister", CS_CALL_ALLOCATE},
      {"Free", CS_CALL_FREE},
      {"HostUnregister", CS_CALL_FREE},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(signs); i++)
    if (strstr(name, signs[i].sign))
      return strstr(name, "Async") ? signs[i].async_kind : signs[i].kind;
  return CS_CALL_OTHER;
}

void
cs_trace_add_call(CsTrace *trace, const CsCall *call)
{
  CsCall kept = *call;

  kept.kind = classify_call(cs_trace_text(trace, call->name));
  if (cs_trace_cover(trace, call->start, call->end) && kept.kind != CS_CALL_OTHER)
    g_array_append_val(trace->calls, kept);
}

void
cs_trace_add_gap(CsTrace *trace, const CsGap *gap)
{
  if (cs_trace_cover(trace, gap->start, gap->end))
    g_array_append_vals(trace->gaps, gap, 1);
}

void
cs_trace_recognise(CsTrace *trace, const char *name)
{
  static const struct {
    const char *sign;
    CsLibrary library;
  } signs[] = {{"aten::", CS_LIBRARY_PYTORCH},
               {"at::native", CS_LIBRARY_PYTORCH},
               {"xla::", CS_LIBRARY_JAX},
               {"cupy_", CS_LIBRARY_CUPY},
               {"cudapy", CS_LIBRARY_NUMBA}};

  for (gsize i = 0; i < G_N_ELEMENTS(signs); i++)
    if (signs[i].library > trace->library && strstr(name, signs[i].sign))
      trace->library = signs[i].library;
}

static gboolean
is_kind(const char *text, const char *kind)
{
  return g_ascii_strncasecmp(text, kind, strlen(kind)) == 0;
}

static gboolean
is_host(const char *text)
{
  return is_kind(text, "Pinned") || is_kind(text, "Pageable") || is_kind(text, "Host");
}

void
cs_work_classify(CsWork *work, const char *source, const char *destination)
{
  const char *far = is_host(source) ? source : destination;

  work->memory = is_kind(far, "Pinned")     ? CS_MEMORY_PINNED
                 : is_kind(far, "Pageable") ? CS_MEMORY_PAGEABLE
                                            : CS_MEMORY_NONE;
  if (is_kind(destination, "Device"))
    work->direction = is_host(source)             ? CS_COPY_H2D
                      : is_kind(source, "Device") ? CS_COPY_D2D
                                                  : CS_COPY_OTHER;
  else if (is_host(destination))
    work->direction = is_host(source)             ? CS_COPY_H2H
                      : is_kind(source, "Device") ? CS_COPY_D2H
                                                  : CS_COPY_OTHER;
  else
    work->direction = CS_COPY_OTHER;
}
