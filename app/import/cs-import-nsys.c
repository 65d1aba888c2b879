/* Nsight Systems' cuda_gpu_trace, as CSV or as its table. */
#include "cs-trace-row.h"
#include "cs-units.h"

#include <glib/gi18n.h>

#define COPY_PREFIX "[CUDA memcpy "

typedef struct {
  char *name; /* as printed: "NVIDIA H200 (0)" */
  CsTally *tallies[CS_COPY_D2D + 1][CS_N_MEMORIES];
} Gpu;

/* Copies that are left out for one reason. */
typedef struct {
  guint count;
  double seconds;
} Omission;

typedef struct {
  CsImport *import;
  CsCells *cells;
  CsTraceColumns columns;
  GPtrArray *gpus;
  guint n_sizes;
  guint n_others; /* kernels and memsets */
  Omission unmatched;
  char *first_unmatched;
  Omission unresolved;
} Reader;

static void
free_gpu(gpointer data)
{
  Gpu *gpu = data;

  for (guint direction = 0; direction <= CS_COPY_D2D; direction++)
    for (guint memory = 0; memory < CS_N_MEMORIES; memory++)
      g_clear_pointer(&gpu->tallies[direction][memory], cs_tally_free);
  g_free(gpu->name);
  g_free(gpu);
}

static const char *
cell(const Reader *reader, CsTraceColumn column)
{
  return cs_cells_get(reader->cells, reader->columns.at[column]);
}

static Gpu *
find_gpu(Reader *reader)
{
  const char *name = cell(reader, CS_TRACE_DEVICE);

  for (guint i = 0; i < reader->gpus->len; i++)
    if (g_str_equal(((Gpu *)reader->gpus->pdata[i])->name, name))
      return reader->gpus->pdata[i];

  Gpu *gpu = g_new0(Gpu, 1);
  gpu->name = g_strdup(name);
  g_ptr_array_add(reader->gpus, gpu);
  if (reader->gpus->len > CS_MAX_IMPORTED_GPUS)
    cs_import_refuse_cell(reader->import, "Device", name);
  return gpu;
}

static gboolean
has_prefix(const char *text, const char *prefix)
{
  return g_ascii_strncasecmp(text, prefix, strlen(prefix)) == 0;
}

/* Fails for what has no series, such as copies between GPUs, of arrays and of managed memory. */
static gboolean
classify(const Reader *reader, CsDirection *direction, CsHostMemory *memory)
{
  static const char *const names[][2] = {{COPY_PREFIX "HtoD]", COPY_PREFIX "Host-to-Device]"},
                                         {COPY_PREFIX "DtoH]", COPY_PREFIX "Device-to-Host]"},
                                         {COPY_PREFIX "DtoD]", COPY_PREFIX "Device-to-Device]"}};
  const char *name = cell(reader, CS_TRACE_NAME);

  for (*direction = CS_COPY_H2D; *direction <= CS_COPY_D2D; ++*direction)
    if (has_prefix(name, names[*direction][0]) || has_prefix(name, names[*direction][1]))
      break;

  gboolean is_upload = *direction == CS_COPY_H2D;
  const char *near = cell(reader, is_upload ? CS_TRACE_DESTINATION : CS_TRACE_SOURCE);
  const char *far = cell(reader, is_upload ? CS_TRACE_SOURCE : CS_TRACE_DESTINATION);
  *memory = has_prefix(far, "Pinned")     ? CS_MEMORY_PINNED
            : has_prefix(far, "Pageable") ? CS_MEMORY_PAGEABLE
                                          : CS_MEMORY_NONE;
  return *direction <= CS_COPY_D2D && has_prefix(near, "Device") &&
         (*direction == CS_COPY_D2D ? has_prefix(far, "Device") : *memory != CS_MEMORY_NONE);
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
  CsDirection direction = CS_COPY_H2D;
  CsHostMemory memory = CS_MEMORY_NONE;
  CsSizeRange size;
  double seconds = 0;

  if (!cs_trace_read_copy(reader->import, reader->cells, &reader->columns, &size, &seconds))
    return;
  if (!classify(reader, &direction, &memory)) {
    omit(&reader->unmatched, seconds);
    if (!reader->first_unmatched)
      reader->first_unmatched =
          g_strdup_printf("%s %s → %s", cell(reader, CS_TRACE_NAME), cell(reader, CS_TRACE_SOURCE),
                          cell(reader, CS_TRACE_DESTINATION));
  } else if (size.least < 1 || size.least > size.most || seconds == 0) {
    omit(&reader->unresolved, seconds);
  } else {
    CsTally **tally = &find_gpu(reader)->tallies[direction][memory];

    *tally = *tally ? *tally : cs_tally_new();
    reader->n_sizes += cs_tally_add(*tally, size, seconds);
    if (reader->n_sizes > CS_MAX_IMPORTED_POINTS)
      cs_import_fail(reader->import, _("it holds more than a million points. Split it."));
  }
}

