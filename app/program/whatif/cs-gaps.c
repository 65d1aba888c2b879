#include "cs-gaps.h"

#include "cs-stats.h"

#include <math.h>

/* Steps are compared in runs that span so many pieces of a gap, since a piece says nothing of when
 * its calls came. */
#define WINDOW_PIECES 8

/* A host that is quicker than this share of a step runs ahead of the GPU. */
#define IN_STEP_SHARE 0.95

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

    if (gap->n_calls < missing) {
      seconds += length;
      missing -= gap->n_calls;
      continue;
    }

    double over = fmod(gap->n_calls - missing, n_calls);
    g_array_append_vals(windows, &(double){seconds + length * missing / gap->n_calls}, 1);
    seconds = length * over / gap->n_calls;
    missing = n_calls - over;
  }
  return windows->len >= 2 ? find_median(windows) : NAN;
}

/* The median time that the host takes for so many timed steps in a row. */
static double
time_timed(const CsSteps *steps, guint count)
{
  g_autoptr(GArray) windows = g_array_new(FALSE, FALSE, sizeof(double));
  guint length = MIN(count, MAX((steps->count - steps->n_warming) / 3, 1));
  double seconds = 0;

  for (guint i = steps->n_warming; i < steps->count; i++) {
    seconds += cs_steps_measure_on_host(steps, i) * count / length;
    if ((i - steps->n_warming) % length == length - 1) {
      g_array_append_val(windows, seconds);
      seconds = 0;
    }
  }
  return find_median(windows);
}

/* How many steps are compared at a time. */
static guint
choose_window(const GArray *gaps, double calls_per_step)
{
  g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(double));

  for (guint i = 0; i < gaps->len; i++)
    g_array_append_vals(sizes, &(double){g_array_index(gaps, CsGap, i).n_calls}, 1);
  return (guint)fmin(fmax(ceil(WINDOW_PIECES * find_median(sizes) / calls_per_step), 1), 1e9);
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

/* The gaps give the host's own pace, and so tell a slow beginning from the usual step. */
static void
allow_for_cost(CsSteps *steps, CsGraph *graph, const CsTrace *trace, guint32 process,
               const GArray *gaps, double calls_per_step)
{
  guint count = choose_window(gaps, calls_per_step);
  double untimed = time_untimed(gaps, count * calls_per_step) / count;
  gboolean is_mostly_untimed = steps->weight > 2 && untimed > 0;

  if (is_mostly_untimed)
    cs_steps_skip_warming(steps, graph, untimed);

  double timed = time_timed(steps, count) / count;
  double cost = MIN(timed, steps->timed_seconds) * (untimed > timed ? 0 : 1 - untimed / timed);

  steps->is_cost_whole = !isnan(cost);
  steps->seconds = steps->timed_seconds;
  remove_cost(graph, trace, process, cost / calls_per_step);
  cs_steps_set_baseline(steps, graph);
  if (!(timed > IN_STEP_SHARE * steps->timed_seconds))
    return;
  /* Some of the cost may be on the GPU, as in a graph. And most steps may be slower than the few.
   */
  steps->seconds = is_mostly_untimed && untimed > timed
                       ? steps->timed_seconds * untimed / timed
                       : fmax(fmin(steps->seconds, steps->timed_seconds - cost), 1e-9);
}

void
cs_steps_allow_for_recorder(CsSteps *steps, CsGraph *graph, const CsSplicedTrace *trace,
                            CsOwner owner)
{
  g_autoptr(GArray) gaps = find_gaps(steps, trace, owner.process);
  double calls_per_step = gaps->len > 0 ? count_calls(steps, graph, trace, owner.process) : 1;

  steps->weight = 1;
  steps->seconds = steps->timed_seconds;
  for (guint i = 0; i < gaps->len; i++) {
    const CsGap *gap = &g_array_index(gaps, CsGap, i);

    steps->weight += gap->n_calls / calls_per_step / steps->count;
    steps->seconds += steps->has_loop ? 0 : gap->end - gap->start;
  }
  steps->total = steps->has_loop ? round(steps->weight * steps->count) : 1;
  if (trace->tool == CS_TOOL_RECORDER && steps->has_loop)
    allow_for_cost(steps, graph, trace, owner.process, gaps, calls_per_step);
}
