/* Tells whether the other hardware thread of the calling thread's CPU core is busy. No system call
 * can, where that thread belongs to another virtual machine. */
#pragma once

#include <glib.h>

#define CS_NEIGHBOUR_READINGS 8

/* Starts as all zeros. */
typedef struct {
  double readings[CS_NEIGHBOUR_READINGS];
  guint next;
  double alone; /* the lowest level at which they have held steady, or 0 */
  gboolean is_blind;
} CsNeighbour;

/* Takes a few microseconds. The reading rises with a busy neighbour, but not with a slower clock.
 * Its level depends on the kind of CPU, and it is 0 if the clock proves too coarse. */
double cs_neighbour_probe(void);

/* Adds a reading. It is FALSE if the latest agree, and with the lowest steady level so far, or
 * if any has been 0. */
gboolean cs_neighbour_is_busy(CsNeighbour *neighbour, double reading);
