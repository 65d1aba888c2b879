"""`record` with the real recorder, on a fake CUPTI."""

import gzip
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import tap
from cli_case import TIMEOUT_SECONDS, read_csv, read_json
from made_up_runs import MADE_UP
from record_case import CUPTI, PROGRAM, RecordCase

SOURCE = (Path(__file__).parent / "fake-program.c").read_text().splitlines()

# ctypes releases the GIL around a call, as PyTorch does.
SCRIPT = """import ctypes, sys, threading
sys.path.insert(0, "site-packages")
import wrapper
copy = ctypes.CDLL(sys.argv[1]).fake_copy
def step():
    copy(1000)
    wrapper.send(copy, 2000)
thread = threading.Thread(target=lambda: [step() for _ in range(50)])
thread.start()
for _ in range(50):
    step()
thread.join()
"""


def site_of(words):
    (number,) = [n for n, line in enumerate(SOURCE, 1) if words in line]
    return f"fake-program.c:{number}"


class Record(RecordCase):
    def test_lines_of_c(self):
        self.record(PROGRAM, "train", "fork", "threads", "7", code=7)
        self.assertIn(f"{site_of('The batch')} (fake_copy(8 << 20);): ", self.report)
        self.assertRegex(self.report, "Pin it once and reuse it.* cudaMallocHost")
        self.assertEqual(
            self.found(), [(site_of("The batch"), 10, 80 << 20), (site_of("A piece"), 8000, 512000)]
        )
        events = read_json(self.read("t.json"))["traceEvents"]
        callers = {event["args"].get("callers") for event in events}
        self.assertEqual(callers, {None, site_of("steps[s].run()")})
        self.assertEqual(sum(event["name"] == 'a "kernel"' for event in events), 10)
        self.assertEqual(sum(event["name"] == "cuLaunchKernel" for event in events), 10)

    def test_counts_stay_exact_where_only_stretches_are_timed(self):
        up, down = site_of("Up in a hurry"), site_of("Down in a hurry")
        self.record(PROGRAM, "hurry", "train")
        self.assertIn("counted all copies", self.report)
        self.assertEqual(
            self.found(),
            sorted(
                [
                    (up, 20000, 64 * 20000),
                    (down, 20000, 8 * 20000),
                    (site_of("The batch"), 10, 80 << 20),
                ]
            ),
        )
        timed = read_json(self.read("t.json"))["traceEvents"]
        self.assertEqual(sum(event["args"].get("bytes") == 8 << 20 for event in timed), 10)

        self.record(PROGRAM, "hurry-together")
        self.assertEqual(
            self.found(),
            sorted(
                [
                    (up, 40000, 64 * 40000),
                    (down, 40000, 8 * 40000),
                    (site_of("A graph"), 5000, 256 * 5000),
                ]
            ),
        )

    def test_steps_count_those_that_are_not_timed(self):
        self.record(PROGRAM, "hurry")
        (trace,) = self.json("analyze", "t.json", *MADE_UP)["traces"]
        self.assertAlmostEqual(trace["steps"], 20000, delta=5)
        self.assertLess(trace["timed_steps"], 20000)

    def test_without_debug_information(self):
        self.env["LD_LIBRARY_PATH"] = str(PROGRAM.parent)
        for option, site in (("--strip-debug", "bare: train()"), ("--strip-all", "bare")):
            subprocess.run(["strip", option, "-o", self.folder / "bare", PROGRAM], check=True)
            self.record("./bare", "train")
            self.assertEqual(self.found(), [(site, 10, 80 << 20)])

    def test_lines_of_python(self):
        self.need_python()
        (self.folder / "site-packages").mkdir()
        (self.folder / "site-packages/wrapper.py").write_text("def send(copy, n):\n    copy(n)\n")
        (self.folder / "größe 训练.py").write_text(SCRIPT)
        for python in os.environ.get("PYTHONS", sys.executable).split():
            self.record(python, "größe 训练.py", CUPTI)
            self.assertEqual(
                self.found(), [("größe 训练.py:6", 100, 100000), ("größe 训练.py:7", 100, 200000)]
            )

    def test_processes_stay_apart(self):
        self.record("sh", "-c", '"$0" train & "$0" train; wait', PROGRAM)
        rows = self.rows("analyze", "t.json")
        self.assertEqual([row["copies"] for row in rows], ["10", "10"])
        self.assertEqual(len({row["process"] for row in rows}), 2)

    def test_streams_are_the_programs(self):
        process = self.start_talking(PROGRAM, "train", "echo")
        output, messages = process.communicate(b"a line\n", TIMEOUT_SECONDS)
        self.assertEqual(output, b"a line\n")
        self.assertIn(b"Where a step goes", messages)

    def test_a_kill_keeps_what_came_before(self):
        self.record(PROGRAM, "train", "rest", "die", code=128 + signal.SIGKILL)
        self.assertEqual(self.found()[0][1], 10)

    def test_signals_reach_the_program(self):
        process = self.start_talking(PROGRAM, "train", "rest", "echo")
        process.terminate()
        process.wait(TIMEOUT_SECONDS)
        self.finish(process, 128 + signal.SIGTERM)
        self.assertEqual(self.found()[0][1], 10)

    def test_ignored_signals_stay_as_they_were(self):
        show = ["grep", "SigIgn", "/proc/self/status"]
        alone, recorded = (
            subprocess.run(["nohup", *prefix, *show], capture_output=True, check=True).stdout
            for prefix in ([], [self.program, "record", "-o", self.folder / "t.json"])
        )
        self.assertEqual(recorded, alone)

    def test_the_program_outlives_us(self):
        process = self.start_talking(PROGRAM, "train", "echo", "rest", "threads", "echo")
        process.kill()
        process.wait()
        output, _ = process.communicate(b"one\ntwo\n", TIMEOUT_SECONDS)
        self.assertEqual(output, b"one\nready\ntwo\n")
        self.assertEqual(list((self.folder / "tmp").iterdir()), [])

    def test_a_full_disk(self):
        self.record(PROGRAM, "limit", "train", "rest", "threads", "3", code=3)
        self.assertIn("no more room", self.report)
        self.assertIn("had to drop", self.report)
        self.assertIn("no more room", self.cli("analyze", "t.json"))
        # The disk may fill between a copy and its call, which adds a row without a site.
        self.assertIn((site_of("The batch"), 10, 80 << 20), self.found())

    def test_the_clock_of_wsl(self):
        self.env["FAKE_CUPTI"] = "wsl"
        self.record("--duration", "1000", PROGRAM, "train")
        self.assertEqual(self.found(), [(site_of("The batch"), 10, 80 << 20)])

    def test_copies_within_the_host(self):
        self.record(PROGRAM, "train", "host")
        for text in (self.report, self.cli("analyze", "t.json")):
            self.assertIn("Copies within the host’s memory are not judged: 1,", text)
            self.assertNotIn("between GPUs", text)

    def test_dropped_events_are_said(self):
        self.env["FAKE_CUPTI"] = "dropping"
        self.record(PROGRAM, "train")
        self.assertIn("had to drop: 42", self.cli("analyze", "t.json"))

    def test_a_stretch(self):
        self.record("--skip", "1000", PROGRAM, "train")
        self.assertIn("Nothing ran on the GPU in that time", self.report)
        self.record("--duration", "0.000001", PROGRAM, "train")
        self.assertIn("Nothing ran on the GPU in that time", self.report)
        self.record("--skip", "0.000001", "--duration", "1000s", PROGRAM, "train")
        self.assertEqual(self.found()[0][1], 10)

    def test_nothing_recorded_says_why(self):
        for settings, step, words in (
            ({}, "nothing", "never used CUDA"),
            ({}, "start", "no work on the GPU was seen"),
            ({"FAKE_CUPTI": "rival"}, "train", "Another profiler"),
            ({"FAKE_CUPTI": "broken"}, "train", "CUPTI would not start, with error 15"),
            ({"CUDA_INJECTION64_PATH": "other.so"}, "train", "Unset that"),
            ({"LD_LIBRARY_PATH": str(PROGRAM.parent / "hollow")}, "train", "set CUDA_HOME"),
        ):
            with self.subTest(words):
                usual = self.env
                self.env = usual | settings
                self.record(PROGRAM, step, "5", code=5)
                self.env = usual
                self.assertIn(words, self.report)
                self.assertFalse((self.folder / "t.json").exists())

    def test_no_trace_is_replaced_unasked(self):
        for number in (1, 2):
            self.cli("record", "--format", "csv", *MADE_UP, "--", PROGRAM, "train")
            self.assertEqual(read_csv(self.messages.split("\n", 1)[1])[0]["cause"], "pageable")
            packed = (self.folder / f"copyscope-trace-{number}.json.gz").read_bytes()
            self.assertIn("traceEvents", read_json(gzip.decompress(packed)))

    def test_refusals_come_before_the_program(self):
        touch = ("--", shutil.which("touch"), "ran")
        (self.folder / "config.json").write_text("{}")
        self.assert_refused(("record",), "A program is missing")
        self.assert_refused(("record", "-o", "t.csv", *touch), "End its name with .json")
        self.assert_refused(("record", "-o", "no/t.json", *touch), "folder does not exist")
        self.assert_refused(("record", "-o", "config.json", *touch, "config.json"), "an input")
        self.assert_refused(("record", "--skip", "-1", *touch), "number of seconds")
        self.assert_refused(("record", "--replay", "no.json", *touch), "no such file")
        self.assert_refused(("record", "./missing"), "missing", code=127)
        self.assertFalse((self.folder / "ran").exists())


if __name__ == "__main__":
    tap.main(sys.argv[4:])
