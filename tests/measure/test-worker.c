/* The worker, on a source that the test holds and releases. */
#include "cs-curve-request.h"
#include "cs-worker.h"
#include "gate.h"

#define FINISH_LIMIT G_TIME_SPAN_MINUTE

/* The fixture */

typedef struct {
  Gate *gate;
  CsWorker *worker;

  /* What the worker's events brought. */
  GPtrArray *finished; /* requests */
  GPtrArray *points;
  GError *error;
  guint n_events;
  guint n_openings;
  double fraction;
} Fixture;

static void
on_event(const CsEvent *event, gpointer data)
{
  Fixture *f = data;

  g_assert_true(g_thread_self() == f->gate->owner);
  f->n_events++;
  if (event->error)
    f->error = g_error_copy(event->error);
  if (event->point)
    g_ptr_array_add(f->points, cs_point_ref(event->point));

  if (event->kind == CS_EVENT_OPENED) {
    g_assert_cmpstr(event->provenance->device.name, ==, "Gate");
    f->n_openings++;
  } else if (event->kind == CS_EVENT_PROGRESS) {
    f->fraction = event->fraction;
  } else if (event->kind == CS_EVENT_FINISHED) {
    g_ptr_array_add(f->finished, cs_request_ref(event->request));
  }
}

static void
set_up(Fixture *f, gconstpointer data)
{
  f->gate = gate_new();
  f->worker = cs_worker_new(on_event, f);
  f->finished = g_ptr_array_new_with_free_func((GDestroyNotify)cs_request_unref);
  f->points = g_ptr_array_new_with_free_func((GDestroyNotify)cs_point_unref);
}

static void
tear_down(Fixture *f, gconstpointer data)
{
  gate_permit(f->gate, UNLIMITED);
  if (f->worker)
    g_assert_true(cs_worker_finish(f->worker, FINISH_LIMIT));
  g_assert_cmpint(g_atomic_int_get(&f->gate->n_closed), ==, f->gate->n_opened);

  g_clear_error(&f->error);
  g_ptr_array_unref(f->finished);
  g_ptr_array_unref(f->points);
  cs_source_unref(&f->gate->source);
}

/* As the window asks: the focus at `n`, and the curves over a list of sizes, or over none. */
static CsRequest *
request_new(Gate *gate, guint64 n, const char *sizes)
{
  g_autoptr(GArray) xs =
      sizes ? cs_param_parse_list(&toy.params[N], sizes, NULL) : cs_numbers_new();
  CsRequest *request = cs_request_new(&gate->source);

  cs_request_add_curves(request, &toy, &(CsValues){{n, 256}}, xs);
  request->previews_first = TRUE;
  return request;
}

static void
wait_for_finish(Fixture *f, CsRequest *request)
{
  wait_until(g_ptr_array_find(f->finished, request, NULL));
}

static void
serve(Fixture *f, CsRequest *request)
{
  cs_worker_submit(f->worker, request);
  wait_for_finish(f, request);
}

/* Returns when the worker is held in the answer after the first `n_answers`. */
static void
submit_and_hold(Fixture *f, CsRequest *request, int n_answers)
{
  gate_permit(f->gate, n_answers);
  cs_worker_submit(f->worker, request);
  wait_until(gate_is_holding(f->gate));
}

static guint
count_points(Fixture *f, guint64 n)
{
  guint count = 0;

  for (guint i = 0; i < f->points->len; i++)
    count += ((CsPoint *)f->points->pdata[i])->key.n == n;
  return count;
}

/* The worker */

static void
test_order(Fixture *f, gconstpointer data)
{
  g_autoptr(CsRequest) request = request_new(f->gate, 8, "1..256");

  serve(f, request);
  assert_text(gate_take_log(f->gate),
              /* The focus, with its readout first; the coarse curve; ever finer gaps. */
              "k8? c8? "
              "c1? k1? c256? k256? "
              "c16? k16? c4? k4? c64? k64? c2? k2? c32? k32? c128? k128? "
              /* Then a round of each, again and again, in the same order. */
              ROUNDS("k8 c8 c1 k1 c256 k256 c16 k16 c4 k4 c64 k64 c2 k2 c32 k32 c128 k128"));
  g_assert_cmpuint(f->points->len, ==, (guint64)4 * N_CASES);
  for (guint i = 0; i < f->points->len; i++)
    g_assert_cmpuint(((CsPoint *)f->points->pdata[i])->samples, ==, i + 1);
  g_assert_cmpfloat(f->fraction, ==, 1);
  g_assert_no_error(f->error);
}

