/* Exploring and presenting the built-in results, with the pointer and with the keyboard. */
#include "cs-experiment-plot.h"
#include "cs-table-view.h"
#include "driver.h"

enum {
  HOST,
  DEVICE,
  TIME
};

static gpointer
plot(void)
{
  return widget_at("plot");
}

static const CsPanelLayout *
panel(guint index)
{
  return &cs_plot_get_layout(plot())->panels[index];
}

static guint64
current_n(void)
{
  return reading()->values.of[0];
}

static void
point_at_size(guint index, double bytes)
{
  const CsPanelLayout *at = panel(index);

  point_at("plot", cs_scale_to_pixel(&at->x, bytes) + 1, at->plot.y + at->plot.height / 2);
}

static void
test_hover_and_click(void)
{
  use_menu("everything");
  wait_for_idle();
  point_at_size(TIME, 4096);
  g_assert_cmpfloat(cs_experiment_plot_get_cursor(plot()), ==, 4096);
  xdotool("click 1");
  g_assert_cmpuint(current_n(), ==, 1024);
  g_assert_cmpstr(text_at("n/entry"), ==, "1024");
  point_at("n", 0, 0);
  g_assert_cmpfloat(cs_experiment_plot_get_cursor(plot()), ==, 0);
}

static void
test_zoom_pan_and_fit(void)
{
  point_at_size(TIME, 65536);
  xdotool("click --repeat 3 --delay 20 4");
  g_assert_cmpfloat(panel(TIME)->x.min, >, 100);
  g_assert_cmpfloat(cs_experiment_plot_get_cursor(plot()), ==, 65536);
  g_assert_true(gtk_widget_get_mapped(widget_at("reset-view")));

  double min = panel(TIME)->x.min;
  xdotool("mousedown 1 mousemove_relative -- -40 0 mousemove_relative -- -60 0 mouseup 1");
  g_assert_cmpfloat(panel(TIME)->x.min, >, 2 * min);
  g_assert_cmpuint(current_n(), ==, 1024);

  spin_for(500);
  xdotool("click --repeat 2 --delay 30 1");
  g_assert_cmpfloat(panel(TIME)->x.min, ==, 4);
  g_assert_cmpuint(current_n(), ==, 1024);
  g_assert_false(gtk_widget_get_mapped(widget_at("reset-view")));
}

static void
test_one_axis_and_box(void)
{
  point_at("plot", panel(HOST)->plot.x + 100, panel(HOST)->plot.y + panel(HOST)->plot.height + 12);
  xdotool("click 4");
  g_assert_true(panel(HOST)->panel->x.is_fixed && !panel(HOST)->panel->y.is_fixed);

  point_at_size(TIME, 1024);
  xdotool(
      "keydown shift mousedown 1 mousemove_relative 50 20 mousemove_relative %d 20 mouseup 1 keyup "
      "shift",
      (int)(cs_scale_to_pixel(&panel(TIME)->x, CS_MI) - cs_scale_to_pixel(&panel(TIME)->x, 1024)) -
          50);
  assert_near(panel(TIME)->x.min, 1024, 0.1);
  assert_near(panel(TIME)->x.max, CS_MI, 0.1);
  click("reset-view");
  g_assert_false(panel(HOST)->panel->x.is_fixed || panel(TIME)->panel->y.is_fixed);
}

static void
test_legend(void)
{
  CsRect key = g_array_index(panel(HOST)->keys, CsKey, 1).box;

  point_at("plot", key.x + key.width / 2, key.y + key.height / 2);
  xdotool("click 1");
  g_assert_true(figure()->panels[HOST].curves[1].is_hidden);
  g_assert_cmpuint(figure()->panels[TIME].curves[1].dots->len, ==, 0);
  key = g_array_index(panel(HOST)->keys, CsKey, 1).box;
  g_assert_cmpfloat(key.y, <, panel(HOST)->plot.y + panel(HOST)->plot.height / 2);
  point_at("plot", key.x + key.width / 2, key.y + key.height / 2);
  xdotool("click 1");
  g_assert_false(figure()->panels[HOST].curves[1].is_hidden);
}

