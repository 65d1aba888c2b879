#include "cs-image.h"

#include "cs-error.h"
#include "cs-paint.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_PIXELS (128 * 1024 * 1024)
#define MAX_PIXELS_PER_SIDE 32767 /* Cairo's */

/* What each row of panels gets beyond its least height, where the height is free. */
#define COMFORT_LINES 5

const CsChoice cs_presets[] = {
    [CS_PRESET_PAGE] = {"page", N_("Page"), N_("180 mm wide")},
    [CS_PRESET_COLUMN] = {"column", N_("Paper column"), N_("85 mm wide")},
    [CS_PRESET_SLIDE] = {"slide", N_("Slide"), N_("16:9, with large type")},
    {NULL},
};

/* The paper presets give labels of 7.6 pt and, as PNG, 360 dpi. */
static const struct {
  guint width;
  guint height; /* 0 follows the figure */
  double scale;
  double points_per_pixel;
} presets[] = {
    [CS_PRESET_PAGE] = {850, 0, 3, 0.6},
    [CS_PRESET_COLUMN] = {401, 0, 3, 0.6},
    [CS_PRESET_SLIDE] = {960, 540, 2, 1},
};

static guint
choose_height(const CsFigure *figure, guint width)
{
  g_autoptr(CsPrintContext) context = cs_print_context_new();
  g_autoptr(CsLayout) layout = cs_layout_new(figure, context, width, 0);
  guint rows = 0;

  for (guint i = 0; i < layout->n_panels; i++)
    rows += layout->panels[i].frame.x == layout->panels[0].frame.x;
  /* A panel that stands alone keeps a pleasant shape. */
  double comfort = rows == 1 && figure->panels[0].n_bars == 0 ? width / 4.0 : 0;
  return (guint)ceil(layout->min_height +
                     MAX(comfort, rows * COMFORT_LINES * layout->line * MIN(width / 850.0, 1)));
}

CsImageOptions
cs_image_options_complete(const CsImageOptions *options, const CsFigure *figure)
{
  CsImageOptions full = *options;

  full.width = full.width ? full.width : presets[full.preset].width;
  full.height = full.height ? full.height : presets[full.preset].height;
  full.height = full.height ? full.height : choose_height(figure, full.width);
  full.scale = full.scale > 0 ? full.scale : presets[full.preset].scale;
  return full;
}

gboolean
cs_image_options_check(const CsImageOptions *options, GError **error)
{
  double scale = options->scale > 0 ? options->scale : presets[options->preset].scale;
  double width = options->width * scale;
  double height = options->height * scale;

  if (width * height <= MAX_PIXELS && MAX(width, height) <= MAX_PIXELS_PER_SIDE)
    return TRUE;
  g_set_error(error, CS_ERROR, CS_ERROR_BAD_VALUE,
              _("A picture of %.0f × %.0f pixels is too large. Lower its size or its scale."),
              width, height);
  return FALSE;
}

/* The layout has the wanted shape, and the least size at which the figure fits. */
static CsLayout *
lay_out(const CsFigure *figure, double width, double height)
{
  g_autoptr(CsPrintContext) context = cs_print_context_new();

  for (;;) {
    CsLayout *layout = cs_layout_new(figure, context, width, height);

    if (layout->min_height <= height && width >= CS_LAYOUT_MIN_WIDTH * layout->line)
      return layout;
    cs_layout_free(layout);
    width *= 1.03;
    height *= 1.03;
  }
}

GBytes *
cs_image_render(const CsFigure *figure, const CsImageOptions *options, CsImageFormat format,
                GError **error)
{
  CsImageOptions full = cs_image_options_complete(options, figure);
  double unit = format == CS_IMAGE_PNG ? full.scale : presets[full.preset].points_per_pixel;
  double width = round(full.width * unit);
  double height = round(full.height * unit);
  CsTheme theme = cs_theme_get(full.is_dark, FALSE);

  if (format == CS_IMAGE_PNG && !cs_image_options_check(&full, error))
    return NULL;

  g_autoptr(CsLayout) layout = lay_out(figure, full.width, full.width * height / width);
  CsSurface surface = cs_surface_begin(format, width, height, figure->title);
  cairo_scale(surface.cr, width / layout->width, width / layout->width);
  cs_paint(surface.cr, layout, &theme);
  return cs_surface_finish(&surface, error);
}