static void
test_without_glances(Fixture *f, gconstpointer data)
{
  g_autoptr(CsRequest) request = cs_request_new(&f->gate->source);

  for (guint64 n = 1; n <= 7; n++)
    g_array_append_vals(request->cases, &(CsCase){"c", n}, 1);
  serve(f, request);
  /* Neighbours are kept apart. */
  assert_text(gate_take_log(f->gate), ROUNDS("c1 c4 c7 c2 c5 c3 c6"));
  g_assert_cmpfloat(f->fraction, ==, 1);
}

static void
test_gap_is_asked_once(Fixture *f, gconstpointer data)
{
  g_autoptr(CsRequest) request = request_new(f->gate, 2, "1,2");

  f->gate->gap_n = 1;
  serve(f, request);
  assert_text(gate_take_log(f->gate), "k2? c2? c1? k1? " ROUNDS("k2 c2"));
  g_assert_cmpfloat(f->fraction, ==, 1);
}

static void
test_slow_preview_is_a_round(Fixture *f, gconstpointer data)
{
  g_autoptr(CsRequest) request = request_new(f->gate, 2, NULL);

  request->quality = CS_QUALITY_NORMAL;
  f->gate->slow_n = 2;
  serve(f, request);
  assert_text(gate_take_log(f->gate), "k2? c2? k2 c2 k2 c2");
  g_assert_cmpuint(((CsPoint *)f->points->pdata[5])->samples, ==, 3);
  g_assert_cmpfloat(f->fraction, ==, 1);
}

static void
test_reserves_once(Fixture *f, gconstpointer data)
{
  g_autoptr(CsRequest) request = request_new(f->gate, 1, "1..128,16Mi,64Mi,1Gi");

  /* Not before the light cases are drawn, and never more than can be pinned in a moment. */
  submit_and_hold(f, request, 1);
  g_assert_cmpint(g_atomic_int_get(&f->gate->n_reserved), ==, 0);
  gate_permit(f->gate, UNLIMITED);
  wait_for_finish(f, request);
  g_assert_cmpint(g_atomic_int_get(&f->gate->n_reserved), ==, 1);
  g_assert_cmpint(g_atomic_int_get(&f->gate->reserved_n), ==, 64 << 20);
}

static void
test_shown_series_come_first(Fixture *f, gconstpointer data)
{
  g_autoptr(GArray) xs = cs_param_parse_list(&toy.params[N], "1,2", NULL);
  g_autoptr(CsRequest) request = cs_request_new(&f->gate->source);
  CsExperiment experiment = toy;

  experiment.brief.series = CS_BIT(KERNEL);
  cs_request_add_curves(request, &experiment, &(CsValues){{8, 256}}, xs);
  request->previews_first = TRUE;
  serve(f, request);
  g_autofree char *log = gate_take_log(f->gate);
  g_assert_true(g_str_has_prefix(log, "k8? c8? k1? k2? c1? c2? "));
}

static void
test_goes_idle(Fixture *f, gconstpointer data)
{
  g_autoptr(CsRequest) request = request_new(f->gate, 8, NULL);

  serve(f, request);
  guint n_events = f->n_events;
  spin_for(150);
  g_assert_cmpint(gate_count_asked(f->gate), ==, 8);
  g_assert_cmpuint(f->n_events, ==, n_events);
  g_assert_false(g_main_context_pending(NULL));
}

