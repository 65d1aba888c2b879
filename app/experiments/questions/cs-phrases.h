/* Wording that several experiments use. The caller frees every string. */
#pragma once

#include "cs-reading.h"
#include "cs-units.h"

char *cs_describe_floats(guint64 count);        /* "1,024 floats = 4 KiB" */
char *cs_describe_size(guint64 count);          /* of as many floats: "4 KiB" */
char *cs_describe_threads(guint64 count);       /* "256 threads" */
char *cs_describe_square(guint64 side);         /* "64 × 64" */
char *cs_describe_square_threads(guint64 side); /* "16 × 16 threads" */
char *cs_describe_square_block(guint64 side);   /* "16 × 16 = 256 threads per block" */

/* The series' quantity at the current setting, formatted. */
char *cs_describe_quantity(const CsReading *reading, guint series, CsQuantity quantity);

/* Whether every series in the mask has a value at the current setting. */
gboolean cs_has_values(const CsReading *reading, guint mask);

/* How many times as fast as `rival` the series is, at the current setting. */
double cs_gain(const CsReading *reading, guint series, guint rival);

/* People say "4% faster" of a slight gain, and "2.50 times as fast" of any other. */
gboolean cs_is_slight(double gain);
char *cs_format_gain(double gain); /* "4%" or "2.50" */

/* A sentence that says which of two series with values is faster and by how much, or that they
 * tie. It also says when the difference is within the noise. */
char *cs_describe_contest(const CsReading *reading, guint a, guint b);

/* The x from which the series beats the baseline, or that it never does. */
char *cs_describe_crossing(const CsReading *reading, guint series);

/* A table of the phases of a series that has a value, with their times and shares. */
CsTable *cs_tabulate_parts(const CsReading *reading, guint series);

/* For CsExperiment.remark. */
char *cs_remark_ratio(const CsReading *reading, guint series); /* "1.02× the speed of CPU" */
