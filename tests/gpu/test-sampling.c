/* What runs before, between and within samples, as the fake runtime counts it. */
#include "cs-contents.h"
#include "fake-cuda.h"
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

/* The fake's pinned memory is ordinary memory, so spoiling it here shows whether it is written. */
static gboolean
spoil_source(const CsSample *sample, gpointer samples)
{
  *(guint32 *)cs_fake_get_counts().last_source = 0;
  return ++*(guint *)samples < 2;
}

static gboolean
survives_spoiling(CsCase key)
{
  cs_fake_reset();
  g_autoptr(CsGpu) gpu = cs_gpu_open(0, NULL);

  return cs_gpu_measure(gpu, &key, spoil_source, &(guint){0}, NULL, NULL);
}

static void
test_which_sources_are_written(void)
{
  g_assert_false(survives_spoiling(case_named("transfer", "h2d-pinned", 100)));
  g_assert_true(survives_spoiling(case_named("transfer", "h2d-pinned-written", 100)));
  g_assert_true(survives_spoiling(case_named("host-memory", "pageable", 100)));
  g_assert_true(survives_spoiling(case_named("host-memory", "pinned", 100)));
  g_assert_true(survives_spoiling(case_named("host-memory", "registered", 100)));
}

static gboolean
note_counts(const CsSample *sample, gpointer counts)
{
  *(CsFakeCounts *)counts = cs_fake_get_counts();
  return FALSE;
}

/* How often the case's bytes are copied for one sample. */
static guint64
count_copies(CsGpu *gpu, const char *series, guint64 mib)
{
  CsCase key = case_named("transfer", series, (mib << 20) / sizeof(float));
  guint64 before = cs_fake_get_counts().copied_bytes;
  CsFakeCounts counts;

  g_assert_true(cs_gpu_measure(gpu, &key, note_counts, &counts, NULL, NULL));
  return (counts.copied_bytes - before) / key.bytes;
}

static void
test_which_copies_warm_up(void)
{
  cs_fake_reset();
  g_autoptr(CsGpu) gpu = cs_gpu_open(0, NULL);

  g_assert_cmpuint(count_copies(gpu, "h2d-pageable", 32), ==, 2);
  g_assert_cmpuint(count_copies(gpu, "h2d-pageable", 32), ==, 1);
  g_assert_cmpuint(count_copies(gpu, "h2d-pageable", 16), ==, 2);
  /* The CPU's cache may still hold what another series wrote to the source. */
  g_assert_cmpuint(count_copies(gpu, "h2d-pinned", 32), ==, 2);
  g_assert_cmpuint(count_copies(gpu, "h2d-pinned", 32), ==, 2);
}

static void
test_calls_are_not_prepared(void)
{
  CsCase key = case_named("transfer", "h2d-pinned", 1000);
  CsFakeCounts counts;

  cs_fake_reset();
  g_autoptr(CsGpu) gpu = cs_gpu_open(0, NULL);

  g_assert_true(cs_gpu_measure(gpu, &key, note_counts, &counts, NULL, NULL));
  /* The one kernel tries the gate, when the GPU is opened. */
  g_assert_cmpint(counts.kernels_run, ==, 1);
}

static gboolean
note_copied(const CsSample *sample, gpointer totals)
{
  guint64 total = cs_fake_get_counts().copied_bytes;

  g_array_append_val(totals, total);
  return ((GArray *)totals)->len < 2;
}

/* Against its definition, over several blocks and beyond 32 bits of position. */
static void
test_digest(void)
{
  const guint64 first = ((guint64)1 << 32) - 10000;
  guint32 words[20001];
  guint64 sum = 0;

  for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
    words[i] = ~cs_random_word(i, 0);
    sum += words[i] * (2 * (first + i) + 1);
  }
  g_assert_cmpuint(cs_digest_words(words, first, G_N_ELEMENTS(words)), ==, sum);
}

static void
test_written_copies_are_not_batched(void)
{
  g_autoptr(GArray) totals = g_array_new(FALSE, FALSE, sizeof(guint64));
  CsCase key = case_named("transfer", "h2d-pinned-written", 10);

  cs_fake_reset();
  g_autoptr(CsGpu) gpu = cs_gpu_open(0, NULL);

  key.timing = CS_TIMING_QUEUED;
  g_assert_true(cs_gpu_measure(gpu, &key, note_copied, totals, NULL, NULL));
  g_assert_cmpuint(g_array_index(totals, guint64, 1) - g_array_index(totals, guint64, 0), ==, 40);
}

static void
test_pattern_crosses_32_bits(void)
{
  guint64 first = ((guint64)1 << 32) - 21;
  guint32 words[40];

  cs_contents_write(cs_contents_pattern(3), words, first, G_N_ELEMENTS(words));
  for (guint i = 0; i < G_N_ELEMENTS(words); i++)
    g_assert_cmpuint(words[i], ==, cs_pattern_word(first + i, 3));
  g_assert_cmpuint(words[21], !=, cs_pattern_word(0, 3));
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/sampling/every-round-runs", test_every_round_runs);
  g_test_add_func("/sampling/which-sources-are-written", test_which_sources_are_written);
  g_test_add_func("/sampling/calls-are-not-prepared", test_calls_are_not_prepared);
  g_test_add_func("/sampling/which-copies-warm-up", test_which_copies_warm_up);
  g_test_add_func("/sampling/digest", test_digest);
  g_test_add_func("/sampling/written-copies-are-not-batched", test_written_copies_are_not_batched);
  g_test_add_func("/sampling/pattern-crosses-32-bits", test_pattern_crosses_32_bits);
  return g_test_run();
}
