#include "cs-lab.h"

#include "cs-curve-request.h"
#include "cs-worker.h"

/* After a control moves, large host copies wait this long in case it moves again. */
#define QUIET_DELAY (200 * G_TIME_SPAN_MILLISECOND)
#define HELD_QUIET_DELAY G_TIME_SPAN_SECOND
#define FINISH_TIMEOUT (2 * G_TIME_SPAN_SECOND)
#define ANSWER_WAIT (4 * G_TIME_SPAN_MILLISECOND)

struct _CsLab {
  GObject parent_instance;

  CsWorker *worker;
  CsRequest *request; /* the latest, until it finishes */
  guint epoch;
  double progress;
  CsLabState task; /* CS_LAB_IDLE for none */
  gboolean is_paused;
  gboolean is_continuous;
  gboolean is_held;
  gboolean is_yielding;

  CsSource *source;
  gboolean is_open;
  CsProvenance provenance;
  char *loss;
  CsResults *results;
  GArray *asked; /* of CsReading: results know only their cases, and these give them names */

  CsReading followed; /* with a reference to its `xs` */
  CsValues answered;
  gint64 answer_deadline; /* for the latest move of a control */
};

G_DEFINE_FINAL_TYPE(CsLab, cs_lab, G_TYPE_OBJECT)

static guint listed_signal;
static guint opened_signal;
static guint batch_done_signal;
static guint changed_signal;

static void
note_if_answered(CsLab *self, const CsValues *values)
{
  guint leading = cs_experiment_leading_series(self->followed.experiment);
  CsReading reading = self->followed;

  reading.values = *values;
  for (guint i = 0; i < CS_MAX_SERIES; i++)
    if (leading & CS_BIT(i) && !cs_reading_point(&reading, i))
      return;
  self->answered = *values;
}

/* Requests */

static gboolean
must_yield(CsLab *self)
{
  return self->is_yielding && cs_lab_can_measure(self);
}

static void
submit(CsLab *self, CsRequest *request)
{
  g_clear_pointer(&self->request, cs_request_unref);
  self->request = cs_request_ref(request);
  self->progress = 0;
  request->epoch = self->epoch;
  if (!must_yield(self))
    cs_worker_submit(self->worker, request);
}

static void
stop(CsLab *self)
{
  cs_worker_stop(self->worker);
  g_clear_pointer(&self->request, cs_request_unref);
}

/* Each curve is kept once, with its x at zero and every x that it was asked for at. */
static void
remember(CsLab *self, const CsReading *reading)
{
  CsReading curve = {reading->experiment, reading->values, .results = self->results};

  curve.values.of[curve.experiment->x_param] = 0;
  for (guint i = 0; i < self->asked->len; i++) {
    const CsReading *known = &g_array_index(self->asked, CsReading, i);

    if (known->experiment == curve.experiment &&
        memcmp(&known->values, &curve.values, sizeof curve.values) == 0)
      curve.xs = known->xs;
  }
  if (!curve.xs) {
    curve.xs = cs_numbers_new();
    g_array_append_val(self->asked, curve);
  }
  for (guint i = 0; i < reading->xs->len; i++)
    cs_numbers_insert((GArray *)curve.xs, cs_numbers_at(reading->xs, i));
}

static void
add_curves(CsLab *self, CsRequest *request, const CsReading *reading)
{
  g_autoptr(GArray) family = cs_experiment_family(reading->experiment);
  CsReading member = *reading;

  g_free(request->data);
  request->data = g_memdup2(&(CsReading){reading->experiment, reading->values}, sizeof *reading);
  remember(self, reading);
  for (guint i = 0; i < family->len; i++) {
    member.values.of[reading->experiment->family_param] = cs_numbers_at(family, i);
    remember(self, &member);
  }
  cs_request_add_curves(request, reading->experiment, &reading->values, reading->xs);
}

static void
measure(CsLab *self, GTimeSpan quiet_delay)
{
  if (self->is_open && !self->is_paused && self->task == CS_LAB_IDLE && !self->loss) {
    g_autoptr(CsRequest) request = cs_request_new(self->source);

    add_curves(self, request, &self->followed);
    request->previews_first = TRUE;
    request->is_continuous = self->is_continuous && !self->source->saved_run;
    request->quiet_time = g_get_monotonic_time() + quiet_delay;
    submit(self, request);
  }
  g_signal_emit(self, changed_signal, 0);
}

/* Results that are still on their way belong to the old epoch, and will be dropped. */
static void
forget_results(CsLab *self)
{
  cs_worker_stop(self->worker);
  g_hash_table_remove_all(self->results);
  g_array_set_size(self->asked, 0);
  self->task = CS_LAB_IDLE;
  self->epoch++;
}

/* Events */

