/* Walks N from small to large, and stays on each size until its figures have been seen. It stops at
 * the end, and when anything else moves N. */
#pragma once

#include "cs-session.h"

typedef struct CsPlayer CsPlayer;

/* `on_stopped` is called when it stops by itself, and may free it. */
CsPlayer *cs_player_new(CsSession *session, void (*on_stopped)(gpointer data), gpointer data);
void cs_player_free(CsPlayer *player);

/* Doubles N, or with a negative direction halves it, as near as the slider can. */
void cs_step_n(CsSession *session, int direction);
