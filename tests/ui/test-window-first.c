/* The first screen, the user's own numbers, and what is exported of them. */
#include "cs-answers.h"
#include "cs-plot.h"
#include "driver.h"

static const char *cli;
static Scratch *folder;

static const CsLayout *
layout(void)
{
  return cs_plot_get_layout(CS_PLOT(widget_at("plot")));
}

static void
choose_experiment(guint index)
{
  gtk_drop_down_set_selected(GTK_DROP_DOWN(widget_at("experiment-chooser")), index);
  wait_for_idle();
}

static void
test_room(void)
{
  resize_window(1366, 768);
  wait_until(gtk_widget_get_width(GTK_WIDGET(main_window())) > 1300);
  wait_for_idle();
  assert_plots_have_room();
  click("close-notice");
  g_assert_false(gtk_widget_get_mapped(widget_at("replay-notice")));
  g_assert_true(g_str_has_prefix(figure()->caption, "Saved results, measured "));
  assert_plots_have_room();
}

static void
test_questions_in_sight(void)
{
  click("experiment-chooser");

  GtkScrollable *list = GTK_SCROLLABLE(widget_at("experiment-chooser/GtkListView"));
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(list);
  wait_until(gtk_adjustment_get_page_size(scroll) > 0);
  g_assert_cmpfloat(gtk_adjustment_get_upper(scroll), ==, gtk_adjustment_get_page_size(scroll));
  press_keys("Escape");
}

static void
test_block_size(void)
{
  g_assert_cmpuint(figure()->panels[1].overlays->len, ==, 5);
  assert_contains(figure()->panels[1].note, "the block size hardly matters");
  type_into("block-size/entry", "32");
  type_into("n/entry", "64MiB");
  wait_for_idle();
  g_assert_true(
      g_str_has_prefix(figure()->panels[1].note, "At 64\u00a0MiB, blocks of 32 threads get 1"));

  choose_experiment(1);
  open_more_options();
  g_assert_true(gtk_widget_get_mapped(widget_at("block-size/idle")));
  use_menu("everything");
  g_assert_false(gtk_widget_get_mapped(widget_at("block-size/idle")));
  use_menu("everything");
  choose_experiment(0);
}

static void
test_time(void)
{
  click("time");
  g_assert_cmpint(figure()->panels[0].y.unit, ==, CS_UNIT_SECONDS);
  g_assert_cmpint(figure()->panels[1].y.unit, ==, CS_UNIT_SECONDS);
  click("throughput");
  g_assert_cmpint(figure()->panels[1].y.unit, ==, CS_UNIT_RATE);
}

static void
test_typed(void)
{
  click("add-numbers");

  GtkWindow *dialog = wait_for_dialog("Add Your Numbers");
  focus_window(dialog);
  xdotool("type '160 kB'");
  assert_contains(gtk_label_get_text(GTK_LABEL(widget_in(dialog, "status"))), "Try “160");
  g_assert_false(gtk_widget_get_sensitive(widget_in(dialog, "add")));
  xdotool("type ' in 0,4 us'");
  press_keys("Return");
  focus_window(main_window());
  wait_for_idle();
  g_assert_cmpstr(text_at("headline"), ==, "Your 400\u00a0GB/\u2060s is impossible for this link");
  g_assert_cmpfloat(figure()->panels[0].spot.value, ==, 160000);
  g_assert_cmpfloat(layout()->panels[0].spot_label.width, >, 0);
  click("references/remove");
}

static void
test_pasted(void)
{
  gdk_clipboard_set_text(gdk_display_get_clipboard(gdk_display_get_default()),
                         "N,H2D(MB/s)\n20,230\n100,3200\n200,7500\n");
  choose_experiment(3);
  press_keys("ctrl+1 ctrl+v");

  GtkWindow *dialog = wait_for_dialog("Add Your Numbers");
  GtkListBox *questions = GTK_LIST_BOX(widget_in(dialog, "questions"));
  g_assert_false(gtk_widget_get_sensitive(widget_in(dialog, "add")));
  adw_combo_row_set_selected(ADW_COMBO_ROW(gtk_list_box_get_row_at_index(questions, CS_ASK_COUNT)),
                             4);
  adw_combo_row_set_selected(ADW_COMBO_ROW(gtk_list_box_get_row_at_index(questions, CS_ASK_MEMORY)),
                             CS_ANSWER_PAGEABLE);
  assert_contains(gtk_label_get_text(GTK_LABEL(widget_in(dialog, "status"))), "3 figures.");
  g_signal_emit_by_name(widget_in(dialog, "add"), "clicked");
  focus_window(main_window());
  wait_for_idle();
  assert_contains(text_at("headline"), "is normal for the ");
  assert_contains(text_at("advice"), "“Host → device, pageable”");

  const CsCurve *own = &g_array_index(figure()->panels[0].overlays, CsCurve, 0);
  g_assert_cmpint(own->style.form, ==, CS_FORM_LARGE);
  g_assert_cmpfloat(g_array_index(own->dots, CsDot, 2).x, ==, 160000);
}

static char *
save_as(const char *action, const char *name)
{
  char *path = g_build_filename(folder, name, NULL);

  use_menu(action);
  choose_path(path);
  wait_until(g_file_test(path, G_FILE_TEST_EXISTS));
  focus_window(main_window());
  return path;
}

static char *
run(const char *const *argv)
{
  char *output = NULL;
  int status = 0;

  g_assert_true(g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output,
                             NULL, &status, NULL));
  g_assert_cmpint(status, ==, 0);
  return output;
}

