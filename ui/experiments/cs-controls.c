#include "cs-controls.h"

#include "cs-segmented.h"
#include "cs-slider.h"

#include <glib/gi18n.h>

struct _CsControls {
  GtkBox parent_instance;

  CsSession *session;
  GtkWidget *params[CS_MAX_PARAMS]; /* a CsSlider or a CsSegmented each */
  GtkWidget *counting;
  GtkWidget *axis;
  gboolean is_brief;
};

G_DEFINE_FINAL_TYPE(CsControls, cs_controls, GTK_TYPE_BOX)

static guint axis_changed_signal;

static const CsParam counting_param = {
    "counting", N_("Device bytes"), N_("How the bytes of a copy within the device are counted"),
    .choices = (const CsChoice[]){
        {"once", N_("Once"), N_("Count the payload once, as nvbandwidth does")},
        {"traffic", N_("Read + write"),
         N_("Count reads plus writes, as data sheets and bandwidthTest do")},
        {NULL},
    }};

static const CsParam axis_param = {
    "axis", N_("Throughput"), N_("The scale of the throughput axes"),
    .choices = (const CsChoice[]){
        {"linear", N_("Linear"), N_("Shows how close large sizes come to the peak")},
        {"logarithmic", N_("Log"), N_("Shows the small sizes, which vanish on a linear axis")},
        {NULL},
    }};

static void
show_value(CsControls *self, guint param)
{
  guint64 value = cs_session_get_reading(self->session)->values.of[param];

  if (CS_IS_SLIDER(self->params[param]))
    cs_slider_set_value(CS_SLIDER(self->params[param]), value);
  else
    cs_segmented_set_selected(CS_SEGMENTED(self->params[param]), (guint)value);
}

static guint64
value_of(GtkWidget *control)
{
  return CS_IS_SLIDER(control) ? cs_slider_get_value(CS_SLIDER(control))
                               : cs_segmented_get_selected(CS_SEGMENTED(control));
}

static void
on_param_changed(GtkWidget *control, CsControls *self)
{
  guint64 value = value_of(control);

  for (guint i = 0; i < CS_MAX_PARAMS; i++) {
    if (self->params[i] != control)
      continue;
    cs_session_set_value(self->session, i, value);
    if (cs_session_get_reading(self->session)->values.of[i] == value)
      continue;
    show_value(self, i);
    if (CS_IS_SLIDER(control))
      cs_slider_explain_snap(CS_SLIDER(control));
  }
}

static void
on_counting_changed(CsSegmented *control, CsControls *self)
{
  cs_session_set_counts_traffic(self->session, cs_segmented_get_selected(control) == 1);
}

static void
on_axis_changed(CsSegmented *control, CsControls *self)
{
  g_signal_emit(self, axis_changed_signal, 0, cs_segmented_get_selected(control) == 1);
}

static gboolean
plots_rates(const CsExperiment *experiment)
{
  for (guint i = 0; i < CS_MAX_PANELS && experiment->panels[i].title; i++)
    if (experiment->panels[i].quantity == CS_QUANTITY_RATE)
      return TRUE;
  return FALSE;
}

static void
show_switches(CsControls *self)
{
  const CsExperiment *experiment = cs_session_get_reading(self->session)->experiment;

  gtk_widget_set_visible(self->counting,
                         !self->is_brief && cs_experiment_offers_counting(experiment));
  gtk_widget_set_visible(self->axis, !self->is_brief && plots_rates(experiment));
}

/* The plot, the table and Play move values too. */
static void
follow(CsControls *self)
{
  for (guint i = 0; i < CS_MAX_PARAMS && self->params[i]; i++)
    if (value_of(self->params[i]) != cs_session_get_reading(self->session)->values.of[i])
      show_value(self, i);
}

static void
rebuild(CsControls *self)
{
  const CsExperiment *experiment = cs_session_get_reading(self->session)->experiment;

  for (guint i = 0; i < CS_MAX_PARAMS; i++)
    if (self->params[i])
      gtk_box_remove(GTK_BOX(self), g_steal_pointer(&self->params[i]));

  for (guint i = 0; i < cs_experiment_count_params(experiment); i++) {
    const CsParam *param = &experiment->params[i];

    self->params[i] = param->choices ? cs_segmented_new(param)
                                     : cs_slider_new(param, cs_session_get_stops(self->session, i));
    show_value(self, i);
    g_signal_connect(self->params[i], "changed", G_CALLBACK(on_param_changed), self);
    if (CS_IS_SLIDER(self->params[i]))
      g_signal_connect_object(self->params[i], "held", G_CALLBACK(cs_lab_set_held),
                              cs_session_get_lab(self->session), G_CONNECT_SWAPPED);
    gtk_box_insert_child_after(GTK_BOX(self), self->params[i], i > 0 ? self->params[i - 1] : NULL);
  }
  show_switches(self);
}

static void
cs_controls_dispose(GObject *object)
{
  CsControls *self = CS_CONTROLS(object);

  memset(self->params, 0, sizeof self->params);
  g_clear_object(&self->session);
  G_OBJECT_CLASS(cs_controls_parent_class)->dispose(object);
}

static void
cs_controls_class_init(CsControlsClass *class)
{
  G_OBJECT_CLASS(class)->dispose = cs_controls_dispose;
  axis_changed_signal = g_signal_new("axis-changed", CS_TYPE_CONTROLS, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

static GtkWidget *
add_switch(CsControls *self, const CsParam *param, GCallback on_changed)
{
  GtkWidget *control = cs_segmented_new(param);

  g_signal_connect(control, "changed", on_changed, self);
  gtk_box_append(GTK_BOX(self), control);
  return control;
}

static void
cs_controls_init(CsControls *self)
{
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10, NULL);
  self->counting = add_switch(self, &counting_param, G_CALLBACK(on_counting_changed));
  self->axis = add_switch(self, &axis_param, G_CALLBACK(on_axis_changed));
}

void
cs_controls_set_session(CsControls *self, CsSession *session)
{
  self->session = g_object_ref(session);
  g_signal_connect_object(session, "reset", G_CALLBACK(rebuild), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(session, "changed", G_CALLBACK(follow), self, G_CONNECT_SWAPPED);
  rebuild(self);
}

void
cs_controls_set_brief(CsControls *self, gboolean is_brief)
{
  self->is_brief = is_brief;
  show_switches(self);
}

void
cs_controls_set_switches(CsControls *self, gboolean counts_traffic, gboolean has_log_rates)
{
  cs_segmented_set_selected(CS_SEGMENTED(self->counting), counts_traffic ? 1 : 0);
  cs_segmented_set_selected(CS_SEGMENTED(self->axis), has_log_rates ? 1 : 0);
  on_counting_changed(CS_SEGMENTED(self->counting), self);
  on_axis_changed(CS_SEGMENTED(self->axis), self);
}
