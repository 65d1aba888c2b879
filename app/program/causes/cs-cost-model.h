/* What plain copies cost on one machine, at any size. It never changes once made. */
#pragma once

#include "cs-profile.h"
#include "cs-reading.h"

typedef struct {
  const CsExperiment *const *experiments;
  CsProvenance provenance;
  CsReading reading;          /* of the experiment on copies; without a provenance if it is empty */
  GArray *curves[CS_N_ROLES]; /* of CsFitPoint */
} CsCostModel;

/* A new run of the few points that a profile needs, planned. NULL is for any profile. */
CsRun *cs_cost_model_plan(const CsExperiment *const *experiments, const CsProfile *profile);

/* From whatever the run holds. Without one, no time is known. */
CsCostModel *cs_cost_model_new(const CsExperiment *const *experiments, const CsRun *run);
CsCostModel *cs_cost_model_ref(CsCostModel *costs);
void cs_cost_model_unref(CsCostModel *costs);

/* NAN where the curve is missing, or does not come near that size. */
double cs_cost_model_seconds(const CsCostModel *costs, CsRole role, double bytes);

/* Whether the curves are of a GPU of the part's name. */
gboolean cs_cost_model_is_own(const CsCostModel *costs, const CsPart *part);

/* What a copy of the group should take on its GPU, with any host memory pinned. That is by its own
 * curve, or else by its model's link, and never faster than that link. NAN without either. A GPU
 * that the trace does not name is taken for that of the curves. */
double cs_cost_model_usual_seconds(const CsCostModel *costs, const CsGroup *group, double bytes);

/* What it would take in that run, whose own pinned copies may be slower or be all that is known. */
double cs_cost_model_pinned_seconds(const CsCostModel *costs, const CsGroup *group, double bytes);

/* Copies are slow from this many times their usual time. */
#define CS_LINK_SLOWDOWN 1.5

/* The group's time on the GPU over the usual one; or NAN. */
double cs_cost_model_find_slowdown(const CsCostModel *costs, const CsGroup *group);

/* Whether its copies are pinned, large and slow. */
gboolean cs_cost_model_blames_link(const CsCostModel *costs, const CsGroup *group);

/* CS_ROLE_NONE where the host's memory is unknown. */
CsRole cs_role_of_copy(CsDirection direction, CsHostMemory memory);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsCostModel, cs_cost_model_unref)
