/* The row of large figures at the current setting. */
#pragma once

#include "cs-reading.h"

#include <gtk/gtk.h>

#define CS_TYPE_READOUTS (cs_readouts_get_type())
G_DECLARE_FINAL_TYPE(CsReadouts, cs_readouts, CS, READOUTS, GtkGrid)

/* A readout that has no answer in `current` yet shows the one in `answered`, dimmed. */
void cs_readouts_show(CsReadouts *self, const CsReading *current, const CsReading *answered);
