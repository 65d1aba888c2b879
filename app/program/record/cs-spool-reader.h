/* Follows the files of a spool as they grow, and finds their sites in the program's sources. */
#pragma once

#include "cs-records.h"

typedef struct CsSpoolReader CsSpoolReader;

/* The program started in its folder at `origin_ns`. */
CsSpoolReader *cs_spool_reader_new(const char *folder, const char *program_folder, gint64 origin_ns,
                                   CsRecordFunc func, gpointer data);
void cs_spool_reader_free(CsSpoolReader *reader);

/* Passes on what has come. Returns FALSE if it paused before the end of that. */
gboolean cs_spool_reader_read(CsSpoolReader *reader);

/* After the last reading: tells of the processes that still run. */
void cs_spool_reader_finish(CsSpoolReader *reader);
