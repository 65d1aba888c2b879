/* Saving, opening and exporting from the window, through its real dialogs. */
#include "cs-run-file.h"
#include "driver.h"

static Scratch *folder;
static const char *cli;

static char *
path_to(const char *name)
{
  return g_build_filename(folder, name, NULL);
}

static void
choose(const char *name)
{
  g_autofree char *path = path_to(name);

  choose_path(path);
}

static char *
read_file(const char *name)
{
  g_autofree char *path = path_to(name);
  char *text = NULL;

  wait_until(g_file_get_contents(path, &text, NULL, NULL));
  return text;
}

static void
assert_file_contains(const char *name, const char *words)
{
  g_autofree char *text = read_file(name);

  assert_contains(text, words);
}

static void
activate(const char *action)
{
  g_action_group_activate_action(G_ACTION_GROUP(main_window()), action, NULL);
}

static void
dismiss_error(const char *heading, const char *words)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(wait_for_dialog(heading));

  assert_contains(adw_message_dialog_get_body(dialog), words);
  gtk_window_close(GTK_WINDOW(dialog));
  focus_window(main_window());
}

static void
open_files(const char *first, const char *second)
{
  g_autoptr(GFile) a = g_file_new_for_path(first);
  g_autoptr(GFile) b = second ? g_file_new_for_path(second) : NULL;

  cs_window_open_files(CS_WINDOW(main_window()), (GFile *[]){a, b}, second ? 2 : 1);
}

static const CsRun *
reference_at(guint index)
{
  return reading()->references->pdata[index];
}

static void
on_clipboard_read(GObject *clipboard, GAsyncResult *result, gpointer text)
{
  *(char **)text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
}

static void
test_clipboard(void)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(main_window()));
  g_autofree char *text = NULL;

  wait_for_idle();
  press_keys("ctrl+shift+t");
  gdk_clipboard_read_text_async(clipboard, NULL, on_clipboard_read, &text);
  wait_until(text != NULL);
  assert_contains(text, "measured 20");
  assert_contains(text, "h2d-pinned |");
  assert_contains(text, card(0)->value);

  press_keys("ctrl+shift+c");
  g_assert_true(
      gdk_content_formats_contain_mime_type(gdk_clipboard_get_formats(clipboard), "image/png"));
}

static void
test_export_figure(void)
{
  press_keys("ctrl+e");
  GtkWindow *dialog = wait_for_dialog("Export Figure");
  g_autofree char *path = path_to("figure.png");

  adw_combo_row_set_selected(ADW_COMBO_ROW(widget_in(dialog, "preset")), 2);
  gtk_editable_set_text(GTK_EDITABLE(widget_in(dialog, "figure-title")), "<b>R&D</b>");
  gtk_widget_activate(widget_in(dialog, "export"));
  choose("figure.gif");
  dismiss_error("Could Not Export", "End its name with .png, .svg, .pdf");

  gtk_widget_activate(widget_in(dialog, "export"));
  choose("figure");
  g_free(read_file("figure.png"));
  g_autoptr(GdkTexture) picture = gdk_texture_new_from_filename(path, NULL);
  g_assert_cmpint(gdk_texture_get_width(picture), ==, 1920);
  g_assert_cmpint(gdk_texture_get_height(picture), ==, 1080);
  g_assert_false(gtk_widget_get_visible(GTK_WIDGET(dialog)));
}

static void
set_text(GtkWindow *dialog, const char *name, const char *text)
{
  gtk_editable_set_text(GTK_EDITABLE(widget_in(dialog, name)), text);
}

static void
assert_status(GtkWindow *dialog, const char *words, gboolean can_export)
{
  assert_contains(gtk_label_get_text(GTK_LABEL(widget_in(dialog, "figure-status"))), words);
  g_assert_cmpint(gtk_widget_get_sensitive(widget_in(dialog, "export")), ==, can_export);
}

static GtkWindow *
open_export_dialog(void)
{
  activate("export-figure");
  return wait_for_dialog("Export Figure");
}

