/* What the two experiments about remedies say of given figures. */
#include "cs-explain.h"
#include "cs-remedies.h"
#include "support.h"

static CsPoint *
put(Bench *bench, const char *series, guint64 n, double seconds)
{
  return bench_put(bench, series_named(bench->reading.experiment, series), n, seconds);
}

static void
put_curve(Bench *bench, const char *series, double overhead_seconds, double bytes_per_second)
{
  bench_put_curve(bench, series_named(bench->reading.experiment, series), overhead_seconds,
                  bytes_per_second);
}

static void
assert_says(Bench *bench, const char *words)
{
  g_autofree char *text = bench_explain(bench);

  assert_contains(text, words);
}

static void
assert_best(Bench *bench, const char *series)
{
  g_autoptr(CsExplanation) explanation = cs_reading_explain(&bench->reading);

  g_assert_cmpstr(bench->reading.experiment->series[explanation->best_series].id, ==, series);
}

static void
test_takeover(void)
{
  g_autoptr(Bench) bench = bench_new(experiment_named("small-copies"));

  /* Packing and the batch cross at 4.3 MB in all, just above 4 KiB a piece. */
  put_curve(bench, "blocking", 7.5e-3, 40e9);
  put_curve(bench, "batch", 1e-3, 40e9);
  put_curve(bench, "packed", 30e-6, 4e9);
  assert_says(bench, "At 64 B, “Packed into one copy” is 162 times as fast as “A cudaMemcpy each”|"
                     "Pack the pieces into one pinned buffer, and copy that.|"
                     "Going up, “One cudaMemcpyBatchAsync” takes over at 8 KiB.|");
  assert_best(bench, "packed");

  bench->reading.values.of[0] = 16 * CS_KI;
  assert_says(bench, "At 64 KiB, “One cudaMemcpyBatchAsync” is 3.43 times");
  assert_says(bench, "Going down, “Packed into one copy” takes over at 4 KiB.");
  assert_says(bench, "“A cudaMemcpy each” is 1.83 times as fast as “Packed into one copy”.");
  assert_best(bench, "batch");

  bench->reading.values.of[0] = 16;
  put_curve(bench, "zero-copy", 10e-6, 40e9);
  assert_says(bench, "No other takes over at the sizes measured.|"
                     "If you must use copy calls: “Packed into one copy” is 162 times as fast as "
                     "“A cudaMemcpy each”. "
                     "Going up, “One cudaMemcpyBatchAsync” takes over at 8 KiB.|");
  assert_best(bench, "zero-copy");
}

static void
test_stray_point(void)
{
  g_autoptr(Bench) bench = bench_new(experiment_named("small-copies"));

  put_curve(bench, "blocking", 7.5e-3, 40e9);
  put_curve(bench, "async", 3e-3, 40e9);
  put(bench, "async", 256, 1);
  assert_says(bench, "No other takes over at the sizes measured.");
  put(bench, "async", 512, 1);
  assert_says(bench, "Going up, “A cudaMemcpy each” takes over at 1 KiB.");
}

static void
test_ties(void)
{
  g_autoptr(Bench) bench = bench_new(experiment_named("small-copies"));

  put(bench, "blocking", 16, 1e-3);
  put(bench, "async", 16, 0.995e-3);
  assert_says(bench, "At 64 B, nothing is clearly faster than “A cudaMemcpy each”|Keep your");
  assert_best(bench, "blocking");

  put(bench, "blocking", 16, 2e-3);
  /* Of those that tie, the most usual one is named. */
  put(bench, "zero-copy", 16, 0.99e-3);
  assert_best(bench, "async");
  put(bench, "zero-copy", 16, 0.96e-3);
  assert_best(bench, "async");
  assert_says(bench, "“One kernel for all” is 4% faster than “A cudaMemcpyAsync each”.|");
  put(bench, "zero-copy", 16, 0.8e-3)->samples = 1;
  assert_best(bench, "zero-copy");
  put(bench, "zero-copy", 16, 0.5e-3);
  assert_best(bench, "zero-copy");
}

