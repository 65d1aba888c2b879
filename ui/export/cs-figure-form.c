#include "cs-figure-form.h"

#include "cs-figure-edit.h"
#include "cs-widgets.h"

#include <glib/gi18n.h>

struct _CsFigureForm {
  AdwPreferencesGroup parent_instance;

  CsFigureFunc make_figure;
  gpointer data;
  CsView view;
  CsFigure *usual;     /* with the view's panels, but all their series and their own texts */
  gboolean is_filling; /* the rows are being set, and not by the user */

  GtkEditable *title;
  AdwComboRow *panel;
  AdwComboRow *preset;
  GtkSwitch *answer;
  GtkSwitch *footer;
  GtkEntry *width;
  GtkEntry *height;
  GtkEntry *type_size;
  GtkSpinButton *scale;
  AdwComboRow *edited_panel;
  GtkEditable *panel_title;
  GtkEditable *x_label;
  GtkEntry *x_limits;
  GtkEditable *y_label;
  GtkEntry *y_limits;
  AdwExpanderRow *series;
  GtkEditable *series_labels[CS_MAX_SERIES];
  GtkCheckButton *series_checks[CS_MAX_SERIES];
  GtkSwitch *marker;
  GtkSwitch *dark;
};

G_DEFINE_FINAL_TYPE(CsFigureForm, cs_figure_form, ADW_TYPE_PREFERENCES_GROUP)

static guint changed_signal;

static GtkWidget *
row_of(gpointer widget)
{
  return gtk_widget_get_ancestor(widget, ADW_TYPE_PREFERENCES_ROW);
}

/* An entry keeps what is wrong with its text as its tooltip. */
static void
set_problem(GtkEntry *entry, const GError *error)
{
  gtk_widget_set_tooltip_text(GTK_WIDGET(entry), error ? error->message : NULL);
  cs_set_class(entry, "error", error != NULL);
}

const char *
cs_figure_form_get_problem(CsFigureForm *self)
{
  GtkEntry *entries[] = {self->width, self->height, self->type_size, self->x_limits,
                         self->y_limits};
  const char *problem = NULL;

  for (gsize i = 0; !problem && i < G_N_ELEMENTS(entries); i++)
    problem = gtk_widget_get_tooltip_text(GTK_WIDGET(entries[i]));
  return problem;
}

/* NULL if the figure has no panel. */
static const CsPanel *
get_edited_panel(CsFigureForm *self)
{
  guint place = adw_combo_row_get_selected(self->edited_panel);

  return place < self->usual->n_panels ? &self->usual->panels[place] : NULL;
}

static const char *
find_usual_label(CsFigureForm *self, guint series)
{
  for (const CsPanel *panel = self->usual->panels;
       panel < self->usual->panels + self->usual->n_panels; panel++)
    for (guint i = 0; i < panel->n_curves; i++)
      if (panel->curves[i].series == series)
        return panel->curves[i].label;
  return NULL;
}

/* From the view to the rows */

/* A row without a usual text is for something that the figure lacks. */
static void
fill_text(GtkEditable *row, const char *typed, const char *usual)
{
  gtk_widget_set_visible(GTK_WIDGET(row), usual != NULL);
  gtk_editable_set_text(row, typed ? typed : usual ? usual : "");
}

/* Takes over `text`, which may be NULL. */
static void
fill_entry(GtkEntry *entry, char *text)
{
  gtk_editable_set_text(GTK_EDITABLE(entry), text ? text : "");
  set_problem(entry, NULL);
  g_free(text);
}

static void
fill_size(CsFigureForm *self)
{
  const CsImageOptions *image = &self->view.image;

  fill_entry(self->width, image->width_mm > 0 ? g_strdup_printf("%.5g mm", image->width_mm) : NULL);
  fill_entry(self->height,
             image->height_mm > 0 ? g_strdup_printf("%.5g mm", image->height_mm) : NULL);
  fill_entry(self->type_size,
             image->type_points > 0 ? g_strdup_printf("%.3g pt", image->type_points) : NULL);
}

static void
fill_axis(const CsPanel *panel, gboolean is_y, const CsAxisView *view, GtkEditable *label,
          GtkEntry *limits)
{
  const CsAxis *axis = cs_panel_get_axis(panel, is_y);

  fill_text(label, view->label, axis ? axis->label : NULL);
  fill_entry(limits,
             axis && view->max > 0 ? cs_axis_format_limits(axis, view->min, view->max) : NULL);
  gtk_widget_set_visible(row_of(limits), axis && cs_panel_takes_limits(panel));
  if (axis) {
    g_autofree char *example = g_strdup_printf(_("Such as %s"), cs_axis_suggest_limits(axis));

    adw_action_row_set_subtitle(ADW_ACTION_ROW(row_of(limits)), example);
  }
}

