/* The list of a session's references, in which each can be hidden, renamed and removed. */
#pragma once

#include "cs-session.h"

#include <gtk/gtk.h>

#define CS_TYPE_REFERENCES_VIEW (cs_references_view_get_type())
G_DECLARE_FINAL_TYPE(CsReferencesView, cs_references_view, CS, REFERENCES_VIEW, GtkBox)

/* Called once. The view follows the session from then on. */
void cs_references_view_set_session(CsReferencesView *self, CsSession *session);
