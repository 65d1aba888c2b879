#include "cs-wire.h"

#include "cs-validate.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <unistd.h>
#include <zlib.h>

/* Raise it when a message changes in a way that the sizes in cs_wire_version() do not show. */
#define REVISION 2

#define NO_ERROR (-1)
#define MAX_DEVICES 64

typedef struct {
  guint32 serial;
  guint32 index;
  guint32 quality;
  guint32 epoch;
  guint32 previews_first;
  guint32 is_continuous;
  guint32 is_check;
  guint32 n_focus;
  guint64 n_cases;
  gint64 quiet_span; /* the two machines' clocks have nothing in common */
} RequestHead;

/* The error's message and the payload follow, each after its length. */
typedef struct {
  guint32 kind;
  guint32 serial;
  gint64 error_code;
  double fraction;
} EventHead;

const char *
cs_wire_version(void)
{
  static char *version;

  if (g_once_init_enter(&version))
    g_once_init_leave(&version, g_strdup_printf("%s (%d.%d.%d.%zu.%zu.%zu)", CS_VERSION, REVISION,
                                                CS_METHOD_REVISION, G_BYTE_ORDER, sizeof(CsCase),
                                                sizeof(CsPoint), sizeof(CsProvenance)));
  return version;
}

/* Writing */

void
cs_wire_put_data(GString *out, CsWireKind kind, gconstpointer data, gsize size)
{
  g_autofree char *text = g_base64_encode(data, size);

  g_string_append_printf(out, "%c%s\n", kind, text);
}

void
cs_wire_put(GString *out, CsWireKind kind)
{
  cs_wire_put_data(out, kind, NULL, 0);
}

static void
put_block(GByteArray *bytes, gconstpointer data, gsize size)
{
  guint32 length = data ? (guint32)size : 0;

  g_byte_array_append(bytes, (const guint8 *)&length, sizeof length);
  g_byte_array_append(bytes, data, length);
}

static void
put_text(GByteArray *bytes, const char *text)
{
  put_block(bytes, text, text ? strlen(text) : 0);
}

static void
put_array(GByteArray *bytes, GArray *array)
{
  put_block(bytes, array ? array->data : NULL,
            array ? (gsize)array->len * g_array_get_element_size(array) : 0);
}

/* A drag sends a whole curve's cases in every frame, which a slow line could not carry unpacked. */
void
cs_wire_put_request(GString *out, const CsRequest *request)
{
  g_autoptr(GArray) cases = g_array_copy(request->focus);
  RequestHead head = {request->serial,
                      (guint32)request->source->index,
                      request->quality,
                      request->epoch,
                      request->previews_first,
                      request->is_continuous,
                      request->is_check,
                      request->focus->len,
                      request->focus->len + request->cases->len,
                      MAX(request->quiet_time - g_get_monotonic_time(), 0)};
  uLongf size = compressBound(head.n_cases * sizeof(CsCase));
  g_autofree guint8 *bytes = g_malloc(sizeof head + size);

  g_array_append_vals(cases, request->cases->data, request->cases->len);
  memcpy(bytes, &head, sizeof head);
  compress2(bytes + sizeof head, &size, (const Bytef *)cases->data, head.n_cases * sizeof(CsCase),
            Z_BEST_SPEED);
  cs_wire_put_data(out, CS_WIRE_REQUEST, bytes, sizeof head + size);
}

