#include "cs-comparison-figure.h"

#include "cs-curves.h"

#include <glib/gi18n.h>
#include <math.h>

/* Ratios and times that are further apart than this get a logarithmic axis. */
#define LINEAR_SPAN 8

/* The axis leaves some room around a band, but a very wide one runs off it. */
#define BAND_ROOM 1.15
#define MAX_SHOWN_ALLOWANCE 0.55

/* A small plot marks its points while it has no more than these. */
#define MAX_MARKED 6

const char *const cs_comparison_panel_titles[] = {N_("What changed"), N_("Both runs"), NULL};

typedef struct {
  const CsChanges *changes;
  const CsView *view;
  CsReading reading; /* only to count bytes as the experiment's own figure does */
  CsFigure *figure;
  const CsComparedSeries *series[CS_MAX_SERIES]; /* not the hidden; the most serious first */
  guint n_series;
  guint n_changed;
  gboolean has_curves;
} Build;

static const char *
keep(const Build *build, const char *text)
{
  return cs_keep(build->figure->texts, g_strdup(text));
}

/* Sentences and titles are made from it, where cs_figure_edit() could not change it. */
static const char *
label_of(const Build *build, const CsComparedSeries *series)
{
  const char *typed = series->pairs[0]->series ? build->view->series_labels[series->index] : NULL;

  return typed ? typed : series->label;
}

static CsPanel *
add_panel(const Build *build, CsComparisonPanel number)
{
  const CsExperiment *experiment = build->changes->experiment;
  CsPanel *panel = &build->figure->panels[build->figure->n_panels++];

  *panel = (CsPanel){number - 1,
                     _(cs_comparison_panel_titles[number - 1]),
                     keep(build, build->changes->settings),
                     .x = {_(experiment->x_label),
                           experiment->x_bytes ? CS_UNIT_BYTES : CS_UNIT_COUNT, TRUE, INFINITY, 0},
                     .overlays = g_array_new(FALSE, FALSE, sizeof(CsCurve)),
                     .keys = g_array_new(FALSE, FALSE, sizeof(CsCurve)),
                     .is_wide = TRUE};
  for (guint t = 0; t < build->n_series; t++)
    for (guint i = 0; i < build->series[t]->count; i++)
      cs_axis_include(&panel->x, build->series[t]->pairs[i]->position);
  return panel;
}

static CsStyle
style_of(const Build *build, const CsComparedSeries *series)
{
  const CsPair *pair = series->pairs[0];
  guint extra = series->index - cs_experiment_count_series(build->changes->experiment);

  return (CsStyle){pair->series ? pair->series->hue
                                : cs_hue_of_extra_series(pair->row->series, extra),
                   build->has_curves && pair->series && pair->series->is_dashed,
                   !build->has_curves   ? CS_FORM_LINE
                   : pair->position > 0 ? CS_FORM_POINTS
                                        : CS_FORM_LEVEL};
}

static CsCurve
make_curve(const Build *build, const CsComparedSeries *series, const char *label)
{
  return (CsCurve){keep(build, label), style_of(build, series),
                   g_array_new(FALSE, FALSE, sizeof(CsDot)), MIN(series->index, CS_MAX_SERIES - 1)};
}

static void
add_dot(CsCurve *curve, CsAxis *axis, CsDot dot)
{
  dot.is_gap = !(dot.y.median > 0);
  cs_axis_include(axis, dot.y.median);
  g_array_append_val(curve->dots, dot);
}

static void
add_key(CsPanel *panel, const char *label, CsStyle style)
{
  g_array_append_vals(panel->keys, &(CsCurve){label, style}, 1);
}

/* The ratio */

/* The ratios that pass for a tie. */
static CsQuartiles
include_noise(CsAxis *axis, const CsPair *pair)
{
  double shown = 1 - MIN(BAND_ROOM * pair->allowance, MAX_SHOWN_ALLOWANCE);
  double least = MAX(1 - pair->allowance, G_MINFLOAT);

  cs_axis_include(axis, shown);
  cs_axis_include(axis, 1 / shown);
  return (CsQuartiles){least, 1, 1 / least};
}

