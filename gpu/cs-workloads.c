/* The list of every workload, which gpu/meson.build makes from the files in workloads/. */
#include "cs-workload.h"

#include <glib/gi18n.h>

#define X(name) extern const CsWorkload cs_##name##_workloads[];
CS_WORKLOAD_FILES
#undef X

static const CsWorkload *
find(const char *operation)
{
#define X(name) cs_##name##_workloads,
  static const CsWorkload *const tables[] = {CS_WORKLOAD_FILES};
#undef X

  for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
    for (const CsWorkload *workload = tables[i]; workload->operation; workload++)
      if (g_str_equal(workload->operation, operation))
        return workload;
  return NULL;
}

const CsWorkload *
cs_workload_for_case(const CsCase *key, GError **error)
{
  const CsWorkload *workload = find(key->operation);

  if (workload && key->n > 0 && (key->count > 0 || !workload->needs_count))
    return workload;
  g_set_error(error, CS_GPU_ERROR, CS_GPU_ERROR_UNSUPPORTED,
              workload ? _("“%s” cannot be measured with a size or a count of 0. Raise it.")
                       : _("This CopyScope cannot measure “%s”. Update it."),
              key->operation);
  return NULL;
}
