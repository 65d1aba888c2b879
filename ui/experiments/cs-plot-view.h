/* Shows a session's figure, and lets the user explore it with the pointer and the keyboard. Each
 * experiment keeps its own view.
 *
 * "view-changed" is emitted when the result of cs_plot_view_get_view() may have changed. */
#pragma once

#include "cs-layout.h"
#include "cs-session.h"
#include "cs-theme.h"

#include <gtk/gtk.h>

#define CS_TYPE_PLOT_VIEW (cs_plot_view_get_type())
G_DECLARE_FINAL_TYPE(CsPlotView, cs_plot_view, CS, PLOT_VIEW, GtkDrawingArea)

/* Called once. */
void cs_plot_view_set_session(CsPlotView *self, CsSession *session);

/* Catches up with the session. */
void cs_plot_view_refresh(CsPlotView *self);

/* Both are valid until the next frame or input. */
const CsFigure *cs_plot_view_get_figure(CsPlotView *self);
const CsLayout *cs_plot_view_get_layout(CsPlotView *self);

/* The x whose card is shown, or 0. */
double cs_plot_view_get_cursor(CsPlotView *self);

const CsView *cs_plot_view_get_view(CsPlotView *self);
void cs_plot_view_set_log_rates(CsPlotView *self, gboolean is_log);

/* Shows only the panel that the user has set alone, or else the first. */
void cs_plot_view_set_single(CsPlotView *self, gboolean is_single);

/* Whether the user has zoomed, panned or hidden anything, all of which resetting undoes. */
gboolean cs_plot_view_is_altered(CsPlotView *self);
void cs_plot_view_reset(CsPlotView *self);

/* The one that suits the desktop's style. */
CsTheme cs_plot_view_get_theme(void);
