#include "cs-experiments-page.h"

#include "cs-actions.h"
#include "cs-answer-view.h"
#include "cs-changes.h"
#include "cs-controls.h"
#include "cs-experiment-figure.h"
#include "cs-experiment-plot-keys.h"
#include "cs-explain.h"
#include "cs-explanation-view.h"
#include "cs-large-type.h"
#include "cs-numbers-dialog.h"
#include "cs-player.h"
#include "cs-reference-row.h"
#include "cs-signals.h"
#include "cs-status.h"
#include "cs-table-view.h"
#include "cs-timeline.h"
#include "cs-widgets.h"

#include <glib/gi18n.h>

/* A narrower page folds its sidebar away. */
#define UNFOLDED_WIDTH 1100

/* Points come far more often, and every repaint takes a core from the measurement. */
#define TIMELINE_REDRAW_SECONDS 0.25

struct _CsExperimentsPage {
  AdwBin parent_instance;

  CsSession *session;
  CsLab *lab;
  GActionMap *actions;
  CsRefresh refresh;
  CsPlayer *player;          /* while it plays */
  GtkWidget *strip_controls; /* while the sidebar is folded */
  gboolean is_presenting;
  CsTimeline *history;
  double history_drawn_seconds;

  GtkProgressBar *progress;
  GtkLabel *problem_notice;
  AdwFlap *flap;
  GtkLabel *terms;
  GtkLabel *status;
  GtkWidget *strip;
  GtkWidget *strip_button;
  GtkWidget *why_pane;
  GtkWidget *reset_button;
  GtkStack *pages;
  GtkBox *sidebar;
  GtkBox *more;
  GtkWidget *numbers_button;
  GtkListBox *references;
  CsExplanationView *explanation;
  CsExperimentPlot *plot;
  CsTableView *table;
  CsPlot *timeline;
  CsAnswerView *answer;
};

G_DEFINE_FINAL_TYPE(CsExperimentsPage, cs_experiments_page, ADW_TYPE_BIN)

/* Without the sidebar, one slider has a strip of its own above the plots. */
static void
arrange(CsExperimentsPage *self)
{
  int width = gtk_widget_get_width(GTK_WIDGET(self));

  adw_flap_set_fold_policy(self->flap, self->is_presenting || (width > 0 && width < UNFOLDED_WIDTH)
                                           ? ADW_FLAP_FOLD_POLICY_ALWAYS
                                           : ADW_FLAP_FOLD_POLICY_AUTO);
  gboolean is_folded = adw_flap_get_folded(self->flap);
  if (is_folded && !self->strip_controls) {
    self->strip_controls = cs_controls_new(self->session, CS_CONTROLS_STRIP);
    gtk_box_prepend(GTK_BOX(self->strip), self->strip_controls);
  } else if (!is_folded && self->strip_controls) {
    gtk_box_remove(GTK_BOX(self->strip), g_steal_pointer(&self->strip_controls));
  }
  gtk_widget_set_visible(self->strip, is_folded);
  cs_answer_view_set_buttons(self->answer, is_folded, self->is_presenting);
  cs_large_type_fit(self->is_presenting ? GTK_WIDGET(cs_window_of(self)) : NULL);
}

/* The figures at the current setting, against time. */
static void
show_timeline(CsExperimentsPage *self)
{
  const CsReading *reading = cs_session_get_reading(self->session);
  const CsView *view = cs_experiment_plot_get_view(self->plot);
  double now = (double)g_get_monotonic_time() / G_USEC_PER_SEC;

  if (cs_plot_get_figure(self->timeline) &&
      now - self->history_drawn_seconds < TIMELINE_REDRAW_SECONDS)
    return;
  self->history_drawn_seconds = now;
  cs_timeline_add(self->history, reading, now);
  cs_plot_set_figure(self->timeline, cs_timeline_make_figure(self->history, reading, view));
}

static void
show_figures(CsExperimentsPage *self)
{
  gboolean is_table = cs_action_is_on(self->actions, "table");
  gboolean is_timeline =
      !is_table && cs_action_is_on(self->actions, "continuous") && cs_lab_can_measure(self->lab);

  cs_show_page_of(self->pages, is_table      ? (gpointer)self->table
                               : is_timeline ? (gpointer)self->timeline
                                             : self->plot);
  if (is_table)
    cs_table_view_show(self->table, self->session);
  else if (is_timeline)
    show_timeline(self);
  else
    cs_experiment_plot_refresh(self->plot);
  gtk_widget_set_visible(self->reset_button, !is_table && !is_timeline && !self->is_presenting &&
                                                 cs_experiment_plot_is_altered(self->plot));
}

