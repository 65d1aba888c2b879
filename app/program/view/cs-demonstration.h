/* The experiment that shows a finding's cause, set to the finding's own size. */
#pragma once

#include "cs-finding.h"

/* NULL where none does, and `values` is then left alone. */
const CsExperiment *cs_finding_demonstrate(const CsFinding *finding,
                                           const CsExperiment *const *experiments,
                                           CsValues *values);
