#include "cs-job.h"

/* A superseded request goes on with its focus for this long, or nothing would move during a drag.
 */
#define GRACE_TIME (100 * G_TIME_SPAN_MILLISECOND)

/* Host copies beyond this take long enough to be felt, so they wait until the controls are still.
 */
#define HEAVY_BYTES ((guint64)8 << 20)

/* The focus goes ahead regardless, unless it is a pageable copy beyond this. Those take several
 * frames, and cannot be stopped. */
#define HEAVY_FOCUS_BYTES ((guint64)16 << 20)

/* Reserving cannot be stopped, so it stays short. */
#define MAX_RESERVED_BYTES ((guint64)256 << 20)

/* A list in ascending order is gone through this many times in a round, so that neighbouring sizes
 * do not share a slow spell. The window's lists are in such an order already. */
#define PASSES 3

#define PROGRESS_INTERVAL (50 * G_TIME_SPAN_MILLISECOND)

/* Painting slows the calls that are being timed. So Continuous delivers all its points at once,
 * unless they take long, and then rests while the window paints. */
#define CONTINUOUS_HOLD (200 * G_TIME_SPAN_MILLISECOND)
#define CONTINUOUS_REST (50 * G_TIME_SPAN_MILLISECOND)

/* A case's level is 0 at first, PREVIEWED after a preview, and one more after each round. */
#define PREVIEWED 1

typedef struct {
  guint level;
  CsSampler *sampler; /* between its first round and its last */
} Progress;

typedef struct {
  const CsJob *job;
  const CsRequest *request;
  guint last_level;
  GHashTable *reserved; /* the operations that have their buffers, with each kind of memory */
  guint steps_done;     /* each case has one step for each level */
  guint n_steps;
  gboolean has_grace;
  gint64 grace_end;
  gint64 last_progress_time;
} State;

static void
free_progress(gpointer progress)
{
  g_clear_pointer(&((Progress *)progress)->sampler, cs_sampler_free);
  g_free(progress);
}

GHashTable *
cs_job_progress_new(void)
{
  return g_hash_table_new_full(cs_case_hash, cs_case_equal, g_free, free_progress);
}

static Progress *
progress_of(const State *state, const CsCase *key)
{
  Progress *progress = g_hash_table_lookup(state->job->progress, key);

  if (!progress) {
    progress = g_new0(Progress, 1);
    g_hash_table_insert(state->job->progress, g_memdup2(key, sizeof *key), progress);
  }
  return progress;
}

static gboolean
is_wanted(State *state)
{
  if (!g_cancellable_is_cancelled(state->request->cancellable))
    return TRUE;
  if (!state->has_grace || state->job->is_stopped(state->job->data))
    return FALSE;
  if (state->grace_end == 0)
    state->grace_end = g_get_monotonic_time() + GRACE_TIME;
  return g_get_monotonic_time() < state->grace_end;
}

static gboolean
goes_on(State *state)
{
  return !state->request->source->loss && is_wanted(state);
}

static void
deliver(State *state, CsPoint *point, double share_of_step)
{
  double fraction = state->n_steps > 0 ? (state->steps_done + share_of_step) / state->n_steps : 1;

  state->last_progress_time = g_get_monotonic_time();
  state->job->deliver(point, MIN(fraction, 1), state->job->data);
}

static gboolean
on_proceed(double fraction, gpointer data)
{
  State *state = data;

  if (fraction > 0 && g_get_monotonic_time() - state->last_progress_time >= PROGRESS_INTERVAL)
    deliver(state, NULL, fraction);
  return is_wanted(state);
}

/* Takes the preview or the round that brings a case to `level`. Returns NULL if it was stopped. */
static CsPoint *
answer(State *state, const CsCase *key, guint level)
{
  CsSource *source = state->request->source;
  CsQuality quality = state->request->quality;
  Progress *progress = progress_of(state, key);

  if (!progress->sampler)
    progress->sampler = cs_sampler_new(level == PREVIEWED ? CS_QUALITY_PREVIEW : quality);

  CsPoint *point =
      source->class->answer(source, key, progress->sampler, &(CsWatch){on_proceed, state});
  if (point) {
    /* Asking again would not improve a point that is recorded, missing, or too slow to repeat. */
    if (source->saved_run || !cs_point_has_value(point) ||
        cs_quality_count_rounds(quality, point->seconds.median) == 1)
      level = state->last_level;
    else if (level == PREVIEWED && cs_sampler_keep_preview(progress->sampler, quality))
      level++;
    state->steps_done += level - progress->level;
    progress->level = level;
  }
  if (progress->level <= PREVIEWED || progress->level == state->last_level)
    g_clear_pointer(&progress->sampler, cs_sampler_free);
  return point;
}

static gboolean
is_heavy(const CsCase *key)
{
  return key->memory != CS_MEMORY_NONE && key->bytes > HEAVY_BYTES;
}

static gboolean
must_wait(const State *state, const CsCase *key)
{
  gboolean is_felt = state->has_grace
                         ? key->memory == CS_MEMORY_PAGEABLE && key->bytes > HEAVY_FOCUS_BYTES
                         : is_heavy(key);

  return is_felt && !state->request->source->saved_run &&
         g_get_monotonic_time() < state->request->quiet_time;
}

