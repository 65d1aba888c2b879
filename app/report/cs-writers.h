/* One for each format, each in a file of its own. Text stays text in all of them: neither markup
 * nor control characters get through. */
#pragma once

#include "cs-report.h"

char *cs_write_table(const CsReport *report);
char *cs_write_markdown(const CsReport *report);
/* The tables, with all else as comments, so that a paper can input it. */
char *cs_write_latex(const CsReport *report);
char *cs_write_csv(const CsReport *report);
char *cs_write_json(const CsReport *report);
GBytes *cs_write_pages(const CsReport *report, const CsView *view, GError **error);
/* The report's pages if it has any, and otherwise its blocks with `svg` as their picture. */
GBytes *cs_write_html(const CsReport *report, const CsView *view, GBytes *svg, GError **error);
