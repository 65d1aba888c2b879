/* The work on one source at a time, and its results. It lives on the main thread and owns the
 * worker.
 *
 * Signals:
 *   "listed"   (GArray *devices, GError *error) the search for GPUs has ended; either is NULL
 *   "opened"   (GError *error) a source has opened, or has failed to
 *   "batch-done" a batch has all the figures that it can get
 *   "changed"  anything did; it comes for every point, so only queue a redraw */
#pragma once

#include "cs-reading.h"
#include "cs-source.h"

#include <glib-object.h>

#define CS_TYPE_LAB (cs_lab_get_type())
G_DECLARE_FINAL_TYPE(CsLab, cs_lab, CS, LAB, GObject)

typedef enum {
  CS_LAB_OPENING,
  CS_LAB_MEASURING,
  CS_LAB_REPEATING, /* the curve is settled, and Continuous is on */
  CS_LAB_BATCH,
  CS_LAB_CHECKING,
  CS_LAB_LOST, /* see cs_lab_get_loss() */
  CS_LAB_YIELDING,
  CS_LAB_PAUSED,
  CS_LAB_IDLE,
} CsLabState;

/* Starts to look for GPUs. */
CsLab *cs_lab_new(void);

/* Call before the last unref, and nothing else after it. See cs_worker_finish(). */
gboolean cs_lab_finish(CsLab *self);

/* Forgets every result, and resumes if paused. */
void cs_lab_open(CsLab *self, CsSource *source);

/* Keeps the curves of this reading measured, whenever nothing forbids it. `has_moved` says that a
 * control may move again. */
void cs_lab_follow(CsLab *self, const CsReading *reading, gboolean has_moved);

/* Most points take less time than a frame. Just after a control has moved, this waits a few
 * milliseconds for the first, so that it is painted together with the move. */
void cs_lab_await_answer(CsLab *self);

/* The latest values that all leading series have answers for. During a drag the controls are always
 * a step ahead of the GPU, and this is what keeps the answer moving. For an experiment that
 * it does not follow yet, they are the reading's own. */
CsValues cs_lab_get_answered(CsLab *self, const CsReading *reading);

void cs_lab_set_paused(CsLab *self, gboolean is_paused);
void cs_lab_set_continuous(CsLab *self, gboolean is_continuous);

/* Leaves the GPU to another program. What is asked for meanwhile waits. */
void cs_lab_set_yielding(CsLab *self, gboolean is_yielding);

/* A slider that is held will soon move again, so large host copies wait longer. */
void cs_lab_set_held(CsLab *self, gboolean is_held);

/* Forgets every result, and resumes if paused. It does nothing once the GPU is lost. */
void cs_lab_measure_again(CsLab *self);

/* Tasks. No control interrupts them, though forgetting the results ends them. */

/* Measures an array of CsReading. A source must be open. */
void cs_lab_start_batch(CsLab *self, const GArray *readings);

/* The same for the planned rows of a run. */
void cs_lab_start_plan(CsLab *self, const CsRun *plan);

/* Its facts go into the provenance. It does not start during another task, or without a GPU that
 * can measure. */
void cs_lab_start_check(CsLab *self);

/* Does nothing unless the lab is in that state. */
void cs_lab_cancel(CsLab *self, CsLabState task);

CsLabState cs_lab_get_state(CsLab *self);
double cs_lab_get_progress(CsLab *self);

/* NULL until a source is open; the second also unless that is a saved run. */
const CsProvenance *cs_lab_get_provenance(CsLab *self);
const CsRun *cs_lab_get_saved_run(CsLab *self);

/* That of the source, if it is a GPU elsewhere. */
CsConnection *cs_lab_get_connection(CsLab *self);

/* The same table for as long as the lab lives. */
CsResults *cs_lab_get_results(CsLab *self);

/* Why the open GPU can measure nothing more in this process, or NULL. Its figures stay. */
const char *cs_lab_get_loss(CsLab *self);

/* Whether a GPU is open, and not lost. */
gboolean cs_lab_can_measure(CsLab *self);

/* A new run of all that was measured, or all of the saved run. A source must be open. */
CsRun *cs_lab_copy_all(CsLab *self);
