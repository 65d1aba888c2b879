/* The CUPTI that suits the program, which may have brought its own. So none is ever linked. */
#pragma once

#include <cupti.h>
#include <stdbool.h>

#define CS_CUPTI_FUNCTIONS(X)                                                                      \
  X(ActivityDisable)                                                                               \
  X(ActivityEnable)                                                                                \
  X(ActivityFlushAll)                                                                              \
  X(ActivityGetNextRecord)                                                                         \
  X(ActivityGetNumDroppedRecords)                                                                  \
  X(ActivityRegisterCallbacks)                                                                     \
  X(EnableCallback)                                                                                \
  X(GetCallbackName)                                                                               \
  X(GetDeviceId)                                                                                   \
  X(GetStreamIdEx)                                                                                 \
  X(GetTimestamp)                                                                                  \
  X(GetVersion)                                                                                    \
  X(Subscribe)

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define CS_CUPTI_MEMBER(name) __typeof__(cupti##name) *name;

typedef struct {
  CS_CUPTI_FUNCTIONS(CS_CUPTI_MEMBER)
} CsCupti;

extern CsCupti cs_cupti;

/* `driver` is a handle of libcuda, or NULL. */
bool cs_cupti_load(void *driver);

/* CUPTI's clock is the real time on most systems, but not under WSL. These give the real time. */
uint64_t cs_cupti_now_ns(void);
uint64_t cs_cupti_convert_ns(uint64_t time_ns);
