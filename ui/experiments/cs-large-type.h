/* Type that grows with a widget, for all that has the style class "stage". */
#pragma once

#include <gtk/gtk.h>

typedef struct CsLargeType CsLargeType;

CsLargeType *cs_large_type_new(GtkWidget *widget);
void cs_large_type_free(CsLargeType *type);

/* Catches up with the widget's size. */
void cs_large_type_update(CsLargeType *type);
