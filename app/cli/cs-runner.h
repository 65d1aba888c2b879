/* Drives the worker from a command: waits for it, shows progress, and listens for Ctrl+C,
 * SIGTERM and SIGHUP, each of which interrupts it. */
#pragma once

#include "cs-run.h"
#include "cs-source.h"

/* From --device, --replay and --via, any of which may be NULL. */
CsSource *cs_cli_choose_source(const char *device, const char *replay, const char *via,
                               GError **error);

/* Before there is a runner, and also to a machine without a GPU. */
gboolean cs_cli_connect(CsConnection *connection, GError **error);

typedef struct CsRunner CsRunner;

/* Starts the source's connection, if it has one. */
CsRunner *cs_runner_new(CsSource *source);

/* Leaves the process with CS_EXIT_INTERRUPTED if the driver does not let the worker go. */
void cs_runner_free(CsRunner *runner);

/* Turns to another GPU of the same machine, which is then to be opened. */
void cs_runner_choose_device(CsRunner *runner, int index);

/* These two fail with no error when interrupted. The array is new, and of CsDeviceInfo. */
GArray *cs_runner_list_devices(CsRunner *runner, GError **error);
gboolean cs_runner_open(CsRunner *runner, CsProvenance *provenance, GError **error);

/* Answers the run's planned rows into `results`, all of them unless interrupted. */
void cs_runner_measure(CsRunner *runner, const CsRun *run, CsQuality quality, CsResults *results);

/* Adds the facts of a check to the provenance that cs_runner_open() filled in. It does nothing for
 * a saved run, or after an interruption or the loss of the GPU. */
void cs_runner_check(CsRunner *runner);

/* Why its connection ended unasked, or NULL. */
const GError *cs_runner_get_loss(const CsRunner *runner);

gboolean cs_runner_was_interrupted(const CsRunner *runner);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsRunner, cs_runner_free)
