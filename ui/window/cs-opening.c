#include "cs-opening.h"

#include "cs-actions.h"
#include "cs-dialogs.h"
#include "cs-experiments.h"
#include "cs-import.h"
#include "cs-numbers-dialog.h"
#include "cs-recent.h"
#include "cs-run-file.h"
#include "cs-saved-checks.h"

#include <glib/gstdio.h>

#define PROGRESS_MILLISECONDS 200

/* Far more than the checks of one machine take. */
#define MAX_CHECK_BYTES (512 << 10)

struct CsOpening {
  GtkWindow *window;
  CsSession *session;
  CsProgram *program;
  GtkRecentManager *recent;
};

typedef struct {
  GStrv paths; /* none for pasted text */
  char *pasted;
  char *pasted_name;
  gboolean are_all_references;
  gboolean compares;   /* a trace with the one that is shown */
  GPtrArray *contents; /* for each path or text, its references or NULL */
  GPtrArray *profiles; /* of the files that are traces, whose references are then empty */
  char *home;          /* the folder of the last of those */
  CsFleet *fleet;      /* in place of both, if the files are the checks of several GPUs */
  GString *problems;

  GCancellable *cancellable;
  int permille; /* of the file in hand; atomic */
  GtkWindow *window;
  guint timeout_id;
  GtkWindow *dialog; /* once it has taken a while */
  GtkProgressBar *progress;
} Load;

static void
free_load(gpointer data)
{
  Load *load = data;

  for (guint i = 0; i < load->contents->len; i++)
    g_clear_pointer((GPtrArray **)&load->contents->pdata[i], g_ptr_array_unref);
  g_ptr_array_unref(load->contents);
  g_ptr_array_unref(load->profiles);
  g_clear_pointer(&load->fleet, cs_fleet_unref);
  g_object_unref(load->cancellable);
  g_string_free(load->problems, TRUE);
  g_strfreev(load->paths);
  g_free(load->home);
  g_free(load->pasted);
  g_free(load->pasted_name);
  g_free(load);
}

static void
note_problem(Load *load, const char *message)
{
  g_string_append_printf(load->problems, "%s%s", load->problems->len ? "\n\n" : "", message);
}

static gboolean
proceed(double fraction, gpointer data)
{
  Load *load = data;

  g_atomic_int_set(&load->permille, (int)(1000 * fraction));
  return !g_cancellable_is_cancelled(load->cancellable);
}

static void
cancel(Load *load)
{
  load->dialog = NULL;
  g_cancellable_cancel(load->cancellable);
}

static gboolean
show_progress(gpointer data)
{
  Load *load = data;
  int permille = g_atomic_int_get(&load->permille);

  if (!gtk_widget_get_realized(GTK_WIDGET(load->window)))
    cancel(load);
  if (permille == 0 || g_cancellable_is_cancelled(load->cancellable))
    return G_SOURCE_CONTINUE;
  if (!load->dialog) {
    load->progress = GTK_PROGRESS_BAR(gtk_progress_bar_new());
    load->dialog = cs_show_waiting(load->window, _("Reading the Trace"), GTK_WIDGET(load->progress),
                                   G_CALLBACK(cancel), load);
  }
  gtk_progress_bar_set_fraction(load->progress, permille / 1000.0);
  return G_SOURCE_CONTINUE;
}

/* Returns whether nothing is left to read. A file that does not open spoils no other. */
static gboolean
load_fleet(Load *load)
{
  g_autoptr(CsFleet) fleet = cs_fleet_new();
  g_autoptr(GError) problem = NULL;
  guint n_problems = 0;

  if (!cs_fleet_check_count(g_strv_length(load->paths), &problem)) {
    note_problem(load, problem->message);
    return TRUE;
  }
  for (char **path = load->paths; *path; path++) {
    g_autofree char *name = g_filename_display_name(*path);
    GStatBuf file;

    if (g_stat(*path, &file) != 0 || !S_ISREG(file.st_mode) || file.st_size > MAX_CHECK_BYTES)
      return FALSE;

    g_autoptr(CsRun) run = cs_run_load(*path, problem ? NULL : &problem);
    if (run && !cs_run_is_check(run))
      return FALSE;
    n_problems += !run || !cs_fleet_add_run(fleet, name, run);
  }
  if (fleet->gpus->len < 2)
    return FALSE;
  if (problem) {
    g_autofree char *count = g_strdup_printf(
        ngettext("%u file is left out.", "%u files are left out.", n_problems), n_problems);

    note_problem(load, problem->message);
    note_problem(load, count);
  }
  cs_fleet_judge(fleet);
  load->fleet = g_steal_pointer(&fleet);
  return TRUE;
}

