"""The verdicts of real_table.py, on a real trace with made-up timings."""

import json
import shutil
import sys
from pathlib import Path

import tap
from cli_case import CliCase
from real_table import judge

TRACES = Path(__file__).resolve().parents[1] / "program" / "programs"
NAME = "train_amp.slow"


def timed(step_seconds, result=1, peak_bytes=1 << 30):
    return {"step_seconds": step_seconds, "steps": 26, "result": result, "peak_bytes": peak_bytes}


class Verdicts(CliCase):
    def judge(self, remedied, recorded):
        prediction = {"slow": timed(0.067), "clean": timed(0.068), "remedied": remedied}
        pairs = [{"plain": timed(0.067), "recorded": recorded}]
        timings = {NAME: {"prediction": prediction, "pairs": pairs}}
        (self.folder / "timings.json").write_text(json.dumps(timings))
        shutil.copyfile(TRACES / "curves-h200.json.gz", self.folder / "curves.json.gz")
        shutil.copyfile(TRACES / f"{NAME}.json.gz", self.folder / f"{NAME}.json.gz")
        results, self.table = judge(self.program, self.folder, [NAME])
        (row,) = results["programs"]
        return results["summary"]["is_met"], row["misses"]

    def test_a_promise_that_is_kept(self):
        self.assertEqual(self.judge(timed(0.054), timed(0.068)), (True, []))
        self.assertIn("| pageable | pageable |", self.table)

    def test_a_remedy_that_gains_nothing(self):
        self.assertEqual(
            self.judge(timed(0.067), timed(0.068)), (False, ["prediction", "false promise"])
        )

    def test_a_recorder_that_disturbs(self):
        self.assertEqual(
            self.judge(timed(0.054), timed(0.080, result=2, peak_bytes=2 << 30)),
            (False, ["slowdown", "memory", "results of pairs"]),
        )

    def test_a_run_that_failed(self):
        self.assertEqual(self.judge({"error": "timed out"}, timed(0.068)), (False, []))
        self.assertIn("remedied: timed out", self.table)


if __name__ == "__main__":
    tap.main(sys.argv[2:])
