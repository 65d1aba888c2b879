/* The controls of a session's experiment, made from its descriptor. */
#pragma once

#include "cs-session.h"

#include <gtk/gtk.h>

#define CS_TYPE_CONTROLS (cs_controls_get_type())
G_DECLARE_FINAL_TYPE(CsControls, cs_controls, CS, CONTROLS, GtkBox)

typedef enum {
  CS_CONTROLS_MAIN,  /* those of the brief figure */
  CS_CONTROLS_MORE,  /* the others */
  CS_CONTROLS_STRIP, /* the one that the curves run along, in one line */
} CsControlsKind;

/* The session is borrowed. */
GtkWidget *cs_controls_new(CsSession *session, CsControlsKind kind);
