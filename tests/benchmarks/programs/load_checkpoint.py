"""Loads a 2 GiB safetensors file once, where a step is a tensor.

pin: pins each tensor first. fixed: four threads with reused pinned buffers.
The first run leaves the file in the temporary folder.
"""

import fcntl
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor

import torch
from harness import DEV, DRY, loop, read_mode, report
from safetensors.torch import load_file, save_file

mode = read_mode("slow", "pin", "fixed")
TENSORS, SIDE = 64, 8 if DRY else 4096
PATH = os.path.join(tempfile.gettempdir(), f"checkpoint-{SIDE}.safetensors")


def layer(value):
    return torch.full((SIDE, SIDE), value, dtype=torch.bfloat16)


def load_part(items):
    buffer = torch.empty(SIDE, SIDE, dtype=torch.bfloat16, pin_memory=not DRY)
    return [(k, buffer.copy_(v).to(DEV, copy=True)) for k, v in items]


with open(__file__) as lock:
    fcntl.flock(lock, fcntl.LOCK_EX)
    if not os.path.exists(PATH):
        save_file({f"layer{i}": layer(i) for i in range(TENSORS)}, PATH)
        with open(PATH) as written:
            os.fsync(written)
torch.zeros(1, device=DEV)

for _ in loop(1, warm=0, steps_per_round=TENSORS, is_once=True):
    if mode == "slow":
        weights = load_file(PATH, device=DEV)
    elif mode == "pin":
        weights = {k: v.pin_memory().to(DEV, non_blocking=True) for k, v in load_file(PATH).items()}
    else:
        items = list(load_file(PATH).items())
        with ThreadPoolExecutor(4) as threads:
            parts = threads.map(load_part, [items[i::4] for i in range(4)])
            weights = dict(item for part in parts for item in part)
report((weights["layer7"] + weights["layer40"]).float().mean())
