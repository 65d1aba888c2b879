"""Runs the benchmarked programs, one at a time and all on one GPU."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from peer_output import Failure, Point, read_points

TIMEOUT_SECONDS = 120


@dataclass(frozen=True)
class Outcome:
    output: str
    seconds: float  # of the whole process
    problem: str  # empty if it succeeded


@dataclass(frozen=True)
class Programs:
    cli: str
    plain: str | None = None
    nvbandwidth: str | None = None
    bandwidthtest: str | None = None
    babelstream: str | None = None
    window: Sequence[str] = ()  # the whole command
    device: str | None = None
    runs: int | None = None
    is_verbose: bool = False

    def repeats(self, usual: int) -> range:
        return range(self.runs or usual)

    def attempt(self, *command: str) -> Outcome:
        # nvbandwidth has no option for the GPU, and would measure them all.
        visible = self.device or os.environ.get("CUDA_VISIBLE_DEVICES", "0").split(",")[0]
        start = time.perf_counter()
        with subprocess.Popen(
            command,
            env=os.environ | {"CUDA_VISIBLE_DEVICES": visible},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,  # so that a wrapper's children end with it
        ) as process:
            try:
                output, errors = process.communicate(timeout=TIMEOUT_SECONDS)
            except (subprocess.TimeoutExpired, KeyboardInterrupt) as reason:
                os.killpg(process.pid, signal.SIGKILL)
                if isinstance(reason, KeyboardInterrupt):
                    raise
                output, errors = process.communicate()[0], f"over {TIMEOUT_SECONDS} s"
        seconds = time.perf_counter() - start

        if self.is_verbose:
            print(f"{seconds:6.2f} s  {' '.join(command)[:150]}", file=sys.stderr)
        if process.returncode == 0:
            return Outcome(output, seconds, "")
        said = (errors.strip() or output.strip())[-200:]
        name = os.path.basename(command[0])
        return Outcome(output, seconds, f"{name} ended with status {process.returncode}: {said}")

    def run(self, *command: str) -> Outcome:
        outcome = self.attempt(*command)
        if outcome.problem:
            raise Failure(outcome.problem)
        return outcome

    def run_experiment(self, experiment: str, series: Sequence[str], *settings: str) -> Outcome:
        """With no series, it measures all."""
        options = [f"--set={setting}" for setting in settings]
        options += [f"--series={name}" for name in series]
        return self.run(self.cli, "run", experiment, "--format=csv", *options)

    def measure(
        self, runs: int, experiment: str, series: Sequence[str], *settings: str
    ) -> list[dict[str, list[Point]]]:
        return [
            read_points(self.run_experiment(experiment, series, *settings).output)
            for _ in self.repeats(runs)
        ]

    def has_experiment(self, experiment: str) -> bool:
        listed = self.run(self.cli, "list", "--format=csv").output
        return any(line.startswith(experiment + ",") for line in listed.splitlines())

    def describe_machine(self) -> dict[str, Any]:
        """A run file of one small point, for what it says of the machine."""
        point = ["transfer", "--series=d2d", "--set=n=1", "--format=json"]
        run: dict[str, Any] = json.loads(self.run(self.cli, "run", *point).output)
        return run
