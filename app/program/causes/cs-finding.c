#include "cs-finding.h"

#include "cs-dependencies.h"
#include "cs-sorted.h"

#include <glib/gi18n.h>
#include <math.h>

/* So many remedies get a schedule of their own, so that many sites take no longer than few. */
#define MAX_TRIED_ALONE 32

/* Against an estimate, a bound counts for this much. */
#define BOUND_WEIGHT 0.5

/* Where the host's own work takes this much of a step, a remedy easily adds that much to it. */
#define HOST_BOUND_SHARE 0.75
#define HOST_NOISE_SHARE 0.03

/* Half the bytes are tried for so many findings, and named from this share of a step. */
#define MAX_HALVED 3
#define HALVED_SHARE 0.05

/* Remedies */

static void
free_remedy(gpointer data)
{
  CsRemedy *remedy = data;

  g_ptr_array_unref(remedy->groups);
  g_array_unref(remedy->edit);
  g_free(remedy);
}

static const CsGroup *
first_group(const CsRemedy *remedy)
{
  return remedy->groups->pdata[0];
}

static void
propose(GPtrArray *remedies, CsCause cause, CsEvidence evidence)
{
  const GArray *groups = evidence.profile->groups;
  g_autofree CsRemedy **by_twins = g_new0(CsRemedy *, groups->len + 1);

  for (guint i = 0; i < groups->len; i++) {
    CsGroup *group = &g_array_index(groups, CsGroup, i);
    CsRemedy **remedy = &by_twins[cs_causes[cause]->spans_sites ? 0 : group->twins];
    /* Without the host's calls, nothing shows whether it could keep up. */
    CsRemedy empty = {cause, .n_sites = 1, .is_upper_bound = !evidence.profile->has_calls,
                      .bytes_after = group->bytes / (double)MAX(group->n_copies, 1),
                      .seconds_after = NAN};

    if (!*remedy) {
      *remedy = g_memdup2(&empty, sizeof empty);
      (*remedy)->groups = g_ptr_array_new();
      (*remedy)->edit = cs_edit_new();
    }
    if (cs_causes[cause]->edit(*remedy, group, evidence))
      g_ptr_array_add((*remedy)->groups, group);
    if ((*remedy)->groups->len == 0)
      g_clear_pointer(remedy, free_remedy);
  }
  for (guint i = 0; i < groups->len; i++)
    if (by_twins[i])
      g_ptr_array_add(remedies, by_twins[i]);
}

/* The recorder tallies only copies in its gaps. */
static void
weigh(CsRemedy *remedy, const CsGroup *group, const CsProfile *profile)
{
  remedy->timed_seconds = cs_edit_measure(remedy->edit, profile->graph);
  remedy->whole_seconds =
      remedy->timed_seconds *
      (group->direction != CS_COPY_NONE ? group->weight : profile->steps->weight);
}

/* A step's saving counts only as far as the whole ends sooner: another process may be as slow as
 * before. A median is at most twice the mean. */
void
cs_remedy_measure(CsRemedy *remedy, const CsProfile *profile, const double *times)
{
  const CsSteps *steps = profile->steps;
  double sooner = steps->baseline_end - times[profile->graph->vertices->len - 1];
  const CsGroup *group = remedy->groups ? first_group(remedy) : NULL;
  double weight =
      remedy->timed_seconds > 0 ? remedy->whole_seconds / remedy->timed_seconds : steps->weight;
  double seconds = sooner * weight - remedy->cost_seconds;

  remedy->seconds = CLAMP(seconds, 0, profile->seconds);
  remedy->step_seconds = steps->has_loop
                             ? MIN(cs_steps_find_saving(steps, profile->graph, times, weight),
                                   2 * remedy->seconds / steps->total)
                             : remedy->seconds;
  remedy->share = !group || group->phase == CS_PHASE_LOOP ? remedy->step_seconds / steps->seconds
                                                          : remedy->seconds / profile->seconds;
}

