"""Each cause of slow copies in CuPy: the slow loop, and then the remedied one.

A report shows the marked lines, and tests/benchmarks/remedies.py runs them. `x` or `parts` is what
gets copied, and `y` its copy. An argument `x` is the largest batch. The program's own code is
process() on the GPU, host_work(), fill(), which makes a batch, and use(), which takes a result.
"""

from collections.abc import Callable, Iterable

import cupy
import cupyx
import numpy

Batches = Iterable[numpy.ndarray | cupy.ndarray]
Groups = Iterable[list[numpy.ndarray | cupy.ndarray]]
Code = Callable[..., cupy.ndarray]


def slow_pageable_h2d(x: numpy.ndarray, steps: Iterable[int], fill: Code, use: Code) -> None:
    for rows in steps:
        fill(x[:rows])
        y = cupy.empty(x[:rows].shape, x.dtype)
        y.set(x[:rows])
        use(y)


def pageable_h2d(x: numpy.ndarray, steps: Iterable[int], fill: Code, use: Code) -> None:
    # [pageable_h2d once]
    pinned = cupyx.empty_pinned(x.shape, x.dtype)
    # [end]
    for rows in steps:
        # [pageable_h2d each]
        # fill() is your code that made x, which has so many rows.
        fill(pinned[:rows])
        y = cupy.asarray(pinned[:rows])
        cupy.cuda.get_current_stream().synchronize()
        # [end]
        use(y)


def slow_pageable_d2h(batches: Batches, use: Code) -> None:
    for x in batches:
        use(x.get())


def pageable_d2h(x: cupy.ndarray, batches: Batches, use: Code) -> None:
    # [pageable_d2h once]
    pinned = cupyx.empty_pinned(x.size, x.dtype)
    # [end]
    for x in batches:
        # [pageable_d2h each]
        view = pinned[: x.size].reshape(x.shape)
        y = x.get(out=view)
        # [end]
        use(y)


def slow_small_h2d(groups: Groups, use: Code) -> None:
    for parts in groups:
        use([cupy.asarray(part) for part in parts])


def small_h2d(groups: Groups, use: Code) -> None:
    for parts in groups:
        # [small_h2d each]
        y = cupy.asarray(numpy.stack(parts))
        # [end]
        use(y)


def slow_small_d2h(groups: Groups, use: Code) -> None:
    for parts in groups:
        use([part.get() for part in parts])


def small_d2h(groups: Groups, use: Code) -> None:
    for parts in groups:
        # [small_d2h each]
        y = cupy.stack(parts).get()
        # [end]
        use(y)


def slow_small_d2d(groups: Groups, use: Code) -> None:
    for parts in groups:
        y = cupy.empty((len(parts), len(parts[0])), parts[0].dtype)
        for i, part in enumerate(parts):
            y[i] = part
        use(y.ravel())


def small_d2d(groups: Groups, use: Code) -> None:
    for parts in groups:
        # [small_d2d each]
        y = cupy.concatenate(parts)
        # [end]
        use(y)


def slow_waiting_h2d(batches: Batches, host_work: Code, use: Code) -> None:
    for x in batches:
        y = cupy.asarray(x, blocking=True)
        host_work()
        use(y)


def waiting_h2d(x: numpy.ndarray, batches: Batches, host_work: Code, use: Code) -> None:
    # [waiting_h2d once]
    pinned = cupyx.empty_pinned(x.size, x.dtype)
    done = cupy.cuda.Event(disable_timing=True)
    # [end]
    for x in batches:
        # [waiting_h2d each]
        done.synchronize()
        view = pinned[: x.size].reshape(x.shape)
        view[...] = x
        y = cupy.asarray(view)
        done.record()
        # [end]
        host_work()
        use(y)


def slow_waiting_d2h(batches: Batches, host_work: Code, use: Code) -> None:
    for x in batches:
        y = x.get()
        host_work()
        use(y)


