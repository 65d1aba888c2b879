/* Each kernel, each site's copies and each range is a marker. One that recurs votes for its period,
 * counted in pieces of work, with the part of the trace that it covers. A model's layers recur as
 * well as its steps, so the longest period wins among those with nearly the most votes. */
#include "cs-period.h"

#include "cs-sorted.h"
#include "cs-stats.h"

#include <math.h>

/* A round may differ from the usual by this share, and two periods by that. */
#define ROUND_TOLERANCE 0.25
#define PERIOD_TOLERANCE 0.1

#define NEARLY_MOST 0.6

/* A loop has this share of the work or of the time. */
#define LEAST_SHARE 0.25

/* Against a kernel. A range is the program's own word, and many copies may only load a model. */
#define RANGE_VOTES 8
#define COPY_WEIGHT 0.125

#define LARGE_BYTES (1 << 20)

typedef struct {
  double weight_before;
  double start;
  guint32 node;
} Piece;

typedef struct {
  guint32 piece; /* the first from here on */
  guint32 node;
} Occurrence;

typedef struct {
  double period;
  double votes;
  GArray *occurrences;
  gboolean is_range;
  guint first; /* the occurrences that begin its first and last usual rounds */
  guint last;
  guint n_unusual;
} Marker;

typedef struct {
  GArray *pieces; /* and one more, for the end */
  GArray *markers;
  GHashTable *numbers; /* of the markers, from 1 */
} Search;

static void
add_occurrence(Search *search, gsize key, gboolean is_range, guint32 node)
{
  gsize number = GPOINTER_TO_SIZE(g_hash_table_lookup(search->numbers, GSIZE_TO_POINTER(key)));

  if (!number) {
    Marker marker = {.occurrences = g_array_new(FALSE, FALSE, sizeof(Occurrence)),
                     .is_range = is_range};

    number = g_array_append_val(search->markers, marker)->len;
    g_hash_table_insert(search->numbers, GSIZE_TO_POINTER(key), GSIZE_TO_POINTER(number));
  }
  g_array_append_vals(g_array_index(search->markers, Marker, number - 1).occurrences,
                      &(Occurrence){search->pieces->len, node}, 1);
}

/* The lowest four bits tell the kinds of marker apart, and are 15 for a range. */
static gsize
make_key(const CsGraph *graph, const CsTrace *trace, const CsNode *node)
{
  const CsWork *work = &g_array_index(trace->works, CsWork, node->event);
  CsSite site = {work->name};

  if (work->direction != CS_COPY_NONE && node->call != CS_NONE)
    site = g_array_index(trace->calls, CsCall, cs_graph_node(graph, node->call)->event).site;
  return (((gsize)site.file * 1000003 + site.name) * CS_MAX_DEVICES + work->device) << 5 |
         (gsize)(work->bytes >= LARGE_BYTES) << 4 | work->direction;
}

static void
gather(Search *search, const CsGraph *graph, const CsTrace *trace, guint32 process)
{
  Piece piece = {0};
  guint next = 0;

  for (guint32 i = 0; i < graph->nodes->len; i++) {
    const CsNode *node = cs_graph_node(graph, i);

    for (; next < trace->ranges->len; next++) {
      const CsRange *range = &g_array_index(trace->ranges, CsRange, next);

      if (range->start - trace->start > node->issued)
        break;
      if (range->process == process)
        add_occurrence(search, (gsize)range->name << 5 | 15, TRUE, i);
    }
    if (!node->is_work || node->process != process)
      continue;
    add_occurrence(search, make_key(graph, trace, node), FALSE,
                   node->call == i - 1 && i > 0 ? i - 1 : i);
    piece.start = cs_graph_vertex(graph, node->start)->time;
    piece.node = i;
    g_array_append_val(search->pieces, piece);
    piece.weight_before += node->direction == CS_COPY_NONE ? 1 : COPY_WEIGHT;
  }
  g_array_append_val(search->pieces, piece);
}

