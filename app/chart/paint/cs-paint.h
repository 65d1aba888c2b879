/* Paints a layout on any Cairo surface, over the background that it has. */
#pragma once

#include "cs-layout.h"
#include "cs-theme.h"

void cs_paint(cairo_t *cr, const CsLayout *layout, const CsTheme *theme);

void cs_paint_label(cairo_t *cr, const CsLabel *label, const CsTheme *theme);

/* Around the panel that the keyboard acts on. */
void cs_paint_focus(cairo_t *cr, const CsRect *frame, const CsTheme *theme);

/* The box that is being dragged out for zooming. */
void cs_paint_selection(cairo_t *cr, const CsRect *box, const CsTheme *theme);
