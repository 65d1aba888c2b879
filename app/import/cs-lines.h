/* The lines of a stream of UTF-8, one at a time, in memory that follows the longest. GIO's own
 * reader has no limit on a line or on the stream. */
#pragma once

#include <gio/gio.h>

#define CS_MAX_IMPORT_BYTES ((guint64)512 << 20)

typedef struct {
  char *text; /* the current line without its ending, until the next */
  gsize length;
  gboolean has_ending;
  guint number;
  guint64 bytes_read;

  /* Private. */
  GInputStream *stream;
  GString *buffer;
  gsize next;
  gboolean follows_return;
} CsLines;

void cs_lines_init(CsLines *lines, GInputStream *stream);
void cs_lines_clear(CsLines *lines);

/* FALSE at the end, and with an error that says the cause and the remedy. */
gboolean cs_lines_next(CsLines *lines, GError **error);

/* Sets such an error if `bytes` is more than can be imported. */
gboolean cs_lines_check_size(guint64 bytes, GError **error);
