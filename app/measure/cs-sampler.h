/* Gathers the samples of one case, in rounds of the same size, and says when a round has enough.
 *
 * Other cases are measured between two rounds. So a slow spell of the host reaches one round of
 * many points, where it widens their quartiles, and not all the samples of a few. */
#pragma once

#include "cs-point.h"

typedef enum {
  CS_QUALITY_QUICK,
  CS_QUALITY_NORMAL,
  CS_QUALITY_PRECISE,
  CS_QUALITY_PREVIEW, /* a first look, which the window replaces with a better one */
} CsQuality;

/* The qualities that a user can ask for, indexed by CsQuality and ended by NULL. */
extern const char *const cs_quality_ids[];

/* How many rounds it takes of work that lasts `seconds`, which is 0 while that is not known. */
guint cs_quality_count_rounds(CsQuality quality, double seconds);

typedef struct {
  CsQuality quality;
  GArray *samples;      /* of CsSample */
  guint n_finished;     /* those of them whose rounds have ended */
  guint round_size;     /* 0 until the first round has decided it */
  double spent_seconds; /* on the current round */
} CsSampler;

CsSampler *cs_sampler_new(CsQuality quality);
void cs_sampler_free(CsSampler *sampler);

/* Forgets the samples of a round that did not end. */
void cs_sampler_begin_round(CsSampler *sampler);

/* Returns whether the round wants another. */
gboolean cs_sampler_add(CsSampler *sampler, const CsSample *sample);

/* Returns a new point from all the rounds so far. */
CsPoint *cs_sampler_end_round(CsSampler *sampler, const CsCase *key);

/* After a preview: returns whether it was as long as a first round at `quality`. If so, it is that
 * round, and the sampler goes on with the second. */
gboolean cs_sampler_keep_preview(CsSampler *sampler, CsQuality quality);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsSampler, cs_sampler_free)
