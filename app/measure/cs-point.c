#include "cs-point.h"

#include <glib/gi18n.h>
#include <math.h>

#define LEAST_DIFFERENCE 1.02

/* With fewer samples the quartiles say nothing of the noise, so it is taken to be large. */
#define SAMPLES_FOR_SPREAD 3
#define LEAST_UNSPREAD_DIFFERENCE 1.25

/* Far beyond anything measurable. */
#define MIN_SECONDS 1e-15
#define MAX_SECONDS 1e9
#define MAX_RATE 1e18

const char *const cs_point_state_ids[] = {"ok", "gap", "failed", NULL};

CsPoint *
cs_point_new(const CsCase *key)
{
  CsPoint *point = g_atomic_rc_box_new0(CsPoint);

  point->key = *key;
  point->timing = key->timing;
  return point;
}

static const char *
timing_note(const CsCase *key, CsTiming taken, gboolean gate_timed_out)
{
  if (taken == CS_TIMING_UNSYNCHRONIZED)
    return N_("wrong on purpose: the timer stops before the work is done");
  if (taken == key->timing)
    return NULL;
  if (key->memory == CS_MEMORY_PAGEABLE)
    return N_("timed without the gate: pageable copies cannot be queued");
  if (gate_timed_out)
    return N_("timed without the gate: it kept timing out, as on a busy host");
  return N_("timed without the gate: launches block here, or kernels cannot run");
}

static double
find_end(const GArray *timeline)
{
  double end = 0;

  for (guint i = 0; timeline && i < timeline->len; i++)
    end = MAX(end, g_array_index(timeline, CsInterval, i).end_seconds);
  return end;
}

/* Timelines cannot be averaged, so the one nearest to the median length stands for all. */
static GArray *
choose_timeline(const CsSample *samples, guint count)
{
  g_autofree double *ends = g_new(double, count);
  GArray *chosen = samples[0].timeline;

  for (guint i = 0; i < count; i++)
    ends[i] = find_end(samples[i].timeline);

  double median = cs_quartiles(ends, count).median;
  for (guint i = 1; i < count; i++)
    if (fabs(find_end(samples[i].timeline) - median) < fabs(find_end(chosen) - median))
      chosen = samples[i].timeline;
  return chosen;
}

CsPoint *
cs_point_new_from_samples(const CsCase *key, const CsSample *samples, guint count)
{
  CsPoint *point = cs_point_new(key);
  g_autofree double *values = g_new(double, count);

  for (guint i = 0; i < count; i++)
    values[i] = samples[i].seconds;
  point->seconds = cs_quartiles(values, count);

  for (guint part = 0; part < CS_MAX_PARTS; part++) {
    for (guint i = 0; i < count; i++)
      values[i] = samples[i].parts[part];
    point->parts[part] = cs_quartiles(values, count).median;
  }
  if (samples[0].timeline)
    point->timeline = g_array_ref(choose_timeline(samples, count));
  point->samples = count;
  point->timing = samples[0].timing;
  point->note = g_strdup(timing_note(key, point->timing, samples[0].gate_timed_out));
  return point;
}

CsPoint *
cs_point_new_from_error(const CsCase *key, const GError *error)
{
  static const struct {
    CsGpuError code;
    CsPointState state;
    const char *note;
  } kinds[] = {
      {CS_GPU_ERROR_DEVICE_MEMORY, CS_POINT_GAP, N_("not enough device memory")},
      {CS_GPU_ERROR_HOST_MEMORY, CS_POINT_GAP, N_("not enough host memory")},
      {CS_GPU_ERROR_FILE, CS_POINT_GAP, N_("no room for a temporary file")},
      {CS_GPU_ERROR_UNSUPPORTED, CS_POINT_GAP, N_("the GPU cannot run this case")},
      {CS_GPU_ERROR_OLD_CUDA, CS_POINT_GAP, N_("needs a newer CUDA toolkit or driver")},
      {CS_GPU_ERROR_VERIFICATION, CS_POINT_FAILED, N_("verification failed")},
      {CS_GPU_ERROR_LOST, CS_POINT_FAILED, N_("the GPU stopped working")},
      {CS_GPU_ERROR_FAILED, CS_POINT_FAILED, N_("the measurement failed")},
  };
  CsPoint *point = cs_point_new(key);
  gsize i = 0;

  while (i + 1 < G_N_ELEMENTS(kinds) && !g_error_matches(error, CS_GPU_ERROR, (int)kinds[i].code))
    i++;
  point->state = kinds[i].state;
  point->note = g_strdup(kinds[i].note);
  point->message = g_strdup(error->message);
  return point;
}

