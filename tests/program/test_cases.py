"""`analyze` on the traces in cases/, whose README says what each key of expected.json means."""

import gzip
import json
import re
import sys
from pathlib import Path

import tap
from cli_case import CliCase

FOLDER = Path(__file__).resolve().parent / "cases"
CASES = json.loads((FOLDER / "expected.json").read_text())
CURVES = ("--replay", FOLDER / "curves-h100.json.gz")


class Cases(CliCase):
    def check_figures(self, case, traces):
        rows = traces[0]["findings"]
        if "steps" in case:
            self.assertEqual(traces[0]["steps"], case["steps"])
        for trace, key in zip(traces, ("step_seconds", "step_seconds_after"), strict=False):
            if key in case:
                self.assertAlmostEqual(trace["step_seconds"], case[key], delta=0.01 * case[key])
        if "gpu_idle_share" in case:
            self.assertAlmostEqual(traces[0]["gpu_idle_share"], case["gpu_idle_share"], delta=0.005)
        if "cause" in case:
            self.assertIn(rows[0]["cause"], case["cause"])
        if "saving_seconds" in case:
            least, most = case["saving_seconds"]
            self.assertTrue(least <= rows[0]["saving_seconds"] <= most, rows[0])
        for row in rows:
            self.assertLessEqual(row["saving_seconds"] or 0, case.get("no_saving_above", 1e9))
        if "site_has" in case:
            self.assertIn(case["site_has"], rows[0]["site"])
        self.assertLessEqual(len(rows), case.get("rows_at_most", 1e9))

    def check(self, case):
        arguments = ("analyze", *(FOLDER / name for name in case["files"]), *CURVES)
        is_refused = case["files"][0].startswith("other-")
        text = self.cli(*arguments, code=2 * is_refused) + self.messages
        for pattern in case.get("text_has", ()):
            self.assertRegex(text, pattern)
        for pattern in case.get("text_lacks", ()):
            self.assertNotRegex(text, pattern)
        if not is_refused:
            self.check_figures(case, self.json(*arguments)["traces"])

    def check_without(self, case, is_left_out):
        """Fewer events must give the same step, and the same answer."""
        trace = json.loads(gzip.decompress((FOLDER / case["files"][0]).read_bytes()))
        trace["traceEvents"] = [event for event in trace["traceEvents"] if not is_left_out(event)]
        (self.folder / "t.json").write_text(json.dumps(trace))
        kept = ("steps", "step_seconds", "cause", "saving_seconds", "no_saving_above")
        traces = self.json("analyze", "t.json", *CURVES)["traces"]
        self.check_figures({key: case[key] for key in kept if key in case}, traces)

    def check_all_without(self, is_left_out):
        for case in CASES:
            name = case["files"][0]
            if name.endswith(".json.gz") and not name.startswith(("other-", "quoted-")):
                with self.subTest(name):
                    self.check_without(case, is_left_out)

    def test_without_marks(self):
        self.check_all_without(lambda event: event["cat"] == "user_annotation")

    def test_without_launches(self):
        self.check_all_without(lambda event: event["name"] == "cudaLaunchKernel")


for _case in CASES:
    _name = re.sub(r"\W", "_", _case["files"][0].partition(".")[0])
    setattr(Cases, f"test_{_name}", lambda self, case=_case: self.check(case))

if __name__ == "__main__":
    tap.main(sys.argv[2:])
