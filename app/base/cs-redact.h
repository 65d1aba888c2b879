/* Takes out of a command, a path or source code what must not reach a file that gets shared. The
 * caller frees every string. */
#pragma once

#include <glib.h>

/* "python train.py": the program and its script, without folders, variables or other arguments.
 * `folder` is where it runs. Empty where no word is a program. */
char *cs_redact_command(const char *const *words, const char *folder);

/* From its package's root, from `folder`, or from "~". `folder` is absolute, or NULL. */
char *cs_redact_path(const char *path, const char *folder);

/* A name that a program gives to a range: with "…" for what is quoted, assigned or in a URL, and
 * with paths as above. */
char *cs_redact_label(const char *label);

/* The same lines without comments, and with "…" for each string that names no device or type. NULL
 * where the file's name is not that of Python, C or C++, since nothing is known to be safe. */
char *cs_redact_source(const char *text, const char *path);