CsPoint *
cs_point_ref(CsPoint *point)
{
  return g_atomic_rc_box_acquire(point);
}

static void
clear_point(gpointer data)
{
  CsPoint *point = data;

  g_clear_pointer(&point->timeline, g_array_unref);
  g_free(point->note);
  g_free(point->message);
}

void
cs_point_unref(CsPoint *point)
{
  g_atomic_rc_box_release_full(point, clear_point);
}

gboolean
cs_point_has_value(const CsPoint *point)
{
  return point && point->state == CS_POINT_OK;
}

gboolean
cs_point_is_plausible(const CsPoint *point)
{
  const CsQuartiles *seconds = &point->seconds;
  double rate = point->sizeless_bytes_per_second;

  if (!cs_point_has_value(point))
    return TRUE;
  /* No case of ours has that key, so only references can hold a point without a time. */
  if (rate > 0)
    return rate >= 1 && rate <= MAX_RATE && point->key.n == 0 && point->key.bytes == 0 &&
           seconds->median == 0;
  return seconds->q1 >= MIN_SECONDS && seconds->q1 <= seconds->median &&
         seconds->median <= seconds->q3 && MAX(seconds->q3, point->total_seconds) <= MAX_SECONDS;
}

double
cs_point_rate(const CsPoint *point)
{
  return point->seconds.median > 0 ? (double)point->key.bytes / point->seconds.median
                                   : point->sizeless_bytes_per_second;
}

double
cs_point_total_seconds(const CsPoint *point)
{
  return point->total_seconds > 0 ? point->total_seconds : point->samples * point->seconds.median;
}

double
cs_point_part_share(const CsPoint *point, guint part)
{
  double total = 0;

  for (guint i = 0; i < CS_MAX_PARTS; i++)
    total += point->parts[i];
  return total > 0 ? point->parts[part] / total : 0;
}

guint
cs_point_longest_part(const CsPoint *point)
{
  guint longest = 0;

  for (guint i = 0; i < CS_MAX_PARTS; i++)
    if (point->parts[i] > point->parts[longest])
      longest = i;
  return longest;
}

double
cs_point_timeline_seconds(const CsPoint *point)
{
  return cs_point_has_value(point) ? find_end(point->timeline) : 0;
}

const char *
cs_point_explain(const CsPoint *point)
{
  if (point->message)
    return point->message;
  return point->note ? _(point->note) : NULL;
}

gboolean
cs_points_differ(const CsPoint *a, const CsPoint *b)
{
  const CsQuartiles *fast = a->seconds.median < b->seconds.median ? &a->seconds : &b->seconds;
  const CsQuartiles *slow = fast == &a->seconds ? &b->seconds : &a->seconds;
  double least = MIN(a->samples, b->samples) < SAMPLES_FOR_SPREAD ? LEAST_UNSPREAD_DIFFERENCE
                                                                  : LEAST_DIFFERENCE;

  return fast->q3 < slow->q1 && fast->median * least < slow->median;
}

gboolean
cs_points_tie(const CsPoint *a, const CsPoint *b)
{
  return MAX(a->seconds.median, b->seconds.median) <=
         LEAST_DIFFERENCE * MIN(a->seconds.median, b->seconds.median);
}

const char *
cs_timing_describe(CsTiming timing)
{
  static const char *const phrases[] = {
      [CS_TIMING_PER_CALL] = N_("per call"),
      [CS_TIMING_QUEUED] = N_("queued"),
      [CS_TIMING_EVENTS] = N_("ungated events"),
      [CS_TIMING_UNSYNCHRONIZED] = N_("unsynchronised"),
      [CS_TIMING_CPU] = N_("host clock"),
      [CS_TIMING_COLD_CACHE] = N_("cold cache"),
      [CS_TIMING_PROFILER] = N_("profiler"),
      [CS_TIMING_IN_CALL] = N_("in the call"),
      [CS_TIMING_UNSTATED] = N_("timing not stated"),
  };

  return _(phrases[timing]);
}

CsResults *
cs_results_new(void)
{
  return g_hash_table_new_full(cs_case_hash, cs_case_equal, NULL, (GDestroyNotify)cs_point_unref);
}

void
cs_results_add(CsResults *results, CsPoint *point)
{
  g_hash_table_replace(results, &point->key, cs_point_ref(point));
}

CsPoint *
cs_results_find(CsResults *results, const CsCase *key)
{
  return g_hash_table_lookup(results, key);
}
