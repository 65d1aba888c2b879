/* Reads whatever CopyScope can open, which it recognises by its content: a run, our CSV, traces,
 * a table of the user's own, and the output of bandwidthTest, nvbandwidth and Nsight Systems. Any
 * thread may call it. */
#pragma once

#include "cs-reader.h"

/* A CsRun for each run and GPU, named after `name`, in an array from cs_runs_new().
 * There is at least one, and the first has the notes on what was left out. `length` is 0 where it
 * is unknown. The error has the cause and the remedy, for the caller to put after the name. */
GPtrArray *cs_import(GInputStream *stream, guint64 length, const char *name,
                     const CsImportOptions *options, GError **error);

GPtrArray *cs_import_text(const char *text, gsize length, const char *name,
                          const CsImportOptions *options, GError **error);

/* The same for what the user has typed or pasted, which may also be phrases such as "160 kB in
 * 40 µs". The options have answers, and the error is whole sentences. */
GPtrArray *cs_import_typed(const char *text, const char *name, const CsImportOptions *options,
                           GError **error);

/* The same for a file, which the error names. "-" is standard input. */
GPtrArray *cs_runs_load(const char *path, const CsImportOptions *options, GError **error);

/* The same for a file that must be a trace. `watch` may be NULL. */
CsTrace *cs_trace_load(const char *path, const CsExperiment *const *experiments,
                       const CsWatch *watch, GError **error);
