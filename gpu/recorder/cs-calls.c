#include "cs-calls.h"

#include "cs-contents.h"
#include "cs-python.h"
#include "cs-queue.h"
#include "cs-stack.h"
#include "cs-staging.h"
#include "cs-stretches.h"

#include <dlfcn.h>
#include <errno.h>
#include <fnmatch.h>
#include <pthread.h>
#include <sys/param.h>

#define MAX_CALLBACK_ID 2048
#define EVENT_SLOTS 4096
#define PAGE_SLOTS 256
#define PAGE_BYTES 4096

typedef enum {
  ROLE_NONE,
  ROLE_QUESTION, /* about a pointer */
  ROLE_QUESTIONS,
  ROLE_CAPTURE,

  /* These are not followed in a gap. */
  ROLE_WAIT,
  ROLE_EVENT_RECORD,
  ROLE_EVENT_WAIT,
  ROLE_STREAM_EVENT_WAIT,

  /* These are counted in a gap. */
  ROLE_LAUNCH,
  ROLE_LAUNCH_EX,
  ROLE_MEMSET,
  ROLE_ALLOCATE, /* or free */
  ROLE_COPY,
  ROLE_HIDDEN_COPY, /* or a graph, which may hold some */
} Role;

/* The first that fits. Names also find the calls of a driver that is newer than our headers. */
static const struct {
  const char *pattern;
  Role role;
} patterns[] = {
    {"cuMemcpy?(Async)?(_pt*)", ROLE_COPY},
    {"cuMemcpy@(HtoD|DtoH|DtoD)?(Async)_v2*", ROLE_COPY},
    {"@(cuMemcpy|cuGraphLaunch)*", ROLE_HIDDEN_COPY},
    {"cuStreamBeginCapture*", ROLE_CAPTURE},
    {"cuLaunchKernelEx*", ROLE_LAUNCH_EX},
    {"cuLaunch?(Cooperative)Kernel?(_pt*)", ROLE_LAUNCH},
    {"cuMemset*", ROLE_MEMSET},
    {"cuMem@(Alloc|Free|HostAlloc|HostRegister|HostUnregister)!(*Async*)", ROLE_ALLOCATE},
    {"cuEventRecord*", ROLE_EVENT_RECORD},
    {"cuEventSynchronize", ROLE_EVENT_WAIT},
    {"cuStreamWaitEvent*", ROLE_STREAM_EVENT_WAIT},
    {"*Synchronize*", ROLE_WAIT},
    {"cuPointerGetAttribute", ROLE_QUESTION},
    {"cuPointerGetAttributes", ROLE_QUESTIONS},
};

/* A thread's present call. */
typedef struct {
  int depth; /* of the counted calls, whose ends are always seen */
  CUpti_CallbackId id;
  uint64_t owed_ns; /* that the recorder took after its last one */
  CsFate fate;
  bool is_asked; /* the driver has just said what memory it copies */
  CsStretchCall counted;
  CsRecord record;
  CsRecord copy;
} Call;

/* Where it was last recorded. */
typedef struct {
  CUevent event;
  uint32_t correlation;
  uint32_t stream;
} Event;

uint32_t cs_calls_n_copies;

static uint8_t roles[MAX_CALLBACK_ID];
static CUpti_SubscriberHandle subscriber;
static pthread_mutex_t follow_lock = PTHREAD_MUTEX_INITIALIZER;
static bool follows_waits = true;
static uint32_t n_changes; /* after which a pointer may be of another kind */
static bool is_python;
static __typeof__(cuPointerGetAttributes) *get_attributes;
static pthread_mutex_t event_lock = PTHREAD_MUTEX_INITIALIZER;
static Event events[EVENT_SLOTS];

/* Arguments */

/* Each that is used here is a pointer or a size, and each before it takes as much room. */
static void *
argument(const CUpti_CallbackData *about, int index)
{
  return ((void *const *)about->functionParams)[index];
}

