/* Reads and writes whole files. Errors are CS_ERROR_BAD_INPUT and name the file. */
#pragma once

#include <gio/gio.h>

/* A name that ends in .gz is unpacked. `length` gets the size on disk, or 0 where it is unknown.
 * The error is only a phrase, for the caller to put after the name. */
GInputStream *cs_file_open(const char *path, guint64 *length, GError **error);
GInputStream *cs_file_unpack(GInputStream *packed);

/* Finds the path's ending in a list that ends with NULL. `index` may be NULL. */
gboolean cs_file_check_ending(const char *path, const char *const *endings, guint *index,
                              GError **error);

/* Checks what can be known before there is anything to write. */
gboolean cs_file_check_writable(const char *path, GError **error);

/* Checks that writing it would replace none of a list of files, which ends with NULL. "-" is
 * standard input. */
gboolean cs_file_check_spares(const char *path, const char *const *inputs, GError **error);

/* Sets the error for a phrase that says why, and returns FALSE. */
gboolean cs_file_refuse_write(const char *path, const char *cause, GError **error);

/* For main(). Reaching "ulimit -f" then makes a write fail, instead of ending the process. */
void cs_files_survive_size_limit(void);

/* Atomic: a failure leaves an earlier file whole. It writes through links, and keeps the mode. */
gboolean cs_file_replace(const char *path, GBytes *bytes, GError **error);

/* The same for what is too large to hold. `fill` leaves the stream open. */
typedef gboolean (*CsWriteFunc)(GOutputStream *stream, gconstpointer data, GError **error);
gboolean cs_file_replace_by(const char *path, CsWriteFunc fill, gconstpointer data, GError **error);
