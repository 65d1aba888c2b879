/* Starts the agent on the far side, and sends it there first if need be.
 *
 * The user's command is given one more word, "sh", and the script comes on that shell's input. So
 * nothing needs quoting, whether the command joins its words for a shell, as ssh does, or not. */
#pragma once

#include <glib.h>

/* What the script says, after CS_WIRE_MARK. Otherwise the agent itself says CS_WIRE_READY. */
#define CS_BOOTSTRAP_HOST "host "        /* and its name */
#define CS_BOOTSTRAP_SEND "send"         /* it now reads the agent's bytes */
#define CS_BOOTSTRAP_TERMINAL "terminal" /* this and the rest are its last word */
#define CS_BOOTSTRAP_MISSING "missing"   /* and there is none to send */
#define CS_BOOTSTRAP_FOREIGN "foreign "  /* and the system and architecture */
#define CS_BOOTSTRAP_UNWRITABLE "unwritable"
#define CS_BOOTSTRAP_DAMAGED "damaged"

/* The recorder that came with this program, or NULL. */
char *cs_bootstrap_find_recorder(void);

/* Also gives the bytes to send: the agent that came with this program or that COPYSCOPE_AGENT
 * names, the recorder, and the agent's own libraries. They are NULL if there is no agent. */
char *cs_bootstrap_make_script(GBytes **agent);
