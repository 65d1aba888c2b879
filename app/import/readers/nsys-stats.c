/* Nsight Systems' cuda_gpu_trace, as CSV or as its table. */
#include "cs-cells.h"
#include "cs-tally.h"
#include "cs-units.h"

#include <glib/gi18n.h>
#include <math.h>

#define COPY_PREFIX "[CUDA memcpy "

/* Throughput is rounded down by less than this factor, so anything more is a misreading. */
#define MAX_DISAGREEMENT 2.5

/* Those up to START have units. */
typedef enum {
  DURATION,
  BYTES,
  THROUGHPUT,
  START,
  SOURCE,
  DESTINATION,
  NAME,
  DEVICE,
  STREAM,
  N_COLUMNS,
} Column;

static const struct {
  const char *name;
  const char *pattern;
  CsDimension kind;
} columns[N_COLUMNS] = {
    {"Duration", "^duration", CS_DIMENSION_TIME},
    {"Bytes", "^bytes", CS_DIMENSION_SIZE},
    {"Throughput", "^thr", CS_DIMENSION_RATE}, /* before 2021 it was "Thru" */
    {"Start", "^start", CS_DIMENSION_TIME},
    {"SrcMemKd", "^src *mem *kd$"},
    {"DstMemKd", "^dst *mem *kd$"},
    {"Name", "^name$"},
    {"Device", "^device$"},
    {"Strm", "^strm$"},
};

typedef struct {
  char *name; /* as printed: "NVIDIA H200 (0)" */
  char *model;
  guint index;
} Gpu;

/* Copies that are left out for one reason. */
typedef struct {
  guint count;
  double seconds;
} Omission;

typedef struct {
  CsImport *import;
  CsTrace *trace; /* NULL unless the events are wanted */
  CsCells *cells;
  CsTally *tally; /* by the places in `gpus` */
  GArray *gpus;   /* of Gpu */
  guint n_columns;
  int at[N_COLUMNS];       /* -1 for one that is missing */
  double units[N_COLUMNS]; /* in nanoseconds, bytes, and bytes a second */
  guint n_others;          /* kernels and memsets */
  Omission unmatched;
  char *first_unmatched;
  Omission unresolved;
} Reader;

static void
clear_gpu(gpointer gpu)
{
  g_free(((Gpu *)gpu)->name);
  g_free(((Gpu *)gpu)->model);
}

/* "" for one that is missing or empty. */
static const char *
cell(const Reader *reader, Column column)
{
  const char *text = cs_cells_get(reader->cells, reader->at[column]);

  /* Some releases print what is missing as Python does. */
  return g_str_equal(text, "None") ? "" : text;
}

/* A copy's size and duration */

/* A figure in base units, with how far rounding can have moved it. */
typedef struct {
  double value;
  double error;
} Figure;

static Figure
make_figure(CsNumber number, double unit, gboolean has_all_decimals)
{
  double step = has_all_decimals && unit > 1 ? MIN(number.step, CS_NSYS_STEP) : number.step;

  /* The margin is for the rounding of the arithmetic here. */
  return (Figure){number.value * unit, step * unit / 2 + number.value * unit * 1e-15};
}

/* Throughput is bytes × floor(10⁹ ÷ ns), so it holds the size to more digits than Bytes does. */
static CsSizeRange
find_size(const CsNumber *numbers, const double *units, gboolean has_all_decimals,
          gboolean uses_throughput)
{
  Figure ns = make_figure(numbers[DURATION], units[DURATION], has_all_decimals);
  Figure bytes = make_figure(numbers[BYTES], units[BYTES], has_all_decimals);
  Figure rate = make_figure(numbers[THROUGHPUT], units[THROUGHPUT], has_all_decimals);
  double fewest = floor(1e9 / MAX(floor(ns.value + ns.error), 1));
  double most = floor(1e9 / MAX(ceil(ns.value - ns.error), 1));
  CsSizeRange size = {MAX(bytes.value - bytes.error, 0), bytes.value + bytes.error};

  if (uses_throughput && fewest > 0)
    size = (CsSizeRange){MAX(size.least, (rate.value - rate.error) / most),
                         MIN(size.most, (rate.value + rate.error) / fewest)};
  return (CsSizeRange){ceil(size.least), floor(size.most)};
}

