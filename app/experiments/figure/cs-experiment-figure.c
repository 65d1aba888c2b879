/* Puts a figure together: its panels and their axes. */
#include "cs-experiment-figure.h"

#include "cs-build.h"
#include "cs-explain.h"

#include <glib/gi18n.h>
#include <math.h>

static CsAxis
make_value_axis(const CsBuild *build)
{
  CsUnit unit = cs_quantity_unit(build->spec->quantity);
  gboolean is_log = unit == CS_UNIT_RATE ? build->view->has_log_rates
                                         : unit != CS_UNIT_SHARE && !build->spec->is_linear;

  return (CsAxis){NULL, unit, is_log, INFINITY, 0};
}

static void
label_value_axis(CsBuild *build)
{
  const CsExperiment *experiment = build->experiment;
  guint series = build->panel->curves[0].series;
  CsAxis *axis = build->values;

  switch (build->spec->quantity) {
  case CS_QUANTITY_RATE:
    /* Logarithmic ticks carry their own units. */
    axis->label = axis->is_log ? _("Throughput") : "GB/s";
    if (cs_reading_counts_traffic(build->reading, series))
      cs_build_qualify(build, &axis->label, _("read + write"));
    else if (experiment->series[series].counting != CS_COUNT_PAYLOAD && !build->view->is_brief)
      cs_build_qualify(build, &axis->label, _("counted once"));
    break;
  case CS_QUANTITY_RATIO:
    axis->label = _("Relative speed");
    break;
  case CS_QUANTITY_SHARE_OF_PEAK:
    axis->label = _("Read + write, as a share of the peak");
    break;
  default:
    /* The length of a bar is read as linear unless it says otherwise. */
    axis->label = axis->is_log && build->panel->n_bars > 0 ? _("Time, logarithmic") : _("Time");
  }
}

static void
build_panel(CsBuild *build, guint series_mask)
{
  const CsExperiment *experiment = build->experiment;
  const CsReading *reading = build->reading;
  CsPanel *panel = build->panel;

  panel->title = _(build->spec->title);
  panel->is_wide = build->spec->is_wide;
  panel->overlays = g_array_new(FALSE, FALSE, sizeof(CsCurve));
  panel->keys = g_array_new(FALSE, FALSE, sizeof(CsCurve));
  build->values = build->spec->chart == CS_CHART_CURVES ? &panel->y : &panel->x;
  *build->values = make_value_axis(build);
  if (build->spec->chart == CS_CHART_CURVES) {
    panel->x = (CsAxis){_(experiment->x_label), experiment->x_bytes ? CS_UNIT_BYTES : CS_UNIT_COUNT,
                        TRUE, INFINITY, 0};
    if (!build->view->hides_marker)
      panel->marker = (CsGuide){
          cs_keep(build->texts, cs_experiment_format_x(experiment, cs_reading_x(reading))),
          cs_experiment_position(experiment, cs_reading_x(reading))};
  }

  cs_build_curves(build, series_mask);
  cs_build_name_curves(build);
  cs_build_overlays(build);
  cs_build_bars(build);
  if (reading->provenance)
    cs_build_guides(build);
  cs_axis_apply_view(&panel->x, &build->view->panels[panel->index].x);
  cs_axis_apply_view(&panel->y, &build->view->panels[panel->index].y);
  label_value_axis(build);
  if (build->spec->chart == CS_CHART_LANES)
    cs_build_lanes(build);
  if (build->spec->chart == CS_CHART_LANES && build->view->is_brief) {
    panel->title = cs_series_label(reading, panel->curves[0].series);
    panel->is_wide = TRUE;
  }
}

static char *
format_x(gconstpointer subject, double x)
{
  const CsExperiment *experiment = subject;

  return experiment->x_bytes ? cs_format_bytes(x) : cs_experiment_format_x(experiment, (guint64)x);
}

CsFigure *
cs_experiment_figure_new_empty(const CsExperiment *experiment)
{
  CsFigure *figure = cs_figure_new(experiment);

  for (guint i = 0; i < CS_MAX_SERIES; i++)
    figure->series[i] = (CsSeriesName){experiment->series[i].id, experiment->series[i].label};
  figure->format_x = format_x;
  return figure;
}

/* The number of the panel in this place of the view, or 0 past the last. */
static guint
panel_at(const CsView *view, const CsExperiment *experiment, guint place)
{
  if (view->only_panel)
    return place == 0 ? view->only_panel : 0;
  if (view->is_brief)
    return place < G_N_ELEMENTS(experiment->brief.panels) ? experiment->brief.panels[place] : 0;
  return cs_experiment_panel_at(experiment, place);
}

/* A panel that has none of the brief series keeps its own. */
static guint
choose_series(const CsView *view, guint own, guint brief)
{
  return view->is_brief && own & brief ? own & brief : own;
}

guint
cs_view_get_series(const CsView *view, const CsExperiment *experiment)
{
  guint mask = 0;

  for (guint place = 0, number = 0; (number = panel_at(view, experiment, place)); place++)
    mask |= choose_series(view, experiment->panels[number - 1].series, experiment->brief.series);
  return mask;
}

static CsPanelSpec
make_spec(const CsView *view, const CsExperiment *experiment, guint number)
{
  CsPanelSpec spec = experiment->panels[number - 1];

  if (view->shows_time && spec.quantity == CS_QUANTITY_RATE && spec.series & experiment->fitted) {
    spec.quantity = CS_QUANTITY_TIME;
    spec.guides = CS_GUIDE_FLOOR;
  }
  return spec;
}

