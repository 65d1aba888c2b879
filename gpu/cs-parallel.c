#include "cs-parallel.h"

/* The work is bound by memory, of which one core of a server gets only a few GB/s. */
#define MAX_THREADS 16

typedef struct {
  CsRangeFunc func;
  gpointer data;
  guint64 first;
  guint64 count;
} Piece;

static gpointer
run_piece(gpointer data)
{
  Piece *piece = data;

  piece->func(piece->first, piece->count, piece->data);
  return NULL;
}

void
cs_parallel_for(guint64 count, guint64 grain, CsRangeFunc func, gpointer data)
{
  if (count < 2 * grain) {
    func(0, count, data);
    return;
  }

  guint n_pieces = (guint)MIN(count / grain, MIN(g_get_num_processors(), MAX_THREADS));
  Piece pieces[MAX_THREADS];
  GThread *threads[MAX_THREADS];

  for (guint i = 0; i < n_pieces; i++) {
    guint64 first = count * i / n_pieces;

    pieces[i] = (Piece){func, data, first, count * (i + 1) / n_pieces - first};
    threads[i] = g_thread_new("cs-parallel", run_piece, &pieces[i]);
  }
  for (guint i = 0; i < n_pieces; i++)
    g_thread_join(threads[i]);
}
