"""Jacobi rounds in CuPy. The host logs each residual, and then works out the next boundary value.

fixed: the residuals stay on the GPU until the end, so that the host works beside it.
"""

import cupy as cp
import numpy as np
from harness import loop, read_mode, report

mode = read_mode("slow", "fixed")
random = np.random.default_rng(0)
u = cp.zeros((4096, 4096))
residuals = []

for _ in loop(60, sync=cp.cuda.Device().synchronize):
    u[0].fill(float(np.median(random.normal(100, 5, 80_000))))
    for _ in range(2):
        new = 0.25 * (u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:])
        change = new - u[1:-1, 1:-1]
        u[1:-1, 1:-1] = new
    residual = cp.abs(change).max()
    residuals.append(float(residual) if mode == "slow" else residual)
report(sum(residuals if mode == "slow" else cp.stack(residuals).tolist()))
