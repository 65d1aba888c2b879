/* The words with which a figure says how its curves were measured. */
#include "cs-build.h"

#include <glib/gi18n.h>

void
cs_build_append(CsBuild *build, const char **text, const char *separator, const char *more)
{
  *text = *text && **text ? cs_keep(build->texts, g_strconcat(*text, separator, more, NULL)) : more;
}

void
cs_build_qualify(CsBuild *build, const char **text, const char *more)
{
  cs_build_append(build, text, cs_clause_separator(), more);
}

/* The subtitle names the commonest timing, and any curve with another names its own. A panel
 * that shows no labels has only its subtitle for that. */
static void
name_timings(CsBuild *build)
{
  CsPanel *panel = build->panel;
  gboolean shows_labels = panel->has_legend || build->spec->chart == CS_CHART_BARS;
  CsTiming timings[CS_MAX_SERIES] = {0};
  guint uses[CS_N_TIMINGS] = {0};

  for (guint i = 0; i < panel->n_curves; i++) {
    timings[i] = cs_reading_timing(build->reading, panel->curves[i].series);
    uses[timings[i]]++;
  }
  CsTiming usual = timings[0];
  for (guint i = 0; i < panel->n_curves; i++)
    usual = uses[timings[i]] > uses[usual] ? timings[i] : usual;

  guint named = CS_BIT(usual);
  panel->subtitle = cs_timing_describe(usual);
  for (guint i = 0; i < panel->n_curves; i++) {
    if (timings[i] != usual)
      cs_build_qualify(build, &panel->curves[i].label, cs_timing_describe(timings[i]));
    if (!shows_labels && !(named & CS_BIT(timings[i])))
      cs_build_qualify(build, &panel->subtitle, cs_timing_describe(timings[i]));
    named |= CS_BIT(timings[i]);
  }
}

/* A brief figure names only the timing that leaves out what a program waits for. */
static void
name_timing_briefly(CsBuild *build)
{
  guint series = build->panel->curves[0].series;
  CsTiming asked =
      cs_experiment_make_case(build->experiment, series, &build->reading->values).timing;

  if (asked == CS_TIMING_QUEUED)
    build->panel->subtitle = _("timed on the GPU");
}

/* A setting goes with the curves that it drives if they are few, and otherwise in the subtitle. A
 * brief figure leaves out numbers that are neither in sight nor changed. */
static void
name_setting(CsBuild *build, guint param)
{
  char *(*qualify)(guint64) = build->experiment->params[param].qualify;
  CsPanel *panel = build->panel;
  guint users = 0;
  guint n_users = 0;

  if (build->view->is_brief && !build->experiment->params[param].choices &&
      !(build->experiment->brief.controls & CS_BIT(param)) &&
      build->reading->values.of[param] == build->experiment->params[param].initial)
    return;
  if (!qualify || (param == build->experiment->x_param && (build->spec->chart == CS_CHART_CURVES ||
                                                           build->spec->chart == CS_CHART_SPLITS)))
    return;
  for (guint i = 0; i < panel->n_curves; i++) {
    if (cs_experiment_series_uses(build->experiment, panel->curves[i].series, param)) {
      users |= CS_BIT(i);
      n_users++;
    }
  }

  const char *text = cs_keep(build->texts, qualify(build->reading->values.of[param]));
  if (n_users == panel->n_curves || n_users > 2) {
    cs_build_append(build, &panel->subtitle, " · ", text);
    return;
  }
  for (guint i = 0; i < panel->n_curves; i++)
    if (users & CS_BIT(i))
      cs_build_qualify(build, &panel->curves[i].label, text);
}

void
cs_build_name_curves(CsBuild *build)
{
  (build->view->is_brief ? name_timing_briefly : name_timings)(build);
  for (guint i = 0; i < cs_experiment_count_params(build->experiment); i++)
    name_setting(build, i);
  if (build->spec->chart == CS_CHART_SPLITS)
    cs_build_append(build, &build->panel->subtitle, " · ", _("grey is overhead"));
  if (build->spec->quantity == CS_QUANTITY_RATIO)
    cs_build_append(build, &build->panel->subtitle, " · ",
                    build->spec->is_linear ? _("ringed where clearly faster")
                                           : _("faster above 1×"));
  if (!build->panel->subtitle)
    build->panel->subtitle = "";
}

static const char *
describe_counting(const CsReading *reading)
{
  for (guint i = 0; i < cs_experiment_count_series(reading->experiment); i++)
    if (cs_reading_counts_traffic(reading, i))
      return _("device bytes as read + write");
  return _("bytes counted once");
}

/* Other benchmarks and nsys's summaries print means, which have no spread. */
static gboolean
shows_medians(const CsReading *reading)
{
  const CsRun *lead = cs_reading_find_lead(reading);
  CsTool tool = reading->provenance->tool;

  for (guint i = 0; lead && tool >= CS_TOOL_NSYS && i < lead->rows->len; i++) {
    const CsPoint *point = cs_run_row(lead, i)->point;

    if (point->samples > 1 && point->seconds.q1 == point->seconds.q3 &&
        point->key.memory == CS_MEMORY_NONE)
      return FALSE;
  }
  return tool == CS_TOOL_COPYSCOPE || tool >= CS_TOOL_NSYS;
}

char *
cs_figure_describe_origin(const CsReading *reading, const CsView *view, const char *separator)
{
  if (!reading->provenance)
    return g_strdup("");

  g_autofree char *origin = cs_provenance_describe(reading->provenance);
  g_autofree char *method = g_strdup_printf(shows_medians(reading)
                                                /* Translators: how bytes are counted. */
                                                ? _("Medians and quartiles · %s · 1 GB = 10⁹ B")
                                                : _("The tool’s own figures · %s · 1 GB = 10⁹ B"),
                                            describe_counting(reading));
  g_autofree char *caption =
      view->is_brief ? g_strconcat(origin, " · ",
                                   _("medians, with the middle half of the samples shaded"), NULL)
                     : g_strconcat(origin, separator, method, NULL);
  return cs_bind_units(caption);
}
