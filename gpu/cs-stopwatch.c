#include "cs-stopwatch.h"

#define GATE_TIMEOUT_MS 50

CS_KERNEL cs_kernel_gate(CsKernelArgs args);

/* In pinned memory, which the gate kernel reads and writes while it runs. */
typedef struct {
  gint open;
  gint timed_out;
} Gate;

struct CsStopwatch {
  cudaEvent_t start;
  cudaEvent_t stop;
  Gate *gate;
  guint64 gate_cycles;
  gboolean can_gate;
};

static gboolean
launch_gate(CsStopwatch *stopwatch, cudaStream_t stream, gboolean open, GError **error)
{
  Gate *gate = stopwatch->gate;
  CsKernelArgs args = {.in = {&gate->open}, .out = {&gate->timed_out}, .n = stopwatch->gate_cycles};

  g_atomic_int_set(&gate->open, open);
  g_atomic_int_set(&gate->timed_out, FALSE);
  return cs_cuda_launch(stream, cs_kernel_gate, 1, 1, args, error);
}

CsStopwatch *
cs_stopwatch_new(const CsDeviceInfo *device, cudaStream_t stream, GError **error)
{
  CsStopwatch *stopwatch = g_new0(CsStopwatch, 1);
  int clock_khz = 0;

  if (!CS_CUDA(cudaEventCreate(&stopwatch->start), error) ||
      !CS_CUDA(cudaEventCreate(&stopwatch->stop), error) ||
      !CS_CUDA(cudaDeviceGetAttribute(&clock_khz, cudaDevAttrClockRate, device->index), error)) {
    cs_stopwatch_free(stopwatch);
    return NULL;
  }
  stopwatch->gate_cycles = (guint64)clock_khz * GATE_TIMEOUT_MS;

  /* Passing an open gate loads its kernel. */
  stopwatch->can_gate =
      CS_CUDA(cudaHostAlloc((void **)&stopwatch->gate, sizeof(Gate), cudaHostAllocMapped), NULL) &&
      launch_gate(stopwatch, stream, TRUE, NULL) && CS_CUDA(cudaStreamSynchronize(stream), NULL);
  return stopwatch;
}

void
cs_stopwatch_free(CsStopwatch *stopwatch)
{
  if (stopwatch->gate)
    cudaFreeHost(stopwatch->gate);
  if (stopwatch->stop)
    cudaEventDestroy(stopwatch->stop);
  if (stopwatch->start)
    cudaEventDestroy(stopwatch->start);
  g_free(stopwatch);
}

gboolean
cs_stopwatch_can_gate(const CsStopwatch *stopwatch)
{
  return stopwatch->can_gate;
}

gboolean
cs_stopwatch_timed_out(const CsStopwatch *stopwatch)
{
  return g_atomic_int_get(&stopwatch->gate->timed_out);
}

static gboolean
enqueue_between_events(CsStopwatch *stopwatch, const CsBatch *batch, GError **error)
{
  return batch->enqueue(batch->data, batch->lead, error) &&
         CS_CUDA(cudaEventRecord(stopwatch->start, batch->stream), error) &&
         batch->enqueue(batch->data, batch->count, error) &&
         CS_CUDA(cudaEventRecord(stopwatch->stop, batch->stream), error);
}

static gboolean
read_events(CsStopwatch *stopwatch, const CsBatch *batch, double *seconds, GError **error)
{
  float milliseconds = 0;

  if (!CS_CUDA(cudaStreamSynchronize(batch->stream), error) ||
      !CS_CUDA(cudaEventElapsedTime(&milliseconds, stopwatch->start, stopwatch->stop), error))
    return FALSE;
  *seconds = milliseconds * 1e-3 / batch->count;
  return TRUE;
}

gboolean
cs_stopwatch_time(CsStopwatch *stopwatch, const CsBatch *batch, double *seconds, GError **error)
{
  return enqueue_between_events(stopwatch, batch, error) &&
         read_events(stopwatch, batch, seconds, error);
}

gboolean
cs_stopwatch_time_gated(CsStopwatch *stopwatch, const CsBatch *batch, double *seconds,
                        GError **error)
{
  gboolean enqueued = launch_gate(stopwatch, batch->stream, FALSE, error);

  /* A gate that is over when its launch returns shows that launches block. */
  if (enqueued)
    stopwatch->can_gate = !cs_stopwatch_timed_out(stopwatch);
  enqueued = enqueued && enqueue_between_events(stopwatch, batch, error);
  g_atomic_int_set(&stopwatch->gate->open, TRUE);
  return enqueued && read_events(stopwatch, batch, seconds, error);
}
