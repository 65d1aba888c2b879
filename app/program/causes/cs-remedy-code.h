/* The code for each remedy, in each library. `x` is what gets copied, and `y` its copy. */
#pragma once

#include "cs-experiment.h"
#include "cs-trace.h"

/* Each is one or more lines, which a semicolon may also join; only `each` is always there. */
typedef struct {
  const char *once;  /* before the loop */
  const char *each;  /* in place of the copy */
  const char *later; /* before the copy is used */
} CsRemedyCode;

/* NULL where there is none. */
const CsRemedyCode *cs_remedy_code_find(CsCause cause, CsDirection direction, CsLibrary library);

static inline const char *
cs_library_comment_mark(CsLibrary library)
{
  return library == CS_LIBRARY_CUDA ? "//" : "#";
}

/* To paste: with a translated comment above each part. */
char *cs_remedy_code_write(const CsRemedyCode *code, CsLibrary library);

/* For a cell: English sentences on one line. */
char *cs_remedy_code_write_line(const CsRemedyCode *code);
