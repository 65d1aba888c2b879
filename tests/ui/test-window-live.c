/* The window measuring. It is built twice: against the fake runtime, and with REAL_GPU for the gpu
 * suite. */
#include "cs-plot.h"
#include "driver.h"

#ifndef REAL_GPU
#include "fake-cuda.h"
#endif

enum {
  N,
  BLOCK_SIZE
};

enum {
  HOST_PANEL,
  DEVICE_PANEL
};

static const char *const cards[] = {"h2d-pinned", "d2h-pinned", "d2d"};

static const CsPoint *
point_of(const char *series)
{
  return cs_reading_point(reading(), series_named(reading()->experiment, series));
}

static gboolean
cards_are_at_n(void)
{
  g_autofree char *size = cs_format_bytes((double)reading()->values.of[N] * 4);
  g_autofree char *bound = cs_bind_units(size);
  g_autofree char *start = g_strconcat(bound, " in ", NULL);

  for (guint i = 0; i < G_N_ELEMENTS(cards); i++)
    if (!g_str_has_prefix(card(i)->detail, start))
      return FALSE;
  return TRUE;
}

static gboolean
headline_is_at_n(void)
{
  g_autofree char *size = cs_format_bytes((double)reading()->values.of[N] * 4);
  g_autofree char *bound = cs_bind_units(size);

  return strstr(text_at("headline"), bound) != NULL;
}

static void
assert_cards_show_points(void)
{
  for (guint i = 0; i < G_N_ELEMENTS(cards); i++) {
    const CsPoint *point = point_of(cards[i]);

    assert_text(cs_format_rate((double)point->key.bytes / point->seconds.median), card(i)->value);
  }
}

/* The curve's value at the marker. */
static double
plotted(guint panel, guint curve)
{
  const CsPanel *shown = &figure()->panels[panel];
  const GArray *dots = shown->curves[curve].dots;

  for (guint i = 0; i < dots->len; i++)
    if (g_array_index(dots, CsDot, i).x == shown->marker.value)
      return g_array_index(dots, CsDot, i).y.median;
  g_assert_not_reached();
}

static void
test_measures_at_once(void)
{
  wait_for_idle();
  g_assert_false(reading()->provenance->is_recorded);
  g_assert_false(gtk_widget_get_mapped(widget_at("replay-notice")));
  g_assert_false(gtk_widget_get_mapped(widget_at("problem-notice")));
  g_assert_false(gtk_widget_get_mapped(widget_at("progress")));
  g_assert_true(cards_are_at_n());
  assert_cards_show_points();
  assert_contains(figure()->caption, "Measured");

  resize_window(1366, 768);
  wait_until(gtk_widget_get_width(GTK_WIDGET(main_window())) > 1300);
  wait_for_idle();
  assert_plots_have_room();
  for (guint i = 0; i < 4; i++)
    g_assert_cmpuint(figure()->panels[HOST_PANEL].curves[i].dots->len, ==, 52);
  g_assert_cmpuint(figure()->panels[DEVICE_PANEL].overlays->len, ==, 5);
  g_assert_cmpuint(g_array_index(figure()->panels[DEVICE_PANEL].overlays, CsCurve, 0).dots->len, ==,
                   27);
}

static void
test_drag_n(void)
{
  guint64 n = G_MAXUINT64;

  /* The cards and the headline follow while the button is still down. */
  grab_slider("n");
  for (int tenths = 7; tenths >= 3; tenths--) {
    drag_slider_to("n", tenths / 10.0 - 0.01);
    g_assert_cmpuint(reading()->values.of[N], <, n);
    n = reading()->values.of[N];
    wait_until(cards_are_at_n() && headline_is_at_n());
    g_assert_cmpfloat(figure()->panels[HOST_PANEL].marker.value, ==, 4.0 * (double)n);
    g_assert_cmpfloat(plotted(HOST_PANEL, 0), >, 0);
    g_assert_cmpfloat(plotted(HOST_PANEL, 1), >, 0);
    g_assert_cmpfloat(plotted(DEVICE_PANEL, 0), >, 0);
  }
  release_slider();
  wait_for_idle();
  assert_cards_show_points();
  assert_text(g_strdup_printf("%" G_GUINT64_FORMAT, n), text_at("n/entry"));
}

