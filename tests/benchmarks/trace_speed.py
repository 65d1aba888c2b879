"""Times `analyze` on made-up traces of 35 MB, and on ones ten times as large.

One kind is PyTorch's, with stacks. The other is a recording with 1,000 sites, each of which has a
remedy.
It exits with 1 if a target is missed.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MAX_SECONDS = 1
MAX_MIB = 100
MAX_GROWTH = 12
MIN_LEAD = 15
RUNS = 5
N_SITES = 1000

KERNEL = "void at::native::vectorized_elementwise_kernel<4, at::native::FillFunctor<float>>(int)"
LOAD_WITH_HTA = """
import sys, time
from hta.trace_analysis import TraceAnalysis
start = time.perf_counter()
TraceAnalysis(trace_files={0: sys.argv[1]}, trace_dir=sys.argv[2])
print(time.perf_counter() - start)
"""


def profiled_events(number):
    """One operator, as a trace with stacks has it. Every tenth copies, and the rest launch."""
    now, is_copy = 7e12 + 100 * number, number % 10 == 0
    ids = {"External id": number + 1, "correlation": number + 1}
    gpu = ids | {"device": 0, "stream": 7}

    def event(category, name, start, duration, args, pid=99):
        where = {"pid": pid, "tid": pid or 7, "ts": now + start, "dur": duration, "args": args}
        return {"ph": "X", "cat": category, "name": name} | where

    yield event("python_function", f"train.py({number % 50}): step{number % 50}", 0.1, 90, {})
    yield event("python_function", "torch/nn/modules/module.py(1751): _call_impl", 1.2, 85, {})
    yield event("cpu_op", "aten::to" if is_copy else "aten::fill_", 2.3, 80, {"Ev Idx": number})
    yield event("cuda_runtime", "cudaMemcpyAsync" if is_copy else "cudaLaunchKernel", 5.4, 40, ids)
    if is_copy:
        size = {"bytes": 4096 * (1 + number % 7)}
        yield event("gpu_memcpy", "Memcpy HtoD (Pageable -> Device)", 9.5, 30, gpu | size, 0)
    else:
        yield event("kernel", KERNEL, 9.5, 30, gpu | {"grid": [64, 1, 1], "block": [128, 1, 1]}, 0)


def recorded_events(number):
    """A site uploads or reads, and waits; then comes a kernel. Each step passes every site."""
    now, site = 500 * number, number % N_SITES
    where = {"site": f"model.py:{site}", "file": "model.py", "source": f"x{site} = y.to(device)"}
    gpu = {"process": 99, "device": 0, "stream": 7}
    copy = "HtoD (Pageable -> Device)" if site % 2 else "DtoH (Device -> Pageable)"

    def event(category, name, start, duration, call, args):
        args = args | {"correlation": 3 * number + call}
        when = {"pid": 99, "tid": 99, "ts": now + start, "dur": duration, "args": args}
        return {"ph": "X", "cat": category, "name": name} | when

    yield event("cuda_driver", "cuMemcpyAsync", 0, 330, 1, where)
    yield event("gpu_memcpy", f"Memcpy {copy}", 60, 265, 1, gpu | {"bytes": (2 << 20) + site})
    yield event("cuda_driver", "cuStreamSynchronize", 332, 3, 2, {})
    yield event("kernel", f"layer{site % 20}", 350, 200, 3, gpu)


def write_trace(path, size, events_of):
    with path.open("w") as file:
        file.write('{"schemaVersion": 1, "distributedInfo": {"rank": 0}, ')
        file.write('"deviceProperties": [{"id": 0, "name": "NVIDIA H200"}], "traceEvents": [\n')
        for number in range(sys.maxsize):
            file.write(",\n".join(map(json.dumps, events_of(number))))
            if number % 100 == 0 and file.tell() >= size:
                break
            file.write(",\n")
        file.write("]}")


def analyze(cli, path):
    """Gives the seconds on the clock, and the peak in MiB."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [cli, "analyze", path, "--replay", "builtin"], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("analyze failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def load_with_hta(python, path):
    output = subprocess.check_output([python, "-c", LOAD_WITH_HTA, path, path.parent])
    return float(output.split()[-1])


def summarize(seconds):
    return f"{statistics.median(seconds):.2f} s ({min(seconds):.2f} to {max(seconds):.2f})"


def check(events_of, path, cli, hta):
    """Returns whether the targets are met."""
    results = []
    is_ahead = True
    for megabytes in (35, 350):
        write_trace(path, megabytes * 10**6, events_of)
        runs, peers = [], []
        for _ in range(RUNS):
            runs.append(analyze(cli, path))
            if hta and megabytes == 35:
                peers.append(load_with_hta(hta, path))
        times, peaks = zip(*runs, strict=True)
        seconds, mib = statistics.median(times), statistics.median(peaks)
        results.append((seconds, mib))
        print(f"{events_of.__name__}, {megabytes} MB: {summarize(times)}, {mib:.0f} MiB")
        if peers:
            lead = statistics.median(peers) / seconds
            is_ahead = lead >= MIN_LEAD
            print(f"Holistic Trace Analysis: {summarize(peers)}, {lead:.1f} times as long")
    (seconds, mib), (longer, _) = results
    return is_ahead and seconds < MAX_SECONDS and mib < MAX_MIB and longer <= MAX_GROWTH * seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", help="copyscope-cli")
    parser.add_argument("--hta", metavar="PYTHON", help="one with HolisticTraceAnalysis installed")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "trace.json"
        are_met = [
            check(profiled_events, path, options.cli, options.hta),
            check(recorded_events, path, options.cli, None),
        ]
    return not all(are_met)


if __name__ == "__main__":
    sys.exit(main())
