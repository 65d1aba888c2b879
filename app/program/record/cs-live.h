/* Records a shell command, and reports on it while it runs. Its functions and its callback are for
 * the thread that starts it; the reading is done on another. */
#pragma once

#include "cs-profile.h"
#include "cs-source.h"

/* Valid during the callback. */
typedef struct {
  CsProfile *profile; /* NULL while nothing new has come */
  const char *output; /* the end of what the program has printed */

  gboolean has_ended; /* and this is the last report */
  int exit_code;
  GBytes *file;        /* the trace as .json.gz, or NULL */
  const char *problem; /* why there is none, or why it ends early */
} CsLiveReport;

typedef void (*CsLiveFunc)(const CsLiveReport *report, gpointer data);

typedef struct CsLive CsLive;

/* It runs here if `connection` is NULL. */
CsLive *cs_live_start(const char *command, const char *folder, CsConnection *connection,
                      CsLiveFunc on_report, gpointer data, GError **error);

/* To the program and all that it has started. */
void cs_live_signal(CsLive *live, int signal);

/* No report follows. A program that still runs here goes on unrecorded. */
void cs_live_free(CsLive *live);
