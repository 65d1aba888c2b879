#include "cs-paint.h"

#include "cs-brush.h"

#include <math.h>

#define MARKER_RADIUS 2.3
#define CURRENT_RADIUS 4.0
#define RING_RADIUS 5.5
#define FULL_BUBBLE_RADIUS 20.0
#define MAX_BAR_HEIGHT 40
#define MAX_LANE_HEIGHT 44
#define LONE_SPAN_WIDTH 4
#define CARD_RADIUS 6.0
#define ARROW_HEAD 7.0
#define MIN_BAND_HEIGHT 0.75

/* Rules lie on whole pixels, where they are sharp. */
static void
fill_row(const CsBrush *brush, const CsRect *plot, double y, guint32 rgb)
{
  cs_brush_fill_rect(brush, (CsRect){plot->x, floor(y), plot->width, MAX(round(brush->unit), 1)},
                     rgb, 1);
}

static void
fill_column(const CsBrush *brush, const CsRect *plot, double x, guint32 rgb)
{
  cs_brush_fill_rect(brush, (CsRect){floor(x), plot->y, MAX(round(brush->unit), 1), plot->height},
                     rgb, 1);
}

static void
paint_guides(const CsBrush *brush, const CsPanelLayout *at)
{
  const CsPanel *panel = at->panel;

  if (panel->level.label && cs_scale_contains(&at->y, panel->level.value)) {
    cairo_move_to(brush->cr, at->plot.x,
                  floor(cs_scale_to_pixel(&at->y, panel->level.value)) + 0.5);
    cairo_rel_line_to(brush->cr, at->plot.width, 0);
    cs_brush_stroke(brush, brush->theme->muted_text, 1, 1, *panel->level.label ? 2 : 0);
  }
  if (panel->marker.label && cs_scale_contains(&at->x, panel->marker.value))
    fill_column(brush, &at->plot, cs_scale_to_pixel(&at->x, panel->marker.value),
                brush->theme->text);
}

/* Whatever is drawn next leaves out the labels on the plots. */
static void
clip_out_labels(cairo_t *cr, const CsLayout *layout)
{
  cairo_rectangle(cr, 0, 0, ceil(layout->width), ceil(layout->height));
  for (guint i = 0; i < layout->labels->len; i++) {
    const CsLabel *label = &g_array_index(layout->labels, CsLabel, i);

    if (label->is_on_plot)
      cairo_rectangle(cr, label->box.x - 1, label->box.y, label->box.width + 2, label->box.height);
  }
  cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_clip(cr);
}

static void
paint_spot(const CsBrush *brush, const CsPanelLayout *at)
{
  const CsRect *label = &at->spot_label;

  if (label->width == 0)
    return;

  double x = cs_scale_to_pixel(&at->x, at->panel->spot.value);
  double y = cs_scale_to_pixel(&at->y, at->panel->spot_y);
  double gap = 3 * brush->unit;
  cairo_move_to(brush->cr, CLAMP(x, label->x - gap, label->x + label->width + gap),
                x > label->x && x < label->x + label->width
                    ? CLAMP(y, label->y, label->y + label->height)
                    : label->y + label->height / 2);
  cairo_line_to(brush->cr, x, y);
  cs_brush_stroke(brush, brush->theme->muted_text, 1, 1, 0);
  cairo_arc(brush->cr, x, y, CURRENT_RADIUS * brush->unit, 0, 2 * G_PI);
  cs_brush_set_colour(brush, brush->theme->background, 1);
  cairo_fill_preserve(brush->cr);
  cs_brush_stroke(brush, brush->theme->text, 1, 1.5, 0);
}

