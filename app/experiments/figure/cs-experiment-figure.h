/* An experiment's results as a figure. */
#pragma once

#include "cs-figure.h"
#include "cs-reading.h"

/* One without panels, which knows the experiment's series and its x. */
CsFigure *cs_experiment_figure_new_empty(const CsExperiment *experiment);

/* For the screen, where the window says what the figure is and hidden series can come back. */
CsFigure *cs_experiment_figure_new(const CsReading *reading, const CsView *view);

/* For a file, where it stands alone. A NULL title is the experiment's question, or the answer of a
 * brief figure, and "" is none. */
CsFigure *cs_experiment_figure_new_titled(const CsReading *reading, const CsView *view,
                                          const char *title);

/* The mask of the series on its panels. */
guint cs_view_get_series(const CsView *view, const CsExperiment *experiment);

/* These set every throughput axis, whatever each was before. */
void cs_view_set_log_rates(CsView *view, const CsExperiment *experiment, gboolean is_log);
void cs_view_set_time(CsView *view, const CsExperiment *experiment, gboolean shows_time);
