"""Runs each example of data/remedies on a GPU, slow and remedied, and prints the time of a step.

Exits with 1 if a remedy changes the results or does not shorten the step, or if nothing ran.
"""

import argparse
import contextlib
import importlib.util
import os
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[1] / "data/remedies"
sys.path.insert(0, str(EXAMPLES))

from extract import read_remedies  # noqa: E402

TITLES = {"cuda": "CUDA C++", "pytorch": "PyTorch", "cupy": "CuPy", "numba": "Numba", "jax": "JAX"}
MODULES = {"cuda": [], "pytorch": ["torch", "numpy", "safetensors"]}


class Worker:
    """One library's process. remedy_loop.py says what it prints."""

    def __init__(self, library, cuda_program, folder):
        self.title = TITLES[library]
        self.names = list(read_remedies(next(EXAMPLES.glob(f"with_{library}.*"))))
        self.equal, self.times, self.skipped = set(), {}, None
        self.process = None
        for module in MODULES.get(library, [library]):
            if not importlib.util.find_spec(module):
                self.skipped = f"{module} is not installed"
                return
        script = [sys.executable, HERE / "remedy_loop.py", library, *self.names]
        path = os.pathsep.join(filter(None, [str(EXAMPLES), os.environ.get("PYTHONPATH")]))
        self.process = subprocess.Popen(
            [cuda_program] if library == "cuda" else script,
            cwd=folder,
            env=dict(os.environ, PYTHONPATH=path),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def read(self):
        """Until it is ready or has ended."""
        for line in self.process.stdout if self.process else ():
            match line.split():
                case ["ready"]:
                    return
                case ["skipped", *reason]:
                    self.skipped = " ".join(reason)
                case ["equal", name]:
                    self.equal.add(name)
                case ["timed", name, slow, remedied]:
                    self.times[name] = float(slow), float(remedied)

    def finish(self, is_timed):
        if not self.process:
            return
        with contextlib.suppress(BrokenPipeError), self.process.stdin as to_worker:
            to_worker.write("\n" if is_timed else "")
        self.read()
        if self.process.wait():
            print(f"{self.title} ended with {self.process.returncode}", file=sys.stderr)


def print_tap(worker):
    for name in worker.names:
        if worker.skipped:
            print(f"ok - {worker.title} {name} # SKIP {worker.skipped}")
        else:
            print("ok" if name in worker.equal else "not ok", "-", worker.title, name)
    return worker.skipped or worker.equal >= set(worker.names)


def print_rows(worker):
    if worker.skipped:
        print(f"{worker.title} is left out: {worker.skipped}", file=sys.stderr)
        return True
    passes = True
    for name in worker.names:
        slow, remedied = worker.times.get(name, [float("nan")] * 2)
        is_equal, is_shorter = name in worker.equal, remedied < slow
        print(
            f"| {worker.title} | {name.replace('_', '-')} | {slow:.3f} |",
            f"{remedied:.3f}{'' if is_shorter else ' (not shorter)'} |",
            "yes |" if is_equal else "NO |",
            flush=True,
        )
        passes &= is_equal and is_shorter
    return passes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cuda_program", type=Path, help="remedies.cu, compiled")
    parser.add_argument("--check", action="store_true", help="only compare the results, as TAP")
    parser.add_argument("--only", nargs="+", choices=TITLES, default=TITLES, metavar="LIBRARY")
    options = parser.parse_args()
    cuda_program = options.cuda_program.resolve()
    if "cuda" in options.only and not os.access(cuda_program, os.X_OK):
        parser.error(f"{options.cuda_program} is not a program")

    with tempfile.TemporaryDirectory() as folder:
        # They load, compile and check side by side, and then have the GPU in turn.
        workers = [Worker(library, cuda_program, folder) for library in options.only]
        for worker in workers:
            worker.read()
        if options.check:
            print(f"1..{sum(len(worker.names) for worker in workers)}")
        else:
            print("| Library | Cause | Slow, ms | Remedied, ms | Equal |\n|---|---|---|---|---|")
        passes = options.check or not all(worker.skipped for worker in workers)
        for worker in workers:
            worker.finish(not options.check)
            passes &= bool(print_tap(worker) if options.check else print_rows(worker))
    return not passes


if __name__ == "__main__":
    sys.exit(main())