static void
expand(GtkWindow *dialog, const char *name)
{
  adw_expander_row_set_expanded(ADW_EXPANDER_ROW(widget_in(dialog, name)), TRUE);
  wait_for_frames();
}

/* Without the numbers that Cairo gives its surfaces. */
static char *
read_svg(const char *name)
{
  g_autofree char *svg = read_file(name);
  g_autoptr(GRegex) number = g_regex_new("surface[0-9]+", 0, 0, NULL);

  return g_regex_replace_literal(number, svg, -1, 0, "", 0, NULL);
}

static char *
export_svg(GtkWindow *dialog, const char *name)
{
  gtk_widget_activate(widget_in(dialog, "export"));
  choose(name);
  return read_svg(name);
}

static void
test_edit_figure(void)
{
  GtkWindow *dialog = open_export_dialog();
  g_autofree char *caption = NULL;

  expand(dialog, "size");
  expand(dialog, "axes");
  expand(dialog, "series");
  adw_combo_row_set_selected(ADW_COMBO_ROW(widget_in(dialog, "preset")), CS_PRESET_COLUMN);
  adw_combo_row_set_selected(ADW_COMBO_ROW(widget_in(dialog, "panel")), 1);
  gtk_switch_set_active(GTK_SWITCH(widget_in(dialog, "answer")), FALSE);
  set_text(dialog, "type-size", "8");
  set_text(dialog, "width", "3 miles");
  assert_status(dialog, "“3 miles” is not allowed for the width", FALSE);
  set_text(dialog, "width", "3.5in");
  set_text(dialog, "height", "25");
  assert_status(dialog, "A height of 25 mm is too low", FALSE);
  set_text(dialog, "height", "90 mm");
  set_text(dialog, "x-limits", "0..1MiB");
  assert_status(dialog, "logarithmic", FALSE);
  set_text(dialog, "x-limits", "1KiB..1MiB");
  assert_status(dialog, "89 × 90 mm, with 8 pt type", TRUE);
  set_text(dialog, "y-label", "<i>Rate</i>");
  set_text(dialog, "series-label", "Up & 100%");
  gtk_switch_set_active(GTK_SWITCH(widget_in(dialog, "footer")), FALSE);
  wait_for_frames();

  g_signal_emit_by_name(widget_in(dialog, "copy-latex"), "clicked");
  gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(dialog)), NULL,
                                on_clipboard_read, &caption);
  wait_until(caption != NULL);
  assert_contains(caption, "$\\times$");

  g_autofree char *svg = export_svg(dialog, "edited.svg");
  assert_contains(svg, "width=\"252pt\"");
  assert_contains(svg, ">&lt;i&gt;Rate&lt;/i&gt;<");
  wait_until(figure()->n_panels == 1 && figure()->panels[0].x.max == 1 << 20);

  activate("export-latex");
  choose("table");
  assert_file_contains("table.tex", "& Up \\& 100\\% &");
}

static void
test_figure_comes_back(void)
{
  g_autofree char *path = path_to("edited.json");

  focus_window(main_window());
  use_menu("counts-traffic");
  gtk_widget_grab_focus(widget_at("plot"));
  press_keys("2 plus");
  const CsView saved = *cs_session_get_view(session(), reading()->experiment);
  g_assert_cmpuint(saved.hidden_series, !=, 0);
  g_assert_cmpfloat(saved.panels[0].y.max, >, 0);
  g_autofree char *before = export_svg(open_export_dialog(), "before.svg");
  activate("save");
  choose("edited.json");
  g_free(read_file("edited.json"));

  cs_session_set_view(session(), reading()->experiment, &(CsView){0});
  activate("counts-traffic");
  activate("log-rates");
  open_files(path, NULL);
  wait_until(strstr(text_at("replay-notice"), "“edited.json”") != NULL);
  wait_for_idle();
  g_assert_cmpfloat(figure()->panels[0].y.max, ==, saved.panels[0].y.max);
  g_autofree char *after = export_svg(open_export_dialog(), "after.svg");
  g_assert_cmpstr(after, ==, before);

  g_autofree char *shown = path_to("shown.svg");
  g_autoptr(GSubprocess) show =
      g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL,
                       cli, "show", path, "-o", shown, NULL);
  g_assert_true(g_subprocess_wait_check(show, NULL, NULL));
  g_autofree char *printed = read_svg("shown.svg");
  g_assert_cmpstr(printed, ==, before);

  g_autoptr(CsSourceItem) builtin = g_list_model_get_item(cs_session_get_sources(session()), 0);
  cs_session_set_source(session(), builtin);
  cs_session_set_view(session(), reading()->experiment, &(CsView){.is_brief = TRUE});
  activate("counts-traffic");
  wait_for_idle();
}

