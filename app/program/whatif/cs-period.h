/* Finds a program's loop from what recurs in its trace. */
#pragma once

#include "cs-graph.h"

/* A new array of guint32: the node at which each round of the owner begins, and then the one
 * after the last round's work. It is empty where nothing recurs. */
GArray *cs_period_find_rounds(const CsGraph *graph, const CsTrace *trace, CsOwner owner);
