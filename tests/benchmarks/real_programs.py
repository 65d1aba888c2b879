#!/usr/bin/env python3
"""Holds what `record` finds in real programs, and what it costs, against what is measured.

`run` needs a GPU and the programs' libraries. `judge` analyzes a kept folder again, without either.
Both exit with 1 if a target is missed. `build` compiles the C++ programs, for `run --built`.

The kept folder has the curves, each recording as NAME.MODE.json.gz with its report as .txt, what
each process measured in timings.json, and the verdicts in results.json and results.md.

The processes of many programs start together. They then take turns for their timed loops, with
nothing else running. First come each program's slow run, its recording and its remedied run.
Each later round has one pair of each program, alone and recorded, in alternating order.
"""

import argparse
import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from real_cases import CASES
from real_runs import PROGRAMS, START_LIMIT_SECONDS, Run, Server, end_all
from real_table import judge

START = time.monotonic()

ENVIRONMENT = {
    # So that torch.cuda.is_available() in an import does not start CUDA.
    "PYTORCH_NVML_BASED_CUDA_CHECK": "1",
    # Tuning beside other processes would give each run other kernels.
    "XLA_FLAGS": "--xla_gpu_autotune_level=0 --xla_gpu_enable_triton_gemm=false",
    "JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS": "0",
}


def say(text):
    print(f"{time.monotonic() - START:5.1f} s  {text}", file=sys.stderr, flush=True)


def build(folder, names, architecture):
    folder.mkdir(parents=True, exist_ok=True)
    flags = ["-g", "-O2", f"-arch={architecture}", f"-Xcompiler=-fdebug-prefix-map={PROGRAMS}=."]
    sources = {CASES[name].source for name in names if CASES[name].source.endswith(".cu")}
    compilers = [
        subprocess.Popen(["nvcc", *flags, source, "-o", folder / Path(source).stem], cwd=PROGRAMS)
        for source in sorted(sources)
    ]
    return max([compiler.wait(600) for compiler in compilers], default=0)


class Benchmark:
    def __init__(self, options, scratch):
        self.options, self.scratch, self.folder = options, scratch, options.keep
        self.servers, self.timings = {}, {}
        is_packed = options.replay and options.replay.suffix == ".gz"
        self.curves = self.folder / ("curves.json.gz" if is_packed else "curves.json")

    def start_servers(self):
        built = self.options.built or self.scratch
        for case in (CASES[name] for name in self.options.names):
            path = PROGRAMS / case.source if case.source.endswith(".py") else built / case.program
            if case.source not in self.servers:
                self.servers[case.source] = Server(path)
        if not self.options.built:
            build(built, self.options.names, self.options.architecture)

        deadline = time.monotonic() + START_LIMIT_SECONDS
        for source, server in self.servers.items():
            try:
                server.expect("READY", deadline)
            except OSError as error:
                say(f"{source} cannot start: {error}")
                server.process.kill()
        say("The libraries are imported.")

    def get_curves(self):
        if self.options.replay:
            shutil.copyfile(self.options.replay, self.curves)
        else:
            command = [self.options.cli, "run", "transfer", "--quality", "quick", "-o", self.curves]
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True, timeout=120)
            say("The curves are measured.")

    def new_run(self, case, mode, length, is_recorded=False, is_kept=False):
        stem = (self.folder if is_kept else self.scratch) / f"{case.program}.{mode}"
        record = [self.options.cli, "record", "-o", f"{stem}.json.gz", "--replay", self.curves]
        return Run(
            self.servers[case.source],
            mode,
            length * self.options.length,
            record if is_recorded or is_kept else None,
            f"{stem}.txt" if is_kept else None,
        )

    def runs_of(self, name, pair):
        """By their roles, in the order of their turns. Pair 0 is the prediction's runs."""
        case = CASES[name]
        if pair:
            runs = [
                ("plain", self.new_run(case, case.mode, 1)),
                ("recorded", self.new_run(case, case.mode, 1, is_recorded=True)),
            ]
            return dict(runs if pair % 2 else reversed(runs))

        runs = {
            "slow": self.new_run(case, case.mode, 2),
            "clean": self.new_run(case, case.mode, 2, is_kept=True),
            "remedied": self.new_run(case, case.remedy, 2),
        }
        if self.options.after and f"{case.program}.{case.remedy}" not in self.options.names:
            runs["after"] = self.new_run(case, case.remedy, 2, is_kept=True)
        return runs

    def note(self, name, pair, outcomes):
        if pair:
            self.timings[name]["pairs"].append(outcomes)
        else:
            self.timings[name] = {"prediction": outcomes, "pairs": []}
        (self.folder / "timings.new").write_text(json.dumps(self.timings, indent=1))
        (self.folder / "timings.new").replace(self.folder / "timings.json")
        for role, outcome in outcomes.items():
            if "error" in outcome:
                say(f"{name} failed as {role}: {outcome['error']}")

    def run_together(self, names, pair):
        groups = {name: self.runs_of(name, pair) for name in names}
        runs = [run for group in groups.values() for run in group.values()]
        deadline = time.monotonic() + START_LIMIT_SECONDS
        try:
            for run in runs:
                run.begin(deadline)
            for run in runs:
                run.await_ready(deadline)
            say(f"{len(runs)} processes are ready for {f'pair {pair}' if pair else 'predictions'}.")
            for name, group in groups.items():
                self.note(name, pair, {role: run.take_turn() for role, run in group.items()})
            say("They have had their turns.")
        finally:
            end_all(runs)
        say("They have ended.")

    def run(self):
        self.start_servers()
        self.get_curves()
        names = self.options.names
        for pair in range(1 + self.options.pairs):
            processes = len(names) * (2 if pair else 3 + self.options.after)
            parts = min(len(names), math.ceil(processes / self.options.together))
            for part in range(parts):
                self.run_together(names[part::parts], pair)
            # What failed may have used up a time limit, and would again.
            names = [name for name in names if '"error"' not in json.dumps(self.timings[name])]
        for server in self.servers.values():
            server.process.kill()
            server.process.wait()


