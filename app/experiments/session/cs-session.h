/* What a window shows, without its widgets: which source, which experiment, and the values of its
 * controls. Its lab does the measuring.
 *
 * Signals:
 *   "reset"    the sources, the open source or the experiment changed; rebuild the controls
 *   "changed"  anything did, here, in the lab or among the references */
#pragma once

#include "cs-fleet.h"
#include "cs-lab.h"
#include "cs-reference-list.h"
#include "cs-source-item.h"

#define CS_TYPE_SESSION (cs_session_get_type())
G_DECLARE_FINAL_TYPE(CsSession, cs_session, CS, SESSION, GObject)

/* Measures on the first GPU. Without one, it opens `saved_run`. Finish its lab before the last
 * unref. */
CsSession *cs_session_new(const CsExperiment *experiment, CsSource *saved_run);

CsLab *cs_session_get_lab(CsSession *self);
CsReferenceList *cs_session_get_references(CsSession *self);

/* Of CsSourceItem: the GPUs once they are found, the built-in results, and then the opened
 * files and the GPUs of a connection. */
GListModel *cs_session_get_sources(CsSession *self);

/* NULL until the search for GPUs has ended or a file is opened. */
CsSourceItem *cs_session_get_source(CsSession *self);
void cs_session_set_source(CsSession *self, CsSourceItem *source);

/* Lists the GPUs of a connection that is ready, in place of any earlier one's, and opens the first.
 * After the same command as before, it opens the one that was in use. */
void cs_session_connect(CsSession *self, CsConnection *connection);

/* The latest, even if it has ended or another source is open; or NULL. */
CsConnection *cs_session_get_connection(CsSession *self);

/* Many checks that were opened together, or NULL. They stay until a source is chosen. */
void cs_session_set_fleet(CsSession *self, CsFleet *fleet);
CsFleet *cs_session_get_fleet(CsSession *self);

/* Why the built-in results stand in for a GPU, or NULL if they were chosen or a GPU is open. */
const char *cs_session_get_fallback_reason(CsSession *self);

/* Takes over a saved run, makes it the source, and shows `experiment` as it was saved. The run's
 * references, if it has any, replace those that some file holds. */
void cs_session_open_run(CsSession *self, const char *name, CsRun *run,
                         const CsExperiment *experiment);

/* Each experiment keeps its own values. */
void cs_session_set_experiment(CsSession *self, const CsExperiment *experiment);

/* The same with new values, which snap as below. */
void cs_session_show(CsSession *self, const CsExperiment *experiment, CsValues values);

/* On a saved run the value snaps to the nearest that it holds. */
void cs_session_set_value(CsSession *self, guint param, guint64 value);

/* Where the parameter's control can stop, until the next "reset". */
const GArray *cs_session_get_stops(CsSession *self, guint param);

/* Empties an array of CsRun into the references, and shows the first: in `experiment` unless the
 * current one has it, and for the user's own numbers at their size. */
void cs_session_add_references(CsSession *self, GPtrArray *references,
                               const CsExperiment *experiment);

/* The values of x that playing goes through, as a new array. */
GArray *cs_session_list_steps(CsSession *self);

void cs_session_set_counts_traffic(CsSession *self, gboolean counts_traffic);

/* How an experiment is drawn: at first, briefly. The view lives as long as the session. Whoever
 * changes it in place draws it anew, and setting it emits "changed". */
CsView *cs_session_get_view(CsSession *self, const CsExperiment *experiment);
void cs_session_set_view(CsSession *self, const CsExperiment *experiment, const CsView *view);

/* The shown view is the current experiment's, or while comparing one of its own, which is not
 * saved. */
void cs_session_set_comparing(CsSession *self, gboolean is_comparing);
CsView *cs_session_get_shown_view(CsSession *self);

/* At the controls' values. What it points to is valid until the session next changes. */
const CsReading *cs_session_get_reading(CsSession *self);

/* The same at the values of cs_lab_get_answered(). */
CsReading cs_session_get_answered_reading(CsSession *self);

/* A reading of each experiment in a list, as from cs_readings_new(), less those that an open
 * saved run lacks. They are valid until the session next changes. */
GArray *cs_session_read(CsSession *self, const CsExperiment *const *experiments);

/* These two make new runs, and need an open source. */

/* The curves that are on screen. */
CsRun *cs_session_copy_curves(CsSession *self);
/* All the lab's figures, with the references, the current values and the views. */
CsRun *cs_session_copy_all(CsSession *self);