static void
load_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Load *load = data;
  CsWatch watch = {proceed, load};
  gboolean is_done = !load->are_all_references && load_fleet(load);

  for (guint i = 0; !is_done && i < (load->pasted ? 1 : g_strv_length(load->paths)); i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(CsTrace) trace = NULL;
    CsImportOptions options = {cs_experiments, 0, load->are_all_references ? NULL : &trace, &watch};

    g_ptr_array_add(load->contents, load->pasted
                                        ? cs_import_text(load->pasted, strlen(load->pasted),
                                                         load->pasted_name, &options, &error)
                                        : cs_runs_load(load->paths[i], &options, &error));
    if (trace && !load->pasted) {
      g_free(load->home);
      load->home = g_path_get_dirname(load->paths[i]);
    }
    if (trace && !g_cancellable_is_cancelled(load->cancellable))
      g_ptr_array_add(load->profiles, cs_profile_new(trace));
    if (load->pasted)
      g_prefix_error(&error, _("Cannot read the pasted text: "));
    if (error)
      note_problem(load, error->message);
  }
  g_task_return_boolean(task, TRUE);
}

/* The one that was on screen when the run was saved, or else the first that it holds. */
static const CsExperiment *
experiment_to_show(const CsRun *run)
{
  const CsExperiment *focus =
      run->focus.experiment ? cs_experiments_find(run->focus.experiment, NULL) : NULL;

  for (guint i = 0; !focus && cs_experiments[i]; i++)
    if (cs_run_has_experiment(run, cs_experiments[i]))
      focus = cs_experiments[i];
  return focus;
}

/* Only a run file says enough of its machine to stand in for a GPU. */
static gboolean
is_whole_run(const CsRun *run)
{
  return run->provenance.tool == CS_TOOL_COPYSCOPE && *run->provenance.date;
}

static void
add_references(CsOpening *self, const Load *load, GPtrArray *contents,
               const CsExperiment *experiment)
{
  const CsRun *first = contents->pdata[0];

  if (first->notes->len > 0)
    cs_toast(self->window, _("Added “%s”, with notes below its name"), first->name);
  else
    cs_toast(self->window, _("Added “%s” as a reference"), first->name);
  for (guint i = 0; i < contents->len; i++)
    cs_runs_at(contents, i)->is_unsaved = load->pasted != NULL;
  cs_session_add_references(self->session, contents, experiment);
}

/* The window's switches hold for every experiment, so they follow the one that is shown. */
static void
restore_views(CsOpening *self, const CsRun *run, const CsExperiment *shown)
{
  CsView view;

  if (cs_views_find(run->views, shown, &view)) {
    cs_action_set(self->window, "log-rates", view.has_log_rates);
    cs_action_set(self->window, "counts-traffic", view.counts_traffic);
  }
  for (guint i = 0; cs_experiments[i]; i++)
    if (cs_views_find(run->views, cs_experiments[i], &view))
      cs_session_set_view(self->session, cs_experiments[i], &view);
}

/* The first of a run file's references is its own run, and the others were saved with that. */
static void
take_contents(CsOpening *self, Load *load, GPtrArray *contents, gboolean is_opened)
{
  const CsRun *own = contents->pdata[0];
  const CsExperiment *experiment = experiment_to_show(own);

  if (!experiment) {
    g_autofree char *message =
        g_strdup_printf(_("“%s” holds no experiment that this CopyScope knows. Choose another "
                          "file, or update CopyScope."),
                        own->name);

    note_problem(load, message);
  } else if (is_opened && is_whole_run(own)) {
    CsRun *run = g_ptr_array_steal_index(contents, 0);
    g_autofree char *name = g_steal_pointer(&run->name);

    for (guint i = 0; i < run->notes->len; i++)
      cs_toast(self->window, "%s", (const char *)run->notes->pdata[i]);
    run->references = contents->len > 0 ? g_ptr_array_ref(contents) : NULL;
    gboolean is_check = cs_run_is_check(run);
    restore_views(self, run, experiment);
    cs_session_open_run(self->session, name, run, experiment);
    cs_action_set(self->window, "check", is_check);
  } else {
    add_references(self, load, contents, experiment);
  }
}

static void
take_profiles(CsOpening *self, Load *load)
{
  if (load->profiles->len > 0 && cs_program_get_state(self->program) != CS_PROGRAM_RESTING) {
    note_problem(load, _("A program is being recorded. Stop that before you open a trace."));
    return;
  }
  for (guint i = 0; i < load->profiles->len; i++) {
    cs_program_show(self->program, load->profiles->pdata[i], load->home, i > 0 || load->compares);
    cs_action_set(self->window, "program", TRUE);
  }
}

static void
on_loaded(GObject *window, GAsyncResult *result, gpointer data)
{
  CsOpening *self = data;
  Load *load = g_task_get_task_data(G_TASK(result));

  g_source_remove(load->timeout_id);
  if (!gtk_widget_get_realized(GTK_WIDGET(window)) || g_cancellable_is_cancelled(load->cancellable))
    return;
  g_clear_pointer(&load->dialog, gtk_window_destroy);
  for (guint i = 0; i < load->contents->len; i++) {
    GPtrArray *contents = load->contents->pdata[i];

    if (contents && !load->pasted)
      cs_recent_add(self->recent, load->paths[i]);
    if (contents && contents->len > 0) {
      cs_action_set(window, "check", FALSE);
      take_contents(self, load, contents, i == 0 && !load->are_all_references);
    }
  }
  if (load->fleet) {
    if (!load->paths[1])
      cs_recent_add(self->recent, load->paths[0]);
    cs_session_set_fleet(self->session, load->fleet);
    cs_action_set(window, "check", TRUE);
  }
  take_profiles(self, load);
  if (load->problems->len > 0)
    cs_show_error(self->window, _("Could Not Open"), &(GError){.message = load->problems->str});
}

