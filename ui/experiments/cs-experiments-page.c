#include "cs-experiments-page.h"

#include "cs-controls.h"
#include "cs-explanation-view.h"
#include "cs-glue.h"
#include "cs-large-type.h"
#include "cs-player.h"
#include "cs-plot-view.h"
#include "cs-readouts.h"
#include "cs-references-view.h"
#include "cs-status.h"
#include "cs-table-view.h"

#include <glib/gi18n.h>

struct _CsExperimentsPage {
  AdwBin parent_instance;

  CsSession *session;
  CsLab *lab;
  GActionMap *actions;
  CsRefresh refresh;
  CsPlayer *player;        /* while it plays */
  CsLargeType *large_type; /* while presenting */

  GtkProgressBar *progress;
  GtkLabel *problem_notice;
  GtkLabel *question;
  GtkWidget *extras;
  GtkWidget *play_button;
  GtkWidget *reset_button;
  GtkStack *pages;
  CsControls *controls;
  CsReferencesView *references;
  CsExplanationView *explanation;
  CsReadouts *readouts;
  CsPlotView *plot;
  CsTableView *table;
};

G_DEFINE_FINAL_TYPE(CsExperimentsPage, cs_experiments_page, ADW_TYPE_BIN)

static void
refresh(GtkWidget *widget)
{
  CsExperimentsPage *self = CS_EXPERIMENTS_PAGE(widget);

  cs_lab_await_answer(self->lab);

  const CsReading *reading = cs_session_get_reading(self->session);
  CsReading answered = cs_session_get_answered_reading(self->session);
  gboolean shows_table = gtk_stack_get_visible_child(self->pages) == GTK_WIDGET(self->table);

  gtk_progress_bar_set_fraction(self->progress, cs_lab_get_progress(self->lab));
  gtk_widget_set_visible(GTK_WIDGET(self->progress),
                         cs_lab_get_state(self->lab) == CS_LAB_MEASURING);
  cs_show_notice(self->problem_notice, cs_status_describe_problem(self->session));
  gtk_label_set_text(self->question, _(reading->experiment->question));
  cs_readouts_show(self->readouts, reading, &answered);
  cs_explanation_view_show(self->explanation, &answered);
  if (shows_table)
    cs_table_view_refresh(self->table);
  else
    cs_plot_view_refresh(self->plot);
  gtk_widget_set_visible(self->reset_button, !shows_table && cs_plot_view_is_altered(self->plot));
  if (self->large_type)
    cs_large_type_update(self->large_type);
}

static void
queue_refresh(CsExperimentsPage *self)
{
  cs_refresh_queue(&self->refresh);
}

static void
on_changed(CsExperimentsPage *self)
{
  gboolean is_open = cs_lab_get_provenance(self->lab) != NULL;
  gboolean can_measure = cs_lab_can_measure(self->lab);

  cs_action_enable(self->actions, "pause", can_measure);
  cs_action_enable(self->actions, "continuous", can_measure);
  cs_action_enable(self->actions, "measure-again", can_measure);
  cs_action_enable(self->actions, "keep-reference", is_open);
  cs_action_enable(self->actions, "play", is_open);
  cs_action_show(self->actions, "pause", cs_lab_get_state(self->lab) == CS_LAB_PAUSED);
  queue_refresh(self);
}

/* Actions */

static void
turn_off(CsExperimentsPage *self, const char *action)
{
  g_action_group_change_action_state(G_ACTION_GROUP(self->actions), action,
                                     g_variant_new_boolean(FALSE));
}

static void
on_pause(GSimpleAction *action, GVariant *state, gpointer data)
{
  cs_lab_set_paused(CS_EXPERIMENTS_PAGE(data)->lab, g_variant_get_boolean(state));
}

static void
on_continuous(GSimpleAction *action, GVariant *state, gpointer data)
{
  g_simple_action_set_state(action, state);
  cs_lab_set_continuous(CS_EXPERIMENTS_PAGE(data)->lab, g_variant_get_boolean(state));
}

static void
on_measure_again(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cs_lab_measure_again(CS_EXPERIMENTS_PAGE(data)->lab);
}

static void
on_keep_reference(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CsSession *session = CS_EXPERIMENTS_PAGE(data)->session;

  cs_reference_list_keep(cs_session_get_references(session), cs_session_copy_curves(session));
}

static void
on_table(GSimpleAction *action, GVariant *state, gpointer data)
{
  CsExperimentsPage *self = data;

  g_simple_action_set_state(action, state);
  gtk_stack_set_visible_child_name(self->pages, g_variant_get_boolean(state) ? "table" : "plots");
  turn_off(self, "check");
  queue_refresh(self);
}

static void
on_reset_view(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cs_plot_view_reset(CS_EXPERIMENTS_PAGE(data)->plot);
}

static void
on_focus_plot(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  turn_off(data, "table");
  gtk_widget_grab_focus(GTK_WIDGET(CS_EXPERIMENTS_PAGE(data)->plot));
}

