#include "cs-files.h"

#include "cs-error.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixoutputstream.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <unistd.h>

/* As many as Linux follows. */
#define MAX_LINKS 40

GInputStream *
cs_file_unpack(GInputStream *packed)
{
  g_autoptr(GZlibDecompressor) gunzip = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);

  return g_converter_input_stream_new(packed, G_CONVERTER(gunzip));
}

GInputStream *
cs_file_open(const char *path, guint64 *length, GError **error)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GError) cause = NULL;
  g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, &cause);

  if (!stream) {
    cs_fail(error, "%s",
            cause->code == G_IO_ERROR_NOT_FOUND ? _("there is no such file") : cause->message);
    return NULL;
  }

  g_autoptr(GFileInfo) info =
      g_file_input_stream_query_info(stream, G_FILE_ATTRIBUTE_STANDARD_SIZE, NULL, NULL);
  *length = info ? (guint64)g_file_info_get_size(info) : 0;
  return g_str_has_suffix(path, ".gz") ? cs_file_unpack(G_INPUT_STREAM(stream))
                                       : G_INPUT_STREAM(g_steal_pointer(&stream));
}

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
  return cs_fail(error, _("Cannot tell what to write to “%s”. End its name with %s."), name, list);
}

gboolean
cs_file_refuse_write(const char *path, const char *cause, GError **error)
{
  g_autofree char *name = g_filename_display_name(path);

  return cs_fail(error, _("Cannot write “%s”: %s. Choose another place."), name, cause);
}

/* realpath() would refuse a link whose target is still to be made. */
static char *
follow_links(const char *path)
{
  char *file = g_strdup(path);

  for (guint i = 0; i < MAX_LINKS; i++) {
    g_autofree char *target = g_file_read_link(file, NULL);
    g_autofree char *folder = g_path_get_dirname(file);

    if (!target)
      break;
    g_free(file);
    file = g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(folder, target, NULL);
  }
  return file;
}

gboolean
cs_file_check_writable(const char *path, GError **error)
{
  g_autofree char *file = follow_links(path);
  g_autofree char *folder = g_path_get_dirname(file);
  GStatBuf status;

  if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
    return cs_file_refuse_write(path, _("its folder does not exist"), error);
  if (g_lstat(file, &status) == 0 && !S_ISREG(status.st_mode))
    return cs_file_refuse_write(
        path, S_ISDIR(status.st_mode) ? _("it is a folder") : _("it is not an ordinary file"),
        error);
  return g_access(folder, W_OK) == 0 || cs_file_refuse_write(path, g_strerror(errno), error);
}

gboolean
cs_file_check_spares(const char *path, const char *const *inputs, GError **error)
{
  GStatBuf output;
  GStatBuf input;

  for (gboolean exists = g_stat(path, &output) == 0; exists && *inputs; inputs++)
    if ((g_str_equal(*inputs, "-") ? fstat(STDIN_FILENO, &input) : g_stat(*inputs, &input)) == 0 &&
        input.st_dev == output.st_dev && input.st_ino == output.st_ino)
      return cs_file_refuse_write(path, _("it is also an input"), error);
  return TRUE;
}

static void
do_nothing(int number)
{
}

/* A program that we start would inherit SIG_IGN, but not a handler. */
void
cs_files_survive_size_limit(void)
{
  sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = do_nothing}, NULL);
}

static gboolean
check_call(int result, GError **error)
{
  if (result < 0)
    g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, g_strerror(errno));
  return result >= 0;
}

/* GIO's g_file_replace() writes in place through a link, and leaves a part of a new file. */
gboolean
cs_file_replace_by(const char *path, CsWriteFunc fill, gconstpointer data, GError **error)
{
  if (!cs_file_check_writable(path, error))
    return FALSE;

  g_autofree char *file = follow_links(path);
  g_autofree char *draft = g_strconcat(file, ".XXXXXX", NULL);
  GStatBuf old;
  gboolean exists = g_stat(file, &old) == 0;
  int descriptor = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, exists ? 0600 : 0666);

  if (descriptor < 0)
    return cs_file_refuse_write(path, g_strerror(errno), error);
  if (exists)
    fchmod(descriptor, old.st_mode & 0777);

  g_autoptr(GOutputStream) stream = g_unix_output_stream_new(descriptor, TRUE);
  g_autoptr(GError) cause = NULL;
  if (fill(stream, data, &cause) && (!exists || check_call(fsync(descriptor), &cause)) &&
      g_output_stream_close(stream, NULL, &cause) && check_call(g_rename(draft, file), &cause))
    return TRUE;
  g_unlink(draft);
  return cs_file_refuse_write(path, cause->message, error);
}

static gboolean
write_bytes(GOutputStream *stream, gconstpointer bytes, GError **error)
{
  gsize length = 0;
  gconstpointer data = g_bytes_get_data((GBytes *)bytes, &length);

  return g_output_stream_write_all(stream, data, length, NULL, NULL, error);
}

gboolean
cs_file_replace(const char *path, GBytes *bytes, GError **error)
{
  return cs_file_replace_by(path, write_bytes, bytes, error);
}
