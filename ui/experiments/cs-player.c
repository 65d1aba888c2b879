#include "cs-player.h"

#define TICK_MS 40

/* A whole walk takes about this long, within these bounds for each step. */
#define WALK_MS 20000
#define MIN_STEP_MS 300
#define MAX_STEP_MS 1500

struct CsPlayer {
  CsSession *session;
  const CsExperiment *experiment;
  GArray *steps;
  guint step;
  guint shown_ms; /* for how long this step has had its figures */
  guint source_id;
  void (*on_stopped)(gpointer data);
  gpointer data;
};

guint
cs_play_step_ms(guint n_steps)
{
  return CLAMP(WALK_MS / n_steps, MIN_STEP_MS, MAX_STEP_MS);
}

static guint64
current_x(const CsPlayer *player)
{
  return cs_numbers_at(player->steps, player->step);
}

static gboolean
advance(CsPlayer *player)
{
  const CsReading *reading = cs_session_get_reading(player->session);
  guint x_param = player->experiment->x_param;

  if (reading->experiment != player->experiment ||
      reading->values.of[x_param] != current_x(player) ||
      cs_lab_get_state(cs_session_get_lab(player->session)) == CS_LAB_PAUSED)
    return FALSE;
  if (cs_session_get_answered_reading(player->session).values.of[x_param] == current_x(player))
    player->shown_ms += TICK_MS;
  if (player->shown_ms < cs_play_step_ms(player->steps->len))
    return TRUE;
  if (++player->step == player->steps->len)
    return FALSE;

  player->shown_ms = 0;
  cs_session_set_value(player->session, x_param, current_x(player));
  return TRUE;
}

static gboolean
on_tick(gpointer data)
{
  CsPlayer *player = data;

  if (advance(player))
    return G_SOURCE_CONTINUE;
  player->source_id = 0;
  player->on_stopped(player->data);
  return G_SOURCE_REMOVE;
}

CsPlayer *
cs_player_new(CsSession *session, void (*on_stopped)(gpointer data), gpointer data)
{
  const CsExperiment *experiment = cs_session_get_reading(session)->experiment;
  CsPlayer *player = g_new(CsPlayer, 1);

  *player = (CsPlayer){session, experiment, .on_stopped = on_stopped, .data = data};
  player->steps = cs_session_list_steps(session);
  player->source_id = g_timeout_add(TICK_MS, on_tick, player);
  cs_lab_set_paused(cs_session_get_lab(session), FALSE);
  cs_session_set_value(session, experiment->x_param, current_x(player));
  return player;
}

void
cs_player_free(CsPlayer *player)
{
  g_clear_handle_id(&player->source_id, g_source_remove);
  g_array_unref(player->steps);
  g_free(player);
}

void
cs_step_x(CsSession *session, int direction)
{
  guint x_param = cs_session_get_reading(session)->experiment->x_param;
  const GArray *stops = cs_session_get_stops(session, x_param);
  double n = (double)cs_session_get_reading(session)->values.of[x_param];
  int next = (int)cs_numbers_nearest(stops, direction > 0 ? 2 * n : n / 2);

  /* A saved run's stops can be further apart than that. */
  if (next == (int)cs_numbers_nearest(stops, n))
    next = CLAMP(next + direction, 0, (int)stops->len - 1);
  cs_session_set_value(session, x_param, cs_numbers_at(stops, (guint)next));
}
