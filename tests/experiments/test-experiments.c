/* The descriptors, and what each explanation makes of figures that it is given. */
#include "support.h"

#include "cs-explain.h"

static guint64
x_of(const Bench *bench)
{
  return bench->reading.values.of[bench->reading.experiment->x_param];
}

static CsPoint *
put(Bench *bench, const char *series, double seconds)
{
  return bench_put(bench, series_named(bench->reading.experiment, series), x_of(bench), seconds);
}

static void
put_curve(Bench *bench, const char *series, double overhead_seconds, double bytes_per_second)
{
  bench_put_curve(bench, series_named(bench->reading.experiment, series), overhead_seconds,
                  bytes_per_second);
}

static void
check_says(Bench *bench, const char *words, gboolean is_expected, const char *where)
{
  g_autofree char *text = bench_explain(bench);

  if (is_expected)
    check_contains(text, words, where);
  else if (strstr(text, words))
    g_error("%s: did not expect '%s' in '%s'", where, words, text);
}

#define assert_says(bench, words) check_says((bench), (words), TRUE, G_STRLOC)
#define assert_does_not_say(bench, words) check_says((bench), (words), FALSE, G_STRLOC)

/* Scripts rely on these. */
static void
test_names(void)
{
  static const char *const names[] = {
      "transfer n block-size timing h2d-pinned h2d-pinned-written d2h-pinned h2d-pageable "
      "d2h-pageable d2d d2d-kernel d2d-tuned",
      "matrix-add n block-size memory h2d d2h kernel-strided kernel-coalesced kernel-tuned "
      "round-trip cpu",
      "timing n block-size launch-only events synchronized with-copies with-allocation cold-start",
      "loop n block-size rounds copy-inside copy-hoisted overlapped graph cpu",
      "copy-kernel n block-size memcpy scalar scalar-transposed tuned",
      "deinterlace n block-size memcpy split2 split3 split2-tuned split3-tuned",
      "small-copies n count direction blocking async graph batch packed zero-copy",
      "host-memory n block-size threads direction pageable pinned registered write-combined "
      "zero-copy staged duplex mapped-file new-destination duplex-one-way",
      "waiting n work direction idle blocking async-pageable async-pinned other-stream",
      "overlap n chunks work block-size serial pipelined pipelined-pageable",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    const CsExperiment *experiment = cs_experiments[i];
    g_autoptr(GString) text = g_string_new(experiment->id);

    for (guint param = 0; param < cs_experiment_count_params(experiment); param++)
      g_string_append_printf(text, " %s", experiment->params[param].id);
    for (guint series = 0; series < cs_experiment_count_series(experiment); series++)
      g_string_append_printf(text, " %s", experiment->series[series].id);
    g_assert_cmpstr(text->str, ==, names[i]);
  }
}

static void
test_descriptor(gconstpointer data)
{
  const CsExperiment *experiment = data;
  guint n_series = cs_experiment_count_series(experiment);
  guint in_panels = 0;

  g_assert_cmpstr(experiment->params[0].id, ==, "n");
  for (guint i = 0; i < cs_experiment_count_panels(experiment); i++)
    in_panels |= experiment->panels[i].series;
  g_assert_cmphex(in_panels, ==, CS_BIT(n_series) - 1);

  const CsBrief *brief = &experiment->brief;
  g_assert_true(brief->controls & CS_BIT(experiment->x_param));
  g_assert_cmphex(cs_experiment_leading_series(experiment) & ~brief->series, ==, 0);
  g_assert_true(brief->panels[0] > 0 && brief->terms && experiment->terms);

  /* The hue gives the marker its shape, so these differ in greyscale too. */
  for (guint a = 0; a < n_series; a++)
    for (guint b = 0; b < a; b++)
      g_assert_true(experiment->series[a].hue != experiment->series[b].hue ||
                    experiment->series[a].is_dashed != experiment->series[b].is_dashed);

  for (guint i = 0; i < cs_experiment_count_params(experiment); i++) {
    g_autoptr(GArray) recorded = cs_param_saved_steps(&experiment->params[i]);
    guint64 initial = experiment->params[i].initial;

    g_assert_cmpuint(cs_numbers_at(recorded, cs_numbers_nearest(recorded, (double)initial)), ==,
                     initial);
  }
}

