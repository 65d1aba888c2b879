/* A program's copies on the machine's curves, with an arrow for what a remedy leads to. */
#pragma once

#include "cs-experiment-figure.h"
#include "cs-program-view.h"

/* Adds the panel, and returns it. It returns NULL where no copy has a size. */
CsPanel *cs_program_curves_add(CsFigure *figure, const CsProgramView *shown, const CsView *chosen);