static void
paint_arrow(const CsBrush *brush, const CsPanelLayout *at)
{
  const CsPanel *panel = at->panel;

  if (!panel->arrow.label || !cs_scale_contains(&at->x, panel->arrow.value))
    return;

  double x = cs_scale_to_pixel(&at->x, panel->arrow.value);
  double from = cs_scale_to_pixel(&at->y, panel->arrow_from_y);
  double to = cs_scale_to_pixel(&at->y, panel->arrow_to_y);
  double end_x = cs_scale_to_pixel(&at->x, panel->arrow_to_x);
  double length = hypot(end_x - x, to - from);
  double head = ARROW_HEAD * brush->unit;

  cairo_save(brush->cr);
  /* Typed limits can leave either end outside. */
  cairo_rectangle(brush->cr, at->plot.x - head, at->plot.y - head / 2, at->plot.width + 2 * head,
                  at->plot.height + head);
  cairo_clip(brush->cr);
  cairo_translate(brush->cr, x, from);
  cairo_arc(brush->cr, 0, 0, MARKER_RADIUS * brush->unit, 0, 2 * G_PI);
  cs_brush_set_colour(brush, brush->theme->text, 1);
  cairo_fill(brush->cr);
  if (length > head) {
    cairo_rotate(brush->cr, atan2(to - from, end_x - x));
    cairo_move_to(brush->cr, length, 0);
    cairo_line_to(brush->cr, length - head, head / 2);
    cairo_line_to(brush->cr, length - head, -head / 2);
    cairo_rectangle(brush->cr, 0, -0.75 * brush->unit, length - head, 1.5 * brush->unit);
    cairo_fill(brush->cr);
  }
  cairo_restore(brush->cr);
}

static void
paint_backdrop(const CsBrush *brush, const CsLayout *layout, const CsPanelLayout *at)
{
  const CsTheme *theme = brush->theme;
  const CsRect *plot = &at->plot;

  if (at->panel->region.label) {
    double width = round(cs_scale_to_pixel(&at->x, at->panel->region.value)) - plot->x;

    cs_brush_fill_rect(brush,
                       (CsRect){plot->x, plot->y, CLAMP(width, 0, plot->width), plot->height},
                       theme->muted_text, 0.07);
  }
  if (at->panel->floor.label) {
    double top =
        CLAMP(round(cs_scale_to_pixel(&at->y, at->panel->floor.value)), at->y.end, at->y.start);

    cs_brush_fill_rect(brush, (CsRect){plot->x, top, plot->width, at->y.start - top},
                       theme->muted_text, 0.14);
  }

  cairo_save(brush->cr);
  clip_out_labels(brush->cr, layout);
  for (guint i = 0; i < at->x.n_ticks; i++)
    fill_column(brush, plot, cs_scale_to_pixel(&at->x, at->x.ticks[i]), theme->grid);
  for (guint i = 0; i < at->y.n_ticks; i++)
    fill_row(brush, plot, cs_scale_to_pixel(&at->y, at->y.ticks[i]), theme->grid);
  fill_row(brush, plot, plot->y + plot->height, theme->axis);
  if (at->panel->n_bars == 0)
    paint_guides(brush, at);
  cairo_restore(brush->cr);
}

/* Curves */

static void
line_to(const CsBrush *brush, const CsPanelLayout *at, double x, double y)
{
  cairo_line_to(brush->cr, cs_scale_to_pixel(&at->x, x), cs_scale_to_pixel(&at->y, y));
}

static gboolean
has_spread(const CsBrush *brush, const CsPanelLayout *at, const CsDot *dot)
{
  return cs_scale_to_pixel(&at->y, dot->y.q1) - cs_scale_to_pixel(&at->y, dot->y.q3) >
         MIN_BAND_HEIGHT * brush->unit;
}

/* Most of a steady curve's band is hidden by its line, and is left out. */
static void
paint_band(const CsBrush *brush, const CsPanelLayout *at, CsHue hue, const CsDot *dots, guint count)
{
  for (guint first = 0, last = 0; first < count; first = ++last) {
    while (last + 1 < count &&
           (has_spread(brush, at, &dots[last]) || has_spread(brush, at, &dots[last + 1])))
      last++;
    if (last == first)
      continue;
    cairo_new_sub_path(brush->cr);
    for (guint i = first; i <= last; i++)
      line_to(brush, at, dots[i].x, dots[i].y.q3);
    for (guint i = last + 1; i > first; i--)
      line_to(brush, at, dots[i - 1].x, dots[i - 1].y.q1);
  }
  cs_brush_set_colour(brush, brush->theme->hues[hue], 0.2);
  cairo_save(brush->cr);
  /* Smoothing a translucent edge triples its cost, and so faint an edge hardly shows its steps. */
  if (cs_brush_is_on_screen(brush))
    cairo_set_antialias(brush->cr, CAIRO_ANTIALIAS_NONE);
  cairo_fill(brush->cr);
  cairo_restore(brush->cr);
}

