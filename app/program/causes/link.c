/* Pinned copies that are far slower than they should be. The edit gives them their usual time.
 * Without the machine's own curves it gives them the link's line rate. That is a bound, since the
 * slot may be slower than the GPU. */
#include "cs-cause.h"
#include "cs-units.h"

#include <glib/gi18n.h>

static gboolean
edit(CsRemedy *remedy, const CsGroup *group, CsEvidence evidence)
{
  gboolean is_own = cs_cost_model_is_own(evidence.costs, group->part);

  if (!cs_cost_model_blames_link(evidence.costs, group))
    return FALSE;
  for (guint i = 0; i < group->indices->len; i++) {
    const CsCopy *copy = cs_group_copy(group, i);
    double usual = is_own ? cs_cost_model_usual_seconds(evidence.costs, group, (double)copy->bytes)
                          : (double)copy->bytes / group->part->link_bytes_per_second;

    if (usual < copy->end - copy->start)
      cs_edit_change(remedy->edit, cs_graph_node(evidence.profile->graph, copy->work)->end, usual,
                     CS_CHANGE_DELAY);
  }
  remedy->is_upper_bound |= !is_own;
  remedy->seconds_after = cs_cost_model_usual_seconds(evidence.costs, group, remedy->bytes_after);
  return TRUE;
}

static void
qualify(GString *text, const CsFinding *finding, CsEvidence evidence)
{
  const CsGroup *group = finding->group;
  double rate_seen = group->bytes / group->gpu_seconds;
  g_autofree char *rate = cs_format_rate(rate_seen);
  g_autofree char *usual =
      cs_format_rate(rate_seen * cs_cost_model_find_slowdown(evidence.costs, group));

  cs_add_sentence(text, _("They move %s, where about %s is usual."), rate, usual);
}

#define ADVICE                                                                                     \
  {                                                                                                \
    N_("Far below the link’s speed"), N_("Look for NUMA, another process, or copies in both "      \
                                         "directions, with “copyscope-cli check”")                 \
  }

const CsCauseClass cs_cause_link = {"link", edit, {ADVICE, ADVICE}, qualify};