static void
test_drag_block_size(void)
{
  const CsPoint *h2d = point_of("h2d-pinned");
  const CsPoint *d2d = point_of("d2d");

  grab_slider("block-size");
  drag_slider_to("block-size", 0.3);
  drag_slider_to("block-size", -0.02);
  release_slider();
  wait_for_idle();

  const CsPoint *kernel = point_of("d2d-kernel");
  g_assert_cmpuint(kernel->key.block_size, ==, 32);
  g_assert_cmpuint(point_of("d2d-tuned")->key.block_size, ==, 32);
  g_assert_cmpfloat(plotted(DEVICE_PANEL, 1), ==,
                    (double)kernel->key.bytes / kernel->seconds.median);
#ifdef REAL_GPU
  assert_contains(figure()->panels[DEVICE_PANEL].note, "blocks of 32 threads get 1");
#endif
  g_assert_cmpstr(figure()->panels[DEVICE_PANEL].curves[1].label, ==, "Copy kernel, 32 threads");
  g_assert_cmpuint(figure()->panels[DEVICE_PANEL].curves[1].dots->len, >=, 52);
  assert_cards_show_points();
  /* The other series were not measured again. */
  g_assert_true(point_of("h2d-pinned") == h2d && point_of("d2d") == d2d);
}

static void
test_keyboard(void)
{
  type_into("n/entry", "200x200");
  g_assert_cmpuint(reading()->values.of[N], ==, 40000);
  press_keys("Tab Right");
  g_assert_cmpuint(reading()->values.of[N], ==, 40960);
  press_keys("Left Left");
  g_assert_cmpuint(reading()->values.of[N], ==, 32768);
  press_keys("Home Right");
  g_assert_cmpuint(reading()->values.of[N], ==, 2);

  type_into("block-size/entry", "2000");
  assert_contains(text_at("block-size/hint"), "32 to 1024");
  g_assert_cmpuint(reading()->values.of[BLOCK_SIZE], ==, 32);
  press_keys("Escape");
  g_assert_cmpstr(text_at("block-size/entry"), ==, "32");
}

static void
test_curve_extends(void)
{
  type_into("n/entry", "200 GiB");
  type_into("n/entry", "384MiB");
  wait_for_idle();
  g_assert_cmpfloat(figure()->panels[HOST_PANEL].x.max, ==, 384.0 * CS_MI);
#ifdef REAL_GPU
  g_assert_true(cards_are_at_n());
#else
  assert_contains(text_at("problem-notice"), "is missing at 384 MiB: This needs");
  g_assert_cmpstr(card(2)->value, ==, CS_NO_VALUE);
#endif
  type_into("n/entry", "1000");
  wait_for_idle();
  g_assert_cmpfloat(figure()->panels[HOST_PANEL].x.max, ==, 256.0 * CS_MI);
}

static void
test_switches(void)
{
  double once = plotted(DEVICE_PANEL, 0);
  double peak = figure()->panels[DEVICE_PANEL].level.value;
  double host = plotted(HOST_PANEL, 0);

  use_menu("counts-traffic");
  g_assert_cmpfloat(plotted(DEVICE_PANEL, 0), ==, 2 * once);
  g_assert_cmpfloat(figure()->panels[DEVICE_PANEL].level.value, ==, 2 * peak);
  g_assert_cmpfloat(plotted(HOST_PANEL, 0), ==, host);
  assert_contains(figure()->panels[DEVICE_PANEL].y.label, "read + write");
  assert_text(cs_format_rate(2 * once), card(2)->value);
  use_menu("counts-traffic");

  use_menu("log-rates");
  g_assert_true(figure()->panels[HOST_PANEL].y.is_log);

  open_more_options();
  click("timing/queued");
  wait_until(point_of("d2h-pageable") != NULL);
  g_assert_cmpint(point_of("d2d")->timing, ==, CS_TIMING_QUEUED);
  g_assert_cmpint(point_of("d2h-pageable")->timing, ==, CS_TIMING_EVENTS);
  click("timing/per-call");
  wait_for_idle();
}

static void
test_pause_and_continuous(void)
{
  click("pause");
  g_assert_cmpint(cs_lab_get_state(lab()), ==, CS_LAB_PAUSED);
  type_into("n/entry", "777");
  spin_for(300);
  g_assert_null(point_of("d2d"));
  click("pause");
  wait_until(cards_are_at_n());
  wait_for_idle();

  g_autoptr(CsPoint) settled = cs_point_ref((CsPoint *)point_of("d2d"));
  click("continuous");
  wait_until(point_of("d2d") != settled);
  g_autoptr(CsPoint) repeated = cs_point_ref((CsPoint *)point_of("d2d"));
  wait_until(point_of("d2d") != repeated);
  g_assert_cmpint(cs_lab_get_state(lab()), ==, CS_LAB_REPEATING);

  CsPlot *timeline = CS_PLOT(widget_at("timeline"));
  g_assert_true(gtk_widget_get_mapped(GTK_WIDGET(timeline)));
  wait_until(cs_plot_get_figure(timeline)->panels[DEVICE_PANEL].curves[0].dots->len >= 3);
  g_assert_cmpint(cs_plot_get_figure(timeline)->panels[0].x.unit, ==, CS_UNIT_SECONDS);
  press_keys("ctrl+l");
  wait_for_idle();
}

