/* The user's own numbers: how they are read, what is asked, and what is said of them. */
#include "cs-explain.h"
#include "cs-import.h"
#include "cs-own-numbers.h"
#include "support.h"

#define ASKS_COPY (CS_BIT(CS_ASK_DIRECTION) | CS_BIT(CS_ASK_MEMORY))

enum {
  BYTES = 1,
  FLOATS,
  DOUBLES,
  SIDE
};

static GPtrArray *
read_text(const char *text, CsAnswers *answers, GError **error)
{
  answers->given[CS_ASK_DIRECTION] = MAX(answers->given[CS_ASK_DIRECTION], 1);
  return cs_import_typed(text, "Mine", &(CsImportOptions){cs_experiments, .answers = answers},
                         error);
}

static void
test_taken(void)
{
  static const struct {
    const char *text;
    const char *series;
    guint64 bytes;
    double rate;
    guint asked;
    CsAnswers answers;
  } cases[] = {
      {"160 kB in 40 µs", "h2d", 160000, 4e9, ASKS_COPY},
      {"40us for 160KB", "h2d", 160000, 4e9, ASKS_COPY},
      {"1 MiB 11 GB/s", "h2d", CS_MI, 11e9, ASKS_COPY},
      {"1MiB @ 11 GB / s.", "h2d", CS_MI, 11e9, ASKS_COPY},
      {"1,5 MB in 0,25 ms", "h2d", 1500000, 6e9, ASKS_COPY},
      {"160,000 bytes took 4e-5 seconds", "h2d", 160000, 4e9, ASKS_COPY},
      {"160\u00a0000 B in 40 μs", "h2d", 160000, 4e9, ASKS_COPY},
      {"2.125 GB in .5 s", "h2d", 2125000000, 4.25e9, ASKS_COPY},
      {"200x200 floats in 40 us", "h2d", 160000, 4e9, ASKS_COPY},
      {"D2H pinned: 1 MB at 9 GB/s", "d2h-pinned", 1000000, 9e9, 0},
      {"device to device 1 GiB 900 GB/s", "d2d", CS_GI, 900e9, 0},
      {"1 MB 9 GB/s", "d2h-pageable", 1000000, 9e9, ASKS_COPY, {{0, 0, 0, 2, 1}}},
      {"D2D N = 1000 in 4 us", "d2d", 8000, 2e9, CS_BIT(CS_ASK_COUNT), {{DOUBLES}}},
      {"D2D 1,500 MB in 1 s", "d2d", 1500000000, 1.5e9, CS_BIT(CS_ASK_MARK), {{0, 1}}},
      {"D2D 1,500 MB in 1 s", "d2d", 1500000, 1.5e6, CS_BIT(CS_ASK_MARK), {{0, 2}}},
      {"D2D 1 MB 80 Gb/s", "d2d", 1000000, 10e9, CS_BIT(CS_ASK_BITS), {{0, 0, 2}}},
      {"size (MB),D2D (Gbps)\n1,80", "d2d", 1000000, 10e9, CS_BIT(CS_ASK_BITS), {{0, 0, 2}}},
      {"N,H2D(MB/s)\n200,7300",
       "h2d-pinned",
       160000,
       7.3e9,
       CS_BIT(CS_ASK_COUNT) | CS_BIT(CS_ASK_MEMORY),
       {{SIDE, 0, 0, 0, 2}}},
      {"N\tD2D (GB/s)\r\n20x30\t1,5\r\n", "d2d", 2400, 1.5e9, CS_BIT(CS_ASK_COUNT), {{SIDE}}},
      {"| N | time (us) |\n|---|---|\n| 1000 | 2 |",
       "h2d",
       4000,
       2e9,
       CS_BIT(CS_ASK_COUNT) | ASKS_COPY,
       {{FLOATS}}},
      {"size;d2d (ms)\n4096;0,5", "d2d", 4096, 8.192e6, CS_BIT(CS_ASK_COUNT), {{BYTES}}},
      {"bytes,n,mine (GB/s)\n64,9,2", "mine", 64, 2e9, 0},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    CsAnswers answers = cases[i].answers;
    g_autoptr(GPtrArray) sets = read_text(cases[i].text, &answers, &error);

    g_test_message("%" G_GSIZE_FORMAT, i);
    g_assert_no_error(error);
    g_assert_cmpuint(cs_runs_at(sets, 0)->rows->len, ==, 1);

    const CsRow *row = cs_run_row(sets->pdata[0], 0);
    g_assert_cmpstr(row->series, ==, cases[i].series);
    g_assert_cmpuint(row->key.bytes, ==, cases[i].bytes);
    assert_near(cs_point_rate(row->point), cases[i].rate, 1e-9);
    g_assert_cmphex(answers.asked, ==, cases[i].asked);
  }
}

