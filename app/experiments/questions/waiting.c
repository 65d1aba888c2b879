/* Why does a 4-byte copy take 5 ms? */
#include "cs-remedies.h"

enum {
  N,
  WORK,
  DIRECTION
};

enum {
  IDLE,
  BLOCKING,
  ASYNC_PAGEABLE,
  ASYNC_PINNED,
  OTHER_STREAM,
  N_SERIES
};

#define ALL_SERIES (CS_BIT(N_SERIES) - 1)

static const CsLaneSpec lanes[] = {
    {N_("Host waits"), CS_BIT(CS_ACTIVITY_CALL)},
    {N_("Kernel"), CS_BIT(CS_ACTIVITY_KERNEL)},
    {N_("Copy"), CS_BIT(CS_ACTIVITY_H2D) | CS_BIT(CS_ACTIVITY_D2H)},
    {NULL},
};

static char *
describe_kernel(guint64 milliseconds)
{
  return g_strdup_printf(_("%u ms kernel"), (guint)milliseconds);
}

static void
make_case(guint series, const CsValues *values, CsCase *key)
{
  key->n = values->of[N];
  key->bytes = key->bytes_moved = key->n * sizeof(float);
  key->memory = series < ASYNC_PINNED ? CS_MEMORY_PAGEABLE : CS_MEMORY_PINNED;
  key->timing = CS_TIMING_IN_CALL;
  key->work = series == IDLE ? 0 : (guint32)values->of[WORK];
  cs_case_set_direction(key, values->of[DIRECTION]);
}

static char *
describe_time(const CsReading *reading, guint series)
{
  return cs_describe_quantity(reading, series, CS_QUANTITY_TIME);
}

/* A call has waited if it takes longer than the copy alone by most of the kernel's time. */
static gboolean
waits_at(const CsReading *reading, guint series, guint64 n)
{
  double kernel_seconds = (double)reading->values.of[WORK] * 1e-3;

  return kernel_seconds > 0 && cs_reading_wins_at(reading, IDLE, series, n) &&
         cs_reading_point_at(reading, series, n)->seconds.median >
             cs_reading_point_at(reading, IDLE, n)->seconds.median + kernel_seconds / 2;
}

static gboolean
waits(const CsReading *reading, guint series)
{
  return waits_at(reading, series, reading->values.of[N]);
}

static gboolean
is_judged(const CsReading *reading, guint series)
{
  return cs_has_values(reading, CS_BIT(IDLE) | CS_BIT(series));
}

static void
answer(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const char *size = cs_keep(t, cs_describe_size(reading->values.of[N]));
  const char *time = cs_keep(t, describe_time(reading, BLOCKING));

  if (!waits(reading, BLOCKING)) {
    cs_explanation_lead(explanation, _("A copy of %s takes %s, and does not wait for the kernel"),
                        size, time);
    cs_explanation_advise(explanation, _("Try a longer kernel, or the other direction."));
    return;
  }
  cs_explanation_lead(explanation, _("A copy of %s takes %s, because it waits for the kernel"),
                      size, time);
  cs_explanation_advise(explanation,
                        _("Alone it takes %s: call cudaDeviceSynchronize before you time it."),
                        cs_keep(t, describe_time(reading, IDLE)));
  if (is_judged(reading, ASYNC_PINNED) && !waits(reading, ASYNC_PINNED)) {
    explanation->best_series = ASYNC_PINNED;
    cs_explanation_advise(explanation,
                          _("To keep the host free, use cudaMemcpyAsync with pinned memory."));
  }
}

static void
explain_pageable(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const char *time = cs_keep(t, describe_time(reading, ASYNC_PAGEABLE));
  guint64 from = 0;

  for (guint i = reading->xs->len;
       i > 0 && waits_at(reading, ASYNC_PAGEABLE, cs_numbers_at(reading->xs, i - 1)); i--)
    from = cs_numbers_at(reading->xs, i - 1);

  if (waits(reading, ASYNC_PAGEABLE))
    cs_explanation_add(explanation,
                       _("With pageable memory, cudaMemcpyAsync is not asynchronous: it holds the "
                         "host for %s."),
                       time);
  else if (from > reading->values.of[N])
    cs_explanation_add(explanation,
                       _("With pageable memory, cudaMemcpyAsync returns after %s here, but from %s "
                         "on it waits for the kernel."),
                       time, cs_keep(t, cs_describe_size(from)));
  else
    cs_explanation_add(explanation, _("With pageable memory, cudaMemcpyAsync returns after %s."),
                       time);
}

