/* A trace gives the order on a thread and in a stream, each call's work, and some of the events.
 * The rest is inferred: what went on just when something else ended had been waiting for that. */
#include "cs-dependencies.h"

#include "cs-issue-order.h"
#include "cs-sorted.h"

#include <math.h>

/* The most that work needs to reach an idle GPU, and to follow other work in its stream. */
#define LAUNCH_SECONDS 10e-6
#define STREAM_GAP_SECONDS 1.5e-6

/* A thread that goes on this soon after another's call was woken by it. */
#define WAKE_SECONDS 200e-6

/* The most that a library's own thread needs to ask for a download once the data is ready. */
#define HANDOVER_SECONDS 1e-3

/* A slow launch behind this much unfinished work found the queue full. */
#define LEAST_QUEUE_DEPTH 8

/* These bound the search for one event. */
#define RECENT_THREADS 4
#define MAX_SEARCHED 64

/* A key, and the index of what has it. */
typedef struct {
  guint64 correlation;
  guint32 index;
} Entry;

typedef struct {
  double time;
  guint32 work;
} Ending;

/* Also stands for a copy engine, and for the host where that waits for events. */
typedef struct {
  guint32 last; /* node */
  gboolean is_busy;
  GArray *works; /* of Entry for nodes, where the trace has events */
  GArray *waits; /* of Entry for the trace's event_waits, the next one last */
} Stream;

typedef struct {
  guint32 n_calls;
  guint32 last;      /* node */
  guint32 last_work; /* of that call */
  Stream *stream;    /* that it last gave work */
  double turn_start; /* since when no other thread has made a call */
} Thread;

typedef struct {
  Thread *main;
  gboolean has_first_thread; /* whose number is that of the process */
  Thread *recent[RECENT_THREADS];
  GPtrArray *busy_streams; /* since the device was last waited for */
  double start;
  guint n_left; /* of its calls and works */
  guint32 n_works;
} Process;

typedef struct {
  CsGraph *graph;
  const CsTrace *trace;
  GHashTable *processes;
  GHashTable *threads;
  GHashTable *streams;
  GArray *endings;
  GArray *overtaken; /* nodes that ran on beside the next in their stream */
  guint32 *nodes;    /* of each work so far, from 1 */
  guint32 *ordinals; /* of each work in its process */
  guint32 finished;  /* the last vertex of the last process to end */
  double finished_start;
} Builder;

/* Processes, threads and streams */

static void
free_process(gpointer process)
{
  g_ptr_array_unref(((Process *)process)->busy_streams);
  g_free(process);
}

static void
free_stream(gpointer stream)
{
  g_array_unref(((Stream *)stream)->works);
  g_array_unref(((Stream *)stream)->waits);
  g_free(stream);
}

static gpointer
insert(GHashTable *table, gsize key, gconstpointer value, gsize size)
{
  gpointer copy = g_memdup2(value, size);

  g_hash_table_insert(table, GSIZE_TO_POINTER(key), copy);
  return copy;
}

static Process *
find_process(const Builder *builder, guint32 id)
{
  Process *process = g_hash_table_lookup(builder->processes, GSIZE_TO_POINTER(id));

  return process ? process
                 : insert(builder->processes, id,
                          &(Process){.busy_streams = g_ptr_array_new(), .start = INFINITY},
                          sizeof *process);
}

static Thread *
find_thread(const Builder *builder, const CsCall *call)
{
  gsize key = (gsize)call->process << 32 | (call->thread ^ call->process << 16);
  Thread *thread = g_hash_table_lookup(builder->threads, GSIZE_TO_POINTER(key));

  return thread ? thread
                : insert(builder->threads, key, &(Thread){0, CS_NONE, CS_NONE}, sizeof *thread);
}

static Stream *
find_stream(const Builder *builder, guint32 process, guint8 device, guint32 number)
{
  gsize key = (gsize)process << 40 | (gsize)device << 32 | (number ^ process << 12);
  Stream *stream = g_hash_table_lookup(builder->streams, GSIZE_TO_POINTER(key));

  return stream ? stream
                : insert(builder->streams, key,
                         &(Stream){CS_NONE, FALSE, g_array_new(FALSE, FALSE, sizeof(Entry)),
                                   g_array_new(FALSE, FALSE, sizeof(Entry))},
                         sizeof *stream);
}

static const CsCall *
call_at(const Builder *builder, guint32 index)
{
  return &g_array_index(builder->trace->calls, CsCall, index);
}

