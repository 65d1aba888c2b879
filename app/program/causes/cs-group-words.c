#include "cs-group-words.h"

#include "cs-units.h"

#include <glib/gi18n.h>

char *
cs_part_describe(const CsPart *part, const CsProfile *profile)
{
  if (profile->parts->len < 2)
    return NULL;
  return part->process ? g_strdup_printf(_("GPU %u, process %u"), part->device, part->process)
                       : g_strdup_printf(_("GPU %d"), (int)part->device);
}

static char *
describe_sizes(const CsGroup *group)
{
  g_autofree char *least = cs_format_bytes(group->least_bytes);
  g_autofree char *most = cs_format_bytes(group->most_bytes);

  return g_str_equal(least, most) ? g_steal_pointer(&most) : cs_format_range(least, most);
}

char *
cs_group_describe_site(const CsGroup *group, const CsProfile *profile)
{
  g_autofree char *part = cs_part_describe(group->part, profile);
  const char *site = *group->site     ? group->site
                     : *group->detail ? group->detail
                                      : _("Unknown line");

  return part ? g_strdup_printf("%s (%s)", site, part) : g_strdup(site);
}

char *
cs_group_describe_copies(const CsGroup *group)
{
  static const char *const ways[][CS_N_MEMORIES] = {
      {N_("to the device"), N_("to the device, pageable"), N_("to the device, pinned")},
      {N_("to the host"), N_("to the host, pageable"), N_("to the host, pinned")},
      {N_("within the device")},
  };
  g_autofree char *count = cs_format_count(MAX(group->n_copies, group->indices->len));
  g_autofree char *sizes = group->most_bytes > 0 ? describe_sizes(group) : g_strdup("?");

  if (group->direction == CS_COPY_NONE)
    return g_strdup_printf(_("%s × allocating or freeing"), count);
  return g_strdup_printf("%s × %s %s%s%s", count, sizes, _(ways[group->direction][group->memory]),
                         group->phase == CS_PHASE_LOOP ? "" : cs_clause_separator(),
                         group->phase == CS_PHASE_LOOP       ? ""
                         : group->phase == CS_PHASE_START_UP ? _("at start-up")
                                                             : _("at the end"));
}
