/* What a picture shows. A figure owns all that it holds, so it outlives the results it was made
 * from. */
#pragma once

#include "cs-panel.h"
#include "cs-theme.h"
#include "cs-view.h"

#include <pango/pango.h>

typedef struct CsFigure CsFigure;

/* Paints on the background that is there, at least so high, and returns the height that it took. */
typedef double (*CsFigurePainter)(cairo_t *cr, PangoContext *context, const CsFigure *figure,
                                  double width, double height, const CsTheme *theme);

typedef struct {
  const char *id;
  const char *label; /* still to be translated */
} CsSeriesName;

#define CS_MAX_CARDS 3

/* One figure in large type. */
typedef struct {
  const char *label;
  const char *value;
  const char *detail;
  CsHue hue;
  gboolean is_split; /* it has a bar, which is grey for `grey_share` of its length */
  double grey_share; /* NAN while it is unknown */
} CsCard;

struct CsFigure {
  gconstpointer subject;              /* what it shows; borrowed */
  CsSeriesName series[CS_MAX_SERIES]; /* by a curve's `series`, and ended by an empty one */
  char *(*format_x)(gconstpointer subject, double x); /* for the hover card */
  const char *title;                                  /* NULL for none */
  const char *question;                               /* above the title; may be NULL */
  const char *advice;                                 /* below it; may be NULL */
  CsCard cards[CS_MAX_CARDS];
  guint n_cards;
  CsPanel panels[CS_MAX_PLOTS];
  guint n_panels;
  const char *caption; /* where the figures come from */
  GPtrArray *texts;    /* owns the strings */

  /* What stays of the caption without a footer. NULL is its first phrase. */
  const char *credit;
  const char *description; /* from cs_figure_edit(): a caption to copy, and a file's metadata */

  /* Optional: it takes the layout's place, with the panels' words and axes. */
  CsFigurePainter painter;
  double painter_min_width;
  double painter_comfort; /* the height that it likes beyond its least */
  gpointer painted;       /* for the painter, where `subject` is not enough */
  GDestroyNotify free_painted;
};

/* An empty one. */
CsFigure *cs_figure_new(gconstpointer subject);
void cs_figure_free(CsFigure *figure);

/* The least height of one that has a `painter`. */
double cs_figure_measure_painted(const CsFigure *figure, PangoContext *context, double width);

/* Fixes the axis to the view's range, if that has one that it can show. */
void cs_axis_apply_range(CsAxis *axis, const CsAxisView *view);

/* The same, once it has the view's kind of scale. */
void cs_axis_apply_view(CsAxis *axis, const CsAxisView *view);

/* Widens the axes to the ranges of the figure before, so that they only grow while curves fill. */
void cs_figure_hold_ranges(CsFigure *figure, const CsFigure *before);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsFigure, cs_figure_free)
