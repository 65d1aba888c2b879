/* The remedies' workloads on the fake runtime, where the tests of all series do not reach. */
#include "cs-host.h"
#include "cs-marks.h"
#include "cs-remedies.h"
#include "cs-stream-copy.h"
#include "fake-cuda.h"
#include "support.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <sys/resource.h>

typedef struct {
  guint count;
  CsSample last;
  CsFakeCounts after[2];
} Samples;

static gboolean
take_two(const CsSample *sample, gpointer data)
{
  Samples *samples = data;

  samples->last = *sample;
  samples->after[samples->count++] = cs_fake_get_counts();
  return samples->count < 2;
}

static CsGpu *
open_gpu(void)
{
  cs_fake_reset();
  cs_fake.memory_mib = 256;
  return cs_gpu_open(0, NULL);
}

/* `count` is of pieces or of threads. */
static CsCase
make_case(const char *id, const char *series, guint64 n, guint count, guint direction)
{
  const CsExperiment *experiment = experiment_named(id);
  CsValues values = cs_experiment_initial_values(experiment);

  values.of[0] = n;
  values.of[param_named(experiment, g_str_equal(id, "host-memory") ? "threads" : "count")] = count;
  values.of[param_named(experiment, "direction")] = direction;
  return case_near(experiment, series_named(experiment, series), values);
}

/* Verification sees only the last state, so this also checks that a later sample did it all. */
static CsSample
measure(CsGpu *gpu, CsCase key)
{
  g_autoptr(GError) error = NULL;
  Samples samples = {0};

  cs_gpu_measure(gpu, &key, take_two, &samples, NULL, &error);
  g_assert_no_error(error);

  guint64 copied = samples.after[1].copied_bytes - samples.after[0].copied_bytes;
  guint64 opposing = strstr(key.operation, "opposed") ? 4 * MAX(key.bytes, 4 * CS_MI) : 0;
  g_assert_cmpuint(copied, ==, strstr(key.operation, "zero-copy") ? 0 : key.bytes + opposing);
  g_assert_cmpint(samples.after[1].allocations, ==, samples.after[0].allocations);
  return samples.last;
}

static void
assert_gap(CsGpu *gpu, CsCase key, const char *note, const char *words)
{
  g_autoptr(GError) error = NULL;

  g_assert_false(cs_gpu_measure(gpu, &key, take_two, &(Samples){0}, NULL, &error));

  g_autoptr(CsPoint) point = cs_point_new_from_error(&key, error);
  g_assert_cmpint(point->state, ==, CS_POINT_GAP);
  assert_contains(point->note, note);
  assert_contains(point->message, words);
}

static gboolean
can_run(CsGpu *gpu, const char *series)
{
  return !g_str_equal(series, "batch") || cs_gpu_get_info(gpu)->runtime_version >= 12080;
}

/* 4099 pieces make two groups. */
static void
test_costs_are_apart(gconstpointer id)
{
  const CsExperiment *experiment = experiment_named(id);
  g_autoptr(CsGpu) gpu = open_gpu();

  for (const CsSeries *series = experiment->series; series->id; series++) {
    for (guint direction = 0; direction < 2 && can_run(gpu, series->id); direction++) {
      CsSample sample = measure(gpu, make_case(id, series->id, 21, 4099, direction));

      g_assert_cmpint(sample.parts[0] > 0, ==, series->parts[0].id != NULL);
    }
  }
}

/* Rings that go round many times, ragged last chunks, and both kinds of store. */
static void
test_staging(void)
{
  static const guint64 sizes[] = {65536, 65537, 700001, 4 * CS_MI + 5};
  static const guint threads[] = {1, 2, 3, 8};
  g_autoptr(CsGpu) gpu = open_gpu();

  for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++)
    for (gsize j = 0; j < G_N_ELEMENTS(threads); j++)
      for (guint direction = 0; direction < 2; direction++)
        measure(gpu, make_case("host-memory", "staged", sizes[i], threads[j], direction));
}

