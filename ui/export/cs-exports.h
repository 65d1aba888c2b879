/* Figures, tables and reports that leave the window. */
#pragma once

#include "cs-session.h"
#include "cs-view.h"

#include <gtk/gtk.h>

/* How the figure on screen is zoomed and filtered just now. */
typedef const CsView *(*CsViewFunc)(gpointer data);

/* Adds its actions to the window, and lives as long as that. */
void cs_exports_attach(GtkWindow *window, CsSession *session, CsViewFunc get_view, gpointer data);
