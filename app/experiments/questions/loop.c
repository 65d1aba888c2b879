/* Why is my GPU loop slower than the CPU? */
#include "cs-descriptor.h"

enum {
  N,
  BLOCK_SIZE,
  ROUNDS
};

enum {
  COPY_INSIDE,
  COPY_HOISTED,
  OVERLAPPED,
  GRAPH,
  CPU
};

#define GPU_SERIES (CS_BIT(CPU) - 1)

static char *
describe_indices(guint64 count)
{
  g_autofree char *number = cs_format_count(count);
  g_autofree char *size = cs_format_bytes((double)count * sizeof(float));

  return g_strdup_printf(ngettext("%s index, %s of results", "%s indices, %s of results", count),
                         number, size);
}

static char *
describe_rounds(guint64 count)
{
  g_autofree char *number = cs_format_count(count);

  return g_strdup_printf(ngettext("%s round", "%s rounds", count), number);
}

/* The payload is the results of all rounds. Each reads an index and the table, and is written. */
static void
make_case(guint series, const CsValues *values, CsCase *key)
{
  key->n = values->of[N];
  key->count = (guint32)values->of[ROUNDS];
  key->bytes = key->n * key->count * sizeof(float);
  key->memory = series == OVERLAPPED ? CS_MEMORY_PINNED : CS_MEMORY_PAGEABLE;
  if (series == CPU)
    return;
  key->block_size = (guint32)values->of[BLOCK_SIZE];
  key->bytes_moved =
      3 * key->bytes +
      (series == COPY_INSIDE || series == OVERLAPPED ? key->bytes : key->n * sizeof(float));
}

static void
tabulate(const CsReading *reading, CsExplanation *explanation)
{
  gboolean has_curve = reading->xs->len > 1;
  CsTable *table = explanation->table = cs_table_new(has_curve ? 3 : 2, 1);

  cs_table_add(table, "");
  cs_table_add(table, _("Per round"));
  if (has_curve)
    cs_table_add(table, _("Beats CPU from"));
  for (guint i = 0; i < CPU; i++) {
    if (!cs_has_values(reading, CS_BIT(i)))
      continue;
    cs_table_add(table, cs_series_label(reading, i));
    cs_table_take(table, cs_describe_quantity(reading, i, CS_QUANTITY_TIME_PER_ROUND));
    if (has_curve)
      cs_table_take(table, cs_describe_crossing(reading, i));
  }
}

/* It speaks of the loop without the copy, which is beside it in the plot. */
static void
advise(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  guint64 from = cs_reading_wins_from(reading, COPY_HOISTED, CPU);

  if (cs_reading_wins_at(reading, COPY_HOISTED, CPU, reading->values.of[N]))
    cs_explanation_advise(explanation, _("It then runs at %s the speed of the CPU."),
                          cs_keep(t, cs_format_ratio(cs_gain(reading, COPY_HOISTED, CPU))));
  else if (from > reading->values.of[N])
    cs_explanation_advise(explanation, _("Even then, it beats the CPU only from N = %s on."),
                          cs_keep(t, cs_format_count(from)));
  else
    cs_explanation_advise(explanation, _("Even then, it does not beat the CPU here."));
}

static void
answer(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  double gain = cs_gain(reading, COPY_HOISTED, COPY_INSIDE);

  if (!cs_reading_wins_at(reading, COPY_HOISTED, COPY_INSIDE, reading->values.of[N])) {
    cs_explanation_lead(
        explanation, _("A round takes %s, and moving its copy out gains nothing"),
        cs_keep(t, cs_describe_quantity(reading, COPY_INSIDE, CS_QUANTITY_TIME_PER_ROUND)));
    return;
  }
  cs_explanation_lead(explanation, _("The cudaMemcpy inside the loop takes %s of its time"),
                      cs_keep(t, cs_format_percent(1 - 1 / gain)));
  cs_explanation_advise(explanation,
                        cs_is_slight(gain) ? _("Moving it out makes the loop %s faster.")
                                           : _("Moving it out makes the loop %s times as fast."),
                        cs_keep(t, cs_format_gain(gain)));
}

