#include "cs-timer.h"

#include "cs-cold.h"

/* Small operations are repeated, since the first few after other work are slower. */
#define WARM_UP_SECONDS 100e-6
#define MAX_WARM_UP_RUNS 8

/* A copy this large outlasts the CPU's caches. */
#define UNCACHED_BYTES ((guint64)32 << 20)

#define REWRITE_BLOCK_SIZE 256

/* What a rewrite did begins to wear off after this long. */
#define FRESH_SECONDS 2e-3
#define MIN_CALLS_PER_REWRITE 4

/* A batch hides the cost of its two events. It stays short, because the driver's queue is finite
 * and because a slider may be waiting. */
#define BATCH_SECONDS 4e-3
#define MAX_BATCH 16

/* What runs ahead of a batch is a quarter of it, or this long if that is less. */
#define LEAD_SECONDS 40e-6

/* Copies across the link vary by more than the events cost, so more samples beat longer ones. */
#define LINK_BATCH_SECONDS 1e-3

/* The CPU can finish a small case in less time than reading the clock takes. */
#define CPU_BATCH_SECONDS 20e-6
#define MAX_CPU_BATCH 1000

#define MAX_GATE_TIMEOUTS 3 /* in a row, before a trial goes on without the gate */

CS_KERNEL cs_kernel_rewrite(CsKernelArgs args);

struct CsTimer {
  CsStopwatch *stopwatch;
  GHashTable *staged; /* the workloads that have made a large pageable copy */

  /* Of the current trial. */
  gboolean is_gated;
  guint lead;
  guint batch;
  void *cached_sources[CS_MAX_BUFFERS]; /* by input, as the GPU addresses them, or NULL */
  guint samples_per_rewrite;            /* or 0 for none after the warm-up */
  guint samples;
};

CsTimer *
cs_timer_new(CsStopwatch *stopwatch)
{
  CsTimer *timer = g_new0(CsTimer, 1);

  timer->stopwatch = stopwatch;
  timer->staged = g_hash_table_new(NULL, NULL);
  return timer;
}

void
cs_timer_free(CsTimer *timer)
{
  g_hash_table_unref(timer->staged);
  g_free(timer);
}

static gboolean
enqueue(gpointer data, guint count, GError **error)
{
  CsTrial *trial = data;

  for (guint i = 0; i < count; i++)
    if (!trial->workload->run(trial, error))
      return FALSE;
  return TRUE;
}

static gboolean
time_on_host(CsTrial *trial, guint count, gboolean with_wait, double *seconds, GError **error)
{
  double start = cs_clock_seconds();

  if (!enqueue(trial, count, error) || (with_wait && !cs_trial_wait(trial, error)))
    return FALSE;
  *seconds = (cs_clock_seconds() - start) / count;
  return with_wait || cs_trial_wait(trial, error);
}

static gboolean
time_with_events(CsTimer *timer, CsTrial *trial, CsSample *sample, GError **error)
{
  CsBatch batch = {trial->stream, timer->lead, timer->batch, enqueue, trial};

  for (guint timeouts = 0; timer->is_gated && timeouts < MAX_GATE_TIMEOUTS; timeouts++) {
    if (!cs_stopwatch_time_gated(timer->stopwatch, &batch, &sample->seconds, error))
      return FALSE;
    if (!cs_stopwatch_timed_out(timer->stopwatch))
      return TRUE;
  }

  timer->is_gated = FALSE;
  sample->timing = CS_TIMING_EVENTS;
  sample->gate_timed_out = cs_stopwatch_can_gate(timer->stopwatch);
  return cs_stopwatch_time(timer->stopwatch, &batch, &sample->seconds, error);
}

static gboolean
run_untimed(CsTrial *trial, double *seconds, GError **error)
{
  CsSample sample = {0};

  trial->is_warming_up = TRUE;
  gboolean has_run =
      trial->workload->time_phases
          ? trial->workload->time_phases(trial, &sample, error)
          : time_on_host(trial, 1, trial->key->timing != CS_TIMING_CPU, &sample.seconds, error);
  trial->is_warming_up = FALSE;
  *seconds = sample.seconds;
  return has_run;
}

static guint
choose_batch(const CsCase *key, double seconds)
{
  double batch_seconds = key->memory == CS_MEMORY_NONE ? BATCH_SECONDS : LINK_BATCH_SECONDS;

  if (key->timing == CS_TIMING_QUEUED)
    return (guint)CLAMP(batch_seconds / seconds, 1, MAX_BATCH);
  /* A case with rounds is a batch already. */
  if (key->timing == CS_TIMING_CPU)
    return (guint)CLAMP(CPU_BATCH_SECONDS / seconds / MAX(key->count, 1), 1, MAX_CPU_BATCH);
  return 1;
}

