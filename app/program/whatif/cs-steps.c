#include "cs-steps.h"

#include "cs-period.h"
#include "cs-sorted.h"
#include "cs-stats.h"

#include <math.h>

#define WARMING_SLOWDOWN 3

/* Where a step begins, or the last one ends. */
typedef struct {
  guint64 node;     /* the first after it */
  double time;      /* on the host */
  guint32 vertex;   /* with which that time moves */
  guint32 work_end; /* the vertex of the last work before it */
} Bound;

static void
add_bound(GArray *bounds, const CsGraph *graph, double time)
{
  guint node = cs_count_before(graph->nodes, &(CsNode){time}, cs_compare_doubles);

  g_array_append_vals(bounds, &(Bound){node, time}, 1);
}

static gboolean
has_work(const CsGraph *graph, const Bound *step)
{
  for (guint64 i = step->node; i < step[1].node; i++)
    if (cs_graph_node(graph, i)->is_work)
      return TRUE;
  return FALSE;
}

/* The profiler may begin another step just as it stops. */
static void
add_profiler_steps(GArray *bounds, const CsGraph *graph, CsTrace *trace, CsOwner owner)
{
  CsText name = cs_trace_intern(trace, CS_PROFILER_STEP, -1);
  double end = -INFINITY;

  for (guint i = 0; i < trace->ranges->len; i++) {
    const CsRange *range = &g_array_index(trace->ranges, CsRange, i);

    if (range->name == name && range->process == owner.process && range->end > end) {
      add_bound(bounds, graph, range->start - trace->start);
      end = range->end;
    }
  }
  if (bounds->len > 0)
    add_bound(bounds, graph, end - trace->start);
  while (bounds->len > 1 && !has_work(graph, &g_array_index(bounds, Bound, bounds->len - 2)))
    g_array_set_size(bounds, bounds->len - 1);
}

static void
add_rounds(GArray *bounds, const CsGraph *graph, const CsTrace *trace, CsOwner owner)
{
  g_autoptr(GArray) rounds = cs_period_find_rounds(graph, trace, owner);

  g_array_set_size(bounds, 0);
  for (guint i = 0; i < rounds->len; i++) {
    guint32 node = g_array_index(rounds, guint32, i);

    g_array_append_vals(
        bounds, &(Bound){node, cs_graph_node(graph, i + 1 < rounds->len ? node : node - 1)->issued},
        1);
  }
}

/* A bound moves with the host's next call, or else with the trace's end. */
static void
tie_bounds(GArray *bounds, const CsGraph *graph, CsOwner owner)
{
  guint32 work_end = 0;
  guint node = 0;
  guint next = 0;

  for (guint i = 0; i < bounds->len; i++) {
    Bound *bound = &g_array_index(bounds, Bound, i);

    for (; node < bound->node; node++)
      if (cs_graph_node(graph, node)->is_work && cs_node_belongs(cs_graph_node(graph, node), owner))
        work_end = cs_graph_node(graph, node)->end;
    next = MAX(next, node);
    while (next < graph->nodes->len && !cs_node_belongs(cs_graph_node(graph, next), owner))
      next++;
    bound->vertex =
        next < graph->nodes->len ? cs_graph_node(graph, next)->start : graph->vertices->len - 1;
    bound->work_end = work_end;
  }
}

double
cs_steps_find_start(const CsSteps *steps, guint index, const CsGraph *graph, const double *times)
{
  const Bound *bound = &g_array_index(steps->bounds, Bound, index);

  if (!times)
    return MAX(bound->time, cs_graph_vertex(graph, bound->work_end)->time);
  return MAX(bound->time + times[bound->vertex] - cs_graph_vertex(graph, bound->vertex)->time,
             times[bound->work_end]);
}

double
cs_steps_measure_on_host(const CsSteps *steps, guint index)
{
  const Bound *bound = &g_array_index(steps->bounds, Bound, index);

  return bound[1].time - bound->time;
}

static double
find_length(const CsSteps *steps, guint index, const CsGraph *graph, const double *times)
{
  return MAX(cs_steps_find_start(steps, index + 1, graph, times) -
                 cs_steps_find_start(steps, index, graph, times),
             0);
}

static void
measure_loop(CsSteps *steps, const CsGraph *graph)
{
  steps->start = cs_steps_find_start(steps, 0, graph, NULL);
  steps->warm_start = cs_steps_find_start(steps, steps->n_warming, graph, NULL);
  steps->end = MAX(cs_steps_find_start(steps, steps->count, graph, NULL), steps->warm_start + 1e-9);
  steps->mean_seconds = (steps->end - steps->warm_start) / (steps->count - steps->n_warming);
}

