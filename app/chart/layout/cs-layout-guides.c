/* The labels inside a plot. */
#include "cs-placement.h"

#include <math.h>

/* Between a label and a curve's centre line, in lines of small text. */
#define CLEARANCE 0.15

static gboolean
curve_crosses(const CsPanelLayout *at, const CsCurve *curve, const CsRect *box)
{
  const CsDot *dots = (const CsDot *)curve->dots->data;
  gboolean is_level = curve->style.form == CS_FORM_LEVEL;

  for (guint i = 0; i < curve->dots->len; i++) {
    const CsDot *next = &dots[i + 1 < curve->dots->len && !dots[i + 1].is_gap ? i + 1 : i];
    double x0 = is_level ? at->x.start : cs_scale_to_pixel(&at->x, dots[i].x);
    double x1 = is_level ? at->x.end : cs_scale_to_pixel(&at->x, next->x);
    double left = MAX(x0, box->x);
    double right = MIN(x1, box->x + box->width);

    if (dots[i].is_gap || left > right)
      continue;

    double y0 = cs_scale_to_pixel(&at->y, dots[i].y.median);
    double slope = x1 > x0 ? (cs_scale_to_pixel(&at->y, next->y.median) - y0) / (x1 - x0) : 0;
    double enters = y0 + slope * (left - x0);
    double leaves = y0 + slope * (right - x0);
    if (MAX(enters, leaves) >= box->y && MIN(enters, leaves) <= box->y + box->height)
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_free(const CsLayout *layout, const CsPanelLayout *at, const CsRect *box)
{
  const CsPanel *panel = at->panel;
  const CsRect *plot = &at->plot;
  double space = CLEARANCE * layout->line;
  CsRect around = {box->x - space, box->y, box->width + 2 * space, box->height};

  if (box->x < plot->x || box->x + box->width > plot->x + plot->width || box->y < plot->y ||
      box->y + box->height > plot->y + plot->height)
    return FALSE;
  if (panel->level.label &&
      cs_rect_contains(box, box->x + 1, cs_scale_to_pixel(&at->y, panel->level.value)))
    return FALSE;
  for (guint i = 0; i < layout->labels->len; i++)
    if (cs_rects_overlap(box, &g_array_index(layout->labels, CsLabel, i).box) &&
        g_array_index(layout->labels, CsLabel, i).is_on_plot)
      return FALSE;
  for (guint i = 0; i < at->keys->len; i++)
    if (cs_rects_overlap(box, &g_array_index(at->keys, CsKey, i).box))
      return FALSE;
  for (guint i = 0; i < panel->n_curves; i++)
    if (curve_crosses(at, &panel->curves[i], &around))
      return FALSE;
  for (guint i = 0; i < panel->overlays->len; i++)
    if (curve_crosses(at, &g_array_index(panel->overlays, CsCurve, i), &around))
      return FALSE;
  return TRUE;
}

/* Tries each of the tops, with the label's right end at `right`, or at the plot's left if that is
 * nearer. Returns its box, or one without a width. */
static CsRect
try_places(CsLayout *layout, const CsPanelLayout *at, const char *text, const double *rights,
           guint n_rights, const double *tops, guint n_tops)
{
  CsLabel label = cs_label_make(layout->context, text, CS_TEXT_MUTED, INFINITY);
  double least = at->plot.x + CS_GAP * layout->line;

  label.is_on_plot = TRUE;
  for (guint i = 0; i < n_rights * n_tops; i++) {
    cs_label_anchor(&label, MAX(rights[i / n_tops] - label.box.width, least), tops[i % n_tops], 0,
                    0);
    if (is_free(layout, at, &label.box))
      return cs_layout_place(layout, label, label.box.x, label.box.y, 0, 0);
  }
  cs_label_clear(&label);
  return (CsRect){0};
}

/* Curves rise to the right, so the left is tried first. */
static void
place_beside_line(CsLayout *layout, const CsPanelLayout *at, const CsGuide *guide,
                  gboolean is_floor)
{
  if (!guide->label || !*guide->label || !cs_scale_contains(&at->y, guide->value))
    return;

  double y = floor(cs_scale_to_pixel(&at->y, guide->value));
  double above = y - 1 - layout->line;
  double within = MIN(ceil((y + at->y.start - layout->line) / 2) + 1, at->y.start - layout->line);
  double rights[] = {0, at->plot.x + at->plot.width - CS_GAP * layout->line};
  double tops[] = {is_floor ? within : above, is_floor ? above : y + 2};
  try_places(layout, at, guide->label, rights, G_N_ELEMENTS(rights), tops, G_N_ELEMENTS(tops));
}

static void
place_region(CsLayout *layout, const CsPanelLayout *at)
{
  double tops[8];

  for (gsize i = 0; i < G_N_ELEMENTS(tops); i++)
    tops[i] = at->plot.y + 2 + (double)i * (at->plot.height - layout->line - 4) / 7;
  if (at->panel->region.label && at->panel->region.value > at->x.min)
    try_places(layout, at, at->panel->region.label, &(double){0}, 1, tops, G_N_ELEMENTS(tops));
}

/* Well to the left of the spot, where the marker does not stand at first. */
static void
place_spot(CsLayout *layout, CsPanelLayout *out)
{
  const CsPanel *panel = out->panel;

  if (!panel->spot.label || !cs_scale_contains(&out->x, panel->spot.value) ||
      !cs_scale_contains(&out->y, panel->spot_y))
    return;

  double x = cs_scale_to_pixel(&out->x, panel->spot.value);
  double y = cs_scale_to_pixel(&out->y, panel->spot_y) - layout->line / 2;
  double rights[] = {x - 0.15 * out->plot.width, out->plot.x + out->plot.width};
  double tops[] = {y, y - layout->line, y + layout->line, y + 2.5 * layout->line,
                   y - 2.5 * layout->line};
  out->spot_label = try_places(layout, out, panel->spot.label, rights, G_N_ELEMENTS(rights), tops,
                               G_N_ELEMENTS(tops));
}

void
cs_layout_place_guides(CsLayout *layout, CsPanelLayout *out)
{
  place_beside_line(layout, out, &out->panel->level, FALSE);
  place_beside_line(layout, out, &out->panel->floor, TRUE);
  place_spot(layout, out);
  place_region(layout, out);
}