/* Leaves `address` NULL unless the buffer is pinned and small enough to lie in the CPU's caches. */
static gboolean
find_cached_source(const CsBuffer *input, void **address, GError **error)
{
  struct cudaPointerAttributes memory;

  *address = NULL;
  if (!cs_buffer_is_used(input) || input->place == CS_PLACE_DEVICE ||
      cs_buffer_bytes(input) >= UNCACHED_BYTES)
    return TRUE;
  /* The workload may have registered it. */
  if (!CS_CUDA(cudaPointerGetAttributes(&memory, input->data), error))
    return FALSE;
  if (memory.type == cudaMemoryTypeHost)
    *address = memory.devicePointer;
  return TRUE;
}

/* The GPU reads a pinned source more slowly while it lies in the cache of the core that filled it,
 * so a figure would depend on how long ago that was. Writing it from the GPU takes it out of there,
 * as in nvbandwidth. Where kernels cannot run, it stays as it is. */
static gboolean
rewrite_cached_sources(CsTimer *timer, CsTrial *trial, GError **error)
{
  for (guint i = 0; i < CS_MAX_BUFFERS; i++) {
    CsKernelArgs args = {.out = {timer->cached_sources[i]}, .n = trial->buffers.in[i].words};

    if (!timer->cached_sources[i])
      continue;
    cs_cuda_launch(trial->stream, cs_kernel_rewrite, args.n, REWRITE_BLOCK_SIZE, args, NULL);
    if (!cs_trial_wait(trial, error))
      return FALSE;
  }
  return TRUE;
}

/* Beside a full batch a rewrite costs little. Single calls get one only where several fit between
 * two, so that the median is not that of the calls straight after a kernel. */
static guint
choose_samples_per_rewrite(const CsTimer *timer, const CsCase *key, double seconds)
{
  guint calls = (guint)(FRESH_SECONDS / seconds);

  if (key->timing == CS_TIMING_PER_CALL)
    return calls >= MIN_CALLS_PER_REWRITE ? calls : 0;
  return timer->is_gated && timer->batch == MAX_BATCH ? 1 : 0;
}

/* A large pageable copy's pages were touched when they were filled or poisoned. Once the driver has
 * its staging buffers, a run beforehand warms nothing. */
static gboolean
needs_warm_up(CsTimer *timer, const CsTrial *trial)
{
  const CsCase *key = trial->key;

  if (trial->workload->is_cold)
    return FALSE;
  /* A workload that sets anything up has more than its buffers to warm. */
  if (key->memory != CS_MEMORY_PAGEABLE || key->timing != CS_TIMING_PER_CALL ||
      key->bytes < UNCACHED_BYTES || trial->workload->set_up)
    return TRUE;
  return g_hash_table_add(timer->staged, (gpointer)trial->workload);
}

gboolean
cs_timer_warm_up(CsTimer *timer, CsTrial *trial, GError **error)
{
  gboolean is_queued = trial->key->timing == CS_TIMING_QUEUED;
  guint runs = needs_warm_up(timer, trial) ? MAX_WARM_UP_RUNS : 0;
  double total = 0;
  double seconds = 0;

  for (guint i = 0; i < CS_MAX_BUFFERS; i++)
    if (!find_cached_source(&trial->buffers.in[i], &timer->cached_sources[i], error))
      return FALSE;
  if (!rewrite_cached_sources(timer, trial, error))
    return FALSE;

  /* The first run can include loading a kernel, so a batch is never sized from it alone unless it
   * was the work itself that took long. */
  for (guint i = 0; i < runs; i++) {
    if (!run_untimed(trial, &seconds, error))
      return FALSE;
    total += seconds;
    if (total >= WARM_UP_SECONDS && !(is_queued && i == 0 && trial->workload->kernel))
      break;
  }

  timer->batch = choose_batch(trial->key, seconds);
  seconds = MAX(seconds, 1e-6); /* it is 0 without a warm-up */
  timer->lead = MIN(timer->batch / 4, 1 + (guint)(LEAD_SECONDS / seconds));
  /* A pageable copy waits for its stream, which would be waiting for the gate. */
  timer->is_gated = is_queued && cs_stopwatch_can_gate(timer->stopwatch) &&
                    trial->key->memory != CS_MEMORY_PAGEABLE;
  timer->samples_per_rewrite = choose_samples_per_rewrite(timer, trial->key, seconds);
  timer->samples = 0;
  return TRUE;
}

gboolean
cs_timer_sample(CsTimer *timer, CsTrial *trial, CsSample *sample, GError **error)
{
  CsTiming timing = trial->key->timing;

  *sample = (CsSample){.timing = timing};
  if (trial->workload->has_one_time_cost)
    sample->parts[0] = trial->set_up_seconds;
  if (trial->workload->is_cold)
    return cs_cold_sample(trial, sample, error);
  if (trial->workload->time_phases)
    return trial->workload->time_phases(trial, sample, error);
  if (timer->samples_per_rewrite > 0 && ++timer->samples % timer->samples_per_rewrite == 0 &&
      !rewrite_cached_sources(timer, trial, error))
    return FALSE;
  if (timing == CS_TIMING_QUEUED || timing == CS_TIMING_EVENTS)
    return time_with_events(timer, trial, sample, error);
  return time_on_host(trial, timer->batch, timing == CS_TIMING_PER_CALL, &sample->seconds, error);
}
