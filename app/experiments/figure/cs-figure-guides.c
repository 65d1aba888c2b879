/* What a panel's curves are read against: peaks, the L2 cache, and the overhead model. */
#include "cs-build.h"
#include "cs-own-numbers.h"

#include <glib/gi18n.h>
#include <math.h>

/* The axis reaches this factor below the floor, so that the floor has room for its label. */
#define FLOOR_DEPTH 5

static void
add_link_peak(CsBuild *build, const char *link, double bytes_per_second)
{
  g_autofree char *rate = cs_format_round_rate(bytes_per_second);

  build->panel->level =
      (CsGuide){cs_keep(build->texts, g_strdup_printf(_("Limit of the link, %s: %s"), link, rate)),
                bytes_per_second};
}

/* A copy counted once reads and writes each byte, so it can reach half of the data sheet's peak. */
static void
add_memory_peak(CsBuild *build, double peak, gboolean is_traffic)
{
  double level = is_traffic ? peak : peak / 2;
  g_autofree char *rate = cs_format_round_rate(level);

  build->panel->level = (CsGuide){
      cs_keep(build->texts,
              g_strdup_printf(is_traffic ? _("Memory peak: %s, read + write")
                                         : _("Memory peak: %s, or twice that on a data sheet"),
                              rate)),
      level};
}

/* The position of the largest x at which the series' payload, or its traffic, is within `bytes`. */
static double
find_position(const CsBuild *build, guint series, double bytes, gboolean is_traffic)
{
  const CsExperiment *experiment = build->experiment;
  CsValues values = build->reading->values;
  guint64 fits = 0;

  for (guint64 bit = (guint64)1 << 28; bit > 0; bit /= 2) {
    values.of[experiment->x_param] = fits + bit;
    CsCase key = cs_experiment_make_case(experiment, series, &values);

    if ((double)(is_traffic ? key.bytes_moved : key.bytes) <= bytes)
      fits += bit;
  }
  return cs_experiment_position(experiment, fits);
}

static void
add_l2_region(CsBuild *build, guint series, guint64 l2_bytes)
{
  const CsExperiment *experiment = build->experiment;

  build->panel->region =
      (CsGuide){_("Shaded: fits in L2"), find_position(build, series, (double)l2_bytes, TRUE)};
  if (experiment->x_bytes) {
    g_autofree char *size = cs_format_bytes(build->panel->region.value);

    build->panel->region.label =
        cs_keep(build->texts, g_strdup_printf(_("Shaded: fits in L2, up to %s"), size));
  }
}

/* It lies below every curve that it is drawn with. */
static void
add_floor(CsBuild *build)
{
  CsPanel *panel = build->panel;
  double least = INFINITY;
  CsFit fit;

  for (const CsCurve *curve = panel->curves; curve < panel->curves + panel->n_curves; curve++)
    if (!curve->is_hidden && cs_reading_fit(build->reading, curve->series, &fit))
      least = MIN(least, fit.least_seconds);
  if (isinf(least))
    return;

  g_autofree char *time = cs_format_seconds(least);
  panel->floor = (CsGuide){
      cs_keep(build->texts, g_strdup_printf(_("Overhead: no copy takes less than %s"), time)),
      least};
  cs_axis_include(build->values, least / FLOOR_DEPTH);
}

/* It is of the series that the text speaks of, and goes when that is hidden. */
static void
add_half_speed(CsBuild *build)
{
  const CsCurve *first = &build->panel->curves[0];
  CsFit fit;

  if (first->is_hidden || (int)first->series != g_bit_nth_lsf(build->spec->series, -1) ||
      !cs_reading_fit(build->reading, first->series, &fit))
    return;

  g_autofree char *size = cs_format_bytes(fit.half_speed_bytes);
  build->panel->spot =
      (CsGuide){cs_keep(build->texts, g_strdup_printf(_("Half speed at %s"), size)),
                find_position(build, first->series, fit.half_speed_bytes, FALSE)};
  build->panel->spot_y = fit.bytes_per_second / 2;
}

/* The figure that the headline is about takes the place of any other spot. */
static void
add_own_number(CsBuild *build, guint series)
{
  const CsRun *table = NULL;
  const CsRow *row = cs_own_numbers_find(build->reading, &table);
  CsQuartiles y;

  if (!row ||
      (row->key.bytes_moved == row->key.bytes) !=
          (build->experiment->series[series].base.memory != CS_MEMORY_NONE) ||
      !cs_reading_quantify(build->reading, series, build->spec->quantity, row->point, NULL, &y))
    return;

  g_autofree char *value = cs_quantity_format(build->spec->quantity, y.median);
  build->panel->spot = (CsGuide){cs_keep(build->texts, g_strdup_printf(_("Yours: %s"), value)),
                                 (double)row->key.bytes};
  build->panel->spot_y = y.median;
}

static void
add_longest_part(CsBuild *build)
{
  const CsPoint *point = cs_reading_point(build->reading, build->experiment->baseline);
  double seconds = cs_point_has_value(point) ? point->parts[cs_point_longest_part(point)] : 0;
  g_autofree char *time = cs_format_seconds(seconds);

  if (seconds == 0)
    return;
  build->panel->floor =
      (CsGuide){cs_keep(build->texts, g_strdup_printf(_("Longest stage: %s"), time)), seconds};
  cs_axis_include(build->values, seconds);
}

void
cs_build_guides(CsBuild *build)
{
  const CsDeviceInfo *device = &build->reading->provenance->device;
  g_autofree char *link = cs_device_describe_link(device);
  double peak = (double)device->memory_peak_bytes_per_second;
  guint series = build->panel->curves[0].series;
  gboolean is_traffic = cs_reading_counts_traffic(build->reading, series);
  CsGuides guides = build->spec->guides;

  if (guides & CS_GUIDE_LINK_PEAK && link)
    add_link_peak(build, link, cs_device_link_bytes_per_second(device));
  if (guides & CS_GUIDE_MEMORY_PEAK && peak > 0)
    add_memory_peak(build, peak, is_traffic);
  cs_axis_include(build->values, build->panel->level.value);
  if (guides & CS_GUIDE_L2 && device->l2_bytes > 0 && !build->view->is_brief)
    add_l2_region(build, series, device->l2_bytes);
  if (guides & CS_GUIDE_LONGEST_PART)
    add_longest_part(build);
  if (guides & CS_GUIDE_FLOOR && build->panel->n_bars == 0)
    add_floor(build);
  if (guides & CS_GUIDE_HALF_SPEED && build->panel->n_bars == 0)
    add_half_speed(build);
  if (build->view->is_brief)
    add_own_number(build, series);

  if (build->values->unit == CS_UNIT_RATIO)
    build->panel->level = (CsGuide){
        build->view->is_brief ? cs_series_label(build->reading, build->experiment->baseline) : "",
        1};
  if (build->values->unit == CS_UNIT_RATIO || build->values->unit == CS_UNIT_SHARE)
    cs_axis_include(build->values, 1);
}
