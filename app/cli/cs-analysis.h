/* What `analyze` and `record` share: the cost model, and the findings from it. */
#pragma once

#include "cs-cli.h"
#include "cs-diagnosis.h"
#include "cs-source.h"

/* Of CsDiagnosis, for an array of CsProfile. A GPU that cannot be had leaves them without savings,
 * and that is said. A NULL source does so too. NULL with no error when interrupted. */
GPtrArray *cs_cli_diagnose(const GPtrArray *profiles, CsSource *source, GError **error);
