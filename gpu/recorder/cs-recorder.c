/* The library that the CUDA driver loads into a recorded program. It only passes events on, and
 * whatever goes wrong, the program runs as it would without it. */
#include "cs-calls.h"
#include "cs-nvtx.h"
#include "cs-queue.h"
#include "cs-stretches.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* CUPTI hands over a buffer only when all the work in it has ended, so small ones come sooner. */
#define BUFFER_BYTES 32768
#define WRITE_PERIOD_NS 100000000
#define EXIT_WAIT_NS 3000000000

/* Another profiler can take CUPTI's buffers for itself, and nothing tells us. It shows in calls
 * that copy and get no answer. A few may have had nothing to copy. */
#define SILENT_CALLS 4
#define SILENT_PERIODS 20

/* From CUDA 12.8, a copy's record ends with the number of copies in its batch. */
#define BATCHES_VERSION 26

static uint32_t cupti_version;
static CUpti_SubscriberHandle subscriber;
static uint64_t devices_seen; /* a mask */
static sem_t exiting;
static sem_t finished;

/* Work on the GPU. Later versions of each record only add to its end. */

#define WORK(record, ...)                                                                          \
  (CsRecord)                                                                                       \
  {                                                                                                \
    .start_ns = (record)->start, .end_ns = (record)->end, .correlation = (record)->correlationId,  \
    .lane = (record)->streamId, .device = (uint8_t)(record)->deviceId, __VA_ARGS__                 \
  }

static CsRecord
read_activity(const CUpti_Activity *activity)
{
  const CUpti_ActivityMemcpy5 *copy = (const void *)activity;
  const CUpti_ActivityMemcpyPtoP4 *peer = (const void *)activity;
  const CUpti_ActivityMemset4 *fill = (const void *)activity;
  const CUpti_ActivityKernel9 *kernel = (const void *)activity;

  switch (activity->kind) {
  case CUPTI_ACTIVITY_KIND_MEMCPY:
    return WORK(copy, .kind = CS_RECORD_COPY, .amount = copy->bytes, .source = copy->srcKind,
                .destination = copy->dstKind,
                .count = cupti_version >= BATCHES_VERSION ? *(const uint64_t *)(copy + 1) : 1);
  case CUPTI_ACTIVITY_KIND_MEMCPY2:
    return WORK(peer, .kind = CS_RECORD_COPY, .amount = peer->bytes);
  case CUPTI_ACTIVITY_KIND_MEMSET:
    return WORK(fill, .kind = CS_RECORD_KERNEL, .name = cs_queue_number_name("Memset"));
  case CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL:
    return WORK(kernel, .kind = CS_RECORD_KERNEL, .name = cs_queue_number_name(kernel->name));
  default:
    return (CsRecord){.kind = CS_RECORD_NAME};
  }
}

static void
on_buffer_wanted(uint8_t **buffer, size_t *size, size_t *max_records)
{
  *buffer = malloc(BUFFER_BYTES);
  *size = *buffer ? BUFFER_BYTES : 0;
  *max_records = 0;
}

static void
on_buffer_done(CUcontext context, uint32_t stream, uint8_t *buffer, size_t size, size_t used)
{
  CUpti_Activity *activity = NULL;
  size_t dropped = 0;

  __atomic_store_n(&cs_calls_n_copies, 0, __ATOMIC_RELAXED);
  cs_cupti.ActivityGetNumDroppedRecords(context, stream, &dropped);
  while (cs_cupti.ActivityGetNextRecord(buffer, used, &activity) == CUPTI_SUCCESS) {
    CsRecord work = read_activity(activity);

    if (work.kind == CS_RECORD_NAME)
      continue;
    __atomic_fetch_or(&devices_seen, (uint64_t)1 << work.device % 64, __ATOMIC_RELAXED);
    if (work.start_ns == 0 || work.end_ns < work.start_ns) {
      dropped++;
      continue;
    }
    work.start_ns = cs_cupti_convert_ns(work.start_ns);
    work.end_ns = cs_cupti_convert_ns(work.end_ns);
    cs_stretches_add_work(&work);
  }
  cs_queue_count_dropped(dropped);
  free(buffer);
}

