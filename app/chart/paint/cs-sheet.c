#include "cs-sheet.h"

#include "cs-units.h"

#include <math.h>

#define GAP 4.0
#define KEY_SIDE 10.0

CsRect
cs_sheet_measure(const CsSheet *sheet, const char *text, CsTextRole role)
{
  CsLabel label = cs_label_make(sheet->context, text, role, INFINITY);

  cs_label_clear(&label);
  return label.box;
}

CsRect
cs_sheet_write(const CsSheet *sheet, const char *text, CsTextRole role, CsRect box, double across,
               double down)
{
  CsLabel label = cs_label_make(sheet->context, text, role, box.width);

  cs_label_anchor(&label, box.x, box.y, across, down);
  cs_brush_label(&sheet->brush, &label);
  cs_label_clear(&label);
  return label.box;
}

gboolean
cs_sheet_write_within(const CsSheet *sheet, const char *text, CsRect box, guint32 rgb)
{
  CsTheme theme = {.text = rgb};
  CsSheet inked = {{sheet->brush.cr, &theme, 1}, sheet->context};

  if (cs_sheet_measure(sheet, text, CS_TEXT_STRONG).width > box.width - 3 * GAP)
    return FALSE;
  cs_sheet_write(&inked, text, CS_TEXT_STRONG,
                 (CsRect){box.x + 1.5 * GAP, box.y + box.height / 2, box.width}, 0, 0.5);
  return TRUE;
}

void
cs_sheet_add_prose(CsSheet *sheet, const char *text, CsTextRole role)
{
  if (!text || !*text)
    return;

  g_autofree char *bound = cs_bind_units(text);
  sheet->y +=
      cs_sheet_write(sheet, bound, role, (CsRect){sheet->left, sheet->y, sheet->width}, 0, 0)
          .height +
      GAP;
}

void
cs_sheet_add_key(CsSheet *sheet, double *x, guint32 rgb, const char *text)
{
  CsRect size = cs_sheet_measure(sheet, text, CS_TEXT_MUTED);

  if (*x > sheet->left && *x + KEY_SIDE + GAP + size.width > sheet->left + sheet->width) {
    *x = sheet->left;
    sheet->y += size.height;
  }
  cs_brush_fill_rect(
      &sheet->brush,
      (CsRect){*x, round(sheet->y + (size.height - KEY_SIDE) / 2), KEY_SIDE, KEY_SIDE}, rgb, 1);
  sheet->y +=
      cs_sheet_write(sheet, text, CS_TEXT_MUTED,
                     (CsRect){*x + KEY_SIDE + GAP, sheet->y, sheet->width - KEY_SIDE - GAP}, 0, 0)
          .height -
      size.height;
  *x += KEY_SIDE + size.width + 5 * GAP;
}
