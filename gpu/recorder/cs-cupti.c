#include "cs-cupti.h"

#include <dlfcn.h>
#include <glob.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* Major versions of CUDA. */
#define OLDEST 11
#define NEWEST 20

CsCupti cs_cupti;

static uint64_t clock_offset_ns;

/* What the program has loaded. Each path may be empty. */
typedef struct {
  char cupti[PATH_MAX];
  char runtime[PATH_MAX]; /* its folder */
  char packages[PATH_MAX];
  char recorder[PATH_MAX]; /* its folder */
  int version;             /* the runtime's; 0 where that is linked in */
} Places;

static int
note_place(struct dl_phdr_info *module, size_t size, void *data)
{
  Places *places = data;
  const char *name = module->dlpi_name;
  const char *file = strrchr(name, '/');
  const char *number = file ? strstr(file, ".so.") : NULL;
  const char *packages = strstr(name, "-packages/");

  /* A wheel may put a hash between a library's name and its number. */
  if (file && (strstr(file, "/libcupti.") || strstr(file, "/libcupti-")))
    snprintf(places->cupti, PATH_MAX, "%s", name);
  if (number && strstr(file, "/libcudart")) {
    snprintf(places->runtime, PATH_MAX, "%.*s", (int)(file - name), name);
    places->version = (int)strtol(number + strlen(".so."), NULL, 10);
  }
  if (file && strstr(file, "/libcopyscope-recorder."))
    snprintf(places->recorder, PATH_MAX, "%.*s", (int)(file - name), name);
  if (packages)
    snprintf(places->packages, PATH_MAX, "%.*s-packages", (int)(packages - name), name);
  return 0;
}

/* CUDA 11 has the minor version in the name. */
static void *
open_by_name(int version)
{
  void *library = NULL;
  char name[32];

  for (int minor = version == 11 ? 8 : 0; !library && minor >= 0; minor--) {
    snprintf(name, sizeof name, version == 11 ? "libcupti.so.%d.%d" : "libcupti.so.%d", version,
             minor);
    library = dlopen(name, RTLD_LAZY);
  }
  return library;
}

static void *
open_below(const char *folder, const char *below, int version)
{
  char pattern[2 * PATH_MAX];
  glob_t found = {0};
  void *library = NULL;

  if (!folder || !*folder)
    return NULL;
  snprintf(pattern, sizeof pattern, "%s/%s/libcupti.so.%d*", folder, below, version);
  if (glob(pattern, GLOB_BRACE, NULL, &found) == 0)
    library = dlopen(found.gl_pathv[0], RTLD_LAZY);
  globfree(&found);
  return library;
}

/* What the program would load later comes before the toolkit's, since the first to be loaded
 * stands in for all of its name. */
static void *
open_version(const Places *places, int version)
{
  static const char *const in_toolkit = "{lib,lib64,extras/CUPTI/lib64}";
  static const char *const beside_wheel = "../../lib/python3*/*-packages/nvidia/*/lib";
  void *library = open_below(places->runtime, "{.,../extras/CUPTI/lib64}", version);

  library = library ? library : open_below(places->packages, "{nvidia/*/lib,../..}", version);
  library = library ? library : open_by_name(version);
  library = library ? library : open_below(places->recorder, beside_wheel, version);
  library = library ? library : open_below(getenv("CUDA_HOME"), in_toolkit, version);
  return library ? library : open_below("/usr/local/cuda{,-*}", in_toolkit, version);
}

/* That of the program's runtime, or else the newest that the driver can serve. */
static void *
open_library(void *driver)
{
  static Places places;
  __typeof__(cuDriverGetVersion) *get_version = driver ? dlsym(driver, "cuDriverGetVersion") : NULL;
  int newest = NEWEST * 1000;

  dl_iterate_phdr(note_place, &places);
  if (get_version)
    get_version(&newest);

  void *library = *places.cupti    ? dlopen(places.cupti, RTLD_LAZY)
                  : places.version ? open_version(&places, places.version)
                                   : NULL;
  for (int version = newest / 1000; !library && version >= OLDEST; version--)
    library = open_version(&places, version);
  return library;
}

bool
cs_cupti_load(void *driver)
{
  void *library = open_library(driver);
  bool is_whole = library != NULL;
  struct timespec real;

#define FIND(name) is_whole = is_whole && (cs_cupti.name = dlsym(library, "cupti" #name));
  CS_CUPTI_FUNCTIONS(FIND)
#undef FIND
  if (!is_whole)
    return false;

  uint64_t own = cs_cupti_now_ns();
  clock_gettime(CLOCK_REALTIME, &real);
  clock_offset_ns = (uint64_t)real.tv_sec * 1000000000U + (uint64_t)real.tv_nsec - own;
  return true;
}

uint64_t
cs_cupti_convert_ns(uint64_t time_ns)
{
  return time_ns + clock_offset_ns;
}

uint64_t
cs_cupti_now_ns(void)
{
  uint64_t time_ns = 0;

  cs_cupti.GetTimestamp(&time_ns);
  return cs_cupti_convert_ns(time_ns);
}
