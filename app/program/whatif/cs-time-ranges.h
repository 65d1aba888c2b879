/* Sets of ranges of time, such as those in which a GPU runs kernels. */
#pragma once

#include <glib.h>

typedef struct {
  double start;
  double end;
  double covered_before; /* the length of all that precede it */
} CsTimeRange;

/* A new array of CsTimeRange. */
GArray *cs_time_ranges_new(void);
void cs_time_ranges_add(GArray *ranges, double start, double end);

/* Sorts them, and joins those that meet. The function below needs that. */
void cs_time_ranges_join(GArray *ranges);

/* How much of the time from `start` to `end` they cover. */
double cs_time_ranges_measure(const GArray *ranges, double start, double end);
