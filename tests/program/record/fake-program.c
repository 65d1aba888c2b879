/* A program on the fake driver, which does what each of its arguments says. */
#include "fake-cupti.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define N_THREADS 4

__attribute__((noinline)) static void
train(void)
{
  for (int i = 0; i < 10; i++) {
    fake_copy(8 << 20); /* The batch. */
    fake_launch();
  }
}

static void
compute(void)
{
  for (int i = 0; i < 10; i++)
    fake_launch();
}

static void *
copy_pieces(void *data)
{
  for (int i = 0; i < 2000; i++)
    fake_copy(64); /* A piece. */
  return NULL;
}

static void
use_threads(void)
{
  pthread_t threads[N_THREADS];

  for (int i = 0; i < N_THREADS; i++)
    pthread_create(&threads[i], NULL, copy_pieces, NULL);
  for (int i = 0; i < N_THREADS; i++)
    pthread_join(threads[i], NULL);
}

/* So many calls that most are only counted. */
static void *
hurry(void *has_graph)
{
  static __thread char data[64];

  for (int i = 0; i < 20000; i++) {
    fake_memcpy(fake_device, data, 64); /* Up in a hurry. */
    fake_launch();
    fake_memcpy(fake_device, NULL, 64);
    fake_memcpy(data, fake_device, 8); /* Down in a hurry. */
    if (has_graph && i >= 15000)
      fake_launch_graph(); /* A graph. */
  }
  return NULL;
}

static void
hurry_alone(void)
{
  hurry(NULL);
}

static void
hurry_together(void)
{
  pthread_t other;

  pthread_create(&other, NULL, hurry, "with a graph");
  hurry(NULL);
  pthread_join(other, NULL);
}

static void
use_fork(void)
{
  if (fork() == 0)
    exit(0);
  wait(NULL);
}

/* Far longer than the recorder holds events back, and shorter than it promises. */
static void
rest(void)
{
  usleep(900000);
}

static void
echo(void)
{
  char line[100];

  puts("ready");
  fflush(stdout);
  fputs(fgets(line, sizeof line, stdin) ? line : "", stdout);
}

static volatile sig_atomic_t n_signals;

static void
on_signal(int number)
{
  n_signals++;
}

/* As a program that writes a checkpoint when it is asked to. */
static void
count_signals(void)
{
  const int numbers[] = {SIGINT, SIGTERM, SIGUSR1};

  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
    sigaction(numbers[i], &(struct sigaction){.sa_handler = on_signal}, NULL);
  n_signals = 0;
  puts("ready");
  fflush(stdout);
  for (int i = 0; i < 60000 && n_signals == 0; i++)
    usleep(1000);
  rest();
  printf("signals: %d\n", n_signals);
  fflush(stdout);
}

/* As a full disk does, this makes writes fail. */
static void
limit_files(void)
{
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){30000, 30000});
}

static void
die(void)
{
  raise(SIGKILL);
}

static void
loop(void)
{
  puts("looping");
  fflush(stdout);
  for (int i = 0; i < 6000; i++) {
    train();
    usleep(20000);
  }
}

int
main(int argc, char **argv)
{
  static const struct {
    const char *name;
    void (*run)(void);
  } steps[] = {{"start", fake_start},
               {"train", train},
               {"threads", use_threads},
               {"fork", use_fork},
               {"hurry", hurry_alone},
               {"hurry-together", hurry_together},
               {"rest", rest},
               {"echo", echo},
               {"limit", limit_files},
               {"die", die},
               {"loop", loop},
               {"compute", compute},
               {"count", count_signals},
               {"host", fake_copy_on_host},
               {"take-over", fake_take_over}};

  for (int i = 1; i < argc; i++)
    for (size_t s = 0; s < sizeof steps / sizeof *steps; s++)
      if (strcmp(argv[i], steps[s].name) == 0)
        steps[s].run();
  return (int)strtol(argv[argc - 1], NULL, 10);
}
