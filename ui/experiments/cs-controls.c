#include "cs-controls.h"

#include "cs-experiment-figure.h"
#include "cs-signals.h"
#include "cs-slider.h"
#include "cs-widgets.h"

#include <glib/gi18n.h>

struct _CsControls {
  GtkBox parent_instance;

  CsSession *session;
  CsControlsKind kind;
  struct {
    gpointer input;  /* a CsSlider, or a row with a button for each choice */
    GtkLabel *hint;  /* below a row */
    GtkWidget *idle; /* says that nothing in sight depends on it */
  } params[CS_MAX_PARAMS];
};

G_DEFINE_FINAL_TYPE(CsControls, cs_controls, GTK_TYPE_BOX)

static guint64
get_value(CsControls *self, guint param)
{
  return cs_session_get_reading(self->session)->values.of[param];
}

static void
show_choice(CsControls *self, guint param)
{
  GtkWidget *button = gtk_widget_get_first_child(self->params[param].input);

  for (guint64 i = get_value(self, param); i > 0; i--)
    button = gtk_widget_get_next_sibling(button);
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), TRUE);
  gtk_label_set_text(self->params[param].hint, gtk_widget_get_tooltip_text(button));
}

/* The plot, the table and Play move values too. */
static void
follow(CsControls *self)
{
  const CsExperiment *experiment = cs_session_get_reading(self->session)->experiment;
  guint shown = cs_view_get_series(cs_session_get_view(self->session, experiment), experiment);

  for (guint i = 0; i < CS_MAX_PARAMS; i++) {
    gboolean is_used = FALSE;

    if (!self->params[i].input)
      continue;
    for (guint series = 0; series < CS_MAX_SERIES; series++)
      is_used |= shown & CS_BIT(series) && cs_experiment_series_uses(experiment, series, i);
    gtk_widget_set_visible(self->params[i].idle, !is_used);
    if (self->params[i].hint)
      show_choice(self, i);
    else if (cs_slider_get_value(self->params[i].input) != get_value(self, i))
      cs_slider_set_value(self->params[i].input, get_value(self, i));
  }
}

/* An input that has been removed can still report, and is then passed over. */
static void
choose(CsControls *self, guint64 value, gpointer input)
{
  for (guint i = 0; i < CS_MAX_PARAMS; i++) {
    if (self->params[i].input != input || get_value(self, i) == value)
      continue;
    cs_session_set_value(self->session, i, value);
    follow(self);
    if (CS_IS_SLIDER(input) && get_value(self, i) != value)
      cs_slider_explain_snap(input);
  }
}

static void
on_toggled(CsControls *self, GtkWidget *button)
{
  guint64 index = 0;

  for (GtkWidget *other = button; (other = gtk_widget_get_prev_sibling(other));)
    index++;
  if (gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button)))
    choose(self, index, gtk_widget_get_parent(button));
}

static void
add_choices(CsControls *self, guint index, const CsParam *param)
{
  GtkBox *box = g_object_new(GTK_TYPE_BOX, "name", param->id, "orientation",
                             GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
  GtkLabel *label = cs_add_label(box, _(param->label), "heading", "tooltip-text", _(param->help),
                                 "wrap", FALSE, NULL);
  gpointer row = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);

  gtk_widget_add_css_class(row, "linked");
  gtk_widget_add_css_class(row, "segmented");
  gtk_accessible_update_relation(row, GTK_ACCESSIBLE_RELATION_LABELLED_BY, label, NULL, -1);
  for (const CsChoice *choice = param->choices; choice->id; choice++) {
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "name", choice->id, "label",
                                     _(choice->label), "tooltip-text", _(choice->help), "group",
                                     gtk_widget_get_first_child(row), NULL);

    cs_connect_while(self, button, "toggled", G_CALLBACK(on_toggled), self);
    gtk_box_append(row, button);
  }
  gtk_box_append(box, row);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(box));
  self->params[index].input = row;
  self->params[index].hint =
      cs_add_label(box, "", "caption", "name", "hint", "max-width-chars", 1, NULL);
}

static void
add_slider(CsControls *self, guint index, const CsExperiment *experiment)
{
  gpointer slider =
      cs_slider_new(&experiment->params[index], cs_session_get_stops(self->session, index));

  if (self->kind == CS_CONTROLS_STRIP)
    cs_slider_lay_flat(slider);
  cs_slider_set_value(slider, get_value(self, index));
  cs_connect_while(self, slider, "changed", G_CALLBACK(choose), self);
  cs_connect_while(self, slider, "held", G_CALLBACK(cs_lab_set_held),
                   cs_session_get_lab(self->session));
  gtk_box_append(GTK_BOX(self), slider);
  self->params[index].input = slider;
}

static void
rebuild(CsControls *self)
{
  const CsExperiment *experiment = cs_session_get_reading(self->session)->experiment;
  guint mask = self->kind == CS_CONTROLS_STRIP  ? CS_BIT(experiment->x_param)
               : self->kind == CS_CONTROLS_MAIN ? experiment->brief.controls
                                                : ~experiment->brief.controls;

  memset(self->params, 0, sizeof self->params);
  cs_remove_children(self);
  for (guint i = 0; i < cs_experiment_count_params(experiment); i++) {
    if (!(mask & CS_BIT(i)))
      continue;
    if (experiment->params[i].choices)
      add_choices(self, i, &experiment->params[i]);
    else
      add_slider(self, i, experiment);
    self->params[i].idle =
        cs_add_label(gtk_widget_get_last_child(GTK_WIDGET(self)),
                     _("It makes no difference to what is in sight."), "caption-heading", "name",
                     "idle", "max-width-chars", 1, NULL);
  }
  follow(self);
}

static void
cs_controls_dispose(GObject *object)
{
  memset(CS_CONTROLS(object)->params, 0, sizeof CS_CONTROLS(object)->params);
  G_OBJECT_CLASS(cs_controls_parent_class)->dispose(object);
}

static void
cs_controls_class_init(CsControlsClass *class)
{
  G_OBJECT_CLASS(class)->dispose = cs_controls_dispose;
}

static void
cs_controls_init(CsControls *self)
{
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 14, NULL);
}

GtkWidget *
cs_controls_new(CsSession *session, CsControlsKind kind)
{
  CsControls *self = g_object_new(CS_TYPE_CONTROLS, "hexpand", kind == CS_CONTROLS_STRIP, NULL);

  self->session = session;
  self->kind = kind;
  cs_connect_while(self, session, "reset", G_CALLBACK(rebuild), self);
  cs_connect_while(self, session, "changed", G_CALLBACK(follow), self);
  rebuild(self);
  return GTK_WIDGET(self);
}
