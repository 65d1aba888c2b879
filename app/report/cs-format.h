/* The formats that a report can be written in. */
#pragma once

#include "cs-report.h"

/* Those with pictures come last, and begin in the order of CsImageFormat. */
typedef enum {
  CS_FORMAT_TABLE,
  CS_FORMAT_CSV,
  CS_FORMAT_JSON,
  CS_FORMAT_MARKDOWN,
  CS_FORMAT_LATEX,
  CS_FORMAT_PNG,
  CS_FORMAT_SVG,
  CS_FORMAT_PDF, /* this and the next can hold several figures */
  CS_FORMAT_HTML,
  CS_N_FORMATS,
} CsFormat;

/* The name of a format of text, for --format; or NULL. */
const char *cs_format_get_id(CsFormat format);

/* ".csv"; or NULL for the terminal's. */
const char *cs_format_get_ending(CsFormat format);

/* By the path's ending. */
gboolean cs_format_find(const char *path, CsFormat *format, GError **error);

/* In a format of text. */
char *cs_report_to_text(const CsReport *report, CsFormat format);

/* In any format. Only a picture can fail. */
GBytes *cs_report_write(const CsReport *report, CsFormat format, const CsView *view,
                        GError **error);
