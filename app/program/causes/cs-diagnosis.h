/* What there is to say of a program: its findings, the best first, and the answer. It never
 * changes, so any thread may hold it. */
#pragma once

#include "cs-advice.h"

typedef struct {
  CsProfile *profile;
  CsCostModel *costs;
  GPtrArray *remedies;
  GArray *findings;              /* of CsFinding */
  double predicted_step_seconds; /* with all advised remedies that have a figure and are no bound */

  /* Translated. */
  char *headline;
  char *breakdown; /* where a step goes */
  char *hints;     /* on why the GPU idles; may be empty */
  char *extent;    /* the steps, start-up and the ending */
  char *basis;     /* whose curves the savings come from */
} CsDiagnosis;

/* Takes its own references. */
CsDiagnosis *cs_diagnosis_new(CsProfile *profile, CsCostModel *costs);
CsDiagnosis *cs_diagnosis_ref(CsDiagnosis *diagnosis);
void cs_diagnosis_unref(CsDiagnosis *diagnosis);

static inline const CsFinding *
cs_diagnosis_at(const CsDiagnosis *diagnosis, guint index)
{
  return &g_array_index(diagnosis->findings, CsFinding, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsDiagnosis, cs_diagnosis_unref)
