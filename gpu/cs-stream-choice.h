/* Finds a stream that runs short operations at the same speed in every process. */
#pragma once

#include "cs-stopwatch.h"

/* Takes over `first`, and returns it or a faster stream. A failure only narrows the choice. */
cudaStream_t cs_choose_stream(CsStopwatch *stopwatch, cudaStream_t first);
