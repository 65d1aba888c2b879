/* Measured pieces of text. They are never markup. */
#pragma once

#include "cs-panel.h"

#include <pango/pangocairo.h>

typedef struct {
  double x;
  double y;
  double width;
  double height;
} CsRect;

/* Of the size of the context's font. */
#define CS_SMALL_TEXT 0.86

typedef enum {
  CS_TEXT_HEADLINE,
  CS_TEXT_TITLE,
  CS_TEXT_PROSE,
  CS_TEXT_STRONG, /* this and those after it are small */
  CS_TEXT_BODY,
  CS_TEXT_MUTED,
  CS_TEXT_STRUCK, /* muted and struck through */
} CsTextRole;

typedef struct {
  PangoLayout *text; /* shared with other labels, so never changed */
  CsTextRole role;
  CsRect box;
  gboolean is_upright; /* reads from bottom to top */
  gboolean is_on_plot; /* the grid and the marker leave it a gap */
  const CsHue *hue;    /* in place of the role's colour; may be NULL */
} CsLabel;

/* At the origin, in the context's font. Text wider than `max_width` wraps. */
CsLabel cs_label_make(PangoContext *context, const char *text, CsTextRole role, double max_width);

void cs_label_turn_upright(CsLabel *label);

/* Puts the point that lies `across` and `down` the box, as shares of its size, at x and y. */
void cs_label_anchor(CsLabel *label, double x, double y, double across, double down);

void cs_label_clear(CsLabel *label);

gboolean cs_rects_overlap(const CsRect *a, const CsRect *b);
gboolean cs_rect_contains(const CsRect *rect, double x, double y);
