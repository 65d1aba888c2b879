/* Runs a program under the recorder for the other side, one at a time. */
#pragma once

#include "cs-wire.h"

typedef struct CsProgramServer CsProgramServer;

/* It appends its messages to `unsent`, from the default main context. */
CsProgramServer *cs_program_server_new(GString *unsent);

/* Ends a program that still runs, and all that it has started. */
void cs_program_server_free(CsProgramServer *server);

void cs_program_server_receive(CsProgramServer *server, CsWireKind kind, GBytes *data);
