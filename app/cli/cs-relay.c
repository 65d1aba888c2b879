/* A signal does not say whether it went to us alone, to our group, or to every process of a job.
 * So an idle shell stands beside the program as a witness: what reaches it has reached both. */
#include "cs-relay.h"

#include <gio/gio.h>
#include <signal.h>

/* For a sender that goes through the processes one by one. */
#define GRACE (100 * G_TIME_SPAN_MILLISECOND)

static const int signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};

struct CsRelay {
  struct sigaction before[G_N_ELEMENTS(signals)];
  GPtrArray *command; /* the witness's */
  GSubprocess *witness;
};

static int pending; /* a bit for each signal; atomic */

static void
on_signal(int number)
{
  g_atomic_int_or(&pending, 1 << number);
}

/* Starts a new witness, and returns whether the last one got a signal. */
static gboolean
ask_witness(CsRelay *relay)
{
  g_autoptr(GSubprocess) last = relay->witness;

  relay->witness = relay->command ? g_subprocess_newv((const char *const *)relay->command->pdata,
                                                      G_SUBPROCESS_FLAGS_STDIN_PIPE |
                                                          G_SUBPROCESS_FLAGS_STDOUT_SILENCE |
                                                          G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                                                      NULL)
                                  : NULL;
  return last && g_output_stream_close(g_subprocess_get_stdin_pipe(last), NULL, NULL) &&
         !g_subprocess_wait_check(last, NULL, NULL);
}

CsRelay *
cs_relay_new(const char *const *argv)
{
  CsRelay *relay = g_new0(CsRelay, 1);

  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
    sigaction(signals[i], &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART},
              &relay->before[i]);

  /* With the program's words and none of ours, "pkill -f" takes it for the program. */
  relay->command = g_ptr_array_new();
  g_ptr_array_add(relay->command, "/bin/sh");
  g_ptr_array_add(relay->command, "-c");
  g_ptr_array_add(relay->command, "trap 'exit 1' HUP INT QUIT TERM USR1 USR2; read _; exit 0");
  do
    g_ptr_array_add(relay->command, (gpointer)*argv);
  while (*argv++);
  ask_witness(relay);
  return relay;
}

gboolean
cs_relay_pass_on(CsRelay *relay, CsRecording *recording)
{
  if (!g_atomic_int_get(&pending) &&
      (!relay->witness || g_subprocess_get_identifier(relay->witness)))
    return FALSE;
  g_usleep(GRACE);

  /* A program that has left the group, as "timeout" does, is reached only through us. */
  gboolean has_arrived = ask_witness(relay) && cs_recording_shares_group(recording);
  guint due = g_atomic_int_and(&pending, 0);
  for (gsize i = 0; !has_arrived && i < G_N_ELEMENTS(signals); i++)
    if (due >> signals[i] & 1)
      cs_recording_signal(recording, signals[i]);
  return (due & ~(1U << SIGUSR1 | 1U << SIGUSR2)) != 0;
}

int
cs_relay_finish(CsRelay *relay)
{
  g_clear_pointer(&relay->command, g_ptr_array_unref);
  ask_witness(relay);
  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
    sigaction(signals[i], &relay->before[i], NULL);
  g_free(relay);
  return MAX(g_bit_nth_lsf(g_atomic_int_and(&pending, 0), -1), 0);
}