static void
test_latest_request_wins(Fixture *f, gconstpointer data)
{
  g_autoptr(CsRequest) first = request_new(f->gate, 1, "1,2");
  g_autoptr(CsRequest) last = request_new(f->gate, 999, NULL);

  submit_and_hold(f, first, 2);
  for (guint64 n = 10; n < 500; n++) {
    g_autoptr(CsRequest) passing = request_new(f->gate, n, "1..256");

    cs_worker_submit(f->worker, passing);
  }
  cs_worker_submit(f->worker, last);
  gate_permit(f->gate, UNLIMITED);
  wait_for_finish(f, last);

  assert_text(gate_take_log(f->gate), "k1? c1? c2? k999? c999? " ROUNDS("k999 c999"));
  g_assert_cmpuint(count_points(f, 2), ==, 0);
  g_assert_cmpuint(f->finished->len, ==, 2);
  g_assert_true(g_cancellable_is_cancelled(first->cancellable));
}

/* With nothing held, the threads meet wherever they happen to. */
static void
test_free_running_bursts(Fixture *f, gconstpointer data)
{
  guint64 n = 1000;

  for (guint burst = 0; burst < 50; burst++) {
    for (guint i = 0; i < 20; i++) {
      g_autoptr(CsRequest) passing = request_new(f->gate, n++, "1..256");

      passing->epoch = burst;
      cs_worker_submit(f->worker, passing);
      if (i % 7 == 0)
        cs_worker_stop(f->worker);
    }

    g_autoptr(CsRequest) last = request_new(f->gate, n, "1..256");
    last->epoch = burst;
    serve(f, last);
    g_assert_cmpuint(count_points(f, n++), ==, 8);
    g_assert_cmpfloat(f->fraction, ==, 1);
  }
}

static void
test_superseded_delivers_focus(Fixture *f, gconstpointer data)
{
  g_autoptr(CsRequest) old = request_new(f->gate, 8, "1..256");
  g_autoptr(CsRequest) new = request_new(f->gate, 9, NULL);

  submit_and_hold(f, old, 0);
  cs_worker_submit(f->worker, new);
  gate_permit(f->gate, UNLIMITED);
  wait_for_finish(f, new);

  assert_text(gate_take_log(f->gate), "k8? c8? k9? c9? " ROUNDS("k9 c9"));
  g_assert_cmpuint(count_points(f, 8), ==, 2);
}

static void
test_endless_focus_is_given_up(Fixture *f, gconstpointer data)
{
  g_autoptr(CsRequest) old = request_new(f->gate, 8, "1..256");
  g_autoptr(CsRequest) new = request_new(f->gate, 9, NULL);

  f->gate->endless_n = 8;
  cs_worker_submit(f->worker, old);
  /* Long work reports progress before it has any point. */
  wait_until(f->fraction > 0);
  serve(f, new);

  assert_text(gate_take_log(f->gate), "k8? k9? c9? " ROUNDS("k9 c9"));
  g_assert_cmpuint(count_points(f, 8), ==, 0);
}

static void
test_stop(Fixture *f, gconstpointer data)
{
  g_autoptr(CsRequest) current = request_new(f->gate, 8, "1..256");
  g_autoptr(CsRequest) waiting = request_new(f->gate, 9, NULL);
  g_autoptr(CsRequest) again = request_new(f->gate, 8, NULL);

  submit_and_hold(f, current, 1);
  cs_worker_submit(f->worker, waiting);
  cs_worker_stop(f->worker);
  gate_permit(f->gate, UNLIMITED);
  wait_for_finish(f, current);
  assert_text(gate_take_log(f->gate), "k8? c8?");
  g_assert_cmpuint(f->points->len, ==, 1);
  g_assert_no_error(f->error);

  /* Only what was cut short is taken again. */
  serve(f, again);
  assert_text(gate_take_log(f->gate), "c8? " ROUNDS("k8 c8"));
  g_assert_false(g_ptr_array_find(f->finished, waiting, NULL));
}

