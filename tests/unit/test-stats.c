/* Quartiles, and the points that samples become. */
#include "support.h"

#define SEED 2

static void
assert_quartiles(CsQuartiles actual, double q1, double median, double q3)
{
  g_assert_cmpfloat(actual.q1, ==, q1);
  g_assert_cmpfloat(actual.median, ==, median);
  g_assert_cmpfloat(actual.q3, ==, q3);
}

static void
test_quartiles(void)
{
  assert_quartiles(cs_quartiles((double[]){7}, 1), 7, 7, 7);
  assert_quartiles(cs_quartiles((double[]){3, 1}, 2), 1.5, 2, 2.5);
  assert_quartiles(cs_quartiles((double[]){4, 1, 3, 2}, 4), 1.75, 2.5, 3.25);
  assert_quartiles(cs_quartiles((double[]){1e9, 4, 1, 3, 2}, 5), 2, 3, 4);
}

static void
test_quartiles_split_the_values(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(SEED);

  for (guint count = 1; count <= 200; count++) {
    g_autofree double *values = g_new(double, count);
    guint below[3] = {0};

    for (guint i = 0; i < count; i++)
      values[i] = g_rand_double_range(random, 1e-6, 2e-6);

    CsQuartiles quartiles = cs_quartiles(values, count);
    for (guint i = 0; i < count; i++) {
      below[0] += values[i] < quartiles.q1;
      below[1] += values[i] < quartiles.median;
      below[2] += values[i] < quartiles.q3;
    }
    for (guint i = 0; i < 3; i++)
      g_assert_cmpfloat_with_epsilon(below[i], count * (i + 1) / 4.0, 1);
  }
}

static void
test_point_from_samples(void)
{
  const CsCase key = {"copy-h2d", 1, .memory = CS_MEMORY_PAGEABLE, .timing = CS_TIMING_QUEUED};
  const CsSample samples[] = {
      {9, {1, 8}, CS_TIMING_EVENTS},
      {5, {3, 2}, CS_TIMING_EVENTS},
      {7, {4, 3}, CS_TIMING_EVENTS},
  };
  g_autoptr(CsPoint) point = cs_point_new_from_samples(&key, samples, G_N_ELEMENTS(samples));

  g_assert_true(cs_point_has_value(point));
  g_assert_cmpuint(point->samples, ==, 3);
  assert_quartiles(point->seconds, 6, 7, 8);
  g_assert_cmpfloat(point->parts[0], ==, 3);
  g_assert_cmpfloat(point->parts[1], ==, 3);
  g_assert_cmpint(point->timing, ==, CS_TIMING_EVENTS);
  assert_contains(point->note, "pageable copies cannot be queued");
}

static void
test_ties(void)
{
  const CsPoint base = {.samples = 9, .seconds = {99.9, 100, 100.1}};
  const CsPoint barely_slower = {.samples = 9, .seconds = {100.9, 101, 101.1}};
  const CsPoint noisy = {.samples = 9, .seconds = {95, 110, 125}};
  const CsPoint slower = {.samples = 9, .seconds = {109, 110, 111}};

  g_assert_false(cs_points_differ(&base, &base));
  g_assert_false(cs_points_differ(&base, &barely_slower));
  g_assert_false(cs_points_differ(&base, &noisy));
  g_assert_true(cs_points_differ(&base, &slower));
  g_assert_true(cs_points_differ(&slower, &base));

  /* One sample says nothing of the noise. */
  g_assert_false(cs_points_differ(&base, &(CsPoint){.samples = 1, .seconds = {120, 120, 120}}));
  g_assert_true(cs_points_differ(&base, &(CsPoint){.samples = 1, .seconds = {130, 130, 130}}));
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/stats/quartiles", test_quartiles);
  g_test_add_func("/stats/quartiles-split-the-values", test_quartiles_split_the_values);
  g_test_add_func("/stats/point-from-samples", test_point_from_samples);
  g_test_add_func("/stats/ties", test_ties);
  return g_test_run();
}
