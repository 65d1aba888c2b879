#include "cs-analysis.h"

#include "cs-connection.h"
#include "cs-experiments.h"
#include "cs-runner.h"

#include <glib/gi18n.h>

static gboolean
lacks_gpu(const CsSource *source, const GError *cause)
{
  const GArray *devices = source->connection ? cs_connection_get_devices(source->connection) : NULL;

  return source->connection
             ? devices && devices->len == 0
             : cause->domain == CS_GPU_ERROR && cause->code != CS_GPU_ERROR_BAD_INDEX;
}

static CsCostModel *
find_costs(const CsProfile *profile, CsSource *source, GError **error)
{
  g_autoptr(CsRunner) runner = cs_runner_new(source);
  g_autoptr(CsRun) run = cs_cost_model_plan(cs_experiments, profile);
  g_autoptr(CsResults) results = cs_results_new();
  g_autoptr(GError) cause = NULL;

  if (!cs_runner_open(runner, &run->provenance, &cause)) {
    if (cause && lacks_gpu(source, cause)) {
      cs_cli_say(_("There is no GPU to predict the savings on. Use --replay with a run saved on "
                   "the program’s machine, or “--replay builtin” for a rough guide."));
      return cs_cost_model_new(cs_experiments, NULL);
    }
    if (cause)
      g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
  }
  if (source->saved_run) {
    CsRun saved = *source->saved_run;

    saved.provenance = run->provenance;
    return cs_cost_model_new(cs_experiments, &saved);
  }
  cs_runner_measure(runner, run, CS_QUALITY_QUICK, results);
  cs_run_fill(run, results);
  if (cs_runner_get_loss(runner)) {
    g_propagate_error(error, g_error_copy(cs_runner_get_loss(runner)));
    return NULL;
  }
  return cs_runner_was_interrupted(runner) ? NULL : cs_cost_model_new(cs_experiments, run);
}

GPtrArray *
cs_cli_diagnose(const GPtrArray *profiles, CsSource *source, GError **error)
{
  g_autoptr(CsCostModel) costs = source ? find_costs(profiles->pdata[0], source, error)
                                        : cs_cost_model_new(cs_experiments, NULL);
  GPtrArray *diagnoses =
      costs ? g_ptr_array_new_with_free_func((GDestroyNotify)cs_diagnosis_unref) : NULL;

  for (guint i = 0; costs && i < profiles->len; i++)
    g_ptr_array_add(diagnoses, cs_diagnosis_new(profiles->pdata[i], costs));
  return diagnoses;
}
