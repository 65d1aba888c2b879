#include "cs-import.h"

#include "cs-error.h"
#include "cs-files.h"
#include "cs-importers.h"

#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <sys/stat.h>

static void
read_all(CsImport *import)
{
  for (;;) {
    import->importer = NULL;
    while (cs_import_next_line(import))
      continue;
    if (import->error || !import->holds_line)
      return;
    import->importer = import->begun;
    cs_import_begin_run(import);
    import->importer->read(import);
  }
}

static void
refuse_nothing(CsImport *import)
{
  if (import->lines.number == 0)
    cs_import_fail(import, _("it is empty. Choose another file."));

  if (import->notes->len == 0)
    g_ptr_array_add(import->notes,
                    g_strdup(_("CopyScope reads its own JSON and CSV, and the output of "
                               "bandwidthTest, nvbandwidth and “nsys stats --report cuda_gpu_trace "
                               "--format csv”, with its "
                               "headings.")));
  g_ptr_array_add(import->notes, NULL);
  g_autofree char *notes = g_strjoinv(" ", (char **)import->notes->pdata);
  /* Translators: %s is some sentences that say why. */
  cs_import_fail(import, _("it holds no figures to show. %s"), notes);
}

GPtrArray *
cs_import(GInputStream *stream, guint64 length, const char *name, const CsImportOptions *options,
          GError **error)
{
  static const CsImporter *const importers[] = {
      &cs_json_importer,          &cs_csv_importer,         &cs_nsys_importer,
      &cs_bandwidthtest_importer, &cs_nvbandwidth_importer, NULL};
  g_autoptr(GPtrArray) sets = cs_references_new();
  g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GArray) run_numbers = g_array_new(FALSE, FALSE, sizeof(guint));
  CsImport import = {
      options,       importers, .length = length, .sets = sets, .run_numbers = run_numbers,
      .notes = notes};

  if (!cs_lines_check_size(length, error))
    return NULL;
  cs_lines_init(&import.lines, stream);
  read_all(&import);
  if (import.foreign && sets->len == 0)
    cs_import_note(&import, "%s", import.foreign);
  else if (import.foreign)
    cs_import_note(&import, _("Another profiler or report in the file was left out."));
  cs_import_finish_sets(&import, name);
  if (sets->len == 0)
    refuse_nothing(&import);
  cs_import_forget_gpus(&import);
  cs_lines_clear(&import.lines);

  if (!import.error)
    return g_steal_pointer(&sets);
  g_propagate_error(error, import.error);
  return NULL;
}

GPtrArray *
cs_import_text(const char *text, gsize length, const char *name, const CsImportOptions *options,
               GError **error)
{
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_data(text, (gssize)length, NULL);

  return cs_import(stream, length, name, options, error);
}

static GPtrArray *
import_file(const char *path, const CsImportOptions *options, GError **error)
{
  g_autofree char *name = g_filename_display_basename(path);
  g_autoptr(GError) cause = NULL;
  guint64 length = 0;
  g_autoptr(GInputStream) stream = cs_file_open(path, &length, &cause);

  if (stream)
    return cs_import(stream, length, name, options, error);
  g_set_error(error, CS_ERROR, CS_ERROR_BAD_FILE, _("%s. Choose another file."), cause->message);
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
cs_references_load(const char *path, const CsImportOptions *options, GError **error)
{
  g_autofree char *name = g_filename_display_name(path);
  GPtrArray *references = g_str_equal(path, "-") ? import_standard_input(options, error)
                                                 : import_file(path, options, error);

  if (!references)
    g_prefix_error(error, _("Cannot open “%s”: "), name);
  return references;
}