static void
test_export_csv_and_report(void)
{
  activate("export-csv");
  choose("<b>R&D.csv");
  assert_file_contains("<b>R&D.csv", "\r\nrecorded,");

  activate("export-html");
  choose("page.html");
  assert_file_contains("page.html", "of a copy to the device is fixed overhead");
  assert_file_contains("page.html", "src=\"data:image/svg+xml;base64,");

  activate("export-report");
  choose("report.pdf");
  assert_file_contains("report.pdf", "%PDF-");
  wait_for_idle();
  g_assert_true(reading()->experiment == cs_experiments[0]);
}

static void
assert_as_check_writes(const char *action, const char *name)
{
  g_autofree char *path = path_to(name);
  g_autofree char *other = g_strconcat(folder, "/cli-", name, NULL);
  g_autofree char *ours = NULL;
  g_autofree char *theirs = NULL;
  gsize lengths[2] = {0};

  use_menu(action);
  choose(name);
  g_assert_true(
      g_spawn_sync(NULL, (char *[]){(char *)cli, "check", "--replay", "builtin", "-o", other, NULL},
                   NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, NULL, NULL, NULL));
  g_assert_true(g_file_get_contents(path, &ours, &lengths[0], NULL));
  g_assert_true(g_file_get_contents(other, &theirs, &lengths[1], NULL));
  g_assert_cmpmem(ours, lengths[0], theirs, lengths[1]);
}

static void
test_exports_follow_the_page(void)
{
  use_menu("check");
  wait_until(gtk_widget_get_mapped(widget_at("check-page/headline")));
  assert_as_check_writes("export-csv", "check.csv");
  assert_as_check_writes("export-figure", "check.png");

  /* An empty page does not give the hidden experiment. */
  GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(main_window()));
  gdk_clipboard_set_content(clipboard, NULL);
  use_menu("program");
  use_menu("copy-table");
  use_menu("copy-figure");
  g_assert_null(gdk_clipboard_get_content(clipboard));
  use_menu("program");
  focus_window(main_window());
}

static void
test_references(void)
{
  focus_window(main_window());
  use_menu("keep-reference");
  type_into("references/name", "<i>Before</i>");
  type_into("block-size/entry", "32");
  type_into("n/entry", "4MiB");
  wait_for_idle();
  assert_contains(card(2)->detail, "\nties with <i>Before</i>");
  guint n_overlays = figure()->panels[1].overlays->len;
  click("references/shown");
  g_assert_cmpuint(figure()->panels[1].overlays->len, ==, n_overlays - 2);
}

static void
test_closing_asks(void)
{
  press_keys("ctrl+q");
  gtk_window_close(wait_for_dialog("Save the References?"));
  focus_window(main_window());
  g_assert_true(gtk_widget_get_mapped(GTK_WIDGET(main_window())));

  press_keys("ctrl+s");
  choose("run.json");
  assert_file_contains("run.json", "\"name\": \"<i>Before</i>\"");
  g_assert_false(cs_reference_list_has_unsaved(cs_session_get_references(session())));
  focus_window(main_window());
  click("references/remove");
  g_assert_cmpuint(reading()->references->len, ==, 0);
}

