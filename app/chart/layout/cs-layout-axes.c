/* Lays out all of a panel that is below its heading: its plot, with its axes and their labels. */
#include "cs-placement.h"

#include <math.h>

/* In lines of small text. */
#define MIN_PLOT_HEIGHT 6.5
#define MIN_SMALL_HEIGHT 3.6
#define TOP_MARGIN 0.6
#define LEGEND_MARGINS 5 /* above and below a legend inside the plot */
#define RIGHT_MARGIN 1.6
#define X_AXIS_HEIGHT 2.6 /* its ticks and its name */
#define Y_TICK_SPACING 1.5
#define X_TICK_SPACING 2.5
#define BAR_SPACING 0.25
#define MIN_FIGURE_WIDTH 3.5

/* On a logarithmic axis, curves begin well above the foot. */
#define LOG_LEGEND_ROOM 1.7

#define MAX_Y_TICKS 11

/* Of a panel's width. */
#define MAX_BAR_LABEL_SHARE 0.45

static CsLabel
make_label(const CsLayout *layout, const char *text, CsTextRole role)
{
  return cs_label_make(layout->context, text, role, INFINITY);
}

/* Small plots share one name for it, below them all. */
static double
x_axis_height(const CsLayout *layout, const CsPanel *panel)
{
  return (X_AXIS_HEIGHT - (panel->small_title != NULL)) * layout->line;
}

/* Centred on x, but no further out than the frame. */
static CsRect
place_centred(CsLayout *layout, CsLabel label, const CsRect *frame, double x, double y, double down)
{
  double left = MIN(x - label.box.width / 2, floor(frame->x + frame->width - label.box.width));

  return cs_layout_place(layout, label, MAX(left, frame->x), y, 0, down);
}

static CsLabel
make_tick_label(const CsLayout *layout, const CsScale *scale, guint tick)
{
  g_autofree char *text = cs_scale_format_tick(scale, scale->ticks[tick]);

  return make_label(layout, text, CS_TEXT_MUTED);
}

/* Adds the labels of the x ticks, unless they would crowd each other. */
static gboolean
try_x_ticks(CsLayout *layout, CsPanelLayout *out, guint max_ticks, double top)
{
  guint first_label = layout->labels->len;
  double free_from = -INFINITY;

  out->x = out->panel->n_bars > 0 ? cs_scale_round(&out->panel->x, max_ticks, 0)
                                  : cs_scale_tight(&out->panel->x, max_ticks);
  out->x.n_ticks = MIN(out->x.n_ticks, max_ticks);
  out->x.start = out->plot.x;
  out->x.end = out->plot.x + out->plot.width;

  for (guint i = 0; i < out->x.n_ticks; i++) {
    CsRect box = place_centred(layout, make_tick_label(layout, &out->x, i), &out->frame,
                               cs_scale_to_pixel(&out->x, out->x.ticks[i]), top, 0);

    if (box.x < free_from) {
      g_array_set_size(layout->labels, first_label);
      return FALSE;
    }
    free_from = box.x + box.width + 1.5 * CS_GAP * layout->line;
  }
  return TRUE;
}

/* It takes the place of the ticks' labels that it would touch, which begin at `first_label`. */
static void
place_marker(CsLayout *layout, const CsPanelLayout *out, guint first_label, double top)
{
  const CsGuide *marker = &out->panel->marker;
  double gap = CS_GAP * layout->line;

  if (!marker->label || !*marker->label || !cs_scale_contains(&out->x, marker->value))
    return;

  CsRect box = place_centred(layout, make_label(layout, marker->label, CS_TEXT_STRONG), &out->frame,
                             cs_scale_to_pixel(&out->x, marker->value), top, 0);
  box = (CsRect){box.x - gap, box.y, box.width + 2 * gap, box.height};
  for (guint i = layout->labels->len - 1; i-- > first_label;)
    if (cs_rects_overlap(&box, &g_array_index(layout->labels, CsLabel, i).box))
      g_array_remove_index(layout->labels, i);
}

static void
place_x_axis(CsLayout *layout, CsPanelLayout *out)
{
  const CsRect *plot = &out->plot;
  double top = plot->y + plot->height + ceil(layout->line / 2);
  guint max_ticks = 1 + (guint)(plot->width / (X_TICK_SPACING * layout->line));
  guint first_label = layout->labels->len;

  /* A linear axis needs far fewer to be read. */
  if (!out->panel->x.is_log)
    max_ticks = max_ticks / 2 + 2;
  while (!try_x_ticks(layout, out, max_ticks, top))
    max_ticks = out->x.n_ticks - 1;
  place_marker(layout, out, first_label, top);
  if (!out->panel->small_title)
    place_centred(layout, make_label(layout, out->panel->x.label, CS_TEXT_MUTED), &out->frame,
                  plot->x + plot->width / 2, top + layout->line, 0);
}

/* Curves */