def waiting_d2h(x: cupy.ndarray, batches: Batches, host_work: Code, use: Code) -> None:
    # [waiting_d2h once]
    pinned = cupyx.empty_pinned(x.size, x.dtype)
    done = cupy.cuda.Event(disable_timing=True)
    # [end]
    for x in batches:
        # [waiting_d2h each]
        view = pinned[: x.size].reshape(x.shape)
        x.get(out=view, blocking=False)
        done.record()
        # [end]
        host_work()
        # [waiting_d2h later]
        done.synchronize()
        y = view.copy()
        # [end]
        use(y)


def slow_repeated(x: numpy.ndarray, steps: Iterable[int], process: Code, use: Code) -> None:
    for _ in steps:
        use(process(cupy.asarray(x)))


def repeated(x: numpy.ndarray, steps: Iterable[int], process: Code, use: Code) -> None:
    # [repeated before]
    kept = cupy.asarray(x, blocking=True)
    # [end]
    for _ in steps:
        # [repeated each]
        # If nothing changes y in place, y = kept is enough.
        y = kept.copy(order="K")
        # [end]
        use(process(y))


def slow_round_trip(batches: Batches, use: Code) -> None:
    for x in batches:
        use(cupy.asarray(numpy.clip(x.get(), 0, 500)))


def round_trip(batches: Batches, use: Code) -> None:
    for x in batches:
        # [round_trip step]
        # In place of both copies and the host's work, here numpy.clip().
        # SciPy's functions are in cupyx.scipy.
        y = cupy.clip(x, 0, 500)
        # [end]
        use(y)


def slow_allocation(batches: Batches, use: Code) -> None:
    for x in batches:
        use(x * 2)
        cupy.get_default_memory_pool().free_all_blocks()


def allocation(batches: Batches, use: Code) -> None:
    # [allocation before]
    # Only if the program has turned CuPy's pools off.
    cupy.cuda.set_allocator(cupy.get_default_memory_pool().malloc)
    cupy.cuda.set_pinned_memory_allocator(cupy.get_default_pinned_memory_pool().malloc)
    # [end]
    for x in batches:
        use(x * 2)
    # [allocation after]
    # Move these out of the loop, so that CuPy reuses its memory.
    cupy.get_default_memory_pool().free_all_blocks()
    cupy.get_default_pinned_memory_pool().free_all_blocks()
    # [end]


def slow_serial(
    x: numpy.ndarray, steps: Iterable[int], fill: Code, process: Code, use: Code
) -> None:
    source, result = cupyx.empty_like_pinned(x), cupyx.empty_like_pinned(x)
    for rows in steps:
        fill(source[:rows])
        use(process(cupy.asarray(source[:rows])).get(out=result[:rows]))


def serial(
    x: numpy.ndarray, y: cupy.ndarray, steps: Iterable[int], fill: Code, process: Code, use: Code
) -> None:
    # [serial once]
    # x is the largest batch, and y the largest result.
    streams = [cupy.cuda.Stream(non_blocking=True) for _ in range(3)]
    inputs = [cupyx.empty_pinned(x.shape, x.dtype) for _ in streams]
    outputs = [cupyx.empty_pinned(y.size, y.dtype) for _ in streams]
    pending: list[numpy.ndarray] = []
    cupy.cuda.Device().synchronize()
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
        with streams[i]:
            y = process(cupy.asarray(inputs[i][:rows]))
            pending.append(outputs[i][: y.size].reshape(y.shape))
            y.get(out=pending[-1], blocking=False)
        # [end]
    # [serial after]
    cupy.cuda.Device().synchronize()
    for result in pending:
        use(result)
    # [end]


def slow_staging(batches: Batches, use: Code) -> None:
    for x in batches:
        use(cupy.asarray(x))


def staging(x: numpy.ndarray, batches: Batches, use: Code) -> None:
    # [staging once]
    from concurrent.futures import ThreadPoolExecutor

    threads = ThreadPoolExecutor(4)
    pinned = cupyx.empty_pinned(x.size, x.dtype)
    done = cupy.cuda.Event(disable_timing=True)
    # [end]
    for x in batches:
        # [staging each]
        done.synchronize()
        places = numpy.array_split(pinned[: x.size], 4)
        list(threads.map(numpy.copyto, places, numpy.array_split(x.ravel(), 4)))
        y = cupy.asarray(pinned[: x.size].reshape(x.shape))
        done.record()
        # [end]
        use(y)
