"""The rows that the window benchmark is run for."""

import dataclasses
import statistics
import sys
from collections.abc import Iterator, Sequence

from peer_output import Failure, read_figures, read_points
from peer_programs import Programs
from peer_rows import Runs, guarded, points
from peer_table import (
    COUNT,
    MEBIBYTES,
    MICROSECONDS,
    MILLISECONDS,
    PERCENT,
    SECONDS,
    Row,
    Target,
    at_most,
    failed,
    ratio,
    single,
    skipped,
    within,
)

Figures = Sequence[dict[str, float]]

MIB = 1 << 20

# For each part of the benchmark: the title, figure and target of its rows.
ROWS: dict[str, list[tuple[str, str, Target]]] = {
    "curve": [
        ("Default curve: every point drawn", "curve.first_pass_seconds", at_most(SECONDS, 1, 0.5)),
        ("Default curve: settled", "curve.settled_seconds", at_most(SECONDS, 3, 2)),
    ],
    "paint": [
        ("Painting all panels at 1600 x 900", "paint.seconds", at_most(MILLISECONDS, 0.004, 0.002)),
    ],
    "idle": [
        ("Idle window: measurements on the GPU", "idle.gpu_measurements", at_most(COUNT, 0)),
        ("Idle window: CPU", "idle.cpu_share", at_most(PERCENT, 0.01)),
    ],
    "continuous": [],
    "latency-idle": [
        (
            "Slider to new point, 95th percentile",
            "latency.idle.p95_seconds",
            at_most(MILLISECONDS, 0.025, 0.016),
        ),
    ],
    "drag": [
        (
            "Longest stall in a 10 s drag",
            "drag.longest_stall_seconds",
            at_most(MILLISECONDS, 0.016, 0.008),
        ),
    ],
    "memory": [
        ("Memory beyond buffers and context", "memory.own_bytes", at_most(MEBIBYTES, 150 * MIB)),
        ("Its growth over 10,000 slider moves", "memory.growth_bytes", at_most(MEBIBYTES, MIB)),
    ],
    "latency-sweeping": [
        (
            "Slider to new point in a sweep, 95th percentile",
            "latency.sweeping.p95_seconds",
            at_most(MILLISECONDS, 0.05, 0.016),
        ),
    ],
}

# These are quick enough to be repeated by default.
REPEATED_PARTS = ("curve", "paint")

CONTINUOUS_SERIES = ("h2d-pinned", "d2h-pinned", "d2d", "d2d-kernel", "d2d-tuned")
CONTINUOUS_SIZES = {"64 KiB": 64 << 10, "4 MiB": 4 * MIB, "64 MiB": 64 * MIB}
CONTINUOUS_CLI_RUNS = 5  # for each of the window, which has many rounds in one run


def values(figures: Figures, name: str) -> list[float]:
    found = [run[name] for run in figures if name in run]
    if not found:
        raise KeyError(name)
    return found


def continuous_row(title: str, figures: Figures, runs: Runs, size: int) -> Row:
    """Of the series that agrees least, with those that miss first."""
    rows = []
    for series in CONTINUOUS_SERIES:
        window = values(figures, f"continuous.{series}.{size}.seconds")
        found = points(runs, series, size)
        cli = [point.seconds for point in found]
        row = ratio(f"{title}: `{series}`", within(0.03), MICROSECONDS, window, cli)
        middle = statistics.median(window)
        if size < MIB:
            row = dataclasses.replace(row, must=f"{row.must}, or the quartiles")
            q1 = statistics.median(point.seconds_q1 for point in found)
            q3 = statistics.median(point.seconds_q3 for point in found)
            if q1 <= middle <= q3:
                row = dataclasses.replace(row, verdict="passes")
        rows.append((abs(middle / statistics.median(cli) - 1), row))
    return max(rows, key=lambda pair: (pair[1].is_bad, pair[0]))[1]


def run_window(programs: Programs, parts: Sequence[str]) -> tuple[dict[str, float], str]:
    """The figures, and what went wrong. The parts before a failure have printed theirs."""
    outcome = programs.attempt(*programs.window, *parts)
    figures = read_figures(outcome.output)
    if programs.is_verbose:
        print(outcome.output, end="", file=sys.stderr)
    if figures.get("has_gpu") == 0:
        raise Failure("the window benchmark found no GPU")
    if figures.get("missing_points") and not outcome.problem:
        return figures, "some points could not be measured, so its times are too short"
    return figures, outcome.problem


def continuous_rows(programs: Programs) -> Iterator[Row]:
    """A shared host's CPU changes speed from moment to moment, so both sides are read often."""
    sizes = "n=" + ",".join(f"{size}B" for size in CONTINUOUS_SIZES.values())
    figures, runs = [], []
    for _ in programs.repeats(5):
        found, problem = run_window(programs, ["continuous"])
        if problem:
            yield failed("Continuous", problem)
            return
        figures.append(found)
        runs += [
            read_points(programs.run_experiment("transfer", CONTINUOUS_SERIES, sizes).output)
            for _ in range(CONTINUOUS_CLI_RUNS)
        ]
    for name, size in CONTINUOUS_SIZES.items():
        title = f"Continuous against the command line at {name}, worst series"
        yield guarded(title, continuous_row, figures, runs, size)


def target_rows(programs: Programs, parts: Sequence[str]) -> Iterator[Row]:
    figures = []
    for run in programs.repeats(3):
        chosen = [part for part in parts if programs.runs or run == 0 or part in REPEATED_PARTS]
        if not chosen:
            break
        found, problem = run_window(programs, chosen)
        figures.append(found)
        if problem:
            yield failed("The window", problem)
            break

    def make_row(title: str, name: str, target: Target) -> Row:
        return single(title, target, values(figures, name))

    for part in parts:
        for title, name, target in ROWS[part]:
            yield guarded(title, make_row, name, target)


def window_rows(programs: Programs, parts: Sequence[str]) -> Iterator[Row]:
    if not programs.window:
        yield skipped("The window", "no --window")
        return

    yield from target_rows(programs, [part for part in parts if part != "continuous"])
    if "continuous" in parts:
        yield from continuous_rows(programs)
