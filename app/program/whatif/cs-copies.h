/* A graph's copies with the calls that made them, and what each cost the host. */
#pragma once

#include "cs-steps.h"
#include "cs-time-ranges.h"

/* A larger copy gains little from being packed with others, on any link. */
#define CS_SMALL_BYTES (512 << 10)

/* From this size, a copy shows the link's speed. */
#define CS_LINK_BYTES (1 << 20)

/* What one process did on one GPU. Its times are from the start of the trace. */
typedef struct {
  guint32 process; /* 0 where it is unknown */
  guint device;
  char *device_name;   /* may be empty */
  GArray *kernels;     /* joined CsTimeRange, with the memsets */
  GArray *copies;      /* of CsCopy, in the order of their issue */
  GArray *allocations; /* the same for its process's calls that allocate or free */
  guint n_kernels;
  double link_bytes_per_second;              /* of its model; or 0 */
  double best_bytes_per_second[CS_COPY_D2D]; /* of its large pinned copies; or 0 */
} CsPart;

typedef struct {
  double start; /* on the GPU */
  double end;

  /* Without a call, both are those of the GPU and nothing is blocked. */
  double called;
  double returned; /* from the call, or from the wait for it */
  double blocked_seconds;
  double waiting_seconds; /* the part of that spent on earlier work of the GPU */
  double queue_seconds;   /* the part spent on a full launch queue */
  double stall_seconds;   /* the part that is too long for any copying, as when CUDA starts */

  guint64 bytes;
  guint32 count;
  float staged_seconds;
  guint32 work; /* nodes, or CS_NONE */
  guint32 call;
  guint32 wait;
  guint32 step;           /* as cs_steps_find() gives it */
  guint32 kernels_before; /* in its part */
  guint32 group;          /* for whoever groups them */
  CsSite site;
  guint8 direction; /* CS_COPY_NONE for an allocation */
  guint8 memory;
  guint8 blocks; /* the host stops until it is done */
  guint8 match;  /* CsMatch */
  guint8 came_down;
  guint8 frees; /* of an allocation's call */
} CsCopy;

/* A new array that frees its CsPart. */
GPtrArray *cs_graph_split(const CsGraph *graph, const CsTrace *trace, const CsSteps *steps);

/* What the copy itself took, for the host or on the GPU. */
double cs_copy_own_seconds(const CsCopy *copy);
