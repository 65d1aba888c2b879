"""A Numba kernel turns pinned frames grey, with to_device and device_array in the loop.

fixed: the arrays on the device are made once. DRY=1 needs NUMBA_ENABLE_CUDASIM=1.
"""

import numpy as np
from harness import DRY, loop, read_mode, report
from numba import cuda

mode = read_mode("slow", "fixed")
np.row_stack = np.vstack  # numba-cuda 0.30 cannot compile without it, and NumPy 2.5 has dropped it.
HEIGHT, WIDTH = (2, 4) if DRY else (1080, 1920)
BLOCK = (2, 2) if DRY else (32, 8)
GRID = (WIDTH // BLOCK[0], HEIGHT // BLOCK[1])


@cuda.jit("void(uint8[:, :, ::1], float32[:, ::1])")
def to_grey(rgb, grey):
    x, y = cuda.grid(2)
    grey[y, x] = 0.299 * rgb[y, x, 0] + 0.587 * rgb[y, x, 1] + 0.114 * rgb[y, x, 2]


frame = cuda.pinned_array((HEIGHT, WIDTH, 3), np.uint8)
grey = cuda.pinned_array((HEIGHT, WIDTH), np.float32)
frame[:] = np.random.default_rng(0).integers(0, 256, frame.shape, np.uint8)
if mode == "fixed":
    d_frame, d_grey = cuda.device_array_like(frame), cuda.device_array_like(grey)

total = 0
for step in loop(150, sync=cuda.synchronize):
    frame[0, 0, :2] = step % 256, step // 256 % 256  # No two frames are alike.
    if mode == "slow":
        d_frame = cuda.to_device(frame)
        d_grey = cuda.device_array((HEIGHT, WIDTH), np.float32)
    else:
        d_frame.copy_to_device(frame)
    to_grey[GRID, BLOCK](d_frame, d_grey)
    d_grey.copy_to_host(grey)
    total += float(grey[0, 0] + grey[-1, -1])
report(total)
