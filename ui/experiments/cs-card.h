/* One readout: a large figure at the current setting, and the series that go with it. */
#pragma once

#include "cs-reading.h"

#include <gtk/gtk.h>

#define CS_TYPE_CARD (cs_card_get_type())
G_DECLARE_FINAL_TYPE(CsCard, cs_card, CS, CARD, GtkBox)

GtkWidget *cs_card_new(const CsExperiment *experiment, const CsReadoutSpec *spec);

/* Until `current` has an answer, it shows the one in `answered`, dimmed. */
void cs_card_show(CsCard *self, const CsReading *current, const CsReading *answered);

/* A narrow card leaves out the size, which the headline names too. */
void cs_card_set_narrow(CsCard *self, gboolean is_narrow);
