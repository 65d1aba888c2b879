#include "cs-brush.h"

#include "cs-svg-text.h"

#include <math.h>

#define CURVE_WIDTH 1.6
#define OVERLAY_WIDTH 1.1
#define MUTED 0.55
#define FAINT 0.3
#define LARGE_MARKER 5.0
#define DIAMOND 4 /* among the outlines */
#define BROAD_WIDTH 4.0

gboolean
cs_brush_is_on_screen(const CsBrush *brush)
{
  return cairo_surface_get_type(cairo_get_target(brush->cr)) == CAIRO_SURFACE_TYPE_RECORDING;
}

gboolean
cs_brush_only_measures(const CsBrush *brush)
{
  cairo_surface_t *target = cairo_get_target(brush->cr);

  return cairo_surface_get_type(target) == CAIRO_SURFACE_TYPE_IMAGE &&
         cairo_image_surface_get_width(target) == 0;
}

void
cs_brush_set_colour(const CsBrush *brush, guint32 rgb, double alpha)
{
  cs_set_source_colour(brush->cr, rgb, alpha);
}

void
cs_brush_fill_rect(const CsBrush *brush, CsRect rect, guint32 rgb, double alpha)
{
  cs_brush_set_colour(brush, rgb, alpha);
  cairo_rectangle(brush->cr, rect.x, rect.y, rect.width, rect.height);
  cairo_fill(brush->cr);
}

void
cs_brush_stroke(const CsBrush *brush, guint32 rgb, double alpha, double width, double dash)
{
  double dashes[] = {dash * brush->unit, MIN(dash + 1, 3) * brush->unit};

  cs_brush_set_colour(brush, rgb, alpha);
  cairo_set_line_width(brush->cr, width * brush->unit);
  cairo_set_dash(brush->cr, dashes, dash > 0 ? 2 : 0, 0);
  cairo_stroke(brush->cr);
}

/* Cairo strokes an opaque line several times as fast as a translucent one. */
static guint32
mix(guint32 rgb, guint32 background, double share)
{
  guint32 mixed = 0;

  for (guint32 channel = 0xff; channel <= 0xff0000; channel <<= 8)
    mixed |= (guint32)(share * (rgb & channel) + (1 - share) * (background & channel)) & channel;
  return mixed;
}

void
cs_brush_stroke_curve(const CsBrush *brush, CsStyle style)
{
  guint32 colour = brush->theme->hues[style.hue];
  double dash = style.is_dashed ? 4 : 0;

  if (style.form == CS_FORM_BUBBLES || style.form == CS_FORM_BAND)
    cairo_new_path(brush->cr);
  else if (style.form == CS_FORM_LINE && style.reference > 0)
    cs_brush_stroke(brush, colour, 0.35, BROAD_WIDTH, 0);
  else if (style.form == CS_FORM_FAINT)
    cs_brush_stroke(brush, mix(colour, brush->theme->background, FAINT), 1, OVERLAY_WIDTH, 0);
  else if (style.form == CS_FORM_MODEL)
    cs_brush_stroke(brush, colour, 1, CURVE_WIDTH, 1.2);
  else if (style.reference > 0)
    cs_brush_stroke(brush, colour, MUTED, OVERLAY_WIDTH, dash);
  else
    cs_brush_stroke(brush, colour, 1, CURVE_WIDTH, dash);
}

static void
add_markers(const CsBrush *brush, CsStyle style, const CsMarker *markers, guint count, double size)
{
  for (const CsMarker *marker = markers; marker < markers + count; marker++) {
    CsMarker scaled = {marker->x, marker->y, size * marker->radius * brush->unit};

    if (style.reference > 0 && style.form != CS_FORM_BUBBLES)
      cs_shape_add_cross(brush->cr, style.reference, scaled);
    else
      cs_shape_add(brush->cr, style.outline > 0 ? cs_shape_of_outline(style.outline) : style.hue,
                   scaled);
  }
}

