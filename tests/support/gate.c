#include "gate.h"

static void
make_case(guint series, const CsValues *values, CsCase *key)
{
  key->n = key->bytes = values->of[N];
  if (series == KERNEL)
    key->block_size = (guint32)values->of[BLOCK_SIZE];
}

const CsExperiment toy = {
    .id = "toy",
    .params = {{"n", .initial = 8, .min = 1, .slider_max = 256, .max = CS_GI,
                .steps_per_octave = 1},
               CS_BLOCK_SIZE_PARAM(NULL)},
    .series = {{"copy", .base = {"c", .memory = CS_MEMORY_PINNED}}, {"kernel", .base = {"k"}}},
    .panels = {{"Curves"}},
    .brief = {.cards = {{KERNEL}}, .n_cards = 1},
    .make_case = make_case,
};

static gboolean
gate_open(CsSource *source, CsProvenance *provenance, GError **error)
{
  Gate *gate = (Gate *)source;

  g_assert_true(g_thread_self() != gate->owner);
  if (gate->fails_to_open) {
    g_set_error_literal(error, CS_GPU_ERROR, CS_GPU_ERROR_UNAVAILABLE, "will not open");
    return FALSE;
  }
  *provenance = (CsProvenance){.device.name = "Gate"};
  g_atomic_int_inc(&gate->n_opened);
  return TRUE;
}

/* Returns whether it had to wait for its permit. */
static gboolean
gate_pass(Gate *gate, const CsCase *key, CsQuality quality)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&gate->mutex);
  gboolean is_held = gate->is_holding = gate->permits == 0;

  g_string_append_printf(gate->log, "%s%" G_GUINT64_FORMAT "%s ", key->operation, key->n,
                         quality == CS_QUALITY_PREVIEW ? "?" : "");
  g_atomic_int_inc(&gate->n_asked);
  while (gate->permits == 0)
    g_cond_wait(&gate->changed, &gate->mutex);
  gate->permits--;
  return is_held;
}

/* A point's `samples` tell which answer it was, counted from 1. */
static CsPoint *
gate_answer(CsSource *source, const CsCase *key, CsSampler *sampler, const CsWatch *watch)
{
  Gate *gate = (Gate *)source;

  g_assert_true(g_thread_self() != gate->owner);
  if (gate_pass(gate, key, sampler->quality) && !watch->proceed(0, watch->data))
    return NULL;
  if (key->n == gate->endless_n) {
    while (watch->proceed(0.5, watch->data))
      g_thread_yield();
    return NULL;
  }

  if (key->n == gate->slow_n) {
    cs_sampler_begin_round(sampler);
    while (cs_sampler_add(sampler, &(CsSample){10e-3, .spent_seconds = 10e-3}))
      continue;
    return cs_sampler_end_round(sampler, key);
  }

  CsPoint *point = cs_point_new(key);
  point->state = key->n == gate->gap_n ? CS_POINT_GAP : CS_POINT_OK;
  point->samples = (guint)g_atomic_int_get(&gate->n_asked);
  return point;
}

static void
gate_close(CsSource *source)
{
  Gate *gate = (Gate *)source;

  g_assert_true(g_thread_self() != gate->owner);
  g_atomic_int_inc(&gate->n_closed);
}

static void
gate_reserve(CsSource *source, const CsCase *key)
{
  g_atomic_int_set(&((Gate *)source)->reserved_n, (int)key->n);
  g_atomic_int_inc(&((Gate *)source)->n_reserved);
}

static void
gate_rest(CsSource *source)
{
  g_atomic_int_inc(&((Gate *)source)->n_rests);
}

static void
gate_finalize(CsSource *source)
{
  Gate *gate = (Gate *)source;

  g_string_free(gate->log, TRUE);
  g_cond_clear(&gate->changed);
  g_mutex_clear(&gate->mutex);
}

Gate *
gate_new(void)
{
  static const CsSourceClass class = {
      gate_open, gate_answer, gate_close, gate_finalize, .reserve = gate_reserve, gate_rest};
  Gate *gate = cs_source_new(&class, sizeof *gate);

  gate->owner = g_thread_self();
  gate->permits = UNLIMITED;
  gate->log = g_string_new(NULL);
  g_mutex_init(&gate->mutex);
  g_cond_init(&gate->changed);
  return gate;
}

void
gate_permit(Gate *gate, int permits)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&gate->mutex);

  gate->permits = permits;
  gate->is_holding = gate->is_holding && permits == 0;
  g_cond_broadcast(&gate->changed);
}

gboolean
gate_is_holding(Gate *gate)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&gate->mutex);

  return gate->is_holding;
}

int
gate_count_asked(Gate *gate)
{
  return g_atomic_int_get(&gate->n_asked);
}

char *
gate_take_log(Gate *gate)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&gate->mutex);
  char *log = g_strchomp(g_strdup(gate->log->str));

  g_string_truncate(gate->log, 0);
  return log;
}
