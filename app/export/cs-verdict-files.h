/* A verdict for people to read, and as CSV. Its JSON is the run file's. */
#pragma once

#include "cs-image.h"
#include "cs-verdict.h"

char *cs_verdict_to_text(const CsVerdict *verdict, gboolean is_markdown);
char *cs_verdict_to_csv(const CsVerdict *verdict, const CsProvenance *provenance);
GBytes *cs_verdict_to_image(const CsVerdict *verdict, CsImageFormat format, GError **error);
