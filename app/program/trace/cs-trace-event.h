/* One event of PyTorch's trace, in any of its spellings, and what it adds to ours. */
#pragma once

#include "cs-trace.h"

typedef enum {
  CS_FIELD_PHASE,
  CS_FIELD_CATEGORY,
  CS_FIELD_NAME,
  CS_FIELD_START,
  CS_FIELD_DURATION,
  CS_FIELD_PID,
  CS_FIELD_TID,

  /* In "args". Those from the process on are only in our own recordings. */
  CS_FIELD_BYTES,
  CS_FIELD_CORRELATION,
  CS_FIELD_DEVICE,
  CS_FIELD_STREAM,
  CS_FIELD_RECORDED_STREAM,
  CS_FIELD_RECORD,
  CS_FIELD_PROCESS,
  CS_FIELD_COPIES,
  CS_FIELD_SITE,
  CS_FIELD_FILE,
  CS_FIELD_SOURCE,
  CS_FIELD_LIBRARY,
  CS_FIELD_CALLERS,
  CS_FIELD_OVERHEAD,
  CS_FIELD_STAGED,
  CS_FIELD_MATCH,
  CS_FIELD_CAME_DOWN,
  CS_FIELD_AWAITED,
  CS_FIELD_CALLS,
  CS_N_FIELDS,
} CsField;

#define CS_FIELD_BYTES_KEPT 1024

typedef struct {
  CsTrace *trace;
  GArray *frames;
  double origin; /* the first time in the file, in its microseconds; NAN until then */
  char fields[CS_N_FIELDS][CS_FIELD_BYTES_KEPT]; /* as written; empty where they are missing */
} CsEventReader;

/* CS_N_FIELDS for a key that is of no use. */
CsField cs_event_find_field(const char *key, gsize length, gboolean is_in_args);

/* Adds the event that the fields hold, and empties them. */
void cs_event_take(CsEventReader *reader);