static const CsWork *
work_at(const Builder *builder, guint32 index)
{
  return &g_array_index(builder->trace->works, CsWork, index);
}

static double
time_of(const Builder *builder, guint32 vertex)
{
  return cs_graph_vertex(builder->graph, vertex)->time;
}

/* -INFINITY for CS_NONE. */
static double
end_of(const Builder *builder, guint32 node)
{
  return node == CS_NONE ? -INFINITY : time_of(builder, cs_graph_node(builder->graph, node)->end);
}

/* Adds an edge from a node's end, unless that was too late to have been waited for. Returns the
 * later of the node and `latest`. */
static guint32
follow(const Builder *builder, guint32 node, double time, double most_seconds, guint32 latest)
{
  if (node == CS_NONE || end_of(builder, node) > time + CS_SKEW_SECONDS)
    return latest;
  cs_graph_add_edge(builder->graph, cs_graph_node(builder->graph, node)->end, time, most_seconds);
  return end_of(builder, node) > end_of(builder, latest) ? node : latest;
}

/* Of the work issued so far, the node that ended last between two times; or CS_NONE. */
static guint32
find_last_ended(const Builder *builder, guint32 process, double after, double until)
{
  guint count = cs_count_before(builder->endings, &(Ending){until + 1e-9}, cs_compare_doubles);

  for (guint i = count; i > 0 && count - i < MAX_SEARCHED; i--) {
    const Ending *ending = &g_array_index(builder->endings, Ending, i - 1);

    if (ending->time <= after)
      break;
    if (builder->nodes[ending->work] && work_at(builder, ending->work)->process == process)
      return builder->nodes[ending->work] - 1;
  }
  return CS_NONE;
}

/* An event stands for the last work in its stream before it was recorded. */
static guint32
follow_events(const Builder *builder, Stream *stream, guint32 correlation, double time)
{
  guint32 latest = CS_NONE;

  for (guint n = stream->waits->len; n > 0; g_array_set_size(stream->waits, --n)) {
    const CsEventWait *wait = &g_array_index(builder->trace->event_waits, CsEventWait,
                                             g_array_index(stream->waits, Entry, n - 1).index);

    if (wait->wait > correlation)
      break;

    const GArray *works =
        find_stream(builder, wait->process, wait->device, wait->recorded_stream)->works;
    guint count = cs_count_before(works, &(Entry){wait->record}, cs_compare_wholes);
    /* The host also asks after events without waiting. */
    if (count > 0 && (wait->waiting_stream != CS_NO_STREAM || wait->wait == correlation))
      latest = follow(builder, g_array_index(works, Entry, count - 1).index, time, 0, latest);
  }
  return latest;
}

/* The thread that did something last before `time`, and the vertex of that; or NULL and 0. */
static Thread *
find_last_active(const Builder *builder, const Process *process, double time, guint32 *vertex)
{
  Thread *found = NULL;

  *vertex = 0;
  for (guint i = 0; i < RECENT_THREADS && process->recent[i]; i++) {
    const CsNode *call = cs_graph_node(builder->graph, process->recent[i]->last);
    guint32 last = time_of(builder, call->end) <= time ? call->end : call->start;

    if (!found || time_of(builder, last) > time_of(builder, *vertex)) {
      found = process->recent[i];
      *vertex = last;
    }
  }
  return found;
}

/* Work */