static gboolean
are_alike(const CsCase *a, const CsCase *b)
{
  return a->memory == b->memory && g_str_equal(a->operation, b->operation);
}

/* Cases that come in ascending order would pin a larger buffer again and again. The window draws
 * its light cases first. */
static void
reserve_ahead(const State *state, const GArray *cases, guint first)
{
  CsSource *source = state->request->source;
  const CsCase *key = &g_array_index(cases, CsCase, first);
  const CsCase *end = &g_array_index(cases, CsCase, cases->len);
  const CsCase *largest = key;

  if (!source->class->reserve || cases == state->request->focus ||
      (state->request->previews_first && !is_heavy(key)) ||
      !g_hash_table_add(state->reserved, g_strdup_printf("%s %d", key->operation, key->memory)))
    return;
  for (const CsCase *next = key; next < end; next++)
    if (are_alike(next, key) && next->bytes > largest->bytes && next->bytes <= MAX_RESERVED_BYTES)
      largest = next;
  if (largest != key)
    source->class->reserve(source, largest);
}

/* Returns whether a case was put off. */
static gboolean
answer_pass(State *state, const GArray *cases, guint first, guint stride, guint level)
{
  gboolean put_off = FALSE;

  for (guint i = first; i < cases->len && goes_on(state); i += stride) {
    const CsCase *key = &g_array_index(cases, CsCase, i);

    if (progress_of(state, key)->level >= level)
      continue;
    if (must_wait(state, key)) {
      put_off = TRUE;
      continue;
    }

    reserve_ahead(state, cases, i);
    CsPoint *point = answer(state, key, level);
    if (point)
      deliver(state, point, 0);
  }
  return put_off;
}

static void
raise_to(State *state, const GArray *cases, guint level)
{
  guint passes = state->request->previews_first ? 1 : PASSES;

  for (guint pass = 0; pass < passes; pass++)
    while (answer_pass(state, cases, pass, passes, level))
      state->job->sleep_until(state->request->quiet_time, state->job->data);
}

static void
count_steps(State *state, GHashTable *seen, const GArray *cases)
{
  for (guint i = 0; i < cases->len; i++) {
    CsCase *key = &g_array_index(cases, CsCase, i);

    if (g_hash_table_add(seen, key))
      state->n_steps += state->last_level - MIN(progress_of(state, key)->level, state->last_level);
  }
}

/* Measures the focus afresh, and delivers only points that have all their rounds. */
static void
renew_focus(State *state)
{
  const GArray *focus = state->request->focus;
  gint64 hold_end = g_get_monotonic_time() + CONTINUOUS_HOLD;
  GQueue held = G_QUEUE_INIT;

  for (guint i = 0; i < focus->len; i++)
    progress_of(state, &g_array_index(focus, CsCase, i))->level = PREVIEWED;
  for (guint level = PREVIEWED + 1; level <= state->last_level; level++) {
    for (guint i = 0; i < focus->len && goes_on(state); i++) {
      const CsCase *key = &g_array_index(focus, CsCase, i);
      const Progress *progress = progress_of(state, key);
      g_autoptr(CsPoint) point = progress->level < level ? answer(state, key, level) : NULL;

      if (point && progress->level == state->last_level)
        g_queue_push_tail(&held, g_steal_pointer(&point));
      while (held.length > 0 && g_get_monotonic_time() > hold_end)
        deliver(state, g_queue_pop_head(&held), 0);
    }
  }
  while (held.length > 0)
    deliver(state, g_queue_pop_head(&held), 0);
}

void
cs_job_run(const CsJob *job)
{
  const CsRequest *request = job->request;
  g_autoptr(GHashTable) seen = g_hash_table_new(cs_case_hash, cs_case_equal);
  g_autoptr(GHashTable) reserved = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  State state = {job, request, PREVIEWED + cs_quality_count_rounds(request->quality, 0), reserved};

  count_steps(&state, seen, request->focus);
  count_steps(&state, seen, request->cases);

  if (request->previews_first) {
    state.has_grace = TRUE;
    answer_pass(&state, request->focus, 0, 1, PREVIEWED);
    state.has_grace = FALSE;
    raise_to(&state, request->focus, PREVIEWED);
    raise_to(&state, request->cases, PREVIEWED);
  }
  for (guint level = PREVIEWED + 1; level <= state.last_level; level++) {
    raise_to(&state, request->focus, level);
    raise_to(&state, request->cases, level);
  }
  while (request->is_continuous && goes_on(&state)) {
    renew_focus(&state);
    job->sleep_until(g_get_monotonic_time() + CONTINUOUS_REST, job->data);
  }
}

CsHealth *
cs_job_check(const CsJob *job)
{
  CsSource *source = job->request->source;
  g_autofree CsHealth *health = g_new0(CsHealth, 1);
  State state = {job, job->request, .n_steps = 1};

  if (!source->class->check ||
      !source->class->check(source, &(CsWatch){on_proceed, &state}, health))
    return NULL;
  return g_steal_pointer(&health);
}
