/* What a layout holds: the places of panels, scales and labels; and the steps that fill it. */
#pragma once

#include "cs-figure.h"
#include "cs-label.h"
#include "cs-scale.h"

/* Between things that belong together, in lines of small text. */
#define CS_GAP 0.35

/* Of a curve's sample in a legend, and from its start to the name. */
#define CS_KEY_WIDTH 1.5
#define CS_KEY_INDENT (CS_KEY_WIDTH + CS_GAP)

/* One entry of a legend. */
typedef struct {
  const CsCurve *curve;
  CsRect sample;
  CsRect box; /* the sample and the label */
} CsKey;

typedef struct {
  const CsPanel *panel;
  CsRect frame; /* all of it */
  CsRect plot;  /* inside the axes */
  CsScale x;
  CsScale y;          /* unused in a panel of bars, whose rows share the plot evenly */
  GArray *keys;       /* of CsKey: those of the panel's own curves come first */
  double names_width; /* of the names at the ends of the curves; 0 where they have no room */
  double names_height;
  double legend_height; /* of the legend inside the plot, with the note; 0 where there is none */
  CsRect spot_label;    /* without a width where the spot is not shown */
} CsPanelLayout;

typedef struct {
  const CsCard *card;
  CsRect frame;
  CsRect bar;
} CsCardLayout;

typedef struct {
  PangoContext *context;
  double width;
  double height;
  double min_height; /* at this width, the least that keeps every plot readable */
  double line;       /* the height of a line of small text */
  CsCardLayout cards[CS_MAX_CARDS];
  guint n_cards;
  CsPanelLayout panels[CS_MAX_PLOTS];
  guint n_panels;
  GArray *labels; /* of CsLabel */
} CsLayout;

/* Adds the label, anchored as in cs_label_anchor(), and returns its box. */
CsRect cs_layout_place(CsLayout *layout, CsLabel label, double x, double y, double across,
                       double down);

/* A curve's name, which wraps so that it fits in `width` together with its sample. */
CsLabel cs_layout_make_name(const CsLayout *layout, const CsCurve *curve, double width);

/* Places a sample and then the name, with their top left corner at x and y. */
CsKey cs_layout_place_key(CsLayout *layout, const CsCurve *curve, CsLabel name, double x, double y);

/* The strip of the plot that a bar has to itself. */
CsRect cs_layout_bar_row(const CsPanelLayout *at, guint bar);

/* cs-layout-axes.c */

double cs_layout_min_body_height(const CsLayout *layout, const CsPanelLayout *at);
void cs_layout_place_body(CsLayout *layout, CsPanelLayout *out, double top);

/* cs-layout-cards.c */

/* Returns where the panels can begin. */
double cs_layout_place_cards(CsLayout *layout, const CsFigure *figure, double margin, double top);

/* cs-layout-legend.c */

/* The keys of other runs, which can be many and long, stay above the plot. */
gboolean cs_key_goes_inside(const CsCurve *key);

/* Sets `legend_height`, if the panel wants its legend inside and is wide enough. */
void cs_layout_measure_legend(const CsLayout *layout, CsPanelLayout *out);
void cs_layout_place_legend(CsLayout *layout, CsPanelLayout *out);

/* cs-layout-guides.c */

/* Each takes the first of its places that no curve, guide or label crosses, or is left out. The
 * marker is no obstacle, or labels would jump as it moves: it is drawn with a gap for them. */
void cs_layout_place_guides(CsLayout *layout, CsPanelLayout *out);

/* cs-layout-names.c */

/* Sets `names_width` and `names_height`, if the panel's frame is wide enough for them. */
void cs_layout_measure_names(const CsLayout *layout, CsPanelLayout *out);

/* Once the plot has its scales. The names may reach half a line above and below it. */
void cs_layout_place_names(CsLayout *layout, CsPanelLayout *out);