static void
on_task_finished(CsLab *self, const CsHealth *health)
{
  CsLabState task = self->task;

  self->task = CS_LAB_IDLE;
  if (health)
    self->provenance.health = *health;
  if (task == CS_LAB_BATCH)
    g_signal_emit(self, batch_done_signal, 0);
  measure(self, 0);
}

static void
on_finished(CsLab *self, const CsEvent *event)
{
  /* Also from a request that was replaced or paused, since no other may follow it. */
  if (event->error && !self->loss && self->is_open && event->request->source == self->source)
    self->loss = g_strdup(event->error->message);

  if (event->request != self->request)
    return;
  g_clear_pointer(&self->request, cs_request_unref);
  if (!self->is_open) {
    self->is_open = !event->error;
    g_signal_emit(self, opened_signal, 0, event->error);
  } else if (self->task != CS_LAB_IDLE) {
    on_task_finished(self, event->health);
  }
}

static void
on_progress(CsLab *self, const CsEvent *event)
{
  const CsReading *asked = event->request->data;

  if (event->request->epoch != self->epoch)
    return;
  if (event->request == self->request)
    self->progress = event->fraction;
  if (event->point) {
    cs_results_add(self->results, event->point);
    if (asked && asked->experiment == self->followed.experiment)
      note_if_answered(self, &asked->values);
    note_if_answered(self, &self->followed.values);
  }
}

static void
on_event(const CsEvent *event, gpointer data)
{
  CsLab *self = data;

  switch (event->kind) {
  case CS_EVENT_DEVICES:
    g_signal_emit(self, listed_signal, 0, event->devices, event->error);
    break;
  case CS_EVENT_OPENED:
    self->provenance = *event->provenance;
    break;
  case CS_EVENT_PROGRESS:
    on_progress(self, event);
    break;
  case CS_EVENT_FINISHED:
    on_finished(self, event);
    break;
  }
  g_signal_emit(self, changed_signal, 0);
}

/* The object */

static void
cs_lab_finalize(GObject *object)
{
  CsLab *self = CS_LAB(object);

  g_warn_if_fail(self->worker == NULL);
  g_clear_pointer(&self->request, cs_request_unref);
  g_clear_pointer(&self->source, cs_source_unref);
  g_clear_pointer((GArray **)&self->followed.xs, g_array_unref);
  g_array_unref(self->asked);
  g_hash_table_unref(self->results);
  g_free(self->loss);
  G_OBJECT_CLASS(cs_lab_parent_class)->finalize(object);
}

