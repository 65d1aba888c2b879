/* A program's page as a figure: where a step goes, the findings that matter, and the timeline. */
#pragma once

#include "cs-experiment-figure.h"
#include "cs-program-view.h"

/* Counted from 1, as for CsView's `only_panel`. */
typedef enum {
  CS_PROGRAM_FINDINGS = 1,
  CS_PROGRAM_CURVES, /* only on its own */
  CS_PROGRAM_TIMELINE,
} CsProgramPanel;

/* Indexed from 0, still to be translated, and ended by NULL. */
extern const char *const cs_program_panel_titles[];

/* Its title is the answer. It holds a reference to the view. */
CsFigure *cs_program_figure_new(CsProgramView *shown, const CsView *view);
