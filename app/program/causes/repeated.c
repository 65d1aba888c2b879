/* The same bytes go up again. The edit leaves the first upload, and makes each later one a copy
 * within the device, since the program may change what it was sent. */
#include "cs-cause.h"
#include "cs-units.h"

#include <glib/gi18n.h>
#include <math.h>

/* Shorter values are often equal by chance. */
#define LEAST_BYTES 64

/* Of a site's late bytes. A line may send a table and a batch, but equal batches are chance. */
#define LEAST_REPEATED_SHARE 0.45
#define NEARLY_ALL 0.9

/* To queue that copy. */
#define CALL_SECONDS 5e-6

static gboolean
is_repeat(const CsCopy *copy, GHashTable *sizes)
{
  return copy->match >= CS_MATCH_SAMPLED && !copy->came_down && copy->bytes >= LEAST_BYTES &&
         g_hash_table_contains(sizes, GSIZE_TO_POINTER(copy->bytes));
}

typedef struct {
  double n_repeats;
  double n_compared;
  double n_new; /* of a size that is repeated */
  double n_late_new;
  double n_late_others; /* of another size */
  double most_bytes;    /* of a repeat */
  double kept_bytes;    /* that would stay on the GPU */
  double late_share;    /* of the bytes in the last third of its copies, those that are repeats */
} Count;

static Count
count_repeats(const CsGroup *group, GHashTable *sizes)
{
  double late_bytes = 0;
  Count count = {0};

  for (guint i = 0; i < group->indices->len; i++) {
    const CsCopy *copy = cs_group_copy(group, i);
    gboolean repeats = is_repeat(copy, sizes);
    double late = 3 * (i + 1) > 2 * group->indices->len ? (double)copy->bytes : 0;

    count.n_repeats += repeats;
    count.most_bytes = MAX(count.most_bytes, repeats ? (double)copy->bytes : 0);
    count.n_late_others += late > 0 && copy->match != CS_MATCH_UNKNOWN &&
                           !g_hash_table_contains(sizes, GSIZE_TO_POINTER(copy->bytes));
    count.n_compared += repeats && copy->match == CS_MATCH_SAME;
    if (copy->match == CS_MATCH_NEW &&
        g_hash_table_contains(sizes, GSIZE_TO_POINTER(copy->bytes))) {
      count.n_new++;
      count.n_late_new += late > 0;
      count.kept_bytes += (double)copy->bytes;
    }
    count.late_share += repeats ? late : 0;
    late_bytes += late;
  }
  count.late_share /= late_bytes;
  count.kept_bytes = count.n_late_new > 0 ? count.kept_bytes / count.n_new : count.kept_bytes;
  count.kept_bytes = MAX(count.kept_bytes, group->least_bytes);
  return count;
}

static void
replace(CsEdit *edit, const CsCopy *copy, CsEvidence evidence)
{
  const CsGraph *graph = evidence.profile->graph;
  double seconds = cs_cost_model_seconds(evidence.costs, CS_ROLE_D2D, (double)copy->bytes);
  const CsNode *work = cs_graph_node(graph, copy->work);

  cs_edit_change(edit, work->start, 0, CS_CHANGE_NO_LAGS);
  cs_edit_change(edit, work->end, fmin(fmax(seconds, 0), copy->end - copy->start), CS_CHANGE_DELAY);
  cs_edit_change(edit, cs_graph_node(graph, copy->call)->end,
                 MIN(CALL_SECONDS, copy->blocked_seconds), CS_CHANGE_DETACH);
  cs_edit_remove(edit, graph, copy->wait, CS_CHANGE_DETACH);
  cs_edit_shorten_staging(edit, graph, copy, copy->staged_seconds);
}

static gboolean
edit(CsRemedy *remedy, const CsGroup *group, CsEvidence evidence)
{
  if (group->direction != CS_COPY_H2D || group->indices->len < 3)
    return FALSE;

  g_autoptr(GHashTable) sizes = cs_group_confirm_sizes(group, FALSE);
  Count count = count_repeats(group, sizes);
  double n_in_step = evidence.profile->steps->has_loop
                         ? ceil((double)group->indices->len / MAX(group->n_steps, 1))
                         : 1;

  if (!(count.late_share >= LEAST_REPEATED_SHARE) || cs_group_is_offloaded(group))
    return FALSE;
  /* The usual code would keep the first data for ever. */
  if (count.n_late_new > 0 || (count.n_new > n_in_step && count.late_share < NEARLY_ALL))
    remedy->words = N_("Keep it on the GPU, and send it again only when it has changed");
  else if (count.n_new > n_in_step)
    remedy->words =
        N_("Several sets of data take turns: send each once, and keep them all on the GPU");
  else if (count.n_late_others > 0)
    remedy->words =
        N_("Send the data that stays the same once, apart from the line’s other copies");
  for (guint i = 0; i < group->indices->len; i++)
    if (is_repeat(cs_group_copy(group, i), sizes))
      replace(remedy->edit, cs_group_copy(group, i), evidence);
  return TRUE;
}

static void
qualify(GString *text, const CsFinding *finding, CsEvidence evidence)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  g_autoptr(GHashTable) sizes = cs_group_confirm_sizes(finding->group, FALSE);
  Count count = count_repeats(finding->group, sizes);

  cs_add_sentence(text, _("Keeping it takes %s of the GPU’s memory."),
                  cs_keep(t, cs_format_bytes(count.kept_bytes)));
  if (count.n_late_others > 0)
    cs_add_sentence(text, _("The copy of %s is repeated, and others of this site are not."),
                    cs_keep(t, cs_format_bytes(count.most_bytes)));
  if (count.n_compared < count.n_repeats)
    cs_add_sentence(text,
                    _("Samples matched %s times, and comparing every byte confirmed %s of those."),
                    cs_keep(t, cs_format_count((guint64)count.n_repeats)),
                    cs_keep(t, cs_format_count((guint64)count.n_compared)));
  if (cs_group_copy(finding->group, finding->group->indices->len - 1)->staged_seconds > 0)
    cs_add_sentence(text, _("The saving includes the library’s own work for these calls."));
}

const CsCauseClass cs_cause_repeated = {
    "repeated",
    edit,
    {{N_("The same data goes up again"), N_("Send it once, and keep it on the GPU"),
      N_("If the host ever changes it, send it again then.")}},
    qualify,
};
