/* The user's choices that change no figure, only how it is drawn. All zeros is the usual view.
 *
 * It is a plain value, because its texts are interned. NULL stands for the usual text, and "" for
 * none. */
#pragma once

#include "cs-panel.h"

typedef enum {
  CS_PRESET_PAGE,
  CS_PRESET_COLUMN,
  CS_PRESET_SLIDE,
} CsPreset;

/* Indexed by CsPreset, and ended by NULL. */
extern const char *const cs_preset_ids[];

/* Zeros take the preset's values. */
typedef struct {
  CsPreset preset;
  guint width; /* in pixels at scale 1, where text has the screen's usual size */
  guint height;
  double scale; /* of a PNG */
  gboolean is_dark;

  /* With any of these, a figure has exactly its size or is refused. Without, it shrinks to fit. */
  double width_mm;
  double height_mm;
  double type_points; /* of the smallest text */
} CsImageOptions;

typedef struct {
  gboolean is_flipped; /* linear where it is usually logarithmic, or the reverse */
  double min;          /* with min < max, a range that the data does not move */
  double max;
  const char *label;
} CsAxisView;

typedef struct {
  CsAxisView x;
  CsAxisView y;
  const char *title;
} CsPanelView;

typedef struct {
  CsPanelView panels[CS_MAX_PANELS]; /* by a panel's index */
  gboolean is_brief;   /* the window's figure: the answer, and only the plots that give it */
  gboolean shows_time; /* in place of throughput */
  gboolean has_log_rates;
  gboolean is_comparison; /* with a reference, which has other panels */
  gboolean shows_model;
  gboolean hides_marker;
  guint hidden_series; /* a mask */
  guint only_panel;    /* counted from 1; 0 shows all */

  /* These, and the panels' texts, are for files. */
  const char *title;
  const char *series_labels[CS_MAX_SERIES];
  gboolean hides_answer; /* of a brief figure */
  gboolean hides_footer;
  gboolean counts_traffic; /* how its rates were counted when it was saved */
  CsImageOptions image;
} CsView;

/* Typed text as a view holds it: valid, interned, and with no control character but line ends. */
const char *cs_view_text(const char *text);

/* Whether an axis of any unit could span this, with ticks that three digits tell apart. */
gboolean cs_range_is_possible(double min, double max);
