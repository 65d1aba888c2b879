/* What the window remembers from one start to the next. */
#pragma once

#include "cs-experiments-page.h"

void cs_settings_restore(GtkWindow *window, CsSession *session, CsExperimentsPage *page);
void cs_settings_save(GtkWindow *window, CsSession *session, CsExperimentsPage *page);
