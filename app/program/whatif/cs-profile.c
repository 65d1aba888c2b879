#include "cs-profile.h"

#include "cs-dependencies.h"
#include "cs-gaps.h"
#include "cs-units.h"

#include <glib/gi18n.h>
#include <math.h>

/* Some work is from before the profiler began, and some calls copy nothing. */
#define MOST_MISSING_SHARE 0.1

/* The driver may hold this much of a pageable upload, and return before it is sent. */
#define MOST_STAGED_BYTES (4 << 20)

/* Threads and GPUs work at the same time, so their sums could pass the whole. */
static double
measure_copies(const CsProfile *profile, gboolean on_host)
{
  g_autoptr(GArray) ranges = cs_time_ranges_new();

  for (guint p = 0; p < profile->parts->len; p++) {
    const GArray *copies = ((const CsPart *)profile->parts->pdata[p])->copies;

    for (guint i = 0; i < copies->len; i++) {
      const CsCopy *copy = &g_array_index(copies, CsCopy, i);

      cs_time_ranges_add(ranges, on_host ? copy->called : copy->start,
                         on_host ? copy->called + copy->blocked_seconds : copy->end);
    }
  }
  cs_time_ranges_join(ranges);
  return cs_time_ranges_measure(ranges, 0, INFINITY);
}

/* The time of all copies over that of the timed ones. */
static double
find_weight(const GArray *groups)
{
  double all = 0;
  double timed = 0;

  for (guint i = 0; i < groups->len; i++) {
    const CsGroup *group = &g_array_index(groups, CsGroup, i);

    all += group->n_copies > 0 ? group->own_seconds : 0;
    timed += group->n_copies > 0 ? group->own_seconds / group->weight : 0;
  }
  return timed > 0 ? all / timed : 1;
}

static void
note_unjudged(CsProfile *profile, const CsTrace *trace, CsDirection direction)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  guint64 count = 0;
  double seconds = 0;

  for (guint i = 0; i < trace->works->len; i++) {
    const CsWork *work = &g_array_index(trace->works, CsWork, i);

    count += work->direction == direction;
    seconds += work->direction == direction ? work->end - work->start : 0;
  }
  for (guint64 i = 0, n_timed = count; i < trace->tallies->len; i++) {
    const CsUntimedCopies *tally = &g_array_index(trace->tallies, CsUntimedCopies, i);
    guint64 more = tally->work.direction == direction ? tally->count : 0;

    seconds += n_timed > 0 ? seconds * (double)more / (double)count : 0;
    count += more;
  }
  profile->n_unjudged += count;
  if (count > 0)
    g_ptr_array_add(
        profile->notes,
        g_strdup_printf(
            direction == CS_COPY_H2H
                ? _("Copies within the host’s memory are not judged: %s, taking %s.")
            : direction == CS_COPY_MIGRATION
                ? _("Migrations of managed memory are not judged: %s, taking %s.")
            : direction == CS_COPY_UNKNOWN
                ? _("Copies whose direction the trace does not give are not judged: %s, taking %s.")
                : _("Copies between GPUs, of arrays or of managed memory are not judged: %s, "
                    "taking %s."),
            cs_keep(t, cs_format_count(count)), cs_keep(t, cs_format_seconds(seconds))));
}

/* Returns how many events lack their other half, where that is too many of their kind. A trace may
 * end before its last calls' work. It may have no launches, and a recording follows only the
 * driver's public calls. */
