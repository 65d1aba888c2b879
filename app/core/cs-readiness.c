#include "cs-readiness.h"

#include "cs-neighbour.h"

/* Calls are slower for some milliseconds after the CPU has rested, and after a process first makes
 * a call of their kind. */
#define REST_TIME (20 * G_TIME_SPAN_MILLISECOND)
#define WAKING_TIME (20 * G_TIME_SPAN_MILLISECOND)

/* A longer operation makes too few calls in that time to get past the slow ones. */
#define SHORT_SECONDS 50e-6

/* A busy neighbour adds about 1 µs to a call, which is under 1% of a longer one. */
#define SENSITIVE_SECONDS 100e-6

/* It mostly leaves within tens of milliseconds, but may never. So all points share one allowance
 * for waiting. A rest refills it, and work adds a tenth of its time. */
#define PATIENCE G_TIME_SPAN_SECOND
#define WORK_PER_PATIENCE 10

struct CsReadiness {
  GHashTable *practised; /* the interned names of the operations that have run short */
  CsNeighbour neighbour;
  GTimeSpan patience;
  gboolean has_given_up; /* the patience ran out, and the core has not been free since */
  gint64 awake_time;
  gint64 end_time;

  /* Of the current point. */
  gint64 begin_time;
  gboolean may_wait;
  gboolean is_sensitive;
};

CsReadiness *
cs_readiness_new(void)
{
  CsReadiness *readiness = g_new0(CsReadiness, 1);

  readiness->practised = g_hash_table_new(NULL, NULL);
  return readiness;
}

void
cs_readiness_free(CsReadiness *readiness)
{
  g_hash_table_unref(readiness->practised);
  g_free(readiness);
}

void
cs_readiness_begin(CsReadiness *readiness, gboolean may_wait, gint64 now)
{
  readiness->begin_time = now;
  readiness->may_wait = may_wait;
  readiness->is_sensitive = FALSE;
  if (now - readiness->end_time > REST_TIME) {
    readiness->awake_time = now + WAKING_TIME;
    readiness->patience = PATIENCE;
  }
}

void
cs_readiness_end(CsReadiness *readiness, gint64 now)
{
  GTimeSpan earned = (now - readiness->begin_time) / WORK_PER_PATIENCE;

  readiness->patience = MIN(readiness->patience + earned, PATIENCE);
  readiness->end_time = now;
}

CsSampleWorth
cs_readiness_judge(CsReadiness *readiness, const char *operation, double seconds, gint64 now,
                   GTimeSpan span)
{
  /* For the rest of the point, or its slowest samples would be the only ones to count. */
  readiness->is_sensitive |= readiness->may_wait && seconds < SENSITIVE_SECONDS;

  /* Early samples are probed too, to learn the level of a core that is not shared. */
  gboolean is_disturbed =
      readiness->is_sensitive && cs_neighbour_is_busy(&readiness->neighbour, cs_neighbour_probe());

  if (readiness->is_sensitive)
    readiness->has_given_up = is_disturbed && (readiness->has_given_up || readiness->patience <= 0);
  if (seconds < SHORT_SECONDS &&
      g_hash_table_add(readiness->practised, (gpointer)g_intern_string(operation)))
    readiness->awake_time = now + WAKING_TIME;
  if (now < readiness->awake_time)
    return CS_SAMPLE_TOO_EARLY;
  if (!is_disturbed || readiness->has_given_up)
    return CS_SAMPLE_COUNTS;
  readiness->patience -= span;
  return CS_SAMPLE_DISTURBED;
}