static void
test_asked(void)
{
  static const struct {
    const char *text;
    CsAsk ask;
  } cases[] = {
      {"N,H2D(MB/s)\n20,200", CS_ASK_COUNT},
      {"40000 in 40 µs", CS_ASK_COUNT},
      {"1,500 MB in 1 s", CS_ASK_MARK},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    CsAnswers answers = {0};

    g_assert_null(read_text(cases[i].text, &answers, &error));
    g_assert_true(answers.asked & CS_BIT(cases[i].ask));
  }
}

static void
test_nonsense(void)
{
  static const char *const texts[] = {
      "banana",          "11 GB/s",
      "160 kB",          "160 kB in 40",
      "0 kB in 40 µs",   "1 kB in 0 s",
      "1 kB in -4 ms",   "100 copies of 4 kB in 1 ms",
      "1 kB 2 kB 3 ms",  "1e400 B in 1 ms",
      "0.1 B in 1 ms",   "a,b\n1,2",
      "1 kB in 1e-30 s", "1 kB in 1 ms\nand so on",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(GError) error = NULL;

    g_test_message("%" G_GSIZE_FORMAT, i);
    g_assert_null(read_text(texts[i], &(CsAnswers){0}, &error));
    assert_contains(error->message, "Try “160 kB in 40 µs”");
  }
}

/* On a link of 63 GB/s and a memory of 3000 GB/s. */
static Bench *
make_bench(void)
{
  const CsExperiment *transfer = experiment_named("transfer");
  Bench *bench = bench_new(transfer);

  bench_put_curve(bench, series_named(transfer, "h2d-pinned"), 6e-6, 55e9);
  bench_put_curve(bench, series_named(transfer, "h2d-pinned-written"), 6e-6, 27.5e9);
  bench_put_curve(bench, series_named(transfer, "h2d-pageable"), 6e-6, 10e9);
  bench_put_curve(bench, series_named(transfer, "d2d"), 9e-6, 1400e9);
  return bench;
}

static void
test_verdicts(void)
{
  static const char *const cases[][3] = {
      {"400 B in 6.5 us", "is normal for the Test GPU", "at least 6.00 µs, so send fewer"},
      {"64 MB at 11 GB/s", "Your 11.0 GB/s is normal",
       "Pinned memory gets 54.7 GB/s, or 27.4 GB/s just after"},
      {"pinned 64 MB at 52 GB/s", "is normal", "copy less"},
      {"pinned 64 MB at 11 GB/s", "is slow for the Test GPU", "rate of pageable memory"},
      {"pinned 64 MB at 6 GB/s", "is slow", "a slower link, PCIe "},
      {"pageable 160 kB in 2 ms", "is slow", "takes 1.98 ms longer"},
      {"pageable 64 MB at 50 GB/s", "is faster than the Test GPU gets", "rate of pinned memory"},
      {"1 kB in 1.5 us", "is faster", "does not wait"},
      {"64 MB in 5 us", "is impossible for this link", "63.0 GB/s at most"},
      {"8 GB at 70 GB/s", "is impossible for this link", "cudaDeviceSynchronize"},
      {"D2D 256 MB at 2800 GB/s", "is impossible for this GPU’s memory", "halve it"},
      {"D2D 256 MB at 1300 GB/s", "is normal", "Device → device"},
      {"bytes,H2D (GB/s)\n4096,0.6\n1048576,99\n67108864,54", "Your 99.0 GB/s is impossible", ""},
  };
  g_autoptr(Bench) bench = make_bench();

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GPtrArray) sets = read_text(cases[i][0], &(CsAnswers){0}, NULL);

    bench->reading.references = sets;
    bench->reading.values.of[0] = cs_own_numbers_choose_x(&bench->reading, sets->pdata[0]);

    g_autoptr(CsExplanation) explanation = cs_reading_explain(&bench->reading);
    assert_contains(explanation->headline, cases[i][1]);
    assert_contains(explanation->advice, cases[i][2]);
  }
}

static void
assert_usual_headline(const Bench *bench)
{
  g_autoptr(CsExplanation) explanation = cs_reading_explain(&bench->reading);

  assert_contains(explanation->headline, "fixed overhead");
}

static void
test_unjudged(void)
{
  g_autoptr(Bench) bench = make_bench();
  g_autoptr(GPtrArray) far = read_text("1 kB in 7 us", &(CsAnswers){0}, NULL);
  g_autoptr(GPtrArray) without_curve = read_text("D2H 4 MiB in 7 ms", &(CsAnswers){0}, NULL);

  bench->reading.references = far;
  assert_usual_headline(bench);
  bench->reading.references = without_curve;
  assert_usual_headline(bench);
  bench->reading.references = far;
  bench->reading.values.of[0] = 256;
  cs_runs_at(far, 0)->is_hidden = TRUE;
  assert_usual_headline(bench);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/typed/taken", test_taken);
  g_test_add_func("/typed/asked", test_asked);
  g_test_add_func("/typed/nonsense", test_nonsense);
  g_test_add_func("/typed/verdicts", test_verdicts);
  g_test_add_func("/typed/unjudged", test_unjudged);
  return g_test_run();
}