/* `from` and `most_seconds` are its edge from the host. */
static guint32
add_work(Builder *builder, const CsIssue *issue, Thread *thread, guint32 from, double most_seconds)
{
  CsGraph *graph = builder->graph;
  const CsWork *work = work_at(builder, issue->work);
  Process *process = find_process(builder, work->process);
  Stream *stream = find_stream(builder, work->process, work->device, work->stream);
  double start = work->start - builder->trace->start;
  double end = work->end - builder->trace->start;
  guint32 index = graph->nodes->len;
  CsNode node = {issue->time - builder->trace->start,
                 .event = issue->work,
                 .process = work->process,
                 .is_work = TRUE,
                 .device = work->device,
                 .direction = work->direction,
                 .call = issue->call == CS_NONE ? CS_NONE : thread->last,
                 .wait = CS_NONE};

  cs_graph_add_edge(graph, from, start, most_seconds);
  if (follow(builder, stream->last, start, STREAM_GAP_SECONDS, CS_NONE) != stream->last)
    g_array_append_val(builder->overtaken, stream->last);
  follow_events(builder, stream, work->correlation, start);
  /* The link carries one copy at a time in each direction. */
  if (work->direction < CS_COPY_D2D) {
    Stream *engine =
        find_stream(builder, work->process, work->device, CS_NO_STREAM - 1 - work->direction);

    if (engine->last != stream->last && end_of(builder, engine->last) <= start)
      follow(builder, engine->last, start, 0, CS_NONE);
    engine->last = index;
  }

  double ready = cs_graph_find_ready_time(graph);
  if (start - ready > STREAM_GAP_SECONDS)
    follow(builder, find_last_ended(builder, work->process, ready, start), start,
           STREAM_GAP_SECONDS, CS_NONE);
  node.start = cs_graph_add_vertex(graph, start);
  cs_graph_add_edge(graph, node.start, end, 0);
  node.end = cs_graph_add_vertex(graph, end);
  g_array_append_val(graph->nodes, node);

  builder->nodes[issue->work] = index + 1;
  builder->ordinals[issue->work] = process->n_works++;
  if (builder->trace->event_waits->len > 0)
    g_array_append_vals(stream->works, &(Entry){work->correlation, index}, 1);
  if (!stream->is_busy)
    g_ptr_array_add(process->busy_streams, stream);
  stream->is_busy = TRUE;
  stream->last = index;
  if (thread)
    thread->stream = stream;
  return index;
}

/* It keeps its distance from the host's last call. */
static void
add_work_without_call(Builder *builder, const CsIssue *issue, const Process *process)
{
  double issued = issue->time - builder->trace->start;
  guint32 vertex = 0;
  Thread *thread = find_last_active(builder, process, issued, &vertex);

  add_work(builder, issue, thread, vertex,
           thread ? issued - time_of(builder, vertex) + LAUNCH_SECONDS : 0);
}

/* Calls */

/* Other threads work at the main one's pace. That waits for another only if the other's whole turn,
 * such as a backward pass, fell between two of its calls, or if it goes on at once. */
static guint32
start_call(Builder *builder, Process *process, Thread *thread, double time)
{
  guint32 own = thread->last == CS_NONE ? 0 : cs_graph_node(builder->graph, thread->last)->end;
  guint32 vertex = 0;
  const Thread *other = find_last_active(builder, process, time, &vertex);

  cs_graph_add_edge(builder->graph, own, time, 0);
  if (other && other != thread &&
      (thread != process->main || time - time_of(builder, vertex) < WAKE_SECONDS ||
       (vertex == cs_graph_node(builder->graph, other->last)->end &&
        other->turn_start >= time_of(builder, own))))
    cs_graph_add_edge(builder->graph, vertex, time, 0);
  /* The same holds for a whole process. */
  if (builder->finished && builder->finished_start >= time_of(builder, own) &&
      time_of(builder, builder->finished) <= time)
    cs_graph_add_edge(builder->graph, builder->finished, time, 0);

  guint place = 0;
  while (place < RECENT_THREADS - 1 && process->recent[place] != thread)
    place++;
  thread->turn_start = place > 0 ? time : thread->turn_start;
  for (; place > 0; place--)
    process->recent[place] = process->recent[place - 1];
  process->recent[0] = thread;
  return cs_graph_add_vertex(builder->graph, time);
}

static guint32
await_device(const Builder *builder, const Process *process, double time, guint32 latest)
{
  GPtrArray *streams = process->busy_streams;

  for (guint i = streams->len, n = 0; i > 0 && n < MAX_SEARCHED; i--) {
    Stream *stream = streams->pdata[i - 1];

    latest = follow(builder, stream->last, time, 0, latest);
    stream->is_busy = end_of(builder, stream->last) > time + CS_SKEW_SECONDS;
    n += stream->is_busy;
    if (!stream->is_busy)
      g_ptr_array_remove_index_fast(streams, i - 1);
  }
  return latest;
}

/* A wait is taken to be for the stream that its thread last used, unless that fails to explain its
 * length. Freeing memory waits for the whole device. */
