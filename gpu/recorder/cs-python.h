/* Finds the site of a call in a Python program: the user's innermost lines, and the library's
 * frame. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Whether the process is Python. */
bool cs_python_prepare(void);

/* 0 on a thread that runs no Python. */
uint32_t cs_python_find_site(void);

/* For a thread that gives the GPU work. */
void cs_python_note_thread(void);

/* That of the last such thread, if it waits for a library's own thread; or 0. */
uint32_t cs_python_find_waiting_site(bool *awaits_download);
