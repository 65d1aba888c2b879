/* Times a batch of operations on the GPU's own clock, with a gate that keeps the CPU out of it. */
#pragma once

#include "cs-cuda.h"

typedef struct CsStopwatch CsStopwatch;

typedef struct {
  cudaStream_t stream;
  guint lead; /* untimed operations, which keep the hand-over from the gate out of the figure */
  guint count;
  gboolean (*enqueue)(gpointer data, guint count, GError **error);
  gpointer data;
} CsBatch;

CsStopwatch *cs_stopwatch_new(const CsDeviceInfo *device, cudaStream_t stream, GError **error);
void cs_stopwatch_free(CsStopwatch *stopwatch);

/* FALSE where kernels cannot run, or once launches have been seen to block. */
gboolean cs_stopwatch_can_gate(const CsStopwatch *stopwatch);

/* Both give the time of one operation, and leave the stream idle when they succeed. */
gboolean cs_stopwatch_time(CsStopwatch *stopwatch, const CsBatch *batch, double *seconds,
                           GError **error);
gboolean cs_stopwatch_time_gated(CsStopwatch *stopwatch, const CsBatch *batch, double *seconds,
                                 GError **error);

/* Whether the last gate gave up before its batch was enqueued, which spoils that time. */
gboolean cs_stopwatch_timed_out(const CsStopwatch *stopwatch);
