"""`record` loses no trace, passes each signal on once, and saves how the run ended."""

import os
import pty
import re
import resource
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import tap
from cli_case import TIMEOUT_SECONDS, read_json
from made_up_runs import MADE_UP
from record_case import PROGRAM, RECORD, RecordCase


def children_of(process):
    tasks = Path(f"/proc/{process.pid}/task").glob("*/children")
    return [int(word) for task in tasks for word in task.read_text().split()]


def signal_group(process, number):
    """The program gets it first, so that a second could not merge with it."""
    process.send_signal(signal.SIGSTOP)
    os.killpg(process.pid, number)
    time.sleep(0.1)
    process.send_signal(signal.SIGCONT)


class Signals(RecordCase):
    def assert_once(self, send, *launcher):
        process = self.start_talking(*launcher, PROGRAM, "train", "rest", "count")
        send(process)
        self.assertEqual(self.finish(process), "signals: 1\n")
        self.assertEqual(self.found()[0][1], 10)

    def test_to_us(self):
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGUSR1):
            self.assert_once(lambda process, number=number: process.send_signal(number))

    def test_to_our_group(self):
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGUSR1):
            self.assert_once(lambda process, number=number: signal_group(process, number))

    def test_to_every_process(self):
        self.assert_once(
            lambda process: [
                os.kill(id, signal.SIGTERM) for id in [process.pid, *children_of(process)]
            ]
        )

    def test_to_a_group_that_the_program_has_left(self):
        self.assert_once(lambda process: os.killpg(process.pid, signal.SIGTERM), "setsid")

    def test_each_of_several_arrives(self):
        process = self.start_talking(PROGRAM, "train", "rest", "count", "count", "count")
        for send in (os.killpg, os.kill, os.killpg):
            send(process.pid, signal.SIGUSR1)
            self.assertEqual(process.stdout.readline(), b"signals: 1\n")
            process.stdout.readline()
        self.finish(process)

    def test_the_program_reads_the_terminal_and_gets_one_ctrl_c(self):
        id, terminal = pty.fork()
        if id == 0:
            os.chdir(self.folder)
            steps = (PROGRAM, "train", "rest", "echo", "count")
            os.execve(self.program, [self.program, *RECORD, *steps], self.env)
        with open(terminal, "r+b", buffering=0) as screen:
            self.assertEqual(screen.readline(), b"ready\r\n")
            screen.write(b"typed\n")
            self.assertEqual(
                [screen.readline() for _ in range(3)][1:], [b"typed\r\n", b"ready\r\n"]
            )
            screen.write(b"\x03")
            self.assertEqual(screen.readline(), b"^Csignals: 1\r\n")
            self.assertEqual(os.waitpid(id, 0)[1], 0)

    def test_during_the_write(self):
        process = self.start_talking(PROGRAM, *["threads"] * 40, "echo")
        process.stdin.write(b"\n")
        process.stdin.flush()
        while not list(self.folder.glob("t.json*")):
            self.assertIsNone(process.poll())
            time.sleep(0.001)
        process.terminate()
        process.wait(TIMEOUT_SECONDS)
        self.assertIn("The trace is in “t.json”", process.stderr.read().decode())
        self.assertEqual(sorted(os.listdir(self.folder)), ["t.json", "tmp"])
        self.assertEqual(os.listdir(self.folder / "tmp"), [])
        self.assertEqual(self.found()[0][1], 40 * 8000)


