/* A trace made ready for judging: its graph, its steps, and its copies by where in the program they
 * are made. It needs nothing of the trace afterwards, and never changes, so any thread may hold it.
 */
#pragma once

#include "cs-breakdown.h"
#include "cs-tracks.h"

typedef struct {
  char *name;
  CsTool tool;
  CsLibrary library;
  int rank;
  double seconds;       /* of the whole trace */
  double timed_seconds; /* the same without the recorder's gaps, as in its graph */
  CsGraph *graph;
  CsSteps *steps; /* of the part that is busy for longest */
  CsBreakdown breakdown;
  GPtrArray *parts;
  GArray *groups; /* of CsGroup */
  CsTracks *tracks;
  GPtrArray *notes;
  CsEnding ending;
  int exit_code;
  gboolean is_doubtful; /* events are missing or out of order, as the notes say */

  guint64 n_copies;
  guint64 n_unjudged; /* further copies, which are in no group */
  gboolean has_calls;
  double gpu_seconds;     /* in which any copy ran */
  double blocked_seconds; /* in which any thread was blocked by one */
} CsProfile;

/* The trace must have work. This may sort its events. */
CsProfile *cs_profile_new(CsTrace *whole);
CsProfile *cs_profile_ref(CsProfile *profile);
void cs_profile_unref(CsProfile *profile);

/* Whether it is in a real loop, so that a remedy pays again and again. */
static inline gboolean
cs_group_repeats(const CsGroup *group, const CsProfile *profile)
{
  return group->phase == CS_PHASE_LOOP && profile->steps->has_loop;
}

/* Whether its copies could share a buffer. Start-up and the ending may have loops of their own. */
static inline gboolean
cs_group_recurs(const CsGroup *group)
{
  return group->phase == CS_PHASE_LOOP ? group->n_copies > 1 : group->n_turns > 2;
}

/* What share a sum of its times is of the loop, or else of the whole run. */
static inline double
cs_group_share(const CsGroup *group, const CsProfile *profile, double seconds)
{
  return seconds /
         (group->phase == CS_PHASE_LOOP
              ? profile->steps->total * (profile->steps->has_loop ? profile->steps->mean_seconds
                                                                  : profile->steps->seconds)
              : profile->seconds);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsProfile, cs_profile_unref)
