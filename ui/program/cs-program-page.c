#include "cs-program-page.h"

#include "cs-actions.h"
#include "cs-demonstration.h"
#include "cs-dialogs.h"
#include "cs-experiments.h"
#include "cs-files.h"
#include "cs-finding-row.h"
#include "cs-gain.h"
#include "cs-import.h"
#include "cs-program-plot.h"
#include "cs-record-bar.h"
#include "cs-signals.h"
#include "cs-widgets.h"

#include <glib/gi18n.h>

#define MAX_ROWS 30

struct _CsProgramPage {
  GtkBox parent_instance;

  CsSession *session;
  CsProgram *program;
  gboolean is_filling; /* the list is being set, and not by the user */

  CsRecordBar *bar;
  GtkLabel *problem;
  GtkStack *stack;
  GtkBox *ways; /* to get a trace */
  AdwStatusPage *waiting;
  GtkSpinner *spinner;
  GtkLabel *headline;
  GtkLabel *summary;
  AdwBin *headings;
  GtkListBox *findings;
  CsProgramPlot *plot;
  GtkExpander *output_pane;
  GtkTextView *output;
};

G_DEFINE_FINAL_TYPE(CsProgramPage, cs_program_page, GTK_TYPE_BOX)

static void
add_fates(GString *text, const CsTable *findings)
{
  for (guint row = 1; row < cs_table_count_rows(findings); row++) {
    /* Translators: a place in a program, a cause, and "Fixed" or "Still there". */
    g_autofree char *fate =
        g_strdup_printf(_("%s (%s): %s."), cs_table_get(findings, row, 0),
                        cs_table_get(findings, row, 1), cs_table_get(findings, row, 2));

    cs_say(text, "%s", fate);
  }
  g_string_append(text, text->len ? "\n" : "");
}

static void
show_answer(CsProgramPage *self, const CsProgramView *shown)
{
  const CsDiagnosis *diagnosis = shown->diagnosis;
  const GPtrArray *notes = diagnosis->profile->notes;
  gboolean is_live = cs_program_get_state(self->program) != CS_PROGRAM_RESTING;
  /* A run that is still going is shorter than any other. */
  g_autoptr(CsGain) gain = shown->before && !is_live ? cs_gain_new(shown->before, diagnosis) : NULL;
  g_autoptr(GString) text = g_string_new(NULL);

  if (gain)
    add_fates(text, gain->findings);
  g_string_append_printf(text, is_live ? _("Recording “%s”…") : _("From “%s”."),
                         diagnosis->profile->name);
  if (gain)
    cs_say(text, "%s", diagnosis->headline);
  else
    cs_say(text, "%s", diagnosis->breakdown);
  cs_say(text, "%s",
         cs_program_awaits_costs(self->program) && !is_live ? _("Measuring the curves…")
                                                            : diagnosis->basis);
  for (guint i = 0; i < notes->len; i++)
    cs_say(text, "%s", (const char *)notes->pdata[i]);
  if (diagnosis->findings->len > MAX_ROWS)
    cs_say(text, "%s", _("The list has the largest findings, and the CSV has all."));
  cs_show_prose(self->headline, gain ? gain->headline : diagnosis->headline);
  gtk_label_set_text(self->summary, text->str);
}

static void
show_findings(CsProgramPage *self)
{
  const CsProgramView *shown = cs_program_get_view(self->program);
  guint count = shown ? MIN(shown->diagnosis->findings->len, MAX_ROWS) : 0;

  self->is_filling = TRUE;
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->findings, 0));)
    gtk_list_box_remove(self->findings, GTK_WIDGET(row));
  for (guint i = 0; i < count; i++)
    gtk_list_box_append(self->findings, cs_finding_row_new(shown->diagnosis, i));
  if (count > 0)
    gtk_list_box_select_row(self->findings,
                            gtk_list_box_get_row_at_index(self->findings, (int)shown->chosen));
  gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->headings)), count > 0);
  self->is_filling = FALSE;
}

static void
show_output(CsProgramPage *self, const char *output)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->output);
  g_autofree char *shown = NULL;

  gtk_widget_set_visible(GTK_WIDGET(self->output_pane), output != NULL);
  g_object_get(buffer, "text", &shown, NULL);
  if (!output || g_str_equal(shown, output))
    return;
  gtk_text_buffer_set_text(buffer, output, -1);
  cs_scroll_to_end(self->output);
}

