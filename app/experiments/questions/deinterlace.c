/* Can a kernel beat cudaMemcpy? */
#include "cs-descriptor.h"

#include <math.h>

#define RECORD_BYTES (3 * sizeof(float))

/* Below this share of cudaMemcpy's speed, it is not the memory that limits a kernel. */
#define FAR_BEHIND 0.85

enum {
  N,
  BLOCK_SIZE
};

enum {
  MEMCPY,
  SPLIT2,
  SPLIT3,
  SPLIT2_TUNED,
  SPLIT3_TUNED,
  N_SERIES
};

#define KERNELS (CS_BIT(N_SERIES) - 1 - CS_BIT(MEMCPY))

static char *
describe_records(guint64 count)
{
  g_autofree char *number = cs_format_count(count);
  g_autofree char *size = cs_format_bytes((double)count * RECORD_BYTES);

  return g_strdup_printf(_("%s × 3 floats = %s"), number, size);
}

static void
make_case(guint series, const CsValues *values, CsCase *key)
{
  key->n = series == MEMCPY ? 3 * values->of[N] : values->of[N];
  key->bytes = values->of[N] * RECORD_BYTES;
  key->bytes_moved = 2 * key->bytes;
  key->timing = CS_TIMING_QUEUED;
  if (series != MEMCPY)
    key->block_size = (guint32)values->of[BLOCK_SIZE];
}

typedef struct {
  guint wins;
  guint ties;
  guint losses;
} Score;

static Score
score(const CsReading *reading, guint series)
{
  Score result = {0};

  for (guint i = 0; i < reading->xs->len; i++) {
    guint64 x = cs_numbers_at(reading->xs, i);

    if (cs_reading_wins_at(reading, series, MEMCPY, x))
      result.wins++;
    else if (cs_reading_wins_at(reading, MEMCPY, series, x))
      result.losses++;
    else if (cs_reading_quantity_at(reading, series, CS_QUANTITY_RATIO, x, &(CsQuartiles){0}))
      result.ties++;
  }
  return result;
}

static CsTable *
tabulate_scores(const CsReading *reading)
{
  CsTable *table = cs_table_new_headed(1, _("Sizes"), _("Won"), _("Tied"), _("Lost"), NULL);

  for (guint i = SPLIT2; i < N_SERIES; i++) {
    Score sizes = score(reading, i);

    if (sizes.wins + sizes.ties + sizes.losses == 0)
      continue;
    cs_table_add(table, cs_series_label(reading, i));
    cs_table_take(table, cs_format_count(sizes.wins));
    cs_table_take(table, cs_format_count(sizes.ties));
    cs_table_take(table, cs_format_count(sizes.losses));
  }
  return table;
}

static void
explain_limit(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  double least = FAR_BEHIND;
  guint slowest = MEMCPY;

  for (guint i = SPLIT2; i < N_SERIES; i++) {
    double ratio = cs_reading_quantity(reading, i, CS_QUANTITY_RATIO);

    if (ratio < least) {
      least = ratio;
      slowest = i;
    }
  }

  if (2 * reading->values.of[N] * RECORD_BYTES <= reading->provenance->device.l2_bytes)
    cs_explanation_add(explanation,
                       _("This size fits in the L2 cache, where the cost of starting counts "
                         "for more than the memory’s speed."));
  else if (slowest != MEMCPY)
    cs_explanation_add(explanation,
                       _("“%s” gets only %s of cudaMemcpy’s speed, so with this block size it does "
                         "not keep the memory busy."),
                       cs_series_label(reading, slowest), cs_keep(t, cs_format_percent(least)));
  else
    cs_explanation_add(explanation,
                       _("All of them read and write the same bytes, and at this size the "
                         "memory limits them all."));
}

/* The sizes at which some kernel beats cudaMemcpy. */
typedef struct {
  guint count;
  double best_gain;
} Wins;

static Wins
find_wins(const CsReading *reading)
{
  CsReading there = *reading;
  Wins wins = {0};

  for (guint i = 0; i < reading->xs->len; i++) {
    guint64 x = there.values.of[N] = cs_numbers_at(reading->xs, i);
    guint best = 0;

    if (cs_reading_find_fastest(&there, KERNELS, &best) &&
        cs_reading_wins_at(reading, best, MEMCPY, x))
      wins = (Wins){wins.count + 1, MAX(wins.best_gain, cs_gain(&there, best, MEMCPY))};
  }
  return wins;
}

