#include "cs-advice.h"

#include "cs-units.h"

#include <glib/gi18n.h>

/* Where the usual remedy does not fit. The pattern is looked for in a site's name, its line or
 * operator, and the library's frame. */
static const struct {
  CsCause cause;
  CsDirection direction;
  const char *pattern;
  const char *remedy;
} special_remedies[] = {
    {CS_CAUSE_SMALL, CS_COPY_D2D, "distributed.*reducer",
     N_("DistributedDataParallel copies these gradients itself: give it "
        "gradient_as_bucket_view=True")},
    {CS_CAUSE_SMALL, CS_COPY_D2D, "DistributedDataParallel|parallel/distributed\\.py",
     N_("DistributedDataParallel copies the model’s buffers here: if the ranks need not share "
        "them, give it broadcast_buffers=False")},
    {CS_CAUSE_WAITING, CS_COPY_D2H, "grad_scaler\\.py|scaler\\.step\\(",
     N_("GradScaler reads a flag here, unless the optimizer has fused=True")},
    {CS_CAUSE_WAITING, CS_COPY_D2H, "aten::is_nonzero|^(if|elif|while|assert)\\b",
     N_("The value decides a branch, so test it less often, or choose on the GPU")},
    {CS_CAUSE_WAITING, CS_COPY_D2H, "^torchmetrics/.*(validation|checks)",
     N_("TorchMetrics checks its inputs here, unless the metric has validate_args=False")},
    {CS_CAUSE_WAITING, CS_COPY_D2H, "lightning.*to_item",
     N_("Lightning reads a logged value here: log it without prog_bar=True, and raise "
        "log_every_n_steps")},
    {CS_CAUSE_PAGEABLE, CS_COPY_H2D, "lightning.*batch_to|^accelerate/utils/operations",
     N_("The library sends a DataLoader’s batch here: give that pin_memory=True, with num_workers "
        "above 0")},
    {CS_CAUSE_PAGEABLE, CS_COPY_H2D, "^accelerate/(hooks|utils/modeling)",
     N_("Accelerate sends offloaded weights again on purpose: pin them, and pass them as its "
        "state_dict")},
};

/* Other than the one that the program is written with, whose copies are the user's own. */
static gboolean
is_in_library(const CsGroup *group)
{
  return strstr(group->inner, ": ") && !strstr(group->inner, "aten::") &&
         !g_regex_match_simple(
             "^torch/(?!serial|autograd|distributed|optim|nn/parallel)|"
             "^(jax|jaxlib|cupyx?|numba|numba_cuda|cuda|numpy)/|^\\w+\\.py|^libtorch",
             group->inner, 0, 0);
}

static const char *
find_special_remedy(const CsFinding *finding)
{
  const CsGroup *group = finding->group;
  g_autofree char *place = g_strjoin("\n", group->site, group->detail, group->inner, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(special_remedies); i++)
    if (special_remedies[i].cause == finding->cause &&
        special_remedies[i].direction == group->direction &&
        g_regex_match_simple(special_remedies[i].pattern, place, G_REGEX_MULTILINE, 0))
      return special_remedies[i].remedy;
  return finding->remedy->words;
}

CsAdvice
cs_advice_find(const CsProfile *profile, const CsFinding *finding)
{
  const CsGroup *group = finding->group;
  CsDirection direction = group->direction == CS_COPY_NONE ? 0 : group->direction;

  if (!finding->remedy)
    return (CsAdvice){finding->reason};

  CsAdvice advice = cs_causes[finding->cause]->advice[direction];
  const char *special = find_special_remedy(finding);
  if (special)
    return (CsAdvice){advice.cause, special};
  /* The user cannot paste code there, but can do its staging in its place. */
  if (is_in_library(group) && finding->cause != CS_CAUSE_STAGING)
    return (CsAdvice){advice.cause, advice.remedy};
  /* The code is for a loop. */
  if (finding->cause != CS_CAUSE_SMALL && !cs_group_repeats(group, profile) &&
      !cs_group_recurs(group))
    return (CsAdvice){advice.cause, finding->cause == CS_CAUSE_PAGEABLE
                                        ? N_("Allocate it as pinned memory")
                                        : advice.remedy};
  /* It would copy what is pinned already into another buffer. */
  if (group->memory == CS_MEMORY_PINNED && group->most_bytes >= CS_SMALL_BYTES &&
      finding->cause == CS_CAUSE_WAITING)
    return advice;
  advice.code = cs_remedy_code_find(cs_causes[finding->cause]->id, direction, profile->library);
  return advice;
}

char *
cs_advice_summarise(const CsProfile *profile, const CsFinding *finding)
{
  CsAdvice advice = cs_advice_find(profile, finding);

  /* Translators: a cause and its remedy. */
  return advice.remedy ? g_strdup_printf(_("%s. %s."), _(advice.cause), _(advice.remedy))
                       : g_strdup(_(advice.cause));
}

char *
cs_advice_write(const CsAdvice *advice)
{
  if (!advice->remedy)
    return g_strdup("");

  g_autoptr(GString) text = g_string_new(NULL);
  g_autofree char *code = advice->code ? cs_remedy_code_write_line(advice->code) : NULL;
  cs_add_sentence(text, "%s.", advice->remedy);
  if (code)
    cs_add_sentence(text, "%s", code);
  if (advice->caution)
    cs_add_sentence(text, "%s", advice->caution);
  return g_strdup(text->str);
}

