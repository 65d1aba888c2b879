/* A table of the user's own: a column of sizes, and one or more of times or rates. */
#include "cs-cells.h"
#include "cs-import-sets.h"

#include <glib/gi18n.h>
#include <math.h>

#define DIGITS "0123456789"
#define MAX_CURVES 24
#define MAX_COLUMNS 256

typedef enum {
  COLUMN_IGNORED,
  COLUMN_N,     /* the sizes, unless another column has them in bytes */
  COLUMN_ASIDE, /* spreads, counts and ratios, which are no curves */
  COLUMN_GPUS,
  COLUMN_NAMES,  /* its cells name the series of their rows */
  COLUMN_PINNED, /* whether the memory was */
  COLUMN_SIZES,
  COLUMN_FIGURES,
} Use;

typedef struct {
  char *heading;
  Use use;
  CsCellUnit unit; /* none where the cells must bring their own units */
  char *name;      /* of the figures: the heading without its unit and quantity; may be "" */
} Column;

typedef struct {
  char *text;
  guint number;
} Line;

/* One column's figures, in the rows that have the same names. */
typedef struct {
  char *series; /* NULL where another column has the same figures as times or as rates */
  CsDimension kind;
} Curve;

typedef struct {
  CsImport *import;
  CsCells *cells;
  GArray *columns; /* of Column */
  int sizes;       /* their column */
  GArray *lines;   /* of Line. They are kept until all have said which the decimal mark is */
  char decimal_mark;

  GHashTable *curves;  /* by column and names */
  GHashTable *series;  /* the same curves by their series */
  const char *gpu;     /* in the current row, or "" */
  gboolean has_counts; /* the sizes have no unit, and the user has said what they count */
} Reader;

/* The heading */

static gboolean
has(const char *text, const char *pattern)
{
  return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

static char *
remove_all(const char *text, const char *pattern)
{
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);

  return g_regex_replace_literal(regex, text, -1, 0, "", 0, NULL);
}

static char *
find_name(const char *heading, CsCellUnit unit)
{
  g_autofree char *head = g_strndup(heading, (gsize)unit.start);
  g_autofree char *bare =
      remove_all(head, CS_WORD("time|latency|duration|bandwidth|bw|throughput|rate|speed|in"));

  return remove_all(bare, "^[\\s_/:-]+|[\\s_/:(（[-]+$");
}

static Use
find_use(const char *heading, CsCellUnit unit)
{
  if (has(heading, "^(n|(n_?|num_?)?elements|length)$"))
    return COLUMN_N;
  /* Those that are left of our own CSV, and a spreadsheet's numbers of rows. */
  if (has(heading, "^(|source|experiment|timing|block_size|bytes_moved|samples|note|set|"
                   "seconds_\\w+|total_seconds)$"))
    return COLUMN_IGNORED;
  if (has(heading, "^(gpu|device)([ _]?(name|id|index))?$"))
    return COLUMN_GPUS;
  if (has(heading, "^((series|direction|dir|mem|memory|kind|type|name|method|mode|transfer|copy|"
                   "test|operation)[ _]?)+$"))
    return COLUMN_NAMES;
  if (has(heading, "^(is[ _]?)?pinned$|^pin_memory$"))
    return COLUMN_PINNED;
  if (has(heading,
          CS_WORD("std|std[ _]?dev|sd|stderr|err|error|variance|iqr|speed[ -]?up|ratio")) ||
      (!unit.kind &&
       has(heading, "%|" CS_WORD("iters?|iterations?|reps?|repeats?|runs?|trials?|count"))))
    return COLUMN_ASIDE;
  return unit.kind == CS_DIMENSION_SIZE || (!unit.kind && has(heading, CS_WORD("sizes?")))
             ? COLUMN_SIZES
             : COLUMN_FIGURES;
}

static void
clear_column(gpointer column)
{
  g_free(((Column *)column)->heading);
  g_free(((Column *)column)->name);
}

