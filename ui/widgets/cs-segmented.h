/* A labelled row of buttons, of which one is pressed.
 *
 * "changed" is emitted when the user presses another, and never for cs_segmented_set_selected(). */
#pragma once

#include "cs-param.h"

#include <gtk/gtk.h>

#define CS_TYPE_SEGMENTED (cs_segmented_get_type())
G_DECLARE_FINAL_TYPE(CsSegmented, cs_segmented, CS, SEGMENTED, GtkBox)

GtkWidget *cs_segmented_new(const CsParam *param);

guint cs_segmented_get_selected(CsSegmented *self);
void cs_segmented_set_selected(CsSegmented *self, guint index);
