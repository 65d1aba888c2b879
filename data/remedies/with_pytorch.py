"""Each cause of slow copies in PyTorch: the slow loop, and then the remedied one.

A report shows the marked lines, and tests/benchmarks/remedies.py runs them. `x` or `parts` is what
gets copied, and `y` its copy. An argument `x` is the largest batch. The program's own code is
process() on the GPU, host_work(), fill(), which makes a batch, and use(), which takes a result.
"""

from collections.abc import Callable, Iterable

import numpy
import torch
from safetensors.torch import load_file

Batches = Iterable[torch.Tensor]
Groups = Iterable[list[torch.Tensor]]
Code = Callable[..., torch.Tensor]


def slow_pageable_h2d(batches: Batches, use: Code) -> None:
    for x in batches:
        use(x.to("cuda"))


def pageable_h2d(x: torch.Tensor, batches: Batches, use: Code) -> None:
    # [pageable_h2d once]
    pinned = torch.empty(x.shape, dtype=x.dtype, pin_memory=True)
    # [end]
    for x in batches:
        # [pageable_h2d each]
        pinned.resize_(x.shape).copy_(x)
        y = pinned.to("cuda")
        # [end]
        use(y)


def slow_pageable_d2h(batches: Batches, use: Code) -> None:
    for x in batches:
        use(x.cpu())


def pageable_d2h(x: torch.Tensor, batches: Batches, use: Code) -> None:
    # [pageable_d2h once]
    pinned = torch.empty(x.shape, dtype=x.dtype, pin_memory=True)
    # [end]
    for x in batches:
        # [pageable_d2h each]
        y = pinned.resize_(x.shape).copy_(x.detach())
        # [end]
        use(y)


def slow_small_h2d(groups: Groups, use: Code) -> None:
    for parts in groups:
        use([part.to("cuda") for part in parts])


def small_h2d(groups: Groups, use: Code) -> None:
    for parts in groups:
        # [small_h2d each]
        y = torch.stack(parts).to("cuda")
        # [end]
        use(y)


def slow_small_d2h(groups: Groups, use: Code) -> None:
    for parts in groups:
        use([part.cpu() for part in parts])


def small_d2h(groups: Groups, use: Code) -> None:
    for parts in groups:
        # [small_d2h each]
        y = torch.stack(parts).cpu()
        # [end]
        use(y)


def slow_small_d2d(groups: Groups, use: Code) -> None:
    for parts in groups:
        y = parts[0].new_empty(len(parts), len(parts[0]))
        for i, part in enumerate(parts):
            y[i] = part
        use(y.ravel())


def small_d2d(groups: Groups, use: Code) -> None:
    for parts in groups:
        # [small_d2d each]
        y = torch.cat(parts)
        # [end]
        use(y)


def slow_waiting_h2d(batches: Batches, host_work: Code, use: Code) -> None:
    for x in batches:
        y = x.to("cuda")
        host_work()
        use(y)


def waiting_h2d(x: torch.Tensor, batches: Batches, host_work: Code, use: Code) -> None:
    # [waiting_h2d once]
    pinned = torch.empty(x.shape, dtype=x.dtype, pin_memory=True)
    done = torch.cuda.Event()
    # [end]
    for x in batches:
        # [waiting_h2d each]
        done.synchronize()
        pinned.resize_(x.shape).copy_(x)
        y = pinned.to("cuda", non_blocking=True)
        done.record()
        # [end]
        host_work()
        use(y)


def slow_waiting_d2h(batches: Batches, host_work: Code, use: Code) -> None:
    for x in batches:
        y = x.cpu()
        host_work()
        use(y)


