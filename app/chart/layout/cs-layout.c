/* Arranges the panels in rows, and gives each its heading. */
#include "cs-layout.h"

#include <math.h>

/* In lines of small text. */
#define MARGIN 0.5
#define SLIDE_MARGIN 0.9 /* of a figure that is a whole page, with its question */
#define PANEL_GAP 1.0
#define BARS_GAP 2.5 /* so that their names and figures are not read as the other panel's */
#define MIN_WIDTH_FOR_PAIRS 42
#define MIN_PLOT_WIDTH 4
#define KEY_GAP (2.5 * CS_GAP)
#define MIN_SMALL_WIDTH 10.5

/* Of the height that is left over, a row with curves gets 1. */
#define BARS_WEIGHT 0.5
#define SMALL_WEIGHT 0.3

#define MAX_SMALL_COLUMNS 6

/* Returns where it ends. NULL takes no room. */
static double
place_line(CsLayout *layout, const char *text, CsTextRole role, const CsRect *frame, double top)
{
  if (!text)
    return top;

  CsLabel label = cs_label_make(layout->context, text, role, frame->width);
  return top + cs_layout_place(layout, label, frame->x, top, 0, 0).height;
}

/* Headings are placed from y = 0, and moved once the rows' heights are known. */

static double
place_title(CsLayout *layout, const CsPanelLayout *out)
{
  const CsRect *frame = &out->frame;

  if (!*out->panel->title && !*out->panel->subtitle)
    return 0;

  CsLabel title = cs_label_make(layout->context, out->panel->title, CS_TEXT_TITLE, frame->width);
  CsLabel subtitle =
      cs_label_make(layout->context, out->panel->subtitle, CS_TEXT_MUTED, frame->width);
  double baseline_drop =
      (double)(pango_layout_get_baseline(title.text) - pango_layout_get_baseline(subtitle.text)) /
      PANGO_SCALE;
  CsRect box = cs_layout_place(layout, title, frame->x, 0, 0, 0);
  double left = box.width + 2 * CS_GAP * layout->line;

  if (left + subtitle.box.width < frame->width) {
    cs_layout_place(layout, subtitle, frame->x + left, baseline_drop, 0, 0);
    return box.height;
  }
  return box.height + cs_layout_place(layout, subtitle, frame->x, box.height, 0, 0).height;
}

/* Where the next entry of a legend goes. */
typedef struct {
  double left;
  double top;
  double bottom;
  double pitch; /* of the columns that they stand in, or 0 */
} Flow;

static void
place_key(CsLayout *layout, CsPanelLayout *out, const CsCurve *curve, Flow *flow)
{
  const CsRect *frame = &out->frame;
  CsLabel name = cs_layout_make_name(layout, curve, frame->width);

  if (flow->left > 0 && flow->left + CS_KEY_INDENT * layout->line + name.box.width >= frame->width)
    *flow = (Flow){0, flow->bottom, flow->bottom, flow->pitch};

  CsKey key = cs_layout_place_key(layout, curve, name, frame->x + flow->left, flow->top);
  g_array_append_val(out->keys, key);
  flow->left += MAX(key.box.width + KEY_GAP * layout->line, flow->pitch);
  flow->bottom = MAX(flow->bottom, key.box.y + key.box.height);
}

/* Names that take several lines stand in columns, unless that takes more lines. */
static double
choose_pitch(const CsLayout *layout, const CsPanelLayout *at)
{
  double room = at->frame.width + KEY_GAP * layout->line;
  double widest = 0;
  double left = 0;
  guint lines = 1;

  for (guint i = 0; i < at->panel->n_curves; i++) {
    CsLabel name = cs_layout_make_name(layout, &at->panel->curves[i], at->frame.width);
    double width = name.box.width + (CS_KEY_INDENT + KEY_GAP) * layout->line + 1;

    lines += left + width > room;
    left = left + width > room ? width : left + width;
    widest = MAX(widest, width);
    cs_label_clear(&name);
  }

  double columns = ceil((double)at->panel->n_curves / lines);
  return lines > 1 && columns * widest <= room ? room / columns : 0;
}

