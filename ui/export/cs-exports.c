#include "cs-exports.h"

#include "cs-actions.h"
#include "cs-comparison-figure.h"
#include "cs-dialogs.h"
#include "cs-experiments.h"
#include "cs-export-dialog.h"
#include "cs-files.h"
#include "cs-fleet-figure.h"
#include "cs-fleet-report.h"
#include "cs-format.h"
#include "cs-pdf-report.h"
#include "cs-program-figure.h"
#include "cs-program-report.h"
#include "cs-run-csv.h"
#include "cs-signals.h"
#include "cs-summary.h"
#include "cs-verdict-report.h"

typedef struct {
  GtkWindow *window;
  CsSession *session;
  CsProgram *program;
  CsMachinePage *machine;
  CsView program_view; /* the session has the experiments' */
  CsView fleet_view;
  GPtrArray *diagnoses;          /* of the program's report; borrowed */
  CsFormat format;               /* of the file that is being chosen */
  CsExportDialog *export_dialog; /* once it has been needed */

  /* While a report is being measured. */
  char *report_path;
  gboolean awaits_check; /* for its first page, before the experiments */
  GtkWindow *report_dialog;
  GtkProgressBar *report_progress;
} Exports;

/* What the page in sight has to export. */
typedef struct {
  CsReport report;
  const char *name;          /* for files */
  const char *const *panels; /* the titles of its figure's, unless that is an experiment's */
  CsView *view;
} Page;

static void
add_experiment(gconstpointer session, CsDocument *document)
{
  cs_summary_add(document, cs_session_get_reading((CsSession *)session),
                 cs_session_get_shown_view((CsSession *)session));
}

static char *
write_curves(gconstpointer session)
{
  g_autoptr(CsRun) run = cs_session_copy_curves((CsSession *)session);
  const GPtrArray *references = cs_session_get_reading((CsSession *)session)->references;

  run->references = g_ptr_array_new();
  for (guint i = 0; i < references->len; i++)
    if (!((const CsRun *)references->pdata[i])->is_hidden)
      g_ptr_array_add(run->references, references->pdata[i]);
  return cs_run_to_csv(run);
}

static CsFigure *
make_curves(gconstpointer session, const CsView *view)
{
  return cs_viewed_figure_new_titled(cs_session_get_reading((CsSession *)session), view);
}

static Page
experiment_page(Exports *self)
{
  CsView *view = cs_session_get_shown_view(self->session);

  return (Page){{self->session, add_experiment, NULL, write_curves, .make_figure = make_curves},
                cs_session_get_reading(self->session)->experiment->id,
                view->is_comparison ? cs_comparison_panel_titles : NULL,
                view};
}

static gboolean
find_page(Exports *self, Page *page)
{
  const CsProgramView *shown = cs_program_get_view(self->program);
  const CsVerdict *verdict = cs_machine_page_get_verdict(self->machine);
  const CsFleet *fleet = cs_session_get_fleet(self->session);

  if (cs_action_is_on(self->window, "program")) {
    g_ptr_array_set_size(self->diagnoses, 0);
    if (shown && shown->before)
      g_ptr_array_add(self->diagnoses, shown->before);
    if (shown)
      g_ptr_array_add(self->diagnoses, shown->diagnosis);
    *page = (Page){cs_program_report(self->diagnoses), "program", cs_program_panel_titles,
                   &self->program_view};
    return shown != NULL;
  }
  if (cs_action_is_on(self->window, "check")) {
    *page = verdict
                ? (Page){cs_verdict_report(verdict), "check"}
                : (Page){cs_fleet_report(fleet), "fleet", cs_fleet_panel_titles, &self->fleet_view};
    return verdict || fleet;
  }
  *page = experiment_page(self);
  return TRUE;
}

/* Says so where the page is empty. */
static gboolean
need_page(Exports *self, Page *page)
{
  gboolean is_found = find_page(self, page);

  if (!is_found)
    cs_toast(self->window, _("This page has nothing to export yet"));
  return is_found;
}

/* A file that is opened from outside can change the page under the dialog. */
static Page
figure_page(Exports *self)
{
  Page page;

  return find_page(self, &page) && page.view ? page : experiment_page(self);
}

