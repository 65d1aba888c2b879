/* A program's findings, as someone looks at them. It borrows all it points to. */
#pragma once

#include "cs-diagnosis.h"

typedef struct {
  const CsDiagnosis *diagnosis;
  const CsDiagnosis *before; /* an earlier trace for the timeline to show as well, or NULL */
  guint chosen;              /* the finding that is marked */
  double from_seconds;       /* with from < until, the part of the timeline that is shown */
  double until_seconds;
} CsProgramView;

/* Of the whole timeline. */
double cs_program_view_seconds(const CsProgramView *shown);

/* Shows a few steps of the chosen finding, where the whole would be a blur of many. */
void cs_program_view_frame(CsProgramView *shown);
