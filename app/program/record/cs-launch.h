/* A program that runs under the recorder on this machine, and the spool that it fills. */
#pragma once

#include "cs-records.h"

typedef struct {
  const char *const *argv;
  const char *const *words; /* those that the user typed, where they are not `argv` */
  const char *folder;       /* to run it in; NULL for ours */
  /* NULL shares our streams and our terminal. With three descriptors in their place, which it
   * borrows, it leads a group of processes of its own. */
  const int *streams;
  double skip_seconds;     /* from its start */
  double duration_seconds; /* after those; 0 for no end */
} CsLaunchOptions;

typedef struct CsLaunch CsLaunch;

/* `func` is called from this and from the two functions that read. The error is G_SPAWN_ERROR where
 * the program could not be started. */
CsLaunch *cs_launch_new(const CsLaunchOptions *options, CsRecordFunc func, gpointer data,
                        GError **error);

/* A program that still runs goes on unrecorded. */
void cs_launch_free(CsLaunch *launch);

/* 0 once the program has ended. */
int cs_launch_get_process_id(CsLaunch *launch);

/* To the program, and to the group that it leads. */
void cs_launch_signal(CsLaunch *launch, int signal);

/* As a shell gives it, once the program has ended. */
int cs_launch_get_exit_code(CsLaunch *launch);

/* Passes on what has come. Returns FALSE if it paused before the end of that. */
gboolean cs_launch_read(CsLaunch *launch);

/* After the last reading. It frees the room on the disk. */
void cs_launch_finish(CsLaunch *launch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsLaunch, cs_launch_free)
