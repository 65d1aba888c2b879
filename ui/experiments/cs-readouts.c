#include "cs-readouts.h"

#include "cs-curves.h"
#include "cs-plot-view.h"
#include "cs-units.h"

#include <glib/gi18n.h>

typedef struct {
  GtkWidget *card;
  GtkLabel *title;
  GtkLabel *value;
  GtkLabel *detail;
  GtkLabel *remark;
  GtkLabel *comparison;
  guint32 colour;
} Readout;

struct _CsReadouts {
  GtkBox parent_instance;

  Readout readouts[CS_MAX_READOUTS];
};

G_DEFINE_FINAL_TYPE(CsReadouts, cs_readouts, GTK_TYPE_BOX)

static void
colour_title(Readout *readout, guint32 rgb)
{
  if (rgb == readout->colour)
    return;

  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  pango_attr_list_insert(
      attributes,
      pango_attr_foreground_new((rgb >> 16) * 257, (rgb >> 8 & 0xff) * 257, (rgb & 0xff) * 257));
  gtk_label_set_attributes(readout->title, attributes);
  readout->colour = rgb;
}

/* It always names the size, so that a figure cannot be taken for another N's. */
static char *
describe_point(const CsReading *reading, const CsReadoutSpec *spec, const CsPoint *point)
{
  g_autoptr(CsTexts) t = cs_texts_new();

  if (!point)
    return g_strdup("");
  if (!cs_point_has_value(point))
    return g_strdup(point->note ? _(point->note) : "");

  if (spec->quantity != CS_QUANTITY_RATE) {
    const char *n =
        cs_keep(t, cs_param_format(&reading->experiment->params[0], reading->values.of[0]));

    return g_strdup_printf(
        spec->quantity == CS_QUANTITY_TIME ? _("at N = %s") : _("per round at N = %s"), n);
  }
  return g_strdup_printf(
      cs_reading_counts_traffic(reading, spec->series) ? _("%s of traffic in %s") : _("%s in %s"),
      cs_keep(t, cs_format_bytes(cs_reading_bytes(reading, spec->series, point))),
      cs_keep(t, cs_format_seconds(point->seconds.median)));
}

static void
show_readout(Readout *readout, const CsReadoutSpec *spec, const CsReading *reading)
{
  const CsExperiment *experiment = reading->experiment;
  const CsPoint *point = cs_reading_point(reading, spec->series);
  g_autofree char *value = cs_quantity_format(
      spec->quantity, cs_reading_quantity(reading, spec->series, spec->quantity));
  g_autofree char *detail = describe_point(reading, spec, point);
  g_autofree char *remark = experiment->remark && cs_point_has_value(point)
                                ? experiment->remark(reading, spec->series)
                                : NULL;
  g_autofree char *comparison =
      cs_point_has_value(point) ? cs_reference_compare(reading, spec->series) : NULL;

  gtk_widget_set_visible(GTK_WIDGET(readout->comparison), reading->references->len > 0);
  gtk_label_set_text(readout->comparison, comparison ? comparison : "");
  gtk_widget_set_tooltip_text(GTK_WIDGET(readout->comparison), comparison);
  gtk_widget_set_name(readout->card, experiment->series[spec->series].id);
  colour_title(readout, cs_plot_view_get_theme().hues[experiment->series[spec->series].hue]);
  gtk_label_set_text(readout->title, _(spec->label));
  gtk_label_set_text(readout->value, value);
  gtk_label_set_text(readout->detail, detail);
  gtk_label_set_text(readout->remark, remark ? remark : "");
}

void
cs_readouts_show(CsReadouts *self, const CsReading *current, const CsReading *answered)
{
  for (guint i = 0; i < CS_MAX_READOUTS; i++) {
    const CsReadoutSpec *spec = &current->experiment->readouts[i];
    Readout *readout = &self->readouts[i];
    gboolean is_behind = !cs_reading_point(current, spec->series);

    gtk_widget_set_visible(readout->card, spec->label != NULL);
    if (!spec->label)
      continue;
    show_readout(readout, spec, is_behind ? answered : current);
    if (is_behind)
      gtk_widget_add_css_class(readout->card, "behind");
    else
      gtk_widget_remove_css_class(readout->card, "behind");
  }
}

static void
cs_readouts_class_init(CsReadoutsClass *class)
{
}

/* `classes` are separated by spaces. */
static GtkLabel *
add_label(GtkWidget *card, const char *name, const char *classes)
{
  g_auto(GStrv) css_classes = g_strsplit(classes, " ", -1);
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "name", name, "css-classes", css_classes,
                                  "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  gtk_box_append(GTK_BOX(card), label);
  return GTK_LABEL(label);
}

static void
cs_readouts_init(CsReadouts *self)
{
  gtk_box_set_homogeneous(GTK_BOX(self), TRUE);
  gtk_widget_add_css_class(GTK_WIDGET(self), "readouts");

  for (Readout *readout = self->readouts; readout < self->readouts + CS_MAX_READOUTS; readout++) {
    readout->card = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_add_css_class(readout->card, "readout");
    readout->title = add_label(readout->card, "label", "caption-heading");
    readout->value = add_label(readout->card, "value", "value numeric");
    readout->detail = add_label(readout->card, "detail", "caption numeric");
    readout->remark = add_label(readout->card, "remark", "caption numeric dim-label");
    readout->comparison = add_label(readout->card, "comparison", "caption numeric dim-label");
    gtk_box_append(GTK_BOX(self), readout->card);
  }
}
