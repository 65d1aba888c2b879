/* The Your Program page on the fake runtime. Its argument is a program on the fake CUPTI. */
#include "cs-program-figure.h"
#include "cs-program-page.h"
#include "cs-program-plot.h"
#include "driver.h"
#include "fake-cuda.h"

static const char *fake_program;

static CsProgram *
program(void)
{
  return cs_program_page_get_program(CS_PROGRAM_PAGE(widget_at("program-page")));
}

static const CsProgramView *
shown(void)
{
  return cs_program_get_view(program());
}

static const CsPanelLayout *
panel(guint index)
{
  return &cs_plot_get_layout(CS_PLOT(widget_at("program-plot")))->panels[index];
}

static void
open_page(void)
{
  cs_fake_reset();
  cs_fake.memory_mib = 1;
  open_window();
  wait_for_idle();
  press_keys("ctrl+4");
}

static void
wait_for_answer(void)
{
  wait_until(cs_program_get_state(program()) == CS_PROGRAM_RESTING ||
             cs_program_get_state(program()) == CS_PROGRAM_STOPPING);
  wait_until(shown() && cs_program_get_state(program()) == CS_PROGRAM_RESTING);
  wait_until(!cs_program_awaits_costs(program()));
  wait_for_frames();
}

static void
test_example(void)
{
  open_page();
  click("example");
  wait_for_answer();
  assert_contains(text_at("program-headline"), "A step takes");
  assert_contains(text_at("program-summary"), "Savings are rough");
  assert_contains(text_at("findings/source"), "images.to");
  g_assert_true(g_str_has_prefix(panel(0)->panel->arrow.label, text_at("findings/site")));

  /* The next finding is marked in both plots. */
  double from = shown()->from_seconds;
  click("findings/site");
  press_keys("Down");
  g_assert_true(g_str_has_prefix(panel(0)->panel->arrow.label,
                                 cs_diagnosis_at(shown()->diagnosis, 1)->group->site));
  g_assert_cmpfloat(shown()->from_seconds, !=, from);

  double length = panel(1)->x.max;
  point_at("program-plot", panel(1)->plot.x + 50, panel(1)->plot.y + 10);
  xdotool("click 4");
  g_assert_cmpfloat(panel(1)->x.max, <, 0.9 * length);
  xdotool("click --repeat 2 --delay 20 1");
  g_assert_cmpfloat(panel(1)->x.max, ==, shown()->diagnosis->profile->seconds);

  use_menu("export-figure");
  GtkWindow *dialog = wait_for_dialog("Export Figure");
  gtk_window_close(dialog);
  gtk_widget_activate(widget_at("findings/demonstrate"));
  wait_until(gtk_widget_get_mapped(widget_at("plot")));
  g_assert_cmpstr(reading()->experiment->id, ==, "host-memory");
  g_assert_cmpuint(reading()->values.of[0], ==, 4 << 20);
  close_window();
}

static guint
count_spinning(GtkWidget *widget)
{
  guint count = 0;
  g_autoptr(GPtrArray) all = g_ptr_array_new();

  g_ptr_array_add(all, widget);
  for (guint i = 0; i < all->len; i++) {
    count += GTK_IS_SPINNER(all->pdata[i]) && gtk_spinner_get_spinning(all->pdata[i]);
    for (GtkWidget *child = gtk_widget_get_first_child(all->pdata[i]); child;
         child = gtk_widget_get_next_sibling(child))
      g_ptr_array_add(all, child);
  }
  return count;
}

static void
test_copying_the_code(void)
{
  open_page();
  click("example");
  wait_for_answer();
  click("findings/show-code");
  wait_until(gtk_widget_get_mapped(widget_at("findings/code")));
  assert_contains(text_at("findings/code"), "dtype=x.dtype");
  assert_contains(text_at("findings/caution"), "num_workers");
  g_signal_emit_by_name(widget_at("findings/copy-code"), "clicked");

  g_auto(GValue) copied = G_VALUE_INIT;
  gdk_content_provider_get_value(
      gdk_clipboard_get_content(gtk_widget_get_clipboard(widget_at("findings"))),
      g_value_init(&copied, G_TYPE_STRING), NULL);
  g_assert_cmpstr(g_value_get_string(&copied), ==, text_at("findings/code"));
  close_window();
}

