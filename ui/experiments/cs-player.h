/* Walks along the x axis, and stays on each step until its figures have been seen. It stops at the
 * end, and when anything else moves x. */
#pragma once

#include "cs-session.h"

typedef struct CsPlayer CsPlayer;

/* `on_stopped` is called when it stops by itself, and may free it. */
CsPlayer *cs_player_new(CsSession *session, void (*on_stopped)(gpointer data), gpointer data);
void cs_player_free(CsPlayer *player);

/* How long it stays on each of so many steps. */
guint cs_play_step_ms(guint n_steps);

/* Doubles x, or with a negative direction halves it, as near as the slider can. */
void cs_step_x(CsSession *session, int direction);
