#include "cs-image.h"

#include "cs-error.h"
#include "cs-paint.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_PIXELS (128 * 1024 * 1024)
#define MAX_PIXELS_PER_SIDE 32767 /* Cairo's */

#define MIN_MM 20
#define MAX_MM 1200
#define MIN_TYPE_POINTS 4
#define MAX_TYPE_POINTS 72

/* What each row of panels gets beyond its least height, where the height is free. */
#define COMFORT_LINES 5

/* The steps in which a layout grows until the figure fits, and the width at which it gives up. */
#define GROWTH 1.03
#define MAX_LAYOUT_WIDTH 50000

/* For a panel or a painted figure that has a slide to itself, with no answer above it. */
#define LARGE_TYPE_POINTS 18

/* The paper presets give labels of 7.6 pt and, as PNG, 360 dpi. */
static const struct {
  guint width;
  double width_mm;
  double shape; /* the height over the width; 0 follows the figure */
  double scale;
  double points_per_pixel;
} presets[] = {
    [CS_PRESET_PAGE] = {850, 180, 0, 3, 0.6},
    [CS_PRESET_COLUMN] = {401, 85, 0, 3, 0.6},
    [CS_PRESET_SLIDE] = {960, 960 * CS_MM_PER_POINT, 9.0 / 16, 2, 1},
};

/* NAN unless it is a number followed by the unit. */
static double
read_in(const char *text, const char *unit)
{
  g_autofree char *copy = g_strdup(text);
  char *end = NULL;
  double number = g_strtod(copy, &end);

  return end > copy && g_ascii_strcasecmp(g_strstrip(end), unit) == 0 ? number : NAN;
}

static gboolean
is_within(double value, double min, double max)
{
  return value >= min && value <= max;
}

gboolean
cs_parse_length(const char *name, const char *text, double *mm, GError **error)
{
  double value = fmax(fmax(read_in(text, "mm"), read_in(text, "")),
                      fmax(10 * read_in(text, "cm"), 25.4 * read_in(text, "in")));

  if (*text && !is_within(value, MIN_MM, MAX_MM))
    return cs_refuse_value(name, text, _("Use a length from 20 to 1200 mm, such as 85mm or 3.5in."),
                           error);
  *mm = *text ? value : 0;
  return TRUE;
}

gboolean
cs_parse_type_size(const char *name, const char *text, double *points, GError **error)
{
  double value = fmax(read_in(text, "pt"), read_in(text, ""));

  if (*text && !is_within(value, MIN_TYPE_POINTS, MAX_TYPE_POINTS))
    return cs_refuse_value(name, text, _("Use a size from 4 to 72 pt, such as 8pt."), error);
  *points = *text ? value : 0;
  return TRUE;
}

static gboolean
check_pixels(double width, double height, GError **error)
{
  if (width * height <= MAX_PIXELS && MAX(width, height) <= MAX_PIXELS_PER_SIDE)
    return TRUE;
  return cs_fail(error,
                 _("A picture of %.0f × %.0f pixels is too large. Lower its size or its scale."),
                 width, height);
}

static double
scale_of(const CsImageOptions *options)
{
  return options->scale > 0 ? options->scale : presets[options->preset].scale;
}

gboolean
cs_image_options_check(const CsImageOptions *options, GError **error)
{
  const struct {
    const char *name;
    double value;
    double min;
    double max;
  } saved[] = {
      {"width_mm", options->width_mm, MIN_MM, MAX_MM},
      {"height_mm", options->height_mm, MIN_MM, MAX_MM},
      {"type_pt", options->type_points, MIN_TYPE_POINTS, MAX_TYPE_POINTS},
      {"width_pixels", options->width, CS_MIN_IMAGE_SIDE, CS_MAX_IMAGE_SIDE},
      {"height_pixels", options->height, CS_MIN_IMAGE_SIDE, CS_MAX_IMAGE_SIDE},
      {"scale", options->scale, 0.01, CS_MAX_IMAGE_SCALE},
  };

  /* What was typed has been checked, but not what a file holds. */
  for (gsize i = 0; i < G_N_ELEMENTS(saved); i++) {
    if (saved[i].value == 0 || is_within(saved[i].value, saved[i].min, saved[i].max))
      continue;
    return cs_fail(error, _("The figure’s “%s” is %g. Give it a value from %g to %g."),
                   saved[i].name, saved[i].value, saved[i].min, saved[i].max);
  }
  return check_pixels(options->width * scale_of(options), options->height * scale_of(options),
                      error);
}

/* Fitting. Lengths are in the layout's pixels. */

typedef struct {
  gboolean is_wide_enough;
  double least_height;
  double usual_height;
} Needs;

static Needs
find_needs(const CsFigure *figure, PangoContext *context, double width)
{
  if (figure->painter) {
    double height = cs_figure_measure_painted(figure, context, width);

    return (Needs){width >= figure->painter_min_width, height,
                   ceil(height + figure->painter_comfort)};
  }

  g_autoptr(CsLayout) layout = cs_layout_new(figure, context, width, 0);
  guint rows = 0;
  for (guint i = 0; i < layout->n_panels; i++)
    rows += layout->panels[i].frame.x == layout->panels[0].frame.x;
  /* A panel that stands alone keeps a pleasant shape. */
  double comfort = rows == 1 && figure->panels[0].n_bars == 0 ? width / 4.0 : 0;
  return (Needs){cs_layout_is_wide_enough(layout), layout->min_height,
                 ceil(layout->min_height +
                      MAX(comfort, rows * COMFORT_LINES * layout->line * MIN(width / 850.0, 1)))};
}

