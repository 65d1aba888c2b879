#include "cs-trace-timeline.h"

#include "cs-sorted.h"

/* Of more in one range, the longest is not looked for. */
#define MAX_PICKED 1000

typedef struct {
  double seconds;
  guint track;
} Load;

static CsTimeRange
find_times(const CsProfile *profile, guint entry, const double *times)
{
  const CsGraph *graph = profile->graph;

  if (entry >= graph->nodes->len)
    return g_array_index(profile->tracks->other_times, CsTimeRange, entry - graph->nodes->len);

  const CsNode *node = cs_graph_node(graph, entry);
  return times ? (CsTimeRange){times[node->start], times[node->end]}
               : (CsTimeRange){cs_graph_vertex(graph, node->start)->time,
                               cs_graph_vertex(graph, node->end)->time};
}

static int
compare_lanes(gconstpointer first, gconstpointer second, gpointer tracks)
{
  const CsTrack *a = &g_array_index((GArray *)tracks, CsTrack, ((const Load *)first)->track);
  const CsTrack *b = &g_array_index((GArray *)tracks, CsTrack, ((const Load *)second)->track);

  return a->process != b->process ? CS_COMPARE(a->process, b->process)
         : a->kind != b->kind     ? CS_COMPARE(a->kind, b->kind)
         : a->device != b->device ? CS_COMPARE(a->device, b->device)
                                  : CS_COMPARE(a->number, b->number);
}

/* Returns each track's lane, or NULL. The recorded times choose, so that an edit keeps them. */
static CsLane **
choose_lanes(CsTraceTimeline *timeline)
{
  const CsTracks *tracks = timeline->profile->tracks;
  guint count = tracks->tracks->len;
  g_autoptr(GArray) loads = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Load)), count);
  Load *all = (Load *)loads->data;
  CsLane **lanes = g_new0(CsLane *, count);

  for (guint i = 0; i < count; i++)
    all[i].track = i;
  for (guint i = 0; count > CS_MAX_LANES && i < tracks->entries->len; i++) {
    CsTimeRange time = find_times(timeline->profile, i, NULL);

    all[g_array_index(tracks->entries, CsEntry, i).track].seconds -= time.end - time.start;
  }
  g_array_sort(loads, cs_compare_doubles);
  timeline->n_lanes = MIN(count, CS_MAX_LANES);
  timeline->n_left_out = count - timeline->n_lanes;
  g_array_sort_with_data(g_array_set_size(loads, timeline->n_lanes), compare_lanes, tracks->tracks);
  for (guint i = 0; i < timeline->n_lanes; i++) {
    CsLane *lane = lanes[all[i].track] = &timeline->lanes[i];

    lane->track = g_array_index(tracks->tracks, CsTrack, all[i].track);
    lane->marks = g_array_new(FALSE, FALSE, sizeof(CsBusySpan));
    for (CsEntryKind kind = 0; kind < CS_N_ENTRY_KINDS; kind++)
      lane->spans[kind] = g_array_new(FALSE, FALSE, sizeof(CsBusySpan));
  }
  return lanes;
}

static void
add_up(GArray *spans)
{
  CsBusySpan before = {0};

  cs_sort(spans, cs_compare_doubles);
  for (guint i = 0; i < spans->len; i++) {
    CsBusySpan *span = &g_array_index(spans, CsBusySpan, i);

    span->start = MAX(span->start, before.end);
    span->end = MAX(span->end, span->start);
    span->busy_before = before.busy_before + before.end - before.start;
    before = *span;
  }
}

