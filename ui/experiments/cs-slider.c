#include "cs-slider.h"

#include "cs-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

#define MIN_ENTRY_LENGTH 8

struct _CsSlider {
  GtkBox parent_instance;

  const CsParam *param;
  GArray *stops;
  guint64 value;
  gboolean is_showing; /* the scale is being set, and not by the user */

  GtkLabel *label;
  GtkEntry *entry;
  GtkScale *scale; /* its value is the binary logarithm */
  GtkLabel *hint;
  GtkBox *presets;
};

G_DEFINE_FINAL_TYPE(CsSlider, cs_slider, GTK_TYPE_BOX)

static guint changed_signal;
static guint held_signal;

/* Plain digits: "1 Mi" is easily taken for the size that stands beside it. */
static char *
format_value(guint64 value)
{
  return g_strdup_printf("%" G_GUINT64_FORMAT, value);
}

static void
show_hint(CsSlider *self, const char *text, gboolean is_error)
{
  cs_show_prose(self->hint, text);
  cs_set_class(self->hint, "error", is_error);
  cs_set_class(self->entry, "error", is_error);
}

void
cs_slider_set_value(CsSlider *self, guint64 value)
{
  const CsParam *param = self->param;
  g_autofree char *text = format_value(value);
  g_autofree char *hint = param->describe ? param->describe(value) : g_strdup(_(param->help));

  self->value = value;
  self->is_showing = TRUE;
  gtk_range_set_value(GTK_RANGE(self->scale), cs_octave_of(value));
  self->is_showing = FALSE;
  /* A screen reader would otherwise speak the logarithm. */
  gtk_accessible_update_property(
      GTK_ACCESSIBLE(self->scale), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, text,
      GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, (double)value, GTK_ACCESSIBLE_PROPERTY_VALUE_MIN,
      (double)MIN(value, cs_numbers_at(self->stops, 0)), GTK_ACCESSIBLE_PROPERTY_VALUE_MAX,
      (double)MAX(value, cs_numbers_at(self->stops, self->stops->len - 1)), -1);
  gtk_editable_set_text(GTK_EDITABLE(self->entry), text);
  gtk_editable_set_position(GTK_EDITABLE(self->entry), -1);
  show_hint(self, hint, FALSE);
}

void
cs_slider_explain_snap(CsSlider *self)
{
  g_autofree char *hint =
      g_strdup_printf(_("%s (the nearest in the saved run)"), gtk_label_get_text(self->hint));

  show_hint(self, hint, FALSE);
}

static void
choose(CsSlider *self, guint64 value)
{
  cs_slider_set_value(self, value);
  g_signal_emit(self, changed_signal, 0, value);
}

static void
on_scale_moved(CsSlider *self)
{
  double value = exp2(gtk_range_get_value(GTK_RANGE(self->scale)));

  if (!self->is_showing)
    choose(self, cs_numbers_at(self->stops, cs_numbers_nearest(self->stops, value)));
}

/* The stops are unevenly spaced, so no fixed increment would take an arrow key to the next. */
static gboolean
on_scale_asked(CsSlider *self, GtkScrollType scroll, double position)
{
  guint next = 0;

  if (scroll == GTK_SCROLL_STEP_FORWARD) {
    while (next < self->stops->len && cs_numbers_at(self->stops, next) <= self->value)
      next++;
  } else if (scroll == GTK_SCROLL_STEP_BACKWARD) {
    next = self->stops->len - 1;
    while (next > 0 && cs_numbers_at(self->stops, next) >= self->value)
      next--;
  } else {
    return GDK_EVENT_PROPAGATE;
  }

  if (next < self->stops->len)
    choose(self, cs_numbers_at(self->stops, next));
  return GDK_EVENT_STOP;
}

static void
on_entered(CsSlider *self)
{
  g_autoptr(GError) error = NULL;
  guint64 value = 0;

  if (cs_param_parse(self->param, gtk_editable_get_text(GTK_EDITABLE(self->entry)), &value, &error))
    choose(self, value);
  else
    show_hint(self, error->message, TRUE);
}

static gboolean
is_edited(CsSlider *self)
{
  g_autofree char *shown = format_value(self->value);

  return !g_str_equal(shown, gtk_editable_get_text(GTK_EDITABLE(self->entry)));
}

static void
on_entry_left(CsSlider *self)
{
  if (is_edited(self))
    on_entered(self);
}

