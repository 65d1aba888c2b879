/* A comparison for people and for scripts. */
#pragma once

#include "cs-comparison.h"
#include "cs-document.h"
#include "cs-reference.h"

#include <json-glib/json-glib.h>

typedef struct {
  const CsReference *base;
  const CsReference *set;
  CsComparison *comparison;
} CsMatch;

/* New arrays of sentences: what changed, where and by how much; and what limits that verdict. */
GPtrArray *cs_match_give_verdict(const CsMatch *match);
GPtrArray *cs_match_list_caveats(const CsMatch *match);

/* Both of those, and then a section with every pair of points. */
void cs_match_add_verdict(const CsMatch *match, CsDocument *document);
void cs_match_add_table(const CsMatch *match, CsDocument *document);

/* Appends an object for each pair of points, all with the same members. */
void cs_match_add_to_objects(const CsMatch *match, JsonArray *objects);
