/* The built-in results. The build reads data/builtin.json.gz as any run file, and keeps the structs
 * that come of it, since its JSON would take most of the time and memory of a start. */
#pragma once

#include "cs-run.h"
#include "cs-source.h"

CsSource *cs_builtin_source_new(void);

/* What pack-builtin.c writes: a head, the strings, and each row followed by its timeline. In place
 * of a string stands its offset among them, and no string has 0. */

typedef struct {
  CsProvenance provenance;
  guint strings_bytes;
  guint n_rows;
} CsPackedHead;

typedef struct {
  CsRow row;
  CsPoint point;
  guint n_intervals;
} CsPackedRow;
