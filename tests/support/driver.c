#include "driver.h"

#include "cs-application.h"
#include "cs-builtin.h"
#include "cs-plot.h"

#include <gdk/x11/gdkx.h>

static GtkApplication *application;
static CsSession *the_session;
static GtkWidget *window;

static void
on_exited(GObject *process, GAsyncResult *result, gpointer is_done)
{
  g_assert_true(g_subprocess_wait_check_finish(G_SUBPROCESS(process), result, NULL));
  *(gboolean *)is_done = TRUE;
}

static gboolean
on_frame(GtkWidget *widget, GdkFrameClock *clock, gpointer frames)
{
  return --*(int *)frames > 0;
}

void
wait_for_frames(void)
{
  int frames = 3;

  gdk_display_sync(gdk_display_get_default());
  gtk_widget_add_tick_callback(window, on_frame, &frames, NULL);
  wait_until(frames == 0);
}

void
xdotool(const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *words = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  g_autofree char *command = g_strconcat("xdotool ", words, NULL);
  g_auto(GStrv) argv = NULL;
  gboolean is_done = FALSE;
  g_assert_true(g_shell_parse_argv(command, NULL, &argv, NULL));

  g_autoptr(GSubprocess) process =
      g_subprocess_newv((const char *const *)argv, SPAWN_WITHOUT_FORK, NULL);
  g_subprocess_wait_check_async(process, NULL, on_exited, &is_done);
  wait_until(is_done);
  wait_for_frames();
}

void
driver_init(void)
{
  application = GTK_APPLICATION(cs_application_new());
  g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
  /* GTK 4.8 leaks a date whenever it ages the recent files. */
  g_object_set(gtk_settings_get_default(), "gtk-recent-files-max-age", -1, NULL);
}

/* A search by name would fail whenever another window goes away in the meantime. */
static unsigned long
id_of(GtkWindow *which)
{
  GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(which));

  wait_until(gdk_surface_get_mapped(surface));
  gdk_display_sync(gdk_surface_get_display(surface));
  return gdk_x11_surface_get_xid(surface);
}

void
focus_window(GtkWindow *which)
{
  xdotool("windowfocus --sync %lu", id_of(which));
}

void
resize_window(int width, int height)
{
  xdotool("windowsize %lu %d %d", id_of(GTK_WINDOW(window)), width, height);
}

void
open_window(void)
{
  g_autoptr(CsSource) saved_run = cs_builtin_source_new();

  the_session = cs_session_new(cs_experiments[0], saved_run);
  window = GTK_WIDGET(cs_window_new(application, the_session));
  gtk_window_set_default_size(GTK_WINDOW(window), 1200, 760);
  gtk_window_present(GTK_WINDOW(window));
  wait_for_frames();
  /* With no window manager, nothing else gives it the keyboard. */
  focus_window(GTK_WINDOW(window));
}

void
close_window(void)
{
  gtk_window_destroy(GTK_WINDOW(window));
  g_assert_true(cs_lab_finish(cs_session_get_lab(the_session)));
  g_clear_object(&the_session);
  gdk_display_sync(gdk_display_get_default());
}

GtkWindow *
main_window(void)
{
  return GTK_WINDOW(window);
}

CsSession *
session(void)
{
  return the_session;
}

CsLab *
lab(void)
{
  return cs_session_get_lab(the_session);
}

const CsReading *
reading(void)
{
  return cs_session_get_reading(the_session);
}

const CsFigure *
figure(void)
{
  return cs_plot_get_figure(CS_PLOT(widget_at("plot")));
}

const CsCard *
card(guint index)
{
  g_assert_cmpuint(index, <, figure()->n_cards);
  return &figure()->cards[index];
}

void
assert_plots_have_room(void)
{
  const CsLayout *layout = cs_plot_get_layout(CS_PLOT(widget_at("plot")));
  double area = 0;
  guint curves = 0;

  for (const CsPanelLayout *at = layout->panels; at < layout->panels + layout->n_panels; at++) {
    area += at->plot.width * at->plot.height;
    curves += at->panel->n_curves;
  }
  g_test_message("The plots have %.1f%% of the window", 100 * area / (1366 * 768));
  g_assert_cmpfloat(area, >=, 0.4 * 1366 * 768);
  g_assert_cmpuint(curves, <=, 6);
}

GtkWidget *
find_below(GtkWidget *top, const char *name)
{
  g_autoptr(GQueue) queue = g_queue_new();

  for (GtkWidget *parent = top; parent; parent = g_queue_pop_head(queue)) {
    for (GtkWidget *child = gtk_widget_get_first_child(parent); child;
         child = gtk_widget_get_next_sibling(child)) {
      if (g_str_equal(gtk_widget_get_name(child), name))
        return child;
      g_queue_push_tail(queue, child);
    }
  }
  g_error("There is no widget named %s", name);
}