/* For a row whose Throughput was not made by that rule. */
static CsSizeRange
find_doubtful_size(CsImport *import, const CsNumber *numbers, const double *units, double seconds)
{
  CsSizeRange size = find_size(numbers, units, TRUE, FALSE);
  double implied = numbers[THROUGHPUT].value * units[THROUGHPUT] * seconds;

  if (implied * MAX_DISAGREEMENT < size.least || implied > (size.most + 1) * MAX_DISAGREEMENT)
    cs_import_fail(import,
                   _("Bytes, Duration and Throughput contradict each other in line %u, as when a "
                     "spreadsheet takes decimals for thousands. Use the file as nsys wrote it."),
                   import->lines.number);
  if (size.least < size.most)
    cs_import_note(import, _("Where Throughput does not fit Bytes and Duration, sizes are only as "
                             "exact as Bytes prints them."));
  return size;
}

/* The time, or the least size, is 0 where the row does not resolve it. Returns FALSE having made
 * the import fail. */
static gboolean
read_figures(const Reader *reader, CsSizeRange *size, double *seconds)
{
  CsImport *import = reader->import;
  CsNumber numbers[THROUGHPUT + 1] = {0};

  for (guint i = 0; i < G_N_ELEMENTS(numbers); i++) {
    const char *text = cell(reader, i);

    if (!*text)
      continue;
    if (!cs_number_parse(text, reader->units[i] == 1, &numbers[i]) ||
        MAX(numbers[i].value, numbers[i].step) * reader->units[i] > CS_MAX_IMPORTED_BYTES) {
      cs_import_refuse_cell(import, columns[i].name, text);
      return FALSE;
    }
  }

  gboolean has_throughput = numbers[THROUGHPUT].value > 0 && numbers[BYTES].step > 0;
  *seconds = numbers[DURATION].value * reader->units[DURATION] / 1e9;
  *size = find_size(numbers, reader->units, TRUE, has_throughput);
  if (size->least > size->most)
    *size = find_size(numbers, reader->units, FALSE, has_throughput);
  if (size->least > size->most && *seconds > 0)
    *size = find_doubtful_size(import, numbers, reader->units, *seconds);
  return import->error == NULL;
}

/* Rows */

/* Returns its place in `gpus`. */
static guint
find_gpu(Reader *reader)
{
  const char *name = cell(reader, DEVICE);

  for (guint i = 0; i < reader->gpus->len; i++)
    if (g_str_equal(g_array_index(reader->gpus, Gpu, i).name, name))
      return i;

  const char *bracket = strrchr(name, '(');
  gboolean is_numbered = bracket && g_regex_match_simple("^\\([0-9]{1,4}\\)$", bracket, 0, 0);
  Gpu gpu = {g_strdup(name),
             g_strchomp(g_strndup(name, is_numbered ? (gsize)(bracket - name) : strlen(name))),
             is_numbered ? (guint)g_ascii_strtoull(bracket + 1, NULL, 10) : reader->gpus->len};
  if (reader->trace)
    reader->trace->device_names[(guint8)gpu.index] = cs_trace_intern(reader->trace, gpu.model, -1);
  g_array_append_val(reader->gpus, gpu);
  if (reader->gpus->len > CS_MAX_IMPORTED_GPUS)
    cs_import_refuse_cell(reader->import, "Device", name);
  return reader->gpus->len - 1;
}

static gboolean
has_prefix(const char *text, const char *prefix)
{
  return g_ascii_strncasecmp(text, prefix, strlen(prefix)) == 0;
}

static gboolean
has_kinds(const Reader *reader)
{
  return reader->at[SOURCE] >= 0 && reader->at[DESTINATION] >= 0;
}

/* Copies between GPUs have the same kinds of memory as those within one. */
static CsWork
classify(const Reader *reader)
{
  const char *name = cell(reader, NAME);
  CsWork work = {.direction = CS_COPY_OTHER};

  if (!has_kinds(reader))
    work.direction = cs_nsys_find_direction(name);
  else if (has_prefix(name, COPY_PREFIX) && !has_prefix(name, COPY_PREFIX "P"))
    cs_work_classify(&work, cell(reader, SOURCE), cell(reader, DESTINATION));
  return work;
}

