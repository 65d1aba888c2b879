#include "cs-recording.h"

#include "cs-error.h"
#include "cs-files.h"
#include "cs-redact.h"
#include "cs-spool-reader.h"
#include "cs-spool.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/file.h>

#define INJECTION_VARIABLE "CUDA_INJECTION64_PATH"
#define RECORDER "libcopyscope-recorder.so"

struct CsRecording {
  GSubprocess *process;
  char *folder;
  int lock;
  gboolean is_bounded;
  gint64 until_ns; /* 0 for no end */
  CsTrace *trace;
  CsSpoolReader *reader;
};

static char *
find_recorder(GError **error)
{
  char *path = cs_file_find_part(RECORDER, (const char *const[]){CS_PRIVATE_DIR, ".", "../gpu/recorder", "../../gpu/recorder", NULL});

  if (path)
    return path;
  cs_fail(error, _("This CopyScope was built without its recorder. Build it again with a CUDA "
                   "Toolkit that includes CUPTI."));
  return NULL;
}

static gboolean
open_spool(CsRecording *recording, GError **error)
{
  g_autoptr(GError) cause = NULL;

  recording->folder = g_dir_make_tmp("copyscope-XXXXXX", &cause);
  if (!recording->folder)
    return cs_fail(error, _("%s. Set TMPDIR to another folder."), cause->message);
  recording->lock = open(recording->folder, O_RDONLY | O_CLOEXEC);
  flock(recording->lock, LOCK_EX);
  return TRUE;
}

static void
set_time(GSubprocessLauncher *launcher, const char *variable, gint64 time_ns)
{
  g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT, time_ns);

  g_subprocess_launcher_setenv(launcher, variable, text, TRUE);
}

/* GLib gives a child the default for these, but what nohup or a shell has ignored must stay so. */
static const int kept_signals[] = {SIGHUP, SIGINT, SIGTERM};

typedef struct {
  gboolean leads_group;
  struct sigaction actions[G_N_ELEMENTS(kept_signals)];
} Child;

static void
set_up_child(gpointer data)
{
  const Child *child = data;

  if (child->leads_group)
    setpgid(0, 0);
  for (gsize i = 0; !child->leads_group && i < G_N_ELEMENTS(kept_signals); i++)
    if (child->actions[i].sa_handler == SIG_IGN)
      signal(kept_signals[i], SIG_IGN);
}

CsRecording *
cs_recording_start(const CsRecordingOptions *options, GError **error)
{
  g_autoptr(CsRecording) recording = g_new0(CsRecording, 1);
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
      options->output ? G_SUBPROCESS_FLAGS_STDERR_MERGE
                      : G_SUBPROCESS_FLAGS_STDIN_INHERIT | G_SUBPROCESS_FLAGS_INHERIT_FDS);
  g_autofree char *folder = g_canonicalize_filename(options->folder ? options->folder : ".", NULL);
  g_autofree char *name =
      cs_redact_command(options->words ? options->words : options->argv, folder);
  g_autofree char *recorder = find_recorder(error);
  g_autoptr(GError) cause = NULL;
  const char *rival = g_getenv(INJECTION_VARIABLE);
  gint64 origin_ns = g_get_real_time() * 1000;

  if (!recorder || !open_spool(recording, error))
    return NULL;
  recording->trace = cs_trace_new(*name ? name : _("Your program"), CS_TOOL_RECORDER);
  recording->reader = cs_spool_reader_new(recording->folder, recording->trace, folder, origin_ns);
  recording->is_bounded = options->skip_seconds > 0 || options->duration_seconds > 0;
  if (rival && *rival)
    cs_trace_note(recording->trace,
                  _("Another profiler is set in %s, and CUDA loads only one. Unset that."),
                  INJECTION_VARIABLE);
  else
    g_subprocess_launcher_setenv(launcher, INJECTION_VARIABLE, recorder, TRUE);

  g_autofree char *spool = g_canonicalize_filename(recording->folder, NULL);
  g_subprocess_launcher_setenv(launcher, CS_SPOOL_FOLDER_VARIABLE, spool, TRUE);

  gint64 from_ns = origin_ns + (gint64)(options->skip_seconds * 1e9);
  if (options->skip_seconds > 0)
    set_time(launcher, CS_SPOOL_FROM_VARIABLE, from_ns);
  if (options->duration_seconds > 0) {
    recording->until_ns = from_ns + (gint64)(options->duration_seconds * 1e9);
    set_time(launcher, CS_SPOOL_UNTIL_VARIABLE, recording->until_ns);
  }
  if (options->folder)
    g_subprocess_launcher_set_cwd(launcher, options->folder);
  if (options->output) {
    g_subprocess_launcher_take_stdout_fd(launcher, dup(options->output));
    /* Python holds back what it prints to a file. */
    g_subprocess_launcher_setenv(launcher, "PYTHONUNBUFFERED", "1", FALSE);
  }

  Child child = {options->output != 0};
  for (gsize i = 0; i < G_N_ELEMENTS(kept_signals); i++)
    sigaction(kept_signals[i], NULL, &child.actions[i]);
  g_subprocess_launcher_set_child_setup(launcher, set_up_child, &child, NULL);
  recording->process = g_subprocess_launcher_spawnv(launcher, options->argv, &cause);
  if (recording->process)
    return g_steal_pointer(&recording);
  g_set_error(error, cause->domain, cause->code, _("%s. Check the command and its folder."),
              cause->message);
  return NULL;
}

static void
remove_spool(CsRecording *recording)
{
  g_autoptr(GDir) folder = g_dir_open(recording->folder, 0, NULL);

  for (const char *name; folder && (name = g_dir_read_name(folder));)
    unlinkat(recording->lock, name, 0);
  g_rmdir(recording->folder);
  close(recording->lock);
  g_clear_pointer(&recording->folder, g_free);
}

void
cs_recording_free(CsRecording *recording)
{
  if (recording->folder)
    remove_spool(recording);
  g_clear_pointer(&recording->reader, cs_spool_reader_free);
  g_clear_pointer(&recording->trace, cs_trace_free);
  g_clear_object(&recording->process);
  g_free(recording);
}

int
cs_recording_get_process_id(CsRecording *recording)
{
  const char *id = g_subprocess_get_identifier(recording->process);

  return id ? (int)g_ascii_strtoll(id, NULL, 10) : 0;
}

int
cs_recording_get_exit_code(CsRecording *recording)
{
  return g_subprocess_get_if_exited(recording->process)
             ? g_subprocess_get_exit_status(recording->process)
             : 128 + g_subprocess_get_term_sig(recording->process);
}

CsTrace *
cs_recording_read(CsRecording *recording)
{
  cs_spool_reader_read(recording->reader);
  return recording->trace->works->len > 0 ? recording->trace : NULL;
}

CsTrace *
cs_recording_finish(CsRecording *recording, gboolean was_stopped, GError **error)
{
  CsTrace *trace = recording->trace;
  gboolean has_cuda = cs_spool_reader_read(recording->reader);
  const GPtrArray *notes = trace->notes;
  const char *why = NULL;

  cs_spool_reader_finish(recording->reader);
  remove_spool(recording);
  trace->exit_code = cs_recording_get_exit_code(recording);
  if (was_stopped)
    trace->ending = CS_ENDING_STOPPED;
  else if (trace->exit_code != 0)
    trace->ending = CS_ENDING_FAILED;
  else if (recording->until_ns && g_get_real_time() * 1000 > recording->until_ns)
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