/* The writing thread */

static void
name_devices(__typeof__(cuDeviceGetName) *get_name)
{
  uint64_t seen = __atomic_load_n(&devices_seen, __ATOMIC_RELAXED);

  for (int device = 0; get_name && device < 64; device++) {
    uint64_t key = cs_key_mix(CS_RECORD_DEVICE, (uint64_t)device << 8);
    char name[256] = "";

    if (seen >> device & 1 && !cs_queue_find_text(key) &&
        get_name(name, sizeof name - 1, device) == CUDA_SUCCESS)
      cs_queue_add_text(key, (CsRecord){.kind = CS_RECORD_DEVICE, .device = (uint8_t)device}, name);
  }
}

static bool
await(sem_t *semaphore, int64_t nanoseconds)
{
  struct timespec until;
  int result = 0;

  clock_gettime(CLOCK_REALTIME, &until);
  nanoseconds += until.tv_nsec;
  until = (struct timespec){until.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
  while ((result = sem_timedwait(semaphore, &until)) != 0 && errno == EINTR)
    continue;
  return result == 0;
}

static void *
write_until_exit(void *get_device_name)
{
  bool is_exiting = false;
  int n_silent = 0;

  cs_queue_header.has_finished = !subscriber;
  while (cs_queue_write() && !cs_queue_header.has_finished) {
    is_exiting = await(&exiting, WRITE_PERIOD_NS);
    cs_cupti.ActivityFlushAll(is_exiting ? CUPTI_ACTIVITY_FLAG_FLUSH_FORCED : 0);
    cs_stretches_flush();
    name_devices(get_device_name);
    n_silent =
        __atomic_load_n(&cs_calls_n_copies, __ATOMIC_RELAXED) >= SILENT_CALLS ? n_silent + 1 : 0;
    cs_queue_header.is_cupti_silent = n_silent >= (is_exiting ? 1 : SILENT_PERIODS);
    cs_queue_header.has_finished = is_exiting;
  }
  if (!is_exiting && subscriber) {
    cs_calls_follow(false);
    cs_stretches_stop();
  }
  sem_post(&finished);
  return NULL;
}

/* A forked child has no writing thread, and nothing of its own to write. */
static void
on_program_exit(void)
{
  if (cs_queue_header.process == (uint32_t)getpid() && sem_post(&exiting) == 0)
    await(&finished, EXIT_WAIT_NS);
}

static CsSpoolState
start_cupti(void *driver)
{
  if (!cs_cupti_load(driver))
    return CS_SPOOL_NO_CUPTI;

  CUptiResult result = cs_cupti.Subscribe(&subscriber, cs_calls_on_callback, NULL);
  if (result == CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED)
    return CS_SPOOL_OTHER_PROFILER;
  result = result ? result : cs_cupti.GetVersion(&cupti_version);
  result = result ? result : cs_cupti.ActivityRegisterCallbacks(on_buffer_wanted, on_buffer_done);
  result = result ? result : cs_stretches_start();
  cs_queue_header.cupti_result = result;
  if (result != CUPTI_SUCCESS)
    return CS_SPOOL_CUPTI_FAILED;

  cs_calls_prepare(subscriber, driver);
  cs_calls_follow(true);
  cs_nvtx_start();
  return CS_SPOOL_RECORDING;
}

__attribute__((visibility("default"))) int InitializeInjection(void);

int
InitializeInjection(void)
{
  sigset_t all;
  sigset_t before;
  pthread_t thread;

  if (cs_queue_header.process != 0 || !cs_queue_open())
    return 1;

  void *driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
  cs_queue_header.state = start_cupti(driver);
  if (cs_queue_header.state != CS_SPOOL_RECORDING)
    subscriber = NULL;
  sem_init(&exiting, 0, 0);
  sem_init(&finished, 0, 0);
  /* The program's signals are not for our thread, nor is that of a file that has grown too large.
   */
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  if (pthread_create(&thread, NULL, write_until_exit,
                     driver ? dlsym(driver, "cuDeviceGetName") : NULL) == 0) {
    pthread_detach(thread);
    atexit(on_program_exit);
  }
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return 1;
}
