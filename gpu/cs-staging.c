/* The data goes in chunks through a ring of pinned slots, two for each thread. Each chunk has a
 * ticket, and tickets count on from one copy to the next, so the threads need no signal to start:
 * each takes the next ticket and waits until it is called. */
#include "cs-staging.h"

#include "cs-pool.h"
#include "cs-stream-copy.h"

#include <glib/gi18n.h>
#include <stdatomic.h>
#include <unistd.h>

/* Smaller chunks would be mostly the overhead of their calls, and larger ones gain nothing. */
#define MIN_CHUNK_BYTES ((guint64)256 << 10)
#define MAX_CHUNK_BYTES ((guint64)2 << 20)
#define CHUNKS_PER_THREAD 4

/* From this size on, the data would not stay in the CPU's caches anyway. */
#define STREAMING_BYTES ((guint64)16 << 20)

/* Waking a thread can take longer than a chunk does, so waiting threads spin. After this many turns
 * they give way, in case there are more threads than processors. */
#define SPINS_BEFORE_YIELD 1024

#define CHUNKS_PER_WATCH 16

typedef void (*CopyFunc)(void *to, const void *from, gsize bytes);

typedef struct {
  guint64 bytes;
  guint64 chunk_bytes;
  guint64 n_chunks;
  guint n_slots;
  guint n_threads;
} Plan;

typedef struct {
  cudaEvent_t crossed;   /* the GPU has finished with the slot */
  _Atomic guint64 ended; /* one past the last ticket that a thread finished here */
} Slot;

struct CsStaging {
  CsTrial *trial;
  Plan plan;
  CopyFunc copy;
  void *ring;
  Slot *slots;
  GSList *threads;
  guint64 first_ticket; /* of the current copy */

  _Atomic guint64 next_ticket;
  _Atomic guint64 called; /* the tickets below this may be worked on */
  atomic_bool is_closing;
};

static Plan
make_plan(const CsCase *key)
{
  guint64 bytes = key->n * sizeof(float);
  guint64 share = bytes / CHUNKS_PER_THREAD / key->count / MIN_CHUNK_BYTES * MIN_CHUNK_BYTES;
  guint64 chunk_bytes = MIN(CLAMP(share, MIN_CHUNK_BYTES, MAX_CHUNK_BYTES), bytes);
  guint64 n_chunks = cs_divide_up(bytes, chunk_bytes);

  /* A lone chunk overlaps with nothing, so the caller does it without a hand-over. */
  return (Plan){bytes, chunk_bytes, n_chunks, (guint)MIN(2 * (guint64)key->count, n_chunks),
                n_chunks > 1 ? (guint)MIN(key->count, n_chunks) : 0};
}

guint64
cs_staging_pinned_bytes(const CsCase *key)
{
  Plan plan = make_plan(key);

  return plan.n_slots * plan.chunk_bytes;
}

typedef struct {
  Slot *slot;
  char *from;
  char *pinned;
  char *to;
  gsize bytes;
} Chunk;

static Chunk
find_chunk(const CsStaging *staging, guint64 index)
{
  const Plan *plan = &staging->plan;
  const CsBuffers *buffers = &staging->trial->buffers;
  guint64 offset = index * plan->chunk_bytes;
  guint64 slot = index % plan->n_slots;

  return (Chunk){
      .slot = &staging->slots[slot],
      .from = (char *)buffers->in[0].data + offset,
      .pinned = (char *)staging->ring + slot * plan->chunk_bytes,
      .to = (char *)buffers->out[0].data + offset,
      .bytes = MIN(plan->chunk_bytes, plan->bytes - offset),
  };
}

static void
spin(guint *turns)
{
  if (++*turns % SPINS_BEFORE_YIELD == 0)
    g_thread_yield();
#ifdef __SSE2__
  __builtin_ia32_pause();
#endif
}

/* The CPU's half of a chunk */

static void
copy_plainly(void *to, const void *from, gsize bytes)
{
  memcpy(to, from, bytes);
}

/* Through a ring in memory, a large source crosses the memory bus three times, and a busy host
 * falls behind the link. Through a ring in the last-level cache it crosses once. */
static CopyFunc
choose_copy(const CsStaging *staging)
{
  const Plan *plan = &staging->plan;
  guint64 cache_bytes = (guint64)MAX(sysconf(_SC_LEVEL3_CACHE_SIZE), 0);

  if (plan->bytes < STREAMING_BYTES)
    return copy_plainly;
  return cs_trial_is_to_device(staging->trial) && plan->bytes > cache_bytes &&
                 plan->n_slots * plan->chunk_bytes <= cache_bytes / 2
             ? cs_cached_copy
             : cs_stream_copy;
}

static void
serve_ticket(CsStaging *staging, guint64 ticket)
{
  Chunk chunk = find_chunk(staging, ticket % staging->plan.n_chunks);
  gboolean is_to_device = cs_trial_is_to_device(staging->trial);

  staging->copy(is_to_device ? chunk.pinned : chunk.to, is_to_device ? chunk.from : chunk.pinned,
                chunk.bytes);
  chunk.slot->ended = ticket + 1;
}