static gboolean
revert(GtkWidget *widget, GVariant *arguments, gpointer data)
{
  gboolean was_edited = is_edited(CS_SLIDER(widget));

  cs_slider_set_value(CS_SLIDER(widget), CS_SLIDER(widget)->value);
  return was_edited;
}

static void
cs_slider_finalize(GObject *object)
{
  g_array_unref(CS_SLIDER(object)->stops);
  G_OBJECT_CLASS(cs_slider_parent_class)->finalize(object);
}

static void
cs_slider_class_init(CsSliderClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = cs_slider_finalize;
  changed_signal = g_signal_new("changed", CS_TYPE_SLIDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_UINT64);
  held_signal = g_signal_new("held", CS_TYPE_SLIDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                             G_TYPE_NONE, 1, G_TYPE_BOOLEAN);

  gtk_widget_class_add_binding(widget_class, GDK_KEY_Escape, 0, revert, NULL);
  gtk_widget_class_set_template_from_resource(widget_class, CS_RESOURCES "cs-slider.ui");
  gtk_widget_class_bind_template_child(widget_class, CsSlider, label);
  gtk_widget_class_bind_template_child(widget_class, CsSlider, entry);
  gtk_widget_class_bind_template_child(widget_class, CsSlider, scale);
  gtk_widget_class_bind_template_child(widget_class, CsSlider, hint);
  gtk_widget_class_bind_template_child(widget_class, CsSlider, presets);
  gtk_widget_class_bind_template_callback(widget_class, on_scale_moved);
  gtk_widget_class_bind_template_callback(widget_class, on_scale_asked);
  gtk_widget_class_bind_template_callback(widget_class, on_entered);
  gtk_widget_class_bind_template_callback(widget_class, on_entry_left);
}

/* GtkRange has no signal for this, only the style class. */
static void
on_scale_styled(CsSlider *self)
{
  g_signal_emit(self, held_signal, 0,
                gtk_widget_has_css_class(GTK_WIDGET(self->scale), "dragging"));
}

static void
cs_slider_init(CsSlider *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  g_signal_connect_swapped(self->scale, "notify::css-classes", G_CALLBACK(on_scale_styled), self);
}

static void
on_preset(GtkButton *button, const guint64 *value)
{
  choose(CS_SLIDER(gtk_widget_get_ancestor(GTK_WIDGET(button), CS_TYPE_SLIDER)), *value);
}

static void
add_preset(CsSlider *self, const guint64 *value)
{
  g_autofree char *text = format_value(*value);
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", text, "name", text, NULL);

  g_signal_connect(button, "clicked", G_CALLBACK(on_preset), (gpointer)value);
  gtk_box_append(self->presets, button);
  gtk_widget_set_visible(GTK_WIDGET(self->presets), TRUE);
}

GtkWidget *
cs_slider_new(const CsParam *param, const GArray *stops)
{
  CsSlider *self = g_object_new(CS_TYPE_SLIDER, "name", param->id, NULL);
  guint64 first = cs_numbers_at(stops, 0);
  guint64 last = cs_numbers_at(stops, stops->len - 1);

  self->param = param;
  self->stops = g_array_copy((GArray *)stops);
  gtk_label_set_text(self->label, _(param->label));
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->label), _(param->help));

  g_autofree char *longest = format_value(last);
  int length = (int)MAX(strlen(longest), MIN_ENTRY_LENGTH);
  g_object_set(self->entry, "width-chars", length, "max-width-chars", length, NULL);

  self->is_showing = TRUE;
  gtk_range_set_range(GTK_RANGE(self->scale), cs_octave_of(first), cs_octave_of(last));
  self->is_showing = FALSE;
  /* A saved run may hold only one value. */
  gtk_widget_set_visible(GTK_WIDGET(self->scale), first < last);
  for (guint i = 0; i < CS_MAX_PRESETS && param->presets[i]; i++)
    add_preset(self, &param->presets[i]);
  return GTK_WIDGET(self);
}

void
cs_slider_lay_flat(CsSlider *self)
{
  g_object_set(self, "orientation", GTK_ORIENTATION_HORIZONTAL, "spacing", 18, NULL);
  g_object_set(gtk_widget_get_parent(GTK_WIDGET(self->label)), "hexpand", FALSE, "valign",
               GTK_ALIGN_CENTER, "spacing", 8, NULL);
  gtk_widget_set_hexpand(GTK_WIDGET(self->scale), TRUE);
}

guint64
cs_slider_get_value(CsSlider *self)
{
  return self->value;
}
