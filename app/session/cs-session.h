/* What a window shows and controls, without its widgets: the source, the experiment, the values of
 * the controls, and the results so far. It lives on the main thread and owns the worker.
 *
 * Signals:
 *   "reset"    the sources, the open source or the experiment changed; rebuild the controls
 *   "changed"  anything else did; it comes for every point, so only queue a redraw
 *   "opened"   a source has opened; it follows that source's "reset"
 *   "surveyed" a survey has all the figures that it can get */
#pragma once

#include "cs-reading.h"
#include "cs-reference.h"
#include "cs-source.h"

#include <glib-object.h>

#define CS_TYPE_SESSION (cs_session_get_type())
G_DECLARE_FINAL_TYPE(CsSession, cs_session, CS, SESSION, GObject)

typedef enum {
  CS_SESSION_OPENING,
  CS_SESSION_MEASURING,
  CS_SESSION_REPEATING, /* the curve is settled, and Continuous is on */
  CS_SESSION_SURVEYING,
  CS_SESSION_CHECKING,
  CS_SESSION_LOST, /* see cs_session_get_loss() */
  CS_SESSION_PAUSED,
  CS_SESSION_IDLE,
} CsSessionState;

/* Starts to look for GPUs, and measures on the first. Without one, it opens `recording`. */
CsSession *cs_session_new(const CsExperiment *experiment, CsSource *recording);

/* Call before the last unref, and nothing else after it. See cs_worker_finish(). */
gboolean cs_session_finish(CsSession *self);

/* The sources are the GPUs, as CsDeviceInfo, then the built-in recording, and then the files that
 * were opened. The GPUs are known once the search for them has ended. */
gboolean cs_session_has_sources(CsSession *self);
const GArray *cs_session_get_devices(CsSession *self);
const GPtrArray *cs_session_get_file_names(CsSession *self);
guint cs_session_get_source(CsSession *self);
void cs_session_set_source(CsSession *self, guint index);

/* Takes over a saved run, makes it the source, and shows `experiment` as it was saved. The run's
 * references, if it has any, replace those that some file holds. */
void cs_session_open_run(CsSession *self, const char *name, CsRun *run,
                         const CsExperiment *experiment);

/* What the open source holds, if it is a recording; otherwise NULL. */
const CsRun *cs_session_get_recording(CsSession *self);

/* Why the recording stands in for a GPU, or NULL if the user chose it or a GPU is open. */
const char *cs_session_get_fallback_reason(CsSession *self);

/* Why the open GPU can measure nothing more in this process, or NULL. Its figures stay. */
const char *cs_session_get_loss(CsSession *self);

/* Whether a GPU is open, and not lost. */
gboolean cs_session_can_measure(CsSession *self);

/* Each experiment keeps its own values. */
void cs_session_set_experiment(CsSession *self, const CsExperiment *experiment);

/* On a recording the value snaps to the nearest that it holds. */
void cs_session_set_value(CsSession *self, guint param, guint64 value);

/* Most points take less time than a frame. Just after a control has moved, this waits a few
 * milliseconds for the first, so that it is painted together with the move. */
void cs_session_await_answer(CsSession *self);

/* Where the parameter's control can stop, until the next "reset". */
const GArray *cs_session_get_stops(CsSession *self, guint param);

void cs_session_set_counts_traffic(CsSession *self, gboolean counts_traffic);
void cs_session_set_paused(CsSession *self, gboolean is_paused);
void cs_session_set_continuous(CsSession *self, gboolean is_continuous);

/* A slider that is held will soon move again, so large host copies wait longer. */
void cs_session_set_held(CsSession *self, gboolean is_held);

/* Forgets every result, and resumes if paused. It does nothing once the GPU is lost. */
void cs_session_measure_again(CsSession *self);

/* Measures a list of experiments, which ends with NULL, each at its own values. No control
 * interrupts it, though forgetting the results ends it. A source must be open. */
void cs_session_start_survey(CsSession *self, const CsExperiment *const *experiments);
void cs_session_cancel_survey(CsSession *self);

/* The same for a check, whose facts then go into the reading's provenance. It does not start during
 * a survey or another check, or without a GPU that can measure. */
void cs_session_start_check(CsSession *self);
void cs_session_cancel_check(CsSession *self);

CsSessionState cs_session_get_state(CsSession *self);
double cs_session_get_progress(CsSession *self);

/* At the controls' values. Valid until the session next changes. */
const CsReading *cs_session_get_reading(CsSession *self);

/* The same at the latest values that all readouts have answers for. During a drag the controls are
 * always a step ahead of the GPU, and this is what keeps the readouts moving. */
CsReading cs_session_get_answered_reading(CsSession *self);

/* A reading of each experiment in a list, as from cs_readings_new(), less those that an open
 * recording lacks. They are valid until the session next changes. */
GArray *cs_session_read(CsSession *self, const CsExperiment *const *experiments);

/* These two make new runs, and need an open source. */

/* The curves that are on screen. */
CsRun *cs_session_copy_curves(CsSession *self);
/* All that was measured, or all of the recording, with the references and the current values. */
CsRun *cs_session_copy_all(CsSession *self);

/* The references are those of the reading. Adding takes one over. */
void cs_session_add_reference(CsSession *self, CsReference *reference);
void cs_session_remove_reference(CsSession *self, CsReference *reference);
void cs_session_rename_reference(CsSession *self, CsReference *reference, const char *name);
void cs_session_hide_reference(CsSession *self, CsReference *reference, gboolean is_hidden);

/* It grows whenever one is added or removed. */
guint cs_session_get_references_revision(CsSession *self);

/* Freezes the curves that are on screen as a reference, which is unsaved until it is marked so. */
void cs_session_keep_reference(CsSession *self);
gboolean cs_session_has_unsaved_references(CsSession *self);
void cs_session_mark_saved(CsSession *self);
