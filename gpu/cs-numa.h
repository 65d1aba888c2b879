/* Keeps a thread, the threads that it starts and their new memory on the GPU's NUMA node. */
#pragma once

#include "cs-case.h"

typedef struct CsBinding CsBinding;

/* Binds the calling thread as far as it may: never to a CPU that it is not allowed, and never
 * against a memory policy of the user's. `root` is as in cs-host.h. */
CsBinding *cs_numa_bind(const char *root, const CsDeviceInfo *device, CsPlacement *placement);

/* On the same thread. */
void cs_numa_unbind(CsBinding *binding);
