/* Tells whether an upload's bytes were copied before. Samples pick the candidates, and now and then
 * a hash of every byte confirms one. Neither ever leaves the process. */
#pragma once

#include "cs-spool.h"

#include <stddef.h>

/* Both are for the end of a copy's call, which still keeps its host memory valid. */

/* Sets the call's match and flags. */
void cs_contents_compare_upload(CsRecord *call, const void *host, size_t bytes);

/* Only for one that has arrived. */
void cs_contents_note_download(const void *host, size_t bytes);
