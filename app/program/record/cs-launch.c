/* It uses nothing of GIO, which cannot be linked into the agent. */
#include "cs-launch.h"

#include "cs-bootstrap.h"
#include "cs-error.h"
#include "cs-redact.h"
#include "cs-spool-reader.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#define INJECTION_VARIABLE "CUDA_INJECTION64_PATH"
#define NVTX_VARIABLE "NVTX_INJECTION64_PATH"

struct CsLaunch {
  GPid process; /* 0 once it has ended */
  int exit_code;
  gboolean leads_group;
  char *folder;
  int lock;
  CsSpoolReader *reader;
};

static gboolean
open_spool(CsLaunch *launch, GError **error)
{
  g_autoptr(GError) cause = NULL;

  launch->folder = g_dir_make_tmp("copyscope-XXXXXX", &cause);
  if (!launch->folder)
    return cs_fail(error, _("%s. Set TMPDIR to another folder."), cause->message);
  launch->lock = open(launch->folder, O_RDONLY | O_CLOEXEC);
  flock(launch->lock, LOCK_EX);
  return TRUE;
}

static void
set_variable(char ***environment, const char *name, const char *value)
{
  *environment = g_environ_setenv(*environment, name, value, TRUE);
}

static void
set_time(char ***environment, const char *name, gint64 time_ns)
{
  g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT, time_ns);

  set_variable(environment, name, text);
}

static char **
make_environment(const CsLaunch *launch, const CsLaunchOptions *options, gint64 origin_ns)
{
  char **environment = g_get_environ();
  g_autofree char *spool = g_canonicalize_filename(launch->folder, NULL);
  gint64 from_ns = origin_ns + (gint64)(options->skip_seconds * 1e9);

  set_variable(&environment, CS_SPOOL_FOLDER_VARIABLE, spool);
  if (options->skip_seconds > 0)
    set_time(&environment, CS_SPOOL_FROM_VARIABLE, from_ns);
  if (options->duration_seconds > 0)
    set_time(&environment, CS_SPOOL_UNTIL_VARIABLE,
             from_ns + (gint64)(options->duration_seconds * 1e9));
  /* Python holds back what it prints to anything but a terminal. */
  return options->streams ? g_environ_setenv(environment, "PYTHONUNBUFFERED", "1", FALSE)
                          : environment;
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

  if (child->leads_group) {
    setpgid(0, 0);
    signal(SIGQUIT, SIG_DFL);
  }
  for (gsize i = 0; !child->leads_group && i < G_N_ELEMENTS(kept_signals); i++)
    if (child->actions[i].sa_handler == SIG_IGN)
      signal(kept_signals[i], SIG_IGN);
}

static gboolean
spawn(CsLaunch *launch, const CsLaunchOptions *options, char **environment, GError **error)
{
  const int *streams = options->streams ? options->streams : (const int[]){-1, -1, -1};
  GSpawnFlags shares =
      options->streams ? 0 : G_SPAWN_CHILD_INHERITS_STDIN | G_SPAWN_LEAVE_DESCRIPTORS_OPEN;
  Child child = {launch->leads_group = options->streams != NULL};
  struct sigaction ending;
  g_autoptr(GError) cause = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS(kept_signals); i++)
    sigaction(kept_signals[i], NULL, &child.actions[i]);
  /* Where we were started with it ignored, the exit code would be lost. */
  if (sigaction(SIGCHLD, NULL, &ending) == 0 && ending.sa_handler == SIG_IGN)
    signal(SIGCHLD, SIG_DFL);
  if (g_spawn_async_with_fds(
          options->folder, (char **)options->argv, environment,
          G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES | shares,
          set_up_child, &child, &launch->process, streams[0], streams[1], streams[2], &cause))
    return TRUE;
  g_set_error(error, cause->domain, cause->code, _("%s. Check the command and its folder."),
              cause->message);
  return FALSE;
}

CsLaunch *
cs_launch_new(const CsLaunchOptions *options, CsRecordFunc func, gpointer data, GError **error)
{
  g_autoptr(CsLaunch) launch = g_new0(CsLaunch, 1);
  gint64 origin_ns = g_get_real_time() * 1000;
  g_autofree char *folder = g_canonicalize_filename(options->folder ? options->folder : ".", NULL);
  g_autofree char *name =
      cs_redact_command(options->words ? options->words : options->argv, folder);
  g_autofree char *recorder = cs_bootstrap_find_recorder();
  const char *rival = g_getenv(INJECTION_VARIABLE);

  if (!recorder)
    cs_fail(error, _("This CopyScope was built without its recorder. Build it again with a CUDA "
                     "Toolkit that includes CUPTI."));
  if (!recorder || !open_spool(launch, error))
    return NULL;

  g_auto(GStrv) environment = make_environment(launch, options, origin_ns);
  launch->reader = cs_spool_reader_new(launch->folder, folder, origin_ns, func, data);
  func(&(CsRecord){(guint64)origin_ns, .kind = CS_RECORD_START, .amount = strlen(name)}, name,
       data);
  if (rival && *rival)
    func(&(CsRecord){.kind = CS_RECORD_RIVAL, .amount = strlen(INJECTION_VARIABLE)},
         INJECTION_VARIABLE, data);
  else
    set_variable(&environment, INJECTION_VARIABLE, recorder);
  environment = g_environ_setenv(environment, NVTX_VARIABLE, recorder, FALSE);
  return spawn(launch, options, environment, error) ? g_steal_pointer(&launch) : NULL;
}

static void
remove_spool(CsLaunch *launch)
{
  g_autoptr(GDir) folder = g_dir_open(launch->folder, 0, NULL);

  for (const char *name; folder && (name = g_dir_read_name(folder));)
    unlinkat(launch->lock, name, 0);
  g_rmdir(launch->folder);
  close(launch->lock);
  g_clear_pointer(&launch->folder, g_free);
}

void
cs_launch_free(CsLaunch *launch)
{
  if (launch->folder)
    remove_spool(launch);
  g_clear_pointer(&launch->reader, cs_spool_reader_free);
  g_free(launch);
}

int
cs_launch_get_process_id(CsLaunch *launch)
{
  int status = 0;

  if (launch->process && waitpid(launch->process, &status, WNOHANG) != 0) {
    launch->process = 0;
    launch->exit_code = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  }
  return launch->process;
}

void
cs_launch_signal(CsLaunch *launch, int signal)
{
  int id = cs_launch_get_process_id(launch);

  if (id > 0)
    kill(launch->leads_group ? -id : id, signal);
}

int
cs_launch_get_exit_code(CsLaunch *launch)
{
  return launch->exit_code;
}

gboolean
cs_launch_read(CsLaunch *launch)
{
  return cs_spool_reader_read(launch->reader);
}

void
cs_launch_finish(CsLaunch *launch)
{
  cs_spool_reader_finish(launch->reader);
  remove_spool(launch);
}
