"""Each cause of slow copies in Numba: the slow loop, and then the remedied one.

A report shows the marked lines, and tests/benchmarks/remedies.py runs them. `x` or `parts` is what
gets copied, and `y` its copy. An argument `x` is the largest batch. The program's own code is
process() on the GPU, host_work(), fill(), which makes a batch, and use(), which takes a result.
"""

from collections.abc import Callable, Iterable

import numpy
from numba import cuda
from numba.cuda.cudadrv.devicearray import DeviceNDArray

Batches = Iterable[numpy.ndarray | DeviceNDArray]
Groups = Iterable[list[numpy.ndarray]]
Code = Callable[..., DeviceNDArray]


def slow_pageable_h2d(x: numpy.ndarray, steps: Iterable[int], fill: Code, use: Code) -> None:
    on_gpu = cuda.device_array_like(x)
    for rows in steps:
        fill(x[:rows])
        use(cuda.to_device(x[:rows], to=on_gpu[:rows]))


def pageable_h2d(x: numpy.ndarray, steps: Iterable[int], fill: Code, use: Code) -> None:
    # [pageable_h2d once]
    pinned = cuda.pinned_array(x.shape, x.dtype)
    on_gpu = cuda.device_array(x.shape, x.dtype)
    # [end]
    for rows in steps:
        # [pageable_h2d each]
        # fill() is your code that made x, which has so many rows.
        fill(pinned[:rows])
        y = cuda.to_device(pinned[:rows], to=on_gpu[:rows])
        # [end]
        use(y)


def slow_pageable_d2h(batches: Batches, use: Code) -> None:
    for x in batches:
        use(x.copy_to_host())


def pageable_d2h(x: DeviceNDArray, batches: Batches, use: Code) -> None:
    # [pageable_d2h once]
    pinned = cuda.pinned_array(x.size, x.dtype)
    # [end]
    for x in batches:
        # [pageable_d2h each]
        view = pinned[: x.size].reshape(x.shape)
        y = x.copy_to_host(view)
        # [end]
        use(y)


def slow_small_h2d(groups: Groups, use: Code) -> None:
    for parts in groups:
        use([cuda.to_device(part) for part in parts])


def small_h2d(groups: Groups, use: Code) -> None:
    for parts in groups:
        # [small_h2d each]
        y = cuda.to_device(numpy.stack(parts))
        # [end]
        use(y)


def slow_small_d2h(batches: Batches, use: Code) -> None:
    for x in batches:
        use([x[i].copy_to_host() for i in range(len(x))])


def small_d2h(batches: Batches, use: Code) -> None:
    for x in batches:
        # [small_d2h each]
        y = x.copy_to_host()
        # [end]
        use(y)


def slow_waiting_h2d(batches: Batches, host_work: Code, use: Code) -> None:
    for x in batches:
        y = cuda.to_device(x)
        host_work()
        use(y)


def waiting_h2d(x: numpy.ndarray, batches: Batches, host_work: Code, use: Code) -> None:
    # [waiting_h2d once]
    pinned = cuda.pinned_array(x.size, x.dtype)
    on_gpu = cuda.device_array(x.size, x.dtype)
    stream, done = cuda.default_stream(), cuda.event(timing=False)
    # [end]
    for x in batches:
        # [waiting_h2d each]
        done.synchronize()
        view = pinned[: x.size].reshape(x.shape)
        view[...] = x
        y = on_gpu[: x.size].reshape(x.shape)
        y.copy_to_device(view, stream=stream)
        done.record(stream)
        # [end]
        host_work()
        use(y)


def slow_waiting_d2h(batches: Batches, host_work: Code, use: Code) -> None:
    for x in batches:
        y = x.copy_to_host()
        host_work()
        use(y)


def waiting_d2h(x: DeviceNDArray, batches: Batches, host_work: Code, use: Code) -> None:
    # [waiting_d2h once]
    pinned = cuda.pinned_array(x.size, x.dtype)
    stream, done = cuda.default_stream(), cuda.event(timing=False)
    # [end]
    for x in batches:
        # [waiting_d2h each]
        view = pinned[: x.size].reshape(x.shape)
        x.copy_to_host(view, stream=stream)
        done.record(stream)
        # [end]
        host_work()
        # [waiting_d2h later]
        done.synchronize()
        y = view.copy()
        # [end]
        use(y)


def slow_repeated(x: numpy.ndarray, steps: Iterable[int], process: Code, use: Code) -> None:
    for _ in steps:
        use(process(cuda.to_device(x)))


