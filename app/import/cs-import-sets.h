/* What the readers make: sets of points, their names, and notes on what was left out. */
#pragma once

#include "cs-reader.h"

/* Words may be joined by underscores, which \b does not part. */
#define CS_WORD(pattern) "(?<![\\pL\\d])(?:" pattern ")(?![\\pL\\d])"

/* A sentence for the user. It is said once, however often it is added. */
void cs_import_note(CsImport *import, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Counts the current line as one that may hold figures, but could not be read. */
void cs_import_skip_line(CsImport *import);

/* Sets from here on belong to another run. */
void cs_import_begin_run(CsImport *import);

/* The import owns the result. The GPU's name may be NULL. */
CsRun *cs_import_add_set(CsImport *import, CsTool tool, const char *gpu_name, guint gpu_index);
void cs_import_add_run(CsImport *import, CsRun *run);

/* The GPU's set in the current run, for a row that is about to be added. A point that comes again
 * begins another run. GPUs whose index is CS_UNKNOWN are numbered as they come. */
CsRun *cs_import_find_set(CsImport *import, CsTool tool, const char *gpu_name, int gpu_index,
                          const CsRow *row);

/* A planned row for another tool's copy. `bytes` is 0 where it is unknown, and so is `memory`. */
CsRow cs_import_plan_copy(const CsImport *import, CsDirection direction, CsHostMemory memory,
                          guint64 bytes, CsTiming timing);

/* The same by the name of one of our plain copies, of a direction alone, or of a curve of the
 * user's own. */
CsRow cs_import_plan_named(const CsImport *import, const char *series, guint64 bytes,
                           CsTiming timing);

/* A new string: the series that the words name, or else the words. What they leave open is asked,
 * if they speak of a copy or `is_copy` says that they do. */
char *cs_import_name_series(const CsImport *import, const char *words, gboolean is_copy);

/* Takes over the row's point. */
void cs_import_add_row(CsImport *import, CsRun *set, const CsRow *row);

/* Gives a planned row a point with this rate, or a gap for 0. `note` may be NULL. */
void cs_import_add_rate(CsImport *import, CsRun *set, CsRow row, double bytes_per_second,
                        const char *note);

/* Names the sets, and gives the first the notes. */
void cs_import_finish_sets(CsImport *import, const char *name);