/* A call's name does not say, since CUDA takes any pointer for any end of a copy. */
static uint8_t
find_memory(const void *pointer, int *device)
{
  CUpointer_attribute names[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED,
                                 CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL};
  unsigned type = 0;
  unsigned is_managed = 0;

  if (!get_attributes ||
      get_attributes(3, names, (void *[]){&type, &is_managed, device}, (CUdeviceptr)pointer))
    return CUPTI_ACTIVITY_MEMORY_KIND_UNKNOWN;
  return is_managed                     ? CUPTI_ACTIVITY_MEMORY_KIND_MANAGED
         : type == CU_MEMORYTYPE_DEVICE ? CUPTI_ACTIVITY_MEMORY_KIND_DEVICE
         : type == CU_MEMORYTYPE_HOST   ? CUPTI_ACTIVITY_MEMORY_KIND_PINNED
                                        : CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE;
}

/* A gap reads no pageable memory, so an earlier answer for the page will do. */
static uint8_t
recall_memory(const void *pointer, int *device)
{
  static __thread struct {
    uintptr_t page;
    uint32_t n_changes;
    uint8_t memory;
    uint8_t device;
  } known[PAGE_SLOTS];
  uintptr_t page = (uintptr_t)pointer / PAGE_BYTES;
  uint32_t now = __atomic_load_n(&n_changes, __ATOMIC_RELAXED);
  __auto_type own = &known[page % PAGE_SLOTS];

  if (own->page != page || own->n_changes != now) {
    own->memory = find_memory(pointer, device);
    own->device = (uint8_t)*device;
    own->page = page;
    own->n_changes = now;
  }
  *device = own->device;
  return own->memory;
}

static bool
is_host(uint8_t memory)
{
  return memory == CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE ||
         memory == CUPTI_ACTIVITY_MEMORY_KIND_PINNED;
}

/* Whether its arguments say all that CUPTI would. */
static bool
read_copy(CsRecord *copy, const CUpti_CallbackData *about, bool is_timing)
{
  __auto_type find = is_timing ? find_memory : recall_memory;
  int from = 0;
  int to = 0;

  *copy = (CsRecord){.amount = (uint64_t)argument(about, 2),
                     .source = find(argument(about, 1), &from),
                     .destination = find(argument(about, 0), &to)};
  copy->device = (uint8_t)(is_host(copy->source) ? to : from);
  return copy->source == CUPTI_ACTIVITY_MEMORY_KIND_DEVICE
             ? is_host(copy->destination) || (copy->destination == copy->source && from == to)
             : is_host(copy->source) && copy->destination == CUPTI_ACTIVITY_MEMORY_KIND_DEVICE;
}

/* Sites */

static uint32_t
find_site(void)
{
  return is_python ? cs_python_find_site() : cs_stack_find_site();
}

static void
note_question(const void *pointer)
{
  if (find_memory(pointer, &(int){0}) == CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE) {
    uint32_t site = cs_python_find_site();

    cs_python_note_thread();
    if (site)
      cs_staging_note_question(pointer, (CsStaging){cs_cupti_now_ns(), site});
  }
}

/* A library's own thread has no frames, so its copy takes the line that asked for it. */
static void
trace_copy(Call *call, const CUpti_CallbackData *about)
{
  CsRecord *record = &call->record;
  CsStaging staging = call->copy.source == CUPTI_ACTIVITY_MEMORY_KIND_PINNED
                          ? cs_staging_find(argument(about, 1), call->copy.amount)
                          : (CsStaging){0};
  bool is_awaited = false;

  if (staging.time_ns && (!record->site || record->site == staging.site)) {
    record->site = staging.site;
    record->staged_ns = (uint32_t)MIN(cs_cupti_now_ns() - staging.time_ns, UINT32_MAX);
  }
  if (!record->site)
    record->site = cs_python_find_waiting_site(&is_awaited);
  if (is_awaited && is_host(call->copy.destination))
    record->flags |= CS_CALL_AWAITED;
  else if (is_awaited || !record->site)
    record->site = staging.site;
}

/* Events */

static uint32_t
number_stream(const CUpti_CallbackData *about, CUstream stream)
{
  uint32_t number = 0;

  cs_cupti.GetStreamIdEx(about->context, stream, strstr(about->functionName, "_pt") != NULL,
                         &number);
  return number;
}