static double
noise_of(const CsComparedSeries *series)
{
  return series->pairs[series->count - 1]->allowance;
}

static void
add_band(const Build *build, CsPanel *panel, const CsComparedSeries *series)
{
  CsCurve band = make_curve(build, series, "");

  band.style = (CsStyle){CS_HUE_GREY, .form = CS_FORM_BAND};
  /* The band of a lone point has no width of its own. */
  for (guint i = 0; i < MAX(series->count, 2); i++) {
    const CsPair *pair = series->pairs[i % series->count];
    double x = series->count > 1 ? pair->position : i == 0 ? panel->x.min : panel->x.max;

    add_dot(&band, &panel->y, (CsDot){x, include_noise(&panel->y, pair)});
  }
  g_array_append_val(panel->overlays, band);
}

/* Each series has its own noise, and more than two bands could not be told apart. */
static void
add_noise(const Build *build, CsPanel *panel)
{
  const CsComparedSeries *steadiest = build->series[0];
  const CsComparedSeries *noisiest = build->series[0];

  for (guint i = 1; i < MIN(panel->n_curves, build->n_series); i++) {
    steadiest = noise_of(build->series[i]) < noise_of(steadiest) ? build->series[i] : steadiest;
    noisiest = noise_of(build->series[i]) > noise_of(noisiest) ? build->series[i] : noisiest;
  }
  add_band(build, panel, steadiest);
  if (noisiest != steadiest)
    add_band(build, panel, noisiest);
  add_key(panel,
          noisiest == steadiest
              ? _("Noise")
              : _("Noise, from the steadiest series (darker) to the least steady"),
          (CsStyle){CS_HUE_GREY, .form = CS_FORM_BAND});
}

/* Where some series changed, those that tie would only hide them. */
static void
add_ratio_curves(const Build *build, CsPanel *panel)
{
  guint n_tied = build->n_series - build->n_changed;

  panel->level = (CsGuide){"", 1};
  panel->has_legend = panel->keys->len == 0;
  for (; panel->n_curves < (build->n_changed ? build->n_changed : build->n_series);
       panel->n_curves++) {
    const CsComparedSeries *series = build->series[panel->n_curves];
    CsCurve *curve = &panel->curves[panel->n_curves];

    *curve = make_curve(build, series, label_of(build, series));
    for (guint i = 0; i < series->count; i++) {
      const CsPair *pair = series->pairs[i];
      double speed = pair->speed;

      add_dot(curve, &panel->y, (CsDot){pair->position, {speed, speed, speed}});
    }
  }
  if (build->n_series > 0)
    add_noise(build, panel);
  if (build->n_changed > 0 && n_tied > 0)
    panel->subtitle = cs_keep(
        build->figure->texts,
        g_strdup_printf(ngettext("%u other series ties", "%u other series tie", n_tied), n_tied));
}

/* Without curves, each series is a bar from 1 to its ratio, over its own noise. */
static void
add_ratio_bars(const Build *build, CsPanel *panel)
{
  panel->x = panel->y;
  panel->subtitle = _("grey is noise");
  for (; panel->n_bars < build->n_series; panel->n_bars++) {
    const CsComparedSeries *series = build->series[panel->n_bars];
    double speed = series->pairs[0]->speed;
    CsQuartiles noise = include_noise(&panel->x, series->pairs[0]);
    CsSpan spans[] = {{noise.q1, noise.q3, CS_HUE_GREY, TRUE},
                      {MIN(speed, 1), MAX(speed, 1), style_of(build, series).hue}};
    CsBar *bar = &panel->bars[panel->n_bars];

    *bar = (CsBar){keep(build, label_of(build, series)),
                   speed > 0 ? cs_keep(build->figure->texts, cs_format_ratio(speed)) : CS_NO_VALUE,
                   .spans = g_array_new(FALSE, FALSE, sizeof(CsSpan))};
    g_array_append_vals(bar->spans, spans, speed > 0 ? 2 : 1);
    cs_axis_include(&panel->x, speed);
  }
}

