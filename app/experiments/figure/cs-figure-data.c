/* Turns results into a panel's dots. */
#include "cs-build.h"

#include <glib/gi18n.h>
#include <math.h>

/* With more sizes than this, a trace's neighbouring copies share a bubble. */
#define MAX_BUBBLES 200
#define BUBBLES_PER_OCTAVE 4

/* The room to each side of other tools' sizes, where nothing else spans the axis. */
#define LEAD_MARGIN 1.5
#define LONE_MARGIN 8.0

static CsCurve
make_curve(const CsBuild *build, guint series)
{
  const CsExperiment *experiment = build->experiment;
  const CsSeries *descriptor = &experiment->series[series];
  gboolean is_level = !cs_experiment_series_uses(experiment, series, experiment->x_param);

  return (CsCurve){
      build->view->is_brief ? cs_series_label(build->reading, series) : _(descriptor->label),
      {descriptor->hue, descriptor->is_dashed, is_level ? CS_FORM_LEVEL : CS_FORM_POINTS},
      g_array_new(FALSE, FALSE, sizeof(CsDot)),
      series,
      (build->view->hidden_series & CS_BIT(series)) != 0};
}

static gboolean
has_curves(const CsBuild *build)
{
  return build->spec->chart == CS_CHART_CURVES;
}

/* The line runs across sizes that are still to come or were not recorded, and breaks at those that
 * could not be measured. */
static void
add_dot(CsBuild *build, const CsReading *reading, CsCurve *curve, double x, const CsPoint *point,
        const CsPoint *baseline)
{
  if (!point || point->is_absent)
    return;

  CsDot dot = {x, .samples = point->samples, .weight = cs_point_total_seconds(point)};
  dot.is_gap =
      !cs_reading_quantify(reading, curve->series, build->spec->quantity, point, baseline, &dot.y);
  if (curve->is_hidden && !dot.is_gap)
    curve->hidden_end = dot.y.median;
  if (curve->is_hidden || (dot.is_gap && cs_point_has_value(point)))
    return;
  dot.is_ringed = !dot.is_gap && baseline && build->spec->is_linear && dot.y.median > 1 &&
                  curve->style.reference == 0 && cs_points_differ(point, baseline);
  if (!dot.is_gap)
    cs_axis_include(build->values, dot.y.median);
  if (has_curves(build) && !dot.is_gap)
    cs_axis_include(&build->panel->x, x);
  g_array_append_val(curve->dots, dot);
}

static void
add_own_dot(CsBuild *build, CsCurve *curve, guint64 x)
{
  const CsReading *reading = build->reading;

  add_dot(build, reading, curve, cs_experiment_position(build->experiment, x),
          cs_reading_point_at(reading, curve->series, x),
          build->spec->quantity == CS_QUANTITY_RATIO
              ? cs_reading_point_at(reading, build->experiment->baseline, x)
              : NULL);
}

void
cs_build_curves(CsBuild *build, guint series_mask)
{
  const GArray *xs = build->reading->xs;
  gboolean is_recorded = build->reading->provenance && build->reading->provenance->is_recorded;
  CsPanel *panel = build->panel;

  /* Sizes that are still to be measured have their room from the start. */
  for (guint i = 0; has_curves(build) && !is_recorded && i < xs->len; i++)
    cs_axis_include(&panel->x, cs_experiment_position(build->experiment, cs_numbers_at(xs, i)));

  for (guint series = 0; series < cs_experiment_count_series(build->experiment); series++) {
    if (!(series_mask & CS_BIT(series)))
      continue;

    CsCurve *curve = &panel->curves[panel->n_curves++];
    *curve = make_curve(build, series);
    for (guint i = 0; has_curves(build) && i < xs->len; i++)
      add_own_dot(build, curve, cs_numbers_at(xs, i));
    if (!has_curves(build) && build->spec->chart != CS_CHART_SPLITS)
      add_own_dot(build, curve, cs_reading_x(build->reading));
  }
}

/* Overlays */

