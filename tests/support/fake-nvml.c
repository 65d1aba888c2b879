/* Stands in for libnvidia-ml.so.1 in tests. It is never installed.
 *
 * It starts only where CS_FAKE_NVML is set, and supports only what that names: "width=8,nodes=2".
 */
#include <stdlib.h>
#include <string.h>

enum {
  SUCCESS = 0,
  NOT_SUPPORTED = 3,
  INSUFFICIENT_SIZE = 7,
  DRIVER_NOT_LOADED = 9
};

static const char *
find(const char *name)
{
  const char *settings = getenv("CS_FAKE_NVML");
  const char *found = settings ? strstr(settings, name) : NULL;

  return found ? found + strlen(name) : NULL;
}

#define ANSWER(function, name, Type)                                                               \
  int function(void *device, Type *value) /* NOLINT(bugprone-macro-parentheses) */                 \
  {                                                                                                \
    if (!find(name))                                                                               \
      return NOT_SUPPORTED;                                                                        \
    *value = (Type)strtoul(find(name), NULL, 0);                                                   \
    return SUCCESS;                                                                                \
  }

ANSWER(nvmlDeviceGetCurrPcieLinkGeneration, "generation=", unsigned)
ANSWER(nvmlDeviceGetCurrPcieLinkWidth, "width=", unsigned)
ANSWER(nvmlDeviceGetMaxPcieLinkGeneration, "allowed=", unsigned)
ANSWER(nvmlDeviceGetGpuMaxPcieLinkGeneration, "card=", unsigned)
ANSWER(nvmlDeviceGetMaxPcieLinkWidth, "lanes=", unsigned)
ANSWER(nvmlDeviceGetC2cModeInfoV, "c2c=", unsigned)
ANSWER(nvmlDeviceGetCurrentClocksThrottleReasons, "reasons=", unsigned long long)
ANSWER(read_processes, "processes=", unsigned)
ANSWER(read_nodes, "nodes=", unsigned long)

int
nvmlInit_v2(void)
{
  return find("") ? SUCCESS : DRIVER_NOT_LOADED;
}

int
nvmlDeviceGetHandleByPciBusId_v2(const char *address, void **device)
{
  static int the_device;

  *device = &the_device;
  return SUCCESS;
}

int
nvmlDeviceGetComputeRunningProcesses_v3(void *device, unsigned *count, void *processes)
{
  unsigned room = *count;
  int status = read_processes(device, count);

  return *count > room ? INSUFFICIENT_SIZE : status;
}

int
nvmlDeviceGetMemoryAffinity(void *device, unsigned size, unsigned long *nodes, unsigned scope)
{
  return read_nodes(device, nodes);
}
