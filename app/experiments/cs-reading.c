#include "cs-reading.h"

#include "cs-units.h"

#include <glib/gi18n.h>
#include <math.h>

/* The factor by which bytes can move faster or slower than the plateau. */
#define RATE_RANGE 4

static void
clear_reading(gpointer reading)
{
  g_array_unref((GArray *)((CsReading *)reading)->xs);
}

GArray *
cs_readings_new(void)
{
  GArray *readings = g_array_new(FALSE, FALSE, sizeof(CsReading));

  g_array_set_clear_func(readings, clear_reading);
  return readings;
}

void
cs_readings_add(GArray *readings, const CsReading *reading)
{
  g_array_ref((GArray *)reading->xs);
  g_array_append_vals(readings, reading, 1);
}

void
cs_readings_add_sweep(GArray *readings, const CsSweep *sweep, const CsReading *common)
{
  const CsExperiment *experiment = sweep->experiment;
  GArray *xs = sweep->values[experiment->x_param];
  gboolean has_curves = cs_experiment_has_curves(experiment);

  for (guint64 setting = 0; setting < cs_sweep_count_settings(sweep); setting++) {
    CsReading reading = *common;

    reading.experiment = experiment;
    reading.values = cs_sweep_get_setting(sweep, setting);
    reading.left_out = ~sweep->series;
    /* Without curves, each x is a reading of its own. */
    for (guint i = 0; i < (has_curves ? 1 : xs->len); i++) {
      if (!has_curves)
        reading.values.of[experiment->x_param] = cs_numbers_at(xs, i);
      reading.xs =
          has_curves ? g_array_ref(xs) : cs_experiment_sweep(experiment, cs_numbers_at(xs, i));
      g_array_append_val(readings, reading);
    }
  }
}

/* Settings that make no difference to a series give the same point again, which `seen` keeps out.
 */
static void
add_rows(CsRun *run, const CsReading *reading, guint series, GHashTable *seen)
{
  CsValues values = reading->values;

  for (guint i = 0; i < reading->xs->len; i++) {
    values.of[reading->experiment->x_param] = cs_numbers_at(reading->xs, i);
    CsRow row = cs_row_make(reading->experiment, series, &values);
    CsPoint *point = cs_results_find(reading->results, &row.key);

    if (!point || point->is_absent ||
        !g_hash_table_add(seen,
                          g_strdup_printf("%s/%s/%p", row.experiment, row.series, (void *)point)))
      continue;
    row.point = cs_point_ref(point);
    g_array_append_val(run->rows, row);
  }
}

CsRun *
cs_readings_to_run(const CsReading *readings, guint count, const CsProvenance *provenance)
{
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  CsRun *run = cs_run_new();

  run->provenance = *provenance;
  for (guint i = 0; i < count; i++)
    for (guint series = 0; series < cs_experiment_count_series(readings[i].experiment); series++)
      add_rows(run, &readings[i], series, seen);
  return run;
}

guint
cs_reading_left_out(const CsReading *reading)
{
  return reading->left_out | ~cs_experiment_series_at(reading->experiment, &reading->values);
}

const CsPoint *
cs_reading_point(const CsReading *reading, guint series)
{
  return cs_reading_point_at(reading, series, cs_reading_x(reading));
}

const CsPoint *
cs_reading_point_at(const CsReading *reading, guint series, guint64 x)
{
  CsValues values = reading->values;

  values.of[reading->experiment->x_param] = x;
  CsCase key = cs_experiment_make_case(reading->experiment, series, &values);
  return cs_results_find(reading->results, &key);
}

gboolean
cs_reading_counts_traffic(const CsReading *reading, guint series)
{
  CsCounting counting = reading->experiment->series[series].counting;

  return counting == CS_COUNT_TRAFFIC || (counting == CS_COUNT_CHOSEN && reading->counts_traffic);
}

double
cs_reading_bytes(const CsReading *reading, guint series, const CsPoint *point)
{
  return (double)(cs_reading_counts_traffic(reading, series) ? point->key.bytes_moved
                                                             : point->key.bytes);
}

/* Dividing by a time turns the quartiles round. */
static CsQuartiles
divide(double dividend, CsQuartiles seconds)
{
  return (CsQuartiles){dividend / seconds.q3, dividend / seconds.median, dividend / seconds.q1};
}

gboolean
cs_reading_quantify(const CsReading *reading, guint series, CsQuantity quantity,
                    const CsPoint *point, const CsPoint *baseline, CsQuartiles *value)
{
  if (!cs_point_has_value(point))
    return FALSE;

  CsQuartiles seconds = point->seconds;
  double rounds = MAX(point->key.count, 1);
  double rate =
      point->sizeless_bytes_per_second * (cs_reading_counts_traffic(reading, series) ? 2 : 1);
  double peak = 0;

  /* A rate without a size has no time, and is the same at every x. */
  if (rate > 0) {
    *value = (CsQuartiles){rate, rate, rate};
    return quantity == CS_QUANTITY_RATE;
  }
  switch (quantity) {
  case CS_QUANTITY_RATE:
    *value = divide(cs_reading_bytes(reading, series, point), seconds);
    return value->median > 0;
  case CS_QUANTITY_TIME_PER_ROUND:
    *value = (CsQuartiles){seconds.q1 / rounds, seconds.median / rounds, seconds.q3 / rounds};
    return TRUE;
  case CS_QUANTITY_RATIO:
    if (!cs_point_has_value(baseline))
      return FALSE;
    *value = divide(baseline->seconds.median, seconds);
    return TRUE;
  case CS_QUANTITY_SHARE_OF_PEAK:
    peak = (double)reading->provenance->device.memory_peak_bytes_per_second;
    if (peak <= 0)
      return FALSE;
    *value = divide((double)point->key.bytes_moved / peak, seconds);
    return TRUE;
  default:
    *value = seconds;
    return TRUE;
  }
}

