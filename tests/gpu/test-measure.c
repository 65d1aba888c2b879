/* The CUDA layer measuring every series. It is built twice: against the fake runtime, and with
 * REAL_GPU for the gpu suite. */
#include "support.h"

/* The largest case that the ordinary tests run. */
#ifdef REAL_GPU
#define MAX_BYTES (64 * CS_MI)
#else
#define MAX_BYTES CS_MI
#endif

static CsGpu *gpu;

typedef struct {
  guint wanted;
  guint taken;
  CsSample last;
} Samples;

static gboolean
take_sample(const CsSample *sample, gpointer data)
{
  Samples *samples = data;

  g_assert_cmpfloat(sample->seconds, >, 0);
  g_assert_cmpfloat(sample->seconds, <, 600);
  samples->last = *sample;
  return ++samples->taken < samples->wanted;
}

/* Success means that the result was verified. */
static CsSample
measure(const CsCase *key, guint count)
{
  g_autoptr(GError) error = NULL;
  Samples samples = {count};

  if (!cs_gpu_measure(gpu, key, take_sample, &samples, NULL, &error) &&
      !g_error_matches(error, CS_GPU_ERROR, CS_GPU_ERROR_OLD_CUDA))
    g_error("%s, n = %" G_GUINT64_FORMAT ", block size %u: %s", key->operation, key->n,
            key->block_size, error->message);
  if (error)
    g_test_skip(error->message);
  else
    g_assert_cmpuint(samples.taken, ==, count);
  return samples.last;
}

static CsCase
transfer_case(const char *series, guint64 n, CsTiming timing)
{
  const CsExperiment *transfer = experiment_named("transfer");

  return cs_experiment_make_case(transfer, series_named(transfer, series),
                                 &(CsValues){{n, 256, timing}});
}

static void
test_device_facts(void)
{
  g_autoptr(GArray) devices = cs_gpu_list(NULL);
  const CsDeviceInfo *device = cs_gpu_get_info(gpu);

  g_assert_cmpstr(g_array_index(devices, CsDeviceInfo, 0).name, ==, device->name);
  g_assert_cmpint(device->compute_major, >=, 5);
  g_assert_cmpint(device->multiprocessors, >, 0);
  g_assert_cmpint(device->max_block_size, ==, 1024);
  g_assert_cmpuint(device->l2_bytes, >, 0);
  g_assert_cmpuint(device->memory_bytes, >, device->l2_bytes);
  g_assert_cmpuint(device->memory_peak_bytes_per_second, >, 10000000000);
  g_assert_cmpint(device->runtime_version, >=, 12000);

  g_autoptr(GError) error = NULL;
  g_assert_null(cs_gpu_open((int)devices->len, &error));
  g_assert_error(error, CS_GPU_ERROR, CS_GPU_ERROR_BAD_INDEX);
}

/* Values of a parameter other than N that are likely to go wrong. */
static GArray *
awkward_values(const CsParam *param)
{
  if (param->choices)
    return cs_param_stops(param, FALSE);

  GArray *values = cs_numbers_new();
  cs_numbers_insert(values, param->min);
  cs_numbers_insert(values, param->min + 2);
  cs_numbers_insert(values,
                    g_str_equal(param->id, "block-size") ? param->max : MIN(67, param->max));
  return values;
}

/* Returns how many cases were new. */
static guint
measure_series(const CsExperiment *experiment, const CsValues *values, GHashTable *seen)
{
  guint count = 0;

  for (guint i = 0; i < cs_experiment_count_series(experiment); i++) {
    CsCase key = cs_experiment_make_case(experiment, i, values);

    if (!(cs_experiment_series_at(experiment, values) & CS_BIT(i)) ||
        MAX(key.bytes, key.bytes_moved) > MAX_BYTES ||
        !g_hash_table_add(seen, g_memdup2(&key, sizeof key)))
      continue;
    measure(&key, 2);
    count++;
  }
  return count;
}

