#include "cs-timeline-view.h"

#include "cs-paint.h"
#include "cs-plot-view.h"
#include "cs-timeline.h"

#include <math.h>

/* Points come far more often, and every repaint takes a core from the measurement. */
#define REDRAW_SECONDS 0.25

struct _CsTimelineView {
  GtkDrawingArea parent_instance;

  CsTimeline *timeline;
  CsFigure *figure;
  double drawn_seconds;
};

G_DEFINE_FINAL_TYPE(CsTimelineView, cs_timeline_view, GTK_TYPE_DRAWING_AREA)

static CsLayout *
lay_out(CsTimelineView *self, int width, int height)
{
  return cs_layout_new(self->figure, gtk_widget_get_pango_context(GTK_WIDGET(self)), width, height);
}

static void
draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  CsTheme theme = cs_plot_view_get_theme();

  if (!CS_TIMELINE_VIEW(area)->figure)
    return;

  g_autoptr(CsLayout) layout = lay_out(CS_TIMELINE_VIEW(area), width, height);
  cs_paint(cr, layout, &theme);
}

void
cs_timeline_view_show(CsTimelineView *self, const CsReading *reading, const CsView *view)
{
  double now = (double)g_get_monotonic_time() / G_USEC_PER_SEC;
  int width = gtk_widget_get_width(GTK_WIDGET(self));

  if (self->figure && now - self->drawn_seconds < REDRAW_SECONDS)
    return;
  self->drawn_seconds = now;
  cs_timeline_add(self->timeline, reading, now);
  g_clear_pointer(&self->figure, cs_figure_free);
  self->figure = cs_timeline_make_figure(self->timeline, reading, view);
  gtk_widget_queue_draw(GTK_WIDGET(self));
  if (width > 0) {
    g_autoptr(CsLayout) layout = lay_out(self, width, 0);

    gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(self), (int)ceil(layout->min_height));
  }
}

void
cs_timeline_view_restart(CsTimelineView *self)
{
  g_clear_pointer(&self->figure, cs_figure_free);
  cs_timeline_free(self->timeline);
  self->timeline = cs_timeline_new();
}

const CsFigure *
cs_timeline_view_get_figure(CsTimelineView *self)
{
  return self->figure;
}

static void
cs_timeline_view_finalize(GObject *object)
{
  g_clear_pointer(&CS_TIMELINE_VIEW(object)->figure, cs_figure_free);
  cs_timeline_free(CS_TIMELINE_VIEW(object)->timeline);
  G_OBJECT_CLASS(cs_timeline_view_parent_class)->finalize(object);
}

static void
cs_timeline_view_class_init(CsTimelineViewClass *class)
{
  G_OBJECT_CLASS(class)->finalize = cs_timeline_view_finalize;
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
cs_timeline_view_init(CsTimelineView *self)
{
  self->timeline = cs_timeline_new();
  gtk_widget_add_css_class(GTK_WIDGET(self), "plot");
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
}
