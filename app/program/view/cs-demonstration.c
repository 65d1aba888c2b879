#include "cs-demonstration.h"

#include <math.h>

/* Within the slider's range, since a typed value past it can take long to measure. */
static void
set_number(const CsExperiment *experiment, const char *id, double number, CsValues *values)
{
  for (guint i = 0; i < cs_experiment_count_params(experiment); i++) {
    const CsParam *param = &experiment->params[i];

    if (g_str_equal(param->id, id))
      values->of[i] = (guint64)CLAMP(round(number / MAX(param->element_bytes, 1)),
                                     (double)MAX(MAX(param->slider_min, param->min), 1),
                                     (double)(param->slider_max ? param->slider_max : param->max));
  }
}

const CsExperiment *
cs_finding_demonstrate(const CsFinding *finding, const CsExperiment *const *experiments,
                       CsValues *values)
{
  const CsGroup *group = finding->group;
  double count = (double)MAX(group->n_copies, 1);
  double bytes = group->bytes / count;
  CsRow direction = {.settings = {{"direction", group->direction == CS_COPY_D2H ? "d2h" : "h2d"}}};

  while (*experiments && !((*experiments)->demonstrates & CS_BIT(finding->cause)))
    experiments++;
  if (!*experiments)
    return NULL;

  *values = cs_experiment_opening_values(*experiments);
  cs_row_read_values(&direction, *experiments, values);
  if (bytes > 0)
    set_number(*experiments, "n", bytes, values);
  set_number(*experiments, "count",
             finding->remedy ? finding->remedy->bytes_after / MAX(bytes, 1) : 1, values);
  if (finding->cause == CS_CAUSE_WAITING)
    set_number(*experiments, "work", 1e3 * group->waiting_seconds / count, values);
  return *experiments;
}
