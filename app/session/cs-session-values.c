/* Which values the controls and the curves can take, on a GPU and on a recording. */
#include "cs-session-private.h"

const CsRun *
cs_session_get_recording(CsSession *self)
{
  return self->reading.provenance ? self->source->recording : NULL;
}

guint64
cs_session_snap(CsSession *self, const GArray *stops, guint64 value)
{
  if (!cs_session_get_recording(self))
    return value;
  return cs_numbers_at(stops, cs_numbers_nearest(stops, (double)value));
}

static GArray *
make_stops(CsSession *self, const CsExperiment *experiment, guint param)
{
  const CsRun *recording = cs_session_get_recording(self);
  g_autoptr(GArray) held = recording ? cs_run_collect_values(recording, experiment, param) : NULL;

  if (held && held->len > 0)
    return g_steal_pointer(&held);
  return cs_param_stops(&experiment->params[param],
                        param == experiment->x_param && cs_experiment_has_curves(experiment));
}

void
cs_session_update_stops(CsSession *self)
{
  const CsRun *recording = cs_session_get_recording(self);

  self->reading.left_out = recording ? cs_run_lacks_recent(recording, self->reading.experiment) : 0;
  for (guint i = 0; i < cs_experiment_count_params(self->reading.experiment); i++) {
    g_clear_pointer(&self->stops[i], g_array_unref);
    self->stops[i] = make_stops(self, self->reading.experiment, i);
    self->reading.values.of[i] = cs_session_snap(self, self->stops[i], self->reading.values.of[i]);
  }
}

static GArray *
make_xs(CsSession *self, const CsReading *reading, GArray *x_stops)
{
  const CsExperiment *experiment = reading->experiment;

  if (cs_session_get_recording(self) && cs_experiment_has_curves(experiment))
    return g_array_ref(x_stops);
  return cs_experiment_sweep(experiment, reading->values.of[experiment->x_param]);
}

void
cs_session_update_xs(CsSession *self)
{
  g_clear_pointer(&self->xs, g_array_unref);
  self->xs = make_xs(self, &self->reading, self->stops[self->reading.experiment->x_param]);
  self->reading.xs = self->xs;
}

CsValues
cs_session_values_of(CsSession *self, const CsExperiment *experiment)
{
  const CsValues *kept = g_hash_table_lookup(self->kept_values, experiment);

  if (experiment == self->reading.experiment)
    return self->reading.values;
  return kept ? *kept : cs_experiment_initial_values(experiment);
}

GArray *
cs_session_read(CsSession *self, const CsExperiment *const *experiments)
{
  const CsRun *recording = cs_session_get_recording(self);
  GArray *readings = cs_readings_new();

  for (; *experiments; experiments++) {
    CsReading reading = self->reading;

    if (recording && !cs_run_has_experiment(recording, *experiments))
      continue;
    reading.experiment = *experiments;
    reading.left_out = recording ? cs_run_lacks_recent(recording, *experiments) : 0;
    reading.values = cs_session_values_of(self, *experiments);
    for (guint i = 0; i < cs_experiment_count_params(*experiments); i++) {
      g_autoptr(GArray) stops = make_stops(self, *experiments, i);

      reading.values.of[i] = cs_session_snap(self, stops, reading.values.of[i]);
      if (i == reading.experiment->x_param)
        reading.xs = make_xs(self, &reading, stops);
    }
    g_array_append_val(readings, reading);
  }
  return readings;
}