static void
add_ratio(const Build *build, gboolean has_verdict)
{
  const CsComparison *comparison = build->changes->comparison;
  CsPanel *panel = add_panel(build, CS_COMPARISON_RATIO);
  CsAxis *axis = build->has_curves ? &panel->y : &panel->x;

  panel->title =
      cs_keep(build->figure->texts, g_strdup_printf(_("Speed of “%s” over “%s”"),
                                                    comparison->set->name, comparison->base->name));
  panel->y = (CsAxis){_("Faster above 1×"), CS_UNIT_RATIO, FALSE, 1, 1};
  for (guint i = 0; has_verdict && i < build->n_changed; i++)
    add_key(panel,
            cs_keep(build->figure->texts,
                    cs_changes_describe_series(build->changes, build->series[i],
                                               label_of(build, build->series[i]))),
            style_of(build, build->series[i]));
  if (build->has_curves)
    add_ratio_curves(build, panel);
  else
    add_ratio_bars(build, panel);
  axis->is_log = axis->max > LINEAR_SPAN * axis->min;
}

/* Both runs */

static gboolean
is_extra(const CsComparedSeries *series)
{
  return !series->pairs[0]->series;
}

/* What the experiment shows as a ratio or a share is shown as the time or rate behind that. */
static CsQuantity
quantity_of(const Build *build, const CsComparedSeries *series)
{
  CsQuantity quantity = is_extra(series)
                            ? CS_QUANTITY_RATE
                            : cs_experiment_quantity_of(build->changes->experiment, series->index);

  return quantity == CS_QUANTITY_RATIO           ? CS_QUANTITY_TIME
         : quantity == CS_QUANTITY_SHARE_OF_PEAK ? CS_QUANTITY_RATE
                                                 : quantity;
}

static CsAxis
make_value_axis(const Build *build, const CsComparedSeries *series, gboolean has_log_rates)
{
  if (quantity_of(build, series) != CS_QUANTITY_RATE)
    return (CsAxis){_("Time"), CS_UNIT_SECONDS, TRUE, INFINITY, 0};
  return (CsAxis){has_log_rates ? _("Throughput") : "GB/s", CS_UNIT_RATE, has_log_rates, INFINITY,
                  0};
}

/* Its y is 0 where the point has no value. */
static CsDot
place_row(const Build *build, const CsComparedSeries *series, const CsRow *row)
{
  const CsPoint *point = row->point;
  double rate = cs_point_has_value(point) ? cs_point_rate(point) : 0;
  CsDot dot = {cs_row_position(row, build->changes->experiment),
               {rate, rate, rate},
               .samples = point->samples};

  if (!is_extra(series))
    cs_reading_quantify(&build->reading, series->index, quantity_of(build, series), point, NULL,
                        &dot.y);
  return dot;
}

static const char *
name_series(const Build *build, const CsComparedSeries *series)
{
  return !is_extra(series) && cs_reading_counts_traffic(&build->reading, series->index) &&
                 quantity_of(build, series) == CS_QUANTITY_RATE
             ? cs_keep(build->figure->texts,
                       g_strconcat(label_of(build, series), cs_clause_separator(),
                                   _("read + write"), NULL))
             : keep(build, label_of(build, series));
}

static const char *
describe_changes(guint changes)
{
  if (changes & CS_BIT(CS_CHANGE_FAILED))
    return _("failed");
  if (changes & CS_BIT(CS_CHANGE_SLOWER))
    return changes & CS_BIT(CS_CHANGE_FASTER) ? _("mixed") : _("slower");
  return changes & CS_BIT(CS_CHANGE_FASTER) ? _("faster") : _("tie");
}

