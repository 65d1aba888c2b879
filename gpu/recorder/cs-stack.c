/* Unwinding takes longer than a small copy. So a stack that was seen before is known by its return
 * addresses, each of which is still where it lay then. */
#include "cs-stack.h"

#include "cs-queue.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <unwind.h>

/* The recorder, CUPTI, the driver and the runtime take about a dozen. */
#define MAX_FRAMES 40
#define STACKS_KEPT 32

typedef struct {
  const void *top;
  uint32_t site;
  int count;
  void *frames[MAX_FRAMES];
  void *const *slots[MAX_FRAMES];
} Stack;

static __typeof__(_Unwind_Backtrace) *unwind;
static __typeof__(_Unwind_GetIP) *get_address;
static __typeof__(_Unwind_GetCFA) *get_frame;

void
cs_stack_prepare(void)
{
  void *library = dlopen("libgcc_s.so.1", RTLD_LAZY);

  if (!library)
    return;
  get_address = dlsym(library, "_Unwind_GetIP");
  get_frame = dlsym(library, "_Unwind_GetCFA");
  unwind = dlsym(library, "_Unwind_Backtrace");
}

static uint32_t
add_site(uint64_t key, void *const *frames, int count)
{
  char *text = NULL;
  size_t length = 0;
  FILE *stream = open_memstream(&text, &length);

  if (!stream)
    return 0;
  for (int i = 0; i < count; i++) {
    struct link_map *module = NULL;

    if (dladdr1(frames[i], &(Dl_info){0}, (void **)&module, RTLD_DL_LINKMAP) && module) {
      char *file = realpath(*module->l_name ? module->l_name : "/proc/self/exe", NULL);

      /* A return address is just past its call. */
      fprintf(stream, "%zx %s\n", (size_t)frames[i] - module->l_addr - 1, file ? file : "");
      free(file);
    }
  }

  uint32_t site = fclose(stream) == 0
                      ? cs_queue_add_text(key, (CsRecord){.kind = CS_RECORD_NATIVE_SITE}, text)
                      : 0;
  free(text);
  return site;
}

/* The addresses come as numbers. NOLINTBEGIN(performance-no-int-to-ptr) */
static _Unwind_Reason_Code
add_frame(struct _Unwind_Context *context, void *data)
{
  Stack *stack = data;
  void *address = (void *)get_address(context);
  void *const *slot = (void *const *)get_frame(context) - 1;

  if (address && (const void *)slot > stack->top) {
    stack->frames[stack->count] = address;
    stack->slots[stack->count++] = slot;
  }
  return stack->count < MAX_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}
/* NOLINTEND(performance-no-int-to-ptr) */

/* Never where a processor keeps return addresses elsewhere than x86 does. */
__attribute__((no_sanitize_address)) static bool
is_present(const Stack *stack, const void *top)
{
  int count = 0;

  while (stack->top == top && count < stack->count && *stack->slots[count] == stack->frames[count])
    count++;
  return count > 0 && count == stack->count;
}

uint32_t
cs_stack_find_site(void)
{
  static __thread Stack kept[STACKS_KEPT];
  static __thread unsigned n_kept;
  const void *top = __builtin_frame_address(0);
  Stack *stack = kept;
  uint64_t key = CS_RECORD_NATIVE_SITE;

  for (const Stack *end = stack + STACKS_KEPT; stack < end; stack++)
    if (is_present(stack, top))
      return stack->site;
  stack = &kept[n_kept++ % STACKS_KEPT];
  *stack = (Stack){top};
  if (unwind)
    unwind(add_frame, stack);
  for (int i = 0; i < stack->count; i++)
    key = cs_key_mix(key, (uint64_t)stack->frames[i] << 1);
  stack->site = cs_queue_find_text(key);
  stack->site = stack->site ? stack->site : add_site(key, stack->frames, stack->count);
  return stack->site;
}
