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

#define PROGRESS_INTERVAL (50 * G_TIME_SPAN_MILLISECOND)

/* Painting slows the calls that are being timed. So Continuous delivers a round at once, unless it
 * takes long, and then rests while the window paints. */
#define CONTINUOUS_HOLD (200 * G_TIME_SPAN_MILLISECOND)
#define CONTINUOUS_REST (50 * G_TIME_SPAN_MILLISECOND)

typedef enum {
  UNSEEN,
  GLANCED,
  SETTLED,
} Level;

typedef struct {
  const CsJob *job;
  const CsRequest *request;
  guint steps_done; /* each case has one step for each level */
  guint n_steps;
  gboolean has_grace;
  gint64 grace_end;
  gint64 last_progress_time;
} State;

GHashTable *
cs_job_progress_new(void)
{
  return g_hash_table_new_full(cs_case_hash, cs_case_equal, g_free, NULL);
}

static Level
level_of(const State *state, const CsCase *key)
{
  return GPOINTER_TO_UINT(g_hash_table_lookup(state->job->progress, key));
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

/* Returns NULL if it was stopped. */
static CsPoint *
answer(State *state, const CsCase *key, Level level)
{
  CsSource *source = state->request->source;
  CsQuality quality = level == GLANCED ? CS_QUALITY_GLANCE : state->request->quality;
  CsPoint *point = source->class->answer(source, key, quality, &(CsWatch){on_proceed, state});

  if (!point)
    return NULL;
  /* Asking again would not improve a point that is recorded, missing, or too slow to repeat. */
  double seconds = point->seconds.median;
  if (source->recording || !cs_point_has_value(point) ||
      cs_samples_suffice(state->request->quality, &seconds, 1, seconds))
    level = SETTLED;
  state->steps_done += level - level_of(state, key);
  g_hash_table_replace(state->job->progress, g_memdup2(key, sizeof *key), GUINT_TO_POINTER(level));
  return point;
}

static gboolean
must_wait(const State *state, const CsCase *key)
{
  gboolean is_heavy = state->has_grace
                          ? key->memory == CS_MEMORY_PAGEABLE && key->bytes > HEAVY_FOCUS_BYTES
                          : key->memory != CS_MEMORY_NONE && key->bytes > HEAVY_BYTES;

  return is_heavy && !state->request->source->recording &&
         g_get_monotonic_time() < state->request->quiet_time;
}

static gboolean
are_alike(const CsCase *a, const CsCase *b)
{
  return a->memory == b->memory && g_str_equal(a->operation, b->operation);
}

/* Cases that come in ascending order would pin a larger buffer again and again. */
static void
reserve_ahead(const State *state, const GArray *cases, guint first)
{
  CsSource *source = state->request->source;
  const CsCase *key = &g_array_index(cases, CsCase, first);
  const CsCase *end = &g_array_index(cases, CsCase, cases->len);
  const CsCase *largest = key;

  if (!source->class->reserve || state->request->glances_first ||
      (first > 0 && are_alike(key - 1, key)))
    return;
  for (const CsCase *next = key; next < end && are_alike(next, key); next++)
    if (next->bytes > largest->bytes && next->bytes <= MAX_RESERVED_BYTES)
      largest = next;
  if (largest != key)
    source->class->reserve(source, largest);
}

/* Returns whether a case was put off. */
static gboolean
answer_those_ready(State *state, const GArray *cases, Level level)
{
  gboolean put_off = FALSE;

  for (guint i = 0; i < cases->len && goes_on(state); i++) {
    const CsCase *key = &g_array_index(cases, CsCase, i);

    if (level_of(state, key) >= level)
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
raise_to(State *state, const GArray *cases, Level level)
{
  while (answer_those_ready(state, cases, level))
    state->job->sleep_until(state->request->quiet_time, state->job->data);
}

static void
count_steps(State *state, GHashTable *seen, const GArray *cases)
{
  for (guint i = 0; i < cases->len; i++) {
    CsCase *key = &g_array_index(cases, CsCase, i);

    if (g_hash_table_add(seen, key))
      state->n_steps += SETTLED - level_of(state, key);
  }
}

static void
repeat_round(State *state)
{
  const GArray *focus = state->request->focus;
  gint64 hold_end = g_get_monotonic_time() + CONTINUOUS_HOLD;
  GQueue held = G_QUEUE_INIT;

  for (guint i = 0; i < focus->len; i++) {
    CsPoint *point =
        goes_on(state) ? answer(state, &g_array_index(focus, CsCase, i), SETTLED) : NULL;

    if (point)
      g_queue_push_tail(&held, point);
    while (held.length > 0 && (i + 1 == focus->len || g_get_monotonic_time() > hold_end))
      deliver(state, g_queue_pop_head(&held), 0);
  }
}

static void
repeat_focus(State *state)
{
  state->request->source->may_wait = TRUE;
  while (goes_on(state)) {
    repeat_round(state);
    state->job->sleep_until(g_get_monotonic_time() + CONTINUOUS_REST, state->job->data);
  }
}

void
cs_job_run(const CsJob *job)
{
  const CsRequest *request = job->request;
  g_autoptr(GHashTable) seen = g_hash_table_new(cs_case_hash, cs_case_equal);
  State state = {job, request};

  count_steps(&state, seen, request->focus);
  count_steps(&state, seen, request->cases);

  /* Someone who is watching the curve wants it soon. */
  request->source->may_wait = !request->glances_first;
  if (request->glances_first) {
    state.has_grace = TRUE;
    answer_those_ready(&state, request->focus, GLANCED);
    state.has_grace = FALSE;
    raise_to(&state, request->focus, GLANCED);
    raise_to(&state, request->cases, GLANCED);
  }
  raise_to(&state, request->focus, SETTLED);
  raise_to(&state, request->cases, SETTLED);
  if (request->is_continuous)
    repeat_focus(&state);
}

CsHealth *
cs_job_check(const CsJob *job)
{
  CsSource *source = job->request->source;
  g_autofree CsHealth *health = g_new0(CsHealth, 1);
  State state = {job, job->request, .n_steps = 1};

  source->may_wait = FALSE;
  if (!source->class->check ||
      !source->class->check(source, &(CsWatch){on_proceed, &state}, health))
    return NULL;
  return g_steal_pointer(&health);
}
