/* CSV as RFC 4180 has it, with decimal points in every locale and nothing translated. */
#pragma once

#include "cs-run.h"

#include <json-glib/json-glib.h>

/* Where there are several CsReference, a last column, "set", has their names. */
char *cs_references_to_csv(const GPtrArray *sets);

/* The run, whose "set" is empty, and its references. */
char *cs_run_to_csv(const CsRun *run);

/* One row for each object, all of which have the same members: texts, numbers and nulls. */
char *cs_objects_to_csv(JsonArray *objects);
