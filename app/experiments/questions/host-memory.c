/* Which host memory should I use? */
#include "cs-remedies.h"

enum {
  N,
  BLOCK_SIZE,
  THREADS,
  DIRECTION
};

enum {
  PAGEABLE,
  PINNED,
  REGISTERED,
  WRITE_COMBINED,
  ZERO_COPY,
  STAGED,
  DUPLEX,
  MAPPED_FILE,
  NEW_DESTINATION,
  DUPLEX_ONE_WAY
};

/* These do the same job. Duplex does twice as much, and so is not ranked with them. */
#define ONE_WAY_SERIES (CS_BIT(DUPLEX) - 1)

/* These are no remedies, but conditions that a program finds itself in. */
#define CONDITIONS (CS_BIT(MAPPED_FILE) | CS_BIT(NEW_DESTINATION) | CS_BIT(DUPLEX_ONE_WAY))

static const char *const advice[DUPLEX] = {
    [PAGEABLE] = N_("Keep your malloc buffers."),
    [PINNED] = N_("Allocate the buffer with cudaMallocHost, and reuse it."),
    [REGISTERED] = N_("Pin your buffer with cudaHostRegister, and reuse it."),
    [WRITE_COMBINED] =
        N_("If the CPU only writes it, allocate it with cudaHostAllocWriteCombined."),
    [ZERO_COPY] = N_("Let your kernel use pinned memory directly, with no copy."),
    [STAGED] = N_("Pass the data through small pinned buffers, on several threads."),
};

static void
make_case(guint series, const CsValues *values, CsCase *key)
{
  gboolean is_pageable =
      series == PAGEABLE || series == STAGED || series == MAPPED_FILE || series == NEW_DESTINATION;

  key->n = values->of[N];
  key->bytes = key->bytes_moved = (series == DUPLEX ? 2 : 1) * key->n * sizeof(float);
  key->memory = is_pageable ? CS_MEMORY_PAGEABLE : CS_MEMORY_PINNED;
  if (series != DUPLEX)
    cs_case_set_direction(key, values->of[DIRECTION]);
  if (series == ZERO_COPY)
    key->block_size = (guint32)values->of[BLOCK_SIZE];
  if (series == STAGED)
    key->count = (guint32)values->of[THREADS];
}

static guint
leave_out(const CsValues *values)
{
  return CS_BIT(values->of[DIRECTION] == CS_TO_HOST ? MAPPED_FILE : NEW_DESTINATION);
}

static double
rate_against_pinned(const CsReading *reading, guint series)
{
  return cs_reading_quantity(reading, series, CS_QUANTITY_RATE) /
         cs_reading_quantity(reading, PINNED, CS_QUANTITY_RATE);
}

static void
explain_staging(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();

  if (!cs_has_values(reading, CS_BIT(PAGEABLE) | CS_BIT(PINNED) | CS_BIT(STAGED)))
    return;
  cs_explanation_add(
      explanation, _("If you cannot pin the data, staging it on %s gets %s of the pinned rate. %s"),
      cs_keep(t, cs_describe_threads(reading->values.of[THREADS])),
      cs_keep(t, cs_format_percent(rate_against_pinned(reading, STAGED))),
      cs_keep(t, cs_describe_contest(reading, STAGED, PAGEABLE)));
}

static void
explain_conditions(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();

  if (cs_has_values(reading, CS_BIT(MAPPED_FILE) | CS_BIT(PAGEABLE)))
    cs_explanation_add(explanation,
                       _("A mapped file is pageable memory too, and the first copy from it also "
                         "pays for mapping its pages. %s"),
                       cs_keep(t, cs_describe_contest(reading, MAPPED_FILE, PAGEABLE)));
  if (cs_has_values(reading, CS_BIT(NEW_DESTINATION) | CS_BIT(PAGEABLE)))
    cs_explanation_add(explanation,
                       _("Memory that was just allocated, as by .cpu() or .get(), gets its pages "
                         "during the copy. A buffer that you reuse has them. %s"),
                       cs_keep(t, cs_describe_contest(reading, NEW_DESTINATION, PAGEABLE)));
  if (cs_has_values(reading, CS_BIT(DUPLEX_ONE_WAY) | CS_BIT(PINNED)))
    cs_explanation_add(explanation,
                       _("While the other direction is busy, a pinned copy gets %s of its rate."),
                       cs_keep(t, cs_format_percent(rate_against_pinned(reading, DUPLEX_ONE_WAY))));
}

static void
explain(const CsReading *reading, CsExplanation *explanation)
{
  gboolean is_to_host = reading->values.of[DIRECTION] == CS_TO_HOST;
  guint ranked = ONE_WAY_SERIES & ~(is_to_host ? CS_BIT(WRITE_COMBINED) : 0);

  explanation->table = cs_tabulate_remedies(reading, ONE_WAY_SERIES);
  cs_explain_remedies(reading, ranked, advice, explanation);
  explain_staging(reading, explanation);
  explain_conditions(reading, explanation);
  if (is_to_host && cs_has_values(reading, CS_BIT(WRITE_COMBINED)))
    cs_explanation_add(explanation, _("Write-combined memory is not ranked for results: the CPU "
                                      "reads it without its caches."));
}

