#include "cs-issue-order.h"

#include "cs-sorted.h"

/* That are tried for work of no known process. */
#define MAX_PROCESSES 64

/* Each process counts its calls by itself. */
typedef struct {
  guint64 key; /* the process, and then the correlation */
  guint32 call;
} Entry;

typedef struct {
  const CsCall *calls;
  GArray *entries;
  guint32 processes[MAX_PROCESSES];
  guint n_processes;
} Index;

static guint64
make_key(guint32 process, guint32 number)
{
  return (guint64)process << 32 | number;
}

static int
compare_calls(gconstpointer first, gconstpointer second)
{
  const CsCall *a = first;
  const CsCall *b = second;

  return a->start != b->start ? CS_COMPARE(a->start, b->start) : CS_COMPARE(b->end, a->end);
}

static void
add_calls(GArray *order, Index *index, guint n_calls)
{
  g_autoptr(GHashTable) last_calls = g_hash_table_new(NULL, NULL);

  for (guint32 i = 0; i < n_calls; i++) {
    const CsCall *call = &index->calls[i];
    gpointer thread = GSIZE_TO_POINTER(make_key(call->process, call->thread));
    const CsCall *outer = g_hash_table_lookup(last_calls, thread);

    if (!outer || call->start >= outer->end || call->end > outer->end) {
      outer = call;
      g_hash_table_insert(last_calls, thread, (gpointer)call);
      g_array_append_vals(order, &(CsIssue){call->start, i, CS_NONE}, 1);
    }

    Entry entry = {make_key(call->process, call->correlation), (guint32)(outer - index->calls)};
    if (call->correlation != 0)
      g_array_append_val(index->entries, entry);
  }
  cs_sort(index->entries, cs_compare_wholes);
  for (guint i = 0; i < index->entries->len && index->n_processes < MAX_PROCESSES; i++) {
    guint32 process = g_array_index(index->entries, Entry, i).key >> 32;

    if (i == 0 || process != index->processes[index->n_processes - 1])
      index->processes[index->n_processes++] = process;
  }
}

/* That call of the process, or else its next; or NULL. */
static const Entry *
find_entry(const Index *index, guint32 process, guint32 correlation)
{
  guint at =
      cs_count_before(index->entries, &(Entry){make_key(process, correlation)}, cs_compare_wholes);
  const Entry *entry = at < index->entries->len ? &g_array_index(index->entries, Entry, at) : NULL;

  return entry && correlation != 0 && entry->key >> 32 == process ? entry : NULL;
}

/* PyTorch does not say whose work is. So of the calls that could have made it, this takes the last
 * before it. */
static const CsCall *
find_call(const Index *index, const CsWork *work)
{
  const CsCall *found = NULL;

  for (guint i = 0; i < (work->process ? 1 : index->n_processes); i++) {
    guint32 process = work->process ? work->process : index->processes[i];
    const Entry *entry = find_entry(index, process, work->correlation);
    const CsCall *call =
        entry && (guint32)entry->key == work->correlation ? &index->calls[entry->call] : NULL;

    if (call && (!found || (found->start > work->start
                                ? call->start < found->start
                                : call->start > found->start && call->start <= work->start)))
      found = call;
  }
  return found;
}

static void
add_works(GArray *order, const Index *index, CsTrace *trace)
{
  CsWork *works = (CsWork *)trace->works->data;
  guint32 owners[CS_MAX_DEVICES] = {0};
  g_autofree guint8 *has_call = g_new0(guint8, trace->works->len + 1);

  for (guint32 i = 0; i < trace->works->len; i++) {
    const CsCall *call =
        works[i].direction == CS_COPY_MIGRATION ? NULL : find_call(index, &works[i]);

    if (!call)
      continue;
    has_call[i] = TRUE;
    owners[works[i].device] = works[i].process = call->process;
    g_array_append_vals(order, &(CsIssue){call->start, (guint32)(call - index->calls), i}, 1);
  }
  /* Without its call, work was issued before it began, and before the call with the next number. */
  for (guint32 i = 0; i < trace->works->len; i++) {
    CsWork *work = &works[i];

    work->process = work->process          ? work->process
                    : owners[work->device] ? owners[work->device]
                                           : index->processes[0];
    if (has_call[i] || work->direction == CS_COPY_MIGRATION)
      continue;

    const Entry *next = find_entry(index, work->process, work->correlation);
    double time = next ? MIN(work->start, index->calls[next->call].start) : work->start;
    g_array_append_vals(order, &(CsIssue){time, CS_NONE, i}, 1);
  }
  for (guint i = 0; i < trace->event_waits->len; i++) {
    CsEventWait *wait = &g_array_index(trace->event_waits, CsEventWait, i);

    wait->process = wait->process ? wait->process : owners[wait->device];
  }
}

/* Adding 1 puts CS_NONE first. */
static int
compare_issues(gconstpointer first, gconstpointer second)
{
  const CsIssue *a = first;
  const CsIssue *b = second;

  return a->time != b->time   ? CS_COMPARE(a->time, b->time)
         : a->call != b->call ? CS_COMPARE(a->call + 1, b->call + 1)
                              : CS_COMPARE(a->work + 1, b->work + 1);
}

GArray *
cs_trace_find_issue_order(CsTrace *trace)
{
  g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  GArray *order =
      g_array_sized_new(FALSE, FALSE, sizeof(CsIssue), trace->calls->len + trace->works->len);
  Index index = {(const CsCall *)trace->calls->data, entries};

  cs_sort(trace->calls, compare_calls);
  cs_sort(trace->works, cs_compare_doubles);
  add_calls(order, &index, trace->calls->len);
  add_works(order, &index, trace);
  cs_sort(order, compare_issues);
  return order;
}
