/* The program's calls of the CUDA driver: copies, launches, allocations, waits and events. */
#pragma once

#include "cs-cupti.h"

/* For cuptiSubscribe(). */
void cs_calls_on_callback(void *data, CUpti_CallbackDomain domain, CUpti_CallbackId id,
                          const void *details);

/* `driver` is a handle of libcuda, or NULL. */
void cs_calls_prepare(CUpti_SubscriberHandle handle, void *driver);
void cs_calls_follow(bool is_on);

/* The timed calls that have copied since this was last set to 0. Atomic. */
extern uint32_t cs_calls_n_copies;
