/* The session's source and requests. */
#include "cs-session-private.h"

/* After a control moves, large host copies wait this long in case it moves again. */
#define QUIET_DELAY (200 * G_TIME_SPAN_MILLISECOND)
#define HELD_QUIET_DELAY G_TIME_SPAN_SECOND
#define FINISH_TIMEOUT (2 * G_TIME_SPAN_SECOND)
#define ANSWER_WAIT (4 * G_TIME_SPAN_MILLISECOND)

G_DEFINE_FINAL_TYPE(CsSession, cs_session, G_TYPE_OBJECT)

static guint reset_signal;
static guint changed_signal;
static guint opened_signal;
static guint surveyed_signal;

static void
note_if_answered(CsSession *self, const CsValues *values)
{
  const CsReadoutSpec *readouts = self->reading.experiment->readouts;
  CsReading reading = self->reading;

  reading.values = *values;
  for (guint i = 0; i < CS_MAX_READOUTS && readouts[i].label; i++)
    if (!cs_reading_point(&reading, readouts[i].series))
      return;
  self->answered = *values;
}

/* Requests */

void
cs_session_submit(CsSession *self, CsRequest *request)
{
  g_clear_pointer(&self->request, cs_request_unref);
  self->request = cs_request_ref(request);
  self->progress = 0;
  request->epoch = self->epoch;
  cs_worker_submit(self->worker, request);
}

void
cs_session_measure(CsSession *self, GTimeSpan quiet_delay)
{
  cs_session_update_xs(self);
  note_if_answered(self, &self->reading.values);

  if (self->reading.provenance && !self->is_paused && !self->errand && !self->loss) {
    g_autoptr(CsRequest) request = cs_request_new(self->source);

    cs_history_add(self->history, &self->reading);

    cs_request_add_curves(request, self->reading.experiment, &self->reading.values, self->xs);
    request->glances_first = TRUE;
    request->is_continuous = self->is_continuous && !cs_session_get_recording(self);
    request->quiet_time = g_get_monotonic_time() + quiet_delay;
    cs_session_submit(self, request);
  }
  g_signal_emit(self, changed_signal, 0);
}

static void
reset(CsSession *self)
{
  cs_session_update_stops(self);
  cs_session_update_xs(self);
  self->answered = self->reading.values;
  g_signal_emit(self, reset_signal, 0);
  cs_session_measure(self, 0);
}

/* Results that are still on their way belong to the old epoch, and will be dropped. */
static void
forget_results(CsSession *self)
{
  cs_worker_stop(self->worker);
  g_hash_table_remove_all(self->reading.results);
  cs_history_clear(self->history);
  self->errand = CS_ERRAND_NONE;
  self->epoch++;
}

static void
open_source(CsSession *self, guint index, const char *fallback_reason)
{
  forget_results(self);
  g_free(self->fallback_reason);
  self->fallback_reason = g_strdup(fallback_reason);
  g_clear_pointer(&self->loss, g_free);
  self->reading.provenance = NULL;
  self->source_index = index;
  g_clear_pointer(&self->source, cs_source_unref);
  self->source = index < self->devices->len
                     ? cs_device_source_new((int)index)
                     : cs_source_ref(self->recordings->pdata[index - self->devices->len]);

  g_autoptr(CsRequest) request = cs_request_new(self->source);
  cs_session_submit(self, request);
  reset(self);
}

static void
on_open_finished(CsSession *self, const GError *error)
{
  if (error && self->source_index < self->devices->len) {
    open_source(self, self->devices->len, error->message);
  } else if (error) {
    g_critical("The built-in recording does not open: %s", error->message);
  } else {
    self->reading.provenance = &self->provenance;
    reset(self);
    g_signal_emit(self, opened_signal, 0);
  }
}

static void
on_errand_finished(CsSession *self, const CsHealth *health)
{
  CsErrand errand = self->errand;

  self->errand = CS_ERRAND_NONE;
  if (health)
    self->provenance.health = *health;
  if (errand == CS_ERRAND_SURVEY)
    g_signal_emit(self, surveyed_signal, 0);
  cs_session_measure(self, 0);
}

