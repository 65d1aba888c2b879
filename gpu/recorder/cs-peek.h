/* Reads memory that may not be there. */
#pragma once

#include "cs-queue.h"

#include <sys/uio.h>

static inline bool
cs_peek(void *copy, const void *original, size_t bytes)
{
  return process_vm_readv((pid_t)cs_queue_header.process, &(struct iovec){copy, bytes}, 1,
                          &(struct iovec){(void *)original, bytes}, 1, 0) == (ssize_t)bytes;
}
