#include "cs-own-numbers.h"

#include "cs-gpu-specs.h"
#include "cs-units.h"
#include "cs-verdict-pasted.h"

#include <glib/gi18n.h>
#include <math.h>

/* A time within this factor of the curve is normal. Pageable copies also depend on the CPU. */
#define TOLERANCE 1.3
#define PAGEABLE_TOLERANCE 1.6

/* N is at a table's sizes while it is within this factor of them. */
#define REACH 1.5

/* Of a copy's time. */
#define NOTABLE_OVERHEAD 0.25

/* From the best to the worst. */
typedef enum {
  UNJUDGED,
  NORMAL,
  FAST,
  SLOW,
  IMPOSSIBLE
} Grade;

typedef struct {
  Grade grade;
  guint series;   /* the curve that it is nearest to, of those that it can be on */
  double seconds; /* of that curve, at its size */
} Judgement;

/* The reading's curves, each as points that ascend by size. */
typedef struct {
  const CsReading *reading;
  GArray *points[CS_MAX_SERIES];
} Curves;

static Curves
make_curves(const CsReading *reading)
{
  Curves curves = {reading};

  for (guint i = 0; i < cs_experiment_count_series(reading->experiment); i++)
    curves.points[i] = cs_reading_list_points(reading, i);
  return curves;
}