static void
explain(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();

  explanation->best_series = BLOCKING;
  if (is_judged(reading, BLOCKING)) {
    answer(reading, explanation);
    cs_explanation_add(
        explanation, _("A launch returns at once, and its stream does its work in order. So the "
                       "next call that needs the GPU to finish is blamed for the kernel’s time."));
  }
  if (is_judged(reading, ASYNC_PAGEABLE))
    explain_pageable(reading, explanation);
  if (cs_has_values(reading, CS_BIT(ASYNC_PINNED)))
    cs_explanation_add(explanation,
                       _("With pinned memory the call takes %s. The copy itself still comes after "
                         "the kernel, so synchronise before you touch the buffer."),
                       cs_keep(t, describe_time(reading, ASYNC_PINNED)));
  if (cs_has_values(reading, CS_BIT(OTHER_STREAM)))
    cs_explanation_add(explanation,
                       _("A copy that does not depend on the kernel can go on a non-blocking "
                         "stream of its own. There it is done after %s."),
                       cs_keep(t, describe_time(reading, OTHER_STREAM)));
}

/* clang-format off */
#define TIMELINE(title, series) \
  {title, CS_QUANTITY_TIME, CS_BIT(series), .chart = CS_CHART_LANES, .lanes = lanes, \
   .in_scale = ALL_SERIES}

const CsExperiment cs_waiting_experiment = {
  .id = "waiting",
  .title = N_("Hidden Waits"),
  .question = N_("Why does a 4-byte copy take 5 ms?"),
  .terms = N_("Each figure is the time until the host gets control back. “Async” is "
              "cudaMemcpyAsync. “Other stream” also waits until its copy is done."),
  .params = {
    [N] = {
      .id = "n", .label = N_("N"), .help = N_("Floats in each copy"),
      .initial = 1, .min = 1, .slider_max = 4 * CS_MI, .max = 256 * CS_MI,
      .steps_per_octave = 1, .marks = {1, 256, 32 * CS_KI, 4 * CS_MI},
      .element_bytes = sizeof(float), .describe = cs_describe_floats, .qualify = cs_describe_size,
    },
    /* A GPU that drives a display would stutter under a longer kernel. */
    [WORK] = {
      .id = "work", .label = N_("Kernel"), .help = N_("Milliseconds that it runs for"),
      .initial = 5, .min = 0, .max = 20, .steps_per_octave = 4, .marks = {0, 1, 5, 20},
      .saved_steps = {1, 5, 10}, .qualify = describe_kernel,
    },
    [DIRECTION] = CS_DIRECTION_PARAM(.initial = CS_TO_HOST),
  },
  .series = {
    [IDLE] = {"idle", N_("No kernel"), {"waiting-idle"}, CS_HUE_GREY, .is_dashed = TRUE},
    [BLOCKING] = {"blocking", N_("cudaMemcpy"), {"waiting-blocking"}, CS_HUE_ORANGE},
    [ASYNC_PAGEABLE] = {"async-pageable", N_("Async, pageable"), {"waiting-async"}, CS_HUE_GOLD},
    [ASYNC_PINNED] = {"async-pinned", N_("Async, pinned"), {"waiting-async"}, CS_HUE_BLUE,
                      CS_CPU_BOUND, .plain_label = N_("cudaMemcpyAsync, with pinned memory")},
    [OTHER_STREAM] = {"other-stream", N_("Other stream"), {"waiting-other-stream"}, CS_HUE_PURPLE,
                      CS_CPU_BOUND},
  },
  .panels = {
    {N_("How long the host waits"), CS_QUANTITY_TIME, ALL_SERIES, .is_wide = TRUE},
    TIMELINE(N_("cudaMemcpy"), BLOCKING),
    TIMELINE(N_("Async, pageable"), ASYNC_PAGEABLE),
    TIMELINE(N_("Async, pinned"), ASYNC_PINNED),
    TIMELINE(N_("Other stream"), OTHER_STREAM),
  },
  .shown_panels = {2, 3, 4, 5, 1},
  .brief = {
    .panels = {2, 4},
    .series = CS_BIT(IDLE) | CS_BIT(BLOCKING) | CS_BIT(ASYNC_PINNED),
    .controls = CS_BIT(N) | CS_BIT(WORK),
    .terms = N_("A kernel is launched, and a copy follows at once. cudaMemcpyAsync returns before its copy is done, and cudaDeviceSynchronize waits for the GPU. Pinned memory comes from "
                "cudaMallocHost, and the GPU reaches it directly."),
  },
  .baseline = IDLE,
  .demonstrates = CS_BIT(CS_CAUSE_WAITING),
  .x_param = N,
  .x_label = N_("Bytes per copy"),
  .x_bytes = sizeof(float),
  .make_case = make_case,
  .explain = explain,
};
/* clang-format on */
