#include "cs-contents.h"

#include "cs-cupti.h"
#include "cs-queue.h"

#include <pthread.h>
#include <string.h>
#include <sys/param.h>

#define LANES 4
#define BLOCK_BYTES (LANES * sizeof(uint64_t))
#define N_SAMPLES 128
#define SAMPLED_BYTES (N_SAMPLES * BLOCK_BYTES)

/* A site's copies of one size wait this many times as long as their last hash took. */
#define REST_PER_HASH 200

/* Write-combined memory is too slow to be read whole. */
#define CHUNK_BYTES (1 << 20)
#define GRACE_NS 10000000
#define MOST_NS_PER_BYTE 2

#define CONTENT_SLOTS 65536
#define PACE_SLOTS 4096

typedef struct {
  uint64_t fingerprint;
  uint64_t hash; /* 0 for none */
  bool is_compared;
  bool came_down;
} Content;

/* A thread that finds it taken goes on without a match. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Content contents[CONTENT_SLOTS];
static uint64_t due_ns[PACE_SLOTS];
static bool goes_back[PACE_SLOTS]; /* by a download's size */

/* Each step can be undone, so a change to one word always shows. */
static inline void
absorb(uint64_t *lanes, const char *block)
{
  uint64_t words[LANES];

  memcpy(words, block, sizeof words);
#pragma GCC unroll 4
  for (int i = 0; i < LANES; i++) {
    uint64_t lane = (lanes[i] ^ words[i]) * 0x9e3779b97f4a7c15U;

    lanes[i] = lane ^ lane >> 32;
  }
}

/* Of blocks that are `stride` apart, and of what follows the last whole one. */
static uint64_t
digest(uint64_t seed, const char *data, size_t bytes, size_t stride)
{
  uint64_t lanes[LANES] = {seed, bytes};
  char tail[BLOCK_BYTES] = {0};
  size_t n_last = MIN(bytes, BLOCK_BYTES);

  for (size_t i = 0; i + BLOCK_BYTES <= bytes; i += stride)
    absorb(lanes, data + i);
  absorb(lanes, memcpy(tail, data + bytes - n_last, n_last));
  return cs_key_mix(cs_key_mix(cs_key_mix(cs_key_mix(0, lanes[0]), lanes[1]), lanes[2]), lanes[3]);
}

static uint64_t
take_fingerprint(const char *data, size_t bytes)
{
  return digest(0, data, bytes, MAX(bytes / N_SAMPLES, BLOCK_BYTES));
}

/* 0 where it gave up. */
static uint64_t
hash_all(const char *data, size_t bytes, uint64_t *next_ns)
{
  uint64_t start_ns = cs_cupti_now_ns();
  uint64_t spent_ns = 0;
  uint64_t hash = 1;

  for (size_t done = 0; hash && done < bytes; done += CHUNK_BYTES) {
    hash = spent_ns > GRACE_NS + MOST_NS_PER_BYTE * done
               ? 0
               : digest(hash, data + done, MIN(bytes - done, CHUNK_BYTES), BLOCK_BYTES);
    spent_ns = cs_cupti_now_ns() - start_ns;
  }
  *next_ns = MAX(*next_ns, start_ns) + REST_PER_HASH * spent_ns;
  return hash;
}

static size_t
find_pace(uint32_t site, size_t bytes)
{
  return (cs_key_mix(site, (uint64_t)bytes << 20) >> 8) % PACE_SLOTS;
}

/* The first hash waits for its turn, and the one that it is compared with does not. */
static CsMatch
confirm(Content *content, const CsRecord *call, const char *data, size_t bytes)
{
  uint64_t *next_ns = &due_ns[find_pace(call->site, bytes)];
  uint64_t earlier = content->hash;

  if (bytes <= SAMPLED_BYTES)
    return CS_MATCH_SAME;
  goes_back[find_pace(0, bytes)] |= content->came_down;
  if (!(earlier && !content->is_compared) && (content->came_down || call->end_ns < *next_ns))
    return CS_MATCH_SAMPLED;
  content->hash = hash_all(data, bytes, next_ns);
  content->is_compared = earlier != 0;
  return !earlier || !content->hash ? CS_MATCH_SAMPLED
         : content->hash == earlier ? CS_MATCH_SAME
                                    : CS_MATCH_CHANGED;
}

void
cs_contents_compare_upload(CsRecord *call, const void *host, size_t bytes)
{
  uint64_t fingerprint = take_fingerprint(host, bytes);
  Content *content = &contents[(fingerprint >> 8) % CONTENT_SLOTS];

  if (pthread_mutex_trylock(&lock) != 0)
    return;
  if (content->fingerprint == fingerprint) {
    call->match = confirm(content, call, host, bytes);
    call->flags |= content->came_down ? CS_CALL_CAME_DOWN : 0;
    content->came_down = false;
  } else {
    call->match = CS_MATCH_NEW;
    *content = (Content){fingerprint};
  }
  pthread_mutex_unlock(&lock);
}

void
cs_contents_note_download(const void *host, size_t bytes)
{
  size_t pace = find_pace(0, bytes);

  if (bytes <= SAMPLED_BYTES || pthread_mutex_trylock(&lock) != 0)
    return;

  Content content = {take_fingerprint(host, bytes), .came_down = true};
  if (goes_back[pace] && cs_cupti_now_ns() >= due_ns[pace])
    content.hash = hash_all(host, bytes, &due_ns[pace]);
  contents[(content.fingerprint >> 8) % CONTENT_SLOTS] = content;
  pthread_mutex_unlock(&lock);
}
