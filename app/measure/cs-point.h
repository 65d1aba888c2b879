/* The answer to one case. A point never changes once it is shared, so any thread may hold it. */
#pragma once

#include "cs-case.h"
#include "cs-stats.h"

typedef enum {
  CS_POINT_OK,
  CS_POINT_GAP,    /* it cannot be had here: too large, unsupported, or not recorded */
  CS_POINT_FAILED, /* CUDA or the verification failed */
  CS_N_POINT_STATES,
} CsPointState;

/* Indexed by CsPointState and ended by NULL. */
extern const char *const cs_point_state_ids[];

typedef struct {
  CsCase key;
  CsPointState state;
  gboolean is_absent; /* a gap only in that a saved run does not hold it */
  CsTiming timing;    /* as taken, which may differ from key.timing */
  guint samples;      /* 0 unless the state is OK, and where another tool does not say */
  CsQuartiles seconds;
  double parts[CS_MAX_PARTS]; /* medians */
  GArray *timeline;           /* of CsInterval: what happened when, in one run; or NULL */
  char *note;    /* why it is missing or doubtful, in fixed English for files; or NULL */
  char *message; /* the same in full and translated, where it was measured by this process */

  /* Only in what other tools report. */
  double sizeless_bytes_per_second; /* where the size is unknown, and so the times are all 0 */
  double total_seconds;             /* of all the copies of a trace that the point stands for */
} CsPoint;

CsPoint *cs_point_new(const CsCase *key);
CsPoint *cs_point_new_from_samples(const CsCase *key, const CsSample *samples, guint count);
CsPoint *cs_point_new_from_error(const CsCase *key, const GError *error);
CsPoint *cs_point_ref(CsPoint *point);
void cs_point_unref(CsPoint *point);

/* FALSE for NULL too. */
gboolean cs_point_has_value(const CsPoint *point);

/* Whether figures from a file are in order, and near enough that rates and axes stay finite. */
gboolean cs_point_is_plausible(const CsPoint *point);

/* Of the payload, counted once, whether or not the size is known. The point has a value. */
double cs_point_rate(const CsPoint *point);

/* The time of all its samples together. */
double cs_point_total_seconds(const CsPoint *point);

/* One phase's share of all the phases. */
double cs_point_part_share(const CsPoint *point, guint part);

/* The index of the phase that takes longest. */
guint cs_point_longest_part(const CsPoint *point);

/* When the last interval of its timeline ends, or 0 without one. */
double cs_point_timeline_seconds(const CsPoint *point);

/* The message, or else the translated note, or NULL. */
const char *cs_point_explain(const CsPoint *point);

/* Whether two points differ by more than their noise: apart in their quartiles, and by 2%, or by
 * 25% where one has too few samples for quartiles. */
gboolean cs_points_differ(const CsPoint *a, const CsPoint *b);

/* Whether their medians are within those 2%. Noisy points may neither differ nor tie. */
gboolean cs_points_tie(const CsPoint *a, const CsPoint *b);

/* A translated phrase, such as "per call". */
const char *cs_timing_describe(CsTiming timing);

/* Points by their cases. */
typedef GHashTable CsResults;

CsResults *cs_results_new(void);
void cs_results_add(CsResults *results, CsPoint *point); /* takes its own reference */
CsPoint *cs_results_find(CsResults *results, const CsCase *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsPoint, cs_point_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsResults, g_hash_table_unref)