static double
find_median(const double *values, guint count)
{
  g_autofree double *sorted = g_memdup2(values, count * sizeof *values);

  return MAX(cs_quartiles(sorted, count).median, 1e-9);
}

void
cs_steps_skip_warming(CsSteps *steps, const CsGraph *graph, double usual_seconds)
{
  guint first = steps->n_warming;

  while (steps->n_warming + 1 < steps->count &&
         cs_steps_measure_on_host(steps, steps->n_warming) > WARMING_SLOWDOWN * usual_seconds)
    steps->n_warming++;
  if (steps->n_warming > first)
    steps->timed_seconds =
        find_median(steps->recorded_seconds + steps->n_warming, steps->count - steps->n_warming);
  measure_loop(steps, graph);
}

static void
measure(CsSteps *steps, const CsGraph *graph)
{
  for (guint i = 0; i < steps->count; i++)
    steps->recorded_seconds[i] = find_length(steps, i, graph, NULL);
  steps->timed_seconds = find_median(steps->recorded_seconds, steps->count);
  while (steps->n_warming + 1 < steps->count &&
         steps->recorded_seconds[steps->n_warming] > WARMING_SLOWDOWN * steps->timed_seconds)
    steps->n_warming++;
  measure_loop(steps, graph);
}

CsSteps *
cs_steps_new(const CsGraph *graph, CsTrace *trace, CsOwner owner)
{
  CsSteps *steps = g_new0(CsSteps, 1);
  GArray *bounds = steps->bounds = g_array_new(FALSE, FALSE, sizeof(Bound));
  guint32 last = graph->vertices->len - 1;

  cs_sort(trace->ranges, cs_compare_doubles);
  add_profiler_steps(bounds, graph, trace, owner);
  if (bounds->len < 2)
    add_rounds(bounds, graph, trace, owner);
  tie_bounds(bounds, graph, owner);
  steps->has_loop = bounds->len > 1;
  if (!steps->has_loop)
    g_array_append_vals(
        g_array_set_size(bounds, 0),
        (Bound[]){{0}, {graph->nodes->len, cs_graph_vertex(graph, last)->time, last}}, 2);
  steps->count = bounds->len - 1;
  steps->recorded_seconds = g_new(double, steps->count);
  measure(steps, graph);
  steps->baseline_seconds = g_memdup2(steps->recorded_seconds, steps->count * sizeof(double));
  steps->baseline_end = cs_graph_vertex(graph, last)->time;
  return steps;
}

void
cs_steps_free(CsSteps *steps)
{
  g_array_unref(steps->bounds);
  g_free(steps->baseline_seconds);
  g_free(steps->recorded_seconds);
  g_free(steps);
}

guint
cs_steps_find(const CsSteps *steps, guint32 node)
{
  return cs_count_before(steps->bounds, &(Bound){(guint64)node + 1}, cs_compare_wholes);
}

static double
find_savings(const CsSteps *steps, const CsGraph *graph, const double *times, double *mean)
{
  guint count = steps->count - steps->n_warming;
  g_autofree double *savings = g_new(double, count);

  *mean = 0;
  for (guint i = 0, step = steps->n_warming; i < count; i++, step++) {
    savings[i] = steps->baseline_seconds[step] - find_length(steps, step, graph, times);
    *mean += savings[i] / count;
  }
  return cs_quartiles(savings, count).median;
}

void
cs_steps_set_baseline(CsSteps *steps, const CsGraph *graph)
{
  g_autoptr(CsEdit) none = cs_edit_new();
  g_autofree double *times = cs_graph_make_schedule(graph, none);

  steps->seconds = MAX(steps->seconds - find_savings(steps, graph, times, &(double){0}), 1e-9);
  steps->baseline_end = times[graph->vertices->len - 1];
  for (guint i = 0; i < steps->count; i++)
    steps->baseline_seconds[i] = find_length(steps, i, graph, times);
}

/* The median of the savings would miss what only some steps do, and their share of the loop would
 * shrink with each pause in it. So the larger counts. */
double
cs_steps_find_saving(const CsSteps *steps, const CsGraph *graph, const double *times, double weight)
{
  double mean = 0;
  double median = find_savings(steps, graph, times, &mean);
  double rarity = MIN(weight / steps->weight, 1);
  double pauses = MAX(steps->mean_seconds / steps->timed_seconds - 1, 0);
  double saving = fmax(median, rarity * mean / (1 + rarity * pauses));

  return CLAMP(saving, 0, steps->seconds);
}