static double
read_seconds(const Reader *reader, Column column)
{
  double unit = reader->units[column];
  CsNumber number = {0};

  return cs_number_parse(cell(reader, column), unit == 1, &number) ? number.value * unit / 1e9 : 0;
}

static void
add_event(Reader *reader, CsWork work)
{
  if (!reader->trace)
    return;
  work.start = reader->at[START] < 0 ? MAX(reader->trace->end, 0) : read_seconds(reader, START);
  work.end = work.start + read_seconds(reader, DURATION);
  guint gpu = find_gpu(reader);
  work.device = (guint8)g_array_index(reader->gpus, Gpu, gpu).index;
  work.stream = (guint32)g_ascii_strtoull(cell(reader, STREAM), NULL, 10);
  if (work.direction == CS_COPY_NONE)
    work.name = cs_trace_intern(reader->trace, cell(reader, NAME), -1);
  else if (strstr(cell(reader, NAME), "Unified"))
    work.direction = CS_COPY_MIGRATION;
  cs_trace_recognise(reader->trace, cell(reader, NAME));
  cs_trace_add_work(reader->trace, &work);
}

static void
omit(Omission *omission, double seconds)
{
  omission->count++;
  omission->seconds += seconds;
}

static void
read_copy(Reader *reader)
{
  CsWork work = classify(reader);
  gboolean has_series =
      has_kinds(reader) ? cs_work_has_series(&work) : work.direction < CS_COPY_OTHER;
  CsSizeRange size = {0};
  double seconds = 0;

  if (!read_figures(reader, &size, &seconds) && has_series)
    return;
  /* A row that is left out spoils nothing. */
  g_clear_error(&reader->import->error);
  work.end = seconds;
  work.bytes =
      reader->trace && size.least >= 1 && size.least <= size.most ? cs_size_choose(size) : 0;
  add_event(reader, work);
  if (!has_series) {
    omit(&reader->unmatched, seconds);
    if (!reader->first_unmatched)
      reader->first_unmatched = g_strdup_printf("%s %s → %s", cell(reader, NAME),
                                                cell(reader, SOURCE), cell(reader, DESTINATION));
  } else if (size.least < 1 || size.least > size.most || seconds == 0) {
    omit(&reader->unresolved, seconds);
  } else if (cs_tally_add(reader->tally, find_gpu(reader), &work, size) > CS_MAX_IMPORTED_POINTS) {
    cs_import_refuse_count(reader->import);
  }
}

static void
read_kernel(Reader *reader)
{
  reader->n_others++;
  add_event(reader, (CsWork){.direction = CS_COPY_NONE});
}

static void
read_row(Reader *reader, const char *line)
{
  gboolean fits =
      cs_cells_split(reader->cells, line) && cs_cells_count(reader->cells) <= reader->n_columns;
  const char *name = fits ? cell(reader, NAME) : "";
  gboolean is_whole = *name && (*name != '[' || strchr(name, ']'));
  const char *copy = strstr(line, COPY_PREFIX);

  /* Kernels have no memory kinds, whatever they are called. */
  if (is_whole && !has_prefix(name, "[CUDA memset") &&
      (has_prefix(name, COPY_PREFIX) || *cell(reader, DESTINATION)))
    read_copy(reader);
  else if (copy && strchr(copy, ']'))
    cs_import_fail(reader->import,
                   _("the copy in line %u does not fit the columns of its heading. Open what “nsys "
                     "stats --report cuda_gpu_trace --format csv” prints."),
                   reader->import->lines.number);
  else if (is_whole)
    read_kernel(reader);
  else
    cs_import_skip_line(reader->import);
}

