#include "cs-cells.h"

#include <math.h>

#define DIGITS "0123456789"
#define MAX_NUMBER_LENGTH 48

struct CsCells {
  char separator;
  GArray *edges;  /* of guint: where each aligned column begins */
  GString *text;  /* the cells, each with its NUL */
  GArray *starts; /* of guint, in `text` */
  guint count;
};

static char
find_separator(const char *heading)
{
  char best = 0;
  guint most = 0;

  for (const char *separator = ",;\t|"; *separator; separator++) {
    guint count = 0;

    for (const char *p = heading; *p; p++)
      count += *p == *separator;
    if (count > most) {
      most = count;
      best = *separator;
    }
  }
  return best;
}

CsCells *
cs_cells_new(const char *heading)
{
  CsCells *cells = g_new0(CsCells, 1);

  cells->separator = find_separator(heading);
  cells->edges = g_array_new(FALSE, FALSE, sizeof(guint));
  cells->starts = g_array_new(FALSE, FALSE, sizeof(guint));
  cells->text = g_string_new(NULL);
  cs_cells_split(cells, heading);
  return cells;
}

void
cs_cells_free(CsCells *cells)
{
  g_array_unref(cells->edges);
  g_array_unref(cells->starts);
  g_string_free(cells->text, TRUE);
  g_free(cells);
}

char
cs_cells_get_separator(const CsCells *cells)
{
  return cells->separator;
}

static void
add_cell(CsCells *cells, const char *text, gsize length)
{
  guint start = (guint)cells->text->len;

  for (; length > 0 && *text == ' '; length--)
    text++;
  while (length > 0 && text[length - 1] == ' ')
    length--;
  g_array_append_val(cells->starts, start);
  if (length > 0) {
    g_string_append_len(cells->text, text, (gssize)length);
    cells->count = cells->starts->len;
  }
  g_string_append_c(cells->text, '\0');
}

static const char *
skip_blanks(const CsCells *cells, const char *text)
{
  while (*text != cells->separator && g_ascii_isspace(*text))
    text++;
  return text;
}

/* Returns the end of the cell, or NULL if its quote stays open. A stray quote is text. */
static const char *
add_quoted(CsCells *cells, const char *text)
{
  g_autoptr(GString) cell = g_string_new(NULL);

  for (const char *quote; (quote = strchr(text, '"')); text = quote + 1 + (quote[1] == '"')) {
    const char *end = skip_blanks(cells, quote + 1);

    g_string_append_len(cell, text, quote + 1 - text);
    if (!*end || *end == cells->separator) {
      add_cell(cells, cell->str, cell->len - 1);
      return end;
    }
  }
  return NULL;
}

static const char *
add_bare(CsCells *cells, const char *text)
{
  gsize whole = strcspn(text, (const char[]){cells->separator, '\0'});
  gsize length = whole;

  while (length > 0 && g_ascii_isspace(text[length - 1]))
    length--;
  add_cell(cells, text, length);
  return text + whole;
}

static gboolean
split_separated(CsCells *cells, const char *row)
{
  if (!*skip_blanks(cells, row))
    return FALSE;
  do {
    row = skip_blanks(cells, row);
    row = *row == '"' ? add_quoted(cells, row + 1) : add_bare(cells, row);
  } while (row && *row++);
  return row != NULL;
}

static gboolean
split_spaced(CsCells *cells, const char *row)
{
  for (row += strspn(row, " "); *row; row += strspn(row, " ")) {
    const char *end = row;

    while (*end && (end[0] != ' ' || end[1] != ' '))
      end++;
    add_cell(cells, row, (gsize)(end - row));
    row = end;
  }
  return TRUE;
}

static gboolean
split_aligned(CsCells *cells, const char *row)
{
  gsize length = strlen(row);
  gsize start = 0;

  for (guint i = 1; i <= cells->edges->len && start < length; i++) {
    gsize end = i < cells->edges->len ? MIN(g_array_index(cells->edges, guint, i), length) : length;

    if (end < length && row[end - 1] != ' ')
      return FALSE;
    add_cell(cells, row + start, end - start);
    start = end;
  }
  return TRUE;
}

gboolean
cs_cells_align(CsCells *cells, const char *rule)
{
  if (rule[strspn(rule, "- ")])
    return FALSE;
  for (guint i = 0; rule[i]; i++)
    if (rule[i] == '-' && (i == 0 || rule[i - 1] == ' '))
      g_array_append_val(cells->edges, i);
  return cells->edges->len == cells->count;
}

gboolean
cs_cells_split(CsCells *cells, const char *row)
{
  g_string_truncate(cells->text, 0);
  g_array_set_size(cells->starts, 0);
  cells->count = 0;
  if (cells->separator)
    return split_separated(cells, row);
  return cells->edges->len > 0 ? split_aligned(cells, row) : split_spaced(cells, row);
}

guint
cs_cells_count(const CsCells *cells)
{
  return cells->count;
}

guint
cs_cells_count_all(const CsCells *cells)
{
  return cells->starts->len;
}

