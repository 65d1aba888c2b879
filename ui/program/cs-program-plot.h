/* The program's timeline, to zoom, move and question. */
#pragma once

#include "cs-plot.h"
#include "cs-program.h"
#include "cs-timeline-picture.h"

#define CS_TYPE_PROGRAM_PLOT (cs_program_plot_get_type())
G_DECLARE_FINAL_TYPE(CsProgramPlot, cs_program_plot, CS, PROGRAM_PLOT, CsPlot)

void cs_program_plot_set_program(CsProgramPlot *self, CsProgram *program);

/* As it was last painted. It has no places from a change of the view until the next frame. */
const CsTimelineMap *cs_program_plot_get_map(CsProgramPlot *self);
