/* What a recorded program gives, as one series of records that needs nothing more from its machine.
 * They are those of the spool's files, with these kinds in place of the two kinds of sites. */
#pragma once

#include "cs-spool.h"

#include <glib.h>

enum {
  CS_RECORD_START = 64, /* first of all: the program's name and `start_ns` */
  CS_RECORD_RIVAL,      /* the name of a variable that holds another profiler */
  CS_RECORD_PROCESS,    /* a CsSpoolHeader. What follows is of that process, which `lane` numbers */
  CS_RECORD_SITE,       /* a CsSite, with a line for each member */
  CS_RECORD_RUNNING,    /* the process `lane` has outlived the program */
};

/* Any `text` but a header ends with a NUL. Returns FALSE to ask for a pause. */
typedef gboolean (*CsRecordFunc)(const CsRecord *record, const char *text, gpointer data);

static inline gsize
cs_record_get_text_length(const CsRecord *record)
{
  return record->kind >= CS_RECORD_NAME ? record->amount : 0;
}