static void
add_small_plot(const Build *build, const CsComparedSeries *series, gboolean is_first)
{
  const CsComparison *comparison = build->changes->comparison;
  CsPanel *panel = add_panel(build, CS_COMPARISON_BOTH);
  CsCurve base = make_curve(build, series, comparison->base->name);
  CsCurve *own = &panel->curves[panel->n_curves++];

  panel->small_title =
      cs_keep(build->figure->texts, g_strdup_printf(_("%s: %s"), name_series(build, series),
                                                    describe_changes(series->changes)));
  panel->y = make_value_axis(build, series, build->view->has_log_rates);

  *own = make_curve(build, series, label_of(build, series));
  own->style =
      (CsStyle){CS_HUE_BLUE, .form = series->count > MAX_MARKED ? CS_FORM_LINE : own->style.form};
  base.style = (CsStyle){CS_HUE_GREY, .form = own->style.form, .reference = 1};
  for (guint i = 0; i < series->count; i++) {
    add_dot(own, &panel->y, place_row(build, series, series->pairs[i]->row));
    add_dot(&base, &panel->y, place_row(build, series, series->pairs[i]->base));
  }
  g_array_append_val(panel->overlays, base);
  if (is_first) {
    add_key(panel, base.label, base.style);
    add_key(panel, keep(build, comparison->set->name), own->style);
  }
}

/* The bars of one panel share an axis, which is that of the first series. */
static void
add_bars(const Build *build, const CsComparedSeries *const *sorted)
{
  const CsComparison *comparison = build->changes->comparison;
  CsPanel *panel = add_panel(build, CS_COMPARISON_BOTH);
  CsQuantity quantity = quantity_of(build, sorted[0]);

  panel->x = make_value_axis(build, sorted[0], FALSE);
  for (guint i = 0; i < 2 * build->n_series; i++) {
    const CsComparedSeries *series = sorted[i / 2];
    const CsPair *pair = series->pairs[0];
    gboolean is_base = i % 2 == 0;
    double value = place_row(build, series, is_base ? pair->base : pair->row).y.median;

    if (quantity_of(build, series) != quantity)
      continue;
    panel->bars[panel->n_bars++] =
        (CsBar){cs_keep(build->figure->texts,
                        g_strdup_printf(_("%s: %s"), name_series(build, series),
                                        (is_base ? comparison->base : comparison->set)->name)),
                value > 0 ? cs_keep(build->figure->texts, cs_quantity_format(quantity, value))
                          : CS_NO_VALUE,
                {is_base ? CS_HUE_GREY : CS_HUE_BLUE, is_base},
                .end = value};
    cs_axis_include(&panel->x, value);
  }
  /* The length of a bar is read as linear unless it says otherwise. */
  panel->x.is_log &= panel->x.max > LINEAR_SPAN * panel->x.min;
  panel->x.label = panel->x.is_log ? _("Time, logarithmic") : panel->x.label;
}

static int
compare_series(const void *a, const void *b)
{
  return (int)(*(const CsComparedSeries *const *)a)->index -
         (int)(*(const CsComparedSeries *const *)b)->index;
}

/* In the experiment's order, so that none moves when the verdict does. */
static void
add_both(const Build *build)
{
  const CsComparedSeries *sorted[CS_MAX_SERIES];

  memcpy(sorted, build->series, sizeof sorted);
  qsort(sorted, build->n_series, sizeof(const CsComparedSeries *), compare_series);
  for (guint i = 0; build->has_curves && i < build->n_series; i++)
    add_small_plot(build, sorted[i], i == 0);
  if (!build->has_curves)
    add_bars(build, sorted);
}

/* The figure */

/* With `is_brief`, only what says that it is a saved run, if it is one. */
static char *
describe_origin(const CsRun *set, gboolean is_brief)
{
  char *origin = cs_provenance_describe(&set->provenance);
  char *end = !set->provenance.is_recorded ? origin : strstr(origin, " · ");

  if (is_brief && end)
    *end = '\0';
  return origin;
}

