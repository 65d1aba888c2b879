"""Usage: libraries.py FUNCTION. Each marked line says how often it copies, and how many bytes."""

import os
import sys
import time

import numpy

HOST = numpy.ones(1 << 20, numpy.float32)


def with_cupy():
    import cupy

    on_device = cupy.empty(HOST.shape, HOST.dtype)
    for _ in range(10):
        on_device.set(HOST)  # 10 x 4194304
        on_device[:256].get()  # 10 x 1024


def with_numba():
    from numba import cuda

    for _ in range(10):
        on_device = cuda.to_device(HOST)  # 10 x 4194304
        on_device.copy_to_host()  # 10 x 4194304


def with_jax():
    import jax

    for _ in range(10):
        on_device = jax.device_put(HOST)  # 10 x 4194304
        time.sleep(0.01)
        numpy.asarray(on_device)  # 10 x 4194304


def with_loader():
    import torch

    data = torch.utils.data.TensorDataset(torch.rand(640, 1024))
    torch.empty(1, device="cuda")
    for (batch,) in torch.utils.data.DataLoader(data, 32, num_workers=2, pin_memory=True):
        batch.to("cuda", non_blocking=True)  # 20 x 131072
    torch.cuda.synchronize()


def with_ranges():
    import torch

    weights = torch.ones(1024, requires_grad=True)
    for step in range(10):
        with torch.cuda.nvtx.range(f"load {step}"):
            time.sleep(0.02)
        loss = weights.to("cuda").sum()  # 10 x 4096
        loss.backward()  # 10 x 4096


def with_ranks():
    import torch

    assert os.environ["WORLD_SIZE"] == "2"
    for _ in range(10):
        torch.from_numpy(HOST).to("cuda")  # 20 x 4194304


if __name__ == "__main__":
    globals()[sys.argv[1]]()