/* Whichever points are there, it never prints a figure that it does not have. */
static void
test_any_points_missing(gconstpointer data)
{
  const CsExperiment *experiment = data;
  guint n_series = cs_experiment_count_series(experiment);

  for (guint present = 0; present < CS_BIT(n_series); present++) {
    g_autoptr(Bench) bench = bench_new(experiment);

    for (guint i = 0; i < n_series; i++) {
      if (present & CS_BIT(i))
        bench_put_curve(bench, i, 5e-6 * (1 + i), 1e10);
      else if (i % 2)
        bench_put(bench, i, x_of(bench), 0);
    }

    g_autoptr(CsExplanation) explanation = cs_reading_explain(&bench->reading);
    g_autofree char *text = bench_explain(bench);
    g_assert_false(g_regex_match_simple("\\b(nan|inf)\\b|\\(null\\)| " CS_NO_VALUE, text, 0, 0));
    if (present == 0)
      g_assert_cmpstr(text, ==, "");
    if (present == CS_BIT(n_series) - 1)
      g_assert_true(explanation->headline && explanation->advice &&
                    explanation->paragraphs->len > 0);
  }
}

static void
test_transfer(void)
{
  g_autoptr(Bench) bench = bench_new(experiment_named("transfer"));

  put_curve(bench, "h2d-pinned", 8e-6, 50e9);
  assert_says(bench, "takes at least 8.00 µs");
  assert_says(bench, "level off at 50.0 GB/s, the plateau. Copies of 391 KiB");
  assert_says(bench, "At 4 MiB, 9% of a copy to the device is fixed overhead|");
  assert_does_not_say(bench, "fewer and larger");
  assert_does_not_say(bench, "rough");

  /* The share is that of the time on the card. */
  put(bench, "h2d-pinned", 160e-6);
  assert_says(bench, "At 4 MiB, 5% of a copy");

  bench->reading.values.of[0] = 16 * CS_KI;
  assert_says(bench, "At 64 KiB, 86% of a copy");
  assert_says(bench,
              "It gets 7.04 GB/s, and large copies get 50.0 GB/s. Below 391 KiB, send fewer");
}

static void
test_gain_from_pinning(void)
{
  g_autoptr(Bench) bench = bench_new(experiment_named("transfer"));

  put(bench, "h2d-pinned", 100e-6);
  put(bench, "h2d-pageable", 350e-6);
  assert_does_not_say(bench, "pageable");
  put(bench, "h2d-pinned-written", 220e-6);
  assert_says(bench, "just written takes 120% longer to send");
  assert_says(bench, "just written” is 1.59 times as fast as “Host → device, pageable”");

  put(bench, "h2d-pageable", 221e-6);
  assert_says(bench, "pageable” tie");
  put(bench, "h2d-pageable", 110e-6);
  assert_says(bench, "pageable” is 2.00 times as fast");
  assert_does_not_say(bench, "Per call");
  put(bench, "h2d-pageable", 1e-4)->timing = CS_TIMING_EVENTS;
  assert_says(bench, "Choose “Per call” to see what pinning gains");

  put(bench, "h2d-pinned-written", 101e-6);
  assert_does_not_say(bench, "longer to send");
}

/* The published case: 307, 3022 and 4680 MB/s back from the device. */
static void
test_matrix_add_published(void)
{
  static const struct {
    guint64 n;
    double rate;
  } published[] = {{20, 307e6}, {100, 3022e6}, {200, 4680e6}};
  g_autoptr(Bench) bench = bench_new(experiment_named("matrix-add"));
  const CsExperiment *experiment = bench->reading.experiment;
  guint d2h = series_named(experiment, "d2h");
  CsFit fit;

  for (gsize i = 0; i < G_N_ELEMENTS(published); i++) {
    g_assert_cmpuint(experiment->params[0].presets[i], ==, published[i].n);
    bench_put(bench, d2h, published[i].n,
              4.0 * (double)(published[i].n * published[i].n) / published[i].rate);
  }
  g_assert_true(cs_reading_fit(&bench->reading, d2h, &fit));
  assert_near(fit.overhead_seconds, 5e-6, 0.03);
  assert_near(fit.bytes_per_second, 5.5e9, 0.03);
  assert_text(cs_describe_quantity(&bench->reading, d2h, CS_QUANTITY_RATE), "4.68 GB/s");
}

static void
test_matrix_add_winner(void)
{
  g_autoptr(Bench) bench = bench_new(experiment_named("matrix-add"));

  /* They take the same time at 1 MB, which is N = 500. */
  put_curve(bench, "cpu", 0, 5e9);
  put_curve(bench, "round-trip", 100e-6, 10e9);
  assert_says(bench, "from N = 512 on");
  assert_says(bench, "“CPU” is 3.62 times as fast");

  put_curve(bench, "round-trip", 100e-6, 4e9);
  CsPoint *trip = put(bench, "round-trip", 100e-6);
  memcpy(trip->parts, (double[]){50e-6, 20e-6, 30e-6}, 3 * sizeof(double));
  assert_says(bench, "no lasting lead up to N = 4096");
  assert_says(bench, "copies take 80%");
  assert_says(bench, "Kernel|20.0 µs|20%");

  put_curve(bench, "h2d", 10e-6, 10e9);
  assert_says(bench, "At N = 200, 38% of a copy");
  assert_says(bench, "also pays 10.0 µs for starting and ending. Send small matrices together");
  bench->reading.values.of[0] = 4096;
  assert_says(bench, "Try pinned memory");
  assert_does_not_say(bench, "small matrices");
}

