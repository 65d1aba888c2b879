/* What should I do about many small copies? */
#include "cs-remedies.h"

enum {
  N,
  COUNT,
  DIRECTION
};

enum {
  BLOCKING,
  ASYNC,
  GRAPH,
  BATCH,
  PACKED,
  ZERO_COPY,
  N_SERIES
};

#define ALL_SERIES (CS_BIT(N_SERIES) - 1)
#define COPY_SERIES (ALL_SERIES & ~CS_BIT(ZERO_COPY))

static const char *const advice[N_SERIES] = {
    [BLOCKING] = N_("Keep your cudaMemcpy calls."),
    [ASYNC] = N_("Use cudaMemcpyAsync for each piece, and wait once at the end."),
    [GRAPH] = N_("Capture the copies in a CUDA graph, and replay it."),
    [BATCH] = N_("Send all the pieces with one cudaMemcpyBatchAsync."),
    [PACKED] = N_("Pack the pieces into one pinned buffer, and copy that."),
    [ZERO_COPY] = N_("Let one kernel move the pieces, straight through pinned memory."),
};

static char *
describe_pieces(guint64 count)
{
  g_autofree char *number = cs_format_count(count);

  return g_strdup_printf(ngettext("%s piece", "%s pieces", count), number);
}

/* On the device, a parcel is also read and written by the kernel. */
static void
make_case(guint series, const CsValues *values, CsCase *key)
{
  key->n = values->of[N];
  key->count = (guint32)values->of[COUNT];
  key->bytes = key->n * key->count * sizeof(float);
  key->bytes_moved = series == PACKED ? 3 * key->bytes : key->bytes;
  key->memory = CS_MEMORY_PINNED;
  cs_case_set_direction(key, values->of[DIRECTION]);
}

/* Not every program can let a kernel reach its pieces. */
static void
explain_copies_alone(const CsReading *reading, guint fastest, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  g_autofree char *text =
      g_strdup_printf(_("If you must use copy calls: %s %s"),
                      cs_keep(t, cs_describe_contest(reading, fastest, BLOCKING)),
                      cs_keep(t, cs_describe_takeovers(reading, COPY_SERIES, fastest)));

  cs_explanation_add(explanation, "%s", g_strchomp(text));
}

static void
explain(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  guint fastest = BLOCKING;

  explanation->table = cs_tabulate_remedies(reading, ALL_SERIES);
  cs_explain_remedies(reading, ALL_SERIES, advice, explanation);
  if (!cs_has_values(reading, CS_BIT(BLOCKING)))
    return;

  cs_reading_find_fastest(reading, COPY_SERIES, &fastest);
  if (explanation->best_series == ZERO_COPY && fastest != BLOCKING)
    explain_copies_alone(reading, fastest, explanation);
  if (fastest != PACKED && cs_has_values(reading, CS_BIT(PACKED)))
    cs_explanation_add(explanation,
                       _("Packing saves calls, but the CPU must also copy every byte. %s"),
                       cs_keep(t, cs_describe_contest(reading, PACKED, BLOCKING)));
}

/* clang-format off */
const CsExperiment cs_small_copies_experiment = {
  .id = "small-copies",
  .title = N_("Many Small Copies"),
  .question = N_("What should I do about many small copies?"),
  .terms = N_("“Blocking” waits for each cudaMemcpy, and “Async” once for all. A batch is one "
              "cudaMemcpyBatchAsync. “Packed” joins the pieces on the CPU. A zero-copy kernel "
              "reads the host’s memory itself."),
  .params = {
    [N] = {
      .id = "n", .label = N_("N"), .help = N_("Floats in each piece"),
      .initial = 16, .min = 1, .slider_max = 16 * CS_KI, .max = 16 * CS_MI,
      .steps_per_octave = 1, .marks = {1, 16, CS_KI, 16 * CS_KI},
      .element_bytes = sizeof(float), .describe = cs_describe_floats,
    },
    [COUNT] = {
      .id = "count", .label = N_("Pieces"), .help = N_("Separate pieces to copy"),
      .initial = 1024, .min = 1, .slider_max = 4096, .max = 65536,
      .steps_per_octave = 1, .marks = {1, 16, 128, 1024},
      .saved_steps = {2, 16, 128, 1024}, .qualify = describe_pieces,
    },
    [DIRECTION] = CS_DIRECTION_PARAM(),
  },
  .series = {
    [BLOCKING] = {"blocking", N_("Blocking"), {"pieces-blocking"}, CS_HUE_ORANGE, CS_CPU_BOUND,
                  .plain_label = N_("A cudaMemcpy each")},
    [ASYNC] = {"async", N_("Async"), {"pieces-async"}, CS_HUE_GOLD, CS_CPU_BOUND,
               .plain_label = N_("A cudaMemcpyAsync each")},
    [GRAPH] = {"graph", N_("CUDA graph"), {"pieces-graph"}, CS_HUE_SKY, CS_ONE_TIME_COST},
    [BATCH] = {"batch", N_("Batch"), {"pieces-batch"}, CS_HUE_GREEN, CS_CPU_BOUND,
               .plain_label = N_("One cudaMemcpyBatchAsync")},
    [PACKED] = {"packed", N_("Packed"), {"pieces-packed"}, CS_HUE_BLUE, CS_ONE_TIME_COST,
                CS_CPU_BOUND, .plain_label = N_("Packed into one copy")},
    [ZERO_COPY] = {"zero-copy", N_("Zero-copy"), {"pieces-zero-copy"}, CS_HUE_PURPLE,
                   CS_ONE_TIME_COST, .plain_label = N_("One kernel for all")},
  },
  .panels = {
    {N_("Time for all pieces"), CS_QUANTITY_TIME, ALL_SERIES, .is_wide = TRUE},
    {N_("Against blocking copies"), CS_QUANTITY_RATIO, ALL_SERIES & ~CS_BIT(BLOCKING),
     .is_wide = TRUE},
  },
  .brief = {
    .panels = {1},
    .series = CS_BIT(BLOCKING) | CS_BIT(ASYNC) | CS_BIT(PACKED) | CS_BIT(ZERO_COPY),
    .controls = CS_BIT(N) | CS_BIT(COUNT),
    .legend = CS_LEGEND_ABOVE,
    .cards = {{BLOCKING, CS_QUANTITY_TIME}, {PACKED, CS_QUANTITY_TIME},
              {ZERO_COPY, CS_QUANTITY_TIME}},
    .n_cards = 3,
    .terms = N_("The pieces lie in pinned host memory, from cudaMallocHost, which a kernel can read and write directly. cudaMemcpyAsync does not wait for each copy."),
  },
  .baseline = BLOCKING,
  .demonstrates = CS_BIT(CS_CAUSE_SMALL),
  .x_param = N,
  .x_label = N_("Bytes per piece"),
  .x_bytes = sizeof(float),
  .make_case = make_case,
  .explain = explain,
  .remark = cs_remark_ratio,
};
/* clang-format on */