static void
on_finished(CsSession *self, const CsEvent *event)
{
  /* Also from a request that was replaced or paused, since no other may follow it. */
  if (event->error && !self->loss && self->reading.provenance &&
      event->request->source == self->source)
    self->loss = g_strdup(event->error->message);

  if (event->request != self->request)
    return;
  g_clear_pointer(&self->request, cs_request_unref);
  if (!self->reading.provenance)
    on_open_finished(self, event->error);
  else if (self->errand)
    on_errand_finished(self, event->health);
}

static void
on_progress(CsSession *self, const CsEvent *event)
{
  if (event->request->epoch != self->epoch)
    return;
  if (event->request == self->request)
    self->progress = event->fraction;
  if (event->point) {
    cs_results_add(self->reading.results, event->point);
    if (event->request->experiment == self->reading.experiment)
      note_if_answered(self, &event->request->values);
    note_if_answered(self, &self->reading.values);
  }
}

static void
on_devices(CsSession *self, const CsEvent *event)
{
  if (event->devices)
    g_array_append_vals(self->devices, event->devices->data, event->devices->len);
  if (!self->source) {
    open_source(self, 0, event->error ? event->error->message : NULL);
    return;
  }
  /* A file was opened first, and stays. */
  self->source_index += self->devices->len;
  g_signal_emit(self, reset_signal, 0);
}