void
cs_wire_put_event(GString *out, const CsEvent *event)
{
  const GError *error = event->error;
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  EventHead head = {event->kind, event->request ? event->request->serial : 0, NO_ERROR,
                    event->fraction};

  if (error)
    head.error_code = error->domain == CS_GPU_ERROR ? error->code : CS_GPU_ERROR_FAILED;
  put_block(bytes, &head, sizeof head);
  put_text(bytes, error ? error->message : NULL);
  if (event->devices)
    put_array(bytes, event->devices);
  if (event->provenance)
    put_block(bytes, event->provenance, sizeof *event->provenance);
  if (event->health)
    put_block(bytes, event->health, sizeof *event->health);
  if (event->point) {
    CsPoint plain = *event->point;

    plain.timeline = NULL;
    plain.note = plain.message = NULL;
    put_block(bytes, &plain, sizeof plain);
    put_text(bytes, event->point->note);
    put_text(bytes, event->point->message);
    put_array(bytes, event->point->timeline);
  }
  cs_wire_put_data(out, CS_WIRE_EVENT, bytes->data, bytes->len);
}

/* Reading */

/* Once it has failed, it gives only zeros. */
typedef struct {
  const guint8 *next;
  gsize left;
  gboolean has_failed;
} Reader;

static const guint8 *
take_block(Reader *reader, guint32 *length)
{
  *length = 0;
  if (reader->left >= sizeof *length)
    memcpy(length, reader->next, sizeof *length);
  if (reader->left < sizeof *length + (gsize)*length) {
    *reader = (Reader){.has_failed = TRUE};
    *length = 0;
    return NULL;
  }
  reader->next += sizeof *length + *length;
  reader->left -= sizeof *length + *length;
  return reader->next - *length;
}

static gpointer
take_value(Reader *reader, gsize size)
{
  guint32 length = 0;
  const guint8 *data = take_block(reader, &length);

  reader->has_failed |= length != size;
  return length == size ? g_memdup2(data, size) : g_malloc0(size);
}

/* This and the next give NULL for what is empty. */
static char *
take_text(Reader *reader)
{
  guint32 length = 0;
  const char *data = (const char *)take_block(reader, &length);
  char *text = length > 0 ? g_strndup(data, length) : NULL;

  if (text)
    cs_sanitize_text(text, length + 1);
  return text;
}

static GArray *
take_array(Reader *reader, guint element_size, guint most)
{
  guint32 length = 0;
  const guint8 *data = take_block(reader, &length);

  reader->has_failed |= length % element_size != 0 || length / element_size > most;
  if (length == 0 || reader->has_failed)
    return NULL;
  return g_array_append_vals(g_array_new(FALSE, FALSE, element_size), data, length / element_size);
}

/* The agent has no translations, but ours have those of its messages that hold no figure. */
static char *
take_message(Reader *reader)
{
  g_autofree char *text = take_text(reader);

  return text && *text ? g_strdup(_(text)) : NULL;
}

static CsPoint *
take_point(Reader *reader)
{
  g_autofree CsPoint *plain = take_value(reader, sizeof *plain);
  CsPoint *point = cs_point_new(&plain->key);

  *point = *plain;
  point->note = take_text(reader);
  point->message = take_message(reader);
  point->timeline = take_array(reader, sizeof(CsInterval), CS_N_ACTIVITIES * CS_MAX_INTERVALS);
  return point;
}

static gboolean
take_payload(Reader *reader, CsEvent *event)
{
  switch (event->kind) {
  case CS_EVENT_DEVICES:
    if (event->error)
      return TRUE;
    event->devices = take_array(reader, sizeof(CsDeviceInfo), MAX_DEVICES);
    for (guint i = 0; event->devices && i < event->devices->len; i++)
      if (!cs_validate_device(&g_array_index(event->devices, CsDeviceInfo, i)))
        return FALSE;
    return event->devices != NULL;
  case CS_EVENT_OPENED:
    event->provenance = take_value(reader, sizeof *event->provenance);
    return cs_validate_provenance(event->provenance);
  case CS_EVENT_PROGRESS:
    event->point = reader->left > 0 ? take_point(reader) : NULL;
    return !event->point || cs_validate_point(event->point);
  case CS_EVENT_FINISHED:
    event->health = reader->left > 0 ? take_value(reader, sizeof *event->health) : NULL;
    return !event->health || cs_validate_health(event->health);
  default:
    return FALSE;
  }
}

