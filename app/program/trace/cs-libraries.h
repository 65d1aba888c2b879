/* Tells a library's frames from the user's own. NULL is no library. */
#pragma once

#include <glib.h>

/* By a path as PyTorch's profiler gives it, which is without Python's own folders. */
gboolean cs_is_python_library(const char *path);

gboolean cs_is_cudas_module(const char *path);
gboolean cs_is_cudas_source(const char *path);

/* By a name that may be mangled. */
gboolean cs_is_cudas_function(const char *name);

/* Those of C and C++, which start a program and its threads. */
gboolean cs_is_c_library(const char *path);

/* Whether a module is the system's, Python or one of its packages. */
gboolean cs_is_installed_module(const char *path);

/* "program: upload()", from a module's path and a function with its parameters. */
char *cs_name_function(const char *module, const char *function);