static void
test_open(void)
{
  g_autofree char *saved = path_to("run.json");
  g_autofree char *v1 = g_test_build_filename(G_TEST_DIST, "runs", "run-v1.json", NULL);

  gtk_drop_down_set_selected(GTK_DROP_DOWN(widget_at("experiment-chooser")), 3);
  cs_session_set_value(session(), 1, 1024);
  open_files(saved, v1);
  wait_until(reading()->references->len == 2);
  wait_for_idle();
  g_assert_true(reading()->experiment == cs_experiments[0]);
  g_assert_cmpstr(text_at("block-size/entry"), ==, "32");
  assert_contains(text_at("replay-notice"), "“run.json”");
  g_assert_true(reference_at(0)->is_hidden);
  g_assert_cmpstr(reference_at(1)->name, ==, "run-v1.json");

  g_autoptr(GFile) file = g_file_new_for_path(saved);
  g_autofree char *uri = g_file_get_uri(file);
  wait_until(gtk_recent_manager_has_item(gtk_recent_manager_get_default(), uri));
}

static void
test_bad_file_loses_nothing(void)
{
  g_autofree char *picture = path_to("figure.png");
  guint source = source_index(session());

  open_files(picture, NULL);
  dismiss_error("Could Not Open", "figure.png");
  g_assert_cmpuint(source_index(session()), ==, source);
  g_assert_cmpuint(reading()->references->len, ==, 2);
}

/* Real drags need a window manager, so the drop target is given what one would bring. */
static void
test_drop(void)
{
  g_autofree char *v1 = g_test_build_filename(G_TEST_DIST, "runs", "run-v1.json", NULL);
  g_autoptr(GFile) file = g_file_new_for_path(v1);
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget_at("AdwToastOverlay"));
  g_autoptr(GObject) target = g_list_model_get_item(controllers, 0);
  g_auto(GValue) value = G_VALUE_INIT;
  gboolean is_taken = FALSE;

  g_value_take_boxed(g_value_init(&value, GDK_TYPE_FILE_LIST),
                     gdk_file_list_new_from_array(&file, 1));
  g_signal_emit_by_name(target, "drop", &value, 0.0, 0.0, &is_taken);
  g_assert_true(is_taken);
  wait_until(strstr(text_at("replay-notice"), "“run-v1.json”") != NULL);
}

static void
test_save_on_closing(void)
{
  activate("keep-reference");
  gtk_window_close(main_window());
  GtkWindow *question = wait_for_dialog("Save the References?");
  adw_message_dialog_response(ADW_MESSAGE_DIALOG(question), "save");
  gtk_window_destroy(question);
  choose("last.json");

  g_autofree char *path = path_to("last.json");
  g_autoptr(CsRun) run = cs_run_load(path, NULL);
  g_assert_cmpuint(run->rows->len, ==, 70);
  g_assert_cmpuint(run->references->len, ==, 3);
  g_assert_false(gtk_widget_get_realized(GTK_WIDGET(main_window())));
}

int
main(int argc, char **argv)
{
  g_setenv("CUDA_VISIBLE_DEVICES", "", TRUE);
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/files/clipboard", test_clipboard);
  g_test_add_func("/files/export-figure", test_export_figure);
  g_test_add_func("/files/edit-figure", test_edit_figure);
  g_test_add_func("/files/figure-comes-back", test_figure_comes_back);
  g_test_add_func("/files/export-csv-and-report", test_export_csv_and_report);
  g_test_add_func("/files/exports-follow-the-page", test_exports_follow_the_page);
  g_test_add_func("/files/references", test_references);
  g_test_add_func("/files/closing-asks", test_closing_asks);
  g_test_add_func("/files/open", test_open);
  g_test_add_func("/files/bad-file-loses-nothing", test_bad_file_loses_nothing);
  g_test_add_func("/files/drop", test_drop);
  g_test_add_func("/files/save-on-closing", test_save_on_closing);

  cli = argv[1];
  folder = scratch_new();
  driver_init();
  open_window();
  g_autoptr(GtkWindow) kept = g_object_ref(main_window());
  int status = g_test_run();
  close_window();
  scratch_free(folder);
  return status;
}
