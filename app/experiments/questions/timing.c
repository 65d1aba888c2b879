/* What did my timer measure? */
#include "cs-descriptor.h"

enum {
  N,
  BLOCK_SIZE
};

enum {
  LAUNCH_ONLY,
  EVENTS,
  SYNCHRONIZED,
  WITH_COPIES,
  WITH_ALLOCATION,
  COLD_START,
  N_SERIES
};

/* Of the cold start. */
#define CONTEXT_PART 0

static char *
describe_product(guint64 side)
{
  g_autofree char *size = cs_format_bytes((double)(side * side * sizeof(guint32)));

  return g_strdup_printf(_("%u × %u products = %s"), (guint)side, (guint)side, size);
}

/* The payload is the result, whatever else a timer takes in. */
static void
make_case(guint series, const CsValues *values, CsCase *key)
{
  key->n = values->of[N];
  key->block_size = (guint32)values->of[BLOCK_SIZE];
  key->bytes = key->n * key->n * sizeof(guint32);
  key->bytes_moved = (key->bytes + 2 * key->n * sizeof(guint16)) * (series < WITH_COPIES ? 1 : 2);
  if (series >= WITH_COPIES)
    key->memory = CS_MEMORY_PAGEABLE;
}

static void
explain_cold_start(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const CsPoint *cold = cs_reading_point(reading, COLD_START);

  if (!cs_has_values(reading, CS_BIT(SYNCHRONIZED) | CS_BIT(COLD_START)))
    return;

  guint longest = cs_point_longest_part(cold);
  explanation->table = cs_tabulate_parts(reading, COLD_START);
  cs_explanation_lead(
      explanation,
      _("A launch and its wait take %s, but a timer that includes CUDA’s start shows %s"),
      cs_keep(t, cs_describe_quantity(reading, SYNCHRONIZED, CS_QUANTITY_TIME)),
      cs_keep(t, cs_describe_quantity(reading, COLD_START, CS_QUANTITY_TIME)));
  cs_explanation_advise(explanation,
                        _("The first CUDA call, often cudaMalloc, spends %s on starting CUDA. Time "
                          "a second run, and call cudaDeviceSynchronize before you stop."),
                        cs_keep(t, cs_format_seconds(cold->parts[CONTEXT_PART])));
  cs_explanation_add(explanation, _("The longest phase of the cold start is “%s”, with %s of it."),
                     _(reading->experiment->series[COLD_START].parts[longest].label),
                     cs_keep(t, cs_format_percent(cs_point_part_share(cold, longest))));
}

static void
explain(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();

  explanation->best_series = SYNCHRONIZED;
  if (cs_has_values(reading, CS_BIT(SYNCHRONIZED)))
    cs_explanation_lead(explanation, _("The kernel takes %s, from its launch until it is done"),
                        cs_keep(t, cs_describe_quantity(reading, SYNCHRONIZED, CS_QUANTITY_TIME)));
  explain_cold_start(reading, explanation);
  if (cs_has_values(reading, CS_BIT(LAUNCH_ONLY)))
    cs_explanation_add(explanation,
                       _("The %s around the launch alone is wrong: a launch returns without "
                         "waiting for its kernel."),
                       cs_keep(t, cs_describe_quantity(reading, LAUNCH_ONLY, CS_QUANTITY_TIME)));
  if (explanation->paragraphs->len > 0)
    cs_explanation_add(
        explanation,
        _("Check the result, too. An unverified timing proves little, since a grid that covers "
          "part of the output is fast as well. Here all %s products were verified."),
        cs_keep(t, cs_describe_square(reading->values.of[N])));
}

/* clang-format off */
const CsExperiment cs_timing_experiment = {
  .id = "timing",
  .title = N_("Timers"),
  .question = N_("What did my timer measure?"),
  .terms = N_("The context is the state that CUDA sets up on a GPU, once for each process. To "
              "synchronise is to wait until the GPU has finished. “Kernel alone” is timed by two "
              "CUDA events."),
  .params = {
    [N] = {
      .id = "n", .label = N_("N"), .help = N_("Elements of each vector in the outer product"),
      .initial = 64, .min = 1, .slider_max = 4096, .max = 65535, .steps_per_octave = 1,
      .marks = {1, 64, 512, 4096}, .saved_steps = {1, 16, 64, 256, 1024, 4096}, .is_side = TRUE,
      .describe = describe_product, .qualify = describe_product,
    },
    [BLOCK_SIZE] = CS_SQUARE_BLOCK_PARAM,
  },
  .series = {
    [LAUNCH_ONLY] = {"launch-only", N_("Launch only (wrong)"),
                     {"outer-product", .timing = CS_TIMING_UNSYNCHRONIZED}, CS_HUE_GREY,
                     .is_dashed = TRUE, .plain_label = N_("The launch, with no wait (wrong)")},
    [EVENTS] = {"events", N_("Kernel alone"), {"outer-product", .timing = CS_TIMING_EVENTS},
                CS_HUE_SKY, .plain_label = N_("The kernel, by CUDA events")},
    [SYNCHRONIZED] = {"synchronized", N_("Synchronised"), {"outer-product"}, CS_HUE_BLUE,
                      .plain_label = N_("The launch and the wait")},
    [WITH_COPIES] = {"with-copies", N_("With copies"), {"outer-product-copying"}, CS_HUE_GREEN,
                     .parts = {CS_ROUND_TRIP_PARTS}, .plain_label = N_("Also the copies")},
    [WITH_ALLOCATION] = {"with-allocation", N_("With allocation"), {"outer-product-allocating"},
                         CS_HUE_GOLD,
                         .parts = {{"allocation", N_("Allocation")}, CS_ROUND_TRIP_PARTS,
                                   {"free", N_("Freeing")}},
                         .plain_label = N_("Also cudaMalloc and cudaFree")},
    [COLD_START] = {"cold-start", N_("Cold start"), {"outer-product-cold"}, CS_HUE_ORANGE,
                    .parts = {{"context", N_("Context")}, {"allocation", N_("Allocation")},
                              {"h2d", N_("Both copies in")}, {"kernel", N_("First launch")},
                              {"d2h", N_("Copy back")}, {"free", N_("Freeing")}},
                    .plain_label = N_("Also starting CUDA")},
  },
  .panels = {
    {N_("Six timers around one kernel"), CS_QUANTITY_TIME, CS_BIT(N_SERIES) - 1,
     .chart = CS_CHART_BARS, .is_wide = TRUE},
    {N_("The cold start, step by step"), CS_QUANTITY_TIME, CS_BIT(COLD_START),
     .chart = CS_CHART_PHASES, .is_linear = TRUE, .is_wide = TRUE},
  },
  .brief = {
    .panels = {1},
    .series = CS_BIT(N_SERIES) - 1,
    .controls = CS_BIT(N) | CS_BIT(BLOCK_SIZE),
    .terms = N_("The kernel multiplies each of N numbers by each of N others. The wait is cudaDeviceSynchronize. CUDA events are time stamps that the GPU takes itself. A dash spans the middle half of the samples."),
  },
  .x_param = N,
  .x_label = N_("N"),
  .make_case = make_case,
  .explain = explain,
};
/* clang-format on */
