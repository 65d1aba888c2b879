/* One setting of an experiment: its range, its steps, and how it is typed. */
#pragma once

#include <glib.h>

#define CS_MAX_PARAMS 4
#define CS_MAX_MARKS 8
#define CS_MAX_PRESETS 3

/* Indexed like the experiment's parameters. The value of a choice is its index. */
typedef struct {
  guint64 of[CS_MAX_PARAMS];
} CsValues;

typedef struct {
  const char *id;
  const char *label; /* in descriptors, labels and help are translated when they are shown */
  const char *help;
} CsChoice;

typedef struct {
  const char *id;
  const char *label;
  const char *help;
  guint64 initial;
  guint64 opening;         /* in the window, where that differs from the command line; or 0 */
  const CsChoice *choices; /* ended by an empty entry; NULL for a number */

  /* The rest is for numbers. */
  guint64 min;
  guint64 max;                       /* when typed */
  guint64 slider_min;                /* 0 for min */
  guint64 slider_max;                /* 0 for max */
  guint64 sweep_max;                 /* of the curve, until the value goes past; 0 for slider_max */
  guint steps_per_octave;            /* a power of two; 0 steps by factors of ten */
  guint64 marks[CS_MAX_MARKS];       /* always steps */
  guint64 presets[CS_MAX_PRESETS];   /* each has a button, and is always a step */
  guint64 saved_steps[CS_MAX_MARKS]; /* all that a saved run holds, where every step is too many */
  guint element_bytes; /* not 0 where it counts elements, and so can be typed as a size */
  gboolean is_side;    /* of a square, and so can be typed as "200x200" */
  char *(*describe)(guint64 value); /* replaces `help` below the slider */
  char *(*qualify)(guint64 value);  /* how a panel names it, such as "256 threads"; or NULL */
} CsParam;

/* These return new ascending arrays of guint64. */

/* `first`, `last` and the steps between them. For a choice, the indices. */
GArray *cs_param_steps(const CsParam *param, guint64 first, guint64 last);
/* The steps of the curve, extended as far as `value` and including it. */
GArray *cs_param_sweep(const CsParam *param, guint64 value);
/* Where the slider can stop. `is_fine` puts stops between the steps. */
GArray *cs_param_stops(const CsParam *param, gboolean is_fine);
/* What a saved run of the whole slider holds. */
GArray *cs_param_saved_steps(const CsParam *param);

/* Errors are CS_ERROR_BAD_INPUT and give the allowed values. */
gboolean cs_param_parse(const CsParam *param, const char *text, guint64 *value, GError **error);
/* A comma-separated list of values and of ranges "a..b". */
GArray *cs_param_parse_list(const CsParam *param, const char *text, GError **error);

/* What cs_param_parse() reads back. */
char *cs_param_format(const CsParam *param, guint64 value);
/* For reading: "16,384", which a size beside it cannot be taken for. */
char *cs_param_show(const CsParam *param, guint64 value);
/* "32 to 1024", or "per-call, queued". */
char *cs_param_format_range(const CsParam *param);

/* Ascending arrays of distinct guint64. */
GArray *cs_numbers_new(void);
void cs_numbers_insert(GArray *numbers, guint64 value);
/* Where a value lies on a logarithmic scale. 0 has its place one octave below 1. */
double cs_octave_of(guint64 value);
/* The index of the closest by ratio, in an array that is not empty. */
guint cs_numbers_nearest(const GArray *numbers, double value);

static inline guint64
cs_numbers_at(const GArray *numbers, guint index)
{
  return g_array_index(numbers, guint64, index);
}

static inline guint64
cs_numbers_snap(const GArray *numbers, guint64 value)
{
  return cs_numbers_at(numbers, cs_numbers_nearest(numbers, (double)value));
}
