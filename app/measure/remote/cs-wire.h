/* The messages between CopyScope and its agent.
 *
 * Each is one line, because srun passes on only whole lines: a letter, and then base64. Values
 * travel as they lie in memory, which holds because both ends have the same cs_wire_version(). */
#pragma once

#include "cs-request.h"

/* Comes before the words of the far side that are not yet messages. See cs-bootstrap.h. */
#define CS_WIRE_MARK "copyscope-agent: "
#define CS_WIRE_READY "ready "

#define CS_WIRE_MAX_EVENT_BYTES (64 << 10)
#define CS_WIRE_MAX_REQUEST_BYTES (256 << 20)

typedef enum {
  CS_WIRE_BEAT = 'b',    /* both ways, each second */
  CS_WIRE_EVENT = 'e',   /* up */
  CS_WIRE_REQUEST = 'r', /* this and the rest go down */
  CS_WIRE_STOP = 's',
  CS_WIRE_RELEASE = 'x',

  /* Capitals are about a recorded program, and their data is not read here. */
  CS_WIRE_RUN = 'R',    /* down: a CS_WIRE_RUN_TYPE */
  CS_WIRE_SIGNAL = 'S', /* down: its number, in one byte */
  CS_WIRE_BYTES = 'B',  /* both ways, as is the next: see cs-streams.h */
  CS_WIRE_TAKEN = 'T',
  CS_WIRE_RECORDS = 'E', /* up: whole records of the spool, each with its text */
  CS_WIRE_EXIT = 'X',    /* up, and last: a CS_WIRE_EXIT_TYPE */
} CsWireKind;

/* For GVariant. The command, the user's words for it, its folder, and the seconds to skip and keep.
 */
#define CS_WIRE_RUN_TYPE "(aayaayaydd)"
/* An exit code and no text; or why it did not start, after its GSpawnError or -1. */
#define CS_WIRE_EXIT_TYPE "(is)"

/* What is sent at a time, so that its line stays below the limit. */
#define CS_WIRE_CHUNK_BYTES (32 << 10)

/* The program's version, and what else two ends must share. */
const char *cs_wire_version(void);

/* These append a line. */
void cs_wire_put(GString *out, CsWireKind kind);
void cs_wire_put_data(GString *out, CsWireKind kind, gconstpointer data, gsize size);
void cs_wire_put_request(GString *out, const CsRequest *request);
void cs_wire_put_event(GString *out, const CsEvent *event);

/* The data of a line whose letter is a capital, or else NULL. */
GBytes *cs_wire_read_data(const char *line);

/* Returns a new request, or NULL for nonsense. It is for `source`, which is first replaced if it is
 * NULL or another GPU, since a worker keeps a GPU open only while its source stays the same. */
CsRequest *cs_wire_read_request(const char *line, CsSource **source);

/* Fills in an empty event, less its request, of which it gives the serial. It is to be cleared even
 * after FALSE, which means nonsense. */
gboolean cs_wire_read_event(const char *line, CsEvent *event, guint *serial);

/* Reads what `fd` has into `pending`, and calls `func` on each whole line until it returns FALSE.
 * Returns FALSE at the end of the input. */
typedef gboolean (*CsLineFunc)(char *line, gpointer data);
gboolean cs_wire_read_lines(int fd, GString *pending, CsLineFunc func, gpointer data);