static void
add_key(CsBuild *build, const char *label, CsStyle style)
{
  /* Crosses, dotted lines and traces' shapes are known in any colour. Other keys look like their
   * first curve. */
  gboolean is_neutral = style.form == CS_FORM_MODEL || style.outline > 0 ||
                        (style.form != CS_FORM_BUBBLES && style.reference > 0);
  CsCurve key = {
      label,
      {is_neutral ? CS_HUE_GREY : style.hue, FALSE, style.form, style.reference, style.outline}};

  for (guint i = 0; i < build->panel->keys->len; i++) {
    const CsCurve *other = &g_array_index(build->panel->keys, CsCurve, i);

    if (other->style.reference == style.reference && g_str_equal(other->label, label))
      return;
  }
  g_array_append_val(build->panel->keys, key);
}

static void
add_model(CsBuild *build, guint series)
{
  const CsReading *reading = build->reading;
  CsFit fit;

  if (!(build->experiment->fitted & CS_BIT(series)) || !cs_reading_fit(reading, series, &fit))
    return;

  CsCurve curve = make_curve(build, series);
  CsValues values = reading->values;
  curve.style.form = CS_FORM_MODEL;
  for (guint i = 0; i < reading->xs->len; i++) {
    values.of[build->experiment->x_param] = cs_numbers_at(reading->xs, i);
    CsPoint point = {cs_experiment_make_case(build->experiment, series, &values)};
    double seconds = fit.overhead_seconds + (double)point.key.bytes / fit.bytes_per_second;

    point.seconds = (CsQuartiles){seconds, seconds, seconds};
    add_dot(build, reading, &curve,
            cs_experiment_position(build->experiment, cs_numbers_at(reading->xs, i)), &point, NULL);
  }
  g_array_append_val(build->panel->overlays, curve);
  add_key(build, _("Fitted: overhead + bytes ÷ plateau"), curve.style);
}

static void
add_family(CsBuild *build, guint series)
{
  const CsExperiment *experiment = build->experiment;
  g_autoptr(GArray) family = cs_experiment_family(experiment);
  CsReading member = *build->reading;

  for (guint i = 0; i < family->len; i++) {
    member.values.of[experiment->family_param] = cs_numbers_at(family, i);
    if (cs_numbers_at(family, i) == build->reading->values.of[experiment->family_param])
      continue;

    CsCurve curve = make_curve(build, series);
    curve.style.form = CS_FORM_FAINT;
    for (guint k = 0; k < member.xs->len; k++)
      add_dot(build, &member, &curve,
              cs_experiment_position(experiment, cs_numbers_at(member.xs, k)),
              cs_reading_point_at(&member, series, cs_numbers_at(member.xs, k)), NULL);
    g_array_append_val(build->panel->overlays, curve);
    if (curve.dots->len > 0)
      add_key(build, _("The same with other block sizes"), curve.style);
  }
}

/* Each stays where the heaviest of the copies that it stands for lies. */
static void
merge_bubbles(GArray *dots)
{
  CsDot *all = (CsDot *)dots->data;
  guint kept = 0;

  for (guint first = 0, end = 0; first < dots->len; first = end) {
    double limit = all[first].x * exp2(1.0 / BUBBLES_PER_OCTAVE);
    CsDot heaviest = all[first];
    CsDot sum = {0};

    for (; end < dots->len && all[end].x <= limit; end++) {
      heaviest = all[end].weight > heaviest.weight ? all[end] : heaviest;
      sum.weight += all[end].weight;
      sum.samples += all[end].samples;
    }
    heaviest.weight = sum.weight;
    heaviest.samples = sum.samples;
    all[kept++] = heaviest;
  }
  g_array_set_size(dots, kept);
}

static void
weigh_bubbles(GArray *dots, double total_seconds)
{
  if (dots->len > MAX_BUBBLES)
    merge_bubbles(dots);
  for (guint i = 0; total_seconds > 0 && i < dots->len; i++)
    g_array_index(dots, CsDot, i).weight /= total_seconds;
}

/* Hidden traces count too, so that each keeps its look. One that is alone needs no number. */
static guint
number_trace(const GPtrArray *references, const CsRun *trace)
{
  guint count = 0;
  guint number = 0;

  for (guint i = 0; i < references->len; i++) {
    count += cs_run_is_trace(references->pdata[i]) != FALSE;
    number = references->pdata[i] == trace ? count : number;
  }
  return count > 1 ? number : 0;
}

