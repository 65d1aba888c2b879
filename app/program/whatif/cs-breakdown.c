#include "cs-breakdown.h"

#include <math.h>

/* Of a pause before a kernel, this much is a library's work to launch it. */
#define LAUNCHING_SECONDS 100e-6

/* Time that is added up by a key. */
typedef struct {
  double seconds;
  double whole_seconds;
} Tally;

static Tally *
find_tally(GHashTable *tallies, gsize key)
{
  Tally *tally = g_hash_table_lookup(tallies, GSIZE_TO_POINTER(key));

  if (!tally)
    g_hash_table_insert(tallies, GSIZE_TO_POINTER(key), tally = g_new0(Tally, 1));
  return tally;
}

static CsShare
classify(const CsTrace *trace, const CsWork *work)
{
  if (work->direction == CS_COPY_NONE)
    return g_str_has_prefix(cs_trace_text(trace, work->name), "nccl") ? CS_SHARE_COLLECTIVES
                                                                      : CS_SHARE_KERNELS;
  return work->direction == CS_COPY_MIGRATION ? CS_SHARE_MIGRATIONS
         : work->direction < CS_COPY_OTHER    ? CS_SHARE_COPIES
                                              : CS_SHARE_OTHER_COPIES;
}

static void
add_copies(GArray *ranges, const GArray *copies)
{
  for (guint i = 0; i < copies->len; i++) {
    const CsCopy *copy = &g_array_index(copies, CsCopy, i);

    cs_time_ranges_add(ranges, copy->called, copy->called + copy->blocked_seconds);
  }
}

static void
gather(GArray **layers, const CsTrace *trace, const CsPart *part)
{
  for (guint i = 0; i < trace->works->len; i++) {
    const CsWork *work = &g_array_index(trace->works, CsWork, i);

    if (work->process == part->process && work->device == part->device)
      cs_time_ranges_add(layers[classify(trace, work)], work->start - trace->start,
                         work->end - trace->start);
  }
  add_copies(layers[CS_SHARE_BLOCKED], part->copies);
  add_copies(layers[CS_SHARE_ALLOCATING], part->allocations);
  for (guint i = 0; trace->calls->len > 0 && i < part->kernels->len; i++) {
    double start = g_array_index(part->kernels, CsTimeRange, i).start;

    cs_time_ranges_add(layers[CS_SHARE_LAUNCHING], start - LAUNCHING_SECONDS, start);
  }
}

/* Of a part of the loop, the time that is the host's own. */
static double
measure_own(const GArray *covered, const CsSteps *steps, double start, double end)
{
  start = MAX(start, steps->warm_start);
  end = MIN(end, steps->end);
  return end > start ? end - start - cs_time_ranges_measure(covered, start, end) : 0;
}

/* The narrowest that holds most of it. */
static char *
find_range(const CsTrace *trace, const CsSteps *steps, const GArray *covered, guint32 process,
           double own_seconds)
{
  g_autoptr(GHashTable) tallies = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  const char *found = NULL;
  double narrowest = INFINITY;

  for (guint i = 0; i < trace->ranges->len; i++) {
    const CsRange *range = &g_array_index(trace->ranges, CsRange, i);
    Tally *tally = find_tally(tallies, range->name);

    tally->whole_seconds += range->end - range->start;
    if (range->process == process)
      tally->seconds +=
          measure_own(covered, steps, range->start - trace->start, range->end - trace->start);
  }
  for (guint i = 0; i < trace->ranges->len; i++) {
    CsText name = g_array_index(trace->ranges, CsRange, i).name;
    const Tally *tally = find_tally(tallies, name);

    if (tally->seconds > own_seconds / 2 && tally->whole_seconds < narrowest &&
        !g_str_equal(cs_trace_text(trace, name), CS_PROFILER_STEP)) {
      found = cs_trace_text(trace, name);
      narrowest = tally->whole_seconds;
    }
  }
  return g_strdup(found);
}