static void
cs_lab_class_init(CsLabClass *class)
{
  G_OBJECT_CLASS(class)->finalize = cs_lab_finalize;
  listed_signal = g_signal_new("listed", CS_TYPE_LAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 2, G_TYPE_ARRAY, G_TYPE_ERROR);
  opened_signal = g_signal_new("opened", CS_TYPE_LAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_ERROR);
  batch_done_signal = g_signal_new("batch-done", CS_TYPE_LAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
  changed_signal =
      g_signal_new("changed", CS_TYPE_LAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
cs_lab_init(CsLab *self)
{
  self->task = CS_LAB_IDLE;
  self->asked = cs_readings_new();
  self->results = cs_results_new();
  self->worker = cs_worker_new(on_event, self);
}

CsLab *
cs_lab_new(void)
{
  CsLab *self = g_object_new(CS_TYPE_LAB, NULL);

  cs_worker_list_devices(self->worker);
  return self;
}

gboolean
cs_lab_finish(CsLab *self)
{
  return cs_worker_finish(g_steal_pointer(&self->worker), FINISH_TIMEOUT);
}

void
cs_lab_open(CsLab *self, CsSource *source)
{
  g_autoptr(CsRequest) request = cs_request_new(source);

  forget_results(self);
  g_clear_pointer(&self->loss, g_free);
  g_clear_pointer(&self->source, cs_source_unref);
  self->source = cs_source_ref(source);
  self->is_open = self->is_paused = FALSE;
  submit(self, request);
}

void
cs_lab_follow(CsLab *self, const CsReading *reading, gboolean has_moved)
{
  g_autoptr(GArray) xs_before = (GArray *)self->followed.xs;

  self->followed = (CsReading){reading->experiment, reading->values,
                               g_array_ref((GArray *)reading->xs), self->results};
  if (has_moved)
    self->answer_deadline = g_get_monotonic_time() + ANSWER_WAIT;
  else
    self->answered = reading->values;
  note_if_answered(self, &reading->values);
  measure(self, !has_moved ? 0 : self->is_held ? HELD_QUIET_DELAY : QUIET_DELAY);
}

void
cs_lab_await_answer(CsLab *self)
{
  int first = g_bit_nth_lsf(cs_experiment_leading_series(self->followed.experiment), -1);

  while (self->request && !must_yield(self) && !cs_reading_point(&self->followed, (guint)first))
    if (!cs_worker_await(self->worker, self->answer_deadline))
      break;
}

CsValues
cs_lab_get_answered(CsLab *self, const CsReading *reading)
{
  return reading->experiment == self->followed.experiment ? self->answered : reading->values;
}

void
cs_lab_set_paused(CsLab *self, gboolean is_paused)
{
  self->is_paused = is_paused;
  /* A source that is being opened has nothing to pause yet. */
  if (is_paused && self->is_open && self->task == CS_LAB_IDLE)
    stop(self);
  measure(self, 0);
}

void
cs_lab_set_continuous(CsLab *self, gboolean is_continuous)
{
  self->is_continuous = is_continuous;
  measure(self, 0);
}

void
cs_lab_set_yielding(CsLab *self, gboolean is_yielding)
{
  gboolean has_yielded = must_yield(self);

  self->is_yielding = is_yielding;
  if (must_yield(self)) {
    self->task = CS_LAB_IDLE;
    stop(self);
  } else if (has_yielded && self->request) {
    cs_worker_submit(self->worker, self->request);
  }
  measure(self, 0);
}

void
cs_lab_set_held(CsLab *self, gboolean is_held)
{
  if (is_held == self->is_held)
    return;
  self->is_held = is_held;
  if (self->request)
    measure(self, is_held ? HELD_QUIET_DELAY : 0);
}

void
cs_lab_measure_again(CsLab *self)
{
  if (self->loss)
    return;
  if (self->is_open)
    forget_results(self);
  cs_lab_set_paused(self, FALSE);
}

static void
start_task(CsLab *self, CsLabState task, CsRequest *request)
{
  self->task = task;
  submit(self, request);
  g_signal_emit(self, changed_signal, 0);
}

void
cs_lab_start_batch(CsLab *self, const GArray *readings)
{
  g_return_if_fail(self->is_open);

  g_autoptr(CsRequest) request = cs_request_new(self->source);
  for (guint i = 0; i < readings->len; i++)
    add_curves(self, request, &g_array_index(readings, CsReading, i));
  start_task(self, CS_LAB_BATCH, request);
}

void
cs_lab_start_plan(CsLab *self, const CsRun *plan)
{
  g_return_if_fail(self->is_open);

  g_autoptr(CsRequest) request = cs_request_new(self->source);

  for (guint i = 0; i < plan->rows->len; i++)
    g_array_append_val(request->cases, cs_run_row(plan, i)->key);
  start_task(self, CS_LAB_BATCH, request);
}

void
cs_lab_start_check(CsLab *self)
{
  if (self->task != CS_LAB_IDLE || !cs_lab_can_measure(self))
    return;

  g_autoptr(CsRequest) request = cs_request_new(self->source);
  request->is_check = TRUE;
  start_task(self, CS_LAB_CHECKING, request);
}

void
cs_lab_cancel(CsLab *self, CsLabState task)
{
  if (self->task != task)
    return;
  self->task = CS_LAB_IDLE;
  stop(self);
  measure(self, 0);
}

CsLabState
cs_lab_get_state(CsLab *self)
{
  if (self->task != CS_LAB_IDLE)
    return self->task;
  if (self->loss)
    return CS_LAB_LOST;
  if (must_yield(self))
    return CS_LAB_YIELDING;
  if (self->is_paused)
    return CS_LAB_PAUSED;
  if (!self->is_open)
    return CS_LAB_OPENING;
  if (!self->request)
    return CS_LAB_IDLE;
  return self->request->is_continuous && self->progress >= 1 ? CS_LAB_REPEATING : CS_LAB_MEASURING;
}

double
cs_lab_get_progress(CsLab *self)
{
  return self->progress;
}

const CsProvenance *
cs_lab_get_provenance(CsLab *self)
{
  return self->is_open ? &self->provenance : NULL;
}

CsConnection *
cs_lab_get_connection(CsLab *self)
{
  return self->source ? self->source->connection : NULL;
}

const CsRun *
cs_lab_get_saved_run(CsLab *self)
{
  return self->is_open ? self->source->saved_run : NULL;
}

CsResults *
cs_lab_get_results(CsLab *self)
{
  return self->results;
}

const char *
cs_lab_get_loss(CsLab *self)
{
  return self->loss;
}

gboolean
cs_lab_can_measure(CsLab *self)
{
  return self->is_open && !self->provenance.is_recorded && !self->loss;
}

CsRun *
cs_lab_copy_all(CsLab *self)
{
  if (self->source->saved_run)
    return cs_run_copy(self->source->saved_run);
  return cs_readings_to_run((const CsReading *)self->asked->data, self->asked->len,
                            &self->provenance);
}
