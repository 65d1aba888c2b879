/* Says which samples were taken while the CPU made its calls at full speed. All times are those of
 * g_get_monotonic_time(). */
#pragma once

#include <glib.h>

typedef enum {
  CS_SAMPLE_COUNTS,
  CS_SAMPLE_TOO_EARLY, /* and so were those before it */
  CS_SAMPLE_DISTURBED,
} CsSampleWorth;

typedef struct CsReadiness CsReadiness;

CsReadiness *cs_readiness_new(void);
void cs_readiness_free(CsReadiness *readiness);

/* Around each point, whether or not its samples are judged. Only if it may wait do any count as
 * disturbed. */
void cs_readiness_begin(CsReadiness *readiness, gboolean may_wait, gint64 now);
void cs_readiness_end(CsReadiness *readiness, gint64 now);

/* Straight after a sample that gave `seconds`, on the thread that took it. `span` is the time since
 * the sample before. */
CsSampleWorth cs_readiness_judge(CsReadiness *readiness, const char *operation, double seconds,
                                 gint64 now, GTimeSpan span);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsReadiness, cs_readiness_free)
