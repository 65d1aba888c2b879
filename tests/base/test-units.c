/* Quantities as people read and type them. */
#include "support.h"

#include <math.h>

#define SEED 1

static guint64
parse(const char *text, guint element_bytes)
{
  guint64 count = 0;

  if (!cs_parse_count(text, element_bytes, &count))
    g_error("'%s' was refused", text);
  return count;
}

static void
assert_refused(const char *text, guint element_bytes)
{
  guint64 count = 0;

  if (cs_parse_count(text, element_bytes, &count))
    g_error("'%s' was read as %" G_GUINT64_FORMAT, text, count);
}

static void
test_numbers(void)
{
  assert_text(cs_format_number(0), "0");
  assert_text(cs_format_number(0.012345), "0.0123");
  assert_text(cs_format_number(1.5), "1.50");
  assert_text(cs_format_number(9.996), "10.0");
  assert_text(cs_format_number(99.96), "100");
  assert_text(cs_format_number(2108.4), "2108");
  assert_text(cs_format_round_number(1.5), "1.5");
  assert_text(cs_format_round_number(2.001), "2");
  assert_text(cs_format_round_number(100), "100");
  assert_text(cs_format_round_number(0.05), "0.05");
}

static void
test_numbers_keep_three_digits(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(SEED);

  for (guint i = 0; i < 2000; i++) {
    double value = pow(10, g_rand_double_range(random, -6, 6));
    g_autofree char *full = cs_format_number(value);
    g_autofree char *trimmed = cs_format_round_number(value);

    assert_near(g_ascii_strtod(full, NULL), value, 0.005);
    g_assert_cmpfloat(g_ascii_strtod(trimmed, NULL), ==, g_ascii_strtod(full, NULL));
    g_assert_false(strchr(trimmed, '.') && g_str_has_suffix(trimmed, "0"));
  }
}

static void
test_sizes_are_binary(void)
{
  assert_text(cs_format_bytes(0), "0 B");
  assert_text(cs_format_bytes(4.4), "4 B");
  assert_text(cs_format_bytes(1023), "1023 B");
  assert_text(cs_format_bytes(1024), "1 KiB");
  assert_text(cs_format_bytes(1600), "1.56 KiB");
  assert_text(cs_format_bytes(CS_MI - 1), "1 MiB");
  assert_text(cs_format_bytes(1.5 * CS_MI), "1.5 MiB");
  assert_text(cs_format_bytes(6 * CS_GI), "6 GiB");
  assert_text(cs_format_bytes(2048.0 * 1024 * CS_GI), "2048 TiB");
}

static void
test_rates_are_decimal(void)
{
  assert_text(cs_format_rate(570e3), "570 kB/s");
  assert_text(cs_format_rate(999.9e6), "1.00 GB/s");
  assert_text(cs_format_rate(11.4e9), "11.4 GB/s");
  assert_text(cs_format_rate(2108e9), "2108 GB/s");
  assert_text(cs_format_round_rate(1e7), "10 MB/s");
}

static void
test_times(void)
{
  assert_text(cs_format_seconds(0.5e-9), "0.500 ns");
  assert_text(cs_format_seconds(7.6e-6), "7.60 µs");
  assert_text(cs_format_seconds(999.9e-6), "1.00 ms");
  assert_text(cs_format_seconds(4539), "4539 s");
  assert_text(cs_format_round_seconds(1e-4), "100 µs");
}

static void
test_percentages(void)
{
  assert_text(cs_format_percent(0), "0%");
  assert_text(cs_format_percent(0.001), "<1%");
  assert_text(cs_format_percent(0.657), "66%");
  assert_text(cs_format_percent(1.5), "150%");
}

static void
test_counts(void)
{
  assert_text(cs_format_count(5 * CS_GI), "5368709120");
  assert_text(cs_format_short_count(0), "0");
  assert_text(cs_format_short_count(1000), "1000");
  assert_text(cs_format_short_count(1024), "1024");
  assert_text(cs_format_short_count(1536 * CS_KI), "1536 Ki");
  assert_text(cs_format_short_count(CS_MI), "1 Mi");
  assert_text(cs_format_short_count(CS_MI + 1), "1048577");
}

static void
test_parse_counts(void)
{
  g_assert_cmpuint(parse("1000", 0), ==, 1000);
  g_assert_cmpuint(parse(" 010 ", 0), ==, 10);
  g_assert_cmpuint(parse("1e6", 0), ==, 1000000);
  g_assert_cmpuint(parse("1.001 k", 0), ==, 1001);
  g_assert_cmpuint(parse("64Mi", 0), ==, 64 * CS_MI);
  g_assert_cmpuint(parse("64mI", 0), ==, 64 * CS_MI);
  g_assert_cmpuint(parse("200x200", 4), ==, 40000);
  g_assert_cmpuint(parse("2Ki × 3", 4), ==, 6144);
  g_assert_cmpuint(parse("65536X65536", 4), ==, 4 * CS_GI);
}

static void
test_parse_sizes(void)
{
  g_assert_cmpuint(parse("1600B", 4), ==, 400);
  g_assert_cmpuint(parse("1600B", 2), ==, 800);
  g_assert_cmpuint(parse("160kB", 4), ==, 40000);
  g_assert_cmpuint(parse("160KB", 4), ==, 40000);
  g_assert_cmpuint(parse("512mib", 4), ==, 128 * CS_MI);
  g_assert_cmpuint(parse("1.5 GiB", 4), ==, 384 * CS_MI);
  g_assert_cmpuint(parse("32GiB", 4), ==, 8 * CS_GI);
}

static void
test_parse_refuses(void)
{
  static const char *const texts[] = {
      "",
      " ",
      "many",
      "-1",
      "1.5",
      "1,5",
      "1 000",
      "nan",
      "inf",
      "1e999",
      "1e-3",
      "Mi",
      "1 i",
      "1MiBs",
      "6B",
      "x",
      "2x",
      "2x2x2",
      "4Bx4",
      "1.5x2",
      "1Tix1Ti",
      "1\xff",
      "18446744073709551617",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
    assert_refused(texts[i], 4);

  /* What counts no elements has neither a size nor a shape. */
  assert_refused("1kB", 0);
  assert_refused("16x16", 0);
}

static void
test_count_round_trip(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(SEED);

  for (guint i = 0; i < 1000; i++) {
    guint64 factor = (guint64)g_rand_int_range(random, 1, 8192);
    guint64 count = factor << g_rand_int_range(random, 0, 39);
    g_autofree char *text = cs_format_short_count(count);
    g_autofree char *size = g_strdup_printf("%" G_GUINT64_FORMAT "B", 4 * count);

    g_assert_cmpuint(parse(text, 0), ==, count);
    g_assert_cmpuint(parse(size, 4), ==, count);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/units/numbers", test_numbers);
  g_test_add_func("/units/numbers-keep-three-digits", test_numbers_keep_three_digits);
  g_test_add_func("/units/sizes-are-binary", test_sizes_are_binary);
  g_test_add_func("/units/rates-are-decimal", test_rates_are_decimal);
  g_test_add_func("/units/times", test_times);
  g_test_add_func("/units/percentages", test_percentages);
  g_test_add_func("/units/counts", test_counts);
  g_test_add_func("/units/parse-counts", test_parse_counts);
  g_test_add_func("/units/parse-sizes", test_parse_sizes);
  g_test_add_func("/units/parse-refuses", test_parse_refuses);
  g_test_add_func("/units/count-round-trip", test_count_round_trip);
  return g_test_run();
}
