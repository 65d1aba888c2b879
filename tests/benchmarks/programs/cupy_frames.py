"""CuPy measures each frame of a detector. cupy.asarray first copies it to a pinned buffer.

pin: the detector writes into pinned memory, which CuPy sends as it is.
"""

import cupy as cp
import cupyx
import numpy as np
from harness import loop, read_mode, report

mode = read_mode("slow", "pin")
SHAPE = (2160, 3840)
frame = (cupyx.empty_pinned if mode == "pin" else np.empty)(SHAPE, np.float32)
np.random.default_rng(0).random(dtype=np.float32, out=frame)
dark = cp.full(SHAPE, 0.1, np.float32)

total = 0
for step in loop(60, sync=cp.cuda.Device().synchronize):
    frame[0, 0] = step  # No two frames are alike.
    image = cp.asarray(frame)
    total += float(cp.maximum(image - dark, 0).sum())
report(total)
