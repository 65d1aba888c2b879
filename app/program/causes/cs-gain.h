/* Two traces of one program, before and after a fix: what was promised, and what was gained. The
 * figures are NAN where the two are not of the same work, and nothing is then called fixed. */
#pragma once

#include "cs-diagnosis.h"

typedef struct {
  guint n_fixed;                /* the earlier findings whose cost the later trace has lost */
  double promised_step_seconds; /* for those; NAN where one had no predicted saving */
  double gained_step_seconds;   /* less than 0 for a loss */
  double promised_seconds;      /* both over the earlier trace's steps */
  double gained_seconds;
  double change;           /* of a step, or else of the whole run: 0.2 is a fifth longer */
  gboolean is_upper_bound; /* of the promise */
  CsEdit *promise;         /* of the earlier trace's graph */
  char *headline;
  CsTable *totals;   /* of both traces, side by side */
  CsTable *findings; /* the earlier ones with a remedy, and their fate; may have no rows */
} CsGain;

CsGain *cs_gain_new(const CsDiagnosis *before, const CsDiagnosis *after);
void cs_gain_free(CsGain *gain);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsGain, cs_gain_free)
