/* A least-squares line through eight decades of sizes hears only the largest, and its intercept is
 * their noise. So each parameter is the median of what the points at its own end say, given the
 * other, repeated until the two agree. */
#include "cs-fit.h"

#include "cs-stats.h"

#include <math.h>

#define MAX_ROUNDS 8
#define AGREEMENT 1e-6

/* "Small" is this far below the half-speed size; "large" is within this of the largest. */
#define MARGIN 4.0

static double
estimate_bandwidth(const CsFitPoint *points, gsize count, double overhead_seconds, double *scratch)
{
  gsize used = 0;

  for (gsize i = 0; i < count; i++)
    if (points[i].bytes * MARGIN > points[count - 1].bytes && points[i].seconds > overhead_seconds)
      scratch[used++] = points[i].bytes / (points[i].seconds - overhead_seconds);
  return used > 0 ? cs_quartiles(scratch, used).median : NAN;
}

static double
estimate_overhead(const CsFitPoint *points, gsize count, const CsFit *fit, double *scratch)
{
  gsize used = 0;

  for (gsize i = 0; i < count && points[i].bytes * MARGIN <= fit->half_speed_bytes; i++)
    scratch[used++] = points[i].seconds - points[i].bytes / fit->bytes_per_second;
  return used > 0 ? cs_quartiles(scratch, used).median : NAN;
}

/* On the straight line between two points, as a plot draws it. */
static double
find_crossing(const CsFitPoint *points, gsize count, double bytes_per_second)
{
  const CsFitPoint *above = points + 1;

  while (above < points + count - 1 && above->bytes / above->seconds < bytes_per_second)
    above++;

  const CsFitPoint *below = above - 1;
  double low = below->bytes / below->seconds;
  double share = (bytes_per_second - low) / (above->bytes / above->seconds - low);
  return below->bytes * pow(above->bytes / below->bytes, CLAMP(share, 0, 1));
}

gboolean
cs_fit_overhead(const CsFitPoint *points, gsize count, CsFit *fit)
{
  if (count < 3)
    return FALSE;

  g_autofree double *scratch = g_new(double, count);
  *fit = (CsFit){.overhead_seconds = points[0].seconds};

  for (guint i = 0; i < MAX_ROUNDS; i++) {
    double before = fit->half_speed_bytes;

    if (i > 0)
      fit->overhead_seconds = estimate_overhead(points, count, fit, scratch);
    fit->bytes_per_second = estimate_bandwidth(points, count, fit->overhead_seconds, scratch);
    fit->half_speed_bytes = fit->overhead_seconds * fit->bytes_per_second;
    if (fabs(fit->half_speed_bytes - before) < AGREEMENT * before)
      break;
  }
  if (!(fit->overhead_seconds > 0 && fit->half_speed_bytes * MARGIN <= points[count - 1].bytes))
    return FALSE;

  fit->half_speed_bytes = find_crossing(points, count, fit->bytes_per_second / 2);
  fit->least_seconds = INFINITY;
  for (gsize i = 0; i < count; i++) {
    double model = fit->overhead_seconds + points[i].bytes / fit->bytes_per_second;
    double error = fabs(model - points[i].seconds) / points[i].seconds;

    fit->least_seconds = MIN(fit->least_seconds, points[i].seconds);
    if (error > fit->worst_error) {
      fit->worst_error = error;
      fit->worst_bytes = points[i].bytes;
    }
  }
  return TRUE;
}

double
cs_fit_interpolate(const CsFitPoint *points, gsize count, double bytes)
{
  const CsFitPoint *above = points;

  while (above < points + count - 1 && above->bytes < bytes)
    above++;
  if (above->bytes < bytes)
    return above->seconds * bytes / above->bytes;
  if (above == points)
    return above->seconds;

  const CsFitPoint *below = above - 1;
  return below->seconds +
         (above->seconds - below->seconds) * (bytes - below->bytes) / (above->bytes - below->bytes);
}