void
cs_remedy_join(CsRemedy *remedy, const CsRemedy *other)
{
  cs_edit_join(remedy->edit, other->edit);
  remedy->cost_seconds += other->cost_seconds;
  remedy->timed_seconds += other->timed_seconds;
  remedy->whole_seconds += other->whole_seconds;
  remedy->is_upper_bound |= other->is_upper_bound;
  remedy->has_no_figure |= other->has_no_figure;
  remedy->words = remedy->words ? remedy->words : other->words;
}

void
cs_remedy_try(CsRemedy *remedy, const CsProfile *profile)
{
  g_autofree double *times = cs_graph_make_schedule(profile->graph, remedy->edit);

  cs_remedy_measure(remedy, profile, times);
}

static int
compare_remedies(gconstpointer first, gconstpointer second)
{
  const CsRemedy *a = *(const CsRemedy *const *)first;
  const CsRemedy *b = *(const CsRemedy *const *)second;

  return CS_COMPARE(b->share * (b->is_upper_bound ? BOUND_WEIGHT : 1),
                    a->share * (a->is_upper_bound ? BOUND_WEIGHT : 1));
}

static gboolean
is_enough(const CsRemedy *remedy, const CsProfile *profile)
{
  if (profile->breakdown.shares[CS_SHARE_HOST] > HOST_BOUND_SHARE && profile->steps->has_loop &&
      first_group(remedy)->phase == CS_PHASE_LOOP && remedy->share < HOST_NOISE_SHARE)
    return FALSE;
  return remedy->share >= MAX(cs_causes[remedy->cause]->least_share,
                              remedy->n_sites > 1 ? CS_SHOWN_SHARE : CS_LEAST_SHARE);
}

/* It takes over the other. */
static void
merge(CsRemedy **remedy, CsRemedy *other)
{
  if (!*remedy) {
    *remedy = other;
    return;
  }
  g_ptr_array_extend((*remedy)->groups, other->groups, NULL, NULL);
  cs_remedy_join(*remedy, other);
  (*remedy)->n_sites++;
  (*remedy)->seconds_after = NAN;
  free_remedy(other);
}

/* What saves too little at each of several sites of the loop may save enough at all of them. It
 * takes over `slight`, and leaves out the sites that have a remedy of their own. */
static void
try_together(GPtrArray *remedies, const GPtrArray *slight, const CsProfile *profile)
{
  g_autoptr(GHashTable) advised = g_hash_table_new(NULL, NULL);
  CsRemedy *merged[CS_N_CAUSES] = {NULL};

  for (guint i = 0; i < remedies->len; i++) {
    const GPtrArray *groups = ((const CsRemedy *)remedies->pdata[i])->groups;

    for (guint g = 0; g < groups->len; g++)
      g_hash_table_add(advised, groups->pdata[g]);
  }
  for (guint i = 0; i < slight->len; i++) {
    CsRemedy *remedy = slight->pdata[i];

    if (first_group(remedy)->phase != CS_PHASE_LOOP ||
        g_hash_table_contains(advised, first_group(remedy)))
      free_remedy(remedy);
    else
      merge(&merged[remedy->cause], remedy);
  }
  for (CsCause cause = 0; cause < CS_N_CAUSES; cause++) {
    if (!merged[cause])
      continue;
    cs_remedy_try(merged[cause], profile);
    if (is_enough(merged[cause], profile))
      g_ptr_array_add(remedies, merged[cause]);
    else
      free_remedy(merged[cause]);
  }
}

GPtrArray *
cs_remedies_try(CsEvidence evidence)
{
  const CsProfile *profile = evidence.profile;
  g_autoptr(GPtrArray) proposed = g_ptr_array_new();
  g_autoptr(GPtrArray) slight = g_ptr_array_new();
  GPtrArray *remedies = g_ptr_array_new_with_free_func(free_remedy);

  for (CsCause cause = 0; cause < CS_N_CAUSES; cause++)
    if (cs_causes[cause]->edit)
      propose(proposed, cause, evidence);
  /* Until it is tried, a remedy's share is that of all the time that it takes out. */
  for (guint i = 0; i < proposed->len; i++) {
    CsRemedy *remedy = proposed->pdata[i];

    weigh(remedy, first_group(remedy), profile);
    remedy->share =
        cs_group_share(first_group(remedy), profile, remedy->whole_seconds - remedy->cost_seconds);
  }
  g_ptr_array_sort(proposed, compare_remedies);
  for (guint i = 0; i < proposed->len; i++) {
    CsRemedy *remedy = proposed->pdata[i];

    if (!(remedy->share > 0)) {
      free_remedy(remedy);
    } else if (i < MAX_TRIED_ALONE && remedy->share >= CS_LEAST_SHARE) {
      cs_remedy_try(remedy, profile);
      g_ptr_array_add(is_enough(remedy, profile) ? remedies : slight, remedy);
    } else {
      g_ptr_array_add(slight, remedy);
    }
  }
  try_together(remedies, slight, profile);
  g_ptr_array_sort(remedies, compare_remedies);
  return remedies;
}

