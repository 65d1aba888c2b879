#include "cs-json-stream.h"

#define CHUNK_BYTES (256 << 10)
#define AHEAD_BYTES (64 << 10)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* A word with this in each byte. */
#define EACH(byte) (G_GUINT64_CONSTANT(0x0101010101010101) * (byte))

enum {
  ALLOWS_VALUE = 1 << 0,
  ALLOWS_KEY = 1 << 1,
  ALLOWS_COLON = 1 << 2,
  ALLOWS_COMMA = 1 << 3,
  ALLOWS_CLOSE = 1 << 4,
};

void
cs_json_stream_init(CsJsonStream *json, GInputStream *stream)
{
  GString *buffer = g_string_new(NULL);

  *json = (CsJsonStream){.next = buffer->str, stream, buffer, buffer->str, .allowed = ALLOWS_VALUE};
}

void
cs_json_stream_clear(CsJsonStream *json)
{
  g_string_free(json->buffer, TRUE);
}

guint64
cs_json_stream_tell(const CsJsonStream *json)
{
  return json->bytes_read - json->buffer->len + (gsize)(json->next - json->buffer->str);
}

/* Drops what has been used and appends more. A whole word of zeros follows it. */
static CsJsonToken
refill(CsJsonStream *json)
{
  if (json->has_ended)
    return CS_JSON_END;

  GString *buffer = g_string_erase(json->buffer, 0, json->next - json->buffer->str);
  gsize kept = buffer->len;
  gsize added = 0;

  g_string_set_size(buffer, kept + CHUNK_BYTES + sizeof(guint64));
  g_input_stream_read_all(json->stream, buffer->str + kept, CHUNK_BYTES, &added, NULL, NULL);
  memset(buffer->str + kept + added, 0, sizeof(guint64));
  g_string_truncate(buffer, kept + added);
  json->has_ended = added < CHUNK_BYTES;
  json->limit = buffer->str + buffer->len - (json->has_ended ? 0 : AHEAD_BYTES);
  json->next = buffer->str;
  if (json->bytes_read == 0 && g_str_has_prefix(json->next, BYTE_ORDER_MARK))
    json->next += strlen(BYTE_ORDER_MARK);
  json->bytes_read += added;
  return CS_JSON_READ;
}

/* A token that the buffer's end stops is read again with more. */
static CsJsonToken
stop_at(CsJsonStream *json, char *p)
{
  if (p == json->buffer->str + json->buffer->len)
    return refill(json);
  json->next = p;
  return CS_JSON_INVALID;
}

/* Strings */

/* The next quote, backslash or control character. Subtracting sets the top bit of the first byte
 * that is smaller, so eight are tested at once. */
static inline char *
skip_plain(char *p)
{
  for (guint64 word;; p += sizeof word) {
    memcpy(&word, p, sizeof word);
    word = GUINT64_FROM_LE(word);

    guint64 below =
        ((word ^ EACH('"')) - EACH(1)) | ((word ^ EACH('\\')) - EACH(1)) | (word - EACH(' '));
    guint64 found = below & ~word & EACH(0x80);
    if (found)
      return p + __builtin_ctzll(found) / 8;
  }
}

/* Gives the closing quote, or what is wrong before it. */
static char *
skip_escapes(char *p, gboolean *is_closed)
{
  while (*p == '\\') {
    if (!*++p || !strchr("\"\\/bfnrtu", *p))
      return p;
    for (int n_digits = *p == 'u' ? 4 : 0; n_digits > 0; n_digits--)
      if (!g_ascii_isxdigit(*++p))
        return p;
    p = skip_plain(p + 1);
  }
  *is_closed = *p == '"';
  return p;
}

/* Reads each "\uXXXX" that is next, up to a whole character. */
static char *
decode(const char **from, char *to)
{
  gunichar units[2] = {0};

  for (int n = 0; n < 2 && g_str_has_prefix(*from, "\\u"); n++) {
    for (int i = 2; i < 6; i++)
      units[n] = 16 * units[n] + (gunichar)g_ascii_xdigit_value((*from)[i]);
    *from += 6;
    if (units[0] >> 10 != 0xd800 >> 10)
      return to + g_unichar_to_utf8(units[0], to);
  }
  return to + g_unichar_to_utf8(units[1] >> 10 == 0xdc00 >> 10
                                    ? 0x10000 + ((units[0] & 0x3ff) << 10 | (units[1] & 0x3ff))
                                    : '?',
                                to);
}

