#include "cs-frames.h"

#include "cs-libraries.h"
#include "cs-redact.h"
#include "cs-sorted.h"

/* Deeper than any Python's stack, and it bounds the work for a file that nests without end. */
#define MAX_DEPTH 256

/* More ranges than this whose names differ only in a number are one range. */
#define MAX_NUMBERED 2

typedef enum {
  FRAME_FUNCTION,
  FRAME_LIBRARY,
  FRAME_OPERATOR,
  FRAME_RANGE,
} FrameKind;

typedef struct {
  double start;
  double end;
  guint32 process;
  guint32 thread;
  CsText name;
  FrameKind kind;
} Frame;

GArray *
cs_frames_new(void)
{
  return g_array_new(FALSE, FALSE, sizeof(Frame));
}

static void
add(GArray *frames, const CsCall *during, CsText name, FrameKind kind)
{
  Frame frame = {during->start, during->end, during->process, during->thread, name, kind};

  g_array_append_val(frames, frame);
}

void
cs_frames_add_operator(GArray *frames, CsTrace *trace, const char *name, CsCall during)
{
  const Frame *last = frames->len > 0 ? &g_array_index(frames, Frame, frames->len - 1) : NULL;

  /* Only the outermost is what the user wrote, and most lie within the one before. */
  if (last && last->kind == FRAME_OPERATOR && last->thread == during.thread &&
      last->process == during.process && last->start <= during.start && during.end <= last->end)
    return;
  if (strstr(name, "::"))
    add(frames, &during, cs_trace_intern(trace, name, -1),
        g_str_has_prefix(name, "aten::") ? FRAME_OPERATOR : FRAME_LIBRARY);
}

void
cs_frames_add_function(GArray *frames, CsTrace *trace, const char *name, CsCall during)
{
  if (strstr(name, "): "))
    add(frames, &during, cs_trace_intern(trace, name, -1), FRAME_FUNCTION);
}

void
cs_frames_add_range(GArray *frames, CsTrace *trace, const char *name, CsCall during)
{
  if (*name && cs_trace_cover(trace, during.start, during.end))
    add(frames, &during, cs_trace_intern(trace, name, -1), FRAME_RANGE);
}

/* Names */

/* "train.py(12): step" becomes "train.py: step()". */
static Frame
name_function(CsTrace *trace, const char *name)
{
  const char *function = g_strrstr(name, "): ");
  const char *line = function ? g_strrstr_len(name, function - name, "(") : NULL;

  if (!line)
    return (Frame){.kind = FRAME_LIBRARY};

  g_autofree char *path = g_strndup(name, (gsize)(line - name));
  g_autofree char *shown = cs_redact_path(path, NULL);
  g_autofree char *text =
      g_strdup_printf("%s: %s%s", shown, function + 3, function[3] == '<' ? "" : "()");
  return (Frame){.name = cs_trace_intern(trace, text, -1),
                 .kind = cs_is_python_library(path) ? FRAME_LIBRARY : FRAME_FUNCTION};
}

CsText
cs_frames_drop_numbers(CsTrace *trace, const char *name)
{
  g_autoptr(GString) text = g_string_new(NULL);

  for (const char *p = name; *p;) {
    gsize n_digits = strspn(p, "0123456789");

    if (n_digits == 0 || g_ascii_isalpha(p[n_digits]))
      g_string_append_len(text, p, (gssize)MAX(n_digits, 1));
    else if (!g_str_has_suffix(text->str, "#"))
      g_string_append_c(text, '#');
    p += MAX(n_digits, 1);
  }
  return cs_trace_intern(trace, text->str, -1);
}

typedef struct {
  Frame function; /* what a function of this name becomes */
  CsText range;
  CsText pattern; /* that range without its numbers */
  gboolean is_function;
} Naming;