static void
test_one_time_costs(void)
{
  g_autoptr(Bench) bench = bench_new(experiment_named("host-memory"));
  guint64 n = bench->reading.values.of[0];

  put(bench, "pinned", n, 1e-3)->parts[0] = 10e-3;
  assert_says(bench, "Pinned|16.8 GB/s|10.0 ms|–|");
  assert_says(bench, "“Pinned” is the fastest of those measured|");

  /* Each copy saves 3 ms, so three leave 1 ms unpaid. */
  put(bench, "pageable", n, 4e-3);
  put(bench, "staged", n, 5e-3)->parts[0] = 2e-3;
  assert_says(bench, "Setting it up takes 10.0 ms, which pays after 4 uses.");
  assert_says(bench, "Pageable|4.19 GB/s|–|–|Pinned|16.8 GB/s|10.0 ms|4|"
                     "Staged|3.36 GB/s|2.00 ms|never|");
  assert_says(bench, "on 8 threads gets 20% of the pinned rate. “Pageable” is 25% faster");
}

static void
test_unranked(void)
{
  const CsExperiment *experiment = experiment_named("host-memory");
  g_autoptr(Bench) bench = bench_new(experiment);
  guint64 n = bench->reading.values.of[0];

  for (guint direction = CS_TO_DEVICE; direction <= CS_TO_HOST; direction++) {
    bench->reading.values.of[param_named(experiment, "direction")] = direction;
    put(bench, "pageable", n, 4e-3);
    put(bench, "pinned", n, 2e-3);
    put(bench, "write-combined", n, 1.5e-3);
    put(bench, "duplex", n, 1e-3);
    assert_best(bench, direction == CS_TO_DEVICE ? "write-combined" : "pinned");
  }
  assert_says(bench, "Write-combined memory is not ranked");
}

/* They are explained, but never advised, and each direction has only its own. */
static void
test_conditions(void)
{
  const CsExperiment *experiment = experiment_named("host-memory");
  g_autoptr(Bench) bench = bench_new(experiment);
  guint64 n = bench->reading.values.of[0];
  guint mapped = CS_BIT(series_named(experiment, "mapped-file"));
  guint fresh = CS_BIT(series_named(experiment, "new-destination"));

  put(bench, "pageable", n, 4e-3);
  put(bench, "pinned", n, 2e-3);
  put(bench, "mapped-file", n, 1e-3);
  put(bench, "duplex-one-way", n, 5e-3);
  assert_best(bench, "pinned");
  assert_says(bench, "“Mapped file” is 4.00 times as fast as “Pageable”.");
  assert_says(bench, "a pinned copy gets 40% of its rate");
  g_assert_cmphex(cs_reading_left_out(&bench->reading) & (mapped | fresh), ==, fresh);

  bench->reading.values.of[param_named(experiment, "direction")] = CS_TO_HOST;
  put(bench, "pageable", n, 4e-3);
  put(bench, "new-destination", n, 32e-3);
  assert_says(bench, "“Pageable” is 8.00 times as fast as “New destination”.");
  g_assert_cmphex(cs_reading_left_out(&bench->reading) & (mapped | fresh), ==, mapped);
}

/* Every mix of values and gaps. */
static void
test_gaps(gconstpointer id)
{
  const CsExperiment *experiment = experiment_named(id);
  guint n_series = cs_experiment_count_series(experiment);

  for (guint mask = 0; mask < CS_BIT(n_series); mask++) {
    g_autoptr(Bench) bench = bench_new(experiment);

    for (guint i = 0; i < n_series; i++)
      bench_put(bench, i, bench->reading.values.of[0], mask & CS_BIT(i) ? 1e-3 / (i + 1) : 0);

    g_autofree char *text = bench_explain(bench);
    g_assert_true(mask != 0 || *text == '\0');
    g_assert_null(strstr(text, "nan"));
    for (guint i = 0; i < n_series; i++) {
      g_autofree char *word = g_strdup_printf("\\b%s\\b", cs_series_label(&bench->reading, i));

      g_assert_true(mask & CS_BIT(i) || !g_regex_match_simple(word, text, 0, 0));
    }
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/remedies/takeover", test_takeover);
  g_test_add_func("/remedies/stray-point", test_stray_point);
  g_test_add_func("/remedies/ties", test_ties);
  g_test_add_func("/remedies/one-time-costs", test_one_time_costs);
  g_test_add_func("/remedies/unranked", test_unranked);
  g_test_add_func("/remedies/conditions", test_conditions);
  g_test_add_data_func("/remedies/gaps/small-copies", "small-copies", test_gaps);
  g_test_add_data_func("/remedies/gaps/host-memory", "host-memory", test_gaps);
  return g_test_run();
}
