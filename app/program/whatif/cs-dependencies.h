/* Finds what each call and each piece of work had to wait for. */
#pragma once

#include "cs-graph.h"

/* How far a profiler's clocks for the host and the GPU may disagree, or a wait outlast its work. */
#define CS_SKEW_SECONDS 50e-6

/* Up to this size, the driver takes pageable data at once and sends it in the background. */
#define CS_INLINE_BYTES (64 << 10)

/* It sorts the trace's events by their start, and gives work its process. */
CsGraph *cs_trace_make_graph(CsTrace *trace);
