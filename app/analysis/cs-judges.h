/* The rules of a verdict, each in a file of its own. */
#pragma once

#include "cs-finding.h"
#include "cs-units.h"

#include <glib/gi18n.h>

/* Returns the line rate of the narrowest hop, or 0 where there is no link to go by. */
double cs_judge_link(const CsHealth *health, CsFinding *finding);

/* These fill in the findings of their topics. The copies' come last, as they draw on the others. */
void cs_judge_surroundings(const CsProvenance *provenance, CsFinding *findings);
void cs_judge_copies(const CsProvenance *provenance, double line_bytes_per_second,
                     CsFinding *findings);
