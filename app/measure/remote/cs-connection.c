#include "cs-connection.h"

#include "cs-bootstrap.h"
#include "cs-child.h"
#include "cs-error.h"
#include "cs-validate.h"

#include <glib-unix.h>
#include <glib/gi18n.h>

#define USUAL_SILENCE_SECONDS 20
/* The command takes in megabytes of the agent before a slow line has carried them. */
#define SENDING_SILENCE_FACTOR 6
#define PARTING_TIME (3 * G_TIME_SPAN_SECOND)
#define MAX_BANNER_BYTES (64 << 10)

struct _CsConnection {
  GObject parent_instance;

  char *command;
  char *host;
  GStrv argv;
  GBytes *agent;
  gboolean allows_no_gpu;
  CsConnectionState state;
  GArray *devices;
  GError *error;

  CsChild child;
  guint write_id;
  guint output_id;
  guint messages_id;
  guint beat_id;
  GString *unsent;
  GString *unread;
  GString *unsaid;
  gsize banner_bytes;
  guint silent_seconds;

  CsRemoteFunc func;
  gpointer data;
  guint serial;
  GQueue requests;     /* the one that was last heard of, and those after it */
  GHashTable *asked;   /* the cases of the first of them, once they are needed */
  gboolean is_holding; /* the last of them waits for the line to clear, and may yet be replaced */
};

G_DEFINE_FINAL_TYPE(CsConnection, cs_connection, G_TYPE_OBJECT)

static guint said_signal;
static guint changed_signal;
static guint received_signal;

static void
set_state(CsConnection *self, CsConnectionState state)
{
  self->state = state;
  g_signal_emit(self, changed_signal, 0);
}

static gboolean
say(char *line, gpointer self)
{
  cs_sanitize_text(line, strlen(line) + 1);
  if (*g_strchomp(line))
    g_signal_emit(self, said_signal, 0, line);
  return TRUE;
}

static void
say_rest(CsConnection *self, GString *rest)
{
  say(rest->str, self);
  g_string_truncate(rest, 0);
}

/* Ending */

/* Returns the command's exit code. */
static int
hang_up(CsConnection *self, GTimeSpan patience)
{
  if (!self->child.pid)
    return 0;
  g_clear_handle_id(&self->write_id, g_source_remove);
  g_clear_handle_id(&self->output_id, g_source_remove);
  g_clear_handle_id(&self->messages_id, g_source_remove);
  g_clear_handle_id(&self->beat_id, g_source_remove);

  int code = cs_child_end(&self->child, patience);
  cs_wire_read_lines(self->child.messages, self->unsaid, say, self);
  say_rest(self, self->unsaid);
  close(self->child.messages);
  return code;
}

static void
report_end(CsConnection *self)
{
  CsRequest *request = g_queue_peek_tail(&self->requests);

  if (request) {
    g_auto(CsEvent) event = {CS_EVENT_FINISHED, cs_request_ref(request),
                             .error = g_error_copy(self->error)};

    self->func(&event, self->data);
  }
}

/* Returns FALSE, for a caller that would read on. */
G_GNUC_PRINTF(2, 3)
static gboolean
end(CsConnection *self, const char *format, ...)
{
  va_list arguments;

  if (self->error)
    return FALSE;
  va_start(arguments, format);
  self->error =
      g_error_new_valist(CS_GPU_ERROR, self->devices ? CS_GPU_ERROR_LOST : CS_GPU_ERROR_UNAVAILABLE,
                         format, arguments);
  va_end(arguments);
  hang_up(self, 0);
  report_end(self);
  set_state(self, CS_CONNECTION_ENDED);
  return FALSE;
}

static gboolean
end_in_nonsense(CsConnection *self)
{
  return end(self,
             _("“%s” sent something that is not from the agent. The command must start one task, "
               "and pass its output on unchanged."),
             self->command);
}

static void
on_far_end(CsConnection *self)
{
  int code = hang_up(self, PARTING_TIME);

  if (self->state >= CS_CONNECTION_LISTING) {
    end(self, _("The connection through “%s” was lost."), self->command);
    return;
  }
  say_rest(self, self->unread);
  if (code == 0)
    end(self,
        _("“%s” ended without starting the agent. It must run the command that is put after it, "
          "and pass its input on, as “docker exec” does with -i."),
        self->command);
  else
    end(self,
        _("“%s” failed with exit code %d before the agent started. In a terminal, “%s sh” must "
          "give a shell on the GPU’s machine."),
        self->command, code, self->command);
}

/* Sending */

static void
let_go(CsConnection *self)
{
  if (self->is_holding)
    cs_wire_put_request(self->unsent, g_queue_peek_tail(&self->requests));
  self->is_holding = FALSE;
}

