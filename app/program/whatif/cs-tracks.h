/* What a timeline needs of a trace beside its graph: the thread or stream of each node, what that
 * does, and the program's own ranges. */
#pragma once

#include "cs-groups.h"

/* The first are those of CsDirection. */
typedef enum {
  CS_ENTRY_H2D,
  CS_ENTRY_D2H,
  CS_ENTRY_D2D,
  CS_ENTRY_OTHER_COPY,
  CS_ENTRY_KERNEL,
  CS_ENTRY_BLOCKED,
  CS_ENTRY_LAUNCH, /* or any other call that only queues work */
  CS_ENTRY_ALLOCATE,
  CS_ENTRY_RANGE,
  CS_N_ENTRY_KINDS,
} CsEntryKind;

typedef enum {
  CS_TRACK_RANGES,
  CS_TRACK_THREAD,
  CS_TRACK_STREAM,
  CS_TRACK_MIGRATIONS,
} CsTrackKind;

typedef struct {
  guint32 process;
  guint32 kind; /* CsTrackKind */
  guint32 device;
  guint32 number; /* of the thread or stream, or how deep the ranges are nested */
} CsTrack;

typedef struct {
  guint32 track;
  guint32 group; /* or CS_NONE */
  CsText name;
  float bytes;
  guint8 kind;
} CsEntry;

typedef struct {
  GArray *tracks; /* of CsTrack, in the order in which they were met */
  GArray
      *entries; /* of CsEntry: one for each node of the graph, and then for ranges and migrations */
  GArray *other_times; /* of CsTimeRange, for those last */
  GPtrArray *names;    /* by CsText */
} CsTracks;

/* The parts' copies must have their groups, and the trace's ranges must be sorted. */
CsTracks *cs_tracks_new(const CsGraph *graph, const CsTrace *trace, const CsSteps *steps,
                        const GPtrArray *parts);
void cs_tracks_free(CsTracks *tracks);
