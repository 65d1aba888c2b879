/* What runs before, between and within samples, as the fake runtime counts it. */
#include "cs-source.h"
#include "fake-cuda.h"
#include "fake-neighbour.h"
#include "support.h"

static gboolean
count_kernels(const CsSample *sample, gpointer data)
{
  GArray *counts = data;
  int count = cs_fake_get_counts().kernels_run;

  g_array_append_val(counts, count);
  return counts->len < 2;
}

/* Every round gives the same result, so verification cannot show that none was left out. */
static void
test_every_round_runs(void)
{
  static const char *const series[] = {"copy-inside", "copy-hoisted", "overlapped", "graph"};

  cs_fake_reset();
  g_autoptr(CsGpu) gpu = cs_gpu_open(0, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(series); i++) {
    g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(int));
    CsCase key = case_named("loop", series[i], 5);

    key.count = 347;
    g_assert_true(cs_gpu_measure(gpu, &key, count_kernels, counts, NULL, NULL));
    g_assert_cmpint(g_array_index(counts, int, 1) - g_array_index(counts, int, 0), ==, 347);
  }
}

static int
kernels_before_sampling(CsGpu *gpu, CsCase key)
{
  g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(int));
  int before = cs_fake_get_counts().kernels_run;

  g_assert_true(cs_gpu_measure(gpu, &key, count_kernels, counts, NULL, NULL));
  return g_array_index(counts, int, 0) - before;
}

/* These copies are timed per call, so the only kernel is the one that rewrites the source. */
static void
test_pinned_sources_are_rewritten(void)
{
  cs_fake_reset();
  g_autoptr(CsGpu) gpu = cs_gpu_open(0, NULL);
  CsCase registered = case_named("transfer", "h2d-pageable", 1000);

  g_assert_cmpint(kernels_before_sampling(gpu, registered), ==, 0);
  g_strlcpy(registered.operation, "host-registered-h2d", sizeof registered.operation);
  g_assert_cmpint(kernels_before_sampling(gpu, registered), ==, 1);
  for (int again = 0; again < 2; again++)
    g_assert_cmpint(kernels_before_sampling(gpu, case_named("transfer", "h2d-pinned", 1000)), ==,
                    1);
  g_assert_cmpint(kernels_before_sampling(gpu, case_named("transfer", "d2h-pinned", 1000)), ==, 0);
  g_assert_cmpint(kernels_before_sampling(gpu, case_named("transfer", "d2d", 1000)), ==, 0);
}

/* The gate, and any rewrite. A pause in the warm-up shortens the batch, so it takes the most. */
static int
kernels_in_queued_sample(CsGpu *gpu, const char *series)
{
  CsCase key = case_named("transfer", series, 1);
  int most = 0;

  key.timing = CS_TIMING_QUEUED;
  for (int again = 0; again < 20; again++) {
    g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(int));

    g_assert_true(cs_gpu_measure(gpu, &key, count_kernels, counts, NULL, NULL));
    most = MAX(most, g_array_index(counts, int, 1) - g_array_index(counts, int, 0));
  }
  return most;
}

static void
test_full_batches_are_rewritten(void)
{
  cs_fake_reset();
  g_autoptr(CsGpu) gpu = cs_gpu_open(0, NULL);

  g_assert_cmpint(kernels_in_queued_sample(gpu, "h2d-pinned"), ==, 2);
  g_assert_cmpint(kernels_in_queued_sample(gpu, "d2h-pinned"), ==, 1);
  cs_fake.copy_delay_us = 200;
  g_assert_cmpint(kernels_in_queued_sample(gpu, "h2d-pinned"), ==, 1);
}

static gboolean
count_kernels_in_100(const CsSample *sample, gpointer data)
{
  count_kernels(sample, data);
  return ((GArray *)data)->len <= 100;
}

/* A pause in the warm-up makes the call look too long for any, so it tries again. */
static int
rewrites_in_100_calls(CsGpu *gpu, const char *series, int tries)
{
  CsCase key = case_named("transfer", series, 1);
  int rewrites = 0;

  for (int i = 0; i < tries && rewrites == 0; i++) {
    g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(int));

    g_assert_true(cs_gpu_measure(gpu, &key, count_kernels_in_100, counts, NULL, NULL));
    rewrites = g_array_index(counts, int, 100) - g_array_index(counts, int, 0);
  }
  return rewrites;
}

static void
test_short_calls_are_rewritten(void)
{
  cs_fake_reset();
  g_autoptr(CsGpu) gpu = cs_gpu_open(0, NULL);

  cs_fake.copy_delay_us = 100;
  int rewrites = rewrites_in_100_calls(gpu, "h2d-pinned", 50);
  g_assert_cmpint(rewrites, >=, 5);
  g_assert_cmpint(rewrites, <=, 25);
  g_assert_cmpint(rewrites_in_100_calls(gpu, "d2h-pinned", 1), ==, 0);
  cs_fake.copy_delay_us = 600;
  g_assert_cmpint(rewrites_in_100_calls(gpu, "h2d-pinned", 1), ==, 0);
}