static gboolean
on_writable(int fd, GIOCondition condition, gpointer data)
{
  CsConnection *self = data;

  if (self->unsent->len == 0)
    let_go(self);

  gssize count = write(fd, self->unsent->str, self->unsent->len);
  /* A command that takes no more input is about to end, which its output will show. */
  if (count >= 0 || (errno != EAGAIN && errno != EINTR))
    g_string_erase(self->unsent, 0, count < 0 ? -1 : count);
  if (self->state == CS_CONNECTION_SENDING) {
    self->silent_seconds = 0;
    g_signal_emit(self, changed_signal, 0);
  }
  if (self->unsent->len > 0 || self->is_holding)
    return G_SOURCE_CONTINUE;
  self->write_id = 0;
  return G_SOURCE_REMOVE;
}

/* At a high priority, so that a request leaves before the window paints. */
static void
flush(CsConnection *self)
{
  if (self->child.pid && !self->write_id)
    self->write_id =
        g_unix_fd_add_full(G_PRIORITY_HIGH, self->child.input, G_IO_OUT, on_writable, self, NULL);
}

static void
send_word(CsConnection *self, CsWireKind kind)
{
  cs_wire_put(self->unsent, kind);
  flush(self);
}

/* Beats are counted rather than a clock read, so that a pause of our own blames nobody. */
static gboolean
on_beat(gpointer data)
{
  g_autoptr(CsConnection) self = g_object_ref(data);
  const char *setting = g_getenv("COPYSCOPE_VIA_TIMEOUT");
  guint64 limit = USUAL_SILENCE_SECONDS;

  if (setting)
    g_ascii_string_to_unsigned(setting, 10, 1, G_MAXUINT16, &limit, NULL);
  limit *= self->state == CS_CONNECTION_SENDING ? SENDING_SILENCE_FACTOR : 1;
  if (self->state != CS_CONNECTION_CALLING && self->silent_seconds++ > limit)
    end(self, _("Nothing has come through “%s” for %u s. Check the network, and connect again."),
        self->command, (guint)limit);
  else if (self->state >= CS_CONNECTION_LISTING && self->unsent->len == 0)
    send_word(self, CS_WIRE_BEAT);
  return G_SOURCE_CONTINUE;
}

/* Receiving */

