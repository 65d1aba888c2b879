/* A trace as a graph, to ask when a changed program would end. Each call and each piece of the
 * GPU's work has two vertices, its start and its end. A vertex happens its `delay` after the last
 * of its edges allows, and those come only from earlier vertices. Times are from the trace's start.
 */
#pragma once

#include "cs-trace.h"

/* In place of an index. */
#define CS_NONE G_MAXUINT32

typedef struct {
  guint32 from;
  float lag_seconds;
} CsEdge;

typedef struct {
  double time; /* as recorded */
  double delay;
  guint32 edges_end; /* its edges begin where those of the vertex before it end */
} CsVertex;

/* A call, or work. The first edge to a call's end is from its start, and the others are from what
 * it waits for. The first edge to a work's start is from the host. */
typedef struct {
  double issued; /* when the host asked for it */
  guint32 start;
  guint32 end;
  guint32 event; /* among the trace's calls or works */
  guint32 process;
  guint8 is_work;

  /* Of a call. */
  guint8 blocks; /* until its copy is done */
  guint8 finds_queue_full;

  /* Of work. The nodes may be CS_NONE. */
  guint8 device;
  guint8 direction;
  guint32 call;
  guint32 wait; /* its thread's next call, if that waits for nothing later */
} CsNode;

/* One process on one GPU. */
typedef struct {
  guint32 process;
  guint device;
} CsOwner;

/* A call belongs to its process on any GPU. */
static inline gboolean
cs_node_belongs(const CsNode *node, CsOwner owner)
{
  return node->process == owner.process && (!node->is_work || node->device == owner.device);
}

typedef struct {
  GArray *nodes;    /* in the order of their issue */
  GArray *vertices; /* the first is the trace's start, and the last its end */
  GArray *edges;
} CsGraph;

/* With room for about that many. */
CsGraph *cs_graph_new(guint n_nodes);
void cs_graph_free(CsGraph *graph);

static inline CsNode *
cs_graph_node(const CsGraph *graph, guint index)
{
  return &g_array_index(graph->nodes, CsNode, index);
}

static inline const CsVertex *
cs_graph_vertex(const CsGraph *graph, guint index)
{
  return &g_array_index(graph->vertices, CsVertex, index);
}

/* An edge to the next vertex, which is at `time`. It keeps their distance, up to `most_seconds`. */
void cs_graph_add_edge(CsGraph *graph, guint32 from, double time, double most_seconds);

/* The earliest that those edges allow. */
double cs_graph_find_ready_time(const CsGraph *graph);

/* What its edges do not explain becomes its delay. Returns its index. */
guint32 cs_graph_add_vertex(CsGraph *graph, double time);

/* When the last of all but its first edge began; -INFINITY without any. */
double cs_graph_find_awaited_time(const CsGraph *graph, guint32 vertex);

/* Edits */

typedef enum {
  CS_CHANGE_DELAY = 0,
  CS_CHANGE_DETACH = 1 << 0,  /* only its first edge stays */
  CS_CHANGE_NO_LAGS = 1 << 1, /* its edges keep the order, and take no time */
} CsChangeFlags;

/* An array of changes to vertices. Of two changes to one, both flags and the lesser delay count. */
typedef GArray CsEdit;

CsEdit *cs_edit_new(void);
void cs_edit_change(CsEdit *edit, guint32 vertex, double delay, CsChangeFlags flags);

/* The node takes no time. With CS_CHANGE_DETACH, a call also waits for nothing. */
void cs_edit_remove(CsEdit *edit, const CsGraph *graph, guint32 node, CsChangeFlags flags);

/* Adds the other's changes. */
void cs_edit_join(CsEdit *edit, const CsEdit *other);

/* All the time that it takes out of calls and work, whether or not anything waits for them. */
double cs_edit_measure(const CsEdit *edit, const CsGraph *graph);

/* A new array with the time of each vertex of the edited graph. */
double *cs_graph_make_schedule(const CsGraph *graph, const CsEdit *edit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsGraph, cs_graph_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsEdit, g_array_unref)
