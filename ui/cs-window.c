#include "cs-window.h"

#include "cs-experiments.h"
#include "cs-exports.h"
#include "cs-glue.h"
#include "cs-help.h"
#include "cs-machine-page.h"
#include "cs-opening.h"
#include "cs-recent.h"
#include "cs-saving.h"
#include "cs-settings.h"
#include "cs-status.h"

/* Of a source's name in the header bar, in characters. */
#define MIN_NAME_LENGTH 13
#define MAX_NAME_LENGTH 26

struct _CsWindow {
  AdwApplicationWindow parent_instance;

  CsSession *session;
  CsRefresh refresh;
  gboolean is_resetting; /* the choosers are being set, and not by the user */
  GtkRecentManager *recent;
  CsOpening *opening;

  GtkDropDown *experiment_chooser;
  GtkDropDown *source_chooser;
  GtkStringList *experiment_names;
  GMenu *recent_menu;
  AdwWindowTitle *title;
  GtkWidget *toasts;
  GtkLabel *recording_notice;
  GtkLabel *loss_notice;
  GtkWidget *tools;
  GtkWidget *leave_button;
  CsExperimentsPage *experiments;
  CsMachinePage *check;
};

G_DEFINE_FINAL_TYPE(CsWindow, cs_window, ADW_TYPE_APPLICATION_WINDOW)

static void
refresh(GtkWidget *widget)
{
  CsWindow *self = CS_WINDOW(widget);
  const char *loss = cs_lab_get_loss(cs_session_get_lab(self->session));
  g_autofree char *status = cs_status_describe(self->session);

  adw_window_title_set_subtitle(self->title, status);
  cs_show_notice(self->recording_notice, cs_status_describe_recording(self->session));
  gtk_label_set_text(self->loss_notice, loss ? loss : "");
  gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->loss_notice)), loss != NULL);
}

static void
turn_off(CsWindow *self, const char *action)
{
  g_action_group_change_action_state(G_ACTION_GROUP(self), action, g_variant_new_boolean(FALSE));
}

/* The choosers */

static void
on_setup_name(GtkListItemFactory *factory, GtkListItem *item, GtkDropDown *chooser)
{
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                   "width-chars", MIN_NAME_LENGTH, "max-width-chars", MAX_NAME_LENGTH, NULL);
  GtkExpression *name = gtk_property_expression_new_for_pspec(
      gtk_property_expression_new(GTK_TYPE_LIST_ITEM, NULL, "item"),
      gtk_property_expression_get_pspec(gtk_drop_down_get_expression(chooser)));

  gtk_expression_bind(name, label, "label", item);
  gtk_list_item_set_child(item, label);
}

/* So that a long name does not widen the window. The open list still shows it whole. */
static void
shorten_names(GtkDropDown *chooser)
{
  g_autoptr(GObject) button = G_OBJECT(gtk_signal_list_item_factory_new());

  g_signal_connect(button, "setup", G_CALLBACK(on_setup_name), chooser);
  gtk_drop_down_set_list_factory(chooser, gtk_drop_down_get_factory(chooser));
  gtk_drop_down_set_factory(chooser, GTK_LIST_ITEM_FACTORY(button));
}

/* It is the button inside that gets the focus, and so needs the name. */
static void
name_button(GtkDropDown *chooser)
{
  gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_widget_get_first_child(GTK_WIDGET(chooser))),
                                 GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 gtk_widget_get_tooltip_text(GTK_WIDGET(chooser)), -1);
}

static void
on_reset(CsWindow *self)
{
  GListModel *sources = cs_session_get_sources(self->session);
  CsSourceItem *source = cs_session_get_source(self->session);
  guint position = 0;

  self->is_resetting = TRUE;
  if (source && g_list_store_find(G_LIST_STORE(sources), source, &position)) {
    gtk_drop_down_set_model(self->source_chooser, sources);
    gtk_drop_down_set_selected(self->source_chooser, position);
  }
  for (guint i = 0; cs_experiments[i]; i++)
    if (cs_experiments[i] == cs_session_get_reading(self->session)->experiment)
      gtk_drop_down_set_selected(self->experiment_chooser, i);
  self->is_resetting = FALSE;
  gtk_widget_set_visible(GTK_WIDGET(self->source_chooser), source != NULL);
}

static void
on_experiment_chosen(CsWindow *self)
{
  if (!self->session || self->is_resetting)
    return;
  cs_session_set_experiment(self->session,
                            cs_experiments[gtk_drop_down_get_selected(self->experiment_chooser)]);
  turn_off(self, "check");
}

static void
on_source_chosen(CsWindow *self)
{
  if (self->session && !self->is_resetting)
    cs_session_set_source(self->session, gtk_drop_down_get_selected_item(self->source_chooser));
}

