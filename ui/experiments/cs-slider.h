/* A logarithmic slider with an entry for exact values.
 *
 * "changed" gives the value that the user picks, and is never emitted for cs_slider_set_value().
 * "held" says whether the pointer holds the knob. */
#pragma once

#include "cs-param.h"

#include <gtk/gtk.h>

#define CS_TYPE_SLIDER (cs_slider_get_type())
G_DECLARE_FINAL_TYPE(CsSlider, cs_slider, CS, SLIDER, GtkBox)

/* `stops`, which it copies, are the ascending values that dragging and the arrow keys reach. */
GtkWidget *cs_slider_new(const CsParam *param, const GArray *stops);

/* Puts its parts side by side. */
void cs_slider_lay_flat(CsSlider *self);

guint64 cs_slider_get_value(CsSlider *self);
void cs_slider_set_value(CsSlider *self, guint64 value);

/* Says that the value shown is the nearest to what the user asked for. */
void cs_slider_explain_snap(CsSlider *self);
