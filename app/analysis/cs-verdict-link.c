/* Judges the way from the GPU to the host. */
#include "cs-judges.h"

static const char *
name_link(CsTexts *t, CsLink link)
{
  return cs_keep(t, cs_device_describe_link(&(CsDeviceInfo){.link_generation = link.generation,
                                                            .link_width = link.width}));
}

static double
line_rate(const CsHop *hop)
{
  return cs_link_bytes_per_second(hop->current);
}

static double
fastest_host_copy(const CsHealth *health)
{
  double fastest = 0;

  for (guint i = CS_PROBE_H2D; i <= CS_PROBE_D2H; i++)
    if (health->probes[i].state == CS_POINT_OK)
      fastest = MAX(fastest, (double)health->probes[i].bytes / health->probes[i].seconds.median);
  return fastest;
}

/* A hop that copies have outrun is not real: hypervisors and Thunderbolt make such figures up. */
static const CsHop *
find_narrowest(const CsPath *path, double fastest)
{
  const CsHop *narrowest = &path->hops[0];

  for (const CsHop *hop = path->hops + 1; hop < path->hops + path->n_hops; hop++)
    if (line_rate(hop) > fastest && line_rate(hop) < line_rate(narrowest))
      narrowest = hop;
  return narrowest;
}

static gboolean
is_degraded(const CsHop *hop)
{
  return line_rate(hop) < cs_link_bytes_per_second(cs_hop_allowed(hop));
}

static void
decline(CsAttachment attachment, CsFinding *finding)
{
  switch (attachment) {
  case CS_ATTACHMENT_INTEGRATED:
    cs_finding_set(finding, CS_GRADE_UNJUDGED, "integrated", _("Integrated"),
                   _("This GPU shares the host's memory, so there is no link to judge."));
    break;
  case CS_ATTACHMENT_NVLINK:
    cs_finding_set(finding, CS_GRADE_UNJUDGED, "nvlink", "NVLink",
                   _("This GPU reaches the host through NVLink, and only PCIe is judged."));
    break;
  case CS_ATTACHMENT_WSL:
    cs_finding_set(finding, CS_GRADE_UNJUDGED, "wsl", _("Hidden by WSL"),
                   _("Under WSL, Windows has the GPU and the way to it cannot be seen."));
    break;
  default:
    cs_finding_set(finding, CS_GRADE_UNJUDGED, "unknown", _("Unknown"),
                   _("The link could not be read while copies ran. Some virtual machines and "
                     "containers hide it."));
  }
}

static void
judge_bridge(const CsHop *card, const CsHop *bridge, CsFinding *finding)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const char *link = name_link(t, bridge->current);
  gboolean is_fault =
      is_degraded(card) || is_degraded(bridge) || line_rate(bridge) < line_rate(card) / 2;

  cs_finding_set(finding, is_fault ? CS_GRADE_FAULT : CS_GRADE_NOTICE, "bridge", link,
                 _("The card runs at %s, but behind the bridge at %s, whose own link runs at %s "
                   "and carries %s."),
                 name_link(t, card->current), bridge->address, link,
                 cs_keep(t, cs_format_rate(line_rate(bridge))));
  finding->remedy = _("Move the card to a slot that is wired straight to the CPU, usually the one "
                      "nearest to it. “lspci -tv” shows what each slot is behind.");
}

static void
judge_card(const CsHop *card, CsFinding *finding)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const char *link = name_link(t, card->current);
  const char *rate = cs_keep(t, cs_format_rate(line_rate(card)));

  if (is_degraded(card)) {
    cs_finding_set(finding, CS_GRADE_FAULT, "degraded", link,
                   _("Under load the link runs at %s, though the card and its slot allow %s."),
                   link, name_link(t, cs_hop_allowed(card)));
    finding->remedy =
        card->current.width < cs_hop_allowed(card).width
            ? _("Reseat the card and any riser, and see in the board's manual whether the slot "
                "shares its lanes with another slot or an M.2 drive.")
            : _("Set the slot's speed to Auto in the firmware, turn off PCIe power saving, and try "
                "without any riser.");
  } else if (card->current.width < card->device.width) {
    cs_finding_set(finding, CS_GRADE_NOTICE, "narrow-slot", link,
                   _("The card has %d lanes and its slot only %d, which carry %s each way."),
                   card->device.width, card->current.width, rate);
    finding->remedy = _("Move the card to a wider slot, if the board has one.");
  } else if (card->current.generation < card->device.generation) {
    cs_finding_set(
        finding, CS_GRADE_NORMAL, "older-slot", link,
        _("Under load its line rate is %s each way, all that the slot allows. The card itself "
          "could do PCIe %d.0."),
        rate, card->device.generation);
  } else {
    cs_finding_set(
        finding, CS_GRADE_NORMAL, "full", link,
        _("Under load its line rate is %s each way, all that the card and its slot allow."), rate);
  }
}

double
cs_judge_link(const CsHealth *health, CsFinding *finding)
{
  const CsPath *path = &health->conditions.path;
  const CsHop *card = &path->hops[0];
  double fastest = fastest_host_copy(health);

  if (path->attachment != CS_ATTACHMENT_PCIE || line_rate(card) <= 0) {
    decline(path->attachment, finding);
    return 0;
  }
  if (fastest > line_rate(card)) {
    g_autoptr(CsTexts) t = cs_texts_new();

    cs_finding_set(finding, CS_GRADE_UNJUDGED, "implausible", _("Unknown"),
                   _("The system reports %s, but copies are faster than that could carry, so it is "
                     "not the real link."),
                   name_link(t, card->current));
    return 0;
  }

  const CsHop *narrowest = find_narrowest(path, fastest);
  if (narrowest == card)
    judge_card(card, finding);
  else
    judge_bridge(card, narrowest, finding);
  return line_rate(narrowest);
}
