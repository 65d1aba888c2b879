#include "cs-finding-row.h"

#include "cs-demonstration.h"
#include "cs-dialogs.h"
#include "cs-experiments.h"
#include "cs-group-words.h"
#include "cs-program-figure.h"
#include "cs-units.h"
#include "cs-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

#define BAR_HEIGHT 10

enum {
  WHERE,
  WHAT,
  WHY,
  SAVES,
  N_COLUMNS,
};

/* Shares of the longest. */
typedef struct {
  double waiting;
  double whole;
  CsHue hue;
} Bar;

/* The columns' widths follow the page's and not their text, so that all rows agree. */
static GtkWidget *
make_columns(GtkWidget **columns)
{
  static const int spans[N_COLUMNS] = {6, 5, 9, 4};
  GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, NULL);

  for (int i = 0, left = 0; i < N_COLUMNS; left += spans[i++]) {
    columns[i] = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2,
                              "valign", GTK_ALIGN_CENTER, "margin-end", i < SAVES ? 12 : 0, NULL);
    gtk_grid_attach(GTK_GRID(grid), columns[i], left, 0, spans[i], 1);
  }
  return grid;
}

static GtkLabel *
add_label(GtkWidget *box, const char *name, const char *text, const char *style)
{
  g_autofree char *bound = cs_bind_units(text);

  return cs_add_label(box, bound, style, "name", name, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                      "max-width-chars", 4, NULL);
}

static void
draw_bar(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const Bar *bar = data;
  CsTheme theme = cs_desktop_theme();
  double waiting = round(bar->waiting * width);

  cs_set_source_colour(cr, theme.muted_text, CS_SPLIT_ALPHA);
  cairo_rectangle(cr, 0, 0, waiting, height);
  cairo_fill(cr);
  cs_set_source_colour(cr, theme.hues[bar->hue], 1);
  cairo_rectangle(cr, waiting, 0, MAX(round(bar->whole * width) - waiting, 2), height);
  cairo_fill(cr);
}

static double
shown_seconds(const CsGroup *group)
{
  return MAX(group->blocked_seconds, group->gpu_seconds);
}

static void
add_time(GtkWidget *column, const CsDiagnosis *diagnosis, const CsGroup *group)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const char *time = cs_keep(t, cs_format_seconds(shown_seconds(group)));
  double longest = 1e-9;

  for (guint i = 0; i < diagnosis->findings->len; i++)
    longest = MAX(longest, shown_seconds(cs_diagnosis_at(diagnosis, i)->group));

  Bar bar = {group->waiting_seconds / longest, shown_seconds(group) / longest,
             cs_program_hue(group->direction)};
  gtk_box_append(GTK_BOX(column),
                 cs_drawing_new(BAR_HEIGHT, draw_bar, g_memdup2(&bar, sizeof bar), g_free));
  if (group->blocked_seconds < group->gpu_seconds)
    time = cs_keep(t, g_strdup_printf(_("%s on the GPU"), time));
  else if (group->waiting_seconds < 0.05 * group->blocked_seconds)
    time = cs_keep(t, g_strdup_printf(_("%s blocked"), time));
  else
    time = cs_keep(t, g_strdup_printf(_("%s blocked, %s of it waiting"), time,
                                      cs_keep(t, cs_format_percent(group->waiting_seconds /
                                                                   group->blocked_seconds))));
  add_label(column, "time", time, "caption");
}

static void
add_advice(GtkWidget *column, const CsDiagnosis *diagnosis, const CsFinding *finding)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  CsAdvice advice = cs_advice_find(diagnosis->profile, finding);
  const char *more = cs_keep(t, cs_advice_qualify(diagnosis->profile, finding, diagnosis->costs));

  /* Translators: a cause and its remedy. */
  add_label(column, "cause",
            advice.remedy
                ? cs_keep(t, g_strdup_printf(_("%s. %s."), _(advice.cause), _(advice.remedy)))
                : _(advice.cause),
            advice.remedy ? "body" : "dim-label");
  if (more)
    add_label(column, "more", more, "caption");
  if (advice.caution && !advice.code && finding->share > 0)
    add_label(column, "caution", _(advice.caution), "caption");
}

