/* What a buffer should hold, as a function of position that the CPU computes. */
#pragma once

#include <glib.h>

/* Outputs start as this, a NaN that no workload produces. */
#define CS_POISON_BYTE 0xff
#define CS_POISON_WORD 0xffffffffU

/* The least work, in words, that is worth another thread. */
#define CS_GRAIN_WORDS (1U << 19)

/* Writes the 32-bit words at positions [first, first + count). Runs on several threads at once. */
typedef void (*CsGenerateFunc)(guint32 *words, guint64 first, gsize count, guint64 argument);

typedef struct {
  CsGenerateFunc generate;
  guint64 argument;
} CsContents;

/* Rises by CS_PATTERN_STEP from one position to the next, except at each multiple of 2^32. */
#define CS_PATTERN_STEP 0x9e3779b1U

static inline guint32
cs_pattern_count(guint64 position, guint32 seed)
{
  return ((guint32)position + ((guint32)(position >> 32) + seed * 257 + 1) * 0x85ebca6bU) *
         CS_PATTERN_STEP;
}

/* The bits of a float in [1, 2). */
static inline guint32
cs_float_bits(guint32 x)
{
  return 0x3f800000U | (x >> 9);
}

/* It depends on the seed and on all 64 bits of the position. It only counts in large steps, so that
 * it can be written as fast as memory takes it. */
static inline guint32
cs_pattern_word(guint64 position, guint32 seed)
{
  return cs_float_bits(cs_pattern_count(position, seed));
}

/* The same with no order in it, for indices. */
static inline guint32
cs_random_word(guint64 position, guint32 seed)
{
  guint32 x = cs_pattern_count(position, seed);

  return cs_float_bits((x ^ (x >> 15)) * 0x2c1b3c6dU);
}

CsContents cs_contents_pattern(guint32 seed);
gboolean cs_contents_equal(CsContents a, CsContents b);

/* Like `generate`, but in parallel. */
void cs_contents_write(CsContents contents, guint32 *words, guint64 first, guint64 count);

/* The sum of word * (2 * position + 1), modulo 2^64, for words that start at position `first`.
 * Odd weights make any one wrong word change it, and distinct weights do so for a swapped pair. */
guint64 cs_digest_words(const guint32 *words, guint64 first, guint64 count);

/* Remembers the digests of what has been asked for, so that checking a large result again costs
 * the CPU next to nothing. */
typedef struct CsDigestCache CsDigestCache;

CsDigestCache *cs_digest_cache_new(void);
void cs_digest_cache_free(CsDigestCache *cache);

/* The digest of the first `count` words of `contents`. */
guint64 cs_digest_cache_get(CsDigestCache *cache, CsContents contents, guint64 count);
