/* No label overlaps another or is cut off, whatever the experiment, size, data and view. */
#include "cs-builtin.h"
#include "cs-comparison-figure.h"
#include "cs-experiment-figure.h"
#include "cs-navigate.h"
#include "cs-paint.h"
#include "cs-run.h"
#include "cs-sweep.h"
#include "support.h"

#include <math.h>

#define SEED 20261225
#define RANDOM_STEPS 120

static CsSource *builtin;
static CsProvenance recorded;
static CsResults *recorded_results;

static const struct {
  double width;
  double height;
  const char *font;
} screens[] = {
    {650, 380, "Cantarell 11"},   /* the plot of a 1024 × 600 window */
    {650, 380, "sans-serif 11"},  /* and in a wider face */
    {1060, 680, "Cantarell 11"},  /* of the usual window */
    {1590, 900, "Cantarell 11"},  /* of 4K at 2x */
    {3500, 2000, "Cantarell 11"}, /* of 4K at 1x */
    {1400, 800, "Cantarell 17"},  /* of a presentation */
    {2900, 1700, "Cantarell 33"}, /* of one in 4K */
    {401, 0, "Cantarell 11"},     /* a paper column */
    {960, 540, "Cantarell 11"},   /* a slide */
};

static CsLayout *
lay_out(const CsFigure *figure, gsize screen)
{
  PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  PangoFontDescription *font = pango_font_description_from_string(screens[screen].font);

  pango_context_set_font_description(context, font);
  CsLayout *layout = cs_layout_new(figure, context, screens[screen].width, screens[screen].height);
  pango_font_description_free(font);
  g_object_unref(context);
  return layout;
}

static void
fail_label(const CsLayout *layout, const CsLabel *label, const char *problem, const char *other)
{
  g_error("At %.0f × %.0f, “%s” %s %s", layout->width, layout->height,
          pango_layout_get_text(label->text), problem, other);
}

static void
assert_clear_of_panels(const CsLayout *layout, const CsLabel *label)
{
  for (const CsPanelLayout *at = layout->panels; at < layout->panels + layout->n_panels; at++) {
    if (!label->is_on_plot && cs_rects_overlap(&label->box, &at->plot))
      fail_label(layout, label, "lies on the plot of", at->panel->title);
    for (guint i = 0; i < at->keys->len; i++)
      if (cs_rects_overlap(&label->box, &g_array_index(at->keys, CsKey, i).sample))
        fail_label(layout, label, "lies on a key of", at->panel->title);
  }
}

/* Walks along each curve, a pixel at a time. */
static void
assert_not_crossed(const CsLayout *layout, const CsLabel *label, const CsPanelLayout *at)
{
  for (const CsCurve *curve = at->panel->curves; curve < at->panel->curves + at->panel->n_curves;
       curve++) {
    const CsDot *dots = (const CsDot *)curve->dots->data;

    for (guint i = 1; i < curve->dots->len; i++) {
      double x0 = cs_scale_to_pixel(&at->x, dots[i - 1].x);
      double x1 = cs_scale_to_pixel(&at->x, dots[i].x);
      double y0 = cs_scale_to_pixel(&at->y, dots[i - 1].y.median);
      double y1 = cs_scale_to_pixel(&at->y, dots[i].y.median);

      for (int x = (int)label->box.x;
           !dots[i - 1].is_gap && !dots[i].is_gap && x < label->box.x + label->box.width; x++)
        if (x > x0 && x < x1 &&
            cs_rect_contains(&label->box, x, y0 + (y1 - y0) * (x - x0) / (x1 - x0)))
          fail_label(layout, label, "is crossed by", curve->label);
    }
  }
}

