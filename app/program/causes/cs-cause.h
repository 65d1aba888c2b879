/* A cause of slow copies: how it is recognised, the edit that removes it, and the advice. Each is
 * one file, which cs-cause.c lists. */
#pragma once

#include "cs-cost-model.h"
#include "cs-remedy-code.h"

/* An edit of the graph, for one site in all processes and on all GPUs; or for several sites. */
typedef struct {
  CsCause cause;
  GPtrArray *groups;
  CsEdit *edit;
  guint n_sites;           /* at which it is a change of its own */
  double cost_seconds;     /* that is paid once, and taken off the saving */
  gboolean is_upper_bound; /* it saves at most so much */
  gboolean has_no_figure;  /* the edit is a guess, which only ranks it */
  const char *words;       /* in place of the cause's usual remedy and its code; or NULL */

  /* What its edit takes out of the timed events, and of all with the recorder's gaps. */
  double timed_seconds;
  double whole_seconds;

  /* One copy after it. The time is NAN where it leaves a copy as it is. */
  double bytes_after;
  double seconds_after;

  /* What it saves. */
  double seconds;
  double step_seconds;
  double share; /* of a step, or else of the whole run */
} CsRemedy;

typedef struct {
  const CsGroup *group;
  CsCause cause;
  const CsRemedy *remedy; /* NULL where none is advised */
  const CsRemedy *second; /* the next best; or NULL */
  const char *reason;     /* why there is no remedy, still to be translated */

  /* The remedy's saving where this is its first finding, and else 0. NAN where it is unknown, and
   * for a step outside the loop. */
  double seconds;
  double step_seconds;
  double share; /* which is never NAN */

  double half_seconds; /* that half the bytes would save in a step, where that is much; or 0 */
} CsFinding;

/* Its texts are still to be translated. All but the cause may be NULL. */
typedef struct {
  const char *cause;   /* a few words */
  const char *remedy;  /* a sentence without its full stop */
  const char *caution; /* a sentence */
  const CsRemedyCode *code;
} CsAdvice;

/* What a program is judged by. */
typedef struct {
  const CsProfile *profile;
  const CsCostModel *costs;
} CsEvidence;

typedef struct {
  const char *id; /* for files */

  /* Adds the group's changes, or returns FALSE where it lacks the cause's sign. */
  gboolean (*edit)(CsRemedy *remedy, const CsGroup *group, CsEvidence evidence);

  /* The words for each direction; allocations have the first. */
  CsAdvice advice[CS_COPY_OTHER];

  /* Adds translated sentences on what it costs or needs. May be NULL. */
  void (*qualify)(GString *text, const CsFinding *finding, CsEvidence evidence);

  gboolean spans_sites;
  double least_share; /* that it must save, where that is more than usual */
} CsCauseClass;

extern const CsCauseClass *const cs_causes[CS_N_CAUSES];

/* What several causes share */

/* Of the events before a copy. */
#define CS_MAX_SEARCHED 256

/* Whether a library moves its data on purpose. */
gboolean cs_group_is_offloaded(const CsGroup *group);

/* A new set of the sizes at which the group's uploads were compared in every byte with an earlier
 * upload, or else download, and never differed. */
GHashTable *cs_group_confirm_sizes(const CsGroup *group, gboolean came_down);

/* Takes out the host's work in so many seconds before the copy's call. */
void cs_edit_shorten_staging(CsEdit *edit, const CsGraph *graph, const CsCopy *copy,
                             double seconds);
