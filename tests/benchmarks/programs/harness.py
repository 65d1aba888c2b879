"""Times a program's loop. Each program runs by itself, as in `python3 constant.py slow`.

DRY=1 is a tiny run on the CPU. LENGTH multiplies the timed steps. With PAUSE=cold or PAUSE=warm,
the program waits for its turn before or after it has warmed up. harness.cuh is the same for C++.
"""

import json
import os
import resource
import sys
import time

DRY = bool(os.environ.get("DRY"))
DEV = "cpu" if DRY else "cuda"

timing = {}


def read_mode(*modes):
    if len(sys.argv) != 2 or sys.argv[1] not in modes:
        sys.exit(f"Usage: {sys.argv[0]} {'|'.join(modes)}")
    return sys.argv[1]


def torch_sync():
    if not DRY:
        sys.modules["torch"].cuda.synchronize()


def loop(rounds, warm=3, sync=torch_sync, steps_per_round=1, is_once=False):
    """Yields the number of each round, of which the first `warm` are not timed."""
    pause = os.environ.get("PAUSE")
    rounds = 1 if DRY or is_once else max(1, round(rounds * float(os.environ.get("LENGTH", "1"))))
    # The last round of the warm-up follows the pause, and fills the caches again.
    early = max(0, warm - 1) if pause == "warm" else 0

    yield from range(early)
    if pause:
        sync()
        print("READY", flush=True)
        input()
    yield from range(early, warm)
    sync()
    start = time.perf_counter()
    yield from range(warm, warm + rounds)
    sync()
    timing["step_seconds"] = (time.perf_counter() - start) / rounds / steps_per_round
    timing["steps"] = (warm + rounds) * steps_per_round


def report(result):
    """`result` is a number that depends on what the loop computed."""
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    print("DONE", json.dumps({**timing, "result": float(result), "peak_bytes": peak}), flush=True)
    if os.environ.get("PAUSE"):
        sys.stdin.read()  # Ending takes time, which must not fall into another's turn.
