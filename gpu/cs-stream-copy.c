#include "cs-stream-copy.h"

#include <string.h>

#define LINE_BYTES 64

/* The hardware's prefetcher stops at the end of each page, and in a virtual machine finding the
 * next page is slow. */
#define PREFETCH_BYTES 4096
#define INTO_L2 2

void
cs_cached_copy(void *to, const void *from, gsize bytes)
{
  char *out = to;
  const char *in = from;
  gsize done = 0;

  for (; done + LINE_BYTES <= bytes; done += LINE_BYTES) {
    gsize ahead = MIN(done + PREFETCH_BYTES, bytes - 1);

    __builtin_prefetch(in + ahead, 0, INTO_L2);
    __builtin_prefetch(out + ahead, 1, INTO_L2);
    memcpy(out + done, in + done, LINE_BYTES);
  }
  memcpy(out + done, in + done, bytes - done);
}

#ifdef __SSE2__
#include <emmintrin.h>

#define VECTORS_PER_LINE (LINE_BYTES / sizeof(__m128i))

static void
stream_line(__m128i *to, const __m128i *from)
{
  __m128i line[VECTORS_PER_LINE];

  for (gsize i = 0; i < VECTORS_PER_LINE; i++)
    line[i] = _mm_loadu_si128(from + i);
  for (gsize i = 0; i < VECTORS_PER_LINE; i++)
    _mm_stream_si128(to + i, line[i]);
}

void
cs_stream_copy(void *to, const void *from, gsize bytes)
{
  char *out = to;
  const char *in = from;
  gsize done = MIN(-(guintptr)to % LINE_BYTES, bytes);

  memcpy(out, in, done);
  for (; done + LINE_BYTES <= bytes; done += LINE_BYTES) {
    __builtin_prefetch(in + MIN(done + PREFETCH_BYTES, bytes - 1), 0, INTO_L2);
    stream_line((__m128i *)(out + done), (const __m128i *)(in + done));
  }
  memcpy(out + done, in + done, bytes - done);
  _mm_sfence();
}
#else
/* Arm's server cores notice a stream of whole lines by themselves. */
void
cs_stream_copy(void *to, const void *from, gsize bytes)
{
  memcpy(to, from, bytes);
}
#endif
