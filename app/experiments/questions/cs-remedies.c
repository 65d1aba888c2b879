#include "cs-remedies.h"

#include <math.h>

const CsChoice cs_directions[] = {
    [CS_TO_DEVICE] = {"h2d", N_("To device"), N_("From the host to the device")},
    [CS_TO_HOST] = {"d2h", N_("To host"), N_("From the device to the host")},
    {NULL},
};

char *
cs_describe_direction(guint64 direction)
{
  return g_strdup(direction == CS_TO_DEVICE ? _("to the device") : _("to the host"));
}

void
cs_case_set_direction(CsCase *key, guint64 direction)
{
  g_strlcat(key->operation, "-", sizeof key->operation);
  g_strlcat(key->operation, cs_directions[direction].id, sizeof key->operation);
}

static double
one_time_seconds(const CsReading *reading, guint series)
{
  return cs_reading_point(reading, series)->parts[0];
}

/* 0 where the series is not clearly faster than the baseline, and so never pays. */
static guint64
count_repeats_to_pay(const CsReading *reading, guint series)
{
  guint baseline = reading->experiment->baseline;

  if (!cs_reading_wins_at(reading, series, baseline, cs_reading_x(reading)))
    return 0;

  double saving = cs_reading_quantity(reading, baseline, CS_QUANTITY_TIME) -
                  cs_reading_quantity(reading, series, CS_QUANTITY_TIME);
  return (guint64)CLAMP(ceil(one_time_seconds(reading, series) / saving), 1, G_MAXUINT32);
}

static char *
describe_repeats(const CsReading *reading, guint series)
{
  guint64 repeats = count_repeats_to_pay(reading, series);

  if (!cs_has_values(reading, CS_BIT(reading->experiment->baseline)))
    return g_strdup(CS_NO_VALUE);
  return repeats > 0 ? cs_format_count(repeats) : g_strdup(_("never"));
}

static void
add_row(CsTable *table, const CsReading *reading, guint series)
{
  double cost = one_time_seconds(reading, series);

  cs_table_add(table, cs_series_label(reading, series));
  cs_table_take(table, cs_reading_format_at(reading, series, cs_reading_x(reading)));
  cs_table_take(table, cost > 0 ? cs_format_seconds(cost) : g_strdup(CS_NO_VALUE));
  cs_table_take(table, cost > 0 ? describe_repeats(reading, series) : g_strdup(CS_NO_VALUE));
}

CsTable *
cs_tabulate_remedies(const CsReading *reading, guint mask)
{
  const CsExperiment *experiment = reading->experiment;
  CsQuantity quantity = cs_experiment_quantity_of(experiment, experiment->baseline);
  g_autoptr(CsTable) table =
      cs_table_new_headed(1, "", quantity == CS_QUANTITY_RATE ? _("Rate") : _("Time"),
                          /* Translators: a cost that is paid only once. */
                          C_("a cost", "Once"),
                          /* Translators: above the number of repeats that make up for that cost. */
                          _("Pays after"), NULL);

  for (guint i = 0; i < cs_experiment_count_series(experiment); i++)
    if (mask & CS_BIT(i) && cs_has_values(reading, CS_BIT(i)))
      add_row(table, reading, i);
  return cs_table_count_rows(table) > 1 ? g_steal_pointer(&table) : NULL;
}

static void
name_cost(const CsReading *reading, guint series, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  guint64 repeats = count_repeats_to_pay(reading, series);

  if (repeats > 0 && one_time_seconds(reading, series) > 0)
    cs_explanation_advise(explanation,
                          ngettext("Setting it up takes %s, which pays after %s use.",
                                   "Setting it up takes %s, which pays after %s uses.", repeats),
                          cs_keep(t, cs_format_seconds(one_time_seconds(reading, series))),
                          cs_keep(t, cs_format_count(repeats)));
}

