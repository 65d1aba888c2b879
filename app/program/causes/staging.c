/* Before each upload the host puts the data into a pinned buffer, on one thread. The edit takes
 * that work out. That is a bound, since threads only share it out. */
#include "cs-cause.h"
#include "cs-units.h"

#include <glib/gi18n.h>

/* In bytes a second: what a thread that reads or converts data manages, and one that only copies.
 */
#define SLOWEST_RATE 0.5e9
#define FASTEST_RATE 30e9

/* Where no library has told of it, it is the host's time since the last copy: in a run of one
 * site's copies without a kernel between, and in JAX, which stages whatever NumPy holds. */
static double
find_seconds(const CsCopy *copy, const CsGroup *group, const CsProfile *profile)
{
  const CsCopy *last = copy == (const CsCopy *)group->part->copies->data ? NULL : copy - 1;

  if (copy->staged_seconds > 0 || !last || copy->bytes < CS_LINK_BYTES)
    return copy->staged_seconds;

  double seconds = copy->called - last->returned;
  double rate = (double)copy->bytes / seconds;
  gboolean is_in_run =
      last->kernels_before == copy->kernels_before &&
      (last->group == copy->group || (profile->library == CS_LIBRARY_JAX && !*group->site));
  return is_in_run && rate > SLOWEST_RATE && rate < FASTEST_RATE ? seconds : 0;
}

/* Of the timed copies that were staged. */
typedef struct {
  double bytes;
  double seconds;
} Staged;

static Staged
add_up(const CsGroup *group, const CsProfile *profile)
{
  Staged staged = {0};

  for (guint i = 0; i < group->indices->len; i++) {
    double seconds = find_seconds(cs_group_copy(group, i), group, profile);

    staged.seconds += seconds;
    staged.bytes += seconds > 0 ? (double)cs_group_copy(group, i)->bytes : 0;
  }
  return staged;
}

static gboolean
edit(CsRemedy *remedy, const CsGroup *group, CsEvidence evidence)
{
  if (group->direction != CS_COPY_H2D || group->memory != CS_MEMORY_PINNED ||
      group->most_bytes < CS_SMALL_BYTES ||
      2 * add_up(group, evidence.profile).bytes * group->weight <= group->bytes)
    return FALSE;
  for (guint i = 0; i < group->indices->len; i++)
    cs_edit_shorten_staging(remedy->edit, evidence.profile->graph, cs_group_copy(group, i),
                            find_seconds(cs_group_copy(group, i), group, evidence.profile));
  remedy->is_upper_bound = TRUE;
  return TRUE;
}

static void
qualify(GString *text, const CsFinding *finding, CsEvidence evidence)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const CsGroup *group = finding->group;
  Staged staged = add_up(group, evidence.profile);

  cs_add_sentence(text, _("The host fills a pinned buffer at %s, and the link then moves %s."),
                  cs_keep(t, cs_format_rate(staged.bytes / staged.seconds)),
                  cs_keep(t, cs_format_rate(group->bytes / group->gpu_seconds)));
}

const CsCauseClass cs_cause_staging = {
    "staging",
    edit,
    {{N_("The host prepares each copy on one thread"),
      N_("Prepare it ahead or on several threads, or make the data in pinned memory")}},
    qualify,
};