static void
test_timing(void)
{
  g_autoptr(Bench) bench = bench_new(experiment_named("timing"));

  put(bench, "launch-only", 4e-6);
  put(bench, "synchronized", 0.8e-3);
  CsPoint *cold = put(bench, "cold-start", 60e-3);
  cold->parts[0] = 15e-3;
  cold->parts[3] = 45e-3;
  assert_says(bench, "take 800 µs, but a timer that includes CUDA’s start shows 60.0 ms");
  assert_says(bench, "often cudaMalloc, spends 15.0 ms on starting CUDA");
  assert_says(bench, "“First launch”, with 75%");
  assert_says(bench, "4.00 µs around the launch alone is wrong");
  assert_says(bench, "An unverified timing proves little");
  g_assert_cmpuint(bench->xs->len, ==, 1);
}

/* The published case: 4539 ms against the CPU's 1580 ms. */
static void
test_loop(void)
{
  g_autoptr(Bench) bench = bench_new(experiment_named("loop"));

  put(bench, "copy-inside", 4.539);
  put(bench, "cpu", 1.580);
  put(bench, "overlapped", 0.4539);
  assert_says(bench, "“CPU” is 2.87 times as fast as “GPU, a copy in each round”");
  assert_says(bench, "“Overlapped” is 10.0 times as fast as “GPU, a copy in each round”");
  assert_says(bench, "<<<64, 256>>>");
  assert_says(bench, "in each round|45.4 ms|never|Overlapped|4.54 ms|16384|");
  assert_says(bench,
              "“Overlapped” is the fastest here. “Overlapped” is 3.48 times as fast as “CPU”.");

  put(bench, "overlapped", 4);
  put(bench, "copy-hoisted", 2.2695);
  assert_says(bench, "The cudaMemcpy inside the loop takes 50% of its time|Moving it out makes the "
                     "loop 2.00 times as fast. Even then, it does not beat the CPU here.|");
  bench_put(bench, series_named(bench->reading.experiment, "cpu"), CS_MI, 100);
  bench_put(bench, series_named(bench->reading.experiment, "copy-hoisted"), CS_MI, 10);
  assert_says(bench, "it beats the CPU only from N = 1048576 on.");
}

/* The published case: 400 MiB in 13 ms on a card with 140 GB/s. */
static void
test_copy_kernel(void)
{
  g_autoptr(Bench) bench = bench_new(experiment_named("copy-kernel"));

  bench->provenance.device.memory_peak_bytes_per_second = 140000000000;
  put(bench, "scalar", 13e-3);
  assert_says(bench, "400 MiB|Bytes copied|419430400|÷ the time|13.0 ms|= counted once|32.3 GB/s|"
                     "× 2 = read + write|64.5 GB/s|÷ the peak of 140 GB/s|46%|");
  assert_says(
      bench,
      "reaches 46% of the data sheet’s peak|Count reads plus writes, or it seems to reach 23%");

  put(bench, "tuned", 13.1e-3);
  assert_does_not_say(bench, "float4");
  put(bench, "tuned", 6.5e-3);
  assert_says(bench, "as a float4, to get 129 GB/s");
  put(bench, "scalar-transposed", 14.3e-3);
  assert_says(bench, "“Simple kernel” is 10% faster than “Transposed grid”");
  bench_put(bench, series_named(bench->reading.experiment, "scalar"), 128, 10e-3);
  assert_says(bench, "best with 128 threads");

  put(bench, "scalar", 10);
  assert_does_not_say(bench, "seems to reach");
}

/* The published cases, as read plus write. */
static void
test_deinterlace(void)
{
  g_autoptr(Bench) bench = bench_new(experiment_named("deinterlace"));
  double traffic = 24.0 * (double)x_of(bench);

  put(bench, "memcpy", traffic / 61.3e9);
  put(bench, "split2", traffic / 60.4e9);
  assert_says(bench, "No: at 384 MiB, no kernel is clearly faster than cudaMemcpy|");
  put(bench, "split3", traffic / 66.5e9);
  assert_says(bench, "Yes: at 384 MiB, a kernel beats cudaMemcpy by 8%|");
  assert_says(bench, "reaches 66.5 GB/s. “Kernel, into 3 arrays” is 8% faster than “cudaMemcpy”");
  assert_says(bench, "2 arrays|0|1|0|Kernel, into 3 arrays|1|0|0|");

  put(bench, "memcpy", traffic / 54.4e9);
  put(bench, "split2", 0);
  put(bench, "split3", traffic / 49.7e9);
  assert_says(bench, "No: at 384 MiB, the best kernel is 9% slower than cudaMemcpy|");
  bench_put(bench, series_named(bench->reading.experiment, "memcpy"), CS_MI, 1.2e-3);
  bench_put(bench, series_named(bench->reading.experiment, "split3"), CS_MI, 1e-3);
  assert_says(bench, "and not at 384 MiB|A kernel wins at 1 of the 41 sizes, by 20% at most.");
  assert_says(bench, "the memory limits them all");
  put(bench, "split2", traffic / 13.6e9);
  assert_says(bench, "“Kernel, into 2 arrays” gets only 25%");
  assert_does_not_say(bench, "the memory limits them all");

  for (guint64 n = 64 * CS_KI; n <= 32 * CS_MI; n *= 2) {
    guint index = cs_numbers_nearest(bench->xs, (double)n);

    g_assert_cmpuint(cs_numbers_at(bench->xs, index), ==, n);
    g_assert_cmpuint(cs_numbers_at(bench->xs, index + 1), <, 2 * n);
  }
}

