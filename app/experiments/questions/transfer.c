/* Why do small copies look so slow? */
#include "cs-block-size.h"
#include "cs-descriptor.h"
#include "cs-run.h"
#include "cs-verdict-pasted.h"
#include "cs-verdict.h"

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
  g_autoptr(CsTable) table =
      cs_table_new_headed(1, "", _("Least time"), _("Plateau"), _("Half speed"), NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
    double passes = cs_reading_counts_traffic(reading, rows[i].series) ? 2 : 1;
    CsFit fit;

    if (!cs_reading_fit(reading, rows[i].series, &fit))
      continue;
    cs_table_add(table, _(rows[i].label));
    cs_table_take(table, cs_format_seconds(fit.least_seconds));
    cs_table_take(table, cs_format_rate(passes * fit.bytes_per_second));
    cs_table_take(table, cs_format_bytes(fit.half_speed_bytes));
  }
  if (cs_table_count_rows(table) > 1)
    explanation->table = g_steal_pointer(&table);
}

static void
answer(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const CsPoint *point = cs_reading_point(reading, H2D_PINNED);
  const CsPoint *pageable = cs_reading_point(reading, H2D_PAGEABLE);
  CsFit fit;

  if (!cs_point_has_value(point))
    return;

  const char *size = cs_keep(t, cs_format_bytes((double)point->key.bytes));
  const char *rate = cs_keep(t, cs_describe_quantity(reading, H2D_PINNED, CS_QUANTITY_RATE));
  if (!cs_reading_fit(reading, H2D_PINNED, &fit)) {
    cs_explanation_lead(explanation, _("At %s, a copy to the device gets %s"), size, rate);
    return;
  }
  cs_explanation_lead(
      explanation, _("At %s, %s of a copy to the device is fixed overhead"), size,
      cs_keep(t, cs_format_percent(cs_reading_overhead_share(reading, H2D_PINNED, point))));
  cs_explanation_advise(explanation, _("It gets %s, and large copies get %s."), rate,
                        cs_keep(t, cs_format_rate(fit.bytes_per_second)));
  if ((double)point->key.bytes < fit.half_speed_bytes)
    cs_explanation_advise(explanation, _("Below %s, send fewer and larger copies."),
                          cs_keep(t, cs_format_bytes(fit.half_speed_bytes)));
  else if (cs_reading_wins_at(reading, H2D_WRITTEN, H2D_PAGEABLE, reading->values.of[N]) &&
           pageable->timing == point->timing)
    cs_explanation_advise(explanation, _("At this size, use pinned memory and not pageable."));
  else
    cs_explanation_advise(explanation, _("This size is large enough for most of the speed."));
}