def read_options():
    def path(text):
        return Path(text).resolve()

    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(dest="command", required=True)
    run, again, compile_ = (commands.add_parser(name) for name in ("run", "judge", "build"))
    programs = sorted({*CASES, *(case.program for case in CASES.values())})
    for command in (run, again):
        command.add_argument("cli", type=path, help="copyscope-cli")
        command.add_argument("--keep", type=path, required=True, help="the traces' folder")
    for command in (run, compile_):
        command.add_argument("--built", type=path, required=command is compile_, metavar="FOLDER")
        command.add_argument("--architecture", default="native", help="for nvcc, such as sm_90")
    for command in (run, again, compile_):
        command.add_argument("--only", nargs="+", choices=programs, default=CASES, metavar="NAME")
    run.add_argument("--pairs", type=int, default=5, help="of runs, for the recorder's cost")
    run.add_argument("--replay", type=path, help="saved curves, in place of measured ones")
    run.add_argument("--after", action="store_true", help="also record the remedied modes")
    run.add_argument("--length", type=float, default=1, help="multiplies the timed steps")
    run.add_argument("--together", type=int, default=40, help="processes: 40 need about 60 GiB")
    options = parser.parse_args()
    options.names = [n for n, case in CASES.items() if {n, case.program} & set(options.only)]
    return options


def main():
    options = read_options()
    if options.command == "build":
        return build(options.built, options.names, options.architecture)

    if options.command == "run":
        options.keep.mkdir(parents=True, exist_ok=True)
        if any(options.keep.glob("*.json*")):
            sys.exit(f"{options.keep} holds an earlier run.")
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            os.environ |= {**ENVIRONMENT, "TMPDIR": scratch, "JAX_COMPILATION_CACHE_DIR": scratch}
            Benchmark(options, Path(scratch)).run()

    results, table = judge(options.cli, options.keep, options.names)
    (options.keep / "results.json").write_text(json.dumps(results, indent=1))
    (options.keep / "results.md").write_text(table)
    print(table, end="")
    return not results["summary"]["is_met"]


if __name__ == "__main__":
    sys.exit(main())
