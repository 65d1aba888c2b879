/* Times the window's work on this machine's GPU, directly and through a pipe that adds 30 ms to
 * each round trip. Given "--delay COMMAND…", it is that pipe. */
#include "cs-connection.h"
#include "cs-stats.h"
#include "support.h"

#include <stdio.h>
#include <sys/wait.h>

#define ONE_WAY (15 * G_TIME_SPAN_MILLISECOND)
#define ROUNDS 3
#define FRAME_MILLISECONDS 16
#define MOST_DRAGGED ((guint64)1 << 20)
#define TARGET_CURVE_SECONDS 0.5
#define TARGET_POINT_SECONDS 0.040

/* The pipe */

typedef struct {
  gint64 due;
  gssize size;
  char data[65536];
} Parcel;

typedef struct {
  int from;
  int to;
  GAsyncQueue *parcels;
} Lane;

static gpointer
collect(gpointer data)
{
  Lane *lane = data;

  for (gssize size = 1; size > 0;) {
    Parcel *parcel = g_new(Parcel, 1);

    size = parcel->size = read(lane->from, parcel->data, sizeof parcel->data);
    parcel->due = g_get_monotonic_time() + ONE_WAY;
    g_async_queue_push(lane->parcels, parcel);
  }
  return NULL;
}

static gpointer
hand_over(gpointer data)
{
  Lane *lane = data;

  g_thread_unref(g_thread_new(NULL, collect, lane));
  for (;;) {
    g_autofree Parcel *parcel = g_async_queue_pop(lane->parcels);
    gint64 wait = parcel->due - g_get_monotonic_time();

    if (wait > 0)
      g_usleep((gulong)wait);
    if (parcel->size <= 0 || write(lane->to, parcel->data, (gsize)parcel->size) != parcel->size)
      break;
  }
  close(lane->to);
  return NULL;
}

static int
delay(char **argv)
{
  static Lane down;
  static Lane up;

  down = (Lane){STDIN_FILENO, .parcels = g_async_queue_new()};
  up = (Lane){.to = STDOUT_FILENO, .parcels = g_async_queue_new()};
  g_assert_true(g_spawn_async_with_pipes(NULL, argv, NULL,
                                         G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL,
                                         NULL, NULL, &down.to, &up.from, NULL, NULL));
  g_thread_unref(g_thread_new(NULL, hand_over, &down));
  hand_over(&up);
  wait(NULL);
  return EXIT_SUCCESS;
}

/* The measurements */

static double
seconds_since(gint64 start)
{
  return (double)(g_get_monotonic_time() - start) / G_TIME_SPAN_SECOND;
}

static void
await_rest(CsLab *lab)
{
  while (cs_lab_get_state(lab) == CS_LAB_MEASURING || cs_lab_get_state(lab) == CS_LAB_OPENING)
    g_main_context_iteration(NULL, TRUE);
  g_assert_cmpint(cs_lab_get_state(lab), ==, CS_LAB_IDLE);
}

typedef struct {
  CsLab *lab;
  CsReading reading;
  guint64 sizes[256];
  gint64 move_times[256];
  double waits[256];
  guint n_moves;
  guint n_answered;
  gboolean is_over;
} Drag;

/* A move counts as answered by its own point or, if it was overtaken, by a later one's. */
static void
on_changed(Drag *drag)
{
  guint series = drag->reading.experiment->brief.cards[0].series;

  for (guint i = drag->n_moves; i > drag->n_answered; i--)
    if (cs_reading_point_at(&drag->reading, series, drag->sizes[i - 1]))
      for (; drag->n_answered < i; drag->n_answered++)
        drag->waits[drag->n_answered] = seconds_since(drag->move_times[drag->n_answered]);
}

/* Odd sizes, which the curve does not have yet. */
static gboolean
move(gpointer data)
{
  Drag *drag = data;
  guint64 size = drag->n_moves ? (drag->sizes[drag->n_moves - 1] * 11 / 10) | 1 : 1001;

  drag->is_over = size > MOST_DRAGGED;
  if (drag->is_over)
    return G_SOURCE_REMOVE;
  drag->sizes[drag->n_moves] = drag->reading.values.of[drag->reading.experiment->x_param] = size;
  drag->move_times[drag->n_moves++] = g_get_monotonic_time();
  cs_lab_follow(drag->lab, &drag->reading, TRUE);
  return G_SOURCE_CONTINUE;
}

typedef struct {
  double curve_seconds;
  double point_seconds;
} Times;

/* Medians. The first curve allocates the buffers, and is not counted. */
static Times
measure(CsConnection *connection)
{
  g_autoptr(CsSource) source = cs_device_source_new(connection, 0);
  g_autoptr(Bench) bench = bench_new(cs_experiments[0]);
  g_autoptr(CsLab) lab = cs_lab_new();
  Drag drag = {lab, bench->reading};
  double curves[ROUNDS];

  drag.reading.results = cs_lab_get_results(lab);
  cs_lab_open(lab, source);
  cs_lab_follow(lab, &drag.reading, FALSE);
  await_rest(lab);
  cs_lab_follow(lab, &drag.reading, FALSE);
  await_rest(lab);
  for (guint i = 0; i < ROUNDS; i++) {
    gint64 start = g_get_monotonic_time();

    cs_lab_measure_again(lab);
    await_rest(lab);
    curves[i] = seconds_since(start);
  }

  g_signal_connect_swapped(lab, "changed", G_CALLBACK(on_changed), &drag);
  g_timeout_add(FRAME_MILLISECONDS, move, &drag);
  while (!drag.is_over || drag.n_answered < drag.n_moves)
    g_main_context_iteration(NULL, TRUE);
  cs_lab_finish(lab);
  return (Times){cs_quartiles(curves, ROUNDS).median,
                 cs_quartiles(drag.waits, drag.n_moves).median};
}

static gboolean
report(const char *name, double local, double remote, double target)
{
  printf("%-14s %8.1f ms here, %8.1f ms through the pipe: %+7.1f ms (target: %.0f ms)\n", name,
         1e3 * local, 1e3 * remote, 1e3 * (remote - local), 1e3 * target);
  return remote - local <= target;
}

int
main(int argc, char **argv)
{
  if (cs_gpu_serve_as_child(argv))
    return EXIT_SUCCESS;
  if (argc > 2 && g_str_equal(argv[1], "--delay"))
    return delay(argv + 2);

  g_autofree char *program = g_shell_quote(argv[0]);
  g_autofree char *command = g_strconcat(program, " --delay", NULL);
  g_autoptr(CsConnection) connection = cs_connection_new(command, NULL);

  cs_connection_start(connection, NULL);
  while (cs_connection_get_state(connection) < CS_CONNECTION_READY)
    g_main_context_iteration(NULL, TRUE);
  if (cs_connection_get_error(connection)) {
    puts(cs_connection_get_error(connection)->message);
    return 77; /* skipped */
  }

  Times local = measure(NULL);
  Times remote = measure(connection);
  gboolean is_met =
      report("Whole curve", local.curve_seconds, remote.curve_seconds, TARGET_CURVE_SECONDS);
  is_met &=
      report("A drag's point", local.point_seconds, remote.point_seconds, TARGET_POINT_SECONDS);
  return is_met ? EXIT_SUCCESS : EXIT_FAILURE;
}
