#include "cs-status.h"

#include "cs-experiment-figure.h"

#include <glib/gi18n.h>

char *
cs_status_describe(CsSession *session)
{
  const CsProvenance *provenance = cs_session_get_reading(session)->provenance;
  CsSourceItem *source = cs_session_get_source(session);

  if (provenance && provenance->is_recorded)
    return NULL;

  switch (cs_lab_get_state(cs_session_get_lab(session))) {
  case CS_LAB_OPENING:
    return g_strdup(source ? _("Opening…") : _("Looking for GPUs…"));
  case CS_LAB_MEASURING:
  case CS_LAB_BATCH:
    return g_strdup_printf(_("Measuring… %d%%"),
                           (int)(100 * cs_lab_get_progress(cs_session_get_lab(session))));
  case CS_LAB_CHECKING:
    return g_strdup(_("Checking…"));
  case CS_LAB_LOST:
    return g_strdup(_("Stopped"));
  case CS_LAB_REPEATING:
    return g_strdup(_("Measuring continuously"));
  case CS_LAB_YIELDING:
    return g_strdup(_("Waiting for your program"));
  case CS_LAB_PAUSED:
    return g_strdup(_("Paused"));
  default:
    return NULL;
  }
}

char *
cs_status_describe_replay(CsSession *session)
{
  const CsProvenance *provenance = cs_session_get_reading(session)->provenance;
  CsSourceItem *source = cs_session_get_source(session);
  const char *reason = cs_session_get_fallback_reason(session);

  if (!provenance || !provenance->is_recorded)
    return NULL;

  if (cs_source_item_get_kind(source) == CS_SOURCE_FILE)
    return g_strdup_printf(_("These figures are from “%s”, and were measured earlier on the %s."),
                           cs_source_item_get_name(source), provenance->device.name);

  g_autofree char *notice =
      g_strdup_printf(_("These figures are from another machine’s %s."), provenance->device.name);
  return g_strjoin(" ", notice, reason, NULL);
}

static const CsPoint *
find_problem(const CsReading *reading, guint shown, guint *series, guint64 *x)
{
  guint n_series = cs_experiment_count_series(reading->experiment);

  for (*series = 0; *series < n_series; ++*series) {
    for (guint i = 0; i < reading->xs->len; i++) {
      *x = cs_numbers_at(reading->xs, i);
      const CsPoint *point = cs_reading_point_at(reading, *series, *x);

      if (point && point->state == CS_POINT_FAILED)
        return point;
    }
  }

  *x = reading->values.of[reading->experiment->x_param];
  for (*series = 0; *series < n_series; ++*series) {
    const CsPoint *point = cs_reading_point(reading, *series);

    if (point && point->state == CS_POINT_GAP && shown & ~reading->left_out & CS_BIT(*series))
      return point;
  }
  return NULL;
}

char *
cs_status_describe_problem(CsSession *session)
{
  const CsReading *reading = cs_session_get_reading(session);
  const CsRun *saved_run = cs_lab_get_saved_run(cs_session_get_lab(session));
  guint series = 0;
  guint64 x = 0;
  guint shown =
      cs_view_get_series(cs_session_get_view(session, reading->experiment), reading->experiment);
  const CsPoint *point = find_problem(reading, shown, &series, &x);

  if (saved_run && !cs_run_has_experiment(saved_run, reading->experiment))
    return g_strdup(_("This experiment was not run for this file. Choose another experiment, or "
                      "another source."));

  /* A loss has a banner of its own. */
  if (!point || !cs_point_explain(point) || cs_lab_get_loss(cs_session_get_lab(session)))
    return NULL;

  g_autofree char *where = cs_experiment_format_x(reading->experiment, x);
  /* Translators: a series, a size, and the reason. */
  return g_strdup_printf(_("%s is missing at %s: %s"), cs_series_label(reading, series), where,
                         cs_point_explain(point));
}
