/* Each kernel, each site's copies, each range and each bare wait is a marker. One that recurs votes
 * for its period, counted in pieces of work, with the part of the trace that it covers. A model's
 * layers recur as well as its steps, so the longest period wins among those with nearly the most
 * votes. */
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

/* Against a kernel. A range around a whole round is the program's own word, a wait after several
 * kernels often ends a step, and many copies may only load a model. */
#define RANGE_VOTES 8
#define WAIT_VOTES 3
#define COPY_WEIGHT 0.125

#define LARGE_BYTES (1 << 20)

/* Fewer rounds are a loop only if their marker occurs nowhere else. */
#define FEW_ROUNDS 5

/* The lowest bits of a marker's key. Those of work are its direction. */
enum {
  KIND_WAIT = 14,
  KIND_RANGE = 15,
  KIND_BITS = 4,
};

typedef struct {
  gsize key;
  double weight_before;
  double start;
  guint32 first_node; /* that of its call, if it has one of its own */
  guint32 node;
} Piece;

typedef struct {
  guint32 piece; /* the first from here on */
  guint32 node;
  guint32 end_node; /* the first after a range */
} Occurrence;

typedef struct {
  double period;
  double votes;
  double votes_so_far; /* with those of all before it, by their periods */
  GArray *occurrences;
  guint kind;
  guint first; /* the occurrences that begin its first and last usual rounds */
  guint last;
  double usual_share; /* of its intervals */
} Marker;

typedef struct {
  GArray *pieces; /* and one more, for the end */
  GArray *markers;
  GHashTable *numbers; /* of the markers, from 1 */
} Search;

static void
add_occurrence(Search *search, gsize key, guint32 node, guint32 end_node)
{
  gsize number = GPOINTER_TO_SIZE(g_hash_table_lookup(search->numbers, GSIZE_TO_POINTER(key)));

  if (!number) {
    Marker marker = {.occurrences = g_array_new(FALSE, FALSE, sizeof(Occurrence)),
                     .kind = key % (1 << KIND_BITS)};

    number = g_array_append_val(search->markers, marker)->len;
    g_hash_table_insert(search->numbers, GSIZE_TO_POINTER(key), GSIZE_TO_POINTER(number));
  }
  g_array_append_vals(g_array_index(search->markers, Marker, number - 1).occurrences,
                      &(Occurrence){search->pieces->len, node, end_node}, 1);
}

static gsize
make_key(const CsGraph *graph, const CsTrace *trace, const CsNode *node)
{
  const CsWork *work = &g_array_index(trace->works, CsWork, node->event);
  CsSite site = {work->name};

  if (work->direction != CS_COPY_NONE && node->call != CS_NONE)
    site = g_array_index(trace->calls, CsCall, cs_graph_node(graph, node->call)->event).site;

  gsize key = (gsize)site.file * 1000003 + site.name;
  return ((key * CS_N_MEMORIES + work->memory) * 2 + (work->bytes >= LARGE_BYTES)) << KIND_BITS |
         work->direction;
}

static gboolean
is_wait(const CsTrace *trace, const CsNode *node)
{
  CsCallKind kind =
      node->is_work ? CS_CALL_OTHER : g_array_index(trace->calls, CsCall, node->event).kind;

  return kind >= CS_CALL_WAIT_STREAM && kind <= CS_CALL_WAIT_DEVICE;
}

/* A wait for a stream just after a copy is part of that copy. */
static void
add_wait(Search *search, const CsGraph *graph, const CsTrace *trace, guint32 index,
         const CsNode *last_work)
{
  const CsCall *call = &g_array_index(trace->calls, CsCall, cs_graph_node(graph, index)->event);

  if (last_work && (call->kind == CS_CALL_WAIT_DEVICE || last_work->direction == CS_COPY_NONE ||
                    last_work->wait != index))
    add_occurrence(search, (gsize)call->name << KIND_BITS | KIND_WAIT, index + 1, 0);
}