static void
fill_axes(CsFigureForm *self)
{
  const CsPanel *panel = get_edited_panel(self);

  if (!panel)
    return;

  const CsPanelView *view = &self->view.panels[panel->index];
  fill_text(self->panel_title, view->title, panel->title);
  fill_axis(panel, FALSE, &view->x, self->x_label, self->x_limits);
  fill_axis(panel, TRUE, &view->y, self->y_label, self->y_limits);
}

/* All that depends on which panels are shown. */
static void
fill_panels(CsFigureForm *self)
{
  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
  CsView plain = self->view;
  gboolean has_marker = FALSE;

  plain.hidden_series = 0;
  plain.hides_marker = FALSE;
  memset(plain.series_labels, 0, sizeof plain.series_labels);
  g_clear_pointer(&self->usual, cs_figure_free);
  self->usual = self->make_figure(self->data, &plain);

  for (guint i = 0; i < self->usual->n_panels; i++) {
    /* Small plots share one panel's settings. */
    if (i == 0 || self->usual->panels[i].index != self->usual->panels[i - 1].index)
      gtk_string_list_append(titles, self->usual->panels[i].title);
    has_marker |= self->usual->panels[i].marker.label != NULL;
  }
  adw_combo_row_set_model(self->edited_panel, G_LIST_MODEL(titles));
  gtk_widget_set_visible(GTK_WIDGET(self->edited_panel),
                         g_list_model_get_n_items(G_LIST_MODEL(titles)) > 1);
  gtk_widget_set_visible(row_of(self->marker), has_marker);
  gtk_widget_set_visible(GTK_WIDGET(self->series), cs_figure_get_series(self->usual) != 0);
  fill_text(self->title, self->view.title, self->usual->title ? self->usual->title : "");
  fill_axes(self);
  for (guint i = 0; i < CS_MAX_SERIES; i++) {
    fill_text(self->series_labels[i], self->view.series_labels[i], find_usual_label(self, i));
    gtk_check_button_set_active(self->series_checks[i], !(self->view.hidden_series & CS_BIT(i)));
    if (find_usual_label(self, i)) {
      adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self->series_labels[i]),
                                    self->usual->series[i].id);
      cs_set_accessible_label(self->series_checks[i], _(self->usual->series[i].label));
    }
  }
}

void
cs_figure_form_fill(CsFigureForm *self, CsFigureFunc make_figure, gpointer data,
                    const char *const *panels, const CsView *view)
{
  g_autoptr(GtkStringList) list =
      gtk_string_list_new((const char *const[]){view->is_brief ? _("Main") : _("All"), NULL});

  self->make_figure = make_figure;
  self->data = data;
  self->view = *view;
  self->is_filling = TRUE;
  for (; *panels; panels++)
    gtk_string_list_append(list, _(*panels));
  adw_combo_row_set_model(self->panel, G_LIST_MODEL(list));
  adw_combo_row_set_selected(self->panel, view->only_panel);
  adw_combo_row_set_selected(self->preset, view->image.preset);
  gtk_widget_set_visible(row_of(self->answer), view->is_brief);
  gtk_switch_set_active(self->answer, !view->hides_answer);
  gtk_switch_set_active(self->footer, !view->hides_footer);
  gtk_switch_set_active(self->marker, !view->hides_marker);
  gtk_switch_set_active(self->dark, view->image.is_dark);
  fill_size(self);
  fill_panels(self);
  self->is_filling = FALSE;
}

void
cs_figure_form_suggest_size(CsFigureForm *self, const CsImageSize *size)
{
  g_autofree char *width = g_strdup_printf("%.0f mm", size->width_points * CS_MM_PER_POINT);
  g_autofree char *height = g_strdup_printf("%.0f mm", size->height_points * CS_MM_PER_POINT);
  g_autofree char *type_size = g_strdup_printf("%.2g pt", size->type_points);

  gtk_entry_set_placeholder_text(self->width, width);
  gtk_entry_set_placeholder_text(self->height, height);
  gtk_entry_set_placeholder_text(self->type_size, type_size);
  self->is_filling = TRUE;
  gtk_spin_button_set_value(self->scale, size->scale);
  self->is_filling = FALSE;
}

const CsView *
cs_figure_form_get_view(CsFigureForm *self)
{
  return &self->view;
}

/* From a row to the view. Each changes only its own part, so that a zoom keeps all its digits. */

static const char *
read_text(GtkEditable *row, const char *usual)
{
  const char *text = gtk_editable_get_text(row);

  return g_strcmp0(text, usual) == 0 ? NULL : cs_view_text(text);
}

