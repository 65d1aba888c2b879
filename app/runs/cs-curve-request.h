/* The cases of an experiment's curves, for the worker. */
#pragma once

#include "cs-experiment.h"
#include "cs-request.h"

/* Asks for what the window shows: the series at `values`, the leading ones first, then their
 * curves over `xs` from coarse to fine, and last the family of faint curves. */
void cs_request_add_curves(CsRequest *request, const CsExperiment *experiment,
                           const CsValues *values, const GArray *xs);
