/* An experiment is data: controls, help, validation, panels and columns all follow from it.
 *
 * Its arrays end at the first empty entry. Labels are marked with N_() and translated when shown.
 */
#pragma once

#include "cs-case.h"
#include "cs-figure.h"
#include "cs-param.h"
#include "cs-table.h"

typedef enum {
  CS_QUANTITY_RATE,
  CS_QUANTITY_TIME,
  CS_QUANTITY_TIME_PER_ROUND,
  CS_QUANTITY_RATIO, /* the baseline's time over the series' own, so that more is faster */
  CS_QUANTITY_SHARE_OF_PEAK,
} CsQuantity;

CsUnit cs_quantity_unit(CsQuantity quantity);
char *cs_quantity_format(CsQuantity quantity, double value);

/* Which bytes a series' rate counts. */
typedef enum {
  CS_COUNT_PAYLOAD,
  CS_COUNT_TRAFFIC, /* device-memory reads plus writes */
  CS_COUNT_CHOSEN,  /* either, as the user chooses */
} CsCounting;

/* The plain copies, which other tools and programs make too. */
typedef enum {
  CS_ROLE_NONE,
  CS_ROLE_H2D_PINNED,
  CS_ROLE_H2D_PINNED_WRITTEN,
  CS_ROLE_H2D_PAGEABLE,
  CS_ROLE_D2H_PINNED,
  CS_ROLE_D2H_PAGEABLE,
  CS_ROLE_D2D,
  CS_ROLE_PINNING, /* its one-time cost is that of pinned memory */
  CS_ROLE_NEW_DESTINATION,
  CS_N_ROLES,
} CsRole;

/* Why a program's copies are slow. */
typedef enum {
  CS_CAUSE_NONE,
  CS_CAUSE_PAGEABLE,
  CS_CAUSE_SMALL,
  CS_CAUSE_WAITING,
  CS_CAUSE_LINK,
  CS_CAUSE_REPEATED,
  CS_CAUSE_ROUND_TRIP,
  CS_CAUSE_ALLOCATION,
  CS_CAUSE_SERIAL,
  CS_CAUSE_STAGING,
  CS_CAUSE_UNKNOWN,
  CS_N_CAUSES,
} CsCause;

typedef struct {
  const char *id;
  const char *label;
  CsCase base; /* what is the same for all its cases */
  CsHue hue;
  CsCounting counting;
  gboolean is_dashed;
  CsChoice parts[CS_MAX_PARTS]; /* the phases that its workload times, or its one-time cost */
  CsRole role;
  double drift; /* how much speed it can lose between runs, if more than its memory explains */
  const char *plain_label; /* for sentences and brief figures, where `label` is too terse */
} CsSeries;

typedef enum {
  CS_CHART_CURVES, /* along the x parameter */
  CS_CHART_BARS,   /* one for each series, at the current values */
  CS_CHART_PHASES, /* the parts of one series end to end, at the current values */
  CS_CHART_SPLITS, /* one series at the presets of x, each as overhead and moving bytes */
  CS_CHART_LANES,  /* the timeline of one series, at the current values */
} CsChart;

typedef enum {
  CS_GUIDE_LINK_PEAK = 1 << 0,
  CS_GUIDE_MEMORY_PEAK = 1 << 1,
  CS_GUIDE_L2 = 1 << 2,
  /* From the overhead model of the panel's first series. */
  CS_GUIDE_FLOOR = 1 << 3,
  CS_GUIDE_HALF_SPEED = 1 << 4,
  CS_GUIDE_LONGEST_PART = 1 << 5, /* of the baseline, as a floor */
} CsGuides;

/* A lane that holds the host's calls ends in its series' figure, and any other in the length of
 * its interval, if it has only one. */
typedef struct {
  const char *label;
  guint activities; /* a mask of CsActivity */
} CsLaneSpec;

typedef struct {
  const char *title;
  CsQuantity quantity;
  guint series;
  CsGuides guides;
  CsChart chart;
  gboolean is_linear;      /* for times and ratios, which are otherwise logarithmic */
  gboolean is_wide;        /* has a row to itself; the others go in pairs */
  const CsLaneSpec *lanes; /* of a timeline, ended by an empty entry */
  guint in_scale;          /* the series whose timelines share its axis */
} CsPanelSpec;

typedef struct {
  guint series;
  CsQuantity quantity;
} CsCardSpec;

/* What the window shows at first: the least that answers the question. */
typedef struct {
  guint panels[2]; /* counted from 1 */
  guint series;    /* a mask, which the explanation's best one joins */
  guint controls;  /* a mask of parameters */
  CsLegend legend;
  CsCardSpec cards[CS_MAX_CARDS];
  guint n_cards;
  const char *terms; /* what its words mean */
} CsBrief;

/* A small picture of the order in which work reaches the cells of a square array. */
#define CS_ORDER_SIDE 4

typedef struct {
  const char *label;
  gboolean is_transposed; /* down the columns */
} CsOrder;