static void
assert_tidy(const CsLayout *layout)
{
  const CsLabel *labels = (const CsLabel *)layout->labels->data;

  for (const CsLabel *label = labels; label < labels + layout->labels->len; label++) {
    const CsRect *box = &label->box;

    if (box->x < 0 || box->y < 0 || box->x + box->width > layout->width ||
        box->y + box->height > layout->height)
      fail_label(layout, label, "is cut off", "");
    for (const CsLabel *other = labels; other < label; other++)
      if (cs_rects_overlap(box, &other->box))
        fail_label(layout, label, "overlaps", pango_layout_get_text(other->text));
    assert_clear_of_panels(layout, label);
    for (guint i = 0; label->is_on_plot && i < layout->n_panels; i++)
      if (cs_rects_overlap(box, &layout->panels[i].plot))
        assert_not_crossed(layout, label, &layout->panels[i]);
  }
  for (const CsPanelLayout *at = layout->panels; at < layout->panels + layout->n_panels; at++) {
    g_assert_cmpfloat(at->plot.width, >=, 5 * layout->line);
    g_assert_cmpfloat(at->plot.height, >=, 3 * layout->line);
    g_assert_cmpuint(at->x.n_ticks, >=, 1);
    g_assert_true(at->panel->n_bars > 0 || at->y.n_ticks >= 1);
  }
}

static void
assert_tidy_everywhere(const CsReading *reading, const CsView *view)
{
  g_autoptr(CsFigure) screen = cs_viewed_figure_new(reading, view);
  g_autoptr(CsFigure) file = cs_viewed_figure_new_titled(reading, view);

  for (gsize i = 0; i < G_N_ELEMENTS(screens); i++) {
    g_autoptr(CsLayout) on_screen = lay_out(screen, i);
    g_autoptr(CsLayout) in_file = lay_out(file, i);

    assert_tidy(on_screen);
    assert_tidy(in_file);
  }
}

/* An array of one. */
static GArray *
read_recording(const CsExperiment *experiment)
{
  g_autoptr(CsSweep) sweep = cs_sweep_new(experiment);
  GArray *readings = cs_readings_new();

  cs_sweep_complete(sweep, builtin->saved_run, FALSE);
  cs_readings_add_sweep(readings, sweep,
                        &(CsReading){.results = recorded_results, .provenance = &recorded});
  return readings;
}

static void
test_recorded(gconstpointer experiment)
{
  g_autoptr(GArray) readings = read_recording(experiment);
  CsReading *reading = &g_array_index(readings, CsReading, 0);
  g_autoptr(GPtrArray) references = cs_runs_new();
  CsView view = {0};

  assert_tidy_everywhere(reading, &view);
  for (guint i = 0; i < CS_MAX_PANELS; i++)
    cs_view_flip(&view, i, CS_AXIS_BOTH);
  assert_tidy_everywhere(reading, &view);

  for (guint i = 0; i < 3; i++)
    g_ptr_array_add(references,
                    cs_run_set_name(cs_run_copy(builtin->saved_run),
                                    "A reference with a name that is much longer than any "
                                    "panel is wide, and then some more"));
  reading->references = references;
  reading->counts_traffic = TRUE;
  reading->values.of[reading->experiment->x_param] =
      cs_numbers_at(reading->xs, reading->xs->len - 1);
  assert_tidy_everywhere(reading, &(CsView){.has_log_rates = TRUE, .shows_model = TRUE});
}

/* Against the saved_run: itself, nothing, and curves that are far from it. */
static void
test_compared(gconstpointer experiment)
{
  g_autoptr(GArray) readings = read_recording(experiment);
  CsReading *reading = &g_array_index(readings, CsReading, 0);
  g_autoptr(GPtrArray) references = cs_runs_new();
  g_autoptr(Bench) bench = bench_new(experiment);

  g_ptr_array_add(references, cs_run_set_name(cs_run_copy(builtin->saved_run),
                                              "A reference with a rather long name"));
  reading->references = bench->reading.references = references;
  for (guint panel = 0; panel <= CS_COMPARISON_BOTH; panel++)
    assert_tidy_everywhere(reading, &(CsView){.is_comparison = TRUE, .only_panel = panel});

  CsView view = {.is_comparison = TRUE};
  assert_tidy_everywhere(&bench->reading, &view);
  for (guint series = 0; series < cs_experiment_count_series(experiment); series++)
    bench_put_curve(bench, series, 1e-4, 1e9);
  assert_tidy_everywhere(&bench->reading, &view);
}

