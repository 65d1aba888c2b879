/* The fake runtime's streams. All share one queue, which is one of the orders that CUDA allows. */
#include "fake-private.h"

#include "cs-kernel.h"
#include "fake-device.h"
#include "fake-remedies.h"

#include <time.h>

uint3 threadIdx;
uint3 blockIdx;
dim3 blockDim;
dim3 gridDim;

typedef struct Work Work;

struct Work {
  void (*run)(const Work *work);
  void *to;
  const void *from;
  gsize bytes;
  int value; /* the byte of a memset, or the kind of a copy */
  CsKernel kernel;
  CsKernelArgs args;
  dim3 grid;
  dim3 block;
};

struct CUevent_st {
  long long nanoseconds; /* 0 until it has happened */
};

/* Graphs, instantiated or not, are arrays of Work. */
static GArray *capture;

static GQueue queue = G_QUEUE_INIT;

long long
clock64(void)
{
  struct timespec now;

  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static gboolean
run_next(void)
{
  g_autofree Work *work = g_queue_pop_head(&queue);

  if (work)
    work->run(work);
  return work != NULL;
}

void
fake_drain(void)
{
  while (run_next())
    continue;
}

static cudaError_t
enqueue(Work work, gboolean blocks)
{
  if (capture) {
    g_array_append_val(capture, work);
    return cudaSuccess;
  }
  g_queue_push_tail(&queue, g_memdup2(&work, sizeof work));
  if (blocks)
    fake_drain();
  return cudaSuccess;
}

static gpointer
create_object(gsize size)
{
  fake_counts.live_objects++;
  return g_malloc0(size);
}

static cudaError_t
destroy_object(gpointer object)
{
  fake_drain();
  fake_counts.live_objects--;
  g_free(object);
  return cudaSuccess;
}

cudaError_t
cudaStreamCreateWithFlags(cudaStream_t *pStream, unsigned int flags)
{
  FAKE_ENTER();
  *pStream = create_object(1);
  return cudaSuccess;
}

cudaError_t
cudaStreamDestroy(cudaStream_t stream)
{
  return destroy_object(stream);
}

cudaError_t
cudaStreamSynchronize(cudaStream_t stream)
{
  g_assert_null(capture);
  fake_drain();
  FAKE_ENTER();
  return cudaSuccess;
}

cudaError_t
cudaEventCreate(cudaEvent_t *event)
{
  FAKE_ENTER();
  *event = create_object(sizeof(struct CUevent_st));
  return cudaSuccess;
}

cudaError_t
cudaEventCreateWithFlags(cudaEvent_t *event, unsigned int flags)
{
  return cudaEventCreate(event);
}

cudaError_t
cudaEventSynchronize(cudaEvent_t event)
{
  return cudaStreamSynchronize(NULL);
}

/* Each question moves the queue on by one step, so that polling meets both answers. */
cudaError_t
cudaEventQuery(cudaEvent_t event)
{
  FAKE_ENTER();
  run_next();
  return event->nanoseconds > 0 ? cudaSuccess : cudaErrorNotReady;
}

cudaError_t
cudaEventDestroy(cudaEvent_t event)
{
  return destroy_object(event);
}

static void
run_event(const Work *work)
{
  ((cudaEvent_t)work->to)->nanoseconds = clock64();
}

cudaError_t
cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
  FAKE_ENTER();
  event->nanoseconds = 0;
  return enqueue((Work){run_event, event}, FALSE);
}

cudaError_t
cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end)
{
  FAKE_ENTER();
  if (start->nanoseconds == 0 || end->nanoseconds == 0)
    return cudaErrorNotReady;
  *ms = (float)MAX(end->nanoseconds - start->nanoseconds, 1) * 1e-6F;
  return cudaSuccess;
}

static void
run_memset(const Work *work)
{
  memset(work->to, work->value, work->bytes);
}

cudaError_t
cudaMemsetAsync(void *devPtr, int value, size_t count, cudaStream_t stream)
{
  FAKE_ENTER();
  g_assert_cmpint(fake_classify(devPtr, count), !=, FAKE_PAGEABLE);
  return enqueue((Work){run_memset, devPtr, .bytes = count, .value = value}, FALSE);
}

