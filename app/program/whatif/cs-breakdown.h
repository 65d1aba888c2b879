/* Where the time of a program's loop goes, on one GPU. */
#pragma once

#include "cs-copies.h"

/* Where several run at once, the first of these counts. */
typedef enum {
  CS_SHARE_MIGRATIONS,
  CS_SHARE_KERNELS,
  CS_SHARE_COPIES,
  CS_SHARE_OTHER_COPIES,
  CS_SHARE_COLLECTIVES,

  /* The GPU is idle, and the host is at one of these. */
  CS_SHARE_BLOCKED, /* in a copy's call */
  CS_SHARE_ALLOCATING,
  CS_SHARE_LAUNCHING,
  CS_SHARE_HOST, /* its own work */
  CS_N_SHARES,
} CsShare;

typedef struct {
  const CsPart *part;
  double shares[CS_N_SHARES]; /* which add up to 1 */
  double idle_share;
  double copying_share; /* in which copies run, also beside kernels */
  double queue_share;   /* in which the host finds the launch queue full */
  gboolean uses_graphs; /* for most of its kernels */

  /* Where most of the host's own work is. Each may be NULL. */
  char *range;
  const CsCopy *after;
  const CsCopy *before;
} CsBreakdown;

/* The part's copies must have their groups. The caller frees `range`. */
CsBreakdown cs_breakdown_make(const CsGraph *graph, const CsTrace *trace, const CsSteps *steps,
                              const CsPart *part);
