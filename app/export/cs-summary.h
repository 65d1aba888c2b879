/* An experiment's results for people: the figures in a table, and what they show. */
#pragma once

#include "cs-document.h"
#include "cs-reading.h"

/*  One value of x gets every detail, and several get the curve. */
void cs_summary_add(CsDocument *document, const CsReading *reading);
