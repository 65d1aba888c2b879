/* The user's text editor. */
#pragma once

#include <gtk/gtk.h>

/* It is the desktop's program for plain text, since that for a script might run it. */
void cs_edit_file(GtkWindow *window, const char *path, guint line);
