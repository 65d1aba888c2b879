#include "cs-glue.h"

static gboolean
on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  CsRefresh *refresh = data;

  /* What happens in the refresh itself needs no other. */
  refresh->func(widget);
  refresh->tick_id = 0;
  return G_SOURCE_REMOVE;
}

void
cs_refresh_queue(CsRefresh *refresh)
{
  if (refresh->tick_id == 0)
    refresh->tick_id = gtk_widget_add_tick_callback(refresh->widget, on_tick, refresh, NULL);
}

void
cs_connect_while(gpointer owner, gpointer instance, const char *signal, GCallback callback,
                 gpointer data)
{
  GClosure *closure = g_cclosure_new_swap(callback, data, NULL);

  g_object_watch_closure(owner, closure);
  g_signal_connect_closure(instance, signal, closure, FALSE);
}

void
cs_action_enable(gpointer map, const char *name, gboolean is_enabled)
{
  g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(map, name)), is_enabled);
}

void
cs_action_show(gpointer map, const char *name, gboolean is_on)
{
  g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(map, name)),
                            g_variant_new_boolean(is_on));
}

void
cs_add_shortcut(gpointer widget, const char *keys, GtkShortcutAction *action)
{
  GtkEventController *controller = gtk_shortcut_controller_new();

  gtk_shortcut_controller_add_shortcut(
      GTK_SHORTCUT_CONTROLLER(controller),
      gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), action));
  gtk_widget_add_controller(widget, controller);
}

void
cs_show_notice(GtkLabel *notice, char *text)
{
  gtk_widget_set_visible(GTK_WIDGET(notice), text != NULL);
  gtk_label_set_text(notice, text ? text : "");
  g_free(text);
}

void
cs_toast(GtkWindow *window, const char *format, ...)
{
  GtkWidget *overlay = adw_application_window_get_content(ADW_APPLICATION_WINDOW(window));
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
  va_end(arguments);
  adw_toast_overlay_add_toast(ADW_TOAST_OVERLAY(overlay),
                              g_object_new(ADW_TYPE_TOAST, "title", markup, "timeout", 2, NULL));
}