char *
cs_advice_caution(const CsProfile *profile, const CsFinding *finding)
{
  const CsGroup *group = finding->group;
  CsAdvice advice = cs_advice_find(profile, finding);
  GString *text = g_string_new(advice.caution ? _(advice.caution) : NULL);
  gboolean is_torch_upload =
      advice.code && group->direction == CS_COPY_H2D && profile->library == CS_LIBRARY_PYTORCH;

  if (advice.code && advice.code->once && finding->cause != CS_CAUSE_SMALL &&
      group->least_bytes < group->most_bytes && profile->library == CS_LIBRARY_CUDA)
    cs_add_sentence(text, _("The sizes vary, so allocate for the largest and use a part of it."));
  if (is_torch_upload && finding->cause == CS_CAUSE_PAGEABLE)
    cs_add_sentence(
        text,
        _("For the whole saving, make the data in the pinned buffer instead of copying it there."));
  if (is_torch_upload && (finding->cause == CS_CAUSE_PAGEABLE ||
                          (finding->cause == CS_CAUSE_STAGING && !is_in_library(group))))
    cs_add_sentence(text,
                    _("For a DataLoader’s batches, set pin_memory=True instead, with num_workers "
                      "above 0: without workers it can slow the step."));
  if (advice.code && (advice.code->once || advice.code->before))
    cs_add_sentence(text,
                    _("Each copy or array that you change needs these variables for itself."));
  return g_string_free(text, text->len == 0);
}

static char *
format_saving(const CsRemedy *remedy, gboolean repeats)
{
  g_autofree char *time = cs_format_seconds(repeats ? remedy->step_seconds : remedy->seconds);

  if (remedy->is_upper_bound)
    return g_strdup_printf(repeats ? _("at most %s a step") : _("at most %s"), time);
  return repeats ? g_strdup_printf(_("%s a step"), time) : g_steal_pointer(&time);
}

char *
cs_finding_format_saving(const CsFinding *finding, const CsProfile *profile)
{
  return finding->seconds > 0
             ? format_saving(finding->remedy, cs_group_repeats(finding->group, profile))
             : g_strdup(CS_NO_VALUE);
}

/* Nothing speaks against it, and nothing has confirmed it. Without matches, only a pageable source
 * is worth the hint. */
static gboolean
may_repeat(const CsFinding *finding, const CsProfile *profile)
{
  const CsGroup *group = finding->group;
  gboolean is_likely = finding->cause == CS_CAUSE_PAGEABLE;

  if (group->direction != CS_COPY_H2D || !cs_group_repeats(group, profile) ||
      group->least_bytes != group->most_bytes || cs_group_is_offloaded(group))
    return FALSE;
  for (guint i = 1; i < group->indices->len; i++) {
    const CsCopy *copy = cs_group_copy(group, i);

    if (copy->match == CS_MATCH_NEW || copy->match == CS_MATCH_CHANGED || copy->came_down)
      return FALSE;
    is_likely |= copy->match != CS_MATCH_UNKNOWN;
  }

  g_autoptr(GHashTable) confirmed = cs_group_confirm_sizes(group, FALSE);
  return is_likely && g_hash_table_size(confirmed) == 0;
}

char *
cs_advice_qualify(const CsProfile *profile, const CsFinding *finding, const CsCostModel *costs)
{
  const CsGroup *group = finding->group;
  const CsRemedy *second = finding->second;
  g_autoptr(CsTexts) t = cs_texts_new();
  GString *text = g_string_new(NULL);

  if (finding->cause == CS_CAUSE_UNKNOWN && group->bytes > 0 && group->gpu_seconds > 0)
    cs_add_sentence(text, _("They move %s."),
                    cs_keep(t, cs_format_rate(group->bytes / group->gpu_seconds)));
  if (finding->remedy && finding->share == 0)
    cs_add_sentence(text, _("Its saving is in the first finding with this remedy."));
  else if (finding->remedy && finding->remedy->n_sites > 1)
    cs_add_sentence(text, _("That is for the same change at all its sites, of which there are %s."),
                    cs_keep(t, cs_format_count(finding->remedy->n_sites)));
  else if (finding->remedy && cs_causes[finding->cause]->qualify)
    cs_causes[finding->cause]->qualify(text, finding, (CsEvidence){profile, costs});
  if ((finding->cause == CS_CAUSE_ROUND_TRIP || finding->cause == CS_CAUSE_REPEATED) && second &&
      second->cause == CS_CAUSE_PAGEABLE && !second->has_no_figure)
    cs_add_sentence(text, _("If it has to travel, pinning this copy saves %s."),
                    cs_keep(t, format_saving(second, cs_group_repeats(group, profile))));
  if (may_repeat(finding, profile))
    cs_add_sentence(text, _("If it is the same data each time, send it only once."));
  if (finding->share > 0 && is_in_library(group) && !find_special_remedy(finding))
    cs_add_sentence(
        text,
        _("The copy is made in a library, in %s, so change what you give it or look for a "
          "setting of its own."),
        group->inner);
  if (finding->share > 0 && *group->callers)
    cs_add_sentence(text, _("The line is called from %s."), group->callers);
  if (finding->half_seconds > 0)
    cs_add_sentence(text, _("Half the bytes, as with half precision, would save %s a step."),
                    cs_keep(t, cs_format_seconds(finding->half_seconds)));
  return g_string_free(text, text->len == 0);
}
