#include "cs-gaps.h"

#include "cs-sorted.h"
#include "cs-stats.h"
#include "cs-time-ranges.h"

#include <math.h>

/* A file keeps times to the nanosecond. */
#define SAME_TIME_SECONDS 1e-8

/* Steps are compared in runs that span so many pieces of a gap, since a piece says nothing of when
 * its calls came. */
#define WINDOW_PIECES 8

/* A gap that seems faster still holds other work than the loop's. */
#define LEAST_SCALE 0.3

/* Splicing */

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
    cs_time_ranges_add(ranges, gap->start - SAME_TIME_SECONDS, gap->end);
  }
  g_hash_table_iter_init(&all, processes);
  while (g_hash_table_iter_next(&all, NULL, (gpointer *)&ranges))
    cs_time_ranges_join(ranges);
  return processes;
}

/* The length of the gaps that have ended. Work that was queued before a gap runs into it, and then
 * stands for the work that the next stretch found queued. */
static double
find_shift(GHashTable *processes, guint32 process, double time)
{
  const GArray *ranges = g_hash_table_lookup(processes, GUINT_TO_POINTER(process));
  guint count = ranges ? cs_count_before(ranges, &(CsTimeRange){time}, cs_compare_doubles) : 0;

  if (count == 0)
    return 0;

  const CsTimeRange *last = &g_array_index(ranges, CsTimeRange, count - 1);
  return last->covered_before +
         (time >= last->end - SAME_TIME_SECONDS ? last->end - last->start : 0);
}

static void
shift(CsTrace *trace, double seconds, double *start, double *end)
{
  *start -= seconds;
  *end -= seconds;
  trace->end = MAX(trace->end, *end);
}