class Files(RecordCase):
    def test_eight_at_once_leave_eight(self):
        record = ("record", *MADE_UP)
        steps = (PROGRAM, "train", "threads", "echo")
        processes = [self.start_talking(*steps, record=record) for _ in range(8)]
        for process in processes:
            process.stdin.write(b"\n")
            process.stdin.flush()
        names = set()
        for process in processes:
            self.finish(process)
            names.add(re.search("“(.*)”", self.messages)[1])
        self.assertEqual(names, {f"copyscope-trace-{n}.json.gz" for n in range(1, 9)})
        self.assertEqual({self.found(name)[0][1] for name in names}, {10})

    def test_host_and_process_in_the_name(self):
        process = self.start("record", "-o", "%h-%p.json", *MADE_UP, PROGRAM, "train")
        self.finish(process)
        self.assertEqual(self.found(f"{socket.gethostname()}-{process.pid}.json")[0][1], 10)

    def lose_the_folder(self, code, *ending):
        (self.folder / "out").mkdir()
        record = ("record", "-o", "out/t.json", *MADE_UP)
        process = self.start_talking(PROGRAM, "train", "echo", *ending, record=record)
        shutil.rmtree(self.folder / "out")
        self.finish(process, code)
        self.assertIn("Cannot write “out/t.json”", self.messages)
        path = Path(re.search("The trace is in “(.*)”", self.messages)[1])
        self.assertEqual(self.found(path)[0][1], 10)
        self.assertEqual(path.stat().st_mode & 0o077, 0)
        return path

    def test_a_failed_write_goes_elsewhere(self):
        self.assertEqual(self.lose_the_folder(2).parent, self.folder / "cache/copyscope")
        self.env["XDG_CACHE_HOME"] = "/dev/null"
        self.assertEqual(self.lose_the_folder(7, "7").parent, self.folder / "tmp")

    def test_a_trace_that_cannot_be_written_leaves_the_earlier_one(self):
        (self.folder / "old.json").write_text("earlier")
        (self.folder / "t.json").symlink_to("old.json")
        process = self.start_talking(PROGRAM, "train", "rest", "echo")
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (100, 100))
        self.finish(process, code=2)
        self.assertIn("File too large", self.messages)
        self.assertIn("so it is lost", self.messages)
        self.assertEqual(self.read("t.json"), "earlier")
        left = sorted(path.name for path in self.folder.rglob("*") if path.is_file())
        self.assertEqual(left, ["old.json", "t.json"])


class Endings(RecordCase):
    def setUp(self):
        super().setUp()
        self.record(PROGRAM, "train", "train", "train")
        (self.folder / "t.json").rename(self.folder / "before.json")

    def assert_unlike(self, ending, words):
        self.assertEqual(read_json(self.read("t.json"))["copyscope"]["ending"], ending)
        both = ("analyze", "before.json", "t.json", *MADE_UP)
        answer = self.json(*both)
        self.assertEqual((answer["promised_seconds"], answer["gained_seconds"]), (None, None))
        text = " ".join(self.cli(*both).split())
        self.assertIn(words, text)
        self.assertNotRegex(text, "Fixed|shorter than")
        return answer["traces"][1]

    def test_a_crash(self):
        self.record(PROGRAM, "train", "3", code=3)
        self.assert_unlike("failed", "The later run failed with exit code 3")

    def test_a_program_that_ends_well_when_asked(self):
        process = self.start_talking(PROGRAM, "train", "rest", "count")
        process.terminate()
        self.finish(process)
        self.assert_unlike("stopped", "The later run was stopped")

    def test_a_duration(self):
        self.record("--duration", "0.8", PROGRAM, "train", "rest", "train")
        self.assert_unlike("cut", "The later trace is cut short")

    def test_a_worker_that_outlives_the_command(self):
        script = 'mkfifo in out; "$0" train rest echo <>in >out 2>&1 & read line <out'
        self.record("sh", "-c", script, PROGRAM)
        subprocess.run("echo >in", shell=True, cwd=self.folder, check=True, timeout=TIMEOUT_SECONDS)
        self.assertIn("was still running when the command ended", self.report)
        self.assert_unlike("cut", "was still running when the command ended")

    def test_another_profiler_takes_over(self):
        self.record(PROGRAM, "train", "rest", "take-over", "train", "rest")
        trace = self.assert_unlike("cut", "after the program’s start, as CUPTI gave nothing more")
        self.assertEqual(trace["findings"][0]["copies"], 10)
        events = read_json(self.read("t.json"))["traceEvents"]
        self.assertEqual(sum(event["name"] == "cuMemcpy" for event in events), 10)

    def test_a_takeover_shows_without_a_clean_exit(self):
        steps = ("train", "rest", "take-over", "train", *["rest"] * 6, "die")
        self.record(PROGRAM, *steps, code=128 + signal.SIGKILL)
        self.assertIn("CUPTI gave nothing more", self.report)

    def test_removing_a_copy_is_a_fix(self):
        self.record(PROGRAM, "compute", "compute", "compute")
        both = ("analyze", "before.json", "t.json", *MADE_UP)
        self.assertIn("Fixed", self.cli(*both))
        self.assertGreater(self.json(*both)["promised_seconds"], 0)


if __name__ == "__main__":
    tap.main(sys.argv[4:])
