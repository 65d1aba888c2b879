/* The Your Program page on the fake runtime. Its argument is a program on the fake CUPTI. */
#include "cs-finding-row.h"
#include "cs-program-figure.h"
#include "cs-program-page.h"
#include "cs-program-plot.h"
#include "driver.h"
#include "fake-cuda.h"

#include <glib/gstdio.h>

static const char *fake_program;

static CsProgram *
program(void)
{
  return cs_program_page_get_program(CS_PROGRAM_PAGE(widget_at("program-page")));
}

static CsProgramView *
shown(void)
{
  return cs_program_get_view(program());
}

static const CsTimelineMap *
map(void)
{
  wait_for_frames();
  return cs_program_plot_get_map(CS_PROGRAM_PLOT(widget_at("program-plot")));
}

static double
seconds_in_sight(void)
{
  return shown()->range.end - shown()->range.start;
}

static guint
count_rows(void)
{
  guint count = 0;

  while (gtk_list_box_get_row_at_index(GTK_LIST_BOX(widget_at("findings")), (int)count))
    count++;
  return count;
}

static GtkWidget *
widget_in_row(int index, const char *name)
{
  return find_below(
      GTK_WIDGET(gtk_list_box_get_row_at_index(GTK_LIST_BOX(widget_at("findings")), index)), name);
}

static void
open_page_with(int n_gpus)
{
  cs_fake_reset();
  cs_fake.devices = n_gpus;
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
  wait_until(!cs_program_awaits_costs(program()) && !cs_program_is_judging(program()));
  wait_for_frames();
}

/* Without a GPU, savings come from the built-in results. */
static void
open_example(void)
{
  open_page_with(0);
  resize_window(1366, 768);
  click("example");
  wait_for_answer();
}

static void
open_traces(const char *first, const char *second)
{
  g_autoptr(GFile) tests = g_file_new_for_path(g_test_get_dir(G_TEST_DIST));
  g_autoptr(GFile) a = g_file_resolve_relative_path(tests, first);
  g_autoptr(GFile) b = second ? g_file_resolve_relative_path(tests, second) : NULL;

  open_page_with(0);
  resize_window(1366, 768);
  cs_window_open_files(CS_WINDOW(main_window()), (GFile *[]){a, b}, b ? 2 : 1);
  wait_for_answer();
}

static void
assert_all_is_in_sight(void)
{
  GtkScrolledWindow *page = GTK_SCROLLED_WINDOW(
      gtk_widget_get_ancestor(widget_at("program-plot"), GTK_TYPE_SCROLLED_WINDOW));
  GtkAdjustment *height = gtk_scrolled_window_get_vadjustment(page);

  wait_for_frames();
  g_assert_cmpfloat(gtk_adjustment_get_upper(height), <=, gtk_adjustment_get_page_size(height));
}

static void
test_example(void)
{
  open_example();
  assert_contains(text_at("program-headline"), "A step takes");
  assert_contains(text_at("program-summary"), "Savings are predicted from saved curves");
  assert_contains(text_at("findings/source"), "images.to");
  g_assert_cmpuint(count_rows(), ==, 2);
  assert_all_is_in_sight();
  click("fold");
  g_assert_cmpuint(count_rows(), ==, shown()->diagnosis->findings->len);

  use_menu("export-figure");
  GtkWindow *dialog = wait_for_dialog("Export Figure");
  gtk_window_close(dialog);
  gtk_widget_activate(widget_at("findings/demonstrate"));
  wait_until(gtk_widget_get_mapped(widget_at("plot")));
  g_assert_cmpstr(reading()->experiment->id, ==, "host-memory");
  g_assert_cmpuint(reading()->values.of[0], ==, 4 << 20);
  close_window();
}

static double
measure_step(CsStrip strip)
{
  CsTimeRange step = cs_program_view_get_step(shown(), strip);

  return step.end - step.start;
}

