/* Quantities as people read and type them. Sizes are binary and rates are decimal.
 *
 * Formatted text follows the locale, so none of it belongs in a CSV or JSON file. The caller frees
 * every string. */
#pragma once

#include <glib.h>

/* Three significant digits, or all the whole ones: "0.0123", "1.50", "2108". */
char *cs_format_number(double value);

/* The same without trailing zeros: "1.5". */
char *cs_format_round_number(double value);

char *cs_format_bytes(double bytes);           /* "1.5 MiB" */
char *cs_format_rate(double bytes_per_second); /* "11.4 GB/s", "570 kB/s" */
char *cs_format_seconds(double seconds);       /* "7.60 µs" */
char *cs_format_round_rate(double bytes_per_second);
char *cs_format_round_seconds(double seconds);
char *cs_format_ratio(double ratio);      /* "1.02×" */
char *cs_format_percent(double fraction); /* "66%", "<1%" or ">99%" */
char *cs_format_count(guint64 count);     /* "1,048,576" */

/* Joins two formatted quantities, and names a unit that they share once: "7.1 to 7.6 µs". */
char *cs_format_range(const char *low, const char *high);

/* Exact, and read back by cs_parse_count(): "1 Mi", "1000". */
char *cs_format_short_count(guint64 count);

/* Reads "1000", "64Mi", "1.5 k" or "200x200". Where `element_bytes` is not 0, a size such as
 * "160kB" gives the elements that it holds. Fails on anything that is not a whole number. */
gboolean cs_parse_count(const char *text, guint element_bytes, guint64 *count);

/* Reads "1600x900". */
gboolean cs_parse_pair(const char *text, guint64 *width, guint64 *height);

/* The locale's commas: between the parts of a label, and between the items of a list. */
const char *cs_clause_separator(void);
const char *cs_list_separator(void);

/* For text that wraps: keeps each figure on one line with its unit. */
char *cs_bind_units(const char *text);

/* Keeps a formatted string until `texts`, from cs_texts_new(), is freed. It lets a sentence take
 * several quantities without naming each. */
typedef GPtrArray CsTexts;
CsTexts *cs_texts_new(void);
const char *cs_keep(CsTexts *texts, char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsTexts, g_ptr_array_unref)
