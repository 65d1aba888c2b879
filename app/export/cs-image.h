/* A figure as a PNG, SVG or PDF file, from the same layout and painter as the screen's. */
#pragma once

#include "cs-layout.h"
#include "cs-surface.h"

typedef enum {
  CS_PRESET_PAGE,
  CS_PRESET_COLUMN,
  CS_PRESET_SLIDE,
} CsPreset;

/* Indexed by CsPreset, and ended by an empty entry. */
extern const CsChoice cs_presets[];

#define CS_MIN_IMAGE_SIDE 200
#define CS_MAX_IMAGE_SIDE 8192
#define CS_MIN_IMAGE_SCALE 0.5
#define CS_MAX_IMAGE_SCALE 8.0

/* Zeros take the preset's values. */
typedef struct {
  CsPreset preset;
  guint width; /* in pixels at scale 1, where text has the screen's usual size */
  guint height;
  double scale; /* of a PNG */
  gboolean is_dark;
} CsImageOptions;

/* Fills in the zeros. */
CsImageOptions cs_image_options_complete(const CsImageOptions *options, const CsFigure *figure);

/* Checks what can be known before there is a figure. */
gboolean cs_image_options_check(const CsImageOptions *options, GError **error);

/* Where the size is too small for the figure, all of it shrinks: nothing is ever cut off. */
GBytes *cs_image_render(const CsFigure *figure, const CsImageOptions *options, CsImageFormat format,
                        GError **error);
