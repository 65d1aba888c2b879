/* Turns a panel's curves into bars. */
#include "cs-build.h"

#include "cs-gpu-specs.h"

#include <glib/gi18n.h>
#include <math.h>

static void
add_series_bar(CsBuild *build, const CsCurve *curve)
{
  const CsDot *dot = curve->dots->len > 0 ? &g_array_index(curve->dots, CsDot, 0) : NULL;
  CsBar bar = {curve->label, CS_NO_VALUE, curve->style};

  if (dot && !dot->is_gap) {
    bar.end = dot->y.median;
    bar.text = cs_keep(build->texts, cs_quantity_format(build->spec->quantity, bar.end));
  }
  build->panel->bars[build->panel->n_bars++] = bar;
}

/* By what tells it from the others: its GPU, and its name without a file that all share. */
static const char *
name_set(CsBuild *build, guint index)
{
  const GPtrArray *sets = build->reading->references;
  const CsRun *set = sets->pdata[index];
  const char *device = set->provenance.device.name;
  const char *comma = strstr(set->name, ", ");
  gsize shared = comma ? (gsize)(comma - set->name) + strlen(", ") : 0;
  guint n_alike = 0;

  for (guint i = 0; i < sets->len; i++) {
    const CsRun *other = sets->pdata[i];

    shared = strncmp(other->name, set->name, shared) == 0 ? shared : 0;
    n_alike += g_str_equal(other->provenance.device.name, device);
  }

  const char *name = set->name + shared;
  if (*device && n_alike == 1 && shared > 0)
    return cs_model_shorten(device);
  if (*device && n_alike < sets->len)
    cs_build_qualify(build, &name, cs_model_shorten(device));
  return name;
}

static void
add_named_bar(CsBuild *build, const CsCurve *series, const CsCurve *figures)
{
  CsCurve named = *figures;
  CsTiming timing = cs_reading_timing(build->reading, series->series);
  g_autoptr(GPtrArray) rows = cs_reference_find_curve(
      build->reading->references->pdata[figures->style.reference], build->reading, series->series);

  if (rows->len == 0)
    return;
  named.label = series->label;
  /* Equals look alike. */
  named.style.reference = 0;
  cs_build_qualify(build, &named.label, name_set(build, figures->style.reference));
  if (((const CsRow *)rows->pdata[0])->point->timing != timing)
    cs_build_qualify(build, &named.label,
                     cs_timing_describe(((const CsRow *)rows->pdata[0])->point->timing));
  add_series_bar(build, &named);
}

/* Other tools' sets are equals, so each gets bars of its own while there is room for them. */
static gboolean
add_reference_bars(CsBuild *build)
{
  const CsRun *lead = cs_reading_find_lead(build->reading);
  CsPanel *panel = build->panel;
  CsCurve *overlays = (CsCurve *)panel->overlays->data;

  if (!lead || build->reading->references->len < 2 ||
      panel->n_curves + panel->overlays->len > G_N_ELEMENTS(panel->bars))
    return FALSE;
  for (const CsCurve *curve = panel->curves; curve < panel->curves + panel->n_curves; curve++) {
    add_named_bar(build, curve, curve);
    for (guint i = 0; i < panel->overlays->len; i++)
      if (overlays[i].series == curve->series)
        add_named_bar(build, curve, &overlays[i]);
  }
  for (guint i = 0; i < panel->overlays->len; i++)
    g_array_unref(overlays[i].dots);
  g_array_set_size(panel->overlays, 0);
  g_array_set_size(panel->keys, 0);
  return TRUE;
}

static void
add_phase_bars(CsBuild *build, const CsCurve *curve)
{
  const CsChoice *parts = build->experiment->series[curve->series].parts;
  const CsPoint *point = cs_reading_point(build->reading, curve->series);
  double start = 0;

  for (guint i = 0; i < CS_MAX_PARTS && parts[i].id; i++) {
    CsBar bar = {_(parts[i].label), CS_NO_VALUE, curve->style};

    if (cs_point_has_value(point) && !curve->is_hidden) {
      bar.start = start;
      bar.end = start += point->parts[i];
      bar.text = cs_keep(build->texts, cs_format_seconds(point->parts[i]));
      cs_build_append(build, &bar.text, " · ",
                      cs_keep(build->texts, cs_format_percent(cs_point_part_share(point, i))));
      cs_axis_include(build->values, bar.end);
    }
    build->panel->bars[build->panel->n_bars++] = bar;
  }
}

static void
add_split_bars(CsBuild *build, const CsCurve *curve)
{
  const CsReading *reading = build->reading;
  const CsParam *param = &build->experiment->params[build->experiment->x_param];

  for (guint i = 0; i < CS_MAX_PRESETS && param->presets[i]; i++) {
    const CsPoint *point = cs_reading_point_at(reading, curve->series, param->presets[i]);
    g_autofree char *x = cs_param_show(param, param->presets[i]);
    CsBar bar = {cs_keep(build->texts, g_strdup_printf("%s = %s", _(param->label), x)), CS_NO_VALUE,
                 curve->style};

    if (cs_point_has_value(point) && !curve->is_hidden) {
      bar.end = point->seconds.median;
      bar.split = fmax(cs_reading_overhead_share(reading, curve->series, point), 0) * bar.end;
      bar.text = cs_keep(build->texts, cs_format_rate((double)point->key.bytes / bar.end));
      cs_axis_include(build->values, bar.end);
    }
    build->panel->bars[build->panel->n_bars++] = bar;
  }
}

void
cs_build_bars(CsBuild *build)
{
  const CsPanel *panel = build->panel;

  if (build->spec->chart == CS_CHART_PHASES)
    add_phase_bars(build, &panel->curves[0]);
  else if (build->spec->chart == CS_CHART_SPLITS)
    add_split_bars(build, &panel->curves[0]);
  else if (build->spec->chart == CS_CHART_BARS && !add_reference_bars(build))
    for (guint i = 0; i < panel->n_curves; i++)
      add_series_bar(build, &panel->curves[i]);
}