gboolean
cs_wire_read_event(const char *line, CsEvent *event, guint *serial)
{
  if (*line != CS_WIRE_EVENT)
    return FALSE;

  Reader reader = {0};
  g_autofree guint8 *bytes = g_base64_decode(line + 1, &reader.left);
  reader.next = bytes;
  g_autofree EventHead *head = take_value(&reader, sizeof *head);
  g_autofree char *message = take_message(&reader);

  if (message && head->error_code >= 0 && head->error_code <= CS_GPU_ERROR_LOST)
    event->error = g_error_new_literal(CS_GPU_ERROR, (int)head->error_code, message);
  else if (head->error_code != NO_ERROR)
    return FALSE;
  *serial = head->serial;
  event->kind = head->kind;
  event->fraction = head->fraction;
  return head->fraction >= 0 && head->fraction <= 1 && take_payload(&reader, event) &&
         !reader.has_failed && reader.left == 0;
}

CsRequest *
cs_wire_read_request(const char *line, CsSource **source)
{
  gsize size = 0;
  g_autofree guint8 *bytes = *line == CS_WIRE_REQUEST ? g_base64_decode(line + 1, &size) : NULL;
  RequestHead head = {0};

  if (size < sizeof head)
    return NULL;
  memcpy(&head, bytes, sizeof head);
  if (head.n_cases > CS_WIRE_MAX_REQUEST_BYTES / sizeof(CsCase) || head.n_focus > head.n_cases ||
      head.quality > CS_QUALITY_PREVIEW || head.index > G_MAXINT)
    return NULL;

  uLongf unpacked = head.n_cases * sizeof(CsCase);
  g_autofree CsCase *cases = g_new(CsCase, head.n_cases + 1);
  if (uncompress((Bytef *)cases, &unpacked, bytes + sizeof head, size - sizeof head) != Z_OK ||
      unpacked != head.n_cases * sizeof(CsCase))
    return NULL;
  for (guint i = 0; i < head.n_cases; i++)
    if (!cs_validate_case(&cases[i]))
      return NULL;

  if (!*source || (*source)->index != (int)head.index) {
    g_clear_pointer(source, cs_source_unref);
    *source = cs_device_source_new(NULL, (int)head.index);
  }

  CsRequest *request = cs_request_new(*source);
  g_array_append_vals(request->focus, cases, head.n_focus);
  g_array_append_vals(request->cases, cases + head.n_focus, (guint)head.n_cases - head.n_focus);
  request->serial = head.serial;
  request->quality = head.quality;
  request->epoch = head.epoch;
  request->previews_first = head.previews_first != 0;
  request->is_continuous = head.is_continuous != 0;
  request->is_check = head.is_check != 0;
  request->quiet_time = g_get_monotonic_time() + CLAMP(head.quiet_span, 0, G_TIME_SPAN_MINUTE);
  return request;
}

GBytes *
cs_wire_read_data(const char *line)
{
  gsize size = 0;
  guchar *data = g_ascii_isupper(*line) ? g_base64_decode(line + 1, &size) : NULL;

  return data ? g_bytes_new_take(data, size) : NULL;
}

gboolean
cs_wire_read_lines(int fd, GString *pending, CsLineFunc func, gpointer data)
{
  char chunk[16384];
  gssize count = read(fd, chunk, sizeof chunk);
  gsize start = 0;
  gsize searched = pending->len;

  if (count <= 0)
    return count < 0 && (errno == EAGAIN || errno == EINTR);
  g_string_append_len(pending, chunk, count);
  for (char *end; (end = memchr(pending->str + searched, '\n', pending->len - searched));) {
    char *line = pending->str + start;

    *end = '\0';
    start = searched = (gsize)(end - pending->str) + 1;
    if (!func(g_strchomp(line), data))
      break;
  }
  g_string_erase(pending, 0, (gssize)start);
  return TRUE;
}