static void
test_opening_two(void)
{
  g_autofree char *path =
      g_test_build_filename(G_TEST_DIST, "../data/example/example.json.gz", NULL);
  g_autoptr(GFile) file = g_file_new_for_path(path);

  open_page();
  press_keys("ctrl+4");
  cs_window_open_files(CS_WINDOW(main_window()), (GFile *[]){file, file}, 2);
  wait_for_answer();
  g_assert_true(gtk_widget_get_mapped(widget_at("program-plot")));
  assert_contains(text_at("program-headline"), "No finding has been fixed");
  assert_contains(text_at("program-summary"), "Still there");
  g_assert_cmpuint(panel(1)->panel->n_bars, ==, 6);
  close_window();
}

static void
record(const char *steps)
{
  g_autofree char *quoted = g_shell_quote(fake_program);
  g_autofree char *command = g_strjoin(" ", quoted, steps, NULL);

  gtk_editable_set_text(GTK_EDITABLE(widget_at("command")), command);
  click("record");
}

static void
test_recording(void)
{
  open_page();
  record("loop --token SECRET");
  wait_until(shown() && shown()->diagnosis->profile->n_copies > 0);

  guint64 n_copies = shown()->diagnosis->profile->n_copies;
  wait_until(shown()->diagnosis->profile->n_copies > n_copies);
  cs_lab_measure_again(lab());
  wait_for_frames();
  g_assert_cmpint(cs_lab_get_state(lab()), ==, CS_LAB_YIELDING);
  g_assert_cmpuint(g_hash_table_size(cs_lab_get_results(lab())), ==, 0);
  g_assert_cmpstr(cs_program_get_output(program()), ==, "looping\n");
  g_assert_cmpstr(text_at("findings/source"), ==, "fake_copy(8 << 20);");
  assert_contains(text_at("program-summary"), "“fake-program”");

  click("record");
  wait_for_answer();
  g_assert_null(cs_program_get_problem(program()));
  g_assert_true(cs_program_shows_file(program()));
  g_assert_cmpstr(gtk_button_get_label(GTK_BUTTON(widget_at("record"))), ==, "_Record Again");
  g_assert_null(shown()->before);

  click("record");
  wait_until(shown()->before);
  click("record");
  wait_for_answer();
  assert_contains(text_at("program-headline"), "The later run was stopped");
  g_assert_null(strstr(text_at("program-summary"), "Fixed"));

  g_autoptr(CsFigure) figure = cs_program_figure_new_titled(shown(), &(CsView){0});
  g_assert_true(g_str_has_prefix(figure->caption, "fake-program → fake-program · "));

  for (int i = 0; i < 2; i++) {
    record("train");
    wait_until(!cs_program_awaits_copies(program()));
    wait_for_answer();
  }
  assert_contains(text_at("program-headline"), " before.");

  record("nothing");
  wait_until(cs_program_get_problem(program()));
  assert_contains(text_at("program-problem"), "never used CUDA");
  close_window();
}

static void
test_only_a_spinner_in_sight_spins(void)
{
  open_page();

  GtkWidget *window = GTK_WIDGET(main_window());
  g_assert_cmpuint(count_spinning(window), ==, 0);
  record("count");
  wait_until(g_strcmp0(cs_program_get_output(program()), "ready\n") == 0);
  g_assert_cmpuint(count_spinning(window), ==, 1);
  click("record");
  wait_until(cs_program_get_problem(program()));
  wait_for_frames();
  g_assert_cmpuint(count_spinning(window), ==, 0);
  close_window();
}

int
main(int argc, char **argv)
{
  if (cs_gpu_serve_as_child(argv))
    return EXIT_SUCCESS;
  g_test_init(&argc, &argv, NULL);
  fake_program = argv[1];
  driver_init();
  g_test_add_func("/program/example", test_example);
  g_test_add_func("/program/opening-two", test_opening_two);
  g_test_add_func("/program/recording", test_recording);
  g_test_add_func("/program/copying-the-code", test_copying_the_code);
  g_test_add_func("/program/only-a-spinner-in-sight-spins", test_only_a_spinner_in_sight_spins);
  return g_test_run();
}