static void
test_keyboard(void)
{
  point_at("n", 0, 0);
  press_keys("ctrl+1 Down Right Right");
  g_assert_cmpfloat(cs_experiment_plot_get_cursor(plot()), ==, 8192);
  press_keys("Return");
  g_assert_cmpuint(current_n(), ==, 2048);

  press_keys("ctrl+Right");
  g_assert_true(panel(DEVICE)->panel->x.is_fixed && !panel(DEVICE)->panel->y.is_fixed);
  double min = panel(DEVICE)->x.min;
  press_keys("shift+Right plus");
  g_assert_cmpfloat(panel(DEVICE)->x.min, >, min);
  g_assert_true(panel(DEVICE)->panel->y.is_fixed);
  press_keys("0 x y m 3");
  g_assert_true(!panel(DEVICE)->x.is_log && panel(DEVICE)->y.is_log);
  g_assert_true(figure()->panels[DEVICE].curves[2].is_hidden);
  g_assert_cmpuint(figure()->panels[DEVICE].overlays->len, ==, 2);

  press_keys("x y m a");
  g_assert_cmpuint(figure()->n_panels, ==, 1);
  g_assert_cmpuint(figure()->panels[0].index, ==, DEVICE);
  press_keys("ctrl+0 Escape");
  g_assert_cmpuint(figure()->n_panels, ==, 3);
  g_assert_cmpfloat(cs_experiment_plot_get_cursor(plot()), ==, 0);
}

static void
test_table(void)
{
  use_menu("everything");
  use_menu("table");
  const CsTable *table = cs_table_view_get_table(CS_TABLE_VIEW(widget_at("table")));
  guint row = 1 + cs_numbers_nearest(reading()->xs, (double)current_n());

  g_assert_cmpuint(cs_table_count_rows(table), ==, 1 + reading()->xs->len);
  g_assert_cmpstr(cs_table_get(table, row, 0), ==, "8 KiB");
  g_assert_cmpstr(cs_table_get(table, row, 1), ==, card(0)->value);
  g_assert_cmpstr(cs_table_get(table, row, 6), ==, card(2)->value);
  point_at("table", 50, 150);
  xdotool("click 1");
  g_assert_cmpuint(current_n(), <, 32);

  gtk_drop_down_set_selected(GTK_DROP_DOWN(widget_at("experiment-chooser")), 2);
  wait_for_idle();
  g_assert_cmpuint(cs_table_count_rows(cs_table_view_get_table(CS_TABLE_VIEW(widget_at("table")))),
                   ==, 2);
  press_keys("ctrl+2");
}

static void
test_table_of_references(void)
{
  CsTableView *view = CS_TABLE_VIEW(widget_at("table"));

  gtk_drop_down_set_selected(GTK_DROP_DOWN(widget_at("experiment-chooser")), 0);
  wait_for_idle();
  use_menu("table");
  guint n_series = cs_experiment_count_series(reading()->experiment);
  guint row = 1 + cs_numbers_nearest(reading()->xs, (double)current_n());
  g_autofree char *per_call = cs_describe_quantity(reading(), 0, CS_QUANTITY_RATE);

  use_menu("keep-reference");
  open_more_options();
  click("timing/queued");
  wait_for_idle();
  const CsTable *table = cs_table_view_get_table(view);
  g_assert_cmpuint(table->n_columns, ==, 1 + 2 * n_series);
  g_assert_cmpstr(cs_table_get(table, 0, 1), ==, "H2D pinned\nqueued\nonce\n");
  g_assert_cmpstr(cs_table_get(table, 0, 2), ==, "H2D pinned\nper call\nonce\nReference 1");
  assert_text(cs_describe_quantity(reading(), 0, CS_QUANTITY_RATE), cs_table_get(table, row, 1));
  g_assert_cmpstr(cs_table_get(table, row, 2), ==, per_call);

  cs_reference_list_remove(cs_session_get_references(session()), reading()->references->pdata[0]);
  click("timing/per-call");
  wait_for_idle();
  g_assert_cmpuint(cs_table_view_get_table(view)->n_columns, ==, 1 + n_series);
  press_keys("ctrl+2");
}

