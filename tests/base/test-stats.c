/* Quartiles. */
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

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/stats/quartiles", test_quartiles);
  g_test_add_func("/stats/quartiles-split-the-values", test_quartiles_split_the_values);
  return g_test_run();
}