static char *
describe_origins(const CsComparison *comparison, gboolean is_brief)
{
  g_autofree char *base = describe_origin(comparison->base, is_brief);
  g_autofree char *set = describe_origin(comparison->set, is_brief);
  g_autoptr(GString) text = g_string_new(NULL);

  if (g_str_equal(base, set))
    return cs_bind_units(set);
  if (*base)
    g_string_append_printf(text, _("%s: %s"), comparison->base->name, base);
  if (*base && *set)
    g_string_append_c(text, '\n');
  if (*set)
    g_string_append_printf(text, _("%s: %s"), comparison->set->name, set);
  return cs_bind_units(text->str);
}

static CsFigure *
make_figure(const CsChanges *changes, const CsView *view, gboolean counts_traffic,
            gboolean has_verdict)
{
  CsFigure *figure = cs_experiment_figure_new_empty(changes->experiment);
  Build build = {changes,
                 view,
                 {changes->experiment, .provenance = &changes->comparison->set->provenance,
                  .counts_traffic = counts_traffic},
                 figure};

  figure->caption = cs_keep(figure->texts, describe_origins(changes->comparison, FALSE));
  figure->credit = cs_keep(figure->texts, describe_origins(changes->comparison, TRUE));
  for (const CsComparedSeries *series = changes->series;
       series < changes->series + changes->n_series; series++) {
    if (view->hidden_series & CS_BIT(series->index))
      continue;
    build.series[build.n_series++] = series;
    build.n_changed += series->worst != NULL;
    build.has_curves |= series->count > 1;
  }
  build.has_curves |= build.n_series == 0;

  if (view->only_panel != CS_COMPARISON_BOTH || build.n_series == 0)
    add_ratio(&build, has_verdict);
  if (view->only_panel != CS_COMPARISON_RATIO)
    add_both(&build);
  for (CsPanel *panel = figure->panels; panel < figure->panels + figure->n_panels; panel++) {
    cs_axis_apply_view(&panel->x, &view->panels[panel->index].x);
    cs_axis_apply_view(&panel->y, &view->panels[panel->index].y);
  }
  return figure;
}

CsFigure *
cs_comparison_figure_new_titled(const CsChanges *changes, const CsView *view,
                                gboolean counts_traffic)
{
  CsFigure *figure = make_figure(changes, view, counts_traffic, TRUE);

  figure->title = cs_keep(figure->texts, g_utf8_make_valid(changes->headline, -1));
  return figure;
}

CsFigure *
cs_viewed_figure_new(const CsReading *reading, const CsView *view)
{
  g_autoptr(CsChanges) changes = view->is_comparison ? cs_changes_new_for_reading(reading) : NULL;

  if (!changes)
    return cs_experiment_figure_new(reading, view);

  const CsExperiment *experiment = reading->experiment;
  CsFigure *figure = make_figure(changes, view, reading->counts_traffic, FALSE);
  /* The keys begin at the marker, though a small plot has no room to draw it. */
  for (CsPanel *panel = figure->panels; panel < figure->panels + figure->n_panels; panel++)
    panel->marker = (CsGuide){
        panel->small_title
            ? NULL
            : cs_keep(figure->texts, cs_experiment_format_x(experiment, cs_reading_x(reading))),
        cs_experiment_position(experiment, cs_reading_x(reading))};
  return figure;
}

CsFigure *
cs_viewed_figure_new_titled(const CsReading *reading, const CsView *view)
{
  g_autoptr(CsChanges) changes = view->is_comparison ? cs_changes_new_for_reading(reading) : NULL;

  return changes ? cs_comparison_figure_new_titled(changes, view, reading->counts_traffic)
                 : cs_experiment_figure_new_titled(reading, view, NULL);
}
