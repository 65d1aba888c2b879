/* Do streams help, and how many chunks? */
#include "cs-descriptor.h"

enum {
  N,
  CHUNKS,
  WORK,
  BLOCK_SIZE
};

enum {
  SERIAL,
  PIPELINED,
  PIPELINED_PAGEABLE,
  N_SERIES
};

#define N_STAGES 3

/* After the host's, they are in the order of the serial job's parts. */
static const CsLaneSpec lanes[] = {
    {N_("Host"), CS_BIT(CS_ACTIVITY_CALL) | CS_BIT(CS_ACTIVITY_WAIT)},
    {N_("To device"), CS_BIT(CS_ACTIVITY_H2D)},
    {N_("Kernel"), CS_BIT(CS_ACTIVITY_KERNEL)},
    {N_("To host"), CS_BIT(CS_ACTIVITY_D2H)},
    {NULL},
};

static char *
describe_chunks(guint64 count)
{
  g_autofree char *number = cs_format_count(count);

  return g_strdup_printf(ngettext("%s chunk", "%s chunks", count), number);
}

static char *
describe_work(guint64 count)
{
  return g_strdup_printf(ngettext("%u multiply-add a float", "%u multiply-adds a float", count),
                         (guint)count);
}

/* The payload goes both ways, and the kernel reads and writes it once more. */
static void
make_case(guint series, const CsValues *values, CsCase *key)
{
  key->n = values->of[N];
  key->bytes = 2 * key->n * sizeof(float);
  key->bytes_moved = 2 * key->bytes;
  key->block_size = (guint32)values->of[BLOCK_SIZE];
  key->work = (guint32)values->of[WORK];
  key->count = series == SERIAL ? 0 : (guint32)values->of[CHUNKS];
  key->memory = series == PIPELINED_PAGEABLE ? CS_MEMORY_PAGEABLE : CS_MEMORY_PINNED;
}

static void
answer(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  guint64 count = reading->values.of[CHUNKS];
  const char *chunks = cs_keep(t, describe_chunks(count));
  double gain = cs_gain(reading, PIPELINED, SERIAL);

  if (cs_reading_wins_at(reading, PIPELINED, SERIAL, count))
    cs_explanation_lead(explanation,
                        cs_is_slight(gain) ? _("With %s, streams make the job %s faster")
                                           : _("With %s, streams make the job %s times as fast"),
                        chunks, cs_keep(t, cs_format_gain(gain)));
  else if (cs_reading_wins_at(reading, SERIAL, PIPELINED, count))
    cs_explanation_lead(explanation,
                        cs_is_slight(1 / gain)
                            ? _("With %s, streams make the job take %s longer")
                            : _("With %s, streams make the job take %s times as long"),
                        chunks, cs_keep(t, cs_format_gain(1 / gain)));
  else
    cs_explanation_lead(explanation, _("With %s, streams gain nothing"), chunks);
}

/* Of those that beat the serial job, or NULL. */
static const CsPoint *
find_fastest(const CsReading *reading)
{
  const CsPoint *fastest = NULL;

  for (guint i = 0; i < reading->xs->len; i++) {
    guint64 count = cs_numbers_at(reading->xs, i);
    const CsPoint *point = cs_reading_point_at(reading, PIPELINED, count);

    if (cs_reading_wins_at(reading, PIPELINED, SERIAL, count) &&
        (!fastest || point->seconds.median < fastest->seconds.median))
      fastest = point;
  }
  return fastest;
}

static const CsPoint *
find_fewest_within(const CsReading *reading, double seconds)
{
  for (guint i = 0;; i++) {
    const CsPoint *point = cs_reading_point_at(reading, PIPELINED, cs_numbers_at(reading->xs, i));

    if (cs_point_has_value(point) && point->seconds.median <= seconds)
      return point;
  }
}

static void
advise(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const CsPoint *fastest = find_fastest(reading);
  double enough = fastest ? CS_NEAR_ENOUGH * fastest->seconds.median : 0;
  const CsPoint *fewest = fastest ? find_fewest_within(reading, enough) : NULL;

  explanation->best_series = fastest ? PIPELINED : SERIAL;
  cs_explanation_advise(explanation, _("It takes %s in place of %s."),
                        cs_keep(t, cs_describe_quantity(reading, PIPELINED, CS_QUANTITY_TIME)),
                        cs_keep(t, cs_describe_quantity(reading, SERIAL, CS_QUANTITY_TIME)));
  if (!fewest)
    cs_explanation_advise(explanation, _("No number of chunks that was measured beats one "
                                         "stream: keep the job whole."));
  else if (cs_reading_point(reading, PIPELINED)->seconds.median <= enough)
    cs_explanation_advise(explanation,
                          _("No other number of chunks does much better. It needs pinned memory."));
  else
    cs_explanation_advise(explanation, _("Use %s and pinned memory, and it takes %s."),
                          cs_keep(t, describe_chunks(fewest->key.count)),
                          cs_keep(t, cs_format_seconds(fewest->seconds.median)));
}

static void
explain_floor(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const CsPoint *serial = cs_reading_point(reading, SERIAL);
  guint longest = cs_point_longest_part(serial);

  if (serial->parts[longest] == 0 || longest >= N_STAGES)
    return;
  explanation->table = cs_tabulate_parts(reading, SERIAL);
  cs_explanation_add(explanation,
                     _("Streams hide the shorter stages behind the longest, which is “%s” with "
                       "%s. So the job can reach %s its speed at most, and less if the two "
                       "directions slow each other."),
                     _(lanes[1 + longest].label),
                     cs_keep(t, cs_format_seconds(serial->parts[longest])),
                     cs_keep(t, cs_format_ratio(1 / cs_point_part_share(serial, longest))));
}

