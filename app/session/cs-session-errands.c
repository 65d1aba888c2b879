/* The work that no control interrupts: a survey for a report, and a check. */
#include "cs-session-private.h"

static void
start(CsSession *self, CsErrand errand, CsRequest *request)
{
  self->errand = errand;
  cs_session_submit(self, request);
  g_signal_emit_by_name(self, "changed");
}

static void
cancel(CsSession *self, CsErrand errand)
{
  if (self->errand != errand)
    return;
  self->errand = CS_ERRAND_NONE;
  cs_worker_stop(self->worker);
  g_clear_pointer(&self->request, cs_request_unref);
  cs_session_measure(self, 0);
}

void
cs_session_start_survey(CsSession *self, const CsExperiment *const *experiments)
{
  g_return_if_fail(self->reading.provenance != NULL);

  g_autoptr(CsRequest) request = cs_request_new(self->source);
  g_autoptr(GArray) readings = cs_session_read(self, experiments);

  for (guint i = 0; i < readings->len; i++) {
    const CsReading *reading = &g_array_index(readings, CsReading, i);

    cs_history_add(self->history, reading);
    cs_request_add_curves(request, reading->experiment, &reading->values, reading->xs);
  }
  start(self, CS_ERRAND_SURVEY, request);
}

void
cs_session_cancel_survey(CsSession *self)
{
  cancel(self, CS_ERRAND_SURVEY);
}

void
cs_session_start_check(CsSession *self)
{
  if (self->errand || !cs_session_can_measure(self))
    return;

  g_autoptr(CsRequest) request = cs_request_new(self->source);
  request->is_check = TRUE;
  start(self, CS_ERRAND_CHECK, request);
}

void
cs_session_cancel_check(CsSession *self)
{
  cancel(self, CS_ERRAND_CHECK);
}