static void
gather(Search *search, const CsGraph *graph, const CsTrace *trace, CsOwner owner)
{
  const CsNode *last_work = NULL;
  Piece piece = {0};
  guint next = 0;

  for (guint32 i = 0; i < graph->nodes->len; i++) {
    const CsNode *node = cs_graph_node(graph, i);

    for (; next < trace->ranges->len; next++) {
      const CsRange *range = &g_array_index(trace->ranges, CsRange, next);

      if (range->start - trace->start > node->issued)
        break;
      if (range->process == owner.process)
        add_occurrence(search, (gsize)range->name << KIND_BITS | KIND_RANGE, i,
                       cs_count_before(graph->nodes, &(CsNode){range->end - trace->start},
                                       cs_compare_doubles));
    }
    if (cs_node_belongs(node, owner) && is_wait(trace, node))
      add_wait(search, graph, trace, i, last_work);
    if (!cs_node_belongs(node, owner) || !node->is_work)
      continue;
    last_work = node;
    piece.start = cs_graph_vertex(graph, node->start)->time;
    piece.first_node = i > 0 && node->call == i - 1 ? i - 1 : i;
    piece.node = i;
    piece.key = make_key(graph, trace, node);
    add_occurrence(search, piece.key, piece.first_node, 0);
    g_array_append_val(search->pieces, piece);
    piece.weight_before += node->direction == CS_COPY_NONE ? 1 : COPY_WEIGHT;
  }
  g_array_append_val(search->pieces, piece);
}

/* Of the events from a range's first occurrence to its last, the share within it. A library's range
 * around one operation, such as a sum, has few of them. */
static double
measure_cover(const Occurrence *all, guint n_intervals)
{
  double within = 0;

  for (guint i = 0; i < n_intervals; i++)
    within += CLAMP(all[i].end_node, all[i].node, all[i + 1].node) - all[i].node;
  return within / MAX(all[n_intervals].node - all[0].node, 1);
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

    if (marker->kind == KIND_RANGE
            ? to == from
            : fabs((double)(to - from) / marker->period - 1) > ROUND_TOLERANCE)
      continue;
    marker->first = count == 0 ? i : marker->first;
    marker->last = i + 1;
    weight += to->weight_before - from->weight_before;
    values[count++] = fabs(to->start - from->start);
  }
  marker->usual_share = (double)count / n_intervals;
  /* Of two rounds, the first may be a slow one. */
  cs_quartiles(values, MAX(count, 1));
  /* Its work and its time, both for one round more than it has intervals; and little for few. */
  if (count >= 2 && 2 * count >= marker->last - marker->first &&
      (count >= FEW_ROUNDS - 1 || count == n_intervals))
    marker->votes = weight / count * (count + 1) * values[(count - 1) / 2] * (count - 1);
  if (marker->kind == KIND_RANGE)
    marker->votes *= MAX(RANGE_VOTES * measure_cover(all, n_intervals), 1);
  else if (marker->kind == KIND_WAIT)
    marker->votes *= MIN(WAIT_VOTES, marker->period);
}

/* The markers from `first` up to the returned one have the period of `first`. */
static guint
add_up_votes(const GArray *markers, guint first, double *votes)
{
  const Marker *all = (const Marker *)markers->data;
  guint end = cs_count_before(markers, &(Marker){all[first].period * (1 + PERIOD_TOLERANCE)},
                              cs_compare_doubles);

  *votes = all[end - 1].votes_so_far - all[first].votes_so_far + all[first].votes;
  return end;
}

/* A wait may come before the first round or after the last, so it is the last choice. */
static double
rate_marker(const Marker *marker)
{
  return marker->votes * marker->usual_share / (marker->kind == KIND_WAIT ? 2 * WAIT_VOTES : 1);
}

/* Markers of one loop have nearly the same votes, and noise must not choose among them. */
static gboolean
is_steadier(const Marker *one, const Marker *other)
{
  return one->usual_share != other->usual_share
             ? one->usual_share > other->usual_share
             : g_array_index(one->occurrences, Occurrence, 0).node <
                   g_array_index(other->occurrences, Occurrence, 0).node;
}

/* The best of the winning period's markers; or NULL. */
static const Marker *
elect(GArray *markers)
{
  Marker *all = (Marker *)markers->data;
  const Marker *chosen = NULL;
  double most = 0;
  double votes = 0;
  guint first = markers->len;
  guint end = 0;

  g_array_sort(markers, cs_compare_doubles);
  for (guint i = 0; i < markers->len; i++)
    all[i].votes_so_far = all[i].votes + (i > 0 ? all[i - 1].votes_so_far : 0);
  for (guint i = 0; i < markers->len; i++) {
    add_up_votes(markers, i, &votes);
    most = MAX(most, votes);
  }
  if (!(most > 0))
    return NULL;
  for (votes = 0; votes < NEARLY_MOST * most;)
    end = add_up_votes(markers, --first, &votes);
  first = cs_count_before(markers, &(Marker){all[first].period / (1 + PERIOD_TOLERANCE)},
                          cs_compare_doubles);

  most = 0;
  for (guint i = first; i < end; i++)
    most = MAX(most, rate_marker(&all[i]));
  for (guint i = first; i < end; i++)
    if (rate_marker(&all[i]) >= NEARLY_MOST * most && (!chosen || is_steadier(&all[i], chosen)))
      chosen = &all[i];
  return chosen;
}

