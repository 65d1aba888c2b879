/* The longer explanation: a small table, a few sentences, and perhaps a picture. */
#pragma once

#include "cs-experiment.h"

#include <gtk/gtk.h>

#define CS_TYPE_EXPLANATION_VIEW (cs_explanation_view_get_type())
G_DECLARE_FINAL_TYPE(CsExplanationView, cs_explanation_view, CS, EXPLANATION_VIEW, GtkBox)

void cs_explanation_view_show(CsExplanationView *self, const CsExperiment *experiment,
                              const CsExplanation *explanation);
