/* Why does my transfer rate depend on N? */
#include "cs-descriptor.h"

#include <math.h>

enum {
  N,
  BLOCK_SIZE,
  MEMORY
};

enum {
  H2D,
  D2H,
  STRIDED,
  COALESCED,
  TUNED,
  ROUND_TRIP,
  CPU
};

#define KERNELS (CS_BIT(STRIDED) | CS_BIT(COALESCED) | CS_BIT(TUNED))

/* Of the round trip. */
#define COPIES_IN_PART 0
#define KERNEL_PART 1

/* Of a copy's time. */
#define NOTABLE_OVERHEAD 0.2

static const CsChoice memories[] = {
    {"pageable", N_("Pageable"),
     N_("From malloc: the driver copies it through a buffer of its own")},
    {"pinned", N_("Pinned"), N_("From cudaMallocHost: the GPU reads and writes it directly")},
    {NULL},
};

static char *
describe_matrix(guint64 side)
{
  g_autofree char *size = cs_format_bytes((double)(side * side * sizeof(float)));

  return g_strdup_printf(_("%u × %u floats = %s each"), (guint)side, (guint)side, size);
}

static char *
describe_memory(guint64 choice)
{
  return g_strdup(choice == 0 ? _("pageable") : _("pinned"));
}

/* A copy moves one matrix. The sum's payload is its result, and its traffic all three matrices. */
static void
make_case(guint series, const CsValues *values, CsCase *key)
{
  guint64 side = values->of[N];

  key->n = series <= D2H ? side * side : side;
  key->bytes = side * side * sizeof(float);
  if (series != CPU)
    key->bytes_moved = key->bytes * (series <= D2H ? 1 : series == ROUND_TRIP ? 6 : 3);
  if (series <= D2H || series == ROUND_TRIP)
    key->memory = values->of[MEMORY] == 0 ? CS_MEMORY_PAGEABLE : CS_MEMORY_PINNED;
  if (series > D2H && series != CPU)
    key->block_size = (guint32)values->of[BLOCK_SIZE];
}

static double
best_rate(const CsReading *reading, guint series)
{
  CsQuartiles rate = {0};
  double best = 0;

  for (guint i = 0; i < reading->xs->len; i++)
    if (cs_reading_quantity_at(reading, series, CS_QUANTITY_RATE, cs_numbers_at(reading->xs, i),
                               &rate))
      best = MAX(best, rate.median);
  return best;
}

static void
answer(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const CsPoint *point = cs_reading_point(reading, H2D);
  guint side = (guint)reading->values.of[N];
  double share = cs_reading_overhead_share(reading, H2D, point);

  if (!cs_point_has_value(point))
    return;

  const char *rate = cs_keep(t, cs_describe_quantity(reading, H2D, CS_QUANTITY_RATE));
  if (isnan(share)) {
    cs_explanation_lead(explanation, _("At N = %u, a copy to the device gets %s"), side, rate);
    return;
  }

  cs_explanation_lead(explanation, _("At N = %u, %s of a copy to the device is fixed overhead"),
                      side, cs_keep(t, cs_format_percent(share)));
  cs_explanation_advise(explanation,
                        _("The hardware is the same for every N, but this copy also pays %s for "
                          "starting and ending."),
                        cs_keep(t, cs_format_seconds(share * point->seconds.median)));
  if (share >= NOTABLE_OVERHEAD)
    cs_explanation_advise(explanation, _("Send small matrices together."));
  else if (point->key.memory == CS_MEMORY_PAGEABLE)
    cs_explanation_advise(explanation, _("Try pinned memory: here the CPU limits the rate."));
  else
    cs_explanation_advise(explanation, _("At this size, keep the data on the device."));

  cs_explanation_add(explanation,
                     _("This matrix gets %s to the device, and the best size gets %s."), rate,
                     cs_keep(t, cs_format_rate(best_rate(reading, H2D))));
  if (point->key.memory == CS_MEMORY_PAGEABLE)
    cs_explanation_add(explanation, _("The CPU first copies pageable data into the driver’s "
                                      "buffer, so its speed and caches limit the rate too."));
}

static void
explain_winner(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  guint64 from = cs_reading_wins_from(reading, ROUND_TRIP, CPU);

  if (!cs_has_values(reading, CS_BIT(ROUND_TRIP) | CS_BIT(CPU)))
    return;

  const char *contest = cs_keep(t, cs_describe_contest(reading, ROUND_TRIP, CPU));
  if (reading->xs->len == 1)
    cs_explanation_add(explanation, "%s", contest);
  else if (from > 0)
    cs_explanation_add(explanation, _("%s The GPU wins, copies included, from N = %u on."), contest,
                       (guint)from);
  else
    cs_explanation_add(explanation,
                       _("%s With its copies, the GPU takes no lasting lead up to N = %u."),
                       contest, (guint)cs_numbers_at(reading->xs, reading->xs->len - 1));
}

static void
explain_kernel(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const CsPoint *trip = cs_reading_point(reading, ROUND_TRIP);

  if (cs_point_has_value(trip))
    cs_explanation_add(explanation,
                       _("In your code: copies take %s of this round trip. Keep data on the device "
                         "from one kernel to the next."),
                       cs_keep(t, cs_format_percent(1 - cs_point_part_share(trip, KERNEL_PART))));
  if (cs_reading_wins_at(reading, COALESCED, STRIDED, reading->values.of[N]))
    cs_explanation_add(explanation, _("Let threadIdx.x pick the column, too. %s"),
                       cs_keep(t, cs_describe_contest(reading, COALESCED, STRIDED)));
}

