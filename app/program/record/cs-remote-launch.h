/* A program that the agent runs under the recorder on its machine. It lives in the default main
 * context, but any one thread may read it. */
#pragma once

#include "cs-connection.h"
#include "cs-launch.h"

typedef struct CsRemoteLaunch CsRemoteLaunch;

/* The connection has been ready. The options' folder is one on that machine, and may begin with
 * "~". */
CsRemoteLaunch *cs_remote_launch_new(CsConnection *connection, const CsLaunchOptions *options);

/* A program that still runs is hung up on. */
void cs_remote_launch_free(CsRemoteLaunch *launch);

/* Until it has ended and all that it printed has been written. */
gboolean cs_remote_launch_is_running(CsRemoteLaunch *launch);

void cs_remote_launch_signal(CsRemoteLaunch *launch, int signal);

/* Once it has ended. The code is 0 where there is an error, which says why the program did not
 * start or, in CS_GPU_ERROR, why the connection ended before it. */
int cs_remote_launch_get_exit_code(CsRemoteLaunch *launch);
const GError *cs_remote_launch_get_error(CsRemoteLaunch *launch);

/* Passes on what has come. */
void cs_remote_launch_read(CsRemoteLaunch *launch, CsRecordFunc func, gpointer data);
