/* The rounds of a program's loop. A step ends when both the host and the GPU are done with it, so
 * a host that runs ahead does not make it look short. A trace without a loop is one step. */
#pragma once

#include "cs-graph.h"

typedef struct {
  gboolean has_loop;
  guint count;          /* of those that were timed */
  guint n_warming;      /* the first ones, which take several times as long */
  double timed_seconds; /* the median */
  double mean_seconds;  /* of all but those */
  double start;
  double warm_start;
  double end;
  double *recorded_seconds; /* of each */
  double *baseline_seconds; /* of each as the graph gives it without an edit */
  double baseline_end;
  GArray *bounds; /* private */

  /* As cs_steps_allow_for_recorder() finds them. */
  double total;           /* with those in the recorder's gaps */
  double weight;          /* all work over the timed work */
  double seconds;         /* the median step without the recorder's cost */
  gboolean is_cost_whole; /* that was measured against the gaps, and so has CUPTI's part */
} CsSteps;

/* Sorts the trace's ranges. */
CsSteps *cs_steps_new(const CsGraph *graph, CsTrace *trace, CsOwner owner);
void cs_steps_free(CsSteps *steps);

/* The step of a node, from 1. Start-up is 0, and the ending one more than their count. */
guint cs_steps_find(const CsSteps *steps, guint32 node);

/* When a step begins, counted from 0, or the last one ends. NULL is for the recorded times. */
double cs_steps_find_start(const CsSteps *steps, guint index, const CsGraph *graph,
                           const double *times);

/* From its first call to the next step's, however far the GPU has got. */
double cs_steps_measure_on_host(const CsSteps *steps, guint index);

/* For a usual time on the host that is known from elsewhere. The median then leaves those out. */
void cs_steps_skip_warming(CsSteps *steps, const CsGraph *graph, double usual_seconds);

/* After a change to the graph's delays, which shortens `seconds` too. */
void cs_steps_set_baseline(CsSteps *steps, const CsGraph *graph);

/* How much shorter a step is with these times of the vertices. `weight` is that of what was edited:
 * a rare copy, such as a checkpoint's, is timed more often than the steps are. */
double cs_steps_find_saving(const CsSteps *steps, const CsGraph *graph, const double *times,
                            double weight);
