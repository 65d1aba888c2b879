/* The page that says whether the speed is normal. Its buttons use the window's actions. */
#pragma once

#include "cs-session.h"
#include "cs-verdict.h"

#include <adwaita.h>

#define CS_TYPE_CHECK_VIEW (cs_check_view_get_type())
G_DECLARE_FINAL_TYPE(CsCheckView, cs_check_view, CS, CHECK_VIEW, AdwBin)

/* Cheap when nothing has changed. */
void cs_check_view_show(CsCheckView *self, CsSession *session);

/* NULL unless one is on show. */
const CsVerdict *cs_check_view_get_verdict(CsCheckView *self);
