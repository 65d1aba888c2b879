#include "cs-controls.h"

#include "cs-glue.h"
#include "cs-segmented.h"
#include "cs-slider.h"

struct _CsControls {
  GtkBox parent_instance;

  CsSession *session;
  GtkWidget *params[CS_MAX_PARAMS]; /* a CsSlider or a CsSegmented each */
  gboolean is_strip;
};

G_DEFINE_FINAL_TYPE(CsControls, cs_controls, GTK_TYPE_BOX)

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

  for (guint i = 0; i < (self->is_strip ? 1 : cs_experiment_count_params(experiment)); i++) {
    const CsParam *param = &experiment->params[i];
    /* As on the plots' axis. */
    gboolean marks_sizes =
        param->element_bytes && (experiment->x_bytes || i != experiment->x_param);

    self->params[i] =
        param->choices ? cs_segmented_new(param)
                       : cs_slider_new(param, cs_session_get_stops(self->session, i), marks_sizes);
    if (self->is_strip)
      cs_slider_lay_flat(CS_SLIDER(self->params[i]));
    show_value(self, i);
    g_signal_connect(self->params[i], "changed", G_CALLBACK(on_param_changed), self);
    if (CS_IS_SLIDER(self->params[i]))
      g_signal_connect_object(self->params[i], "held", G_CALLBACK(cs_lab_set_held),
                              cs_session_get_lab(self->session), G_CONNECT_SWAPPED);
    gtk_box_append(GTK_BOX(self), self->params[i]);
  }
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
}

static void
cs_controls_init(CsControls *self)
{
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 14, NULL);
}

void
cs_controls_set_session(CsControls *self, CsSession *session)
{
  self->session = g_object_ref(session);
  cs_connect_while(self, session, "reset", G_CALLBACK(rebuild), self);
  cs_connect_while(self, session, "changed", G_CALLBACK(follow), self);
  rebuild(self);
}

GtkWidget *
cs_controls_new_strip(CsSession *session)
{
  CsControls *self = g_object_new(CS_TYPE_CONTROLS, "hexpand", TRUE, NULL);

  self->is_strip = TRUE;
  cs_controls_set_session(self, session);
  return GTK_WIDGET(self);
}