static void
count_votes(Marker *marker, const Piece *pieces)
{
  const Occurrence *all = (const Occurrence *)marker->occurrences->data;
  guint n_intervals = marker->occurrences->len - 1;
  g_autofree double *values = g_new(double, n_intervals + 1);
  double weight = 0;
  guint count = 0;

  for (guint i = 0; i < n_intervals; i++)
    values[i] = all[i + 1].piece - all[i].piece;
  if (n_intervals < 2)
    return;
  cs_quartiles(values, n_intervals);
  marker->period = values[n_intervals / 2];
  for (guint i = 0; i < n_intervals && marker->period > 0; i++) {
    const Piece *from = &pieces[all[i].piece];
    const Piece *to = &pieces[all[i + 1].piece];

    if (!marker->is_range && fabs((double)(to - from) / marker->period - 1) > ROUND_TOLERANCE)
      continue;
    marker->first = count == 0 ? i : marker->first;
    marker->last = i + 1;
    weight += to->weight_before - from->weight_before;
    values[count++] = fabs(to->start - from->start);
  }
  marker->n_unusual = n_intervals - count;
  /* Its work and its time, both for one round more than it has intervals; and little for few. */
  if (count >= 2 && 2 * count >= marker->last - marker->first)
    marker->votes = (marker->is_range ? RANGE_VOTES : 1) * weight / count * (count + 1) *
                    cs_quartiles(values, count).median * (count - 1);
}

/* The markers from `first` up to the returned one have the period of `first`. */
static guint
add_up_votes(const GArray *markers, guint first, double *votes)
{
  const Marker *all = (const Marker *)markers->data;
  guint end = cs_count_before(markers, &(Marker){all[first].period * (1 + PERIOD_TOLERANCE)},
                              cs_compare_doubles);

  *votes = 0;
  for (guint i = first; i < MIN(end, first + 1024); i++)
    *votes += all[i].votes;
  return end;
}

static gboolean
begins_better(const Marker *one, const Marker *other)
{
  const Occurrence *a = &g_array_index(one->occurrences, Occurrence, one->first);
  const Occurrence *b = &g_array_index(other->occurrences, Occurrence, other->first);

  return one->n_unusual != other->n_unusual ? one->n_unusual < other->n_unusual : a->node < b->node;
}

/* Of the winning period's strong markers, the most regular, and then the first; or NULL. */
static const Marker *
elect(GArray *markers)
{
  const Marker *all = (const Marker *)markers->data;
  const Marker *chosen = NULL;
  double most = 0;
  double votes = 0;
  guint first = markers->len;
  guint end = 0;

  g_array_sort(markers, cs_compare_doubles);
  for (guint i = 0; i < markers->len; i++) {
    add_up_votes(markers, i, &votes);
    most = MAX(most, votes);
  }
  for (votes = 0; most > 0 && votes < NEARLY_MOST * most;)
    end = add_up_votes(markers, --first, &votes);
  while (first > 0 && first < end &&
         all[first - 1].period * (1 + PERIOD_TOLERANCE) > all[first].period)
    first--;

  most = 0;
  for (guint i = first; i < end; i++)
    most = MAX(most, all[i].votes);
  for (guint i = first; i < end; i++)
    if (all[i].votes >= NEARLY_MOST * most && (!chosen || begins_better(&all[i], chosen)))
      chosen = &all[i];
  return chosen;
}

static void
add_rounds(GArray *rounds, const Marker *marker, const GArray *array)
{
  const Occurrence *all = (const Occurrence *)marker->occurrences->data;
  const Piece *pieces = (const Piece *)array->data;
  const Piece *first = &pieces[all[marker->first].piece];
  const Piece *whole = &pieces[array->len - 1];
  const Piece *end = &pieces[MIN(all[marker->last].piece + (guint)marker->period, array->len - 1)];

  if (end->weight_before - first->weight_before < LEAST_SHARE * whole->weight_before &&
      end[-1].start - first->start < LEAST_SHARE * (whole->start - pieces->start))
    return;
  for (guint i = marker->first; i <= marker->last && &pieces[all[i].piece] < end; i++)
    g_array_append_val(rounds, all[i].node);
  g_array_append_vals(rounds, &(guint32){end[-1].node + 1}, 1);
}

static void
clear_marker(gpointer marker)
{
  g_array_unref(((Marker *)marker)->occurrences);
}

GArray *
cs_period_find_rounds(const CsGraph *graph, const CsTrace *trace, guint32 process)
{
  g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
  g_autoptr(GArray) markers = g_array_new(FALSE, FALSE, sizeof(Marker));
  g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
  GArray *rounds = g_array_new(FALSE, FALSE, sizeof(guint32));

  g_array_set_clear_func(markers, clear_marker);
  gather(&(Search){pieces, markers, numbers}, graph, trace, process);
  for (guint i = markers->len; i-- > 0;) {
    count_votes(&g_array_index(markers, Marker, i), (const Piece *)pieces->data);
    if (!(g_array_index(markers, Marker, i).votes > 0))
      g_array_remove_index_fast(markers, i);
  }

  const Marker *marker = elect(markers);
  if (marker)
    add_rounds(rounds, marker, pieces);
  return rounds;
}
