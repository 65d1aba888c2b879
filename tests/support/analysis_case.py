"""What the tests of `analyze` on made-up traces share."""

import re

from cli_case import CliCase
from made_up_runs import write_run
from traces import GPU, Trace


class Analysis(CliCase):
    def make_curves(self, without=None):
        write_run(self.folder / "curves.json", GPU, without)

    def save(self, trace, name="t.json"):
        data = trace.text().encode() if isinstance(trace, Trace) else trace
        (self.folder / name).write_bytes(data)
        return name

    def findings(self, trace):
        if not (self.folder / "curves.json").exists():
            self.make_curves()
        return self.rows("analyze", self.save(trace), "--replay", "curves.json")

    def words(self, *arguments):
        return " ".join(self.cli("analyze", *arguments).split())

    def assert_finding(self, row, cause, microseconds, within=0.001):
        self.assertEqual(row["cause"], cause)
        self.assertAlmostEqual(
            float(row["saving_seconds"]) * 1e6, microseconds, delta=within * microseconds
        )

    def assert_says(self, text, sentence, microseconds):
        """`sentence` has {} for the time, which is printed with three digits."""
        found = re.search(re.escape(sentence).replace(r"\{\}", r"([\d.]+) (µs|ms|s)"), text)
        self.assertIsNotNone(found, text)
        said = float(found[1]) * {"µs": 1, "ms": 1e3, "s": 1e6}[found[2]]
        self.assertAlmostEqual(said, microseconds, delta=0.005 * microseconds)
