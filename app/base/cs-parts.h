/* CopyScope's own files, which are found from where the program lies: installed or in a build
 * folder. */
#pragma once

#include <glib.h>

/* The path of `name` in the first of `folders` that has it, or NULL. They end with NULL. */
char *cs_find_part(const char *name, const char *const *folders);
