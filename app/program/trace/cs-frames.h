/* Finds the sites of calls from what a trace says was running around them. It gives a function or a
 * range, and never the line in it. */
#pragma once

#include "cs-trace.h"

/* A new array for the functions below. */
GArray *cs_frames_new(void);

/* Each takes an event's name, and the times, process and thread of `during`. */
void cs_frames_add_operator(GArray *frames, CsTrace *trace, const char *name, CsCall during);
void cs_frames_add_function(GArray *frames, CsTrace *trace, const char *name, CsCall during);
void cs_frames_add_range(GArray *frames, CsTrace *trace, const char *name, CsCall during);

/* Gives the trace its ranges, and a site to each call that has none. Sorts the frames and calls. */
void cs_frames_find_sites(GArray *frames, CsTrace *trace);

/* "step 12" becomes "step #", and "h2d" stays. */
CsText cs_frames_drop_numbers(CsTrace *trace, const char *name);

/* The C++ name of a symbol, or else a copy of it. */
char *cs_demangle(const char *symbol);