static void
clear_curves(Curves *curves)
{
  for (guint i = 0; i < CS_MAX_SERIES; i++)
    g_clear_pointer(&curves->points[i], g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Curves, clear_curves)

/* Whether the series makes the row's copy with this memory, of which NONE is any. Data that was
 * just written has an operation whose name goes on. */
static gboolean
is_like(const CsSeries *series, const CsRow *row, CsHostMemory memory)
{
  return series->role != CS_ROLE_NONE && !g_str_equal(row->key.operation, "copy") &&
         g_str_has_prefix(series->base.operation, row->key.operation) &&
         (memory == CS_MEMORY_NONE || memory == series->base.memory);
}

static gboolean
is_impossible(const CsReading *reading, const CsRow *row, guint series)
{
  gboolean fits_l2 = reading->experiment->series[series].role == CS_ROLE_D2D &&
                     row->key.bytes_moved <= reading->provenance->device.l2_bytes;

  return !fits_l2 && cs_point_rate(row->point) > cs_reading_peak(reading, series);
}

static Judgement
judge_as(const Curves *curves, const CsRow *row, CsHostMemory memory)
{
  const CsExperiment *experiment = curves->reading->experiment;
  Judgement nearest = {UNJUDGED};
  double least = INFINITY;

  for (guint i = 0; cs_point_has_value(row->point) && row->key.bytes > 0 && curves->points[i];
       i++) {
    const GArray *points = curves->points[i];

    if (!is_like(&experiment->series[i], row, memory) || points->len == 0 ||
        (double)row->key.bytes * REACH < g_array_index(points, CsFitPoint, 0).bytes)
      continue;

    double seconds =
        cs_fit_interpolate((const CsFitPoint *)points->data, points->len, (double)row->key.bytes);
    double away = fabs(log(row->point->seconds.median / seconds));
    double tolerance =
        experiment->series[i].base.memory == CS_MEMORY_PAGEABLE ? PAGEABLE_TOLERANCE : TOLERANCE;
    if (away >= least)
      continue;
    least = away;
    nearest = (Judgement){is_impossible(curves->reading, row, i) ? IMPOSSIBLE
                          : away <= log(tolerance)               ? NORMAL
                          : row->point->seconds.median > seconds ? SLOW
                                                                 : FAST,
                          i, seconds};
  }
  return nearest;
}

static Grade
grade(const Curves *curves, const CsRow *row)
{
  return judge_as(curves, row, row->key.memory).grade;
}

/* The least normal of the rows nearest to a size, or of all for 0. */
static const CsRow *
find_row(const Curves *curves, const CsRun *table, double bytes)
{
  const CsRow *found = NULL;
  Grade worst = UNJUDGED;
  double least = INFINITY;

  for (guint i = 0; i < table->rows->len; i++) {
    const CsRow *row = cs_run_row(table, i);
    double away = bytes > 0 ? fabs(log((double)row->key.bytes / bytes)) : 0;
    Grade own = away <= least ? grade(curves, row) : UNJUDGED;

    if (own > (away < least ? UNJUDGED : worst)) {
      found = row;
      worst = own;
      least = away;
    }
  }
  return found;
}

/* Sizes past the curves count as their ends. */
static gboolean
reaches(const CsReading *reading, const CsRun *table, double bytes)
{
  const GArray *xs = reading->xs;
  gboolean has_smaller = cs_reading_x(reading) >= cs_numbers_at(xs, xs->len - 1);
  gboolean has_larger = FALSE;

  for (guint i = 0; i < table->rows->len; i++) {
    has_smaller |= (double)cs_run_row(table, i)->key.bytes <= bytes * REACH;
    has_larger |= (double)cs_run_row(table, i)->key.bytes >= bytes / REACH;
  }
  return has_smaller && has_larger;
}

const CsRow *
cs_own_numbers_find(const CsReading *reading, const CsRun **table)
{
  double bytes = cs_experiment_position(reading->experiment, cs_reading_x(reading));

  for (guint i = reading->references && reading->xs->len > 0 ? reading->references->len : 0; i > 0;
       i--) {
    *table = cs_runs_at(reading->references, i - 1);
    if ((*table)->provenance.tool != CS_TOOL_TABLE || (*table)->is_hidden || !reading->provenance ||
        !cs_run_has_experiment(*table, reading->experiment) || !reaches(reading, *table, bytes))
      continue;

    g_auto(Curves) curves = make_curves(reading);
    return find_row(&curves, *table, bytes);
  }
  return NULL;
}

guint64
cs_own_numbers_choose_x(const CsReading *reading, const CsRun *table)
{
  const CsExperiment *experiment = reading->experiment;
  g_auto(Curves) curves = make_curves(reading);
  const CsRow *row = reading->provenance ? find_row(&curves, table, 0) : NULL;
  guint64 bytes = (row ? row : cs_run_row(table, 0))->key.bytes;

  return CLAMP(bytes / experiment->x_bytes, 1, experiment->params[experiment->x_param].slider_max);
}

/* Words */

static void
explain_impossible(const CsReading *reading, const CsRow *row, guint series, const char *rate,
                   CsExplanation *explanation)
{
  gboolean is_on_device = reading->experiment->series[series].role == CS_ROLE_D2D;
  double peak = cs_reading_peak(reading, series);
  g_autofree char *most = cs_format_rate(peak);

  cs_explanation_lead(explanation,
                      is_on_device ? _("Your %s is impossible for this GPU’s memory")
                                   : _("Your %s is impossible for this link"),
                      rate);
  cs_explanation_advise(explanation, _("It can copy %s at most."), most);
  cs_explanation_advise(explanation, is_on_device && cs_point_rate(row->point) <= 2 * peak
                                         ? _("If your figure counts reads plus writes, halve it.")
                                         : _("Your timer may have stopped before the copy was "
                                             "done: call cudaDeviceSynchronize first."));
}

/* The card beside it has the rate of data that the CPU has not just written. */
static void
advise_pinning(const Curves *curves, const CsRow *row, Judgement nearest,
               CsExplanation *explanation)
{
  const CsExperiment *experiment = curves->reading->experiment;
  gboolean is_written = experiment->series[nearest.series].role == CS_ROLE_H2D_PINNED_WRITTEN;
  const GArray *rested = curves->points[cs_experiment_find_role(experiment, CS_ROLE_H2D_PINNED)];
  double bytes = (double)row->key.bytes;
  g_autofree char *rate = cs_format_rate(bytes / nearest.seconds);
  g_autofree char *most =
      is_written && rested->len > 0
          ? cs_format_rate(bytes /
                           cs_fit_interpolate((const CsFitPoint *)rested->data, rested->len, bytes))
          : NULL;

  if (most)
    cs_explanation_advise(explanation,
                          _("Pinned memory gets %s, or %s just after the CPU has written it."),
                          most, rate);
  else
    cs_explanation_advise(explanation, _("Pinned memory gets %s."), rate);
}

static void
explain_normal(const Curves *curves, const CsRow *row, Judgement own, CsExplanation *explanation)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const CsReading *reading = curves->reading;
  Judgement pinned = judge_as(curves, row, CS_MEMORY_PINNED);
  double seconds = row->point->seconds.median;
  CsFit fit;

  if (cs_reading_fit(reading, own.series, &fit) && fit.least_seconds >= NOTABLE_OVERHEAD * seconds)
    cs_explanation_advise(explanation,
                          _("Every copy takes at least %s, so send fewer and larger ones."),
                          cs_keep(t, cs_format_seconds(fit.least_seconds)));
  else if (pinned.grade == SLOW)
    advise_pinning(curves, row, pinned, explanation);
  else
    cs_explanation_advise(explanation, _("To take less time, copy less."));
}

