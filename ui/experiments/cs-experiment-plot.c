#include "cs-experiment-plot.h"

#include "cs-actions.h"
#include "cs-comparison-figure.h"
#include "cs-experiment-figure.h"
#include "cs-experiment-plot-private.h"
#include "cs-hover.h"
#include "cs-paint.h"
#include "cs-signals.h"
#include "cs-widgets.h"

#include <math.h>

#define DRAG_THRESHOLD 5
#define ZOOM_PER_CLICK 1.25

G_DEFINE_FINAL_TYPE(CsExperimentPlot, cs_experiment_plot, CS_TYPE_PLOT)

static guint view_changed_signal;

CsView *
cs_experiment_plot_get_view(CsExperimentPlot *self)
{
  const CsExperiment *experiment = cs_session_get_reading(self->session)->experiment;
  CsView *view = cs_session_get_shown_view(self->session);

  if (view->has_log_rates != self->has_log_rates)
    cs_view_set_log_rates(view, experiment, self->has_log_rates);
  return view;
}

/* For a screen reader: the hover card if there is one, and otherwise the cards and every panel at
 * its marker. */
static void
describe(CsExperimentPlot *self)
{
  g_autoptr(GString) text = g_string_new(NULL);

  for (guint i = 0; self->cursor == 0 && i < self->figure->n_cards; i++) {
    const CsCard *card = &self->figure->cards[i];

    cs_add_sentence(text, "%s: %s, %s.", card->label, card->value, card->detail);
  }
  for (guint i = 0; i < self->figure->n_panels; i++) {
    const CsPanel *panel = &self->figure->panels[i];

    if (self->cursor > 0 && i != self->panel)
      continue;
    g_autofree char *sentence = cs_hover_describe(
        self->figure, panel, self->cursor > 0 ? self->cursor : panel->marker.value);
    cs_add_sentence(text, "%s", sentence);
    if (panel->note && self->cursor == 0)
      cs_add_sentence(text, "%s", panel->note);
  }
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 text->str, -1);
}

/* With `holds_ranges`, the axes only grow. */
static void
make_figure(CsExperimentPlot *self, gboolean holds_ranges)
{
  CsReading reading = *cs_session_get_reading(self->session);
  CsValues answered = cs_session_get_answered_reading(self->session).values;
  CsView view = *cs_experiment_plot_get_view(self);
  gboolean is_presenting = cs_action_is_on(cs_window_of(self), "present");

  reading.answered = &answered;
  /* The sliders and the keys need it. */
  view.hides_marker = FALSE;
  view.is_brief |= is_presenting && !view.is_comparison;
  if (is_presenting && view.is_comparison && view.only_panel == 0)
    view.only_panel = 1;

  CsFigure *figure = cs_viewed_figure_new(&reading, &view);
  /* The panel that was saved alone may have none of its series in this run. */
  if (figure->n_panels == 0) {
    cs_figure_free(figure);
    cs_experiment_plot_get_view(self)->only_panel = view.only_panel = 0;
    figure = cs_experiment_figure_new(&reading, &view);
  }
  /* The window's notice says where saved results are from. */
  if (reading.provenance && reading.provenance->is_recorded && !is_presenting &&
      cs_action_is_on(cs_window_of(self), "notice"))
    figure->caption = "";
  if (self->figure && holds_ranges)
    cs_figure_hold_ranges(figure, self->figure);
  if (self->figure && self->figure->subject != figure->subject)
    self->cursor = 0;
  self->panel = MIN(self->panel, figure->n_panels - 1);
  self->figure = figure;
  cs_plot_set_figure(CS_PLOT(self), figure);
}

void
cs_experiment_plot_apply(CsExperimentPlot *self)
{
  make_figure(self, FALSE);
  g_signal_emit(self, view_changed_signal, 0);
}

