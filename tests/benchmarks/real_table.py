"""Judges the traces and timings that real_programs.py kept. It needs no GPU."""

import json
import math
import os
import statistics
import subprocess
from concurrent.futures import ThreadPoolExecutor

from real_cases import CASES

# Shares of the slow step.
MAX_ERROR = 0.15
NOISE = 0.05
LARGE_GAIN = 0.2
LARGE_PROMISE = 0.1
MAX_SLOWDOWN = 0.15
MAX_MEDIAN_SLOWDOWN = 0.05

MIN_SHARE_PREDICTED = 0.8
MAX_GROWTH_BYTES = 100 << 20

# These have a target for all programs together, or none. Any other miss fails the benchmark.
TOLERATED = {"prediction", "steps", "step"}


def analyze(cli, folder, name):
    curves = next(folder.glob("curves.json*"))
    command = [cli, "analyze", folder / f"{name}.json.gz", "--replay", curves, "--format", "json"]
    done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)
    if done.returncode:
        raise ValueError(done.stderr.strip())
    return json.loads(done.stdout)["traces"][0]


def are_equal(case, first, second):
    return math.isclose(first["result"], second["result"], rel_tol=case.tolerance)


def judge_prediction(case, timings, trace):
    """Returns figures, and for each target whether it is met."""
    slow, remedied, clean = (timings[role] for role in ("slow", "remedied", "clean"))
    first = next(iter(trace["findings"]), {})
    step, saving = slow["step_seconds"], first.get("step_saving_seconds") or 0
    is_bound = bool(first.get("is_upper_bound"))
    gain, promise = 1 - remedied["step_seconds"] / step, saving / trace["step_seconds"]
    error = (trace["step_seconds"] - saving - remedied["step_seconds"]) / step
    figures = {
        "true_steps": clean["steps"],
        "steps": trace["steps"],
        "slow_step_seconds": step,
        "recorded_step_seconds": clean["step_seconds"],
        "step_seconds": trace["step_seconds"],
        "site": first.get("site"),
        "cause": first.get("cause", "none"),
        "expected_causes": case.causes,
        "is_upper_bound": is_bound,
        "predicted_step_seconds": trace["step_seconds"] - saving,
        "remedied_step_seconds": remedied["step_seconds"],
        "error_share": error,
        "headline": trace["headline"],
    }
    # The recorder's cost may or may not have been taken off.
    step_error = min(abs(trace["step_seconds"] / run["step_seconds"] - 1) for run in (slow, clean))
    # A bound is compared in shares, which hold when the host's speed changes between the runs.
    is_bound_kept = not is_bound or gain <= promise + NOISE
    return figures, {
        "steps": trace["steps"] == clean["steps"],
        "step": step_error <= MAX_ERROR,
        "cause": figures["cause"] in case.causes if case.causes else promise < LARGE_PROMISE,
        "prediction": is_bound_kept if is_bound else abs(error) <= MAX_ERROR,
        "bound": is_bound_kept,
        "overlooked": not case.causes or gain < LARGE_GAIN or promise >= NOISE,
        "false promise": gain >= NOISE or promise < LARGE_PROMISE,
        "remedied result": are_equal(case, slow, remedied),
        "recorded result": are_equal(case, slow, clean),
    }


def judge_cost(case, pairs):
    slowdowns = [recorded["step_seconds"] / plain["step_seconds"] - 1 for plain, recorded in pairs]
    figures = {
        "pair_plain_step_seconds": statistics.median(pair[0]["step_seconds"] for pair in pairs),
        "pair_recorded_step_seconds": statistics.median(pair[1]["step_seconds"] for pair in pairs),
        "slowdowns": slowdowns,
        "slowdown": statistics.median(slowdowns),
        "growth_bytes": statistics.median(b["peak_bytes"] - a["peak_bytes"] for a, b in pairs),
    }
    return figures, {
        "slowdown": figures["slowdown"] <= MAX_SLOWDOWN,
        "memory": figures["growth_bytes"] <= MAX_GROWTH_BYTES,
        "results of pairs": all(are_equal(case, *pair) for pair in pairs),
    }