/* In place. Gives the new end. */
static char *
unescape(char *to, const char *end)
{
  static const char letters[] = "\"\\/bfnrt";

  for (const char *from = to; from < end;) {
    if (*from != '\\') {
      *to++ = *from++;
    } else if (from[1] == 'u') {
      to = decode(&from, to);
    } else {
      *to++ = "\"\\/\b\f\n\r\t"[strchr(letters, from[1]) - letters];
      from += 2;
    }
  }
  return to;
}

/* Tokens */

static inline void
end_value(CsJsonStream *json, char *end)
{
  json->next = end;
  json->allowed = json->depth > 0 ? ALLOWS_COMMA | ALLOWS_CLOSE : ALLOWS_VALUE;
}

static inline CsJsonToken
read_string(CsJsonStream *json)
{
  char *text = json->next + 1;
  char *quote = skip_plain(text);
  char *end = quote;

  if (*quote != '"') {
    gboolean is_closed = FALSE;

    quote = skip_escapes(quote, &is_closed);
    if (!is_closed)
      return stop_at(json, quote);
    end = unescape(end, quote);
  }
  json->text = text;
  json->length = (gsize)(end - text);
  if (json->allowed & ALLOWS_VALUE) {
    end_value(json, quote + 1);
    return CS_JSON_VALUE;
  }
  json->next = quote + 1;
  json->allowed = ALLOWS_COLON;
  return CS_JSON_KEY;
}

/* FALSE if there are none. */
static inline gboolean
skip_digits(char **p)
{
  const char *first = *p;

  while (**p >= '0' && **p <= '9')
    ++*p;
  return *p > first;
}

static inline CsJsonToken
read_number(CsJsonStream *json)
{
  char *p = json->next + (*json->next == '-');
  gboolean is_whole = *p == '0';

  p += is_whole;
  is_whole = is_whole || skip_digits(&p);
  if (is_whole && *p == '.') {
    p++;
    is_whole = skip_digits(&p);
  }
  if (is_whole && (*p == 'e' || *p == 'E')) {
    p += p[1] == '+' || p[1] == '-' ? 2 : 1;
    is_whole = skip_digits(&p);
  }
  if (!is_whole || !*p)
    return stop_at(json, p);
  json->text = json->next;
  json->length = (gsize)(p - json->next);
  end_value(json, p);
  return CS_JSON_VALUE;
}

/* Moves on as far as the text agrees with a word. */
static gboolean
skip_word(char **p)
{
  const char *word = **p == 't' ? "true" : **p == 'f' ? "false" : "null";

  for (; *word && **p == *word; word++)
    ++*p;
  return !*word;
}

static inline CsJsonToken
open_level(CsJsonStream *json, gboolean is_object)
{
  if (json->depth == CS_JSON_MAX_DEPTH)
    return CS_JSON_TOO_DEEP;
  json->depth++;
  json->next++;
  json->objects = json->objects << 1 | (guint64)is_object;
  json->allowed = ALLOWS_CLOSE | (is_object ? ALLOWS_KEY : ALLOWS_VALUE);
  return is_object ? CS_JSON_OBJECT : CS_JSON_ARRAY;
}

static inline gboolean
is_space(char c)
{
  return c == ' ' || (c >= '\t' && c <= '\r');
}

CsJsonToken
cs_json_stream_next(CsJsonStream *json)
{
  for (char *p = json->next;;) {
    if (*p == ':' && json->allowed & ALLOWS_COLON) {
      json->allowed = ALLOWS_VALUE;
      p++;
    } else if (*p == ',' && json->allowed & ALLOWS_COMMA) {
      json->allowed = json->objects & 1 ? ALLOWS_KEY : ALLOWS_VALUE;
      p++;
    }
    while (is_space(*p))
      p++;
    json->next = p;
    if (p >= json->limit)
      return refill(json);

    guint allowed = json->allowed;
    if (*p == '"' && allowed & (ALLOWS_KEY | ALLOWS_VALUE))
      return read_string(json);
    if (allowed & ALLOWS_VALUE && ((*p >= '0' && *p <= '9') || *p == '-'))
      return read_number(json);
    if (allowed & ALLOWS_VALUE && (*p == '{' || *p == '['))
      return open_level(json, *p == '{');
    if (allowed & ALLOWS_CLOSE && *p == (json->objects & 1 ? '}' : ']')) {
      json->depth--;
      json->objects >>= 1;
      end_value(json, p + 1);
      return CS_JSON_CLOSE;
    }
    if ((*p == ':' && allowed & ALLOWS_COLON) || (*p == ',' && allowed & ALLOWS_COMMA))
      continue;
    if (!(allowed & ALLOWS_VALUE) || !skip_word(&p))
      return stop_at(json, p);
    end_value(json, p);
  }
}
