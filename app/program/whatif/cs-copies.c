#include "cs-copies.h"

#include "cs-gpu-specs.h"
#include "cs-sorted.h"

#include <math.h>

/* Beyond this and twice its time on the GPU, a call did something else than copying. */
#define STAGING_SECONDS 1e-3

typedef struct {
  const CsGraph *graph;
  const CsTrace *trace;
  GPtrArray *parts;
  GHashTable *by_device;
  GHashTable *by_process; /* its first */
} Split;

static void
free_part(gpointer data)
{
  CsPart *part = data;

  g_array_unref(part->allocations);
  g_array_unref(part->copies);
  g_array_unref(part->kernels);
  g_free(part->device_name);
  g_free(part);
}

static CsPart *
find_part(Split *split, const CsWork *work)
{
  gpointer key = GSIZE_TO_POINTER((gsize)work->process * CS_MAX_DEVICES + work->device);
  CsPart *part = g_hash_table_lookup(split->by_device, key);

  if (part)
    return part;
  part = g_new(CsPart, 1);
  *part = (CsPart){work->process,
                   work->device,
                   g_strdup(cs_trace_text(split->trace, split->trace->device_names[work->device])),
                   cs_time_ranges_new(),
                   g_array_new(FALSE, FALSE, sizeof(CsCopy)),
                   g_array_new(FALSE, FALSE, sizeof(CsCopy))};
  part->link_bytes_per_second = cs_link_bytes_per_second(cs_model_find_link(part->device_name));
  g_hash_table_insert(split->by_device, key, part);
  if (!g_hash_table_contains(split->by_process, GUINT_TO_POINTER(work->process)))
    g_hash_table_insert(split->by_process, GUINT_TO_POINTER(work->process), part);
  g_ptr_array_add(split->parts, part);
  return part;
}

/* It is waiting until `ready`. */
static void
add_call(CsCopy *copy, const Split *split, guint32 index, double ready)
{
  const CsNode *node = cs_graph_node(split->graph, index);
  double seconds = cs_graph_vertex(split->graph, node->end)->time - node->issued;

  copy->returned = node->issued + seconds;
  copy->blocked_seconds += seconds;
  copy->waiting_seconds += CLAMP(ready - node->issued, 0, seconds);
  copy->queue_seconds += node->finds_queue_full ? seconds : 0;
}

static void
join_calls(CsCopy *copy, const Split *split, const CsNode *work)
{
  const CsNode *call = cs_graph_node(split->graph, work->call);
  const CsCall *event = &g_array_index(split->trace->calls, CsCall, call->event);
  double ready = cs_graph_find_awaited_time(split->graph, work->start);

  copy->site = event->site;
  /* One call can make several copies, and its time counts once. A graph's launch is no copy. */
  if (work != call + 1 || event->kind == CS_CALL_LAUNCH)
    return;
  copy->call = work->call;
  copy->staged_seconds = event->staged_seconds;
  copy->match = event->match;
  copy->came_down = event->flags & CS_CALL_CAME_DOWN;
  copy->wait = work->wait;
  copy->called = call->issued;
  copy->blocks = call->blocks || copy->wait != CS_NONE;
  add_call(copy, split, copy->call, call->blocks ? ready : -INFINITY);
  if (copy->wait != CS_NONE)
    add_call(copy, split, copy->wait, ready);
  copy->stall_seconds =
      MAX(cs_copy_own_seconds(copy) - 2 * (copy->end - copy->start) - STAGING_SECONDS, 0);
}

static void
add_work(Split *split, guint32 index, guint step)
{
  const CsNode *node = cs_graph_node(split->graph, index);
  const CsWork *work = &g_array_index(split->trace->works, CsWork, node->event);
  CsPart *part = find_part(split, work);
  double start = work->start - split->trace->start;
  double end = work->end - split->trace->start;

  if (work->direction == CS_COPY_NONE) {
    cs_time_ranges_add(part->kernels, start, end);
    part->n_kernels++;
  }
  if (work->direction >= CS_COPY_OTHER)
    return;

  CsCopy copy = {start,
                 end,
                 start,
                 end,
                 .bytes = work->bytes,
                 .count = MAX(work->count, 1),
                 .work = index,
                 .call = CS_NONE,
                 .wait = CS_NONE,
                 .step = step,
                 .kernels_before = part->n_kernels,
                 .direction = work->direction,
                 .memory = work->memory};
  if (node->call != CS_NONE)
    join_calls(&copy, split, node);
  g_array_append_val(part->copies, copy);
  if (copy.memory == CS_MEMORY_PINNED && copy.direction < CS_COPY_D2D &&
      copy.bytes >= CS_LINK_BYTES && end > start)
    part->best_bytes_per_second[copy.direction] =
        MAX(part->best_bytes_per_second[copy.direction], (double)copy.bytes / (end - start));
}

static void
add_allocation(Split *split, guint32 index, guint step)
{
  const CsNode *node = cs_graph_node(split->graph, index);
  const CsCall *call = &g_array_index(split->trace->calls, CsCall, node->event);
  CsPart *part = call->kind >= CS_CALL_ALLOCATE
                     ? g_hash_table_lookup(split->by_process, GUINT_TO_POINTER(node->process))
                     : NULL;
  CsCopy copy = {node->issued,
                 node->issued,
                 node->issued,
                 .work = CS_NONE,
                 .call = index,
                 .wait = CS_NONE,
                 .step = step,
                 .site = call->site,
                 .direction = CS_COPY_NONE,
                 .frees = call->kind == CS_CALL_FREE};

  if (!part)
    return;
  add_call(&copy, split, index, cs_graph_find_awaited_time(split->graph, node->end));
  g_array_append_val(part->allocations, copy);
}

static int
compare_parts(gconstpointer first, gconstpointer second)
{
  const CsPart *a = *(const CsPart *const *)first;
  const CsPart *b = *(const CsPart *const *)second;

  return a->device != b->device ? CS_COMPARE(a->device, b->device)
                                : CS_COMPARE(a->process, b->process);
}

GPtrArray *
cs_graph_split(const CsGraph *graph, const CsTrace *trace, const CsSteps *steps)
{
  g_autoptr(GHashTable) by_device = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) by_process = g_hash_table_new(NULL, NULL);
  Split split = {graph, trace, g_ptr_array_new_with_free_func(free_part), by_device, by_process};

  for (guint i = 0; i < trace->works->len; i++)
    find_part(&split, &g_array_index(trace->works, CsWork, i));
  for (guint32 i = 0; i < graph->nodes->len; i++)
    (cs_graph_node(graph, i)->is_work ? add_work : add_allocation)(&split, i,
                                                                   cs_steps_find(steps, i));
  for (guint i = 0; i < split.parts->len; i++)
    cs_time_ranges_join(((CsPart *)split.parts->pdata[i])->kernels);
  g_ptr_array_sort(split.parts, compare_parts);
  return split.parts;
}

double
cs_copy_own_seconds(const CsCopy *copy)
{
  return fmax(copy->blocked_seconds - copy->waiting_seconds - copy->queue_seconds -
                  copy->stall_seconds,
              copy->end - copy->start);
}