def judge_case(cli, folder, name, timings):
    pairs = [(pair["plain"], pair["recorded"]) for pair in timings["pairs"]]
    runs = [*timings["prediction"].items(), *(("pair", run) for pair in pairs for run in pair)]
    errors = [f"{role}: {run['error']}" for role, run in runs if "error" in run]
    parts = []
    if not any("error" in run for run in timings["prediction"].values()):
        try:
            trace = analyze(cli, folder, name)
            parts.append(judge_prediction(CASES[name], timings["prediction"], trace))
        except (ValueError, ZeroDivisionError, subprocess.TimeoutExpired) as error:
            errors.append(f"analyze: {error}")
    if whole := [pair for pair in pairs if not any("error" in run for run in pair)]:
        parts.append(judge_cost(CASES[name], whole))

    row = {"name": name, "errors": sorted(set(errors)), "misses": []}
    for figures, targets in parts:
        row |= figures
        row["misses"] += [target for target, is_met in targets.items() if not is_met]
    return row


def summarize(rows):
    slowdowns = [row["slowdown"] for row in rows if "slowdown" in row]
    median = statistics.median(slowdowns) if slowdowns else None
    judged = [row for row in rows if "cause" in row]
    predicted = sum("prediction" not in row["misses"] for row in judged)
    return {
        "programs": len(rows),
        "right_causes": sum("cause" not in row["misses"] for row in judged),
        "right_predictions": predicted,
        "median_slowdown": median,
        "is_met": predicted >= MIN_SHARE_PREDICTED * len(rows)
        and (median or 0) <= MAX_MEDIAN_SLOWDOWN
        and not any(row["errors"] or set(row["misses"]) - TOLERATED for row in rows),
    }


def cells_of(row):
    def ms(*keys):
        return " / ".join(f"{row[key + 'step_seconds'] * 1e3:#.3g}".rstrip(".") for key in keys)

    prediction, cost = [""] * 6, [""] * 3
    if "cause" in row:
        prediction = [
            f"{row['steps']} / {row['true_steps']}",
            ms("slow_", "recorded_", ""),
            row["cause"],
            " or ".join(row["expected_causes"]) or "no gain",
            ("≥ " if row["is_upper_bound"] else "") + ms("predicted_", "remedied_"),
            f"{row['error_share']:+.0%}",
        ]
    if each := row.get("slowdowns"):
        cost = [
            ms("pair_plain_", "pair_recorded_"),
            f"{row['slowdown']:+.1%} ({min(each):+.0%} to {max(each):+.0%}, {len(each)} pairs)",
            f"{row['growth_bytes'] / 2**20:+.0f}",
        ]
    faults = " ".join("; ".join(row["misses"] + row["errors"]).split())
    return [row["name"], *prediction, *cost, faults]


def to_markdown(rows, summary):
    head = [
        "Program",
        "Steps: found / true",
        "Step in ms: alone / recorded / found",
        "First cause",
        "Expected",
        "Remedied step in ms: predicted / measured",
        "Error",
        "Pairs in ms: alone / recorded",
        "Slower by",
        "Peak RSS in MiB",
        "Misses",
    ]
    lines = [f"| {' | '.join(cells)} |" for cells in (head, ["---"] * 11, *map(cells_of, rows))]
    lines += [
        "",
        f"Of {summary['programs']} programs, {summary['right_causes']} have the expected cause, "
        f"and {summary['right_predictions']} a prediction within {MAX_ERROR:.0%} of the slow step "
        "or a bound that holds.",
        "Recorded and remedied results equal the slow ones, unless a miss names them.",
    ]
    if summary["median_slowdown"] is not None:
        lines.append(f"Recording slows the median program by {summary['median_slowdown']:.1%}.")
    return "\n".join(lines) + "\n"


def judge(cli, folder, names):
    """Returns the results, as JSON has them, and their table."""
    timings = json.loads((folder / "timings.json").read_text())
    kept = [name for name in names if name in timings]
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        rows = list(threads.map(lambda name: judge_case(cli, folder, name, timings[name]), kept))
    summary = summarize(rows)
    summary["is_met"] &= bool(rows)
    return {"summary": summary, "programs": rows}, to_markdown(rows, summary)
