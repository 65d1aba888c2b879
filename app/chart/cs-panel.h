/* One plot of a figure, in the data's own units and with its words already translated. */
#pragma once

#include "cs-stats.h"

#define CS_MAX_SERIES 12
#define CS_MAX_PANELS 5

#define CS_MAX_BARS 32

/* Room for one large plot, and a small one for each series. */
#define CS_MAX_PLOTS (1 + CS_MAX_SERIES)

/* Sets, as of series, are masks of their indices. */
#define CS_BIT(index) (1U << (index))

typedef enum {
  CS_HUE_BLUE,
  CS_HUE_ORANGE,
  CS_HUE_GREEN,
  CS_HUE_PURPLE,
  CS_HUE_GOLD,
  CS_HUE_SKY,
  CS_HUE_GREY,
  CS_N_HUES,
} CsHue;

typedef enum {
  CS_UNIT_COUNT,
  CS_UNIT_BYTES,
  CS_UNIT_RATE,
  CS_UNIT_SECONDS,
  CS_UNIT_RATIO,
  CS_UNIT_SHARE,
} CsUnit;

/* A value on an axis of values, or a dash for NAN. */
char *cs_unit_format(CsUnit unit, double value);

typedef struct {
  const char *label;
  CsUnit unit;
  gboolean is_log;
  double min; /* of what must be visible; min > max while there is nothing */
  double max;
  gboolean is_fixed; /* the user chose this range */
} CsAxis;

typedef enum {
  CS_FORM_POINTS, /* joined by lines */
  CS_FORM_LEVEL,  /* one figure for every x */
  CS_FORM_LINE,   /* without markers, for a small plot */
  CS_FORM_BAND,   /* only the range from q1 to q3 */
  CS_FORM_FAINT,  /* a thin line behind the others, to hold one of them against */
  CS_FORM_MODEL,  /* computed, and so without points */
  CS_FORM_LARGE,  /* a few points that must not be missed */
  CS_FORM_BUBBLES /* with areas that follow their weights */
} CsForm;

/* Colour is never all that tells two series apart. */
typedef struct {
  CsHue hue;
  gboolean is_dashed; /* and its markers are hollow */
  CsForm form;
  guint reference; /* counted from 1, and drawn muted; 0 for the panel's own curves */
  guint outline;   /* counted from 1 where several sets of bubbles each have a shape; or 0 */
} CsStyle;

typedef struct {
  double x;
  CsQuartiles y;
  gboolean is_gap;    /* has no y, and breaks the line */
  gboolean is_ringed; /* singled out */
  guint samples;
  double weight;
} CsDot;

typedef struct {
  const char *label;
  CsStyle style;
  GArray *dots; /* of CsDot, ascending in x; none while it is hidden */
  guint series;
  gboolean is_hidden;
  double hidden_end; /* the y at which it would end, so that its name stays there; or 0 */
} CsCurve;

/* A range of time on a lane. */
typedef struct {
  double start;
  double end;
  CsHue hue;
  gboolean is_faint;
} CsSpan;

typedef struct {
  const char *label;
  const char *text; /* its figure */
  CsStyle style;
  double start;  /* 0 for the axis' beginning */
  double end;    /* 0 while there is no figure */
  double split;  /* up to here it is grey; or 0 */
  GArray *spans; /* of CsSpan, painted in their order; they make it a lane of a timeline */
} CsBar;

/* A labelled value on an axis; absent while `label` is NULL. */
typedef struct {
  const char *label;
  double value;
} CsGuide;

typedef enum {
  CS_LEGEND_AT_ENDS, /* of the curves */
  CS_LEGEND_ABOVE,
  CS_LEGEND_INSIDE, /* at the top left */
} CsLegend;

typedef struct {
  guint index; /* among all that its figure can have */
  const char *title;
  const char *subtitle;
  CsAxis x; /* the only one in a panel of bars */
  CsAxis y;
  CsCurve curves[CS_MAX_SERIES]; /* behind each bar of a series, too, with its one dot */
  guint n_curves;
  GArray *overlays; /* of CsCurve: references and models */
  GArray *keys;     /* of CsCurve without dots: what the legend says of the overlays */
  CsBar bars[CS_MAX_BARS];
  guint n_bars;
  CsGuide marker; /* a line at the current x, which its label gives on the axis */
  CsGuide level;  /* a line at some y, such as a peak */
  CsGuide region; /* shading up to some x */
  CsGuide floor;  /* shading up to some y */
  CsGuide spot;   /* a ring at some x and `spot_y` */
  double spot_y;
  CsGuide arrow; /* from a dot at some x and `arrow_from_y`; its label is the subtitle */
  double arrow_from_y;
  double arrow_to_x;
  double arrow_to_y;
  CsLegend legend;
  gboolean has_legend; /* above the plot, where `legend` has no room */
  const char *note;    /* a sentence that goes with the legend; may be NULL */
  gboolean is_wide;
  gboolean is_timeline; /* whose range is not for the user to set */
  /* It makes this a small plot. Those that follow each other form a grid under the heading of the
   * first. */
  const char *small_title;
} CsPanel;

static inline void
cs_axis_include(CsAxis *axis, double value)
{
  if (value > 0) {
    axis->min = MIN(axis->min, value);
    axis->max = MAX(axis->max, value);
  }
}
