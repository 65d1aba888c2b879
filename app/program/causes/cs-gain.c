#include "cs-gain.h"

#include "cs-group-words.h"
#include "cs-units.h"

#include <glib/gi18n.h>
#include <math.h>

/* A site that has lost this much of what its remedy would save is fixed. */
#define FIXED_SHARE 0.5

/* Less than this share of another's kernels, in number and in time, is other work. */
#define SAME_WORK_SHARE 0.75

/* Steps that differ by less are as long as each other. */
#define LEAST_CHANGE 0.01

/* The same work */

/* What is compared of a trace: one of its steps, or else the whole run. */
typedef struct {
  double seconds;
  double count; /* of those in the trace */
  double n_kernels;
  double kernel_seconds;
} Unit;

static Unit
measure_unit(const CsProfile *profile, gboolean is_step)
{
  const CsSteps *steps = profile->steps;
  Unit unit = {is_step ? steps->seconds : profile->seconds, is_step ? steps->total : 1};
  double share = is_step ? 1.0 / steps->count : steps->weight;

  for (guint32 i = 0; i < profile->graph->nodes->len; i++) {
    const CsNode *node = cs_graph_node(profile->graph, i);
    guint step = cs_steps_find(steps, i);

    if (node->is_work && node->direction == CS_COPY_NONE &&
        (!is_step || (step > 0 && step <= steps->count))) {
      unit.n_kernels += share;
      unit.kernel_seconds += cs_graph_vertex(profile->graph, node->end)->delay * share;
    }
  }
  return unit;
}

static gboolean
does_less(Unit one, Unit other)
{
  return one.n_kernels < SAME_WORK_SHARE * other.n_kernels &&
         one.kernel_seconds < SAME_WORK_SHARE * other.kernel_seconds;
}

/* A sentence on why one of the two is not whole, or NULL. */
static char *
find_obstacle(const CsProfile *before, const CsProfile *after)
{
  const CsProfile *cut = after->ending != CS_ENDING_WHOLE ? after : before;
  gboolean is_later = cut == after;

  if (cut->ending == CS_ENDING_STOPPED)
    return g_strdup(is_later ? _("The later run was stopped, so the two cannot be compared.")
                             : _("The earlier run was stopped, so the two cannot be compared."));
  if (cut->ending == CS_ENDING_FAILED)
    return g_strdup_printf(
        is_later ? _("The later run failed with exit code %d, so the two cannot be compared.")
                 : _("The earlier run failed with exit code %d, so the two cannot be compared."),
        cut->exit_code);
  if (cut->ending == CS_ENDING_CUT)
    return g_strdup(is_later ? _("The later trace is cut short, so the two cannot be compared.")
                             : _("The earlier trace is cut short, so the two cannot be compared."));
  return NULL;
}

/* The same site */

/* How many of their last names two paths have in common. */
static guint
count_shared_names(const char *a, const char *b)
{
  gsize i = strlen(a);
  gsize j = strlen(b);
  guint count = 0;

  while (i > 0 && j > 0 && a[--i] == b[--j])
    count += (i == 0 || a[i - 1] == '/') && (j == 0 || b[j - 1] == '/');
  return count;
}

/* 0 for groups that cannot be the same. An edit moves lines, and a copy renames a file, so a line
 * is also known by its text, and any other site by its sizes. */
static guint
rate_likeness(const CsGroup *a, const CsGroup *b)
{
  if (a->direction != b->direction || a->part->device != b->part->device ||
      (a->phase == CS_PHASE_LOOP) != (b->phase == CS_PHASE_LOOP))
    return 0;
  if (!*a->file || !*b->file)
    return 2 * (*a->site && g_str_equal(a->site, b->site)) +
           (a->least_bytes <= b->most_bytes && b->least_bytes <= a->most_bytes);

  guint names = count_shared_names(a->file, b->file) + g_str_equal(a->file, b->file);
  guint text = *a->detail && g_str_equal(a->detail, b->detail);
  guint line = names > 0 && g_strcmp0(strrchr(a->site, ':'), strrchr(b->site, ':')) == 0;
  return text || line ? 4 * names + 2 * text + line : 0;
}