/* Takes over what `load` holds. */
static void
start(CsOpening *self, Load load)
{
  g_autoptr(GTask) task = g_task_new(self->window, NULL, on_loaded, self);

  load.contents = g_ptr_array_new();
  load.problems = g_string_new(NULL);
  load.profiles = g_ptr_array_new_with_free_func((GDestroyNotify)cs_profile_unref);
  load.cancellable = g_cancellable_new();
  load.window = self->window;

  Load *kept = g_memdup2(&load, sizeof load);
  kept->timeout_id = g_timeout_add(PROGRESS_MILLISECONDS, show_progress, kept);
  g_task_set_task_data(task, kept, free_load);
  g_task_run_in_thread(task, load_in_thread);
}

void
cs_opening_open(CsOpening *self, GFile **files, guint count)
{
  start(self, (Load){cs_files_to_paths(files, count)});
}

static void
open_paths(gpointer self, char **paths)
{
  start(self, (Load){g_strdupv(paths)});
}

static void
add_paths(gpointer self, char **paths)
{
  start(self, (Load){g_strdupv(paths), .are_all_references = TRUE});
}

static void
on_open(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cs_choose_files(((CsOpening *)data)->window, _("Open"), open_paths, data);
}

static void
on_add_reference(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cs_choose_files(((CsOpening *)data)->window, _("Add Reference"), add_paths, data);
}

static void
compare_paths(gpointer self, char **paths)
{
  start(self, (Load){g_strdupv(paths), .compares = TRUE});
}

static void
on_compare_trace(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cs_choose_files(((CsOpening *)data)->window, _("Open the Trace After the Fix"), compare_paths,
                  data);
}

static void
on_open_uri(GSimpleAction *action, GVariant *uri, gpointer data)
{
  g_autoptr(GFile) file = g_file_new_for_uri(g_variant_get_string(uri, NULL));

  cs_opening_open(data, &file, 1);
}

static gboolean
on_drop(CsOpening *self, const GValue *value)
{
  g_autoptr(GPtrArray) files = g_ptr_array_new();

  for (const GSList *file = g_value_get_boxed(value); file; file = file->next)
    g_ptr_array_add(files, file->data);
  cs_opening_open(self, (GFile **)files->pdata, files->len);
  return TRUE;
}

/* Pasting */

static char *
name_pasted(CsOpening *self)
{
  const GPtrArray *references = cs_session_get_reading(self->session)->references;

  for (guint number = 1;; number++) {
    g_autofree char *name = g_strdup_printf(_("Pasted %u"), number);
    gboolean is_taken = FALSE;

    for (guint i = 0; i < references->len; i++)
      is_taken |= g_str_has_prefix(cs_runs_at(references, i)->name, name);
    if (!is_taken)
      return g_steal_pointer(&name);
  }
}

static void
on_pasted(GObject *clipboard, GAsyncResult *result, gpointer data)
{
  CsOpening *self = data;
  g_autoptr(GtkWidget) window = GTK_WIDGET(self->window);
  g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);

  if (!gtk_widget_get_realized(window))
    return;
  if (text && cs_numbers_dialog_wants(text))
    cs_numbers_dialog_present(self->window, self->session, text);
  else if (text && *text)
    start(self, (Load){NULL, g_steal_pointer(&text), name_pasted(self), TRUE});
  else
    cs_toast(self->window, _("The clipboard holds no text. Copy a tool’s output first."));
}

static void
on_paste(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  GtkWindow *window = ((CsOpening *)data)->window;

  gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(g_object_ref(window))), NULL,
                                on_pasted, data);
}

CsOpening *
cs_opening_attach(GtkWindow *window, GtkWidget *target, CsSession *session, CsProgram *program,
                  GtkRecentManager *recent)
{
  static const GActionEntry entries[] = {
      {"open", on_open},
      {"open-uri", on_open_uri, "s"},
      {"add-reference", on_add_reference},
      {"compare-trace", on_compare_trace},
      {"paste-reference", on_paste},
  };
  CsOpening *self = g_memdup2(&(CsOpening){window, session, program, recent}, sizeof *self);
  GtkDropTarget *drop = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_object_set_data_full(G_OBJECT(window), "opening", self, g_free);
  g_action_map_add_action_entries(G_ACTION_MAP(window), entries, G_N_ELEMENTS(entries), self);
  g_signal_connect_swapped(drop, "drop", G_CALLBACK(on_drop), self);
  gtk_widget_add_controller(target, GTK_EVENT_CONTROLLER(drop));

  /* An application's accelerator would take the key from entries. This gets what they leave. */
  cs_add_shortcut(window, "<Control>v", gtk_named_action_new("win.paste-reference"));
  return self;
}