/* A marker may be anywhere in its round, which begins where the work first repeats. */
static guint
count_leading(const Marker *marker, const GArray *array)
{
  const Occurrence *all = (const Occurrence *)marker->occurrences->data;
  const Piece *pieces = (const Piece *)array->data;
  guint first = all[marker->first].piece;
  guint second = all[marker->first + 1].piece;
  guint count = 0;

  while (count < MIN(first, second - first) &&
         pieces[first - count - 1].key == pieces[second - count - 1].key)
    count++;
  /* A whole round before a range is a warm-up that the program left unmarked. */
  return count == second - first && marker->kind == KIND_RANGE ? 0 : count;
}

static void
add_rounds(GArray *rounds, const Marker *marker, const GArray *array)
{
  const Occurrence *all = (const Occurrence *)marker->occurrences->data;
  const Piece *pieces = (const Piece *)array->data;
  guint lead = count_leading(marker, array);
  const Piece *first = &pieces[all[marker->first].piece - lead];
  const Piece *whole = &pieces[array->len - 1];
  const Piece *end =
      &pieces[MIN(all[marker->last].piece - lead + (guint)marker->period, array->len - 1)];

  if (end->weight_before - first->weight_before < LEAST_SHARE * whole->weight_before &&
      end[-1].start - first->start < LEAST_SHARE * (whole->start - pieces->start))
    return;
  for (guint i = marker->first; i <= marker->last && &pieces[all[i].piece - lead] < end; i++)
    g_array_append_vals(rounds, lead > 0 ? &pieces[all[i].piece - lead].first_node : &all[i].node,
                        1);
  g_array_append_vals(rounds, &(guint32){end[-1].node + 1}, 1);
}

/* PyTorch's profiler is often given one pass through a model. Its layers recur without a word with
 * the host, and further kernels follow them. */
static gboolean
are_layers(const GArray *rounds, const CsGraph *graph, const CsTrace *trace)
{
  const guint32 *nodes = (const guint32 *)rounds->data;
  gboolean has_more = FALSE;

  for (guint32 i = nodes[rounds->len / 2 - 1]; i < nodes[rounds->len / 2]; i++) {
    const CsNode *node = cs_graph_node(graph, i);

    if (is_wait(trace, node) || (node->is_work && node->direction < CS_COPY_D2D))
      return FALSE;
  }
  for (guint32 i = nodes[rounds->len - 1]; i < graph->nodes->len; i++)
    has_more |= cs_graph_node(graph, i)->direction == CS_COPY_NONE;
  return has_more && trace->tool == CS_TOOL_PYTORCH;
}

static void
clear_marker(gpointer marker)
{
  g_array_unref(((Marker *)marker)->occurrences);
}

GArray *
cs_period_find_rounds(const CsGraph *graph, const CsTrace *trace, CsOwner owner)
{
  g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
  g_autoptr(GArray) markers = g_array_new(FALSE, FALSE, sizeof(Marker));
  g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
  GArray *rounds = g_array_new(FALSE, FALSE, sizeof(guint32));

  g_array_set_clear_func(markers, clear_marker);
  gather(&(Search){pieces, markers, numbers}, graph, trace, owner);
  for (guint i = markers->len; i-- > 0;) {
    count_votes(&g_array_index(markers, Marker, i), (const Piece *)pieces->data);
    if (!(g_array_index(markers, Marker, i).votes > 0))
      g_array_remove_index_fast(markers, i);
  }

  const Marker *marker = elect(markers);
  if (!marker)
    return rounds;
  add_rounds(rounds, marker, pieces);
  if (rounds->len > 1 && marker->kind != KIND_RANGE && are_layers(rounds, graph, trace))
    g_array_set_size(rounds, 0);
  return rounds;
}
