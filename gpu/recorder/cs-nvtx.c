/* It leaves domains unknown, as they are without a tool, so that no library begins to describe its
 * own work. The numbers and layouts are those of NVTX's binary interface. */
#include "cs-nvtx.h"

#include "cs-queue.h"
#include "cs-stretches.h"

#include <pthread.h>
#include <string.h>

#define MAX_DEPTH 16
#define NAME_BYTES 120
#define NO_TRACKING (-2)

enum {
  TABLE_OF_CALLBACKS = 1,
  MODULE_CORE = 1,
  CORE_PUSH_EX = 8,
  CORE_PUSH_A = 9,
  CORE_PUSH_W = 10,
  CORE_POP = 11,
  MODULE_DOMAINS = 5,
  DOMAIN_PUSH_EX = 4,
  DOMAIN_POP = 5,
  DOMAIN_REGISTER_A = 10,
  MESSAGE_ASCII = 1,
  MESSAGE_REGISTERED = 3,
};

typedef void (*Function)(void);

typedef struct {
  size_t size;
  int (*get_functions)(int module, Function ***table, unsigned *count);
} Callbacks;

typedef struct {
  char unused[32];
  int32_t message_type;
  const char *message;
} Attributes;

typedef struct {
  uint64_t start_ns; /* 0 where it is not kept */
  char name[NAME_BYTES];
} Range;

static bool is_on;
static __thread Range ranges[MAX_DEPTH];
static __thread unsigned depth;

static void
stop(void)
{
  is_on = false;
}

void
cs_nvtx_start(void)
{
  pthread_atfork(NULL, NULL, stop);
  __atomic_store_n(&is_on, true, __ATOMIC_RELEASE);
}

static int
push(const char *name)
{
  Range *range = depth < MAX_DEPTH ? &ranges[depth] : NULL;

  depth++;
  if (!range)
    return NO_TRACKING;
  range->start_ns = 0;
  if (name && __atomic_load_n(&is_on, __ATOMIC_ACQUIRE) && cs_stretches_is_timing()) {
    strncpy(range->name, name, NAME_BYTES - 1);
    range->start_ns = cs_cupti_now_ns();
  }
  return NO_TRACKING;
}

static int
pop(void)
{
  const Range *range = depth > 0 && --depth < MAX_DEPTH ? &ranges[depth] : NULL;

  if (range && range->start_ns && __atomic_load_n(&is_on, __ATOMIC_RELAXED))
    cs_queue_add_event(&(CsRecord){range->start_ns, cs_cupti_now_ns(), strlen(range->name),
                                   .lane = cs_queue_get_thread(), .kind = CS_RECORD_RANGE},
                       range->name);
  return NO_TRACKING;
}

static int
push_nameless(void)
{
  return push(NULL);
}

static int
push_attributes(const Attributes *attributes)
{
  int type = attributes ? attributes->message_type : 0;

  return push(type == MESSAGE_ASCII || type == MESSAGE_REGISTERED ? attributes->message : NULL);
}

static int
push_in_domain(const void *domain, const Attributes *attributes)
{
  return push_attributes(attributes);
}

/* A program may register a new name in each step, so later ones get no room and stay nameless. */
static const char *
register_name(const void *domain, const char *name)
{
  static char names[4096][NAME_BYTES];
  static uint64_t n_names;
  uint64_t index = __atomic_fetch_add(&n_names, 1, __ATOMIC_RELAXED);

  return name && index < sizeof names / sizeof *names ? strncpy(names[index], name, NAME_BYTES - 1)
                                                      : NULL;
}

static void
set(const Callbacks *callbacks, int module, unsigned index, Function function)
{
  Function **table = NULL;
  unsigned count = 0;

  if (callbacks->get_functions(module, &table, &count) && index <= count && table[index])
    *table[index] = function;
}

__attribute__((visibility("default"))) int InitializeInjectionNvtx2(const void *(*find)(uint32_t));

int
InitializeInjectionNvtx2(const void *(*find)(uint32_t))
{
  const Callbacks *callbacks = find(TABLE_OF_CALLBACKS);

  if (!callbacks)
    return 0;
  set(callbacks, MODULE_CORE, CORE_PUSH_EX, (Function)push_attributes);
  set(callbacks, MODULE_CORE, CORE_PUSH_A, (Function)push);
  set(callbacks, MODULE_CORE, CORE_PUSH_W, (Function)push_nameless);
  set(callbacks, MODULE_CORE, CORE_POP, (Function)pop);
  set(callbacks, MODULE_DOMAINS, DOMAIN_PUSH_EX, (Function)push_in_domain);
  set(callbacks, MODULE_DOMAINS, DOMAIN_POP, (Function)pop);
  set(callbacks, MODULE_DOMAINS, DOMAIN_REGISTER_A, (Function)register_name);
  return 1;
}
