/* The CUDA code of an experiment's series, to read and to copy. */
#pragma once

#include "cs-experiment.h"

#include <adwaita.h>

#define CS_TYPE_SNIPPET_DIALOG (cs_snippet_dialog_get_type())
G_DECLARE_FINAL_TYPE(CsSnippetDialog, cs_snippet_dialog, CS, SNIPPET_DIALOG, AdwWindow)

/* Opens a dialog on `series`. It destroys itself when it is closed. */
void cs_snippet_dialog_present(GtkWindow *parent, const CsExperiment *experiment, guint series);
