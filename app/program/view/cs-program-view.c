#include "cs-program-view.h"

#include "cs-units.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_MAIN 3
#define LEAST_ZOOM_SECONDS 2e-6

/* Steps */

guint
cs_program_view_get_step_index(const CsProgramView *shown, CsStrip strip)
{
  return strip < CS_STRIP_RECORDED ? shown->step_before : shown->step;
}

CsTimeRange
cs_program_view_get_step(const CsProgramView *shown, CsStrip strip)
{
  const CsTraceTimeline *timeline = shown->timelines[strip];
  guint step = cs_program_view_get_step_index(shown, strip);
  double start = timeline->step_starts[step];

  return (CsTimeRange){start, start + cs_trace_timeline_measure_step(timeline, step)};
}

double
cs_program_view_get_cost(const CsProgramView *shown, CsStrip strip)
{
  const CsSteps *steps = shown->timelines[strip]->profile->steps;
  guint step = cs_program_view_get_step_index(shown, strip);

  return strip == CS_STRIP_BEFORE || strip == CS_STRIP_RECORDED
             ? steps->recorded_seconds[step] - steps->baseline_seconds[step]
             : 0;
}

static double
measure_longest_step(const CsProgramView *shown)
{
  double seconds = 1e-9;

  for (CsStrip strip = 0; strip < CS_N_STRIPS; strip++) {
    CsTimeRange step =
        shown->timelines[strip] ? cs_program_view_get_step(shown, strip) : (CsTimeRange){0};

    seconds = MAX(seconds, step.end - step.start);
  }
  return seconds;
}

gboolean
cs_program_view_is_within_step(const CsProgramView *shown)
{
  return shown->range.start >= 0 && shown->range.end <= measure_longest_step(shown) * (1 + 1e-9);
}

void
cs_program_view_show_step(CsProgramView *shown, guint step)
{
  shown->step = MIN(step, shown->diagnosis->profile->steps->count - 1);
  shown->range = (CsTimeRange){0, measure_longest_step(shown)};
}

void
cs_program_view_zoom(CsProgramView *shown, CsTimeRange range)
{
  CsTimeRange whole = {0, LEAST_ZOOM_SECONDS};

  for (CsStrip strip = 0; strip < CS_N_STRIPS; strip++) {
    if (!shown->timelines[strip])
      continue;

    double origin = cs_program_view_get_step(shown, strip).start;
    whole = (CsTimeRange){MIN(whole.start, -origin),
                          MAX(whole.end, shown->timelines[strip]->seconds - origin)};
  }

  double length = CLAMP(range.end - range.start, LEAST_ZOOM_SECONDS, whole.end - whole.start);
  double start = MAX(MIN(range.start, whole.end - length), whole.start);
  shown->range = (CsTimeRange){start, start + length};
}

/* The one that is nearest to the median, both as it was and as it would be. */
static guint
find_typical_step(const CsTraceTimeline *recorded, const CsTraceTimeline *edited, double saving)
{
  const CsSteps *steps = recorded->profile->steps;
  double least = INFINITY;
  guint typical = 0;

  for (guint i = steps->n_warming; i < steps->count; i++) {
    double distance =
        fabs(steps->recorded_seconds[i] - steps->timed_seconds) +
        (edited ? fabs(cs_trace_timeline_measure_step(edited, i) - steps->seconds + saving) : 0);

    typical = distance < least ? i : typical;
    least = MIN(least, distance);
  }
  return typical;
}

/* Findings */

static void
mark(CsProgramView *shown, CsStrip strip)
{
  if (shown->timelines[strip] && shown->chosen < shown->diagnosis->findings->len)
    cs_trace_timeline_mark(shown->timelines[strip],
                           cs_diagnosis_at(shown->diagnosis, shown->chosen)->group);
}

