/* One finding: a box to tick its remedy, where it is, its cause, and what the remedy saves. */
#pragma once

#include "cs-program.h"

#include <gtk/gtk.h>

/* What the rows of one list share. */
typedef struct {
  GtkSizeGroup *actions;
  GtkSizeGroup *saving;
} CsRowSizes;

/* A GtkListBoxRow, for the program's present view. It uses the action program.demonstrate. */
GtkWidget *cs_finding_row_new(CsProgram *program, guint index, const CsRowSizes *sizes);

guint cs_finding_row_get_index(GtkListBoxRow *row);
