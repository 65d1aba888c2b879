#include "cs-lanes.h"

/* Across a lane, in the largest picture that is of any use. */
#define MAX_PIXELS 4000

void
cs_lanes_begin(CsPanel *panel, const char *axis_label, double seconds)
{
  panel->x = (CsAxis){axis_label, CS_UNIT_SECONDS, FALSE, 0, seconds, TRUE};
  panel->is_timeline = TRUE;
}

GArray *
cs_lanes_add(CsPanel *panel, const char *label, const char *text)
{
  CsBar *bar = &panel->bars[panel->n_bars++];

  *bar = (CsBar){label, text, .spans = g_array_new(FALSE, FALSE, sizeof(CsSpan))};
  return bar->spans;
}

void
cs_lanes_add_span(const CsPanel *panel, GArray *lane, CsSpan span)
{
  CsSpan *last = lane->len > 0 ? &g_array_index(lane, CsSpan, lane->len - 1) : NULL;

  if (span.end < 0 || span.start > panel->x.max)
    return;
  if (last && last->hue == span.hue && last->is_faint == span.is_faint &&
      span.start >= last->start && span.start <= last->end + panel->x.max / MAX_PIXELS)
    last->end = MAX(last->end, span.end);
  else
    g_array_append_val(lane, span);
}
