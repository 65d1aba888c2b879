#include "cs-groups.h"

#include "cs-redact.h"

#include <math.h>

/* Without padding, so that it can be compared as bytes. */
typedef struct {
  CsSite site;
  guint8 direction;
  guint8 memory;
  guint8 phase;
  guint8 is_small;
} Key;

static guint
hash_key(gconstpointer data)
{
  const Key *key = data;

  return key->site.name * 40503U + key->site.detail * 31U + key->site.inner + key->direction;
}

static gboolean
are_keys_equal(gconstpointer a, gconstpointer b)
{
  return memcmp(a, b, sizeof(Key)) == 0;
}

static GHashTable *
make_table(void)
{
  return g_hash_table_new_full(hash_key, are_keys_equal, g_free, NULL);
}

/* A key that is new gets `next`. */
static guint
number_key(GHashTable *table, const Key *key, guint next)
{
  gpointer number = NULL;

  if (g_hash_table_lookup_extended(table, key, NULL, &number))
    return GPOINTER_TO_UINT(number);
  g_hash_table_insert(table, g_memdup2(key, sizeof *key), GUINT_TO_POINTER(next));
  return next;
}

static CsPhase
find_phase(const CsSteps *steps, guint step)
{
  return step == 0 ? CS_PHASE_START_UP : step > steps->count ? CS_PHASE_ENDING : CS_PHASE_LOOP;
}

static Key
make_key(const CsCopy *copy, const CsSteps *steps)
{
  Key key = {copy->site, copy->direction, copy->memory};

  key.site.callers = 0;
  if (copy->site.name) {
    key.site.inner = 0;
  } else {
    key.phase = find_phase(steps, copy->step);
    key.is_small = copy->bytes < CS_SMALL_BYTES;
  }
  return key;
}

static CsGroup
make_group(const CsTrace *trace, const CsPart *part, const CsCopy *copy, guint twins)
{
  const char *file = cs_trace_text(trace, copy->site.file);
  const char *detail = cs_trace_text(trace, copy->site.detail);
  /* A trace may hold a line and its path as they were. */
  char *line = *file ? cs_redact_source(detail, file) : g_strdup(detail);

  return (CsGroup){part,
                   g_array_new(FALSE, FALSE, sizeof(guint)),
                   twins,
                   g_strdup(cs_trace_text(trace, copy->site.name)),
                   cs_redact_path(file, NULL),
                   line ? g_strchomp(line) : g_strdup(""),
                   .direction = copy->direction,
                   copy->memory,
                   CS_PHASE_START_UP,
                   .weight = 1,
                   .least_bytes = INFINITY};
}

/* What only the first of several steps does is still start-up. */
static void
add_to_phase(CsGroup *group, const CsCopy *copy, const CsSteps *steps)
{
  CsPhase phase = find_phase(steps, copy->step);
  guint count = group->indices->len;

  group->n_turns +=
      count == 0 || cs_group_copy(group, count - 1)->kernels_before != copy->kernels_before;
  if (phase == CS_PHASE_LOOP && (count == 0 || cs_group_copy(group, count - 1)->step != copy->step))
    group->n_steps++;
  if (phase == CS_PHASE_LOOP && (copy->step > 1 || steps->count < 3))
    group->phase = CS_PHASE_LOOP;
  else if (phase == CS_PHASE_ENDING && count == 0)
    group->phase = CS_PHASE_ENDING;
}

static void
add_copy(CsGroup *group, const CsCopy *copy, guint index, const CsSteps *steps)
{
  add_to_phase(group, copy, steps);
  g_array_append_val(group->indices, index);
  group->n_copies += copy->count;
  group->bytes += (double)copy->bytes;
  group->least_bytes = MIN(group->least_bytes, (double)copy->bytes / MAX(copy->count, 1));
  group->most_bytes = MAX(group->most_bytes, (double)copy->bytes / MAX(copy->count, 1));
  group->has_calls |= copy->call != CS_NONE;
  group->gpu_seconds += copy->end - copy->start;
  group->blocked_seconds += copy->blocked_seconds;
  group->waiting_seconds += copy->waiting_seconds;
  group->queue_seconds += copy->queue_seconds;
  if (steps->has_loop ? copy->step <= MAX(steps->n_warming, 1) : index == 0)
    group->starting_seconds += copy->stall_seconds;
  else
    group->stall_seconds += copy->stall_seconds;
  group->own_seconds += cs_copy_own_seconds(copy);
}

static void
add_copies(GArray *groups, GHashTable *twins, const CsTrace *trace, const CsSteps *steps,
           const CsPart *part, GArray *copies)
{
  g_autoptr(GHashTable) numbers = make_table();

  for (guint i = 0; i < copies->len; i++) {
    CsCopy *copy = &g_array_index(copies, CsCopy, i);
    Key key = make_key(copy, steps);

    copy->group = number_key(numbers, &key, groups->len);
    if (copy->group == groups->len) {
      CsGroup group = make_group(trace, part, copy, number_key(twins, &key, groups->len));

      g_array_append_val(groups, group);
    }
    add_copy(&g_array_index(groups, CsGroup, copy->group), copy, i, steps);
  }
}

