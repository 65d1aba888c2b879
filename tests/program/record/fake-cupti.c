/* Stands in for CUPTI, and for the driver that loads the recorder. FAKE_CUPTI may say "rival",
 * "broken", "dropping" or "wsl". Built with HOLLOW, it is a driver with no CUPTI. */
#include "fake-cupti.h"

#include <cupti.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <time.h>

#define PINNED_BYTES (16 << 20)

enum {
  COPY_CALL = 1,
  LAUNCH_CALL,
  GRAPH_CALL,
  ALLOCATE_CALL,
  FREE_CALL,
  RECORD_CALL,
  WAIT_CALL,
  QUESTION_CALL,
  N_CALLS,
};

static const char *const call_names[] = {
    NULL,           "cuMemcpy",      "cuLaunchKernel",    "cuGraphLaunch",         "cuMemAlloc_v2",
    "cuMemFree_v2", "cuEventRecord", "cuStreamWaitEvent", "cuPointerGetAttributes"};

char fake_device[1];
char fake_pinned[PINNED_BYTES];

typedef union {
  struct {
    CUpti_ActivityMemcpy5 record;
    uint64_t count;
  } copy;
  CUpti_ActivityKernel9 kernel;
} Activity;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static CUpti_CallbackFunc on_call;
static bool is_followed[N_CALLS];
static bool is_enabled[CUPTI_ACTIVITY_KIND_COUNT];
static CUpti_BuffersCallbackRequestFunc request;
static CUpti_BuffersCallbackCompleteFunc complete;
static uint8_t *buffer;
static size_t size;
static size_t used;
static uint32_t n_calls;

static bool
is_mode(const char *mode)
{
  const char *chosen = getenv("FAKE_CUPTI");

  return chosen && strcmp(chosen, mode) == 0;
}

static uint64_t
now(void)
{
  struct timespec time;

  clock_gettime(is_mode("wsl") ? CLOCK_MONOTONIC_RAW : CLOCK_REALTIME, &time);
  return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec;
}

static void
hand_over(void)
{
  if (buffer)
    complete(NULL, 0, buffer, size, used);
  buffer = NULL;
}

static void
add_activity(const Activity *activity)
{
  pthread_mutex_lock(&lock);
  bool is_kept = is_enabled[activity->kernel.kind];

  if (used + sizeof *activity > size)
    hand_over();
  if (is_kept && !buffer) {
    request(&buffer, &size, &(size_t){0});
    used = 0;
  }
  if (is_kept) {
    memcpy(buffer + used, activity, sizeof *activity);
    used += sizeof *activity;
  }
  pthread_mutex_unlock(&lock);
}

static void
inject(void)
{
  const char *path = getenv("CUDA_INJECTION64_PATH");
  void *library = path ? dlopen(path, RTLD_NOW) : NULL;

  if (library)
    ((int (*)(void))dlsym(library, "InitializeInjection"))();
}

void
fake_start(void)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;

  pthread_once(&once, inject);
}

typedef struct {
  int id;
  const void *arguments[4];
  CUresult result;
  uint32_t correlation;
} Call;

static void
tell(Call *call, CUpti_ApiCallbackSite site)
{
  fake_start();
  if (site == CUPTI_API_ENTER)
    call->correlation = __atomic_add_fetch(&n_calls, 1, __ATOMIC_RELAXED);
  if (__atomic_load_n(&is_followed[call->id], __ATOMIC_RELAXED))
    on_call(NULL, CUPTI_CB_DOMAIN_DRIVER_API, call->id,
            &(CUpti_CallbackData){site, call_names[call->id], call->arguments, &call->result,
                                  .correlationId = call->correlation});
}

static void
spin(uint64_t nanoseconds)
{
  for (uint64_t start = now(); now() <= start + nanoseconds;)
    continue;
}

static void
make_call(Call call, uint64_t nanoseconds)
{
  tell(&call, CUPTI_API_ENTER);
  spin(nanoseconds);
  tell(&call, CUPTI_API_EXIT);
}

