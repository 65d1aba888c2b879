/* JAX, CuPy and PyTorch ask CUDA whether an array is pinned, and if it is not, they copy it into a
 * pinned buffer of their own. The question gives the time at which that began, and the line that
 * asked, even where another thread makes the upload. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint64_t time_ns; /* 0 where it is unknown */
  uint32_t site;
} CsStaging;

/* The pointer need not be valid. */
void cs_staging_note_question(const void *pageable, CsStaging staging);

/* The latest question about the same first bytes. Without one, only the site of the last. */
CsStaging cs_staging_find(const void *pinned, size_t bytes);
