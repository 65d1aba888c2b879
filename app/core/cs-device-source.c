/* The source that measures on a GPU. */
#include "cs-checker.h"
#include "cs-readiness.h"

typedef struct {
  CsSource source;
  int index;
  CsGpu *gpu;
  CsReadiness *readiness;
} DeviceSource;

typedef struct {
  CsReadiness *readiness;
  const CsCase *key;
  CsQuality quality;
  GArray *samples;
  GArray *seconds;   /* the stopping rule's own copy, which it sorts */
  gint64 start_time; /* of the first sample, plus the time of those left out since */
  gint64 last_time;
} Sampling;

static gboolean
device_open(CsSource *source, CsProvenance *provenance, GError **error)
{
  DeviceSource *self = (DeviceSource *)source;

  self->gpu = cs_gpu_open(self->index, error);
  if (!self->gpu)
    return FALSE;
  self->readiness = cs_readiness_new();
  cs_provenance_init(provenance, cs_gpu_get_info(self->gpu));
  provenance->placement = cs_gpu_get_placement(self->gpu);
  return TRUE;
}

/* A glance cannot wait, and the GPU's clock need not. */
static CsSampleWorth
judge(const Sampling *sampling, const CsSample *sample, gint64 now, GTimeSpan span)
{
  if (sampling->quality == CS_QUALITY_GLANCE || sampling->key->timing == CS_TIMING_QUEUED)
    return CS_SAMPLE_COUNTS;
  return cs_readiness_judge(sampling->readiness, sampling->key->operation, sample->seconds, now,
                            span);
}

static gboolean
take_sample(const CsSample *sample, gpointer data)
{
  Sampling *sampling = data;
  gint64 now = g_get_monotonic_time();
  GTimeSpan span = sampling->last_time > 0 ? now - sampling->last_time : 0;

  sampling->last_time = now;
  switch (judge(sampling, sample, now, span)) {
  case CS_SAMPLE_TOO_EARLY:
    g_array_set_size(sampling->samples, 0);
    return TRUE;
  case CS_SAMPLE_DISTURBED:
    sampling->start_time += span;
    return TRUE;
  case CS_SAMPLE_COUNTS:
    break;
  }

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

static CsPoint *
device_answer(CsSource *source, const CsCase *key, CsQuality quality, const CsWatch *watch)
{
  DeviceSource *self = (DeviceSource *)source;
  g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(CsSample));
  g_autoptr(GArray) seconds = g_array_new(FALSE, FALSE, sizeof(double));
  g_autoptr(GError) error = NULL;
  Sampling sampling = {self->readiness, key, quality, samples, seconds};

  /* A neighbour slows the CPU's own work at every size, so waiting would put a step in its curve.
   */
  gboolean may_wait = source->may_wait && key->timing != CS_TIMING_CPU;

  cs_readiness_begin(self->readiness, may_wait, g_get_monotonic_time());
  gboolean is_measured = cs_gpu_measure(self->gpu, key, take_sample, &sampling, watch, &error);
  cs_readiness_end(self->readiness, g_get_monotonic_time());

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
  DeviceSource *self = (DeviceSource *)source;

  g_clear_error(&source->loss);
  g_clear_pointer(&self->readiness, cs_readiness_free);
  g_clear_pointer(&self->gpu, cs_gpu_close);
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
