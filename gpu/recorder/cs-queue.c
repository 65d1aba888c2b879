#include "cs-queue.h"

#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* Several times what the fastest program makes between two writes. */
#define BATCH_BYTES (8 << 20)
#define KEY_SLOTS 65536

/* Work that began in time may still be running. */
#define GRACE_NS 2000000000U

typedef struct {
  size_t length;
  uint64_t events;
  char bytes[BATCH_BYTES];
} Batch;

CsSpoolHeader cs_queue_header;

static char folder[PATH_MAX];
static char path[PATH_MAX + sizeof "/XXXXXX"];
static uint64_t from_ns;
static uint64_t until_ns;
static off_t written = sizeof cs_queue_header;

/* One batch fills while the other is written. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Batch batches[2];
static Batch *filling = batches;
static uint64_t n_events;
static uint64_t n_dropped;
static uint64_t keys[KEY_SLOTS];
static uint32_t n_keys;

static uint64_t
read_number(const char *variable, uint64_t otherwise)
{
  const char *text = getenv(variable);

  return text ? strtoull(text, NULL, 10) : otherwise;
}

bool
cs_queue_open(void)
{
  const char *name = getenv(CS_SPOOL_FOLDER_VARIABLE);

  if (!name)
    return false;
  snprintf(folder, sizeof folder, "%s", name);
  snprintf(path, sizeof path, "%s/XXXXXX", folder);
  from_ns = read_number(CS_SPOOL_FROM_VARIABLE, 0);
  until_ns = read_number(CS_SPOOL_UNTIL_VARIABLE, INT64_MAX);
  cs_queue_header.process = (uint32_t)getpid();

  int file = mkostemp(path, O_CLOEXEC);
  return file >= 0 && close(file) == 0;
}

static bool
is_heard(void)
{
  int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
  bool is_locked = descriptor >= 0 && flock(descriptor, LOCK_SH | LOCK_NB) != 0;

  if (descriptor >= 0)
    close(descriptor);
  if (descriptor >= 0 && !is_locked) {
    unlink(path);
    rmdir(folder);
  }
  return is_locked;
}

/* The file is opened each time, as a program may close any descriptor and reuse its number. */
bool
cs_queue_write(void)
{
  int file = is_heard() ? open(path, O_WRONLY | O_CLOEXEC) : -1;
  struct timespec now;

  if (file < 0)
    return access(path, F_OK) == 0;
  clock_gettime(CLOCK_REALTIME, &now);
  cs_queue_header.has_finished |= (uint64_t)now.tv_sec * 1000000000U >= until_ns + GRACE_NS;
  pthread_mutex_lock(&lock);
  Batch *batch = filling;
  filling = &batches[batch == batches];
  cs_queue_header.dropped += n_dropped;
  n_dropped = 0;
  pthread_mutex_unlock(&lock);

  /* Nothing follows a failed write, so the file never lacks a text that an event needs. */
  if (cs_queue_header.state == CS_SPOOL_RECORDING &&
      pwrite(file, batch->bytes, batch->length, written) == (ssize_t)batch->length) {
    written += (off_t)batch->length;
  } else if (batch->length > 0) {
    cs_queue_header.state = CS_SPOOL_DISK_FULL;
    cs_queue_header.dropped += batch->events;
  }
  batch->length = batch->events = 0;

  bool has_header = pwrite(file, &cs_queue_header, sizeof cs_queue_header, 0) > 0;
  close(file);
  return has_header && !cs_queue_header.has_finished;
}

static bool
append(const CsRecord *record, const char *text, size_t length)
{
  if (filling->length + sizeof *record + length > BATCH_BYTES)
    return false;
  memcpy(filling->bytes + filling->length, record, sizeof *record);
  memcpy(filling->bytes + filling->length + sizeof *record, text, length);
  filling->length += sizeof *record + length;
  return true;
}

bool
cs_queue_wants(uint64_t time_ns)
{
  return time_ns >= from_ns && time_ns <= until_ns;
}

void
cs_queue_add_event(const CsRecord *event, const char *text)
{
  if (!cs_queue_wants(event->start_ns))
    return;
  pthread_mutex_lock(&lock);
  if (n_events++ < CS_SPOOL_MAX_EVENTS && append(event, text ? text : "", text ? event->amount : 0))
    filling->events++;
  else
    n_dropped++;
  pthread_mutex_unlock(&lock);
}

void
cs_queue_count_dropped(uint64_t events)
{
  pthread_mutex_lock(&lock);
  n_dropped += events;
  pthread_mutex_unlock(&lock);
}

uint32_t
cs_queue_get_thread(void)
{
  static __thread uint32_t thread;

  thread = thread ? thread : (uint32_t)syscall(SYS_gettid);
  return thread;
}

/* Keys are only ever added, so a search needs no lock. */
static uint32_t
find_slot(uint64_t key)
{
  uint32_t slot = (uint32_t)(key >> 8) % KEY_SLOTS;

  for (uint64_t held; (held = __atomic_load_n(&keys[slot], __ATOMIC_ACQUIRE)) && held != key;)
    slot = (slot + 1) % KEY_SLOTS;
  return slot;
}

uint32_t
cs_queue_find_text(uint64_t key)
{
  uint32_t slot = find_slot(key);

  return __atomic_load_n(&keys[slot], __ATOMIC_ACQUIRE) == key ? slot + 1 : 0;
}

uint32_t
cs_queue_add_text(uint64_t key, CsRecord record, const char *text)
{
  pthread_mutex_lock(&lock);
  uint32_t slot = find_slot(key);

  record.name = slot + 1;
  record.amount = strnlen(text, CS_SPOOL_MAX_TEXT);
  if (keys[slot] != key && n_keys < KEY_SLOTS / 2 && append(&record, text, record.amount)) {
    __atomic_store_n(&keys[slot], key, __ATOMIC_RELEASE);
    n_keys++;
  }
  pthread_mutex_unlock(&lock);
  return cs_queue_find_text(key);
}

uint32_t
cs_queue_number_name(const char *name)
{
  uint64_t key = cs_key_mix(CS_RECORD_NAME, (uint64_t)name);
  uint32_t number = cs_queue_find_text(key);

  return number || !name ? number
                         : cs_queue_add_text(key, (CsRecord){.kind = CS_RECORD_NAME}, name);
}
