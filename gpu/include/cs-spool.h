/* What the recorder, inside a user's program, leaves for CopyScope: one file for each process, in
 * a folder that CopyScope keeps locked for as long as it listens. A file is a header and then
 * records, each followed by its text. Both sides come from one build, so nothing is versioned. */
#pragma once

#include <stdint.h>

#define CS_SPOOL_FOLDER_VARIABLE "COPYSCOPE_SPOOL"

/* What to keep, in nanoseconds of CLOCK_REALTIME, which is also the clock of the records. */
#define CS_SPOOL_FROM_VARIABLE "COPYSCOPE_SPOOL_FROM"
#define CS_SPOOL_UNTIL_VARIABLE "COPYSCOPE_SPOOL_UNTIL"

/* It bounds the disk and the memory that a recording takes. Later events are only counted. */
#define CS_SPOOL_MAX_EVENTS 5000000
#define CS_SPOOL_MAX_TEXT 8192

typedef enum {
  CS_SPOOL_RECORDING,
  CS_SPOOL_NO_CUPTI,
  CS_SPOOL_OTHER_PROFILER,
  CS_SPOOL_CUPTI_FAILED,
  CS_SPOOL_DISK_FULL,
} CsSpoolState;

/* Rewritten in place, which even a full disk allows. */
typedef struct {
  uint32_t process;
  uint32_t state;
  uint32_t cupti_result;      /* with CS_SPOOL_CUPTI_FAILED */
  uint32_t is_python_unknown; /* a version whose frames cannot be read */
  uint32_t is_cupti_silent;   /* it has stopped giving the work of the calls that copy */
  uint32_t has_finished;      /* nothing is to follow */
  uint64_t dropped;           /* events */
} CsSpoolHeader;

typedef enum {
  /* Events */
  CS_RECORD_COPY,
  CS_RECORD_KERNEL, /* or a memset */
  CS_RECORD_CALL,
  CS_RECORD_EVENT_WAIT,
  CS_RECORD_GAP,   /* a time whose `count` launches, copies and allocations were not timed */
  CS_RECORD_TALLY, /* `count` of its copies at one site, and all their bytes */

  /* Texts, which come before the first event that has their `name` or `site` */
  CS_RECORD_NAME,
  /* Two lines for libraries' frames, the outer first: a function, a space and a path; or nothing.
   * Then the user's, the innermost first: a line number, a space and a path. */
  CS_RECORD_PYTHON_SITE,
  CS_RECORD_NATIVE_SITE, /* lines of an address in hex, a space and its file; innermost first */
  CS_RECORD_DEVICE,      /* the name of `device` */
  CS_RECORD_LIBRARY,     /* the folder of a Python library that is loaded, as "packages/torch/" */

  CS_RECORD_RANGE, /* an event with a text of its own */
} CsRecordKind;

/* Whether an upload's bytes were copied before. */
typedef enum {
  CS_MATCH_UNKNOWN,
  CS_MATCH_NEW,
  CS_MATCH_CHANGED, /* samples are the same, but not every byte */
  CS_MATCH_SAMPLED, /* samples are the same, and the rest was not compared */
  CS_MATCH_SAME,
  CS_N_MATCHES,
} CsMatch;

typedef enum {
  CS_CALL_CAME_DOWN = 1 << 0, /* its match is with a download */
  CS_CALL_AWAITED = 1 << 1,   /* another thread asked for the copy, and waits for it */
} CsCallFlags;

typedef struct {
  uint64_t start_ns;
  uint64_t end_ns;
  uint64_t amount; /* a copy's bytes, a call's nanoseconds in the recorder, or a text's length */
  uint32_t correlation;
  uint32_t lane; /* a call's or a range's thread, or else the stream; UINT32_MAX for the host */
  union {
    struct {
      uint32_t name; /* of a kernel or a call, or the number that a text gets; 0 for none */
      uint32_t site; /* 0 for none */
    };
    struct {
      uint32_t recorded_stream; /* of the event that is waited for */
      uint32_t record;          /* the correlation of its recording */
    };
  };
  union {
    uint32_t count;     /* of the copies in a batch */
    uint32_t staged_ns; /* in which a library put a call's bytes into pinned memory */
  };
  uint8_t kind;
  uint8_t device;
  union {
    struct {
      uint8_t source; /* CUPTI's kinds of memory */
      uint8_t destination;
    };
    struct {
      uint8_t match; /* CsMatch of a call */
      uint8_t flags; /* CsCallFlags */
    };
  };
} CsRecord;

/* Copies of one site that go the same way have the same number. */
static inline uint64_t
cs_record_identify_copy(const CsRecord *copy, uint32_t site)
{
  return (uint64_t)site << 24 | (uint64_t)copy->device << 16 | copy->source << 8 |
         copy->destination;
}
