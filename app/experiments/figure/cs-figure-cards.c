/* The cards of a brief figure. */
#include "cs-build.h"

#include <glib/gi18n.h>
#include <math.h>

/* It names the size, so that a figure cannot be taken for another N's. */
static char *
describe_point(const CsReading *reading, const CsCardSpec *spec, double overhead_seconds)
{
  const CsExperiment *experiment = reading->experiment;
  const CsPoint *point = cs_reading_point(reading, spec->series);
  g_autoptr(CsTexts) t = cs_texts_new();

  if (!cs_point_has_value(point))
    return g_strdup(point && point->note ? _(point->note) : "");

  char *remark = experiment->remark ? experiment->remark(reading, spec->series) : NULL;
  if (remark)
    return remark;
  if (spec->quantity != CS_QUANTITY_RATE)
    return g_strdup_printf(
        spec->quantity == CS_QUANTITY_TIME ? _("at N = %s") : _("per round at N = %s"),
        cs_keep(t, cs_param_show(&experiment->params[0], reading->values.of[0])));

  const char *size = cs_keep(t, cs_format_bytes(cs_reading_bytes(reading, spec->series, point)));
  const char *time = cs_keep(t, cs_format_seconds(point->seconds.median));
  if (cs_reading_counts_traffic(reading, spec->series))
    size = cs_keep(t, g_strdup_printf(_("%s read and written"), size));
  return isnan(overhead_seconds)
             ? g_strdup_printf(_("%s in %s"), size, time)
             : g_strdup_printf(_("%s in %s, of which %s is overhead"), size, time,
                               cs_keep(t, cs_format_seconds(overhead_seconds)));
}

static CsCard
make_card(CsTexts *t, const CsReading *reading, const CsCardSpec *spec)
{
  const CsExperiment *experiment = reading->experiment;
  const CsPoint *point = cs_reading_point(reading, spec->series);
  gboolean is_split = (experiment->fitted & CS_BIT(spec->series)) != 0;
  double share = is_split ? cs_reading_overhead_share(reading, spec->series, point) : NAN;
  g_autofree char *detail =
      describe_point(reading, spec, isnan(share) ? NAN : share * point->seconds.median);
  g_autofree char *comparison =
      cs_point_has_value(point) ? cs_reference_compare(reading, spec->series) : NULL;
  g_autofree char *lines = g_strjoin("\n", detail, comparison, NULL);

  return (CsCard){
      cs_series_label(reading, spec->series),
      cs_keep(t, cs_quantity_format(spec->quantity,
                                    cs_reading_quantity(reading, spec->series, spec->quantity))),
      cs_keep(t, cs_bind_units(lines)),
      experiment->series[spec->series].hue,
      is_split,
      share};
}

void
cs_figure_add_cards(CsFigure *figure, const CsReading *reading)
{
  const CsCardSpec *specs = reading->experiment->brief.cards;

  for (guint i = 0; i < reading->experiment->brief.n_cards; i++)
    if (!(cs_reading_left_out(reading) & CS_BIT(specs[i].series)))
      figure->cards[figure->n_cards++] = make_card(figure->texts, reading, &specs[i]);
}
