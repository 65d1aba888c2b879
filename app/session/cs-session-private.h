/* Shared by the files of the session. */
#pragma once

#include "cs-history.h"
#include "cs-reference.h"
#include "cs-session.h"
#include "cs-worker.h"

/* Work that no control interrupts. */
typedef enum {
  CS_ERRAND_NONE,
  CS_ERRAND_SURVEY,
  CS_ERRAND_CHECK,
} CsErrand;

struct _CsSession {
  GObject parent_instance;

  CsWorker *worker;
  CsRequest *request; /* the latest, until it finishes */
  guint epoch;
  double progress;
  gint64 answer_deadline; /* for the latest move of a control */
  gboolean is_paused;
  gboolean is_continuous;
  CsErrand errand;
  gboolean is_held;

  GArray *devices;
  GPtrArray *recordings; /* of CsSource: the built-in one, and then one for each file name */
  GPtrArray *file_names;
  CsSource *source;
  guint source_index;
  CsProvenance provenance;
  char *fallback_reason;
  char *loss;

  CsReading reading;
  CsValues answered;
  GArray *xs;
  GArray *stops[CS_MAX_PARAMS];
  GHashTable *kept_values; /* of the experiments that are not shown */
  CsHistory *history;

  GPtrArray *references;
  guint references_revision;
  guint n_kept; /* for naming them */
};

/* Replaces the request in hand. */
void cs_session_submit(CsSession *self, CsRequest *request);

/* Asks for what the controls show, unless something forbids it, and emits "changed". */
void cs_session_measure(CsSession *self, GTimeSpan quiet_delay);

/* Takes over the array, which may be NULL. */
void cs_session_take_saved_references(CsSession *self, GPtrArray *references);

/* cs-session-values.c */

/* On a recording, the nearest of the stops; otherwise the value itself. */
guint64 cs_session_snap(CsSession *self, const GArray *stops, guint64 value);
void cs_session_update_stops(CsSession *self);
void cs_session_update_xs(CsSession *self);
/* The current ones, those that it was left with, or its initial ones. */
CsValues cs_session_values_of(CsSession *self, const CsExperiment *experiment);
