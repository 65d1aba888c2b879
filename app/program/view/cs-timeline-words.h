/* A timeline's parts, as people read them. The caller frees what is not const. */
#pragma once

#include "cs-program-view.h"

const char *cs_entry_kind_describe(CsEntryKind kind);

/* "Stream 7", with as much of its GPU and process as tells it from the others. */
char *cs_lane_describe(const CsTraceTimeline *timeline, const CsLane *lane);

/* "As recorded: step 14 of 26 takes 67.3 ms". */
char *cs_strip_describe(const CsProgramView *shown, CsStrip strip);

/* Says whose copies are underlined. */
char *cs_mark_describe(const CsProgramView *shown);

/* To write on it, the longest first. */
GStrv cs_entry_list_labels(const CsProfile *profile, const CsEntry *entry);

/* Lines with its kind, size, site and time. */
char *cs_entry_describe(const CsProfile *profile, const CsEntry *entry, double seconds,
                        gboolean is_predicted);
