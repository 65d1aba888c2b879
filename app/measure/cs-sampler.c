#include "cs-sampler.h"

const char *const cs_quality_ids[] = {"quick", "normal", "precise", NULL};

typedef struct {
  guint rounds;
  /* The first round ends with this many samples, */
  guint most_samples;
  /* or once it has both of these, */
  guint least_samples;
  double least_seconds;
  /* or after this long. */
  double most_seconds;
  /* Work that takes this long gets one round. */
  double slow_seconds;
} Rule;

static const Rule rules[] = {
    [CS_QUALITY_PREVIEW] = {1, 3, 3, 0, 0.5e-3, 0},
    [CS_QUALITY_QUICK] = {3, 5, 2, 0.1e-3, 1e-3, 0.05},
    [CS_QUALITY_NORMAL] = {3, 50, 3, 0.5e-3, 5e-3, 0.25},
    [CS_QUALITY_PRECISE] = {7, 150, 5, 5e-3, 100e-3, 3},
};

guint
cs_quality_count_rounds(CsQuality quality, double seconds)
{
  return seconds < rules[quality].slow_seconds ? rules[quality].rounds : 1;
}

static void
clear_sample(gpointer sample)
{
  g_clear_pointer(&((CsSample *)sample)->timeline, g_array_unref);
}

CsSampler *
cs_sampler_new(CsQuality quality)
{
  CsSampler *sampler = g_new(CsSampler, 1);

  *sampler = (CsSampler){quality, g_array_new(FALSE, FALSE, sizeof(CsSample))};
  g_array_set_clear_func(sampler->samples, clear_sample);
  return sampler;
}

void
cs_sampler_free(CsSampler *sampler)
{
  g_array_unref(sampler->samples);
  g_free(sampler);
}

void
cs_sampler_begin_round(CsSampler *sampler)
{
  g_array_set_size(sampler->samples, sampler->n_finished);
  sampler->spent_seconds = 0;
}

static gboolean
is_whole_round(CsQuality quality, guint count, double seconds)
{
  const Rule *rule = &rules[quality];

  return count >= rule->most_samples || seconds >= rule->most_seconds ||
         (count >= rule->least_samples && seconds >= rule->least_seconds);
}

gboolean
cs_sampler_add(CsSampler *sampler, const CsSample *sample)
{
  GArray *samples = sampler->samples;

  /* A point never mixes timings: if the gate is given up, so are the samples taken with it. */
  if (samples->len > 0 && g_array_index(samples, CsSample, 0).timing != sample->timing) {
    g_array_set_size(samples, 0);
    sampler->n_finished = 0;
    sampler->spent_seconds = 0;
  }
  sampler->spent_seconds += sample->spent_seconds;
  g_array_append_vals(samples, sample, 1);
  if (sample->timeline)
    g_array_ref(sample->timeline);

  guint count = samples->len - sampler->n_finished;
  if (sampler->round_size > 0)
    return count < sampler->round_size;
  return !is_whole_round(sampler->quality, count, sampler->spent_seconds);
}

gboolean
cs_sampler_keep_preview(CsSampler *sampler, CsQuality quality)
{
  sampler->quality = quality;
  return is_whole_round(quality, sampler->round_size, sampler->spent_seconds);
}

CsPoint *
cs_sampler_end_round(CsSampler *sampler, const CsCase *key)
{
  GArray *samples = sampler->samples;

  sampler->round_size = samples->len - sampler->n_finished;
  sampler->n_finished = samples->len;
  return cs_point_new_from_samples(key, &g_array_index(samples, CsSample, 0), samples->len);
}