/* Returns where the plot can begin. */
static double
place_y_axis(CsLayout *layout, CsPanelLayout *out)
{
  const CsPanel *panel = out->panel;
  const CsRect *plot = &out->plot;
  double gap = CS_GAP * layout->line;
  gboolean has_level_label = panel->level.label && *panel->level.label;
  CsLabel title =
      cs_label_make(layout->context, panel->y.label, CS_TEXT_MUTED, plot->height + layout->line);
  CsLabel labels[CS_MAX_TICKS];
  double free_up_from = INFINITY;
  double widest = 0;

  out->y = cs_scale_round(
      &panel->y, MIN(1 + (guint)(plot->height / (Y_TICK_SPACING * layout->line)), MAX_Y_TICKS),
      (has_level_label ? layout->line + gap : gap) / plot->height);
  out->y.start = plot->y + plot->height;
  out->y.end = plot->y;

  cs_label_turn_upright(&title);
  CsRect box = cs_layout_place(layout, title, out->frame.x, plot->y + plot->height / 2, 0, 0.5);

  guint n_ticks = out->y.n_ticks;
  for (guint i = 0; i < n_ticks; i++) {
    labels[i] = make_tick_label(layout, &out->y, i);
    widest = MAX(widest, labels[i].box.width);
  }
  double right = box.x + box.width + gap + widest;
  for (guint i = 0; i < n_ticks; i++) {
    double y = cs_scale_to_pixel(&out->y, out->y.ticks[i]);

    if (y + labels[i].box.height / 2 + 1 <= free_up_from)
      free_up_from = cs_layout_place(layout, labels[i], right, y, 1, 0.5).y;
    else
      cs_label_clear(&labels[i]);
  }
  return round(right + 1.5 * gap);
}

static void
place_curves(CsLayout *layout, CsPanelLayout *out, double top, double bottom)
{
  CsRect *plot = &out->plot;

  plot->y = ceil(top + TOP_MARGIN * layout->line);
  plot->height = bottom - plot->y;
  plot->x = place_y_axis(layout, out);
  gboolean is_tight = out->panel->small_title || out->panel->legend != CS_LEGEND_AT_ENDS;
  double margin = MAX((is_tight ? CS_GAP : RIGHT_MARGIN) * layout->line, out->names_width);
  plot->width = MAX(floor(out->frame.x + out->frame.width - margin - plot->x), layout->line);
  place_x_axis(layout, out);
  cs_layout_place_legend(layout, out);
  cs_layout_place_names(layout, out);
  cs_layout_place_guides(layout, out);
}

/* Bars */

static CsLabel
make_bar_label(const CsLayout *layout, const CsPanelLayout *at, guint bar)
{
  return cs_label_make(layout->context, at->panel->bars[bar].label, CS_TEXT_BODY,
                       MAX_BAR_LABEL_SHARE * at->frame.width);
}

/* Names stand to the left of the bars, and figures to the right. */
static void
place_bars(CsLayout *layout, CsPanelLayout *out, double top, double bottom)
{
  const CsRect *frame = &out->frame;
  guint count = out->panel->n_bars;
  double gap = 2 * CS_GAP * layout->line;
  double names_width = 0;
  double figures_width = MIN_FIGURE_WIDTH * layout->line;
  CsRect *plot = &out->plot;

  plot->y = ceil(top + gap / 2);
  plot->height = bottom - plot->y;
  for (guint i = 0; i < count; i++) {
    CsRect row = cs_layout_bar_row(out, i);
    double y = row.y + row.height / 2;
    CsRect name = cs_layout_place(layout, make_bar_label(layout, out, i), frame->x, y, 0, 0.5);
    CsRect figure =
        cs_layout_place(layout, make_label(layout, out->panel->bars[i].text, CS_TEXT_BODY),
                        frame->x + frame->width, y, 1, 0.5);

    names_width = MAX(names_width, name.width);
    figures_width = MAX(figures_width, figure.width);
  }
  plot->x = ceil(frame->x + names_width + gap);
  plot->width = MAX(floor(frame->x + frame->width - figures_width - gap - plot->x), layout->line);
  place_x_axis(layout, out);
}

double
cs_layout_min_body_height(const CsLayout *layout, const CsPanelLayout *at)
{
  double tallest = 0;

  if (at->panel->small_title)
    return (1 + MIN_SMALL_HEIGHT) * layout->line + x_axis_height(layout, at->panel);
  if (at->panel->n_bars == 0)
    return MAX(MAX((1 + MIN_PLOT_HEIGHT) * layout->line, at->names_height + 3),
               at->legend_height * (at->panel->y.is_log ? LOG_LEGEND_ROOM : 1) +
                   LEGEND_MARGINS * layout->line) +
           X_AXIS_HEIGHT * layout->line;

  for (guint i = 0; i < at->panel->n_bars; i++) {
    CsLabel label = make_bar_label(layout, at, i);

    tallest = MAX(tallest, label.box.height);
    cs_label_clear(&label);
  }
  return at->panel->n_bars * ceil(tallest + BAR_SPACING * layout->line) +
         (CS_GAP + X_AXIS_HEIGHT) * layout->line + 2;
}

void
cs_layout_place_body(CsLayout *layout, CsPanelLayout *out, double top)
{
  double bottom = floor(out->frame.y + out->frame.height - x_axis_height(layout, out->panel));

  if (out->panel->n_bars > 0)
    place_bars(layout, out, top, bottom);
  else
    place_curves(layout, out, top, bottom);
}
