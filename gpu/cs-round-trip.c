#include "cs-round-trip.h"

/* The order of the buffers on the device, whether the pool's or the job's own. */
enum {
  RESULT,
  FIRST_INPUT,
  SECOND_INPUT,
  N_DEVICE_BUFFERS
};

/* The result on the host comes after them. */
#define HOST_RESULT N_DEVICE_BUFFERS

typedef struct {
  CsSample *sample;
  guint phase;
  double start;
} Stopwatch;

static gboolean
end_phase(Stopwatch *stopwatch)
{
  double now = cs_clock_seconds();

  stopwatch->sample->parts[stopwatch->phase++] = now - stopwatch->start;
  stopwatch->sample->seconds += now - stopwatch->start;
  stopwatch->start = now;
  return TRUE;
}

void
cs_round_trip_declare(const CsCase *key, CsBuffers *buffers)
{
  /* The inputs' places on the device count as outputs, so the copies in are verified too. */
  buffers->out[FIRST_INPUT] = buffers->in[0];
  buffers->out[SECOND_INPUT] = buffers->in[1];
  buffers->out[HOST_RESULT] = buffers->out[RESULT];
  buffers->in[0].place = buffers->in[1].place = cs_host_place(key);
  buffers->out[HOST_RESULT].place = cs_host_place(key);
}

void
cs_round_trip_declare_allocating(const CsCase *key, CsBuffers *buffers)
{
  cs_round_trip_declare(key, buffers);
  for (guint i = 0; i < N_DEVICE_BUFFERS; i++) {
    buffers->own_device_bytes += cs_buffer_bytes(&buffers->out[i]);
    buffers->out[i] = (CsBuffer){0};
  }
}

static gboolean
copy_run_copy(CsTrial *trial, const CsBuffer *device, Stopwatch *stopwatch, GError **error)
{
  const CsBuffers *host = &trial->buffers;

  trial->args = (CsKernelArgs){
      {device[FIRST_INPUT].data, device[SECOND_INPUT].data}, {device[RESULT].data}, trial->key->n};
  if (!cs_trial_copy(trial, &device[FIRST_INPUT], &host->in[0], error) ||
      !cs_trial_copy(trial, &device[SECOND_INPUT], &host->in[1], error) ||
      !cs_trial_wait(trial, error) || !end_phase(stopwatch))
    return FALSE;
  if (!trial->workload->run(trial, error) || !cs_trial_wait(trial, error) || !end_phase(stopwatch))
    return FALSE;
  return cs_trial_copy(trial, &host->out[HOST_RESULT], &device[RESULT], error) &&
         cs_trial_wait(trial, error) && end_phase(stopwatch);
}

gboolean
cs_round_trip_time(CsTrial *trial, CsSample *sample, GError **error)
{
  return copy_run_copy(trial, trial->buffers.out, &(Stopwatch){sample, 0, cs_clock_seconds()},
                       error);
}

gboolean
cs_round_trip_time_allocating(CsTrial *trial, CsSample *sample, GError **error)
{
  CsBuffer device[N_DEVICE_BUFFERS] = {
      [RESULT] = {CS_PLACE_DEVICE, trial->buffers.out[HOST_RESULT].words},
      [FIRST_INPUT] = {CS_PLACE_DEVICE, trial->buffers.in[0].words},
      [SECOND_INPUT] = {CS_PLACE_DEVICE, trial->buffers.in[1].words},
  };
  Stopwatch stopwatch = {sample, 0, cs_clock_seconds()};
  gboolean is_fine = TRUE;

  /* Since CUDA 12, choosing the device creates its context. */
  if (trial->workload->is_cold)
    is_fine = CS_CUDA(cudaSetDevice(trial->device->index), error) && end_phase(&stopwatch);
  for (guint i = 0; is_fine && i < N_DEVICE_BUFFERS; i++)
    is_fine = CS_CUDA(cudaMalloc(&device[i].data, cs_buffer_bytes(&device[i])), error);
  is_fine = is_fine && end_phase(&stopwatch) && copy_run_copy(trial, device, &stopwatch, error);
  for (guint i = 0; i < N_DEVICE_BUFFERS; i++)
    cudaFree(device[i].data);
  return is_fine && end_phase(&stopwatch);
}
