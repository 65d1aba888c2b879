/* The real window on a machine without a GPU, and through a real OpenSSH server to the agent on the
 * fake runtime. Its arguments are that agent, and a program on the fake CUPTI. */
#include "cs-askpass.h"
#include "cs-program-page.h"
#include "cs-run-json.h"
#include "driver.h"
#include "fake-cuda.h"

#include <sys/wait.h>

#define TITLE "Connect to a GPU"

static const char *fake_program;

static gboolean
is_shown(const char *path)
{
  return gtk_widget_get_mapped(widget_at(path));
}

static void
start_window(void)
{
  cs_fake_reset();
  cs_fake.devices = 0;
  open_window();
  wait_for_idle();
}

static char *
command_for(const char *host)
{
  return g_strdup_printf("%s %s env CS_FAKE_CUDA=devices=2,memory_mib=1", g_getenv("CS_SSH"), host);
}

static void
enter(GtkWindow *dialog, const char *name, const char *text)
{
  gtk_editable_set_text(GTK_EDITABLE(widget_in(dialog, name)), text);
  focus_window(dialog);
  press_keys("Return");
}

/* Return presses the default button only after a moment, and until then the last text stands. */
static void
wait_for_text(GtkWindow *dialog, const char *name, const char *words)
{
  GtkWidget *label = widget_in(dialog, name);

  wait_until(gtk_widget_get_mapped(label) && strstr(gtk_label_get_text(GTK_LABEL(label)), words));
}

static CsConnection *
wait_for_figures(const CsConnection *other_than)
{
  wait_until(cs_session_get_connection(session()) != other_than && cs_lab_can_measure(lab()));
  focus_window(main_window());
  wait_for_idle();
  g_assert_cmpuint(figure()->panels[0].curves[0].dots->len, >, 0);
  return cs_session_get_connection(session());
}

static void
test_measuring(void)
{
  g_autofree char *command = command_for("locked");

  start_window();
  click("connect");
  GtkWindow *dialog = wait_for_dialog(TITLE);
  enter(dialog, "command", command);
  wait_for_text(dialog, "question", "passphrase");
  g_assert_false(gtk_entry_get_visibility(GTK_ENTRY(widget_in(dialog, "answer"))));
  enter(dialog, "answer", "sesame");
  wait_for_figures(NULL);
  g_assert_false(is_shown("replay-notice"));
  assert_contains(figure()->caption, "Fake GPU A");
  assert_contains(cs_source_item_get_name(cs_session_get_source(session())), g_get_host_name());

  grab_slider("n");
  drag_slider_to("n", 0.1);
  drag_slider_to("n", 0.2);
  release_slider();
  wait_for_idle();
  g_assert_true(cs_point_has_value(cs_reading_point(reading(), 0)));

  /* The connection outlasts a look at the recording. */
  choose_source(session(), 0);
  wait_for_idle();
  choose_source(session(), 2);
  wait_for_idle();
  press_keys("ctrl+3");
  wait_until(reading()->provenance && reading()->provenance->health.is_known);
  wait_for_idle();
  assert_contains(text_at("check-page/origin"), "Fake GPU B");

  use_menu("disconnect");
  wait_until(is_shown("reconnect"));
  use_menu("connect");
  dialog = wait_for_dialog(TITLE);
  g_assert_cmpstr(
      adw_preferences_row_get_title(ADW_PREFERENCES_ROW(widget_in(dialog, "remembered"))), ==,
      command);
  gtk_window_close(dialog);
  close_window();
}

static void
test_loss(void)
{
  g_autoptr(Scratch) folder = scratch_new();
  g_autofree char *path = g_build_filename(folder, "pid", NULL);
  g_autofree char *ssh = command_for("far");
  g_autofree char *command = g_strdup_printf("sh -c 'echo $$ >%s; exec \"$@\"' - %s", path, ssh);
  g_autofree char *pid = NULL;

  start_window();
  cs_window_connect(CS_WINDOW(main_window()), command);
  wait_for_figures(NULL);
  choose_source(session(), 2);
  g_autoptr(CsConnection) first = g_object_ref(wait_for_figures(NULL));
  guint n_dots = figure()->panels[0].curves[0].dots->len;

  g_assert_true(g_file_get_contents(path, &pid, NULL, NULL));
  kill((GPid)g_ascii_strtoll(pid, NULL, 10), SIGKILL);
  wait_until(is_shown("reconnect"));
  wait_for_frames();
  assert_contains(text_at("loss-notice"), "was lost");
  g_assert_false(is_shown("restart"));
  g_assert_cmpuint(figure()->panels[0].curves[0].dots->len, ==, n_dots);

  click("reconnect");
  wait_for_figures(first);
  g_assert_false(is_shown("loss-notice"));
  assert_contains(figure()->caption, "Fake GPU B");
  g_assert_cmpuint(g_list_model_get_n_items(cs_session_get_sources(session())), ==, 3);
  close_window();
}

