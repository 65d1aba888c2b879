/* Many small copies, each of which is all overhead. The edit leaves one copy of each burst. What
 * they wait for stays, since a later piece may depend on it. */
#include "cs-cause.h"

#include <glib/gi18n.h>
#include <math.h>

#define MIN_BURST 8

/* A burst is the site's small copies in a step, and runs on while no kernel comes between. */
static guint
find_burst_end(const CsGroup *group, guint first)
{
  guint end = first;

  for (const CsCopy *last = NULL; end < group->indices->len; last = cs_group_copy(group, end++)) {
    const CsCopy *copy = cs_group_copy(group, end);

    if (copy->bytes == 0 || copy->bytes >= CS_SMALL_BYTES ||
        (last && copy->step != last->step && copy->kernels_before != last->kernels_before))
      break;
  }
  return end;
}

/* A profiler slows small calls, so one counts for no more than it takes without, unless the steps
 * allow for that. The library's work before it goes too, up to as much again, unless that launched
 * a kernel. */
static void
remove_copy(CsEdit *edit, const CsGraph *graph, const CsCopy *copy, const CsCopy *last,
            double unprofiled)
{
  double own = cs_copy_own_seconds(copy);
  double removed = fmin(own, unprofiled);

  cs_edit_remove(edit, graph, copy->work, CS_CHANGE_DELAY);
  cs_edit_remove(edit, graph, copy->wait, CS_CHANGE_DELAY);
  if (copy->call == CS_NONE)
    return;

  const CsNode *call = cs_graph_node(graph, copy->call);
  double before = cs_graph_vertex(graph, call->start)->delay;
  cs_edit_change(edit, call->end, own - removed + copy->stall_seconds, CS_CHANGE_DELAY);
  if (copy->kernels_before == last->kernels_before)
    cs_edit_change(edit, call->start, before - removed, CS_CHANGE_DELAY);
}

/* Returns its bytes. The first copy gets longer by what the others' bytes add to the curve. */
static double
pack(CsRemedy *remedy, const CsGroup *group, guint first, guint end, CsEvidence evidence)
{
  const CsGraph *graph = evidence.profile->graph;
  CsRole role = cs_role_of_copy(group->direction, group->memory);
  const CsCopy *kept = cs_group_copy(group, first);
  double bytes = (double)kept->bytes;
  double gpu_seconds = 0;

  for (guint i = first + 1; i < end; i++) {
    const CsCopy *copy = cs_group_copy(group, i);

    bytes += (double)copy->bytes;
    gpu_seconds += copy->end - copy->start;
    remove_copy(remedy->edit, graph, copy, cs_group_copy(group, i - 1),
                evidence.profile->steps->is_cost_whole
                    ? INFINITY
                    : cs_cost_model_seconds(evidence.costs, role, (double)copy->bytes));
  }

  double more = cs_cost_model_seconds(evidence.costs, role, bytes) -
                cs_cost_model_seconds(evidence.costs, role, (double)kept->bytes);
  double link = group->part->link_bytes_per_second;
  double least = group->direction == CS_COPY_D2D ? 0
                 : link > 0                      ? (bytes - (double)kept->bytes) / link
                 : cs_cost_model_is_own(evidence.costs, group->part) ? 0
                                                                     : gpu_seconds;
  remedy->has_no_figure |= isnan(more);
  cs_edit_change(remedy->edit, cs_graph_node(graph, kept->work)->end,
                 kept->end - kept->start + fmax(more, least), CS_CHANGE_DELAY);
  return bytes;
}

static gboolean
edit(CsRemedy *remedy, const CsGroup *group, CsEvidence evidence)
{
  double bytes = 0;
  guint n_bursts = 0;

  for (guint first = 0, end = 0; first < group->indices->len; first = MAX(end, first + 1)) {
    end = find_burst_end(group, first);
    if (end - first >= MIN_BURST) {
      bytes += pack(remedy, group, first, end, evidence);
      n_bursts++;
    }
  }
  if (n_bursts == 0)
    return FALSE;
  remedy->bytes_after = bytes / n_bursts;
  remedy->seconds_after = cs_cost_model_seconds(
      evidence.costs, cs_role_of_copy(group->direction, group->memory), remedy->bytes_after);
  return TRUE;
}

static void
qualify(GString *text, const CsFinding *finding, CsEvidence evidence)
{
  if (finding->seconds > finding->group->blocked_seconds && finding->group->has_calls)
    cs_add_sentence(text, _("The saving includes the library’s own work for these calls."));
}

const CsCauseClass cs_cause_small = {
    "small",
    edit,
    {{N_("Many small copies"), N_("Pack them into one, or keep the data on the GPU"),
      N_("The pieces must have one shape and type.")},
     {N_("Many small copies"), N_("Fetch them all at once, or keep the data on the GPU"),
      N_("The pieces must have one shape and type.")},
     {N_("Many small copies"), N_("Move them with one kernel")}},
    qualify,
};
