/* The steps that make a panel. */
#pragma once

#include "cs-curves.h"
#include "cs-panel.h"
#include "cs-units.h"
#include "cs-view.h"

/* One panel while it is being made. */
typedef struct {
  const CsReading *reading;
  const CsView *view;
  const CsExperiment *experiment;
  const CsPanelSpec *spec;
  CsPanel *panel;
  CsAxis *values; /* the axis of the panel's quantity */
  CsTexts *texts;
} CsBuild;

/* cs-figure-data.c: the curves and then the overlays. cs-figure-bars.c: the bars after those. */
void cs_build_curves(CsBuild *build, guint series_mask);
void cs_build_overlays(CsBuild *build);
void cs_build_bars(CsBuild *build);

/* cs-figure-lanes.c: a timeline, which has its own axis, and the x at which to draw it. */
void cs_build_lanes(CsBuild *build);
guint64 cs_build_find_timeline(const CsBuild *build);

/* cs-figure-cards.c */
void cs_figure_add_cards(CsFigure *figure, const CsReading *reading);

/* cs-figure-guides.c. The reading has a provenance. */
void cs_build_guides(CsBuild *build);

/* cs-figure-words.c */

/* Makes the subtitle and completes the curves' labels, so that each says how it was measured. */
void cs_build_name_curves(CsBuild *build);

void cs_build_append(CsBuild *build, const char **text, const char *separator, const char *more);

/* Appends after a comma. */
void cs_build_qualify(CsBuild *build, const char **text, const char *more);

/* `separator` goes between the origin of the figures and how to read them. */
char *cs_figure_describe_origin(const CsReading *reading, const CsView *view,
                                const char *separator);