/* Files get the exact outlines. */
static void
fill_markers(const CsBrush *brush, CsStyle style, const CsMarker *markers, guint count, double size)
{
  if (cs_brush_is_on_screen(brush)) {
    cs_shape_stamp(brush->cr, style.hue, markers, count, size * brush->unit);
  } else {
    add_markers(brush, style, markers, count, size);
    cairo_fill(brush->cr);
  }
}

void
cs_brush_markers(const CsBrush *brush, CsStyle style, const CsMarker *markers, guint count)
{
  guint32 colour = brush->theme->hues[style.hue];

  if (style.form == CS_FORM_BUBBLES) {
    add_markers(brush, style, markers, count, 1);
    cs_brush_set_colour(brush, colour, style.is_dashed ? 0.1 : 0.35);
    cairo_fill_preserve(brush->cr);
    cs_brush_stroke(brush, colour, 1, OVERLAY_WIDTH, style.is_dashed && style.outline == 0 ? 2 : 0);
    /* The outline tells the set, so the series has its own marker within. */
    for (guint i = 0; style.outline > 0 && style.hue != CS_HUE_GREY && i < count; i++)
      cs_shape_add(
          brush->cr, style.hue,
          (CsMarker){markers[i].x, markers[i].y, MIN(markers[i].radius / 3, 2) * brush->unit});
    cairo_fill(brush->cr);
  } else if (style.form == CS_FORM_LARGE) {
    for (guint i = 0; i < count; i++)
      cs_shape_add(brush->cr, cs_shape_of_outline(style.reference + DIAMOND - 1),
                   (CsMarker){markers[i].x, markers[i].y, LARGE_MARKER * brush->unit});
    cs_brush_set_colour(brush, colour, 1);
    cairo_fill_preserve(brush->cr);
    cs_brush_stroke(brush, brush->theme->text, 1, CURVE_WIDTH, 0);
  } else if (style.reference > 0 && style.form != CS_FORM_LINE) {
    add_markers(brush, style, markers, count, 1.4);
    cs_brush_stroke(brush, colour, MUTED + 0.15, OVERLAY_WIDTH, 0);
  } else if (style.form == CS_FORM_POINTS) {
    cs_brush_set_colour(brush, colour, 1);
    fill_markers(brush, style, markers, count, 1);
    cs_brush_set_colour(brush, brush->theme->background, 1);
    fill_markers(brush, style, markers, style.is_dashed ? count : 0, 0.55);
  }
}

void
cs_brush_marker(const CsBrush *brush, CsStyle style, double x, double y, double radius)
{
  cs_brush_markers(brush, style, &(CsMarker){x, y, radius}, 1);
}

void
cs_brush_key(const CsBrush *brush, const CsRect *box, CsStyle style)
{
  double y = box->y + box->height / 2;

  if (style.form == CS_FORM_BAND)
    cs_brush_fill_rect(brush, (CsRect){box->x, y - box->height / 3, box->width, box->height / 1.5},
                       brush->theme->hues[style.hue], 0.2);
  cairo_move_to(brush->cr, box->x, y);
  cairo_rel_line_to(brush->cr, box->width, 0);
  cs_brush_stroke_curve(brush, style);
  cs_brush_marker(brush, style, box->x + box->width / 2, y, style.outline > 0 ? 4.5 : 3.3);
}

void
cs_brush_label(const CsBrush *brush, const CsLabel *label)
{
  const CsTheme *theme = brush->theme;
  cairo_t *cr = brush->cr;

  cairo_save(cr);
  cairo_translate(cr, label->box.x, label->box.y + (label->is_upright ? label->box.height : 0));
  if (label->is_upright)
    cairo_rotate(cr, -G_PI / 2);
  cs_brush_set_colour(brush,
                      label->hue                    ? theme->hues[*label->hue]
                      : label->role <= CS_TEXT_BODY ? theme->text
                                                    : theme->muted_text,
                      1);
  pango_cairo_show_layout(cr, label->text);
  cs_svg_text_add(cr, label->text);
  cairo_new_path(cr);
  cairo_restore(cr);
}
