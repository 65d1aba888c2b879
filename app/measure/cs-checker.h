/* Gathers the facts of a check, on the worker thread. */
#pragma once

#include "cs-gpu.h"
#include "cs-source.h"

/* `source` is open, and measures on `gpu`. Returns FALSE if `watch` stopped it. A copy that fails
 * is a fact too. */
gboolean cs_checker_run(CsSource *source, CsGpu *gpu, const CsWatch *watch, CsHealth *health);
