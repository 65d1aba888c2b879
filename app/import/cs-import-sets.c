#include "cs-import-sets.h"

#include "cs-cost-model.h"

#include <glib/gi18n.h>

#define MAX_SETS 1000
#define MAX_NOTES 40
#define MAX_SERIES_LENGTH 60
#define MAX_NOTE_LENGTH 2000

#define WAY(from, to) CS_WORD(from "[ _-]?(?:2|to|-+>|→)[ _-]?" to)
#define HOST "(?:h|host|cpu)"
#define DEVICE "(?:d|dev|device|gpu)"

/* Text from a file must not steer a terminal. */
static char *
make_printable(const char *text)
{
  GString *printable = g_string_new(NULL);

  for (; *text && printable->len < MAX_NOTE_LENGTH; text = g_utf8_next_char(text))
    g_string_append_unichar(printable,
                            g_unichar_iscntrl(g_utf8_get_char(text)) ? ' ' : g_utf8_get_char(text));
  return g_string_free(g_string_append(printable, *text ? "…" : ""), FALSE);
}

void
cs_import_note(CsImport *import, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  g_autofree char *note = make_printable(
      import->notes->len < MAX_NOTES ? text : _("More was left out than is listed."));
  if (!g_ptr_array_find_with_equal_func(import->notes, note, g_str_equal, NULL))
    g_ptr_array_add(import->notes, g_steal_pointer(&note));
}

void
cs_import_skip_line(CsImport *import)
{
  if (import->n_unread++ == 0)
    import->first_unread = import->lines.number;
}

void
cs_import_begin_run(CsImport *import)
{
  import->begins_run = TRUE;
  g_hash_table_remove_all(import->run_sets);
  g_hash_table_remove_all(import->run_points);
}

static void
append_set(CsImport *import, CsRun *set)
{
  import->n_runs += import->begins_run;
  import->begins_run = FALSE;
  g_ptr_array_add(import->sets, set);
  g_array_append_val(import->run_numbers, import->n_runs);
  if (import->sets->len > MAX_SETS)
    cs_import_fail(import, _("it holds more than %d runs. Split it."), MAX_SETS);
}

CsRun *
cs_import_add_set(CsImport *import, CsTool tool, const char *gpu_name, guint gpu_index)
{
  CsRun *run = cs_run_new();
  CsDeviceInfo *device = &run->provenance.device;
  const char *end = NULL;

  run->provenance.tool = tool;
  run->provenance.is_recorded = TRUE;
  device->index = (int)gpu_index;
  g_strlcpy(device->name, gpu_name ? gpu_name : "", sizeof device->name);
  /* A name that is too long may have been cut within a character. */
  g_utf8_validate(device->name, -1, &end);
  device->name[end - device->name] = '\0';
  append_set(import, run);
  return run;
}

CsRun *
cs_import_find_set(CsImport *import, CsTool tool, const char *gpu_name, int gpu_index,
                   const CsRow *row)
{
  char *gpu = gpu_index == CS_UNKNOWN ? g_strdup(gpu_name) : g_strdup_printf("%d", gpu_index);
  g_autofree char *point = cs_row_identify(row, row->key.timing);
  char *identity = g_strjoin("\n", gpu, point, NULL);

  if (g_hash_table_contains(import->run_points, identity))
    cs_import_begin_run(import);
  g_hash_table_add(import->run_points, identity);

  CsRun *set = g_hash_table_lookup(import->run_sets, gpu);
  if (!set)
    set = cs_import_add_set(import, tool, gpu_name,
                            gpu_index == CS_UNKNOWN ? g_hash_table_size(import->run_sets)
                                                    : (guint)gpu_index);
  g_hash_table_insert(import->run_sets, gpu, set);
  return set;
}

static gboolean
is_known(const CsImport *import, const CsRow *row)
{
  for (const CsExperiment *const *each = import->options->experiments; *each; each++)
    for (guint i = 0; g_str_equal((*each)->id, row->experiment) && i < CS_MAX_SERIES; i++)
      if (g_strcmp0((*each)->series[i].id, row->series) == 0)
        return TRUE;
  return FALSE;
}