static void
add_reference_dots(CsBuild *build, const CsRun *reference, const GPtrArray *rows, CsCurve *curve)
{
  const CsExperiment *experiment = build->experiment;
  CsReading reading = *build->reading;
  const CsRow *first = rows->pdata[0];

  if (cs_row_position(first, experiment) == 0)
    curve->style.form = CS_FORM_LEVEL;
  else if (first->point->timing == CS_TIMING_PROFILER)
    curve->style.form = CS_FORM_BUBBLES;
  else if (build->view->is_brief && reference->provenance.tool == CS_TOOL_TABLE)
    curve->style.form = CS_FORM_LARGE;

  reading.provenance = &reference->provenance;
  for (guint i = 0; i < rows->len; i++) {
    const CsRow *row = rows->pdata[i];
    double x = cs_row_position(row, experiment);

    if (has_curves(build) || x == 0 || cs_reading_find_lead(&reading) ||
        x == cs_experiment_position(experiment, cs_reading_x(build->reading)))
      add_dot(build, &reading, curve, x, row->point,
              build->spec->quantity == CS_QUANTITY_RATIO
                  ? cs_reference_find_point(reference, &reading, experiment->baseline, x)
                  : NULL);
  }

  if (curve->style.form == CS_FORM_BUBBLES) {
    weigh_bubbles(curve->dots, cs_run_total_seconds(reference));
    curve->style.outline = number_trace(reading.references, reference);
  }
}

/* Files in different folders often have the same name. */
static const char *
name_reference(CsBuild *build, guint index)
{
  const GPtrArray *references = build->reading->references;
  const char *name = cs_runs_at(references, index)->name;
  guint number = 1;

  for (guint i = 0; i < index; i++)
    number += g_str_equal(cs_runs_at(references, i)->name, name);
  return cs_keep(build->texts,
                 number > 1 ? g_strdup_printf("%s (%u)", name, number) : g_strdup(name));
}

static void
add_reference(CsBuild *build, CsCurve *own, guint index)
{
  guint series = own->series;
  const CsRun *reference = build->reading->references->pdata[index];
  g_autoptr(GPtrArray) rows = cs_reference_find_curve(reference, build->reading, series);

  if (reference->is_hidden || rows->len == 0)
    return;

  const CsRow *first = rows->pdata[0];
  g_autofree char *settings = cs_row_describe_other_settings(first, build->reading);
  CsCurve curve = make_curve(build, series);
  curve.label = name_reference(build, index);
  if (first->point->timing != cs_reading_timing(build->reading, series) &&
      !(build->view->is_brief && first->point->timing == CS_TIMING_UNSTATED))
    cs_build_qualify(build, &curve.label, cs_timing_describe(first->point->timing));
  if (settings)
    cs_build_qualify(build, &curve.label, settings);
  if (build->experiment->x_bytes && first->key.bytes == 0)
    cs_build_qualify(build, &curve.label, _("size unknown"));
  curve.style.reference = cs_reading_find_lead(build->reading) ? index : index + 1;
  add_reference_dots(build, reference, rows, &curve);
  g_array_append_val(build->panel->overlays, curve);
  if (curve.dots->len == 0)
    return;
  if (curve.style.form == CS_FORM_BUBBLES)
    cs_build_qualify(build, &curve.label, _("sized by share of time"));
  add_key(build, curve.label, curve.style);

  /* A series that only later traces have is named by their bubbles, and where those end. */
  if (curve.style.outline > 0 && own->dots->len == 0 && cs_reading_find_lead(build->reading)) {
    own->style.form = curve.style.form;
    own->style.outline = curve.style.outline;
    own->hidden_end = g_array_index(curve.dots, CsDot, curve.dots->len - 1).y.median;
  }
}

