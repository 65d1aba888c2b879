/* The host stops for earlier work of the GPU, and issues none meanwhile. The edit takes away the
 * edges to the host, which then spends only the copy's own time. */
#include "cs-cause.h"

#include <glib/gi18n.h>

/* Of the reads that follow one. */
#define MAX_FOLLOWERS 64

static void
detach(CsEdit *edit, const CsGraph *graph, const CsCopy *copy)
{
  double ready = cs_graph_find_awaited_time(graph, cs_graph_node(graph, copy->work)->start);
  guint32 calls[] = {cs_graph_node(graph, copy->call)->blocks ? copy->call : CS_NONE, copy->wait};

  for (gsize i = 0; i < G_N_ELEMENTS(calls); i++) {
    const CsNode *call = calls[i] == CS_NONE ? NULL : cs_graph_node(graph, calls[i]);

    if (call)
      cs_edit_change(edit, call->end,
                     cs_graph_vertex(graph, call->end)->time - MAX(ready, call->issued),
                     CS_CHANGE_DETACH);
  }
}

static gboolean
is_read_with(const CsCopy *copy, const CsCopy *first)
{
  return copy->direction == CS_COPY_D2H && first->direction == CS_COPY_D2H &&
         copy->group != first->group && copy->kernels_before == first->kernels_before;
}

/* Of values that are read together only the first waits, and the next would take its place. */
static gboolean
edit(CsRemedy *remedy, const CsGroup *group, CsEvidence evidence)
{
  const GArray *copies = group->part->copies;

  if (group->direction == CS_COPY_NONE || !(group->waiting_seconds > 0))
    return FALSE;
  for (guint i = 0; i < group->indices->len; i++) {
    const CsCopy *first = cs_group_copy(group, i);
    const CsCopy *end =
        first + MIN(copies->len - g_array_index(group->indices, guint, i), MAX_FOLLOWERS);

    for (const CsCopy *copy = first; copy < end && (copy == first || is_read_with(copy, first));
         copy++)
      if (copy->blocks)
        detach(remedy->edit, evidence.profile->graph, copy);
  }
  return TRUE;
}

static void
qualify(GString *text, const CsFinding *finding, CsEvidence evidence)
{
  const CsGroup *group = finding->group;
  guint last = group->indices->len - 1;
  const CsCopy *copy = cs_group_copy(group, last / 2);

  if (g_array_index(group->indices, guint, last / 2) + 1 < group->part->copies->len &&
      is_read_with(copy + 1, copy))
    cs_add_sentence(text, _("Do the same for the values that are read just after it."));
}

const CsCauseClass cs_cause_waiting = {
    "waiting",
    edit,
    {{N_("Waits for earlier GPU work"), N_("Send it asynchronously from pinned memory"),
      N_("Keep the wait: without it, the next data overwrites what is still being sent.")},
     {N_("Waits for earlier GPU work"), N_("Read the value later or less often"),
      N_("A value that decides a branch cannot be read later.")},
     {N_("Waits for earlier GPU work"), N_("Leave out the synchronisation after it, unless another "
                                           "stream or the host needs the copy")}},
    qualify,
};
