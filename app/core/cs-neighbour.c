#include "cs-neighbour.h"

#include <time.h>

#define STEPS 1500

/* Readings on a core of one's own agree within 1%. The lightest neighbour adds 5%. */
#define STEADY 1.02
#define BUSY 1.04

/* Makes the compiler do each step, in a register of its own. */
#define KEEP(value) __asm__ volatile("" : "+r"(value))
#define DOUBLE(value)                                                                              \
  (value) += (value);                                                                              \
  KEEP(value)

static gint64
nanoseconds(void)
{
  struct timespec now;

  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * G_GINT64_CONSTANT(1000000000) + now.tv_nsec;
}

/* Each step waits for the last, which leaves a neighbour all the room it needs. */
static void
run_narrow(void)
{
  gsize a = 3;

#pragma GCC unroll 4
  for (guint i = 0; i < STEPS; i++) {
    a *= a;
    KEEP(a);
  }
}

/* Independent steps fill the core, so they slow down when it is shared. */
static void
run_wide(void)
{
  gsize a = 1;
  gsize b = 1;
  gsize c = 1;
  gsize d = 1;
  gsize e = 1;

#pragma GCC unroll 4
  for (guint i = 0; i < 2 * STEPS; i++) {
    DOUBLE(a);
    DOUBLE(b);
    DOUBLE(c);
    DOUBLE(d);
    DOUBLE(e);
  }
}

double
cs_neighbour_probe(void)
{
  gint64 before = nanoseconds();
  gint64 start = nanoseconds();
  run_narrow();
  gint64 middle = nanoseconds();
  run_wide();
  gint64 end = nanoseconds();

  /* Where reading the clock takes less than a tick, one tick looks like a neighbour. */
  if (start == before || middle == start)
    return 0;
  return (double)(end - middle) / (double)(middle - start);
}

gboolean
cs_neighbour_is_busy(CsNeighbour *neighbour, double reading)
{
  double least = reading;
  double most = reading;

  neighbour->is_blind |= reading == 0;
  if (neighbour->is_blind)
    return FALSE;

  neighbour->readings[neighbour->next++ % CS_NEIGHBOUR_READINGS] = reading;
  for (guint i = 0; i < CS_NEIGHBOUR_READINGS; i++) {
    least = MIN(least, neighbour->readings[i]);
    most = MAX(most, neighbour->readings[i]);
  }
  if (most <= least * STEADY && (neighbour->alone == 0 || most < neighbour->alone))
    neighbour->alone = most;
  return most > MIN(least, neighbour->alone) * BUSY;
}