/* Straight lines, because anything smoother would draw values that were not measured. */
static void
paint_range(const CsBrush *brush, const CsPanelLayout *at, CsStyle style, const CsDot *dots,
            guint count)
{
  if (style.reference == 0 && style.form < CS_FORM_FAINT)
    paint_band(brush, at, style.hue, dots, count);
  for (guint i = 0; i < count; i++)
    line_to(brush, at, dots[i].x, dots[i].y.median);
  cs_brush_stroke_curve(brush, style);
}

static void
paint_lines(const CsBrush *brush, const CsPanelLayout *at, const CsCurve *curve)
{
  const CsDot *dots = (const CsDot *)curve->dots->data;
  guint first = 0;
  guint count = curve->dots->len;

  if (curve->style.form == CS_FORM_LEVEL && count > 0 && !dots[0].is_gap) {
    paint_range(brush, at, curve->style, (CsDot[]){{at->x.min, dots[0].y}, {at->x.max, dots[0].y}},
                2);
    return;
  }

  /* Of the dots outside the view, only the nearest on each side matter. */
  while (first + 1 < count && dots[first + 1].x < at->x.min)
    first++;
  while (count > first + 1 && dots[count - 2].x > at->x.max)
    count--;
  for (guint end = first; first < count; first = ++end) {
    while (end < count && !dots[end].is_gap)
      end++;
    paint_range(brush, at, curve->style, dots + first, end - first);
  }
}

static void
paint_markers(const CsBrush *brush, const CsPanelLayout *at, const CsCurve *curve)
{
  const CsDot *dots = (const CsDot *)curve->dots->data;
  g_autofree CsMarker *markers = g_new(CsMarker, curve->dots->len + 1);
  CsStyle style = curve->style;
  guint visible = 0;
  guint count = 0;

  for (guint i = 0; i < curve->dots->len; i++)
    visible += cs_scale_contains(&at->x, dots[i].x);
  /* Markers shrink where they would run together. */
  double usual = CLAMP(at->plot.width / MAX(visible, 1) / brush->unit / 3, 1.5, MARKER_RADIUS);

  for (const CsDot *dot = dots; dot && dot < dots + curve->dots->len; dot++) {
    double position = style.form == CS_FORM_LEVEL ? at->x.max : dot->x;

    if (dot->is_gap || !cs_scale_contains(&at->x, position) ||
        !cs_scale_contains(&at->y, dot->y.median))
      continue;

    double x = cs_scale_to_pixel(&at->x, position);
    double y = cs_scale_to_pixel(&at->y, dot->y.median);
    double radius =
        dot->x == at->panel->marker.value && style.reference == 0 ? CURRENT_RADIUS : usual;
    if (style.form == CS_FORM_BUBBLES)
      radius = MAX(FULL_BUBBLE_RADIUS * sqrt(dot->weight),
                   style.outline > 0 ? CURRENT_RADIUS : MARKER_RADIUS);
    /* One that the last would hide is left out. */
    if (count == 0 || radius != markers[count - 1].radius ||
        hypot(x - markers[count - 1].x, y - markers[count - 1].y) > brush->unit / 4)
      markers[count++] = (CsMarker){x, y, radius};
    if (dot->is_ringed) {
      cairo_arc(brush->cr, x, y, RING_RADIUS * brush->unit, 0, 2 * G_PI);
      cs_brush_stroke(brush, brush->theme->hues[style.hue], 1, 1, 0);
    }
  }
  cs_brush_markers(brush, style, markers, count);
}

static void
paint_curve(const CsBrush *brush, const CsPanelLayout *at, const CsCurve *curve)
{
  cairo_save(brush->cr);
  cairo_rectangle(brush->cr, at->plot.x, at->plot.y, at->plot.width + 1, at->plot.height + 2);
  cairo_clip(brush->cr);
  paint_lines(brush, at, curve);
  cairo_restore(brush->cr);
  paint_markers(brush, at, curve);
}

/* References of whole curves go behind the current figures; models and bubbles go on top. */
static void
paint_overlays(const CsBrush *brush, const CsPanelLayout *at, gboolean on_top)
{
  for (guint i = 0; i < at->panel->overlays->len; i++) {
    const CsCurve *curve = &g_array_index(at->panel->overlays, CsCurve, i);

    if (on_top == (curve->style.form >= CS_FORM_MODEL))
      paint_curve(brush, at, curve);
  }
}

