/* The overhead model: time = overhead + bytes / bandwidth. */
#pragma once

#include <glib.h>

typedef struct {
  double bytes;
  double seconds;
} CsFitPoint;

typedef struct {
  double overhead_seconds;
  double bytes_per_second; /* the plateau */
  double half_speed_bytes; /* where the curve first reaches half of the plateau */
  double least_seconds;    /* of any point */
  double worst_error;      /* the largest |model - time| / time */
  double worst_bytes;      /* and the size that has it */
} CsFit;

/* The time at any size, read off points that ascend by size: between its neighbours, or at the rate
 * of the last. For curves that the model does not describe. There is at least one point. */
double cs_fit_interpolate(const CsFitPoint *points, gsize count, double bytes);

/* Small sizes decide the overhead and large ones the bandwidth. The points ascend by size. Fails
 * unless they reach well to both sides of the half-speed size, since either figure would be a
 * guess. */
gboolean cs_fit_overhead(const CsFitPoint *points, gsize count, CsFit *fit);
