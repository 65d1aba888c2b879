/* Which samples count, on a clock that the tests set. */
#include "cs-neighbour.h"
#include "cs-readiness.h"
#include "fake-neighbour.h"

#include <math.h>

#define MS G_TIME_SPAN_MILLISECOND
#define SHORT 10e-6
#define LONG 1e-3

double real_probe(void) __asm__("__real_cs_neighbour_probe");

static void
test_probe_gives_a_ratio(void)
{
  double reading = real_probe();

  g_assert_true(isfinite(reading));
  g_assert_cmpfloat(reading, >=, 0);
}

/* The answer to the last of enough readings, of `a` and `b` in turn, to replace all before. */
static gboolean
is_busy_at(CsNeighbour *neighbour, double a, double b)
{
  gboolean is_busy = FALSE;

  for (guint i = 0; i < CS_NEIGHBOUR_READINGS; i++)
    is_busy = cs_neighbour_is_busy(neighbour, i % 2 ? a : b);
  return is_busy;
}

static void
test_neighbour_comes_and_goes(void)
{
  CsNeighbour neighbour = {0};

  g_assert_true(cs_neighbour_is_busy(&neighbour, 0.8));
  g_assert_false(is_busy_at(&neighbour, 0.8, 0.81));
  g_assert_true(cs_neighbour_is_busy(&neighbour, 0.87));
  g_assert_true(is_busy_at(&neighbour, 0.87, 0.87));
  g_assert_true(cs_neighbour_is_busy(&neighbour, 0.8));
  g_assert_false(is_busy_at(&neighbour, 0.8, 0.81));
}

/* An interrupt in the first half of a probe lowers its reading. */
static void
test_low_reading_is_forgotten(void)
{
  CsNeighbour neighbour = {0};

  g_assert_false(is_busy_at(&neighbour, 0.8, 0.8));
  cs_neighbour_is_busy(&neighbour, 0.1);
  g_assert_false(is_busy_at(&neighbour, 0.8, 0.8));
}

static void
test_neighbour_from_the_start(void)
{
  CsNeighbour neighbour = {0};

  g_assert_true(is_busy_at(&neighbour, 1.2, 1.4));
  g_assert_false(is_busy_at(&neighbour, 1.6, 1.6)); /* nothing shows it yet */
  g_assert_true(is_busy_at(&neighbour, 1.2, 1.4));
  g_assert_false(is_busy_at(&neighbour, 0.8, 0.8));
  g_assert_true(is_busy_at(&neighbour, 1.6, 1.6));
}

static void
test_coarse_clock_sees_no_neighbour(void)
{
  CsNeighbour neighbour = {0};

  g_assert_false(cs_neighbour_is_busy(&neighbour, 0));
  g_assert_false(is_busy_at(&neighbour, 0.8, 0.9));
}

static gint64 now = G_TIME_SPAN_HOUR;

static CsSampleWorth
judge(CsReadiness *readiness, double seconds)
{
  now += MS;
  return cs_readiness_judge(readiness, "copy", seconds, now, MS);
}

/* How many samples in a row, a millisecond apart, are of that worth. */
static guint
count_while(CsReadiness *readiness, CsSampleWorth worth)
{
  guint count = 0;

  while (count < 2000 && judge(readiness, SHORT) == worth)
    count++;
  return count;
}

static void
next_point(CsReadiness *readiness, GTimeSpan rest)
{
  cs_readiness_end(readiness, now);
  now += rest;
  cs_readiness_begin(readiness, TRUE, now);
}

/* In a point whose samples have begun to count. */
static CsReadiness *
new_awake(void)
{
  CsReadiness *readiness = cs_readiness_new();

  fake_neighbour_is_busy = FALSE;
  cs_readiness_begin(readiness, TRUE, now);
  g_assert_cmpuint(count_while(readiness, CS_SAMPLE_TOO_EARLY), ==, 20);
  g_assert_cmpint(judge(readiness, SHORT), ==, CS_SAMPLE_COUNTS);
  return readiness;
}

