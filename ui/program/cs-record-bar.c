#include "cs-record-bar.h"

#include "cs-connection.h"
#include "cs-dialogs.h"
#include "cs-signals.h"
#include "cs-widgets.h"

#include <glib/gi18n.h>

struct _CsRecordBar {
  GtkBox parent_instance;

  CsProgram *program;
  char *folder;

  GtkEditable *command;
  GtkWidget *folder_button;
  GtkLabel *folder_name;
  GtkEntry *far_folder;
  GtkButton *button;
};

G_DEFINE_FINAL_TYPE(CsRecordBar, cs_record_bar, GTK_TYPE_BOX)

/* The name of the machine that the program is to run on, or NULL for this one. */
static const char *
get_host(CsRecordBar *self)
{
  CsConnection *connection = cs_lab_get_connection(cs_program_get_lab(self->program));

  return connection ? cs_connection_get_host(connection) : NULL;
}

static const char *
get_folder(CsRecordBar *self)
{
  return get_host(self) ? gtk_editable_get_text(GTK_EDITABLE(self->far_folder)) : self->folder;
}

static void
update(CsRecordBar *self)
{
  const char *command = gtk_editable_get_text(self->command);
  CsProgramState state = cs_program_get_state(self->program);
  gboolean rests = state == CS_PROGRAM_RESTING;
  g_autofree char *name = g_filename_display_basename(self->folder);
  g_autofree char *path = g_filename_display_name(self->folder);
  g_autofree char *tooltip = g_strdup_printf(_("Run it in “%s”"), path);
  const char *host = get_host(self);
  g_autofree char *hint = g_strdup_printf(_("Folder on %s"), host ? host : "");

  gtk_widget_set_visible(self->folder_button, !host);
  gtk_widget_set_visible(GTK_WIDGET(self->far_folder), host != NULL);
  gtk_entry_set_placeholder_text(self->far_folder, hint);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->far_folder), hint);
  gtk_editable_set_editable(GTK_EDITABLE(self->far_folder), rests);
  gtk_label_set_text(self->folder_name, name);
  gtk_widget_set_tooltip_text(self->folder_button, tooltip);
  gtk_widget_set_sensitive(self->folder_button, rests);
  gtk_editable_set_editable(self->command, rests);
  gtk_button_set_label(self->button,
                       state == CS_PROGRAM_STOPPING ? _("_Kill")
                       : !rests                     ? _("_Stop")
                       : cs_program_has_recorded(self->program, command, get_folder(self))
                           ? _("_Record Again")
                           : _("_Record"));
  cs_set_class(self->button, "suggested-action", rests);
  cs_set_class(self->button, "destructive-action", !rests);
}

static void
on_activated(CsRecordBar *self)
{
  const char *command = gtk_editable_get_text(self->command);

  if (!command[strspn(command, " \t")])
    gtk_widget_grab_focus(GTK_WIDGET(self->command));
  else if (cs_program_get_state(self->program) == CS_PROGRAM_RESTING)
    cs_program_record(self->program, command, get_folder(self));
}

static void
on_clicked(CsRecordBar *self)
{
  if (cs_program_get_state(self->program) == CS_PROGRAM_RESTING)
    on_activated(self);
  else
    cs_program_stop(self->program);
}

static void
set_folder(gpointer data, char **paths)
{
  CsRecordBar *self = data;

  g_free(self->folder);
  self->folder = g_strdup(paths[0]);
  update(self);
}

static void
on_choose_folder(CsRecordBar *self)
{
  cs_choose_folder(cs_window_of(self), _("Run the Program In"), set_folder, self);
}

static void
cs_record_bar_finalize(GObject *object)
{
  g_free(CS_RECORD_BAR(object)->folder);
  G_OBJECT_CLASS(cs_record_bar_parent_class)->finalize(object);
}

static void
cs_record_bar_class_init(CsRecordBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = cs_record_bar_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, CS_RESOURCES "cs-record-bar.ui");
  gtk_widget_class_bind_template_child(widget_class, CsRecordBar, command);
  gtk_widget_class_bind_template_child(widget_class, CsRecordBar, folder_button);
  gtk_widget_class_bind_template_child(widget_class, CsRecordBar, folder_name);
  gtk_widget_class_bind_template_child(widget_class, CsRecordBar, far_folder);
  gtk_widget_class_bind_template_child(widget_class, CsRecordBar, button);
  gtk_widget_class_bind_template_callback(widget_class, on_activated);
  gtk_widget_class_bind_template_callback(widget_class, on_clicked);
  gtk_widget_class_bind_template_callback(widget_class, on_choose_folder);
}

static void
cs_record_bar_init(CsRecordBar *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->folder = g_get_current_dir();
}

void
cs_record_bar_set_program(CsRecordBar *self, CsProgram *program)
{
  self->program = program;
  cs_connect_while(self, program, "changed", G_CALLBACK(update), self);
  cs_connect_while(self, self->command, "changed", G_CALLBACK(update), self);
  cs_connect_while(self, self->far_folder, "changed", G_CALLBACK(update), self);
  cs_connect_while(self, cs_program_get_lab(program), "opened", G_CALLBACK(update), self);
  update(self);
}
