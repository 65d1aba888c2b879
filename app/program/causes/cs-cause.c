#include "cs-cause.h"

/* No host prepares data more slowly, so the rest of the time is something else. */
#define LEAST_STAGING_RATE 1e9

/* The frames of libraries that move data to and fro on purpose, since the GPU has no room. */
#define OFFLOADING                                                                                 \
  "^accelerate/(hooks|utils/modeling)|^deepspeed/|torch/distributed/.*fsdp|offload|"               \
  "torch/autograd/graph.py: (un)?pack"

extern const CsCauseClass cs_cause_allocation;
extern const CsCauseClass cs_cause_link;
extern const CsCauseClass cs_cause_pageable;
extern const CsCauseClass cs_cause_repeated;
extern const CsCauseClass cs_cause_round_trip;
extern const CsCauseClass cs_cause_serial;
extern const CsCauseClass cs_cause_small;
extern const CsCauseClass cs_cause_staging;
extern const CsCauseClass cs_cause_waiting;

const CsCauseClass *const cs_causes[CS_N_CAUSES] = {
    [CS_CAUSE_NONE] = &(const CsCauseClass){"none"},
    [CS_CAUSE_PAGEABLE] = &cs_cause_pageable,
    [CS_CAUSE_SMALL] = &cs_cause_small,
    [CS_CAUSE_WAITING] = &cs_cause_waiting,
    [CS_CAUSE_LINK] = &cs_cause_link,
    [CS_CAUSE_REPEATED] = &cs_cause_repeated,
    [CS_CAUSE_ROUND_TRIP] = &cs_cause_round_trip,
    [CS_CAUSE_ALLOCATION] = &cs_cause_allocation,
    [CS_CAUSE_SERIAL] = &cs_cause_serial,
    [CS_CAUSE_STAGING] = &cs_cause_staging,
    [CS_CAUSE_UNKNOWN] = &(const CsCauseClass){"unknown"},
};

/* Allocations and other copies may come in between. A kernel shows that the host was free. */
void
cs_edit_shorten_staging(CsEdit *edit, const CsGraph *graph, const CsCopy *copy, double seconds)
{
  double since = copy->called - MIN(seconds, (double)copy->bytes / LEAST_STAGING_RATE);

  if (copy->call == CS_NONE || !(seconds > 0))
    return;

  const CsNode *own = cs_graph_node(graph, copy->call);
  const CsNode *first = own - MIN(copy->call, CS_MAX_SEARCHED);
  for (const CsNode *node = own + 1; node-- > first && node->issued > since;) {
    if (node->process != own->process)
      continue;
    if (node->is_work && node->direction == CS_COPY_NONE)
      break;
    if (!node->is_work)
      cs_edit_change(edit, node->start,
                     cs_graph_vertex(graph, node->start)->delay - (node->issued - since),
                     CS_CHANGE_DELAY);
  }
}

gboolean
cs_group_is_offloaded(const CsGroup *group)
{
  return *group->inner && g_regex_match_simple(OFFLOADING, group->inner, 0, 0);
}

/* A hash may be taken while the GPU has yet to write what an asynchronous copy will send. So two
 * agree only if an earlier copy with a match had ended between them. */
GHashTable *
cs_group_confirm_sizes(const CsGroup *group, gboolean came_down)
{
  g_autoptr(GHashTable) firsts = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) changed = g_hash_table_new(NULL, NULL);
  GHashTable *sizes = g_hash_table_new(NULL, NULL);

  for (guint i = 0; i < group->indices->len; i++) {
    const CsCopy *copy = cs_group_copy(group, i);
    gpointer size = GSIZE_TO_POINTER(copy->bytes);

    if (copy->match < CS_MATCH_CHANGED || copy->came_down != came_down)
      continue;

    const CsCopy *first = g_hash_table_lookup(firsts, size);
    if (!first)
      g_hash_table_insert(firsts, size, (gpointer)copy);
    if (copy->match == CS_MATCH_CHANGED) {
      g_hash_table_add(changed, size);
      g_hash_table_remove(sizes, size);
    } else if (copy->match == CS_MATCH_SAME && first && !g_hash_table_contains(changed, size) &&
               (copy->memory == CS_MEMORY_PAGEABLE || first->end <= copy->called)) {
      g_hash_table_add(sizes, size);
    }
  }
  return sizes;
}