/* clang-format off */
const CsExperiment cs_host_memory_experiment = {
  .id = "host-memory",
  .title = N_("Host Memory"),
  .question = N_("Which host memory should I use?"),
  .terms = N_("Write-combined memory is pinned, and bypasses the CPU’s caches. A zero-copy kernel "
              "reads or writes pinned memory itself."),
  .params = {
    [N] = {
      .id = "n", .label = N_("N"), .help = N_("Floats in each copy"),
      .initial = 4 * CS_MI, .min = 1, .slider_min = 256, .slider_max = 32 * CS_MI,
      .max = 256 * CS_GI, .steps_per_octave = 1, .marks = {256, 32 * CS_KI, CS_MI, 32 * CS_MI},
      .element_bytes = sizeof(float), .describe = cs_describe_floats,
    },
    [BLOCK_SIZE] = CS_BLOCK_SIZE_PARAM(N_("Threads per block of the zero-copy kernel"),
                                       .saved_steps = {32, 256, 1024}),
    [THREADS] = {
      .id = "threads", .label = N_("Threads"), .help = N_("CPU threads that stage the data"),
      .initial = 8, .min = 1, .slider_max = 16, .max = 128, .steps_per_octave = 2,
      .marks = {1, 2, 4, 8, 16}, .saved_steps = {1, 4, 8, 12}, .qualify = cs_describe_threads,
    },
    [DIRECTION] = CS_DIRECTION_PARAM(),
  },
  .series = {
    [PAGEABLE] = {"pageable", N_("Pageable"), {"host-pageable"}, CS_HUE_ORANGE},
    [PINNED] = {"pinned", N_("Pinned"), {"host-pinned"}, CS_HUE_BLUE, CS_ONE_TIME_COST,
                .role = CS_ROLE_PINNING},
    [REGISTERED] = {"registered", N_("Registered"), {"host-registered"}, CS_HUE_SKY,
                    CS_ONE_TIME_COST},
    [WRITE_COMBINED] = {"write-combined", N_("Write-combined"), {"host-write-combined"},
                        CS_HUE_GOLD, CS_ONE_TIME_COST},
    [ZERO_COPY] = {"zero-copy", N_("Zero-copy"), {"host-zero-copy"}, CS_HUE_PURPLE,
                   CS_ONE_TIME_COST},
    [STAGED] = {"staged", N_("Staged"), {"host-staged"}, CS_HUE_GREEN, CS_ONE_TIME_COST},
    [DUPLEX] = {"duplex", N_("Both ways at once"), {"host-duplex"}, CS_HUE_GREY, .is_dashed = TRUE,
                .drift = 0.3},
    [MAPPED_FILE] = {"mapped-file", N_("Mapped file"), {"host-mapped-file"}, CS_HUE_ORANGE,
                     .is_dashed = TRUE},
    [NEW_DESTINATION] = {"new-destination", N_("New destination"), {"host-new-destination"},
                         CS_HUE_PURPLE, .is_dashed = TRUE,
                         .role = CS_ROLE_NEW_DESTINATION},
    [DUPLEX_ONE_WAY] = {"duplex-one-way", N_("One way, other busy"), {"host-opposed"}, CS_HUE_BLUE,
                        .is_dashed = TRUE, .drift = 0.3},
  },
  .panels = {
    {N_("Throughput"), CS_QUANTITY_RATE, ONE_WAY_SERIES | CS_BIT(DUPLEX) | CONDITIONS,
     CS_GUIDE_LINK_PEAK, .is_wide = TRUE},
    {N_("Against pageable memory"), CS_QUANTITY_RATIO,
     (ONE_WAY_SERIES & ~CS_BIT(PAGEABLE)) | CS_BIT(MAPPED_FILE) | CS_BIT(NEW_DESTINATION),
     .is_wide = TRUE},
  },
  .brief = {
    .panels = {1},
    .series = CS_BIT(PAGEABLE) | CS_BIT(PINNED) | CS_BIT(REGISTERED) | CS_BIT(STAGED),
    .controls = CS_BIT(N) | CS_BIT(DIRECTION),
    .legend = CS_LEGEND_INSIDE,
    .cards = {{PAGEABLE, CS_QUANTITY_RATE}, {PINNED, CS_QUANTITY_RATE}, {STAGED, CS_QUANTITY_RATE}},
    .n_cards = 3,
    .terms = N_("Pageable memory is the ordinary kind, from malloc. Pinned memory comes from "
                "cudaMallocHost, and the GPU reaches it directly. Registered memory was pinned later, by cudaHostRegister. Staging passes pageable data through small pinned buffers. The data is written just before it is sent. The link is the PCIe slot between host and GPU, named by its generation and lanes."),
  },
  .baseline = PAGEABLE,
  .demonstrates = CS_BIT(CS_CAUSE_PAGEABLE) | CS_BIT(CS_CAUSE_ALLOCATION) | CS_BIT(CS_CAUSE_STAGING),
  .x_param = N,
  .x_label = N_("Bytes per copy"),
  .x_bytes = sizeof(float),
  .make_case = make_case,
  .leave_out = leave_out,
  .explain = explain,
  .remark = cs_remark_ratio,
};
/* clang-format on */
