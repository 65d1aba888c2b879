#include "probe.h"

#include <math.h>

#define HANG_SECONDS 120

static GdkFrameClock *frame_clock;
static void (*frame_func)(void);
static GArray *frame_seconds;
static gint64 frame_start;
static gint64 wake_time;
static gint64 longest_stall;

static double
seconds_since(gint64 time)
{
  return (double)(g_get_monotonic_time() - time) / G_USEC_PER_SEC;
}

/* The main loop */

static gint
poll_and_time(GPollFD *fds, guint count, gint timeout)
{
  gint64 stall = g_get_monotonic_time() - wake_time;

  longest_stall = MAX(longest_stall, stall);
  gint ready = g_poll(fds, count, timeout);
  wake_time = g_get_monotonic_time();
  return ready;
}

static gboolean
set_flag(gpointer flag)
{
  *(gboolean *)flag = TRUE;
  return G_SOURCE_CONTINUE;
}

void
run_once(gint64 start_time, const char *condition)
{
  gboolean is_late = FALSE;
  guint alarm = g_timeout_add_seconds(HANG_SECONDS, set_flag, &is_late);

  g_main_context_iteration(NULL, TRUE);
  g_source_remove(alarm);
  if (is_late || seconds_since(start_time) > HANG_SECONDS)
    g_error("Gave up waiting for %s", condition);
}

void
run_for(double seconds)
{
  gboolean is_over = FALSE;
  guint timeout = g_timeout_add((guint)(seconds * 1000), set_flag, &is_over);

  run_until(is_over);
  g_source_remove(timeout);
}

void
run_a_frame(void)
{
  guint frames = frame_seconds->len;

  gdk_frame_clock_request_phase(frame_clock, GDK_FRAME_CLOCK_PHASE_PAINT);
  run_until(frame_seconds->len > frames);
}

void
run_until_idle(void)
{
  run_until(cs_lab_get_state(lab()) == CS_LAB_IDLE);
  run_a_frame();
}

/* Frames */

static void
on_before_paint(void)
{
  frame_start = g_get_monotonic_time();
}

static void
on_after_paint(void)
{
  samples_add(frame_seconds, seconds_since(frame_start));
  if (frame_func)
    frame_func();
}

static void
on_realized(GtkWidget *window)
{
  gtk_window_set_default_size(GTK_WINDOW(window), BENCH_WIDTH, BENCH_HEIGHT);
  frame_clock = gtk_widget_get_frame_clock(window);
  g_signal_connect(frame_clock, "before-paint", on_before_paint, NULL);
  g_signal_connect_after(frame_clock, "after-paint", on_after_paint, NULL);
}

/* The GPU can be at work before open_window() returns, and no frame may be missed. */
static void
on_window_added(GtkApplication *application, GtkWindow *window)
{
  g_signal_connect(window, "realize", G_CALLBACK(on_realized), NULL);
}

void
probe_open_window(void)
{
  frame_seconds = samples_new();
  driver_init();
  g_signal_connect(g_application_get_default(), "window-added", G_CALLBACK(on_window_added), NULL);
  g_main_context_set_poll_func(NULL, poll_and_time);
  open_window();
}

void
probe_set_frame_func(void (*func)(void))
{
  frame_func = func;
}

gboolean
probe_is_curve_drawn(void)
{
  for (guint i = 0; i < figure()->n_panels; i++)
    for (guint curve = 0; curve < figure()->panels[i].n_curves; curve++)
      if (figure()->panels[i].curves[curve].dots->len < reading()->xs->len)
        return FALSE;
  return TRUE;
}

double
probe_seconds_until_shown(gint64 time)
{
  gdk_display_sync(gdk_display_get_default());
  return seconds_since(time);
}

void
probe_reset(void)
{
  g_array_set_size(frame_seconds, 0);
  wake_time = g_get_monotonic_time();
  longest_stall = 0;
}

double
probe_longest_stall(void)
{
  return (double)longest_stall / G_USEC_PER_SEC;
}

GArray *
probe_frame_seconds(void)
{
  return frame_seconds;
}

/* Figures */

GArray *
samples_new(void)
{
  return g_array_new(FALSE, FALSE, sizeof(double));
}

void
samples_add(GArray *samples, double value)
{
  g_array_append_val(samples, value);
}

double
samples_percentile(GArray *samples, double percent)
{
  double *values = (double *)samples->data;

  g_assert_cmpuint(samples->len, >, 0);
  cs_quartiles(values, samples->len); /* which sorts them */
  return values[(guint)ceil(percent * samples->len / 100) - 1];
}

void
report(const char *name, double value)
{
  g_print("%s %.9g\n", name, value);
}
