/* Turns the timeline of a point into lanes. */
#include "cs-build.h"
#include "cs-lanes.h"

#include <glib/gi18n.h>
#include <math.h>

/* What ends last is seen to end. */
#define AXIS_MARGIN 1.02
/* The run that is drawn is slowed by its events. It keeps its own time, unless that is within this
 * share of the axis from the median. */
#define UNSEEN_SHARE 0.01

#define EMPTY_AXIS_SECONDS 5e-3

static const CsHue hues[CS_N_ACTIVITIES] = {
    [CS_ACTIVITY_CALL] = CS_HUE_GREY,  [CS_ACTIVITY_WAIT] = CS_HUE_GREY,
    [CS_ACTIVITY_H2D] = CS_HUE_BLUE,   [CS_ACTIVITY_KERNEL] = CS_HUE_GREEN,
    [CS_ACTIVITY_D2H] = CS_HUE_ORANGE,
};

/* While the slider is ahead of the GPU, the nearest x that has been answered stands in, and the
 * subtitle names it. Otherwise the lanes would go blank at every step. */
guint64
cs_build_find_timeline(const CsBuild *build)
{
  const CsReading *reading = build->reading;
  guint series = (guint)g_bit_nth_lsf(build->spec->series, -1);
  guint64 x = cs_reading_x(reading);
  g_autoptr(GArray) answered = cs_numbers_new();

  for (guint i = 0; i < reading->xs->len; i++)
    if (cs_reading_point_at(reading, series, cs_numbers_at(reading->xs, i)))
      cs_numbers_insert(answered, cs_numbers_at(reading->xs, i));
  return answered->len > 0 ? cs_numbers_snap(answered, x) : x;
}

static void
add_lane(CsBuild *build, const CsLaneSpec *spec, const CsPoint *point)
{
  gboolean is_host = (spec->activities & CS_BIT(CS_ACTIVITY_CALL)) != 0;
  CsPanel *panel = build->panel;
  GArray *lane = cs_lanes_add(panel, _(spec->label), point ? "" : CS_NO_VALUE);
  double start = INFINITY;
  double end = 0;
  guint count = 0;

  for (guint i = 0; point && point->timeline && i < point->timeline->len; i++) {
    const CsInterval *interval = &g_array_index(point->timeline, CsInterval, i);

    if (!(spec->activities & CS_BIT(interval->activity)))
      continue;
    start = MIN(start, interval->start_seconds);
    end = MAX(end, interval->end_seconds);
    /* Every other piece of work is faint, so that one can be followed from lane to lane. */
    cs_lanes_add_span(
        panel, lane,
        (CsSpan){interval->start_seconds, interval->end_seconds, hues[interval->activity],
                 is_host ? interval->activity == CS_ACTIVITY_WAIT : count++ % 2 == 1});
  }
  /* The sum of several, or a very short one, would mostly show what their events cost. */
  if (!point || (!is_host && (count != 1 || end - start < UNSEEN_SHARE * panel->x.max)))
    return;

  double seconds = end - start;
  if (is_host &&
      (start > end || fabs(seconds - point->seconds.median) < UNSEEN_SHARE * panel->x.max))
    seconds = point->seconds.median;
  else if (is_host)
    cs_build_append(
        build, &panel->subtitle, " · ",
        cs_keep(build->texts,
                g_strdup_printf(_("one run is drawn, and the median is %s"),
                                cs_keep(build->texts, cs_format_seconds(point->seconds.median)))));
  panel->bars[panel->n_bars - 1].text = cs_keep(build->texts, cs_format_seconds(seconds));
}

static const char *
describe_axis(CsBuild *build, const CsPoint *point)
{
  guint pieces = point ? (guint)MIN(point->key.count, point->key.n) : 0;

  if (pieces > CS_MAX_INTERVALS)
    return cs_keep(build->texts, g_strdup_printf(_("Time · a block is %u pieces and their gaps"),
                                                 (pieces - 1) / CS_MAX_INTERVALS + 1));
  return build->spec->lanes[0].activities & CS_BIT(CS_ACTIVITY_WAIT)
             ? _("Time · faint grey: the host waits")
             : _("Time");
}

void
cs_build_lanes(CsBuild *build)
{
  const CsCurve *curve = &build->panel->curves[0];
  const CsPoint *point = cs_reading_point(build->reading, curve->series);
  double seconds = 0;

  for (guint i = 0; i < cs_experiment_count_series(build->experiment); i++)
    if ((build->spec->series | build->spec->in_scale) & CS_BIT(i))
      seconds = MAX(seconds, cs_point_timeline_seconds(cs_reading_point(build->reading, i)));
  cs_lanes_begin(build->panel, describe_axis(build, point),
                 seconds > 0 ? AXIS_MARGIN * seconds : EMPTY_AXIS_SECONDS);
  for (const CsLaneSpec *spec = build->spec->lanes; spec->label; spec++)
    add_lane(build, spec, cs_point_has_value(point) && !curve->is_hidden ? point : NULL);
}