/* Returns its height. */
static double
place_heading(CsLayout *layout, CsPanelLayout *out)
{
  const CsPanel *panel = out->panel;
  double title_height = place_title(layout, out);
  Flow flow = {0, title_height + CS_GAP * layout->line / 2, title_height};

  cs_layout_measure_legend(layout, out);
  cs_layout_measure_names(layout, out);
  gboolean is_inside = out->legend_height > 0;
  if (panel->has_legend && out->names_width == 0 && !is_inside) {
    flow.pitch = choose_pitch(layout, out);
    for (guint i = 0; i < panel->n_curves; i++)
      place_key(layout, out, &panel->curves[i], &flow);
    flow.pitch = 0;
  }
  for (guint i = 0; i < panel->keys->len; i++)
    if (!is_inside || !cs_key_goes_inside(&g_array_index(panel->keys, CsCurve, i)))
      place_key(layout, out, &g_array_index(panel->keys, CsCurve, i), &flow);
  return place_line(layout, is_inside ? NULL : panel->note, CS_TEXT_BODY, &out->frame, flow.bottom);
}

/* The rows */

typedef struct {
  CsPanelLayout *panels;
  guint count;
  guint first_label; /* the labels of its headings */
  guint end_label;
  double heading_height; /* plots side by side begin at the same height */
  double body_height;
  double weight;
} Row;

/* Small plots are the figure's last, and fill as few rows as they can, evenly. */
static Row
begin_small_row(CsLayout *layout, guint first, double margin)
{
  CsPanelLayout *panels = &layout->panels[first];
  double full_width = layout->width - 2 * margin;
  double gap = round(PANEL_GAP * layout->line / 2);
  guint n_small = 0;
  double top = 0;

  for (guint i = 0; i < layout->n_panels; i++)
    n_small += layout->panels[i].panel->small_title != NULL;

  double n_rows = ceil(
      n_small / CLAMP(floor(full_width / (MIN_SMALL_WIDTH * layout->line)), 1, MAX_SMALL_COLUMNS));
  guint columns = (guint)ceil(n_small / n_rows);
  double width = floor((full_width - gap * (columns - 1)) / columns);
  Row row = {panels, MIN(columns, layout->n_panels - first), layout->labels->len,
             .weight = SMALL_WEIGHT};

  if (first + n_small == layout->n_panels) {
    panels[0].frame = (CsRect){margin, 0, full_width};
    top = place_heading(layout, &panels[0]) + CS_GAP * layout->line;
  }
  for (guint i = 0; i < row.count; i++) {
    CsLabel title =
        cs_label_make(layout->context, panels[i].panel->small_title, CS_TEXT_BODY, width);

    panels[i].frame = (CsRect){margin + i * (width + gap), 0, width};
    cs_layout_place(layout, title, panels[i].frame.x, top, 0, 0);
    row.heading_height = MAX(row.heading_height, ceil(top + title.box.height));
  }
  row.body_height = ceil(cs_layout_min_body_height(layout, panels));
  row.end_label = layout->labels->len;
  return row;
}

static Row
begin_row(CsLayout *layout, guint first, double margin)
{
  CsPanelLayout *panels = &layout->panels[first];

  if (panels[0].panel->small_title)
    return begin_small_row(layout, first, margin);

  gboolean is_pair = first + 1 < layout->n_panels && !panels[0].panel->is_wide &&
                     !panels[1].panel->is_wide &&
                     layout->width >= MIN_WIDTH_FOR_PAIRS * layout->line;
  Row row = {panels, is_pair ? 2 : 1, layout->labels->len};
  gboolean has_bars = panels[0].panel->n_bars + panels[row.count - 1].panel->n_bars > 0;
  double gap = round((has_bars ? BARS_GAP : PANEL_GAP) * layout->line);
  double width = floor((layout->width - 2 * margin - gap * (row.count - 1)) / row.count);

  for (guint i = 0; i < row.count; i++) {
    panels[i].frame = (CsRect){margin + i * (width + gap), 0, width};
    double heading_height = place_heading(layout, &panels[i]);
    double body_height = cs_layout_min_body_height(layout, &panels[i]);

    row.heading_height = MAX(row.heading_height, ceil(heading_height));
    row.body_height = MAX(row.body_height, ceil(body_height));
    row.weight = MAX(row.weight, panels[i].panel->n_bars > 0 ? BARS_WEIGHT : 1);
  }
  row.end_label = layout->labels->len;
  return row;
}

static void
finish_row(CsLayout *layout, const Row *row, double top)
{
  for (guint i = row->first_label; i < row->end_label; i++)
    g_array_index(layout->labels, CsLabel, i).box.y += top;

  for (CsPanelLayout *out = row->panels; out < row->panels + row->count; out++) {
    out->frame.y = top;
    out->frame.height = row->heading_height + row->body_height;
    for (guint i = 0; i < out->keys->len; i++) {
      g_array_index(out->keys, CsKey, i).sample.y += top;
      g_array_index(out->keys, CsKey, i).box.y += top;
    }
    cs_layout_place_body(layout, out, top + row->heading_height);
  }
}

