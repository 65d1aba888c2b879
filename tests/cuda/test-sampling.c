/* What runs before, between and within samples, as the fake runtime counts it. */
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

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/sampling/every-round-runs", test_every_round_runs);
  return g_test_run();
}