/* A program's figure has the ticks and the time that are in sight. */
static CsFigure *
make_figure(gconstpointer data, const CsView *view)
{
  Exports *self = (Exports *)data;
  Page page = figure_page(self);

  return page.view == &self->program_view
             ? cs_program_figure_new(cs_program_get_view(self->program), view)
             : page.report.make_figure(page.report.subject, view);
}

static void
on_figure_exported(Exports *self, const char *path, GBytes *bytes)
{
  if (path) {
    cs_write_and_tell(self->window, path, bytes, NULL);
    return;
  }

  g_autoptr(GdkContentProvider) content = gdk_content_provider_new_for_bytes("image/png", bytes);
  gdk_clipboard_set_content(gtk_widget_get_clipboard(GTK_WIDGET(self->window)), content);
  cs_toast(self->window, _("Copied the figure"));
}

static void
on_figure_edited(Exports *self, const CsView *view)
{
  Page page = figure_page(self);

  if (page.view == cs_session_get_shown_view(self->session))
    cs_session_set_view(self->session, cs_session_get_reading(self->session)->experiment, view);
  else
    *page.view = *view;
}

/* A picture may have any picture's ending. */
static void
write_file(gpointer data, char **paths)
{
  Exports *self = data;
  const char *endings[] = {".png", ".svg", ".pdf", NULL};
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) bytes = NULL;
  guint index = 0;
  Page page;

  if (self->format != CS_FORMAT_PNG) {
    endings[0] = cs_format_get_ending(self->format);
    endings[1] = NULL;
  }
  if (!need_page(self, &page))
    return;
  if (cs_file_check_ending(paths[0], endings, &index, &error))
    bytes = cs_report_write(&page.report, self->format + index, page.view, &error);
  cs_write_and_tell(self->window, paths[0], bytes, error);
}

static void
ask_where(Exports *self, const char *title, const char *name, CsFormat format)
{
  g_autofree char *file = g_strconcat(name, cs_format_get_ending(format), NULL);

  self->format = format;
  cs_choose_destination(self->window, title, file, write_file, self);
}

static void
on_export_figure(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Exports *self = data;
  const CsExperiment *experiment = cs_session_get_reading(self->session)->experiment;
  const char *panels[CS_MAX_PANELS + 1] = {NULL};
  Page page;

  if (!need_page(self, &page))
    return;
  if (!page.report.make_figure) {
    ask_where(self, _("Export Figure"), page.name, CS_FORMAT_PNG);
    return;
  }
  if (!self->export_dialog) {
    self->export_dialog = cs_export_dialog_new(self->window, make_figure, self);
    g_signal_connect_swapped(self->export_dialog, "edited", G_CALLBACK(on_figure_edited), self);
    g_signal_connect_swapped(self->export_dialog, "exported", G_CALLBACK(on_figure_exported), self);
  }
  for (guint i = 0; i < cs_experiment_count_panels(experiment); i++)
    panels[i] = experiment->panels[i].title;
  cs_export_dialog_present(self->export_dialog, page.name, page.panels ? page.panels : panels,
                           page.view);
}

static void
on_copy_figure(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Exports *self = data;
  g_autoptr(GError) error = NULL;
  Page page;

  if (!need_page(self, &page))
    return;
  if (page.report.make_figure)
    page.report = (CsReport){self, .make_figure = make_figure};

  g_autoptr(GBytes) png = cs_report_write(&page.report, CS_FORMAT_PNG, page.view, &error);
  if (png)
    on_figure_exported(self, NULL, png);
  else
    cs_show_error(self->window, _("Could Not Copy"), error);
}

static void
on_copy_table(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Exports *self = data;
  Page page;

  if (!need_page(self, &page))
    return;

  g_autofree char *markdown = cs_report_to_text(&page.report, CS_FORMAT_MARKDOWN);
  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self->window)), markdown);
  cs_toast(self->window, _("Copied the table as Markdown"));
}

static void
on_export_latex(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (need_page(self, &(Page){0}))
    ask_where(self, _("Export LaTeX"), "table", CS_FORMAT_LATEX);
}

static void
on_export_csv(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  Page page;

  if (need_page(self, &page))
    ask_where(self, _("Export CSV"), page.name, CS_FORMAT_CSV);
}

static void
on_export_html(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  Page page;

  if (need_page(self, &page))
    ask_where(self, _("Export HTML"), page.name, CS_FORMAT_HTML);
}

