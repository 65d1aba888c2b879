/* The code for each remedy, in each library. `x` is what gets copied, and `y` its copy. */
#pragma once

#include "cs-experiment.h"
#include "cs-trace.h"

/* Each part is whole lines, or NULL. */
typedef struct {
  const char *imports;
  const char *once;   /* before the loop, for the largest copy */
  const char *before; /* before the loop, whatever the sizes */
  const char *each;   /* in place of the copy */
  const char *step;   /* in the loop, where its own comment says */
  const char *later;  /* before the copy is used */
  const char *after;  /* after the loop */
} CsRemedyCode;

/* NULL where there is none. A cause that spans directions has its code under CS_COPY_H2D. */
const CsRemedyCode *cs_remedy_code_find(const char *cause_id, CsDirection direction,
                                        CsLibrary library);

static inline const char *
cs_library_comment_mark(CsLibrary library)
{
  return library == CS_LIBRARY_CUDA ? "//" : "#";
}

/* To paste: with a translated comment above each part. */
char *cs_remedy_code_write(const CsRemedyCode *code, CsLibrary library);

/* For a cell: English sentences on one line. NULL where the code has a block of Python, which one
 * line cannot hold. */
char *cs_remedy_code_write_line(const CsRemedyCode *code);
