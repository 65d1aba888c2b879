/* Why do small copies look so slow? */
#include "cs-descriptor.h"

/* A model that misses some point by more than this is said to fit badly. */
#define BAD_FIT 0.3

enum {
  N,
  BLOCK_SIZE,
  TIMING
};

enum {
  H2D_PINNED,
  H2D_WRITTEN,
  D2H_PINNED,
  H2D_PAGEABLE,
  D2H_PAGEABLE,
  D2D,
  D2D_KERNEL,
  D2D_TUNED
};

#define HOST_SERIES                                                                                \
  (CS_BIT(H2D_PINNED) | CS_BIT(H2D_WRITTEN) | CS_BIT(D2H_PINNED) | CS_BIT(H2D_PAGEABLE) |          \
   CS_BIT(D2H_PAGEABLE))
#define DEVICE_SERIES (CS_BIT(D2D) | CS_BIT(D2D_KERNEL) | CS_BIT(D2D_TUNED))

static const CsChoice timings[] = {
    [CS_TIMING_PER_CALL] = {"per-call", N_("Per call"),
                            N_("The host's clock around one call and its synchronisation: what a "
                               "program waits")},
    [CS_TIMING_QUEUED] = {"queued", N_("Queued"),
                          N_("CUDA events around a batch that was queued in advance: what the "
                             "hardware sustains")},
    {NULL},
};

static void
make_case(guint series, const CsValues *values, CsCase *key)
{
  key->n = values->of[N];
  key->bytes = key->n * sizeof(float);
  key->bytes_moved = CS_BIT(series) & DEVICE_SERIES ? 2 * key->bytes : key->bytes;
  key->timing = (CsTiming)values->of[TIMING];
  if (series == D2D_KERNEL || series == D2D_TUNED)
    key->block_size = (guint32)values->of[BLOCK_SIZE];
}

static void
tabulate_fits(const CsReading *reading, CsExplanation *explanation)
{
  static const struct {
    guint series;
    const char *label;
  } rows[] = {{H2D_PINNED, N_("H2D")}, {D2H_PINNED, N_("D2H")}, {D2D, N_("D2D")}};
  g_autoptr(CsTable) table = cs_table_new(4, 1);

  cs_table_add(table, "");
  cs_table_add(table, _("Overhead"));
  cs_table_add(table, _("Plateau"));
  cs_table_add(table, _("Half speed"));

  for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
    double passes = cs_reading_counts_traffic(reading, rows[i].series) ? 2 : 1;
    CsFit fit;

    if (!cs_reading_fit(reading, rows[i].series, &fit))
      continue;
    cs_table_add(table, _(rows[i].label));
    cs_table_take(table, cs_format_seconds(fit.overhead_seconds));
    cs_table_take(table, cs_format_rate(passes * fit.bytes_per_second));
    cs_table_take(table, cs_format_bytes(fit.half_speed_bytes));
  }
  if (cs_table_count_rows(table) > 1)
    explanation->table = g_steal_pointer(&table);
}

static void
explain_overhead(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const CsPoint *point = cs_reading_point(reading, H2D_PINNED);
  CsFit fit;

  if (!cs_reading_fit(reading, H2D_PINNED, &fit))
    return;

  if (cs_point_has_value(point))
    cs_explanation_add(
        explanation,
        _("Every pinned copy to the device costs about %s, however little it moves. At %s "
          "this overhead is %s of the time."),
        cs_keep(t, cs_format_seconds(fit.overhead_seconds)),
        cs_keep(t, cs_format_bytes((double)point->key.bytes)),
        cs_keep(t, cs_format_percent(cs_overhead_share(&fit, point))));
  cs_explanation_add(explanation,
                     _("Large copies level off at %s. Copies of %s get half of that; below this "
                       "size, send fewer and larger ones."),
                     cs_keep(t, cs_format_rate(fit.bytes_per_second)),
                     cs_keep(t, cs_format_bytes(fit.half_speed_bytes)));
}

static void
explain_writing(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const CsPoint *unchanged = cs_reading_point(reading, H2D_PINNED);
  const CsPoint *written = cs_reading_point(reading, H2D_WRITTEN);

  if (!cs_reading_wins_at(reading, H2D_PINNED, H2D_WRITTEN, reading->values.of[N]))
    return;
  if (written->key.timing == CS_TIMING_QUEUED)
    cs_explanation_add(explanation,
                       _("Data that was just written is slower to send, and its copies are timed "
                         "one by one. Choose “Per call” to time all series alike."));
  else
    cs_explanation_add(
        explanation,
        _("Pinned data that was just written takes %s longer to send, because the GPU must fetch "
          "it from the CPU’s cache."),
        cs_keep(t, cs_format_percent(written->seconds.median / unchanged->seconds.median - 1)));
}

/* A program has usually just written what it sends, so that is what it gains from pinning. */
static void
explain_pinning(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const CsPoint *pinned = cs_reading_point(reading, H2D_WRITTEN);
  const CsPoint *pageable = cs_reading_point(reading, H2D_PAGEABLE);

  if (!cs_point_has_value(pinned) || !cs_point_has_value(pageable))
    return;

  const char *size = cs_keep(t, cs_format_bytes((double)pinned->key.bytes));
  double ratio = pageable->seconds.median / pinned->seconds.median;
  if (pinned->timing != pageable->timing)
    cs_explanation_add(explanation, _("Only pinned copies can be queued in advance. Choose “Per "
                                      "call” to see what pinning gains."));
  else if (!cs_points_differ(pinned, pageable))
    cs_explanation_add(explanation,
                       _("For %s that was just written, pinned and pageable memory tie."), size);
  else if (ratio > 1)
    cs_explanation_add(explanation,
                       _("For %s that was just written, pinned memory is %s times as fast as "
                         "pageable memory."),
                       size, cs_keep(t, cs_format_number(ratio)));
  else
    cs_explanation_add(
        explanation, _("For %s that was just written, pageable memory is the quicker one, by %s."),
        size, cs_keep(t, cs_format_percent(1 - ratio)));
}

