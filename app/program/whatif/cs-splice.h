/* Takes the times in which the recorder only counted out of a trace, before it is judged. */
#pragma once

#include "cs-trace.h"

/* A trace in which each process's stretches follow each other. It shares all but its works, calls
 * and ranges with the original, whose gaps it sorts. */
typedef CsTrace CsSplicedTrace;

CsSplicedTrace *cs_trace_splice(CsTrace *trace);
void cs_spliced_trace_free(CsSplicedTrace *spliced);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsSplicedTrace, cs_spliced_trace_free)
