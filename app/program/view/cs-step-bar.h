/* One bar for where a step goes. */
#pragma once

#include "cs-profile.h"
#include "cs-sheet.h"

/* A part that is too short for its name has that below the bar. */
void cs_step_bar_paint(CsSheet *sheet, const CsProfile *profile);
