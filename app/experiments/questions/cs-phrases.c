#include "cs-phrases.h"

#include <glib/gi18n.h>

char *
cs_describe_floats(guint64 count)
{
  g_autofree char *number = cs_format_count(count);
  g_autofree char *size = cs_format_bytes((double)count * sizeof(float));

  return g_strdup_printf(ngettext("%s float = %s", "%s floats = %s", count), number, size);
}

char *
cs_describe_size(guint64 count)
{
  return cs_format_bytes((double)count * sizeof(float));
}

char *
cs_describe_threads(guint64 count)
{
  return g_strdup_printf(ngettext("%u thread", "%u threads", count), (guint)count);
}

char *
cs_describe_square(guint64 side)
{
  return g_strdup_printf("%u × %u", (guint)side, (guint)side);
}

char *
cs_describe_square_threads(guint64 side)
{
  return g_strdup_printf(_("%u × %u threads"), (guint)side, (guint)side);
}

char *
cs_describe_square_block(guint64 side)
{
  guint threads = (guint)(side * side);

  return g_strdup_printf(
      ngettext("%u × %u = %u thread per block", "%u × %u = %u threads per block", threads),
      (guint)side, (guint)side, threads);
}

char *
cs_describe_quantity(const CsReading *reading, guint series, CsQuantity quantity)
{
  return cs_quantity_format(quantity, cs_reading_quantity(reading, series, quantity));
}

gboolean
cs_has_values(const CsReading *reading, guint mask)
{
  for (guint i = 0; i < cs_experiment_count_series(reading->experiment); i++)
    if (mask & CS_BIT(i) && !cs_point_has_value(cs_reading_point(reading, i)))
      return FALSE;
  return TRUE;
}

gboolean
cs_is_slight(double gain)
{
  return gain < 1.5;
}

char *
cs_format_gain(double gain)
{
  return cs_is_slight(gain) ? cs_format_percent(gain - 1) : cs_format_number(gain);
}

double
cs_gain(const CsReading *reading, guint series, guint rival)
{
  return cs_reading_quantity(reading, rival, CS_QUANTITY_TIME) /
         cs_reading_quantity(reading, series, CS_QUANTITY_TIME);
}

char *
cs_describe_contest(const CsReading *reading, guint a, guint b)
{
  const CsPoint *first = cs_reading_point(reading, a);
  const CsPoint *second = cs_reading_point(reading, b);
  double ratio = cs_gain(reading, a, b);

  if (cs_points_tie(first, second))
    return g_strdup_printf(_("“%s” and “%s” tie."), cs_series_label(reading, a),
                           cs_series_label(reading, b));

  double gain = MAX(ratio, 1 / ratio);
  g_autofree char *figure = cs_format_gain(gain);
  if (!cs_points_differ(first, second)) {
    g_autofree char *percent = cs_format_percent(gain - 1);

    return g_strdup_printf(_("“%s” was %s faster than “%s”, which is within the noise."),
                           cs_series_label(reading, ratio > 1 ? a : b), percent,
                           cs_series_label(reading, ratio > 1 ? b : a));
  }
  return g_strdup_printf(cs_is_slight(gain) ? _("“%s” is %s faster than “%s”.")
                                            : _("“%s” is %s times as fast as “%s”."),
                         cs_series_label(reading, ratio > 1 ? a : b), figure,
                         cs_series_label(reading, ratio > 1 ? b : a));
}

char *
cs_describe_crossing(const CsReading *reading, guint series)
{
  const CsExperiment *experiment = reading->experiment;
  guint64 from = cs_reading_wins_from(reading, series, experiment->baseline);

  return from > 0 ? cs_experiment_format_x(experiment, from) : g_strdup(_("never"));
}

CsTable *
cs_tabulate_parts(const CsReading *reading, guint series)
{
  const CsChoice *parts = reading->experiment->series[series].parts;
  const CsPoint *point = cs_reading_point(reading, series);
  CsTable *table =
      cs_table_new_headed(1, cs_series_label(reading, series), _("Time"), _("Share"), NULL);

  for (guint i = 0; i < CS_MAX_PARTS && parts[i].id; i++) {
    cs_table_add(table, _(parts[i].label));
    cs_table_take(table, cs_format_seconds(point->parts[i]));
    cs_table_take(table, cs_format_percent(cs_point_part_share(point, i)));
  }
  return table;
}

char *
cs_remark_ratio(const CsReading *reading, guint series)
{
  guint baseline = reading->experiment->baseline;

  if (series == baseline || !cs_has_values(reading, CS_BIT(baseline)))
    return NULL;
  if (cs_points_tie(cs_reading_point(reading, series), cs_reading_point(reading, baseline)))
    return g_strdup_printf(_("ties with “%s”"), cs_series_label(reading, baseline));

  double gain = cs_gain(reading, series, baseline);
  g_autofree char *ratio = cs_format_ratio(MAX(gain, 1 / gain));
  /* Translators: a ratio such as "1.02×", and a series. */
  return g_strdup_printf(gain > 1 ? _("%s the speed of “%s”") : _("%s slower than “%s”"), ratio,
                         cs_series_label(reading, baseline));
}
