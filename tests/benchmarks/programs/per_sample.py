"""A policy scores the observations of 256 environments, which go up one at a time.

fixed: they are stacked on the host first.
"""

import torch
from harness import DEV, loop, read_mode, report

mode = read_mode("slow", "fixed")
torch.manual_seed(0)
torch.set_grad_enabled(False)
layers = torch.nn.Linear(64, 512), torch.nn.Tanh(), torch.nn.Linear(512, 8)
policy = torch.nn.Sequential(*layers).to(DEV)
total = torch.zeros((), device=DEV)

for _ in loop(60):
    observations = list(torch.randn(256, 64))
    if mode == "slow":
        batch = torch.stack([observation.to(DEV) for observation in observations])
    else:
        batch = torch.stack(observations).to(DEV)
    total += policy(batch).abs().mean()
report(total)
