#include "cs-run-file.h"

#include "cs-error.h"
#include "cs-files.h"
#include "cs-json.h"
#include "cs-run-json.h"

#include <glib/gi18n.h>

static CsRun *
read_run(GInputStream *stream, GError **error)
{
  g_autoptr(GString) text = g_string_new(NULL);
  char piece[65536];

  for (gssize length; (length = g_input_stream_read(stream, piece, sizeof piece, NULL, error));) {
    if (length < 0)
      return NULL;
    if (text->len + (gsize)length > CS_MAX_JSON_BYTES) {
      cs_fail(error, _("it is larger than 64 MiB"));
      return NULL;
    }
    g_string_append_len(text, piece, length);
  }
  return cs_run_from_json(text->str, text->len, error);
}

CsRun *
cs_run_load(const char *path, GError **error)
{
  g_autoptr(GError) cause = NULL;
  g_autoptr(GInputStream) stream = cs_file_open(path, &(guint64){0}, &cause);
  CsRun *run = stream ? read_run(stream, &cause) : NULL;

  if (!run) {
    g_autofree char *name = g_filename_display_name(path);

    cs_fail(error, /* Translators: a file, and a phrase such as "it is empty". */
            _("Cannot open “%s”: %s. Choose a .json file that CopyScope saved."), name,
            cause->message);
  }
  return run;
}