static void
run_copy(const Work *work)
{
  guint32 *end = (guint32 *)work->to + work->bytes / sizeof(guint32);

  if (cs_fake.copy_delay_us > 0)
    g_usleep((gulong)cs_fake.copy_delay_us);
  if (cs_fake.drops_copies && work->value == cudaMemcpyHostToDevice)
    return;

  memcpy(work->to, work->from, work->bytes);
  fake_counts.copied_bytes += work->bytes;
  fake_counts.last_source = (void *)work->from;
  if (cs_fake.flips_a_bit && work->value == cudaMemcpyDeviceToDevice)
    end[-1] ^= 1;
  if (cs_fake.overruns && work->value == cudaMemcpyDeviceToDevice)
    end[0] = 0;
}

static FakeMemory
classify(const void *data, gsize bytes)
{
  return fake_is_registered(data, bytes) ? FAKE_PINNED : fake_classify(data, bytes);
}

cudaError_t
cudaMemcpyAsync(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind,
                cudaStream_t stream)
{
  FakeMemory to = classify(dst, count);
  FakeMemory from = classify(src, count);

  FAKE_ENTER();
  g_assert_cmpint(to == FAKE_DEVICE, ==, kind != cudaMemcpyDeviceToHost);
  g_assert_cmpint(from == FAKE_DEVICE, ==, kind != cudaMemcpyHostToDevice);
  return enqueue((Work){run_copy, dst, src, count, kind},
                 to == FAKE_PAGEABLE || from == FAKE_PAGEABLE);
}

static void
run_kernel(const Work *work)
{
  fake_counts.kernels_run++;
  gridDim = work->grid;
  blockDim = work->block;
  for (blockIdx.y = 0; blockIdx.y < gridDim.y; blockIdx.y++)
    for (blockIdx.x = 0; blockIdx.x < gridDim.x; blockIdx.x++)
      for (threadIdx.y = 0; threadIdx.y < blockDim.y; threadIdx.y++)
        for (threadIdx.x = 0; threadIdx.x < blockDim.x; threadIdx.x++)
          work->kernel(work->args);
}

cudaError_t
cudaLaunchKernel(const void *func, dim3 grid, dim3 block, void **args, size_t sharedMem,
                 cudaStream_t stream)
{
  FAKE_ENTER();
  if (cs_fake.has_no_kernels)
    return cudaErrorNoKernelImageForDevice;
  if (grid.x == 0 || grid.y == 0 || block.x == 0 || block.x * block.y > 1024)
    return cudaErrorInvalidConfiguration;
  return enqueue((Work){run_kernel, .kernel = (CsKernel)func, .args = *(CsKernelArgs *)args[0],
                        .grid = grid, .block = block},
                 cs_fake.launches_block);
}

cudaError_t
cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode)
{
  FAKE_ENTER();
  capture = g_array_new(FALSE, FALSE, sizeof(Work));
  return cudaSuccess;
}

static gpointer
keep_graph(GArray *graph)
{
  fake_counts.live_objects++;
  return g_array_ref(graph);
}

cudaError_t
cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *pGraph)
{
  g_autoptr(GArray) graph = g_steal_pointer(&capture);

  FAKE_ENTER();
  *pGraph = keep_graph(graph);
  return cudaSuccess;
}

cudaError_t
cudaGraphInstantiate(cudaGraphExec_t *pGraphExec, cudaGraph_t graph, unsigned long long flags)
{
  FAKE_ENTER();
  *pGraphExec = keep_graph((GArray *)graph);
  return cudaSuccess;
}

cudaError_t
cudaGraphUpload(cudaGraphExec_t graphExec, cudaStream_t stream)
{
  FAKE_ENTER();
  return cudaSuccess;
}

cudaError_t
cudaGraphLaunch(cudaGraphExec_t graphExec, cudaStream_t stream)
{
  const GArray *graph = (const GArray *)graphExec;

  FAKE_ENTER();
  for (guint i = 0; i < graph->len; i++)
    enqueue(g_array_index(graph, Work, i), FALSE);
  return cudaSuccess;
}

cudaError_t
cudaGraphDestroy(cudaGraph_t graph)
{
  fake_counts.live_objects--;
  g_array_unref((GArray *)graph);
  return cudaSuccess;
}

cudaError_t
cudaGraphExecDestroy(cudaGraphExec_t graphExec)
{
  return cudaGraphDestroy((cudaGraph_t)graphExec);
}
