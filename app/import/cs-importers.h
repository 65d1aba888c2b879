/* One for each format, each in a file of its own. */
#pragma once

#include "cs-import-sets.h"

#include <json-glib/json-glib.h>

extern const CsImporter cs_bandwidthtest_importer;
extern const CsImporter cs_csv_importer;
extern const CsImporter cs_json_importer;
extern const CsImporter cs_nsys_importer;
extern const CsImporter cs_nvbandwidth_importer;

void cs_import_nvbandwidth_json(CsImport *import, JsonObject *object);
