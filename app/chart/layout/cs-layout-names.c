/* The names at the right ends of curves. */
#include "cs-placement.h"

#include "cs-units.h"

#include <math.h>

/* In lines of small text. */
#define MIN_FRAME_WIDTH 29
#define MAX_HEIGHT 10
#define INDENT 0.8

/* Of the panel's width. */
#define MAX_SHARE 0.28

typedef struct {
  guint curve;
  CsLabel label;
  double top;
} Name;

static CsLabel
make_name(const CsLayout *layout, const CsPanelLayout *at, guint curve)
{
  CsCurve named = at->panel->curves[curve];
  double width = MAX_SHARE * at->frame.width;
  CsLabel label = cs_layout_make_name(layout, &named, width);

  if (pango_layout_get_line_count(label.text) == 1)
    return label;

  /* It breaks before what qualifies it, and not inside that. */
  g_autoptr(GString) text = g_string_new(named.label);
  g_string_replace(text, cs_clause_separator(), "\n", 1);
  named.label = text->str;
  cs_label_clear(&label);
  return cs_layout_make_name(layout, &named, width);
}

void
cs_layout_measure_names(const CsLayout *layout, CsPanelLayout *out)
{
  double width = 0;
  double height = 0;

  if (out->panel->n_bars > 0 || out->panel->small_title ||
      out->panel->legend != CS_LEGEND_AT_ENDS || out->frame.width < MIN_FRAME_WIDTH * layout->line)
    return;
  for (guint i = 0; i < out->panel->n_curves; i++) {
    CsLabel label = make_name(layout, out, i);

    width = MAX(width, label.box.width);
    height += label.box.height;
    cs_label_clear(&label);
  }
  if (height <= MAX_HEIGHT * layout->line) {
    out->names_width = ceil(width + (INDENT + CS_KEY_INDENT) * layout->line) + 1;
    out->names_height = height;
  }
}

/* Where the curve leaves the view. One with nothing to draw is named at the foot. */
static double
find_end(const CsPanelLayout *at, const CsCurve *curve)
{
  double y = curve->hidden_end > 0 ? cs_scale_to_pixel(&at->y, curve->hidden_end) : at->y.start;

  for (guint i = 0; i < curve->dots->len; i++) {
    const CsDot *dot = &g_array_index(curve->dots, CsDot, i);

    if (!dot->is_gap && (dot->x <= at->x.max || i == 0))
      y = cs_scale_to_pixel(&at->y, dot->y.median);
  }
  return CLAMP(y, at->y.end, at->y.start);
}

static int
compare_names(gconstpointer a, gconstpointer b, gpointer data)
{
  double difference = ((const Name *)a)->top - ((const Name *)b)->top;

  return (difference > 0) - (difference < 0);
}

/* Names that would overlap move apart, half up and half down, and then back between the limits. */
static void
spread(Name *names, guint count, double top, double bottom)
{
  double raised[CS_MAX_SERIES] = {0};
  double limit = INFINITY;

  for (guint i = count; i > 0; i--)
    limit = raised[i - 1] = MIN(names[i - 1].top, limit - names[i - 1].label.box.height);
  limit = -INFINITY;
  for (guint i = 0; i < count; i++) {
    double lowered = MAX(names[i].top, limit);

    limit = lowered + names[i].label.box.height;
    names[i].top = MAX(round((lowered + raised[i]) / 2), top);
    top = names[i].top + names[i].label.box.height;
  }
  for (guint i = count; i > 0; i--)
    bottom = names[i - 1].top = MIN(names[i - 1].top, bottom - names[i - 1].label.box.height);
}

void
cs_layout_place_names(CsLayout *layout, CsPanelLayout *out)
{
  const CsPanel *panel = out->panel;
  const CsRect *plot = &out->plot;
  Name names[CS_MAX_SERIES] = {0};
  CsKey keys[CS_MAX_SERIES] = {0};
  guint count = panel->n_curves;

  if (out->names_width == 0)
    return;
  for (guint i = 0; i < count; i++)
    names[i] =
        (Name){i, make_name(layout, out, i), find_end(out, &panel->curves[i]) - layout->line / 2};
  g_qsort_with_data(names, (int)count, sizeof *names, compare_names, NULL);
  spread(names, count, ceil(plot->y - layout->line / 2),
         floor(plot->y + plot->height + layout->line / 2));

  for (const Name *name = names; name < names + count; name++)
    keys[name->curve] =
        cs_layout_place_key(layout, &panel->curves[name->curve], name->label,
                            plot->x + plot->width + INDENT * layout->line, name->top);
  g_array_prepend_vals(out->keys, keys, count);
}