/* The two sites that have most of it between them. */
static void
find_sites(CsBreakdown *breakdown, const CsSteps *steps, const GArray *covered, double own_seconds)
{
  g_autoptr(GHashTable) tallies = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  const GArray *copies = breakdown->part->copies;

  for (guint i = 1; i < copies->len && !breakdown->after; i++) {
    const CsCopy *copy = &g_array_index(copies, CsCopy, i);
    Tally *tally = find_tally(tallies, (gsize)copy[-1].group * 1000003 + copy->group);

    tally->seconds += measure_own(covered, steps, copy[-1].returned, copy->called);
    if (tally->seconds > own_seconds / 2 && copy->site.name && copy[-1].site.name) {
      breakdown->after = copy - 1;
      breakdown->before = copy;
    }
  }
}

static double
measure_queue(const CsGraph *graph, const CsSteps *steps, guint32 process)
{
  g_autoptr(GArray) ranges = cs_time_ranges_new();

  for (guint i = 0; i < graph->nodes->len; i++) {
    const CsNode *node = cs_graph_node(graph, i);

    if (node->finds_queue_full && node->process == process)
      cs_time_ranges_add(ranges, node->issued, cs_graph_vertex(graph, node->end)->time);
  }
  cs_time_ranges_join(ranges);
  return cs_time_ranges_measure(ranges, steps->warm_start, steps->end);
}

/* A call's work follows it at once, and only in a graph does a kernel share its call. */
static gboolean
is_in_graph(const CsGraph *graph, guint32 index)
{
  const CsNode *node = cs_graph_node(graph, index);

  return node->call != CS_NONE &&
         (node->call + 1 < index ||
          (index + 1 < graph->nodes->len && node[1].is_work && node[1].call == node->call));
}

static gboolean
uses_graphs(const CsGraph *graph, const CsSteps *steps, guint32 process)
{
  gint64 lead = 0;

  for (guint32 i = 0; i < graph->nodes->len; i++) {
    const CsNode *node = cs_graph_node(graph, i);

    if (node->is_work && node->direction == CS_COPY_NONE && node->process == process &&
        node->issued >= steps->warm_start)
      lead += is_in_graph(graph, i) ? 1 : -1;
  }
  return lead > 0;
}

CsBreakdown
cs_breakdown_make(const CsGraph *graph, const CsTrace *trace, const CsSteps *steps,
                  const CsPart *part)
{
  g_autoptr(GArray) covered = cs_time_ranges_new();
  double whole = steps->end - steps->warm_start;
  CsBreakdown breakdown = {part, .queue_share = measure_queue(graph, steps, part->process) / whole};
  GArray *layers[CS_SHARE_HOST];
  double rest = 1;

  for (CsShare share = 0; share < CS_SHARE_HOST; share++)
    layers[share] = cs_time_ranges_new();
  gather(layers, trace, part);
  cs_time_ranges_join(layers[CS_SHARE_COPIES]);
  breakdown.copying_share =
      cs_time_ranges_measure(layers[CS_SHARE_COPIES], steps->warm_start, steps->end) / whole;
  for (CsShare share = 0; share < CS_SHARE_HOST; share++) {
    g_autoptr(GArray) layer = layers[share];

    if (layer->len > 0)
      cs_time_ranges_join(g_array_append_vals(covered, layer->data, layer->len));
    breakdown.idle_share = share == CS_SHARE_BLOCKED ? rest : breakdown.idle_share;
    breakdown.shares[share] =
        CLAMP(rest - measure_own(covered, steps, 0, INFINITY) / whole, 0, rest);
    rest -= breakdown.shares[share];
  }
  breakdown.shares[CS_SHARE_HOST] = rest;
  breakdown.uses_graphs = uses_graphs(graph, steps, part->process);
  breakdown.range = find_range(trace, steps, covered, part->process, rest * whole);
  find_sites(&breakdown, steps, covered, rest * whole);
  return breakdown;
}
