#include "cs-figure.h"

#include "cs-units.h"

CsFigure *
cs_figure_new(gconstpointer subject)
{
  CsFigure *figure = g_new0(CsFigure, 1);

  figure->subject = subject;
  figure->texts = cs_texts_new();
  return figure;
}

void
cs_axis_apply_range(CsAxis *axis, const CsAxisView *view)
{
  if (view->min < view->max && (view->min > 0 || !axis->is_log)) {
    axis->is_fixed = TRUE;
    axis->min = view->min;
    axis->max = view->max;
  }
}

void
cs_axis_apply_view(CsAxis *axis, const CsAxisView *view)
{
  axis->is_log ^= view->is_flipped;
  cs_axis_apply_range(axis, view);
}

void
cs_figure_free(CsFigure *figure)
{
  for (CsPanel *panel = figure->panels; panel < figure->panels + figure->n_panels; panel++) {
    for (guint i = 0; i < panel->n_curves; i++)
      g_array_unref(panel->curves[i].dots);
    for (guint i = 0; i < panel->overlays->len; i++)
      g_array_unref(g_array_index(panel->overlays, CsCurve, i).dots);
    for (guint i = 0; i < panel->n_bars; i++)
      g_clear_pointer(&panel->bars[i].spans, g_array_unref);
    g_array_unref(panel->overlays);
    g_array_unref(panel->keys);
  }
  if (figure->painted)
    figure->free_painted(figure->painted);
  g_ptr_array_unref(figure->texts);
  g_free(figure);
}

double
cs_figure_measure_painted(const CsFigure *figure, PangoContext *context, double width)
{
  cairo_surface_t *nothing = cairo_image_surface_create(CAIRO_FORMAT_A8, 0, 0);
  cairo_t *cr = cairo_create(nothing);
  double height = figure->painter(cr, context, figure, width, 0, &(CsTheme){0});

  cairo_destroy(cr);
  cairo_surface_destroy(nothing);
  return height;
}

void
cs_figure_hold_ranges(CsFigure *figure, const CsFigure *before)
{
  if (figure->subject != before->subject || figure->n_panels != before->n_panels)
    return;

  for (guint i = 0; i < figure->n_panels; i++) {
    CsPanel *panel = &figure->panels[i];
    CsAxis *axis = panel->n_bars > 0 ? &panel->x : &panel->y;
    const CsAxis *old = panel->n_bars > 0 ? &before->panels[i].x : &before->panels[i].y;

    /* Another label means that the figures are counted differently. */
    if (panel->index == before->panels[i].index && !axis->is_fixed && !old->is_fixed &&
        g_str_equal(axis->label, old->label) && old->min <= old->max) {
      cs_axis_include(axis, old->min);
      cs_axis_include(axis, old->max);
    }
  }
}
