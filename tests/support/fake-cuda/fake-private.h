/* Shared by the files of the fake runtime. */
#pragma once

#include "fake-cuda.h"

#include <cuda_runtime_api.h>

extern CsFakeCounts fake_counts;

/* Begins every call that can fail. */
#define FAKE_ENTER()                                                                               \
  if (fake_call_fails())                                                                           \
  return cudaErrorUnknown

gboolean fake_call_fails(void);

typedef enum {
  FAKE_PAGEABLE,
  FAKE_PINNED,
  FAKE_DEVICE,
} FakeMemory;

/* Aborts if the range begins in an allocation and runs past its end. */
FakeMemory fake_classify(const void *data, gsize bytes);

/* Does all the work that has been enqueued. */
void fake_drain(void);
