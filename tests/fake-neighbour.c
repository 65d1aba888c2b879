#include "fake-neighbour.h"

gboolean fake_neighbour_is_busy;
guint fake_neighbour_probes;

double probe(void) __asm__("__wrap_cs_neighbour_probe");

/* A neighbour makes the readings both higher and unsteady. */
double
probe(void)
{
  fake_neighbour_probes++;
  return fake_neighbour_is_busy ? 2 + fake_neighbour_probes % 2 : 1;
}
