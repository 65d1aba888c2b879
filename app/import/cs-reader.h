/* The state of an import. Each reader pulls lines until its tool's output ends. The first error
 * ends the lines, so a reader need not pass it up. */
#pragma once

#include "cs-answers.h"
#include "cs-lines.h"
#include "cs-run.h"
#include "cs-trace.h"

#include <json-glib/json-glib.h>

#define CS_MAX_IMPORTED_GPUS 256
#define CS_MAX_IMPORTED_POINTS 200000

/* The largest whole number that a run file keeps exact. */
#define CS_MAX_IMPORTED_BYTES 9007199254740992.0

typedef struct {
  const CsExperiment *const *experiments; /* all that a CSV may name, ended by NULL */
  guint64 size_bytes;                     /* for output that does not record it; 0 if unknown */

  /* Both optional. With the first, a file that is a trace goes there whole, and gives no sets. */
  CsTrace **trace;
  const CsWatch *watch; /* of the reading of a trace */
  CsAnswers *answers;   /* optional; without them, what is unclear is refused or left open */
} CsImportOptions;

typedef struct CsImport CsImport;

/* One format. Each file in readers/ defines cs_NAME_reader, and is listed in meson.build. */
typedef struct {
  /* Whether a line is surely this format's. It is in lower case, with nothing before it. */
  gboolean (*begins)(const char *line);
  /* The first line that it pulls is that one. */
  void (*read)(CsImport *import);
  gboolean has_numbered_rows; /* so many that lines which begin with a digit are not looked at */
  gboolean is_guess; /* `begins` is not sure, so it never interrupts another, and it comes last */
  /* Optional. Reads a JSON object, or returns FALSE if that is not this format's. */
  gboolean (*read_json)(CsImport *import, JsonObject *object);
} CsReader;

struct CsImport {
  const CsImportOptions *options;
  const CsReader *const *readers; /* ended by NULL */
  CsLines lines;
  guint64 length;
  GError *error;
  CsTrace *trace; /* for the events of a text, if they are wanted */

  const CsReader *reader; /* the one at work */
  const CsReader *begun;  /* the one that the current line begins, if any */
  gboolean holds_line;    /* the current line is still to be pulled */
  gboolean is_quoted;     /* the current line was a comment or a quotation */
  const char *foreign;    /* what to say if nothing can be read */

  GPtrArray *sets;     /* of CsRun, without names unless the file gives them */
  GArray *run_numbers; /* of guint, for each set */
  guint n_runs;
  gboolean begins_run;
  guint n_points;
  GHashTable *run_sets;   /* of the current run, by GPU, for cs_import_find_set() */
  GHashTable *run_points; /* likewise, the identities of its points */

  GPtrArray *notes;
  guint n_unread;
  guint first_unread;

  /* Two tools list GPUs in the same way, and a pasted text may begin with the list. */
  char *gpu_names[CS_MAX_IMPORTED_GPUS];
  guint last_gpu;
};

/* The next that is not blank. NULL at the end, after an error, and where another format begins. */
const char *cs_import_next_line(CsImport *import);

/* The same within a table, which also ends where another of the same format begins. */
const char *cs_import_next_row(CsImport *import);

/* The message has the cause and the remedy. */
void cs_import_fail(CsImport *import, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Says that the current line's cell cannot be read. */
void cs_import_refuse_cell(CsImport *import, const char *column, const char *text);

/* Says that there are more than CS_MAX_IMPORTED_POINTS. */
void cs_import_refuse_count(CsImport *import);

/* Reads "0: NVIDIA H200 (00000000:00:06): (host)". */
void cs_import_list_gpu(CsImport *import, const char *entry);
void cs_import_forget_gpus(CsImport *import);

/* Moves on by one line, whatever it holds. */
gboolean cs_import_read_line(CsImport *import);
