/* What the keyboard and the context menu do on the plot. They act on the current panel. */
#pragma once

#include "cs-plot.h"

/* The keys run the actions. */
void cs_plot_add_bindings(GtkWidgetClass *class);
void cs_plot_add_actions(CsPlot *self);

void cs_plot_pop_up_menu(CsPlot *self, double x, double y);