/* A line such as `trainer.fit()` copies in many places. A vote finds the one with most of the time,
 * in the loop if it has any there. */
static void
name_frames(CsGroup *group, const CsTrace *trace, const CsSteps *steps)
{
  CsSite leader = cs_group_copy(group, 0)->site;
  double lead = 0;

  for (guint i = 0; i < group->indices->len; i++) {
    const CsCopy *copy = cs_group_copy(group, i);
    double seconds = find_phase(steps, copy->step) == group->phase ? copy->blocked_seconds : 0;

    lead += copy->site.inner == leader.inner ? seconds : -seconds;
    leader = lead < 0 ? copy->site : leader;
    lead = fabs(lead);
  }
  group->inner = g_strdup(cs_trace_text(trace, leader.inner));
  group->callers = g_strdup(cs_trace_text(trace, leader.callers));
}

/* For each ending of a path, such as "b/c.py", the one file that has it, or else "". */
static GHashTable *
index_endings(const GArray *groups)
{
  GHashTable *owners = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint i = 0; i < groups->len; i++) {
    char *file = g_array_index(groups, CsGroup, i).file;

    for (char *ending = file; *ending; ending++) {
      if (ending > file && ending[-1] != '/')
        continue;

      const char *owner = g_hash_table_lookup(owners, ending);
      g_hash_table_insert(owners, ending, !owner || g_str_equal(owner, file) ? file : "");
    }
  }
  return owners;
}

/* "util.py:2" becomes "x/util.py:2" where there is a y/util.py too. */
static void
tell_files_apart(GArray *groups)
{
  g_autoptr(GHashTable) owners = index_endings(groups);

  for (guint i = 0; i < groups->len; i++) {
    CsGroup *group = &g_array_index(groups, CsGroup, i);
    const char *slash = strrchr(group->file, '/');
    const char *ending = slash ? slash + 1 : group->file;

    if (!slash || !*ending || !g_str_has_prefix(group->site, ending))
      continue;
    while (ending > group->file &&
           (ending[-1] != '/' || !*(const char *)g_hash_table_lookup(owners, ending)))
      ending--;

    g_autofree char *plain = group->site;
    group->site = g_strdup_printf("%.*s%s", (int)(slash + 1 - ending), ending, plain);
  }
}

static void
clear_group(gpointer data)
{
  CsGroup *group = data;

  g_array_unref(group->indices);
  g_free(group->site);
  g_free(group->file);
  g_free(group->detail);
  g_free(group->inner);
  g_free(group->callers);
}

GArray *
cs_groups_new(const GPtrArray *parts, const CsTrace *trace, const CsSteps *steps)
{
  g_autoptr(GHashTable) twins = make_table();
  GArray *groups = g_array_new(FALSE, FALSE, sizeof(CsGroup));

  g_array_set_clear_func(groups, clear_group);
  for (guint i = 0; i < parts->len; i++) {
    const CsPart *part = parts->pdata[i];

    add_copies(groups, twins, trace, steps, part, part->copies);
    add_copies(groups, twins, trace, steps, part, part->allocations);
  }
  for (guint i = 0; i < groups->len; i++)
    name_frames(&g_array_index(groups, CsGroup, i), trace, steps);
  tell_files_apart(groups);
  return groups;
}

/* A site's frames may be lost, and then its copies still count for their direction and memory. */
static CsGroup *
find_likest(GArray *groups, const CsUntimedCopies *tally)
{
  CsGroup *found = NULL;
  double most = -1;

  for (guint i = 0; i < groups->len; i++) {
    CsGroup *group = &g_array_index(groups, CsGroup, i);
    const CsSite *site = &cs_group_copy(group, 0)->site;
    double likeness = (site->name == tally->site.name && site->file == tally->site.file) +
                      (1 - 1.0 / group->indices->len);

    if (likeness > most && group->part->process == tally->work.process &&
        group->part->device == tally->work.device && group->direction == tally->work.direction &&
        group->memory == tally->work.memory) {
      found = group;
      most = likeness;
    }
  }
  return found;
}

guint64
cs_groups_add_tallies(GArray *groups, const CsTrace *trace)
{
  guint64 n_left = 0;

  for (guint i = 0; i < trace->tallies->len; i++) {
    const CsUntimedCopies *tally = &g_array_index(trace->tallies, CsUntimedCopies, i);
    CsGroup *group = find_likest(groups, tally);

    if (!group) {
      n_left += tally->work.direction < CS_COPY_OTHER ? tally->count : 0;
      continue;
    }

    double factor = 1 + (double)tally->count / (double)group->n_copies;
    double *sums[] = {&group->weight,          &group->gpu_seconds,   &group->blocked_seconds,
                      &group->waiting_seconds, &group->queue_seconds, &group->stall_seconds,
                      &group->own_seconds};
    for (gsize s = 0; s < G_N_ELEMENTS(sums); s++)
      *sums[s] *= factor;
    group->n_copies += tally->count;
    group->bytes += (double)tally->work.bytes;
  }
  return n_left;
}