static void
update(CsProgramPage *self)
{
  const CsProgramView *shown = cs_program_get_view(self->program);
  CsProgramState state = cs_program_get_state(self->program);
  gboolean is_waiting = state != CS_PROGRAM_RESTING && cs_program_awaits_copies(self->program);
  GtkWidget *widget = GTK_WIDGET(self);

  if (shown)
    show_answer(self, shown);
  show_output(self, cs_program_get_output(self->program));
  cs_show_notice(self->problem, self->problem, g_strdup(cs_program_get_problem(self->program)));
  adw_status_page_set_title(self->waiting, state == CS_PROGRAM_PREPARING
                                               ? _("Measuring the curves…")
                                               : _("Waiting for the program to use the GPU…"));
  cs_show_page_of(self->stack, is_waiting ? (gpointer)self->waiting
                               : shown    ? (gpointer)self->plot
                                          : self->ways);
  gtk_widget_action_set_enabled(widget, "program.example", state == CS_PROGRAM_RESTING);
  gtk_widget_action_set_enabled(widget, "program.forget-before", shown && shown->before);
}

static void
on_row_selected(CsProgramPage *self, GtkListBoxRow *row)
{
  if (row && !self->is_filling)
    cs_program_choose(self->program, (guint)gtk_list_box_row_get_index(row));
}

/* Actions */

static void
on_example(GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr(GInputStream) packed = g_resources_open_stream(CS_RESOURCES "example.json.gz", 0, NULL);
  g_autoptr(GInputStream) stream = cs_file_unpack(packed);
  g_autoptr(CsTrace) trace = NULL;

  g_ptr_array_unref(cs_import(stream, 0, _("Example: train.py"),
                              &(CsImportOptions){cs_experiments, .trace = &trace}, NULL));

  g_autoptr(CsProfile) profile = cs_profile_new(trace);
  cs_program_show(CS_PROGRAM_PAGE(widget)->program, profile, FALSE);
}

static void
on_forget_before(GtkWidget *widget, const char *action, GVariant *parameter)
{
  cs_program_forget_before(CS_PROGRAM_PAGE(widget)->program);
}

static void
on_demonstrate(GtkWidget *widget, const char *action, GVariant *index)
{
  CsProgramPage *self = CS_PROGRAM_PAGE(widget);
  const CsFinding *finding =
      cs_diagnosis_at(cs_program_get_view(self->program)->diagnosis, g_variant_get_uint32(index));
  CsValues values;
  const CsExperiment *experiment = cs_finding_demonstrate(finding, cs_experiments, &values);

  if (experiment) {
    cs_session_show(self->session, experiment, values);
    cs_action_set(cs_window_of(self), "program", FALSE);
  } else {
    cs_action_set(cs_window_of(self), "check", TRUE);
  }
}

/* The object */

static void
cs_program_page_finalize(GObject *object)
{
  g_clear_object(&CS_PROGRAM_PAGE(object)->program);
  G_OBJECT_CLASS(cs_program_page_parent_class)->finalize(object);
}

static void
cs_program_page_class_init(CsProgramPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = cs_program_page_finalize;
  g_type_ensure(CS_TYPE_PROGRAM_PLOT);
  g_type_ensure(CS_TYPE_RECORD_BAR);
  gtk_widget_class_install_action(widget_class, "program.example", NULL, on_example);
  gtk_widget_class_install_action(widget_class, "program.forget-before", NULL, on_forget_before);
  gtk_widget_class_install_action(widget_class, "program.demonstrate", "u", on_demonstrate);
  gtk_widget_class_set_template_from_resource(widget_class, CS_RESOURCES "cs-program-page.ui");
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, bar);
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, problem);
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, stack);
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, ways);
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, waiting);
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, spinner);
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, headline);
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, summary);
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, headings);
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, findings);
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, plot);
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, output_pane);
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, output);
  gtk_widget_class_bind_template_callback(widget_class, on_row_selected);
}

static void
add_way(CsProgramPage *self, const char *heading, const char *code)
{
  cs_add_label(self->ways, heading, "dim-label", "margin-top", 8, NULL);
  cs_add_label(self->ways, code, "code", "selectable", TRUE, NULL);
}

static void
cs_program_page_init(CsProgramPage *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  add_way(self, _("To get a trace on another machine:"),
          "copyscope-cli record -o trace.json.gz -- python train.py");
  add_way(self, _("From PyTorch:"),
          "with torch.profiler.profile(with_stack=True) as profile:\n"
          "    step()\n"
          "profile.export_chrome_trace(\"trace.json\")");
  add_way(self, _("From Nsight Systems:"), "nsys profile --export sqlite ./program");
  cs_spin_while_shown(self->spinner);
  adw_bin_set_child(self->headings, cs_finding_headings_new());
}

void
cs_program_page_set_session(CsProgramPage *self, CsSession *session)
{
  self->session = session;
  self->program = cs_program_new(cs_session_get_lab(session), cs_experiments);
  cs_record_bar_set_program(self->bar, self->program);
  cs_program_plot_set_program(self->plot, self->program);
  cs_connect_while(self, self->program, "diagnosed", G_CALLBACK(show_findings), self);
  cs_connect_while(self, self->program, "changed", G_CALLBACK(update), self);
  update(self);
}

CsProgram *
cs_program_page_get_program(CsProgramPage *self)
{
  return self->program;
}