/* A slow machine only makes the wait longer. */
static void
assert_answer_waits(CsSource *source, CsCase key, int milliseconds)
{
  gint64 start = g_get_monotonic_time();
  g_autoptr(CsPoint) point = source->class->answer(source, &key, CS_QUALITY_QUICK, NULL);

  g_assert_true(cs_point_has_value(point));
  g_assert_cmpint(g_get_monotonic_time() - start, >=, milliseconds * G_TIME_SPAN_MILLISECOND);
}

static CsSource *
open_source(void)
{
  CsSource *source = cs_device_source_new(0);
  g_autofree CsProvenance *provenance = g_new0(CsProvenance, 1);

  cs_fake_reset();
  g_assert_true(source->class->open(source, provenance, NULL));
  return source;
}

static void
test_cpu_is_woken(void)
{
  g_autoptr(CsSource) source = open_source();
  CsCase key = case_named("transfer", "d2d", 1);

  assert_answer_waits(source, key, 20);
  g_usleep(30 * G_TIME_SPAN_MILLISECOND);
  assert_answer_waits(source, key, 20);
  /* With no rest before it, but the first of its kind. */
  assert_answer_waits(source, case_named("transfer", "d2h-pageable", 1), 20);
  g_assert_null(source->class->answer(source, &key, CS_QUALITY_PRECISE,
                                      &(CsWatch){stop_at_third, &(guint){0}}));
  source->class->close(source);
}

static void
test_wait_for_a_neighbour_ends(void)
{
  g_autoptr(CsSource) source = open_source();

  fake_neighbour_is_busy = TRUE;
  source->may_wait = TRUE;
  assert_answer_waits(source, case_named("transfer", "d2d", 1), 1000);
  fake_neighbour_is_busy = FALSE;
  source->class->close(source);
}

typedef struct {
  gint64 leaving_time;
  guint steps_since;
} Visit;

static gboolean
follow_visit(double fraction, gpointer data)
{
  Visit *visit = data;

  fake_neighbour_is_busy = g_get_monotonic_time() < visit->leaving_time;
  visit->steps_since += !fake_neighbour_is_busy;
  return TRUE;
}

static void
test_disturbed_samples_are_left_out(void)
{
  g_autoptr(CsSource) source = open_source();
  CsCase key = case_named("transfer", "d2d", 1);
  Visit visit = {g_get_monotonic_time() + 100 * G_TIME_SPAN_MILLISECOND};

  source->may_wait = TRUE;
  g_autoptr(CsPoint) point =
      source->class->answer(source, &key, CS_QUALITY_NORMAL, &(CsWatch){follow_visit, &visit});

  g_assert_true(cs_point_has_value(point));
  g_assert_cmpuint(point->samples, <=, visit.steps_since);
  source->class->close(source);
}

static guint
count_probes(CsSource *source, CsCase key, CsQuality quality)
{
  guint before = fake_neighbour_probes;

  cs_point_unref(source->class->answer(source, &key, quality, NULL));
  return fake_neighbour_probes - before;
}

static void
test_which_points_are_probed(void)
{
  g_autoptr(CsSource) source = open_source();
  CsCase key = case_named("transfer", "d2d", 1);

  g_assert_cmpuint(count_probes(source, key, CS_QUALITY_NORMAL), ==, 0);
  source->may_wait = TRUE;
  g_assert_cmpuint(count_probes(source, key, CS_QUALITY_NORMAL), >, 0);
  g_assert_cmpuint(count_probes(source, key, CS_QUALITY_GLANCE), ==, 0);
  g_assert_cmpuint(count_probes(source, case_named("loop", "cpu", 1), CS_QUALITY_NORMAL), ==, 0);
  key.timing = CS_TIMING_QUEUED;
  g_assert_cmpuint(count_probes(source, key, CS_QUALITY_NORMAL), ==, 0);
  source->class->close(source);
}

/* On any other stream, an operation seems to take minutes. */
static void
test_fast_stream_is_chosen(void)
{
  CsCase key = case_named("transfer", "d2d", 1000);

  key.timing = CS_TIMING_QUEUED;
  for (int first = 1; first < 170; first += 24) {
    cs_fake_reset();
    cs_fake.fast_streams = MAX(first - 10, 1);
    g_autoptr(CsGpu) gpu = cs_gpu_open(0, NULL);
    CsSample sample = {.seconds = G_MAXDOUBLE};

    g_assert_true(cs_gpu_measure(gpu, &key, take_one, &sample, NULL, NULL));
    g_assert_cmpfloat(sample.seconds, <, 60);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/sampling/every-round-runs", test_every_round_runs);
  g_test_add_func("/sampling/pinned-sources-are-rewritten", test_pinned_sources_are_rewritten);
  g_test_add_func("/sampling/full-batches-are-rewritten", test_full_batches_are_rewritten);
  g_test_add_func("/sampling/short-calls-are-rewritten", test_short_calls_are_rewritten);
  g_test_add_func("/sampling/cpu-is-woken", test_cpu_is_woken);
  g_test_add_func("/sampling/wait-for-a-neighbour-ends", test_wait_for_a_neighbour_ends);
  g_test_add_func("/sampling/disturbed-samples-are-left-out", test_disturbed_samples_are_left_out);
  g_test_add_func("/sampling/which-points-are-probed", test_which_points_are_probed);
  g_test_add_func("/sampling/fast-stream-is-chosen", test_fast_stream_is_chosen);
  return g_test_run();
}
