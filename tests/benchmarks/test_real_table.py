"""The verdicts of real_table.py, on real traces with their own timings and with made-up ones."""

import json
import shutil
import sys
from pathlib import Path

import tap
from cli_case import CliCase
from real_table import judge

TRACES = Path(__file__).resolve().parents[1] / "program" / "programs"
RECORDED = Path(__file__).resolve().parent / "recorded"
NAME = "train_amp.slow"


def timed(step_seconds, result=1, peak_bytes=1 << 30):
    return {"step_seconds": step_seconds, "steps": 26, "result": result, "peak_bytes": peak_bytes}


class Recorded(CliCase):
    def test_each_has_its_cause_and_gains_what_was_predicted(self):
        names = [path.name.removesuffix(".json.gz") for path in RECORDED.glob("*.*.json.gz")]
        rows = judge(self.program, RECORDED, names)[0]["programs"]
        self.assertEqual(len(rows), 11)
        for row in rows:
            with self.subTest(row["name"]):
                self.assertEqual(row["errors"] + [m for m in row["misses"] if m != "steps"], [])
                self.assertAlmostEqual(row["steps"], row["true_steps"], delta=1)

    def test_before_and_after(self):
        both = (RECORDED / f"pipeline.{mode}.json.gz" for mode in ("slow", "serial"))
        found = self.json("analyze", *both, "--replay", RECORDED / "curves.json.gz")
        ratio = found["promised_step_seconds"] / found["gained_step_seconds"]
        self.assertAlmostEqual(ratio, 1, delta=0.05)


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
