/* Works through one request on the worker thread. Private to the worker. */
#pragma once

#include "cs-request.h"

typedef struct {
  CsRequest *request;
  GHashTable *progress; /* from cs_job_progress_new(), kept by the worker for an epoch */
  /* Whether all work should end now, focus or not. */
  gboolean (*is_stopped)(gpointer data);
  /* Sleeps until a monotonic time, or until the request is cancelled. */
  void (*sleep_until)(gint64 time, gpointer data);
  /* Takes over a point, or NULL when only the finished share of the request has moved. */
  void (*deliver)(CsPoint *point, double fraction, gpointer data);
  gpointer data;
} CsJob;

/* How far each case has got. */
GHashTable *cs_job_progress_new(void);

/* The request's source must be open. */
void cs_job_run(const CsJob *job);

/* The same for a check. Returns new facts, or NULL if it was cancelled or the source has none to
 * gather. */
CsHealth *cs_job_check(const CsJob *job);
