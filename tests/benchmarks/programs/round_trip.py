"""Activations go to NumPy for a clip, and come back.

pin: through reused pinned buffers. fixed: torch.clamp.
"""

import numpy as np
import torch
from harness import DEV, DRY, loop, read_mode, report

mode = read_mode("slow", "pin", "fixed")
torch.manual_seed(0)
torch.set_grad_enabled(False)
first, second = (torch.nn.Linear(2048, 2048).to(DEV) for _ in range(2))
x = torch.empty(2 if DRY else 2048, 2048, device=DEV)
if mode == "pin":
    down, up = (torch.empty(x.shape, pin_memory=not DRY) for _ in range(2))

for _ in loop(40):
    h = first(x.normal_())
    if mode == "slow":
        a = h.cpu().numpy()
        h = torch.from_numpy(np.clip(a, -1, 1)).to(DEV)
    elif mode == "pin":
        np.clip(down.copy_(h).numpy(), -1, 1, out=up.numpy())
        h = up.to(DEV)
    else:
        h = h.clamp(-1, 1)
    y = second(h)
report(y.abs().sum())
