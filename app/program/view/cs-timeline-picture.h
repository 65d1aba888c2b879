/* Paints a view's timelines, one below the other on one axis. */
#pragma once

#include "cs-program-view.h"
#include "cs-sheet.h"

typedef struct {
  CsStrip strip;
  const CsLane *lane;
  CsRect box;
} CsLanePlace;

/* Where a picture's parts went. It is valid until its view changes. */
typedef struct {
  CsRect plot; /* around all lanes */
  CsLanePlace places[CS_N_STRIPS * CS_MAX_LANES];
  guint n_places;
} CsTimelineMap;

CsHue cs_entry_kind_hue(CsEntryKind kind);

/* Its lanes share what height is spare. `axis_label` may be NULL for the usual one. */
void cs_timeline_paint(CsSheet *sheet, const CsProgramView *shown, const char *axis_label,
                       double spare_height, CsTimelineMap *map);

/* What is at a point, as lines of text; or NULL. `finding` gets its finding, or CS_NONE. */
char *cs_timeline_describe(const CsProgramView *shown, const CsTimelineMap *map, double x, double y,
                           guint *finding);
