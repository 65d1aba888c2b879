/* Takes the user's own figures, typed or pasted, and asks what they leave open. */
#pragma once

#include "cs-session.h"

#include <adwaita.h>

#define CS_TYPE_NUMBERS_DIALOG (cs_numbers_dialog_get_type())
G_DECLARE_FINAL_TYPE(CsNumbersDialog, cs_numbers_dialog, CS, NUMBERS_DIALOG, AdwWindow)

/* `parent` is the main window. */
void cs_numbers_dialog_present(GtkWindow *parent, CsSession *session, const char *text);

/* Whether pasted text is for this dialog, and not another tool's output. */
gboolean cs_numbers_dialog_wants(const char *text);