/* The table's first row would otherwise seem too short for two copies. */
static void
explain_shared_wait(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();

  if (!cs_has_values(reading, CS_BIT(H2D) | CS_BIT(ROUND_TRIP)))
    return;

  double both = cs_reading_point(reading, ROUND_TRIP)->parts[COPIES_IN_PART];
  double one = cs_reading_point(reading, H2D)->seconds.median;
  if (both < 2 * one)
    cs_explanation_add(
        explanation,
        _("A copy takes %s with the wait for it. The round trip’s two copies in follow "
          "each other and share one wait, so together they take %s."),
        cs_keep(t, cs_format_seconds(one)), cs_keep(t, cs_format_seconds(both)));
}

static void
explain(const CsReading *reading, CsExplanation *explanation)
{
  if (cs_has_values(reading, CS_BIT(ROUND_TRIP)))
    explanation->table = cs_tabulate_parts(reading, ROUND_TRIP);
  explain_shared_wait(reading, explanation);
  answer(reading, explanation);
  explain_winner(reading, explanation);
  explain_kernel(reading, explanation);
}

/* clang-format off */
const CsExperiment cs_matrix_add_experiment = {
  .id = "matrix-add",
  .title = N_("Matrix Addition"),
  .question = N_("Why does my transfer rate depend on N?"),
  .terms = N_("The kernels compute C = A + B. Neighbouring threads read neighbouring floats when "
              "coalesced, and floats a row apart when strided; tuned threads read four each. A "
              "round trip is two copies to the device (H2D), the kernel, and one copy back (D2H)."),
  .params = {
    [N] = {
      .id = "n", .label = N_("N"), .help = N_("Rows and columns of each matrix"),
      .initial = 200, .min = 1, .max = 16384, .sweep_max = 4096, .steps_per_octave = 2,
      .marks = {1, 1024, 16384}, .presets = {20, 100, 200}, .is_side = TRUE,
      .describe = describe_matrix, .qualify = cs_describe_square,
    },
    [BLOCK_SIZE] = CS_SQUARE_BLOCK_PARAM,
    [MEMORY] = {
      .id = "memory", .label = N_("Memory"), .help = N_("The kind of host memory"),
      .choices = memories, .qualify = describe_memory,
    },
  },
  .series = {
    [H2D] = {"h2d", N_("H2D"), {"copy-h2d"}, CS_HUE_BLUE, .plain_label = N_("Host → device")},
    [D2H] = {"d2h", N_("D2H"), {"copy-d2h"}, CS_HUE_ORANGE,
             .plain_label = N_("Device → host")},
    [STRIDED] = {"kernel-strided", N_("Strided"), {"add-strided", .timing = CS_TIMING_QUEUED},
                 CS_HUE_PURPLE, CS_COUNT_TRAFFIC, .is_dashed = TRUE},
    [COALESCED] = {"kernel-coalesced", N_("Coalesced"),
                   {"add-coalesced", .timing = CS_TIMING_QUEUED}, CS_HUE_PURPLE, CS_COUNT_TRAFFIC},
    [TUNED] = {"kernel-tuned", N_("Tuned"), {"add-tuned", .timing = CS_TIMING_QUEUED},
               CS_HUE_GOLD, CS_COUNT_TRAFFIC},
    [ROUND_TRIP] = {"round-trip", N_("GPU round trip"), {"add-round-trip"}, CS_HUE_GREEN,
                    .parts = {CS_ROUND_TRIP_PARTS}},
    [CPU] = {"cpu", N_("CPU"), {"add-cpu", .memory = CS_MEMORY_PAGEABLE, .timing = CS_TIMING_CPU},
             CS_HUE_GREY},
  },
  .panels = {
    {N_("Copying one matrix"), CS_QUANTITY_RATE, CS_BIT(H2D) | CS_BIT(D2H)},
    {N_("The kernel alone"), CS_QUANTITY_RATE, KERNELS, CS_GUIDE_MEMORY_PEAK | CS_GUIDE_L2},
    {N_("GPU or CPU"), CS_QUANTITY_TIME, CS_BIT(ROUND_TRIP) | CS_BIT(CPU)},
    {N_("The round trip"), CS_QUANTITY_TIME, CS_BIT(ROUND_TRIP), .chart = CS_CHART_PHASES,
     .is_linear = TRUE},
    {N_("One link, several rates"), CS_QUANTITY_TIME, CS_BIT(H2D), .chart = CS_CHART_SPLITS,
     .is_linear = TRUE},
  },
  .shown_panels = {5, 1, 2, 3},
  .brief = {
    .panels = {1},
    .series = CS_BIT(H2D) | CS_BIT(D2H),
    .controls = CS_BIT(N) | CS_BIT(MEMORY),
    .legend = CS_LEGEND_INSIDE,
    .cards = {{H2D, CS_QUANTITY_RATE}, {D2H, CS_QUANTITY_RATE}},
    .n_cards = 2,
    .terms = N_("Pageable memory is the ordinary kind, from malloc. Pinned memory comes from cudaMallocHost, and the GPU reaches it directly. The CPU copies pageable data once more, which is slower once it outgrows the CPU’s cache."),
  },
  .fitted = CS_BIT(H2D) | CS_BIT(D2H),
  .baseline = CPU,
  .x_param = N,
  .x_label = N_("N, the side of each matrix"),
  .make_case = make_case,
  .explain = explain,
};
/* clang-format on */