static Event *
find_event(CUevent event)
{
  return &events[(cs_key_mix(0, (uint64_t)event) >> 8) % EVENT_SLOTS];
}

static void
record_event(const CUpti_CallbackData *about)
{
  Event event = {argument(about, 0), about->correlationId,
                 number_stream(about, argument(about, 1))};

  pthread_mutex_lock(&event_lock);
  *find_event(event.event) = event;
  pthread_mutex_unlock(&event_lock);
}

static void
await_event(const CUpti_CallbackData *about, CUevent awaited, uint32_t stream)
{
  uint64_t now_ns = cs_cupti_now_ns();
  uint32_t device = 0;

  pthread_mutex_lock(&event_lock);
  Event event = *find_event(awaited);
  pthread_mutex_unlock(&event_lock);
  cs_cupti.GetDeviceId(about->context, &device);
  if (event.event == awaited && event.stream && event.stream != stream)
    cs_queue_add_event(&(CsRecord){now_ns, now_ns, .correlation = about->correlationId,
                                   .lane = stream, .recorded_stream = event.stream,
                                   .record = event.correlation, .kind = CS_RECORD_EVENT_WAIT,
                                   .device = (uint8_t)device},
                       NULL);
}

/* Calls */

static void
follow(Role first, Role last, bool is_on)
{
  for (CUpti_CallbackId id = 1; id < MAX_CALLBACK_ID; id++)
    if (roles[id] >= first && roles[id] <= last)
      cs_cupti.EnableCallback(is_on, subscriber, CUPTI_CB_DOMAIN_DRIVER_API, id);
}

static void
follow_waits(void)
{
  pthread_mutex_lock(&follow_lock);
  bool is_on = cs_stretches_is_timing();

  follow(ROLE_WAIT, ROLE_STREAM_EVENT_WAIT, is_on);
  __atomic_store_n(&follows_waits, is_on, __ATOMIC_RELAXED);
  __atomic_fetch_add(&n_changes, 1, __ATOMIC_RELAXED);
  pthread_mutex_unlock(&follow_lock);
}

static CsFate
count(Call *call, Role role, const CUpti_CallbackData *about, uint64_t now_ns)
{
  CsStretchCall *counted = &call->counted;
  call->is_asked = cs_stretches_is_timing();

  bool is_plain = role == ROLE_COPY && read_copy(&call->copy, about, call->is_asked);
  uint64_t what = role == ROLE_LAUNCH      ? (uint64_t)argument(about, 0)
                  : role == ROLE_LAUNCH_EX ? (uint64_t)argument(about, 1)
                  : is_plain               ? cs_record_identify_copy(&call->copy, 0)
                                           : 0;

  if (role >= ROLE_ALLOCATE)
    call->record.site = find_site();
  if (is_python && is_plain)
    trace_copy(call, about);
  if (is_python && role != ROLE_ALLOCATE)
    cs_python_note_thread();
  *counted = (CsStretchCall){now_ns,
                             cs_key_mix(cs_key_mix(role, what << 4), call->record.site << 4),
                             about->correlationId,
                             call->record.site,
                             is_plain ? &call->copy : NULL,
                             role >= ROLE_COPY && !is_plain};

  CsFate fate = cs_stretches_enter(counted);
  if (__atomic_load_n(&follows_waits, __ATOMIC_RELAXED) != (fate == CS_FATE_TIMED))
    follow_waits();
  return fate;
}

static void
enter(Call *call, Role role, const CUpti_CallbackData *about)
{
  uint64_t entered_ns = cs_cupti_now_ns();
  CsRecord *record = &call->record;

  *record = (CsRecord){
      .kind = CS_RECORD_CALL, .correlation = about->correlationId, .lane = cs_queue_get_thread()};
  call->counted.copy = NULL;
  call->fate = role >= ROLE_LAUNCH        ? count(call, role, about, entered_ns)
               : cs_stretches_is_timing() ? CS_FATE_TIMED
                                          : CS_FATE_COUNTED;
  if (call->fate != CS_FATE_TIMED)
    return;
  if (role == ROLE_EVENT_WAIT)
    await_event(about, argument(about, 0), UINT32_MAX);
  if (role == ROLE_COPY)
    __atomic_fetch_add(&cs_calls_n_copies, 1, __ATOMIC_RELAXED);
  record->name = cs_queue_number_name(about->functionName);
  record->start_ns = cs_cupti_now_ns();
  record->amount = call->owed_ns + MAX(record->start_ns, entered_ns) - entered_ns;
}