static void
await_work(const Builder *builder, const CsCall *call, const Thread *thread, double start,
           double end)
{
  guint32 latest = follow_events(builder, find_stream(builder, call->process, 0, CS_NO_STREAM),
                                 call->correlation, end);

  if (latest == CS_NONE && thread->stream)
    latest = follow(builder, thread->stream->last, end, 0, latest);
  if (call->kind == CS_CALL_WAIT_DEVICE || call->kind == CS_CALL_FREE)
    latest = await_device(builder, find_process(builder, call->process), end, latest);
  if (end - end_of(builder, latest) > CS_SKEW_SECONDS && call->kind != CS_CALL_FREE)
    latest = follow(
        builder,
        find_last_ended(builder, call->process,
                        latest == CS_NONE ? -INFINITY : MAX(start, end_of(builder, latest)), end),
        end, 0, latest);
  if (latest != CS_NONE && latest == thread->last_work && call->kind != CS_CALL_FREE)
    cs_graph_node(builder->graph, latest)->wait = thread->last;
}

/* Returns whether the call had to wait for room in the queue. */
static gboolean
await_room(const Builder *builder, const CsCall *call, double start, double end)
{
  guint32 ended = end - start > 2 * CS_SKEW_SECONDS
                      ? find_last_ended(builder, call->process, end - CS_SKEW_SECONDS, end)
                      : CS_NONE;

  return ended != CS_NONE &&
         find_process(builder, call->process)->n_works -
                 builder->ordinals[cs_graph_node(builder->graph, ended)->event] >
             LEAST_QUEUE_DEPTH &&
         follow(builder, ended, end, 0, CS_NONE) == ended;
}

/* As CUDA's documentation has it, under "API synchronization behavior". */
static gboolean
blocks(const CsCall *call, const CsWork *work)
{
  if (work->direction == CS_COPY_NONE || work->direction == CS_COPY_D2D ||
      work->start > call->end + CS_SKEW_SECONDS)
    return FALSE;
  if (call->kind != CS_CALL_COPY_ASYNC)
    return call->kind == CS_CALL_COPY;
  if (work->memory == CS_MEMORY_PAGEABLE &&
      (work->direction != CS_COPY_H2D || work->bytes > CS_INLINE_BYTES))
    return TRUE;
  return work->memory != CS_MEMORY_PINNED && work->end <= call->end;
}

/* JAX asks for a download only when the kernels have ended. If it does so at once, the program has
 * been waiting for them since its last call. */
static double
find_wait_start(const Builder *builder, const CsCall *call, const Process *process, double start)
{
  guint32 vertex = 0;
  guint32 ended = find_last_ended(builder, call->process, start - HANDOVER_SECONDS, start);

  find_last_active(builder, process, start, &vertex);
  return vertex && end_of(builder, ended) > time_of(builder, vertex) ? time_of(builder, vertex)
                                                                     : start;
}

/* `issues` has the call, and then its work. */
static void
add_call(Builder *builder, const CsIssue *issues, guint n_works, Process *process)
{
  CsGraph *graph = builder->graph;
  const CsCall *call = call_at(builder, issues->call);
  Thread *thread = find_thread(builder, call);
  double start = call->start - builder->trace->start;
  double end = call->end - builder->trace->start;
  gboolean is_awaited = call->flags & CS_CALL_AWAITED && n_works > 0;

  if (is_awaited) {
    start = find_wait_start(builder, call, process, start);
    end = MAX(end, work_at(builder, issues[n_works].work)->end - builder->trace->start);
  }

  CsNode node = {start, start_call(builder, process, thread, start), .event = issues->call,
                 .process = call->process,
                 .blocks =
                     is_awaited || (n_works > 0 && blocks(call, work_at(builder, issues[1].work)))};
  guint32 index = thread->last = graph->nodes->len;
  guint32 last_work = CS_NONE;

  g_array_append_val(graph->nodes, node);
  for (guint i = 1; node.blocks && i <= n_works; i++)
    last_work = add_work(builder, &issues[i], thread, node.start, LAUNCH_SECONDS);

  cs_graph_add_edge(graph, node.start, end, 0);
  if (node.blocks)
    cs_graph_add_edge(graph, cs_graph_node(graph, last_work)->end, end, 0);
  else if (n_works > 0)
    node.finds_queue_full = await_room(builder, call, start, end);
  else if (call->kind >= CS_CALL_WAIT_STREAM && call->kind != CS_CALL_ALLOCATE)
    await_work(builder, call, thread, start, end);
  node.end = cs_graph_add_vertex(graph, end);
  *cs_graph_node(graph, index) = node;

  for (guint i = 1; !node.blocks && i <= n_works; i++)
    last_work = add_work(builder, &issues[i], thread, node.end, LAUNCH_SECONDS);
  thread->last_work = last_work;
}

/* The whole */

