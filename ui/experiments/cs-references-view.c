#include "cs-references-view.h"

#include <glib/gi18n.h>

struct _CsReferencesView {
  GtkBox parent_instance;

  CsSession *session;
  guint revision; /* of the session's list, as it is shown */
};

G_DEFINE_FINAL_TYPE(CsReferencesView, cs_references_view, GTK_TYPE_BOX)

static CsSession *
session_of(gpointer widget)
{
  return CS_REFERENCES_VIEW(gtk_widget_get_ancestor(widget, CS_TYPE_REFERENCES_VIEW))->session;
}

static void
on_toggled(GtkCheckButton *check, CsReference *reference)
{
  cs_session_hide_reference(session_of(check), reference, !gtk_check_button_get_active(check));
}

static void
on_renamed(GtkEditable *entry, CsReference *reference)
{
  cs_session_rename_reference(session_of(entry), reference, gtk_editable_get_text(entry));
}

static void
on_remove(GtkButton *button, CsReference *reference)
{
  cs_session_remove_reference(session_of(button), reference);
}

static GtkWidget *
add_part(GtkWidget *row, GtkWidget *part, const char *name, const char *description)
{
  gtk_widget_set_name(part, name);
  gtk_widget_set_tooltip_text(part, description);
  gtk_accessible_update_property(GTK_ACCESSIBLE(part), GTK_ACCESSIBLE_PROPERTY_LABEL, description,
                                 -1);
  gtk_box_append(GTK_BOX(row), part);
  return part;
}

static GtkWidget *
make_row(CsReference *reference)
{
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
  GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "active", !reference->is_hidden, NULL);
  GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", reference->name, "hexpand", TRUE,
                                  "max-length", 100, "width-chars", 1, NULL);
  GtkWidget *remove =
      g_object_new(GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic", "has-frame", FALSE, NULL);
  g_autofree char *origin = cs_provenance_describe(&reference->run->provenance);

  g_signal_connect(add_part(row, check, "shown", _("Show This Reference")), "toggled",
                   G_CALLBACK(on_toggled), reference);
  g_signal_connect(add_part(row, entry, "name", _("Name")), "changed", G_CALLBACK(on_renamed),
                   reference);
  g_signal_connect(add_part(row, remove, "remove", _("Remove This Reference")), "clicked",
                   G_CALLBACK(on_remove), reference);
  gtk_widget_set_tooltip_text(entry, origin);
  return row;
}

/* What an import left out. The tooltip has what does not fit. */
static GtkWidget *
make_notes(const GPtrArray *notes)
{
  g_autoptr(GString) text = g_string_new(NULL);

  for (guint i = 0; i < notes->len; i++)
    g_string_append_printf(text, "%s%s", i > 0 ? " " : "", (const char *)notes->pdata[i]);

  GtkWidget *label = g_object_new(
      GTK_TYPE_LABEL, "name", "notes", "label", text->str, "tooltip-text", text->str, "xalign", 0.0,
      "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 3, "ellipsize", PANGO_ELLIPSIZE_END,
      "max-width-chars", 1, "margin-start", 28, NULL);
  gtk_widget_set_css_classes(label, (const char *[]){"caption", "dim-label", NULL});
  return label;
}

/* Rows point at their references, so this cannot wait for the next frame. */
static void
on_session_changed(CsReferencesView *self)
{
  const GPtrArray *references = cs_session_get_reading(self->session)->references;
  GtkWidget *row = NULL;

  if (self->revision == cs_session_get_references_revision(self->session))
    return;
  self->revision = cs_session_get_references_revision(self->session);
  while ((row = gtk_widget_get_first_child(GTK_WIDGET(self))))
    gtk_box_remove(GTK_BOX(self), row);
  for (guint i = 0; i < references->len; i++) {
    CsReference *reference = references->pdata[i];

    gtk_box_append(GTK_BOX(self), make_row(reference));
    if (reference->run->notes->len > 0)
      gtk_box_append(GTK_BOX(self), make_notes(reference->run->notes));
  }
  gtk_widget_set_visible(GTK_WIDGET(self), references->len > 0);
}

static void
cs_references_view_finalize(GObject *object)
{
  g_clear_object(&CS_REFERENCES_VIEW(object)->session);
  G_OBJECT_CLASS(cs_references_view_parent_class)->finalize(object);
}

static void
cs_references_view_class_init(CsReferencesViewClass *class)
{
  G_OBJECT_CLASS(class)->finalize = cs_references_view_finalize;
}

static void
cs_references_view_init(CsReferencesView *self)
{
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 3, "visible", FALSE, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "references");
}

void
cs_references_view_set_session(CsReferencesView *self, CsSession *session)
{
  self->session = g_object_ref(session);
  g_signal_connect_object(session, "changed", G_CALLBACK(on_session_changed), self,
                          G_CONNECT_SWAPPED);
}
