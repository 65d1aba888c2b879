/* The source that measures on a GPU. */
#include "cs-checker.h"

/* Calls are slower for some milliseconds after the CPU has rested, and after a process first makes
 * a call of their kind. Samples from that time are left out. */
#define REST_TIME (20 * G_TIME_SPAN_MILLISECOND)
#define WAKING_TIME (20 * G_TIME_SPAN_MILLISECOND)

/* A longer operation makes too few calls in that time to get past the slow ones. */
#define SHORT_SECONDS 50e-6

typedef struct {
  CsSource source;
  int index;
  CsGpu *gpu;
  GHashTable *practised; /* the interned names of the operations that have run short */
  gint64 awake_time;
  gint64 work_end_time;
} DeviceSource;

typedef struct {
  DeviceSource *source;
  const CsCase *key;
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
  self->practised = g_hash_table_new(NULL, NULL);
  cs_provenance_init(provenance, cs_gpu_get_info(self->gpu));
  provenance->placement = cs_gpu_get_placement(self->gpu);
  return TRUE;
}

/* A glance cannot wait, and the GPU's clock need not. */
static gboolean
is_too_early(const Sampling *sampling, const CsSample *sample, gint64 now)
{
  DeviceSource *self = sampling->source;

  if (sampling->quality == CS_QUALITY_GLANCE || sampling->key->timing == CS_TIMING_QUEUED)
    return FALSE;
  if (sample->seconds < SHORT_SECONDS &&
      g_hash_table_add(self->practised, (gpointer)g_intern_string(sampling->key->operation)))
    self->awake_time = now + WAKING_TIME;
  return now < self->awake_time;
}

static gboolean
take_sample(const CsSample *sample, gpointer data)
{
  Sampling *sampling = data;
  gint64 now = g_get_monotonic_time();

  if (is_too_early(sampling, sample, now)) {
    g_array_set_size(sampling->samples, 0);
    return TRUE;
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
  Sampling sampling = {self, key, quality, samples, seconds};

  if (g_get_monotonic_time() - self->work_end_time > REST_TIME)
    self->awake_time = g_get_monotonic_time() + WAKING_TIME;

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
  DeviceSource *self = (DeviceSource *)source;

  g_clear_error(&source->loss);
  g_clear_pointer(&self->practised, g_hash_table_unref);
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