static void
on_event(const CsEvent *event, gpointer data)
{
  CsSession *self = data;

  switch (event->kind) {
  case CS_EVENT_DEVICES:
    on_devices(self, event);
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
cs_session_finalize(GObject *object)
{
  CsSession *self = CS_SESSION(object);

  g_warn_if_fail(self->worker == NULL);
  g_clear_pointer(&self->request, cs_request_unref);
  g_clear_pointer(&self->source, cs_source_unref);
  g_ptr_array_unref(self->recordings);
  g_ptr_array_unref(self->file_names);
  g_ptr_array_unref(self->references);
  cs_history_free(self->history);
  for (guint i = 0; i < CS_MAX_PARAMS; i++)
    g_clear_pointer(&self->stops[i], g_array_unref);
  g_array_unref(self->devices);
  g_array_unref(self->xs);
  g_hash_table_unref(self->reading.results);
  g_hash_table_unref(self->kept_values);
  g_free(self->fallback_reason);
  g_free(self->loss);

  G_OBJECT_CLASS(cs_session_parent_class)->finalize(object);
}

static void
cs_session_class_init(CsSessionClass *class)
{
  G_OBJECT_CLASS(class)->finalize = cs_session_finalize;
  reset_signal = g_signal_new("reset", CS_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 0);
  changed_signal = g_signal_new("changed", CS_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
  opened_signal = g_signal_new("opened", CS_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
  surveyed_signal = g_signal_new("surveyed", CS_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
cs_session_init(CsSession *self)
{
  self->devices = g_array_new(FALSE, FALSE, sizeof(CsDeviceInfo));
  self->recordings = g_ptr_array_new_with_free_func((GDestroyNotify)cs_source_unref);
  self->file_names = g_ptr_array_new_with_free_func(g_free);
  self->reading.references = self->references = cs_references_new();
  self->history = cs_history_new();
  self->reading.results = cs_results_new();
  self->kept_values = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  self->worker = cs_worker_new(on_event, self);
}

CsSession *
cs_session_new(const CsExperiment *experiment, CsSource *recording)
{
  CsSession *self = g_object_new(CS_TYPE_SESSION, NULL);

  g_ptr_array_add(self->recordings, cs_source_ref(recording));
  cs_session_set_experiment(self, experiment);
  cs_worker_list_devices(self->worker);
  return self;
}

gboolean
cs_session_finish(CsSession *self)
{
  return cs_worker_finish(g_steal_pointer(&self->worker), FINISH_TIMEOUT);
}

gboolean
cs_session_has_sources(CsSession *self)
{
  return self->source != NULL;
}

const GArray *
cs_session_get_devices(CsSession *self)
{
  return self->devices;
}

guint
cs_session_get_source(CsSession *self)
{
  return self->source_index;
}

void
cs_session_set_source(CsSession *self, guint index)
{
  g_return_if_fail(index < self->devices->len + self->recordings->len);

  if (self->source && index != self->source_index) {
    self->is_paused = FALSE;
    open_source(self, index, NULL);
  }
}

const GPtrArray *
cs_session_get_file_names(CsSession *self)
{
  return self->file_names;
}

void
cs_session_open_run(CsSession *self, const char *name, CsRun *run, const CsExperiment *experiment)
{
  cs_session_take_saved_references(self, g_steal_pointer(&run->references));
  cs_session_set_experiment(self, experiment);
  if (g_strcmp0(run->focus.experiment, experiment->id) == 0)
    cs_row_read_values(&run->focus, experiment, &self->reading.values);

  g_ptr_array_add(self->file_names, g_strdup(name));
  g_ptr_array_add(self->recordings, cs_recording_source_new_for_run(run));
  self->is_paused = FALSE;
  open_source(self, self->devices->len + self->recordings->len - 1, NULL);
}

const char *
cs_session_get_fallback_reason(CsSession *self)
{
  return self->fallback_reason;
}

const char *
cs_session_get_loss(CsSession *self)
{
  return self->loss;
}

gboolean
cs_session_can_measure(CsSession *self)
{
  return self->reading.provenance && !self->reading.provenance->is_recorded && !self->loss;
}

void
cs_session_set_experiment(CsSession *self, const CsExperiment *experiment)
{
  CsReading *reading = &self->reading;

  if (experiment == reading->experiment)
    return;
  if (reading->experiment)
    g_hash_table_insert(self->kept_values, (gpointer)reading->experiment,
                        g_memdup2(&reading->values, sizeof reading->values));

  reading->values = cs_session_values_of(self, experiment);
  reading->experiment = experiment;
  reset(self);
}

void
cs_session_set_value(CsSession *self, guint param, guint64 value)
{
  self->answer_deadline = g_get_monotonic_time() + ANSWER_WAIT;
  value = cs_session_snap(self, self->stops[param], value);
  if (value == self->reading.values.of[param])
    return;
  self->reading.values.of[param] = value;
  cs_session_measure(self, self->is_held ? HELD_QUIET_DELAY : QUIET_DELAY);
}

void
cs_session_set_held(CsSession *self, gboolean is_held)
{
  if (is_held == self->is_held)
    return;
  self->is_held = is_held;
  if (self->request)
    cs_session_measure(self, is_held ? HELD_QUIET_DELAY : 0);
}

const GArray *
cs_session_get_stops(CsSession *self, guint param)
{
  return self->stops[param];
}

void
cs_session_await_answer(CsSession *self)
{
  while (self->request &&
         !cs_reading_point(&self->reading, self->reading.experiment->readouts[0].series))
    if (!cs_worker_await(self->worker, self->answer_deadline))
      break;
}

void
cs_session_set_counts_traffic(CsSession *self, gboolean counts_traffic)
{
  self->reading.counts_traffic = counts_traffic;
  g_signal_emit(self, changed_signal, 0);
}

void
cs_session_set_paused(CsSession *self, gboolean is_paused)
{
  self->is_paused = is_paused;
  /* A source that is being opened has nothing to pause yet. */
  if (is_paused && self->reading.provenance && !self->errand) {
    cs_worker_stop(self->worker);
    g_clear_pointer(&self->request, cs_request_unref);
  }
  cs_session_measure(self, 0);
}

void
cs_session_set_continuous(CsSession *self, gboolean is_continuous)
{
  self->is_continuous = is_continuous;
  cs_session_measure(self, 0);
}

void
cs_session_measure_again(CsSession *self)
{
  if (self->loss)
    return;
  if (self->reading.provenance)
    forget_results(self);
  cs_session_set_paused(self, FALSE);
}

CsSessionState
cs_session_get_state(CsSession *self)
{
  if (self->errand)
    return self->errand == CS_ERRAND_SURVEY ? CS_SESSION_SURVEYING : CS_SESSION_CHECKING;
  if (self->loss)
    return CS_SESSION_LOST;
  if (self->is_paused)
    return CS_SESSION_PAUSED;
  if (!self->reading.provenance)
    return CS_SESSION_OPENING;
  if (!self->request)
    return CS_SESSION_IDLE;
  return self->request->is_continuous && self->progress >= 1 ? CS_SESSION_REPEATING
                                                             : CS_SESSION_MEASURING;
}

double
cs_session_get_progress(CsSession *self)
{
  return self->progress;
}

const CsReading *
cs_session_get_reading(CsSession *self)
{
  return &self->reading;
}

CsReading
cs_session_get_answered_reading(CsSession *self)
{
  CsReading reading = self->reading;

  reading.values = self->answered;
  return reading;
}