static void
paint_curves(const CsBrush *brush, const CsPanelLayout *at)
{
  paint_overlays(brush, at, FALSE);
  /* The first series matter most, so they go on top. */
  for (guint i = at->panel->n_curves; i > 0; i--)
    paint_curve(brush, at, &at->panel->curves[i - 1]);
  paint_spot(brush, at);
  paint_overlays(brush, at, TRUE);
  paint_arrow(brush, at);
}

/* Bars */

static double
bar_pixel(const CsPanelLayout *at, double value)
{
  return CLAMP(cs_scale_to_pixel(&at->x, value), at->x.start, at->x.end);
}

static void
paint_bar(const CsBrush *brush, const CsPanelLayout *at, guint index)
{
  const CsBar *bar = &at->panel->bars[index];
  guint32 colour = brush->theme->hues[bar->style.hue];
  CsRect row = cs_layout_bar_row(at, index);
  double height = round(MIN(0.62 * row.height, MAX_BAR_HEIGHT * brush->unit));
  double start = round(bar_pixel(at, bar->start));
  /* However short, it must be seen to be there. */
  CsRect box = {start, round(row.y + (row.height - height) / 2),
                MAX(round(bar_pixel(at, bar->end)) - start, 2), height};

  cs_brush_fill_rect(brush, box, brush->theme->background, 1);
  cs_brush_fill_rect(brush, box, colour, bar->style.is_dashed ? 0.25 : 1);
  if (bar->split > 0) {
    CsRect part = {box.x, box.y, round(bar_pixel(at, bar->split)) - start, height};

    cs_brush_fill_rect(brush, part, brush->theme->background, 1);
    cs_brush_fill_rect(brush, part, brush->theme->muted_text, CS_SPLIT_ALPHA);
  }
  if (bar->style.is_dashed) {
    cairo_rectangle(brush->cr, box.x + 0.5, box.y + 0.5, box.width - 1, box.height - 1);
    cs_brush_stroke(brush, colour, 1, 1, 4);
  }
}

static void
paint_lane(const CsBrush *brush, const CsPanelLayout *at, guint index)
{
  const GArray *spans = at->panel->bars[index].spans;
  CsRect row = cs_layout_bar_row(at, index);
  double height = round(MIN(0.76 * row.height, MAX_LANE_HEIGHT * brush->unit));
  CsRect box = {row.x, round(row.y + (row.height - height) / 2), row.width, height};
  /* A span that has the lane to itself must be seen from the back of a room. */
  double least_width = spans->len == 1 ? round(LONE_SPAN_WIDTH * brush->unit) : 1;

  cs_brush_fill_rect(brush, box, brush->theme->muted_text, 0.08);
  for (guint i = 0; i < spans->len; i++) {
    const CsSpan *span = &g_array_index(spans, CsSpan, i);

    /* Whole pixels, which neither blur nor darken where faint spans meet. */
    box.x = MIN(round(bar_pixel(at, span->start)), at->x.end - least_width);
    box.width = MAX(round(bar_pixel(at, span->end)) - box.x, least_width);
    if (span->is_faint)
      cs_brush_fill_rect(brush, box, brush->theme->background, 1);
    cs_brush_fill_rect(brush, box, brush->theme->hues[span->hue], span->is_faint ? 0.4 : 1);
  }
}

/* The quartiles as a whisker, and each reference as its cross. */
static void
paint_bar_marks(const CsBrush *brush, const CsPanelLayout *at, const CsCurve *curve)
{
  guint index = 0;

  while (at->panel->curves[index].series != curve->series)
    index++;
  if (curve->dots->len == 0 || g_array_index(curve->dots, CsDot, 0).is_gap)
    return;

  CsQuartiles value = g_array_index(curve->dots, CsDot, 0).y;
  CsRect row = cs_layout_bar_row(at, index);
  double y = round(row.y + row.height / 2);
  if (curve->style.reference > 0) {
    cs_brush_marker(brush, (CsStyle){CS_HUE_GREY, .reference = curve->style.reference},
                    bar_pixel(at, value.median), y, CURRENT_RADIUS);
  } else if (bar_pixel(at, value.q3) - bar_pixel(at, value.q1) >= 3 * brush->unit) {
    cairo_move_to(brush->cr, bar_pixel(at, value.q1), y);
    cairo_line_to(brush->cr, bar_pixel(at, value.q3), y);
    cs_brush_stroke(brush, brush->theme->text, 1, 2, 0);
  }
}

