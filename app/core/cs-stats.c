#include "cs-stats.h"

#include <math.h>

#define MAX_SAMPLES 1000

const char *const cs_quality_ids[] = {"quick", "normal", "precise", NULL};

typedef struct {
  /* Low spread ends sampling, once there are this many samples over this much time. */
  double relative_error;
  guint min_samples;
  double min_seconds;
  /* So does the budget, once there are this many. */
  double budget_seconds;
  guint budget_samples;
  /* Work so slow that it gets here is not repeated. */
  double limit_seconds;
} Rule;

static const Rule rules[] = {
    [CS_QUALITY_GLANCE] = {1, 3, 0, 0.5e-3, 1, 0.5e-3},
    [CS_QUALITY_QUICK] = {0.02, 5, 0, 2e-3, 3, 0.05},
    [CS_QUALITY_NORMAL] = {0.005, 9, 0.5e-3, 10e-3, 5, 0.25},
    [CS_QUALITY_PRECISE] = {0.001, 25, 5e-3, 100e-3, 15, 3},
};

static int
compare_doubles(const void *a, const void *b)
{
  double x = *(const double *)a;
  double y = *(const double *)b;

  return (x > y) - (x < y);
}

static double
quantile(const double *sorted, gsize count, double share)
{
  double position = share * (double)(count - 1);
  gsize below = (gsize)position;
  gsize above = MIN(below + 1, count - 1);

  return sorted[below] + (position - (double)below) * (sorted[above] - sorted[below]);
}

static CsQuartiles
quartiles_of_sorted(const double *sorted, gsize count)
{
  return (CsQuartiles){quantile(sorted, count, 0.25), quantile(sorted, count, 0.5),
                       quantile(sorted, count, 0.75)};
}

CsQuartiles
cs_quartiles(double *values, gsize count)
{
  qsort(values, count, sizeof *values, compare_doubles);
  return quartiles_of_sorted(values, count);
}

/* Between two samples only the last is out of place. qsort() would take a third as long as a short
 * call does. */
static void
sort_by_insertion(double *values, gsize count)
{
  for (gsize i = 1; i < count; i++) {
    double value = values[i];
    gsize place = i;

    for (; place > 0 && values[place - 1] > value; place--)
      values[place] = values[place - 1];
    values[place] = value;
  }
}

gboolean
cs_samples_suffice(CsQuality quality, double *seconds, gsize count, double elapsed_seconds)
{
  const Rule *rule = &rules[quality];

  if (count == 0)
    return FALSE;
  if (count >= MAX_SAMPLES || elapsed_seconds >= rule->limit_seconds ||
      (count >= rule->budget_samples && elapsed_seconds >= rule->budget_seconds))
    return TRUE;
  if (count < rule->min_samples || elapsed_seconds < rule->min_seconds)
    return FALSE;

  sort_by_insertion(seconds, count);

  /* For normal noise the median's standard error is 0.93 IQR / sqrt(count). */
  CsQuartiles spread = quartiles_of_sorted(seconds, count);
  return (spread.q3 - spread.q1) / sqrt((double)count) <= rule->relative_error * spread.median;
}