CsSplicedTrace *
cs_trace_splice(CsTrace *trace)
{
  CsTrace *spliced = g_memdup2(trace, sizeof *trace);
  GArray *(*take)(GArray *) = trace->gaps->len > 0 ? g_array_copy : g_array_ref;

  spliced->works = take(trace->works);
  spliced->calls = take(trace->calls);
  spliced->ranges = take(trace->ranges);
  if (trace->gaps->len == 0)
    return spliced;

  g_autoptr(GHashTable) processes = gather(trace->gaps);
  cs_sort(trace->gaps, cs_compare_doubles);
  spliced->end = spliced->start;
  for (guint i = 0; i < spliced->works->len; i++) {
    CsWork *work = &g_array_index(spliced->works, CsWork, i);

    shift(spliced, find_shift(processes, work->process, work->start), &work->start, &work->end);
  }
  for (guint i = 0; i < spliced->calls->len; i++) {
    CsCall *call = &g_array_index(spliced->calls, CsCall, i);

    shift(spliced, find_shift(processes, call->process, call->start), &call->start, &call->end);
  }
  for (guint i = 0; i < spliced->ranges->len; i++) {
    CsRange *range = &g_array_index(spliced->ranges, CsRange, i);
    const GArray *ranges = g_hash_table_lookup(processes, GUINT_TO_POINTER(range->process));

    range->end -= ranges ? cs_time_ranges_measure(ranges, range->start, range->end) : 0;
    shift(spliced, find_shift(processes, range->process, range->start), &range->start, &range->end);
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

/* Steps */

static double
find_median(GArray *values)
{
  return values->len > 0 ? cs_quartiles((double *)values->data, values->len).median : NAN;
}

/* Whether a gap would have counted it. */
static gboolean
is_counted(const CsNode *node, const CsTrace *trace, guint32 process)
{
  CsCallKind kind = node->is_work || node->process != process
                        ? CS_CALL_WAIT_STREAM
                        : g_array_index(trace->calls, CsCall, node->event).kind;

  return kind <= CS_CALL_LAUNCH || kind >= CS_CALL_ALLOCATE;
}

/* In the median step. */
static double
count_calls(const CsSteps *steps, const CsGraph *graph, const CsTrace *trace, guint32 process)
{
  g_autofree double *counts = g_new0(double, steps->count + 2);

  for (guint32 i = 0; i < graph->nodes->len; i++)
    counts[cs_steps_find(steps, i)] += is_counted(cs_graph_node(graph, i), trace, process);
  return MAX(cs_quartiles(counts + 1, steps->count).median, 1);
}

/* Those of the process that lie within its loop, or follow it at once. */
static GArray *
find_gaps(const CsSteps *steps, const CsTrace *trace, guint32 process)
{
  GArray *gaps = g_array_new(FALSE, FALSE, sizeof(CsGap));
  double before = trace->start;

  for (guint i = 0; i < trace->gaps->len; i++) {
    const CsGap *gap = &g_array_index(trace->gaps, CsGap, i);
    double seam = gap->start - before;

    if (gap->process != process)
      continue;
    if (!steps->has_loop || (seam > steps->start && seam < steps->end + steps->timed_seconds))
      g_array_append_vals(gaps, gap, 1);
    before += gap->end - gap->start;
  }
  return gaps;
}

/* The median time in which the gaps have so many calls. */
static double
time_untimed(const GArray *gaps, double n_calls)
{
  g_autoptr(GArray) windows = g_array_new(FALSE, FALSE, sizeof(double));
  double seconds = 0;
  double missing = n_calls;

  for (guint i = 0; i < gaps->len; i++) {
    const CsGap *gap = &g_array_index(gaps, CsGap, i);
    double length = gap->end - gap->start;

    if (gap->n_calls >= missing) {
      double rest = length * (1 - missing / gap->n_calls);

      g_array_append_vals(windows, &(double){seconds + length - rest}, 1);
      seconds = rest - length;
      missing += n_calls;
    }
    seconds += length;
    missing -= gap->n_calls;
  }
  return windows->len >= 2 ? find_median(windows) : NAN;
}

/* The median time of so many timed steps in a row. */
static double
time_timed(const CsSteps *steps, guint count)
{
  g_autoptr(GArray) windows = g_array_new(FALSE, FALSE, sizeof(double));
  guint length = MIN(count, MAX((steps->count - steps->n_warming) / 3, 1));
  double seconds = 0;

  for (guint i = steps->n_warming; i < steps->count; i++) {
    seconds += steps->recorded_seconds[i] * count / length;
    if ((i - steps->n_warming) % length == length - 1) {
      g_array_append_val(windows, seconds);
      seconds = 0;
    }
  }
  return find_median(windows);
}

/* How long a step takes in the gaps, over how long it takes between them; or NAN. */
static double
compare_paces(const CsSteps *steps, const GArray *gaps, double calls_per_step)
{
  g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(double));

  for (guint i = 0; i < gaps->len; i++)
    g_array_append_vals(sizes, &(double){g_array_index(gaps, CsGap, i).n_calls}, 1);
  if (!steps->has_loop || gaps->len == 0)
    return NAN;

  guint count = (guint)CLAMP(ceil(WINDOW_PIECES * find_median(sizes) / calls_per_step), 1, 1e9);
  return time_untimed(gaps, count * calls_per_step) / time_timed(steps, count);
}

static double
shorten(CsGraph *graph, guint32 vertex, double seconds)
{
  double *delay = &g_array_index(graph->vertices, CsVertex, vertex).delay;
  double taken = CLAMP(*delay, 0, seconds);

  *delay -= taken;
  return seconds - taken;
}

/* Takes the recorder's own time out of each call. With a figure for each of the counted ones, which
 * also has CUPTI's part, it takes out at least that. */
static void
remove_cost(CsGraph *graph, const CsTrace *trace, guint32 process, double counted_seconds)
{
  for (guint32 i = 0; i < graph->nodes->len; i++) {
    const CsNode *node = cs_graph_node(graph, i);

    if (node->is_work)
      continue;

    double own = g_array_index(trace->calls, CsCall, node->event).overhead_seconds;
    double rest = shorten(graph, node->start,
                          is_counted(node, trace, process) ? fmax(own, counted_seconds) : own);
    shorten(graph, node->end, isnan(counted_seconds) ? 0 : rest);
  }
}

void
cs_steps_allow_for_recorder(CsSteps *steps, CsGraph *graph, const CsSplicedTrace *trace,
                            CsOwner owner)
{
  g_autoptr(GArray) gaps = find_gaps(steps, trace, owner.process);
  double calls_per_step = gaps->len > 0 ? count_calls(steps, graph, trace, owner.process) : 1;
  double scale = compare_paces(steps, gaps, calls_per_step);
  double n_calls = 0;
  double seconds = 0;

  for (guint i = 0; i < gaps->len; i++) {
    n_calls += g_array_index(gaps, CsGap, i).n_calls;
    seconds += g_array_index(gaps, CsGap, i).end - g_array_index(gaps, CsGap, i).start;
  }
  steps->weight = 1 + n_calls / calls_per_step / steps->count;
  steps->total = steps->has_loop ? round(steps->weight * steps->count) : 1;
  steps->is_cost_whole = scale >= LEAST_SCALE;
  steps->seconds = steps->timed_seconds + (steps->has_loop ? 0 : seconds);
  if (trace->tool != CS_TOOL_RECORDER || !steps->has_loop)
    return;

  double cost = steps->is_cost_whole ? steps->timed_seconds * MAX(1 - scale, 0) : NAN;
  remove_cost(graph, trace, owner.process, cost / calls_per_step);
  cs_steps_set_baseline(steps, graph);
  steps->seconds = fmin(steps->seconds, steps->timed_seconds - cost);
}
