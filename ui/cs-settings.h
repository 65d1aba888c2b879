/* What the window remembers from one start to the next. */
#pragma once

#include "cs-session.h"

#include <gtk/gtk.h>

void cs_settings_restore(GtkWindow *window, CsSession *session);
void cs_settings_save(GtkWindow *window, CsSession *session);
