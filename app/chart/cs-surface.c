#include "cs-surface.h"

#include "cs-error.h"
#include "cs-parts.h"
#include "cs-svg-text.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <fontconfig/fontconfig.h>
#include <glib/gi18n.h>
#include <math.h>

#define FONT "Cantarell, sans-serif 11"

/* Its signature and its first chunk. */
#define PNG_HEAD_BYTES 33

static cairo_status_t
append(void *file, const unsigned char *data, unsigned int length)
{
  g_string_append_len(file, (const char *)data, length);
  return CAIRO_STATUS_SUCCESS;
}

CsSurface
cs_surface_begin(CsImageFormat format, double width, double height, const char *title)
{
  GString *data = g_string_new(NULL);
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

  CsSurface surface = {cairo_create(target), format, data, title};
  if (format == CS_IMAGE_SVG)
    cs_svg_text_begin(surface.cr);
  cairo_surface_destroy(target);
  return surface;
}

/* Cairo writes metadata only into a PDF. */

static void
append_word(GString *bytes, guint32 word)
{
  guint32 big_endian = GUINT32_TO_BE(word);

  g_string_append_len(bytes, (const char *)&big_endian, sizeof big_endian);
}

/* `chunk` is its type and its data, and is freed. */
static void
append_chunk(GString *png, GString *chunk)
{
  guint32 crc = G_MAXUINT32;

  for (gsize i = 0; i < chunk->len; i++) {
    crc ^= (guchar)chunk->str[i];
    for (int bit = 0; bit < 8; bit++)
      crc = crc & 1 ? crc >> 1 ^ 0xedb88320 : crc >> 1;
  }
  append_word(png, (guint32)chunk->len - 4);
  g_string_append_len(png, chunk->str, (gssize)chunk->len);
  append_word(png, ~crc);
  g_string_free(chunk, TRUE);
}

static void
append_text_chunk(GString *png, const char *keyword, const char *text)
{
  if (!text)
    return;

  /* The keyword ends, and the text is not packed and has no language. */
  GString *chunk =
      g_string_append_len(g_string_append(g_string_new("iTXt"), keyword), "\0\0\0\0", 5);
  append_chunk(png, g_string_append(chunk, text));
}

static void
describe_png(const CsSurface *surface, GString *file)
{
  g_autoptr(GString) chunks = g_string_new(NULL);

  if (surface->pixels_per_point > 0) {
    guint32 per_metre = (guint32)round(surface->pixels_per_point * 72 / 0.0254);
    GString *chunk = g_string_new("pHYs");

    append_word(chunk, per_metre);
    append_word(chunk, per_metre);
    append_chunk(chunks, g_string_append_c(chunk, 1));
  }
  append_text_chunk(chunks, "Title", surface->title);
  append_text_chunk(chunks, "Description", surface->description);
  g_string_insert_len(file, PNG_HEAD_BYTES, chunks->str, (gssize)chunks->len);
}

static void
append_element(GString *svg, const char *name, const char *text)
{
  if (!text)
    return;

  g_autofree char *escaped = cs_svg_escape(text);
  g_string_append_printf(svg, "\n<%s>%s</%s>", name, escaped, name);
}

static void
describe_svg(const CsSurface *surface, GString *file, const GString *texts)
{
  g_autoptr(GString) head = g_string_new(NULL);

  append_element(head, "title", surface->title);
  append_element(head, "desc", surface->description);
  g_string_insert(file, g_strrstr(file->str, "</svg>") - file->str, texts->str);
  g_string_insert(file, strchr(strstr(file->str, "<svg"), '>') + 1 - file->str, head->str);
}

GBytes *
cs_surface_finish(CsSurface *surface, GError **error)
{
  cairo_surface_t *target = cairo_get_target(surface->cr);
  cairo_status_t status = cairo_status(surface->cr);

  if (status == CAIRO_STATUS_SUCCESS && surface->format == CS_IMAGE_PNG)
    status = cairo_surface_write_to_png_stream(target, append, surface->data);
  if (surface->format == CS_IMAGE_PDF && surface->description)
    cairo_pdf_surface_set_metadata(target, CAIRO_PDF_METADATA_SUBJECT, surface->description);
  cairo_surface_finish(target);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status(target);
  if (status == CAIRO_STATUS_SUCCESS && surface->format == CS_IMAGE_PNG)
    describe_png(surface, surface->data);
  if (status == CAIRO_STATUS_SUCCESS && surface->format == CS_IMAGE_SVG)
    describe_svg(surface, surface->data, cs_svg_text_get(surface->cr));
  cairo_destroy(surface->cr);

  g_autoptr(GBytes) bytes = g_string_free_to_bytes(surface->data);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_steal_pointer(&bytes);
  cs_fail(error, _("The picture could not be drawn: %s. Try a smaller size."),
          cairo_status_to_string(status));
  return NULL;
}

/* A wheel brings fonts, since a container has none, and a Fontconfig that must be told of them. */
static gpointer
use_own_fonts(gpointer unused)
{
  g_autofree char *path = cs_find_part("fonts.conf", (const char *const[]){CS_PRIVATE_DIR, NULL});
  FcConfig *config = path ? FcConfigCreate() : NULL;

  if (config && FcConfigParseAndLoad(config, (const FcChar8 *)path, FcTrue))
    FcConfigSetCurrent(config);
  g_clear_pointer(&config, FcConfigDestroy);
  return NULL;
}

CsPrintContext *
cs_print_context_new(void)
{
  static GOnce once = G_ONCE_INIT;

  g_once(&once, use_own_fonts, NULL);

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
