#include "cs-case.h"

double
cs_link_bytes_per_second(CsLink link)
{
  return cs_device_link_bytes_per_second(
      &(CsDeviceInfo){.link_generation = link.generation, .link_width = link.width});
}

static int
allowed(int current, int device, int slot)
{
  int least = device > 0 && slot > 0 ? MIN(device, slot) : device;

  return MAX(current, least);
}

CsLink
cs_hop_allowed(const CsHop *hop)
{
  return (CsLink){allowed(hop->current.generation, hop->device.generation, hop->slot.generation),
                  allowed(hop->current.width, hop->device.width, hop->slot.width)};
}
