#include "cs-answer-view.h"

#include "cs-experiments.h"
#include "cs-signals.h"
#include "cs-snippet-dialog.h"
#include "cs-widgets.h"

#include <glib/gi18n.h>

#define MIN_QUESTION_LENGTH 12

struct _CsAnswerView {
  GtkBox parent_instance;

  CsSession *session;
  guint best_series;
  gboolean shows_verdict;
  int words_width; /* at which their height was reserved */

  GtkDropDown *chooser;
  GtkStringList *questions;
  GtkWidget *sidebar_button;
  GtkOrientable *top;
  GtkWidget *head;
  GtkWidget *tools;
  GtkWidget *words;
  GtkLabel *headline;
  GtkLabel *advice;
};

G_DEFINE_FINAL_TYPE(CsAnswerView, cs_answer_view, GTK_TYPE_BOX)

static const CsExperiment *
current_experiment(CsAnswerView *self)
{
  return cs_session_get_reading(self->session)->experiment;
}

static void
on_reset(CsAnswerView *self)
{
  self->words_width = 0;
  for (guint i = 0; cs_experiments[i]; i++)
    if (cs_experiments[i] == current_experiment(self))
      gtk_drop_down_set_selected(self->chooser, i);
}

static void
on_chosen(CsAnswerView *self)
{
  if (!self->session)
    return;

  const CsExperiment *chosen = cs_experiments[gtk_drop_down_get_selected(self->chooser)];
  if (chosen != current_experiment(self))
    cs_session_set_experiment(self->session, chosen);
}

static void
on_show_code(CsAnswerView *self)
{
  cs_snippet_dialog_present(cs_window_of(self), current_experiment(self), self->best_series);
}

/* The words keep the most lines that they have had, so that the plots stay still in a drag. */
static void
reserve_height(CsAnswerView *self)
{
  int width = gtk_widget_get_width(self->words);
  int height = -1;

  if (width == self->words_width && width > 0)
    gtk_widget_measure(self->words, GTK_ORIENTATION_VERTICAL, width, &height, NULL, NULL, NULL);
  gtk_widget_set_size_request(self->words, -1, height);
  self->words_width = width;
}

/* The buttons go below a question that needs their room. */
static void
fit_question(CsAnswerView *self)
{
  int width = gtk_widget_get_width(GTK_WIDGET(self));
  int head = 0;
  int tools = 0;

  gtk_widget_measure(self->head, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &head, NULL, NULL);
  gtk_widget_measure(self->tools, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &tools, NULL, NULL);
  gboolean fits = width == 0 || head + gtk_box_get_spacing(GTK_BOX(self->top)) + tools <= width;
  gtk_orientable_set_orientation(self->top,
                                 fits ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL);
}

void
cs_answer_view_show(CsAnswerView *self, const CsExplanation *explanation,
                    const CsExplanation *verdict)
{
  const CsExplanation *shown = verdict ? verdict : explanation;
  CsLabState state = cs_lab_get_state(cs_session_get_lab(self->session));
  const char *waiting = state == CS_LAB_OPENING || state == CS_LAB_MEASURING
                            ? _("Measuring…")
                            : _("There are no figures for this setting");

  if (self->shows_verdict != (verdict != NULL))
    self->words_width = 0;
  self->shows_verdict = verdict != NULL;
  cs_show_prose(self->headline, shown->headline ? shown->headline : waiting);
  cs_show_prose(self->advice, shown->advice);
  self->best_series = explanation->best_series;
  fit_question(self);
  reserve_height(self);
}

void
cs_answer_view_set_buttons(CsAnswerView *self, gboolean is_folded, gboolean is_presenting)
{
  gtk_widget_set_visible(self->sidebar_button, is_folded && !is_presenting);
  gtk_widget_set_visible(self->tools, !is_presenting);
}

static void
cs_answer_view_class_init(CsAnswerViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class, CS_RESOURCES "cs-answer-view.ui");
  gtk_widget_class_bind_template_child(widget_class, CsAnswerView, chooser);
  gtk_widget_class_bind_template_child(widget_class, CsAnswerView, questions);
  gtk_widget_class_bind_template_child(widget_class, CsAnswerView, sidebar_button);
  gtk_widget_class_bind_template_child(widget_class, CsAnswerView, top);
  gtk_widget_class_bind_template_child(widget_class, CsAnswerView, head);
  gtk_widget_class_bind_template_child(widget_class, CsAnswerView, tools);
  gtk_widget_class_bind_template_child(widget_class, CsAnswerView, words);
  gtk_widget_class_bind_template_child(widget_class, CsAnswerView, headline);
  gtk_widget_class_bind_template_child(widget_class, CsAnswerView, advice);
  gtk_widget_class_bind_template_callback(widget_class, on_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_show_code);
}

static void
cs_answer_view_init(CsAnswerView *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  cs_chooser_prepare(self->chooser, MIN_QUESTION_LENGTH, -1);
  for (guint i = 0; cs_experiments[i]; i++)
    gtk_string_list_append(self->questions, _(cs_experiments[i]->question));
}

void
cs_answer_view_set_session(CsAnswerView *self, CsSession *session)
{
  self->session = session;
  cs_connect_while(self, session, "reset", G_CALLBACK(on_reset), self);
  on_reset(self);
}