/* A reference's series that the experiment lacks go with the copies between host and device. */
static void
add_extra_series(CsBuild *build, guint index)
{
  const CsRun *reference = build->reading->references->pdata[index];
  g_autoptr(GPtrArray) names = cs_run_list_extra_series(reference, build->experiment);
  guint host = build->panel->curves[0].series;

  if (reference->is_hidden || !has_curves(build) ||
      build->experiment->series[host].base.memory == CS_MEMORY_NONE)
    return;
  for (guint i = 0; i < names->len; i++) {
    CsExperiment renamed = *build->experiment;
    CsReading reading = *build->reading;
    CsCurve curve = make_curve(build, host);

    renamed.series[host].id = names->pdata[i];
    reading.experiment = &renamed;
    g_autoptr(GPtrArray) rows = cs_reference_find_curve(reference, &reading, host);
    curve.label = name_reference(build, index);
    cs_build_qualify(build, &curve.label,
                     !build->view->is_brief                ? names->pdata[i]
                     : g_str_equal(names->pdata[i], "h2d") ? _("to the device")
                     : g_str_equal(names->pdata[i], "d2h") ? _("to the host")
                                                           : names->pdata[i]);
    curve.style = (CsStyle){cs_hue_of_extra_series(names->pdata[i], i), .reference = index + 1};
    curve.is_hidden = FALSE;
    add_reference_dots(build, reference, rows, &curve);
    g_array_append_val(build->panel->overlays, curve);
    if (curve.dots->len > 0)
      g_array_append_vals(build->panel->keys, &(CsCurve){curve.label, curve.style}, 1);
  }
}

/* All panels get the sizes of all the references, so that level lines have an axis to span. */
static void
span_references(CsBuild *build)
{
  const GPtrArray *references = build->reading->references;
  CsAxis *axis = &build->panel->x;

  for (guint r = 0; r < references->len; r++) {
    const CsRun *run = cs_runs_at(references, r);

    for (guint i = 0; i < run->rows->len; i++)
      cs_axis_include(axis, cs_row_position(cs_run_row(run, i), build->experiment));
  }

  double margin = axis->max < axis->min * LONE_MARGIN ? LONE_MARGIN : LEAD_MARGIN;
  axis->min /= margin;
  axis->max *= margin;
}

/* With no curves of its own, a figure draws its first reference in their place. */
static void
add_lead(CsBuild *build, const CsRun *lead)
{
  CsPanel *panel = build->panel;

  for (CsCurve *curve = panel->curves; curve < panel->curves + panel->n_curves; curve++) {
    g_autoptr(GPtrArray) rows = cs_reference_find_curve(lead, build->reading, curve->series);

    if (rows->len > 0)
      add_reference_dots(build, lead, rows, curve);
    if (curve->dots->len > 0 && build->reading->references->len > 1 && has_curves(build))
      add_key(build, cs_keep(build->texts, g_strdup(lead->name)), curve->style);
  }
  if (has_curves(build))
    span_references(build);
  if (has_curves(build) && cs_run_is_trace(lead))
    cs_build_append(build, &panel->subtitle, " · ", _("sized by share of time"));
  else if (!has_curves(build) && lead->rows->len > 0 && cs_run_row(lead, 0)->key.bytes > 0)
    cs_build_append(build, &panel->subtitle, " · ",
                    cs_keep(build->texts, cs_format_bytes((double)cs_run_row(lead, 0)->key.bytes)));
}

static gboolean
draws_other_run(const CsPanel *panel)
{
  for (guint i = 0; i < panel->keys->len; i++) {
    CsStyle style = g_array_index(panel->keys, CsCurve, i).style;

    if (style.reference > 0 && style.form != CS_FORM_BUBBLES)
      return TRUE;
  }
  return FALSE;
}

void
cs_build_overlays(CsBuild *build)
{
  const GPtrArray *references = build->reading->references;
  const CsRun *lead = cs_reading_find_lead(build->reading);
  CsPanel *panel = build->panel;

  if (build->spec->chart >= CS_CHART_PHASES)
    return;
  if (lead)
    add_lead(build, lead);
  for (CsCurve *curve = panel->curves; curve < panel->curves + panel->n_curves; curve++) {
    if (curve->is_hidden)
      continue;
    for (guint i = lead ? 1 : 0; references && i < references->len; i++)
      add_reference(build, curve, i);
    if (build->view->shows_model && has_curves(build))
      add_model(build, curve->series);
    if (build->view->is_brief && curve->series == build->experiment->family_series)
      add_family(build, curve->series);
  }
  for (guint i = 0; references && i < references->len; i++)
    add_extra_series(build, i);
  if (build->reading->name && !lead && has_curves(build) && draws_other_run(panel))
    g_array_prepend_vals(
        panel->keys,
        &(CsCurve){cs_keep(build->texts, g_strdup(build->reading->name)), panel->curves[0].style},
        1);
}