GtkWidget *
widget_at(const char *path)
{
  g_auto(GStrv) names = g_strsplit(path, "/", -1);
  GtkWidget *widget = window;

  for (char **name = names; *name; name++)
    widget = find_below(widget, *name);
  return widget;
}

const char *
text_at(const char *path)
{
  GtkWidget *widget = widget_at(path);

  return GTK_IS_LABEL(widget) ? gtk_label_get_text(GTK_LABEL(widget))
                              : gtk_editable_get_text(GTK_EDITABLE(widget));
}

void
wait_for_idle(void)
{
  wait_until(cs_lab_get_state(cs_session_get_lab(the_session)) == CS_LAB_IDLE);
  wait_for_frames();
}

static void
move_to(GtkWidget *widget, double x, double y)
{
  graphene_point_t point;
  double left = 0;
  double top = 0;

  g_assert_true(gtk_widget_get_mapped(widget));
  g_assert_true(
      gtk_widget_compute_point(widget, window, &GRAPHENE_POINT_INIT((float)x, (float)y), &point));
  gtk_native_get_surface_transform(GTK_NATIVE(window), &left, &top);
  xdotool("mousemove %d %d", (int)(left + point.x), (int)(top + point.y));
}

void
point_at(const char *path, double x, double y)
{
  move_to(widget_at(path), x, y);
}

static GtkWindow *
find_dialog(const char *title)
{
  GListModel *windows = gtk_window_get_toplevels();

  for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
    g_autoptr(GtkWindow) other = g_list_model_get_item(windows, i);
    const char *own = ADW_IS_MESSAGE_DIALOG(other)
                          ? adw_message_dialog_get_heading(ADW_MESSAGE_DIALOG(other))
                          : gtk_window_get_title(other);

    if (gtk_widget_get_mapped(GTK_WIDGET(other)) && g_strcmp0(own, title) == 0)
      return other;
  }
  return NULL;
}

GtkWindow *
wait_for_dialog(const char *title)
{
  wait_until(find_dialog(title) != NULL);
  wait_for_frames();
  return find_dialog(title);
}

static GtkWindow *
find_chooser(void)
{
  GListModel *windows = gtk_window_get_toplevels();

  for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
    g_autoptr(GtkWindow) other = g_list_model_get_item(windows, i);

    if (GTK_IS_FILE_CHOOSER(other) && gtk_widget_get_mapped(GTK_WIDGET(other)))
      return other;
  }
  return NULL;
}

void
choose_path(const char *path)
{
  wait_until(find_chooser() != NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER(find_chooser());
  gtk_file_chooser_set_current_name(chooser, path);
  gtk_dialog_response(GTK_DIALOG(chooser), GTK_RESPONSE_ACCEPT);
  wait_until(find_chooser() == NULL);
}

GtkWidget *
widget_in(GtkWindow *dialog, const char *name)
{
  return find_below(GTK_WIDGET(dialog), name);
}

void
click(const char *path)
{
  GtkWidget *widget = widget_at(path);

  move_to(widget, gtk_widget_get_width(widget) / 2.0, gtk_widget_get_height(widget) / 2.0);
  xdotool("click 1");
}

void
open_more_options(void)
{
  if (gtk_expander_get_expanded(GTK_EXPANDER(widget_at("more"))))
    return;
  point_at("more", 40, 10);
  xdotool("click 1");
}

void
press_keys(const char *keys)
{
  xdotool("key %s", keys);
}

void
type_into(const char *path, const char *text)
{
  click(path);
  press_keys("ctrl+a");
  xdotool("type -- '%s'", text);
  press_keys("Return");
}

static GtkRange *
scale_of(const char *name)
{
  g_autofree char *path = g_strconcat(name, "/scale", NULL);

  return GTK_RANGE(widget_at(path));
}

void
drag_slider_to(const char *name, double position)
{
  GtkRange *scale = scale_of(name);
  GdkRectangle trough;

  gtk_range_get_range_rect(scale, &trough);
  move_to(GTK_WIDGET(scale), trough.x + position * trough.width, trough.y + trough.height / 2.0);
}

void
grab_slider(const char *name)
{
  GtkAdjustment *adjustment = gtk_range_get_adjustment(scale_of(name));
  double lower = gtk_adjustment_get_lower(adjustment);

  drag_slider_to(name, (gtk_adjustment_get_value(adjustment) - lower) /
                           (gtk_adjustment_get_upper(adjustment) - lower));
  xdotool("mousedown 1");
}

void
release_slider(void)
{
  xdotool("mouseup 1");
}

void
use_menu(const char *action)
{
  g_assert_true(g_action_group_get_action_enabled(G_ACTION_GROUP(window), action));
  g_action_group_activate_action(G_ACTION_GROUP(window), action, NULL);
  wait_for_frames();
}
