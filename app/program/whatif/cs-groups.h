/* Gathers a profile's copies by their sites. */
#pragma once

#include "cs-copies.h"

typedef enum {
  CS_PHASE_LOOP, /* which is all of a trace without one */
  CS_PHASE_START_UP,
  CS_PHASE_ENDING,
} CsPhase;

/* The copies of one site, direction and memory in one part; or that site's allocations. Copies
 * without a site are also told apart by their phase, and by whether they are small. */
typedef struct {
  const CsPart *part;
  GArray *indices; /* of guint: its copies among the part's, in order */
  guint twins;     /* a number that it shares with the same site's groups in other parts */
  char *site;      /* as in CsSite, with as many folders as tell it from the others */
  char *file;
  char *detail;
  char *inner; /* these two are of the copies that take most of its time */
  char *callers;
  CsDirection direction; /* CS_COPY_NONE for allocations */
  CsHostMemory memory;
  CsPhase phase;
  guint n_steps; /* that have any of its copies */
  guint n_turns; /* that its copies take with kernels */

  /* With the copies in the recorder's gaps, which are taken to be as slow as the others. */
  guint64 n_copies;
  double weight; /* all over those that were timed */
  double bytes;
  double least_bytes; /* of one copy; 0 where the trace has no sizes */
  double most_bytes;
  gboolean has_calls;
  double gpu_seconds;
  double blocked_seconds;
  double waiting_seconds;
  double queue_seconds;
  double starting_seconds; /* its stalls before the loop is warm */
  double stall_seconds;    /* the others */
  double own_seconds;
} CsGroup;

/* A new array that clears its CsGroup. It tells each copy its group. */
GArray *cs_groups_new(const GPtrArray *parts, const CsTrace *trace, const CsSteps *steps);

/* Returns how many of those copies fit no group. */
guint64 cs_groups_add_tallies(GArray *groups, const CsTrace *trace);

static inline const CsCopy *
cs_group_copy(const CsGroup *group, guint index)
{
  const GArray *all =
      group->direction == CS_COPY_NONE ? group->part->allocations : group->part->copies;

  return &g_array_index(all, CsCopy, g_array_index(group->indices, guint, index));
}
