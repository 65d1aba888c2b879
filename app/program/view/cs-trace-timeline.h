/* A program's events by thread and stream, at their recorded times or at those after an edit. How
 * busy a lane is in any range of time takes two searches, however many events it has. */
#pragma once

#include "cs-profile.h"

/* Of more tracks, it keeps the busiest. */
#define CS_MAX_LANES 16

/* An event, less what the one before it covers. */
typedef struct {
  double start;
  double end;
  double busy_before; /* the sum of all earlier ones */
  guint32 entry;
  float seconds; /* of the whole event */
} CsBusySpan;

typedef struct {
  CsTrack track;
  GArray *spans[CS_N_ENTRY_KINDS]; /* of CsBusySpan, in order */
  GArray *marks;                   /* the same, for the marked group */
} CsLane;

typedef struct {
  const CsProfile *profile; /* borrowed */
  CsLane lanes[CS_MAX_LANES];
  guint n_lanes;
  guint n_left_out;
  double *step_starts; /* and the end of the last */
  double seconds;
} CsTraceTimeline;

/* `times` are a schedule's, or NULL for the recorded ones, and only those have ranges and
 * migrations. */
CsTraceTimeline *cs_trace_timeline_new(const CsProfile *profile, const double *times);
void cs_trace_timeline_free(CsTraceTimeline *timeline);

/* The group may be NULL. */
void cs_trace_timeline_mark(CsTraceTimeline *timeline, const CsGroup *group);

static inline double
cs_trace_timeline_measure_step(const CsTraceTimeline *timeline, guint step)
{
  return MAX(timeline->step_starts[step + 1] - timeline->step_starts[step], 0);
}

static inline const CsEntry *
cs_trace_timeline_entry(const CsTraceTimeline *timeline, const CsBusySpan *span)
{
  return &g_array_index(timeline->profile->tracks->entries, CsEntry, span->entry);
}

/* The index of the first span that ends after a time. None before `from` does. */
guint cs_spans_find(const GArray *spans, guint from, double time);

/* How much of the time before `time` they cover. `*cursor` is as `from` above, and moves there. */
double cs_spans_measure_before(const GArray *spans, guint *cursor, double time);

/* The longest span that touches the range; or NULL. */
const CsBusySpan *cs_lane_pick(const CsLane *lane, CsTimeRange range);

gboolean cs_spans_touch(const GArray *spans, CsTimeRange range);