static void
leave(Call *call, Role role, const CUpti_CallbackData *about)
{
  const CsRecord *copy = call->counted.copy;
  bool has_copied = copy && copy->amount > 0 && *(const CUresult *)about->functionReturnValue == 0;

  if (role == ROLE_ALLOCATE)
    __atomic_fetch_add(&n_changes, 1, __ATOMIC_RELAXED);
  if (call->fate == CS_FATE_TALLIED && has_copied)
    cs_stretches_tally(&call->counted);
  if (call->fate >= CS_FATE_WATCHED && role >= ROLE_LAUNCH)
    cs_stretches_leave();
  if (call->fate != CS_FATE_TIMED)
    return;
  call->record.end_ns = cs_cupti_now_ns();
  /* The first call of a stretch began in the gap. */
  has_copied = has_copied && call->is_asked;
  if (has_copied && is_host(copy->source))
    cs_contents_compare_upload(&call->record, argument(about, 1), copy->amount);
  else if (has_copied && is_host(copy->destination) &&
           (copy->destination == CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE ||
            !strstr(about->functionName, "Async")))
    cs_contents_note_download(argument(about, 0), copy->amount);
  cs_queue_add_event(&call->record, NULL);
  call->owed_ns = MAX(cs_cupti_now_ns(), call->record.end_ns) - call->record.end_ns;
}

/* These are no events of their own. */
static bool
note(Role role, const CUpti_CallbackData *about)
{
  if (role == ROLE_CAPTURE)
    cs_stretches_expect_graphs();
  else if (role == ROLE_QUESTION || role == ROLE_QUESTIONS)
    note_question(argument(about, role == ROLE_QUESTION ? 2 : 3));
  else if (role == ROLE_EVENT_RECORD)
    record_event(about);
  else if (role == ROLE_STREAM_EVENT_WAIT)
    await_event(about, argument(about, 1), number_stream(about, argument(about, 0)));
  else
    return false;
  return true;
}

void
cs_calls_on_callback(void *data, CUpti_CallbackDomain domain, CUpti_CallbackId id,
                     const void *details)
{
  static __thread Call own;
  Call *call = &own;
  const CUpti_CallbackData *about = details;
  Role role = roles[id % MAX_CALLBACK_ID];
  int error = errno;
  bool is_counted = role >= ROLE_LAUNCH;

  if (about->callbackSite == CUPTI_API_ENTER) {
    if (call->depth++ == 0 && !note(role, about)) {
      call->id = id;
      enter(call, role, about);
    }
    call->depth -= !is_counted;
  } else {
    call->depth -= is_counted && call->depth > 0;
    if (call->depth == 0 && call->id == id && call->record.correlation == about->correlationId) {
      call->id = 0;
      leave(call, role, about);
    }
  }
  errno = error;
}

void
cs_calls_prepare(CUpti_SubscriberHandle handle, void *driver)
{
  subscriber = handle;
  get_attributes = dlsym(driver, "cuPointerGetAttributes");
  is_python = cs_python_prepare();
  if (!is_python)
    cs_stack_prepare();
  for (CUpti_CallbackId id = 1; id < MAX_CALLBACK_ID; id++) {
    const char *name = NULL;

    if (cs_cupti.GetCallbackName(CUPTI_CB_DOMAIN_DRIVER_API, id, &name) != CUPTI_SUCCESS || !name)
      continue;
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns && !roles[id]; i++)
      if (fnmatch(patterns[i].pattern, name, FNM_EXTMATCH) == 0 &&
          (is_python || patterns[i].role > ROLE_QUESTIONS))
        roles[id] = patterns[i].role;
  }
}

void
cs_calls_follow(bool is_on)
{
  follow(ROLE_QUESTION, ROLE_HIDDEN_COPY, is_on);
}
