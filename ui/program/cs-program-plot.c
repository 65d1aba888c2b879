#include "cs-program-plot.h"

#include "cs-paint.h"
#include "cs-signals.h"

#include <math.h>

#define MARGIN 8.0
#define ZOOM_PER_CLICK 1.4
#define PAN_PER_KEY 0.2

/* A click may slip by so many pixels. */
#define LEAST_DRAG 3

struct _CsProgramPlot {
  CsPlot parent_instance;

  CsProgram *program;
  CsTimelineMap map;
  double dragged_x; /* so far */
};

G_DEFINE_FINAL_TYPE(CsProgramPlot, cs_program_plot, CS_TYPE_PLOT)

static CsProgramView *
get_view(CsProgramPlot *self)
{
  return cs_program_get_view(self->program);
}

/* Without a height it is only measured. */
static double
paint(cairo_t *cr, PangoContext *context, const CsFigure *figure, double width, double height,
      const CsTheme *theme)
{
  CsProgramPlot *self = (CsProgramPlot *)figure->subject;
  CsSheet sheet = {{cr, theme, 1}, context, MARGIN, width - 2 * MARGIN, MARGIN / 2};
  double spare = height - gtk_drawing_area_get_content_height(GTK_DRAWING_AREA(self));
  CsTimelineMap map;

  cs_timeline_paint(&sheet, get_view(self), NULL, MAX(spare, 0), height > 0 ? &self->map : &map);
  if (height > 0 && gtk_widget_has_visible_focus(GTK_WIDGET(self)))
    cs_paint_focus(cr, &(CsRect){1, 1, width - 2, sheet.y + 2}, theme);
  return sheet.y + MARGIN / 2;
}

static void
update(CsProgramPlot *self)
{
  CsFigure *figure = get_view(self) ? cs_figure_new(self) : NULL;

  if (figure)
    figure->painter = paint;
  self->map.n_places = 0;
  cs_plot_set_figure(CS_PLOT(self), figure);
}

/* Magnifies around a share of the timeline's width, and then moves by another. */
static void
move(CsProgramPlot *self, double factor, double around, double shift)
{
  CsProgramView *shown = get_view(self);
  double length = shown->range.end - shown->range.start;
  double from = shown->range.start + length * (around - around / factor + shift);

  cs_program_view_zoom(shown, (CsTimeRange){from, from + length / factor});
  cs_program_touch(self->program);
}

static void
show_step(CsProgramPlot *self, int shift)
{
  cs_program_view_show_step(get_view(self), (guint)MAX((int)get_view(self)->step + shift, 0));
  cs_program_touch(self->program);
}

static gboolean
zoom(gpointer data, double x, double y, double clicks, GdkModifierType held)
{
  CsProgramPlot *self = data;
  CsRect plot = self->map.plot;

  if (!cs_rect_contains(&plot, x, y))
    return FALSE;
  move(self, pow(ZOOM_PER_CLICK, clicks), (x - plot.x) / plot.width, 0);
  return TRUE;
}

static gboolean
on_tooltip(CsProgramPlot *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  guint finding = CS_NONE;
  g_autofree char *text = cs_timeline_describe(get_view(self), &self->map, x, y, &finding);

  gtk_tooltip_set_text(tooltip, text);
  return text && !by_keyboard;
}

static void
on_pressed(CsProgramPlot *self, int presses)
{
  self->dragged_x = 0;
  gtk_widget_grab_focus(GTK_WIDGET(self));
  if (presses == 2)
    show_step(self, 0);
}

static void
on_released(CsProgramPlot *self, int presses, double x, double y)
{
  guint finding = CS_NONE;

  g_free(cs_timeline_describe(get_view(self), &self->map, x, y, &finding));
  if (presses > 1 || self->dragged_x != 0 || finding == CS_NONE)
    return;
  cs_program_view_mark(get_view(self), finding);
  cs_program_touch(self->program);
}

static void
on_dragged(CsProgramPlot *self, double dx, double dy)
{
  if (self->dragged_x == 0 && fabs(dx) < LEAST_DRAG)
    return;
  move(self, 1, 0, (self->dragged_x - dx) / self->map.plot.width);
  self->dragged_x = dx;
}

static gboolean
on_key(CsProgramPlot *self, guint key)
{
  if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_minus)
    move(self, key == GDK_KEY_minus ? 0.5 : 2, 0.5, 0);
  else if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    move(self, 1, 0, key == GDK_KEY_Left ? -PAN_PER_KEY : PAN_PER_KEY);
  else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    show_step(self, key == GDK_KEY_Page_Up ? -1 : 1);
  else if (key == GDK_KEY_0 || key == GDK_KEY_Home)
    show_step(self, 0);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
cs_program_plot_class_init(CsProgramPlotClass *class)
{
  CS_PLOT_CLASS(class)->zoom = zoom;
}

static void
cs_program_plot_init(CsProgramPlot *self)
{
  gpointer click = cs_listen(self, gtk_gesture_click_new(), "pressed", G_CALLBACK(on_pressed));

  g_signal_connect_swapped(click, "released", G_CALLBACK(on_released), self);
  g_signal_connect(self, "query-tooltip", G_CALLBACK(on_tooltip), NULL);
  g_object_set(self, "focusable", TRUE, "has-tooltip", TRUE, NULL);
  cs_listen(self, gtk_gesture_drag_new(), "drag-update", G_CALLBACK(on_dragged));
  cs_listen(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
}

void
cs_program_plot_set_program(CsProgramPlot *self, CsProgram *program)
{
  self->program = program;
  cs_connect_while(self, program, "changed", G_CALLBACK(update), self);
}

const CsTimelineMap *
cs_program_plot_get_map(CsProgramPlot *self)
{
  return &self->map;
}
