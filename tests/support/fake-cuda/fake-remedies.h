/* Host memory that has been registered with the fake runtime. */
#pragma once

#include <glib.h>

/* Aborts if the range begins in a registration and runs past its end, as CUDA refuses that. */
gboolean fake_is_registered(const void *data, gsize bytes);
