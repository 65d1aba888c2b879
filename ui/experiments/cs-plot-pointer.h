/* What the pointer does on the plot. */
#pragma once

#include "cs-plot.h"

void cs_plot_add_pointer(CsPlot *self);
