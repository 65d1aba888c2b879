/* What the block size does to the kernel that has a family of curves. */
#pragma once

#include "cs-reading.h"

/* Sentences on its rate against the best block size's, or NULL until the family is measured. */
char *cs_describe_block_size(const CsReading *reading);
