#include "cs-splice.h"

#include "cs-sorted.h"
#include "cs-time-ranges.h"

#include <math.h>

typedef struct {
  guint64 key; /* a call's process and correlation */
  double end;
  double seconds; /* of the gaps before that */
} Shift;

/* Each process's gaps as joined time ranges. */
static GHashTable *
gather(const GArray *gaps)
{
  GHashTable *processes = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
  GHashTableIter all;
  GArray *ranges = NULL;

  for (guint i = 0; i < gaps->len; i++) {
    const CsGap *gap = &g_array_index(gaps, CsGap, i);

    ranges = g_hash_table_lookup(processes, GUINT_TO_POINTER(gap->process));
    if (!ranges)
      g_hash_table_insert(processes, GUINT_TO_POINTER(gap->process), ranges = cs_time_ranges_new());
    cs_time_ranges_add(ranges, gap->start, gap->end);
  }
  g_hash_table_iter_init(&all, processes);
  while (g_hash_table_iter_next(&all, NULL, (gpointer *)&ranges))
    cs_time_ranges_join(ranges);
  return processes;
}

static double
measure_gaps(GHashTable *processes, guint32 process, double until)
{
  const GArray *ranges = g_hash_table_lookup(processes, GUINT_TO_POINTER(process));

  return ranges ? cs_time_ranges_measure(ranges, -INFINITY, until) : 0;
}

static void
shift(CsTrace *trace, double *start, double start_seconds, double *end, double end_seconds)
{
  *start -= start_seconds;
  *end = MAX(*end - end_seconds, *start);
  trace->end = MAX(trace->end, *end);
}

/* A call may be blocked far into a gap that another thread began, and loses that part. */
static void
close_up(CsTrace *trace, GHashTable *processes, guint32 process, double *start, double *end)
{
  shift(trace, start, measure_gaps(processes, process, *start), end,
        measure_gaps(processes, process, *end));
}

/* Work that outlasts its call moves with that. What was queued before a gap then stands for what
 * the next stretch found queued. */
static void
shift_events(CsTrace *trace, GHashTable *processes)
{
  g_autoptr(GArray) shifts = g_array_sized_new(FALSE, FALSE, sizeof(Shift), trace->calls->len);

  for (guint i = 0; i < trace->calls->len; i++) {
    CsCall *call = &g_array_index(trace->calls, CsCall, i);
    Shift own = {(guint64)call->process << 32 | call->correlation, call->end,
                 measure_gaps(processes, call->process, call->end)};

    g_array_append_val(shifts, own);
    close_up(trace, processes, call->process, &call->start, &call->end);
  }
  cs_sort(shifts, cs_compare_wholes);
  for (guint i = 0; i < trace->works->len; i++) {
    CsWork *work = &g_array_index(trace->works, CsWork, i);
    Shift next = {((guint64)work->process << 32 | work->correlation) + 1};
    guint count = cs_count_before(shifts, &next, cs_compare_wholes);
    const Shift *own = count > 0 ? &g_array_index(shifts, Shift, count - 1) : NULL;

    if (own && own->key >> 32 == work->process && work->end > own->end)
      shift(trace, &work->start, own->seconds, &work->end, own->seconds);
    else
      close_up(trace, processes, work->process, &work->start, &work->end);
  }
  for (guint i = 0; i < trace->ranges->len; i++) {
    CsRange *range = &g_array_index(trace->ranges, CsRange, i);

    close_up(trace, processes, range->process, &range->start, &range->end);
  }
}

CsSplicedTrace *
cs_trace_splice(CsTrace *trace)
{
  CsTrace *spliced = g_memdup2(trace, sizeof *trace);
  GArray *(*take)(GArray *) = trace->gaps->len > 0 ? g_array_copy : g_array_ref;
  g_autoptr(GHashTable) processes = gather(trace->gaps);

  spliced->works = take(trace->works);
  spliced->calls = take(trace->calls);
  spliced->ranges = take(trace->ranges);
  cs_sort(trace->gaps, cs_compare_doubles);
  if (trace->gaps->len > 0) {
    spliced->end = spliced->start;
    shift_events(spliced, processes);
  }
  return spliced;
}

void
cs_spliced_trace_free(CsSplicedTrace *spliced)
{
  g_array_unref(spliced->ranges);
  g_array_unref(spliced->calls);
  g_array_unref(spliced->works);
  g_free(spliced);
}