static void
add_saving(GtkWidget *column, const CsProfile *profile, const CsFinding *finding, guint index)
{
  g_autofree char *saved = cs_finding_format_saving(finding, profile);

  gtk_label_set_xalign(add_label(column, "saving", saved, "saving"), 1);
  if (finding->cause != CS_CAUSE_LINK &&
      !cs_finding_demonstrate(finding, cs_experiments, &(CsValues){0}))
    return;

  const char *label = finding->cause == CS_CAUSE_LINK ? _("Check Link") : _("Show Why");
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "name", "demonstrate", "label", label, "halign",
                                   GTK_ALIGN_END, "tooltip-text",
                                   finding->cause == CS_CAUSE_LINK
                                       ? _("Check This Machine")
                                       : _("Open the experiment on this cause, at this size"),
                                   NULL);
  gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))), PANGO_ELLIPSIZE_END);
  gtk_widget_add_css_class(button, "slim");
  gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "u", index);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "program.demonstrate");
  gtk_box_append(GTK_BOX(column), button);
}

static void
on_copy(GtkLabel *code)
{
  cs_copy_text(code, gtk_label_get_text(code), _("Copied the code"));
  gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(GTK_WIDGET(code), GTK_TYPE_POPOVER)));
}

/* A part of the code is not safe, so it is shown whole or not at all. */
static void
add_code(GtkWidget *column, const CsProfile *profile, const CsFinding *finding)
{
  const CsRemedyCode *code = cs_advice_find(profile, finding).code;

  if (!code)
    return;

  g_autofree char *text = cs_remedy_code_write(code, profile->library);
  g_autofree char *caution = cs_advice_caution(profile, finding);
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                10, "width-request", 320, NULL);
  GtkLabel *label = cs_add_label(box, text, "code", "name", "code", "wrap", FALSE, NULL);
  GtkWidget *copy = g_object_new(GTK_TYPE_BUTTON, "name", "copy-code", "label", _("_Copy"),
                                 "use-underline", TRUE, "halign", GTK_ALIGN_END, NULL);
  GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "name", "show-code", "label", _("Code"),
                                   "halign", GTK_ALIGN_END, "popover",
                                   g_object_new(GTK_TYPE_POPOVER, "child", box, NULL), NULL);

  gtk_widget_add_css_class(box, "remedy-code");
  if (caution)
    add_label(box, "caution", caution, "body");
  g_signal_connect_swapped(copy, "clicked", G_CALLBACK(on_copy), label);
  gtk_box_append(GTK_BOX(box), copy);
  gtk_widget_add_css_class(gtk_widget_get_first_child(button), "slim");
  cs_set_accessible_label(button, _("Code"));
  gtk_box_append(GTK_BOX(column), button);
}

GtkWidget *
cs_finding_row_new(const CsDiagnosis *diagnosis, guint index)
{
  const CsFinding *finding = cs_diagnosis_at(diagnosis, index);
  const CsGroup *group = finding->group;
  g_autofree char *site = cs_group_describe_site(group, diagnosis->profile);
  g_autofree char *copies = cs_group_describe_copies(group);
  g_autofree char *tooltip = g_strjoin("\n", group->file, group->detail, NULL);
  GtkWidget *columns[N_COLUMNS];
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", make_columns(columns), NULL);

  add_label(columns[WHERE], "site", site, "heading");
  if (*group->file && *group->detail)
    cs_add_label(columns[WHERE], group->detail, "code", "name", "source", "wrap", FALSE,
                 "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 4, "tooltip-text", tooltip,
                 NULL);
  add_label(columns[WHAT], "copies", copies, "body");
  add_time(columns[WHAT], diagnosis, group);
  add_advice(columns[WHY], diagnosis, finding);
  add_saving(columns[SAVES], diagnosis->profile, finding, index);
  add_code(columns[SAVES], diagnosis->profile, finding);
  cs_set_accessible_label(row, site);
  return row;
}

GtkWidget *
cs_finding_headings_new(void)
{
  const char *headings[N_COLUMNS] = {_("Where"), _("What"), _("Cause and remedy"), _("Saves")};
  GtkWidget *columns[N_COLUMNS];
  GtkWidget *grid = make_columns(columns);

  for (int i = 0; i < N_COLUMNS; i++)
    gtk_label_set_xalign(add_label(columns[i], "heading", headings[i], "caption"),
                         (float)(i == SAVES));
  gtk_widget_add_css_class(grid, "dim-label");
  return grid;
}
