/* What a feature has to say, in whichever format it is asked for. The feature gives its parts as
 * data, and only those that the format needs are made. */
#pragma once

#include "cs-document.h"
#include "cs-surface.h"

#include <json-glib/json-glib.h>

typedef struct {
  gconstpointer subject; /* borrowed, and passed to each function */

  /* For people. */
  void (*add_blocks)(gconstpointer subject, CsDocument *document);

  /* For scripts: flat objects that have the same members, with nothing translated. Each of the next
   * two is optional, and takes their place in its own format. */
  JsonArray *(*make_rows)(gconstpointer subject);
  char *(*write_csv)(gconstpointer subject);
  char *(*write_json)(gconstpointer subject);

  /* For pictures: a figure that the user can edit, or else a picture of one size. */
  CsFigure *(*make_figure)(gconstpointer subject, const CsView *view);
  GBytes *(*paint)(gconstpointer subject, CsImageFormat format, GError **error);

  /* Optional. A PDF or HTML file then has these pages, which begin with a heading. */
  void (*add_pages)(gconstpointer subject, const CsView *view, CsDocument *document);
} CsReport;
