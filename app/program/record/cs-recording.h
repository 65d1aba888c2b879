/* One run of a user's program under the recorder, here or on another machine, and its trace. */
#pragma once

#include "cs-launch.h"
#include "cs-source.h"
#include "cs-trace.h"

typedef struct CsRecording CsRecording;

/* It runs here if `connection` is NULL, and otherwise needs the default main context to turn. The
 * error is G_SPAWN_ERROR where the program could not be started. */
CsRecording *cs_recording_start(const CsLaunchOptions *options, CsConnection *connection,
                                GError **error);

/* A program that still runs here goes on unrecorded. One elsewhere is hung up on. */
void cs_recording_free(CsRecording *recording);

gboolean cs_recording_is_running(CsRecording *recording);

/* Whether a signal to our group of processes reaches the program too. */
gboolean cs_recording_shares_group(CsRecording *recording);

/* To the program, and to the group that it leads. */
void cs_recording_signal(CsRecording *recording, int signal);

/* Once it has ended: its code as a shell gives it; or else 0, and why a program on another machine
 * did not start or was lost. */
int cs_recording_get_exit_code(CsRecording *recording);
const GError *cs_recording_get_error(CsRecording *recording);

/* Takes in what has come. The trace belongs to the recording, and to one thread at a time. It is
 * NULL while nothing has run on a GPU. */
CsTrace *cs_recording_read(CsRecording *recording);

/* The last reading, once the program has ended; it frees the room on the disk. Without a trace, the
 * error says why that may be. */
CsTrace *cs_recording_finish(CsRecording *recording, gboolean was_stopped, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsRecording, cs_recording_free)
