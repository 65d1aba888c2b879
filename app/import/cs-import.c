#include "cs-import.h"

#include "cs-error.h"
#include "cs-files.h"
#include "cs-tally.h"
#include "cs-trace-readers.h"

#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <sys/stat.h>

/* Enough to reach a trace's events behind a long list of GPUs. */
#define HEAD_BYTES 65536

/* meson.build makes this list from the files in readers/. */
#define X(name) extern const CsReader cs_##name##_reader;
CS_READER_FILES
#undef X
#define X(name) &cs_##name##_reader,
static const CsReader *const readers[] = {CS_READER_FILES NULL};
#undef X

extern const CsReader cs_phrase_reader;

static void
read_all(CsImport *import)
{
  for (;;) {
    import->reader = NULL;
    while (cs_import_next_line(import))
      continue;
    if (import->error || !import->holds_line)
      return;
    import->reader = import->begun;
    cs_import_begin_run(import);
    import->reader->read(import);
  }
}

static void
refuse_nothing(CsImport *import)
{
  if (import->lines.number == 0 && import->notes->len == 0)
    cs_import_fail(import, _("it is empty. Choose another file."));

  if (import->notes->len == 0)
    g_ptr_array_add(
        import->notes,
        g_strdup(
            _("CopyScope reads its own JSON and CSV, the traces of PyTorch and Nsight "
              "Systems, the output of bandwidthTest, nvbandwidth and “nsys stats”, and tables with "
              "headings such as “bytes,time (us)”.")));
  g_ptr_array_add(import->notes, NULL);
  g_autofree char *notes = g_strjoinv(" ", (char **)import->notes->pdata);
  /* Translators: %s is some sentences that say why. */
  cs_import_fail(import, _("it holds no rates that CopyScope reads. %s"), notes);
}

static void
read_lines(CsImport *import, GInputStream *stream, const char *name)
{
  if (!cs_lines_check_size(import->length, &import->error))
    return;
  import->trace = import->options->trace ? cs_trace_new(name, CS_TOOL_NSYS) : NULL;
  cs_lines_init(&import->lines, stream);
  read_all(import);
  cs_lines_clear(&import->lines);
  if (import->foreign && import->sets->len == 0 && import->notes->len == 0)
    cs_import_note(import, "%s", import->foreign);
  else if (import->foreign && import->sets->len > 0)
    cs_import_note(import, _("Another profiler or report in the file was left out."));
  if (import->trace && import->trace->works->len == 0)
    g_clear_pointer(&import->trace, cs_trace_free);
}

typedef struct {
  const CsImport *import;
  GInputStream *file; /* before any unpacking */
} Progress;

static gboolean
proceed(double fraction, gpointer data)
{
  const Progress *progress = data;
  const CsImport *import = progress->import;

  if (fraction == 0 && G_IS_SEEKABLE(progress->file) && import->length > 0)
    fraction = (double)g_seekable_tell(G_SEEKABLE(progress->file)) / (double)import->length;
  return cs_watch_proceed(import->options->watch, MIN(fraction, 1), NULL);
}

/* Returns whether the file is one, even if it could not be read. */
static gboolean
read_trace(CsImport *import, GBufferedInputStream *stream, const char *path, const char *name)
{
  Progress progress = {import, G_INPUT_STREAM(stream)};
  CsWatch watch = {proceed, &progress};
  char signature[32] = "";
  gsize length = 0;

  while (G_IS_FILTER_INPUT_STREAM(progress.file))
    progress.file = g_filter_input_stream_get_base_stream(G_FILTER_INPUT_STREAM(progress.file));
  /* An error comes again when the rest is read. */
  while (g_buffered_input_stream_get_available(stream) < HEAD_BYTES &&
         g_buffered_input_stream_fill(stream, -1, NULL, NULL) > 0)
    continue;
  g_buffered_input_stream_peek(stream, signature, 0, sizeof signature - 1);

  const char *head = g_buffered_input_stream_peek_buffer(stream, &length);
  gboolean is_sqlite = g_str_equal(signature, "SQLite format 3");
  gboolean is_report = g_str_has_prefix(signature, "NVIDIA Tegra Profiler Report");
  gboolean is_json = cs_trace_json_begins(head, length);
  if (!is_sqlite && cs_trace_is_xlas(head, length, is_json)) {
    cs_import_fail(import, _("it is a profile of JAX or TensorFlow, which CopyScope does not read. "
                             "Run the program under “copyscope-cli record”."));
    return TRUE;
  }
  if (!is_sqlite && !is_report && !is_json)
    return FALSE;
  if (!cs_trace_check_size(import->length, &import->error))
    return TRUE;
  if (!is_sqlite && !is_report)
    import->trace = cs_trace_json_read(G_INPUT_STREAM(stream), name, &watch, &import->error);
  else if (!path || !g_file_test(path, G_FILE_TEST_IS_REGULAR) || g_str_has_suffix(path, ".gz"))
    cs_import_fail(import, _("a .sqlite or .nsys-rep can only be read from a file of its own. "
                             "Save or unpack it first."));
  else
    import->trace = (is_sqlite ? cs_trace_sqlite_read : cs_trace_report_read)(path, name, &watch,
                                                                              &import->error);
  return TRUE;
}

