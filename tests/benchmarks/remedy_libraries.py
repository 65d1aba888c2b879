"""What remedy_loop.py needs of each library.

process(y, ms) queues a kernel of about that time, and then adds 1 to y, in place where it can.
keep(y) copies on the GPU without a wait.
"""

import contextlib
import math
import os

import numpy

CYCLES_PER_MS = 2_000_000


class Library:
    has_gpu = True
    on_host = staticmethod(numpy.asarray)
    split = list
    without_frees = contextlib.nullcontext


class Pytorch(Library):
    def __init__(self):
        import torch

        self.torch = torch
        self.has_gpu = torch.cuda.is_available()
        self.on_host = torch.from_numpy
        self.send = lambda data: torch.from_numpy(data).to("cuda")
        self.keep = torch.clone
        self.fetch = lambda y: y.cpu().numpy()
        self.wait = torch.cuda.synchronize

    def process(self, y, ms):
        if ms:
            self.torch.cuda._sleep(int(ms * CYCLES_PER_MS))
        return y.add_(1)


class Cupy(Library):
    SPIN = """extern "C" __global__ void spin(long long cycles) {
      for (long long start = clock64(); clock64() - start < cycles;) continue;
    }"""

    def __init__(self):
        import cupy

        self.spin = cupy.RawKernel(self.SPIN, "spin")
        self.send = cupy.asarray
        self.keep = cupy.copy
        self.fetch = cupy.asnumpy
        self.wait = cupy.cuda.runtime.deviceSynchronize

    def process(self, y, ms):
        if ms:
            self.spin((1,), (1,), (numpy.int64(ms * CYCLES_PER_MS),))
        y += 1
        return y


class Numba(Library):
    def __init__(self):
        os.environ["NUMBA_CUDA_LOW_OCCUPANCY_WARNINGS"] = "0"
        # numba-cuda 0.30 compiles no kernel without this function, which NumPy 2.5 has dropped.
        vars(numpy).setdefault("row_stack", numpy.vstack)
        from numba import cuda

        @cuda.jit
        def sleep(tenths_of_ms):
            for _ in range(tenths_of_ms):
                cuda.nanosleep(100_000)

        @cuda.jit
        def add_one(values):
            i = cuda.grid(1)
            if i < values.size:
                values[i] += 1

        self.sleep, self.add_one = sleep, add_one
        self.send = cuda.to_device
        self.keep = lambda y: cuda.to_device(y, to=cuda.device_array(y.shape, y.dtype))
        self.fetch = lambda y: y.copy_to_host()
        self.wait = cuda.synchronize
        self.without_frees = cuda.defer_cleanup

    def process(self, y, ms, stream=0):
        if ms:
            self.sleep[1, 1, stream](round(10 * ms))
        self.add_one[math.ceil(y.size / 256), 256, stream](y.reshape(y.size))
        return y


class Jax(Library):
    def __init__(self):
        os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
        import jax

        self.has_gpu = jax.default_backend() == "gpu"
        self.angles = jax.device_put(numpy.linspace(0, 1, 1 << 15, dtype="f4"))
        self.one = self.last = jax.device_put(numpy.int16(1))
        self.slowly = jax.jit(lambda one, a: one * (jax.numpy.sin(a[:, None] * a).max() > 0))
        self.add = jax.jit(lambda y, one: y + one)
        self.send = jax.device_put
        self.split = jax.jit(jax.numpy.unstack)
        self.keep = lambda y: self.process(y, 0)
        self.fetch = numpy.asarray

    def wait(self):
        self.last.block_until_ready()

    def process(self, y, ms):
        one = self.one
        for _ in range(math.ceil(ms)):
            one = self.slowly(one, self.angles)
        self.last = self.add(y, one)
        return self.last


LIBRARIES = {"pytorch": Pytorch, "cupy": Cupy, "numba": Numba, "jax": Jax}
