/* Figures as people say them, one to a line: "160 kB in 40 µs", "1 MiB 11 GB/s". Any log could pass
 * for that, so it reads only what was typed. */
#include "cs-cells.h"
#include "cs-import-sets.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <math.h>

/* A number that is no part of a word such as "H2D", a second side, and the word after them. */
#define QUANTITY                                                                                   \
  "(?<![\\pL\\d.,])(-?[.,]?\\d(?:[.,'’]?\\d|\\h\\d{3}(?!\\d))*(?:e[-+]?\\d+)?)"                  \
  "(?:\\h*[x×*]\\h*(\\d+))?\\h*(\\pL*(?:\\h?/\\h?\\pL+)?)"

#define MAX_COPIES_A_SECOND 1e12

typedef struct {
  double of[CS_DIMENSION_RATE + 1]; /* by dimension; a bare count is in the first */
  double columns;
} Phrase;

/* NAN where it is no number, or the answer about its mark is still to come. */
static double
read_number(CsImport *import, const char *digits, gboolean is_whole)
{
  CsNumber whole;
  CsNumber plain;

  if (!cs_number_parse(digits, FALSE, &plain))
    return NAN;
  if (!cs_number_parse(digits, TRUE, &whole) || whole.value == plain.value)
    return plain.value;
  if (is_whole)
    return whole.value;
  if (strchr(digits, '.') && *localeconv()->decimal_point == '.')
    return plain.value;

  guint answer = cs_answers_ask(import->options->answers, CS_ASK_MARK);
  if (answer == 0)
    cs_import_fail(import, _("“%s” can be read in two ways. Say which you mean."), digits);
  return answer == CS_ANSWER_THOUSANDS ? whole.value : plain.value;
}

static CsCellUnit
find_unit(const char *word)
{
  CsCellUnit unit = cs_cell_find_unit(word);
  double bytes = g_regex_match_simple("^(floats?|ints?)$", word, G_REGEX_CASELESS, 0) ? 4
                 : g_regex_match_simple("^doubles?$", word, G_REGEX_CASELESS, 0)      ? 8
                                                                                      : 0;

  if (bytes > 0)
    return (CsCellUnit){CS_DIMENSION_SIZE, bytes};
  return unit.start == 0 && unit.kind ? unit : (CsCellUnit){CS_DIMENSION_NONE, 1};
}

/* Fails on a second quantity of one kind, since either could be meant. */
static gboolean
read_quantity(CsImport *import, const GMatchInfo *match, Phrase *phrase)
{
  g_autofree char *digits = g_match_info_fetch(match, 1);
  g_autofree char *columns = g_match_info_fetch(match, 2);
  g_autofree char *word = g_match_info_fetch(match, 3);
  CsCellUnit unit = find_unit(word);
  gboolean counts = unit.factor <= sizeof(double) &&
                    (unit.kind == CS_DIMENSION_NONE || unit.kind == CS_DIMENSION_SIZE);
  double value = read_number(import, digits, counts) * unit.factor *
                 cs_answers_scale_rate(import->options->answers, word);

  if (!(value > 0) || phrase->of[unit.kind] > 0 || (*columns && !counts))
    return FALSE;
  phrase->columns = MAX(phrase->columns, g_ascii_strtod(columns, NULL));
  phrase->of[unit.kind] = unit.kind && *columns ? value * phrase->columns : value;
  return TRUE;
}

static void
read_line(CsImport *import, const GRegex *quantity, const char *line)
{
  g_autoptr(GMatchInfo) match = NULL;
  gboolean is_read = TRUE;
  Phrase phrase = {0};

  for (g_regex_match(quantity, line, 0, &match); is_read && g_match_info_matches(match);
       g_match_info_next(match, NULL))
    is_read = read_quantity(import, match, &phrase);

  double count = phrase.of[CS_DIMENSION_NONE];
  double bytes = phrase.of[CS_DIMENSION_SIZE];
  double nanoseconds = phrase.of[CS_DIMENSION_TIME];
  if (!is_read || (count > 0) == (bytes > 0) || nanoseconds + phrase.of[CS_DIMENSION_RATE] == 0) {
    cs_import_fail(import, _("line %u needs one size, and one time or rate, each with its unit."),
                   import->lines.number);
    return;
  }

  g_autofree char *series = cs_import_name_series(import, line, TRUE);
  bytes = round(count > 0 ? cs_answers_count_bytes(import->options->answers, count, phrase.columns)
                          : bytes);
  double rate = nanoseconds > 0 ? bytes / nanoseconds * 1e9 : phrase.of[CS_DIMENSION_RATE];
  if (count > 0 && bytes == 0)
    cs_import_fail(import, _("the size has no unit. Say what it counts."));
  else if (bytes < 1 || bytes > CS_MAX_IMPORTED_BYTES ||
           !(rate >= 1 && rate < bytes * MAX_COPIES_A_SECOND))
    cs_import_fail(import, _("line %u has figures that no copy can have. Check their units."),
                   import->lines.number);
  if (import->error)
    return;

  CsRow row = cs_import_plan_named(import, series, (guint64)bytes, CS_TIMING_UNSTATED);
  cs_import_add_rate(import, cs_import_find_set(import, CS_TOOL_TABLE, "", CS_UNKNOWN, &row), row,
                     rate, NULL);
}

static void
read_phrases(CsImport *import)
{
  g_autoptr(GRegex) quantity = g_regex_new(QUANTITY, G_REGEX_CASELESS, 0, NULL);

  for (const char *line; (line = cs_import_next_line(import));)
    read_line(import, quantity, line);
}

static gboolean
begins(const char *line)
{
  return TRUE;
}

const CsReader cs_phrase_reader = {begins, read_phrases};