/* Findings */

static CsFinding *
find(GArray *findings, const CsProfile *profile, const CsGroup *group)
{
  return &g_array_index(findings, CsFinding, group - (const CsGroup *)profile->groups->data);
}

static double
find_stake(const CsFinding *finding)
{
  return finding->cause == CS_CAUSE_WAITING ? finding->group->waiting_seconds
                                            : finding->group->own_seconds;
}

/* It goes to those of its sites that have no better one. The slowest of them has the saving. */
static void
assign(GArray *findings, const CsRemedy *remedy, const CsProfile *profile)
{
  CsFinding *first = NULL;

  for (guint i = 0; i < remedy->groups->len; i++) {
    CsFinding *finding = find(findings, profile, remedy->groups->pdata[i]);

    if (finding->remedy) {
      finding->second = finding->second ? finding->second : remedy;
      continue;
    }
    finding->cause = remedy->cause;
    finding->remedy = remedy;
    first = first && find_stake(first) >= find_stake(finding) ? first : finding;
  }
  if (first)
    *first = (CsFinding){first->group,
                         remedy->cause,
                         remedy,
                         .seconds = remedy->has_no_figure ? NAN : remedy->seconds,
                         .step_seconds = remedy->has_no_figure ? NAN : remedy->step_seconds,
                         .share = remedy->share};
}

static CsFinding
because(const CsGroup *group, CsCause cause, const char *reason)
{
  double seconds = cause == CS_CAUSE_UNKNOWN ? NAN : 0;

  return (CsFinding){group, cause, .reason = reason, seconds, seconds};
}

/* Why a group has no remedy. */
static CsFinding
explain(const CsGroup *group, CsEvidence evidence)
{
  const CsProfile *profile = evidence.profile;
  double least = CS_SHOWN_SHARE / cs_group_share(group, profile, 1);
  double most = MAX(group->blocked_seconds / 2, least);
  gboolean is_pageable = group->memory == CS_MEMORY_PAGEABLE;

  if (group->most_bytes == 0)
    return because(group, CS_CAUSE_UNKNOWN, N_("No rate or saving, as the trace has no sizes"));
  if (group->queue_seconds > most)
    return because(group, CS_CAUSE_NONE,
                   N_("Its calls wait for room in the launch queue, so the GPU sets the pace"));
  if (group->starting_seconds > most)
    return because(group, CS_CAUSE_NONE, N_("Most of this time is CUDA starting, and not copying"));
  if (group->stall_seconds > most)
    return because(
        group, CS_CAUSE_UNKNOWN,
        N_("Its calls take far longer than their copies, and the trace does not say why"));
  if (MAX(group->own_seconds, group->waiting_seconds) < least)
    return because(group, CS_CAUSE_NONE, N_("Too little time to matter"));
  if (profile->is_doubtful)
    return because(group, CS_CAUSE_UNKNOWN,
                   N_("Not judged, as events are missing or out of order"));
  if (group->waiting_seconds > group->own_seconds)
    return because(
        group, CS_CAUSE_WAITING,
        N_("It waits for earlier GPU work, but not waiting here would save next to nothing"));
  if (group->memory == CS_MEMORY_NONE && group->direction != CS_COPY_D2D)
    return because(group, CS_CAUSE_UNKNOWN,
                   N_("Not judged, as the trace does not say whether the memory is pinned"));
  if (is_pageable && !cs_group_recurs(group))
    return because(group, CS_CAUSE_NONE,
                   N_("It is done once, so pinning would not pay for itself"));
  if (is_pageable && group->most_bytes < CS_INLINE_BYTES)
    return because(group, CS_CAUSE_NONE,
                   N_("It is too small for pinning to help, so only fewer copies would"));
  if (is_pageable || cs_cost_model_blames_link(evidence.costs, group))
    return because(group, CS_CAUSE_NONE, N_("A faster copy would save next to nothing"));
  if (cs_cost_model_find_slowdown(evidence.costs, group) <= CS_LINK_SLOWDOWN)
    return because(group, CS_CAUSE_NONE, N_("Nothing slows it"));
  return because(group, CS_CAUSE_UNKNOWN,
                 N_("Not judged, as no curve of this GPU explains its rate"));
}

