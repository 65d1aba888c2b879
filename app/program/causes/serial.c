/* Pinned copies and kernels take turns. The edit hides all work behind the busiest of the GPU's
 * three engines. That is a bound, since it needs pieces that do not depend on each other. */
#include "cs-cause.h"

#include <glib/gi18n.h>

#define LEAST_COPY_SHARE 0.01

/* From the group's first copy to its last: a direction, or CS_COPY_NONE for the kernels. */
static CsDirection
find_busiest(const CsGroup *group)
{
  const CsCopy *first = cs_group_copy(group, 0);
  const CsCopy *last = cs_group_copy(group, group->indices->len - 1);
  double seconds[CS_COPY_OTHER] = {0};

  for (const CsCopy *copy = first; copy < last; copy++)
    seconds[copy->direction] += copy->end - copy->start;

  CsDirection busier = seconds[CS_COPY_D2H] > seconds[CS_COPY_H2D] ? CS_COPY_D2H : CS_COPY_H2D;
  return seconds[busier] > cs_time_ranges_measure(group->part->kernels, first->start, last->start)
             ? busier
             : CS_COPY_NONE;
}

/* From one copy up to another. */
static void
hide(CsEdit *edit, const CsGraph *graph, const CsPart *part, const CsCopy *first, const CsCopy *end,
     CsDirection busiest)
{
  for (const CsCopy *copy = first; copy < end; copy++)
    if (copy->memory == CS_MEMORY_PINNED && copy->direction != busiest)
      cs_edit_remove(edit, graph, copy->work, CS_CHANGE_DELAY);
  for (guint32 i = first->work; busiest != CS_COPY_NONE && i < end->work; i++)
    if (cs_graph_node(graph, i)->direction == CS_COPY_NONE &&
        cs_node_belongs(cs_graph_node(graph, i), (CsOwner){part->process, part->device}))
      cs_edit_remove(edit, graph, i, CS_CHANGE_DELAY);
}

/* A piece runs from one of the group's copies to its next after a kernel. Where the host queues
 * several and then waits for them, the first has to fill the pipeline. The last one drains it. */
static void
overlap(CsEdit *edit, const CsGroup *group, const CsGraph *graph)
{
  CsDirection busiest = find_busiest(group);
  const CsCopy *piece = cs_group_copy(group, 0);
  gboolean is_queued = FALSE;

  for (guint i = 1; i < group->indices->len; i++) {
    const CsCopy *next = cs_group_copy(group, i);
    gboolean is_next_queued = next->called < piece->end;

    if (next->kernels_before == piece->kernels_before)
      continue;
    if (is_queued || !is_next_queued)
      hide(edit, graph, group->part, piece, next, busiest);
    piece = next;
    is_queued = is_next_queued;
  }
}

static gboolean
edit(CsRemedy *remedy, const CsGroup *group, CsEvidence evidence)
{
  const GPtrArray *others = remedy->groups;

  if (group->memory != CS_MEMORY_PINNED || group->phase != CS_PHASE_LOOP ||
      group->most_bytes < CS_SMALL_BYTES || group->n_copies < 2 ||
      cs_group_share(group, evidence.profile, group->gpu_seconds) < LEAST_COPY_SHARE ||
      cs_cost_model_blames_link(evidence.costs, group))
    return FALSE;
  if (others->len == 0 || ((const CsGroup *)others->pdata[others->len - 1])->part != group->part)
    overlap(remedy->edit, group, evidence.profile->graph);
  remedy->is_upper_bound = TRUE;
  return TRUE;
}

#define ADVICE                                                                                     \
  {                                                                                                \
    N_("Copies and kernels take turns"),                                                           \
        N_("Overlap them on several streams, each with its own buffers"),                          \
        N_("This needs pieces, such as chunks or batches, that do not depend on each other.")      \
  }

const CsCauseClass cs_cause_serial = {
    "serial", edit, {ADVICE, ADVICE}, .spans_sites = TRUE, .least_share = 0.1};
