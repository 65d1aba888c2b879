/* Judges another tool's figures, which come with no more than the GPU's name. */
#include "cs-verdict-pasted.h"
#include "cs-verdict-rules.h"
#include "cs-verdict.h"

/* Smaller copies do not fill a link. */
#define LEAST_BYTES 4000000

/* Of large pinned copies, or 0. */
static double
find_best_rate(const CsRun *run, const char *operation)
{
  double best = 0;

  for (guint i = 0; i < run->rows->len; i++) {
    const CsRow *row = cs_run_row(run, i);

    if (cs_point_has_value(row->point) && row->key.memory == CS_MEMORY_PINNED &&
        g_str_equal(row->key.operation, operation) &&
        (row->key.bytes == 0 || row->key.bytes >= LEAST_BYTES))
      best = MAX(best, cs_point_rate(row->point));
  }
  return best;
}

/* The slowest link that could carry the rate, or one without a line rate. */
static CsYardstick
find_link(double rate)
{
  static const CsLink links[] = {{1, 1}, {2, 1},  {3, 1},  {4, 1}, {3, 4},
                                 {3, 8}, {3, 16}, {4, 16}, {5, 16}};

  for (gsize i = 0; i < G_N_ELEMENTS(links); i++) {
    CsYardstick link = cs_yardstick_for_link(cs_link_bytes_per_second(links[i]));

    if (rate <=
        (i + 1 < G_N_ELEMENTS(links) ? link.band.normal_to : 1) * link.line_bytes_per_second)
      return link;
  }
  return (CsYardstick){0};
}

static double
least_normal(CsYardstick link)
{
  return link.band.normal_from * link.line_bytes_per_second;
}

const char *
cs_rate_name_slower_link(double bytes_per_second, double line_bytes_per_second)
{
  CsYardstick link = find_link(bytes_per_second);

  return link.line_bytes_per_second > 0 && link.line_bytes_per_second < line_bytes_per_second &&
                 bytes_per_second >= least_normal(link)
             ? cs_line_rate_describe(link.line_bytes_per_second)
             : NULL;
}

static void
name_link(GString *text, double slowest, double fastest)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const char *rate = cs_keep(t, cs_format_rate(fastest));
  CsYardstick link = find_link(fastest);
  double line = link.line_bytes_per_second;

  if (line == 0)
    cs_add_sentence(
        text, _("%s is more than PCIe 5.0 carries, and looks like NVLink or shared memory."), rate);
  else if (fastest < least_normal(link))
    cs_add_sentence(
        text,
        _("%s is what no link usually gives: it is slow for %s. A far NUMA node or a busy host "
          "does that."),
        rate, cs_line_rate_describe(line));
  else if (slowest < least_normal(link))
    cs_add_sentence(text, _("%s looks like %s, but the other direction's %s is slow for that."),
                    rate, cs_line_rate_describe(line), cs_keep(t, cs_format_rate(slowest)));
  else
    cs_add_sentence(text, _("%s looks like %s."),
                    slowest < fastest
                        ? cs_keep(t, cs_format_range(cs_keep(t, cs_format_rate(slowest)), rate))
                        : rate,
                    cs_line_rate_describe(line));
}

static void
hold_against_model(GString *text, const char *name, double slowest)
{
  CsLink built = cs_model_find_link(name);
  CsYardstick link = cs_yardstick_for_link(cs_link_bytes_per_second(built));
  const CsPublished *published = cs_model_find_published(name);
  g_autoptr(CsTexts) t = cs_texts_new();

  if (built.width == 0) {
    cs_add_sentence(text, "%s",
                    *name ? _("CopyScope does not know which link this GPU is built for.")
                          : _("The output does not name its GPU."));
    return;
  }

  const char *own =
      cs_keep(t, cs_device_describe_link(&(CsDeviceInfo){.link_generation = built.generation,
                                                         .link_width = built.width}));
  const char *normal = cs_keep(t, cs_band_describe(link.band, link.line_bytes_per_second));
  if (slowest > link.line_bytes_per_second)
    cs_add_sentence(text, _("That is more than the %s usually has, which is %s."), name, own);
  else if (slowest >= least_normal(link))
    cs_add_sentence(text, _("That is normal for the %s, whose %s gives %s."), name, own, normal);
  else
    cs_add_sentence(
        text,
        _("That is less than the %s can do: its %s gives %s. “copyscope-cli check” on that machine "
          "says whether it was built so, or has a fault."),
        name, own, normal);
  if (published && published->h2d_bytes_per_second > 0)
    cs_add_sentence(text, _("A published one gets %s to the device and %s back (%s)."),
                    cs_keep(t, cs_format_rate(published->h2d_bytes_per_second)),
                    cs_keep(t, cs_format_rate(published->d2h_bytes_per_second)), published->source);
}

char *
cs_verdict_on_pasted(const CsRun *run)
{
  const char *name = cs_model_shorten(run->provenance.device.name);
  CsTool tool = run->provenance.tool;

  if (tool != CS_TOOL_BANDWIDTH_TEST && tool != CS_TOOL_NVBANDWIDTH)
    return NULL;

  double h2d = find_best_rate(run, "copy-h2d");
  double d2h = find_best_rate(run, "copy-d2h");
  double fastest = MAX(h2d, d2h);
  double slowest = MIN(h2d, d2h) > 0 ? MIN(h2d, d2h) : fastest;
  GString *text = g_string_new(NULL);

  if (fastest == 0) {
    cs_add_sentence(
        text, _("Only pinned copies of 4 MB or more show the link, and there are none here."));
  } else if (cs_model_lacks_pcie(name) || cs_device_is_slice(&run->provenance.device)) {
    cs_add_sentence(text, _("The %s has no PCIe link of its own to hold these figures against."),
                    name);
  } else {
    name_link(text, slowest, fastest);
    hold_against_model(text, name, slowest);
  }
  return g_string_free(text, FALSE);
}