static void
read_entry(CsFigureForm *self, GtkEntry *entry)
{
  g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry))));
  const CsPanel *panel = get_edited_panel(self);
  CsImageOptions *image = &self->view.image;
  g_autoptr(GError) error = NULL;

  if (entry == self->width)
    cs_parse_length(_("the width"), text, &image->width_mm, &error);
  else if (entry == self->height)
    cs_parse_length(_("the height"), text, &image->height_mm, &error);
  else if (entry == self->type_size)
    cs_parse_type_size(_("the type size"), text, &image->type_points, &error);
  else if (panel && entry == self->x_limits)
    cs_axis_parse_limits(&panel->x, _("the x limits"), text, &self->view.panels[panel->index].x,
                         &error);
  else if (panel)
    cs_axis_parse_limits(&panel->y, _("the y limits"), text, &self->view.panels[panel->index].y,
                         &error);
  set_problem(entry, error);
}

static void
read_label(CsFigureForm *self, GtkEditable *row)
{
  const CsPanel *panel = get_edited_panel(self);
  CsView *view = &self->view;

  if (row == self->title)
    view->title = read_text(row, self->usual->title);
  else if (panel && row == self->panel_title)
    view->panels[panel->index].title = read_text(row, panel->title);
  else if (panel && row == self->x_label)
    view->panels[panel->index].x.label = read_text(row, panel->x.label);
  else if (panel && row == self->y_label)
    view->panels[panel->index].y.label = read_text(row, panel->y.label);
  for (guint i = 0; i < CS_MAX_SERIES; i++)
    if (row == self->series_labels[i])
      view->series_labels[i] = read_text(row, find_usual_label(self, i));
}

static void
read_switches(CsFigureForm *self)
{
  self->view.hides_footer = !gtk_switch_get_active(self->footer);
  self->view.hides_marker = !gtk_switch_get_active(self->marker);
  self->view.image.is_dark = gtk_switch_get_active(self->dark);
  self->view.hidden_series = 0;
  for (guint i = 0; i < CS_MAX_SERIES; i++)
    self->view.hidden_series |= gtk_check_button_get_active(self->series_checks[i]) ? 0 : CS_BIT(i);
}

static void
on_changed(GtkWidget *widget)
{
  CsFigureForm *self = CS_FIGURE_FORM(gtk_widget_get_ancestor(widget, CS_TYPE_FIGURE_FORM));
  gpointer source = widget;

  if (!self || !self->usual || self->is_filling)
    return;
  self->is_filling = TRUE;
  if (source == self->panel) {
    self->view.only_panel = adw_combo_row_get_selected(self->panel);
    fill_panels(self);
  } else if (source == self->answer) {
    self->view.hides_answer = !gtk_switch_get_active(self->answer);
    fill_panels(self);
  } else if (source == self->preset) {
    self->view.image = (CsImageOptions){adw_combo_row_get_selected(self->preset),
                                        .is_dark = self->view.image.is_dark};
    fill_size(self);
  } else if (source == self->edited_panel) {
    fill_axes(self);
  } else if (source == self->scale) {
    self->view.image.scale = gtk_spin_button_get_value(self->scale);
  } else if (GTK_IS_ENTRY(widget)) {
    read_entry(self, source);
  } else if (ADW_IS_ENTRY_ROW(widget)) {
    read_label(self, source);
  } else {
    read_switches(self);
  }
  self->is_filling = FALSE;
  g_signal_emit(self, changed_signal, 0);
}

/* Making the rows */

/* `parent` is the form or an expander. */
static gpointer
add_row(gpointer parent, GType type, const char *name, const char *title)
{
  GtkWidget *row = g_object_new(type, "name", name, "title", title, "use-underline",
                                type != ADW_TYPE_ENTRY_ROW, NULL);

  if (ADW_IS_EXPANDER_ROW(parent))
    adw_expander_row_add_row(parent, row);
  else
    adw_preferences_group_add(parent, row);
  if (ADW_IS_ENTRY_ROW(row) || ADW_IS_COMBO_ROW(row))
    g_signal_connect(row, ADW_IS_ENTRY_ROW(row) ? "changed" : "notify::selected",
                     G_CALLBACK(on_changed), NULL);
  return row;
}

/* Returns the control, which stands at the end of a new row. */
static gpointer
add_control(gpointer parent, GType type, const char *name, const char *title, const char *signal)
{
  GtkWidget *control = g_object_new(type, "name", name, "valign", GTK_ALIGN_CENTER, NULL);
  AdwActionRow *row = add_row(parent, ADW_TYPE_ACTION_ROW, NULL, title);

  adw_action_row_add_suffix(row, control);
  adw_action_row_set_activatable_widget(row, control);
  g_signal_connect(control, signal, G_CALLBACK(on_changed), NULL);
  return control;
}