/* Series that are `dropped` leave no trace, nor do panels that have no others. */
static void
add_panels(CsFigure *figure, const CsReading *reading, const CsView *view, guint dropped,
           const CsExplanation *explanation)
{
  const CsExperiment *experiment = reading->experiment;
  guint brief = experiment->brief.series | (explanation ? CS_BIT(explanation->best_series) : 0);
  guint in_legends = 0;

  for (guint i = 0; explanation && i < CS_MAX_SERIES; i++)
    if (experiment->series[i].plain_label)
      figure->series[i].label = experiment->series[i].plain_label;
  for (guint place = 0, number = 0; (number = panel_at(view, experiment, place)); place++) {
    CsPanelSpec spec = make_spec(view, experiment, number);
    CsPanel *panel = &figure->panels[figure->n_panels];
    guint series =
        choose_series(view, spec.series & ~cs_reading_left_out(reading), brief) & ~dropped;

    if (series == 0)
      continue;
    figure->n_panels++;
    panel->index = number - 1;
    /* A series looks the same in every panel, so it needs naming only once. */
    panel->has_legend = spec.chart == CS_CHART_CURVES && (series & ~in_legends) != 0;
    in_legends |= panel->has_legend ? series : 0;
    if (explanation && panel->has_legend)
      panel->legend = number == experiment->brief.panels[0] || number == experiment->brief.panels[1]
                          ? experiment->brief.legend
                          : CS_LEGEND_ABOVE;
    if (explanation && explanation->note && series & CS_BIT(experiment->family_series))
      panel->note = cs_keep(figure->texts, cs_bind_units(explanation->note));

    CsReading shown = *reading;
    CsBuild build = {&shown, view, experiment, &spec, panel, NULL, figure->texts};
    if (spec.chart == CS_CHART_LANES)
      shown.values.of[experiment->x_param] = cs_build_find_timeline(&build);
    build_panel(&build, series);
  }
}

CsFigure *
cs_experiment_figure_new(const CsReading *reading, const CsView *view)
{
  CsFigure *figure = cs_experiment_figure_new_empty(reading->experiment);
  CsReading answered = *reading;

  answered.values = reading->answered ? *reading->answered : reading->values;
  g_autoptr(CsExplanation) explanation = view->is_brief ? cs_reading_explain(&answered) : NULL;
  add_panels(figure, reading, view, 0, explanation);
  if (explanation)
    cs_figure_add_cards(figure, &answered);
  figure->caption = cs_keep(figure->texts, cs_figure_describe_origin(reading, view, " · "));
  return figure;
}

static gboolean
draws_reference(const CsFigure *figure, guint number)
{
  for (const CsPanel *panel = figure->panels; panel < figure->panels + figure->n_panels; panel++)
    for (guint i = 0; i < panel->keys->len; i++)
      if (g_array_index(panel->keys, CsCurve, i).style.reference == number)
        return TRUE;
  return FALSE;
}

/* A reference may come from another machine than the caption names. */
static void
name_references(CsFigure *figure, const CsReading *reading)
{
  const char *own = reading->provenance
                        ? cs_keep(figure->texts, cs_provenance_describe(reading->provenance))
                        : "";
  guint first = cs_reading_find_lead(reading) ? 1 : 0;

  for (guint i = first; reading->references && i < reading->references->len; i++) {
    const CsRun *reference = reading->references->pdata[i];
    g_autofree char *origin = cs_provenance_describe(&reference->provenance);
    g_autofree char *line = g_strdup_printf(_("%s: %s"), reference->name, origin);

    if (draws_reference(figure, i + 1 - first) && !g_str_equal(origin, own))
      figure->caption = cs_keep(figure->texts, g_strconcat(figure->caption, "\n", line, NULL));
  }
}

static void
add_answer(CsFigure *figure, const CsReading *reading, const CsExplanation *explanation)
{
  figure->question = _(reading->experiment->question);
  figure->title = cs_keep(figure->texts, cs_bind_units(explanation->headline));
  if (explanation->advice)
    figure->advice = cs_keep(figure->texts, cs_bind_units(explanation->advice));
  cs_figure_add_cards(figure, reading);
}

CsFigure *
cs_experiment_figure_new_titled(const CsReading *reading, const CsView *view, const char *title)
{
  const CsExperiment *experiment = reading->experiment;
  CsFigure *figure = cs_experiment_figure_new_empty(experiment);
  g_autoptr(CsExplanation) explanation = view->is_brief ? cs_reading_explain(reading) : NULL;

  add_panels(figure, reading, view, view->hidden_series, explanation);
  figure->caption = cs_keep(figure->texts, cs_figure_describe_origin(reading, view, "\n"));
  figure->credit = reading->provenance && reading->provenance->is_recorded ? NULL : "";
  name_references(figure, reading);
  if (explanation)
    figure->caption = cs_keep(figure->texts,
                              g_strconcat(figure->caption, "\n", _(experiment->brief.terms), NULL));
  if (!title && explanation && explanation->headline && !view->hides_answer) {
    add_answer(figure, reading, explanation);
    return figure;
  }
  title = title ? title : _(experiment->question);
  figure->title = *title ? cs_keep(figure->texts, g_utf8_make_valid(title, -1)) : NULL;
  return figure;
}

/* What was chosen for one quantity means nothing for another. */
static void
forget_rate_axes(CsView *view, const CsExperiment *experiment)
{
  for (guint i = 0; i < cs_experiment_count_panels(experiment); i++)
    if (experiment->panels[i].quantity == CS_QUANTITY_RATE)
      view->panels[i].y = (CsAxisView){0};
}

void
cs_view_set_log_rates(CsView *view, const CsExperiment *experiment, gboolean is_log)
{
  view->has_log_rates = is_log;
  forget_rate_axes(view, experiment);
}

void
cs_view_set_time(CsView *view, const CsExperiment *experiment, gboolean shows_time)
{
  view->shows_time = shows_time;
  forget_rate_axes(view, experiment);
}
