/* The overhead model, on exact, noisy and published curves. */
#include "support.h"

#include <math.h>

#define SEED 3

/* From 4 B to 256 MiB, at two sizes to the octave. */
#define N_POINTS 53

static void
make_curve(CsFitPoint points[N_POINTS], double overhead_seconds, double bytes_per_second)
{
  for (guint i = 0; i < N_POINTS; i++) {
    points[i].bytes = 4 * pow(2, i / 2.0);
    points[i].seconds = overhead_seconds + points[i].bytes / bytes_per_second;
  }
}

static void
test_exact(void)
{
  CsFitPoint points[N_POINTS];
  CsFit fit;

  make_curve(points, 6e-6, 50e9);
  g_assert_true(cs_fit_overhead(points, N_POINTS, &fit));
  assert_near(fit.overhead_seconds, 6e-6, 1e-6);
  assert_near(fit.bytes_per_second, 50e9, 1e-6);
  /* It is read off the straight line between two points. */
  assert_near(fit.half_speed_bytes, 300e3, 1e-3);
  g_assert_cmpfloat(fit.worst_error, <, 1e-6);
}

/* A profiler's D2H rates for matrices of 20, 100 and 200 floats a side. */
static void
test_published(void)
{
  const CsFitPoint points[] = {
      {1600, 1600 / 307e6},
      {40000, 40000 / 3022e6},
      {160000, 160000 / 4680e6},
  };
  CsFit fit;

  g_assert_true(cs_fit_overhead(points, G_N_ELEMENTS(points), &fit));
  assert_near(fit.overhead_seconds, 5e-6, 0.05);
  assert_near(fit.bytes_per_second, 5.5e9, 0.05);
  g_assert_cmpfloat(fit.worst_error, <, 0.1);
}

static void
test_noise(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(SEED);

  for (guint round = 0; round < 500; round++) {
    double overhead_seconds = g_rand_double_range(random, 1e-6, 12e-6);
    double bytes_per_second = pow(10, g_rand_double_range(random, 9, 12.3));
    CsFitPoint points[N_POINTS];
    CsFit fit;

    make_curve(points, overhead_seconds, bytes_per_second);
    for (guint i = 0; i < N_POINTS; i++)
      points[i].seconds *= g_rand_double_range(random, 0.95, 1.05);

    g_assert_true(cs_fit_overhead(points, N_POINTS, &fit));
    assert_near(fit.overhead_seconds, overhead_seconds, 0.05);
    assert_near(fit.bytes_per_second, bytes_per_second, 0.07);
  }
}

static void
test_outlier_is_named_and_ignored(void)
{
  for (guint outlier = 0; outlier < N_POINTS; outlier++) {
    CsFitPoint points[N_POINTS];
    CsFit fit;

    make_curve(points, 6e-6, 50e9);
    points[outlier].seconds *= 4;
    g_assert_true(cs_fit_overhead(points, N_POINTS, &fit));
    assert_near(fit.overhead_seconds, 6e-6, 0.01);
    assert_near(fit.bytes_per_second, 50e9, 0.01);
    assert_near(fit.worst_error, 0.75, 0.01);
    g_assert_cmpfloat(fit.worst_bytes, ==, points[outlier].bytes);
  }
}

static void
test_one_side_is_not_enough(void)
{
  CsFitPoint points[N_POINTS];
  CsFit fit;

  /* The half-speed size lies between points 32 and 33. */
  make_curve(points, 6e-6, 50e9);
  g_assert_false(cs_fit_overhead(points, 33, &fit));
  g_assert_false(cs_fit_overhead(points + 33, N_POINTS - 33, &fit));
}

static void
test_shapeless_curves(void)
{
  CsFit fit;

  g_assert_false(cs_fit_overhead(NULL, 0, &fit));
  g_assert_false(cs_fit_overhead((CsFitPoint[]){{4, 6e-6}, {1e9, 0.02}}, 2, &fit));
  g_assert_false(cs_fit_overhead((CsFitPoint[]){{4, 1}, {1e3, 1}, {1e9, 1}}, 3, &fit));
  g_assert_false(cs_fit_overhead((CsFitPoint[]){{4, 3}, {1e3, 2}, {1e9, 1}}, 3, &fit));
  g_assert_false(cs_fit_overhead((CsFitPoint[]){{4, 1}, {4, 2}, {4, 3}}, 3, &fit));
  g_assert_false(cs_fit_overhead((CsFitPoint[]){{1, 1}, {1e3, 1e3}, {1e9, 1e9}}, 3, &fit));
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/fit/exact", test_exact);
  g_test_add_func("/fit/published", test_published);
  g_test_add_func("/fit/noise", test_noise);
  g_test_add_func("/fit/outlier-is-named-and-ignored", test_outlier_is_named_and_ignored);
  g_test_add_func("/fit/one-side-is-not-enough", test_one_side_is_not_enough);
  g_test_add_func("/fit/shapeless-curves", test_shapeless_curves);
  return g_test_run();
}
