#include "cs-program-page.h"

#include "cs-actions.h"
#include "cs-demonstration.h"
#include "cs-dialogs.h"
#include "cs-experiments.h"
#include "cs-files.h"
#include "cs-finding-list.h"
#include "cs-import.h"
#include "cs-program-plot.h"
#include "cs-record-bar.h"
#include "cs-signals.h"
#include "cs-step-bar.h"
#include "cs-units.h"
#include "cs-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

struct _CsProgramPage {
  GtkBox parent_instance;

  CsSession *session;
  CsProgram *program;
  gboolean wants_output;
  gboolean is_setting_step; /* and the user is not */

  CsRecordBar *bar;
  GtkLabel *problem;
  GtkStack *stack;
  GtkBox *ways; /* to get a trace */
  AdwStatusPage *waiting;
  GtkSpinner *spinner;
  GtkLabel *headline;
  GtkLabel *summary;
  CsPlot *step_bar;
  GtkLabel *hints;
  CsFindingList *findings;
  GtkExpander *fold;
  GtkWidget *step_chooser;
  GtkAdjustment *step;
  GtkLabel *step_count;
  GtkButton *whole_run;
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

    cs_add_sentence(text, "%s", fate);
  }
  g_string_append(text, text->len ? "\n" : "");
}

static void
show_answer(CsProgramPage *self, const CsProgramView *shown)
{
  const CsDiagnosis *diagnosis = shown->diagnosis;
  g_autofree char *headline = cs_program_view_write_headline(shown);
  const GPtrArray *notes = diagnosis->profile->notes;
  gboolean is_live = cs_program_get_state(self->program) != CS_PROGRAM_RESTING;
  g_autoptr(GString) text = g_string_new(NULL);

  if (shown->gain)
    add_fates(text, shown->gain->findings);
  g_string_append_printf(text, is_live ? _("Recording “%s”…") : _("From “%s”."),
                         diagnosis->profile->name);
  cs_add_sentence(text, "%s", shown->gain ? diagnosis->headline : diagnosis->extent);
  cs_add_sentence(text, "%s",
                  is_live                                  ? diagnosis->basis
                  : cs_program_awaits_costs(self->program) ? _("Measuring the curves…")
                  : cs_program_is_judging(self->program)   ? _("Judging the trace…")
                                                           : diagnosis->basis);
  for (guint i = 0; i < notes->len; i++)
    cs_add_sentence(text, "%s", (const char *)notes->pdata[i]);
  cs_show_prose(self->headline, headline);
  cs_show_prose(self->summary, text->str);
}

static double
paint_step_bar(cairo_t *cr, PangoContext *context, const CsFigure *figure, double width,
               double height, const CsTheme *theme)
{
  CsSheet sheet = {{cr, theme, 1}, context, 0, width};

  cs_step_bar_paint(&sheet, figure->subject);
  return sheet.y;
}

static void
show_breakdown(CsProgramPage *self)
{
  const CsDiagnosis *diagnosis = cs_program_get_view(self->program)->diagnosis;
  CsFigure *figure = cs_figure_new(diagnosis->profile);

  figure->painter = paint_step_bar;
  cs_plot_set_figure(self->step_bar, figure);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->step_bar), diagnosis->breakdown);
  cs_set_accessible_label(self->step_bar, diagnosis->breakdown);
  cs_show_notice(self->hints, self->hints, *diagnosis->hints ? g_strdup(diagnosis->hints) : NULL);
}

