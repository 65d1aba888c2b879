#include "pointer.h"

#include "probe.h"

/* An event that seems older than this was stamped by another clock. */
#define MAX_EVENT_AGE_MS 60000

static GSubprocess *process;
static GtkEventController *listener;
static graphene_rect_t trough; /* on the screen */
static guint motions;
static gint64 motion_time;
static gboolean is_released;

static gboolean
on_event(GtkEventControllerLegacy *controller, GdkEvent *event, gpointer data)
{
  if (gdk_event_get_event_type(event) == GDK_MOTION_NOTIFY) {
    /* X counts milliseconds of the monotonic clock in 32 bits. */
    gint64 now_ms = g_get_monotonic_time() / G_TIME_SPAN_MILLISECOND;
    guint32 age_ms = (guint32)now_ms - gdk_event_get_time(event);

    if (age_ms > MAX_EVENT_AGE_MS)
      g_error("The X server has another clock. Run the benchmark under a local Xvfb.");
    motion_time = (now_ms - age_ms) * G_TIME_SPAN_MILLISECOND;
    motions++;
  }
  is_released |= gdk_event_get_event_type(event) == GDK_BUTTON_RELEASE;
  return GDK_EVENT_PROPAGATE;
}

static void
find_trough(GtkWidget *scale)
{
  GtkNative *window = gtk_widget_get_native(scale);
  GdkRectangle range;
  double x = 0;
  double y = 0;
  double left = 0;
  double top = 0;

  gtk_range_get_range_rect(GTK_RANGE(scale), &range);
  gtk_widget_translate_coordinates(scale, GTK_WIDGET(window), range.x, range.y, &x, &y);
  gtk_native_get_surface_transform(window, &left, &top);
  trough = GRAPHENE_RECT_INIT((float)(left + x), (float)(top + y), (float)range.width,
                              (float)range.height);
}

static void
send_line(char *line)
{
  g_assert_true(g_output_stream_write_all(g_subprocess_get_stdin_pipe(process), line, strlen(line),
                                          NULL, NULL, NULL));
  g_free(line);
}

void
pointer_grab(void)
{
  g_autoptr(GError) error = NULL;
  GtkWidget *scale = widget_at("n/scale");

  process = g_subprocess_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | SPAWN_WITHOUT_FORK, &error, "xdotool",
                             "-", NULL);
  g_assert_no_error(error);
  find_trough(scale);
  grab_slider("n");

  is_released = FALSE;
  listener = gtk_event_controller_legacy_new();
  gtk_event_controller_set_propagation_phase(listener, GTK_PHASE_CAPTURE);
  g_signal_connect(listener, "event", G_CALLBACK(on_event), NULL);
  gtk_widget_add_controller(scale, listener);
}

void
pointer_move_after(double seconds, double position)
{
  /* Every other move is a pixel lower, since one to the same place makes no event. */
  static int wobble;

  wobble = !wobble;
  send_line(g_strdup_printf("sleep %.4f mousemove %d %d\n", seconds,
                            (int)(trough.origin.x + position * trough.size.width),
                            (int)(trough.origin.y + trough.size.height / 2) + wobble));
}

void
pointer_release(void)
{
  send_line(g_strdup("mouseup 1\n"));
  g_assert_true(g_output_stream_close(g_subprocess_get_stdin_pipe(process), NULL, NULL));
  run_until(is_released);
  g_assert_true(g_subprocess_wait_check(process, NULL, NULL));
  g_clear_object(&process);
  gtk_widget_remove_controller(widget_at("n/scale"), listener);
}

guint
pointer_count_motions(void)
{
  return motions;
}

gint64
pointer_motion_time(void)
{
  return motion_time;
}
