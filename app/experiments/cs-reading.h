/* An experiment's results as seen from one setting of its controls. It borrows all it points to. */
#pragma once

#include "cs-experiment.h"
#include "cs-fit.h"
#include "cs-sweep.h"

struct CsReading {
  const CsExperiment *experiment;
  CsValues values;
  const GArray *xs; /* the curve's values of the x parameter, ascending */
  CsResults *results;
  const CsProvenance *provenance; /* NULL until a source is open */
  gboolean counts_traffic;        /* the user's choice, for CS_COUNT_CHOSEN */
  const GPtrArray *references;    /* of CsRun; may be NULL */
  guint left_out;                 /* a mask of the series that were not asked for */
  const char *name;               /* of its run, for a figure that has others too; may be NULL */
  /* While the controls are ahead of the GPU: the values that a figure's words are of. Or NULL. */
  const CsValues *answered;
};

/* An array of CsReading that takes over a reference to the `xs` of each. */
GArray *cs_readings_new(void);
void cs_readings_add(GArray *readings, const CsReading *reading); /* takes its own reference */

/* Adds one for each setting of a complete sweep. `common` gives what a sweep does not know: the
 * results, their provenance, the counting and the references. */
void cs_readings_add_sweep(GArray *readings, const CsSweep *sweep, const CsReading *common);

/* A new run with a row for each point of their curves. */
CsRun *cs_readings_to_run(const CsReading *readings, guint count, const CsProvenance *provenance);

/* The current value of the x parameter. */
static inline guint64
cs_reading_x(const CsReading *reading)
{
  return reading->values.of[reading->experiment->x_param];
}

/* The mask of the series that leave no trace: not asked for, or senseless at this setting. */
guint cs_reading_left_out(const CsReading *reading);

/* These give NULL where there is no answer yet, and gaps and failures as they are. */
const CsPoint *cs_reading_point(const CsReading *reading, guint series);
const CsPoint *cs_reading_point_at(const CsReading *reading, guint series, guint64 x);

gboolean cs_reading_counts_traffic(const CsReading *reading, guint series);

/* The bytes that the series' rate counts. */
double cs_reading_bytes(const CsReading *reading, guint series, const CsPoint *point);

/* The quantity of any point of a series. Only ratios need the baseline's point. */
gboolean cs_reading_quantify(const CsReading *reading, guint series, CsQuantity quantity,
                             const CsPoint *point, const CsPoint *baseline, CsQuartiles *value);

/* The quantity of a series at `x`, with q1 <= median <= q3. Fails where there is no value. */
gboolean cs_reading_quantity_at(const CsReading *reading, guint series, CsQuantity quantity,
                                guint64 x, CsQuartiles *value);

/* Its median at the current setting, or NAN. */
double cs_reading_quantity(const CsReading *reading, guint series, CsQuantity quantity);

/* The series' usual quantity at `x`, as a table shows it, and how that is counted: "once", "per
 * round" or "". */
char *cs_reading_format_at(const CsReading *reading, guint series, guint64 x);
const char *cs_reading_describe_counting(const CsReading *reading, guint series);

/* Whether the series is faster than `rival` at `x`, by more than the noise. */
gboolean cs_reading_wins_at(const CsReading *reading, guint series, guint rival, guint64 x);

/* The least x from which it is so to the end of the curve, or 0. */
guint64 cs_reading_wins_from(const CsReading *reading, guint series, guint rival);

/* Finds the series in a mask that takes the least time at the current setting, if any has one. */
gboolean cs_reading_find_fastest(const CsReading *reading, guint mask, guint *series);

/* The series' curve as a new array of CsFitPoint, with the payload counted once. */
GArray *cs_reading_list_points(const CsReading *reading, guint series);
gboolean cs_reading_fit(const CsReading *reading, guint series, CsFit *fit);

/* For a series of plain copies: the most payload a second that the link or the memory allows, or
 * INFINITY where that is unknown. */
double cs_reading_peak(const CsReading *reading, guint series);

/* How much of a point's own time is overhead, or NAN without a value or a fit. The rest never moves
 * its bytes faster than the peak. */
double cs_reading_overhead_share(const CsReading *reading, guint series, const CsPoint *point);

/* Translated, and in plain words. */
const char *cs_series_label(const CsReading *reading, guint series);
