/* Merges the records of a program's processes into one trace, with notes on what went wrong. */
#pragma once

#include "cs-records.h"
#include "cs-trace.h"

typedef struct CsMerger CsMerger;

CsMerger *cs_merger_new(CsTrace *trace);
void cs_merger_free(CsMerger *merger);

/* A CsRecordFunc, whose data is the merger. */
gboolean cs_merger_add(const CsRecord *record, const char *text, gpointer data);

/* After the last record. Returns whether any process has used CUDA. */
gboolean cs_merger_finish(CsMerger *merger);
