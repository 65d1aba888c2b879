"""Times opening the built-in results, and the wait for a recorded program's report.

Usage: bench_waits.py COPYSCOPE-CLI [FAKE-PROGRAM]
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 15
MAX_RATIO = 3
MAX_REPORT_SECONDS = 0.5

# What fake-program does, by its number of copies.
PROGRAMS = {10: ["train"], 8000: ["threads"], 96000: ["threads"] * 12}


def run(folder, *command):
    return subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout


def summarize(name, seconds):
    median = statistics.median(seconds)
    print(f"{name}: {median:.3f} s ({min(seconds):.3f} to {max(seconds):.3f})")
    return median


def check_builtin(folder, cli):
    """Both print the same table, but the file holds nothing else."""
    command = [cli, "run", "transfer", "--replay"]
    run(folder, *command, "builtin", "-o", "transfer.json")
    seconds = {"builtin": [], "transfer.json": []}
    for _ in range(RUNS):
        for name, samples in seconds.items():
            start = time.perf_counter()
            run(folder, *command, name)
            samples.append(time.perf_counter() - start)
    builtin, alone = (summarize(f"--replay {name}", each) for name, each in seconds.items())
    print(f"The built-in results take {builtin / alone:.1f} times as long")
    return builtin <= MAX_RATIO * alone


def check_report(folder, cli, program, n_copies):
    command = [cli, "record", "-o", "trace.json.gz", "--replay", "builtin", "--"]
    command += ["sh", "-c", '"$@" && date +%s.%N', "sh", program, "start", *PROGRAMS[n_copies]]
    seconds = []
    for _ in range(RUNS):
        end = float(run(folder, *command))
        seconds.append(time.time() - end)
    return summarize(f"The report on {n_copies} copies", seconds) <= MAX_REPORT_SECONDS


def main():
    cli, *programs = (Path(path).resolve() for path in sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder:
        are_met = [check_builtin(folder, cli)]
        are_met += [check_report(folder, cli, each, n) for each in programs for n in PROGRAMS]
    return not all(are_met)


if __name__ == "__main__":
    sys.exit(main())