static uint8_t
find_memory(uintptr_t pointer)
{
  return pointer == (uintptr_t)fake_device                 ? CUPTI_ACTIVITY_MEMORY_KIND_DEVICE
         : pointer - (uintptr_t)fake_pinned < PINNED_BYTES ? CUPTI_ACTIVITY_MEMORY_KIND_PINNED
                                                           : CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE;
}

/* Pageable memory moves at 5 GB/s, and any other at 50. */
static void
run_copy(const Call *call, const void *to, const void *from, size_t bytes)
{
  uint8_t source = find_memory((uintptr_t)from);
  uint8_t destination = find_memory((uintptr_t)to);
  uint64_t start = now();

  spin(bytes / (source == CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE ||
                        destination == CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE
                    ? 5
                    : 50));
  add_activity(&(Activity){
      .copy = {{CUPTI_ACTIVITY_KIND_MEMCPY, .srcKind = source, .dstKind = destination,
                .bytes = bytes, .start = start, .end = now(), .correlationId = call->correlation},
               1}});
}

static void
run_kernel(const Call *call)
{
  uint64_t start = now();

  add_activity(&(Activity){.kernel = {CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, .start = start,
                                      .end = start + 1000, .correlationId = call->correlation,
                                      .name = "a \"kernel\""}});
}

void
fake_memcpy(void *to, const void *from, size_t bytes)
{
  Call call = {COPY_CALL, {to, from}, from ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE};

  memcpy(&call.arguments[2], &bytes, sizeof bytes);
  tell(&call, CUPTI_API_ENTER);
  if (from)
    run_copy(&call, to, from, bytes);
  tell(&call, CUPTI_API_EXIT);
}

typedef struct {
  void *to;
  const void *from;
  size_t bytes;
} Copy;

static void *
make_copy(void *data)
{
  const Copy *copy = data;

  fake_memcpy(copy->to, copy->from, copy->bytes);
  return NULL;
}

void
fake_memcpy_on_thread(void *to, const void *from, size_t bytes)
{
  pthread_t thread;

  pthread_create(&thread, NULL, make_copy, &(Copy){to, from, bytes});
  pthread_join(thread, NULL);
}

void
fake_copy(size_t bytes)
{
  static uint32_t n_copies;
  uint32_t number = __atomic_add_fetch(&n_copies, 1, __ATOMIC_RELAXED);
  uint32_t *data = calloc(1, bytes + sizeof number);

  *data = number;
  fake_memcpy(fake_device, data, bytes);
  free(data);
}

void
fake_launch(void)
{
  Call call = {LAUNCH_CALL};

  tell(&call, CUPTI_API_ENTER);
  run_kernel(&call);
  tell(&call, CUPTI_API_EXIT);
}

void
fake_launch_graph(void)
{
  Call call = {GRAPH_CALL};

  tell(&call, CUPTI_API_ENTER);
  run_copy(&call, fake_device, fake_pinned, 256);
  run_kernel(&call);
  tell(&call, CUPTI_API_EXIT);
}

void
fake_allocate(void)
{
  make_call((Call){ALLOCATE_CALL}, 2000000);
}

void
fake_free(void)
{
  make_call((Call){FREE_CALL}, 1000000);
}

void
fake_join_streams(uint32_t first, uint32_t second)
{
  make_call((Call){RECORD_CALL, {&lock, &first}}, 0);
  make_call((Call){WAIT_CALL, {&second, &lock}}, 0);
}

void
fake_ask(const void *pointer)
{
  make_call((Call){QUESTION_CALL, {[3] = pointer}}, 0);
}

void
fake_copy_on_host(void)
{
  uint64_t start = now();

  add_activity(
      &(Activity){.copy = {{CUPTI_ACTIVITY_KIND_MEMCPY, CUPTI_ACTIVITY_MEMCPY_KIND_HTOH,
                            CUPTI_ACTIVITY_MEMORY_KIND_PINNED, CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE,
                            .bytes = 8, .start = start, .end = start + 1000},
                           1}});
}

static void
discard(CUcontext context, uint32_t stream, uint8_t *records, size_t length, size_t filled)
{
  free(records);
}

void
fake_take_over(void)
{
  pthread_mutex_lock(&lock);
  complete = discard;
  pthread_mutex_unlock(&lock);
}

#ifndef HOLLOW

