/* Device or pinned memory is allocated, registered or freed in most steps. The edit leaves the
 * first step's calls. */
#include "cs-cause.h"

#include <glib/gi18n.h>

static gboolean
edit(CsRemedy *remedy, const CsGroup *group, CsEvidence evidence)
{
  const CsSteps *steps = evidence.profile->steps;

  if (group->direction != CS_COPY_NONE || group->n_steps < 2 || 2 * group->n_steps <= steps->count)
    return FALSE;
  for (guint i = 0; i < group->indices->len; i++) {
    const CsCopy *call = cs_group_copy(group, i);

    if (call->step > 1 && call->step <= steps->count)
      cs_edit_remove(remedy->edit, evidence.profile->graph, call->call, CS_CHANGE_DETACH);
  }
  return TRUE;
}

const CsCauseClass cs_cause_allocation = {
    "allocation",
    edit,
    {{N_("Allocates or frees in the loop"), N_("Allocate once before the loop, and free after it"),
      N_("Freeing also waits for the GPU, so add a wait where the host reads or refills a "
         "buffer.")}},
    .spans_sites = TRUE,
};