static gboolean
is_more_like_another(const CsGroup *later, guint likeness, const CsProfile *before)
{
  for (guint i = 0; i < before->groups->len; i++)
    if (rate_likeness(&g_array_index(before->groups, CsGroup, i), later) > likeness)
      return TRUE;
  return FALSE;
}

/* Whether a later finding at the site has the cause's cost, whatever it is called now. `scale` is
 * for a trace of as many steps as the earlier one. */
static gboolean
has_cost(const CsFinding *finding, const CsFinding *later, double scale)
{
  const CsGroup *a = finding->group;
  const CsGroup *b = later->group;
  double least_gone = FIXED_SHARE * finding->remedy->seconds;

  if (later->remedy && later->cause == finding->cause &&
      scale * later->remedy->seconds > finding->remedy->seconds - least_gone)
    return TRUE;
  if (finding->cause == CS_CAUSE_WAITING)
    return scale * b->waiting_seconds > (1 - FIXED_SHARE) * a->waiting_seconds;
  return finding->cause != CS_CAUSE_SERIAL && finding->cause != CS_CAUSE_STAGING &&
         a->memory == b->memory &&
         scale * b->own_seconds > a->own_seconds - MIN(least_gone, FIXED_SHARE * a->own_seconds);
}

static gboolean
is_still_there(const CsFinding *finding, const CsDiagnosis *before, const CsDiagnosis *after,
               double scale)
{
  for (guint i = 0; i < after->findings->len; i++) {
    const CsFinding *later = cs_diagnosis_at(after, i);
    guint likeness = rate_likeness(finding->group, later->group);

    if (likeness > 0 && has_cost(finding, later, scale) &&
        !is_more_like_another(later->group, likeness, before->profile))
      return TRUE;
  }
  return FALSE;
}

static void
follow_findings(CsGain *gain, const CsDiagnosis *before, const CsDiagnosis *after,
                gboolean is_same_work, double scale)
{
  CsEdit *edit = gain->promise = cs_edit_new();
  CsRemedy fixed = {.edit = edit};

  gain->findings =
      cs_table_new_headed(3, _("Found before"), _("Cause"), _("Now"), _("Predicted"), NULL);
  for (guint i = 0; i < before->findings->len; i++) {
    const CsFinding *finding = cs_diagnosis_at(before, i);
    gboolean is_in_loop = finding->group->phase == CS_PHASE_LOOP;

    if (finding->share < CS_SHOWN_SHARE)
      continue;

    gboolean stays = is_still_there(finding, before, after, is_in_loop ? scale : 1);
    cs_table_take(gain->findings, cs_group_describe_site(finding->group, before->profile));
    cs_table_add(gain->findings, _(cs_advice_find(before->profile, finding).cause));
    cs_table_add(gain->findings, stays           ? _("Still there")
                                 : !is_same_work ? _("Cannot tell")
                                                 : _("Fixed"));
    cs_table_take(gain->findings, cs_finding_format_saving(finding, before->profile));
    gain->n_fixed += !stays && is_same_work;
    if (!stays && is_in_loop)
      cs_remedy_join(&fixed, finding->remedy);
  }
  gain->is_upper_bound = fixed.is_upper_bound;
  if (edit->len > 0)
    cs_remedy_try(&fixed, before->profile);
  gain->promised_seconds = !is_same_work || fixed.has_no_figure ? NAN : fixed.seconds;
  gain->promised_step_seconds = isnan(gain->promised_seconds) ? NAN : fixed.step_seconds;
}

/* The words */

