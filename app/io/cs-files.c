#include "cs-files.h"

#include "cs-error.h"
#include "cs-json.h"
#include "cs-run-json.h"
#include "recording-resource.h"

#include <errno.h>
#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define BUILTIN_RESOURCE "/io/github/copyscope/CopyScope/recording.json.gz"

/* A new reference to the stream of the file with that name, unpacked if it ends in .gz. */
static GInputStream *
unpack(GInputStream *stream, const char *name)
{
  if (!g_str_has_suffix(name, ".gz"))
    return g_object_ref(stream);

  g_autoptr(GZlibDecompressor) gunzip = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  return g_converter_input_stream_new(stream, G_CONVERTER(gunzip));
}

static CsRun *
read_run(GInputStream *file, const char *name, GError **error)
{
  g_autoptr(GInputStream) stream = unpack(file, name);
  /* Only the pages that are read into are ever touched. */
  g_autofree char *text = g_malloc(CS_MAX_JSON_BYTES + 1);
  gsize length = 0;

  if (!g_input_stream_read_all(stream, text, CS_MAX_JSON_BYTES + 1, &length, NULL, error))
    return NULL;
  if (length > CS_MAX_JSON_BYTES) {
    g_set_error_literal(error, CS_ERROR, CS_ERROR_BAD_FILE, _("it is larger than 64 MiB"));
    return NULL;
  }
  text[length] = '\0';
  return cs_run_from_json(text, length, error);
}

static const char *
describe_cause(const GError *cause)
{
  return g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND) ? _("there is no such file")
                                                                  : cause->message;
}

CsRun *
cs_run_load(const char *path, GError **error)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GError) cause = NULL;
  g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, &cause);
  CsRun *run = stream ? read_run(G_INPUT_STREAM(stream), path, &cause) : NULL;

  if (!run) {
    g_autofree char *name = g_filename_display_name(path);

    g_set_error(error, CS_ERROR, CS_ERROR_BAD_FILE,
                /* Translators: a file, and a phrase such as "it is empty". */
                _("Cannot open “%s”: %s. Choose a .json file that CopyScope saved."), name,
                describe_cause(cause));
  }
  return run;
}

static GPtrArray *
import_file(const char *path, const CsImportOptions *options, GError **error)
{
  g_autofree char *name = g_filename_display_basename(path);
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GError) cause = NULL;
  g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, &cause);

  if (!stream) {
    g_set_error(error, CS_ERROR, CS_ERROR_BAD_FILE, _("%s. Choose another file."),
                describe_cause(cause));
    return NULL;
  }

  g_autoptr(GFileInfo) info =
      g_file_input_stream_query_info(stream, G_FILE_ATTRIBUTE_STANDARD_SIZE, NULL, NULL);
  g_autoptr(GInputStream) unpacked = unpack(G_INPUT_STREAM(stream), path);
  return cs_import(unpacked, info ? (guint64)g_file_info_get_size(info) : 0, name, options, error);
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

static CsRun *
load_compressed_resource(const char *path, GError **error)
{
  g_autoptr(GInputStream) packed =
      g_resource_open_stream(cs_recording_get_resource(), path, 0, error);

  return packed ? read_run(packed, path, error) : NULL;
}

CsSource *
cs_builtin_source_new(void)
{
  return cs_recording_source_new(load_compressed_resource, BUILTIN_RESOURCE);
}

const char *const cs_file_endings[] = {".json", ".csv", ".md", ".png", ".svg", ".pdf", NULL};

gboolean
cs_file_check_ending(const char *path, const char *const *endings, guint *index, GError **error)
{
  const char *ending = strrchr(path, '.');

  for (guint i = 0; ending && endings[i]; i++) {
    if (g_ascii_strcasecmp(ending, endings[i]) != 0)
      continue;
    if (index)
      *index = i;
    return TRUE;
  }

  g_autofree char *name = g_filename_display_name(path);
  g_autofree char *list = g_strjoinv(", ", (char **)endings);
  g_set_error(error, CS_ERROR, CS_ERROR_BAD_FILE,
              _("Cannot tell what to write to “%s”. End its name with %s."), name, list);
  return FALSE;
}

gboolean
cs_file_find_kind(const char *path, CsFileKind *kind, GError **error)
{
  return cs_file_check_ending(path, cs_file_endings, kind, error);
}

static gboolean
refuse_write(const char *path, const char *cause, GError **error)
{
  g_autofree char *name = g_filename_display_name(path);

  g_set_error(error, CS_ERROR, CS_ERROR_BAD_FILE, _("Cannot write “%s”: %s. Choose another place."),
              name, cause);
  return FALSE;
}

gboolean
cs_file_check_writable(const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname(path);

  if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
    return refuse_write(path, _("its folder does not exist"), error);
  if (g_file_test(path, G_FILE_TEST_IS_DIR))
    return refuse_write(path, _("it is a folder"), error);
  return g_access(folder, W_OK) == 0 || refuse_write(path, g_strerror(errno), error);
}

gboolean
cs_file_replace(const char *path, const char *data, gsize length, GError **error)
{
  g_autoptr(GError) cause = NULL;

  return cs_file_check_writable(path, error) &&
         (g_file_set_contents(path, data, (gssize)length, &cause) ||
          refuse_write(path, cause->message, error));
}

gboolean
cs_file_replace_with_bytes(const char *path, GBytes *bytes, GError **error)
{
  return cs_file_replace(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}
