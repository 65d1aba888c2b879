/* Why does my kernel reach a fraction of the data sheet? */
#include "cs-descriptor.h"

#include <math.h>

/* Of the peak. Below it, a share and its half read the same in whole per cent. */
#define LEAST_TELLING_SHARE 0.02

enum {
  N,
  BLOCK_SIZE
};

enum {
  MEMCPY,
  SCALAR,
  TRANSPOSED,
  TUNED,
  N_SERIES
};

static void
make_case(guint series, const CsValues *values, CsCase *key)
{
  key->n = values->of[N];
  key->bytes = key->n * sizeof(float);
  key->bytes_moved = 2 * key->bytes;
  key->timing = CS_TIMING_QUEUED;
  if (series != MEMCPY)
    key->block_size = (guint32)values->of[BLOCK_SIZE];
}

static char *
remark(const CsReading *reading, guint series)
{
  double share = cs_reading_quantity(reading, series, CS_QUANTITY_SHARE_OF_PEAK);
  g_autofree char *percent = cs_format_percent(share);

  return isnan(share) ? NULL : g_strdup_printf(_("%s of the peak"), percent);
}

static void
add_step(CsTable *table, const char *step, char *result)
{
  cs_table_add(table, step);
  cs_table_take(table, result);
}

static CsTable *
tabulate_sum(const CsReading *reading)
{
  const CsPoint *point = cs_reading_point(reading, SCALAR);
  double peak = (double)reading->provenance->device.memory_peak_bytes_per_second;
  g_autofree char *peak_text = cs_format_rate(peak);
  g_autofree char *last_step = g_strdup_printf(_("÷ the peak of %s"), peak_text);
  CsTable *table = cs_table_new(2, 1);

  add_step(table, cs_series_label(reading, SCALAR), cs_describe_size(point->key.n));
  add_step(table, _("Bytes copied"), cs_format_count(point->key.bytes));
  add_step(table, _("÷ the time"), cs_format_seconds(point->seconds.median));
  add_step(table, _("= counted once"),
           cs_format_rate((double)point->key.bytes / point->seconds.median));
  add_step(table, _("× 2 = read + write"), cs_describe_quantity(reading, SCALAR, CS_QUANTITY_RATE));
  if (peak > 0)
    add_step(table, last_step, cs_describe_quantity(reading, SCALAR, CS_QUANTITY_SHARE_OF_PEAK));
  return table;
}

static void
answer(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  double share = cs_reading_quantity(reading, SCALAR, CS_QUANTITY_SHARE_OF_PEAK);

  if (share >= LEAST_TELLING_SHARE) {
    cs_explanation_lead(explanation, _("The simple kernel reaches %s of the data sheet’s peak"),
                        cs_keep(t, cs_format_percent(share)));
    cs_explanation_advise(explanation, _("Count reads plus writes, or it seems to reach %s."),
                          cs_keep(t, cs_format_percent(share / 2)));
  } else {
    cs_explanation_lead(explanation, _("The simple kernel reads and writes %s"),
                        cs_keep(t, cs_describe_quantity(reading, SCALAR, CS_QUANTITY_RATE)));
    cs_explanation_advise(explanation, _("Count reads plus writes, as a data sheet does."));
  }

  if (cs_reading_point(reading, SCALAR)->key.bytes_moved <= reading->provenance->device.l2_bytes) {
    cs_explanation_advise(explanation,
                          _("This size fits in the GPU’s cache, so raise N to test the memory."));
  } else if (cs_reading_wins_at(reading, TUNED, SCALAR, reading->values.of[BLOCK_SIZE])) {
    explanation->best_series = TUNED;
    cs_explanation_advise(explanation, _("Then move four floats a thread, as a float4, to get %s."),
                          cs_keep(t, cs_describe_quantity(reading, TUNED, CS_QUANTITY_RATE)));
  } else {
    cs_explanation_advise(explanation, _("Then compare with cudaMemcpy, and not with the peak."));
  }
}