/* A new array of Column, or NULL unless there is one of sizes and one of figures. */
static GArray *
read_heading(const CsCells *heading)
{
  g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(Column));
  Column sizes = {0};
  gboolean has_figures = FALSE;
  gboolean is_prose = FALSE;

  g_array_set_clear_func(columns, clear_column);
  for (int i = 0; i < (int)MIN(cs_cells_count(heading), MAX_COLUMNS); i++) {
    const char *text = cs_cells_get(heading, i);
    CsCellUnit unit = cs_cell_find_unit(text);
    Column column = {g_strdup(text), find_use(text, unit), unit, find_name(text, unit)};

    is_prose |= g_ascii_isdigit(*text) || g_str_has_suffix(text, ":") || strchr(text, '=');
    /* Sizes often come twice, once for people. The finest are read. */
    if (column.use == COLUMN_SIZES && sizes.use && sizes.unit.factor > 0 &&
        (unit.factor == 0 || unit.factor >= sizes.unit.factor))
      column.use = COLUMN_IGNORED;
    for (guint before = 0; column.use == COLUMN_SIZES && before < columns->len; before++)
      if (g_array_index(columns, Column, before).use == COLUMN_SIZES)
        g_array_index(columns, Column, before).use = COLUMN_IGNORED;
    sizes = column.use == COLUMN_SIZES ? column : sizes;
    has_figures |= column.use == COLUMN_FIGURES || column.use == COLUMN_PINNED;
    g_array_append_val(columns, column);
  }
  for (guint i = 0; !sizes.use && i < columns->len; i++)
    if (g_array_index(columns, Column, i).use == COLUMN_N)
      sizes.use = g_array_index(columns, Column, i).use = COLUMN_SIZES;
  return sizes.use && has_figures && !is_prose ? g_steal_pointer(&columns) : NULL;
}

/* The rows */

static const Column *
column_at(const Reader *reader, int index)
{
  return &g_array_index(reader->columns, Column, index);
}

/* Without a separator, a single space parts cells too, unless a unit follows it. */
static char *
widen_gaps(const char *line, gboolean is_heading)
{
  GString *wide = g_string_new(NULL);

  for (; *line; line++) {
    gboolean is_gap =
        *line == ' ' && (is_heading ? !strchr("([", line[1]) : g_ascii_isdigit(line[1]));

    g_string_append_len(wide, is_gap ? "  " : line, is_gap ? 2 : 1);
  }
  return g_string_free(wide, FALSE);
}

/* Without Markdown's emphasis. */
static gboolean
split(CsCells *cells, const char *line)
{
  g_autofree char *plain =
      cs_cells_get_separator(cells) == '|' ? g_strdelimit(g_strdup(line), "*`", ' ') : NULL;

  return cs_cells_split(cells, plain ? plain : line);
}

static gboolean
split_row(Reader *reader, const char *line)
{
  g_autofree char *wide = cs_cells_get_separator(reader->cells) ? NULL : widen_gaps(line, FALSE);

  return split(reader->cells, wide ? wide : line) &&
         g_ascii_isdigit(*cs_cells_get(reader->cells, reader->sizes));
}

/* "1,024" and "1.024" can be either, but "7,1", "0.125" and "1,024.5" cannot. */
static void
look_for_decimal_mark(Reader *reader)
{
  for (int i = 0; i < (int)cs_cells_count(reader->cells); i++) {
    const char *cell = cs_cells_get(reader->cells, i);
    gsize length = strspn(cell, DIGITS ".,");
    gsize whole = length;

    while (whole > 0 && g_ascii_isdigit(cell[whole - 1]))
      whole--;
    if (whole > 0 && whole < length &&
        (length - whole != 3 || *cell == '0' ||
         (whole > 4 && strchr(cell, cell[whole - 1]) == &cell[whole - 1])))
      reader->decimal_mark = cell[whole - 1];
  }
}

