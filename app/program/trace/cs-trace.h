/* What a program did: its work on the GPU, the host's calls and its named ranges. Events are
 * in no order, and their times are seconds from any one origin. */
#pragma once

#include "cs-provenance.h"
#include "cs-spool.h"

#define CS_MAX_DEVICES 256

/* The name of the range that PyTorch's profiler puts around each step. */
#define CS_PROFILER_STEP "ProfilerStep#"

typedef enum {
  CS_COPY_H2D,
  CS_COPY_D2H,
  CS_COPY_D2D,
  CS_COPY_OTHER, /* between GPUs, or of arrays or managed memory */
  CS_COPY_H2H,
  CS_COPY_UNKNOWN,
  CS_COPY_MIGRATION, /* of managed memory, by the driver */
  CS_COPY_NONE,      /* a kernel or a memset */
} CsDirection;

/* Where a program uses several, the last of these is taken for the one it is written with. */
typedef enum {
  CS_LIBRARY_CUDA,
  CS_LIBRARY_NUMBA,
  CS_LIBRARY_CUPY,
  CS_LIBRARY_JAX,
  CS_LIBRARY_PYTORCH,
  CS_N_LIBRARIES,
} CsLibrary;

/* For files, indexed by CsLibrary and ended by NULL. */
extern const char *const cs_library_ids[];

/* Where several apply, the last of these counts. */
typedef enum {
  CS_ENDING_WHOLE,   /* as far as is known */
  CS_ENDING_CUT,     /* the program did more than the trace holds */
  CS_ENDING_FAILED,  /* its exit code was not 0 */
  CS_ENDING_STOPPED, /* somebody asked it to end */
  CS_N_ENDINGS,
} CsEnding;

/* For files, indexed by CsEnding. */
extern const char *const cs_ending_ids[];

/* For files, indexed by CsMatch. */
extern const char *const cs_match_ids[];

/* Texts are numbered by cs_trace_intern(), and 0 is the empty one. */
typedef guint32 CsText;

typedef struct {
  double start;
  double end;
  guint64 bytes;   /* 0 where it is unknown */
  guint32 process; /* 0 where it is unknown */
  guint32 correlation;
  guint32 stream;
  CsText name;   /* of a kernel */
  guint32 count; /* of the copies in a batch; 0 is 1 */
  guint8 device;
  guint8 direction; /* CsDirection */
  guint8 memory;    /* CsHostMemory; none where it is unknown */
} CsWork;

/* Where in the program a call is. */
typedef struct {
  CsText name;    /* "train.py:13", or a function */
  CsText file;    /* its path, only where the name is an exact line */
  CsText detail;  /* that line's text, or an operator where there is no name */
  CsText inner;   /* the innermost frame of a library that the site called */
  CsText callers; /* "train.py:40, main.py:7" */
} CsSite;

typedef enum {
  CS_CALL_OTHER,
  CS_CALL_COPY,
  CS_CALL_COPY_ASYNC,
  CS_CALL_LAUNCH, /* of a kernel, a memset or a graph */
  CS_CALL_WAIT_STREAM,
  CS_CALL_WAIT_EVENT,
  CS_CALL_WAIT_DEVICE,
  CS_CALL_ALLOCATE, /* or register */
  CS_CALL_FREE,
} CsCallKind;

typedef struct {
  double start;
  double end;
  float overhead_seconds; /* that the recorder took before it */
  float staged_seconds;   /* before it, in which a library put its bytes into pinned memory */
  guint32 process;
  guint32 thread;
  guint32 correlation;
  CsText name;
  CsSite site;
  guint8 kind;  /* CsCallKind, which follows from the name */
  guint8 match; /* CsMatch */
  guint8 flags; /* CsCallFlags */
} CsCall;

/* What a program names with NVTX or record_function. */
typedef struct {
  double start;
  double end;
  guint32 process;
  CsText name;
  guint32 thread;
} CsRange;

/* A time in which the recorder only counted a process's launches, copies and allocations. */
typedef struct {
  double start;
  double end;
  guint32 process;
  guint32 n_calls;
} CsGap;

/* The copies that a site made in gaps. */
typedef struct {
  CsWork work; /* with all their bytes, and without times */
  CsSite site;
  guint64 count;
} CsUntimedCopies;

#define CS_NO_STREAM G_MAXUINT32

/* A stream or the host waits for an event. The two calls are known by their correlations. */
typedef struct {
  guint32 process; /* 0 where it is unknown */
  guint32 record;
  guint32 recorded_stream;
  guint32 wait;
  guint32 waiting_stream; /* CS_NO_STREAM for the host */
  guint8 device;
  double time; /* only for files */
} CsEventWait;

typedef struct {
  char *name;
  CsTool tool;
  CsLibrary library;
  int rank;     /* in a distributed run, or -1 */
  double start; /* of all that it covers; start > end while that is nothing */
  double end;
  GArray *works;       /* of CsWork */
  GArray *calls;       /* of CsCall */
  GArray *ranges;      /* of CsRange */
  GArray *event_waits; /* of CsEventWait */
  GArray *gaps;        /* of CsGap */
  GArray *tallies;     /* of CsUntimedCopies */
  CsText device_names[CS_MAX_DEVICES];
  guint64 n_dropped; /* events that the recorder could not keep */
  GPtrArray *notes;  /* sentences on what it lacks */
  CsEnding ending;
  int exit_code; /* of a recorded program, as a shell gives it */

  /* Private. */
  GPtrArray *texts;
  GHashTable *numbers;
} CsTrace;

CsTrace *cs_trace_new(const char *name, CsTool tool);
void cs_trace_free(CsTrace *trace);

/* Takes any bytes, and keeps them as one line of UTF-8 of a sensible length. -1 is to the end. */
CsText cs_trace_intern(CsTrace *trace, const char *text, gssize length);
const char *cs_trace_text(const CsTrace *trace, CsText text);

/* All of them, by their numbers. */
GPtrArray *cs_trace_copy_texts(const CsTrace *trace);

/* Said once, however often it is added. */
void cs_trace_note(CsTrace *trace, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The same for a note that says why the trace lacks some of the run. */
void cs_trace_cut(CsTrace *trace, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Widens the trace to an event. FALSE for times that cannot be right. */
gboolean cs_trace_cover(CsTrace *trace, double start, double end);

/* These leave out what cs_trace_cover() refuses. A call of no known kind only widens the trace. */
void cs_trace_add_work(CsTrace *trace, const CsWork *work);
void cs_trace_add_call(CsTrace *trace, const CsCall *call);
void cs_trace_add_gap(CsTrace *trace, const CsGap *gap);

/* Learns the library from the name of a kernel or an operator. */
void cs_trace_recognise(CsTrace *trace, const char *name);

/* Sets a copy's direction and memory from the kinds of its two ends, as profilers name them:
 * "Pageable", "Pinned", "Host", "Device" or anything else. */
void cs_work_classify(CsWork *work, const char *source, const char *destination);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsTrace, cs_trace_free)