static GtkEntry *
add_entry(gpointer parent, const char *name, const char *title, int length, const char *placeholder)
{
  GtkEntry *entry = add_control(parent, GTK_TYPE_ENTRY, name, title, "changed");

  g_object_set(entry, "width-chars", length, "max-width-chars", length, "placeholder-text",
               placeholder, NULL);
  return entry;
}

static void
add_size(CsFigureForm *self)
{
  gpointer size = add_row(self, ADW_TYPE_EXPANDER_ROW, "size", _("Si_ze"));

  self->width = add_entry(size, "width", _("_Width"), 9, NULL);
  self->height = add_entry(size, "height", _("_Height"), 9, NULL);
  self->type_size = add_entry(size, "type-size", _("_Type Size"), 9, NULL);
  self->scale =
      add_control(size, GTK_TYPE_SPIN_BUTTON, "scale", _("_Scale of a PNG"), "value-changed");
  g_object_set(self->scale, "width-chars", 3, "digits", 1, NULL);
  gtk_spin_button_set_increments(self->scale, 0.5, 0);
  gtk_spin_button_set_range(self->scale, CS_MIN_IMAGE_SCALE, CS_MAX_IMAGE_SCALE);
}

static void
add_axes(CsFigureForm *self)
{
  gpointer axes = add_row(self, ADW_TYPE_EXPANDER_ROW, "axes", _("A_xes"));

  self->edited_panel = add_row(axes, ADW_TYPE_COMBO_ROW, "edited-panel", _("Panel"));
  self->panel_title = add_row(axes, ADW_TYPE_ENTRY_ROW, "panel-title", _("Panel Title"));
  self->x_label = add_row(axes, ADW_TYPE_ENTRY_ROW, "x-label", _("X Label"));
  self->x_limits = add_entry(axes, "x-limits", _("X Limits"), 13, _("Automatic"));
  self->y_label = add_row(axes, ADW_TYPE_ENTRY_ROW, "y-label", _("Y Label"));
  self->y_limits = add_entry(axes, "y-limits", _("Y Limits"), 13, _("Automatic"));
}

static void
add_series(CsFigureForm *self)
{
  self->series = add_row(self, ADW_TYPE_EXPANDER_ROW, "series", _("Se_ries"));
  for (guint i = 0; i < CS_MAX_SERIES; i++) {
    gpointer row = add_row(self->series, ADW_TYPE_ENTRY_ROW, "series-label", "");
    gpointer check = g_object_new(GTK_TYPE_CHECK_BUTTON, "name", "series-shown", "valign",
                                  GTK_ALIGN_CENTER, NULL);

    self->series_labels[i] = row;
    self->series_checks[i] = check;
    adw_preferences_row_set_use_markup(row, FALSE);
    adw_entry_row_add_prefix(row, check);
    g_signal_connect(check, "toggled", G_CALLBACK(on_changed), NULL);
  }
}

/* The object */

static void
cs_figure_form_dispose(GObject *object)
{
  g_clear_pointer(&CS_FIGURE_FORM(object)->usual, cs_figure_free);
  G_OBJECT_CLASS(cs_figure_form_parent_class)->dispose(object);
}

static void
cs_figure_form_class_init(CsFigureFormClass *class)
{
  G_OBJECT_CLASS(class)->dispose = cs_figure_form_dispose;
  changed_signal = g_signal_new("changed", CS_TYPE_FIGURE_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void
cs_figure_form_init(CsFigureForm *self)
{
  g_autoptr(GtkStringList) presets =
      gtk_string_list_new((const char *const[]){_("Page"), _("Paper column"), _("Slide"), NULL});

  self->title = add_row(self, ADW_TYPE_ENTRY_ROW, "figure-title", _("Title"));
  self->panel = add_row(self, ADW_TYPE_COMBO_ROW, "panel", _("P_anels"));
  self->preset = add_row(self, ADW_TYPE_COMBO_ROW, "preset", _("_Made For"));
  adw_combo_row_set_model(self->preset, G_LIST_MODEL(presets));
  self->answer =
      add_control(self, GTK_TYPE_SWITCH, "answer", _("Answer and Cards"), "notify::active");
  self->footer = add_control(self, GTK_TYPE_SWITCH, "footer", _("_Footer"), "notify::active");
  add_size(self);
  add_axes(self);
  add_series(self);
  self->marker = add_control(self, GTK_TYPE_SWITCH, "marker", _("Marker at _N"), "notify::active");
  self->dark = add_control(self, GTK_TYPE_SWITCH, "dark", _("_Dark"), "notify::active");
}