static void
test_ticking_by_keyboard(void)
{
  open_example();

  double with_one = measure_step(CS_STRIP_PREDICTED);
  g_assert_cmpfloat(with_one, <, measure_step(CS_STRIP_RECORDED));
  gtk_widget_grab_focus(widget_in_row(0, "tick"));
  for (int i = 0; i < 8 && !gtk_widget_has_focus(widget_in_row(1, "tick")); i++)
    press_keys("Tab");
  press_keys("space");
  g_assert_cmpuint(shown()->n_ticked, ==, 2);
  g_assert_cmpfloat(measure_step(CS_STRIP_PREDICTED), <, with_one);
  assert_contains(text_at("program-headline"), "What is ticked makes it");

  g_autoptr(CsFigure) figure = cs_program_figure_new(shown(), &(CsView){0});
  assert_contains(figure->title, "What is ticked makes it");
  press_keys("space");
  click("findings/tick");
  g_assert_null(shown()->timelines[CS_STRIP_PREDICTED]);
  close_window();
}

static void
test_moving_in_time(void)
{
  open_example();

  guint step = shown()->step;
  point_at("program-plot", map()->plot.x + 50, map()->places[0].box.y + 5);
  xdotool("click 4");
  g_assert_cmpfloat(seconds_in_sight(), <, 0.9 * measure_step(CS_STRIP_RECORDED));
  xdotool("click --repeat 2 --delay 20 1");
  g_assert_cmpfloat(seconds_in_sight(), ==, measure_step(CS_STRIP_RECORDED));
  press_keys("Page_Up");
  g_assert_cmpuint(shown()->step, ==, step - 1);
  g_assert_cmpint(gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(widget_at("step"))), ==, step);
  click("whole-run");
  g_assert_cmpfloat(seconds_in_sight(), >=,
                    shown()->diagnosis->profile->timed_seconds * (1 - 1e-9));
  type_into("step", "3");
  g_assert_cmpuint(shown()->step, ==, 2);
  g_assert_true(cs_program_view_is_within_step(shown()));
  close_window();
}

/* The third finding is folded away, until one of its copies is clicked. */
static void
test_clicking_a_copy(void)
{
  open_example();
  for (guint wanted = 1; wanted <= 2; wanted++) {
    CsRect lane = map()->places[0].box;
    guint finding = CS_NONE;
    g_autofree char *text = NULL;
    int x = (int)lane.x;

    while (finding != wanted && ++x < lane.x + lane.width) {
      g_free(text);
      text = cs_timeline_describe(
          shown(), cs_program_plot_get_map(CS_PROGRAM_PLOT(widget_at("program-plot"))), x,
          lane.y + 5, &finding);
    }
    assert_contains(text, cs_diagnosis_at(shown()->diagnosis, wanted)->group->site);
    point_at("program-plot", x, lane.y + 5);
    xdotool("sleep 0.5 click 1");
    g_assert_cmpuint(shown()->chosen, ==, wanted);
    g_assert_cmpuint(cs_finding_row_get_index(
                         gtk_list_box_get_selected_row(GTK_LIST_BOX(widget_at("findings")))),
                     ==, wanted);
  }
  click("findings/site");
  g_assert_cmpuint(shown()->chosen, ==, 0);
  g_assert_cmpuint(map()->places[0].lane->marks->len, >=,
                   shown()->diagnosis->profile->steps->count);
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
  open_example();
  click("findings/copy-code");

  g_auto(GValue) copied = G_VALUE_INIT;
  gdk_content_provider_get_value(
      gdk_clipboard_get_content(gtk_widget_get_clipboard(widget_at("findings"))),
      g_value_init(&copied, G_TYPE_STRING), NULL);
  click("findings/details");
  wait_until(gtk_widget_get_mapped(widget_at("findings/code")));
  assert_contains(text_at("findings/code"), "dtype=x.dtype");
  assert_contains(text_at("findings/caution"), "num_workers");
  g_assert_true(g_str_has_prefix(g_value_get_string(&copied), text_at("findings/code")));
  assert_contains(g_value_get_string(&copied), "\n# For the whole saving");
  press_keys("Escape");
  close_window();
}

