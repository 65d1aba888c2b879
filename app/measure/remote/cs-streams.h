/* Carries a program's input, output and messages over the wire, with one of these at each end.
 *
 * A stream is read no faster than the other end writes it, so that a slow reader holds up the
 * program as a pipe would, and never the connection. It lives in the default main context. */
#pragma once

#include "cs-wire.h"

#define CS_N_STREAMS 3

typedef struct CsStreams CsStreams;

typedef void (*CsSendFunc)(gpointer data, CsWireKind kind, gconstpointer bytes, gsize size);

/* It takes over the descriptors, which are in the usual order. The program's end writes the first
 * and reads the others, and the user's end does the reverse. */
CsStreams *cs_streams_new(const int *fds, gboolean is_programs_end, CsSendFunc send, gpointer data);
void cs_streams_free(CsStreams *streams);

/* Takes CS_WIRE_BYTES and CS_WIRE_TAKEN. */
void cs_streams_receive(CsStreams *streams, CsWireKind kind, GBytes *message);

/* Sends what is there to be read now, however slow the other end is. */
void cs_streams_flush(CsStreams *streams);

/* Whether all that has come has been written. */
gboolean cs_streams_are_drained(const CsStreams *streams);