static void
refresh(GtkWidget *widget)
{
  CsExperimentsPage *self = CS_EXPERIMENTS_PAGE(widget);

  cs_lab_await_answer(self->lab);

  const CsReading *reading = cs_session_get_reading(self->session);
  CsReading answered = cs_session_get_answered_reading(self->session);
  g_autoptr(CsExplanation) explanation = cs_reading_explain(&answered);
  g_autoptr(CsChanges) changes =
      cs_action_is_on(self->actions, "compare") ? cs_changes_new_for_reading(reading) : NULL;
  g_autoptr(CsExplanation) verdict = changes ? cs_changes_explain(changes) : NULL;
  g_autofree char *status = cs_status_describe(self->session);

  /* The points that both will have are still to come. */
  if (changes && changes->n_series == 0 && cs_lab_get_state(self->lab) == CS_LAB_MEASURING)
    g_clear_pointer(&verdict->headline, g_free);
  arrange(self);
  gtk_progress_bar_set_fraction(self->progress, cs_lab_get_progress(self->lab));
  gtk_widget_set_visible(GTK_WIDGET(self->progress),
                         cs_lab_get_state(self->lab) == CS_LAB_MEASURING);
  cs_show_notice(self->problem_notice, self->problem_notice,
                 cs_status_describe_problem(self->session));
  gtk_label_set_text(self->status, status ? status : "");
  gtk_label_set_text(self->terms, _(reading->experiment->brief.terms));
  gtk_widget_set_visible(self->numbers_button, reading->experiment->fitted != 0);
  cs_answer_view_show(self->answer, explanation, verdict);
  if (gtk_widget_get_visible(self->why_pane))
    cs_explanation_view_show(self->explanation, reading->experiment, explanation);
  show_figures(self);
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
  const CsExperiment *experiment = cs_session_get_reading(self->session)->experiment;
  const CsView *view = cs_session_get_shown_view(self->session);
  gboolean can_compare = cs_reading_find_base(cs_session_get_reading(self->session)) != NULL;

  if (!can_compare && cs_action_is_on(self->actions, "compare"))
    cs_action_set(self->actions, "compare", FALSE);
  cs_action_enable(self->actions, "compare", can_compare);
  cs_action_enable(self->actions, "pause", can_measure);
  cs_action_enable(self->actions, "continuous", can_measure);
  cs_action_enable(self->actions, "measure-again", can_measure);
  cs_action_enable(self->actions, "keep-reference", is_open);
  cs_action_enable(self->actions, "play", is_open);
  cs_action_enable(self->actions, "counts-traffic", cs_experiment_offers_counting(experiment));
  cs_action_enable(self->actions, "quantity", experiment->fitted && !view->is_comparison);
  cs_action_enable(self->actions, "everything", !view->is_comparison);
  cs_action_show(self->actions, "everything", !view->is_brief);
  g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(self->actions, "quantity")),
                            g_variant_new_string(view->shows_time ? "time" : "throughput"));
  cs_action_show(self->actions, "pause", cs_lab_get_state(self->lab) == CS_LAB_PAUSED);
  queue_refresh(self);
}

/* Actions */

static void
on_pause(GSimpleAction *action, GVariant *state, gpointer data)
{
  cs_lab_set_paused(CS_EXPERIMENTS_PAGE(data)->lab, g_variant_get_boolean(state));
}