static void
add_notes(const Reader *reader)
{
  g_autoptr(CsTexts) t = cs_texts_new();

  if (reader->trace)
    return;
  if (reader->unmatched.count > 0)
    cs_import_note(reader->import,
                   _("Copies that match no series were left out: %s, taking %s. The first is %s."),
                   cs_keep(t, cs_format_count(reader->unmatched.count)),
                   cs_keep(t, cs_format_seconds(reader->unmatched.seconds)),
                   reader->first_unmatched);
  if (reader->unresolved.count > 0)
    cs_import_note(reader->import,
                   _("Copies whose size or duration prints as zero were left out: %s. Export the "
                     "trace in nanoseconds, with its Throughput column."),
                   cs_keep(t, cs_format_count(reader->unresolved.count)));
  if (reader->n_others > 0)
    cs_import_note(reader->import, _("Kernels and memsets were left out: %s."),
                   cs_keep(t, cs_format_count(reader->n_others)));
  if (reader->gpus->len == 0)
    cs_import_note(reader->import, _("The trace has no copy that CopyScope can place."));
}

static void
find_column(Reader *reader, Column column)
{
  CsImport *import = reader->import;
  int at = cs_cells_find(reader->cells, columns[column].pattern);
  const char *heading = cs_cells_get(reader->cells, at);
  CsCellUnit unit = cs_cell_find_unit(heading);
  /* A bare "Bytes" is bytes, but "Bytes (many)" is not. */
  gboolean lacks_unit = column <= START && unit.kind != columns[column].kind;

  reader->at[column] = lacks_unit ? -1 : at;
  reader->units[column] = lacks_unit ? 0 : unit.factor;
  if (at >= 0 && lacks_unit && column != START)
    cs_import_fail(import,
                   _("the heading “%s” in line %u has no unit that CopyScope knows. Export the "
                     "trace again with nsys’s usual units."),
                   heading, import->lines.number);
  if (at < 0 && (column == DURATION || column == BYTES || column == NAME))
    cs_import_fail(import,
                   _("the trace at line %u has no column “%s”. Open what “nsys stats --report "
                     "cuda_gpu_trace --format csv” prints."),
                   import->lines.number, columns[column].name);
}

static gboolean
read_heading(Reader *reader)
{
  CsImport *import = reader->import;
  guint number = import->lines.number;

  reader->n_columns = cs_cells_count(reader->cells);
  for (Column column = 0; column < N_COLUMNS; column++)
    find_column(reader, column);
  if (import->error || cs_cells_get_separator(reader->cells))
    return import->error == NULL;

  const char *rule = cs_import_next_line(import);
  if (!rule || !cs_cells_align(reader->cells, rule))
    cs_import_fail(
        import,
        _("the table at line %u has lost its line of dashes, so its columns are "
          "unclear. Open what “nsys stats --report cuda_gpu_trace --format csv” prints."),
        number);
  return import->error == NULL;
}

/* A summary that follows names the same copies, under other columns. */
static gboolean
begins_summary(const char *line)
{
  return !g_ascii_isdigit(*line) && (strstr(line, "Total Time (") || strstr(line, "Total (MB)"));
}

static void
read_trace(CsImport *import)
{
  g_autoptr(CsCells) cells = cs_cells_new(cs_import_next_line(import));
  g_autoptr(CsTally) tally = cs_tally_new();
  g_autoptr(GArray) gpus = g_array_new(FALSE, FALSE, sizeof(Gpu));
  Reader reader = {import, import->trace, cells, tally, gpus};

  g_array_set_clear_func(gpus, clear_gpu);
  if (!read_heading(&reader))
    return;
  for (const char *line; (line = cs_import_next_row(import));) {
    if (begins_summary(line)) {
      import->holds_line = TRUE;
      cs_import_note(import, _("Another profiler or report in the file was left out."));
      break;
    }
    read_row(&reader, line);
  }
  for (guint i = 0; i < gpus->len; i++)
    cs_tally_import(tally, i, import, CS_TOOL_NSYS, g_array_index(gpus, Gpu, i).model,
                    g_array_index(gpus, Gpu, i).index);
  add_notes(&reader);
  g_free(reader.first_unmatched);
}

static gboolean
begins(const char *line)
{
  return *line != '[' && strstr(line, "duration") &&
         (strstr(line, "srcmemkd") || strstr(line, "dstmemkd") ||
          (strstr(line, "bytes") && strstr(line, "name") && !strchr(line, ':') &&
           (strstr(line, "start") || strstr(line, "corrid") || strstr(line, "(ns)"))));
}

const CsReader cs_nsys_stats_reader = {begins, read_trace, .has_numbered_rows = TRUE};