static void
test_presets(void)
{
  gtk_drop_down_set_selected(GTK_DROP_DOWN(widget_at("experiment-chooser")), 1);
  wait_for_idle();
  g_assert_cmpuint(current_n(), ==, 200);
  click("n/20");
  g_assert_cmpstr(text_at("n/hint"), ==,
                  "20\u00a0×\u00a0"
                  "20 floats = 1.56\u00a0KiB each");
  type_into("n/entry", "100x100");
  g_assert_cmpuint(current_n(), ==, 100);
  gtk_drop_down_set_selected(GTK_DROP_DOWN(widget_at("experiment-chooser")), 0);
  wait_for_idle();
}

static gboolean
is_playing(void)
{
  return gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(widget_at("play")));
}

static void
test_play(void)
{
  click("play");
  wait_until(g_str_has_prefix(card(0)->detail, "12\u00a0B in"));
  g_assert_true(is_playing());
  cs_session_set_value(session(), 0, 4096);
  wait_until(!is_playing());
  g_assert_cmpuint(current_n(), ==, 4096);

  click("play");
  click("n/entry");
  g_assert_false(is_playing());
}

static void
test_present(void)
{
  double line = cs_plot_get_layout(plot())->line;

  press_keys("F11");
  /* With no window manager, nothing else makes it fill the screen. */
  resize_window(1600, 1000);
  wait_until(cs_plot_get_layout(plot())->line > 1.25 * line);
  g_assert_false(gtk_widget_get_mapped(widget_at("keep-reference")));
  g_assert_false(gtk_widget_get_mapped(widget_at("switcher")));
  g_assert_false(gtk_widget_get_mapped(widget_at("replay-notice")));
  g_assert_true(gtk_widget_get_mapped(widget_at("strip/n/scale")));
  g_assert_true(g_str_has_prefix(figure()->caption, "Saved results"));
  g_assert_cmpuint(figure()->n_panels, ==, 2);

  cs_session_set_value(session(), 0, 4096);
  press_keys("Next Next Prior");
  g_assert_cmpuint(current_n(), ==, 8192);
  assert_contains(text_at("headline"), "At 32\u00a0KiB");
  press_keys("space");
  g_assert_true(is_playing());
  press_keys("space Escape");
  wait_until(cs_plot_get_layout(plot())->line == line);
  wait_until(gtk_widget_get_mapped(widget_at("keep-reference")));
  g_assert_cmpuint(figure()->n_panels, ==, 2);
}

/* Nothing in the window may demand more than the smallest screen has. */
static void
test_small_screen(void)
{
  for (guint index = 0; cs_experiments[index]; index++) {
    int width = 0;
    int height = 0;

    gtk_drop_down_set_selected(GTK_DROP_DOWN(widget_at("experiment-chooser")), index);
    wait_for_idle();
    gtk_widget_measure(GTK_WIDGET(main_window()), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL,
                       NULL, NULL);
    gtk_widget_measure(GTK_WIDGET(main_window()), GTK_ORIENTATION_VERTICAL, 1024, &height, NULL,
                       NULL, NULL);
    g_assert_cmpint(width, <=, 683);
    g_assert_cmpint(height, <=, 600);
  }
}

static void
resize(int width, int height)
{
  resize_window(width, height);
  wait_until(abs(gtk_widget_get_width(GTK_WIDGET(main_window())) - width) < 40);
  wait_for_frames();
  wait_for_frames();
}

static void
test_all_in_sight_and_still(void)
{
  resize(1366, 768);
  for (guint index = 0; cs_experiments[index]; index++) {
    gtk_drop_down_set_selected(GTK_DROP_DOWN(widget_at("experiment-chooser")), index);
    wait_for_idle();
    const GArray *stops = cs_session_get_stops(session(), 0);
    int width = gtk_widget_get_width(widget_at("plot"));
    int height = gtk_widget_get_height(widget_at("plot"));

    g_assert_cmpint(height, <=, gtk_widget_get_height(gtk_widget_get_parent(widget_at("plot"))));
    for (guint i = 0; i <= 3; i++) {
      cs_session_set_value(session(), 0, cs_numbers_at(stops, i * (stops->len - 1) / 3));
      wait_for_idle();
      g_assert_cmpint(gtk_widget_get_width(widget_at("plot")), ==, width);
      g_assert_cmpint(gtk_widget_get_height(widget_at("plot")), ==, height);
    }
  }
}