static void
test_waiting(void)
{
  g_autoptr(Bench) bench = bench_new(experiment_named("waiting"));
  const CsExperiment *experiment = bench->reading.experiment;

  put_curve(bench, "idle", 10e-6, 10e9);
  put(bench, "blocking", 5.02e-3);
  assert_says(bench, "A copy of 4 B takes 5.02 ms, because it waits for the kernel|"
                     "Alone it takes 10.0 µs: call cudaDeviceSynchronize before you time it.|");

  /* As where launches block: what does not help is not advised. */
  put(bench, "async-pinned", 5.01e-3);
  assert_does_not_say(bench, "keep the host free");
  put(bench, "async-pinned", 20e-6);
  assert_says(bench, "To keep the host free, use cudaMemcpyAsync with pinned memory.");

  put_curve(bench, "async-pageable", 15e-6, 10e9);
  assert_says(bench, "cudaMemcpyAsync returns after 15.0 µs.");
  for (guint64 n = CS_MI; n <= 4 * CS_MI; n *= 2)
    bench_put(bench, series_named(experiment, "async-pageable"), n, 7e-3);
  assert_says(bench, "but from 4 MiB on it waits for the kernel");
  put(bench, "async-pageable", 5.02e-3);
  assert_says(bench, "is not asynchronous: it holds the host for 5.02 ms");

  bench->reading.values.of[param_named(experiment, "work")] = 0;
  put(bench, "blocking", 15e-6);
  assert_says(bench, "takes 15.0 µs, and does not wait for the kernel|");
}

static void
test_overlap(void)
{
  g_autoptr(Bench) bench = bench_new(experiment_named("overlap"));
  guint pipelined = series_named(bench->reading.experiment, "pipelined");

  memcpy(put(bench, "serial", 15e-3)->parts, (double[]){4e-3, 6e-3, 5e-3}, 3 * sizeof(double));
  put(bench, "pipelined", 15.1e-3);
  assert_says(bench, "With 8 chunks, streams gain nothing|It takes 15.1 ms in place of 15.0 ms. No "
                     "number of chunks");
  assert_says(bench, "which is “Kernel” with 6.00 ms. So the job can reach 2.50× its speed");
  put(bench, "pipelined", 18e-3);
  assert_says(bench, "streams make the job take 20% longer|");

  /* Of those that are about as fast, the fewest are advised. */
  put(bench, "pipelined", 7.5e-3);
  bench_put(bench, pipelined, 16, 6.55e-3);
  bench_put(bench, pipelined, 64, 6.5e-3);
  bench_put(bench, pipelined, 1024, 14.7e-3);
  assert_says(bench, "With 8 chunks, streams make the job 2.00 times as fast|It takes 7.50 ms in "
                     "place of 15.0 ms. Use 16 chunks and pinned memory, and it takes 6.55 ms.|");
  assert_says(bench, "with 1024 chunks the job takes 14.7 ms");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/experiments/names", test_names);
  add_for_each_experiment("/experiments/descriptor", test_descriptor);
  add_for_each_experiment("/experiments/any-points-missing", test_any_points_missing);
  g_test_add_func("/experiments/transfer", test_transfer);
  g_test_add_func("/experiments/matrix-add-published", test_matrix_add_published);
  g_test_add_func("/experiments/matrix-add-winner", test_matrix_add_winner);
  g_test_add_func("/experiments/timing", test_timing);
  g_test_add_func("/experiments/loop", test_loop);
  g_test_add_func("/experiments/copy-kernel", test_copy_kernel);
  g_test_add_func("/experiments/deinterlace", test_deinterlace);
  g_test_add_func("/experiments/gain-from-pinning", test_gain_from_pinning);
  g_test_add_func("/experiments/waiting", test_waiting);
  g_test_add_func("/experiments/overlap", test_overlap);
  return g_test_run();
}