static void
test_several_sizes(gconstpointer experiment)
{
  g_autoptr(GArray) readings = read_recording(experiment);
  CsReading *reading = &g_array_index(readings, CsReading, 0);

  for (guint i = 0; i <= 4; i++) {
    reading->values.of[reading->experiment->x_param] =
        cs_numbers_at(reading->xs, i * (reading->xs->len - 1) / 4);
    assert_tidy_everywhere(reading, &(CsView){0});
    assert_tidy_everywhere(reading, &(CsView){.is_brief = TRUE, .shows_time = i % 2 == 1});
  }
}

static const CsLabel *
find_label(const CsLayout *layout, const char *start)
{
  for (guint i = 0; i < layout->labels->len; i++)
    if (g_str_has_prefix(pango_layout_get_text(g_array_index(layout->labels, CsLabel, i).text),
                         start))
      return &g_array_index(layout->labels, CsLabel, i);
  g_error("No label begins with “%s”", start);
}

/* The marker is moved into the middle of a label, and must leave no ink there. */
static void
test_marks(void)
{
  g_autoptr(GArray) readings = read_recording(experiment_named("transfer"));
  const CsReading *reading = &g_array_index(readings, CsReading, 0);
  g_autoptr(CsFigure) figure = cs_experiment_figure_new(reading, &(CsView){0});
  g_autoptr(CsLayout) layout = lay_out(figure, 2);
  const CsPanelLayout *at = &layout->panels[0];
  CsTheme theme = cs_theme_get(FALSE, FALSE);
  CsRect box = find_label(layout, "Half speed at ")->box;
  CsFit fit;

  g_assert_true(cs_reading_fit(reading, 0, &fit));
  assert_near(at->panel->spot.value, fit.half_speed_bytes, 0.001);
  g_assert_cmpfloat(figure->panels[2].floor.value, <=, fit.least_seconds);
  g_assert_true(cs_rects_overlap(&find_label(layout, "Overhead: ")->box, &layout->panels[2].plot));
  g_assert_cmpfloat(find_label(layout, "H2D pinned")->box.x, >, at->plot.x + at->plot.width);

  GBytes *pictures[2];
  for (guint i = 0; i < 2; i++) {
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)box.width, (int)box.height);
    cairo_t *cr = cairo_create(surface);

    cairo_translate(cr, -box.x, -box.y);
    cs_paint(cr, layout, &theme);
    cairo_surface_flush(surface);
    pictures[i] =
        g_bytes_new(cairo_image_surface_get_data(surface), (gsize)(4 * box.width * box.height));
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    figure->panels[0].marker.value = cs_scale_to_value(&at->x, box.x + box.width / 2);
  }
  g_assert_true(g_bytes_equal(pictures[0], pictures[1]));
  g_bytes_unref(pictures[0]);
  g_bytes_unref(pictures[1]);
}

static gboolean
is_close(guint32 a, guint32 b)
{
  for (guint shift = 0; shift < 24; shift += 8)
    if (abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)) > 24)
      return FALSE;
  return TRUE;
}

/* Counts the pixels in the first plot that have the colour of its second series. */
static guint
count_ink(const CsReading *reading, const CsTheme *theme)
{
  g_autoptr(CsFigure) figure = cs_experiment_figure_new(reading, &(CsView){.only_panel = 1});
  g_autoptr(CsLayout) layout = lay_out(figure, 2);
  const CsRect *plot = &layout->panels[0].plot;
  cairo_surface_t *surface =
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)plot->width, (int)plot->height + 8);
  cairo_t *cr = cairo_create(surface);
  guint32 colour = theme->hues[figure->panels[0].curves[1].style.hue];
  guint count = 0;

  cairo_translate(cr, -plot->x, -plot->y);
  cs_paint(cr, layout, theme);
  g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_surface_flush(surface);
  const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(surface);
  for (int i = 0; i < (int)plot->width * ((int)plot->height + 8); i++)
    count += is_close(pixels[i], colour);
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
  return count;
}

