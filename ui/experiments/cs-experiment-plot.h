/* Shows a session's figure, and lets the user explore it with the pointer and the keyboard. Each
 * experiment keeps its own view.
 *
 * "view-changed" is emitted when the view may have changed. */
#pragma once

#include "cs-plot.h"
#include "cs-session.h"

#define CS_TYPE_EXPERIMENT_PLOT (cs_experiment_plot_get_type())
G_DECLARE_FINAL_TYPE(CsExperimentPlot, cs_experiment_plot, CS, EXPERIMENT_PLOT, CsPlot)

/* Called once. The session is borrowed. */
void cs_experiment_plot_set_session(CsExperimentPlot *self, CsSession *session);

/* Catches up with the session. */
void cs_experiment_plot_refresh(CsExperimentPlot *self);

/* The x whose card is shown, or 0. */
double cs_experiment_plot_get_cursor(CsExperimentPlot *self);

CsView *cs_experiment_plot_get_view(CsExperimentPlot *self);
void cs_experiment_plot_set_log_rates(CsExperimentPlot *self, gboolean is_log);

/* Goes from the main plots to each panel alone, and round again. */
void cs_experiment_plot_turn(CsExperimentPlot *self, int direction);

/* Whether the user has zoomed, panned or hidden anything, all of which resetting undoes. */
gboolean cs_experiment_plot_is_altered(CsExperimentPlot *self);
void cs_experiment_plot_reset(CsExperimentPlot *self);

/* After a change to the view. */
void cs_experiment_plot_apply(CsExperimentPlot *self);

void cs_experiment_plot_move_cursor(CsExperimentPlot *self, guint panel, double x);

/* Sets the x parameter to where the cursor is. */
void cs_experiment_plot_choose_cursor(CsExperimentPlot *self);