static guint
count_unmatched(const CsGraph *graph, const CsTrace *trace)
{
  enum {
    COPIES,
    KERNELS,
    COPY_CALLS,
    N_KINDS
  };
  guint n_all[N_KINDS] = {0};
  guint n_alone[N_KINDS] = {0};
  guint count = 0;

  for (guint i = graph->nodes->len; i-- > 0;) {
    const CsNode *node = cs_graph_node(graph, i);
    CsCallKind call =
        node->is_work ? CS_CALL_OTHER : g_array_index(trace->calls, CsCall, node->event).kind;
    int kind = !node->is_work ? COPY_CALLS : node->direction == CS_COPY_NONE ? KERNELS : COPIES;

    if (node->is_work || (n_all[COPIES] + n_all[KERNELS] > 0 &&
                          (call == CS_CALL_COPY || call == CS_CALL_COPY_ASYNC))) {
      n_all[kind]++;
      n_alone[kind] +=
          node->is_work ? node->call == CS_NONE : !node[1].is_work || node[1].call != i;
    }
  }
  if (trace->calls->len == 0 || trace->tool == CS_TOOL_RECORDER)
    n_alone[COPIES] = 0;
  if (n_alone[KERNELS] == n_all[KERNELS] || trace->tool == CS_TOOL_RECORDER)
    n_alone[KERNELS] = 0;
  for (int kind = 0; kind < N_KINDS; kind++)
    count += n_alone[kind] > MOST_MISSING_SHARE * n_all[kind] ? n_alone[kind] : 0;
  return count;
}

/* How long after its call has returned a copy begins, of those that the call has to wait for. */
static double
find_lateness(const CsGraph *graph, const CsTrace *trace)
{
  double most = 0;

  for (guint i = 0; i < graph->nodes->len; i++) {
    const CsNode *node = cs_graph_node(graph, i);
    const CsWork *work = node->is_work ? &g_array_index(trace->works, CsWork, node->event) : NULL;
    const CsCall *call =
        work && node->call != CS_NONE
            ? &g_array_index(trace->calls, CsCall, cs_graph_node(graph, node->call)->event)
            : NULL;

    if (call && call->kind != CS_CALL_LAUNCH && work->memory == CS_MEMORY_PAGEABLE &&
        (work->direction == CS_COPY_D2H || work->bytes > MOST_STAGED_BYTES))
      most = MAX(most, work->start - call->end);
  }
  return most;
}

static void
note_disorder(CsProfile *profile, const CsTrace *trace)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const CsGraph *graph = profile->graph;
  guint n_unmatched = count_unmatched(graph, trace);
  double lateness = find_lateness(graph, trace);
  double lead = 0;

  for (guint i = 0; i < graph->nodes->len; i++)
    lead = MAX(lead, cs_graph_node(graph, i)->issued -
                         cs_graph_vertex(graph, cs_graph_node(graph, i)->start)->time);
  if (n_unmatched > 0)
    g_ptr_array_add(profile->notes,
                    g_strdup_printf(_("Work without its call, or calls without their work: %s. So "
                                      "the waits and the savings are uncertain."),
                                    cs_keep(t, cs_format_count(n_unmatched))));
  if (lead > CS_SKEW_SECONDS)
    g_ptr_array_add(
        profile->notes,
        g_strdup_printf(_("The clocks of the host and the GPU disagree: work begins %s "
                          "before its call. So do not trust the waits and the savings."),
                        cs_keep(t, cs_format_seconds(lead))));
  if (lateness > CS_SKEW_SECONDS)
    g_ptr_array_add(
        profile->notes,
        g_strdup_printf(_("The clocks of the host and the GPU disagree: a copy begins %s after the "
                          "call that waits for it. So do not trust the waits and the savings."),
                        cs_keep(t, cs_format_seconds(lateness))));
  profile->is_doubtful =
      n_unmatched > 0 || MAX(lead, lateness) > CS_SKEW_SECONDS || trace->n_dropped > 0;
}