static void
test_sparse(gconstpointer experiment)
{
  g_autoptr(Bench) bench = bench_new(experiment);
  guint64 x = cs_numbers_at(bench->xs, bench->xs->len / 2);
  guint in_panel = bench->reading.experiment->panels[0].series;
  guint series = (guint)g_bit_nth_lsf(in_panel, g_bit_nth_lsf(in_panel, -1));

  assert_tidy_everywhere(&bench->reading, &(CsView){0});
  CsTheme theme = cs_theme_get(FALSE, FALSE);
  g_assert_cmpuint(count_ink(&bench->reading, &theme), ==, 0);

  bench_put(bench, series, cs_numbers_at(bench->xs, 0), 0);
  bench_put(bench, series, x, 1e-3);
  assert_tidy_everywhere(&bench->reading, &(CsView){0});
  for (guint i = 0; i < 4; i++) {
    theme = cs_theme_get((gboolean)i / 2, (gboolean)i % 2);
    g_assert_cmpuint(count_ink(&bench->reading, &theme), >, 0);
  }

  bench->reading.provenance = NULL;
  g_hash_table_remove_all(bench->reading.results);
  assert_tidy_everywhere(&bench->reading, &(CsView){0});
}

static void
move_at_random(GRand *random, CsView *view, const CsPanelLayout *at)
{
  CsAxes axes = (CsAxes)g_rand_int_range(random, CS_AXIS_X, CS_AXIS_BOTH + 1);
  double x = at->plot.x + g_rand_double(random) * at->plot.width;
  double y = at->plot.y + g_rand_double(random) * at->plot.height;
  int kind = g_rand_int_range(random, 0, 10);

  if (kind < 6)
    cs_view_zoom(view, at, axes, x, y, exp2(g_rand_double_range(random, -3, 5)));
  else if (kind < 9)
    cs_view_pan(view, at, axes, g_rand_double_range(random, -900, 900),
                g_rand_double_range(random, -500, 500));
  else
    cs_view_flip(view, at->panel->index, axes);
}

static void
test_random_views(gconstpointer experiment)
{
  g_autoptr(GArray) readings = read_recording(experiment);
  g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
  CsView view = {0};

  for (guint step = 0; step < RANDOM_STEPS; step++) {
    g_autoptr(CsFigure) figure =
        cs_experiment_figure_new(&g_array_index(readings, CsReading, 0), &view);
    g_autoptr(CsLayout) layout = lay_out(figure, step % 3);

    assert_tidy(layout);
    move_at_random(random, &view,
                   &layout->panels[g_rand_int_range(random, 0, (int)layout->n_panels)]);
  }
}

/* As WCAG defines it. */
static double
luminance(guint32 rgb)
{
  static const double weights[] = {0.0722, 0.7152, 0.2126};
  double sum = 0;

  for (guint i = 0; i < 3; i++) {
    double value = (rgb >> 8 * i & 0xff) / 255.0;

    sum += weights[i] * (value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
  }
  return sum;
}

static double
contrast(guint32 a, guint32 b)
{
  double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);

  return MAX(ratio, 1 / ratio);
}

static void
test_contrast(void)
{
  for (int i = 0; i < 4; i++) {
    gboolean is_high = i % 2;
    CsTheme theme = cs_theme_get(i / 2, is_high);

    g_assert_cmpfloat(contrast(theme.muted_text, theme.background), >=, is_high ? 7 : 4.5);
    for (guint hue = 0; hue < CS_N_HUES; hue++)
      g_assert_cmpfloat(contrast(theme.hues[hue], theme.background), >=, 3);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  builtin = cs_builtin_source_new();
  g_assert_true(builtin->class->open(builtin, &recorded, NULL));
  recorded_results = cs_run_to_results(builtin->saved_run);

  add_for_each_experiment("/layout/recorded", test_recorded);
  add_for_each_experiment("/layout/compared", test_compared);
  add_for_each_experiment("/layout/several-sizes", test_several_sizes);
  g_test_add_func("/layout/marks", test_marks);
  add_for_each_experiment("/layout/sparse", test_sparse);
  add_for_each_experiment("/layout/random-views", test_random_views);
  g_test_add_func("/layout/contrast", test_contrast);
  int status = g_test_run();
  g_hash_table_unref(recorded_results);
  cs_source_unref(builtin);
  return status;
}