/* Actions */

static void
on_check(GSimpleAction *action, GVariant *state, gpointer data)
{
  g_simple_action_set_state(action, state);
  gtk_widget_set_visible(GTK_WIDGET(CS_WINDOW(data)->check), g_variant_get_boolean(state));
}

static void
on_present(GSimpleAction *action, GVariant *state, gpointer data)
{
  CsWindow *self = data;
  gboolean is_on = g_variant_get_boolean(state);

  g_simple_action_set_state(action, state);
  g_object_set(self, "fullscreened", is_on, NULL);
  gtk_widget_set_visible(self->tools, !is_on);
  gtk_widget_set_visible(self->leave_button, is_on);
  cs_experiments_page_set_presenting(self->experiments, is_on);
}

static gboolean
stop_presenting(GtkWidget *widget, GVariant *arguments, gpointer data)
{
  g_autoptr(GVariant) state = g_action_group_get_action_state(G_ACTION_GROUP(widget), "present");

  if (g_variant_get_boolean(state))
    turn_off(CS_WINDOW(widget), "present");
  return g_variant_get_boolean(state);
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
  g_clear_object(&CS_WINDOW(object)->recent);
  g_clear_object(&CS_WINDOW(object)->session);
  G_OBJECT_CLASS(cs_window_parent_class)->dispose(object);
}

static void
cs_window_unrealize(GtkWidget *widget)
{
  CsWindow *self = CS_WINDOW(widget);

  cs_settings_save(GTK_WINDOW(self), self->session, self->experiments);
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
  g_type_ensure(CS_TYPE_SOURCE_ITEM);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Escape, 0, stop_presenting, NULL);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/io/github/copyscope/CopyScope/cs-window.ui");
  gtk_widget_class_bind_template_child(widget_class, CsWindow, experiment_chooser);
  gtk_widget_class_bind_template_child(widget_class, CsWindow, source_chooser);
  gtk_widget_class_bind_template_child(widget_class, CsWindow, experiment_names);
  gtk_widget_class_bind_template_child(widget_class, CsWindow, recent_menu);
  gtk_widget_class_bind_template_child(widget_class, CsWindow, title);
  gtk_widget_class_bind_template_child(widget_class, CsWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, CsWindow, recording_notice);
  gtk_widget_class_bind_template_child(widget_class, CsWindow, loss_notice);
  gtk_widget_class_bind_template_child(widget_class, CsWindow, tools);
  gtk_widget_class_bind_template_child(widget_class, CsWindow, leave_button);
  gtk_widget_class_bind_template_child(widget_class, CsWindow, experiments);
  gtk_widget_class_bind_template_child(widget_class, CsWindow, check);
  gtk_widget_class_bind_template_callback(widget_class, on_experiment_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_source_chosen);
}

static void
cs_window_init(CsWindow *self)
{
  static const GActionEntry entries[] = {
      {"check", .state = "false", .change_state = on_check},
      {"present", .state = "false", .change_state = on_present},
      {"help", on_help},
  };

  self->refresh = (CsRefresh){GTK_WIDGET(self), refresh};
  gtk_widget_init_template(GTK_WIDGET(self));
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  self->recent = cs_recent_new(self->recent_menu);
  name_button(self->experiment_chooser);
  name_button(self->source_chooser);
  shorten_names(self->experiment_chooser);
  shorten_names(self->source_chooser);
  for (guint i = 0; cs_experiments[i]; i++)
    gtk_string_list_append(self->experiment_names, _(cs_experiments[i]->title));
}

static const CsView *
get_view(gpointer page)
{
  return cs_experiments_page_get_view(page);
}

CsWindow *
cs_window_new(GtkApplication *application, CsSession *session)
{
  CsWindow *self = g_object_new(CS_TYPE_WINDOW, "application", application, NULL);
  GtkWindow *window = GTK_WINDOW(self);

  self->session = g_object_ref(session);
  cs_connect_while(self, session, "reset", G_CALLBACK(on_reset), self);
  cs_connect_while(self, session, "changed", G_CALLBACK(cs_refresh_queue), &self->refresh);
  cs_experiments_page_set_session(self->experiments, session, G_ACTION_MAP(self));
  cs_machine_page_set_session(self->check, session);
  cs_exports_attach(window, session, get_view, self->experiments);
  cs_saving_attach(window, session, self->recent);
  self->opening = cs_opening_attach(window, self->toasts, session, self->recent);
  on_reset(self);
  cs_refresh_queue(&self->refresh);
  cs_settings_restore(window, session, self->experiments);
  return self;
}

void
cs_window_open_files(CsWindow *self, GFile **files, guint count)
{
  cs_opening_open(self->opening, files, count);
}
