#include "cs-plot-pointer.h"

#include "cs-hover.h"
#include "cs-plot-actions.h"

#include <math.h>

#define DRAG_THRESHOLD 5
#define ZOOM_PER_CLICK 1.25
#define TOUCHPAD_PIXELS_PER_CLICK 25

static CsHit
hit_at(CsPlot *self, double x, double y)
{
  return cs_layout_hit(cs_plot_get_layout(self), x, y);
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
on_motion(CsPlot *self, double x, double y)
{
  CsHit hit = hit_at(self, x, y);
  double cursor = 0;

  self->pointer_x = x;
  self->pointer_y = y;
  if (self->drag.kind > CS_DRAG_PENDING)
    return;
  if (hit.axes == CS_AXIS_BOTH)
    cursor = is_on_curves(hit) ? cs_hover_snap(hit.at, x) : 1;
  cs_plot_move_cursor(self, hit.at ? (guint)(hit.at - self->layout->panels) : self->panel, cursor);
  gtk_widget_set_cursor_from_name(self->widget, cursor_name(hit));
}

/* GTK also reports a pointer that has not moved, which must not take the cursor from the keys. */
static void
on_moved(CsPlot *self, double x, double y)
{
  if (x != self->pointer_x || y != self->pointer_y)
    on_motion(self, x, y);
}

static void
on_leave(CsPlot *self)
{
  cs_plot_move_cursor(self, self->panel, 0);
}

static gboolean
on_scroll(CsPlot *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  GdkModifierType held = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll));
  CsHit hit = hit_at(self, self->pointer_x, self->pointer_y);

  if (!is_on_curves(hit))
    return GDK_EVENT_PROPAGATE;
  if (gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_SURFACE)
    dy /= TOUCHPAD_PIXELS_PER_CLICK;

  CsAxes axes = held & GDK_SHIFT_MASK ? CS_AXIS_X : held & GDK_CONTROL_MASK ? CS_AXIS_Y : hit.axes;
  cs_view_zoom(cs_plot_edit(self), hit.at, axes, self->pointer_x, self->pointer_y,
               pow(ZOOM_PER_CLICK, -dy));
  cs_plot_apply(self);
  on_motion(self, self->pointer_x, self->pointer_y);
  return GDK_EVENT_STOP;
}

static void
on_released(CsPlot *self, int presses, double x, double y)
{
  const CsReading *reading = cs_session_get_reading(self->session);
  guint x_param = reading->experiment->x_param;

  if (self->drag.kind > CS_DRAG_PENDING)
    return;
  on_motion(self, x, y);

  CsHit hit = hit_at(self, x, y);
  if (hit.key) {
    cs_plot_edit(self)->hidden_series ^= CS_BIT(hit.key->series);
    cs_plot_apply(self);
  } else if (presses == 1) {
    self->x_before_click = reading->values.of[x_param];
    cs_plot_choose_cursor(self);
  } else if (presses == 2 && is_on_curves(hit)) {
    cs_view_fit(cs_plot_edit(self), hit.at->panel->index, hit.axes);
    cs_session_set_value(self->session, x_param, self->x_before_click);
    cs_plot_apply(self);
  }
}

static void
on_menu_pressed(CsPlot *self, int presses, double x, double y)
{
  on_motion(self, x, y);
  cs_plot_pop_up_menu(self, x, y);
}

static void
on_drag_begin(CsPlot *self, double x, double y)
{
  CsHit hit = hit_at(self, x, y);

  gtk_widget_grab_focus(self->widget);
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
on_drag_update(CsPlot *self, double dx, double dy, GtkGestureDrag *gesture)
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
    gtk_widget_set_cursor_from_name(self->widget, wants_box ? "zoom-in" : "grabbing");
    cs_plot_move_cursor(self, self->panel, 0);
  }

  if (drag->kind == CS_DRAG_PAN) {
    cs_view_pan(cs_plot_edit(self), &drag->at, drag->axes, dx, dy);
    cs_plot_apply(self);
  } else if (drag->kind == CS_DRAG_BOX) {
    gtk_gesture_drag_get_start_point(gesture, &x, &y);
    drag->box = box_within(&drag->at.plot, x, y, dx, dy);
    gtk_widget_queue_draw(self->widget);
  }
}

static void
on_drag_end(CsPlot *self)
{
  CsDrag *drag = &self->drag;
  CsDragKind kind = drag->kind;

  drag->kind = CS_DRAG_NONE;
  if (kind == CS_DRAG_BOX && MIN(drag->box.width, drag->box.height) >= DRAG_THRESHOLD)
    cs_view_zoom_to(cs_plot_edit(self), &drag->at, &drag->box);
  if (kind > CS_DRAG_PENDING) {
    cs_plot_apply(self);
    on_motion(self, self->pointer_x, self->pointer_y);
  }
}

static gpointer
add(CsPlot *self, gpointer controller)
{
  gtk_widget_add_controller(self->widget, controller);
  return controller;
}

void
cs_plot_add_pointer(CsPlot *self)
{
  gpointer motion = add(self, gtk_event_controller_motion_new());
  gpointer scroll =
      add(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL));
  gpointer click = add(self, gtk_gesture_click_new());
  gpointer menu = add(self, gtk_gesture_click_new());
  gpointer drag = add(self, gtk_gesture_drag_new());

  gtk_gesture_single_set_button(menu, GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_moved), self);
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
  g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scroll), self);
  g_signal_connect_swapped(click, "released", G_CALLBACK(on_released), self);
  g_signal_connect_swapped(menu, "pressed", G_CALLBACK(on_menu_pressed), self);
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
}
