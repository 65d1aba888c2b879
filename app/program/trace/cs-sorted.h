/* Sorting and searching arrays of events. */
#pragma once

#include <glib.h>

#define CS_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Where the order first breaks, from `start` on; or the array's length. */
static inline guint
cs_find_run_end(GArray *array, guint start, GCompareFunc compare)
{
  gsize size = g_array_get_element_size(array);
  guint end = start + 1;

  while (end < array->len && compare(array->data + size * (end - 1), array->data + size * end) <= 0)
    end++;
  return MIN(end, array->len);
}

/* Stable. Most events come in order, or as two lists that are, and those are only merged. */
static inline void
cs_sort(GArray *array, GCompareFunc compare)
{
  gsize size = g_array_get_element_size(array);
  guint n_first = cs_find_run_end(array, 0, compare);
  guint n_second = array->len - n_first;

  if (cs_find_run_end(array, n_first, compare) < array->len) {
    g_array_sort(array, compare);
    return;
  }

  g_autofree char *second =
      n_second > 0 ? g_memdup2(array->data + size * n_first, size * n_second) : NULL;
  while (n_second > 0) {
    char *to = array->data + size * (n_first + n_second - 1);

    if (n_first > 0 &&
        compare(array->data + size * (n_first - 1), second + size * (n_second - 1)) > 0)
      memcpy(to, array->data + size * --n_first, size);
    else
      memcpy(to, second + size * --n_second, size);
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
