#include "cs-curve-request.h"

#include "cs-sweep.h"

#define COARSEST_STRIDE 8

static void
add_series(GArray *cases, const CsExperiment *experiment, guint mask, const CsValues *values)
{
  for (guint i = 0; i < cs_experiment_count_series(experiment); i++) {
    if (mask & cs_experiment_series_at(experiment, values) & CS_BIT(i)) {
      CsCase key = cs_experiment_make_case(experiment, i, values);

      g_array_append_val(cases, key);
    }
  }
}

/* The widest stride that lands on an index. The last index is as coarse as the first, so that the
 * first pass spans the whole curve. */
static guint
stride_of(guint index, guint count)
{
  guint stride = COARSEST_STRIDE;

  while (index + 1 < count && index % stride != 0)
    stride /= 2;
  return stride;
}

static void
add_sweep(GArray *cases, const CsExperiment *experiment, guint mask, const CsValues *values,
          const GArray *xs)
{
  for (guint stride = COARSEST_STRIDE; stride > 0; stride /= 2) {
    for (guint i = 0; i < xs->len; i++) {
      CsValues along = *values;

      along.of[experiment->x_param] = cs_numbers_at(xs, i);
      if (stride_of(i, xs->len) == stride)
        add_series(cases, experiment, mask, &along);
    }
  }
}

/* Faint curves need only a point in each octave, and one at the current x. */
static void
add_family(GArray *cases, const CsExperiment *experiment, CsValues values, const GArray *xs)
{
  g_autoptr(GArray) family = cs_experiment_family(experiment);
  guint64 current = values.of[experiment->x_param];

  for (guint i = xs->len; i-- > 0;) {
    guint64 x = values.of[experiment->x_param] = cs_numbers_at(xs, i);

    for (guint member = 0; ((x & (x - 1)) == 0 || x == current) && member < family->len; member++) {
      values.of[experiment->family_param] = cs_numbers_at(family, member);
      add_series(cases, experiment, CS_BIT(experiment->family_series), &values);
    }
  }
}

void
cs_request_add_curves(CsRequest *request, const CsExperiment *experiment, const CsValues *values,
                      const GArray *xs)
{
  guint leading = cs_experiment_leading_series(experiment);

  add_series(request->focus, experiment, leading, values);
  add_series(request->focus, experiment, ~leading, values);

  /* What the window opens with comes first. */
  add_sweep(request->cases, experiment, experiment->brief.series, values, xs);
  add_family(request->cases, experiment, *values, xs);
  add_sweep(request->cases, experiment, ~experiment->brief.series, values, xs);
}
