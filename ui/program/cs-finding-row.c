#include "cs-finding-row.h"

#include "cs-demonstration.h"
#include "cs-dialogs.h"
#include "cs-editor.h"
#include "cs-experiments.h"
#include "cs-group-words.h"
#include "cs-units.h"
#include "cs-widgets.h"

#include <glib/gi18n.h>

enum {
  WHERE,
  WHY,
  ACTIONS,
  SAVES,
  N_COLUMNS,
};

/* The page drops its rows before the view that they show. */
typedef struct {
  CsProgram *program;
  const CsDiagnosis *diagnosis;
  const CsFinding *finding;
  guint index;
  GtkWidget *widget;
  GtkWidget *columns[N_COLUMNS];
} Row;

/* The words share what the buttons and the saving leave, so that all rows agree. */
static void
add_columns(Row *row, GtkGrid *line, const CsRowSizes *sizes)
{
  GtkGrid *words = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "hexpand", TRUE, NULL);

  for (int i = 0; i < N_COLUMNS; i++)
    row->columns[i] = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                   GTK_ALIGN_CENTER, "margin-end", i == WHERE ? 12 : 0, NULL);
  gtk_grid_attach(words, row->columns[WHERE], 0, 0, 2, 1);
  gtk_grid_attach(words, row->columns[WHY], 2, 0, 3, 1);
  gtk_grid_attach(line, GTK_WIDGET(words), 1, 0, 1, 1);
  gtk_grid_attach(line, row->columns[ACTIONS], 2, 0, 1, 1);
  gtk_grid_attach(line, row->columns[SAVES], 3, 0, 1, 1);
  gtk_size_group_add_widget(sizes->actions, row->columns[ACTIONS]);
  gtk_size_group_add_widget(sizes->saving, row->columns[SAVES]);
}

static GtkLabel *
add_label(GtkWidget *box, const char *name, const char *text, const char *style)
{
  g_autofree char *bound = cs_bind_units(text);

  return cs_add_label(box, bound, style, "name", name, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                      "max-width-chars", 4, NULL);
}

/* The tick */

static void
on_toggled(const Row *row, GtkCheckButton *box)
{
  cs_program_view_tick(cs_program_get_view(row->program), row->index,
                       gtk_check_button_get_active(box));
  cs_program_touch(row->program);
}

static GtkWidget *
make_tick(Row *row)
{
  gboolean can_be_ticked = cs_finding_can_be_ticked(row->finding);
  GtkWidget *box = g_object_new(GTK_TYPE_CHECK_BUTTON, "name", "tick", "active",
                                cs_program_get_view(row->program)->is_ticked[row->index], "valign",
                                GTK_ALIGN_CENTER, "sensitive", can_be_ticked, NULL);

  gtk_widget_set_opacity(box, can_be_ticked);
  gtk_widget_set_tooltip_text(box, can_be_ticked ? _("Predict the step with this change") : NULL);
  cs_set_accessible_label(box, _("Predict the step with this change"));
  g_signal_connect_swapped(box, "toggled", G_CALLBACK(on_toggled), row);
  return box;
}

/* The site */

static gboolean
on_site(const Row *row)
{
  const CsGroup *group = row->finding->group;
  g_autofree char *path = cs_program_find_file(row->program, group->file);
  const char *colon = strrchr(group->site, ':');

  if (path)
    cs_edit_file(cs_window_of(row->widget), path,
                 colon ? (guint)g_ascii_strtoull(colon + 1, NULL, 10) : 1);
  return TRUE;
}

static void
add_site(Row *row, const char *site)
{
  const CsGroup *group = row->finding->group;
  g_autofree char *path = *group->file ? cs_program_find_file(row->program, group->file) : NULL;
  GtkLabel *label = add_label(row->columns[WHERE], "site", site, "heading");

  if (path) {
    g_autofree char *link = g_markup_printf_escaped("<a href='site' title='%s'>%s</a>",
                                                    _("Open in your text editor"), site);

    gtk_label_set_markup(label, link);
    g_signal_connect_swapped(label, "activate-link", G_CALLBACK(on_site), row);
  }
  if (*group->file && *group->detail)
    cs_add_label(row->columns[WHERE], group->detail, "code", "name", "source", "wrap", FALSE,
                 "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 4, "tooltip-text",
                 group->detail, NULL);
}

/* The cause and its remedy */

static char *
describe_copies(const CsGroup *group, const CsProfile *profile)
{
  g_autofree char *copies = cs_group_describe_copies(group);
  gboolean repeats = cs_group_repeats(group, profile);
  g_autofree char *time = cs_format_seconds(
      MAX(group->blocked_seconds - (repeats ? group->starting_seconds : 0), group->gpu_seconds) /
      (repeats ? profile->steps->total : 1));

  if (group->blocked_seconds < group->gpu_seconds)
    return g_strdup_printf(
        repeats ? _("In all, %s · %s a step on the GPU") : _("%s · %s on the GPU"), copies, time);
  return g_strdup_printf(repeats ? _("In all, %s · blocks the host for %s a step")
                                 : _("%s · blocks the host for %s"),
                         copies, time);
}

/* What to mind goes along as a comment. */
static void
on_copy(const Row *row)
{
  const CsProfile *profile = row->diagnosis->profile;
  g_autofree char *code =
      cs_remedy_code_write(cs_advice_find(profile, row->finding).code, profile->library);
  g_autofree char *caution = cs_advice_caution(profile, row->finding);
  g_autofree char *text =
      caution
          ? g_strdup_printf("%s\n%s %s\n", code, cs_library_comment_mark(profile->library), caution)
          : g_strconcat(code, "\n", NULL);

  cs_copy_text(row->widget, text, _("Copied the code"));
}

