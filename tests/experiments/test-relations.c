/* Figures that stand beside each other must fit, on real runs of several GPUs and at every x. */
#include "cs-builtin.h"
#include "cs-experiment-figure.h"
#include "cs-explain.h"
#include "support.h"

#include <math.h>

static GPtrArray *sources;

typedef void (*Check)(const CsReading *reading, const CsFigure *figure);

typedef struct {
  const char *path;
  const char *experiments; /* their ids, each between spaces; NULL for all */
  Check check;
} Relation;

static void
check_along_x(const Relation *relation, CsReading reading)
{
  for (guint i = 0; i < reading.xs->len; i++) {
    reading.values.of[reading.experiment->x_param] = cs_numbers_at(reading.xs, i);
    g_autoptr(CsFigure) figure =
        cs_experiment_figure_new_titled(&reading, &(CsView){.is_brief = TRUE}, NULL);

    relation->check(&reading, figure);
  }
}

static void
open_sources(void)
{
  sources = g_ptr_array_new_with_free_func((GDestroyNotify)cs_source_unref);
  g_ptr_array_add(sources, cs_builtin_source_new());
  g_ptr_array_add(sources, fixture_source_new("experiments/runs/h100.json.gz"));
  g_ptr_array_add(sources, fixture_source_new("experiments/runs/h200-uneven.json.gz"));
  g_ptr_array_add(sources, fixture_source_new("system/released/run.json.gz"));
  for (guint i = 0; i < sources->len; i++) {
    CsSource *source = sources->pdata[i];

    g_assert_true(source->class->open(source, &(CsProvenance){0}, NULL));
  }
}

static void
test_relation(gconstpointer data)
{
  const Relation *relation = data;
  guint checked = 0;

  if (!sources)
    open_sources();
  for (guint s = 0; s < sources->len; s++) {
    const CsRun *run = ((const CsSource *)sources->pdata[s])->saved_run;
    g_autoptr(CsResults) results = cs_run_to_results(run);

    for (const CsExperiment *const *each = cs_experiments; *each; each++) {
      g_autofree char *id = g_strconcat(" ", (*each)->id, " ", NULL);
      g_autoptr(CsSweep) sweep = cs_sweep_new(*each);
      g_autoptr(GArray) readings = cs_readings_new();

      if ((relation->experiments && !strstr(relation->experiments, id)) ||
          !cs_run_has_experiment(run, *each))
        continue;
      cs_sweep_complete(sweep, run, FALSE);
      cs_readings_add_sweep(readings, sweep,
                            &(CsReading){.results = results, .provenance = &run->provenance});
      for (guint i = 0; i < readings->len; i++, checked++)
        check_along_x(relation, g_array_index(readings, CsReading, i));
    }
  }
  g_assert_cmpuint(checked, >=, 3);
}

static void
assert_says(const char *text, char *figure)
{
  g_autofree char *bound = cs_bind_units(figure);

  assert_contains(text, bound);
  g_free(figure);
}

static void
check_overhead(const CsReading *reading, const CsFigure *figure)
{
  const CsCardSpec *specs = reading->experiment->brief.cards;

  assert_says(figure->title, cs_format_percent(figure->cards[0].grey_share));
  for (guint i = 0; i < figure->n_cards; i++) {
    const CsPoint *point = cs_reading_point(reading, specs[i].series);
    double share = figure->cards[i].grey_share;
    double moving = (1 - share) * point->seconds.median;

    assert_says(figure->cards[i].detail, cs_format_seconds(share * point->seconds.median));
    g_assert_true(share >= 0 && share < 1);
    g_assert_cmpfloat((double)point->key.bytes / moving, <=,
                      1.001 * cs_reading_peak(reading, specs[i].series));
    g_assert_true(point->key.bytes > 16 || share > 0.99);
    g_assert_true(point->key.bytes < 256 * CS_MI || share < 0.1);
  }
}

static void
check_floor(const CsReading *reading, const CsFigure *unused)
{
  g_autoptr(CsFigure) figure =
      cs_experiment_figure_new(reading, &(CsView){.is_brief = TRUE, .shows_time = TRUE});

  for (const CsPanel *panel = figure->panels; panel < figure->panels + figure->n_panels; panel++) {
    double least = INFINITY;

    for (const CsCurve *curve = panel->curves; curve < panel->curves + panel->n_curves; curve++)
      for (guint i = 0; i < curve->dots->len; i++)
        least = MIN(least, g_array_index(curve->dots, CsDot, i).y.median);
    g_assert_cmpfloat(panel->floor.value, ==, least);
    g_assert_true(panel->x.is_log && panel->y.is_log);
  }
}

static void
check_marks(const CsReading *reading, const CsFigure *figure)
{
  const CsPanel *host = &figure->panels[0];
  const CsDot *dot = (const CsDot *)host->curves[0].dots->data;
  double peak = (double)reading->provenance->device.memory_peak_bytes_per_second;

  while (dot[1].x < host->spot.value)
    dot++;
  assert_near(host->spot_y,
              dot->y.median + (dot[1].y.median - dot->y.median) * log(host->spot.value / dot->x) /
                                  log(dot[1].x / dot->x),
              0.001);

  g_autofree char *half = cs_format_round_rate(peak / 2);
  assert_text(g_strdup_printf("Memory peak: %s, or twice that on a data sheet", half),
              figure->panels[1].level.label);
}