static void
explain(const CsReading *reading, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  guint64 most = cs_numbers_at(reading->xs, reading->xs->len - 1);

  if (cs_has_values(reading, CS_BIT(SERIAL) | CS_BIT(PIPELINED))) {
    answer(reading, explanation);
    advise(reading, explanation);
  }
  if (cs_has_values(reading, CS_BIT(SERIAL)))
    explain_floor(reading, explanation);
  if (cs_point_has_value(cs_reading_point_at(reading, PIPELINED, most)))
    cs_explanation_add(explanation,
                       _("Nothing overlaps the first chunk’s copy in and the last one’s copy back, "
                         "so smaller chunks help. But each pays the overhead of two copies and a "
                         "launch: with %s the job takes %s."),
                       cs_keep(t, describe_chunks(most)),
                       cs_keep(t, cs_reading_format_at(reading, PIPELINED, most)));
  if (cs_has_values(reading, CS_BIT(PIPELINED) | CS_BIT(PIPELINED_PAGEABLE)))
    cs_explanation_add(explanation,
                       _("A copy to pageable memory holds the host, which cannot start the next "
                         "chunk meanwhile. %s"),
                       cs_keep(t, cs_describe_contest(reading, PIPELINED, PIPELINED_PAGEABLE)));
}

/* clang-format off */
#define TIMELINE(title, series, ...) \
  {title, CS_QUANTITY_TIME, CS_BIT(series), .chart = CS_CHART_LANES, .lanes = lanes, __VA_ARGS__}

const CsExperiment cs_overlap_experiment = {
  .id = "overlap",
  .title = N_("Streams and Chunks"),
  .question = N_("Do streams help, and how many chunks?"),
  .demonstrates = CS_BIT(CS_CAUSE_SERIAL),
  .terms = N_("“Serial” is the whole job, and “Pipelined” the job in chunks. The timelines show "
              "one run, as CUDA events saw it."),
  .params = {
    [N] = {
      .id = "n", .label = N_("N"), .help = N_("Floats in the whole job"),
      .initial = 16 * CS_MI, .min = 1, .slider_min = 16 * CS_KI, .slider_max = 64 * CS_MI,
      .max = 256 * CS_MI, .steps_per_octave = 1, .marks = {16 * CS_KI, 256 * CS_KI, 16 * CS_MI},
      .saved_steps = {256 * CS_KI, 4 * CS_MI, 16 * CS_MI}, .element_bytes = sizeof(float),
      .describe = cs_describe_floats, .qualify = cs_describe_size,
    },
    [CHUNKS] = {
      .id = "chunks", .label = N_("Chunks"), .help = N_("Pieces that the job is cut into"),
      .initial = 8, .min = 1, .max = 1024, .steps_per_octave = 1, .marks = {1, 8, 64, 1024},
      .qualify = describe_chunks,
    },
    [WORK] = {
      .id = "work", .label = N_("Work"), .help = N_("Multiply-adds for each element"),
      .initial = 1024, .min = 1, .slider_min = 16, .max = 4096, .steps_per_octave = 2,
      .marks = {16, 256, 1024, 4096}, .saved_steps = {256, 1024, 4096}, .qualify = describe_work,
    },
    [BLOCK_SIZE] = CS_BLOCK_SIZE_PARAM(N_("Threads per block of the kernel"),
                                       .saved_steps = {32, 256}),
  },
  .series = {
    [SERIAL] = {"serial", N_("Serial"), {"overlap-serial"}, CS_HUE_GREY, .is_dashed = TRUE,
                .parts = {{"h2d", N_("To device")}, {"kernel", N_("Kernel")},
                          {"d2h", N_("To host")}}, .plain_label = N_("Whole, one step after another")},
    [PIPELINED] = {"pipelined", N_("Pipelined"), {"overlap-pipelined"}, CS_HUE_PURPLE,
                   .drift = 0.3, .plain_label = N_("In chunks, on three streams")},
    [PIPELINED_PAGEABLE] = {"pipelined-pageable", N_("Pipelined, pageable"),
                            {"overlap-pipelined"}, CS_HUE_GOLD,
                            .plain_label = N_("In chunks, with pageable memory")},
  },
  .panels = {
    {N_("Time for the job"), CS_QUANTITY_TIME, CS_BIT(N_SERIES) - 1, CS_GUIDE_LONGEST_PART},
    TIMELINE(N_("Serial"), SERIAL, .is_wide = TRUE, .in_scale = CS_BIT(PIPELINED)),
    TIMELINE(N_("Pipelined"), PIPELINED, .is_wide = TRUE, .in_scale = CS_BIT(SERIAL)),
    TIMELINE(N_("Pipelined, pageable"), PIPELINED_PAGEABLE),
  },
  .shown_panels = {2, 3, 1, 4},
  .brief = {
    .panels = {2, 3},
    .series = CS_BIT(SERIAL) | CS_BIT(PIPELINED),
    .controls = CS_BIT(N) | CS_BIT(CHUNKS),
    .terms = N_("The data goes to the device, through a kernel and back. A stream is a queue of GPU "
                "work, and several can run at once. Every other chunk is pale, and the host’s calls are dark. Pinned memory comes from cudaMallocHost, and the GPU reaches it directly."),
  },
  .baseline = SERIAL,
  .x_param = CHUNKS,
  .x_label = N_("Chunks"),
  .make_case = make_case,
  .explain = explain,
};
/* clang-format on */
