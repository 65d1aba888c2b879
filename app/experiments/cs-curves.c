#include "cs-curves.h"

#include "cs-units.h"

#include <glib/gi18n.h>
#include <math.h>

/* Another choice is further off than any other number. */
#define OTHER_CHOICE 100

const CsRun *
cs_reading_find_lead(const CsReading *reading)
{
  return reading->xs->len == 0 && reading->references && reading->references->len > 0
             ? reading->references->pdata[0]
             : NULL;
}

char *
cs_row_describe_other_settings(const CsRow *row, const CsReading *reading)
{
  const CsExperiment *experiment = reading->experiment;
  g_autoptr(CsTexts) texts = cs_texts_new();
  CsValues values = reading->values;

  cs_row_read_values(row, experiment, &values);
  for (guint i = 0; i < cs_experiment_count_params(experiment); i++)
    if (i != experiment->x_param && experiment->params[i].qualify &&
        values.of[i] != reading->values.of[i])
      g_ptr_array_add(texts, experiment->params[i].qualify(values.of[i]));
  g_ptr_array_add(texts, NULL);
  return texts->len > 1 ? g_strjoinv(cs_clause_separator(), (char **)texts->pdata) : NULL;
}

/* The small term tells apart settings that are equally far off in opposite directions. */
static double
distance(const CsRow *row, const CsReading *reading)
{
  const CsExperiment *experiment = reading->experiment;
  double sum = 0;

  for (guint i = 0; i < cs_experiment_count_params(experiment); i++) {
    const CsParam *param = &experiment->params[i];
    const CsSetting *setting = cs_row_find_setting(row, param->id);
    guint64 value = reading->values.of[i];

    if (!setting || i == experiment->x_param)
      continue;
    if (param->choices) {
      if (g_strcmp0(setting->choice, param->choices[value].id) != 0)
        sum += OTHER_CHOICE + (setting->choice ? g_str_hash(setting->choice) * 1e-10 : 0);
    } else {
      double octaves = cs_octave_of(setting->number) - cs_octave_of(value);

      sum += fabs(octaves) * (1 + i * 1e-3) + octaves * 1e-6;
    }
  }
  return sum;
}

static int
compare_positions(gconstpointer a, gconstpointer b, gpointer experiment)
{
  double x = cs_row_position(*(const CsRow *const *)a, experiment);
  double y = cs_row_position(*(const CsRow *const *)b, experiment);

  return (x > y) - (x < y);
}

GPtrArray *
cs_reference_find_curve(const CsRun *reference, const CsReading *reading, guint series)
{
  const CsExperiment *experiment = reading->experiment;
  const GPtrArray *rows =
      cs_run_find_series(reference, experiment->id, experiment->series[series].id);
  GPtrArray *curve = g_ptr_array_new();
  double least = INFINITY;

  for (guint i = 0; rows && i < rows->len; i++) {
    double away = distance(rows->pdata[i], reading);

    if (away < least)
      g_ptr_array_set_size(curve, 0);
    least = MIN(least, away);
    if (away == least)
      g_ptr_array_add(curve, rows->pdata[i]);
  }
  g_ptr_array_sort_with_data(curve, compare_positions, (gpointer)experiment);
  return curve;
}

CsHue
cs_hue_of_extra_series(const char *name, guint index)
{
  static const CsHue hues[] = {CS_HUE_PURPLE, CS_HUE_GOLD, CS_HUE_SKY,
                               CS_HUE_GREEN,  CS_HUE_BLUE, CS_HUE_ORANGE};

  if (g_str_equal(name, "h2d") || g_str_equal(name, "d2h"))
    return *name == 'h' ? CS_HUE_BLUE : CS_HUE_ORANGE;
  return hues[index % G_N_ELEMENTS(hues)];
}

const CsPoint *
cs_curve_find_point(const GPtrArray *curve, const CsExperiment *experiment, guint series,
                    double position)
{
  /* A series that x makes no difference to has one point for all of it. */
  gboolean is_level = !cs_experiment_series_uses(experiment, series, experiment->x_param);

  for (guint i = 0; i < curve->len; i++) {
    const CsRow *row = curve->pdata[i];

    if (cs_point_has_value(row->point) &&
        (is_level || cs_row_position(row, experiment) == position))
      return row->point;
  }
  return NULL;
}

const CsPoint *
cs_reference_find_point(const CsRun *reference, const CsReading *reading, guint series,
                        double position)
{
  g_autoptr(GPtrArray) curve = cs_reference_find_curve(reference, reading, series);

  return cs_curve_find_point(curve, reading->experiment, series, position);
}

char *
cs_reference_compare(const CsReading *reading, guint series)
{
  const CsExperiment *experiment = reading->experiment;
  const CsPoint *own = cs_reading_point(reading, series);
  double position = cs_experiment_position(experiment, cs_reading_x(reading));

  for (guint i = reading->references ? reading->references->len : 0; i > 0; i--) {
    const CsRun *reference = reading->references->pdata[i - 1];
    const CsPoint *other =
        reference->is_hidden ? NULL : cs_reference_find_point(reference, reading, series, position);

    if (!other || other->key.bytes == 0 || reference->provenance.tool == CS_TOOL_TABLE)
      continue;

    if (other->timing == own->timing && other->key.bytes == own->key.bytes &&
        cs_points_tie(own, other))
      return g_strdup_printf(_("ties with %s"), reference->name);

    /* By rates, since another setting may do more work. */
    g_autofree char *ratio = cs_format_ratio((double)own->key.bytes / own->seconds.median /
                                             ((double)other->key.bytes / other->seconds.median));
    if (other->timing == own->timing)
      return g_strdup_printf(_("%s the speed of %s"), ratio, reference->name);
    /* Translators: a ratio, a timing such as "queued", and the name of a reference. */
    return g_strdup_printf(_("%s the %s speed of %s"), ratio, cs_timing_describe(other->timing),
                           reference->name);
  }
  return NULL;
}

CsTiming
cs_reading_timing(const CsReading *reading, guint series)
{
  CsTiming asked = cs_experiment_make_case(reading->experiment, series, &reading->values).timing;

  for (guint i = 0; cs_reading_find_lead(reading) && i < reading->references->len; i++) {
    g_autoptr(GPtrArray) rows =
        cs_reference_find_curve(reading->references->pdata[i], reading, series);

    if (rows->len > 0)
      return ((const CsRow *)rows->pdata[0])->point->timing;
  }
  for (guint i = 0; i < reading->xs->len; i++) {
    const CsPoint *point = cs_reading_point_at(reading, series, cs_numbers_at(reading->xs, i));

    if (cs_point_has_value(point) && point->timing != asked)
      return point->timing;
  }
  return asked;
}