static void
check_shared_wait(const CsReading *reading, const CsFigure *figure)
{
  const CsPoint *trip = cs_reading_point(reading, series_named(reading->experiment, "round-trip"));
  g_autoptr(CsExplanation) explanation = cs_reading_explain(reading);

  g_assert_cmpint(strstr(explanation->paragraphs->pdata[0], "share one wait") != NULL, ==,
                  trip->parts[0] < 2 * cs_reading_point(reading, 0)->seconds.median);
}

/* The host's lane ends in the length that is drawn, or in a median that looks no different. */
static void
check_timeline(const CsReading *reading, const CsFigure *figure)
{
  for (const CsPanel *panel = figure->panels; panel < figure->panels + figure->n_panels; panel++) {
    const GArray *spans = panel->bars[0].spans;
    double median = cs_reading_point(reading, panel->curves[0].series)->seconds.median;
    double drawn = 0;

    for (guint i = 0; i < spans->len; i++)
      drawn =
          MAX(drawn, g_array_index(spans, CsSpan, i).end - g_array_index(spans, CsSpan, 0).start);

    g_autofree char *typical = cs_format_seconds(median);
    if (fabs(drawn - median) < 0.01 * panel->x.max) {
      g_assert_cmpstr(panel->bars[0].text, ==, typical);
    } else {
      assert_text(cs_format_seconds(drawn), panel->bars[0].text);
      assert_contains(panel->subtitle, typical);
    }
  }
}

static void
check_chunks(const CsReading *reading, const CsFigure *figure)
{
  guint pipelined = series_named(reading->experiment, "pipelined");
  const char *use = strstr(figure->advice, "Use ");
  double seconds = cs_reading_point(reading, pipelined)->seconds.median;
  guint64 advised = use ? g_ascii_strtoull(use + strlen("Use "), NULL, 10) : cs_reading_x(reading);
  double best = cs_reading_point_at(reading, pipelined, advised)->seconds.median;

  assert_says(figure->advice, cs_format_seconds(seconds));
  g_assert_true(!use || best < seconds);
  for (guint i = 0; i < reading->xs->len; i++)
    g_assert_cmpfloat(
        best, <=,
        1.05 *
            cs_reading_point_at(reading, pipelined, cs_numbers_at(reading->xs, i))->seconds.median);
}

static void
check_ties(const CsReading *reading, const CsFigure *figure)
{
  for (guint a = 0; a < cs_experiment_count_series(reading->experiment); a++) {
    for (guint b = 0; b < a; b++) {
      if (!cs_has_values(reading, CS_BIT(a) | CS_BIT(b)))
        continue;

      g_autofree char *contest = cs_describe_contest(reading, a, b);
      double gain = cs_gain(reading, a, b);
      g_assert_cmpint(g_str_has_suffix(contest, " tie."), ==, MAX(gain, 1 / gain) <= 1.02);
    }
  }
}

/* What is advised is drawn, and whatever remedy beats it is named beside the table. */
static void
check_remedy(const CsReading *reading, const CsFigure *figure)
{
  g_autoptr(CsExplanation) explanation = cs_reading_explain(reading);
  guint fastest = 0;
  guint drawn = 0;

  for (guint i = 0; i < figure->panels[0].n_curves; i++)
    drawn |= CS_BIT(figure->panels[0].curves[i].series);
  g_assert_true(drawn & CS_BIT(explanation->best_series));
  g_assert_true(cs_reading_find_fastest(reading, CS_BIT(6) - 1, &fastest));
  if (cs_gain(reading, fastest, explanation->best_series) > 1.02)
    assert_contains(explanation->paragraphs->pdata[0], cs_series_label(reading, fastest));
}

static void
check_brevity(const CsReading *reading, const CsFigure *figure)
{
  guint curves = 0;

  for (guint i = 0; i < figure->n_panels; i++)
    curves += figure->panels[i].n_curves;
  g_assert_cmpuint(curves, <=, 6);
  g_assert_cmpuint(figure->n_panels, <=, 2);
  g_assert_cmpstr(figure->question, ==, reading->experiment->question);
  assert_contains(figure->caption, reading->experiment->brief.terms);
}

int
main(int argc, char **argv)
{
  static const Relation relations[] = {
      {"/relations/overhead", " transfer matrix-add ", check_overhead},
      {"/relations/floor", " transfer matrix-add ", check_floor},
      {"/relations/marks", " transfer ", check_marks},
      {"/relations/shared-wait", " matrix-add ", check_shared_wait},
      {"/relations/timeline", " waiting overlap ", check_timeline},
      {"/relations/chunks", " overlap ", check_chunks},
      {"/relations/ties", NULL, check_ties},
      {"/relations/remedy", " small-copies host-memory ", check_remedy},
      {"/relations/brevity", NULL, check_brevity},
  };

  g_test_init(&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(relations); i++)
    g_test_add_data_func(relations[i].path, &relations[i], test_relation);

  int status = g_test_run();
  g_clear_pointer(&sources, g_ptr_array_unref);
  return status;
}
