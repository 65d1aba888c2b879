/* Two ways to memcpy a chunk of a long stream, whose source is not in the CPU's caches. */
#pragma once

#include <glib.h>

/* For a destination that lies in the last-level cache, and should stay there. */
void cs_cached_copy(void *to, const void *from, gsize bytes);

/* For any other. An ordinary store first fetches the line that it overwrites, and so spends a third
 * of a copy's traffic on data that nobody wants. A non-temporal store does not. When this returns,
 * other threads and the GPU can see all that it wrote. */
void cs_stream_copy(void *to, const void *from, gsize bytes);
