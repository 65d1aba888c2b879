/* A PDF that stands by itself: the machine, each experiment's figure and explanation, and the
 * method. */
#pragma once

#include "cs-figure.h"

/* `readings` is an array of CsReading with one provenance, and is not empty. Each is drawn with
 * `view`. A NULL title gives the usual one. */
GBytes *cs_report_render(const GArray *readings, const CsView *view, const char *title,
                         GError **error);
