#include "cs-explanation-view.h"

#include "cs-units.h"
#include "cs-widgets.h"

#include <glib/gi18n.h>

struct _CsExplanationView {
  GtkBox parent_instance;

  GtkGrid *grid;
  guint n_cells;
  guint n_columns;
  GtkBox *paragraphs;
  GtkBox *orders;
  GtkWidget *orders_caption;
  GtkLabel *terms;
  const CsExperiment *experiment;
};

G_DEFINE_FINAL_TYPE(CsExplanationView, cs_explanation_view, GTK_TYPE_BOX)

/* Labels are reused, since this runs on every frame of a measurement. */
static void
show_table(CsExplanationView *self, const CsTable *table)
{
  gtk_widget_set_visible(GTK_WIDGET(self->grid), table != NULL);
  if (!table)
    return;
  if (table->n_columns != self->n_columns || table->cells->len < self->n_cells)
    cs_remove_children(self->grid);
  self->n_columns = table->n_columns;
  self->n_cells = table->cells->len;

  for (guint i = 0; i < table->cells->len; i++) {
    int row = (int)(i / table->n_columns);
    int column = (int)(i % table->n_columns);
    gboolean is_text = column < (int)table->n_text_columns;
    gpointer label = gtk_grid_get_child_at(self->grid, column, row);

    if (!label) {
      label = cs_add_label(NULL, "", row == 0 || is_text ? "caption dim-label" : "caption numeric",
                           "xalign", is_text ? 0.0 : 1.0, "hexpand", TRUE, "yalign", 1.0, NULL);
      gtk_grid_attach(self->grid, label, column, row, 1, 1);
    }
    gtk_label_set_text(label, table->cells->pdata[i]);
  }
}

static void
show_paragraphs(CsExplanationView *self, const GPtrArray *paragraphs)
{
  GtkWidget *label = gtk_widget_get_first_child(GTK_WIDGET(self->paragraphs));

  for (guint i = 0; label || i < paragraphs->len; i++) {
    if (!label)
      label = cs_add_label(self->paragraphs, "", "", "max-width-chars", 1, NULL);
    gtk_widget_set_visible(label, i < paragraphs->len);
    cs_show_prose(GTK_LABEL(label), i < paragraphs->len ? paragraphs->pdata[i] : NULL);
    label = gtk_widget_get_next_sibling(label);
  }
}

static GtkWidget *
draw_order(const CsOrder *order)
{
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 2,
                               "column-homogeneous", TRUE, NULL);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);

  for (int cell = 0; cell < CS_ORDER_SIDE * CS_ORDER_SIDE; cell++) {
    int row = cell / CS_ORDER_SIDE;
    int column = cell % CS_ORDER_SIDE;
    int turn = order->is_transposed ? column * CS_ORDER_SIDE + row : cell;
    g_autofree char *number = cs_format_count((guint64)turn + 1);
    GtkWidget *label =
        cs_add_label(NULL, number, "caption cell", "xalign", 0.5, "wrap", FALSE, NULL);

    cs_set_class(label, "first", turn < CS_ORDER_SIDE);
    gtk_grid_attach(grid, label, column, row, 1, 1);
  }
  gtk_box_append(GTK_BOX(box), GTK_WIDGET(grid));
  cs_add_label(box, _(order->label), "caption", "xalign", 0.5, NULL);
  return box;
}

static void
show_orders(CsExplanationView *self, const CsExperiment *experiment)
{
  cs_remove_children(self->orders);
  for (gsize i = 0; i < G_N_ELEMENTS(experiment->orders) && experiment->orders[i].label; i++)
    gtk_box_append(self->orders, draw_order(&experiment->orders[i]));
  gtk_widget_set_visible(self->orders_caption, experiment->orders[0].label != NULL);
}

void
cs_explanation_view_show(CsExplanationView *self, const CsExperiment *experiment,
                         const CsExplanation *explanation)
{
  show_table(self, explanation->table);
  show_paragraphs(self, explanation->paragraphs);
  if (self->experiment != experiment)
    show_orders(self, experiment);
  self->experiment = experiment;
  gtk_label_set_text(self->terms, _(experiment->terms));
}

static void
cs_explanation_view_class_init(CsExplanationViewClass *class)
{
}

static void
cs_explanation_view_init(CsExplanationView *self)
{
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, NULL);
  self->grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 3, "column-spacing", 8, NULL);
  self->paragraphs = g_object_new(GTK_TYPE_BOX, "name", "paragraphs", "orientation",
                                  GTK_ORIENTATION_VERTICAL, "spacing", 8, NULL);
  self->orders =
      g_object_new(GTK_TYPE_BOX, "name", "orders", "spacing", 12, "homogeneous", TRUE, NULL);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->grid));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->paragraphs));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->orders));
  self->orders_caption = cs_add_label(
      self, _("Blocks as they lie in memory, numbered in the order in which they start."),
      "caption dim-label", "max-width-chars", 1, NULL);
  self->terms = cs_add_label(self, "", "caption", "max-width-chars", 1, NULL);
}
