/* A legend and a note inside the plot, in the top left corner that rising curves leave free. */
#include "cs-placement.h"

#include <math.h>

/* In lines of small text. */
#define MIN_FRAME_WIDTH 24

/* Of the frame's width. */
#define MAX_SHARE 0.54

/* A line such as a peak stays above the legend while it is in this top share of the plot. */
#define LEVEL_SHARE 0.3

gboolean
cs_key_goes_inside(const CsCurve *key)
{
  return key->style.reference == 0 || key->style.form == CS_FORM_LARGE;
}

static GPtrArray *
list_entries(const CsPanel *panel)
{
  GPtrArray *entries = g_ptr_array_new();

  for (guint i = 0; i < panel->n_curves; i++)
    g_ptr_array_add(entries, (gpointer)&panel->curves[i]);
  for (guint i = 0; i < panel->keys->len; i++)
    if (cs_key_goes_inside(&g_array_index(panel->keys, CsCurve, i)))
      g_ptr_array_add(entries, &g_array_index(panel->keys, CsCurve, i));
  return entries;
}

static CsLabel
make_note(const CsLayout *layout, const CsPanelLayout *at)
{
  return cs_label_make(layout->context, at->panel->note, CS_TEXT_BODY, MAX_SHARE * at->frame.width);
}

void
cs_layout_measure_legend(const CsLayout *layout, CsPanelLayout *out)
{
  if (out->panel->legend != CS_LEGEND_INSIDE || out->frame.width < MIN_FRAME_WIDTH * layout->line)
    return;

  g_autoptr(GPtrArray) entries = list_entries(out->panel);
  for (guint i = 0; i < entries->len + (out->panel->note != NULL); i++) {
    CsLabel label = i < entries->len ? cs_layout_make_name(layout, entries->pdata[i],
                                                           MAX_SHARE * out->frame.width)
                                     : make_note(layout, out);

    out->legend_height += label.box.height;
    cs_label_clear(&label);
  }
}

void
cs_layout_place_legend(CsLayout *layout, CsPanelLayout *out)
{
  const CsPanel *panel = out->panel;
  double gap = CS_GAP * layout->line;
  double level = panel->level.label ? cs_scale_to_pixel(&out->y, panel->level.value) : -INFINITY;
  double x = out->plot.x + gap;
  double y = out->plot.y;

  if (out->legend_height == 0)
    return;
  y = gap + (level < y + LEVEL_SHARE * out->plot.height ? MAX(level, y) : y);

  g_autoptr(GPtrArray) entries = list_entries(panel);
  for (guint i = 0; i < entries->len; i++) {
    CsLabel name = cs_layout_make_name(layout, entries->pdata[i], MAX_SHARE * out->frame.width);

    name.is_on_plot = TRUE;
    CsKey key = cs_layout_place_key(layout, entries->pdata[i], name, x, y);
    g_array_insert_val(out->keys, i, key);
    y += key.box.height;
  }
  if (panel->note) {
    CsLabel note = make_note(layout, out);

    note.is_on_plot = TRUE;
    cs_layout_place(layout, note, x, y + 2 * gap, 0, 0);
  }
}