static void
test_awkward_sizes(gconstpointer data)
{
  static const guint64 sizes[] = {1, 2, 3, 5, 31, 64, 257, 1021, 8192, 100003, 4194305};
  const CsExperiment *experiment = data;
  g_autoptr(GHashTable) seen = g_hash_table_new_full(cs_case_hash, cs_case_equal, g_free, NULL);
  guint n = param_named(experiment, "n");
  guint count = 0;

  for (gsize i = 0; i < G_N_ELEMENTS(sizes) && sizes[i] <= experiment->params[n].max; i++) {
    for (guint param = 0; param < cs_experiment_count_params(experiment); param++) {
      g_autoptr(GArray) others = awkward_values(&experiment->params[param]);

      for (guint other = 0; other < others->len; other++) {
        CsValues values = cs_experiment_initial_values(experiment);

        values.of[param] = cs_numbers_at(others, other);
        values.of[n] = sizes[i];
        count += measure_series(experiment, &values, seen);
      }
    }
  }
  g_assert_cmpuint(count, >=, (guint64)5 * cs_experiment_count_series(experiment));
}

static void
test_timings(void)
{
  CsCase per_call = transfer_case("h2d-pinned", 1000, CS_TIMING_PER_CALL);
  CsCase queued = transfer_case("d2d-kernel", 1000, CS_TIMING_QUEUED);
  CsCase pageable = transfer_case("d2h-pageable", 1000, CS_TIMING_QUEUED);

  g_assert_cmpint(measure(&per_call, 3).timing, ==, CS_TIMING_PER_CALL);
  g_assert_cmpint(measure(&pageable, 3).timing, ==, CS_TIMING_EVENTS);
  g_assert_cmpint(measure(&queued, 3).timing, ==,
                  g_strcmp0(g_getenv("CUDA_LAUNCH_BLOCKING"), "1") == 0 ? CS_TIMING_EVENTS
                                                                        : CS_TIMING_QUEUED);
}

