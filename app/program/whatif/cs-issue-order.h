/* Puts a trace's calls and work into the one order in which the host issued them. */
#pragma once

#include "cs-graph.h"

typedef struct {
  double time;
  guint32 call; /* CS_NONE for work whose call the trace lacks */
  guint32 work; /* CS_NONE for the call itself, which its work follows */
} CsIssue;

/* A new array of CsIssue, without migrations and the driver's calls inside the runtime's. It sorts
 * the trace's events by their start, and gives work its process. */
GArray *cs_trace_find_issue_order(CsTrace *trace);