static void
test_folded(void)
{
  gtk_drop_down_set_selected(GTK_DROP_DOWN(widget_at("experiment-chooser")), 0);
  resize(683, 768);
  wait_until(!gtk_widget_get_mapped(widget_at("block-size")));
  type_into("strip/n/entry", "4KiB");
  assert_contains(text_at("headline"), "At 4\u00a0KiB");
  click("show-sidebar");
  wait_until(gtk_widget_get_mapped(widget_at("block-size")));
  press_keys("F9");
  wait_until(!gtk_widget_get_mapped(widget_at("block-size")));

  press_keys("ctrl+3");
  assert_contains(text_at("check-page/headline"), "In the saved run: ");
  g_assert_cmpint(gtk_widget_get_width(GTK_WIDGET(main_window())), <=, 683);
  press_keys("ctrl+3");
  resize(1200, 760);
  wait_until(gtk_widget_get_mapped(widget_at("block-size")));
}

static void
test_why(void)
{
  click("why");
  GtkWidget *first = gtk_widget_get_first_child(widget_at("paragraphs"));

  g_assert_true(gtk_widget_get_mapped(first));
  assert_contains(gtk_label_get_text(GTK_LABEL(first)), "however little it moves");
  click("why");
  g_assert_false(gtk_widget_get_mapped(first));
}

static void
test_help(void)
{
  press_keys("F1");
  GtkWindow *help = wait_for_dialog("How It Measures");
  g_assert_cmpstr(gtk_label_get_text(GTK_LABEL(widget_in(help, "GtkLabel"))), !=, "");
  gtk_window_close(help);

  g_action_group_activate_action(G_ACTION_GROUP(main_window()), "show-help-overlay", NULL);
  GtkWidget *shortcuts =
      GTK_WIDGET(gtk_application_window_get_help_overlay(GTK_APPLICATION_WINDOW(main_window())));
  wait_until(gtk_widget_get_width(shortcuts) > 0);
  gtk_window_close(GTK_WINDOW(shortcuts));
}

static void
test_state_is_remembered(void)
{
  gtk_drop_down_set_selected(GTK_DROP_DOWN(widget_at("experiment-chooser")), 1);
  wait_for_idle();
  click("n/20");
  click("memory/pinned");
  use_menu("log-rates");
  close_window();

  open_window();
  wait_for_idle();
  g_assert_cmpstr(reading()->experiment->id, ==, "matrix-add");
  g_assert_cmpstr(text_at("n/entry"), ==, "20");
  g_assert_cmpstr(figure()->panels[0].subtitle, ==, "pinned");
  g_assert_true(figure()->panels[0].y.is_log);
}

int
main(int argc, char **argv)
{
  g_setenv("CUDA_VISIBLE_DEVICES", "", TRUE);
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/explore/hover-and-click", test_hover_and_click);
  g_test_add_func("/explore/zoom-pan-and-fit", test_zoom_pan_and_fit);
  g_test_add_func("/explore/one-axis-and-box", test_one_axis_and_box);
  g_test_add_func("/explore/legend", test_legend);
  g_test_add_func("/explore/keyboard", test_keyboard);
  g_test_add_func("/explore/table", test_table);
  g_test_add_func("/explore/table-of-references", test_table_of_references);
  g_test_add_func("/explore/presets", test_presets);
  g_test_add_func("/explore/play", test_play);
  g_test_add_func("/explore/present", test_present);
  g_test_add_func("/explore/small-screen", test_small_screen);
  g_test_add_func("/explore/all-in-sight-and-still", test_all_in_sight_and_still);
  g_test_add_func("/explore/folded", test_folded);
  g_test_add_func("/explore/why", test_why);
  g_test_add_func("/explore/help", test_help);
  g_test_add_func("/explore/state-is-remembered", test_state_is_remembered);

  driver_init();
  open_window();
  int status = g_test_run();
  close_window();
  return status;
}
