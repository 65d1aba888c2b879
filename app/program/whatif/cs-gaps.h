/* The times in which the recorder only counted tell how many steps there were, and how long one
 * takes when it is not timed. */
#pragma once

#include "cs-splice.h"
#include "cs-steps.h"

/* Sets the steps' weight, and takes the recorder's cost out of their time and the graph's delays.
 */
void cs_steps_allow_for_recorder(CsSteps *steps, CsGraph *graph, const CsSplicedTrace *trace,
                                 CsOwner owner);