/* The report */

static void
cancel_report(Exports *self)
{
  self->report_dialog = NULL;
  g_clear_pointer(&self->report_path, g_free);
  self->awaits_check = FALSE;
  cs_lab_cancel(cs_session_get_lab(self->session), CS_LAB_BATCH);
}

static void
add_pages(gconstpointer readings, const CsView *view, CsDocument *document)
{
  cs_readings_add_pages(readings, view, document);
}

static void
on_batch_done(Exports *self)
{
  g_autofree char *path = g_steal_pointer(&self->report_path);
  g_autoptr(GArray) readings = cs_session_read(self->session, cs_experiments);
  CsView view = {.has_log_rates = cs_action_is_on(self->window, "log-rates")};
  g_autoptr(GError) error = NULL;

  g_clear_pointer(&self->report_dialog, gtk_window_destroy);
  if (!path || readings->len == 0)
    return;

  g_autoptr(GBytes) pdf =
      cs_report_write(&(CsReport){readings, .add_pages = add_pages}, CS_FORMAT_PDF, &view, &error);
  cs_write_and_tell(self->window, path, pdf, error);
}

static void
measure_once_checked(Exports *self)
{
  CsLab *lab = cs_session_get_lab(self->session);

  if (!self->awaits_check || cs_lab_get_state(lab) == CS_LAB_CHECKING)
    return;

  g_autoptr(GArray) readings = cs_session_read(self->session, cs_experiments);
  self->awaits_check = FALSE;
  cs_lab_start_batch(lab, readings);
}

static void
start_report(gpointer data, char **paths)
{
  Exports *self = data;
  g_autoptr(GError) error = NULL;

  /* Before the measuring, which takes a while. */
  if (!cs_file_check_ending(paths[0], (const char *const[]){".pdf", NULL}, NULL, &error) ||
      !cs_file_check_writable(paths[0], &error)) {
    cs_write_and_tell(self->window, paths[0], NULL, error);
    return;
  }
  self->report_path = g_strdup(paths[0]);
  self->report_progress = GTK_PROGRESS_BAR(gtk_progress_bar_new());
  self->report_dialog =
      cs_show_waiting(self->window, _("Preparing Every Experiment"),
                      GTK_WIDGET(self->report_progress), G_CALLBACK(cancel_report), self);

  if (!cs_session_get_reading(self->session)->provenance->health.is_known)
    cs_lab_start_check(cs_session_get_lab(self->session));
  self->awaits_check = TRUE;
  measure_once_checked(self);
}

static void
on_export_report(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cs_choose_destination(((Exports *)data)->window, _("Export Report"), "report.pdf", start_report,
                        data);
}

static const GActionEntry entries[] = {
    {"export-figure", on_export_figure}, {"copy-figure", on_copy_figure},
    {"copy-table", on_copy_table},       {"export-csv", on_export_csv},
    {"export-latex", on_export_latex},   {"export-html", on_export_html},
    {"export-report", on_export_report},
};

static void
update(Exports *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS(entries); i++)
    cs_action_enable(self->window, entries[i].name,
                     cs_session_get_reading(self->session)->provenance != NULL);
  measure_once_checked(self);
  if (self->report_dialog)
    gtk_progress_bar_set_fraction(self->report_progress,
                                  cs_lab_get_progress(cs_session_get_lab(self->session)));
}

static void
free_exports(gpointer self)
{
  g_free(((Exports *)self)->report_path);
  g_ptr_array_unref(((Exports *)self)->diagnoses);
  g_free(self);
}

void
cs_exports_attach(GtkWindow *window, CsSession *session, CsProgram *program, CsMachinePage *machine)
{
  Exports *self = g_memdup2(
      &(Exports){window, session, program, machine, .diagnoses = g_ptr_array_new()}, sizeof *self);

  g_object_set_data_full(G_OBJECT(window), "exports", self, free_exports);
  g_action_map_add_action_entries(G_ACTION_MAP(window), entries, G_N_ELEMENTS(entries), self);
  cs_connect_while(window, cs_session_get_lab(session), "batch-done", G_CALLBACK(on_batch_done),
                   self);
  cs_connect_while(window, session, "changed", G_CALLBACK(update), self);
  update(self);
}
