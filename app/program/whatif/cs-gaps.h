/* The times in which the recorder only counted. They are taken out of a trace before it is judged,
 * and then tell how many steps there were, and how long one takes when it is not timed. */
#pragma once

#include "cs-steps.h"

/* A trace in which each process's stretches follow each other. It shares all but its works, calls
 * and ranges with the original, whose gaps it sorts. */
typedef CsTrace CsSplicedTrace;

CsSplicedTrace *cs_trace_splice(CsTrace *trace);
void cs_spliced_trace_free(CsSplicedTrace *spliced);

/* Sets the steps' weight, and takes the recorder's cost out of their time and the graph's delays.
 */
void cs_steps_allow_for_recorder(CsSteps *steps, CsGraph *graph, const CsSplicedTrace *trace,
                                 CsOwner owner);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsSplicedTrace, cs_spliced_trace_free)