static void
explain(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  guint64 n = reading->values.of[N];
  guint64 block_size = reading->values.of[BLOCK_SIZE];
  guint best = 0;

  if (!cs_reading_find_fastest(reading, GPU_SERIES, &best))
    return;
  explanation->best_series = COPY_HOISTED;
  if (cs_has_values(reading, CS_BIT(COPY_INSIDE) | CS_BIT(COPY_HOISTED)))
    answer(reading, explanation);
  if (explanation->headline && cs_has_values(reading, CS_BIT(CPU)))
    advise(reading, explanation);
  if (cs_has_values(reading, CS_BIT(CPU))) {
    tabulate(reading, explanation);
    cs_explanation_add(explanation, _("Of the GPU’s loops, “%s” is the fastest here. %s"),
                       cs_series_label(reading, best),
                       cs_keep(t, cs_describe_contest(reading, best, CPU)));
  }

  if (cs_has_values(reading, CS_BIT(COPY_INSIDE) | CS_BIT(CPU)))
    cs_explanation_add(explanation,
                       _("With a blocking copy in each round, the host waits for a launch and a "
                         "copy every time. %s"),
                       cs_keep(t, cs_describe_contest(reading, COPY_INSIDE, CPU)));
  if (cs_has_values(reading, CS_BIT(COPY_INSIDE) | CS_BIT(OVERLAPPED)))
    cs_explanation_add(explanation,
                       _("If you need every round’s result, try overlapping the copies. %s"),
                       cs_keep(t, cs_describe_contest(reading, OVERLAPPED, COPY_INSIDE)));
  cs_explanation_add(explanation,
                     _("Each round ran as <<<%u, %u>>>, the grid first and then the block, and the "
                       "result was verified."),
                     (guint)((n + block_size - 1) / block_size), (guint)block_size);
}

/* clang-format off */
const CsExperiment cs_loop_experiment = {
  .id = "loop",
  .title = N_("Copies in a Loop"),
  .question = N_("Why is my GPU loop slower than the CPU?"),
  .demonstrates = CS_BIT(CS_CAUSE_REPEATED) | CS_BIT(CS_CAUSE_ROUND_TRIP),
  .terms = N_("“Hoisted” copies the result once, after the loop, and the CUDA graph also replays "
              "all launches with one call. “Overlapped” still copies every result, while the next "
              "round runs."),
  .params = {
    [N] = {
      .id = "n", .label = N_("N"), .help = N_("Indices that each round looks up"),
      .initial = 16 * CS_KI, .min = 1, .slider_max = CS_MI, .max = 256 * CS_MI,
      .steps_per_octave = 1, .marks = {1, CS_KI, CS_MI},
      .element_bytes = sizeof(float), .describe = describe_indices,
    },
    [BLOCK_SIZE] = CS_BLOCK_SIZE_PARAM(N_("Threads per block of the kernel"),
                                       .saved_steps = {32, 128, 256, 1024}),
    [ROUNDS] = {
      .id = "rounds", .label = N_("Rounds"), .help = N_("How often the loop goes round"),
      .initial = 100, .min = 1, .max = 100000, .marks = {1, 100, 1000, 100000},
      .saved_steps = {1, 10, 100, 1000}, .qualify = describe_rounds,
    },
  },
  .series = {
    [COPY_INSIDE] = {"copy-inside", N_("Copy inside"), {"gather-copy-inside"}, CS_HUE_ORANGE,
                     .plain_label = N_("GPU, a copy in each round")},
    [COPY_HOISTED] = {"copy-hoisted", N_("Copy hoisted"), {"gather-copy-hoisted"}, CS_HUE_BLUE,
                      .plain_label = N_("GPU, one copy at the end")},
    [OVERLAPPED] = {"overlapped", N_("Overlapped"), {"gather-overlapped"}, CS_HUE_PURPLE, CS_CPU_BOUND},
    [GRAPH] = {"graph", N_("CUDA graph"), {"gather-graph"}, CS_HUE_GREEN},
    [CPU] = {"cpu", N_("CPU"), {"gather-cpu", .timing = CS_TIMING_CPU}, CS_HUE_GREY},
  },
  .panels = {
    {N_("Time per round"), CS_QUANTITY_TIME_PER_ROUND, GPU_SERIES | CS_BIT(CPU), .is_wide = TRUE},
    {N_("Against the CPU"), CS_QUANTITY_RATIO, GPU_SERIES, .is_wide = TRUE},
  },
  .brief = {
    .panels = {1},
    .series = CS_BIT(COPY_INSIDE) | CS_BIT(COPY_HOISTED) | CS_BIT(CPU),
    .controls = CS_BIT(N) | CS_BIT(ROUNDS),
    .legend = CS_LEGEND_INSIDE,
    .cards = {{COPY_INSIDE, CS_QUANTITY_TIME_PER_ROUND}, {COPY_HOISTED, CS_QUANTITY_TIME_PER_ROUND},
              {CPU, CS_QUANTITY_TIME_PER_ROUND}},
    .n_cards = 3,
    .terms = N_("Each round of the loop looks up N values in a table. The CPU does it on one thread."),
  },
  .baseline = CPU,
  .x_param = N,
  .x_label = N_("N, indices per round"),
  .make_case = make_case,
  .explain = explain,
  .remark = cs_remark_ratio,
};
/* clang-format on */
