#include "cs-contents.h"

#include "cs-parallel.h"

#define BLOCK_WORDS 8192
#define MAX_CACHED_CONTENTS 16

/* Generating is several times slower than copying, so a smaller share is worth a thread. */
#define GRAIN_WORDS (CS_GRAIN_WORDS / 8)

static void
generate_pattern(guint32 *words, guint64 first, gsize count, guint64 seed)
{
  for (guint64 position = first; position < first + count;) {
    guint64 end = MIN(first + count, (position | G_MAXUINT32) + 1);

    for (guint32 x = cs_pattern_count(position, (guint32)seed); position < end; position++) {
      *words++ = cs_float_bits(x);
      x += CS_PATTERN_STEP;
    }
  }
}

CsContents
cs_contents_pattern(guint32 seed)
{
  return (CsContents){generate_pattern, seed};
}

gboolean
cs_contents_equal(CsContents a, CsContents b)
{
  return a.generate == b.generate && a.argument == b.argument;
}

typedef struct {
  CsContents contents;
  guint32 *words;
  guint64 first;
} Write;

static void
write_range(guint64 first, guint64 count, gpointer data)
{
  Write *job = data;

  job->contents.generate(job->words + first, job->first + first, count, job->contents.argument);
}

void
cs_contents_write(CsContents contents, guint32 *words, guint64 first, guint64 count)
{
  cs_parallel_for(count, GRAIN_WORDS, write_range, &(Write){contents, words, first});
}

guint64
cs_digest_words(const guint32 *words, guint64 first, guint64 count)
{
  guint64 sum = 0;

  /* Within a block the weights fit 32 bits, so that vector instructions can multiply by them. */
  for (guint64 done = 0; done < count; done += BLOCK_WORDS) {
    guint32 length = (guint32)MIN(count - done, BLOCK_WORDS);
    const guint32 *block = words + done;
    guint64 plain = 0;
    guint64 weighted = 0;

    for (guint32 i = 0; i < length; i++) {
      plain += block[i];
      weighted += (guint64)block[i] * i;
    }
    sum += plain * (2 * (first + done) + 1) + 2 * weighted;
  }
  return sum;
}

typedef struct {
  CsContents contents;
  GArray *prefixes; /* element i is the digest of the first i blocks */
} Entry;

struct CsDigestCache {
  Entry entries[MAX_CACHED_CONTENTS];
  guint oldest;
};

CsDigestCache *
cs_digest_cache_new(void)
{
  CsDigestCache *cache = g_new0(CsDigestCache, 1);

  for (guint i = 0; i < MAX_CACHED_CONTENTS; i++)
    cache->entries[i].prefixes = g_array_new(FALSE, TRUE, sizeof(guint64));
  return cache;
}

void
cs_digest_cache_free(CsDigestCache *cache)
{
  for (guint i = 0; i < MAX_CACHED_CONTENTS; i++)
    g_array_unref(cache->entries[i].prefixes);
  g_free(cache);
}

static Entry *
find_entry(CsDigestCache *cache, CsContents contents)
{
  for (guint i = 0; i < MAX_CACHED_CONTENTS; i++)
    if (cs_contents_equal(cache->entries[i].contents, contents))
      return &cache->entries[i];

  Entry *entry = &cache->entries[cache->oldest++ % MAX_CACHED_CONTENTS];
  entry->contents = contents;
  g_array_set_size(entry->prefixes, 1);
  return entry;
}

static guint64
digest_block(CsContents contents, guint64 block, gsize count)
{
  guint32 words[BLOCK_WORDS];

  contents.generate(words, block * BLOCK_WORDS, count, contents.argument);
  return cs_digest_words(words, block * BLOCK_WORDS, count);
}

typedef struct {
  Entry *entry;
  guint64 first_block;
} Extension;

static void
digest_blocks(guint64 first, guint64 count, gpointer data)
{
  Extension *job = data;

  for (guint64 block = job->first_block + first; count > 0; block++, count--)
    g_array_index(job->entry->prefixes, guint64, block + 1) =
        digest_block(job->entry->contents, block, BLOCK_WORDS);
}

guint64
cs_digest_cache_get(CsDigestCache *cache, CsContents contents, guint64 count)
{
  Entry *entry = find_entry(cache, contents);
  guint known = entry->prefixes->len - 1;
  guint blocks = (guint)(count / BLOCK_WORDS);

  if (blocks > known) {
    g_array_set_size(entry->prefixes, blocks + 1);
    cs_parallel_for(blocks - known, GRAIN_WORDS / BLOCK_WORDS, digest_blocks,
                    &(Extension){entry, known});
    for (guint i = known; i < blocks; i++)
      g_array_index(entry->prefixes, guint64, i + 1) += g_array_index(entry->prefixes, guint64, i);
  }
  return g_array_index(entry->prefixes, guint64, blocks) +
         digest_block(contents, blocks, count % BLOCK_WORDS);
}
