/* A program's findings as someone looks at them: the remedies that are ticked, and the step that
 * is in sight. Any one thread may use it. */
#pragma once

#include "cs-gain.h"
#include "cs-trace-timeline.h"

/* The timelines, from top to bottom. Each but the recorded one may be missing. */
typedef enum {
  CS_STRIP_BEFORE,
  CS_STRIP_PROMISED, /* the earlier trace with the remedies of what is now fixed */
  CS_STRIP_RECORDED,
  CS_STRIP_PREDICTED, /* with the ticked remedies */
  CS_N_STRIPS,
} CsStrip;

/* It is then an edit of the strip before it. */
static inline gboolean
cs_strip_is_predicted(CsStrip strip)
{
  return strip == CS_STRIP_PROMISED || strip == CS_STRIP_PREDICTED;
}

typedef struct {
  CsDiagnosis *diagnosis;
  CsDiagnosis *before; /* an earlier trace, or NULL */
  CsGain *gain;        /* with that */
  CsTraceTimeline *timelines[CS_N_STRIPS];
  guint n_main; /* the first findings, which are the few that matter */

  guint8 *is_ticked; /* for each finding */
  guint n_ticked;
  CsRemedy ticked; /* all together */

  guint chosen;        /* the finding that is marked */
  guint step;          /* from 0 */
  guint step_before;   /* of the earlier trace */
  CsTimeRange range;   /* that is in sight, from the step's start */
  gboolean is_touched; /* for its owner to set, once someone has changed any of these */
} CsProgramView;

/* Takes its own references. It shows a typical step, and on its own ticks the best remedy. */
CsProgramView *cs_program_view_new(CsDiagnosis *diagnosis, CsDiagnosis *before);
CsProgramView *cs_program_view_ref(CsProgramView *shown);
void cs_program_view_unref(CsProgramView *shown);

/* Takes over what was ticked, chosen and in sight, if the other is of the same trace and touched.
 */
void cs_program_view_follow(CsProgramView *shown, const CsProgramView *other);

/* Whether its remedy shortens a step by a known time. */
static inline gboolean
cs_finding_can_be_ticked(const CsFinding *finding)
{
  return finding->step_seconds > 0;
}

void cs_program_view_tick(CsProgramView *shown, guint finding, gboolean is_ticked);

void cs_program_view_mark(CsProgramView *shown, guint finding);

/* The same, and it brings one of the finding's copies into sight, if none is. */
void cs_program_view_choose(CsProgramView *shown, guint finding);

/* The finding of a group's index, or CS_NONE. */
guint cs_program_view_find(const CsProgramView *shown, guint group);

void cs_program_view_show_step(CsProgramView *shown, guint step);

/* It keeps within the traces. */
void cs_program_view_zoom(CsProgramView *shown, CsTimeRange range);

/* The step that a strip shows, in the times of its own timeline. */
CsTimeRange cs_program_view_get_step(const CsProgramView *shown, CsStrip strip);

/* Which of its trace's timed steps that is, from 0. */
guint cs_program_view_get_step_index(const CsProgramView *shown, CsStrip strip);

/* The part of that step that the recorder took. A prediction has none. */
double cs_program_view_get_cost(const CsProgramView *shown, CsStrip strip);

/* Whether nothing but that step is in sight. */
gboolean cs_program_view_is_within_step(const CsProgramView *shown);

/* It follows the ticks. */
char *cs_program_view_write_headline(const CsProgramView *shown);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsProgramView, cs_program_view_unref)
