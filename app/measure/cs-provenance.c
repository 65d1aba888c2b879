#include "cs-provenance.h"

#include "cs-units.h"

#include <glib/gi18n.h>

/* Far beyond any copy. */
#define MIN_SECONDS 1e-9
#define MAX_SECONDS 1e9
#define MAX_BYTES_PER_SECOND 1e15

static const char *const tool_ids[] = {
    [CS_TOOL_COPYSCOPE] = "recorded",
    [CS_TOOL_BANDWIDTH_TEST] = "bandwidthTest",
    [CS_TOOL_NVBANDWIDTH] = "nvbandwidth",
    [CS_TOOL_NSYS] = "nsys",
    [CS_TOOL_PYTORCH] = "torch.profiler",
    [CS_TOOL_RECORDER] = "copyscope-cli record",
    [CS_TOOL_TABLE] = "table",
};

gboolean
cs_health_is_plausible(const CsHealth *health)
{
  for (const CsProbe *probe = health->probes; probe < health->probes + CS_N_PROBES; probe++) {
    const CsQuartiles *seconds = &probe->seconds;

    if (probe->state == CS_POINT_OK &&
        !(seconds->q1 >= MAX(MIN_SECONDS, (double)probe->bytes / MAX_BYTES_PER_SECOND) &&
          seconds->q1 <= seconds->median && seconds->median <= seconds->q3 &&
          seconds->q3 <= MAX_SECONDS))
      return FALSE;
  }
  return TRUE;
}

static void
read_cpu_name(char *name, gsize size)
{
  g_autofree char *text = NULL;
  const char *line = NULL;

  if (g_file_get_contents("/proc/cpuinfo", &text, NULL, NULL))
    line = strstr(text, "model name");
  line = line ? strstr(line, ": ") : NULL;
  if (line)
    g_strlcpy(name, line + 2, MIN(size, strcspn(line + 2, "\n") + 1));
}

void
cs_provenance_init(CsProvenance *provenance, const CsDeviceInfo *device)
{
  g_autoptr(GDateTime) now = g_date_time_new_now_utc();
  g_autofree char *date = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");

  *provenance = (CsProvenance){
      .device = *device, .program_version = CS_VERSION, .method_revision = CS_METHOD_REVISION};
  g_strlcpy(provenance->date, date, sizeof provenance->date);
  read_cpu_name(provenance->cpu, sizeof provenance->cpu);
}

const char *
cs_provenance_source_id(const CsProvenance *provenance)
{
  return provenance->is_recorded ? tool_ids[provenance->tool] : "measured";
}

void
cs_provenance_set_source(CsProvenance *provenance, const char *id)
{
  provenance->is_recorded = g_strcmp0(id, "measured") != 0;
  provenance->tool = CS_TOOL_COPYSCOPE;
  for (guint i = 0; id && i < G_N_ELEMENTS(tool_ids); i++)
    if (g_ascii_strcasecmp(id, tool_ids[i]) == 0)
      provenance->tool = (CsTool)i;
}

const char *
cs_provenance_device_name(const CsProvenance *provenance)
{
  return *provenance->device.name ? provenance->device.name : _("an unnamed GPU");
}

char *
cs_device_describe_link(const CsDeviceInfo *device)
{
  if (cs_device_link_bytes_per_second(device) <= 0)
    return NULL;
  return g_strdup_printf("PCIe %d.0 ×%d", device->link_generation, device->link_width);
}

/* "13.0" for 13000. */
static char *
format_cuda_version(int version)
{
  return g_strdup_printf("%d.%d", version / 1000, version % 1000 / 10);
}

char *
cs_provenance_describe(const CsProvenance *provenance)
{
  const CsDeviceInfo *device = &provenance->device;
  g_autofree char *day = g_strndup(provenance->date, strcspn(provenance->date, "T"));
  g_autofree char *link = cs_device_describe_link(device);
  g_autofree char *runtime = format_cuda_version(device->runtime_version);
  const char *name = cs_provenance_device_name(provenance);
  GString *text = g_string_new(NULL);

  if (provenance->tool == CS_TOOL_TABLE)
    g_string_assign(text, _("From a table"));
  else if (provenance->tool != CS_TOOL_COPYSCOPE)
    /* Translators: the names of a program and of a GPU. */
    g_string_printf(text, _("From %s on %s"), tool_ids[provenance->tool], name);
  else if (!*day)
    g_string_printf(text, _("Saved results of %s"), name);
  else
    /* Translators: a date and the name of a GPU. */
    g_string_printf(text,
                    provenance->is_recorded ? _("Saved results, measured %s on %s")
                                            : _("Measured %s on %s"),
                    day, name);
  if (link)
    g_string_append_printf(text, " · %s", link);
  if (*device->driver_release) {
    g_string_append(text, " · ");
    g_string_append_printf(text, _("driver %s"), device->driver_release);
  }
  if (device->runtime_version > 0)
    g_string_append_printf(text, " · CUDA %s", runtime);
  return g_string_free(text, FALSE);
}

/* Takes over `value`. */
static void
add_fact(CsTable *table, const char *name, gboolean is_known, char *value)
{
  cs_table_add(table, name);
  cs_table_add(table, is_known ? value : _("unknown"));
  g_free(value);
}

CsTable *
cs_device_tabulate(const CsDeviceInfo *device)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const char *link = cs_keep(t, cs_device_describe_link(device));
  double peak = (double)device->memory_peak_bytes_per_second;
  CsTable *table = cs_table_new(2, 2);

  cs_table_take(table, g_strdup_printf(_("GPU %d"), device->index));
  cs_table_add(table, device->name);
  add_fact(table, _("Compute capability"), TRUE,
           g_strdup_printf("%d.%d", device->compute_major, device->compute_minor));
  add_fact(table, _("Multiprocessors"), TRUE, g_strdup_printf("%d", device->multiprocessors));
  add_fact(table, _("Memory"), TRUE, cs_format_bytes((double)device->memory_bytes));
  add_fact(table, _("Memory peak"), peak > 0,
           g_strdup_printf(_("%s, read plus write"), cs_keep(t, cs_format_rate(peak))));
  add_fact(table, _("L2 cache"), TRUE, cs_format_bytes((double)device->l2_bytes));
  add_fact(table, _("Link"), link != NULL,
           g_strdup_printf(_("%s, %s each way"), link ? link : "",
                           cs_keep(t, cs_format_rate(cs_device_link_bytes_per_second(device)))));
  add_fact(table, _("PCI address"), *device->pci_address, g_strdup(device->pci_address));
  add_fact(table, _("Driver"), *device->driver_release, g_strdup(device->driver_release));
  add_fact(table, _("CUDA driver"), TRUE, format_cuda_version(device->driver_version));
  add_fact(table, _("CUDA runtime"), TRUE, format_cuda_version(device->runtime_version));
  return table;
}