static void
test_stream_copy(void)
{
  guint8 from[400];

  for (gsize i = 0; i < sizeof from; i++)
    from[i] = (guint8)(i % 251 + 1);
  for (gsize offset = 0; offset < 70; offset++) {
    for (gsize bytes = 0; bytes < 300; bytes++) {
      guint8 actual[400] = {0};
      guint8 expected[400] = {0};
      guint8 cached[400] = {0};

      cs_stream_copy(actual + offset, from + 3, bytes);
      cs_cached_copy(cached + offset, from + 3, bytes);
      memcpy(expected + offset, from + 3, bytes);
      g_assert_cmpmem(actual, sizeof actual, expected, sizeof expected);
      g_assert_cmpmem(cached, sizeof cached, expected, sizeof expected);
    }
  }
}

/* Three streams are ready at once, and the GPU serves the third before the second. */
static void
test_turns(void)
{
  static const CsInterval marked[] = {
      {CS_ACTIVITY_H2D, 0, 2},    {CS_ACTIVITY_KERNEL, 2, 3}, {CS_ACTIVITY_H2D, 0, 6},
      {CS_ACTIVITY_KERNEL, 6, 7}, {CS_ACTIVITY_H2D, 0, 4},    {CS_ACTIVITY_KERNEL, 4, 5},
  };
  static const double expected[][2] = {{0, 2}, {2, 3}, {2, 4}, {4, 5}, {4, 6}, {6, 7}};
  g_autoptr(GArray) timeline = g_array_new(FALSE, FALSE, sizeof(CsInterval));

  g_array_append_vals(timeline, marked, G_N_ELEMENTS(marked));
  cs_intervals_take_turns(timeline);
  for (gsize i = 0; i < G_N_ELEMENTS(expected); i++) {
    g_assert_cmpfloat(g_array_index(timeline, CsInterval, i).start_seconds, ==, expected[i][0]);
    g_assert_cmpfloat(g_array_index(timeline, CsInterval, i).end_seconds, ==, expected[i][1]);
  }
}

static gboolean
stop_within_sample(double fraction, gpointer data)
{
  return fraction == 0;
}

static void
assert_stops_and_recovers(CsCase key)
{
  g_autoptr(GError) error = NULL;
  CsGpu *gpu = open_gpu();
  Samples samples = {0};

  g_assert_false(
      cs_gpu_measure(gpu, &key, take_two, &samples, &(CsWatch){stop_within_sample}, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpuint(samples.count, ==, 0);
  measure(gpu, key);
  cs_gpu_close(gpu);
  g_assert_cmpint(cs_fake_get_counts().live_objects, ==, 0);
}

static void
test_stopping(void)
{
  guint64 two_pieces = 16 * CS_MI + 3;

  assert_stops_and_recovers(make_case("small-copies", "blocking", 1, 5000, CS_TO_DEVICE));
  assert_stops_and_recovers(make_case("small-copies", "graph", 1, 5000, CS_TO_DEVICE));
  assert_stops_and_recovers(make_case("small-copies", "packed", 1, 5000, CS_TO_HOST));
  assert_stops_and_recovers(make_case("host-memory", "registered", two_pieces, 1, CS_TO_HOST));
  assert_stops_and_recovers(make_case("host-memory", "staged", two_pieces, 2, CS_TO_DEVICE));
  assert_stops_and_recovers(make_case("host-memory", "staged", two_pieces, 2, CS_TO_HOST));
  assert_stops_and_recovers(make_case("host-memory", "mapped-file", two_pieces, 1, CS_TO_DEVICE));
  assert_stops_and_recovers(make_case("host-memory", "new-destination", two_pieces, 1, CS_TO_HOST));
}

static gboolean is_disk_full;

/* NOLINTBEGIN: the linker gives these their names, and sends the workloads' writes here. */
gssize __real_write(int file, const void *data, gsize bytes);
gssize __wrap_write(int file, const void *data, gsize bytes);

/* It takes only a part of the data each time, as the real one may. */
gssize
__wrap_write(int file, const void *data, gsize bytes)
{
  errno = ENOSPC;
  return is_disk_full ? -1 : __real_write(file, data, MIN(bytes, 1000003));
}
/* NOLINTEND */

static guint
count_entries(const char *path)
{
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  guint count = 0;

  while (g_dir_read_name(folder))
    count++;
  return count;
}

/* A process that is killed now would leave what has a name now. */
static gboolean
find_nameless_file(const CsSample *sample, gpointer open_files)
{
  g_assert_cmpuint(count_entries(g_get_tmp_dir()), ==, 0);
  g_assert_cmpuint(count_entries("/proc/self/fd"), ==, *(guint *)open_files + 1);
  return FALSE;
}

static void
test_mapped_file(void)
{
  g_autoptr(CsGpu) gpu = open_gpu();
  CsCase key = case_named("host-memory", "mapped-file", CS_MI);
  guint open_files = count_entries("/proc/self/fd");
  struct rlimit usual;

  g_assert_true(cs_gpu_measure(gpu, &key, find_nameless_file, &open_files, NULL, NULL));

  is_disk_full = TRUE;
  assert_gap(gpu, key, "no room for a temporary file", g_strerror(ENOSPC));
  is_disk_full = FALSE;

  getrlimit(RLIMIT_FSIZE, &usual);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){CS_MI, usual.rlim_max});
  assert_gap(gpu, key, "no room for a temporary file", "set TMPDIR");
  setrlimit(RLIMIT_FSIZE, &usual);

  measure(gpu, key);
  g_assert_cmpuint(count_entries("/proc/self/fd"), ==, open_files);
}

