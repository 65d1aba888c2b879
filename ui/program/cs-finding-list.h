/* The few findings that matter, with start-up and the small ones folded away. */
#pragma once

#include "cs-program.h"

#include <gtk/gtk.h>

#define CS_TYPE_FINDING_LIST (cs_finding_list_get_type())
G_DECLARE_FINAL_TYPE(CsFindingList, cs_finding_list, CS, FINDING_LIST, GtkBox)

/* `fold` opens the rest. */
void cs_finding_list_set_program(CsFindingList *self, CsProgram *program, GtkExpander *fold);