static void
read_row(Reader *reader, const char *line)
{
  gboolean fits =
      cs_cells_split(reader->cells, line) && cs_cells_count(reader->cells) <= reader->columns.count;
  const char *name = fits ? cell(reader, CS_TRACE_NAME) : "";
  gboolean is_whole = *name && (*name != '[' || strchr(name, ']'));
  const char *copy = strstr(line, COPY_PREFIX);

  /* Kernels have no memory kinds, whatever they are called. */
  if (is_whole && !has_prefix(name, "[CUDA memset") &&
      (has_prefix(name, COPY_PREFIX) || *cell(reader, CS_TRACE_DESTINATION)))
    read_copy(reader);
  else if (copy && strchr(copy, ']'))
    cs_import_fail(reader->import,
                   _("the copy in line %u does not fit the columns of its heading. Open what “nsys "
                     "stats --report cuda_gpu_trace --format csv” prints."),
                   reader->import->lines.number);
  else if (is_whole)
    reader->n_others++;
  else
    cs_import_skip_line(reader->import);
}

/* Sets */

static void
add_points(CsImport *import, CsRun *set, CsDirection direction, CsHostMemory memory, CsTally *tally)
{
  g_autoptr(GArray) all = cs_tally_sum_up(tally);

  for (guint i = 0; i < all->len; i++) {
    const CsCopies *copies = &g_array_index(all, CsCopies, i);
    CsRow row = cs_import_plan_copy(import, direction, memory, copies->bytes, CS_TIMING_PROFILER);

    row.point = cs_point_new(&row.key);
    row.point->samples = copies->count;
    row.point->seconds = copies->seconds;
    row.point->total_seconds = copies->total_seconds;
    row.point->note = g_strdup(copies->is_rounded ? N_("the trace rounds the size") : NULL);
    cs_import_add_row(import, set, &row);
  }
}

static void
add_set(CsImport *import, Gpu *gpu, guint index)
{
  char *bracket = strrchr(gpu->name, '(');

  if (bracket && g_regex_match_simple("^\\([0-9]{1,4}\\)$", bracket, 0, 0)) {
    index = (guint)g_ascii_strtoull(bracket + 1, NULL, 10);
    *bracket = '\0';
  }

  CsRun *set = cs_import_add_set(import, CS_TOOL_NSYS, g_strchomp(gpu->name), index);
  for (CsDirection direction = 0; direction <= CS_COPY_D2D; direction++)
    for (CsHostMemory memory = 0; memory < CS_N_MEMORIES; memory++)
      if (gpu->tallies[direction][memory])
        add_points(import, set, direction, memory, gpu->tallies[direction][memory]);
}

static void
add_notes(const Reader *reader)
{
  g_autoptr(CsTexts) t = cs_texts_new();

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

static gboolean
read_heading(Reader *reader)
{
  CsImport *import = reader->import;
  guint number = import->lines.number;

  if (!cs_trace_find_columns(import, reader->cells, &reader->columns))
    return FALSE;
  if (cs_cells_get_separator(reader->cells))
    return TRUE;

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
  g_autoptr(GPtrArray) gpus = g_ptr_array_new_with_free_func(free_gpu);
  Reader reader = {import, cells, .gpus = gpus};

  if (!read_heading(&reader))
    return;
  for (const char *line; (line = cs_import_next_line(import));) {
    if (import->begun || begins_summary(line)) {
      import->holds_line = TRUE;
      if (!import->begun)
        cs_import_note(import, _("Another profiler or report in the file was left out."));
      break;
    }
    read_row(&reader, line);
  }
  for (guint i = 0; i < gpus->len; i++)
    add_set(import, gpus->pdata[i], i);
  add_notes(&reader);
  g_free(reader.first_unmatched);
}

static gboolean
begins(const char *line)
{
  return *line != '[' && strstr(line, "duration") &&
         (strstr(line, "srcmemkd") || strstr(line, "dstmemkd"));
}

const CsImporter cs_nsys_importer = {begins, read_trace, .has_numbered_rows = TRUE};
