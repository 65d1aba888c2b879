/* The ranges that a program pushes and pops with NVTX, which loads the recorder for that. */
#pragma once

/* Before this, and in a forked child, ranges are ignored. */
void cs_nvtx_start(void);