static void
test_before_and_after(void)
{
  open_traces("program/programs/train_amp.slow.json.gz", "program/programs/train_amp.pin.json.gz");
  assert_contains(text_at("program-headline"), "shorter than before");
  assert_contains(text_at("program-summary"), "Still there");
  g_assert_cmpfloat_with_epsilon(measure_step(CS_STRIP_BEFORE), 0.067, 0.002);
  g_assert_cmpfloat_with_epsilon(measure_step(CS_STRIP_PROMISED), 0.052, 0.003);
  g_assert_cmpfloat_with_epsilon(measure_step(CS_STRIP_RECORDED), 0.053, 0.002);
  assert_all_is_in_sight();
  close_window();
}

static void
test_show_why_finds_the_nearest(void)
{
  static const char *const cases[][2] = {{"program/programs/round_trip.slow.json.gz", "loop"},
                                         {"program/programs/pipeline.serial.json.gz", "overlap"}};

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    open_traces(cases[i][0], NULL);
    click("findings/demonstrate");
    wait_until(gtk_widget_get_mapped(widget_at("plot")));
    g_assert_cmpstr(reading()->experiment->id, ==, cases[i][1]);
    close_window();
  }
}

/* The desktop's editor is a script of the test's, with a known editor's name. */
static void
test_opening_the_site(void)
{
  g_autofree char *folder = g_dir_make_tmp("copyscope-XXXXXX", NULL);
  g_autofree char *editor = g_build_filename(folder, "gedit", NULL);
  g_autofree char *log = g_strconcat(editor, ".log", NULL);
  g_autofree char *words = NULL;

  g_file_set_contents_full(editor,
                           "#!/bin/sh\necho \"$@\" >\"$0.part\"; mv \"$0.part\" \"$0.log\"\n", -1,
                           0, 0700, NULL);

  g_autoptr(GAppInfo) info = g_app_info_create_from_commandline(editor, "Editor", 0, NULL);
  g_assert_true(g_app_info_set_as_default_for_type(info, "text/plain", NULL));
  open_traces("../data/example/example.json.gz", NULL);
  gtk_widget_grab_focus(widget_at("findings/site"));
  press_keys("Return");
  wait_until(g_file_get_contents(log, &words, NULL, NULL));
  g_assert_true(g_regex_match_simple("^\\+17 /.*data/example/train.py$", words, 0, 0));
  g_app_info_delete(info);
  g_unlink(log);
  g_unlink(editor);
  g_rmdir(folder);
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
  open_page_with(1);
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
  assert_contains(text_at("program-headline"), " takes ");
  assert_contains(text_at("program-summary"), "“fake-program”");

  click("record");
  wait_for_answer();
  g_assert_null(cs_program_get_problem(program()));
  g_assert_true(cs_program_shows_file(program()));
  g_assert_cmpstr(gtk_button_get_label(GTK_BUTTON(widget_at("record"))), ==, "_Record Again");
  g_assert_null(shown()->before);

  click("record");
  wait_until(cs_program_get_state(program()) == CS_PROGRAM_RECORDING &&
             !cs_program_awaits_copies(program()));
  click("record");
  wait_for_answer();
  assert_contains(text_at("program-headline"), "The later run was stopped");
  g_assert_null(strstr(text_at("program-summary"), "Fixed"));

  g_autoptr(CsFigure) figure = cs_program_figure_new(shown(), &(CsView){0});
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
  open_page_with(1);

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
  /* A test chooses the desktop's editor. */
  g_setenv("XDG_CONFIG_HOME", g_get_user_cache_dir(), TRUE);
  g_test_init(&argc, &argv, NULL);
  fake_program = argv[1];
  driver_init();
  g_test_add_func("/program/example", test_example);
  g_test_add_func("/program/ticking-by-keyboard", test_ticking_by_keyboard);
  g_test_add_func("/program/moving-in-time", test_moving_in_time);
  g_test_add_func("/program/clicking-a-copy", test_clicking_a_copy);
  g_test_add_func("/program/before-and-after", test_before_and_after);
  g_test_add_func("/program/show-why-finds-the-nearest", test_show_why_finds_the_nearest);
  g_test_add_func("/program/opening-the-site", test_opening_the_site);
  g_test_add_func("/program/recording", test_recording);
  g_test_add_func("/program/copying-the-code", test_copying_the_code);
  g_test_add_func("/program/only-a-spinner-in-sight-spins", test_only_a_spinner_in_sight_spins);
  return g_test_run();
}
