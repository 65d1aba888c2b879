/* Python's functions for frames need the GIL, which a library has often released around a copy.
 * Taking it back would slow the program, and could deadlock it. But a thread's own frames cannot
 * change while it is in here, so they are read where they lie, and nothing is written. */
#include "cs-python.h"

#include "cs-peek.h"
#include "cs-queue.h"

#include <dlfcn.h>
#include <fnmatch.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>

#define MAX_DEPTH 200
#define MAX_USER_FRAMES 3
#define FILES_KEPT 1024

/* In every object, and in every string. */
#define TYPE_OFFSET 8
#define HASH_OFFSET 24

/* Offsets from each version's own headers, for 64 bits. */
typedef struct {
  const char *version;
  int state_frame;
  int c_frame; /* -1 where the state points straight at the frame */
  int previous;
  int code;
  int instruction; /* 0 where frames are objects that know their line */
  int code_file;   /* which its name follows */
  int code_instructions;
} Layout;

static const Layout layouts[] = {
    {"3.9.", 24, -1, 24, 32, 0, 104, 0},    {"3.10.", 24, -1, 24, 32, 0, 104, 0},
    {"3.11.", 56, 8, 48, 32, 56, 112, 184}, {"3.12.", 56, 0, 8, 0, 56, 112, 192},
    {"3.13.", 72, -1, 8, 0, 56, 112, 200},  {"3.14.", 72, -1, 8, 0, 56, 112, 208},
};

/* Whose a file is. */
typedef enum {
  OWNER_USER,
  OWNER_LIBRARY,
  OWNER_GENERATOR, /* code that a library writes and runs */
  OWNER_BASE,      /* Python, or a library that programs are written with, as are the next */
  OWNER_JAX_ARRAY, /* in which a thread waits for a download */
  OWNER_AUTOGRAD,  /* in which it waits for a backward pass */
  N_OWNERS = 8,
} Owner;

/* The first that fits, and else it is the user's. So are a notebook's cells. */
static const struct {
  const char *pattern;
  Owner owner;
} owners[] = {
    {"*-packages/jax/_src/array.py", OWNER_JAX_ARRAY},
    {"*-packages/torch/autograd/@(graph|__init__).py", OWNER_AUTOGRAD},
    {"*-packages/@(torch|jax|jaxlib|cupy|cupyx|numba|numba_cuda|cuda|numpy)/*", OWNER_BASE},
    {"*-packages/*", OWNER_LIBRARY},
    {"*/lib?(64)/python3*", OWNER_BASE},
    {"<@(ipython|python-input|stdin|cell|command-)*", OWNER_USER},
    {"<*", OWNER_GENERATOR},
    {"*/torchinductor*", OWNER_GENERATOR},
    {"*/[a-z2-7][a-z2-7]/c???????????????????????????????????????????????????.py", OWNER_GENERATOR},
};

typedef struct {
  const char *frame;
  const char *code;
  const char *file;
  int offset; /* of its instruction, or its line where the frame knows that */
} Frame;

typedef struct {
  /* The innermost within the user's: of any library, and of a base one within that. */
  Frame library;
  Frame base;
  Owner base_owner;
  Frame users[MAX_USER_FRAMES];
  int n_users;
} Stack;

static const Layout *layout;
static const char *last_state; /* of the thread that last gave the GPU work */
static const void *code_type;
static char *(*get_thread_state)(void);
static int (*get_frame_line)(const void *frame);
static int (*get_code_line)(const void *code, int offset);
static ssize_t (*get_length)(const void *string);
static uint32_t (*read_char)(const void *string, ssize_t index);

bool
cs_python_prepare(void)
{
  const char *(*get_version)(void) = dlsym(RTLD_DEFAULT, "Py_GetVersion");

  if (!get_version)
    return false;
  code_type = dlsym(RTLD_DEFAULT, "PyCode_Type");
  get_thread_state = dlsym(RTLD_DEFAULT, "PyGILState_GetThisThreadState");
  get_frame_line = dlsym(RTLD_DEFAULT, "PyFrame_GetLineNumber");
  get_code_line = dlsym(RTLD_DEFAULT, "PyCode_Addr2Line");
  get_length = dlsym(RTLD_DEFAULT, "PyUnicode_GetLength");
  read_char = dlsym(RTLD_DEFAULT, "PyUnicode_ReadChar");

  /* Free-threaded and debugging builds lay their objects out differently. */
  const char *version = get_version();
  bool is_usual = !strstr(version, "free-threading") &&
                  !dlsym(RTLD_DEFAULT, "_Py_NegativeRefcount") && code_type && get_thread_state &&
                  get_frame_line && get_code_line && get_length && read_char;
  for (size_t i = 0; is_usual && i < sizeof layouts / sizeof *layouts; i++)
    if (strncmp(version, layouts[i].version, strlen(layouts[i].version)) == 0)
      layout = &layouts[i];
  cs_queue_header.is_python_unknown = !layout;
  return true;
}

