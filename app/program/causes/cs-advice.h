/* A finding's cause and remedy, in the words of the program's own library. */
#pragma once

#include "cs-finding.h"

CsAdvice cs_advice_find(const CsProfile *profile, const CsFinding *finding);

/* Its cause, and its remedy where it has one. */
char *cs_advice_summarise(const CsProfile *profile, const CsFinding *finding);

/* For scripts: the remedy with its code, on one line and in English; or empty. */
char *cs_advice_write(const CsAdvice *advice);

/* Sentences on what to mind in the remedy; or NULL. */
char *cs_advice_caution(const CsProfile *profile, const CsFinding *finding);

/* Sentences on what the remedy costs, and on what else may help; or NULL. */
char *cs_advice_qualify(const CsProfile *profile, const CsFinding *finding,
                        const CsCostModel *costs);

/* "1.20 ms a step" or "at most 3 s". CS_NO_VALUE where nothing is saved, or that is unknown. */
char *cs_finding_format_saving(const CsFinding *finding, const CsProfile *profile);
