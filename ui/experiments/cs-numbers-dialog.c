#include "cs-numbers-dialog.h"

#include "cs-actions.h"
#include "cs-error.h"
#include "cs-experiments.h"
#include "cs-import.h"
#include "cs-signals.h"
#include "cs-units.h"
#include "cs-widgets.h"

/* The text is read again after every key. */
#define MAX_TEXT_BYTES (64 << 10)

/* A figure that is no longer is its own name. */
#define MAX_NAME_LENGTH 40

struct _CsNumbersDialog {
  AdwWindow parent_instance;

  CsSession *session;
  GPtrArray *sets; /* what the text holds, or NULL */

  GtkTextView *text;
  GtkListBox *questions;
  AdwComboRow *rows[CS_N_ASKS];
  GtkLabel *status;
  GtkWidget *add;
};

G_DEFINE_FINAL_TYPE(CsNumbersDialog, cs_numbers_dialog, ADW_TYPE_WINDOW)

static GPtrArray *
read_text(const char *text, CsAnswers *answers, GError **error)
{
  gboolean is_name = !strchr(text, '\n') && g_utf8_strlen(text, -1) <= MAX_NAME_LENGTH;

  if (strlen(text) <= MAX_TEXT_BYTES)
    return cs_import_typed(text, is_name ? cs_view_text(text) : _("Your numbers"),
                           &(CsImportOptions){cs_experiments, .answers = answers}, error);
  cs_fail(error, _("This is more than 64 KiB of text. Save it as a file, and use Add Reference."));
  return NULL;
}

gboolean
cs_numbers_dialog_wants(const char *text)
{
  CsAnswers answers = {0};
  g_autoptr(GPtrArray) sets = read_text(text, &answers, NULL);

  return answers.asked || (sets && cs_runs_at(sets, 0)->provenance.tool == CS_TOOL_TABLE);
}

/* How it was understood, so that a wrong reading is seen before it is drawn. */
static char *
describe(const GPtrArray *sets)
{
  const CsRun *first = sets->pdata[0];
  const CsPoint *point = first->rows->len > 0 ? cs_run_row(first, 0)->point : NULL;
  g_autoptr(CsTexts) t = cs_texts_new();
  GString *text = g_string_new(NULL);
  guint count = 0;

  for (guint i = 0; i < sets->len; i++)
    count += cs_runs_at(sets, i)->rows->len;
  cs_add_sentence(text, ngettext("%u figure.", "%u figures.", count), count);
  if (point && cs_point_has_value(point) && point->key.bytes > 0)
    cs_add_sentence(text,
                    count == 1 ? _("It is %s in %s, or %s.") : _("The first is %s in %s, or %s."),
                    cs_keep(t, cs_format_bytes((double)point->key.bytes)),
                    cs_keep(t, cs_format_seconds(point->seconds.median)),
                    cs_keep(t, cs_format_rate(cs_point_rate(point))));
  for (guint i = 0; i < first->notes->len; i++)
    cs_add_sentence(text, "%s", (const char *)first->notes->pdata[i]);
  return g_string_free(text, FALSE);
}

static void
refresh(CsNumbersDialog *self)
{
  g_autofree char *text = NULL;
  g_autoptr(GError) error = NULL;
  CsAnswers answers = {0};
  gboolean lacks_answer = FALSE;

  g_object_get(gtk_text_view_get_buffer(self->text), "text", &text, NULL);
  for (guint i = 0; i < CS_N_ASKS; i++)
    answers.given[i] = adw_combo_row_get_selected(self->rows[i]);
  g_clear_pointer(&self->sets, g_ptr_array_unref);
  self->sets = *g_strstrip(text) ? read_text(text, &answers, &error) : NULL;

  for (guint i = 0; i < CS_N_ASKS; i++) {
    gtk_widget_set_visible(GTK_WIDGET(self->rows[i]), (answers.asked & CS_BIT(i)) != 0);
    lacks_answer |= answers.asked & CS_BIT(i) && answers.given[i] == 0 && i < CS_ASK_DIRECTION;
  }
  gtk_widget_set_visible(GTK_WIDGET(self->questions), answers.asked != 0);
  gtk_widget_set_sensitive(self->add, self->sets && !lacks_answer);
  cs_set_class(self->status, "error", error && !lacks_answer);

  g_autofree char *reading = self->sets ? describe(self->sets) : NULL;
  cs_show_prose(self->status, lacks_answer ? _("Choose an answer above.")
                              : error      ? error->message
                                           : reading);
}

