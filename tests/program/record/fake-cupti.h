/* What a program does on the fake driver. Each loads the recorder first, as the real one would. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Any other memory is pageable. */
extern char fake_device[];
extern char fake_pinned[];

void fake_start(void);
void fake_copy(size_t bytes); /* of new data, to the device from pageable memory */
void fake_memcpy(void *to, const void *from, size_t bytes); /* moves nothing, and fails from NULL */
void fake_memcpy_on_thread(void *to, const void *from, size_t bytes);
void fake_launch(void);
void fake_launch_graph(void); /* of an upload of 256 bytes and a kernel */
void fake_allocate(void);
void fake_free(void);
void fake_join_streams(uint32_t first, uint32_t second); /* with an event */
void fake_ask(const void *pointer);                      /* whether it is pinned */
void fake_copy_on_host(void);

/* As PyTorch's profiler does, which registers its own callbacks for the buffers. */
void fake_take_over(void);
