"""Records real programs on a real GPU. The second argument is programs/copies.cu, compiled."""

import gzip
import importlib.util
import inspect
import re
import signal
import subprocess
import sys
from pathlib import Path

import tap
from cli_case import FakeCase, read_json
from made_up_runs import MADE_UP

PROGRAMS = Path(__file__).resolve().parent / "programs"
LIBRARIES = PROGRAMS / "libraries.py"


def marks_in(path, first=1, lines=None, label=""):
    """What the comments promise: a site, and its copies and bytes."""
    for number, line in enumerate(lines or path.read_text().splitlines(), first):
        if found := re.search(rf"(?:#|//) {label}(\d+) x (\d+)$", line):
            count, size = int(found[1]), int(found[2])
            yield f"{path.name}:{number}", count, count * size


class RealPrograms(FakeCase):
    def setUp(self):
        super().setUp()
        if subprocess.run([self.program, "devices"], capture_output=True, check=False).returncode:
            self.skipTest("there is no GPU")

    def record(self, *command, code=0):
        self.cli("record", "-o", "t.json.gz", *MADE_UP, "--", *command, code=code)
        self.report = " ".join(self.messages.split())
        (trace,) = self.json("analyze", "t.json.gz", *MADE_UP)["traces"]
        return trace

    def assert_marks(self, trace, marks):
        self.assertEqual(trace["notes"], [])
        for site, copies, size in marks:
            found = [row for row in trace["findings"] if row["site"] == site]
            totals = [sum(row[name] for row in found) for name in ("copies", "bytes")]
            self.assertEqual(totals, [copies, size], (site, trace["findings"]))

    def check_python(self, library, function, *launcher):
        if not importlib.util.find_spec(library):
            self.skipTest(f"{library} is not installed")
        from programs import libraries

        lines, first = inspect.getsourcelines(getattr(libraries, function))
        trace = self.record(sys.executable, *launcher, LIBRARIES, function)
        self.assert_marks(trace, marks_in(LIBRARIES, first, [line.rstrip() for line in lines]))
        self.assertEqual(trace["library"], library)
        return trace

    def test_cpp_with_threads_a_fork_and_a_graph(self):
        trace = self.record(Path(sys.argv[2]).resolve(), code=7)
        self.assert_marks(trace, marks_in(PROGRAMS / "copies.cu"))
        events = read_json(gzip.decompress((self.folder / "t.json.gz").read_bytes()))
        self.assertIn("NVIDIA", events["deviceProperties"][0]["name"])
        self.assertEqual(
            sum(event.get("cat") == "cuda_sync" for event in events["traceEvents"]), 30
        )

    def test_counts_stay_exact_where_only_stretches_are_timed(self):
        trace = self.record(Path(sys.argv[2]).resolve(), "hurry")
        self.assertEqual(sum(row["copies"] for row in trace["findings"]), 204000)
        self.assert_marks(trace, marks_in(PROGRAMS / "copies.cu", label="hurry: "))
        self.assertIn("counted all copies", self.report)

    def test_all_but_the_last_second_survives_a_kill(self):
        trace = self.record(Path(sys.argv[2]).resolve(), "die", code=128 + signal.SIGKILL)
        self.assertGreaterEqual(trace["findings"][0]["copies"], 40)

    def test_cupy(self):
        self.check_python("cupy", "with_cupy")

    def test_numba(self):
        self.check_python("numba", "with_numba")

    def test_jax(self):
        self.env["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
        self.check_python("jax", "with_jax")

    def test_data_loader(self):
        self.check_python("torch", "with_loader")

    def test_ranges_and_a_backward_pass(self):
        self.check_python("torch", "with_ranges")
        self.assertIn("mostly in “load #”", self.report)

    def test_two_ranks(self):
        launcher = ("-m", "torch.distributed.run", "--standalone", "--nproc-per-node", "2")
        trace = self.check_python("torch", "with_ranks", *launcher)
        self.assertEqual(len({row["process"] for row in trace["findings"]}), 2)


if __name__ == "__main__":
    tap.main(sys.argv[3:])