CsTraceTimeline *
cs_trace_timeline_new(const CsProfile *profile, const double *times)
{
  const CsGraph *graph = profile->graph;
  const GArray *entries = profile->tracks->entries;
  CsTraceTimeline *timeline = g_new(CsTraceTimeline, 1);

  *timeline = (CsTraceTimeline){profile, .step_starts = g_new(double, profile->steps->count + 1),
                                .seconds = times ? times[graph->vertices->len - 1]
                                                 : profile->timed_seconds};
  for (guint i = 0; i <= profile->steps->count; i++)
    timeline->step_starts[i] = cs_steps_find_start(profile->steps, i, graph, times);

  g_autofree CsLane **lanes = choose_lanes(timeline);
  for (guint i = 0; i < (times ? graph->nodes->len : entries->len); i++) {
    const CsEntry *entry = &g_array_index(entries, CsEntry, i);
    CsTimeRange time = find_times(profile, i, times);
    CsBusySpan span = {time.start, time.end, 0, i, (float)(time.end - time.start)};

    if (lanes[entry->track] && time.end > time.start)
      g_array_append_val(lanes[entry->track]->spans[entry->kind], span);
  }
  for (guint i = 0; i < timeline->n_lanes; i++)
    for (CsEntryKind kind = 0; kind < CS_N_ENTRY_KINDS; kind++)
      add_up(timeline->lanes[i].spans[kind]);
  return timeline;
}

void
cs_trace_timeline_free(CsTraceTimeline *timeline)
{
  for (guint i = 0; i < timeline->n_lanes; i++) {
    for (CsEntryKind kind = 0; kind < CS_N_ENTRY_KINDS; kind++)
      g_array_unref(timeline->lanes[i].spans[kind]);
    g_array_unref(timeline->lanes[i].marks);
  }
  g_free(timeline->step_starts);
  g_free(timeline);
}

void
cs_trace_timeline_mark(CsTraceTimeline *timeline, const CsGroup *group)
{
  const CsGroup *groups = (const CsGroup *)timeline->profile->groups->data;

  for (CsLane *lane = timeline->lanes; lane < timeline->lanes + timeline->n_lanes; lane++) {
    g_array_set_size(lane->marks, 0);
    for (CsEntryKind kind = 0; group && kind < CS_N_ENTRY_KINDS; kind++) {
      const GArray *spans = lane->spans[kind];

      for (guint i = 0; kind != CS_ENTRY_KERNEL && i < spans->len; i++)
        if (cs_trace_timeline_entry(timeline, &g_array_index(spans, CsBusySpan, i))->group ==
            group - groups)
          g_array_append_val(lane->marks, g_array_index(spans, CsBusySpan, i));
    }
    add_up(lane->marks);
  }
}

/* In growing strides, since it is seldom far. */
guint
cs_spans_find(const GArray *spans, guint from, double time)
{
  const CsBusySpan *all = (const CsBusySpan *)spans->data;
  guint until = from;

  for (guint stride = 1; until < spans->len && all[until].end <= time; stride *= 2) {
    from = until + 1;
    until = MIN(until + stride, spans->len);
  }
  while (from < until) {
    guint middle = from + (until - from) / 2;

    if (all[middle].end <= time)
      from = middle + 1;
    else
      until = middle;
  }
  return from;
}

double
cs_spans_measure_before(const GArray *spans, guint *cursor, double time)
{
  *cursor = cs_spans_find(spans, *cursor, time);
  if (spans->len == 0)
    return 0;

  const CsBusySpan *span = &g_array_index(spans, CsBusySpan, MIN(*cursor, spans->len - 1));
  return span->busy_before + CLAMP(time, span->start, span->end) - span->start;
}

gboolean
cs_spans_touch(const GArray *spans, CsTimeRange range)
{
  guint index = cs_spans_find(spans, 0, range.start);

  return index < spans->len && g_array_index(spans, CsBusySpan, index).start < range.end;
}

const CsBusySpan *
cs_lane_pick(const CsLane *lane, CsTimeRange range)
{
  const CsBusySpan *longest = NULL;

  for (CsEntryKind kind = 0; kind < CS_N_ENTRY_KINDS; kind++) {
    const GArray *spans = lane->spans[kind];
    guint first = cs_spans_find(spans, 0, range.start);

    for (guint i = first; i < MIN(spans->len, first + MAX_PICKED); i++) {
      const CsBusySpan *span = &g_array_index(spans, CsBusySpan, i);

      if (span->start >= range.end)
        break;
      longest = longest && longest->seconds >= span->seconds ? longest : span;
    }
  }
  return longest;
}
