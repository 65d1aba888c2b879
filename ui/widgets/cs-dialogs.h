/* File choosers and error messages. Later versions of GTK and libadwaita replace both, so no other
 * file uses their types. */
#pragma once

#include <gtk/gtk.h>

/* Not called if the user cancels. `paths` ends with NULL. */
typedef void (*CsPathsFunc)(GtkWindow *parent, char **paths);

void cs_choose_files(GtkWindow *parent, const char *title, CsPathsFunc on_chosen);

/* A name that is typed without an ending gets that of `name`. */
void cs_choose_destination(GtkWindow *parent, const char *title, const char *name,
                           CsPathsFunc on_chosen);

/* Neither text is markup. */
void cs_show_error(GtkWindow *parent, const char *heading, const GError *error);

/* Gets "save" or "discard", and nothing if the user cancels. */
void cs_ask_to_save(GtkWindow *parent, void (*on_answer)(GtkWindow *parent, const char *answer));

/* Shows `child` with a Cancel button until the dialog is destroyed. */
GtkWindow *cs_show_waiting(GtkWindow *parent, const char *heading, GtkWidget *child,
                           void (*on_cancel)(GtkWindow *parent));

/* The local paths of a list of GFile, ended by NULL. */
GStrv cs_files_to_paths(GFile **files, guint count);
