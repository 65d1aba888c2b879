/* The tokens of JSON of any size, in memory that follows the longest. It checks the grammar, but
 * not that texts are UTF-8. Several values may follow each other, and a byte order mark lead. */
#pragma once

#include <gio/gio.h>

#define CS_JSON_MAX_DEPTH 64

/* true, false and null are passed over. */
typedef enum {
  CS_JSON_KEY,
  CS_JSON_VALUE, /* a string or a number */
  CS_JSON_OBJECT,
  CS_JSON_ARRAY,
  CS_JSON_CLOSE, /* of either */
  CS_JSON_READ,  /* no token: another piece of the stream has come */

  /* Nothing follows these. */
  CS_JSON_END, /* of the stream, or of what could be read of it */
  CS_JSON_INVALID,
  CS_JSON_TOO_DEEP,
} CsJsonToken;

typedef struct {
  const char *text; /* of a key or a value, unescaped and with no NUL, until the next token */
  gsize length;
  int depth;
  guint64 bytes_read;

  /* What follows the token, which may be edited: 64 KiB or all that is left, and then a NUL. */
  char *next;

  /* Private. */
  GInputStream *stream;
  GString *buffer;
  const char *limit; /* from where it reads on */
  gboolean has_ended;
  guint allowed;
  guint64 objects; /* a bit for each open level, and the lowest for the innermost */
} CsJsonStream;

/* It borrows the stream. */
void cs_json_stream_init(CsJsonStream *json, GInputStream *stream);
void cs_json_stream_clear(CsJsonStream *json);

CsJsonToken cs_json_stream_next(CsJsonStream *json);

/* The offset of `next` in the stream. */
guint64 cs_json_stream_tell(const CsJsonStream *json);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CsJsonStream, cs_json_stream_clear)