const char *
cs_cells_get(const CsCells *cells, int column)
{
  if (column < 0 || (guint)column >= cells->count)
    return "";
  return cells->text->str + g_array_index(cells->starts, guint, column);
}

int
cs_cells_find(const CsCells *cells, const char *pattern)
{
  for (int i = 0; i < (int)cells->count; i++)
    if (g_regex_match_simple(pattern, cs_cells_get(cells, i), G_REGEX_CASELESS, 0))
      return i;
  return -1;
}

/* Numbers */

static gboolean
separates_thousands(gunichar mark)
{
  return mark == ',' || mark == '.' || mark == '\'' || mark == 0x2019 || g_unichar_isspace(mark);
}

/* Copies the digits before the decimal mark, and gives what follows them. */
static const char *
copy_whole_part(const char *text, gboolean is_whole, char *digits)
{
  gsize length = strspn(text, DIGITS);
  const char *rest = text + length;
  gunichar mark = g_utf8_get_char(rest);
  guint groups = 0;

  if (length > 0 && length <= 3 && *text != '0' && separates_thousands(mark))
    for (; g_utf8_get_char(rest) == mark && strspn(g_utf8_next_char(rest), DIGITS) == 3; groups++)
      rest = g_utf8_next_char(rest) + 3;
  if (groups == 1 && (mark == ',' || mark == '.') && *rest != ',' && *rest != '.' &&
      (!is_whole || *rest))
    rest = text + length;
  else if (groups > 0 && g_utf8_get_char(rest) == mark)
    return NULL;

  for (; text < rest; text++)
    if (g_ascii_isdigit(*text))
      *digits++ = *text;
  *digits = '\0';
  return rest;
}

gboolean
cs_number_parse(const char *text, gboolean is_whole, CsNumber *number)
{
  char plain[MAX_NUMBER_LENGTH + 1];
  const char *rest =
      strlen(text) <= MAX_NUMBER_LENGTH ? copy_whole_part(text, is_whole, plain) : NULL;
  char *end = NULL;

  if (!rest || (!*plain && *rest != '.' && *rest != ','))
    return FALSE;

  char *tail = plain + strlen(plain);
  g_stpcpy(tail, rest);
  if (*tail == ',')
    *tail = '.';

  gsize decimals = *tail == '.' ? strspn(tail + 1, DIGITS) : 0;
  const char *exponent = tail + (*tail == '.') + decimals;
  if (*exponent && g_ascii_tolower(*exponent) != 'e')
    return FALSE;
  number->value = g_ascii_strtod(plain, &end);
  number->step = pow(10, (*exponent ? g_ascii_strtod(exponent + 1, NULL) : 0) - (double)decimals);
  return end > plain && !*end && isfinite(number->value) && isfinite(number->step) &&
         (!is_whole || number->value == floor(number->value));
}

/* Units */

#define SECOND "s(?:ec(?:ond)?s?)?"

enum {
  UNIT = 1,
  MULTIPLE,
  BINARY,
  BITS,
  PER_SECOND,
  NANO,
  MICRO,
  MILLI
};

static gpointer
compile(gpointer data)
{
  return g_regex_new("(?<!\\pL)((?:n|num|([kmgt])(i)? ?)?(?:(bits?)|bytes?|b)"
                     "((?: ?/ ?|p|[_ ]per[_ ]|_|)" SECOND ")?"
                     "|(?:(n|nano)|([uµμ]|micro)|(m|milli))?" SECOND ")[)）\\]\\s]*$",
                     G_REGEX_CASELESS, 0, NULL);
}

/* Its first letter in lower case, or 0 if the group took no part. */
static char
first_of(const GMatchInfo *match, int group)
{
  int start = -1;

  g_match_info_fetch_pos(match, group, &start, NULL);
  return g_ascii_tolower(*(start < 0 ? "" : g_match_info_get_string(match) + start));
}

CsCellUnit
cs_cell_find_unit(const char *text)
{
  static const char multiples[] = "kmgt";
  static GOnce regex = G_ONCE_INIT;
  g_autoptr(GMatchInfo) match = NULL;
  CsCellUnit unit = {CS_DIMENSION_NONE, 0, (int)strlen(text), (int)strlen(text)};

  if (!g_regex_match(g_once(&regex, compile, NULL), text, 0, &match))
    return unit;
  g_match_info_fetch_pos(match, UNIT, &unit.start, &unit.end);

  if (!strpbrk(text + unit.start, "bB")) {
    unit.kind = CS_DIMENSION_TIME;
    unit.factor = first_of(match, NANO)    ? 1
                  : first_of(match, MICRO) ? 1e3
                  : first_of(match, MILLI) ? 1e6
                                           : 1e9;
    return unit;
  }

  char multiple = first_of(match, MULTIPLE);
  unit.kind = first_of(match, PER_SECOND) ? CS_DIMENSION_RATE : CS_DIMENSION_SIZE;
  unit.factor = pow(first_of(match, BINARY) ? 1024 : 1000,
                    multiple ? (double)(strchr(multiples, multiple) - multiples + 1) : 0) /
                (first_of(match, BITS) ? 8 : 1);
  return unit;
}
