/* Points with what a file says about them: their experiment, series and settings, by name.
 * A reference is a run with a name that is drawn beside another: frozen curves, a saved run, or
 * another tool's output. */
#pragma once

#include "cs-experiment.h"
#include "cs-point.h"
#include "cs-provenance.h"
#include "cs-saved-view.h"

typedef struct {
  const char *name;   /* NULL ends the list */
  const char *choice; /* NULL for a number */
  guint64 number;
} CsSetting;

/* Its strings are static or belong to its run. */
typedef struct {
  const char *experiment;
  const char *series;
  CsSetting settings[CS_MAX_PARAMS]; /* only those that make a difference to the series */
  const char *part_ids[CS_MAX_PARTS];
  CsCase key;
  CsPoint *point; /* owned; NULL while the row is only planned */
} CsRow;

typedef struct CsRun {
  char *name; /* may be NULL unless it is a reference */
  CsProvenance provenance;
  GArray *rows; /* of CsRow */
  GStringChunk *strings;
  CsRow focus; /* the experiment and settings that were on screen, if `experiment` is set */
  GPtrArray *references; /* of CsRun, which have none of their own; may be NULL */
  GHashTable *by_series; /* for cs_run_find_series() */
  GPtrArray *notes;      /* sentences on what an import left out or doubts */
  GArray *views;         /* of CsSavedView */
  gboolean is_hidden;
  gboolean is_unsaved;  /* no file holds its figures */
  gboolean is_attached; /* it was read as a reference of another run in its file */
} CsRun;

CsRun *cs_run_new(void);
/* Without its references. */
CsRun *cs_run_copy(const CsRun *run);
void cs_run_free(CsRun *run);
/* Returns the run. */
CsRun *cs_run_set_name(CsRun *run, const char *name);

/* An array that frees its runs. */
GPtrArray *cs_runs_new(void);

static inline CsRun *
cs_runs_at(const GPtrArray *runs, guint index)
{
  return runs->pdata[index];
}

static inline gboolean
cs_run_is_trace(const CsRun *run)
{
  return run->provenance.tool >= CS_TOOL_NSYS;
}

static inline CsRow *
cs_run_row(const CsRun *run, guint index)
{
  return &g_array_index(run->rows, CsRow, index);
}

/* A planned row. */
CsRow cs_row_make(const CsExperiment *experiment, guint series, const CsValues *values);

/* A row of no series, with every setting, for a run's `focus`. */
CsRow cs_row_make_focus(const CsExperiment *experiment, const CsValues *values);

/* `replace` also gets those that are NULL. */
void cs_row_replace_strings(CsRow *row, const char *(*replace)(const char *, gpointer),
                            gpointer data);

const CsSetting *cs_row_find_setting(const CsRow *row, const char *name);

/* Where a row lies on the experiment's x axis, or 0 if its size is unknown. */
double cs_row_position(const CsRow *row, const CsExperiment *experiment);

/* A new string that two rows share only if they are the same case of the same series, given that
 * it has this timing. */
char *cs_row_identify(const CsRow *row, CsTiming timing);

/* Changes those of `values` that the row has an allowed value for. */
void cs_row_read_values(const CsRow *row, const CsExperiment *experiment, CsValues *values);

/* The borrowed rows of a series, or NULL. The first call builds an index, so the rows must not
 * change after it, and one thread must make all the calls. */
const GPtrArray *cs_run_find_series(const CsRun *run, const char *experiment, const char *series);

/* A new array of the names of its series that the experiment lacks, as in a table of the user's
 * own. The names are the run's. */
GPtrArray *cs_run_list_extra_series(const CsRun *run, const CsExperiment *experiment);

gboolean cs_run_has_values(const CsRun *run);
gboolean cs_run_has_experiment(const CsRun *run, const CsExperiment *experiment);

/* The mask of the experiment's series that it has rows of. */
guint cs_run_held_series(const CsRun *run, const CsExperiment *experiment);

/* Of all the samples of all its points. */
double cs_run_total_seconds(const CsRun *run);

/* Gives the planned rows their points, and drops those that have none. */
void cs_run_fill(CsRun *run, CsResults *results);

/* A new table of its points. */
CsResults *cs_run_to_results(const CsRun *run);

/* The allowed values of a parameter for which the run has points: ascending, and possibly none. */
GArray *cs_run_collect_values(const CsRun *run, const CsExperiment *experiment, guint param);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsRun, cs_run_free)