static void
predict(CsProgramView *shown)
{
  const CsDiagnosis *diagnosis = shown->diagnosis;
  g_autoptr(CsEdit) edit = cs_edit_new();
  CsRemedy *all = &shown->ticked;

  *all = (CsRemedy){.edit = edit};
  shown->n_ticked = 0;
  for (guint i = 0; i < diagnosis->findings->len; i++) {
    if (shown->is_ticked[i])
      cs_remedy_join(all, cs_diagnosis_at(diagnosis, i)->remedy);
    shown->n_ticked += shown->is_ticked[i];
  }
  all->edit = NULL;
  g_clear_pointer(&shown->timelines[CS_STRIP_PREDICTED], cs_trace_timeline_free);
  if (shown->n_ticked == 0)
    return;

  g_autofree double *times = cs_graph_make_schedule(diagnosis->profile->graph, edit);
  cs_remedy_measure(all, diagnosis->profile, times);
  shown->timelines[CS_STRIP_PREDICTED] = cs_trace_timeline_new(diagnosis->profile, times);
  mark(shown, CS_STRIP_PREDICTED);
}

void
cs_program_view_tick(CsProgramView *shown, guint finding, gboolean is_ticked)
{
  g_return_if_fail(cs_finding_can_be_ticked(cs_diagnosis_at(shown->diagnosis, finding)));

  shown->is_ticked[finding] = is_ticked;
  predict(shown);
}

/* Start-up and the ending are shown whole. */
static void
reveal(CsProgramView *shown, const CsGroup *group)
{
  const CsTraceTimeline *timeline = shown->timelines[CS_STRIP_RECORDED];
  const CsSteps *steps = timeline->profile->steps;
  double origin = cs_program_view_get_step(shown, CS_STRIP_RECORDED).start;
  const CsCopy *nearest = cs_group_copy(group, 0);

  for (guint i = 0; i < group->indices->len; i++) {
    const CsCopy *copy = cs_group_copy(group, i);

    if (copy->end >= origin + shown->range.start && copy->start <= origin + shown->range.end)
      return;
    nearest = fabs(copy->start - origin) < fabs(nearest->start - origin) ? copy : nearest;
  }
  if (nearest->step == 0)
    cs_program_view_zoom(shown, (CsTimeRange){-origin, steps->start - origin});
  else if (nearest->step > steps->count)
    cs_program_view_zoom(shown, (CsTimeRange){steps->end - origin, timeline->seconds - origin});
  else
    cs_program_view_show_step(shown, nearest->step - 1);
}

void
cs_program_view_mark(CsProgramView *shown, guint finding)
{
  shown->chosen = finding;
  mark(shown, CS_STRIP_RECORDED);
  mark(shown, CS_STRIP_PREDICTED);
}

void
cs_program_view_choose(CsProgramView *shown, guint finding)
{
  cs_program_view_mark(shown, finding);
  reveal(shown, cs_diagnosis_at(shown->diagnosis, finding)->group);
}

guint
cs_program_view_find(const CsProgramView *shown, guint group)
{
  const CsGroup *groups = (const CsGroup *)shown->diagnosis->profile->groups->data;

  for (guint i = 0; i < shown->diagnosis->findings->len; i++)
    if (cs_diagnosis_at(shown->diagnosis, i)->group - groups == group)
      return i;
  return CS_NONE;
}

char *
cs_program_view_write_headline(const CsProgramView *shown)
{
  const CsSteps *steps = shown->diagnosis->profile->steps;
  g_autoptr(CsTexts) t = cs_texts_new();

  if (shown->gain && shown->n_ticked == 0)
    return g_strdup(shown->gain->headline);
  if (shown->n_ticked == 0 || (shown->n_ticked == 1 && shown->is_ticked[0]))
    return g_strdup(shown->diagnosis->headline);

  GString *text = g_string_new(NULL);
  cs_add_sentence(text, steps->has_loop ? _("A step takes %s.") : _("The run takes %s."),
                  cs_keep(t, cs_format_seconds(steps->seconds)));
  cs_add_sentence(text,
                  shown->ticked.is_upper_bound ? _("What is ticked makes it %s at best.")
                                               : _("What is ticked makes it roughly %s."),
                  cs_keep(t, cs_format_seconds(steps->seconds - shown->ticked.step_seconds)));
  return g_string_free(text, FALSE);
}

/* The object */

/* One without a remedy only says why there is none at all. */
static gboolean
is_main(const CsDiagnosis *diagnosis, guint index)
{
  const CsFinding *finding = cs_diagnosis_at(diagnosis, index);

  return finding->group->phase == CS_PHASE_LOOP && (finding->remedy || index == 0) &&
         cs_finding_matters(finding, diagnosis->profile);
}

