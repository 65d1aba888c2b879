"""What `record` keeps of a command and of its source files, and what it must not."""

import os
import sys
import time

import tap
from cli_case import read_json
from made_up_runs import MADE_UP
from record_case import CUPTI, RecordCase

HEAD = "import ctypes, sys\ncopy = ctypes.CDLL(sys.argv[1]).fake_copy\n"
PYTHON = sys.executable


class Sources(RecordCase):
    def setUp(self):
        super().setUp()
        self.need_python()

    def places(self):
        calls = [event["args"] for event in read_json(self.read("t.json"))["traceEvents"]]
        return {
            call["site"]: (call["file"], call.get("source")) for call in calls if "site" in call
        }

    def test_no_secret_and_no_home_in_any_output(self):
        line = 'copy(8 << 20); log = ("hunter2", "cuda:0")  # password: hunter2'
        script = self.write("alice/work/train.py", f"{HEAD}{line}\n")
        self.env["HOME"] = str(self.folder / "alice")
        self.record("env", "KEY=SECRET", PYTHON, script, CUPTI, "--token", "SECRET")
        self.assertRegex(self.report, r" python[\d.]* train\.py =+ ")
        self.assertEqual(
            self.places(),
            {"train.py:3": ("~/work/train.py", 'copy(8 << 20); log = ("…", "cuda:0")')},
        )
        report = self.messages.encode()
        names = [f"out.{ending}" for ending in ("md", "csv", "json", "tex", "svg", "png", "pdf")]
        self.cli("analyze", "t.json", *MADE_UP, *(f"--output={name}" for name in names))
        for data in (report, *((self.folder / name).read_bytes() for name in ["t.json", *names])):
            self.assertNotRegex(data, b"SECRET|hunter2|alice|" + os.fsencode(self.folder))

    def test_files_of_one_name(self):
        for folder in "xy":
            self.write(f"{folder}/util.py", "def send(copy, n):\n    copy(n)\n")
        steps = "import x.util, y.util\nfor _ in range(5): x.util.send(copy, int(sys.argv[2])); "
        self.write("main.py", f"{HEAD}{steps}y.util.send(copy, 80 << 20)\n")
        self.record(PYTHON, "main.py", CUPTI, str(80 << 20))
        self.assertEqual([site for site, _, _ in self.found()], ["x/util.py:2", "y/util.py:2"])
        (self.folder / "t.json").rename(self.folder / "before.json")
        self.record(PYTHON, "main.py", CUPTI, "4")
        text = " ".join(self.cli("analyze", "before.json", "t.json", *MADE_UP).split())
        self.assertIn("x/util.py:2 Pageable source Fixed", text)

    def test_a_file_that_changes_before_its_first_copy_gives_no_text(self):
        self.write("a.py", f"{HEAD}print('ready', flush=True); input()\ncopy(1000)\n")
        process = self.start_talking(PYTHON, "a.py", CUPTI)
        time.sleep(0.02)
        self.write("a.py", "other = 1\n" * 9)
        process.stdin.write(b"\n")
        self.finish(process)
        self.assertEqual(self.places(), {"a.py:4": ("a.py", None)})

    def test_a_file_that_changes_later_keeps_its_text(self):
        rest = "import time; time.sleep(3); print('ready', flush=True); input()"
        self.write("a.py", f"{HEAD}copy(1000)\n{rest}\ncopy(2000)\n")
        process = self.start_talking(PYTHON, "a.py", CUPTI)
        self.write("a.py", "other = 1\n" * 9)
        process.stdin.write(b"\n")
        self.finish(process)
        self.assertEqual(
            self.places(), {"a.py:3": ("a.py", "copy(1000)"), "a.py:5": ("a.py", "copy(2000)")}
        )


if __name__ == "__main__":
    tap.main(sys.argv[4:])
