"""The rows that the command line is measured for. A group's rows share their runs."""

import itertools
import math
import statistics
import tempfile
from collections.abc import Callable, Iterator, Sequence

from peer_output import (
    Failure,
    Point,
    read_babelstream_copy,
    read_figures,
    read_nvbandwidth,
    read_points,
    read_shmoo_sizes,
)
from peer_programs import Programs
from peer_table import (
    COUNT,
    MICROSECONDS,
    PERCENT,
    RATE,
    RATIO,
    SECONDS,
    SPEED_UP,
    Row,
    Target,
    Unit,
    at_least,
    at_most,
    failed,
    judged,
    ratio,
    skipped,
    within,
)

Runs = Sequence[dict[str, list[Point]]]

# What a program that fails, or prints something unexpected, can raise.
ERRORS = (Failure, OSError, LookupError, ValueError, ArithmeticError)

PLAIN_SERIES = ("h2d-pinned", "h2d-pinned-written", "d2h-pinned", "d2d")
PLAIN_SIZES = {
    "1 KiB": 1 << 10,
    "32 KiB": 32 << 10,
    "256 KiB": 256 << 10,
    "1 MiB": 1 << 20,
    "8 MiB": 8 << 20,
    "64 MiB": 64 << 20,
}
NVBANDWIDTH_CASES = {
    "h2d-pinned": "host_to_device_memcpy_ce",
    "d2h-pinned": "device_to_host_memcpy_ce",
    "d2d": "device_local_copy",
}
NVBANDWIDTH_MIB = (64, 512)
SHMOO_POINTS = 243
MATRIX_N = math.isqrt((768 << 20) // 4) + 1


def explain(error: Exception) -> str:
    return f"no figure for {error}" if isinstance(error, KeyError) else str(error)


def guarded(title: str, make_row: Callable[..., Row], *arguments: object) -> Row:
    try:
        return make_row(title, *arguments)
    except ERRORS as error:
        return failed(title, explain(error))


def points(runs: Runs, series: str, size: int | None = None) -> list[Point]:
    """One from each run: that of `size` bytes, or the only one."""
    found = [p for run in runs for p in run.get(series, []) if size in (None, p.bytes)]
    if len(found) != len(runs):
        raise Failure(f"copyscope-cli gave no figure for {series}")
    return found


def traffic(runs: Runs, series: str, size: int | None = None) -> list[float]:
    return [point.traffic for point in points(runs, series, size)]


def queued(found: list[Point]) -> list[Point]:
    if any(point.timing != "queued" for point in found):
        raise Failure("copyscope-cli could not queue the copies behind its gate")
    return found


def plain_rows(programs: Programs) -> Iterator[Row]:
    if not programs.plain:
        yield skipped("Against a plain program", "no --plain")
        return

    sizes = [str(size) for size in PLAIN_SIZES.values()]
    setting = "n=" + ",".join(f"{size}B" for size in sizes)
    ours, theirs = [], []
    for _ in programs.repeats(5):
        ours.append(read_points(programs.run_experiment("transfer", PLAIN_SERIES, setting).output))
        theirs.append(read_figures(programs.run(programs.plain, *sizes).output))

    def make_row(title: str, series: str, size: int) -> Row:
        our_times = [point.seconds for point in points(ours, series, size)]
        their_times = [run[f"{series}.{size}"] for run in theirs]
        return ratio(title, within(0.15), MICROSECONDS, our_times, their_times)

    for series, (name, size) in itertools.product(PLAIN_SERIES, PLAIN_SIZES.items()):
        yield guarded(f"`{series}` at {name} against a plain program", make_row, series, size)


def unchanged_rows(programs: Programs) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        files = [f"{folder}/{number}.json" for number in programs.repeats(5)]
        for file in files:
            programs.run(programs.cli, "run", "transfer", "-o", file)
        pairs = list(itertools.permutations(files, 2))
        problems = [programs.attempt(programs.cli, "compare", *pair).problem for pair in pairs]
    alarms = [problem for problem in problems if problem]
    title = "Ordered pairs of unchanged runs that `compare` does not pass"
    yield judged(title, at_most(COUNT, 0), len(alarms), "".join(alarms[:1]), f"{len(pairs)} pairs")


def nvbandwidth_rows(programs: Programs) -> Iterator[Row]:
    if not programs.nvbandwidth:
        yield skipped("Against nvbandwidth", "no --nvbandwidth")
        return

    sizes = "n=" + ",".join(f"{mib}MiB" for mib in NVBANDWIDTH_MIB)
    ours = []
    theirs: dict[int, list[dict[str, float]]] = {mib: [] for mib in NVBANDWIDTH_MIB}
    for _ in programs.repeats(5):
        run = programs.run_experiment("transfer", list(NVBANDWIDTH_CASES), sizes, "timing=queued")
        ours.append(read_points(run.output))
        for mib in NVBANDWIDTH_MIB:
            options = ["--json", "-b", str(mib), "-t", *NVBANDWIDTH_CASES.values()]
            theirs[mib].append(
                read_nvbandwidth(programs.run(programs.nvbandwidth, *options).output)
            )

    def make_row(title: str, series: str, mib: int) -> Row:
        our_rates = [point.rate for point in queued(points(ours, series, mib << 20))]
        their_rates = [run[NVBANDWIDTH_CASES[series]] for run in theirs[mib]]
        return ratio(title, within(0.03, 0.01), RATE, our_rates, their_rates)

    for series in NVBANDWIDTH_CASES:
        for mib in NVBANDWIDTH_MIB:
            yield guarded(f"`{series}` at {mib} MiB against nvbandwidth", make_row, series, mib)


def shmoo_rows(programs: Programs) -> Iterator[Row]:
    title = f"bandwidthTest's process against ours, for its {SHMOO_POINTS} pinned points"
    if not programs.bandwidthtest:
        yield skipped(title, "no --bandwidthtest")
        return

    ours, theirs = [], []
    for _ in programs.repeats(2):
        peer = programs.run(programs.bandwidthtest, "--mode=shmoo", "--memory=pinned")
        theirs.append(peer.seconds)
        sizes = "n=" + ",".join(f"{size}B" for size in read_shmoo_sizes(peer.output))
        run = programs.run_experiment("transfer", list(NVBANDWIDTH_CASES), sizes, "timing=queued")
        ours.append(run.seconds)
        count = sum(len(queued(found)) for found in read_points(run.output).values())
        if count != SHMOO_POINTS:
            raise Failure(f"copyscope-cli measured {count} points, not {SHMOO_POINTS}")
    yield ratio(title, at_least(SPEED_UP, 6, 10), SECONDS, theirs, ours)


def against_memcpy(title: str, target: Target, runs: Runs, series: str, size: int | None) -> Row:
    return ratio(title, target, RATE, traffic(runs, series, size), traffic(runs, "memcpy", size))


def copy_rows(programs: Programs) -> Iterator[Row]:
    runs = programs.measure(
        3, "copy-kernel", ["memcpy", "tuned"], "n=768MiB,1GiB", "block-size=256"
    )

    def against_peak(title: str) -> Row:
        peak = programs.describe_machine()["device"]["memory_peak_bytes_per_s"]
        if not peak:
            return skipped(title, "the device does not give its peak")
        target = at_least(PERCENT, None, 0.92)
        return ratio(title, target, RATE, traffic(runs, "tuned", 1 << 30), [peak])

    def against_babelstream(title: str) -> Row:
        if not programs.babelstream:
            return skipped(title, "no --babelstream")
        command = [programs.babelstream, "--float", "--csv", "--arraysize", str((1 << 30) // 4)]
        theirs = [read_babelstream_copy(programs.run(*command).output) for _ in programs.repeats(2)]
        return ratio(title, at_least(RATIO, 1.15), RATE, traffic(runs, "tuned", 1 << 30), theirs)

    for name, size, must in (("768 MiB", 768 << 20, 0.99), ("1 GiB", 1 << 30, 0.995)):
        title = f"Tuned copy at {name} against `cudaMemcpy`"
        yield guarded(title, against_memcpy, at_least(RATIO, must), runs, "tuned", size)
    yield guarded("Tuned copy at 1 GiB against the memory's peak", against_peak)
    yield guarded("Tuned copy at 1 GiB against BabelStream's Copy", against_babelstream)


def split_rows(programs: Programs) -> Iterator[Row]:
    series = ["memcpy", "split2-tuned", "split3-tuned"]
    runs = programs.measure(3, "deinterlace", series, f"n={(768 << 20) // 12}")
    for ways in (2, 3):
        title = f"Tuned {ways}-way split at 768 MiB against `cudaMemcpy`"
        target = at_least(RATIO, 0.98, 1)
        yield guarded(title, against_memcpy, target, runs, f"split{ways}-tuned", None)


def matrix_add_rows(programs: Programs) -> Iterator[Row]:
    sums = programs.measure(3, "matrix-add", ["kernel-tuned"], f"n={MATRIX_N}")
    copies = programs.measure(3, "copy-kernel", ["memcpy"], "n=768MiB")
    title = "Tuned matrix add at 768 MiB a matrix against `cudaMemcpy`"
    ours, theirs = traffic(sums, "kernel-tuned"), traffic(copies, "memcpy")
    yield ratio(title, at_least(RATIO, 1), RATE, ours, theirs)


def seconds(runs: Runs, series: str) -> list[float]:
    return [point.seconds for point in points(runs, series)]


def small_copies_rows(programs: Programs) -> Iterator[Row]:
    title = "`blocking` against the best remedy, for 1024 pieces of 64 B"
    if not programs.has_experiment("small-copies"):
        yield skipped(title, "copyscope-cli has no small-copies")
        return

    runs = programs.measure(3, "small-copies", [], "count=1024", "n=64B", "direction=h2d")
    remedies = [series for series in runs[0] if series != "blocking"]
    best = min(remedies, key=lambda series: statistics.median(seconds(runs, series)))
    times = seconds(runs, "blocking"), seconds(runs, best)
    yield ratio(f"{title}: `{best}`", at_least(SPEED_UP, 75, 200), MICROSECONDS, *times)


def host_memory_rows(programs: Programs) -> Iterator[Row]:
    title = "`staged` H2D at 1 GiB with 8 threads"
    if not programs.has_experiment("host-memory"):
        yield skipped(title, "copyscope-cli has no host-memory")
        return

    series = ["pageable", "pinned", "staged"]
    runs = programs.measure(2, "host-memory", series, "n=1GiB", "threads=8", "direction=h2d")

    def make_row(title: str, unit: Unit, rival: str, must: float | None, aim: float | None) -> Row:
        ours, theirs = ([p.rate for p in points(runs, name)] for name in ("staged", rival))
        return ratio(title, at_least(unit, must, aim), RATE, ours, theirs)

    yield guarded(f"{title} against `pageable`", make_row, SPEED_UP, "pageable", 4, None)
    yield guarded(f"{title} against `pinned`", make_row, PERCENT, "pinned", 0.8, 0.9)