gboolean
cs_reading_quantity_at(const CsReading *reading, guint series, CsQuantity quantity, guint64 x,
                       CsQuartiles *value)
{
  const CsPoint *baseline = quantity == CS_QUANTITY_RATIO
                                ? cs_reading_point_at(reading, reading->experiment->baseline, x)
                                : NULL;

  return cs_reading_quantify(reading, series, quantity, cs_reading_point_at(reading, series, x),
                             baseline, value);
}

double
cs_reading_quantity(const CsReading *reading, guint series, CsQuantity quantity)
{
  CsQuartiles value = {0};

  return cs_reading_quantity_at(reading, series, quantity, cs_reading_x(reading), &value)
             ? value.median
             : NAN;
}

char *
cs_reading_format_at(const CsReading *reading, guint series, guint64 x)
{
  CsQuantity quantity = cs_experiment_quantity_of(reading->experiment, series);
  CsQuartiles value = {0};

  return cs_quantity_format(
      quantity, cs_reading_quantity_at(reading, series, quantity, x, &value) ? value.median : NAN);
}

const char *
cs_reading_describe_counting(const CsReading *reading, guint series)
{
  CsQuantity quantity = cs_experiment_quantity_of(reading->experiment, series);

  if (quantity == CS_QUANTITY_RATE)
    return cs_reading_counts_traffic(reading, series) ? _("read + write") : _("once");
  return quantity == CS_QUANTITY_TIME_PER_ROUND ? _("per round") : "";
}

gboolean
cs_reading_wins_at(const CsReading *reading, guint series, guint rival, guint64 x)
{
  const CsPoint *own = cs_reading_point_at(reading, series, x);
  const CsPoint *other = cs_reading_point_at(reading, rival, x);

  return cs_point_has_value(own) && cs_point_has_value(other) &&
         own->seconds.median < other->seconds.median && cs_points_differ(own, other);
}

guint64
cs_reading_wins_from(const CsReading *reading, guint series, guint rival)
{
  guint64 from = 0;

  for (guint i = reading->xs->len; i > 0; i--) {
    guint64 x = cs_numbers_at(reading->xs, i - 1);

    if (cs_reading_wins_at(reading, series, rival, x))
      from = x;
    else if (cs_point_has_value(cs_reading_point_at(reading, series, x)) &&
             cs_point_has_value(cs_reading_point_at(reading, rival, x)))
      break;
  }
  return from;
}

gboolean
cs_reading_find_fastest(const CsReading *reading, guint mask, guint *series)
{
  double least = INFINITY;

  for (guint i = 0; i < cs_experiment_count_series(reading->experiment); i++) {
    double seconds = mask & CS_BIT(i) ? cs_reading_quantity(reading, i, CS_QUANTITY_TIME) : NAN;

    if (seconds < least) {
      least = seconds;
      *series = i;
    }
  }
  return isfinite(least);
}

GArray *
cs_reading_list_points(const CsReading *reading, guint series)
{
  GArray *points = g_array_sized_new(FALSE, FALSE, sizeof(CsFitPoint), reading->xs->len);

  for (guint i = 0; i < reading->xs->len; i++) {
    const CsPoint *point = cs_reading_point_at(reading, series, cs_numbers_at(reading->xs, i));

    if (cs_point_has_value(point))
      g_array_append_vals(points, &(CsFitPoint){(double)point->key.bytes, point->seconds.median},
                          1);
  }
  return points;
}

gboolean
cs_reading_fit(const CsReading *reading, guint series, CsFit *fit)
{
  g_autoptr(GArray) points = cs_reading_list_points(reading, series);

  return cs_fit_overhead((const CsFitPoint *)points->data, points->len, fit);
}

double
cs_reading_peak(const CsReading *reading, guint series)
{
  const CsDeviceInfo *device = &reading->provenance->device;
  CsCase key = cs_experiment_make_case(reading->experiment, series, &reading->values);
  double peak = key.memory == CS_MEMORY_NONE ? (double)device->memory_peak_bytes_per_second / 2
                                             : cs_device_link_bytes_per_second(device);

  return peak > 0 ? peak : INFINITY;
}

/* For a small copy, its time less the overhead is mostly noise. So the bytes are taken to move at a
 * rate that is near the plateau, and that the hardware allows. */
double
cs_reading_overhead_share(const CsReading *reading, guint series, const CsPoint *point)
{
  CsFit fit;

  if (!cs_point_has_value(point) || !cs_reading_fit(reading, series, &fit))
    return NAN;

  double bytes = (double)point->key.bytes;
  double seconds = point->seconds.median;
  double fastest = MIN(cs_reading_peak(reading, series), RATE_RANGE * fit.bytes_per_second);
  double moving = MIN(seconds - fit.overhead_seconds, RATE_RANGE * bytes / fit.bytes_per_second);
  return MAX(1 - MAX(moving, bytes / fastest) / seconds, 0);
}

const char *
cs_series_label(const CsReading *reading, guint series)
{
  const CsSeries *own = &reading->experiment->series[series];

  return _(own->plain_label ? own->plain_label : own->label);
}
