/* Pinned copies and kernels take turns. The edit hides all work behind the busiest of the GPU's
 * three engines. That is a bound, since it needs pieces that do not depend on each other. */
#include "cs-cause.h"

#include <glib/gi18n.h>

#define LEAST_COPY_SHARE 0.01

/* A direction, or CS_COPY_NONE for the kernels. */
static CsDirection
find_busiest(const CsPart *part, const CsSteps *steps)
{
  double kernels = cs_time_ranges_measure(part->kernels, steps->start, steps->end);
  double seconds[CS_COPY_OTHER] = {0};

  for (guint i = 0; i < part->copies->len; i++) {
    const CsCopy *copy = &g_array_index(part->copies, CsCopy, i);

    seconds[copy->direction] +=
        copy->step > 0 && copy->step <= steps->count ? copy->end - copy->start : 0;
  }

  CsDirection busier = seconds[CS_COPY_D2H] > seconds[CS_COPY_H2D] ? CS_COPY_D2H : CS_COPY_H2D;
  return seconds[busier] > kernels ? busier : CS_COPY_NONE;
}

/* For each step, the node from which work can be hidden. Where the group has several pieces in a
 * step, the first has to fill the pipeline. */
static guint32 *
find_second_pieces(const CsGroup *group, const CsSteps *steps)
{
  guint32 *nodes = g_new0(guint32, steps->count + 2);

  for (guint i = 1; i < group->indices->len; i++) {
    const CsCopy *last = cs_group_copy(group, i - 1);
    const CsCopy *copy = cs_group_copy(group, i);

    if (!nodes[copy->step] && copy->step == last->step &&
        copy->kernels_before != last->kernels_before)
      nodes[copy->step] = copy->work;
  }
  nodes[0] = nodes[steps->count + 1] = CS_NONE;
  return nodes;
}

static void
overlap(CsEdit *edit, const CsGroup *group, const CsProfile *profile)
{
  const CsPart *part = group->part;
  CsDirection busiest = find_busiest(part, profile->steps);
  g_autofree guint32 *hidden_from = find_second_pieces(group, profile->steps);

  for (guint i = 0; i < part->copies->len; i++) {
    const CsCopy *copy = &g_array_index(part->copies, CsCopy, i);

    if (copy->memory == CS_MEMORY_PINNED && copy->direction != busiest &&
        copy->work >= hidden_from[copy->step])
      cs_edit_remove(edit, profile->graph, copy->work, CS_CHANGE_DELAY);
  }
  for (guint32 i = 0; busiest != CS_COPY_NONE && i < profile->graph->nodes->len; i++) {
    const CsNode *node = cs_graph_node(profile->graph, i);

    if (node->is_work && node->direction == CS_COPY_NONE && node->process == part->process &&
        node->device == part->device && i >= hidden_from[cs_steps_find(profile->steps, i)])
      cs_edit_remove(edit, profile->graph, i, CS_CHANGE_DELAY);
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
    overlap(remedy->edit, group, evidence.profile);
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
