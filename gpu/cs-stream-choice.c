#include "cs-stream-choice.h"

#include <math.h>

/* A stream keeps a speed of its own, close to that of the twenty or so created next to it.
 * Candidates lie further apart than that, so that one of them is nearly always fast. */
#define CANDIDATES 8
#define SPACING 24
#define N_STREAMS (1 + (CANDIDATES - 1) * SPACING)

/* Twice the hardware queues that the driver opens by default. */
#define PRIMED_STREAMS 16

#define BATCH 16
#define BATCHES 3

CS_KERNEL cs_kernel_nothing(CsKernelArgs args);

static gboolean
launch_nothing(gpointer stream, guint count, GError **error)
{
  for (guint i = 0; i < count; i++)
    if (!cs_cuda_launch(stream, cs_kernel_nothing, 1, 1, (CsKernelArgs){0}, error))
      return FALSE;
  return TRUE;
}

/* Short queued operations take longer for good once a process has used many streams, as nvbandwidth
 * and some workloads do. Doing so at the start keeps a figure from depending on what ran before. */
static void
prime(cudaStream_t *streams, guint count)
{
  for (guint i = 0; i < count; i++)
    launch_nothing(streams[i], 1, NULL);
  for (guint i = 0; i < count; i++)
    CS_CUDA(cudaStreamSynchronize(streams[i]), NULL);
}

static gboolean
time_stream(CsStopwatch *stopwatch, cudaStream_t stream, double *least)
{
  CsBatch batch = {stream, BATCH / 4, BATCH, launch_nothing, stream};
  double seconds = 0;

  *least = INFINITY;
  for (guint i = 0; i < BATCHES; i++) {
    if (!cs_stopwatch_time_gated(stopwatch, &batch, &seconds, NULL) ||
        cs_stopwatch_timed_out(stopwatch)) {
      CS_CUDA(cudaStreamSynchronize(stream), NULL);
      return FALSE;
    }
    *least = MIN(*least, seconds);
  }
  return TRUE;
}

static guint
find_fastest(CsStopwatch *stopwatch, cudaStream_t *streams, guint count)
{
  guint fastest = 0;
  double least = INFINITY;
  double seconds = 0;

  for (guint i = 0; i < count && time_stream(stopwatch, streams[i], &seconds); i += SPACING)
    if (seconds < least) {
      least = seconds;
      fastest = i;
    }
  return fastest;
}

cudaStream_t
cs_choose_stream(CsStopwatch *stopwatch, cudaStream_t first)
{
  cudaStream_t streams[N_STREAMS] = {first};
  guint count = 1;

  if (!cs_stopwatch_can_gate(stopwatch))
    return first;
  while (count < N_STREAMS &&
         CS_CUDA(cudaStreamCreateWithFlags(&streams[count], cudaStreamNonBlocking), NULL))
    count++;
  prime(streams, MIN(count, PRIMED_STREAMS));

  guint fastest = find_fastest(stopwatch, streams, count);
  for (guint i = 0; i < count; i++)
    if (i != fastest)
      cudaStreamDestroy(streams[i]);
  return streams[fastest];
}