/* The block size at which the simple kernel is fastest, unless the current one is as good. */
static guint64
find_better_block_size(const CsReading *reading)
{
  const CsPoint *current = cs_reading_point(reading, SCALAR);
  const CsPoint *best = current;

  for (guint i = 0; i < reading->xs->len; i++) {
    const CsPoint *point = cs_reading_point_at(reading, SCALAR, cs_numbers_at(reading->xs, i));

    if (cs_point_has_value(point) && point->seconds.median < best->seconds.median)
      best = point;
  }
  return cs_points_differ(best, current) ? best->key.block_size : 0;
}

static void
explain(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();

  if (!cs_has_values(reading, CS_BIT(SCALAR)))
    return;
  explanation->table = tabulate_sum(reading);
  explanation->best_series = SCALAR;
  answer(reading, explanation);

  guint64 better = find_better_block_size(reading);
  if (better > 0)
    cs_explanation_add(explanation, _("The simple kernel does best with %s per block."),
                       cs_keep(t, cs_describe_threads(better)));
  if (cs_has_values(reading, CS_BIT(TRANSPOSED)))
    cs_explanation_add(
        explanation,
        _("In the transposed grid, blocks that start together lie far apart in memory. %s"),
        cs_keep(t, cs_describe_contest(reading, SCALAR, TRANSPOSED)));
}

/* clang-format off */
const CsExperiment cs_copy_kernel_experiment = {
  .id = "copy-kernel",
  .title = N_("Copy Kernel"),
  .question = N_("Why does my kernel reach a fraction of the data sheet?"),
  .terms = N_("The transposed grid numbers its blocks down the columns, and not along the rows. "
              "Queued times leave out the cost of each call."),
  .params = {
    [N] = {
      .id = "n", .label = N_("N"), .help = N_("Floats in each copy"),
      .initial = 100 * CS_MI, .min = 1, .slider_min = CS_KI, .slider_max = 256 * CS_MI,
      .max = 256 * CS_GI, .steps_per_octave = 1, .marks = {CS_KI, CS_MI, 100 * CS_MI},
      .element_bytes = sizeof(float), .describe = cs_describe_floats, .qualify = cs_describe_size,
    },
    [BLOCK_SIZE] = CS_BLOCK_SIZE_PARAM(N_("Threads per block of the kernel")),
  },
  .series = {
    [MEMCPY] = {"memcpy", N_("cudaMemcpy"), {"copy-d2d"}, CS_HUE_GREEN, CS_COUNT_TRAFFIC},
    [SCALAR] = {"scalar", N_("Simple kernel"), {"copy-scalar"}, CS_HUE_PURPLE, CS_COUNT_TRAFFIC},
    [TRANSPOSED] = {"scalar-transposed", N_("Transposed grid"), {"copy-transposed"}, CS_HUE_BLUE,
                    CS_COUNT_TRAFFIC, .is_dashed = TRUE},
    [TUNED] = {"tuned", N_("Tuned kernel"), {"copy-tuned"}, CS_HUE_GOLD, CS_COUNT_TRAFFIC},
  },
  .panels = {
    {N_("Throughput by block size"), CS_QUANTITY_RATE, CS_BIT(N_SERIES) - 1, CS_GUIDE_MEMORY_PEAK,
     .is_wide = TRUE},
    {N_("Share of the memory’s peak"), CS_QUANTITY_SHARE_OF_PEAK, CS_BIT(N_SERIES) - 1,
     .chart = CS_CHART_BARS, .is_wide = TRUE},
  },
  .brief = {
    .panels = {1},
    .series = CS_BIT(MEMCPY) | CS_BIT(SCALAR) | CS_BIT(TUNED),
    .controls = CS_BIT(N) | CS_BIT(BLOCK_SIZE),
    .legend = CS_LEGEND_ABOVE,
    .cards = {{SCALAR, CS_QUANTITY_RATE}, {TUNED, CS_QUANTITY_RATE}, {MEMCPY, CS_QUANTITY_RATE}},
    .n_cards = 3,
    .terms = N_("All three copy within the GPU. Each thread of the simple kernel moves one float. In the tuned kernel it moves a float4, which is four floats. The peak is the data sheet’s memory bandwidth."),
  },
  .orders = {{N_("Simple kernel")}, {N_("Transposed grid"), .is_transposed = TRUE}},
  .x_param = BLOCK_SIZE,
  .x_label = N_("Threads per block"),
  .make_case = make_case,
  .explain = explain,
  .remark = remark,
};
/* clang-format on */
