/* The readers of whole traces. Any thread may call them. Each error has the cause and the remedy,
 * for the caller to put after the file's name. A file that breaks off gives what it holds. */
#pragma once

#include "cs-trace.h"

#define CS_MAX_TRACE_BYTES ((guint64)4 << 30)

/* Whether the beginning of a file is that of PyTorch's trace, or of our own in the same format. */
gboolean cs_trace_json_begins(const char *head, gsize length);

/* Whether it is that of XLA's profiler, as Chrome's JSON or as an .xplane.pb. */
gboolean cs_trace_is_xlas(const char *head, gsize length, gboolean is_json);

/* `watch` gets 0 for its fraction. */
CsTrace *cs_trace_json_read(GInputStream *stream, const char *name, const CsWatch *watch,
                            GError **error);

CsTrace *cs_trace_sqlite_read(const char *path, const char *name, const CsWatch *watch,
                              GError **error);

/* Has Nsight Systems export its own report, if that is installed. */
CsTrace *cs_trace_report_read(const char *path, const char *name, const CsWatch *watch,
                              GError **error);

/* Sets the error if `bytes` is more than a trace may be. */
gboolean cs_trace_check_size(guint64 bytes, GError **error);