static void
test_stopping(void)
{
  CsCase key = transfer_case("d2h-pinned", 5000, CS_TIMING_QUEUED);
  g_autoptr(GError) error = NULL;
  Samples samples = {1000};
  guint calls = 0;

  g_assert_false(
      cs_gpu_measure(gpu, &key, take_sample, &samples, &(CsWatch){stop_at_third, &calls}, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpuint(samples.taken, <, 3);
  measure(&key, 1);
}

static gboolean
stop_on_progress(double fraction, gpointer data)
{
  *(double *)data = fraction;
  return fraction == 0;
}

static void
test_long_loop_stops(void)
{
  const CsExperiment *loop = experiment_named("loop");

  for (guint i = 0; i < cs_experiment_count_series(loop); i++) {
    CsCase key = cs_experiment_make_case(loop, i, &(CsValues){{100, 32, 100000}});
    g_autoptr(GError) error = NULL;
    double fraction = 0;

    g_assert_false(cs_gpu_measure(gpu, &key, take_sample, &(Samples){1},
                                  &(CsWatch){stop_on_progress, &fraction}, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_cmpfloat(fraction, ==, 0.001);
    key.count = 251;
    measure(&key, 1);
  }
}

static void
test_phases(void)
{
  const CsExperiment *timing = experiment_named("timing");

  for (guint i = 0; i < cs_experiment_count_series(timing); i++) {
    CsCase key = case_named("timing", timing->series[i].id, 64);
    CsSample sample = measure(&key, 1);
    double total = 0;

    g_assert_cmpint(sample.timing, ==, key.timing);
    for (guint part = 0; part < CS_MAX_PARTS; part++) {
      g_assert_cmpint(sample.parts[part] > 0, ==, timing->series[i].parts[part].id != NULL);
      total += sample.parts[part];
    }
    if (total > 0)
      assert_near(total, sample.seconds, 1e-9);
  }
}

static gboolean
keep_point(const CsSample *sample, gpointer point)
{
  *(CsPoint **)point = cs_point_new_from_samples(&(CsCase){0}, sample, 1);
  return FALSE;
}

static CsPoint *
measure_timeline(const CsCase *key)
{
  CsPoint *point = NULL;
  double ends[CS_N_ACTIVITIES] = {0};

  g_assert_true(cs_gpu_measure(gpu, key, keep_point, &point, NULL, NULL));
  for (guint i = 0; i < point->timeline->len; i++) {
    const CsInterval *interval = &g_array_index(point->timeline, CsInterval, i);

    g_assert_cmpfloat(interval->start_seconds, >=, ends[interval->activity]);
    g_assert_cmpfloat(interval->end_seconds, >=, interval->start_seconds);
    ends[interval->activity] = interval->end_seconds;
  }
  return point;
}

/* The interval of an activity with this index, or NULL. */
static const CsInterval *
find_interval(const CsPoint *point, CsActivity activity, guint index)
{
  for (guint i = 0; i < point->timeline->len; i++)
    if (g_array_index(point->timeline, CsInterval, i).activity == activity && index-- == 0)
      return &g_array_index(point->timeline, CsInterval, i);
  return NULL;
}

static void
test_waiting(void)
{
  CsCase key = case_named("waiting", "blocking", 1);
  g_autoptr(CsPoint) blocking = measure_timeline(&key);
  const CsInterval *kernel = find_interval(blocking, CS_ACTIVITY_KERNEL, 0);

  g_assert_cmpfloat(kernel->end_seconds - kernel->start_seconds, >, 4.9e-3);
  g_assert_cmpfloat(find_interval(blocking, CS_ACTIVITY_D2H, 0)->start_seconds, >=,
                    kernel->end_seconds);
  g_assert_nonnull(find_interval(blocking, CS_ACTIVITY_CALL, 0));
#ifdef REAL_GPU
  key = case_named("waiting", "other-stream", 1);
  g_autoptr(CsPoint) beside = measure_timeline(&key);
  if (!g_getenv("CUDA_LAUNCH_BLOCKING")) {
    g_assert_cmpfloat(blocking->seconds.median, >, 2.5e-3);
    g_assert_cmpfloat(find_interval(beside, CS_ACTIVITY_D2H, 0)->end_seconds, <,
                      find_interval(beside, CS_ACTIVITY_KERNEL, 0)->end_seconds);
  }
#endif
}

/* Each chunk has an interval for each stage, until there are so many that neighbours share.
 * Those that are shared leave no gap. */
static void
test_overlap(void)
{
  static const guint cases[][2] = {{1, 1}, {7, 7}, {32, 32}, {33, 17}, {1024, 32}};

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    CsCase key = case_named("overlap", "pipelined", 4099);
    guint last = cases[i][1] - 1;

    key.count = cases[i][0];
    g_autoptr(CsPoint) point = measure_timeline(&key);
    for (CsActivity stage = CS_ACTIVITY_H2D; stage <= CS_ACTIVITY_D2H; stage++) {
      g_assert_null(find_interval(point, stage, last + 1));
      g_assert_cmpfloat(find_interval(point, stage, last)->end_seconds, >=,
                        find_interval(point, CS_ACTIVITY_H2D, last)->end_seconds);
      for (guint shared = 1; key.count > CS_MAX_INTERVALS && shared <= last; shared++)
        g_assert_cmpfloat(find_interval(point, stage, shared)->start_seconds, ==,
                          find_interval(point, stage, shared - 1)->end_seconds);
    }
  }
}

static void
test_too_large(void)
{
  guint64 n = cs_gpu_get_info(gpu)->memory_bytes / 8;
  CsCase too_large = transfer_case("d2d", n, CS_TIMING_PER_CALL);
  CsCase small = transfer_case("d2d", 1000, CS_TIMING_PER_CALL);
  g_autoptr(GError) error = NULL;

  g_assert_false(cs_gpu_measure(gpu, &too_large, take_sample, &(Samples){1}, NULL, &error));
  g_assert_error(error, CS_GPU_ERROR, CS_GPU_ERROR_DEVICE_MEMORY);
  assert_contains(error->message, "80% of what is free");
  measure(&small, 1);
}

#ifdef REAL_GPU
/* Skips, and returns FALSE, where the machine lacks the memory. */
static gboolean
measure_if_it_fits(const CsCase *key)
{
  g_autoptr(GError) error = NULL;
  Samples samples = {1};

  if (cs_gpu_measure(gpu, key, take_sample, &samples, NULL, &error)) {
    /* Faster than the memory allows would mean that a size was cut to 32 bits. */
    g_assert_cmpfloat((double)key->bytes_moved / samples.last.seconds, <,
                      (double)cs_gpu_get_info(gpu)->memory_peak_bytes_per_second);
    return TRUE;
  }
  if (error->code != CS_GPU_ERROR_DEVICE_MEMORY && error->code != CS_GPU_ERROR_HOST_MEMORY)
    g_assert_no_error(error);
  g_test_skip(error->message);
  return FALSE;
}

static void
test_past_4_gib(void)
{
  const CsExperiment *transfer = experiment_named("transfer");

  for (guint i = 0; i < cs_experiment_count_series(transfer); i++) {
    CsCase key = transfer_case(transfer->series[i].id, CS_GI + 12345, CS_TIMING_PER_CALL);

    if (!measure_if_it_fits(&key))
      return;
  }
}

static void
test_past_2_to_the_31_elements(void)
{
  static const struct {
    const char *experiment;
    const char *series;
    guint64 n;
  } cases[] = {
      {"copy-kernel", "scalar-transposed", 2 * CS_GI + 11},
      {"deinterlace", "split2", 2 * CS_GI + 11},
      {"deinterlace", "split2-tuned", 2 * CS_GI + 11},
      {"deinterlace", "split3", 2 * CS_GI + 11},
      {"deinterlace", "split3-tuned", 2 * CS_GI + 11},
      {"timing", "synchronized", 46349},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    CsCase key = case_named(cases[i].experiment, cases[i].series, cases[i].n);

    if (!measure_if_it_fits(&key))
      return;
  }
}

static void
test_past_2_to_the_32_elements(void)
{
  CsCase scalar = transfer_case("d2d-kernel", 4 * CS_GI + 7, CS_TIMING_QUEUED);
  CsCase tuned = transfer_case("d2d-tuned", 4 * CS_GI + 7, CS_TIMING_PER_CALL);

  if (measure_if_it_fits(&scalar))
    measure_if_it_fits(&tuned);
}
#endif

static void
test_skipped(gconstpointer reason)
{
  g_test_skip(reason);
}

static void
add_test(const char *path, GTestDataFunc test, gconstpointer data, const GError *no_gpu)
{
  g_test_add_data_func(path, no_gpu ? no_gpu->message : data, no_gpu ? test_skipped : test);
}

int
main(int argc, char **argv)
{
  g_autoptr(GError) error = NULL;

  if (cs_gpu_serve_as_child(argv))
    return EXIT_SUCCESS;
  g_test_init(&argc, &argv, NULL);
  gpu = cs_gpu_open(0, &error);
  if (!g_error_matches(error, CS_GPU_ERROR, CS_GPU_ERROR_UNAVAILABLE))
    g_assert_no_error(error);

  add_test("/measure/device-facts", (GTestDataFunc)test_device_facts, NULL, error);
  add_test("/measure/timings", (GTestDataFunc)test_timings, NULL, error);
  add_test("/measure/stopping", (GTestDataFunc)test_stopping, NULL, error);
  add_test("/measure/long-loop-stops", (GTestDataFunc)test_long_loop_stops, NULL, error);
  add_test("/measure/phases", (GTestDataFunc)test_phases, NULL, error);
  add_test("/measure/waiting", (GTestDataFunc)test_waiting, NULL, error);
  add_test("/measure/overlap", (GTestDataFunc)test_overlap, NULL, error);
  add_test("/measure/too-large", (GTestDataFunc)test_too_large, NULL, error);
  for (const CsExperiment *const *experiment = cs_experiments; *experiment; experiment++) {
    g_autofree char *path = g_strconcat("/measure/awkward-sizes/", (*experiment)->id, NULL);

    add_test(path, test_awkward_sizes, *experiment, error);
  }
#ifdef REAL_GPU
  add_test("/large/past-4-gib", (GTestDataFunc)test_past_4_gib, NULL, error);
  add_test("/large/past-2-to-the-31-elements", (GTestDataFunc)test_past_2_to_the_31_elements, NULL,
           error);
  add_test("/large/past-2-to-the-32-elements", (GTestDataFunc)test_past_2_to_the_32_elements, NULL,
           error);
#endif

  int status = g_test_run();
  g_clear_pointer(&gpu, cs_gpu_close);
  return status;
}
