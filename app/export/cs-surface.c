#include "cs-surface.h"

#include "cs-error.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>

#define FONT "Cantarell, sans-serif 11"

static cairo_status_t
append(void *array, const unsigned char *data, unsigned int length)
{
  g_byte_array_append(array, data, length);
  return CAIRO_STATUS_SUCCESS;
}

CsSurface
cs_surface_begin(CsImageFormat format, double width, double height, const char *title)
{
  GByteArray *data = g_byte_array_new();
  cairo_surface_t *target = NULL;

  if (format == CS_IMAGE_PNG) {
    target = cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)width, (int)height);
  } else if (format == CS_IMAGE_SVG) {
    target = cairo_svg_surface_create_for_stream(append, data, width, height);
    cairo_svg_surface_set_document_unit(target, CAIRO_SVG_UNIT_PT);
  } else {
    target = cairo_pdf_surface_create_for_stream(append, data, width, height);
    cairo_pdf_surface_set_metadata(target, CAIRO_PDF_METADATA_CREATOR, "CopyScope " CS_VERSION);
    cairo_pdf_surface_set_metadata(target, CAIRO_PDF_METADATA_TITLE, title ? title : "");
  }

  CsSurface surface = {cairo_create(target), format, data};
  cairo_surface_destroy(target);
  return surface;
}

GBytes *
cs_surface_finish(CsSurface *surface, GError **error)
{
  cairo_surface_t *target = cairo_get_target(surface->cr);
  cairo_status_t status = cairo_status(surface->cr);

  if (status == CAIRO_STATUS_SUCCESS && surface->format == CS_IMAGE_PNG)
    status = cairo_surface_write_to_png_stream(target, append, surface->data);
  cairo_surface_finish(target);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status(target);
  cairo_destroy(surface->cr);

  g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(surface->data);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_steal_pointer(&bytes);
  g_set_error(error, CS_ERROR, CS_ERROR_BAD_FILE,
              _("The picture could not be drawn: %s. Try a smaller size."),
              cairo_status_to_string(status));
  return NULL;
}

CsPrintContext *
cs_print_context_new(void)
{
  PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  PangoFontDescription *font = pango_font_description_from_string(FONT);
  cairo_font_options_t *options = cairo_font_options_create();

  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(context, options);
  pango_cairo_context_set_resolution(context, 96);
  pango_context_set_round_glyph_positions(context, FALSE);
  pango_context_set_font_description(context, font);
  cairo_font_options_destroy(options);
  pango_font_description_free(font);
  return context;
}
