#include "cs-placement.h"

#include <math.h>

CsRect
cs_layout_place(CsLayout *layout, CsLabel label, double x, double y, double across, double down)
{
  cs_label_anchor(&label, x, y, across, down);
  g_array_append_val(layout->labels, label);
  return label.box;
}

CsRect
cs_layout_bar_row(const CsPanelLayout *at, guint bar)
{
  double height = floor(at->plot.height / at->panel->n_bars);

  return (CsRect){at->plot.x, at->plot.y + bar * height, at->plot.width, height};
}
