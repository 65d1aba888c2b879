/* The agent on another machine, reached through a command's standard input and output. It lives in
 * the default main context, and only ending it blocks, for as long as the command takes to leave.
 *
 * Signals:
 *   "said"    (const char *line) the command or the far side printed something
 *   "changed" its state or its progress did
 *   "received" (guint kind, GBytes *data) a message about a recorded program has come */
#pragma once

#include "cs-wire.h"

#define CS_TYPE_CONNECTION (cs_connection_get_type())
G_DECLARE_FINAL_TYPE(CsConnection, cs_connection, CS, CONNECTION, GObject)

typedef enum {
  CS_CONNECTION_CALLING, /* which may take any time, in a queue or at a prompt */
  CS_CONNECTION_SENDING, /* the agent */
  CS_CONNECTION_LISTING, /* the agent runs, and looks for GPUs */
  CS_CONNECTION_READY,
  CS_CONNECTION_ENDED,
} CsConnectionState;

/* Splits the command into words as a shell would. Nothing runs yet. */
CsConnection *cs_connection_new(const char *command, GError **error);

/* Lets it become ready on a machine where the agent finds no GPU, with no devices. */
void cs_connection_allow_no_gpu(CsConnection *self);

/* `askpass` is an environment as for cs_child_start(), or NULL. It may end at once. */
void cs_connection_start(CsConnection *self, char **askpass);

/* Ends it, as the last unref does. */
void cs_connection_close(CsConnection *self);

const char *cs_connection_get_command(CsConnection *self);
CsConnectionState cs_connection_get_state(CsConnection *self);

/* The share of the agent that has been sent. */
double cs_connection_get_progress(CsConnection *self);

/* Once it has been ready: the far side's name, which is safe in a file's, and its CsDeviceInfo. */
const char *cs_connection_get_host(CsConnection *self);
GArray *cs_connection_get_devices(CsConnection *self);

/* Why it ended, in CS_GPU_ERROR, or NULL until then. */
const GError *cs_connection_get_error(CsConnection *self);

/* A message about a recorded program. The connection has been ready. */
void cs_connection_send(CsConnection *self, CsWireKind kind, gconstpointer data, gsize size);

/* These are for the worker, and mean what its own functions do. The connection has been ready.
 * `func` may take over what the event points to, except its request. When the connection ends, the
 * latest request finishes with the error, even if it had finished before. */
typedef void (*CsRemoteFunc)(CsEvent *event, gpointer data);
void cs_connection_submit(CsConnection *self, CsRequest *request, CsRemoteFunc func, gpointer data);
void cs_connection_stop(CsConnection *self);
void cs_connection_release(CsConnection *self); /* no event follows */