static void
stop_playing(gpointer data)
{
  turn_off(data, "play");
}

static void
on_play(GSimpleAction *action, GVariant *state, gpointer data)
{
  CsExperimentsPage *self = data;

  g_simple_action_set_state(action, state);
  g_clear_pointer(&self->player, cs_player_free);
  if (!g_variant_get_boolean(state))
    return;
  gtk_widget_grab_focus(self->play_button);
  self->player = cs_player_new(self->session, stop_playing, self);
}

/* Playing would overwrite what is being typed. */
static void
on_focus_moved(CsExperimentsPage *self, GParamSpec *property, GtkRoot *window)
{
  if (self->player && GTK_IS_EDITABLE(gtk_root_get_focus(window)))
    stop_playing(self);
}

static void
on_axis_changed(CsExperimentsPage *self, gboolean is_log)
{
  cs_plot_view_set_log_rates(self->plot, is_log);
}

/* The object */

/* A window can outlive its time on screen, while a file is still being read. */
static void
cs_experiments_page_unrealize(GtkWidget *widget)
{
  g_clear_pointer(&CS_EXPERIMENTS_PAGE(widget)->player, cs_player_free);
  g_clear_pointer(&CS_EXPERIMENTS_PAGE(widget)->large_type, cs_large_type_free);
  GTK_WIDGET_CLASS(cs_experiments_page_parent_class)->unrealize(widget);
}

static void
cs_experiments_page_finalize(GObject *object)
{
  g_clear_object(&CS_EXPERIMENTS_PAGE(object)->session);
  G_OBJECT_CLASS(cs_experiments_page_parent_class)->finalize(object);
}

static void
cs_experiments_page_class_init(CsExperimentsPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = cs_experiments_page_finalize;
  widget_class->unrealize = cs_experiments_page_unrealize;

  g_type_ensure(CS_TYPE_CONTROLS);
  g_type_ensure(CS_TYPE_EXPLANATION_VIEW);
  g_type_ensure(CS_TYPE_PLOT_VIEW);
  g_type_ensure(CS_TYPE_READOUTS);
  g_type_ensure(CS_TYPE_REFERENCES_VIEW);
  g_type_ensure(CS_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/copyscope/CopyScope/cs-experiments-page.ui");
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, progress);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, problem_notice);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, question);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, extras);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, play_button);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, reset_button);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, pages);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, controls);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, references);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, explanation);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, readouts);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, plot);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, table);
  gtk_widget_class_bind_template_callback(widget_class, on_axis_changed);
  gtk_widget_class_bind_template_callback(widget_class, queue_refresh);
}

static void
cs_experiments_page_init(CsExperimentsPage *self)
{
  self->refresh = (CsRefresh){GTK_WIDGET(self), refresh};
  gtk_widget_init_template(GTK_WIDGET(self));
}

void
cs_experiments_page_set_session(CsExperimentsPage *self, CsSession *session, GActionMap *actions)
{
  static const GActionEntry entries[] = {
      {"pause", .state = "false", .change_state = on_pause},
      {"continuous", .state = "false", .change_state = on_continuous},
      {"measure-again", on_measure_again},
      {"keep-reference", on_keep_reference},
      {"table", .state = "false", .change_state = on_table},
      {"reset-view", on_reset_view},
      {"focus-plot", on_focus_plot},
      {"play", .state = "false", .change_state = on_play},
  };

  self->session = g_object_ref(session);
  self->lab = cs_session_get_lab(session);
  self->actions = actions;
  g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), self);
  cs_controls_set_session(self->controls, session);
  cs_plot_view_set_session(self->plot, session);
  cs_references_view_set_list(self->references, cs_session_get_references(session));
  cs_table_view_set_session(self->table, session);

  cs_connect_while(self, session, "changed", G_CALLBACK(on_changed), self);
  cs_connect_while(self, adw_style_manager_get_default(), "notify", G_CALLBACK(queue_refresh),
                   self);
  cs_connect_while(self, gtk_widget_get_root(GTK_WIDGET(self)), "notify::focus-widget",
                   G_CALLBACK(on_focus_moved), self);
  on_changed(self);
}

const CsView *
cs_experiments_page_get_view(CsExperimentsPage *self)
{
  return cs_plot_view_get_view(self->plot);
}

void
cs_experiments_page_set_switches(CsExperimentsPage *self, gboolean counts_traffic,
                                 gboolean has_log_rates)
{
  cs_controls_set_switches(self->controls, counts_traffic, has_log_rates);
}

void
cs_experiments_page_set_presenting(CsExperimentsPage *self, gboolean is_presenting)
{
  g_clear_pointer(&self->large_type, cs_large_type_free);
  if (is_presenting) {
    /* So that Space plays. */
    gtk_widget_grab_focus(self->play_button);
    self->large_type = cs_large_type_new(GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self))));
  }
  gtk_widget_set_visible(self->extras, !is_presenting);
  cs_controls_set_brief(self->controls, is_presenting);
  queue_refresh(self);
}
