/* Saves Play Through the Sizes as an animation. */
#pragma once

#include "cs-session.h"

#include <gtk/gtk.h>

/* Adds the action "export-animation" to the window, and lives as long as that. */
void cs_animation_export_attach(GtkWindow *window, CsSession *session);