static void
on_add(CsNumbersDialog *self)
{
  GtkWindow *parent = gtk_window_get_transient_for(GTK_WINDOW(self));

  for (guint i = 0; i < self->sets->len; i++)
    cs_runs_at(self->sets, i)->is_unsaved = TRUE;
  cs_session_add_references(self->session, self->sets, cs_experiment_of_copies(cs_experiments));
  /* Each of these would hide the curves. */
  for (const char *const *name =
           (const char *const[]){"check", "table", "compare", "continuous", NULL};
       *name; name++)
    cs_action_set(parent, *name, FALSE);
  gtk_window_destroy(GTK_WINDOW(self));
}

/* After a single figure, Enter adds it. In a table it begins a row. */
static gboolean
on_key(CsNumbersDialog *self, guint key, guint code, GdkModifierType held)
{
  if ((key != GDK_KEY_Return && key != GDK_KEY_KP_Enter) || held & GDK_SHIFT_MASK ||
      gtk_text_buffer_get_line_count(gtk_text_view_get_buffer(self->text)) > 1 ||
      !gtk_widget_get_sensitive(self->add))
    return GDK_EVENT_PROPAGATE;
  on_add(self);
  return GDK_EVENT_STOP;
}

static void
add_question(CsNumbersDialog *self, CsAsk ask)
{
  const CsQuestion *question = &cs_questions[ask];
  g_autoptr(GtkStringList) answers = gtk_string_list_new(NULL);

  for (const char *const *answer = question->answers; *answer; answer++)
    gtk_string_list_append(answers, _(*answer));
  self->rows[ask] =
      g_object_new(ADW_TYPE_COMBO_ROW, "title", _(question->question), "model", answers, NULL);
  adw_combo_row_set_selected(self->rows[ask], question->usual);
  cs_connect_while(self, self->rows[ask], "notify::selected", G_CALLBACK(refresh), self);
  gtk_list_box_append(self->questions, GTK_WIDGET(self->rows[ask]));
}

static void
cs_numbers_dialog_finalize(GObject *object)
{
  g_clear_pointer(&CS_NUMBERS_DIALOG(object)->sets, g_ptr_array_unref);
  G_OBJECT_CLASS(cs_numbers_dialog_parent_class)->finalize(object);
}

static void
cs_numbers_dialog_class_init(CsNumbersDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = cs_numbers_dialog_finalize;
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource(widget_class, CS_RESOURCES "cs-numbers-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, CsNumbersDialog, text);
  gtk_widget_class_bind_template_child(widget_class, CsNumbersDialog, questions);
  gtk_widget_class_bind_template_child(widget_class, CsNumbersDialog, status);
  gtk_widget_class_bind_template_child(widget_class, CsNumbersDialog, add);
  gtk_widget_class_bind_template_callback(widget_class, on_add);
  gtk_widget_class_bind_template_callback(widget_class, on_key);
}

static void
cs_numbers_dialog_init(CsNumbersDialog *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  for (CsAsk ask = 0; ask < CS_N_ASKS; ask++)
    add_question(self, ask);
  cs_connect_while(self, gtk_text_view_get_buffer(self->text), "changed", G_CALLBACK(refresh),
                   self);
  refresh(self);
}

void
cs_numbers_dialog_present(GtkWindow *parent, CsSession *session, const char *text)
{
  CsNumbersDialog *self = g_object_new(CS_TYPE_NUMBERS_DIALOG, "transient-for", parent, NULL);

  self->session = session;
  gtk_text_buffer_set_text(gtk_text_view_get_buffer(self->text), text, -1);
  gtk_widget_grab_focus(GTK_WIDGET(self->text));
  gtk_window_present(GTK_WINDOW(self));
}