static void
on_continuous(GSimpleAction *action, GVariant *state, gpointer data)
{
  CsExperimentsPage *self = data;

  g_simple_action_set_state(action, state);
  cs_plot_set_figure(self->timeline, NULL);
  g_clear_pointer(&self->history, cs_timeline_free);
  self->history = cs_timeline_new();
  cs_lab_set_continuous(self->lab, g_variant_get_boolean(state));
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
on_compare(GSimpleAction *action, GVariant *state, gpointer data)
{
  CsExperimentsPage *self = data;

  g_simple_action_set_state(action, state);
  if (g_variant_get_boolean(state)) {
    cs_action_set(self->actions, "table", FALSE);
    cs_action_set(self->actions, "continuous", FALSE);
  }
  cs_session_set_comparing(self->session, g_variant_get_boolean(state));
}

static void
on_table(GSimpleAction *action, GVariant *state, gpointer data)
{
  CsExperimentsPage *self = data;

  g_simple_action_set_state(action, state);
  cs_action_set(self->actions, "check", FALSE);
  queue_refresh(self);
}

static void
on_references_changed(CsExperimentsPage *self, guint position, guint removed, guint added,
                      GListModel *list)
{
  const GPtrArray *references = cs_session_get_reading(self->session)->references;

  gtk_widget_set_visible(GTK_WIDGET(self->references), g_list_model_get_n_items(list) > 0);
  /* What a trace says is part of the longer explanation. */
  if (added > removed && cs_run_is_trace(references->pdata[position]))
    cs_action_set(self->actions, "why", TRUE);
}

static void
on_log_rates(GSimpleAction *action, GVariant *state, gpointer data)
{
  g_simple_action_set_state(action, state);
  cs_experiment_plot_set_log_rates(CS_EXPERIMENTS_PAGE(data)->plot, g_variant_get_boolean(state));
}

static void
on_quantity(GSimpleAction *action, GVariant *state, gpointer data)
{
  CsSession *session = CS_EXPERIMENTS_PAGE(data)->session;
  const CsExperiment *experiment = cs_session_get_reading(session)->experiment;
  CsView view = *cs_session_get_view(session, experiment);

  cs_view_set_time(&view, experiment, g_str_equal(g_variant_get_string(state, NULL), "time"));
  cs_session_set_view(session, experiment, &view);
}

static void
on_everything(GSimpleAction *action, GVariant *state, gpointer data)
{
  CsSession *session = CS_EXPERIMENTS_PAGE(data)->session;
  const CsExperiment *experiment = cs_session_get_reading(session)->experiment;
  CsView view = *cs_session_get_view(session, experiment);

  view.is_brief = !g_variant_get_boolean(state);
  view.only_panel = 0;
  cs_session_set_view(session, experiment, &view);
}

static void
on_add_numbers(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cs_numbers_dialog_present(cs_window_of(data), CS_EXPERIMENTS_PAGE(data)->session, "");
}

static void
on_counts_traffic(GSimpleAction *action, GVariant *state, gpointer data)
{
  g_simple_action_set_state(action, state);
  cs_session_set_counts_traffic(CS_EXPERIMENTS_PAGE(data)->session, g_variant_get_boolean(state));
}

static void
on_reset_view(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cs_experiment_plot_reset(CS_EXPERIMENTS_PAGE(data)->plot);
}

static void
on_focus_plot(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CsExperimentsPage *self = data;

  cs_action_set(self->actions, "table", FALSE);
  cs_action_set(self->actions, "continuous", FALSE);
  show_figures(self);
  gtk_widget_grab_focus(GTK_WIDGET(self->plot));
}

static void
stop_playing(gpointer data)
{
  cs_action_set(CS_EXPERIMENTS_PAGE(data)->actions, "play", FALSE);
}

static void
on_play(GSimpleAction *action, GVariant *state, gpointer data)
{
  CsExperimentsPage *self = data;

  g_simple_action_set_state(action, state);
  g_clear_pointer(&self->player, cs_player_free);
  if (!g_variant_get_boolean(state))
    return;
  if (GTK_IS_EDITABLE(gtk_window_get_focus(cs_window_of(self))))
    gtk_widget_grab_focus(GTK_WIDGET(self->plot));
  self->player = cs_player_new(self->session, stop_playing, self);
}

/* Playing would overwrite what is being typed. */
static void
on_focus_moved(CsExperimentsPage *self, GParamSpec *property, GtkRoot *window)
{
  if (self->player && GTK_IS_EDITABLE(gtk_root_get_focus(window)))
    stop_playing(self);
}

/* Clickers send the page keys, wherever the focus is. An open list keeps its own. */
static gboolean
on_key(CsExperimentsPage *self, guint key)
{
  GtkWidget *focus = gtk_window_get_focus(cs_window_of(self));

  if (!self->is_presenting || (focus && gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER)))
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_Page_Down || key == GDK_KEY_Page_Up)
    cs_step_x(self->session, key == GDK_KEY_Page_Down ? 1 : -1);
  else if (key == GDK_KEY_Down || key == GDK_KEY_Up)
    cs_experiment_plot_turn(self->plot, key == GDK_KEY_Down ? 1 : -1);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

/* The object */

/* A window can outlive its time on screen, while a file is still being read. */
static void
cs_experiments_page_unrealize(GtkWidget *widget)
{
  g_clear_pointer(&CS_EXPERIMENTS_PAGE(widget)->player, cs_player_free);
  cs_large_type_fit(NULL);
  GTK_WIDGET_CLASS(cs_experiments_page_parent_class)->unrealize(widget);
}