static gpointer
serve_tickets(gpointer data)
{
  CsStaging *staging = data;
  guint64 ticket = staging->next_ticket++;
  guint turns = 0;

  while (!staging->is_closing) {
    if (ticket < staging->called) {
      serve_ticket(staging, ticket);
      ticket = staging->next_ticket++;
    } else {
      spin(&turns);
    }
  }
  return NULL;
}

static gboolean
is_served(const CsStaging *staging, guint64 index)
{
  return staging->slots[index % staging->plan.n_slots].ended > staging->first_ticket + index;
}

static void
call_chunks(CsStaging *staging, guint64 count)
{
  staging->called = staging->first_ticket + MIN(count, staging->plan.n_chunks);
  while (!staging->threads && staging->next_ticket < staging->called)
    serve_ticket(staging, staging->next_ticket++);
}

/* The GPU's half */

static gboolean
send_chunk(CsStaging *staging, guint64 index, GError **error)
{
  CsTrial *trial = staging->trial;
  Chunk chunk = find_chunk(staging, index);
  gboolean is_to_device = cs_trial_is_to_device(trial);

  return CS_CUDA(cudaMemcpyAsync(is_to_device ? chunk.to : chunk.pinned,
                                 is_to_device ? chunk.pinned : chunk.from, chunk.bytes,
                                 cs_trial_direction(trial), trial->stream),
                 error) &&
         CS_CUDA(cudaEventRecord(chunk.slot->crossed, trial->stream), error);
}

/* How many chunks of the current copy have passed each step. */
typedef struct {
  guint64 served;
  guint64 sent;
  guint64 crossed;
} Progress;

static gboolean
poll_crossing(CsStaging *staging, Progress *progress, GError **error)
{
  const Plan *plan = &staging->plan;
  cudaError_t status = cudaEventQuery(staging->slots[progress->crossed % plan->n_slots].crossed);

  if (status == cudaErrorNotReady)
    return TRUE;
  if (!cs_cuda_check(status, "cudaEventQuery", error))
    return FALSE;
  return ++progress->crossed % CHUNKS_PER_WATCH != 0 ||
         cs_watch_proceed(staging->trial->watch, (double)progress->crossed / (double)plan->n_chunks,
                          error);
}

gboolean
cs_staging_copy(CsStaging *staging, GError **error)
{
  const Plan *plan = &staging->plan;
  /* The side that fills the slots may be a whole ring ahead of the side that empties them. */
  guint64 cpu_lead = cs_trial_is_to_device(staging->trial) ? plan->n_slots : 0;
  guint64 gpu_lead = plan->n_slots - cpu_lead;
  Progress progress = {0};
  guint turns = 0;

  call_chunks(staging, cpu_lead);
  while (MIN(progress.served, progress.crossed) < plan->n_chunks) {
    guint64 crossed = progress.crossed;

    while (progress.served < plan->n_chunks && is_served(staging, progress.served))
      progress.served++;
    if (progress.sent < MIN(progress.served + gpu_lead, plan->n_chunks) &&
        !send_chunk(staging, progress.sent++, error))
      return FALSE;
    if (crossed < progress.sent && !poll_crossing(staging, &progress, error))
      return FALSE;

    if (progress.crossed > crossed)
      call_chunks(staging, progress.crossed + cpu_lead);
    else
      spin(&turns);
  }
  staging->first_ticket += plan->n_chunks;
  return TRUE;
}

/* Setting up */

static gboolean
start_thread(CsStaging *staging, GError **error)
{
  g_autoptr(GError) cause = NULL;
  GThread *thread = g_thread_try_new("cs-staging", serve_tickets, staging, &cause);

  if (!thread) {
    g_set_error(error, CS_GPU_ERROR, CS_GPU_ERROR_FAILED,
                _("A staging thread could not start: %s. Use fewer threads."), cause->message);
    return FALSE;
  }
  staging->threads = g_slist_prepend(staging->threads, thread);
  return TRUE;
}

CsStaging *
cs_staging_new(CsTrial *trial, GError **error)
{
  g_autoptr(CsStaging) staging = g_new0(CsStaging, 1);

  staging->trial = trial;
  staging->plan = make_plan(trial->key);
  staging->copy = choose_copy(staging);
  staging->slots = g_new0(Slot, staging->plan.n_slots);
  if (!cs_allocate(CS_PLACE_PINNED, cs_staging_pinned_bytes(trial->key), &staging->ring, error))
    return NULL;
  for (guint i = 0; i < staging->plan.n_slots; i++)
    if (!CS_CUDA(cudaEventCreateWithFlags(&staging->slots[i].crossed, cudaEventDisableTiming),
                 error))
      return NULL;
  for (guint i = 0; i < staging->plan.n_threads; i++)
    if (!start_thread(staging, error))
      return NULL;
  return g_steal_pointer(&staging);
}

void
cs_staging_free(CsStaging *staging)
{
  staging->is_closing = TRUE;
  for (GSList *link = staging->threads; link; link = link->next)
    g_thread_join(link->data);
  g_slist_free(staging->threads);
  for (guint i = 0; i < staging->plan.n_slots; i++)
    g_clear_pointer(&staging->slots[i].crossed, cudaEventDestroy);
  g_clear_pointer(&staging->ring, cudaFreeHost);
  g_free(staging->slots);
  g_free(staging);
}
