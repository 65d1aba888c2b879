/* A profile's parts and groups, as people read them. The caller frees every string. */
#pragma once

#include "cs-profile.h"

/* "train.py:13", with its process and GPU where there are several; or else its operator. */
char *cs_group_describe_site(const CsGroup *group, const CsProfile *profile);

/* "3 × 6 MiB to the device, pageable", and its phase outside the loop. */
char *cs_group_describe_copies(const CsGroup *group);

/* "GPU 1, process 4321", or NULL where the profile has no other part. */
char *cs_part_describe(const CsPart *part, const CsProfile *profile);
