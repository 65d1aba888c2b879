"""Writes small made-up traces, in the formats of PyTorch and Nsight Systems. Times are in µs."""

import json
import sqlite3
from collections import defaultdict
from contextlib import closing, contextmanager

GPU = "NVIDIA H200"
MIB = 1 << 20
UP = "HtoD (Pageable -> Device)"
PINNED_UP = "HtoD (Pinned -> Device)"
DOWN = "DtoH (Device -> Pageable)"
PINNED_DOWN = "DtoH (Device -> Pinned)"


class Trace:
    """A thread that calls, and streams that do their work in order. `stream` and `thread` are
    those of what comes next."""

    def __init__(self, gpu=GPU, process=100, device=0):
        self.gpu, self.process, self.device = gpu, process, device
        self.events = []
        self.now = 5000.0
        self.n_calls = 0
        self.thread, self.stream = process, 7
        self.free_at = defaultdict(float)

    @property
    def gpu_free(self):
        return self.free_at[self.stream]

    def event(self, category, name, start, duration, **args):
        on_gpu = category in ("kernel", "gpu_memcpy")
        self.events.append(
            {"ph": "X", "cat": category, "name": name, "ts": start, "dur": duration}
            | {"pid": self.device if on_gpu else self.process}
            | {"tid": self.stream if on_gpu else self.thread}
            | {"args": args | ({"device": self.device} if on_gpu else {})}
        )

    def call(self, name, until):
        self.n_calls += 1
        self.event("cuda_runtime", name, self.now, until - self.now, correlation=self.n_calls)
        self.now = until

    def work(self, category, name, duration, **args):
        start = max(self.now + 2, self.gpu_free)
        self.event(category, name, start, duration, correlation=self.n_calls + 1, **args)
        self.free_at[self.stream] = start + duration

    def kernel(self, duration):
        self.work("kernel", "multiply", duration)
        self.call("cudaLaunchKernel", self.now + 3)

    def copy(self, kind, size, duration, waits=True):
        self.work("gpu_memcpy", f"Memcpy {kind}", duration, bytes=size)
        self.call("cudaMemcpyAsync", self.gpu_free if "Pageable" in kind else self.now + 3)
        if waits:
            self.synchronize()

    def synchronize(self):
        self.call("cudaStreamSynchronize", max(self.now, self.gpu_free) + 3)

    def synchronize_device(self):
        self.call("cudaDeviceSynchronize", max(self.now, *self.free_at.values()) + 3)

    @contextmanager
    def within(self, name, category="user_annotation"):
        start = self.now
        self.now += 0.25
        yield
        self.now += 0.25
        self.event(category, name, start, self.now - start)

    def host(self, duration):
        self.event("cpu_op", "prepare", self.now, duration)
        self.now += duration

    def text(self):
        gpus = [{"id": device, "name": self.gpu} for device in range(4)]
        return json.dumps(
            {"schemaVersion": 1, "deviceProperties": gpus, "traceEvents": self.events}
        )

    def write_sqlite(self, path, memories=None):
        """`memories` numbers the kinds in a table. Without, they count from pageable."""
        kinds = memories or {"Pageable": 0, "Pinned": 1, "Device": 2}
        work = "start, end, deviceId, correlationId, globalPid, streamId"
        with closing(sqlite3.connect(path)) as database, database:

            def add(table, columns, *row):
                database.execute(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")
                database.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(row))})", row)

            add("TARGET_INFO_GPU", "id, name", self.device, self.gpu)
            for name, number in (memories or {}).items():
                name_in_table = f"CUDA_MEMOPR_MEMORY_KIND_{name.upper()}"
                add("ENUM_CUDA_MEM_KIND", "id, name, label", number, name_in_table, name)
            process = 1 << 48 | self.process << 24
            for number, event in enumerate(self.events):
                times = round(event["ts"] * 1000), round((event["ts"] + event["dur"]) * 1000)
                correlation = event["args"].get("correlation")
                row = (*times, self.device, correlation, process, event["tid"])
                if event["cat"] == "kernel":
                    add("CUPTI_ACTIVITY_KIND_KERNEL", work, *row)
                elif event["cat"] == "gpu_memcpy":
                    _, way, source, _, destination = event["name"].split()
                    more = ({"HtoD": 1, "DtoH": 2}[way], kinds[source[1:]], kinds[destination[:-1]])
                    columns = f"{work}, bytes, copyKind, srcKind, dstKind"
                    add("CUPTI_ACTIVITY_KIND_MEMCPY", columns, *row, event["args"]["bytes"], *more)
                elif event["cat"] == "cuda_runtime":
                    add("StringIds", "id, value", number, event["name"] + "_v3020")
                    columns = "start, end, globalTid, correlationId, nameId"
                    more = (process | event["tid"], correlation, number)
                    add("CUPTI_ACTIVITY_KIND_RUNTIME", columns, *times, *more)
                elif event["cat"] == "user_annotation":
                    more = (59, event["name"], process | event["tid"])
                    add("NVTX_EVENTS", "start, end, eventType, text, globalTid", *times, *more)


def training(kind=UP, duration=1000, **where):
    trace = Trace(**where)
    for _ in range(5):
        trace.copy(kind, 8 * MIB, duration)
        trace.kernel(500)
        trace.host(1000)
    return trace
