/* Finds the GPUs and what is known of each, without creating a context. */
#pragma once

#include "cs-case.h"

gboolean cs_devices_describe(int index, CsDeviceInfo *device, GError **error);
