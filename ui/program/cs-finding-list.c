#include "cs-finding-list.h"

#include "cs-finding-row.h"
#include "cs-signals.h"
#include "cs-widgets.h"

#include <glib/gi18n.h>

/* Beyond these, only a finding that is chosen or ticked has a row. So thousands cost nothing. */
#define MAX_ROWS 30

struct _CsFindingList {
  GtkBox parent_instance;

  CsProgram *program;
  GtkListBox *rows;
  GtkExpander *fold;
  gboolean is_filling; /* the list is being set, and not by the user */
};

G_DEFINE_FINAL_TYPE(CsFindingList, cs_finding_list, GTK_TYPE_BOX)

static void
name_fold(CsFindingList *self, const CsProgramView *shown)
{
  guint count = shown->diagnosis->findings->len - shown->n_main;
  gboolean has_start_up = FALSE;

  for (guint i = shown->n_main; i < shown->diagnosis->findings->len; i++)
    has_start_up |= cs_diagnosis_at(shown->diagnosis, i)->group->phase == CS_PHASE_START_UP;

  g_autofree char *label = g_strdup_printf(
      has_start_up ? _("Start-up and smaller findings (%u)") : _("Smaller findings (%u)"), count);
  gtk_expander_set_label(self->fold, label);
  gtk_widget_set_tooltip_text(
      GTK_WIDGET(self->fold),
      count > MAX_ROWS ? _("The list has the largest findings, and the CSV has all.") : NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->fold), count > 0);
}

/* Returns whether the chosen finding has a row. */
static gboolean
select_chosen(CsFindingList *self, const CsProgramView *shown)
{
  GtkListBoxRow *row = NULL;

  for (int i = 0; (row = gtk_list_box_get_row_at_index(self->rows, i)); i++)
    if (cs_finding_row_get_index(row) == shown->chosen)
      break;
  self->is_filling = TRUE;
  gtk_list_box_select_row(self->rows, row);
  self->is_filling = FALSE;
  return row != NULL;
}

static void
fill(CsFindingList *self)
{
  const CsProgramView *shown = cs_program_get_view(self->program);
  guint count = shown->n_main + (gtk_expander_get_expanded(self->fold) ? MAX_ROWS : 0);
  g_autoptr(GtkSizeGroup) actions = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
  g_autoptr(GtkSizeGroup) saving = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);

  self->is_filling = TRUE;
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->rows, 0));)
    gtk_list_box_remove(self->rows, GTK_WIDGET(row));
  for (guint i = 0; i < shown->diagnosis->findings->len; i++)
    if (i < count || i == shown->chosen || shown->is_ticked[i])
      gtk_list_box_append(self->rows,
                          cs_finding_row_new(self->program, i, &(CsRowSizes){actions, saving}));
  gtk_widget_set_visible(GTK_WIDGET(self), gtk_list_box_get_row_at_index(self->rows, 0) != NULL);
  select_chosen(self, shown);
  name_fold(self, shown);
}

static void
follow_choice(CsFindingList *self)
{
  const CsProgramView *shown = cs_program_get_view(self->program);

  if (shown && shown->chosen != CS_NONE && !select_chosen(self, shown))
    fill(self);
}

static void
on_row_selected(CsFindingList *self, GtkListBoxRow *row)
{
  if (!row || self->is_filling || gtk_widget_in_destruction(GTK_WIDGET(self->rows)))
    return;
  cs_program_view_choose(cs_program_get_view(self->program), cs_finding_row_get_index(row));
  cs_program_touch(self->program);
}

static void
cs_finding_list_class_init(CsFindingListClass *class)
{
}

static void
cs_finding_list_init(CsFindingList *self)
{
  self->rows = g_object_new(GTK_TYPE_LIST_BOX, "name", "findings", "show-separators", TRUE,
                            "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  cs_set_accessible_label(self->rows, _("Findings"));
  g_signal_connect_swapped(self->rows, "row-selected", G_CALLBACK(on_row_selected), self);
  gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "findings");
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->rows));
}

void
cs_finding_list_set_program(CsFindingList *self, CsProgram *program, GtkExpander *fold)
{
  self->program = program;
  self->fold = fold;
  cs_connect_while(self, program, "diagnosed", G_CALLBACK(fill), self);
  cs_connect_while(self, program, "changed", G_CALLBACK(follow_choice), self);
  cs_connect_while(self, fold, "notify::expanded", G_CALLBACK(fill), self);
}