static void
explain_overhead(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  CsFit fit;

  if (cs_reading_fit(reading, H2D_PINNED, &fit))
    cs_explanation_add(
        explanation,
        _("Every pinned copy to the device takes at least %s, however little it moves. "
          "Large copies level off at %s, the plateau. Copies of %s get half of that."),
        cs_keep(t, cs_format_seconds(fit.least_seconds)),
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

static void
explain_pinning(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const CsPoint *pinned = cs_reading_point(reading, H2D_WRITTEN);
  const CsPoint *pageable = cs_reading_point(reading, H2D_PAGEABLE);

  if (!cs_point_has_value(pinned) || !cs_point_has_value(pageable))
    return;

  if (pinned->timing != pageable->timing)
    cs_explanation_add(explanation, _("Only pinned copies can be queued in advance. Choose “Per "
                                      "call” to see what pinning gains."));
  else
    cs_explanation_add(explanation, _("A program has usually just written what it sends. %s"),
                       cs_keep(t, cs_describe_contest(reading, H2D_WRITTEN, H2D_PAGEABLE)));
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
judge_references(const CsReading *reading, CsExplanation *explanation)
{
  for (guint i = 0; reading->references && i < reading->references->len; i++) {
    const CsRun *reference = reading->references->pdata[i];
    g_autofree char *verdict = reference->is_hidden ? NULL : cs_verdict_on_pasted(reference);

    if (verdict)
      cs_explanation_add(explanation, _("%s: %s"), reference->name, verdict);
  }
}

static void
explain(const CsReading *reading, CsExplanation *explanation)
{
  answer(reading, explanation);
  tabulate_fits(reading, explanation);
  judge_references(reading, explanation);
  explain_overhead(reading, explanation);
  explain_writing(reading, explanation);
  explain_pinning(reading, explanation);
  explain_misfit(reading, explanation);
  explanation->note = cs_describe_block_size(reading);
}

/* clang-format off */
const CsExperiment cs_transfer_experiment = {
  .id = "transfer",
  .title = N_("Transfer Size"),
  .question = N_("Why do small copies look so slow?"),
  .terms = N_("H2D is host to device, D2H the way back, and D2D within the device. “Just written” "
              "is pinned data that the CPU filled a moment ago. The copy kernel moves one float a "
              "thread, and the tuned one 16 bytes."),
  .params = {
    [N] = {
      .id = "n", .label = N_("N"), .help = N_("Floats in each copy"),
      .initial = CS_MI, .opening = 16 * CS_KI, .min = 1, .slider_max = 64 * CS_MI,
      .max = 256 * CS_GI, .steps_per_octave = 2, .marks = {1, 256, 256 * CS_KI, 64 * CS_MI},
      .element_bytes = sizeof(float), .describe = cs_describe_floats,
    },
    [BLOCK_SIZE] = CS_BLOCK_SIZE_PARAM(N_("Threads per block of the copy kernel. cudaMemcpy has no block size")),
    [TIMING] = {
      .id = "timing", .label = N_("Timing"), .help = N_("Where the timer stands"),
      .initial = CS_TIMING_PER_CALL, .choices = timings,
    },
  },
  .series = {
    [H2D_PINNED] = {"h2d-pinned", N_("H2D pinned"), {"copy-h2d", .memory = CS_MEMORY_PINNED},
                    CS_HUE_BLUE, .role = CS_ROLE_H2D_PINNED,
                    .plain_label = N_("Host → device, pinned")},
    [H2D_WRITTEN] = {"h2d-pinned-written", N_("H2D just written"),
                     {"copy-h2d-written", .memory = CS_MEMORY_PINNED}, CS_HUE_SKY,
                     .role = CS_ROLE_H2D_PINNED_WRITTEN,
                     .plain_label = N_("Host → device, pinned and just written")},
    [D2H_PINNED] = {"d2h-pinned", N_("D2H pinned"), {"copy-d2h", .memory = CS_MEMORY_PINNED},
                    CS_HUE_ORANGE, .role = CS_ROLE_D2H_PINNED,
                    .plain_label = N_("Device → host, pinned")},
    [H2D_PAGEABLE] = {"h2d-pageable", N_("H2D pageable"),
                      {"copy-h2d", .memory = CS_MEMORY_PAGEABLE}, CS_HUE_BLUE, .is_dashed = TRUE,
                      .role = CS_ROLE_H2D_PAGEABLE, .plain_label = N_("Host → device, pageable")},
    [D2H_PAGEABLE] = {"d2h-pageable", N_("D2H pageable"),
                      {"copy-d2h", .memory = CS_MEMORY_PAGEABLE}, CS_HUE_ORANGE, .is_dashed = TRUE,
                      .role = CS_ROLE_D2H_PAGEABLE, .plain_label = N_("Device → host, pageable")},
    [D2D] = {"d2d", N_("D2D cudaMemcpy"), {"copy-d2d"}, CS_HUE_GREEN, CS_COUNT_CHOSEN,
             .role = CS_ROLE_D2D, .plain_label = N_("Device → device, cudaMemcpy")},
    [D2D_KERNEL] = {"d2d-kernel", N_("Copy kernel"), {"copy-scalar"}, CS_HUE_PURPLE,
                    CS_COUNT_CHOSEN},
    [D2D_TUNED] = {"d2d-tuned", N_("Tuned kernel"), {"copy-tuned"}, CS_HUE_GOLD, CS_COUNT_CHOSEN},
  },
  .panels = {
    {N_("Between host and device"), CS_QUANTITY_RATE, HOST_SERIES,
     CS_GUIDE_LINK_PEAK | CS_GUIDE_HALF_SPEED},
    {N_("Within the device"), CS_QUANTITY_RATE, DEVICE_SERIES, CS_GUIDE_MEMORY_PEAK | CS_GUIDE_L2},
    {N_("Time per copy"), CS_QUANTITY_TIME, HOST_SERIES | DEVICE_SERIES, CS_GUIDE_FLOOR,
     .is_wide = TRUE},
  },
  .brief = {
    .panels = {1, 2},
    .series = (HOST_SERIES | DEVICE_SERIES) & ~(CS_BIT(H2D_WRITTEN) | CS_BIT(D2D_TUNED)),
    .controls = CS_BIT(N) | CS_BIT(BLOCK_SIZE),
    .legend = CS_LEGEND_INSIDE,
    .cards = {{H2D_PINNED, CS_QUANTITY_RATE}, {D2H_PINNED, CS_QUANTITY_RATE},
              {D2D, CS_QUANTITY_RATE}},
    .n_cards = 3,
    .terms = N_("Pageable memory is the ordinary kind, from malloc. Pinned memory comes from cudaMallocHost, and the GPU reaches it directly. Overhead is the cost of starting and ending a copy. The link is the PCIe slot between host and GPU, named by its generation and lanes."),
  },
  .fitted = (HOST_SERIES | DEVICE_SERIES) & ~CS_BIT(H2D_WRITTEN),
  .family_series = D2D_KERNEL,
  .family_param = BLOCK_SIZE,
  .x_param = N,
  .x_label = N_("Bytes per copy"),
  .x_bytes = sizeof(float),
  .make_case = make_case,
  .explain = explain,
};
/* clang-format on */
