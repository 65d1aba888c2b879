/* Cairo surfaces that are written to memory, and text that looks the same on all of them. */
#pragma once

#include <pango/pangocairo.h>

typedef enum {
  CS_IMAGE_PNG,
  CS_IMAGE_SVG,
  CS_IMAGE_PDF,
} CsImageFormat;

typedef struct {
  cairo_t *cr;
  CsImageFormat format;
  GByteArray *data;
} CsSurface;

/* The size is in pixels for PNG, and otherwise in points. */
CsSurface cs_surface_begin(CsImageFormat format, double width, double height, const char *title);

/* Frees all but the data that it returns. */
GBytes *cs_surface_finish(CsSurface *surface, GError **error);

/* Its text is unhinted, so that a layout holds at every scale. */
typedef PangoContext CsPrintContext;
CsPrintContext *cs_print_context_new(void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsPrintContext, g_object_unref)
