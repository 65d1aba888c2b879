#include "cs-window.h"

#include "cs-actions.h"
#include "cs-animation-export.h"
#include "cs-connect-dialog.h"
#include "cs-experiments-page.h"
#include "cs-exports.h"
#include "cs-help.h"
#include "cs-machine-page.h"
#include "cs-opening.h"
#include "cs-program-page.h"
#include "cs-recent.h"
#include "cs-saving.h"
#include "cs-settings.h"
#include "cs-shortcuts.h"
#include "cs-signals.h"
#include "cs-status.h"
#include "cs-widgets.h"

#include <glib/gi18n.h>

/* Of a source's name in the header bar, in characters. */
#define MIN_NAME_LENGTH 4
#define MAX_NAME_LENGTH 26

struct _CsWindow {
  AdwApplicationWindow parent_instance;

  CsSession *session;
  CsRefresh refresh;
  gboolean is_resetting;        /* the chooser is being set, and not by the user */
  gconstpointer noticed_source; /* another source gets its notice, though this one's was closed */
  GtkRecentManager *recent;
  CsOpening *opening;

  GtkDropDown *source_chooser;
  GMenu *recent_menu;
  GtkWidget *toasts;
  GtkWidget *header;
  GtkWidget *switcher;
  GtkStack *pages;
  GtkLabel *replay_notice;
  GtkWidget *connect;
  GtkLabel *loss_notice;
  GtkWidget *reconnect;
  CsExperimentsPage *experiments;
  CsProgramPage *program;
  CsMachinePage *check;
};

G_DEFINE_FINAL_TYPE(CsWindow, cs_window, ADW_TYPE_APPLICATION_WINDOW)

static void
refresh(GtkWidget *widget)
{
  CsWindow *self = CS_WINDOW(widget);
  const char *loss = cs_lab_get_loss(cs_session_get_lab(self->session));
  CsSourceItem *source = cs_session_get_source(self->session);
  CsConnection *connection = cs_session_get_connection(self->session);
  gboolean is_remote = source && cs_source_item_get_connection(source);
  gboolean shows_fleet = cs_action_is_on(self, "check") && cs_session_get_fleet(self->session);
  /* In a presentation, the figure's footer names a saved run. A program's page says it too. */
  gboolean has_notice = cs_action_is_on(self, "notice") && gtk_widget_get_visible(self->header) &&
                        !cs_action_is_on(self, "program") && !shows_fleet;

  cs_show_notice(gtk_widget_get_parent(GTK_WIDGET(self->replay_notice)), self->replay_notice,
                 has_notice ? cs_status_describe_replay(self->session) : NULL);
  gtk_widget_set_visible(self->connect, cs_session_get_fallback_reason(self->session) != NULL);
  gtk_widget_set_visible(self->reconnect, is_remote);
  cs_action_enable(self, "disconnect", connection && !cs_connection_get_error(connection));
  cs_show_notice(gtk_widget_get_parent(GTK_WIDGET(self->loss_notice)), self->loss_notice,
                 g_strdup(loss));
}

/* The source */

static void
on_reset(CsWindow *self)
{
  GListModel *sources = cs_session_get_sources(self->session);
  CsSourceItem *source = cs_session_get_source(self->session);
  guint position = 0;

  if (source != self->noticed_source)
    cs_action_show(self, "notice", TRUE);
  self->noticed_source = source;
  self->is_resetting = TRUE;
  if (source && g_list_store_find(G_LIST_STORE(sources), source, &position))
    gtk_drop_down_set_selected(self->source_chooser, position);
  self->is_resetting = FALSE;
  gtk_widget_set_visible(GTK_WIDGET(self->source_chooser), source != NULL);
}

static void
on_source_chosen(CsWindow *self)
{
  CsSourceItem *item = gtk_drop_down_get_selected_item(self->source_chooser);

  if (!self->session || self->is_resetting || !item)
    return;
  if (cs_source_item_get_kind(item) != CS_SOURCE_CONNECT) {
    cs_session_set_source(self->session, item);
    return;
  }
  on_reset(self);
  cs_window_connect(self, NULL);
}