/* CUPTI names these, and their parameters. NOLINTBEGIN(readability-*) */

CUptiResult
cuptiSubscribe(CUpti_SubscriberHandle *subscriber, CUpti_CallbackFunc callback, void *data)
{
  if (is_mode("rival"))
    return CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED;
  on_call = callback;
  *subscriber = (CUpti_SubscriberHandle)&on_call;
  return CUPTI_SUCCESS;
}

CUptiResult
cuptiGetVersion(uint32_t *version)
{
  *version = 26;
  return CUPTI_SUCCESS;
}

CUptiResult
cuptiGetTimestamp(uint64_t *timestamp)
{
  *timestamp = now();
  return CUPTI_SUCCESS;
}

CUptiResult
cuptiGetStreamIdEx(CUcontext context, CUstream stream, uint8_t is_per_thread, uint32_t *number)
{
  *number = stream ? *(const uint32_t *)stream : 0;
  return CUPTI_SUCCESS;
}

CUptiResult
cuptiGetDeviceId(CUcontext context, uint32_t *device)
{
  *device = 0;
  return CUPTI_SUCCESS;
}

CUresult
cuPointerGetAttributes(unsigned count, CUpointer_attribute *names, void **values,
                       CUdeviceptr pointer)
{
  uint8_t kind = find_memory(pointer);

  *(unsigned *)values[0] = kind == CUPTI_ACTIVITY_MEMORY_KIND_DEVICE   ? CU_MEMORYTYPE_DEVICE
                           : kind == CUPTI_ACTIVITY_MEMORY_KIND_PINNED ? CU_MEMORYTYPE_HOST
                                                                       : 0;
  return CUDA_SUCCESS;
}

CUptiResult
cuptiGetCallbackName(CUpti_CallbackDomain domain, uint32_t id, const char **name)
{
  *name = id < N_CALLS ? call_names[id] : NULL;
  return *name ? CUPTI_SUCCESS : CUPTI_ERROR_INVALID_PARAMETER;
}

CUptiResult
cuptiEnableCallback(uint32_t is_on, CUpti_SubscriberHandle subscriber, CUpti_CallbackDomain domain,
                    CUpti_CallbackId id)
{
  __atomic_store_n(&is_followed[id], is_on, __ATOMIC_RELAXED);
  return CUPTI_SUCCESS;
}

CUptiResult
cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc on_wanted,
                               CUpti_BuffersCallbackCompleteFunc on_done)
{
  request = on_wanted;
  complete = on_done;
  return CUPTI_SUCCESS;
}

CUptiResult
cuptiActivityEnable(CUpti_ActivityKind kind)
{
  pthread_mutex_lock(&lock);
  is_enabled[kind] = true;
  pthread_mutex_unlock(&lock);
  return is_mode("broken") ? CUPTI_ERROR_NOT_INITIALIZED : CUPTI_SUCCESS;
}

CUptiResult
cuptiActivityDisable(CUpti_ActivityKind kind)
{
  pthread_mutex_lock(&lock);
  /* As the real one does. */
  is_enabled[CUPTI_ACTIVITY_KIND_MEMCPY] = is_enabled[kind] = false;
  pthread_mutex_unlock(&lock);
  return CUPTI_SUCCESS;
}

CUptiResult
cuptiActivityFlushAll(uint32_t flag)
{
  pthread_mutex_lock(&lock);
  hand_over();
  pthread_mutex_unlock(&lock);
  return CUPTI_SUCCESS;
}

CUptiResult
cuptiActivityGetNextRecord(uint8_t *records, size_t length, CUpti_Activity **record)
{
  uint8_t *next = *record ? (uint8_t *)*record + sizeof(Activity) : records;

  *record = (CUpti_Activity *)next;
  return next < records + length ? CUPTI_SUCCESS : CUPTI_ERROR_MAX_LIMIT_REACHED;
}

CUptiResult
cuptiActivityGetNumDroppedRecords(CUcontext context, uint32_t stream, size_t *dropped)
{
  static bool has_dropped;

  *dropped = is_mode("dropping") && !has_dropped ? 42 : 0;
  has_dropped = true;
  return CUPTI_SUCCESS;
}

/* NOLINTEND(readability-*) */

#endif