static void
add_notes(CsProfile *profile, const CsTrace *trace)
{
  g_autoptr(CsTexts) t = cs_texts_new();

  for (guint i = 0; i < trace->notes->len; i++)
    g_ptr_array_add(profile->notes, g_strdup(trace->notes->pdata[i]));
  note_disorder(profile, trace);
  for (CsDirection direction = CS_COPY_OTHER; direction < CS_COPY_NONE; direction++)
    note_unjudged(profile, trace, direction);
  if (trace->n_dropped > 0)
    g_ptr_array_add(profile->notes,
                    g_strdup_printf(_("Events that the recording had to drop: %s. To keep all, "
                                      "record a shorter time with --skip and --duration."),
                                    cs_keep(t, cs_format_count(trace->n_dropped))));
  if (profile->n_copies > 0 && !profile->has_calls)
    g_ptr_array_add(
        profile->notes,
        g_strdup(_("The trace has no calls of the host, so it gives GPU time only. "
                   "“copyscope-cli record” and “nsys export --type sqlite” give both.")));
}

static CsOwner
find_busiest(const CsTrace *trace)
{
  g_autoptr(GHashTable) sums = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  CsOwner busiest = {0};
  double most = -1;

  for (guint i = 0; i < trace->works->len; i++) {
    const CsWork *work = &g_array_index(trace->works, CsWork, i);
    gpointer key = GSIZE_TO_POINTER((gsize)work->process * CS_MAX_DEVICES + work->device);
    double *sum = g_hash_table_lookup(sums, key);

    if (!sum)
      g_hash_table_insert(sums, key, sum = g_new0(double, 1));
    *sum += work->end - work->start;
    busiest = *sum > most ? (CsOwner){work->process, work->device} : busiest;
    most = MAX(most, *sum);
  }
  return busiest;
}

CsProfile *
cs_profile_new(CsTrace *whole)
{
  g_autoptr(CsSplicedTrace) trace = cs_trace_splice(whole);
  CsProfile *profile = g_atomic_rc_box_new(CsProfile);
  CsGraph *graph = cs_trace_make_graph(trace);
  CsOwner busiest = find_busiest(trace);
  CsSteps *steps = cs_steps_new(graph, trace, busiest);

  cs_steps_allow_for_recorder(steps, graph, trace, busiest);
  *profile = (CsProfile){
      g_strdup(trace->name),
      trace->tool,
      trace->library,
      trace->rank,
      MAX(whole->end - whole->start, 1e-9),
      MAX(trace->end - trace->start, 1e-9),
      graph,
      steps,
      .parts = cs_graph_split(graph, trace, steps),
      .notes = g_ptr_array_new_with_free_func(g_free),
      .ending = MAX(trace->ending, trace->n_dropped > 0 ? CS_ENDING_CUT : CS_ENDING_WHOLE),
      .exit_code = trace->exit_code,
      .has_calls = trace->calls->len > 0};
  profile->groups = cs_groups_new(profile->parts, trace, steps);
  profile->n_unjudged = cs_groups_add_tallies(profile->groups, trace);
  profile->tracks = cs_tracks_new(graph, trace, steps, profile->parts);
  for (guint i = 0; i < profile->parts->len; i++) {
    const CsPart *part = profile->parts->pdata[i];

    if (part->process == busiest.process && part->device == busiest.device)
      profile->breakdown = cs_breakdown_make(graph, trace, steps, part);
  }
  for (guint i = 0; i < profile->groups->len; i++)
    profile->n_copies += g_array_index(profile->groups, CsGroup, i).n_copies;

  double weight = find_weight(profile->groups);
  profile->gpu_seconds = measure_copies(profile, FALSE) * weight;
  profile->blocked_seconds = measure_copies(profile, TRUE) * weight;
  add_notes(profile, trace);
  return profile;
}

CsProfile *
cs_profile_ref(CsProfile *profile)
{
  return g_atomic_rc_box_acquire(profile);
}

static void
clear_profile(gpointer data)
{
  CsProfile *profile = data;

  g_ptr_array_unref(profile->notes);
  cs_tracks_free(profile->tracks);
  g_array_unref(profile->groups);
  g_ptr_array_unref(profile->parts);
  g_free(profile->breakdown.range);
  cs_steps_free(profile->steps);
  cs_graph_free(profile->graph);
  g_free(profile->name);
}

void
cs_profile_unref(CsProfile *profile)
{
  g_atomic_rc_box_release_full(profile, clear_profile);
}
