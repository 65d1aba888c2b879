#include "cs-diagnosis.h"

#include "cs-headline.h"

#include <glib/gi18n.h>

static double
predict_step(const CsDiagnosis *diagnosis)
{
  g_autoptr(CsEdit) edit = cs_edit_new();
  CsRemedy all = {.edit = edit};

  for (guint i = 0; i < diagnosis->findings->len; i++) {
    const CsFinding *finding = cs_diagnosis_at(diagnosis, i);

    if (finding->step_seconds > 0 && !finding->remedy->is_upper_bound)
      cs_remedy_join(&all, finding->remedy);
  }
  if (edit->len > 0)
    cs_remedy_try(&all, diagnosis->profile);
  return diagnosis->profile->steps->seconds - all.step_seconds;
}

/* A traced GPU that is not that of the curves, or NULL. */
static const CsPart *
find_other_gpu(const CsProfile *profile, const CsCostModel *costs)
{
  for (guint i = 0; i < profile->parts->len; i++)
    if (!cs_cost_model_is_own(costs, profile->parts->pdata[i]))
      return profile->parts->pdata[i];
  return NULL;
}

static char *
write_basis(const CsCostModel *costs, const CsPart *other)
{
  const CsProvenance *provenance = costs->reading.provenance;
  GString *text = g_string_new(NULL);

  if (!provenance)
    cs_add_sentence(text, _("Savings are rough: there are no curves."));
  else if (other)
    cs_add_sentence(text, _("Savings are rough: the curves are of %s, and the program ran on %s."),
                    cs_provenance_device_name(provenance),
                    *other->device_name ? other->device_name
                                        : _("a GPU that the trace does not name"));
  else
    cs_add_sentence(text,
                    provenance->is_recorded
                        ? _("Savings are predicted from saved curves of %s.")
                        : _("Savings are predicted from curves just measured on %s."),
                    cs_provenance_device_name(provenance));
  if (other && *other->device_name)
    cs_add_sentence(
        text, other->link_bytes_per_second > 0
                  ? _("They go by the GPU’s link and the trace’s own rates.")
                  : _("The GPU’s link is not known, so only the trace’s own rates give a figure "
                      "for pinning."));
  return g_string_free(text, FALSE);
}

CsDiagnosis *
cs_diagnosis_new(CsProfile *profile, CsCostModel *costs)
{
  CsDiagnosis *diagnosis = g_atomic_rc_box_new(CsDiagnosis);
  CsEvidence evidence = {profile, costs};
  const CsPart *other = find_other_gpu(profile, costs);

  *diagnosis =
      (CsDiagnosis){cs_profile_ref(profile), cs_cost_model_ref(costs), cs_remedies_try(evidence)};
  diagnosis->findings = cs_findings_choose(diagnosis->remedies, evidence);
  diagnosis->predicted_step_seconds = predict_step(diagnosis);
  diagnosis->headline =
      cs_headline_write(profile, diagnosis->findings, diagnosis->predicted_step_seconds,
                        other || profile->is_doubtful);
  diagnosis->breakdown = cs_headline_write_breakdown(profile);
  diagnosis->hints = cs_headline_write_hints(profile, diagnosis->findings);
  diagnosis->extent = cs_headline_write_extent(profile);
  diagnosis->basis = write_basis(costs, other);
  return diagnosis;
}

CsDiagnosis *
cs_diagnosis_ref(CsDiagnosis *diagnosis)
{
  return g_atomic_rc_box_acquire(diagnosis);
}

static void
clear_diagnosis(gpointer data)
{
  CsDiagnosis *diagnosis = data;

  g_free(diagnosis->extent);
  g_free(diagnosis->hints);
  g_free(diagnosis->basis);
  g_free(diagnosis->breakdown);
  g_free(diagnosis->headline);
  g_array_unref(diagnosis->findings);
  g_ptr_array_unref(diagnosis->remedies);
  cs_cost_model_unref(diagnosis->costs);
  cs_profile_unref(diagnosis->profile);
}

void
cs_diagnosis_unref(CsDiagnosis *diagnosis)
{
  g_atomic_rc_box_release_full(diagnosis, clear_diagnosis);
}
