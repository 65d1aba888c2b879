#include "cs-large-type.h"

/* At this size, type has its usual one. */
#define BASE_WIDTH 1020.0
#define BASE_HEIGHT 600.0

struct CsLargeType {
  GtkWidget *widget;
  GtkCssProvider *style;
  int percent;
};

CsLargeType *
cs_large_type_new(GtkWidget *widget)
{
  CsLargeType *type = g_new(CsLargeType, 1);

  *type = (CsLargeType){widget, gtk_css_provider_new()};
  gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                             GTK_STYLE_PROVIDER(type->style),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
  return type;
}

void
cs_large_type_free(CsLargeType *type)
{
  gtk_style_context_remove_provider_for_display(gdk_display_get_default(),
                                                GTK_STYLE_PROVIDER(type->style));
  g_object_unref(type->style);
  g_free(type);
}

void
cs_large_type_update(CsLargeType *type)
{
  double growth = MIN(gtk_widget_get_width(type->widget) / BASE_WIDTH,
                      gtk_widget_get_height(type->widget) / BASE_HEIGHT);
  int percent = 5 * (int)(20 * MAX(growth, 1));

  if (percent == type->percent)
    return;

  g_autofree char *css = g_strdup_printf(".stage { font-size: %d%%; }", percent);
  type->percent = percent;
  gtk_css_provider_load_from_data(type->style, css, -1);
}