/* The session's sources, and last of all the way to more. */
static void
fill_chooser(CsWindow *self, CsSession *session)
{
  g_autoptr(CsSourceItem) invitation = cs_source_item_new_connect();
  g_autoptr(GListStore) last = g_list_store_new(CS_TYPE_SOURCE_ITEM);
  GListStore *parts = g_list_store_new(G_TYPE_LIST_MODEL);

  g_list_store_append(last, invitation);
  g_list_store_append(parts, cs_session_get_sources(session));
  g_list_store_append(parts, last);

  g_autoptr(GListModel) all = G_LIST_MODEL(gtk_flatten_list_model_new(G_LIST_MODEL(parts)));
  gtk_drop_down_set_model(self->source_chooser, all);
}

/* Actions */

static void
on_page(GSimpleAction *action, GVariant *state, gpointer data)
{
  CsWindow *self = data;
  gpointer page = g_str_equal(g_action_get_name(G_ACTION(action)), "check") ? (gpointer)self->check
                                                                            : self->program;

  gtk_stack_set_visible_child(self->pages, g_variant_get_boolean(state) ? page : self->experiments);
}

static void
on_page_shown(CsWindow *self)
{
  gpointer page = self->session ? gtk_stack_get_visible_child(self->pages) : NULL;

  if (!page)
    return;
  cs_action_show(self, "check", page == self->check);
  cs_action_show(self, "program", page == self->program);
  cs_refresh_queue(&self->refresh);
}

static void
on_present(GSimpleAction *action, GVariant *state, gpointer data)
{
  CsWindow *self = data;
  gboolean is_on = g_variant_get_boolean(state);

  g_simple_action_set_state(action, state);
  g_object_set(self, "fullscreened", is_on, NULL);
  gtk_widget_set_visible(self->header, !is_on);
  if (is_on)
    cs_action_set(self, "check", FALSE);
  cs_refresh_queue(&self->refresh);
  cs_experiments_page_set_presenting(self->experiments, is_on);
}

static gboolean
stop_presenting(GtkWidget *widget, GVariant *arguments, gpointer data)
{
  if (!cs_action_is_on(widget, "present"))
    return FALSE;
  cs_action_set(widget, "present", FALSE);
  return TRUE;
}

static void
on_connect(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cs_window_connect(data, NULL);
}

static void
on_reconnect(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CsConnection *connection = cs_session_get_connection(CS_WINDOW(data)->session);

  /* Where only the GPU was lost, the agent still holds it, and perhaps a place in a queue. */
  if (connection)
    cs_connection_close(connection);
  cs_window_connect(data, connection ? cs_connection_get_command(connection) : NULL);
}

static void
on_disconnect(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CsConnection *connection = cs_session_get_connection(CS_WINDOW(data)->session);

  if (connection)
    cs_connection_close(connection);
}

static void
on_help(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cs_help_show(data);
}

/* The object */

static void
cs_window_dispose(GObject *object)
{
  CsSession *session = g_steal_pointer(&CS_WINDOW(object)->session);

  g_clear_object(&CS_WINDOW(object)->recent);
  G_OBJECT_CLASS(cs_window_parent_class)->dispose(object);
  /* Not before the pages have gone. */
  g_clear_object(&session);
}

static void
cs_window_unrealize(GtkWidget *widget)
{
  CsWindow *self = CS_WINDOW(widget);

  cs_settings_save(GTK_WINDOW(self), self->session);
  GTK_WIDGET_CLASS(cs_window_parent_class)->unrealize(widget);
}