static void
test_recording(void)
{
  g_autofree char *command = command_for("far");
  g_autofree char *path = g_canonicalize_filename(fake_program, NULL);
  g_autofree char *folder = g_path_get_dirname(path);

  start_window();
  cs_window_connect(CS_WINDOW(main_window()), command);
  CsConnection *connection = wait_for_figures(NULL);
  CsProgram *program = cs_program_page_get_program(CS_PROGRAM_PAGE(widget_at("program-page")));
  press_keys("ctrl+4");
  g_assert_true(is_shown("far-folder"));
  gtk_editable_set_text(GTK_EDITABLE(widget_at("far-folder")), folder);
  gtk_editable_set_text(GTK_EDITABLE(widget_at("command")),
                        "echo ${SSH_CLIENT%% *}; ./fake-program loop");
  click("record");
  wait_until(cs_program_get_view(program) && strstr(cs_program_get_output(program), "looping"));
  g_assert_cmpstr(cs_program_get_output(program), ==, "127.0.0.1\nlooping\n");
  click("record");
  wait_until(cs_program_get_state(program) == CS_PROGRAM_RESTING &&
             !cs_program_awaits_costs(program));
  g_assert_null(cs_program_get_problem(program));
  assert_contains(cs_diagnosis_at(cs_program_get_view(program)->diagnosis, 0)->group->detail,
                  "fake_copy(8 << 20)");

  click("record");
  wait_until(strstr(cs_program_get_output(program), "looping"));
  cs_connection_close(connection);
  wait_until(cs_program_get_state(program) == CS_PROGRAM_RESTING);
  assert_contains(cs_program_get_problem(program), "was closed");
  close_window();
}

static void
test_refusals(void)
{
  g_autofree char *refusing = command_for("refusing");
  g_autofree char *stranger = command_for("stranger");

  start_window();
  gtk_drop_down_set_selected(GTK_DROP_DOWN(widget_at("source-chooser")), 1);
  GtkWindow *dialog = wait_for_dialog(TITLE);
  g_assert_cmpuint(gtk_drop_down_get_selected(GTK_DROP_DOWN(widget_at("source-chooser"))), ==, 0);
  enter(dialog, "command", "no-such-command");
  wait_for_text(dialog, "problem", "no-such-command");
  enter(dialog, "command", refusing);
  wait_for_text(dialog, "problem", "exit code 255");

  g_autofree char *said = NULL;
  g_object_get(gtk_text_view_get_buffer(GTK_TEXT_VIEW(widget_in(dialog, "said"))), "text", &said,
               NULL);
  assert_contains(said, "Permission denied");

  /* A host's key is the user's to judge, and Cancel leaves nothing running. */
  enter(dialog, "command", stranger);
  wait_for_text(dialog, "question", "fingerprint");
  g_assert_true(gtk_entry_get_visibility(GTK_ENTRY(widget_in(dialog, "answer"))));
  gtk_widget_activate_action(GTK_WIDGET(dialog), "window.close", NULL);
  g_assert_cmpint(waitpid(-1, NULL, WNOHANG), ==, -1);
  g_assert_null(cs_session_get_connection(session()));
  g_assert_true(is_shown("replay-notice"));
  close_window();
}

/* The built-in check, as that of a made-up machine whose copies take this much longer. */
static GFile *
save_check(const char *folder, const char *name, double factor)
{
  g_autoptr(CsRun) run = cs_run_copy(cs_lab_get_saved_run(lab()));
  GFile *file = g_file_new_build_filename(folder, name, NULL);
  CsQuartiles *seconds = &run->provenance.health.probes[CS_PROBE_D2D].seconds;

  for (guint i = CS_N_PROBES; i < run->rows->len; i++)
    cs_point_unref(cs_run_row(run, i)->point);
  g_array_set_size(run->rows, CS_N_PROBES);
  *seconds = (CsQuartiles){seconds->q1 * factor, seconds->median * factor, seconds->q3 * factor};

  g_autofree char *json = cs_run_to_json(run);
  g_assert_true(g_file_set_contents(g_file_peek_path(file), json, -1, NULL));
  return file;
}

static void
test_checks(void)
{
  g_autoptr(Scratch) folder = scratch_new();

  start_window();
  g_autoptr(GFile) a = save_check(folder, "a.json", 1);
  g_autoptr(GFile) b = save_check(folder, "b.json", 1.25);
  g_autoptr(GFile) c = save_check(folder, "c.json", 1);

  cs_window_open_files(CS_WINDOW(main_window()), (GFile *[]){a, b, c}, 3);
  wait_until(is_shown("fleet-headline"));
  wait_for_frames();
  g_assert_cmpstr(text_at("fleet-headline"), ==, "1 GPU of 3 has a fault");
  g_assert_false(is_shown("replay-notice"));
  g_assert_cmpstr(text_at("fleet-table/cell"), ==, "b");
  click("fleet-table/cell");
  assert_contains(text_at("check-page/headline"), "b: Slower than");
  g_assert_cmpstr(text_at("check-page/d2d/grade"), ==, "Fault");
  click("all-gpus");
  click("close-fleet");
  g_assert_false(is_shown("fleet-headline"));

  press_keys("ctrl+3");
  g_assert_true(is_shown("plot"));
  cs_window_open_files(CS_WINDOW(main_window()), &a, 1);
  wait_until(is_shown("check-page/headline") && strstr(text_at("replay-notice"), "a.json"));
  close_window();
}

int
main(int argc, char **argv)
{
  int status = EXIT_SUCCESS;

  if (cs_askpass_serve_as_child(argv, &status))
    return status;

  g_autofree char *agent = g_canonicalize_filename(argv[1], NULL);
  g_setenv("COPYSCOPE_AGENT", agent, TRUE);
  fake_program = argv[2];
  g_test_init(&argc, &argv, NULL);
  driver_init();
  g_test_add_func("/window/remote/measuring", test_measuring);
  g_test_add_func("/window/remote/loss", test_loss);
  g_test_add_func("/window/remote/recording", test_recording);
  g_test_add_func("/window/remote/refusals", test_refusals);
  g_test_add_func("/window/remote/checks", test_checks);
  return g_test_run();
}
