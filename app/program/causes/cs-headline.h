/* The answer about a program, in translated sentences. The caller frees them. */
#pragma once

#include "cs-finding.h"

/* How long a step takes, and what would shorten it or else what sets its pace. `is_rough` says that
 * the savings may be far off. */
char *cs_headline_write(const CsProfile *profile, const GArray *findings,
                        double predicted_step_seconds, gboolean is_rough);

/* Where a step goes. */
char *cs_headline_write_breakdown(const CsProfile *profile);

/* What to do about a GPU that idles; may be empty. */
char *cs_headline_write_hints(const CsProfile *profile, const GArray *findings);

/* How long the loop is beside start-up and the ending. */
char *cs_headline_write_extent(const CsProfile *profile);
