/* The source that measures on a GPU. */
#include "cs-checker.h"

/* A CPU that has rested runs slowly for its first milliseconds, which shows in every short call. */
#define REST_TIME (20 * G_TIME_SPAN_MILLISECOND)
#define WAKING_TIME (20 * G_TIME_SPAN_MILLISECOND)

typedef struct {
  CsSource source;
  int index;
  CsGpu *gpu;
  gint64 work_start_time; /* after the last rest */
  gint64 work_end_time;
} DeviceSource;

typedef struct {
  CsQuality quality;
  GArray *samples;
  GArray *seconds;   /* the stopping rule's own copy, which it sorts */
  gint64 start_time; /* of the first sample */
} Sampling;

static gboolean
device_open(CsSource *source, CsProvenance *provenance, GError **error)
{
  DeviceSource *self = (DeviceSource *)source;

  self->gpu = cs_gpu_open(self->index, error);
  if (!self->gpu)
    return FALSE;
  cs_provenance_init(provenance, cs_gpu_get_info(self->gpu));
  provenance->placement = cs_gpu_get_placement(self->gpu);
  return TRUE;
}

static gboolean
take_sample(const CsSample *sample, gpointer data)
{
  Sampling *sampling = data;
  gint64 now = g_get_monotonic_time();

  /* A point never mixes timings: if the gate is given up, so are the samples taken with it. */
  if (sampling->samples->len == 0 ||
      g_array_index(sampling->samples, CsSample, 0).timing != sample->timing) {
    g_array_set_size(sampling->samples, 0);
    g_array_set_size(sampling->seconds, 0);
    sampling->start_time = now - (gint64)(sample->seconds * G_USEC_PER_SEC);
  }
  g_array_append_vals(sampling->samples, sample, 1);
  g_array_append_vals(sampling->seconds, &sample->seconds, 1);

  return !cs_samples_suffice(sampling->quality, &g_array_index(sampling->seconds, double, 0),
                             sampling->seconds->len,
                             (double)(now - sampling->start_time) / G_USEC_PER_SEC);
}

/* Keeps the CPU busy until it is up to speed. A glance cannot wait, and the GPU's clock need not.
 * Returns FALSE if it was stopped. */
static gboolean
wake_up(DeviceSource *self, const CsCase *key, CsQuality quality, const CsWatch *watch)
{
  if (g_get_monotonic_time() - self->work_end_time > REST_TIME)
    self->work_start_time = g_get_monotonic_time();
  if (quality == CS_QUALITY_GLANCE || key->timing == CS_TIMING_QUEUED)
    return TRUE;

  while (g_get_monotonic_time() < self->work_start_time + WAKING_TIME)
    if (watch && !watch->proceed(0, watch->data))
      return FALSE;
  return TRUE;
}

static CsPoint *
device_answer(CsSource *source, const CsCase *key, CsQuality quality, const CsWatch *watch)
{
  DeviceSource *self = (DeviceSource *)source;
  g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(CsSample));
  g_autoptr(GArray) seconds = g_array_new(FALSE, FALSE, sizeof(double));
  g_autoptr(GError) error = NULL;
  Sampling sampling = {quality, samples, seconds};

  if (!wake_up(self, key, quality, watch))
    return NULL;

  gboolean is_measured = cs_gpu_measure(self->gpu, key, take_sample, &sampling, watch, &error);
  self->work_end_time = g_get_monotonic_time();
  if (is_measured)
    return cs_point_new_from_samples(key, &g_array_index(samples, CsSample, 0), samples->len);
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return NULL;
  if (!source->loss && g_error_matches(error, CS_GPU_ERROR, CS_GPU_ERROR_LOST))
    source->loss = g_error_copy(error);
  return cs_point_new_from_error(key, error);
}

static gboolean
device_check(CsSource *source, const CsWatch *watch, CsHealth *health)
{
  return cs_checker_run(source, ((DeviceSource *)source)->gpu, watch, health);
}

static void
device_reserve(CsSource *source, const CsCase *key)
{
  cs_gpu_reserve(((DeviceSource *)source)->gpu, key);
}

static void
device_close(CsSource *source)
{
  g_clear_error(&source->loss);
  g_clear_pointer(&((DeviceSource *)source)->gpu, cs_gpu_close);
}

CsSource *
cs_device_source_new(int index)
{
  static const CsSourceClass class = {device_open, device_answer, device_close,
                                      NULL,        device_check,  device_reserve};
  DeviceSource *self = cs_source_new(&class, sizeof *self);

  self->index = index;
  return &self->source;
}