static CsTable *
tabulate_totals(const CsProfile *before, const CsProfile *after)
{
  CsTable *table = cs_table_new_headed(1, "", _("Before"), _("After"), NULL);
  const CsProfile *both[] = {before, after};

  cs_table_add(table, _("A step"));
  for (int i = 0; i < 2; i++)
    cs_table_take(table, both[i]->steps->has_loop ? cs_format_seconds(both[i]->steps->seconds)
                                                  : g_strdup(CS_NO_VALUE));
  cs_table_add(table, _("Steps"));
  for (int i = 0; i < 2; i++)
    cs_table_take(table, both[i]->steps->has_loop ? cs_format_count((guint64)both[i]->steps->total)
                                                  : g_strdup(CS_NO_VALUE));
  cs_table_add(table, _("GPU idle"));
  for (int i = 0; i < 2; i++)
    cs_table_take(table, cs_format_percent(both[i]->breakdown.idle_share));
  cs_table_add(table, _("Whole run"));
  for (int i = 0; i < 2; i++)
    cs_table_take(table, cs_format_seconds(both[i]->seconds));
  return table;
}

static char *
write_headline(const CsGain *gain, Unit before, Unit after, gboolean is_step)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  double change = gain->change;
  double promised = is_step ? gain->promised_step_seconds : gain->promised_seconds;
  const char *time = cs_keep(t, cs_format_seconds(fabs(after.seconds - before.seconds)));
  const char *percent = cs_keep(t, cs_format_percent(MIN(fabs(change), 1e3)));
  GString *text = g_string_new(NULL);

  if (fabs(change) < LEAST_CHANGE)
    cs_add_sentence(text, "%s",
                    is_step ? _("A step takes as long as before.")
                            : _("The run takes as long as before."));
  else if (is_step)
    cs_add_sentence(text,
                    change < 0 ? _("A step is %s (%s) shorter than before.")
                               : _("A step is %s (%s) longer than before."),
                    time, percent);
  else
    cs_add_sentence(text,
                    change < 0 ? _("The run is %s (%s) shorter than before.")
                               : _("The run is %s (%s) longer than before."),
                    time, percent);
  if (gain->n_fixed == 0)
    cs_add_sentence(text, _("No finding has been fixed."));
  else if (promised > 0)
    cs_add_sentence(text,
                    gain->is_upper_bound ? _("The predicted saving was at most %s.")
                                         : _("The predicted saving was %s."),
                    cs_keep(t, cs_format_seconds(promised)));
  return g_string_free(text, FALSE);
}

/* A fix can change what recurs. Where the steps are no longer alike, the whole runs may still be.
 */
CsGain *
cs_gain_new(const CsDiagnosis *before, const CsDiagnosis *after)
{
  CsGain *gain = g_new0(CsGain, 1);
  char *obstacle = find_obstacle(before->profile, after->profile);
  Unit a = measure_unit(before->profile, TRUE);
  Unit b = measure_unit(after->profile, TRUE);
  gboolean is_step = before->profile->steps->has_loop && after->profile->steps->has_loop &&
                     !does_less(a, b) && !does_less(b, a);

  if (!is_step) {
    a = measure_unit(before->profile, FALSE);
    b = measure_unit(after->profile, FALSE);
  }
  if (!obstacle && does_less(b, a))
    obstacle = g_strdup(_("The later run has far fewer kernels, so the two cannot be compared."));
  else if (!obstacle && does_less(a, b))
    obstacle = g_strdup(_("The later run has far more kernels, so the two cannot be compared."));
  gain->change = obstacle ? NAN : b.seconds / a.seconds - 1;
  gain->gained_seconds = obstacle ? NAN : (a.seconds - b.seconds) * a.count;
  gain->gained_step_seconds = gain->gained_seconds / before->profile->steps->total;
  follow_findings(gain, before, after, !obstacle, a.count / b.count);
  gain->totals = tabulate_totals(before->profile, after->profile);
  gain->headline = obstacle ? obstacle : write_headline(gain, a, b, is_step);
  return gain;
}

void
cs_gain_free(CsGain *gain)
{
  g_clear_pointer(&gain->findings, cs_table_free);
  g_clear_pointer(&gain->totals, cs_table_free);
  g_array_unref(gain->promise);
  g_free(gain->headline);
  g_free(gain);
}