static gboolean
on_word(CsConnection *self, const char *word)
{
  const char *command = self->command;

  if (g_str_has_prefix(word, CS_BOOTSTRAP_HOST) && !self->host) {
    /* It may become part of a file's name. */
    self->host = g_strcanon(g_strndup(word + strlen(CS_BOOTSTRAP_HOST), HOST_NAME_MAX),
                            G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-.", '_');
    if (self->host[0] == '.')
      self->host[0] = '_';
    return TRUE;
  }
  if (g_str_equal(word, CS_BOOTSTRAP_SEND) && self->agent && self->state == CS_CONNECTION_CALLING) {
    g_string_append_len(self->unsent, g_bytes_get_data(self->agent, NULL),
                        (gssize)g_bytes_get_size(self->agent));
    flush(self);
    set_state(self, CS_CONNECTION_SENDING);
    return !self->error;
  }
  if (g_str_has_prefix(word, CS_WIRE_READY) && self->host) {
    const char *version = word + strlen(CS_WIRE_READY);

    if (!g_str_equal(version, cs_wire_version()))
      return end(self,
                 _("The agent is of version %s, and this is %s. Install the same on both sides."),
                 version, cs_wire_version());
    set_state(self, CS_CONNECTION_LISTING);
    return !self->error;
  }
  if (g_str_equal(word, CS_BOOTSTRAP_TERMINAL))
    return end(self, _("“%s” gives a terminal, and the agent needs a pipe. Leave out -t or --pty."),
               command);
  if (g_str_equal(word, CS_BOOTSTRAP_MISSING))
    return end(self,
               _("The far side has no copyscope-agent of version %s, and this CopyScope has none "
                 "to send. Install it there, or build CopyScope here with a CUDA toolkit."),
               CS_VERSION);
  if (g_str_has_prefix(word, CS_BOOTSTRAP_FOREIGN))
    return end(self,
               _("The far side is %s, where this machine’s agent cannot run. Build CopyScope %s "
                 "there, and put its copyscope-agent on the PATH."),
               word + strlen(CS_BOOTSTRAP_FOREIGN), CS_VERSION);
  if (g_str_equal(word, CS_BOOTSTRAP_UNWRITABLE))
    return end(self,
               _("The far side has no folder that can hold and run the agent: neither ~/.cache nor "
                 "the temporary one. Name another, as in “%s env XDG_CACHE_HOME=FOLDER”."),
               command);
  if (g_str_equal(word, CS_BOOTSTRAP_DAMAGED))
    return end(self,
               _("The agent did not arrive whole. “%s” must pass its input on unchanged, to one "
                 "task that has head and sha256sum."),
               command);
  return end_in_nonsense(self);
}

static void
drop_request(CsConnection *self)
{
  g_clear_pointer(&self->asked, g_hash_table_unref);
  cs_request_unref(g_queue_pop_head(&self->requests));
}

/* So the far side cannot fill our memory with points. */
static gboolean
was_asked(CsConnection *self, const CsRequest *request, const CsCase *key)
{
  if (!self->asked) {
    self->asked = g_hash_table_new(cs_case_hash, cs_case_equal);
    for (guint i = 0; i < request->focus->len; i++)
      g_hash_table_add(self->asked, &g_array_index(request->focus, CsCase, i));
    for (guint i = 0; i < request->cases->len; i++)
      g_hash_table_add(self->asked, &g_array_index(request->cases, CsCase, i));
  }
  return g_hash_table_contains(self->asked, key);
}

static gboolean
on_event(CsConnection *self, const char *line)
{
  g_auto(CsEvent) event = {0};
  guint serial = 0;

  if (!cs_wire_read_event(line, &event, &serial) || serial > self->serial ||
      (event.kind == CS_EVENT_DEVICES) != (self->state == CS_CONNECTION_LISTING))
    return end_in_nonsense(self);
  if (event.kind == CS_EVENT_DEVICES) {
    if (event.error && !self->allows_no_gpu)
      /* Translators: a command, and sentences such as "No NVIDIA driver was found." */
      return end(self, _("Through “%s”: %s"), self->command, event.error->message);
    self->devices = event.error ? g_array_new(FALSE, FALSE, sizeof(CsDeviceInfo))
                                : g_steal_pointer(&event.devices);
    set_state(self, CS_CONNECTION_READY);
    return !self->error;
  }

  CsRequest *request = NULL;
  while ((request = g_queue_peek_head(&self->requests)) && request->serial < serial &&
         self->requests.length > 1)
    drop_request(self);
  if (!request || request->serial != serial)
    return TRUE; /* it was on its way at a release */
  if (event.point && !was_asked(self, request, &event.point->key))
    return end_in_nonsense(self);
  event.request = cs_request_ref(request);
  self->func(&event, self->data);
  return TRUE;
}

static gboolean
on_line(char *line, gpointer data)
{
  CsConnection *self = data;
  g_autoptr(GBytes) message = self->state == CS_CONNECTION_READY ? cs_wire_read_data(line) : NULL;

  self->silent_seconds = 0;
  if (message) {
    g_signal_emit(self, received_signal, 0, (guint)*line, message);
    return !self->error;
  }
  if (self->state >= CS_CONNECTION_LISTING)
    return (line[0] == CS_WIRE_BEAT && !line[1]) || on_event(self, line);

  cs_sanitize_text(line, strlen(line) + 1);
  if (g_str_has_prefix(line, CS_WIRE_MARK))
    return on_word(self, line + strlen(CS_WIRE_MARK));
  self->banner_bytes += strlen(line) + 1;
  return self->banner_bytes > MAX_BANNER_BYTES ? end_in_nonsense(self)
                                               : say(line, self) && !self->error;
}

static gboolean
on_output(int fd, GIOCondition condition, gpointer data)
{
  g_autoptr(CsConnection) self = g_object_ref(data);

  if (!cs_wire_read_lines(fd, self->unread, on_line, self))
    on_far_end(self);
  else if (self->unread->len > CS_WIRE_MAX_EVENT_BYTES)
    end_in_nonsense(self);
  return G_SOURCE_CONTINUE;
}

static gboolean
on_messages(int fd, GIOCondition condition, gpointer data)
{
  CsConnection *self = data;

  if (!cs_wire_read_lines(fd, self->unsaid, say, self))
    g_clear_handle_id(&self->messages_id, g_source_remove);
  if (self->unsaid->len > MAX_BANNER_BYTES)
    say_rest(self, self->unsaid);
  return G_SOURCE_CONTINUE;
}

/* The object */

static void
cs_connection_dispose(GObject *object)
{
  cs_connection_close(CS_CONNECTION(object));
  G_OBJECT_CLASS(cs_connection_parent_class)->dispose(object);
}

static void
cs_connection_finalize(GObject *object)
{
  CsConnection *self = CS_CONNECTION(object);

  g_free(self->command);
  g_free(self->host);
  g_strfreev(self->argv);
  g_bytes_unref(self->agent);
  g_clear_pointer(&self->devices, g_array_unref);
  g_clear_error(&self->error);
  g_string_free(self->unsent, TRUE);
  g_string_free(self->unread, TRUE);
  g_string_free(self->unsaid, TRUE);
  G_OBJECT_CLASS(cs_connection_parent_class)->finalize(object);
}

static void
cs_connection_class_init(CsConnectionClass *class)
{
  G_OBJECT_CLASS(class)->dispose = cs_connection_dispose;
  G_OBJECT_CLASS(class)->finalize = cs_connection_finalize;
  said_signal = g_signal_new("said", CS_TYPE_CONNECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                             G_TYPE_NONE, 1, G_TYPE_STRING);
  changed_signal = g_signal_new("changed", CS_TYPE_CONNECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  received_signal = g_signal_new("received", CS_TYPE_CONNECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_BYTES);
}

static void
cs_connection_init(CsConnection *self)
{
  self->unsent = g_string_new(NULL);
  self->unread = g_string_new(NULL);
  self->unsaid = g_string_new(NULL);
}

CsConnection *
cs_connection_new(const char *command, GError **error)
{
  g_autoptr(CsConnection) self = g_object_new(CS_TYPE_CONNECTION, NULL);
  int count = 0;

  self->command = g_strdup(command);
  cs_sanitize_text(self->command, strlen(command) + 1);
  if (!g_shell_parse_argv(command, &count, &self->argv, NULL)) {
    cs_fail(error,
            _("“%s” is not a command: it is empty, or leaves a quote open. Use one such as "
              "“ssh gpu7”."),
            self->command);
    return NULL;
  }
  self->argv = g_renew(char *, self->argv, (gsize)count + 2);
  self->argv[count] = g_strdup("sh");
  self->argv[count + 1] = NULL;
  return g_steal_pointer(&self);
}

void
cs_connection_allow_no_gpu(CsConnection *self)
{
  self->allows_no_gpu = TRUE;
}

void
cs_connection_start(CsConnection *self, char **askpass)
{
  g_autoptr(GError) error = NULL;

  if (!cs_child_start(&self->child, self->argv, askpass, &error)) {
    end(self, _("%s. Check the command’s name, and that it is installed."), error->message);
    return;
  }

  g_autofree char *script = cs_bootstrap_make_script(&self->agent);
  g_string_append(self->unsent, script);
  flush(self);
  self->output_id = g_unix_fd_add(self->child.output, G_IO_IN, on_output, self);
  self->messages_id = g_unix_fd_add(self->child.messages, G_IO_IN, on_messages, self);
  self->beat_id = g_timeout_add(1000, on_beat, self);
}

void
cs_connection_close(CsConnection *self)
{
  /* Only the agent ends when its input does. */
  hang_up(self, self->state >= CS_CONNECTION_SENDING ? PARTING_TIME : 0);
  end(self, _("The connection through “%s” was closed."), self->command);
}

const char *
cs_connection_get_command(CsConnection *self)
{
  return self->command;
}

const char *
cs_connection_get_host(CsConnection *self)
{
  return self->host;
}

CsConnectionState
cs_connection_get_state(CsConnection *self)
{
  return self->state;
}

double
cs_connection_get_progress(CsConnection *self)
{
  if (self->state != CS_CONNECTION_SENDING)
    return 0;
  return MAX(0, 1 - (double)self->unsent->len / (double)g_bytes_get_size(self->agent));
}

GArray *
cs_connection_get_devices(CsConnection *self)
{
  return self->devices;
}

const GError *
cs_connection_get_error(CsConnection *self)
{
  return self->error;
}

void
cs_connection_send(CsConnection *self, CsWireKind kind, gconstpointer data, gsize size)
{
  cs_wire_put_data(self->unsent, kind, data, size);
  flush(self);
}

void
cs_connection_submit(CsConnection *self, CsRequest *request, CsRemoteFunc func, gpointer data)
{
  if (self->is_holding && self->requests.length == 1)
    drop_request(self);
  else if (self->is_holding)
    cs_request_unref(g_queue_pop_tail(&self->requests));
  self->func = func;
  self->data = data;
  self->is_holding = TRUE;
  request->serial = ++self->serial;
  g_queue_push_tail(&self->requests, cs_request_ref(request));
  if (self->error)
    report_end(self);
  flush(self);
}

void
cs_connection_stop(CsConnection *self)
{
  let_go(self);
  send_word(self, CS_WIRE_STOP);
}

void
cs_connection_release(CsConnection *self)
{
  self->is_holding = FALSE;
  while (self->requests.length > 0)
    drop_request(self);
  send_word(self, CS_WIRE_RELEASE);
}
