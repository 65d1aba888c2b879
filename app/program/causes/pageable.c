/* Pageable memory, which the driver copies through a buffer of its own. The edit gives each copy a
 * pinned one's time. */
#include "cs-cause.h"
#include "cs-dependencies.h"
#include "cs-units.h"

#include <glib/gi18n.h>
#include <math.h>

/* A curve's time is that of the whole call and its wait, so the host's staging goes with the rest
 * of those. A stall is something else, and stays. */
static void
remove_host_time(CsEdit *edit, const CsGraph *graph, const CsCopy *copy)
{
  guint32 start = cs_graph_node(graph, copy->work)->start;
  double stall = MIN(cs_graph_vertex(graph, start)->delay, copy->stall_seconds);

  cs_edit_change(edit, start, stall, CS_CHANGE_NO_LAGS);
  cs_edit_change(edit, cs_graph_node(graph, copy->call)->end, copy->stall_seconds - stall,
                 CS_CHANGE_DELAY);
  cs_edit_remove(edit, graph, copy->wait, CS_CHANGE_DELAY);
}

/* A loop pins before its first step, and a trace shows only some of its steps, so that cost is
 * named and not taken off. What is sent once has no buffer to reuse. */
static double
find_cost(const CsGroup *group, CsEvidence evidence)
{
  gboolean is_reused = cs_group_recurs(group);
  double seconds = cs_cost_model_seconds(evidence.costs, CS_ROLE_PINNING,
                                         is_reused ? group->most_bytes : group->bytes);

  if (cs_group_repeats(group, evidence.profile) &&
      (is_reused || evidence.profile->steps->count < 3))
    return 0;
  return !isnan(seconds) ? seconds : is_reused ? 0 : INFINITY;
}

static gboolean
edit(CsRemedy *remedy, const CsGroup *group, CsEvidence evidence)
{
  const CsGraph *graph = evidence.profile->graph;

  if (group->memory != CS_MEMORY_PAGEABLE || group->most_bytes < CS_INLINE_BYTES)
    return FALSE;
  for (guint i = 0; i < group->indices->len; i++) {
    const CsCopy *copy = cs_group_copy(group, i);
    double pinned = cs_cost_model_pinned_seconds(evidence.costs, group, (double)copy->bytes);

    if (copy->bytes < CS_INLINE_BYTES || pinned >= cs_copy_own_seconds(copy))
      continue;
    remedy->has_no_figure |= isnan(pinned);
    cs_edit_change(remedy->edit, cs_graph_node(graph, copy->work)->end, fmax(pinned, 0),
                   CS_CHANGE_DELAY);
    if (copy->call != CS_NONE && cs_graph_node(graph, copy->call)->blocks)
      remove_host_time(remedy->edit, graph, copy);
  }
  remedy->seconds_after = cs_cost_model_pinned_seconds(evidence.costs, group, remedy->bytes_after);
  remedy->cost_seconds = MAX(remedy->cost_seconds, find_cost(group, evidence));
  return TRUE;
}

/* A destination is taken to be new where its copies' time is nearer that curve than the usual. */
static double
find_reuse_share(const CsFinding *finding, const CsCostModel *costs)
{
  const CsRemedy *remedy = finding->remedy;
  double own = finding->group->own_seconds / (double)finding->group->n_copies;
  double fresh = cs_cost_model_seconds(costs, CS_ROLE_NEW_DESTINATION, remedy->bytes_after);
  double reused = cs_cost_model_seconds(costs, CS_ROLE_D2H_PAGEABLE, remedy->bytes_after);

  return finding->group->direction == CS_COPY_D2H && own * own > fresh * reused && own > reused &&
                 reused > remedy->seconds_after
             ? (own - reused) / (own - remedy->seconds_after)
             : 0;
}

static void
qualify(GString *text, const CsFinding *finding, CsEvidence evidence)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const CsGroup *group = finding->group;
  double pinning = cs_cost_model_seconds(evidence.costs, CS_ROLE_PINNING, group->most_bytes);
  double reuse_share = find_reuse_share(finding, evidence.costs);

  if (finding->remedy->cost_seconds > 0)
    cs_add_sentence(text, _("Pinning takes about %s, which is taken off the saving."),
                    cs_keep(t, cs_format_seconds(finding->remedy->cost_seconds)));
  else if (!(pinning > 0))
    cs_add_sentence(text, _("Pinning new memory takes longer than a copy."));
  else
    cs_add_sentence(
        text,
        pinning > finding->remedy->seconds
            ? _("Pinning %s takes about %s, so it pays only over more copies than these.")
        : evidence.profile->library == CS_LIBRARY_PYTORCH
            ? _("Pinning %s takes about %s, and PyTorch then reuses the block, so "
                "x.pin_memory() in "
                "each step can pay too.")
            : _("Pinning %s takes about %s, so do not pin for each copy."),
        cs_keep(t, cs_format_bytes(group->most_bytes)), cs_keep(t, cs_format_seconds(pinning)));
  if (cs_group_recurs(group) && reuse_share > 0)
    cs_add_sentence(
        text,
        _("The destination seems to be new each time, and reusing an ordinary one gives %s of "
          "the saving."),
        cs_keep(t, cs_format_percent(reuse_share)));
}

const CsCauseClass cs_cause_pageable = {
    "pageable",
    edit,
    {{N_("Pageable source"), N_("Pin it once and reuse it")},
     {N_("Pageable destination"), N_("Copy into one pinned buffer and reuse it"),
      N_("The next copy overwrites that buffer, so copy out what you keep.")}},
    qualify,
};