/* In base units. Returns FALSE for a cell without a figure, having said what needs saying. */
static gboolean
read_cell(Reader *reader, int index, CsCellUnit *unit, double *value)
{
  const Column *column = column_at(reader, index);
  const char *cell = cs_cells_get(reader->cells, index);
  CsCellUnit own = *cell && !g_ascii_isdigit(cell[strlen(cell) - 1])
                       ? cs_cell_find_unit(cell)
                       : (CsCellUnit){.start = (int)strlen(cell)};
  g_autofree char *digits = g_strchomp(g_strndup(cell, (gsize)own.start));
  CsNumber number;

  *unit = own.kind ? own : column->unit;
  if (!strpbrk(cell, DIGITS)) {
    if (*cell)
      cs_import_note(reader->import, _("Cells of “%s” that hold no number were left out."),
                     column->heading);
    return FALSE;
  }

  gboolean is_grouped = !strchr(digits, reader->decimal_mark) ||
                        (unit->kind == CS_DIMENSION_SIZE && unit->factor == 1);
  gboolean is_read = (is_grouped && cs_number_parse(digits, TRUE, &number)) ||
                     cs_number_parse(digits, FALSE, &number);
  /* Beside decimal commas, "1,024" KiB is hardly 1048.576 bytes. */
  if (!is_read || (unit->kind == CS_DIMENSION_SIZE && strchr(digits, ',') && number.value >= 1 &&
                   number.step == 0.001 && unit->factor == 1024)) {
    cs_import_refuse_cell(reader->import, column->heading, cell);
    return FALSE;
  }
  *value = number.value * unit->factor *
           cs_answers_scale_rate(reader->import->options->answers,
                                 (own.kind ? cell : column->heading) + unit->start);
  return TRUE;
}

static void
note_doubtful_unit(CsImport *import, const char *text)
{
  CsCellUnit unit = cs_cell_find_unit(text);
  g_autofree char *word = g_strndup(text + unit.start, (gsize)(unit.end - unit.start));

  if (unit.kind == CS_DIMENSION_RATE && !import->options->answers && cs_unit_may_be_bits(word))
    cs_import_note(import, _("“%s” was taken as %cB/s, in bytes and not bits."), word,
                   g_ascii_toupper(*word));
  else if (unit.kind == CS_DIMENSION_SIZE &&
           g_regex_match_simple("^[kmg]b", word, G_REGEX_CASELESS, 0))
    cs_import_note(import, _("“%s” was taken as a power of 1000. For 1024, write %ciB."), word,
                   g_ascii_toupper(*word));
}

/* Every column needs a unit, in its heading or else in its cells. */
static gboolean
check_units(Reader *reader)
{
  for (int i = 0; i < (int)reader->columns->len; i++) {
    Column *column = &g_array_index(reader->columns, Column, i);
    const char *text = column->unit.kind ? column->heading : cs_cells_get(reader->cells, i);
    CsDimension kind = cs_cell_find_unit(text).kind;

    if (column->use == COLUMN_PINNED && kind)
      column->use = COLUMN_FIGURES;
    if (column->use == COLUMN_ASIDE)
      cs_import_note(reader->import,
                     _("The column “%s” is no time or rate of a copy, and was left out."),
                     column->heading);
    if (column->use == COLUMN_FIGURES && !column->unit.kind && !g_ascii_isdigit(*text)) {
      cs_import_note(reader->import,
                     _("The column “%s” has no unit and no figure, and was left out."),
                     column->heading);
      column->use = COLUMN_IGNORED;
    }
    if (column->use == COLUMN_SIZES && !kind)
      reader->has_counts = cs_answers_ask(reader->import->options->answers, CS_ASK_COUNT) != 0;
    if (column->use < COLUMN_SIZES || (column->use == COLUMN_SIZES && reader->has_counts))
      continue;
    if (!kind || (kind == CS_DIMENSION_SIZE) != (column->use == COLUMN_SIZES)) {
      cs_import_note(reader->import,
                     column->use == COLUMN_SIZES
                         ? _("The column “%1$s” has no unit. Give it one, as in “%1$s (bytes)”, or "
                             "say what it counts in the window’s Add Your Numbers.")
                         : _("The column “%1$s” has no unit. Give it one, as in “%1$s (us)” or "
                             "“%1$s (GB/s)”, or remove it."),
                     column->heading);
      return FALSE;
    }
  }
  for (int i = 0; i < (int)reader->columns->len; i++)
    if (column_at(reader, i)->use >= COLUMN_SIZES)
      note_doubtful_unit(reader->import, column_at(reader, i)->unit.kind
                                             ? column_at(reader, i)->heading
                                             : cs_cells_get(reader->cells, i));
  return TRUE;
}

static void
free_curve(gpointer curve)
{
  g_free(((Curve *)curve)->series);
  g_free(curve);
}

static char *
join_words(const char *names, const char *more)
{
  return g_strstrip(g_strjoin(" ", names, more, NULL));
}