static char *
follow(const char *object, int offset)
{
  return *(char *const *)(object + offset);
}

/* The beginnings of the last two objects that were read in another thread's stack. */
typedef struct {
  const char *object;
  char *words[10];
} Glimpse;

static __thread Glimpse glimpses[2];

/* The same for another thread, which may have gone on. NULL where that fails. */
static char *
follow_warily(const char *object, int offset)
{
  Glimpse found = glimpses[object != glimpses[0].object];

  if (object != found.object && !cs_peek(found.words, object, sizeof found.words))
    return NULL;
  found.object = object;
  if (object != glimpses[0].object) {
    glimpses[1] = glimpses[0];
    glimpses[0] = found;
  }
  return object ? found.words[offset / sizeof *found.words] : NULL;
}

typedef char *(*Follow)(const char *object, int offset);

/* As UTF-8. Python keeps a path's other bytes as surrogates. */
static void
read_string(const char *string, char *text, size_t size)
{
  ssize_t length = get_length(string);
  char *end = text;

  for (ssize_t i = 0; i < length && end + 4 < text + size; i++) {
    uint32_t c = read_char(string, i);
    int more = c < 0x80 || c >> 7 == 0xdc80 >> 7 ? 0 : c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;

    *end++ = (char)(more ? 0xff80 >> more | c >> 6 * more : c);
    while (more-- > 0)
      *end++ = (char)(0x80 | (c >> 6 * more & 0x3f));
  }
  *end = '\0';
}

/* A string that is freed may leave its address to another, which will hardly have its hash. */
static uint64_t
identify(const char *string)
{
  return cs_key_mix(cs_key_mix((uint64_t)get_length(string), (uint64_t)string),
                    (uint64_t)follow(string, HASH_OFFSET));
}

static Owner
find_owner(const char *file)
{
  /* Each key has the answer in its lowest bits. */
  static uint64_t known[FILES_KEPT];
  uint64_t key = identify(file) / N_OWNERS;
  uint64_t *slot = &known[(key >> 8) % FILES_KEPT];
  uint64_t entry = __atomic_load_n(slot, __ATOMIC_RELAXED);
  char path[1024];

  if (entry / N_OWNERS == key)
    return entry % N_OWNERS;
  read_string(file, path, sizeof path);

  Owner owner = OWNER_USER;
  for (size_t i = sizeof owners / sizeof *owners; i-- > 0;)
    owner = fnmatch(owners[i].pattern, path, FNM_EXTMATCH) == 0 ? owners[i].owner : owner;
  __atomic_store_n(slot, key * N_OWNERS + owner, __ATOMIC_RELAXED);
  return owner;
}

static int
note_library(struct dl_phdr_info *module, size_t size, void *data)
{
  static const char *const libraries[] = {"packages/torch/", "packages/jaxlib/", "packages/cupy/",
                                          "packages/numba/"};

  for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++)
    if (strstr(module->dlpi_name, libraries[i]))
      cs_queue_add_text(cs_key_mix(CS_RECORD_LIBRARY, i << 8),
                        (CsRecord){.kind = CS_RECORD_LIBRARY}, libraries[i]);
  return 0;
}

static int
write_inner(char *text, size_t size, const Frame *frame)
{
  char path[1024];
  char function[256];

  if (!frame->code)
    return snprintf(text, size, "\n");
  read_string(follow(frame->code, layout->code_file + 8), function, sizeof function);
  read_string(frame->file, path, sizeof path);
  return snprintf(text, size, "%s %s\n", function, path);
}

static uint32_t
add_site(uint64_t key, const Stack *stack)
{
  char text[CS_SPOOL_MAX_TEXT];
  char path[1024];
  int length = write_inner(text, sizeof text, &stack->library);

  length += write_inner(text + length, sizeof text - (size_t)length, &stack->base);
  dl_iterate_phdr(note_library, NULL);
  for (const Frame *frame = stack->users; frame < stack->users + stack->n_users; frame++) {
    read_string(frame->file, path, sizeof path);
    length += snprintf(
        text + length, sizeof text - (size_t)length, "%d %s\n",
        layout->instruction ? get_code_line(frame->code, frame->offset) : frame->offset, path);
  }
  return cs_queue_add_text(key, (CsRecord){.kind = CS_RECORD_PYTHON_SITE}, text);
}

