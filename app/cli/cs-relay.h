/* Passes the signals that we get on to a recorded program, unless it got them too.
 * While a relay exists they do not end us. There can be only one. */
#pragma once

#include "cs-recording.h"

typedef struct CsRelay CsRelay;

/* `argv` is the program's, and must outlive the relay. */
CsRelay *cs_relay_new(const char *const *argv);

/* Call it often while the program runs. Returns whether a signal that asks it to end has come
 * since the last call. */
gboolean cs_relay_pass_on(CsRelay *relay, CsRecording *recording);

/* Frees it. Returns a signal that has come and has not been passed on, or 0. */
int cs_relay_finish(CsRelay *relay);
