"""Holds what `analyze` and `record` promise against what each fix really gains.

It needs a GPU, PyTorch and CuPy, and exits with 1 if a row misses.
"""

import argparse
import csv
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from programs.cases import CASES, STEPS

RUN = [sys.executable, Path(__file__).parent / "programs" / "run.py"]
TRAIN = Path(__file__).resolve().parents[2] / "data" / "example" / "train.py"

MAX_ERROR = 0.3
MAX_FALSE_SHARE = 0.05
MAX_SLOWDOWN = 0.1

# It leaves before the profiler has written anything, which would only take time.
UNDER_PROFILER = """
import os, runpy, sys, torch
with torch.profiler.profile(with_stack=True):
    runpy.run_path(sys.argv.pop(), run_name="__main__")
    sys.stdout.flush()
    os._exit(0)
"""


def output_of(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def try_case(cli, folder, name):
    """Gives the step, its gain, and for each trace its first finding's cause and promise.

    They are taken within seconds of each other, since a shared host changes its speed."""
    curves, profiled, recorded = (folder / f for f in ("curves.json", "p.json", f"{name}.json.gz"))
    slow, fixed = json.loads(output_of(*RUN, "profile", name, profiled))
    output_of(cli, "record", "-o", recorded, "--replay", curves, "--", *RUN, "slow", name)
    found = []
    for trace in (profiled, recorded):
        rows = output_of(cli, "analyze", trace, "--replay", curves, "--format", "csv")
        first = next(csv.DictReader(rows.splitlines()))
        found.append((first["cause"], float(first["saving_seconds"] or 0) / STEPS))
    return slow, slow - fixed, found


def judge(cause, tries, trace):
    """Returns a cell, and whether the median of the tries meets its mark."""
    causes = {found[trace][0] for _, _, found in tries}
    shares = [found[trace][1] / (gain if cause else step) for step, gain, found in tries]
    share = statistics.median(shares)
    each = ", ".join(f"{one - 1:+.0%}" if cause else f"{one:.1%}" for one in shares)
    is_met = causes == {cause} and abs(share - 1) <= MAX_ERROR if cause else share < MAX_FALSE_SHARE
    text = f"`{'`, `'.join(sorted(causes))}`: {each}{'' if cause else ' of the run'}"
    return text if is_met else f"**{text}**", is_met


def check_prices(cli, folder, names, rounds):
    output_of(cli, "run", "transfer", "--quality", "quick", "-o", folder / "curves.json")
    print(
        "| Program | Step | Gained | From torch.profiler | From `record` |\n|---|---|---|---|---|"
    )
    for name in names:
        tries = [try_case(cli, folder, name) for _ in range(rounds)]
        times = [f"{statistics.median(one[i] for one in tries) * 1e3:.2f} ms" for i in (0, 1)]
        cells, are_met = zip(*(judge(CASES[name][1], tries, i) for i in (0, 1)), strict=True)
        print("|", " | ".join([name, *times, *cells]), "|", flush=True)
        yield all(are_met)


def check_overhead(cli, folder, train, rounds):
    record = [cli, "record", "-o", folder / "train.json.gz", "--replay", "builtin", "--"]
    ways = {
        "Alone": [sys.executable, train],
        "`record`": [*record, sys.executable, train],
        "torch.profiler with stacks": [sys.executable, "-c", UNDER_PROFILER, train],
    }
    steps = [[float(output_of(*way).split()[0]) for way in ways.values()] for _ in range(rounds)]
    medians = [statistics.median(column) for column in zip(*steps, strict=True)]

    print("\n| Training step | Median | Slower by | Each run |\n|---|---|---|---|")
    for i, name in enumerate(ways):
        each = ", ".join(f"{row[i]:.0f}" for row in steps)
        print(f"| {name} | {medians[i]:.0f} µs | {medians[i] / medians[0] - 1:.1%} | {each} |")
    yield medians[1] <= (1 + MAX_SLOWDOWN) * medians[0] and medians[1] < medians[2]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=Path, help="copyscope-cli")
    parser.add_argument("--only", choices=["prices", "overhead"])
    parser.add_argument("--keep", type=Path, help="a folder for the traces")
    parser.add_argument("--train", default=TRAIN, help="a script that prints its step in µs")
    parser.add_argument("--rounds", type=int, default=3, help="of each program")
    parser.add_argument("--cases", nargs="+", choices=CASES, default=CASES)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        results = []
        if options.only != "overhead":
            results += check_prices(options.cli, folder, options.cases, options.rounds)
        if options.only != "prices":
            results += check_overhead(options.cli, folder, options.train, options.rounds)
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