static uint32_t
number_site(const Stack *stack)
{
  uint64_t key = cs_key_mix(cs_key_mix(CS_RECORD_PYTHON_SITE, (uint64_t)stack->library.code),
                            (uint64_t)stack->base.code);

  if (stack->n_users == 0)
    return 0;
  for (const Frame *frame = stack->users; frame < stack->users + stack->n_users; frame++)
    key = cs_key_mix(cs_key_mix(key, identify(frame->file) ^ (uint64_t)frame->code),
                     (uint64_t)frame->offset << 8);

  uint32_t site = cs_queue_find_text(key);
  return site ? site : add_site(key, stack);
}

static const char *
find_top(const char *state, Follow read)
{
  const char *frame = read(state, layout->state_frame);

  return frame && layout->c_frame >= 0 ? read(frame, layout->c_frame) : frame;
}

/* It has no code where the interpreter made it for itself. The lowest bits may be tags. */
static Frame
read_frame(const char *frame, Follow read)
{
  const char *code = read(frame, layout->code);

  code -= (uintptr_t)code & 3;
  if (!code || read(code, TYPE_OFFSET) != code_type)
    return (Frame){0};
  return (Frame){frame, code, follow(code, layout->code_file)};
}

static void
add_user(Stack *stack, Frame frame, Follow read)
{
  frame.offset =
      layout->instruction
          ? (int)(read(frame.frame, layout->instruction) - frame.code - layout->code_instructions)
          : get_frame_line(frame.frame);
  stack->users[stack->n_users++] = frame;
}

static void
add_inner(Stack *stack, Frame frame, Owner owner)
{
  if (owner == OWNER_LIBRARY) {
    stack->library = frame;
  } else if (owner >= OWNER_BASE && !stack->base.code) {
    stack->base = frame;
    stack->base_owner = owner;
  }
}

/* What runs or imports a file is of no interest. */
static bool
is_module(const char *code)
{
  const char *name = follow(code, layout->code_file + 8);

  return get_length(name) == strlen("<module>") && read_char(name, 0) == '<' &&
         read_char(name, 1) == 'm';
}

/* Where all the code is a library's, the innermost line is better than none. Another thread counts
 * only while it waits. */
static Stack
read_stack(const char *state, Follow read)
{
  const char *next = find_top(state, read);
  int most = read == follow ? MAX_USER_FRAMES : 1;
  Frame innermost = {0};
  Stack stack = {0};

  for (int depth = 0; next && depth < MAX_DEPTH && stack.n_users < most; depth++) {
    Frame frame = read_frame(next, read);
    Owner owner = frame.code ? find_owner(frame.file) : OWNER_GENERATOR;

    if (read != follow && !innermost.code && frame.code && owner < OWNER_JAX_ARRAY)
      return stack;
    innermost = innermost.code ? innermost : frame;
    if (owner == OWNER_USER) {
      add_user(&stack, frame, read);
      if (is_module(frame.code))
        break;
    } else if (stack.n_users == 0 && !stack.library.code) {
      add_inner(&stack, frame, owner);
    }
    next = read(next, layout->previous);
  }
  if (stack.n_users == 0 && innermost.code)
    add_user(&stack, innermost, read);
  return stack;
}

uint32_t
cs_python_find_site(void)
{
  const char *state = layout ? get_thread_state() : NULL;
  Stack stack = state ? read_stack(state, follow) : (Stack){0};

  return number_site(&stack);
}

void
cs_python_note_thread(void)
{
  const char *state = layout ? get_thread_state() : NULL;

  if (state && find_top(state, follow))
    __atomic_store_n(&last_state, state, __ATOMIC_RELAXED);
}

static const char *
find_top_anew(const char *state)
{
  memset(glimpses, 0, sizeof glimpses);
  return find_top(state, follow_warily);
}

uint32_t
cs_python_find_waiting_site(bool *awaits_download)
{
  const char *state = __atomic_load_n(&last_state, __ATOMIC_RELAXED);
  const char *top = state && layout->instruction ? find_top_anew(state) : NULL;
  Stack stack = top ? read_stack(state, follow_warily) : (Stack){0};

  if (stack.n_users == 0 || find_top_anew(state) != top)
    return 0;
  *awaits_download = stack.base_owner == OWNER_JAX_ARRAY;
  return number_site(&stack);
}
