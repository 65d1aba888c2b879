"""Usage: remedy_loop.py LIBRARY NAME...

Runs these remedies of a Python library for remedies.py, in a folder that it may write to.

It first checks each against its slow loop: behind slow kernels, so that the host is far ahead, on
data that is new in each step and of a type that is nobody's default. Some batches are short, as an
epoch's last one is. It prints "equal NAME" for those that pass, and "ready". If a line then comes
on its input, it prints "timed NAME SLOW_MS REMEDIED_MS" for each. Or it prints "skipped REASON".
"""

import contextlib
import ctypes
import functools
import importlib
import inspect
import os
import statistics
import sys
import time
import traceback

import numpy
from remedy_libraries import LIBRARIES, Jax

ROWS = (256, 256, 256, 256, 256, 128, 1, 256, 256, 256, 256, 128)
SMALL, MEDIUM, LARGE = (32, 256), (256, 4096), (256, 32768)
WARM_STEPS, ROUNDS = 4, 3
CHECKED_KERNEL_MS, HOST_MS = 4, 2
# These causes cost nothing without a kernel.
TIMED_KERNEL_MS = {"waiting": 2, "serial": 0.3}


@functools.cache
def make_batches(shape):
    first = numpy.random.default_rng(0).integers(999, size=shape, dtype="i2")
    return [first[: rows if shape == MEDIUM else None] + step for step, rows in enumerate(ROWS)]


@functools.cache
def write_checkpoint(shape):
    from safetensors.numpy import save_file

    path = f"{shape[1]}.safetensors"
    save_file({f"{i:02}": data for i, data in enumerate(make_batches(shape))}, path)
    return path


class Loop:
    """The program around an example, whose arguments are the attributes of the same names."""

    def __init__(self, library, name, is_timed, reuses_source=False):
        self.library, self.is_timed, self.reuses_source = library, is_timed, reuses_source
        self.cause = name.split("_")[0]
        self.starts_on_gpu = name.endswith(("d2h", "d2d", "round_trip", "allocation"))
        self.ends_on_host = name.endswith(("d2h", "serial"))
        self.kernel_ms = TIMED_KERNEL_MS.get(self.cause, 0) if is_timed else CHECKED_KERNEL_MS
        is_large = is_timed and self.cause != "waiting"
        self.shape = SMALL if self.cause == "small" else LARGE if is_large else MEDIUM
        self.datas = make_batches(self.shape)
        self.buffer = self.datas[0].copy()
        self.sources = [library.send(data) for data in self.datas if self.starts_on_gpu]
        self.x = self.sources[0] if self.starts_on_gpu else library.on_host(self.buffer)
        self.y = library.send(self.datas[0])

    def run(self, example):
        """Returns the milliseconds of a step, if it is timed."""
        arguments = [getattr(self, name) for name in inspect.signature(example).parameters]
        self.results, self.step, self.n_timed = [], None, len(ROWS)
        self.start = self.finish()
        example(*arguments)
        self.library.wait()
        return self.is_timed and (self.end - self.start) * 1e3 / self.n_timed

    def finish(self):
        self.library.wait()
        return time.perf_counter()

    @property
    def checkpoint(self):
        return write_checkpoint(self.shape)

    @property
    def steps(self):
        """The rows of each step's batch. What an example does before its loop is not timed."""
        for step, data in enumerate(self.datas):
            self.step = step
            if self.is_timed and step == WARM_STEPS:
                self.start, self.n_timed = self.finish(), len(ROWS) - WARM_STEPS
            if self.kernel_ms and not self.starts_on_gpu and self.cause != "serial":
                self.process(self.y)
            yield len(data)
        self.step = None
        if self.is_timed:
            self.end = self.finish()

    @property
    def batches(self):
        for rows in self.steps:
            if self.starts_on_gpu:
                yield self.process(self.sources[self.step])
            elif self.reuses_source:
                self.fill(self.buffer[:rows])
                yield self.library.on_host(self.buffer[:rows])
            else:
                yield self.library.on_host(self.datas[self.step])

    @property
    def groups(self):
        return map(self.library.split if self.starts_on_gpu else list, self.batches)

    def fill(self, x):
        rows = 1 if self.is_timed else None
        numpy.asarray(x)[:rows] = self.datas[self.step][:rows]

    def process(self, y, *stream):
        return self.library.process(y, self.kernel_ms, *stream)

    def host_work(self):
        end = time.perf_counter() + HOST_MS / 1e3
        while self.is_timed and time.perf_counter() < end:
            continue

    def use(self, y):
        pieces = y if isinstance(y, list) else [y]
        if not self.is_timed:
            keep = (lambda y: numpy.asarray(y).copy()) if self.ends_on_host else self.library.keep
            self.results.append([keep(piece) for piece in pieces])
            return
        if not self.ends_on_host:
            self.library.process(pieces[-1], 0)
        if self.step is None:
            self.end = self.finish()

    def fetch_results(self):
        fetch = numpy.asarray if self.ends_on_host else self.library.fetch
        return [
            numpy.stack([fetch(piece) for piece in pieces]) if pieces[1:] else fetch(pieces[0])
            for pieces in self.results
        ]


def check(library, name, slow, remedied):
    # The one remedy that asks for a new array in each step.
    reuses_source = not (isinstance(library, Jax) and name == "staging")
    loops = Loop(library, name, False), Loop(library, name, False, reuses_source)
    # Freeing waits for the GPU, which would hide a fault.
    with library.without_frees():
        loops[0].run(slow)
        loops[1].run(remedied)
    for _, expected, got in zip(ROWS, *(loop.fetch_results() for loop in loops), strict=True):
        numpy.testing.assert_array_equal(got, expected, strict=True)
    print("equal", name)


def measure(library, name, slow, remedied):
    loop = Loop(library, name, True)
    rounds = [(loop.run(slow), loop.run(remedied)) for _ in range(ROUNDS)]
    print("timed", name, *map(statistics.median, zip(*rounds, strict=True)))


def has_driver():
    with contextlib.suppress(OSError):
        return ctypes.CDLL("libcuda.so.1").cuInit(0) == 0
    return False


def main(library_name, *names):
    if not has_driver() or not (library := LIBRARIES[library_name]()).has_gpu:
        return print("skipped there is no GPU")
    examples = vars(importlib.import_module(f"with_{library_name}"))

    def for_each(action):
        for name in names:
            try:
                action(library, name, examples[f"slow_{name}"], examples[name])
            except Exception:
                print(f"{library_name}, {name}: {traceback.format_exc()}", file=sys.stderr)

    for_each(check)
    make_batches(LARGE)
    print("ready")
    if sys.stdin.readline():
        for_each(measure)


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    main(*sys.argv[1:])
    # The next library waits for this one, which would take a second to unload.
    os._exit(0)
