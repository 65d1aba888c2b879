#include "latency.h"

#include "cs-figure-edit.h"
#include "pointer.h"
#include "probe.h"

#include <math.h>

#define MOVES 40
#define MAX_FLOATS (((guint64)16 << 20) / sizeof(float))
#define SEED 1

/* Random pauses keep the moves out of step with the frames. Those in a sweep are mostly longer than
 * the time for which a move holds back the large copies, so that moves meet those too. */
#define MAX_IDLE_PAUSE 0.02
#define MAX_SWEEP_PAUSE 0.5

static GRand *chance;
static GArray *until_first; /* seconds until one series has its point */
static GArray *until_all;   /* and until every series has */

/* Of the move that is being timed. */
static gint64 event_time;
static guint shown;

/* How many series of the painted figure have a point at `n`. */
static guint
count_shown(guint64 n)
{
  double x = cs_experiment_position(reading()->experiment, n);
  guint series = 0;

  for (const CsPanel *panel = figure()->panels; panel < figure()->panels + figure()->n_panels;
       panel++)
    for (const CsCurve *curve = panel->curves; curve < panel->curves + panel->n_curves; curve++)
      for (guint i = 0; i < curve->dots->len; i++)
        if (g_array_index(curve->dots, CsDot, i).x == x)
          series |= CS_BIT(curve->series);
  return (guint)__builtin_popcount(series);
}

/* The window measures only the series that it draws. */
static guint
count_drawn(void)
{
  return (guint)__builtin_popcount(cs_figure_get_series(figure()));
}

static guint64
current_n(void)
{
  return reading()->values.of[reading()->experiment->x_param];
}

static void
on_frame(void)
{
  guint before = shown;
  guint n_series = count_drawn();

  shown = count_shown(current_n());
  if (before == 0 && shown > 0)
    samples_add(until_first, probe_seconds_until_shown(event_time));
  if (before < n_series && shown == n_series)
    samples_add(until_all, probe_seconds_until_shown(event_time));
}

/* The sweep's own sizes are never new, since it could be measuring one already. */
static gboolean
is_new(guint64 n)
{
  g_autoptr(GArray) sweep = cs_experiment_sweep(reading()->experiment, 1);

  return n <= MAX_FLOATS && !cs_reading_point_at(reading(), 0, n) &&
         cs_numbers_at(sweep, cs_numbers_nearest(sweep, (double)n)) != n;
}

/* Of a random size that is new, on the slider's logarithmic scale. */
static double
choose_position(void)
{
  const GArray *stops = cs_session_get_stops(session(), reading()->experiment->x_param);
  g_autoptr(GArray) choices = samples_new();

  for (guint i = 0; i < stops->len; i++)
    if (is_new(cs_numbers_at(stops, i)))
      samples_add(choices, log2((double)cs_numbers_at(stops, i)));
  g_assert_cmpuint(choices->len, >, 0);
  return g_array_index(choices, double, g_rand_int_range(chance, 0, (gint32)choices->len)) /
         log2((double)cs_numbers_at(stops, stops->len - 1));
}

/* Runs after the slider's own handler. No point can arrive between the two. */
static void
on_value_changed(void)
{
  if (!is_new(current_n()))
    return;
  shown = 0;
  event_time = pointer_motion_time();
  probe_set_frame_func(on_frame);
}

/* A move that misses its size by a pixel can land on an old one, and gives no sample. */
static void
move_once(double max_pause)
{
  GtkAdjustment *adjustment = gtk_range_get_adjustment(GTK_RANGE(widget_at("n/scale")));
  gulong handler = g_signal_connect_after(adjustment, "value-changed", on_value_changed, NULL);
  double pause = g_rand_double_range(chance, 0, max_pause);
  guint motions = pointer_count_motions();

  event_time = 0;
  pointer_move_after(pause, choose_position());
  run_until(pointer_count_motions() > motions);
  run_until(event_time == 0 || shown == count_drawn());
  probe_set_frame_func(NULL);
  g_signal_handler_disconnect(adjustment, handler);
}

static void
report_percentile(const char *kind, const char *figure_name, GArray *samples, double percent)
{
  g_autofree char *name = g_strdup_printf("latency.%s.%s_seconds", kind, figure_name);

  report(name, samples_percentile(samples, percent));
}

static void
measure(const char *kind, void (*prepare)(void), double max_pause)
{
  chance = g_rand_new_with_seed(SEED);
  until_first = samples_new();
  until_all = samples_new();

  pointer_grab();
  for (guint tries = 0; until_first->len < MOVES; tries++) {
    g_assert_cmpuint(tries / MOVES, <, 10);
    prepare();
    move_once(max_pause);
  }
  pointer_release();

  report_percentile(kind, "median", until_first, 50);
  report_percentile(kind, "p95", until_first, 95);
  report_percentile(kind, "max", until_first, 100);
  report_percentile(kind, "all_series_p95", until_all, 95);
  g_rand_free(chance);
  g_array_unref(until_first);
  g_array_unref(until_all);
}

void
bench_latency_idle(void)
{
  measure("idle", run_until_idle, MAX_IDLE_PAUSE);
}

/* Begins again as soon as the first pass is over, well before the sweep could end in a pause. */
static void
keep_sweeping(void)
{
  if (probe_is_curve_drawn())
    cs_lab_measure_again(lab());
}

void
bench_latency_sweeping(void)
{
  guint gpu = source_index(session());

  /* Opening the GPU again frees its buffers, so that the first sweep has to grow them. */
  choose_source(session(), count_gpus(session()));
  run_until_idle();
  choose_source(session(), gpu);
  run_until(reading()->provenance);
  run_a_frame();
  measure("sweeping", keep_sweeping, MAX_SWEEP_PAUSE);
}
