#include "cs-graph.h"

#include <math.h>

/* Beside CsChangeFlags. */
#define IS_CHANGED 0x80

typedef struct {
  guint32 vertex;
  CsChangeFlags flags;
  double delay;
} Change;

CsGraph *
cs_graph_new(guint n_nodes)
{
  CsGraph *graph = g_new(CsGraph, 1);

  *graph = (CsGraph){g_array_sized_new(FALSE, FALSE, sizeof(CsNode), n_nodes),
                     g_array_sized_new(FALSE, FALSE, sizeof(CsVertex), 2 * n_nodes + 2),
                     g_array_sized_new(FALSE, FALSE, sizeof(CsEdge), 3 * n_nodes)};
  g_array_append_vals(graph->vertices, &(CsVertex){0}, 1);
  return graph;
}

void
cs_graph_free(CsGraph *graph)
{
  g_array_unref(graph->edges);
  g_array_unref(graph->vertices);
  g_array_unref(graph->nodes);
  g_free(graph);
}

void
cs_graph_add_edge(CsGraph *graph, guint32 from, double time, double most_seconds)
{
  CsEdge edge = {from, (float)MIN(time - cs_graph_vertex(graph, from)->time, most_seconds)};

  g_array_append_val(graph->edges, edge);
}

double
cs_graph_find_ready_time(const CsGraph *graph)
{
  const CsEdge *edges = (const CsEdge *)graph->edges->data;
  double ready = -INFINITY;

  for (guint i = cs_graph_vertex(graph, graph->vertices->len - 1)->edges_end; i < graph->edges->len;
       i++)
    ready = MAX(ready, cs_graph_vertex(graph, edges[i].from)->time + edges[i].lag_seconds);
  return ready;
}

guint32
cs_graph_add_vertex(CsGraph *graph, double time)
{
  CsVertex vertex = {time, time - cs_graph_find_ready_time(graph), graph->edges->len};

  return g_array_append_val(graph->vertices, vertex)->len - 1;
}

double
cs_graph_find_awaited_time(const CsGraph *graph, guint32 vertex)
{
  const CsVertex *own = cs_graph_vertex(graph, vertex);
  double time = -INFINITY;

  for (guint i = own[-1].edges_end + 1; i < own->edges_end; i++)
    time = MAX(time, cs_graph_vertex(graph, g_array_index(graph->edges, CsEdge, i).from)->time);
  return time;
}

CsEdit *
cs_edit_new(void)
{
  return g_array_new(FALSE, FALSE, sizeof(Change));
}

void
cs_edit_change(CsEdit *edit, guint32 vertex, double delay, CsChangeFlags flags)
{
  g_array_append_vals(edit, &(Change){vertex, flags, MAX(delay, 0)}, 1);
}

void
cs_edit_remove(CsEdit *edit, const CsGraph *graph, guint32 node, CsChangeFlags flags)
{
  if (node == CS_NONE)
    return;

  const CsNode *own = cs_graph_node(graph, node);
  if (own->is_work)
    cs_edit_change(edit, own->start, 0, CS_CHANGE_NO_LAGS);
  cs_edit_change(edit, own->end, 0, flags);
}

void
cs_edit_join(CsEdit *edit, const CsEdit *other)
{
  g_array_append_vals(edit, other->data, other->len);
}

double
cs_edit_measure(const CsEdit *edit, const CsGraph *graph)
{
  double seconds = 0;

  for (guint i = 0; i < edit->len; i++) {
    const Change *change = &g_array_index(edit, Change, i);
    const CsVertex *vertex = cs_graph_vertex(graph, change->vertex);
    const CsEdge *first = &g_array_index(graph->edges, CsEdge, vertex[-1].edges_end);

    seconds +=
        (change->flags & CS_CHANGE_DETACH ? vertex->time - cs_graph_vertex(graph, first->from)->time
                                          : vertex->delay) -
        change->delay;
  }
  return seconds;
}

/* Until its turn comes, a changed vertex has its delay in place of its time. */
double *
cs_graph_make_schedule(const CsGraph *graph, const CsEdit *edit)
{
  double *times = g_new(double, graph->vertices->len);
  const CsVertex *vertices = cs_graph_vertex(graph, 0);
  const CsEdge *edges = (const CsEdge *)graph->edges->data;
  g_autofree guint8 *flags = g_new0(guint8, graph->vertices->len);

  for (guint i = 0; i < edit->len; i++) {
    const Change *change = &g_array_index(edit, Change, i);
    guint32 v = change->vertex;

    times[v] = flags[v] ? MIN(times[v], change->delay) : change->delay;
    flags[v] |= change->flags | IS_CHANGED;
  }
  times[0] = 0;
  for (guint v = 1; v < graph->vertices->len; v++) {
    guint edge = vertices[v - 1].edges_end;
    guint end = flags[v] & CS_CHANGE_DETACH ? edge + 1 : vertices[v].edges_end;
    float most_lag = flags[v] & CS_CHANGE_NO_LAGS ? 0 : INFINITY;
    double ready = -INFINITY;

    for (; edge < end; edge++)
      ready = MAX(ready, times[edges[edge].from] + MIN(edges[edge].lag_seconds, most_lag));
    times[v] = ready + (flags[v] ? times[v] : vertices[v].delay);
  }
  return times;
}