void
cs_import_add_run(CsImport *import, CsRun *run)
{
  g_autoptr(GPtrArray) references = g_steal_pointer(&run->references);

  for (guint i = 0; run->provenance.tool == CS_TOOL_COPYSCOPE && i < run->rows->len; i++)
    if (!is_known(import, cs_run_row(run, i)))
      cs_import_note(import, _("CopyScope has no series “%s” in “%s”, so it is not drawn."),
                     cs_run_row(run, i)->series, cs_run_row(run, i)->experiment);
  append_set(import, run);
  while (references && references->len > 0) {
    CsRun *reference = g_ptr_array_steal_index(references, 0);

    reference->is_attached = TRUE;
    append_set(import, reference);
  }
}

/* The series' own case, so that other tools' points are found by the same keys as ours. */
CsRow
cs_import_plan_copy(const CsImport *import, CsDirection direction, CsHostMemory memory,
                    guint64 bytes, CsTiming timing)
{
  const CsExperiment *experiment = cs_experiment_of_copies(import->options->experiments);
  const CsSeries *series = &experiment->series[cs_experiment_find_role(
      experiment,
      cs_role_of_copy(direction, memory == CS_MEMORY_PINNED ? memory : CS_MEMORY_PAGEABLE))];

  CsRow row = {experiment->id, series->id, .key = series->base};
  if (direction != CS_COPY_D2D && memory == CS_MEMORY_NONE) {
    row.series = direction == CS_COPY_H2D ? "h2d" : "d2h";
    row.key.memory = memory;
  }
  row.key.n = bytes / experiment->x_bytes;
  row.key.bytes = bytes;
  row.key.bytes_moved = direction == CS_COPY_D2D ? 2 * bytes : bytes;
  row.key.timing = timing;
  if (bytes > 0 && bytes % experiment->x_bytes == 0)
    row.settings[0] = (CsSetting){experiment->params[experiment->x_param].id, NULL, row.key.n};
  return row;
}

CsRow
cs_import_plan_named(const CsImport *import, const char *series, guint64 bytes, CsTiming timing)
{
  for (CsDirection direction = 0; direction <= CS_COPY_D2D; direction++) {
    for (CsHostMemory memory = 0; memory < CS_N_MEMORIES; memory++) {
      CsRow row = cs_import_plan_copy(import, direction, memory, bytes, timing);

      if (g_ascii_strcasecmp(row.series, series) == 0)
        return row;
    }
  }

  CsRow row = cs_import_plan_copy(import, CS_COPY_H2D, CS_MEMORY_NONE, bytes, timing);
  g_autofree char *brief =
      g_utf8_substring(series, 0, MIN(g_utf8_strlen(series, -1), MAX_SERIES_LENGTH));
  g_autofree char *name = make_printable(brief);
  row.series = g_intern_string(name);
  row.key.bytes_moved = 0;
  g_strlcpy(row.key.operation, "copy", sizeof row.key.operation);
  return row;
}

static gboolean
has(const char *words, const char *pattern)
{
  return g_regex_match_simple(pattern, words, G_REGEX_CASELESS, 0);
}

