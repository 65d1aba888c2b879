"""A table that is no registered buffer goes up in every forward pass.

pin: it is pinned. fixed: it is sent once.
"""

import torch
from harness import DEV, DRY, loop, read_mode, report

mode = read_mode("slow", "pin", "fixed")
torch.manual_seed(0)
torch.set_grad_enabled(False)
N = 8 if DRY else 4096
layer = torch.nn.TransformerEncoderLayer(1024, 16, batch_first=True).to(DEV, torch.bfloat16)
x = torch.randn(1, N, 1024, device=DEV, dtype=torch.bfloat16)
positions = torch.randn(N, 1024)
if mode == "pin" and not DRY:
    positions = positions.pin_memory()
if mode == "fixed":
    positions = positions.to(DEV)

for _ in loop(120):
    y = layer(x + positions.to(x.device).to(x.dtype))
report(y.float().abs().sum())
