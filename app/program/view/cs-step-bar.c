#include "cs-step-bar.h"

#include "cs-finding.h"
#include "cs-units.h"

#include <glib/gi18n.h>
#include <math.h>

#define PADDING 5.0

/* The idle ones are one. */
#define N_PARTS (CS_SHARE_BLOCKED + 1)

static const char *
name_idleness(const CsProfile *profile)
{
  static const char *const names[CS_N_SHARES] = {
      [CS_SHARE_BLOCKED] = N_("GPU idle, mostly during the copies’ calls"),
      N_("GPU idle, mostly while the host allocates"),
      N_("GPU idle, mostly between launches"),
      N_("GPU idle, mostly while the host works")};

  for (CsShare share = CS_SHARE_BLOCKED; profile->has_calls && share < CS_N_SHARES; share++)
    if (profile->breakdown.shares[share] > profile->breakdown.idle_share / 2)
      return _(names[share]);
  return _("GPU idle");
}

void
cs_step_bar_paint(CsSheet *sheet, const CsProfile *profile)
{
  const CsTheme *theme = sheet->brush.theme;
  const struct {
    const char *name;
    guint32 rgb;
  } parts[N_PARTS] = {{_("Migrations"), theme->hues[CS_HUE_GOLD]},
                      {_("Kernels"), theme->hues[CS_HUE_GREEN]},
                      {_("Copies"), theme->hues[CS_HUE_BLUE]},
                      {_("Other copies"), theme->hues[CS_HUE_PURPLE]},
                      {_("Communication"), theme->hues[CS_HUE_GREY]},
                      {_("GPU idle"), theme->grid}};
  double line = cs_sheet_measure(sheet, "0", CS_TEXT_BODY).height;
  CsRect box = {sheet->left, sheet->y, 0, line + 2 * PADDING};
  double key_x = sheet->left;
  double sum = 0;

  sheet->y += box.height + PADDING;
  for (CsShare i = 0; i < N_PARTS; i++) {
    gboolean is_idle = i == CS_SHARE_BLOCKED;
    double share = is_idle ? profile->breakdown.idle_share : profile->breakdown.shares[i];
    g_autofree char *time = cs_format_seconds(share * profile->steps->seconds);
    g_autofree char *brief = g_strdup_printf(_("%s: %s"), parts[i].name, time);
    g_autofree char *full =
        g_strdup_printf(_("%s: %s"), is_idle ? name_idleness(profile) : parts[i].name, time);
    guint32 ink = is_idle ? theme->text : theme->background;

    sum += share;
    box.x += box.width;
    box.width = round(sheet->left + sum * sheet->width) - box.x;
    cs_brush_fill_rect(&sheet->brush, box, parts[i].rgb, 1);
    if (share >= CS_SHOWN_SHARE && !cs_sheet_write_within(sheet, full, box, ink) &&
        !cs_sheet_write_within(sheet, brief, box, ink))
      cs_sheet_add_key(sheet, &key_x, parts[i].rgb, brief);
  }
  sheet->y += key_x > sheet->left ? line + PADDING : 0;
}