static const Curve *
find_curve(Reader *reader, int index, const char *names, CsDimension kind)
{
  const Column *column = column_at(reader, index);
  g_autofree char *key = g_strdup_printf("%d %s", index, names);
  Curve *curve = g_hash_table_lookup(reader->curves, key);

  if (curve)
    return curve;

  g_autofree char *words = join_words(names, column->name);
  g_autofree char *series = cs_import_name_series(reader->import, words, FALSE);
  const Curve *other = g_hash_table_lookup(reader->series, series);

  curve = g_new(Curve, 1);
  *curve = (Curve){NULL, kind};
  if (!other && *series)
    curve->series = g_strdup(series);
  else if (!other || other->kind == kind)
    curve->series = other && *words && !g_str_equal(words, series)
                        ? g_steal_pointer(&words)
                        : join_words(names, column->heading);
  if (!other)
    g_hash_table_insert(reader->series, g_steal_pointer(&series), curve);
  g_hash_table_insert(reader->curves, g_steal_pointer(&key), curve);
  if (g_hash_table_size(reader->curves) > MAX_CURVES)
    cs_import_fail(reader->import,
                   _("its table has more than %d columns or series of figures. Split it."),
                   MAX_CURVES);
  return curve;
}

static void
add_point(Reader *reader, const char *series, double bytes, double rate)
{
  CsImport *import = reader->import;
  CsRow row = cs_import_plan_named(import, series, (guint64)bytes, CS_TIMING_UNSTATED);
  guint64 index = 0;
  CsRun *set = g_ascii_string_to_unsigned(reader->gpu, 10, 0, CS_MAX_IMPORTED_GPUS, &index, NULL)
                   ? cs_import_find_set(import, CS_TOOL_TABLE, NULL, (int)index, &row)
                   : cs_import_find_set(import, CS_TOOL_TABLE, reader->gpu, CS_UNKNOWN, &row);

  cs_import_add_rate(import, set, row, rate, NULL);
}

static const char *
name_memory(const char *is_pinned)
{
  return !*is_pinned                   ? ""
         : strchr("1TtYy", *is_pinned) ? "pinned"
         : strchr("0FfNn", *is_pinned) ? "pageable"
                                       : is_pinned;
}

/* The bytes of "200" or "200x200", or 0. */
static double
read_count(const Reader *reader)
{
  g_auto(GStrv) sides =
      g_regex_split_simple("\\s*[xX×*]\\s*", cs_cells_get(reader->cells, reader->sizes), 0, 0);
  CsNumber numbers[2] = {0};

  for (guint i = 0; sides[i]; i++)
    if (i == G_N_ELEMENTS(numbers) || !cs_number_parse(sides[i], TRUE, &numbers[i]))
      return 0;
  return cs_answers_count_bytes(reader->import->options->answers, numbers[0].value,
                                numbers[1].value);
}

static void
read_row(Reader *reader)
{
  g_autoptr(GString) names = g_string_new(NULL);
  CsCellUnit unit = {CS_DIMENSION_SIZE};
  double bytes = 0;
  double value = 0;

  if (cs_cells_count(reader->cells) > reader->columns->len)
    cs_import_fail(
        reader->import,
        cs_cells_get_separator(reader->cells) == ','
            ? _("line %u has more cells than the heading. Put decimal commas in quotes, or "
                "separate the cells with semicolons.")
            : _("line %u has more cells than the heading. Give each column a heading, or save "
                "the table as CSV."),
        reader->import->lines.number);
  if (reader->has_counts)
    bytes = read_count(reader);
  else if (!read_cell(reader, reader->sizes, &unit, &bytes))
    return;
  if (unit.kind != CS_DIMENSION_SIZE || round(bytes) < 1 || bytes > CS_MAX_IMPORTED_BYTES ||
      (!cs_cells_get_separator(reader->cells) &&
       cs_cells_count(reader->cells) < reader->columns->len)) {
    cs_import_skip_line(reader->import);
    return;
  }

  for (int i = 0; i < (int)reader->columns->len; i++) {
    Use use = column_at(reader, i)->use;
    const char *cell = cs_cells_get(reader->cells, i);

    if (use == COLUMN_GPUS)
      reader->gpu = cell;
    else if (use == COLUMN_NAMES || use == COLUMN_PINNED)
      g_string_append_printf(names, "%s%s", names->len ? " " : "",
                             use == COLUMN_PINNED ? name_memory(cell) : cell);
  }
  for (int i = 0; i < (int)reader->columns->len && !reader->import->error; i++) {
    if (column_at(reader, i)->use != COLUMN_FIGURES || !read_cell(reader, i, &unit, &value))
      continue;

    const Curve *curve = find_curve(reader, i, names->str, unit.kind);
    if (unit.kind == CS_DIMENSION_RATE && curve->series)
      add_point(reader, curve->series, round(bytes), value);
    else if (unit.kind == CS_DIMENSION_TIME && value > 0 && curve->series)
      add_point(reader, curve->series, round(bytes), round(bytes) / value * 1e9);
    else if (curve->series)
      cs_import_skip_line(reader->import);
  }
}