static void
test_measure_again(void)
{
  g_autoptr(CsPoint) before = cs_point_ref((CsPoint *)point_of("h2d-pinned"));

  click("measure-again");
  wait_until(cs_point_has_value(point_of("h2d-pinned")));
  g_assert_true(point_of("h2d-pinned") != before);
}

/* Each is measured at a small N only as far as its cards, which is soon even on the CPU. */
static void
test_every_experiment(void)
{
  GtkDropDown *chooser = GTK_DROP_DOWN(widget_at("experiment-chooser"));

  for (guint index = 1; cs_experiments[index]; index++) {
    guint leading = cs_experiment_leading_series(cs_experiments[index]);

    gtk_drop_down_set_selected(chooser, index);
    wait_for_frames();
    type_into("n/entry", "37");
    wait_until(reading()->values.of[N] == 37);
    for (guint i = 0; i < CS_MAX_SERIES; i++)
      wait_until(!(leading & CS_BIT(i)) || cs_reading_point(reading(), i) != NULL);
    g_assert_true(cs_has_values(reading(), leading));
    wait_for_frames();
    g_assert_true(figure()->subject == cs_experiments[index]);
    g_assert_true(figure()->n_cards == 0 || !g_str_equal(card(0)->value, CS_NO_VALUE));
  }
  gtk_drop_down_set_selected(chooser, 0);
  g_assert_cmpuint(reading()->values.of[N], ==, 777);
}

static void
test_view_stays(void)
{
  point_at("plot", 300, 300);
  xdotool("click 4");
  CsAxis x = figure()->panels[HOST_PANEL].x;
  CsAxis y = figure()->panels[HOST_PANEL].y;

  press_keys("F5");
  wait_for_idle();
  g_assert_true(y.is_fixed && x.is_fixed);
  g_assert_cmpfloat(figure()->panels[HOST_PANEL].x.max, ==, x.max);
  g_assert_cmpfloat(figure()->panels[HOST_PANEL].y.max, ==, y.max);
  press_keys("ctrl+0");
}

static void
test_choose_source(void)
{
  GtkDropDown *chooser = GTK_DROP_DOWN(widget_at("source-chooser"));

  gtk_drop_down_set_selected(chooser, count_gpus(session()));
  wait_for_idle();
  g_assert_true(gtk_widget_get_mapped(widget_at("replay-notice")));
  g_assert_cmpstr(figure()->caption, ==, "");
  g_assert_cmpuint(reading()->values.of[N], ==, 768);
  g_autoptr(CsPoint) recorded = cs_point_ref((CsPoint *)point_of("d2d"));

  gtk_drop_down_set_selected(chooser, 0);
  g_assert_null(point_of("d2d"));
  wait_until(point_of("d2d") != NULL);
  g_assert_true(point_of("d2d") != recorded);
  wait_until(!gtk_widget_get_mapped(widget_at("replay-notice")));
}

static void
test_close_while_measuring(void)
{
  press_keys("F5");
  wait_until(cs_lab_get_progress(lab()) > 0);
  g_assert_cmpint(cs_lab_get_state(lab()), ==, CS_LAB_MEASURING);
  close_window();
#ifndef REAL_GPU
  g_assert_cmpint(cs_fake_get_counts().live_objects, ==, 0);
  g_assert_cmpint(cs_fake_get_counts().calls_on_main_thread, ==, 0);
#endif
}

static void
test_skipped(void)
{
  g_test_skip(cs_session_get_fallback_reason(session()));
}

int
main(int argc, char **argv)
{
  /* One window goes through them in this order, as a user would. */
  static const struct {
    const char *path;
    GTestFunc run;
  } steps[] = {
      {"/live/measures-at-once", test_measures_at_once},
      {"/live/drag-n", test_drag_n},
      {"/live/drag-block-size", test_drag_block_size},
      {"/live/keyboard", test_keyboard},
      {"/live/curve-extends", test_curve_extends},
      {"/live/switches", test_switches},
      {"/live/pause-and-continuous", test_pause_and_continuous},
      {"/live/measure-again", test_measure_again},
      {"/live/every-experiment", test_every_experiment},
      {"/live/view-stays", test_view_stays},
      {"/live/choose-source", test_choose_source},
      {"/live/close-while-measuring", test_close_while_measuring},
  };

  if (cs_gpu_serve_as_child(argv))
    return EXIT_SUCCESS;
  g_test_init(&argc, &argv, NULL);
#ifndef REAL_GPU
  cs_fake.memory_mib = 12;
#endif
  driver_init();
  open_window();
  wait_until(cs_session_get_source(session()));

  gboolean has_gpu = count_gpus(session()) > 0;
  for (gsize i = 0; i < G_N_ELEMENTS(steps); i++)
    g_test_add_func(steps[i].path, has_gpu ? steps[i].run : test_skipped);

  int status = g_test_run();
  if (session())
    close_window();
  return status;
}
