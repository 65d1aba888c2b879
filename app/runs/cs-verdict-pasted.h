/* "Is my number normal?" for another tool's figures. */
#pragma once

#include "cs-run.h"

/* For the output of bandwidthTest or nvbandwidth: sentences on which link its
 * figures look like, and whether they fit its GPU. NULL for any other run. */
char *cs_verdict_on_pasted(const CsRun *run);

/* "PCIe 3.0 ×16 or 4.0 ×8", if the rate is normal for links below this line rate. Otherwise NULL.
 */
const char *cs_rate_name_slower_link(double bytes_per_second, double line_bytes_per_second);