def waiting_d2h(x: torch.Tensor, batches: Batches, host_work: Code, use: Code) -> None:
    # [waiting_d2h once]
    pinned = torch.empty(x.shape, dtype=x.dtype, pin_memory=True)
    done = torch.cuda.Event()
    # [end]
    for x in batches:
        # [waiting_d2h each]
        pinned.resize_(x.shape).copy_(x.detach(), non_blocking=True)
        done.record()
        # [end]
        host_work()
        # [waiting_d2h later]
        done.synchronize()
        y = pinned.clone()
        # [end]
        use(y)


def slow_repeated(x: torch.Tensor, steps: Iterable[int], process: Code, use: Code) -> None:
    for _ in steps:
        use(process(x.to("cuda")))


def repeated(x: torch.Tensor, steps: Iterable[int], process: Code, use: Code) -> None:
    # [repeated before]
    kept = x.to("cuda")
    # [end]
    for _ in steps:
        # [repeated each]
        # If nothing changes y in place, y = kept is enough.
        y = kept.clone()
        # [end]
        use(process(y))


def slow_round_trip(batches: Batches, use: Code) -> None:
    for x in batches:
        use(torch.from_numpy(numpy.clip(x.cpu().numpy(), 0, 500)).to("cuda"))


def round_trip(batches: Batches, use: Code) -> None:
    for x in batches:
        # [round_trip step]
        # In place of both copies and the host's work, here numpy.clip().
        y = torch.clip(x.detach(), 0, 500)
        # [end]
        use(y)


def slow_allocation(batches: Batches, use: Code) -> None:
    for x in batches:
        use(x * 2)
        torch.cuda.empty_cache()


def allocation(batches: Batches, use: Code) -> None:
    for x in batches:
        use(x * 2)
    # [allocation after]
    # Move this out of the loop, so that PyTorch reuses its memory.
    torch.cuda.empty_cache()
    # [end]


def slow_serial(
    x: torch.Tensor, steps: Iterable[int], fill: Code, process: Code, use: Code
) -> None:
    source, result = x.pin_memory(), x.pin_memory()
    for rows in steps:
        fill(source[:rows])
        use(result[:rows].copy_(process(source[:rows].to("cuda"))))


def serial(
    x: torch.Tensor, y: torch.Tensor, steps: Iterable[int], fill: Code, process: Code, use: Code
) -> None:
    # [serial once]
    # x is the largest batch, and y the largest result.
    streams = [torch.cuda.Stream() for _ in range(3)]
    inputs = [torch.empty(x.shape, dtype=x.dtype, pin_memory=True) for _ in streams]
    outputs = [torch.empty(y.shape, dtype=y.dtype, pin_memory=True) for _ in streams]
    pending: list[torch.Tensor] = []
    torch.cuda.synchronize()
    # [end]
    for step, rows in enumerate(steps):
        # [serial step]
        # step counts from 0. Your fill() makes a batch of so many rows,
        # process() is your work on the GPU, and use() reads a result.
        i = step % 3
        streams[i].synchronize()
        if len(pending) == 3:
            use(pending.pop(0))
        fill(inputs[i][:rows])
        with torch.cuda.stream(streams[i]):
            y = process(inputs[i][:rows].to("cuda", non_blocking=True))
            outputs[i].resize_(y.shape).copy_(y.detach(), non_blocking=True)
        pending.append(outputs[i])
        # [end]
    # [serial after]
    torch.cuda.synchronize()
    for result in pending:
        use(result)
    # [end]


def slow_staging(checkpoint: str, use: Code) -> None:
    for tensor in load_file(checkpoint, device="cuda").values():
        use(tensor)


def staging(checkpoint: str, use: Code) -> None:
    parts = load_file(checkpoint).values()
    # [staging each]
    # parts are tensors on the host, such as load_file(path).values().
    # PyTorch reuses each thread's pinned buffer.
    from concurrent.futures import ThreadPoolExecutor

    device = torch.cuda.current_device()
    with ThreadPoolExecutor(4) as threads:
        y = list(threads.map(lambda x: x.pin_memory().to(device), parts))
    # [end]
    for tensor in y:
        use(tensor)