static void
cs_window_class_init(CsWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = cs_window_dispose;
  widget_class->unrealize = cs_window_unrealize;

  g_type_ensure(CS_TYPE_EXPERIMENTS_PAGE);
  g_type_ensure(CS_TYPE_MACHINE_PAGE);
  g_type_ensure(CS_TYPE_PROGRAM_PAGE);
  g_type_ensure(CS_TYPE_SOURCE_ITEM);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Escape, 0, stop_presenting, NULL);
  gtk_widget_class_set_template_from_resource(widget_class, CS_RESOURCES "cs-window.ui");
  gtk_widget_class_bind_template_child(widget_class, CsWindow, source_chooser);
  gtk_widget_class_bind_template_child(widget_class, CsWindow, recent_menu);
  gtk_widget_class_bind_template_child(widget_class, CsWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, CsWindow, header);
  gtk_widget_class_bind_template_child(widget_class, CsWindow, switcher);
  gtk_widget_class_bind_template_child(widget_class, CsWindow, pages);
  gtk_widget_class_bind_template_child(widget_class, CsWindow, replay_notice);
  gtk_widget_class_bind_template_child(widget_class, CsWindow, connect);
  gtk_widget_class_bind_template_child(widget_class, CsWindow, loss_notice);
  gtk_widget_class_bind_template_child(widget_class, CsWindow, reconnect);
  gtk_widget_class_bind_template_child(widget_class, CsWindow, experiments);
  gtk_widget_class_bind_template_child(widget_class, CsWindow, program);
  gtk_widget_class_bind_template_child(widget_class, CsWindow, check);
  gtk_widget_class_bind_template_callback(widget_class, on_page_shown);
  gtk_widget_class_bind_template_callback(widget_class, on_source_chosen);
}

/* So that the header bar fits half a screen in any language. */
static void
let_shrink(GtkWidget *switcher)
{
  gtk_box_layout_set_homogeneous(GTK_BOX_LAYOUT(gtk_widget_get_layout_manager(switcher)), FALSE);
  for (GtkWidget *button = gtk_widget_get_first_child(switcher); button;
       button = gtk_widget_get_next_sibling(button))
    gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))),
                            PANGO_ELLIPSIZE_END);
}

static void
cs_window_init(CsWindow *self)
{
  static const GActionEntry entries[] = {
      {"check", .state = "false", .change_state = on_page},
      {"program", .state = "false", .change_state = on_page},
      {"present", .state = "false", .change_state = on_present},
      {"notice", .state = "true"},
      {"connect", on_connect},
      {"reconnect", on_reconnect},
      {"disconnect", on_disconnect},
      {"help", on_help},
  };

  self->refresh = (CsRefresh){GTK_WIDGET(self), refresh};
  gtk_widget_init_template(GTK_WIDGET(self));
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  g_signal_connect_swapped(self, "action-state-changed::notice", G_CALLBACK(cs_refresh_queue),
                           &self->refresh);
  self->recent = cs_recent_new(self->recent_menu);
  let_shrink(self->switcher);
  cs_chooser_prepare(self->source_chooser, MIN_NAME_LENGTH, MAX_NAME_LENGTH);
}

CsWindow *
cs_window_new(GtkApplication *application, CsSession *session)
{
  CsWindow *self = g_object_new(CS_TYPE_WINDOW, "application", application, NULL);
  GtkWindow *window = GTK_WINDOW(self);

  cs_shortcuts_attach(GTK_APPLICATION_WINDOW(self));
  fill_chooser(self, session);
  self->session = g_object_ref(session);
  cs_connect_while(self, session, "reset", G_CALLBACK(on_reset), self);
  cs_connect_while(self, session, "changed", G_CALLBACK(cs_refresh_queue), &self->refresh);
  cs_experiments_page_set_session(self->experiments, session, G_ACTION_MAP(self));
  cs_machine_page_set_session(self->check, session);
  cs_program_page_set_session(self->program, session);

  CsProgram *program = cs_program_page_get_program(self->program);
  cs_exports_attach(window, session, program, self->check);
  cs_animation_export_attach(window, session);
  cs_saving_attach(window, session, program, self->recent);
  self->opening = cs_opening_attach(window, self->toasts, session, program, self->recent);
  on_reset(self);
  cs_refresh_queue(&self->refresh);
  cs_settings_restore(window, session);
  return self;
}

void
cs_window_open_files(CsWindow *self, GFile **files, guint count)
{
  cs_opening_open(self->opening, files, count);
}

void
cs_window_connect(CsWindow *self, const char *command)
{
  cs_connect_dialog_present(GTK_WINDOW(self), self->session, command);
}