static void
test_epochs(Fixture *f, gconstpointer data)
{
  g_autoptr(CsRequest) first = request_new(f->gate, 8, NULL);
  g_autoptr(CsRequest) same_epoch = request_new(f->gate, 8, NULL);
  g_autoptr(CsRequest) next_epoch = request_new(f->gate, 8, NULL);

  serve(f, first);
  assert_text(gate_take_log(f->gate), "k8? c8? " ROUNDS("k8 c8"));
  serve(f, same_epoch);
  assert_text(gate_take_log(f->gate), "");
  next_epoch->epoch = 1;
  serve(f, next_epoch);
  assert_text(gate_take_log(f->gate), "k8? c8? " ROUNDS("k8 c8"));
  g_assert_cmpuint(f->n_openings, ==, 1);
}

static void
test_large_host_copies_wait(Fixture *f, gconstpointer data)
{
  g_autoptr(CsRequest) moving = request_new(f->gate, 1, "64Mi");
  g_autoptr(CsRequest) still = request_new(f->gate, 1, "64Mi");

  moving->quiet_time = g_get_monotonic_time() + G_TIME_SPAN_HOUR;
  cs_worker_submit(f->worker, moving);
  wait_until(f->points->len >= 3);
  spin_for(50);
  assert_text(gate_take_log(f->gate), "k1? c1? k67108864?");

  still->quiet_time = g_get_monotonic_time() + 20 * G_TIME_SPAN_MILLISECOND;
  serve(f, still);
  assert_text(gate_take_log(f->gate), "c67108864? " ROUNDS("k1 c1 c67108864 k67108864"));
}

static void
test_continuous(Fixture *f, gconstpointer data)
{
  g_autoptr(CsRequest) request = request_new(f->gate, 2, "1,2");

  request->is_continuous = TRUE;
  submit_and_hold(f, request, 28);
  assert_text(gate_take_log(f->gate), "k2? c2? c1? k1? " ROUNDS("k2 c2 c1 k1") " " ROUNDS(
                                          "k2 c2") " " ROUNDS("k2 c2") " k2");
  g_assert_cmpuint(f->finished->len, ==, 0);
  /* Of the repeats, only the last round's points arrive. */
  wait_until(f->points->len >= 20);
  g_assert_cmpuint(((CsPoint *)f->points->pdata[19])->samples, ==, 28);
  cs_worker_stop(f->worker);
  gate_permit(f->gate, UNLIMITED);
  wait_for_finish(f, request);
  assert_text(gate_take_log(f->gate), "");
}

static void
test_another_source(Fixture *f, gconstpointer data)
{
  Gate *other = gate_new();
  g_autoptr(CsSource) other_source = &other->source;
  g_autoptr(CsRequest) first = request_new(other, 8, NULL);
  g_autoptr(CsRequest) second = request_new(f->gate, 8, NULL);

  serve(f, first);
  serve(f, second);
  g_assert_cmpint(other->n_closed, ==, 1);
  g_assert_cmpuint(f->n_openings, ==, 2);
  assert_text(gate_take_log(f->gate), "k8? c8? " ROUNDS("k8 c8"));
}

static void
test_source_will_not_open(Fixture *f, gconstpointer data)
{
  g_autoptr(CsRequest) request = request_new(f->gate, 8, NULL);

  f->gate->fails_to_open = TRUE;
  serve(f, request);
  g_assert_error(f->error, CS_GPU_ERROR, CS_GPU_ERROR_UNAVAILABLE);
  g_assert_cmpuint(f->n_events, ==, 1);
  g_assert_cmpint(gate_count_asked(f->gate), ==, 0);
}

static void
test_events_come_in_the_owners_context(Fixture *f, gconstpointer data)
{
  g_autoptr(GMainContext) context = g_main_context_new();
  g_autoptr(CsRequest) request = request_new(f->gate, 8, NULL);

  g_assert_true(cs_worker_finish(f->worker, FINISH_LIMIT));
  g_main_context_push_thread_default(context);
  f->worker = cs_worker_new(on_event, f);
  g_main_context_pop_thread_default(context);

  /* This runs the default context, which is not the worker's. */
  submit_and_hold(f, request, 3);
  g_assert_cmpuint(f->n_events, ==, 0);
  g_main_context_iteration(context, FALSE);
  g_assert_cmpuint(f->points->len, ==, 3);

  gate_permit(f->gate, UNLIMITED);
  g_assert_true(cs_worker_finish(g_steal_pointer(&f->worker), FINISH_LIMIT));
}

