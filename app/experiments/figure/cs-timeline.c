#include "cs-timeline.h"

#include "cs-units.h"

#include <glib/gi18n.h>
#include <math.h>

#define KEPT_SECONDS 60
#define AXIS_STEP_SECONDS 10

typedef struct {
  double seconds; /* since the start */
  CsPoint *point;
} Moment;

struct CsTimeline {
  const CsExperiment *experiment;
  CsValues values;
  double start_seconds;
  double age_seconds;
  GArray *moments[CS_MAX_SERIES];
};

static void
clear_moment(gpointer moment)
{
  cs_point_unref(((Moment *)moment)->point);
}

CsTimeline *
cs_timeline_new(void)
{
  CsTimeline *timeline = g_new0(CsTimeline, 1);

  for (guint i = 0; i < CS_MAX_SERIES; i++) {
    timeline->moments[i] = g_array_new(FALSE, FALSE, sizeof(Moment));
    g_array_set_clear_func(timeline->moments[i], clear_moment);
  }
  return timeline;
}

void
cs_timeline_free(CsTimeline *timeline)
{
  for (guint i = 0; i < CS_MAX_SERIES; i++)
    g_array_unref(timeline->moments[i]);
  g_free(timeline);
}

void
cs_timeline_add(CsTimeline *timeline, const CsReading *reading, double now_seconds)
{
  if (timeline->experiment != reading->experiment ||
      memcmp(&timeline->values, &reading->values, sizeof reading->values) != 0) {
    timeline->experiment = reading->experiment;
    timeline->values = reading->values;
    timeline->start_seconds = now_seconds;
    for (guint i = 0; i < CS_MAX_SERIES; i++)
      g_array_set_size(timeline->moments[i], 0);
  }

  double age = timeline->age_seconds = now_seconds - timeline->start_seconds;
  for (guint i = 0; i < cs_experiment_count_series(reading->experiment); i++) {
    GArray *moments = timeline->moments[i];
    CsPoint *point = (CsPoint *)cs_reading_point(reading, i);
    const Moment *last =
        moments->len > 0 ? &g_array_index(moments, Moment, moments->len - 1) : NULL;

    if (cs_point_has_value(point) && (!last || last->point != point))
      g_array_append_vals(moments, &(Moment){age, cs_point_ref(point)}, 1);
    while (moments->len > 1 && g_array_index(moments, Moment, 0).seconds < age - KEPT_SECONDS)
      g_array_remove_index(moments, 0);
  }
}

static void
redraw_panel(const CsTimeline *timeline, const CsReading *reading, CsPanel *panel)
{
  double end = AXIS_STEP_SECONDS * (1 + floor(timeline->age_seconds / AXIS_STEP_SECONDS));

  panel->y = panel->n_bars > 0 ? panel->x : panel->y;
  panel->y.min = INFINITY;
  panel->y.max = 0;
  panel->y.is_fixed = FALSE;
  panel->x = (CsAxis){
      _("Time since the start"), CS_UNIT_SECONDS, FALSE, MAX(end - KEPT_SECONDS, 0), end, TRUE};
  panel->marker = (CsGuide){NULL, NAN};
  panel->region = panel->level = panel->floor = panel->spot = (CsGuide){0};
  panel->n_bars = 0;
  panel->has_legend = TRUE;
  panel->legend = CS_LEGEND_AT_ENDS;

  for (CsCurve *curve = panel->curves; curve < panel->curves + panel->n_curves; curve++) {
    const GArray *moments = timeline->moments[curve->series];

    curve->style.form = CS_FORM_POINTS;
    g_array_set_size(curve->dots, 0);
    for (guint i = 0; !curve->is_hidden && i < moments->len; i++) {
      const Moment *moment = &g_array_index(moments, Moment, i);
      CsDot dot = {moment->seconds};

      dot.is_gap =
          !cs_reading_quantify(reading, curve->series, reading->experiment->panels[0].quantity,
                               moment->point, NULL, &dot.y);
      cs_axis_include(&panel->y, dot.y.median);
      g_array_append_val(curve->dots, dot);
    }
  }
}

CsFigure *
cs_timeline_make_figure(const CsTimeline *timeline, const CsReading *reading, const CsView *view)
{
  CsExperiment experiment = *reading->experiment;
  CsReading alone = *reading;
  guint count = 0;

  memset(experiment.shown_panels, 0, sizeof experiment.shown_panels);
  for (guint i = 0; i < cs_experiment_count_panels(&experiment); i++)
    if (experiment.panels[i].quantity == experiment.panels[0].quantity &&
        experiment.panels[i].chart <= CS_CHART_BARS)
      experiment.shown_panels[count++] = i + 1;
  memcpy(experiment.brief.panels, experiment.shown_panels, sizeof experiment.brief.panels);
  experiment.family_param = 0;
  alone.experiment = &experiment;
  alone.references = NULL;

  CsFigure *figure =
      cs_experiment_figure_new(&alone, &(CsView){.has_log_rates = view->has_log_rates,
                                                 .is_brief = view->is_brief,
                                                 .hidden_series = view->hidden_series});
  figure->subject = reading->experiment;
  for (CsPanel *panel = figure->panels; panel < figure->panels + figure->n_panels; panel++) {
    panel->is_wide = TRUE;
    redraw_panel(timeline, reading, panel);
  }
  return figure;
}