static Process *
process_of(const Builder *builder, const CsIssue *issue)
{
  return find_process(builder, issue->work == CS_NONE ? call_at(builder, issue->call)->process
                                                      : work_at(builder, issue->work)->process);
}

/* Where its first thread makes no call, a process's main thread is the one that makes most. */
static void
survey(Builder *builder, const GArray *order)
{
  for (guint i = 0; i < order->len; i++) {
    const CsIssue *issue = &g_array_index(order, CsIssue, i);
    Process *process = process_of(builder, issue);

    process->n_left++;
    process->start = MIN(process->start, issue->time - builder->trace->start);
    if (issue->work != CS_NONE) {
      Ending ending = {work_at(builder, issue->work)->end - builder->trace->start, issue->work};

      g_array_append_val(builder->endings, ending);
    } else if (!process->has_first_thread) {
      const CsCall *call = call_at(builder, issue->call);
      Thread *thread = find_thread(builder, call);

      thread->n_calls++;
      process->has_first_thread = call->thread == call->process;
      if (process->has_first_thread || !process->main || thread->n_calls > process->main->n_calls)
        process->main = thread;
    }
  }
  cs_sort(builder->endings, cs_compare_doubles);
}

static int
compare_waits(gconstpointer a, gconstpointer b)
{
  return CS_COMPARE(((const CsEventWait *)a)->wait, ((const CsEventWait *)b)->wait);
}

static void
share_out_waits(const Builder *builder, GArray *waits)
{
  cs_sort(waits, compare_waits);
  for (guint32 i = waits->len; i-- > 0;) {
    const CsEventWait *wait = &g_array_index(waits, CsEventWait, i);
    guint8 device = wait->waiting_stream == CS_NO_STREAM ? 0 : wait->device;

    g_array_append_vals(find_stream(builder, wait->process, device, wait->waiting_stream)->waits,
                        &(Entry){wait->wait, i}, 1);
  }
}

static void
add_end(const Builder *builder)
{
  double time = MAX(builder->trace->end - builder->trace->start, 0);
  GHashTableIter all;
  gpointer one = NULL;

  cs_graph_add_edge(builder->graph, 0, time, 0);
  for (g_hash_table_iter_init(&all, builder->threads); g_hash_table_iter_next(&all, NULL, &one);)
    follow(builder, ((Thread *)one)->last, time, 0, CS_NONE);
  for (g_hash_table_iter_init(&all, builder->streams); g_hash_table_iter_next(&all, NULL, &one);)
    follow(builder, ((Stream *)one)->last, time, 0, CS_NONE);
  for (guint i = 0; i < builder->overtaken->len; i++)
    follow(builder, g_array_index(builder->overtaken, guint32, i), time, 0, CS_NONE);
  cs_graph_add_vertex(builder->graph, time);
}

CsGraph *
cs_trace_make_graph(CsTrace *trace)
{
  g_autoptr(GArray) order = cs_trace_find_issue_order(trace);
  g_autoptr(GHashTable) processes = g_hash_table_new_full(NULL, NULL, NULL, free_process);
  g_autoptr(GHashTable) threads = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  g_autoptr(GHashTable) streams = g_hash_table_new_full(NULL, NULL, NULL, free_stream);
  g_autoptr(GArray) endings = g_array_new(FALSE, FALSE, sizeof(Ending));
  g_autoptr(GArray) overtaken = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_autofree guint32 *nodes = g_new0(guint32, trace->works->len + 1);
  g_autofree guint32 *ordinals = g_new0(guint32, trace->works->len + 1);
  Builder builder = {cs_graph_new(order->len),
                     trace,
                     processes,
                     threads,
                     streams,
                     endings,
                     overtaken,
                     nodes,
                     ordinals};

  survey(&builder, order);
  share_out_waits(&builder, trace->event_waits);
  for (guint i = 0; i < order->len; i++) {
    const CsIssue *issue = &g_array_index(order, CsIssue, i);
    Process *process = process_of(&builder, issue);
    guint n_works = 0;

    while (issue->call != CS_NONE && i + n_works + 1 < order->len &&
           issue[n_works + 1].call == issue->call)
      n_works++;
    if (issue->call == CS_NONE)
      add_work_without_call(&builder, issue, process);
    else
      add_call(&builder, issue, n_works, process);
    i += n_works;
    process->n_left -= n_works + 1;
    if (process->n_left == 0) {
      builder.finished = builder.graph->vertices->len - 1;
      builder.finished_start = process->start;
    }
  }
  add_end(&builder);
  return builder.graph;
}
