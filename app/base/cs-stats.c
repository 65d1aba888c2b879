#include "cs-stats.h"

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

CsQuartiles
cs_quartiles(double *values, gsize count)
{
  qsort(values, count, sizeof *values, compare_doubles);
  return (CsQuartiles){quantile(values, count, 0.25), quantile(values, count, 0.5),
                       quantile(values, count, 0.75)};
}
