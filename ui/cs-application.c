#include "cs-application.h"

#include "cs-builtin.h"
#include "cs-experiments.h"
#include "cs-window.h"

#include <errno.h>
#include <glib-unix.h>

struct _CsApplication {
  AdwApplication parent_instance;

  CsSession *session;
  char *via;
  guint signal_ids[2];
  gboolean should_restart;
};

G_DEFINE_FINAL_TYPE(CsApplication, cs_application, ADW_TYPE_APPLICATION)

static GtkWindow *
find_window(GtkApplication *application)
{
  for (GList *window = gtk_application_get_windows(application); window; window = window->next)
    if (CS_IS_WINDOW(window->data))
      return window->data;
  return NULL;
}

/* Nobody may be there to answer a question. */
static gboolean
on_signal(gpointer data)
{
  if (find_window(data))
    gtk_window_destroy(find_window(data));
  return G_SOURCE_CONTINUE;
}

static void
on_quit(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  if (find_window(data))
    gtk_window_close(find_window(data));
}

/* It asks nothing: the buttons that lead here say whether they save. */
static void
on_restart(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CS_APPLICATION(data)->should_restart = TRUE;
  on_signal(data);
}

/* Only a new program gets a working CUDA context after a sticky error. */
static void
restart(void)
{
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);

  if (program)
    execl(program, program, NULL);
  g_printerr(_("CopyScope could not restart itself: %s. Start it again.\n"), g_strerror(errno));
}

static void
on_about(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  adw_show_about_window(gtk_application_get_active_window(data), "application-name", "CopyScope",
                        "application-icon", CS_APPLICATION_ID, "version", CS_VERSION, "comments",
                        _("See why CUDA copies are slow, on your own GPU"), "license-type",
                        GTK_LICENSE_MIT_X11, NULL);
}

static void
cs_application_startup(GApplication *application)
{
  static const GActionEntry actions[] = {
      {"quit", on_quit}, {"restart", on_restart}, {"about", on_about}};
  CsApplication *self = CS_APPLICATION(application);

  G_APPLICATION_CLASS(cs_application_parent_class)->startup(application);
  g_set_application_name("CopyScope");
  gtk_window_set_default_icon_name(CS_APPLICATION_ID);

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  self->signal_ids[0] = g_unix_signal_add(SIGINT, on_signal, self);
  self->signal_ids[1] = g_unix_signal_add(SIGTERM, on_signal, self);
}

static void
cs_application_activate(GApplication *application)
{
  CsApplication *self = CS_APPLICATION(application);
  g_autoptr(CsSource) saved_run = cs_builtin_source_new();

  self->session = cs_session_new(cs_experiments[0], saved_run);

  CsWindow *window = cs_window_new(GTK_APPLICATION(self), self->session);
  g_autofree char *via = g_steal_pointer(&self->via);
  gtk_window_present(GTK_WINDOW(window));
  if (via)
    cs_window_connect(window, via);
}

static void
cs_application_open(GApplication *application, GFile **files, int count, const char *hint)
{
  cs_application_activate(application);
  cs_window_open_files(CS_WINDOW(find_window(GTK_APPLICATION(application))), files, (guint)count);
}

static void
cs_application_shutdown(GApplication *application)
{
  CsApplication *self = CS_APPLICATION(application);

  /* The window leaves the screen before the wait for the worker begins. */
  gdk_display_flush(gdk_display_get_default());
  gboolean has_finished = !self->session || cs_lab_finish(cs_session_get_lab(self->session));
  if (self->session && cs_session_get_connection(self->session))
    cs_connection_close(cs_session_get_connection(self->session));
  if (self->should_restart)
    restart();
  if (!has_finished)
    _exit(EXIT_SUCCESS);
  g_clear_object(&self->session);
  for (gsize i = 0; i < G_N_ELEMENTS(self->signal_ids); i++)
    g_clear_handle_id(&self->signal_ids[i], g_source_remove);

  G_APPLICATION_CLASS(cs_application_parent_class)->shutdown(application);
}

static int
cs_application_handle_local_options(GApplication *application, GVariantDict *options)
{
  g_variant_dict_lookup(options, "via", "s", &CS_APPLICATION(application)->via);
  if (!g_variant_dict_contains(options, "version"))
    return -1;
  g_print("CopyScope %s\n", CS_VERSION);
  return EXIT_SUCCESS;
}

static void
cs_application_class_init(CsApplicationClass *class)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS(class);

  application_class->startup = cs_application_startup;
  application_class->activate = cs_application_activate;
  application_class->open = cs_application_open;
  application_class->shutdown = cs_application_shutdown;
  application_class->handle_local_options = cs_application_handle_local_options;
}

static void
cs_application_init(CsApplication *self)
{
  g_application_set_option_context_parameter_string(G_APPLICATION(self), _("[FILE…]"));
  g_application_add_main_option(G_APPLICATION(self), "version", 0, G_OPTION_FLAG_NONE,
                                G_OPTION_ARG_NONE, _("Show the version"), NULL);
  g_application_add_main_option(
      G_APPLICATION(self), "via", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_STRING,
      _("Use the GPU that this command reaches, such as “ssh gpu7”"), _("COMMAND"));
}

CsApplication *
cs_application_new(void)
{
  /* Each start is its own process, since CUDA reads its environment only once. */
  return g_object_new(CS_TYPE_APPLICATION, "application-id", CS_APPLICATION_ID, "flags",
                      G_APPLICATION_NON_UNIQUE | G_APPLICATION_HANDLES_OPEN, NULL);
}
