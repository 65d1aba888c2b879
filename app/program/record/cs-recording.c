#include "cs-recording.h"

#include "cs-error.h"
#include "cs-merger.h"
#include "cs-remote-launch.h"

#include <glib/gi18n.h>
#include <unistd.h>

struct CsRecording {
  CsLaunch *local; /* one of the two */
  CsRemoteLaunch *remote;
  gboolean is_bounded;
  gint64 until; /* on the monotonic clock; 0 for no end */
  CsTrace *trace;
  CsMerger *merger;
};

CsRecording *
cs_recording_start(const CsLaunchOptions *options, CsConnection *connection, GError **error)
{
  g_autoptr(CsRecording) recording = g_new0(CsRecording, 1);
  double seconds = options->skip_seconds + options->duration_seconds;

  recording->trace = cs_trace_new(_("Your program"), CS_TOOL_RECORDER);
  recording->merger = cs_merger_new(recording->trace);
  recording->is_bounded = seconds > 0;
  if (options->duration_seconds > 0)
    recording->until = g_get_monotonic_time() + (gint64)(seconds * G_TIME_SPAN_SECOND);
  if (connection)
    recording->remote = cs_remote_launch_new(connection, options);
  else if (!(recording->local = cs_launch_new(options, cs_merger_add, recording->merger, error)))
    return NULL;
  return g_steal_pointer(&recording);
}

void
cs_recording_free(CsRecording *recording)
{
  g_clear_pointer(&recording->local, cs_launch_free);
  g_clear_pointer(&recording->remote, cs_remote_launch_free);
  cs_merger_free(recording->merger);
  cs_trace_free(recording->trace);
  g_free(recording);
}

gboolean
cs_recording_is_running(CsRecording *recording)
{
  return recording->local ? cs_launch_get_process_id(recording->local) != 0
                          : cs_remote_launch_is_running(recording->remote);
}

gboolean
cs_recording_shares_group(CsRecording *recording)
{
  return recording->local && getpgid(cs_launch_get_process_id(recording->local)) == getpgrp();
}

void
cs_recording_signal(CsRecording *recording, int signal)
{
  if (recording->local)
    cs_launch_signal(recording->local, signal);
  else
    cs_remote_launch_signal(recording->remote, signal);
}

int
cs_recording_get_exit_code(CsRecording *recording)
{
  return recording->local ? cs_launch_get_exit_code(recording->local)
                          : cs_remote_launch_get_exit_code(recording->remote);
}

const GError *
cs_recording_get_error(CsRecording *recording)
{
  return recording->local ? NULL : cs_remote_launch_get_error(recording->remote);
}

CsTrace *
cs_recording_read(CsRecording *recording)
{
  if (recording->local)
    cs_launch_read(recording->local);
  else
    cs_remote_launch_read(recording->remote, cs_merger_add, recording->merger);
  return recording->trace->works->len > 0 ? recording->trace : NULL;
}

CsTrace *
cs_recording_finish(CsRecording *recording, gboolean was_stopped, GError **error)
{
  CsTrace *trace = recording->trace;
  const GError *loss = cs_recording_get_error(recording);
  const GPtrArray *notes = trace->notes;
  const char *why = NULL;

  if (!cs_recording_read(recording) && loss) {
    g_propagate_error(error, g_error_copy(loss));
    return NULL;
  }
  if (recording->local)
    cs_launch_finish(recording->local);

  gboolean has_cuda = cs_merger_finish(recording->merger);
  if (loss)
    cs_trace_cut(trace, _("The connection to the program’s machine was lost, which ends the "
                          "program. The trace holds what had arrived."));
  trace->exit_code = cs_recording_get_exit_code(recording);
  if (was_stopped)
    trace->ending = CS_ENDING_STOPPED;
  else if (trace->exit_code != 0)
    trace->ending = CS_ENDING_FAILED;
  else if (recording->until && g_get_monotonic_time() > recording->until)
    trace->ending = CS_ENDING_CUT;

  if (trace->works->len > 0)
    return trace;
  if (notes->len > 0)
    why = notes->pdata[0];
  else if (!has_cuda)
    why = _("The program never used CUDA. Check that it finds the GPU, and that it does not start "
            "its work in a container or with an empty environment.");
  else if (recording->is_bounded)
    why = _("Nothing ran on the GPU in that time. Change --skip or --duration.");
  else
    why = _("The program started CUDA, but no work on the GPU was seen. If it did some, check that "
            "the temporary folder has room.");
  /* Translators: sentences that say why. */
  cs_fail(error, _("Nothing was recorded. %s"), why);
  return NULL;
}
