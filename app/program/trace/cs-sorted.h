/* Sorting and searching arrays of events. */
#pragma once

#include <glib.h>

#define CS_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Stable, and quick for what is in order already, as most events are. */
static inline void
cs_sort(GArray *array, GCompareFunc compare)
{
  gsize size = g_array_get_element_size(array);

  for (guint i = 1; i < array->len; i++) {
    if (compare(array->data + size * (i - 1), array->data + size * i) > 0) {
      g_array_sort(array, compare);
      return;
    }
  }
}

/* How many elements of a sorted array come before `key`, which is of their type. */
static inline guint
cs_count_before(const GArray *array, gconstpointer key, GCompareFunc compare)
{
  gsize size = g_array_get_element_size((GArray *)array);
  guint low = 0;

  for (guint high = array->len; low < high;) {
    guint middle = low + (high - low) / 2;

    if (compare(array->data + size * middle, key) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/* For numbers, and for structs that begin with one. */

static inline int
cs_compare_doubles(gconstpointer a, gconstpointer b)
{
  return CS_COMPARE(*(const double *)a, *(const double *)b);
}

static inline int
cs_compare_wholes(gconstpointer a, gconstpointer b)
{
  return CS_COMPARE(*(const guint64 *)a, *(const guint64 *)b);
}
