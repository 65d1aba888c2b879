/* The list of experiments. */
#pragma once

#include "cs-experiment.h"

#include <glib/gi18n.h>

/* In the order of meson.build, ended by NULL. Each file here defines cs_NAME_experiment. */
extern const CsExperiment *const cs_experiments[];

/* The error lists the experiments that there are. */
const CsExperiment *cs_experiments_find(const char *id, GError **error);