static void
refuse_empty_trace(CsImport *import)
{
  const GPtrArray *notes = import->trace->notes;
  const char *remedy =
      import->trace->tool == CS_TOOL_PYTORCH
          ? _("Give torch.profiler.profile() activities=[ProfilerActivity.CPU, "
              "ProfilerActivity.CUDA], or use “copyscope-cli record”.")
          : _("Record the program with “copyscope-cli record” or “nsys profile --trace cuda”.");

  /* Translators: sentences on what is wrong with the file, if anything, and on what to do. */
  cs_import_fail(import, _("it has no GPU events. %s%s%s"),
                 notes->len > 0 ? (const char *)notes->pdata[0] : "", notes->len > 0 ? " " : "",
                 remedy);
}

static GPtrArray *
import_stream(GInputStream *stream, guint64 length, const char *path, const char *name,
              const CsReader *const *formats, const CsImportOptions *options, GError **error)
{
  g_autoptr(GInputStream) buffered = g_buffered_input_stream_new_sized(stream, HEAD_BYTES);
  g_autoptr(GPtrArray) sets = cs_runs_new();
  g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GArray) run_numbers = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autoptr(GHashTable) run_sets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) run_points = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  CsImport import = {options,
                     formats,
                     .length = length,
                     .sets = sets,
                     .run_numbers = run_numbers,
                     .run_sets = run_sets,
                     .run_points = run_points,
                     .notes = notes};

  if (!read_trace(&import, G_BUFFERED_INPUT_STREAM(buffered), path, name))
    read_lines(&import, buffered, name);
  else if (import.trace && import.trace->works->len == 0)
    refuse_empty_trace(&import);
  else if (import.trace && !options->trace)
    cs_import_add_trace(&import, import.trace);

  g_autoptr(CsTrace) trace = import.trace;
  cs_import_finish_sets(&import, name);
  cs_import_forget_gpus(&import);
  if (trace && options->trace && !import.error) {
    for (guint i = 0; i < notes->len; i++)
      cs_trace_note(trace, "%s", (const char *)notes->pdata[i]);
    *options->trace = g_steal_pointer(&trace);
    return cs_runs_new();
  }
  if (sets->len == 0)
    refuse_nothing(&import);
  if (!import.error)
    return g_steal_pointer(&sets);
  g_propagate_error(error, import.error);
  return NULL;
}

GPtrArray *
cs_import(GInputStream *stream, guint64 length, const char *name, const CsImportOptions *options,
          GError **error)
{
  return import_stream(stream, length, NULL, name, readers, options, error);
}

GPtrArray *
cs_import_text(const char *text, gsize length, const char *name, const CsImportOptions *options,
               GError **error)
{
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_data(text, (gssize)length, NULL);

  return cs_import(stream, length, name, options, error);
}

GPtrArray *
cs_import_typed(const char *text, const char *name, const CsImportOptions *options, GError **error)
{
  static const CsReader *const phrases[] = {&cs_phrase_reader, NULL};
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_data(text, -1, NULL);
  g_autoptr(GError) as_table = NULL;
  g_autoptr(GError) as_phrases = NULL;

  options->answers->asked = 0;
  GPtrArray *sets = cs_import_text(text, strlen(text), name, options, &as_table);
  gboolean is_table = sets || options->answers->asked;
  if (!is_table)
    sets = import_stream(stream, strlen(text), NULL, name, phrases, options, &as_phrases);
  if (sets)
    return sets;

  /* A first line that does not begin with a figure, above others, is a heading. */
  is_table |=
      !options->answers->asked && g_regex_match_simple("\\A\\s*[^\\d\\s].*\\R\\s*\\S", text, 0, 0);
  cs_fail(error,
          _("Cannot read this: %s Try “160 kB in 40 µs”, or a table under “bytes,H2D (GB/s)”."),
          (is_table ? as_table : as_phrases)->message);
  return NULL;
}

static GPtrArray *
import_file(const char *path, const CsImportOptions *options, GError **error)
{
  g_autofree char *name = g_filename_display_basename(path);
  g_autoptr(GError) cause = NULL;
  guint64 length = 0;
  g_autoptr(GInputStream) stream = cs_file_open(path, &length, &cause);

  if (stream)
    return import_stream(stream, length, path, name, readers, options, error);
  cs_fail(error, _("%s. Choose another file."), cause->message);
  return NULL;
}

static GPtrArray *
import_standard_input(const CsImportOptions *options, GError **error)
{
  g_autoptr(GInputStream) stream = g_unix_input_stream_new(STDIN_FILENO, FALSE);
  struct stat status = {0};

  return cs_import(stream, fstat(STDIN_FILENO, &status) == 0 ? (guint64)status.st_size : 0,
                   _("standard input"), options, error);
}

GPtrArray *
cs_runs_load(const char *path, const CsImportOptions *options, GError **error)
{
  gboolean is_piped = g_str_equal(path, "-");
  g_autofree char *name = g_filename_display_name(is_piped ? _("standard input") : path);
  GPtrArray *references =
      is_piped ? import_standard_input(options, error) : import_file(path, options, error);

  if (!references)
    g_prefix_error(error, _("Cannot open “%s”: "), name);
  return references;
}

CsTrace *
cs_trace_load(const char *path, const CsExperiment *const *experiments, const CsWatch *watch,
              GError **error)
{
  CsTrace *trace = NULL;
  g_autofree char *name = g_filename_display_name(path);
  g_autoptr(GPtrArray) sets =
      cs_runs_load(path, &(CsImportOptions){experiments, 0, &trace, watch}, error);

  if (sets && !trace)
    cs_fail(error,
            _("“%s” holds measurements, and no trace of a program. Make one with "
              "“copyscope-cli record”, torch.profiler or Nsight Systems."),
            name);
  return trace;
}