def repeated(x: numpy.ndarray, steps: Iterable[int], process: Code, use: Code) -> None:
    # [repeated before]
    kept = cuda.to_device(x)
    on_gpu = cuda.device_array_like(kept)
    # [end]
    for _ in steps:
        # [repeated each]
        # If nothing changes y in place, y = kept is enough.
        y = cuda.to_device(kept, to=on_gpu)
        # [end]
        use(process(y))


def slow_round_trip(batches: Batches, use: Code) -> None:
    for x in batches:
        x.copy_to_device(numpy.clip(x.copy_to_host(), 0, 500))
        use(x)


# [round_trip before]
# The host's work, here numpy.clip(), as a kernel.
@cuda.jit
def clip(values: numpy.ndarray) -> None:
    i = cuda.grid(1)
    if i < values.size:
        values[i] = min(max(values[i], 0), 500)


# [end]


def round_trip(batches: Batches, use: Code) -> None:
    for x in batches:
        # [round_trip step]
        # In place of both copies and the host's work. It changes x.
        clip.forall(x.size)(x.reshape(x.size))
        # [end]
        use(x)


def slow_allocation(batches: Batches, use: Code) -> None:
    for x in batches:
        y = cuda.device_array(x.shape, x.dtype)
        y.copy_to_device(x)
        use(y)


def allocation(x: DeviceNDArray, batches: Batches, use: Code) -> None:
    # [allocation once]
    on_gpu = cuda.device_array(x.size, x.dtype)
    # [end]
    for x in batches:
        # [allocation step]
        # In place of to_device(x). For device_array(), leave out the copy.
        # The next step overwrites y.
        y = on_gpu[: x.size].reshape(x.shape)
        y.copy_to_device(x)
        # [end]
        use(y)


def slow_serial(
    x: numpy.ndarray, steps: Iterable[int], fill: Code, process: Code, use: Code
) -> None:
    source, result = cuda.pinned_array_like(x), cuda.pinned_array_like(x)
    on_gpu = cuda.device_array_like(x)
    for rows in steps:
        fill(source[:rows])
        y = cuda.to_device(source[:rows], to=on_gpu[:rows])
        process(y)
        use(y.copy_to_host(result[:rows]))


def serial(x: numpy.ndarray, steps: Iterable[int], fill: Code, process: Code, use: Code) -> None:
    # [serial once]
    streams = [cuda.stream() for _ in range(3)]
    inputs = [cuda.pinned_array(x.shape, x.dtype) for _ in streams]
    on_gpu = [cuda.device_array(x.shape, x.dtype) for _ in streams]
    outputs = [cuda.pinned_array(x.shape, x.dtype) for _ in streams]
    pending: list[numpy.ndarray] = []
    cuda.synchronize()
    # [end]
    for step, rows in enumerate(steps):
        # [serial step]
        # step counts from 0. Your fill() makes a batch of so many rows,
        # process() changes it on that stream, and use() reads a result.
        i = step % 3
        streams[i].synchronize()
        if len(pending) == 3:
            use(pending.pop(0))
        fill(inputs[i][:rows])
        y = cuda.to_device(inputs[i][:rows], stream=streams[i], to=on_gpu[i][:rows])
        process(y, streams[i])
        pending.append(y.copy_to_host(outputs[i][:rows], stream=streams[i]))
        # [end]
    # [serial after]
    cuda.synchronize()
    for result in pending:
        use(result)
    # [end]


def slow_staging(x: numpy.ndarray, batches: Batches, use: Code) -> None:
    pinned, on_gpu = cuda.pinned_array_like(x), cuda.device_array_like(x)
    for x in batches:
        pinned[: len(x)] = x
        use(cuda.to_device(pinned[: len(x)], to=on_gpu[: len(x)]))


def staging(x: numpy.ndarray, batches: Batches, use: Code) -> None:
    # [staging once]
    from concurrent.futures import ThreadPoolExecutor

    threads = ThreadPoolExecutor(4)
    pinned = cuda.pinned_array(x.size, x.dtype)
    on_gpu = cuda.device_array(x.size, x.dtype)
    # [end]
    for x in batches:
        # [staging each]
        places = numpy.array_split(pinned[: x.size], 4)
        list(threads.map(numpy.copyto, places, numpy.array_split(x.ravel(), 4)))
        y = cuda.to_device(pinned[: x.size], to=on_gpu[: x.size]).reshape(x.shape)
        # [end]
        use(y)