static void
answer(const CsReading *reading, guint best, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const CsExperiment *experiment = reading->experiment;
  guint64 n = reading->values.of[N];
  const char *size = cs_keep(t, cs_experiment_format_x(experiment, n));
  double gain = cs_gain(reading, best, MEMCPY);
  const char *margin = cs_keep(t, cs_format_percent(fabs(gain - 1)));
  Wins wins = find_wins(reading);

  if (cs_reading_wins_at(reading, best, MEMCPY, n))
    cs_explanation_lead(explanation, _("Yes: at %s, a kernel beats cudaMemcpy by %s"), size,
                        margin);
  else if (wins.count > 0)
    cs_explanation_lead(explanation, _("Only at some sizes, and not at %s"), size);
  else if (gain < 1 &&
           !cs_points_tie(cs_reading_point(reading, best), cs_reading_point(reading, MEMCPY)))
    cs_explanation_lead(explanation, _("No: at %s, the best kernel is %s slower than cudaMemcpy"),
                        size, margin);
  else
    cs_explanation_lead(explanation, _("No: at %s, no kernel is clearly faster than cudaMemcpy"),
                        size);

  if (wins.count > 0 && reading->xs->len > 1)
    cs_explanation_advise(explanation, _("A kernel wins at %u of the %u sizes, by %s at most."),
                          wins.count, reading->xs->len,
                          cs_keep(t, cs_format_percent(wins.best_gain - 1)));
  cs_explanation_advise(explanation,
                        gain < FAR_BEHIND
                            ? _("Try another block size, or separate arrays.")
                            : _("Keep cudaMemcpy, unless you must rearrange the data anyway."));
}

static void
explain(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  guint best = 0;

  if (!cs_has_values(reading, CS_BIT(MEMCPY)) || !cs_reading_find_fastest(reading, KERNELS, &best))
    return;
  if (reading->xs->len > 1)
    explanation->table = tabulate_scores(reading);

  explanation->best_series = best;
  answer(reading, best, explanation);
  cs_explanation_add(explanation, _("The best kernel here reaches %s. %s"),
                     cs_keep(t, cs_describe_quantity(reading, best, CS_QUANTITY_RATE)),
                     cs_keep(t, cs_describe_contest(reading, best, MEMCPY)));
  explain_limit(reading, explanation);
}

/* clang-format off */
const CsExperiment cs_deinterlace_experiment = {
  .id = "deinterlace",
  .title = N_("Deinterlace"),
  .question = N_("Can a kernel beat cudaMemcpy?"),
  .terms = N_("A split copies interleaved floats into two or three separate arrays. It reads and "
              "writes as many bytes as cudaMemcpy. Queued times leave out the cost of each call."),
  .params = {
    [N] = {
      .id = "n", .label = N_("N"), .help = N_("Records of three floats"),
      .initial = 32 * CS_MI, .min = 1, .slider_min = 64 * CS_KI, .slider_max = 64 * CS_MI,
      .max = 64 * CS_GI, .steps_per_octave = 4, .marks = {64 * CS_KI, 2 * CS_MI, 64 * CS_MI},
      .element_bytes = RECORD_BYTES, .describe = describe_records,
    },
    [BLOCK_SIZE] = CS_BLOCK_SIZE_PARAM(N_("Threads per block of the kernel")),
  },
  .series = {
    [MEMCPY] = {"memcpy", N_("cudaMemcpy"), {"copy-d2d"}, CS_HUE_GREEN, CS_COUNT_TRAFFIC},
    [SPLIT2] = {"split2", N_("2-way split"), {"split2"}, CS_HUE_BLUE, CS_COUNT_TRAFFIC,
                .is_dashed = TRUE, .plain_label = N_("Kernel, into 2 arrays")},
    [SPLIT3] = {"split3", N_("3-way split"), {"split3"}, CS_HUE_ORANGE, CS_COUNT_TRAFFIC,
                .is_dashed = TRUE, .plain_label = N_("Kernel, into 3 arrays")},
    [SPLIT2_TUNED] = {"split2-tuned", N_("2-way tuned"), {"split2-tuned"}, CS_HUE_BLUE,
                      CS_COUNT_TRAFFIC, .plain_label = N_("Tuned kernel, into 2 arrays")},
    [SPLIT3_TUNED] = {"split3-tuned", N_("3-way tuned"), {"split3-tuned"}, CS_HUE_ORANGE,
                      CS_COUNT_TRAFFIC, .plain_label = N_("Tuned kernel, into 3 arrays")},
  },
  .panels = {
    {N_("Throughput"), CS_QUANTITY_RATE, CS_BIT(N_SERIES) - 1, CS_GUIDE_MEMORY_PEAK | CS_GUIDE_L2,
     .is_wide = TRUE},
    {N_("Against cudaMemcpy"), CS_QUANTITY_RATIO, KERNELS, .is_linear = TRUE, .is_wide = TRUE},
  },
  .brief = {
    .panels = {2},
    .series = CS_BIT(N_SERIES) - 1,
    .controls = CS_BIT(N) | CS_BIT(BLOCK_SIZE),
    .legend = CS_LEGEND_ABOVE,
    .terms = N_("Each kernel copies within the GPU, and deals the floats out to two or three arrays on the way. cudaMemcpy only copies. A tuned kernel moves four floats at a time."),
  },
  .baseline = MEMCPY,
  .x_param = N,
  .x_label = N_("Bytes per copy"),
  .x_bytes = RECORD_BYTES,
  .make_case = make_case,
  .explain = explain,
  .remark = cs_remark_ratio,
};
/* clang-format on */
