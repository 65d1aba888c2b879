#include "cs-units.h"

#include <glib/gi18n.h>
#include <math.h>

/* Whole numbers up to here are exact in a double. */
#define MAX_EXACT 9007199254740992.0

static int
significant_decimals(double value)
{
  if (value == 0 || !isfinite(value))
    return 0;
  /* The factor carries 9.996 over to "10.0". */
  return CLAMP(2 - (int)floor(log10(fabs(value) * 1.0005)), 0, 12);
}

char *
cs_format_number(double value)
{
  return g_strdup_printf("%.*f", significant_decimals(value), value);
}

char *
cs_format_round_number(double value)
{
  int decimals = significant_decimals(value);

  while (decimals > 0 && fmod(round(fabs(value) * pow(10, decimals)), 10) == 0)
    decimals--;
  return g_strdup_printf("%.*f", decimals, value);
}

typedef struct {
  double smallest;
  double step;
  const char *names[6];
} Units;

static const Units byte_units = {1, 1024, {"B", "KiB", "MiB", "GiB", "TiB"}};
static const Units rate_units = {1, 1000, {"B/s", "kB/s", "MB/s", "GB/s"}};
static const Units time_units = {1e-9, 1000, {"ns", "µs", "ms", "s"}};

static char *
format_with_unit(double value, const Units *units, char *(*format)(double))
{
  const char *const *name = units->names;

  value /= units->smallest;
  for (; name[1] && value >= units->step - 0.5; name++)
    value /= units->step;

  g_autofree char *number = format(value);
  return g_strdup_printf("%s %s", number, *name);
}

char *
cs_format_bytes(double bytes)
{
  return format_with_unit(round(bytes), &byte_units, cs_format_round_number);
}

char *
cs_format_rate(double bytes_per_second)
{
  return format_with_unit(bytes_per_second, &rate_units, cs_format_number);
}

char *
cs_format_seconds(double seconds)
{
  return format_with_unit(seconds, &time_units, cs_format_number);
}

char *
cs_format_round_rate(double bytes_per_second)
{
  return format_with_unit(bytes_per_second, &rate_units, cs_format_round_number);
}

char *
cs_format_round_seconds(double seconds)
{
  return format_with_unit(seconds, &time_units, cs_format_round_number);
}

char *
cs_format_ratio(double ratio)
{
  g_autofree char *number = cs_format_number(ratio);

  return g_strconcat(number, "×", NULL);
}

char *
cs_format_percent(double fraction)
{
  if (fraction > 0 && fraction < 0.005)
    return g_strdup(_("<1%"));
  if (fraction >= 0.995 && fraction < 1)
    return g_strdup(_(">99%"));
  return g_strdup_printf(_("%.0f%%"), fraction * 100);
}

char *
cs_format_count(guint64 count)
{
  return g_strdup_printf("%'" G_GUINT64_FORMAT, count);
}

char *
cs_format_range(const char *low, const char *high)
{
  const char *unit = strchr(low, ' ');
  g_autofree char *first =
      unit && g_str_has_suffix(high, unit) ? g_strndup(low, (gsize)(unit - low)) : g_strdup(low);

  return g_strdup_printf(_("%s to %s"), first, high);
}

char *
cs_format_short_count(guint64 count)
{
  static const char *const suffixes[] = {"", " Ki", " Mi", " Gi", " Ti"};
  gsize i = 0;

  /* Block sizes are known by their digits, so 1024 itself stays. */
  if (count != 1024)
    for (; count > 0 && count % 1024 == 0 && i + 1 < G_N_ELEMENTS(suffixes); i++)
      count /= 1024;
  return g_strdup_printf("%" G_GUINT64_FORMAT "%s", count, suffixes[i]);
}

static gboolean
parse_factor(const char *text, guint element_bytes, double *value)
{
  static const char prefixes[] = "kmgt";
  g_autoptr(GRegex) form = g_regex_new("^\\s*([0-9]+(?:\\.[0-9]+)?(?:e[0-9]+)?)\\s*"
                                       "(?:([kmgt])(i?))?(b?)\\s*$",
                                       G_REGEX_RAW, 0, NULL);
  g_autofree char *lower = g_ascii_strdown(text, -1);
  g_autoptr(GMatchInfo) match = NULL;

  if (!g_regex_match(form, lower, 0, &match))
    return FALSE;

  g_auto(GStrv) groups = g_match_info_fetch_all(match);
  *value = g_ascii_strtod(groups[1], NULL);
  if (*groups[2])
    *value *= pow(*groups[3] ? 1024 : 1000, (double)(strchr(prefixes, *groups[2]) - prefixes + 1));
  if (*groups[4]) {
    if (element_bytes == 0)
      return FALSE;
    *value /= element_bytes;
  }

  /* 1.001 k is whole, although its double is not. */
  double whole = round(*value);
  gboolean is_whole = fabs(*value - whole) <= 1e-15 * whole;
  *value = whole;
  return is_whole;
}

static GStrv
split_factors(const char *text)
{
  g_autoptr(GString) plain = g_string_new(text);

  g_string_replace(plain, "×", "x", 0);
  return g_strsplit_set(plain->str, "xX", 3);
}

gboolean
cs_parse_count(const char *text, guint element_bytes, guint64 *count)
{
  g_auto(GStrv) factors = split_factors(text);
  guint n_factors = g_strv_length(factors);
  double product = 1;

  if (n_factors == 0 || n_factors > (element_bytes > 0 ? 2 : 1))
    return FALSE;

  for (guint i = 0; i < n_factors; i++) {
    double factor = 0;

    if (!parse_factor(factors[i], n_factors == 1 ? element_bytes : 0, &factor))
      return FALSE;
    product *= factor;
  }
  if (!(product <= MAX_EXACT))
    return FALSE;
  *count = (guint64)product;
  return TRUE;
}

gboolean
cs_parse_pair(const char *text, guint64 *width, guint64 *height)
{
  g_auto(GStrv) sides = split_factors(text);

  return g_strv_length(sides) == 2 && cs_parse_count(sides[0], 0, width) &&
         cs_parse_count(sides[1], 0, height);
}

const char *
cs_clause_separator(void)
{
  return C_("between the parts of a label", ", ");
}

const char *
cs_list_separator(void)
{
  return C_("between the items of a list", ", ");
}

char *
cs_bind_units(const char *text)
{
  static const char pattern[] = "(?<=[0-9]) (?=([nµm]?s|[KMGT]iB|[kMG]?B|[KMGT]i)\\b|×)|(?<=×) ";
  static GRegex *gap;

  if (g_once_init_enter(&gap))
    g_once_init_leave(&gap, g_regex_new(pattern, 0, 0, NULL));

  g_autofree char *bound = g_regex_replace_literal(gap, text, -1, 0, "\u00a0", 0, NULL);
  GString *joined = g_string_new(bound);

  g_string_replace(joined, "B/s", "B/\u2060s", 0);
  return g_string_free(joined, FALSE);
}

CsTexts *
cs_texts_new(void)
{
  return g_ptr_array_new_with_free_func(g_free);
}

const char *
cs_keep(CsTexts *texts, char *text)
{
  g_ptr_array_add(texts, text);
  return text;
}
