/* A source that a test holds and releases answer by answer, and a small experiment to ask it for.
 */
#pragma once

#include "cs-source.h"
#include "support.h"

#define UNLIMITED G_MAXINT

/* An experiment of nine sizes, with a copy, and a kernel that has the only readout. */

enum {
  N,
  BLOCK_SIZE
};

enum {
  COPY,
  KERNEL
};

#define N_CASES 18

extern const CsExperiment toy;

typedef struct {
  CsSource source;
  GThread *owner;

  /* Set before the worker gets the source. */
  gboolean fails_to_open;
  guint64 endless_n; /* is measured until the watch stops it */
  guint64 gap_n;
  guint64 slow_n; /* has samples of 10 ms */

  GMutex mutex; /* guards the rest */
  GCond changed;
  int permits; /* for answers; without one, the worker is held inside the source */
  gboolean is_holding;
  GString *log;   /* "k8? c8 " for a preview at the kernel and a round of the copy, at n = 8 */
  int reserved_n; /* the latest */
  int n_reserved;
  int n_asked;
  int n_opened;
  int n_closed;
  int n_rests;
} Gate;

Gate *gate_new(void);
void gate_permit(Gate *gate, int permits);
gboolean gate_is_holding(Gate *gate);
int gate_count_asked(Gate *gate);

/* In the log, the three rounds of normal quality. */
#define ROUNDS(cases) cases " " cases " " cases

/* What was asked since the last call. */
char *gate_take_log(Gate *gate);