/* Rows that are commented out under a heading that is not are no part of the table. */
static void
gather_rows(Reader *reader)
{
  CsImport *import = reader->import;
  gboolean is_quoted = import->is_quoted;
  guint n_spare = 1; /* a line of units or remarks may come before the first row */

  for (const char *text; (text = cs_import_next_line(import));) {
    gboolean is_rule = !text[strspn(text, "-=+|: \t")];

    if (is_rule || (import->is_quoted && !is_quoted && !import->begun))
      continue;

    gboolean is_row = split_row(reader, text);
    gboolean is_full = cs_cells_count_all(reader->cells) >= reader->columns->len;
    if (is_row && (is_full || import->lines.has_ending)) {
      Line line = {g_strdup(text), import->lines.number};

      g_array_append_val(reader->lines, line);
      look_for_decimal_mark(reader);
      is_quoted = import->is_quoted;
      if (reader->lines->len > CS_MAX_IMPORTED_POINTS)
        cs_import_refuse_count(import);
    } else if (!is_row && (import->begun || (reader->lines->len == 0 && n_spare-- == 0))) {
      import->holds_line = TRUE;
      return;
    } else if ((reader->lines->len > 0 || is_row || is_full) && strpbrk(text, DIGITS)) {
      cs_import_skip_line(import);
    }
  }
}

static void
clear_line(gpointer line)
{
  g_free(((Line *)line)->text);
}

static void
read_rows(Reader *reader)
{
  CsImport *import = reader->import;
  guint last = import->lines.number;

  for (guint i = 0; i < reader->lines->len && !import->error; i++) {
    const Line *line = &g_array_index(reader->lines, Line, i);

    import->lines.number = line->number;
    split_row(reader, line->text);
    if (i == 0 && !check_units(reader))
      break;
    read_row(reader);
  }
  import->lines.number = last;
}

static void
read_table(CsImport *import)
{
  const char *heading = cs_import_next_line(import);
  g_autoptr(CsCells) cells = cs_cells_new(heading);
  g_autofree char *wide = widen_gaps(heading, TRUE);

  split(cells, cs_cells_count(cells) == 1 ? wide : heading);

  g_autoptr(GArray) columns = read_heading(cells);
  if (!columns)
    return;

  g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Line));
  g_autoptr(GHashTable) curves = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_curve);
  g_autoptr(GHashTable) series = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  char mark = cs_cells_get_separator(cells) == ';' ? ',' : '.';
  Reader reader = {import, cells, columns, 0, lines, mark, curves, series, ""};

  g_array_set_clear_func(lines, clear_line);
  while (column_at(&reader, reader.sizes)->use != COLUMN_SIZES)
    reader.sizes++;
  gather_rows(&reader);
  read_rows(&reader);
}

/* bandwidthTest's table means something else by its figures, and needs the lines above it. */
static gboolean
begins(const char *line)
{
  return (strstr(line, "size") || strstr(line, "byte") || strstr(line, "kib") ||
          strstr(line, "mib") || strstr(line, "kb") || strstr(line, "mb") ||
          strstr(line, "elements") || strstr(line, "length") ||
          (line[0] == 'n' && line[1] && strchr(",;\t \"", line[1])) ||
          g_str_has_prefix(line, "| n ")) &&
         !(strstr(line, "transfer size (bytes)") && strstr(line, "bandwidth("));
}

const CsReader cs_table_reader = {begins, read_table, .has_numbered_rows = TRUE, .is_guess = TRUE};