static void
test_unsupported(void)
{
  g_autoptr(CsGpu) gpu = open_gpu();

  cs_fake.driver_version = 12040;
  assert_gap(gpu, case_named("small-copies", "batch", 4), "newer CUDA", "cudaMemcpyBatchAsync");
  measure(gpu, case_named("small-copies", "async", 4));

  cs_fake.max_pinned_mib = 0;
  assert_gap(gpu, case_named("host-memory", "registered", 4), "cannot run", "cudaHostRegister");
  cs_fake.max_pinned_mib = 1;
  assert_gap(gpu, case_named("host-memory", "registered", CS_MI), "host memory", "refused to pin");
  assert_gap(gpu, case_named("host-memory", "staged", CS_MI), "host memory", "refused to pin");
  measure(gpu, case_named("host-memory", "pageable", CS_MI));
}

/* The pooled buffers would fit, but not with what the workload allocates itself. */
static void
test_own_memory_counts(void)
{
  g_autoptr(CsGpu) gpu = open_gpu();

  cs_fake.memory_mib = 16;
  measure(gpu, case_named("small-copies", "async", 2048));
  assert_gap(gpu, case_named("small-copies", "packed", 2048), "device memory", "80% of");

  cs_fake.memory_mib = G_MAXINT;
  assert_gap(gpu, case_named("host-memory", "pinned", cs_host_available_bytes() / 10),
             "host memory", "half of what is available");
}

int
main(int argc, char **argv)
{
  g_autofree char *folder =
      g_build_filename(g_getenv("TMPDIR") ? g_getenv("TMPDIR") : "/tmp", "copyscope-XXXXXX", NULL);

  /* Before GLib first reads it, and keeps it. */
  g_setenv("TMPDIR", g_mkdtemp(folder), TRUE);
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/remedies/mapped-file", test_mapped_file);
  g_test_add_data_func("/remedies/costs/small-copies", "small-copies", test_costs_are_apart);
  g_test_add_data_func("/remedies/costs/host-memory", "host-memory", test_costs_are_apart);
  g_test_add_func("/remedies/staging", test_staging);
  g_test_add_func("/remedies/stream-copy", test_stream_copy);
  g_test_add_func("/remedies/turns", test_turns);
  g_test_add_func("/remedies/stopping", test_stopping);
  g_test_add_func("/remedies/unsupported", test_unsupported);
  g_test_add_func("/remedies/own-memory-counts", test_own_memory_counts);

  int status = g_test_run();
  g_assert_cmpint(g_rmdir(folder), ==, 0);
  return status;
}
