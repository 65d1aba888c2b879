/* copyscope-agent: a worker whose requests come on standard input, and whose events go to standard
 * output. It also records programs. */
#include "cs-gpu.h"
#include "cs-program-server.h"
#include "cs-worker.h"

#include <glib-unix.h>
#include <stdio.h>

/* Without a word from the other side for this long, the agent ends and so frees the GPU. */
#define SILENCE_SECONDS 120
#define FINISH_TIMEOUT (2 * G_TIME_SPAN_SECOND)

typedef struct {
  CsWorker *worker;
  CsSource *source;
  GString *unread;
  GString *unsent;
  CsProgramServer *programs;
  int status;
} Agent;

static volatile sig_atomic_t is_over;

/* It also breaks off a write that a dead line holds up, and does so again if that is resumed. */
static void
on_signal(int number)
{
  is_over = TRUE;
  alarm(1);
}

static void
on_event(const CsEvent *event, gpointer agent)
{
  cs_wire_put_event(((Agent *)agent)->unsent, event);
}

static gboolean
on_beat(gpointer agent)
{
  cs_wire_put(((Agent *)agent)->unsent, CS_WIRE_BEAT);
  return G_SOURCE_CONTINUE;
}

static gboolean
refuse(Agent *agent)
{
  fputs("copyscope-agent: The input is not from CopyScope. See --via in copyscope-cli(1).\n",
        stderr);
  is_over = TRUE;
  agent->status = 2;
  return FALSE;
}

static gboolean
submit(Agent *agent, const char *line)
{
  g_autoptr(CsRequest) request = cs_wire_read_request(line, &agent->source);

  if (!request)
    return refuse(agent);
  cs_worker_submit(agent->worker, request);
  return TRUE;
}

static gboolean
on_line(char *line, gpointer data)
{
  Agent *agent = data;
  g_autoptr(GBytes) message = cs_wire_read_data(line);

  if (message)
    cs_program_server_receive(agent->programs, (CsWireKind)*line, message);
  else if (*line == CS_WIRE_STOP)
    cs_worker_stop(agent->worker);
  else if (*line == CS_WIRE_RELEASE)
    cs_worker_release(agent->worker);
  else if (*line != CS_WIRE_BEAT)
    return submit(agent, line);
  return TRUE;
}

static gboolean
on_input(int fd, GIOCondition condition, gpointer data)
{
  Agent *agent = data;

  alarm(SILENCE_SECONDS);
  if (!cs_wire_read_lines(fd, agent->unread, on_line, agent))
    is_over = TRUE;
  else if (agent->unread->len > CS_WIRE_MAX_REQUEST_BYTES)
    refuse(agent);
  return G_SOURCE_CONTINUE;
}

static int
serve(void)
{
  g_autoptr(GString) unread = g_string_new(NULL);
  g_autoptr(GString) unsent = g_string_new(NULL);
  Agent agent = {cs_worker_new(on_event, &agent), NULL, unread, unsent,
                 cs_program_server_new(unsent)};

  signal(SIGPIPE, SIG_IGN);
  for (const int *number = (const int[]){SIGALRM, SIGHUP, SIGTERM, 0}; *number; number++)
    sigaction(*number, &(struct sigaction){.sa_handler = on_signal}, NULL);
  alarm(SILENCE_SECONDS);
  g_unix_fd_add(STDIN_FILENO, G_IO_IN, on_input, &agent);
  g_timeout_add(1000, on_beat, &agent);
  g_string_printf(unsent, "\n" CS_WIRE_MARK CS_WIRE_READY "%s\n", cs_wire_version());
  cs_worker_list_devices(agent.worker);
  while (!is_over && fputs(unsent->str, stdout) >= 0 && fflush(stdout) == 0) {
    g_string_truncate(unsent, 0);
    g_main_context_iteration(NULL, TRUE);
  }

  cs_program_server_free(agent.programs);
  if (!cs_worker_finish(agent.worker, FINISH_TIMEOUT))
    _exit(agent.status);
  g_clear_pointer(&agent.source, cs_source_unref);
  return agent.status;
}

int
main(int argc, char **argv)
{
  if (cs_gpu_serve_as_child(argv))
    return EXIT_SUCCESS;
  if (argc == 1 && !isatty(STDIN_FILENO))
    return serve();
  if (g_strcmp0(argv[1], "--version") == 0)
    return printf("CopyScope %s\n", cs_wire_version()) < 0;
  puts("Usage: copyscope-agent [--version]\n\n"
       "Measures and records for a CopyScope on another machine, which starts it: see --via in "
       "copyscope-cli(1).");
  return argc == 1 || g_str_equal(argv[1], "--help") ? EXIT_SUCCESS : 2;
}