void
cs_experiment_plot_move_cursor(CsExperimentPlot *self, guint panel, double x)
{
  if (panel == self->panel && x == self->cursor)
    return;
  self->panel = panel;
  self->cursor = x;
  describe(self);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void
cs_experiment_plot_choose_cursor(CsExperimentPlot *self)
{
  const CsExperiment *experiment = self->figure->subject;
  const CsParam *param = &experiment->params[experiment->x_param];
  double value = round(self->cursor / cs_experiment_position(experiment, 1));

  if (self->cursor > 0 && self->figure->panels[self->panel].n_bars == 0)
    cs_session_set_value(self->session, experiment->x_param,
                         (guint64)CLAMP(value, (double)param->min, (double)param->max));
}

void
cs_experiment_plot_refresh(CsExperimentPlot *self)
{
  CsLabState state = cs_lab_get_state(cs_session_get_lab(self->session));

  make_figure(self, state != CS_LAB_IDLE);
  /* Figures that are still changing would be read out without end. */
  if (state == CS_LAB_IDLE || state == CS_LAB_PAUSED)
    describe(self);
}

double
cs_experiment_plot_get_cursor(CsExperimentPlot *self)
{
  return self->cursor;
}

void
cs_experiment_plot_set_log_rates(CsExperimentPlot *self, gboolean is_log)
{
  self->has_log_rates = is_log;
  cs_experiment_plot_apply(self);
}

void
cs_experiment_plot_turn(CsExperimentPlot *self, int direction)
{
  const CsReading *reading = cs_session_get_reading(self->session);
  const CsExperiment *experiment = reading->experiment;
  CsView *view = cs_experiment_plot_get_view(self);
  int count =
      1 + (view->is_comparison ? CS_COMPARISON_BOTH : (int)cs_experiment_count_panels(experiment));
  gboolean is_repeat = FALSE;

  /* A main plot that stands alone anyway is not shown twice, nor one that a saved run lacks. */
  do {
    view->only_panel = (guint)(((int)view->only_panel + direction + count) % count);
    is_repeat =
        view->only_panel && !view->is_comparison &&
        ((view->only_panel == experiment->brief.panels[0] && !experiment->brief.panels[1]) ||
         !(experiment->panels[view->only_panel - 1].series & ~cs_reading_left_out(reading)));
  } while (is_repeat);
  cs_experiment_plot_apply(self);
}

gboolean
cs_experiment_plot_is_altered(CsExperimentPlot *self)
{
  const CsView *view = cs_experiment_plot_get_view(self);

  for (guint i = 0; i < CS_MAX_PANELS; i++)
    if (view->panels[i].x.max > 0 || view->panels[i].y.max > 0)
      return TRUE;
  return view->hidden_series != 0 || view->only_panel != 0;
}

void
cs_experiment_plot_reset(CsExperimentPlot *self)
{
  CsView *view = cs_experiment_plot_get_view(self);

  for (guint i = 0; i < CS_MAX_PANELS; i++)
    cs_view_fit(view, i, CS_AXIS_BOTH);
  view->hidden_series = 0;
  view->only_panel = 0;
  cs_experiment_plot_apply(self);
}

/* The part that the scrolled window shows. */
static CsRect
visible_part(GtkWidget *widget)
{
  GtkAdjustment *scroll =
      gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(gtk_widget_get_parent(widget)));

  return (CsRect){0, gtk_adjustment_get_value(scroll), gtk_widget_get_width(widget),
                  gtk_adjustment_get_page_size(scroll)};
}

static void
paint_over(gpointer data, cairo_t *cr, const CsTheme *theme)
{
  CsExperimentPlot *self = data;
  const CsLayout *layout = cs_plot_get_layout(data);
  CsRect visible = visible_part(data);

  if (gtk_widget_has_visible_focus(data))
    cs_paint_focus(cr, &layout->panels[self->panel].frame, theme);
  if (self->drag.kind == CS_DRAG_BOX)
    cs_paint_selection(cr, &self->drag.box, theme);
  else if (self->cursor > 0)
    cs_hover_paint(cr, layout, self->figure, self->panel, self->cursor, &visible, theme);
}

/* The pointer */

static CsHit
hit_at(CsExperimentPlot *self, double x, double y)
{
  return cs_layout_hit(cs_plot_get_layout(CS_PLOT(self)), x, y);
}

static gboolean
is_on_curves(CsHit hit)
{
  return hit.at && hit.axes != 0 && hit.at->panel->n_bars == 0;
}

static const char *
cursor_name(CsHit hit)
{
  if (hit.key)
    return "pointer";
  if (!is_on_curves(hit))
    return NULL;
  return hit.axes == CS_AXIS_X ? "ew-resize" : hit.axes == CS_AXIS_Y ? "ns-resize" : "crosshair";
}

static void
hover(gpointer data, double x, double y)
{
  CsExperimentPlot *self = data;
  CsHit hit = hit_at(self, x, y);
  double cursor = 0;

  if (self->drag.kind > CS_DRAG_PENDING)
    return;
  if (hit.axes == CS_AXIS_BOTH)
    cursor = is_on_curves(hit) ? cs_hover_snap(hit.at, x) : 1;
  cs_experiment_plot_move_cursor(
      self, hit.at ? (guint)(hit.at - cs_plot_get_layout(data)->panels) : self->panel, cursor);
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), cursor_name(hit));
}

static void
on_leave(CsExperimentPlot *self)
{
  cs_experiment_plot_move_cursor(self, self->panel, 0);
}

static gboolean
zoom(gpointer self, double x, double y, double clicks, GdkModifierType held)
{
  CsHit hit = hit_at(self, x, y);
  CsAxes axes = held & GDK_SHIFT_MASK ? CS_AXIS_X : held & GDK_CONTROL_MASK ? CS_AXIS_Y : hit.axes;

  if (!is_on_curves(hit))
    return FALSE;
  cs_view_zoom(cs_experiment_plot_get_view(self), hit.at, axes, x, y, pow(ZOOM_PER_CLICK, clicks));
  cs_experiment_plot_apply(self);
  hover(self, x, y);
  return TRUE;
}