/* Plots above each other end at the same x. */
static void
align_plots(CsLayout *layout)
{
  CsPanelLayout *end = layout->panels + layout->n_panels;

  for (CsPanelLayout *a = layout->panels; a < end; a++)
    for (const CsPanelLayout *b = layout->panels; b < end; b++)
      if (a->names_width > 0 && a->frame.x == b->frame.x && a->frame.width == b->frame.width)
        a->names_width = MAX(a->names_width, b->names_width);
}

static CsLayout *
make_empty(const CsFigure *figure, PangoContext *context, double width)
{
  CsLayout *layout = g_new0(CsLayout, 1);
  CsLabel digit = cs_label_make(context, "0", CS_TEXT_MUTED, INFINITY);

  *layout = (CsLayout){g_object_ref(context), width, .line = digit.box.height,
                       .n_panels = figure->n_panels};
  cs_label_clear(&digit);
  layout->labels = g_array_new(FALSE, FALSE, sizeof(CsLabel));
  g_array_set_clear_func(layout->labels, (GDestroyNotify)cs_label_clear);
  for (guint i = 0; i < figure->n_panels; i++)
    layout->panels[i] =
        (CsPanelLayout){&figure->panels[i], .keys = g_array_new(FALSE, FALSE, sizeof(CsKey))};
  return layout;
}

CsLayout *
cs_layout_new(const CsFigure *figure, PangoContext *context, double width, double height)
{
  CsLayout *layout = make_empty(figure, context, width);
  double margin = round((figure->question ? SLIDE_MARGIN : MARGIN) * layout->line);
  CsLabel caption = cs_label_make(context, figure->caption, CS_TEXT_MUTED, width - 2 * margin);
  CsRect page = {margin, 0, width - 2 * margin};
  Row rows[CS_MAX_PLOTS];
  guint n_rows = 0;
  double weights = 0;
  double top = margin;

  top = place_line(layout, figure->question, CS_TEXT_PROSE, &page, top);
  top = place_line(layout, figure->title, CS_TEXT_HEADLINE, &page, top);
  top = place_line(layout, figure->advice, CS_TEXT_PROSE, &page, top);
  top = cs_layout_place_cards(layout, figure, margin, top > margin ? top + margin : top);

  layout->min_height = top + (*figure->caption ? caption.box.height + margin : 0);
  for (guint first = 0; first < layout->n_panels; first += rows[n_rows++].count) {
    rows[n_rows] = begin_row(layout, first, margin);
    layout->min_height += rows[n_rows].heading_height + rows[n_rows].body_height + margin;
    weights += rows[n_rows].weight;
  }

  const CsPanel *last = &figure->panels[MAX(figure->n_panels, 1) - 1];
  CsLabel shared = cs_label_make(context, last->small_title ? last->x.label : "", CS_TEXT_MUTED,
                                 width - 2 * margin);
  layout->min_height += last->small_title ? shared.box.height : 0;

  align_plots(layout);
  layout->height = MAX(height, layout->min_height);
  for (Row *row = rows; row < rows + n_rows; row++) {
    row->body_height += floor((layout->height - layout->min_height) * row->weight / weights);
    finish_row(layout, row, top);
    top += row->heading_height + row->body_height + margin;
  }
  if (last->small_title)
    cs_layout_place(layout, shared, width / 2, top - margin, 0.5, 0);
  else
    cs_label_clear(&shared);
  if (*figure->caption)
    cs_layout_place(layout, caption, margin, layout->height - margin, 0, 1);
  else
    cs_label_clear(&caption);
  return layout;
}

gboolean
cs_layout_is_wide_enough(const CsLayout *layout)
{
  const CsLabel *labels = (const CsLabel *)layout->labels->data;

  for (guint i = 0; i < layout->n_panels; i++)
    if (layout->panels[i].plot.width < MIN_PLOT_WIDTH * layout->line)
      return FALSE;
  for (guint i = 0; i < layout->labels->len; i++) {
    if (labels[i].box.x + labels[i].box.width > layout->width)
      return FALSE;
    for (guint k = 0; k < i && layout->width < CS_LAYOUT_MIN_WIDTH * layout->line; k++)
      if (cs_rects_overlap(&labels[i].box, &labels[k].box))
        return FALSE;
  }
  return TRUE;
}

void
cs_layout_free(CsLayout *layout)
{
  for (guint i = 0; i < layout->n_panels; i++)
    g_array_unref(layout->panels[i].keys);
  g_array_unref(layout->labels);
  g_object_unref(layout->context);
  g_free(layout);
}