/* Returns the series to use: the fastest, or the baseline where that does as well. */
static guint
name_best(const CsReading *reading, guint fastest, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  guint baseline = reading->experiment->baseline;
  const char *size = cs_keep(t, cs_experiment_format_x(reading->experiment, cs_reading_x(reading)));
  double gain = cs_gain(reading, fastest, baseline);

  if (!cs_has_values(reading, CS_BIT(baseline))) {
    cs_explanation_lead(explanation, _("At %s, “%s” is the fastest of those measured"), size,
                        cs_series_label(reading, fastest));
  } else if (cs_reading_wins_at(reading, fastest, baseline, cs_reading_x(reading))) {
    cs_explanation_lead(explanation,
                        cs_is_slight(gain) ? _("At %s, “%s” is %s faster than “%s”")
                                           : _("At %s, “%s” is %s times as fast as “%s”"),
                        size, cs_series_label(reading, fastest), cs_keep(t, cs_format_gain(gain)),
                        cs_series_label(reading, baseline));
  } else {
    cs_explanation_lead(explanation, _("At %s, nothing is clearly faster than “%s”"), size,
                        cs_series_label(reading, baseline));
    return baseline;
  }
  return fastest;
}

/* Looks along the curve, in steps of 1 or -1, for the nearest x at which another is the fastest
 * and beats `best`. It must still do so one step further, so that a stray point is not news.
 * Returns 0 if there is none. */
static guint64
find_takeover(const CsReading *reading, guint mask, guint best, int step, guint *rival)
{
  const GArray *xs = reading->xs;
  int last = (int)xs->len - 1;
  CsReading there = *reading;

  for (int i = (int)cs_numbers_nearest(xs, (double)cs_reading_x(reading)) + step;
       i >= 0 && i <= last; i += step) {
    guint64 x = cs_numbers_at(xs, (guint)i);
    guint64 further = cs_numbers_at(xs, (guint)CLAMP(i + step, 0, last));

    there.values.of[reading->experiment->x_param] = x;
    if (cs_reading_find_fastest(&there, mask, rival) &&
        cs_reading_wins_at(reading, *rival, best, x) &&
        cs_reading_wins_at(reading, *rival, best, further))
      return x;
  }
  return 0;
}

static guint
count_sizes(const CsReading *reading, guint series)
{
  guint count = 0;

  for (guint i = 0; i < reading->xs->len; i++)
    count +=
        cs_point_has_value(cs_reading_point_at(reading, series, cs_numbers_at(reading->xs, i)));
  return count;
}

char *
cs_describe_takeovers(const CsReading *reading, guint mask, guint best)
{
  GString *paragraph = g_string_new(NULL);
  g_autoptr(CsTexts) t = cs_texts_new();
  guint larger = 0;
  guint smaller = 0;
  guint64 above = find_takeover(reading, mask, best, 1, &larger);
  guint64 below = find_takeover(reading, mask, best, -1, &smaller);

  if (above > 0)
    cs_add_sentence(paragraph, _("Going up, “%s” takes over at %s."),
                    cs_series_label(reading, larger),
                    cs_keep(t, cs_experiment_format_x(reading->experiment, above)));
  if (below > 0)
    cs_add_sentence(paragraph, _("Going down, “%s” takes over at %s."),
                    cs_series_label(reading, smaller),
                    cs_keep(t, cs_experiment_format_x(reading->experiment, below)));
  if (above == 0 && below == 0 && count_sizes(reading, best) > 1)
    cs_add_sentence(paragraph, _("No other takes over at the sizes measured."));
  return g_string_free(paragraph, FALSE);
}

void
cs_explain_remedies(const CsReading *reading, guint mask, const char *const *advice,
                    CsExplanation *explanation)
{
  guint fastest = 0;

  if (!cs_reading_find_fastest(reading, mask, &fastest))
    return;

  /* Series are listed from the usual to the exotic, so the first that keeps up is the one to use.
   */
  guint usual = 0;
  while (
      usual < fastest &&
      !(mask & CS_BIT(usual) && cs_gain(reading, fastest, usual) <= CS_NEAR_ENOUGH &&
        cs_reading_wins_at(reading, usual, reading->experiment->baseline, cs_reading_x(reading))))
    usual++;
  explanation->best_series = name_best(reading, usual, explanation);
  cs_explanation_advise(explanation, "%s", _(advice[explanation->best_series]));
  name_cost(reading, explanation->best_series, explanation);
  if (!cs_points_tie(cs_reading_point(reading, fastest),
                     cs_reading_point(reading, explanation->best_series))) {
    g_autofree char *contest = cs_describe_contest(reading, fastest, explanation->best_series);

    cs_explanation_add(explanation, "%s", contest);
  }

  g_autofree char *takeovers = cs_describe_takeovers(reading, mask, explanation->best_series);
  if (*takeovers)
    cs_explanation_add(explanation, "%s", takeovers);
}
