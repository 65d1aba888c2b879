/* The strokes, marks and text that pictures are painted with. */
#pragma once

#include "cs-label.h"
#include "cs-panel.h"
#include "cs-shapes.h"
#include "cs-theme.h"

/* Lengths given to a brush are pixels for text of this height, and scale with the font. */
#define CS_NOMINAL_LINE 16.0

typedef struct {
  cairo_t *cr;
  const CsTheme *theme;
  double unit;
} CsBrush;

/* Whether it paints on the screen, which GTK does through a recording surface. */
gboolean cs_brush_is_on_screen(const CsBrush *brush);

/* Whether nothing that it paints can be seen, as in cs_figure_measure_painted(). */
gboolean cs_brush_only_measures(const CsBrush *brush);

void cs_brush_set_colour(const CsBrush *brush, guint32 rgb, double alpha);
void cs_brush_fill_rect(const CsBrush *brush, CsRect rect, guint32 rgb, double alpha);

/* `dash` is the length of a dash, or 0 for a solid line. */
void cs_brush_stroke(const CsBrush *brush, guint32 rgb, double alpha, double width, double dash);
void cs_brush_stroke_curve(const CsBrush *brush, CsStyle style);

/* Many at once cost far less than one by one. */
void cs_brush_markers(const CsBrush *brush, CsStyle style, const CsMarker *markers, guint count);
void cs_brush_marker(const CsBrush *brush, CsStyle style, double x, double y, double radius);

/* The sample of a curve that legends show, across the middle of `box`. */
void cs_brush_key(const CsBrush *brush, const CsRect *box, CsStyle style);

void cs_brush_label(const CsBrush *brush, const CsLabel *label);