static void
paint_bars(const CsBrush *brush, const CsPanelLayout *at)
{
  const CsPanel *panel = at->panel;

  for (guint i = 0; i < panel->n_bars; i++)
    if (panel->bars[i].spans)
      paint_lane(brush, at, i);
    else if (panel->bars[i].end > 0)
      paint_bar(brush, at, i);
  for (guint i = 0; panel->n_curves == panel->n_bars && i < panel->n_curves; i++)
    paint_bar_marks(brush, at, &panel->curves[i]);
  for (guint i = 0; i < panel->overlays->len; i++)
    paint_bar_marks(brush, at, &g_array_index(panel->overlays, CsCurve, i));
}

static void
paint_card(const CsBrush *brush, const CsCardLayout *at)
{
  const CsRect *frame = &at->frame;
  double radius = CARD_RADIUS * brush->unit;
  gboolean is_known = !isnan(at->card->grey_share);
  CsRect part = at->bar;

  for (int corner = 0; corner < 4; corner++)
    cairo_arc(brush->cr, frame->x + (corner % 3 ? radius + 0.5 : frame->width - radius - 0.5),
              frame->y + (corner < 2 ? frame->height - radius - 0.5 : radius + 0.5), radius,
              corner * G_PI / 2, (corner + 1) * G_PI / 2);
  cairo_close_path(brush->cr);
  cs_brush_stroke(brush, brush->theme->axis, 0.5, 1, 0);

  part.width = round(at->bar.width * (is_known ? at->card->grey_share : 1));
  cs_brush_fill_rect(brush, part, brush->theme->muted_text, CS_SPLIT_ALPHA / (is_known ? 1 : 4));
  part = (CsRect){part.x + part.width, part.y, at->bar.width - part.width, part.height};
  cs_brush_fill_rect(brush, part, brush->theme->hues[at->card->hue], 1);
}

void
cs_paint(cairo_t *cr, const CsLayout *layout, const CsTheme *theme)
{
  CsBrush brush = {cr, theme, layout->line / CS_NOMINAL_LINE};

  cairo_save(cr);
  /* Markers cover the corners. */
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
  /* It saves a quarter of the time, and cannot be told apart at the screen's size. */
  if (cs_brush_is_on_screen(&brush))
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_FAST);

  for (guint i = 0; i < layout->n_cards; i++)
    paint_card(&brush, &layout->cards[i]);
  for (guint i = 0; i < layout->n_panels; i++)
    paint_backdrop(&brush, layout, &layout->panels[i]);
  for (guint i = 0; i < layout->labels->len; i++)
    cs_brush_label(&brush, &g_array_index(layout->labels, CsLabel, i));
  for (const CsPanelLayout *at = layout->panels; at < layout->panels + layout->n_panels; at++) {
    if (at->panel->n_bars > 0)
      paint_bars(&brush, at);
    else
      paint_curves(&brush, at);
    for (guint i = 0; i < at->keys->len; i++) {
      const CsKey *key = &g_array_index(at->keys, CsKey, i);

      cs_brush_key(&brush, &key->sample, key->curve->style);
      if (key->curve->is_hidden)
        cs_brush_fill_rect(&brush, key->sample, theme->background, 0.7);
    }
  }
  cairo_restore(cr);
}

void
cs_paint_label(cairo_t *cr, const CsLabel *label, const CsTheme *theme)
{
  cs_brush_label(&(CsBrush){cr, theme, 1}, label);
}

void
cs_paint_focus(cairo_t *cr, const CsRect *frame, const CsTheme *theme)
{
  cairo_rectangle(cr, frame->x - 4, frame->y - 3, frame->width + 8, frame->height + 6);
  cs_brush_stroke(&(CsBrush){cr, theme, 1}, theme->hues[CS_HUE_BLUE], 0.5, 2, 0);
}

void
cs_paint_selection(cairo_t *cr, const CsRect *box, const CsTheme *theme)
{
  CsBrush brush = {cr, theme, 1};

  cs_brush_fill_rect(&brush, *box, theme->hues[CS_HUE_BLUE], 0.12);
  cairo_rectangle(cr, round(box->x) + 0.5, round(box->y) + 0.5, round(box->width),
                  round(box->height));
  cs_brush_stroke(&brush, theme->hues[CS_HUE_BLUE], 1, 1, 0);
}