static void
cs_experiments_page_finalize(GObject *object)
{
  g_clear_pointer(&CS_EXPERIMENTS_PAGE(object)->history, cs_timeline_free);
  G_OBJECT_CLASS(cs_experiments_page_parent_class)->finalize(object);
}

static void
cs_experiments_page_class_init(CsExperimentsPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = cs_experiments_page_finalize;
  widget_class->unrealize = cs_experiments_page_unrealize;

  g_type_ensure(CS_TYPE_ANSWER_VIEW);
  g_type_ensure(CS_TYPE_EXPLANATION_VIEW);
  g_type_ensure(CS_TYPE_EXPERIMENT_PLOT);
  g_type_ensure(CS_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class, CS_RESOURCES "cs-experiments-page.ui");
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, progress);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, problem_notice);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, flap);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, terms);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, status);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, strip);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, strip_button);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, why_pane);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, reset_button);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, pages);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, sidebar);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, more);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, numbers_button);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, references);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, explanation);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, plot);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, table);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, timeline);
  gtk_widget_class_bind_template_child(widget_class, CsExperimentsPage, answer);
  gtk_widget_class_bind_template_callback(widget_class, queue_refresh);
}

static void
cs_experiments_page_init(CsExperimentsPage *self)
{
  self->refresh = (CsRefresh){GTK_WIDGET(self), refresh};
  gtk_widget_init_template(GTK_WIDGET(self));

  gpointer keys =
      cs_listen(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
}

void
cs_experiments_page_set_session(CsExperimentsPage *self, CsSession *session, GActionMap *actions)
{
  static const GActionEntry entries[] = {
      {"pause", .state = "false", .change_state = on_pause},
      {"continuous", .state = "false", .change_state = on_continuous},
      {"measure-again", on_measure_again},
      {"keep-reference", on_keep_reference},
      {"compare", .state = "false", .change_state = on_compare},
      {"table", .state = "false", .change_state = on_table},
      {"log-rates", .state = "false", .change_state = on_log_rates},
      {"counts-traffic", .state = "false", .change_state = on_counts_traffic},
      {"quantity", NULL, "s", "'throughput'", on_quantity},
      {"everything", .state = "false", .change_state = on_everything},
      {"add-numbers", on_add_numbers},
      {"reset-view", on_reset_view},
      {"focus-plot", on_focus_plot},
      {"play", .state = "false", .change_state = on_play},
  };
  gpointer references = cs_session_get_references(session);

  self->session = session;
  self->lab = cs_session_get_lab(session);
  self->actions = actions;
  g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), self);
  g_autoptr(GPropertyAction) sidebar = g_property_action_new("sidebar", self->flap, "reveal-flap");
  g_autoptr(GPropertyAction) why = g_property_action_new("why", self->why_pane, "visible");
  g_action_map_add_action(actions, G_ACTION(sidebar));
  g_action_map_add_action(actions, G_ACTION(why));
  cs_answer_view_set_session(self->answer, session);
  gtk_box_prepend(self->sidebar, cs_controls_new(session, CS_CONTROLS_MAIN));
  gtk_box_prepend(self->more, cs_controls_new(session, CS_CONTROLS_MORE));
  cs_experiment_plot_set_session(self->plot, session);
  cs_experiment_plot_add_keys(self->plot);
  gtk_list_box_bind_model(self->references, references, cs_reference_row_new, references, NULL);

  cs_connect_while(self, session, "changed", G_CALLBACK(on_changed), self);
  cs_connect_while(self, references, "items-changed", G_CALLBACK(on_references_changed), self);
  cs_connect_while(self, actions, "action-state-changed::notice", G_CALLBACK(queue_refresh), self);
  cs_connect_while(self, adw_style_manager_get_default(), "notify", G_CALLBACK(queue_refresh),
                   self);
  cs_connect_while(self, cs_window_of(self), "notify::default-width", G_CALLBACK(queue_refresh),
                   self);
  cs_connect_while(self, cs_window_of(self), "notify::focus-widget", G_CALLBACK(on_focus_moved),
                   self);
  on_changed(self);
}

void
cs_experiments_page_set_presenting(CsExperimentsPage *self, gboolean is_presenting)
{
  self->is_presenting = is_presenting;
  if (is_presenting) {
    cs_action_set(self->actions, "why", FALSE);
    arrange(self);
    /* So that Space plays. */
    gtk_widget_grab_focus(self->strip_button);
  }
  cs_experiment_plot_apply(self->plot);
}
