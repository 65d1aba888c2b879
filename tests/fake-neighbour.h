/* Stands in for cs_neighbour_probe(), so that no test depends on what else its machine runs. */
#pragma once

#include <glib.h>

/* Use them only while no other thread measures. */
extern gboolean fake_neighbour_is_busy;
extern guint fake_neighbour_probes;
