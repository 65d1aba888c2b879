#include "cs-segmented.h"

#include <glib/gi18n.h>

struct _CsSegmented {
  GtkBox parent_instance;

  const CsParam *param;
  GPtrArray *buttons;
  GtkLabel *hint;
  guint selected;
};

G_DEFINE_FINAL_TYPE(CsSegmented, cs_segmented, GTK_TYPE_BOX)

static guint changed_signal;

static void
on_toggled(GtkToggleButton *button, CsSegmented *self)
{
  if (gtk_toggle_button_get_active(button) && button != self->buttons->pdata[self->selected]) {
    guint index = 0;

    g_ptr_array_find(self->buttons, button, &index);
    cs_segmented_set_selected(self, index);
    g_signal_emit(self, changed_signal, 0);
  }
}

static void
cs_segmented_finalize(GObject *object)
{
  g_ptr_array_unref(CS_SEGMENTED(object)->buttons);
  G_OBJECT_CLASS(cs_segmented_parent_class)->finalize(object);
}

static void
cs_segmented_class_init(CsSegmentedClass *class)
{
  G_OBJECT_CLASS(class)->finalize = cs_segmented_finalize;
  changed_signal = g_signal_new("changed", CS_TYPE_SEGMENTED, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void
cs_segmented_init(CsSegmented *self)
{
  self->buttons = g_ptr_array_new();
}

GtkWidget *
cs_segmented_new(const CsParam *param)
{
  CsSegmented *self = g_object_new(CS_TYPE_SEGMENTED, "name", param->id, "orientation",
                                   GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", _(param->label), "tooltip-text",
                                  _(param->help), "xalign", 0.0, NULL);
  GtkWidget *row = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);

  self->param = param;
  self->hint =
      g_object_new(GTK_TYPE_LABEL, "name", "hint", "wrap", TRUE, "max-width-chars", 1, "xalign",
                   0.0, "css-classes", (const char *[]){"caption", "dim-label", NULL}, NULL);
  gtk_widget_add_css_class(label, "heading");
  gtk_widget_add_css_class(row, "linked");
  gtk_widget_add_css_class(row, "segmented");
  gtk_accessible_update_relation(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_RELATION_LABELLED_BY, label,
                                 NULL, -1);
  gtk_box_append(GTK_BOX(self), label);
  gtk_box_append(GTK_BOX(self), row);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->hint));

  for (const CsChoice *choice = param->choices; choice->id; choice++) {
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "name", choice->id, "label",
                                     _(choice->label), "tooltip-text", _(choice->help), NULL);

    if (self->buttons->len > 0)
      gtk_toggle_button_set_group(GTK_TOGGLE_BUTTON(button), self->buttons->pdata[0]);
    g_signal_connect(button, "toggled", G_CALLBACK(on_toggled), self);
    g_ptr_array_add(self->buttons, button);
    gtk_box_append(GTK_BOX(row), button);
  }
  cs_segmented_set_selected(self, (guint)param->initial);
  return GTK_WIDGET(self);
}

guint
cs_segmented_get_selected(CsSegmented *self)
{
  return self->selected;
}

void
cs_segmented_set_selected(CsSegmented *self, guint index)
{
  self->selected = index;
  gtk_label_set_text(self->hint, _(self->param->choices[index].help));
  gtk_toggle_button_set_active(self->buttons->pdata[index], TRUE);
}
