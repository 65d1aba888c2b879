#include "cs-time-ranges.h"

#include "cs-sorted.h"

GArray *
cs_time_ranges_new(void)
{
  return g_array_new(FALSE, FALSE, sizeof(CsTimeRange));
}

void
cs_time_ranges_add(GArray *ranges, double start, double end)
{
  g_array_append_vals(ranges, &(CsTimeRange){start, end}, 1);
}

void
cs_time_ranges_join(GArray *ranges)
{
  CsTimeRange *all = (CsTimeRange *)ranges->data;
  guint kept = 0;

  cs_sort(ranges, cs_compare_doubles);
  for (guint i = 0; i < ranges->len; i++) {
    CsTimeRange *last = kept > 0 ? &all[kept - 1] : NULL;

    if (last && all[i].start <= last->end)
      last->end = MAX(last->end, all[i].end);
    else
      all[kept++] = (CsTimeRange){all[i].start, all[i].end,
                                  last ? last->covered_before + last->end - last->start : 0};
  }
  g_array_set_size(ranges, kept);
}

static double
measure_until(const GArray *ranges, double time)
{
  guint count = cs_count_before(ranges, &(CsTimeRange){time}, cs_compare_doubles);
  const CsTimeRange *last = count > 0 ? &g_array_index(ranges, CsTimeRange, count - 1) : NULL;

  return last ? last->covered_before + MIN(time, last->end) - last->start : 0;
}

double
cs_time_ranges_measure(const GArray *ranges, double start, double end)
{
  return MAX(measure_until(ranges, end) - measure_until(ranges, start), 0);
}
