/* Text for a figure that paints itself from top to bottom. */
#pragma once

#include "cs-brush.h"

typedef struct {
  CsBrush brush;
  PangoContext *context;
  double left;
  double width;
  double y; /* where the next thing goes */
} CsSheet;

/* On one line. */
CsRect cs_sheet_measure(const CsSheet *sheet, const char *text, CsTextRole role);

/* It wraps at the box's width, and is placed as by cs_label_anchor(). Returns where it went. */
CsRect cs_sheet_write(const CsSheet *sheet, const char *text, CsTextRole role, CsRect box,
                      double across, double down);

/* In the middle of the box's height, if it fits on one line. */
gboolean cs_sheet_write_within(const CsSheet *sheet, const char *text, CsRect box, guint32 rgb);

/* Across the sheet. NULL and empty texts take no room. */
void cs_sheet_add_prose(CsSheet *sheet, const char *text, CsTextRole role);

/* A square of colour and its name, at `*x` or else on a new line. The last line is left open. */
void cs_sheet_add_key(CsSheet *sheet, double *x, guint32 rgb, const char *text);