char *
cs_import_name_series(const CsImport *import, const char *words, gboolean is_copy)
{
  static const char *const ways[] = {WAY(HOST, DEVICE), WAY(DEVICE, HOST), WAY(DEVICE, DEVICE)};
  CsAnswers *answers = import->options->answers;
  guint memory = has(words, CS_WORD("pageable|paged|unpinned|no[nt][ _-]?pinned"))
                     ? CS_ANSWER_PAGEABLE
                 : has(words, CS_WORD("pinned|page[ _-]?locked")) ? CS_ANSWER_PINNED
                                                                  : 0;
  guint way = 0;

  for (const CsSeries *own = cs_experiment_of_copies(import->options->experiments)->series; own->id;
       own++)
    if (g_str_equal(own->id, words))
      return g_strdup(words);
  for (guint i = 0; way == 0 && i < G_N_ELEMENTS(ways); i++)
    way = has(words, ways[i]) ? i + 1 : 0;
  if (way == 0 &&
      (is_copy || memory || !*words || has(words, CS_WORD("copy|(cuda)?memcpy|transfer"))))
    way = cs_answers_ask(answers, CS_ASK_DIRECTION);
  if (way == 0)
    return g_strdup(is_copy ? _("copy") : words);
  if (memory == 0 && way - 1 != CS_COPY_D2D)
    memory = cs_answers_ask(answers, CS_ASK_MEMORY);

  static const CsHostMemory memories[] = {CS_MEMORY_NONE, CS_MEMORY_PAGEABLE, CS_MEMORY_PINNED};
  return g_strdup(cs_import_plan_copy(import, way - 1, memories[memory], 0, 0).series);
}

void
cs_import_add_row(CsImport *import, CsRun *set, const CsRow *row)
{
  g_array_append_vals(set->rows, row, 1);
  if (!cs_point_is_plausible(row->point) || (double)row->key.bytes_moved > CS_MAX_IMPORTED_BYTES)
    cs_import_fail(import,
                   _("the figures at or before line %u cannot be right. Use the file as the tool "
                     "wrote it."),
                   import->lines.number);
  if (++import->n_points > CS_MAX_IMPORTED_POINTS)
    cs_import_refuse_count(import);
}

void
cs_import_add_rate(CsImport *import, CsRun *set, CsRow row, double bytes_per_second,
                   const char *note)
{
  CsPoint *point = row.point = cs_point_new(&row.key);

  if (bytes_per_second == 0) {
    point->state = CS_POINT_GAP;
    note = N_("too slow for the tool to print");
  } else if (row.key.bytes == 0) {
    point->sizeless_bytes_per_second = bytes_per_second;
    note = note ? note : N_("the size is not recorded");
  } else {
    double seconds = (double)row.key.bytes / bytes_per_second;

    point->seconds = (CsQuartiles){seconds, seconds, seconds};
  }
  point->note = g_strdup(note);
  cs_import_add_row(import, set, &row);
}

/* After the file, with what tells it from the other sets. */
static char *
make_name(const CsImport *import, guint index, const char *name)
{
  const CsRun *set = import->sets->pdata[index];
  int gpu = set->provenance.device.index;
  GString *text = g_string_new(name);

  if (import->n_runs > 1)
    g_string_append_printf(text, _(", run %u"), g_array_index(import->run_numbers, guint, index));
  for (guint i = 0; i < import->sets->len; i++) {
    const CsRun *other = import->sets->pdata[i];

    if (!other->is_attached && other->provenance.device.index != gpu) {
      g_string_append_printf(text, _(", GPU %d"), gpu);
      break;
    }
  }
  return g_string_free(text, FALSE);
}

void
cs_import_finish_sets(CsImport *import, const char *name)
{
  if (import->n_unread == 1)
    cs_import_note(import, _("Line %u is cut short or is not a row of figures, and was left out."),
                   import->first_unread);
  else if (import->n_unread > 1)
    cs_import_note(import,
                   _("Lines that are cut short or are not rows of figures were left out: %u, of "
                     "which the first is line %u."),
                   import->n_unread, import->first_unread);

  for (guint i = 0; i < import->sets->len; i++)
    if (!cs_runs_at(import->sets, i)->name)
      cs_runs_at(import->sets, i)->name = make_name(import, i, name);
  for (guint i = 0; import->sets->len > 0 && i < import->notes->len; i++) {
    GPtrArray *notes = cs_runs_at(import->sets, 0)->notes;

    if (!g_ptr_array_find_with_equal_func(notes, import->notes->pdata[i], g_str_equal, NULL))
      g_ptr_array_add(notes, g_strdup(import->notes->pdata[i]));
  }
}