typedef struct {
  GPtrArray *paragraphs;
  CsTable *table;    /* may be NULL */
  char *headline;    /* the answer, with one figure; NULL until there is one */
  char *advice;      /* what to do about it; may be NULL */
  char *note;        /* on the family of curves; may be NULL */
  guint best_series; /* the one whose code to try first */
} CsExplanation;

typedef struct CsReading CsReading;

typedef struct {
  const char *id;
  const char *title;
  const char *question;
  const char *terms;             /* what the names of its series mean */
  CsParam params[CS_MAX_PARAMS]; /* the first is N */
  CsSeries series[CS_MAX_SERIES];
  CsPanelSpec panels[CS_MAX_PANELS];
  CsBrief brief;
  /* The panels of the whole figure, counted from 1, unless that is all of them in order. */
  guint shown_panels[CS_MAX_PANELS];
  CsOrder orders[2]; /* optional */

  guint demonstrates; /* the bits of the CsCause that it comes nearest to */
  guint fitted;       /* the series that the overhead model describes */
  /* A series that a brief figure also draws faintly, at other values of a parameter that is not 0.
   */
  guint family_series;
  guint family_param;
  guint baseline; /* the series that ratios compare with */
  guint x_param;  /* the one that curves run along */
  const char *x_label;
  guint x_bytes; /* not 0 where the axis shows x as a size, with this many bytes to each */

  /* Completes `key`, which starts as the series' base. */
  void (*make_case)(guint series, const CsValues *values, CsCase *key);
  /* The series that make no sense at these values, which never depends on x. Optional. */
  guint (*leave_out)(const CsValues *values);
  /* Says what the figures show. Any point may be missing. */
  void (*explain)(const CsReading *reading, CsExplanation *explanation);
  /* A few words for the card of a series that has a value, or NULL. Optional. */
  char *(*remark)(const CsReading *reading, guint series);
} CsExperiment;

guint cs_experiment_count_params(const CsExperiment *experiment);
guint cs_experiment_count_series(const CsExperiment *experiment);
guint cs_experiment_count_panels(const CsExperiment *experiment);
CsValues cs_experiment_initial_values(const CsExperiment *experiment);
/* Those that the window opens with. */
CsValues cs_experiment_opening_values(const CsExperiment *experiment);
/* The number of the panel in this place of the whole figure, or 0 past the last. */
guint cs_experiment_panel_at(const CsExperiment *experiment, guint place);
CsCase cs_experiment_make_case(const CsExperiment *experiment, guint series,
                               const CsValues *values);

/* The mask of the series that apply at these values. The others have no case to measure. */
guint cs_experiment_series_at(const CsExperiment *experiment, const CsValues *values);

/* The one in a list, which ends with NULL, whose series have the roles. */
const CsExperiment *cs_experiment_of_copies(const CsExperiment *const *experiments);

/* The first in such a list with a series that has the role, or NULL. */
const CsExperiment *cs_experiments_find_role(const CsExperiment *const *experiments, CsRole role,
                                             guint *series);

/* The index of the series that has the role. The experiment must have one. */
guint cs_experiment_find_role(const CsExperiment *experiment, CsRole role);

/* The mask of the series that has this id, or 0. */
guint cs_experiment_series_named(const CsExperiment *experiment, const char *id);

/* Whether the parameter makes a difference to the series. */
gboolean cs_experiment_series_uses(const CsExperiment *experiment, guint series, guint param);

/* The mask of the series that the headline waits for: those on cards, or else all the brief ones.
 */
guint cs_experiment_leading_series(const CsExperiment *experiment);

/* The values of `family_param` that have faint curves: a new ascending array, which may be empty.
 */
GArray *cs_experiment_family(const CsExperiment *experiment);

/* Without any, the x parameter is not swept. */
gboolean cs_experiment_has_curves(const CsExperiment *experiment);

/* The values of x to measure while its control is at `x`: a new ascending array of guint64. */
GArray *cs_experiment_sweep(const CsExperiment *experiment, guint64 x);

/* What the first panel with the series shows of it, which is what tables show. */
CsQuantity cs_experiment_quantity_of(const CsExperiment *experiment, guint series);

/* Whether some series lets the user choose how device bytes are counted. */
gboolean cs_experiment_offers_counting(const CsExperiment *experiment);

/* Where a value of the x parameter lies on its axis, and how the axis shows it. */
double cs_experiment_position(const CsExperiment *experiment, guint64 x);
char *cs_experiment_format_x(const CsExperiment *experiment, guint64 x);

/* After a space, unless it is the first. */
void cs_add_sentence(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);

CsExplanation *cs_explanation_new(void);
void cs_explanation_add(CsExplanation *explanation, const char *format, ...) G_GNUC_PRINTF(2, 3);
void cs_explanation_lead(CsExplanation *explanation, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Adds a sentence to the advice. */
void cs_explanation_advise(CsExplanation *explanation, const char *format, ...) G_GNUC_PRINTF(2, 3);
void cs_explanation_free(CsExplanation *explanation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsExplanation, cs_explanation_free)