static void
compare(CsProgramView *shown, CsDiagnosis *before)
{
  CsTraceTimeline **timelines = shown->timelines;

  shown->before = cs_diagnosis_ref(before);
  shown->gain = cs_gain_new(before, shown->diagnosis);
  timelines[CS_STRIP_BEFORE] = cs_trace_timeline_new(before->profile, NULL);
  if (shown->gain->promised_step_seconds > 0) {
    g_autofree double *times = cs_graph_make_schedule(before->profile->graph, shown->gain->promise);

    timelines[CS_STRIP_PROMISED] = cs_trace_timeline_new(before->profile, times);
  }
  shown->step_before = find_typical_step(timelines[CS_STRIP_BEFORE], timelines[CS_STRIP_PROMISED],
                                         shown->gain->promised_step_seconds);
}

CsProgramView *
cs_program_view_new(CsDiagnosis *diagnosis, CsDiagnosis *before)
{
  CsProgramView *shown = g_atomic_rc_box_new(CsProgramView);
  const GArray *findings = diagnosis->findings;

  *shown = (CsProgramView){cs_diagnosis_ref(diagnosis),
                           .timelines[CS_STRIP_RECORDED] =
                               cs_trace_timeline_new(diagnosis->profile, NULL),
                           .is_ticked = g_new0(guint8, findings->len + 1)};
  while (shown->n_main < MIN(findings->len, MAX_MAIN) && is_main(diagnosis, shown->n_main))
    shown->n_main++;
  if (before)
    compare(shown, before);
  else if (shown->n_main > 0 && cs_finding_can_be_ticked(cs_diagnosis_at(diagnosis, 0)))
    cs_program_view_tick(shown, 0, TRUE);
  cs_program_view_show_step(shown, find_typical_step(shown->timelines[CS_STRIP_RECORDED],
                                                     shown->timelines[CS_STRIP_PREDICTED],
                                                     shown->ticked.step_seconds));
  if (shown->n_main > 0)
    cs_program_view_choose(shown, 0);
  else
    shown->chosen = CS_NONE;
  return shown;
}

void
cs_program_view_follow(CsProgramView *shown, const CsProgramView *other)
{
  const CsDiagnosis *diagnosis = shown->diagnosis;
  const CsGroup *groups = (const CsGroup *)diagnosis->profile->groups->data;

  if (diagnosis->profile != other->diagnosis->profile || !shown->before != !other->before ||
      !other->is_touched)
    return;
  memset(shown->is_ticked, 0, diagnosis->findings->len);
  for (guint i = 0; i < other->diagnosis->findings->len; i++) {
    guint own =
        other->is_ticked[i] || i == other->chosen
            ? cs_program_view_find(shown, cs_diagnosis_at(other->diagnosis, i)->group - groups)
            : CS_NONE;

    if (own == CS_NONE)
      continue;
    shown->is_ticked[own] =
        other->is_ticked[i] && cs_finding_can_be_ticked(cs_diagnosis_at(diagnosis, own));
    shown->chosen = i == other->chosen ? own : shown->chosen;
  }
  predict(shown);
  mark(shown, CS_STRIP_RECORDED);
  shown->step = other->step;
  shown->range = other->range;
  shown->is_touched = TRUE;
}

CsProgramView *
cs_program_view_ref(CsProgramView *shown)
{
  return g_atomic_rc_box_acquire(shown);
}

static void
clear_view(gpointer data)
{
  CsProgramView *shown = data;

  for (CsStrip strip = 0; strip < CS_N_STRIPS; strip++)
    g_clear_pointer(&shown->timelines[strip], cs_trace_timeline_free);
  g_clear_pointer(&shown->gain, cs_gain_free);
  g_clear_pointer(&shown->before, cs_diagnosis_unref);
  cs_diagnosis_unref(shown->diagnosis);
  g_free(shown->is_ticked);
}

void
cs_program_view_unref(CsProgramView *shown)
{
  g_atomic_rc_box_release_full(shown, clear_view);
}
