/* Summarises samples. */
#pragma once

#include <glib.h>

typedef struct {
  double q1;
  double median;
  double q3;
} CsQuartiles;

/* Interpolates between neighbouring values. Sorts `values`, which must not be empty. */
CsQuartiles cs_quartiles(double *values, gsize count);
