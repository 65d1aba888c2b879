#include "gpu-watch.h"

#include "cs-gpu.h"

#include <stdatomic.h>
#include <unistd.h>

__typeof__(cs_gpu_open) real_open __asm__("__real_cs_gpu_open");
__typeof__(cs_gpu_open) watch_open __asm__("__wrap_cs_gpu_open");
__typeof__(cs_gpu_close) real_close __asm__("__real_cs_gpu_close");
__typeof__(cs_gpu_close) watch_close __asm__("__wrap_cs_gpu_close");
__typeof__(cs_gpu_measure) real_measure __asm__("__real_cs_gpu_measure");
__typeof__(cs_gpu_measure) watch_measure __asm__("__wrap_cs_gpu_measure");

static _Atomic gint64 ready_time;
static _Atomic gint64 bytes_after_close;
static _Atomic guint measurements;
static _Atomic gboolean is_measuring;

CsGpu *
watch_open(int index, GError **error)
{
  CsGpu *gpu = real_open(index, error);

  if (gpu)
    ready_time = g_get_monotonic_time();
  bytes_after_close = 0;
  return gpu;
}

void
watch_close(CsGpu *gpu)
{
  real_close(gpu);
  bytes_after_close = resident_bytes();
}

gboolean
watch_measure(CsGpu *gpu, const CsCase *key, CsSampleFunc on_sample, gpointer data,
              const CsWatch *watch, GError **error)
{
  measurements++;
  is_measuring = TRUE;
  gboolean has_measured = real_measure(gpu, key, on_sample, data, watch, error);
  is_measuring = FALSE;
  return has_measured;
}

gint64
gpu_ready_time(void)
{
  return ready_time;
}

guint
gpu_count_measurements(void)
{
  return measurements;
}

gboolean
gpu_is_measuring(void)
{
  return is_measuring;
}

gint64
resident_bytes(void)
{
  g_autofree char *pages = NULL;

  g_assert_true(g_file_get_contents("/proc/self/statm", &pages, NULL, NULL));
  return g_ascii_strtoll(strchr(pages, ' '), NULL, 10) * sysconf(_SC_PAGESIZE);
}

gint64
resident_bytes_after_close(void)
{
  return bytes_after_close;
}

/* The driver keeps some memory once it has been used. */
gint64
gpu_weigh_context(void)
{
  gint64 before = resident_bytes();
  CsGpu *gpu = real_open(0, NULL);

  if (!gpu)
    return 0;
  real_close(gpu);
  return resident_bytes() - before;
}