/* The least factor by which both sides must grow. */
static double
find_growth(const CsFigure *figure, PangoContext *context, double width, double height)
{
  double growth = 1;

  while (growth * width < MAX_LAYOUT_WIDTH) {
    Needs needs = find_needs(figure, context, growth * width);

    if (needs.is_wide_enough && needs.least_height <= growth * height + 1e-6)
      break;
    growth *= GROWTH;
  }
  return growth;
}

static gboolean
is_exact(const CsImageOptions *options)
{
  return options->width_mm > 0 || options->height_mm > 0 || options->type_points > 0;
}

static double
choose_width(const CsImageOptions *options)
{
  double unit = presets[options->preset].points_per_pixel;

  if (options->width_mm > 0)
    return options->width_mm / CS_MM_PER_POINT;
  if (options->width > 0)
    return options->width * unit;
  return is_exact(options) ? presets[options->preset].width_mm / CS_MM_PER_POINT
                           : presets[options->preset].width * unit;
}

static double
choose_type_points(const CsFigure *figure, const CsImageOptions *options)
{
  if (options->type_points > 0)
    return options->type_points;
  if (options->preset == CS_PRESET_SLIDE && options->width == 0 && !figure->question &&
      (figure->n_panels == 1 || figure->painter))
    return LARGE_TYPE_POINTS;
  return presets[options->preset].points_per_pixel * CS_PRINT_TYPE_PIXELS;
}

gboolean
cs_image_measure(const CsFigure *figure, const CsImageOptions *options, CsImageSize *size,
                 GError **error)
{
  g_autoptr(CsPrintContext) context = cs_print_context_new();
  double usual_unit = presets[options->preset].points_per_pixel;
  double shape = presets[options->preset].shape;
  double unit = choose_type_points(figure, options) / CS_PRINT_TYPE_PIXELS;

  *size = (CsImageSize){choose_width(options), 0, unit * CS_PRINT_TYPE_PIXELS, scale_of(options),
                        scale_of(options) / usual_unit};
  if (!cs_image_options_check(options, error))
    return FALSE;

  double width = size->width_points / unit;
  Needs needs = find_needs(figure, context, width);
  size->height_points = options->height_mm > 0 ? options->height_mm / CS_MM_PER_POINT
                        : options->height > 0  ? options->height * usual_unit
                        : shape > 0            ? shape * size->width_points
                                               : needs.usual_height * unit;
  double height = size->height_points / unit;
  double unit_mm = unit * CS_MM_PER_POINT;
  if (!is_exact(options)) {
    size->type_points /= find_growth(figure, context, width, height);
  } else if (!needs.is_wide_enough) {
    return cs_fail(
        error,
        _("A width of %.4g mm is too narrow for this figure in %.3g pt type. Make it %.0f "
          "mm, or use smaller type, fewer panels or shorter labels."),
        width * unit_mm, size->type_points,
        ceil(find_growth(figure, context, width, INFINITY) * width * unit_mm));
  } else if (needs.least_height > height + 1e-6) {
    return cs_fail(
        error,
        _("A height of %.4g mm is too low for this figure in %.3g pt type. Make it %.0f mm, "
          "or use smaller type or fewer panels."),
        height * unit_mm, size->type_points, ceil(needs.least_height * unit_mm));
  }
  return TRUE;
}

GBytes *
cs_image_render(const CsFigure *figure, const CsImageOptions *options, CsImageFormat format,
                GError **error)
{
  g_autoptr(CsPrintContext) context = cs_print_context_new();
  CsTheme theme = cs_theme_get(options->is_dark, FALSE);
  CsImageSize size;

  if (!cs_image_measure(figure, options, &size, error))
    return NULL;

  double density = format == CS_IMAGE_PNG ? size.pixels_per_point : 1;
  double width = size.width_points * density;
  double height = size.height_points * density;
  if (format == CS_IMAGE_PNG || !is_exact(options)) {
    /* A half stays a half through the last bits of the products. */
    width = round(width + 1e-6);
    height = round(height + 1e-6);
  }
  if (format == CS_IMAGE_PNG && !check_pixels(width, height, error))
    return NULL;

  double unit = size.type_points / CS_PRINT_TYPE_PIXELS;
  CsSurface surface = cs_surface_begin(format, width, height, figure->title);
  surface.description = figure->description;
  surface.pixels_per_point = density;
  cs_set_source_colour(surface.cr, theme.background, 1);
  cairo_paint(surface.cr);
  cairo_scale(surface.cr, unit * density, unit * density);
  if (figure->painter) {
    figure->painter(surface.cr, context, figure, size.width_points / unit,
                    size.height_points / unit, &theme);
  } else {
    g_autoptr(CsLayout) layout =
        cs_layout_new(figure, context, size.width_points / unit, size.height_points / unit);

    cs_paint(surface.cr, layout, &theme);
  }
  return cs_surface_finish(&surface, error);
}
