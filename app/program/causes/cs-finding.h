/* Tries each cause's remedy on a program's graph, and gives each site the one that saves most. */
#pragma once

#include "cs-cause.h"

/* A remedy that saves less of a step, or of the run, is not advised. */
#define CS_LEAST_SHARE 0.005

/* A finding of less is left out of the text. */
#define CS_SHOWN_SHARE 0.01

/* A new array that frees its CsRemedy: all that save enough, the best first. */
GPtrArray *cs_remedies_try(CsEvidence evidence);

/* A new array of CsFinding, which point to those: the loop's, and then the others, each with the
 * best first. Allocations have one only where a remedy is advised. */
GArray *cs_findings_choose(const GPtrArray *remedies, CsEvidence evidence);

/* Adds the other's edit and cost. */
void cs_remedy_join(CsRemedy *remedy, const CsRemedy *other);

/* Schedules the remedy's edit, and fills in its saving. */
void cs_remedy_try(CsRemedy *remedy, const CsProfile *profile);

/* The same where its schedule is at hand. */
void cs_remedy_measure(CsRemedy *remedy, const CsProfile *profile, const double *times);

/* Whether it saves, or the host or the GPU spends on it, enough to be shown. */
gboolean cs_finding_matters(const CsFinding *finding, const CsProfile *profile);