/* A name is worked out once, however many frames have it. */
static void
name_frames(GArray *frames, CsTrace *trace)
{
  Frame *all = (Frame *)frames->data;
  g_autofree Naming *namings = g_new0(Naming, trace->texts->len);
  g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);

  for (Frame *frame = all; frame < all + frames->len; frame++) {
    Naming *naming = &namings[frame->name];

    if (frame->kind == FRAME_FUNCTION && !naming->is_function) {
      naming->function = name_function(trace, cs_trace_text(trace, frame->name));
      naming->is_function = TRUE;
    } else if (frame->kind == FRAME_RANGE && !naming->range) {
      g_autofree char *safe = cs_redact_label(cs_trace_text(trace, frame->name));

      naming->range = cs_trace_intern(trace, safe, -1);
      naming->pattern = cs_frames_drop_numbers(trace, safe);

      gpointer key = GUINT_TO_POINTER(naming->pattern);
      g_hash_table_insert(counts, key,
                          GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(counts, key)) + 1));
    }
  }
  for (Frame *frame = all; frame < all + frames->len; frame++) {
    const Naming *naming = &namings[frame->name];

    if (frame->kind == FRAME_FUNCTION) {
      frame->name = naming->function.name;
      frame->kind = naming->function.kind;
    } else if (frame->kind == FRAME_RANGE) {
      gboolean is_step = g_str_equal(cs_trace_text(trace, naming->pattern), CS_PROFILER_STEP);
      guint count =
          GPOINTER_TO_UINT(g_hash_table_lookup(counts, GUINT_TO_POINTER(naming->pattern)));
      CsRange range = {frame->start, frame->end, frame->process,
                       is_step || count > MAX_NUMBERED ? naming->pattern : naming->range,
                       frame->thread};

      g_array_append_val(trace->ranges, range);
      frame->name = is_step ? 0 : range.name;
    }
  }
}

/* Sites */

static int
compare_frames(gconstpointer first, gconstpointer second)
{
  const Frame *a = first;
  const Frame *b = second;
  double difference = a->process != b->process ? (double)a->process - b->process
                      : a->thread != b->thread ? (double)a->thread - b->thread
                      : a->start != b->start   ? a->start - b->start
                                               : b->end - a->end;

  return (difference > 0) - (difference < 0);
}

static Frame
frame_of(const CsCall *call)
{
  return (Frame){call->start, call->start, call->process, call->thread};
}

static int
compare_calls(gconstpointer a, gconstpointer b)
{
  Frame frames[] = {frame_of(a), frame_of(b)};

  return compare_frames(&frames[0], &frames[1]);
}

static gboolean
surrounds(const Frame *outer, const Frame *inner)
{
  return outer->process == inner->process && outer->thread == inner->thread &&
         inner->start < outer->end;
}

/* The user's innermost function, or else the innermost range; with the operator that it called. */
static CsSite
name_site(CsTrace *trace, const Frame *const *stack, guint depth)
{
  CsText found[] = {[FRAME_RANGE] = 0};

  while (depth > 0 && !found[FRAME_FUNCTION]) {
    const Frame *frame = stack[--depth];

    if (!found[frame->kind] || frame->kind == FRAME_OPERATOR)
      found[frame->kind] = frame->name;
  }

  CsText place = found[FRAME_FUNCTION] ? found[FRAME_FUNCTION] : found[FRAME_RANGE];
  if (!place || !found[FRAME_OPERATOR])
    return (CsSite){place, .detail = found[FRAME_OPERATOR], .inner = found[FRAME_LIBRARY]};

  g_autofree char *name = g_strconcat(cs_trace_text(trace, place), ", ",
                                      cs_trace_text(trace, found[FRAME_OPERATOR]), NULL);
  return (CsSite){cs_trace_intern(trace, name, -1), .inner = found[FRAME_LIBRARY]};
}

void
cs_frames_find_sites(GArray *frames, CsTrace *trace)
{
  const Frame *stack[MAX_DEPTH];
  guint depth = 0;
  guint next = 0;

  if (frames->len == 0)
    return;
  name_frames(frames, trace);
  cs_sort(frames, compare_frames);
  cs_sort(trace->calls, compare_calls);
  for (guint i = 0; i < trace->calls->len; i++) {
    CsCall *call = &g_array_index(trace->calls, CsCall, i);
    Frame here = frame_of(call);

    for (;; next++) {
      const Frame *frame = next < frames->len ? &g_array_index(frames, Frame, next) : NULL;
      gboolean has_begun = frame && compare_frames(frame, &here) <= 0;

      while (depth > 0 && !surrounds(stack[depth - 1], has_begun ? frame : &here))
        depth--;
      if (!has_begun)
        break;
      if (depth < MAX_DEPTH)
        stack[depth++] = frame;
    }
    if (!call->site.name && call->kind != CS_CALL_LAUNCH)
      call->site = name_site(trace, stack, depth);
  }
}

/* From the C++ library, which has no header for C. NOLINTNEXTLINE */
char *__cxa_demangle(const char *name, char *buffer, size_t *length, int *status);

char *
cs_demangle(const char *symbol)
{
  char *plain =
      g_str_has_prefix(symbol, "_Z") ? __cxa_demangle(symbol, NULL, NULL, &(int){0}) : NULL;

  return plain ? plain : g_strdup(symbol);
}
