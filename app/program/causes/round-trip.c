/* What came down goes up again, in the same size and with no kernel between. The edit removes both
 * copies, and keeps the host's work between them. */
#include "cs-cause.h"
#include "cs-dependencies.h"

#include <glib/gi18n.h>

/* Of the copies before an upload. */
#define MAX_SEARCHED 256

/* In a trace that begins in mid-step, only the lines tell a pipeline from a round trip. */
static gboolean
goes_back(const CsGroup *down, const CsGroup *up)
{
  const char *lines[] = {strrchr(down->site, ':'), strrchr(up->site, ':')};

  return *up->file && g_str_equal(down->file, up->file) && lines[0] && lines[1] &&
         g_ascii_strtoll(lines[1] + 1, NULL, 10) < g_ascii_strtoll(lines[0] + 1, NULL, 10);
}

static const CsCopy *
find_download(const CsGroup *group, guint index)
{
  const CsCopy *up = cs_group_copy(group, index);
  const CsCopy *first = up - MIN(g_array_index(group->indices, guint, index), MAX_SEARCHED);
  guint n_taken = 0;

  for (const CsCopy *copy = up; copy > first && up->bytes >= CS_INLINE_BYTES;) {
    copy--;
    if (copy->kernels_before != up->kernels_before || copy->step != up->step)
      break;
    if (copy->bytes == up->bytes && copy->direction == CS_COPY_H2D)
      n_taken++;
    else if (copy->bytes == up->bytes && copy->direction == CS_COPY_D2H && n_taken-- == 0)
      return copy->end <= up->called + CS_SKEW_SECONDS && up->call != CS_NONE ? copy : NULL;
  }
  return NULL;
}

/* In a pipeline, too, an upload follows a download. But its first one follows none. */
static gboolean
has_sign(const CsGroup *group, const CsProfile *profile)
{
  g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);

  for (guint i = 0; i < group->indices->len; i++) {
    const CsCopy *down = find_download(group, i);

    if (down && profile->ending == CS_ENDING_CUT &&
        goes_back(&g_array_index(profile->groups, CsGroup, down->group), group))
      return FALSE;
    if (down)
      g_hash_table_add(sizes, GSIZE_TO_POINTER(down->bytes));
  }
  for (guint i = 0; i < group->indices->len; i++)
    if (g_hash_table_contains(sizes, GSIZE_TO_POINTER(cs_group_copy(group, i)->bytes)) &&
        !find_download(group, i))
      return FALSE;
  return g_hash_table_size(sizes) > 0;
}

static void
remove_copy(CsEdit *edit, const CsGraph *graph, const CsCopy *copy)
{
  cs_edit_remove(edit, graph, copy->work, CS_CHANGE_DELAY);
  cs_edit_remove(edit, graph, copy->call, CS_CHANGE_DETACH);
  cs_edit_remove(edit, graph, copy->wait, CS_CHANGE_DETACH);
}

static gboolean
edit(CsRemedy *remedy, const CsGroup *group, CsEvidence evidence)
{
  if (group->direction != CS_COPY_H2D || !has_sign(group, evidence.profile))
    return FALSE;
  for (guint i = 0; i < group->indices->len; i++) {
    const CsCopy *down = find_download(group, i);
    CsGroup *partner = down ? &g_array_index(evidence.profile->groups, CsGroup, down->group) : NULL;

    if (!down)
      continue;
    remove_copy(remedy->edit, evidence.profile->graph, down);
    remove_copy(remedy->edit, evidence.profile->graph, cs_group_copy(group, i));
    if (!g_ptr_array_find(remedy->groups, partner, NULL))
      g_ptr_array_add(remedy->groups, partner);
  }
  return TRUE;
}

#define ADVICE                                                                                     \
  {                                                                                                \
    N_("Comes to the host and goes back"), N_("Keep it on the GPU"),                               \
        N_("The host’s work on it between the two copies has to move to the GPU. The saving "    \
           "leaves that work’s time as it is.")                                                    \
  }

const CsCauseClass cs_cause_round_trip = {"round-trip", edit, {ADVICE, ADVICE}};