/* A part of the code is not safe, so it is shown whole. NULL where there is nothing more to say. */
static GtkWidget *
make_details(const Row *row)
{
  const CsProfile *profile = row->diagnosis->profile;
  g_autoptr(CsTexts) t = cs_texts_new();
  const CsRemedyCode *code = cs_advice_find(profile, row->finding).code;
  const char *caution = code ? cs_keep(t, cs_advice_caution(profile, row->finding)) : NULL;
  const char *more = cs_keep(t, cs_advice_qualify(profile, row->finding, row->diagnosis->costs));

  if (!code && !more)
    return NULL;

  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                10, "width-request", 420, NULL);
  gtk_widget_add_css_class(box, "remedy-code");
  if (code)
    cs_add_label(box, cs_keep(t, cs_remedy_code_write(code, profile->library)), "code", "name",
                 "code", "wrap", FALSE, NULL);
  if (caution)
    add_label(box, "caution", caution, "body");
  if (more)
    add_label(box, "more", more, "body");
  return g_object_new(GTK_TYPE_POPOVER, "child", box, NULL);
}

static GtkWidget *
add_button(GtkWidget *box, const char *name, const char *label, const char *tooltip)
{
  GtkWidget *button =
      g_object_new(GTK_TYPE_BUTTON, "name", name, "label", label, "tooltip-text", tooltip, NULL);

  gtk_box_append(GTK_BOX(box), button);
  return button;
}

static void
add_actions(Row *row)
{
  const CsFinding *finding = row->finding;
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 4, NULL);
  GtkWidget *details = make_details(row);
  GtkWidget *why = NULL;

  if (cs_advice_find(row->diagnosis->profile, finding).code)
    g_signal_connect_swapped(
        add_button(box, "copy-code", _("Copy Code"), _("Copy the remedy’s code")), "clicked",
        G_CALLBACK(on_copy), row);
  if (finding->cause == CS_CAUSE_LINK)
    why = add_button(box, "demonstrate", _("Check Link"), _("Check This Machine"));
  else if (cs_finding_demonstrate(finding, cs_experiments, &(CsValues){0}))
    why = add_button(box, "demonstrate", _("Show Why"),
                     _("Open the experiment on this cause, at this size"));
  if (why) {
    gtk_actionable_set_action_target(GTK_ACTIONABLE(why), "u", row->index);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(why), "program.demonstrate");
  }
  if (details) {
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "name", "details", "popover", details,
                                     "tooltip-text", _("Details"), NULL);

    cs_set_accessible_label(button, _("Details"));
    gtk_box_append(GTK_BOX(box), button);
  }
  gtk_box_append(GTK_BOX(row->columns[ACTIONS]), box);
}

static void
add_saving(const Row *row)
{
  const CsFinding *finding = row->finding;
  gboolean repeats = cs_group_repeats(finding->group, row->diagnosis->profile);

  if (finding->remedy && finding->share == 0)
    cs_add_label(row->columns[SAVES], _("counted above"), "caption", "wrap", FALSE, "halign",
                 GTK_ALIGN_END, NULL);
  if (!finding->remedy || !(finding->seconds > 0))
    return;

  g_autofree char *time = cs_format_seconds(repeats ? finding->step_seconds : finding->seconds);
  const char *note = finding->remedy->is_upper_bound
                         ? (repeats ? _("at most, a step") : _("saved at most"))
                         : (repeats ? _("saved a step") : _("saved in all"));
  cs_add_label(row->columns[SAVES], time, "saving", "name", "saving", "wrap", FALSE, "halign",
               GTK_ALIGN_END, NULL);
  cs_add_label(row->columns[SAVES], note, "caption", "wrap", FALSE, "halign", GTK_ALIGN_END, NULL);
}

GtkWidget *
cs_finding_row_new(CsProgram *program, guint index, const CsRowSizes *sizes)
{
  const CsDiagnosis *diagnosis = cs_program_get_view(program)->diagnosis;
  const CsFinding *finding = cs_diagnosis_at(diagnosis, index);
  g_autofree char *site = cs_group_describe_site(finding->group, diagnosis->profile);
  g_autofree char *advice = cs_advice_summarise(diagnosis->profile, finding);
  g_autofree char *copies = describe_copies(finding->group, diagnosis->profile);
  CsAdvice whole = cs_advice_find(diagnosis->profile, finding);
  GtkGrid *line = g_object_new(GTK_TYPE_GRID, "column-spacing", 8, NULL);
  Row *row = g_new(Row, 1);

  *row = (Row){program, diagnosis, finding, index,
               g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", line, NULL)};
  g_object_set_data_full(G_OBJECT(row->widget), "row", row, g_free);
  gtk_grid_attach(line, make_tick(row), 0, 0, 1, 1);
  add_columns(row, line, sizes);
  add_site(row, site);
  add_label(row->columns[WHY], "cause", advice, "body");
  add_label(row->columns[WHY], "copies", copies, "caption");
  if (whole.caution && !whole.code && finding->share > 0)
    add_label(row->columns[WHY], "caution", _(whole.caution), "caption");
  add_actions(row);
  add_saving(row);
  cs_set_accessible_label(row->widget, site);
  return row->widget;
}

guint
cs_finding_row_get_index(GtkListBoxRow *row)
{
  return ((const Row *)g_object_get_data(G_OBJECT(row), "row"))->index;
}
