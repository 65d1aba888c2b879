#include "cs-child.h"

#include <glib-unix.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#define TERM_PATIENCE (2 * G_TIME_SPAN_SECOND)
#define POLL_TIME (2 * G_TIME_SPAN_MILLISECOND)

static void
prepare(gpointer child)
{
  /* An srun that is still queued reads no input, and so would not notice that we are gone. */
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (((CsChild *)child)->is_detached)
    setsid();
  /* These keys reach all that runs in a terminal. It is for us to say what they mean over there. */
  signal(SIGINT, SIG_IGN);
  signal(SIGQUIT, SIG_IGN);
}

gboolean
cs_child_start(CsChild *child, char **argv, char **askpass, GError **error)
{
  child->is_detached = askpass != NULL;
  signal(SIGPIPE, SIG_IGN);
  return g_spawn_async_with_pipes(
             NULL, argv, askpass,
             G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES, prepare,
             child, &child->pid, &child->input, &child->output, &child->messages, error) &&
         g_unix_set_fd_nonblocking(child->input, TRUE, error) &&
         g_unix_set_fd_nonblocking(child->output, TRUE, error) &&
         g_unix_set_fd_nonblocking(child->messages, TRUE, error);
}

/* It is not reaped, so that its number stays ours to signal. */
static gboolean
await(const CsChild *child, GTimeSpan patience)
{
  gint64 deadline = g_get_monotonic_time() + patience;
  siginfo_t info = {0};

  while (waitid(P_PID, (id_t)child->pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
         info.si_pid == 0) {
    if (g_get_monotonic_time() >= deadline)
      return FALSE;
    g_usleep(POLL_TIME);
  }
  return TRUE;
}

int
cs_child_end(CsChild *child, GTimeSpan patience)
{
  GPid target = child->is_detached ? -child->pid : child->pid;
  int status = 0;

  close(child->input);
  if (!await(child, patience)) {
    kill(target, SIGTERM);
    if (!await(child, TERM_PATIENCE))
      kill(target, SIGKILL);
  }
  while (waitpid(child->pid, &status, 0) < 0 && errno == EINTR)
    continue;
  close(child->output);
  child->pid = 0;
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}
