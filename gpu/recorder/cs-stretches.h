/* CUPTI's record of a kernel or a copy costs the program a microsecond or three. Where those come
 * thick and fast, only stretches of the run are timed. In the gaps between, calls are counted and
 * copies are tallied by their sites. */
#pragma once

#include "cs-cupti.h"
#include "cs-spool.h"

/* A launch, a copy, an allocation or a free. */
typedef struct {
  uint64_t time_ns;
  uint64_t place; /* a key for where in the program it is */
  uint32_t correlation;
  uint32_t site;
  const CsRecord *copy; /* its bytes, kinds of memory and device, where its arguments give them */
  bool hides_copies;    /* only CUPTI knows what it copies */
} CsStretchCall;

/* Begins the first stretch. */
CUptiResult cs_stretches_start(void);
void cs_stretches_stop(void);

typedef enum {
  CS_FATE_COUNTED,
  CS_FATE_TALLIED, /* cs_stretches_tally() follows, if it succeeds */
  CS_FATE_WATCHED, /* CUPTI tallies it. For this and the next, cs_stretches_leave() follows */
  CS_FATE_TIMED,
} CsFate;

CsFate cs_stretches_enter(const CsStretchCall *call);
void cs_stretches_tally(const CsStretchCall *call);
void cs_stretches_leave(void);

/* From now on a call that copies may only be captured. */
void cs_stretches_expect_graphs(void);

bool cs_stretches_is_timing(void);

/* Passes on work that a timed call made, and tallies any other. */
void cs_stretches_add_work(const CsRecord *work);

/* Passes on what has been counted. */
void cs_stretches_flush(void);
