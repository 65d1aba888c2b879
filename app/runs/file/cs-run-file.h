/* Runs on disk. */
#pragma once

#include "cs-replay-source.h"

/* The error is CS_ERROR_BAD_INPUT and names the file. */
CsRun *cs_run_load(const char *path, GError **error);
