/* Device or pinned memory is allocated or registered, and freed again, all through the loop. The
 * edit leaves the first step's calls. */
#include "cs-cause.h"

#include <glib/gi18n.h>

/* A pool grows only at first, and Numba frees only now and then. */
static gboolean
goes_on(const CsCopy *last, const CsSteps *steps)
{
  return last->step > 1 && 4 * last->step > 3 * steps->count;
}

/* What is never freed, such as a model's weights, is not allocated again. */
static gboolean
frees_in_loop(const CsPart *part, const CsSteps *steps)
{
  for (guint i = part->allocations->len; i-- > 0;) {
    const CsCopy *call = &g_array_index(part->allocations, CsCopy, i);

    if (call->frees && call->step < steps->count)
      return 2 * call->step >= steps->count;
  }
  return FALSE;
}

/* A library's work before the call goes too, up to as much again. */
static void
remove_call(CsEdit *edit, const CsGraph *graph, const CsCopy *call)
{
  const CsNode *node = cs_graph_node(graph, call->call);

  cs_edit_remove(edit, graph, call->call, CS_CHANGE_DETACH);
  if (call->site.inner)
    cs_edit_change(edit, node->start,
                   cs_graph_vertex(graph, node->start)->delay -
                       cs_graph_vertex(graph, node->end)->delay,
                   CS_CHANGE_DELAY);
}

static gboolean
edit(CsRemedy *remedy, const CsGroup *group, CsEvidence evidence)
{
  const CsSteps *steps = evidence.profile->steps;

  if (group->direction != CS_COPY_NONE || group->n_steps < 2 ||
      !goes_on(cs_group_copy(group, group->indices->len - 1), steps) ||
      !frees_in_loop(group->part, steps))
    return FALSE;
  for (guint i = 0; i < group->indices->len; i++) {
    const CsCopy *call = cs_group_copy(group, i);

    if (call->step > 1 && call->step <= steps->count)
      remove_call(remedy->edit, evidence.profile->graph, call);
  }
  return TRUE;
}

static void
qualify(GString *text, const CsFinding *finding, CsEvidence evidence)
{
  if (*finding->group->inner)
    cs_add_sentence(text, _("The saving includes the library’s own work for these calls."));
}

const CsCauseClass cs_cause_allocation = {
    "allocation",
    edit,
    {{N_("Allocates or frees in the loop"), N_("Allocate once before the loop, and free after it"),
      N_("Freeing also waits for the GPU, so add a wait where the host reads or refills a "
         "buffer.")}},
    qualify,
    .spans_sites = TRUE,
};
