"""`record --via`, through a real OpenSSH server.

The last argument is the agent on the fake runtime.
"""

import hashlib
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import tap
from cli_case import TIMEOUT_SECONDS
from record_case import PROGRAM, RECORD, RecordCase


class Via(RecordCase):
    def setUp(self):
        super().setUp()
        self.far = self.folder / "far"
        (self.far / "tmp").mkdir(parents=True)
        there = (
            f"env -C {self.far} TMPDIR={self.far}/tmp CUDA_VISIBLE_DEVICES= CS_TEST={self.folder}"
        )
        self.via = ("--via", f"{os.environ['CS_SSH']} far {there}")
        self.addCleanup(self.assert_nothing_is_left)

    def assert_nothing_is_left(self):
        self.wait_until(lambda: not self.far_processes())
        self.assertEqual(list(self.far.rglob("*")), [self.far / "tmp"])

    def run_there(self, *command, **keywords):
        words = [self.program, *RECORD, *self.via, *command]
        options = {"cwd": self.folder, "env": self.env, "timeout": TIMEOUT_SECONDS}
        return subprocess.run(words, capture_output=True, check=False, **options, **keywords)

    def test_it_finds_what_it_finds_here(self):
        steps = (PROGRAM, "train", "threads", "--token=SECRET", "3")
        self.record(*steps, code=3)
        here = self.found()
        self.record(*self.via, *steps, code=3)
        self.assertEqual(self.found(), here)
        self.assertIn("fake-program ====", self.report)
        self.assertRegex(self.report, r"fake-program.c:\d+")
        self.assertIn("fake_copy(8 << 20);", self.read("t.json"))
        for private in ("SECRET", "The batch", "ssh", str(self.far)):
            self.assertNotIn(private, self.read("t.json"))

    def test_savings_come_from_the_gpu_there(self):
        self.cli("record", "-o", "t.json", *self.via, PROGRAM, "train")
        self.assertIn("There is no GPU", self.messages)
        self.assertRegex(self.messages, r"fake-program.c:\d+")
        self.env["COPYSCOPE_AGENT"] = str(Path(sys.argv[4]).resolve())
        via = self.via[1].replace("CUDA_VISIBLE_DEVICES=", "")
        self.cli("record", "-o", "t.json", "-o", "r.html", "--via", via, PROGRAM, "train")
        self.assertIn("Fake GPU", self.read("r.html"))

    def test_streams_and_exit_codes(self):
        data = hashlib.shake_128().digest(5 << 20)
        result = self.run_there("sh", "-c", "cat; printf 'no end' >&2; exit 7", input=data)
        self.assertEqual(result.returncode, 7)
        self.assertTrue(result.stdout == data)
        self.assertIn("no end", result.stderr.decode())
        self.assertEqual(self.run_there("true", input=data).returncode, 0)
        self.assertEqual(self.run_there("sh", "-c", "kill -9 $$").returncode, 137)
        self.assert_refused((*RECORD, *self.via, "no-such-program"), "no-such-program", 127)
        self.assert_refused((*RECORD, *self.via, "./tmp"), "Check the command", 126)
        refusing = self.via[1].replace(" far ", " refusing ")
        self.assert_refused((*RECORD, "--via", refusing, "true"), "Permission denied", 3)

    def test_arguments_stay_text(self):
        words = [b"a b", b"", b"$(touch x)", b"'\"; touch y #", b"*", b"~", b"\n\xff", b"z" * 99999]
        result = self.run_there("printf", r"%s\0", *words)
        self.assertEqual(result.stdout.split(b"\0")[:-1], words)

    def test_a_slow_reader_holds_up_the_program_and_one_that_leaves_ends_it(self):
        self.env["COPYSCOPE_VIA_TIMEOUT"] = "2"
        process = self.start(*RECORD, *self.via, "yes")
        self.assertEqual(process.stdout.readline(), b"y\n")
        time.sleep(4)
        self.assertEqual(len(process.stdout.read(3 << 20)), 3 << 20)
        process.stdout.close()
        self.assertEqual(process.wait(TIMEOUT_SECONDS), 128 + signal.SIGPIPE)
        process.stderr.close()

    def test_ctrl_c_reaches_the_program_once(self):
        process = self.start_talking(*self.via, PROGRAM, "train", "count", "5")
        os.killpg(process.pid, signal.SIGINT)
        self.assertEqual(self.finish(process, code=5), "signals: 1\n")
        self.assertEqual(sum(copies for _, copies, _ in self.found()), 10)
        self.assertIn("stopped", self.read("t.json"))

    def test_a_cut_connection_keeps_what_had_arrived(self):
        seen, pid = self.folder / "seen", self.folder / "pid"
        ssh = f'echo $$ >{pid}; exec {self.via[1]} "$@"'
        via = shlex.join(["sh", "-c", f'sh -c "$0" - "$@" | tee {seen}', ssh])
        stubborn = f"trap '' HUP; sleep 600 & {PROGRAM} loop"
        process = self.start(*RECORD, "--via", via, "sh", "-c", stubborn)
        self.wait_until(lambda: seen.exists() and any(self.has_events(seen)))
        os.kill(int(pid.read_text()), signal.SIGKILL)
        self.finish(process, code=4)
        self.assertIn("was lost", self.messages)
        self.assertGreater(sum(copies for _, copies, _ in self.found()), 0)
        self.assertIn(
            "had arrived", self.cli("analyze", "t.json", "--replay=builtin").replace("\n", " ")
        )

    @staticmethod
    def has_events(seen):
        return (line[0] == "E" and len(line) > 4000 for line in seen.read_text().split()[:-1])


if __name__ == "__main__":
    tap.main(sys.argv[5:])
