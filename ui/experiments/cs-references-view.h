/* The list of a session's references, in which each can be hidden, renamed and removed. */
#pragma once

#include "cs-reference-list.h"

#include <adwaita.h>

#define CS_TYPE_REFERENCES_VIEW (cs_references_view_get_type())
G_DECLARE_FINAL_TYPE(CsReferencesView, cs_references_view, CS, REFERENCES_VIEW, AdwBin)

/* Called once. The view follows the session from then on. */
void cs_references_view_set_list(CsReferencesView *self, CsReferenceList *references);