static double
spent_seconds(const CsGroup *group)
{
  return MAX(group->blocked_seconds, group->gpu_seconds);
}

static int
compare_findings(gconstpointer first, gconstpointer second)
{
  const CsFinding *a = first;
  const CsFinding *b = second;
  gboolean is_in_loop = a->group->phase == CS_PHASE_LOOP;

  return is_in_loop != (b->group->phase == CS_PHASE_LOOP) ? (is_in_loop ? -1 : 1)
         : a->share != b->share                           ? CS_COMPARE(b->share, a->share)
                                : CS_COMPARE(spent_seconds(b->group), spent_seconds(a->group));
}

static double
try_half(const CsGroup *group, const CsProfile *profile)
{
  g_autoptr(CsEdit) edit = cs_edit_new();
  CsRemedy remedy = {.edit = edit};

  if (!cs_group_repeats(group, profile) || group->direction > CS_COPY_D2H || profile->is_doubtful ||
      !profile->has_calls || cs_group_share(group, profile, group->gpu_seconds) < HALVED_SHARE)
    return 0;
  for (guint i = 0; i < group->indices->len; i++) {
    const CsCopy *copy = cs_group_copy(group, i);

    if (copy->bytes < CS_LINK_BYTES)
      continue;
    cs_edit_change(edit, cs_graph_node(profile->graph, copy->work)->end,
                   (copy->end - copy->start) / 2, CS_CHANGE_DELAY);
    cs_edit_shorten_staging(edit, profile->graph, copy, copy->staged_seconds / 2);
  }
  weigh(&remedy, group, profile);
  if (edit->len > 0)
    cs_remedy_try(&remedy, profile);
  return remedy.share >= HALVED_SHARE ? remedy.step_seconds : 0;
}

GArray *
cs_findings_choose(const GPtrArray *remedies, CsEvidence evidence)
{
  const GArray *groups = evidence.profile->groups;
  GArray *findings = g_array_new(FALSE, FALSE, sizeof(CsFinding));
  guint kept = 0;

  for (guint i = 0; i < groups->len; i++)
    g_array_append_vals(findings, &(CsFinding){&g_array_index(groups, CsGroup, i)}, 1);
  for (guint i = 0; i < remedies->len; i++)
    assign(findings, remedies->pdata[i], evidence.profile);
  for (guint i = 0; i < groups->len; i++) {
    CsFinding finding = g_array_index(findings, CsFinding, i);

    if (!finding.remedy && finding.group->direction == CS_COPY_NONE)
      continue;
    finding = finding.remedy ? finding : explain(finding.group, evidence);
    finding.step_seconds = finding.group->phase == CS_PHASE_LOOP ? finding.step_seconds : NAN;
    g_array_index(findings, CsFinding, kept++) = finding;
  }
  g_array_sort(g_array_set_size(findings, kept), compare_findings);
  for (guint i = 0; i < MIN(kept, MAX_HALVED); i++) {
    CsFinding *finding = &g_array_index(findings, CsFinding, i);

    /* These two send nothing at all. */
    if (finding->cause != CS_CAUSE_REPEATED && finding->cause != CS_CAUSE_ROUND_TRIP)
      finding->half_seconds = try_half(finding->group, evidence.profile);
  }
  return findings;
}

gboolean
cs_finding_matters(const CsFinding *finding, const CsProfile *profile)
{
  return MAX(finding->share, cs_group_share(finding->group, profile,
                                            spent_seconds(finding->group))) >= CS_SHOWN_SHARE;
}
