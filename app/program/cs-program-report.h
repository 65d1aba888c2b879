/* Programs' findings, for people and for scripts. */
#pragma once

#include "cs-diagnosis.h"
#include "cs-report.h"

/* Of an array of CsDiagnosis, which is not empty. */
CsReport cs_program_report(const GPtrArray *diagnoses);

/* The first of them, where they are before and after a change; or NULL. */
CsDiagnosis *cs_diagnoses_find_before(const GPtrArray *diagnoses);
