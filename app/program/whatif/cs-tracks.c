#include "cs-tracks.h"

#define RANGE_DEPTH 2

/* A range of more of a step is the step itself, or holds it. */
#define MOST_RANGE_SHARE 0.9

static guint
hash_track(gconstpointer key)
{
  const CsTrack *track = key;

  return ((track->process * 31 + track->kind) * 31 + track->device) * 31 + track->number;
}

static gboolean
are_same_track(gconstpointer a, gconstpointer b)
{
  return memcmp(a, b, sizeof(CsTrack)) == 0;
}

static guint32
find_track(CsTracks *tracks, GHashTable *indices, CsTrack track)
{
  gpointer index = NULL;

  if (g_hash_table_lookup_extended(indices, &track, NULL, &index))
    return GPOINTER_TO_UINT(index);
  g_hash_table_insert(indices, g_memdup2(&track, sizeof track),
                      GUINT_TO_POINTER(tracks->tracks->len));
  return g_array_append_val(tracks->tracks, track)->len - 1;
}

static CsEntryKind
classify_call(const CsCall *call, const CsNode *node)
{
  if (call->kind >= CS_CALL_ALLOCATE)
    return CS_ENTRY_ALLOCATE;
  return call->kind >= CS_CALL_WAIT_STREAM || node->blocks || node->finds_queue_full
             ? CS_ENTRY_BLOCKED
             : CS_ENTRY_LAUNCH;
}

static void
add_node(CsTracks *tracks, GHashTable *indices, const CsTrace *trace, const CsNode *node)
{
  CsEntry entry;

  if (node->is_work) {
    const CsWork *work = &g_array_index(trace->works, CsWork, node->event);
    CsTrack track = {node->process, CS_TRACK_STREAM, work->device, work->stream};

    entry = (CsEntry){find_track(tracks, indices, track), CS_NONE, work->name, (float)work->bytes,
                      work->direction == CS_COPY_NONE ? CS_ENTRY_KERNEL
                                                      : MIN(work->direction, CS_COPY_OTHER)};
  } else {
    const CsCall *call = &g_array_index(trace->calls, CsCall, node->event);
    CsTrack track = {node->process, CS_TRACK_THREAD, 0, call->thread};

    entry = (CsEntry){find_track(tracks, indices, track), CS_NONE, call->name,
                      .kind = classify_call(call, node)};
  }
  g_array_append_val(tracks->entries, entry);
}

static void
assign_groups(CsTracks *tracks, const GArray *copies)
{
  for (guint i = 0; i < copies->len; i++) {
    const CsCopy *copy = &g_array_index(copies, CsCopy, i);
    guint32 nodes[] = {copy->work, copy->call, copy->wait};

    for (gsize n = 0; n < G_N_ELEMENTS(nodes); n++)
      if (nodes[n] != CS_NONE)
        g_array_index(tracks->entries, CsEntry, nodes[n]).group = copy->group;
  }
}

static void
add_other(CsTracks *tracks, CsEntry entry, CsTimeRange time)
{
  g_array_append_val(tracks->entries, entry);
  g_array_append_val(tracks->other_times, time);
}

/* Each goes on the first of its process's tracks that is free. */
static void
add_ranges(CsTracks *tracks, GHashTable *indices, const CsTrace *trace, const CsSteps *steps)
{
  g_autoptr(GArray) ends = g_array_new(FALSE, TRUE, sizeof(double));

  for (guint i = 0; i < trace->ranges->len; i++) {
    const CsRange *range = &g_array_index(trace->ranges, CsRange, i);
    CsTimeRange time = {range->start - trace->start, range->end - trace->start};
    gboolean is_left_out =
        g_str_equal(cs_trace_text(trace, range->name), CS_PROFILER_STEP) ||
        (steps->has_loop && time.start >= steps->start - steps->timed_seconds &&
         time.start < steps->end && time.end - time.start > MOST_RANGE_SHARE * steps->mean_seconds);

    for (guint depth = 0; !is_left_out && depth < RANGE_DEPTH; depth++) {
      guint32 track =
          find_track(tracks, indices, (CsTrack){range->process, CS_TRACK_RANGES, 0, depth});
      double *end = &g_array_index(g_array_set_size(ends, tracks->tracks->len), double, track);

      if (*end > MAX(time.start, 0))
        continue;
      *end = time.end;
      add_other(tracks, (CsEntry){track, CS_NONE, range->name, 0, CS_ENTRY_RANGE}, time);
      break;
    }
  }
}

static void
add_migrations(CsTracks *tracks, GHashTable *indices, const CsTrace *trace)
{
  for (guint i = 0; i < trace->works->len; i++) {
    const CsWork *work = &g_array_index(trace->works, CsWork, i);

    if (work->direction == CS_COPY_MIGRATION)
      add_other(
          tracks,
          (CsEntry){find_track(tracks, indices, (CsTrack){work->process, CS_TRACK_MIGRATIONS}),
                    CS_NONE, 0, (float)work->bytes, CS_ENTRY_OTHER_COPY},
          (CsTimeRange){work->start - trace->start, work->end - trace->start});
  }
}

CsTracks *
cs_tracks_new(const CsGraph *graph, const CsTrace *trace, const CsSteps *steps,
              const GPtrArray *parts)
{
  g_autoptr(GHashTable) indices = g_hash_table_new_full(hash_track, are_same_track, g_free, NULL);
  CsTracks *tracks = g_new(CsTracks, 1);

  *tracks = (CsTracks){g_array_new(FALSE, FALSE, sizeof(CsTrack)),
                       g_array_sized_new(FALSE, FALSE, sizeof(CsEntry), graph->nodes->len),
                       cs_time_ranges_new(), cs_trace_copy_texts(trace)};
  for (guint i = 0; i < graph->nodes->len; i++)
    add_node(tracks, indices, trace, cs_graph_node(graph, i));
  for (guint i = 0; i < parts->len; i++) {
    assign_groups(tracks, ((const CsPart *)parts->pdata[i])->copies);
    assign_groups(tracks, ((const CsPart *)parts->pdata[i])->allocations);
  }
  add_ranges(tracks, indices, trace, steps);
  add_migrations(tracks, indices, trace);
  return tracks;
}

void
cs_tracks_free(CsTracks *tracks)
{
  g_ptr_array_unref(tracks->names);
  g_array_unref(tracks->other_times);
  g_array_unref(tracks->entries);
  g_array_unref(tracks->tracks);
  g_free(tracks);
}