static void
test_saved(void)
{
  g_autofree char *headline = g_strdup(text_at("headline"));
  g_autofree char *path = save_as("save", "run.json");
  g_autofree char *picture = g_build_filename(folder, "figure.pdf", NULL);
  g_autoptr(GFile) file = g_file_new_for_path(path);

  click("references/remove");
  cs_window_open_files(CS_WINDOW(main_window()), &file, 1);
  wait_until(reading()->references->len == 1);
  wait_for_idle();
  g_assert_cmpstr(text_at("headline"), ==, headline);
  g_assert_cmpuint(figure()->n_panels, ==, 2);
  g_assert_true(gtk_widget_get_mapped(widget_at("replay-notice")));

  g_free(run((const char *[]){cli, "show", path, "--experiment", "transfer", "-o", picture, NULL}));
  g_autofree char *text = run((const char *[]){"pdftotext", picture, "-", NULL});
  assert_contains(text, "is normal for the ");
  assert_contains(text, "of which");
  click("references/remove");
}

/* The command line saves a figure with the members that released versions have. */
static void
test_released_figure(void)
{
  g_autofree char *path = g_build_filename(folder, "released.json", NULL);
  g_autoptr(GFile) file = g_file_new_for_path(path);

  g_free(run((const char *[]){cli, "run", "transfer", "--replay", "builtin", "--panel", "3",
                              "--hide", "d2d-tuned", "-o", path, NULL}));
  cs_window_open_files(CS_WINDOW(main_window()), &file, 1);
  wait_until(strstr(text_at("replay-notice"), "released.json"));
  wait_for_idle();
  g_assert_cmpuint(figure()->n_cards, ==, 0);
  g_assert_cmpstr(figure()->panels[0].title, ==, "Time per copy");
  g_assert_cmpuint(figure()->panels[0].n_curves, ==, 8);
  g_assert_true(figure()->panels[0].curves[7].is_hidden);
  choose_source(session(), 0);
  use_menu("everything");
}

static void
test_animation(void)
{
  g_autofree char *ffmpeg = g_find_program_in_path("ffmpeg");

  if (!ffmpeg) {
    g_test_skip("needs ffmpeg");
    return;
  }
  /* It has the fewest steps. */
  choose_experiment(2);
  for (const char *const *name = (const char *const[]){"play.gif", "play.mp4", NULL}; *name;
       name++) {
    g_autofree char *path = save_as("export-animation", *name);
    g_autofree char *facts =
        run((const char *[]){"ffprobe", "-v", "error", "-show_entries",
                             "stream=width,height:format=duration", "-of", "csv=p=0", path, NULL});

    g_assert_true(g_str_has_prefix(facts, "1440,810\n"));
    assert_near(g_ascii_strtod(strchr(facts, '\n'), NULL),
                1.5 * cs_session_get_stops(session(), 0)->len, 0.02);
  }
}

static void
test_presenting(void)
{
  choose_experiment(9);
  press_keys("F11");
  g_assert_true(gtk_widget_get_mapped(widget_at("strip/chunks")));
  g_assert_nonnull(figure()->panels[1].bars[0].spans);
  press_keys("Next");
  assert_contains(text_at("headline"), "With 16 chunks");
  press_keys("Down");
  g_assert_cmpuint(figure()->n_panels, ==, 1);
  g_assert_cmpuint(figure()->panels[0].n_bars, ==, 0);
  press_keys("Up Escape");
  g_assert_cmpuint(figure()->n_panels, ==, 2);
}

/* Any warning ends the test, as the next one shows. */
static void
test_every_page(void)
{
  static const char *const switches[] = {"why",     "everything", "table",
                                         "present", "check",      "program"};

  for (guint index = 0; cs_experiments[index]; index++) {
    choose_experiment(index);
    for (gsize i = 0; i < 2 * G_N_ELEMENTS(switches); i++)
      use_menu(switches[i / 2]);
    g_assert_true(figure()->subject == cs_experiments[index]);
  }
}

static void
test_warnings_fail(void)
{
  if (g_test_subprocess()) {
    gtk_css_provider_load_from_data(gtk_css_provider_new(), "label { colour: none; }", -1);
    return;
  }
  g_test_trap_subprocess(NULL, 0, 0);
  g_test_trap_assert_failed();
  g_test_trap_assert_stderr("*Gtk-WARNING*");
}

int
main(int argc, char **argv)
{
  g_setenv("CUDA_VISIBLE_DEVICES", "", TRUE);
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/first/room", test_room);
  g_test_add_func("/first/questions-in-sight", test_questions_in_sight);
  g_test_add_func("/first/block-size", test_block_size);
  g_test_add_func("/first/time", test_time);
  g_test_add_func("/first/typed", test_typed);
  g_test_add_func("/first/pasted", test_pasted);
  g_test_add_func("/first/saved", test_saved);
  g_test_add_func("/first/released-figure", test_released_figure);
  g_test_add_func("/first/animation", test_animation);
  g_test_add_func("/first/presenting", test_presenting);
  g_test_add_func("/first/every-page", test_every_page);
  g_test_add_func("/first/warnings-fail", test_warnings_fail);
  if (g_test_subprocess()) {
    gtk_init();
    return g_test_run();
  }

  cli = argv[1];
  folder = scratch_new();
  driver_init();
  open_window();
  int status = g_test_run();
  close_window();
  scratch_free(folder);
  return status;
}