static void
test_finish_in_mid_measurement(Fixture *f, gconstpointer data)
{
  g_autoptr(CsRequest) request = request_new(f->gate, 8, "1..256");

  f->gate->endless_n = 1;
  cs_worker_submit(f->worker, request);
  wait_until(gate_count_asked(f->gate) == 3);
  guint n_events = f->n_events;
  g_assert_true(cs_worker_finish(g_steal_pointer(&f->worker), FINISH_LIMIT));
  g_assert_cmpint(f->gate->n_closed, ==, 1);

  spin_for(20);
  g_assert_cmpuint(f->n_events, ==, n_events);
}

/* The worker is leaked by design, and this keeps LeakSanitizer from counting it. */
static CsWorker *volatile abandoned;

static void
test_finish_with_a_stuck_source(Fixture *f, gconstpointer data)
{
  g_autoptr(CsRequest) request = request_new(f->gate, 8, "1..256");

  submit_and_hold(f, request, 1);
  guint n_events = f->n_events;
  abandoned = g_steal_pointer(&f->worker);
  g_assert_false(cs_worker_finish(abandoned, 10 * G_TIME_SPAN_MILLISECOND));

  /* A driver that comes back late must find the worker still there, and the owner left alone. */
  gate_permit(f->gate, UNLIMITED);
  wait_until(g_atomic_int_get(&f->gate->n_closed) == 1);
  spin_for(20);
  g_assert_cmpuint(f->n_events, ==, n_events);
  assert_text(gate_take_log(f->gate), "k8? c8?");
}

static void
test_rests_when_idle(Fixture *f, gconstpointer data)
{
  g_autoptr(CsRequest) first = request_new(f->gate, 8, NULL);
  g_autoptr(CsRequest) second = request_new(f->gate, 16, NULL);

  serve(f, first);
  wait_until(g_atomic_int_get(&f->gate->n_rests) == 1);
  serve(f, second);
  g_assert_cmpuint(count_points(f, 16), >, 0);
  g_assert_cmpuint(f->n_openings, ==, 1);
}

static void
add(const char *path, void (*test)(Fixture *f, gconstpointer data))
{
  g_test_add(path, Fixture, NULL, set_up, test, tear_down);
}

int
main(int argc, char **argv)
{
  g_setenv("CUDA_VISIBLE_DEVICES", "", TRUE);
  g_test_init(&argc, &argv, NULL);
  add("/worker/order", test_order);
  add("/worker/without-previews", test_without_glances);
  add("/worker/gap-is-asked-once", test_gap_is_asked_once);
  add("/worker/slow-preview-is-a-round", test_slow_preview_is_a_round);
  add("/worker/reserves-once", test_reserves_once);
  add("/worker/shown-series-come-first", test_shown_series_come_first);
  add("/worker/goes-idle", test_goes_idle);
  add("/worker/rests-when-idle", test_rests_when_idle);
  add("/worker/latest-request-wins", test_latest_request_wins);
  add("/worker/free-running-bursts", test_free_running_bursts);
  add("/worker/superseded-delivers-focus", test_superseded_delivers_focus);
  add("/worker/endless-focus-is-given-up", test_endless_focus_is_given_up);
  add("/worker/stop", test_stop);
  add("/worker/epochs", test_epochs);
  add("/worker/large-host-copies-wait", test_large_host_copies_wait);
  add("/worker/continuous", test_continuous);
  add("/worker/another-source", test_another_source);
  add("/worker/source-will-not-open", test_source_will_not_open);
  add("/worker/events-come-in-the-owners-context", test_events_come_in_the_owners_context);
  add("/worker/finish-in-mid-measurement", test_finish_in_mid_measurement);
  add("/worker/finish-with-a-stuck-source", test_finish_with_a_stuck_source);
  return g_test_run();
}
