#include "cs-readouts.h"

#include "cs-card.h"

/* In the type's usual size. Below it, four cards stand in two rows. */
#define NARROW_WIDTH 860

struct _CsReadouts {
  GtkGrid parent_instance;

  const CsExperiment *experiment;
  gboolean is_narrow;
  GtkWidget *cards[CS_MAX_READOUTS];
};

G_DEFINE_FINAL_TYPE(CsReadouts, cs_readouts, GTK_TYPE_GRID)

static void
rebuild(CsReadouts *self)
{
  const CsReadoutSpec *specs = self->experiment->readouts;
  int columns = self->is_narrow && specs[CS_MAX_READOUTS - 1].label ? 2 : CS_MAX_READOUTS;

  for (int i = 0; i < CS_MAX_READOUTS; i++) {
    if (self->cards[i])
      gtk_grid_remove(GTK_GRID(self), g_steal_pointer(&self->cards[i]));
    if (!specs[i].label)
      continue;
    self->cards[i] = cs_card_new(self->experiment, &specs[i]);
    cs_card_set_narrow(CS_CARD(self->cards[i]), self->is_narrow);
    gtk_grid_attach(GTK_GRID(self), self->cards[i], i % columns, i / columns, 1, 1);
  }
}

void
cs_readouts_show(CsReadouts *self, const CsReading *current, const CsReading *answered)
{
  gboolean is_narrow = gtk_widget_get_width(GTK_WIDGET(self)) < NARROW_WIDTH;

  if (self->experiment != current->experiment || self->is_narrow != is_narrow) {
    self->experiment = current->experiment;
    self->is_narrow = is_narrow;
    rebuild(self);
  }
  for (guint i = 0; i < CS_MAX_READOUTS && self->cards[i]; i++)
    cs_card_show(CS_CARD(self->cards[i]), current, answered);
}

static void
cs_readouts_class_init(CsReadoutsClass *class)
{
}

static void
cs_readouts_init(CsReadouts *self)
{
  g_object_set(self, "column-homogeneous", TRUE, "hexpand", TRUE, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "readouts");
}
