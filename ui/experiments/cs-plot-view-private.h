/* Shared by the files of the plot view. */
#pragma once

#include "cs-navigate.h"
#include "cs-plot-view.h"

typedef enum {
  CS_DRAG_NONE,
  CS_DRAG_PENDING, /* a click, unless the pointer moves on */
  CS_DRAG_PAN,
  CS_DRAG_BOX,
} CsDragKind;

/* Figures come and go during a drag, so it keeps its own copy of the panel as it began. */
typedef struct {
  CsDragKind kind;
  CsAxes axes;
  CsPanel panel;
  CsPanelLayout at;
  CsRect box;
} CsDrag;

struct _CsPlotView {
  GtkDrawingArea parent_instance;

  CsSession *session;
  GHashTable *views; /* by experiment */
  gboolean has_log_rates;
  CsFigure *figure;
  CsLayout *layout; /* NULL until it is needed */

  guint panel; /* the one that keys act on, among the figure's */
  double cursor;
  double pointer_x;
  double pointer_y;
  CsDrag drag;
  guint64 x_before_click; /* a double-click gives it back */

  GSimpleActionGroup *actions;
  GtkWidget *menu;
};

/* Change it, then call cs_plot_view_apply(). */
CsView *cs_plot_view_edit(CsPlotView *self);
void cs_plot_view_apply(CsPlotView *self);

const CsPanelLayout *cs_plot_view_get_panel(CsPlotView *self);
void cs_plot_view_move_cursor(CsPlotView *self, guint panel, double x);

/* Sets the x parameter to where the cursor is. */
void cs_plot_view_choose_cursor(CsPlotView *self);

/* cs-plot-pointer.c */
void cs_plot_view_add_pointer(CsPlotView *self);

/* cs-plot-actions.c */
void cs_plot_view_add_bindings(GtkWidgetClass *class);
void cs_plot_view_add_actions(CsPlotView *self);
void cs_plot_view_pop_up_menu(CsPlotView *self, double x, double y);