static void
show_step(CsProgramPage *self, const CsProgramView *shown)
{
  const CsSteps *steps = shown->diagnosis->profile->steps;
  g_autofree char *count = g_strdup_printf(_("of %u"), steps->count);

  self->is_setting_step = TRUE;
  gtk_adjustment_configure(self->step, shown->step + 1, 1, steps->count, 1, 10, 0);
  self->is_setting_step = FALSE;
  gtk_label_set_text(self->step_count, count);
  gtk_button_set_label(self->whole_run,
                       cs_program_view_is_within_step(shown) ? _("_Whole Run") : _("_One Step"));
  gtk_widget_set_visible(self->step_chooser, steps->has_loop);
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
  gboolean is_running = state != CS_PROGRAM_RESTING;
  gboolean awaits_copies = is_running && cs_program_awaits_copies(self->program);
  gboolean is_waiting = awaits_copies || (!shown && cs_program_is_judging(self->program));
  const char *problem = cs_program_get_problem(self->program);
  GtkWidget *widget = GTK_WIDGET(self);

  if (shown) {
    show_answer(self, shown);
    show_step(self, shown);
  }
  /* The output makes room for the answer, unless it says what went wrong. */
  if (self->wants_output != (is_running || problem))
    gtk_expander_set_expanded(self->output_pane, self->wants_output ^= TRUE);
  show_output(self, cs_program_get_output(self->program));
  cs_show_notice(self->problem, self->problem, g_strdup(problem));
  adw_status_page_set_title(self->waiting,
                            state == CS_PROGRAM_PREPARING ? _("Measuring the curves…")
                            : awaits_copies ? _("Waiting for the program to use the GPU…")
                                            : _("Judging the trace…"));
  cs_show_page_of(self->stack, is_waiting ? (gpointer)self->waiting
                               : shown    ? (gpointer)self->plot
                                          : self->ways);
  gtk_widget_action_set_enabled(widget, "program.example", state == CS_PROGRAM_RESTING);
  gtk_widget_action_set_enabled(widget, "program.forget-before", shown && shown->before);
}

static void
on_step_chosen(CsProgramPage *self)
{
  if (self->is_setting_step)
    return;
  cs_program_view_show_step(cs_program_get_view(self->program),
                            (guint)gtk_adjustment_get_value(self->step) - 1);
  cs_program_touch(self->program);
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
  cs_program_show(CS_PROGRAM_PAGE(widget)->program, profile, NULL, FALSE);
}

static void
on_forget_before(GtkWidget *widget, const char *action, GVariant *parameter)
{
  cs_program_forget_before(CS_PROGRAM_PAGE(widget)->program);
}

static void
on_whole_run(GtkWidget *widget, const char *action, GVariant *parameter)
{
  CsProgram *program = CS_PROGRAM_PAGE(widget)->program;
  CsProgramView *shown = cs_program_get_view(program);

  if (cs_program_view_is_within_step(shown))
    cs_program_view_zoom(shown, (CsTimeRange){-INFINITY, INFINITY});
  else
    cs_program_view_show_step(shown, shown->step);
  cs_program_touch(program);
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
  g_type_ensure(CS_TYPE_FINDING_LIST);
  g_type_ensure(CS_TYPE_PROGRAM_PLOT);
  g_type_ensure(CS_TYPE_RECORD_BAR);
  gtk_widget_class_install_action(widget_class, "program.example", NULL, on_example);
  gtk_widget_class_install_action(widget_class, "program.forget-before", NULL, on_forget_before);
  gtk_widget_class_install_action(widget_class, "program.whole-run", NULL, on_whole_run);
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
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, step_bar);
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, hints);
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, fold);
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, step_chooser);
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, step);
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, step_count);
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, whole_run);
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, findings);
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, plot);
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, output_pane);
  gtk_widget_class_bind_template_child(widget_class, CsProgramPage, output);
  gtk_widget_class_bind_template_callback(widget_class, on_step_chosen);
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
}

void
cs_program_page_set_session(CsProgramPage *self, CsSession *session)
{
  self->session = session;
  self->program = cs_program_new(cs_session_get_lab(session), cs_experiments);
  cs_record_bar_set_program(self->bar, self->program);
  cs_finding_list_set_program(self->findings, self->program, self->fold);
  cs_program_plot_set_program(self->plot, self->program);
  cs_connect_while(self, self->program, "diagnosed", G_CALLBACK(show_breakdown), self);
  cs_connect_while(self, self->program, "changed", G_CALLBACK(update), self);
  update(self);
}

CsProgram *
cs_program_page_get_program(CsProgramPage *self)
{
  return self->program;
}