static void
on_released(CsExperimentPlot *self, int presses, double x, double y)
{
  const CsReading *reading = cs_session_get_reading(self->session);
  guint x_param = reading->experiment->x_param;

  if (self->drag.kind > CS_DRAG_PENDING)
    return;
  hover(self, x, y);

  CsHit hit = hit_at(self, x, y);
  if (hit.key) {
    cs_experiment_plot_get_view(self)->hidden_series ^= CS_BIT(hit.key->series);
    cs_experiment_plot_apply(self);
  } else if (presses == 1) {
    self->x_before_click = reading->values.of[x_param];
    cs_experiment_plot_choose_cursor(self);
  } else if (presses == 2 && is_on_curves(hit)) {
    cs_view_fit(cs_experiment_plot_get_view(self), hit.at->panel->index, hit.axes);
    cs_session_set_value(self->session, x_param, self->x_before_click);
    cs_experiment_plot_apply(self);
  }
}

static void
on_drag_begin(CsExperimentPlot *self, double x, double y)
{
  CsHit hit = hit_at(self, x, y);

  gtk_widget_grab_focus(GTK_WIDGET(self));
  self->drag = (CsDrag){CS_DRAG_NONE};
  if (!is_on_curves(hit))
    return;
  self->drag = (CsDrag){CS_DRAG_PENDING, hit.axes, *hit.at->panel, *hit.at};
  self->drag.at.panel = &self->drag.panel;
}

static CsRect
box_within(const CsRect *plot, double x, double y, double dx, double dy)
{
  double end_x = CLAMP(x + dx, plot->x, plot->x + plot->width);
  double end_y = CLAMP(y + dy, plot->y, plot->y + plot->height);

  return (CsRect){MIN(x, end_x), MIN(y, end_y), fabs(end_x - x), fabs(end_y - y)};
}

static void
on_drag_update(CsExperimentPlot *self, double dx, double dy, GtkGestureDrag *gesture)
{
  GdkModifierType held =
      gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
  CsDrag *drag = &self->drag;
  double x = 0;
  double y = 0;

  if (drag->kind == CS_DRAG_PENDING && hypot(dx, dy) >= DRAG_THRESHOLD) {
    gboolean wants_box = held & (GDK_SHIFT_MASK | GDK_CONTROL_MASK) && drag->axes == CS_AXIS_BOTH;

    drag->kind = wants_box ? CS_DRAG_BOX : CS_DRAG_PAN;
    gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), wants_box ? "zoom-in" : "grabbing");
    cs_experiment_plot_move_cursor(self, self->panel, 0);
  }

  if (drag->kind == CS_DRAG_PAN) {
    cs_view_pan(cs_experiment_plot_get_view(self), &drag->at, drag->axes, dx, dy);
    cs_experiment_plot_apply(self);
  } else if (drag->kind == CS_DRAG_BOX) {
    gtk_gesture_drag_get_start_point(gesture, &x, &y);
    drag->box = box_within(&drag->at.plot, x, y, dx, dy);
    gtk_widget_queue_draw(GTK_WIDGET(self));
  }
}

static void
on_drag_end(CsExperimentPlot *self)
{
  CsDrag *drag = &self->drag;
  CsDragKind kind = drag->kind;

  drag->kind = CS_DRAG_NONE;
  if (kind == CS_DRAG_BOX && MIN(drag->box.width, drag->box.height) >= DRAG_THRESHOLD)
    cs_view_zoom_to(cs_experiment_plot_get_view(self), &drag->at, &drag->box);
  if (kind > CS_DRAG_PENDING) {
    cs_experiment_plot_apply(self);
    cs_plot_hover_again(CS_PLOT(self));
  }
}

/* The object */

static void
cs_experiment_plot_dispose(GObject *object)
{
  g_clear_pointer(&CS_EXPERIMENT_PLOT(object)->menu, gtk_widget_unparent);
  g_clear_object(&CS_EXPERIMENT_PLOT(object)->actions);
  G_OBJECT_CLASS(cs_experiment_plot_parent_class)->dispose(object);
}

static void
cs_experiment_plot_class_init(CsExperimentPlotClass *class)
{
  G_OBJECT_CLASS(class)->dispose = cs_experiment_plot_dispose;
  CS_PLOT_CLASS(class)->paint_over = paint_over;
  CS_PLOT_CLASS(class)->hover = hover;
  CS_PLOT_CLASS(class)->zoom = zoom;
  view_changed_signal = g_signal_new("view-changed", CS_TYPE_EXPERIMENT_PLOT, G_SIGNAL_RUN_LAST, 0,
                                     NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
cs_experiment_plot_init(CsExperimentPlot *self)
{
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  cs_listen(self, gtk_event_controller_motion_new(), "leave", G_CALLBACK(on_leave));
  cs_listen(self, gtk_gesture_click_new(), "released", G_CALLBACK(on_released));

  gpointer drag = cs_listen(self, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_drag_begin));
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
}

void
cs_experiment_plot_set_session(CsExperimentPlot *self, CsSession *session)
{
  self->session = session;
  make_figure(self, FALSE);
  /* Input must never meet the figure of another experiment. */
  cs_connect_while(self, session, "reset", G_CALLBACK(cs_experiment_plot_apply), self);
}
