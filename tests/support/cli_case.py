"""What the tests of the command line share. Their first argument is the program."""

import csv
import io
import json
import os
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

# Only there to turn a hang into a failure.
TIMEOUT_SECONDS = 120

RUN_V1 = Path(__file__).resolve().parents[1] / "runs" / "run-v1.json"
# Real results of eight experiments, and a check, which are never remade.
RELEASED_RUN = RUN_V1.parents[1] / "system" / "released" / "run.json.gz"
RUN = ("run", "transfer", "--quality", "quick")
REPLAY = ("run", "transfer", "--replay", RUN_V1)
SERIES = [
    "h2d-pinned",
    "h2d-pinned-written",
    "d2h-pinned",
    "h2d-pageable",
    "d2h-pageable",
    "d2d",
    "d2d-kernel",
    "d2d-tuned",
]
COLUMNS = (
    "source,device,experiment,series,timing,n,block_size,bytes,bytes_moved,"
    "samples,seconds,seconds_q1,seconds_q3,gb_per_s,note"
)


def read_csv(text):
    return list(csv.DictReader(io.StringIO(text, newline=""), strict=True))


def read_json(text):
    def refuse(constant):
        raise ValueError(f"{constant} is not JSON")

    return json.loads(text, parse_constant=refuse)


def column(rows, name):
    return [row[name] for row in rows]


class CliCase(unittest.TestCase):
    """Runs the program in an empty folder, with no display and no GPU."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.program = Path(sys.argv[1]).resolve()
        self.env = dict(os.environ, CUDA_VISIBLE_DEVICES="", G_DEBUG="fatal-warnings")
        self.env["LC_ALL"] = "C.UTF-8"
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "LANGUAGE", "CS_FAKE_CUDA"):
            self.env.pop(name, None)

    def start(self, *arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE):
        process = subprocess.Popen(
            [self.program, *arguments], cwd=self.folder, env=self.env, stdout=stdout, stderr=stderr
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def finish(self, process, code=0):
        """Returns standard output, and keeps standard error in `self.messages`."""
        output, messages = process.communicate(timeout=TIMEOUT_SECONDS)
        self.messages = (messages or b"").decode()
        self.assertEqual(process.returncode, code, self.messages)
        self.assertNotIn("Sanitizer", self.messages)
        return (output or b"").decode()

    def cli(self, *arguments, code=0):
        return self.finish(self.start(*arguments), code)

    def rows(self, *arguments, code=0):
        return read_csv(self.cli(*arguments, "--format", "csv", code=code))

    def json(self, *arguments, code=0):
        return read_json(self.cli(*arguments, "--format", "json", code=code))

    def read(self, name):
        return (self.folder / name).read_bytes().decode()

    def far_processes(self):
        """Those that were started with CS_TEST set to this test's folder."""
        found = []
        for path in Path("/proc").glob("[0-9]*/environ"):
            try:
                if f"CS_TEST={self.folder}".encode() in path.read_bytes().split(b"\0"):
                    found.append(int(path.parent.name))
            except OSError:
                continue
        return found

    def wait_until(self, condition):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def use_decimal_comma(self):
        name = "de_DE.UTF-8"
        command = ["localedef", "-i", "de_DE", "-f", "UTF-8", self.folder / name]
        try:
            subprocess.run(command, capture_output=True, check=True, timeout=TIMEOUT_SECONDS)
        except (OSError, subprocess.CalledProcessError):
            self.skipTest("localedef cannot make de_DE here")
        self.env.update(LOCPATH=str(self.folder), LC_ALL=name, COPYSCOPE_LOCALE_DIR="none")

        # The C library never frees its copy of LOCPATH.
        suppressions = self.folder / "lsan.supp"
        usual = (Path(__file__).resolve().parent / "lsan.supp").read_text()
        suppressions.write_text(usual + "leak:__argz_add_sep\n")
        self.env["LSAN_OPTIONS"] = f"print_suppressions=0:suppressions={suppressions}"

    def assert_refused(self, arguments, words, code=2):
        with self.subTest(arguments=arguments):
            self.assertEqual(self.cli(*arguments, code=code), "")
            self.assertIn(words, self.messages)


class FakeCase(CliCase):
    def setUp(self):
        super().setUp()
        del self.env["CUDA_VISIBLE_DEVICES"]

    def fake(self, **settings):
        self.env["CS_FAKE_CUDA"] = ",".join(f"{name}={value}" for name, value in settings.items())