static void
explain_distance(const Curves *curves, const CsRow *row, Judgement own, CsExplanation *explanation)
{
  const CsReading *reading = curves->reading;
  const CsSeries *series = reading->experiment->series;
  Judgement other = judge_as(curves, row, CS_MEMORY_NONE);
  g_autofree char *distance = cs_format_seconds(fabs(row->point->seconds.median - own.seconds));
  const char *link = NULL;
  CsFit fit;

  /* Only a pinned copy that is large enough to fill it shows a link. */
  if (own.grade == SLOW && series[own.series].role != CS_ROLE_D2D &&
      row->key.memory != CS_MEMORY_PAGEABLE && cs_reading_fit(reading, own.series, &fit) &&
      (double)row->key.bytes > fit.half_speed_bytes)
    link =
        cs_rate_name_slower_link(cs_point_rate(row->point), cs_reading_peak(reading, own.series));

  if (other.grade == NORMAL)
    cs_explanation_advise(explanation,
                          series[other.series].base.memory == CS_MEMORY_PINNED
                              ? _("Yours is the rate of pinned memory.")
                              : _("Yours is the rate of pageable memory: is it really pinned?"));
  else
    cs_explanation_advise(
        explanation,
        own.grade == SLOW ? _("Yours takes %s longer: a slower host can do that, or a kernel or "
                              "cudaMalloc inside your timer.")
                          : _("Yours takes %s less: a faster machine can do that, or a timer that "
                              "leaves out the call or does not wait."),
        distance);
  if (link)
    cs_explanation_advise(explanation, _("It would be normal for a slower link, %s."), link);
}

void
cs_own_numbers_explain(const CsReading *reading, CsExplanation *explanation)
{
  const CsRun *table = NULL;
  const CsRow *row = cs_own_numbers_find(reading, &table);

  if (!row)
    return;

  g_autoptr(CsTexts) t = cs_texts_new();
  g_auto(Curves) curves = make_curves(reading);
  Judgement own = judge_as(&curves, row, row->key.memory);
  const char *rate = cs_keep(t, cs_format_rate(cs_point_rate(row->point)));

  g_clear_pointer(&explanation->advice, g_free);
  if (own.grade == IMPOSSIBLE) {
    explain_impossible(reading, row, own.series, rate, explanation);
    return;
  }
  cs_explanation_lead(explanation,
                      own.grade == NORMAL ? _("Your %s is normal for the %s")
                      : own.grade == SLOW ? _("Your %s is slow for the %s")
                                          : _("Your %s is faster than the %s gets"),
                      rate, cs_model_shorten(cs_provenance_device_name(reading->provenance)));
  cs_explanation_advise(explanation, _("At %s, “%s” gets %s here."),
                        cs_keep(t, cs_format_bytes((double)row->key.bytes)),
                        cs_series_label(reading, own.series),
                        cs_keep(t, cs_format_rate((double)row->key.bytes / own.seconds)));
  (own.grade == NORMAL ? explain_normal : explain_distance)(&curves, row, own, explanation);
}