static void
test_only_short_calls_wait(void)
{
  g_autoptr(CsReadiness) readiness = new_awake();

  fake_neighbour_is_busy = TRUE;
  next_point(readiness, 0);
  g_assert_cmpint(judge(readiness, LONG), ==, CS_SAMPLE_COUNTS);
  g_assert_cmpint(judge(readiness, SHORT), ==, CS_SAMPLE_DISTURBED);
  /* Among short calls, a long one was interrupted. */
  g_assert_cmpint(judge(readiness, LONG), ==, CS_SAMPLE_DISTURBED);

  fake_neighbour_is_busy = FALSE;
  g_assert_cmpuint(count_while(readiness, CS_SAMPLE_DISTURBED), ==, CS_NEIGHBOUR_READINGS - 1);
}

static void
test_hurried_points_do_not_wait(void)
{
  g_autoptr(CsReadiness) readiness = new_awake();

  fake_neighbour_is_busy = TRUE;
  cs_readiness_end(readiness, now);
  cs_readiness_begin(readiness, FALSE, now);
  g_assert_cmpint(judge(readiness, SHORT), ==, CS_SAMPLE_COUNTS);
}

/* With all the patience there can be, which a neighbour then outlasts. */
static CsReadiness *
new_impatient(void)
{
  CsReadiness *readiness = new_awake();

  now += G_TIME_SPAN_MINUTE;
  next_point(readiness, 0);
  fake_neighbour_is_busy = TRUE;
  g_assert_cmpuint(count_while(readiness, CS_SAMPLE_DISTURBED), ==, 1000);
  return readiness;
}

/* It takes 9 ms. */
static void
let_neighbour_pause(CsReadiness *readiness)
{
  fake_neighbour_is_busy = FALSE;
  for (guint i = 0; i <= CS_NEIGHBOUR_READINGS; i++)
    g_assert_cmpint(judge(readiness, SHORT), ==, CS_SAMPLE_COUNTS);
  fake_neighbour_is_busy = TRUE;
}

static void
test_patience_returns(void)
{
  g_autoptr(CsReadiness) readiness = new_impatient();

  /* A tenth of this point's 1010 ms. */
  let_neighbour_pause(readiness);
  next_point(readiness, 0);
  g_assert_cmpuint(count_while(readiness, CS_SAMPLE_DISTURBED), ==, 101);

  let_neighbour_pause(readiness);
  next_point(readiness, 50 * MS);
  g_assert_cmpuint(count_while(readiness, CS_SAMPLE_TOO_EARLY), ==, 19);
  g_assert_cmpuint(1 + count_while(readiness, CS_SAMPLE_DISTURBED), ==, 1000);
}

static void
test_lasting_neighbour_is_waited_for_once(void)
{
  g_autoptr(CsReadiness) readiness = new_impatient();

  next_point(readiness, 50 * MS);
  g_assert_cmpuint(count_while(readiness, CS_SAMPLE_TOO_EARLY), ==, 19);
  g_assert_cmpuint(count_while(readiness, CS_SAMPLE_COUNTS), ==, 2000);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/readiness/probe-gives-a-ratio", test_probe_gives_a_ratio);
  g_test_add_func("/readiness/neighbour-comes-and-goes", test_neighbour_comes_and_goes);
  g_test_add_func("/readiness/low-reading-is-forgotten", test_low_reading_is_forgotten);
  g_test_add_func("/readiness/neighbour-from-the-start", test_neighbour_from_the_start);
  g_test_add_func("/readiness/coarse-clock", test_coarse_clock_sees_no_neighbour);
  g_test_add_func("/readiness/only-short-calls-wait", test_only_short_calls_wait);
  g_test_add_func("/readiness/hurried-points-do-not-wait", test_hurried_points_do_not_wait);
  g_test_add_func("/readiness/patience-returns", test_patience_returns);
  g_test_add_func("/readiness/lasting-neighbour", test_lasting_neighbour_is_waited_for_once);
  return g_test_run();
}
