/* What a picture shows. A figure owns all that it holds, so it outlives the results it was made
 * from. */
#pragma once

#include "cs-panel.h"
#include "cs-reading.h"
#include "cs-view.h"

typedef struct {
  const CsExperiment *experiment;
  const char *title; /* NULL for none */
  CsPanel panels[CS_MAX_PANELS];
  guint n_panels;
  const char *caption; /* where the figures come from */
  GPtrArray *texts;    /* owns the strings */
} CsFigure;

/* For the screen, where the window says what the figure is and hidden series can come back. */
CsFigure *cs_figure_new(const CsReading *reading, const CsView *view);

/* For a file, where it stands alone. A NULL title is the experiment's question, and "" is none. */
CsFigure *cs_figure_new_titled(const CsReading *reading, const CsView *view, const char *title);

void cs_figure_free(CsFigure *figure);

/* Widens the axes to the ranges of the figure before, so that they only grow while curves fill. */
void cs_figure_hold_ranges(CsFigure *figure, const CsFigure *before);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsFigure, cs_figure_free)
