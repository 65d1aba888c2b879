#include "cs-explanation-view.h"

#include "cs-explain.h"
#include "cs-snippet-dialog.h"
#include "cs-units.h"

#include <glib/gi18n.h>

struct _CsExplanationView {
  GtkBox parent_instance;

  GtkGrid *grid;
  GPtrArray *cells;
  guint n_columns;
  GtkBox *paragraphs;
  GtkWidget *code_button;
  const CsExperiment *experiment;
  guint best_series;
};

G_DEFINE_FINAL_TYPE(CsExplanationView, cs_explanation_view, GTK_TYPE_BOX)

static void
add_cell(CsExplanationView *self, const CsTable *table)
{
  guint row = self->cells->len / table->n_columns;
  guint column = self->cells->len % table->n_columns;
  gboolean is_text = column < table->n_text_columns;
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", is_text ? 0.0 : 1.0, "hexpand", TRUE,
                                  "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  gtk_widget_set_css_classes(
      label, (const char *[]){"caption", row == 0 || is_text ? "dim-label" : "numeric", NULL});
  gtk_grid_attach(self->grid, label, (int)column, (int)row, 1, 1);
  g_ptr_array_add(self->cells, label);
}

/* Labels are reused, since this runs on every frame of a measurement. */
static void
show_table(CsExplanationView *self, const CsTable *table)
{
  gtk_widget_set_visible(GTK_WIDGET(self->grid), table != NULL);
  if (!table)
    return;

  guint kept = table->n_columns == self->n_columns ? table->cells->len : 0;
  while (self->cells->len > kept)
    gtk_grid_remove(self->grid, g_ptr_array_steal_index(self->cells, self->cells->len - 1));
  self->n_columns = table->n_columns;

  for (guint i = 0; i < table->cells->len; i++) {
    if (i == self->cells->len)
      add_cell(self, table);
    gtk_label_set_text(self->cells->pdata[i], table->cells->pdata[i]);
  }
}

static void
show_paragraphs(CsExplanationView *self, const GPtrArray *paragraphs)
{
  GtkWidget *label = gtk_widget_get_first_child(GTK_WIDGET(self->paragraphs));

  for (guint i = 0; label || i < paragraphs->len; i++) {
    if (!label) {
      label = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 0.0, NULL);
      gtk_box_append(self->paragraphs, label);
    }
    g_autofree char *text = cs_bind_units(i < paragraphs->len ? paragraphs->pdata[i] : "");
    gtk_widget_set_visible(label, i < paragraphs->len);
    gtk_label_set_text(GTK_LABEL(label), text);
    label = gtk_widget_get_next_sibling(label);
  }
}

void
cs_explanation_view_show(CsExplanationView *self, const CsReading *reading)
{
  g_autoptr(CsExplanation) explanation = cs_reading_explain(reading);

  if (explanation->paragraphs->len == 0)
    cs_explanation_add(explanation, _("The answer appears here once there are figures for it."));
  show_table(self, explanation->table);
  show_paragraphs(self, explanation->paragraphs);

  if (self->experiment != reading->experiment)
    gtk_widget_set_visible(self->code_button, cs_experiment_has_snippets(reading->experiment));
  self->experiment = reading->experiment;
  self->best_series = explanation->best_series;
}

static void
on_show_code(CsExplanationView *self)
{
  cs_snippet_dialog_present(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), self->experiment,
                            self->best_series);
}

static void
cs_explanation_view_finalize(GObject *object)
{
  g_ptr_array_unref(CS_EXPLANATION_VIEW(object)->cells);
  G_OBJECT_CLASS(cs_explanation_view_parent_class)->finalize(object);
}

static void
cs_explanation_view_class_init(CsExplanationViewClass *class)
{
  G_OBJECT_CLASS(class)->finalize = cs_explanation_view_finalize;
}

static void
cs_explanation_view_init(CsExplanationView *self)
{
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, NULL);
  self->cells = g_ptr_array_new();
  self->grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 3, "column-spacing", 8, NULL);
  self->paragraphs = g_object_new(GTK_TYPE_BOX, "name", "paragraphs", "orientation",
                                  GTK_ORIENTATION_VERTICAL, "spacing", 8, NULL);
  self->code_button =
      g_object_new(GTK_TYPE_BUTTON, "name", "show-code", "label", _("Show the Co_de…"),
                   "use-underline", TRUE, "halign", GTK_ALIGN_START, "visible", FALSE, NULL);
  g_signal_connect_swapped(self->code_button, "clicked", G_CALLBACK(on_show_code), self);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->grid));
  gtk_box_append(GTK_BOX(self), self->code_button);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->paragraphs));
}
