/* Saving a run, also when the window closes or restarts. */
#pragma once

#include "cs-session.h"

#include <gtk/gtk.h>

/* Adds its actions to the window, and lives as long as that. */
void cs_saving_attach(GtkWindow *window, CsSession *session, GtkRecentManager *recent);