static void
explain_misfit(const CsReading *reading, CsExplanation *explanation)
{
  static const guint fitted[] = {H2D_PINNED, D2H_PINNED, D2D};
  g_autoptr(CsTexts) t = cs_texts_new();
  CsFit worst = {.worst_error = BAD_FIT};
  const char *label = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS(fitted); i++) {
    CsFit fit;

    if (cs_reading_fit(reading, fitted[i], &fit) && fit.worst_error > worst.worst_error) {
      worst = fit;
      label = _(reading->experiment->series[fitted[i]].label);
    }
  }
  if (label)
    cs_explanation_add(explanation, _("The fit is rough for “%s”: it is %s off at %s."), label,
                       cs_keep(t, cs_format_percent(worst.worst_error)),
                       cs_keep(t, cs_format_bytes(worst.worst_bytes)));
}

static void
explain(const CsReading *reading, CsExplanation *explanation)
{
  tabulate_fits(reading, explanation);
  explain_overhead(reading, explanation);
  explain_writing(reading, explanation);
  explain_pinning(reading, explanation);
  explain_misfit(reading, explanation);
}

/* clang-format off */
const CsExperiment cs_transfer_experiment = {
  .id = "transfer",
  .title = N_("Transfer Size"),
  .question = N_("Why do small copies look so slow?"),
  .params = {
    [N] = {
      .id = "n", .label = N_("N"), .help = N_("Floats in each copy"),
      .initial = CS_MI, .min = 1, .slider_max = 64 * CS_MI, .max = 256 * CS_GI,
      .steps_per_octave = 2, .marks = {1, CS_KI, CS_MI, 64 * CS_MI},
      .element_bytes = sizeof(float), .describe = cs_describe_floats,
    },
    [BLOCK_SIZE] = CS_BLOCK_SIZE_PARAM(N_("Threads per block of the two copy kernels")),
    [TIMING] = {
      .id = "timing", .label = N_("Timing"), .help = N_("Where the timer stands"),
      .initial = CS_TIMING_PER_CALL, .choices = timings,
    },
  },
  .series = {
    [H2D_PINNED] = {"h2d-pinned", N_("H2D pinned"), {"copy-h2d", .memory = CS_MEMORY_PINNED},
                    CS_HUE_BLUE, .role = CS_ROLE_H2D_PINNED},
    [H2D_WRITTEN] = {"h2d-pinned-written", N_("H2D just written"),
                     {"copy-h2d-written", .memory = CS_MEMORY_PINNED}, CS_HUE_SKY,
                     .role = CS_ROLE_H2D_PINNED_WRITTEN, .is_recent = TRUE},
    [D2H_PINNED] = {"d2h-pinned", N_("D2H pinned"), {"copy-d2h", .memory = CS_MEMORY_PINNED},
                    CS_HUE_ORANGE, .role = CS_ROLE_D2H_PINNED},
    [H2D_PAGEABLE] = {"h2d-pageable", N_("H2D pageable"),
                      {"copy-h2d", .memory = CS_MEMORY_PAGEABLE}, CS_HUE_BLUE, .is_dashed = TRUE,
                      .role = CS_ROLE_H2D_PAGEABLE},
    [D2H_PAGEABLE] = {"d2h-pageable", N_("D2H pageable"),
                      {"copy-d2h", .memory = CS_MEMORY_PAGEABLE}, CS_HUE_ORANGE, .is_dashed = TRUE,
                      .role = CS_ROLE_D2H_PAGEABLE},
    [D2D] = {"d2d", N_("D2D cudaMemcpy"), {"copy-d2d"}, CS_HUE_GREEN, CS_COUNT_CHOSEN,
             .role = CS_ROLE_D2D},
    [D2D_KERNEL] = {"d2d-kernel", N_("Copy kernel"), {"copy-scalar"}, CS_HUE_PURPLE,
                    CS_COUNT_CHOSEN},
    [D2D_TUNED] = {"d2d-tuned", N_("Tuned kernel"), {"copy-tuned"}, CS_HUE_GOLD, CS_COUNT_CHOSEN},
  },
  .panels = {
    {N_("Between host and device"), CS_QUANTITY_RATE, HOST_SERIES, CS_GUIDE_LINK_PEAK},
    {N_("Within the device"), CS_QUANTITY_RATE, DEVICE_SERIES, CS_GUIDE_MEMORY_PEAK | CS_GUIDE_L2},
    {N_("Time per copy"), CS_QUANTITY_TIME, HOST_SERIES | DEVICE_SERIES, .is_wide = TRUE},
  },
  .readouts = {
    {N_("Host → Device, pinned"), H2D_PINNED, CS_QUANTITY_RATE},
    {N_("Device → Host, pinned"), D2H_PINNED, CS_QUANTITY_RATE},
    {N_("Device → Device"), D2D, CS_QUANTITY_RATE},
    {N_("Copy kernel"), D2D_KERNEL, CS_QUANTITY_RATE},
  },
  .fitted = (HOST_SERIES | DEVICE_SERIES) & ~CS_BIT(H2D_WRITTEN),
  .x_param = N,
  .x_label = N_("Bytes per copy"),
  .x_bytes = sizeof(float),
  .make_case = make_case,
  .explain = explain,
  .remark = cs_remark_overhead,
};
/* clang-format on */
