/* Whether the user's own figures, typed or in a table, are normal beside a reading's curves. */
#pragma once

#include "cs-reading.h"

/* The figure that the reading is about: of the latest table that is shown, the least normal at the
 * size nearest to N. NULL where N lies outside that table's sizes. `table` gets its run. */
const CsRow *cs_own_numbers_find(const CsReading *reading, const CsRun **table);

/* The x at which a table is least normal, as far as the slider goes. The table has a row. */
guint64 cs_own_numbers_choose_x(const CsReading *reading, const CsRun *table);

/* Where there is such a figure, the headline and the advice become about it. */
void cs_own_numbers_explain(const CsReading *reading, CsExplanation *explanation);
