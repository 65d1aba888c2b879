/* What the plot shares with its keys and its context menu. */
#pragma once

#include "cs-navigate.h"
#include "cs-plot.h"
#include "cs-session.h"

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

struct _CsExperimentPlot {
  CsPlot parent_instance;

  CsSession *session;
  gboolean has_log_rates;
  const CsFigure *figure; /* the one that is shown */

  guint panel; /* the one that keys act on, among the figure's */
  double cursor;
  CsDrag drag;
  guint64 x_before_click; /* a double-click gives it back */

  GSimpleActionGroup *actions;
  GtkWidget *menu;
};
