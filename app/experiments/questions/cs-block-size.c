#include "cs-block-size.h"

#include "cs-descriptor.h"

/* Below this share of the slowest curve's half-speed size, any difference would be noise. */
#define TELLING_SHARE 0.25

static CsReading
read_member(const CsReading *reading, guint64 block_size)
{
  CsReading member = *reading;

  member.values.of[reading->experiment->family_param] = block_size;
  return member;
}

/* NULL unless the current block size and another have a point at x. */
static char *
compare_at(const CsReading *reading, const GArray *family, guint64 x)
{
  guint series = reading->experiment->family_series;
  const CsPoint *own = cs_reading_point_at(reading, series, x);
  const CsPoint *best = NULL;
  g_autoptr(CsTexts) t = cs_texts_new();

  for (guint i = 0; i < family->len; i++) {
    CsReading member = read_member(reading, cs_numbers_at(family, i));
    const CsPoint *point = cs_reading_point_at(&member, series, x);

    /* It is still to come. */
    if (!point)
      return NULL;
    if (cs_point_has_value(point) && point != own &&
        (!best || point->seconds.median < best->seconds.median))
      best = point;
  }
  if (!cs_point_has_value(own) || !best)
    return NULL;

  const char *size = cs_keep(t, cs_experiment_format_x(reading->experiment, x));
  double share = best->seconds.median / own->seconds.median;
  if (share >= 1 || cs_points_tie(own, best))
    return g_strdup_printf(_("At %s, no block size is faster than %u threads."), size,
                           own->key.block_size);
  return g_strdup_printf(
      _("At %s, blocks of %u threads get %s of the rate of the best, %u threads."), size,
      own->key.block_size, cs_keep(t, cs_format_percent(share)), best->key.block_size);
}

char *
cs_describe_block_size(const CsReading *reading)
{
  const CsExperiment *experiment = reading->experiment;
  g_autoptr(GArray) family = cs_experiment_family(experiment);
  CsReading slowest = read_member(reading, experiment->params[experiment->family_param].min);
  guint64 n = cs_reading_x(reading);
  char *comparison = NULL;
  CsFit fit;

  if (!cs_reading_fit(&slowest, experiment->family_series, &fit))
    return NULL;

  gboolean matters = cs_experiment_position(experiment, n) >= TELLING_SHARE * fit.half_speed_bytes;
  for (guint i = reading->xs->len; !comparison && i-- > 0;)
    if (!matters || cs_numbers_at(reading->xs, i) <= n)
      comparison = compare_at(reading, family, cs_numbers_at(reading->xs, i));
  if (matters)
    return comparison;

  g_autofree char *size = cs_experiment_format_x(experiment, n);
  GString *text = g_string_new(NULL);
  cs_add_sentence(text, _("At %s the time is overhead, so the block size hardly matters."), size);
  if (comparison)
    cs_add_sentence(text, "%s", comparison);
  g_free(comparison);
  return g_string_free(text, FALSE);
}
