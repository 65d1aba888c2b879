"""What the tests of `record` share: the real recorder, on a fake CUPTI.

Their further arguments are fake-program and the build's sanitizers.
"""

import subprocess
import sys
from pathlib import Path

from cli_case import CliCase
from made_up_runs import MADE_UP

PROGRAM = Path(sys.argv[2]).resolve()
CUPTI = PROGRAM.parent / "libcupti.so.13"
RECORD = ("record", "-o", "t.json", *MADE_UP)


class RecordCase(CliCase):
    def setUp(self):
        super().setUp()
        (self.folder / "tmp").mkdir()
        self.env["TMPDIR"] = str(self.folder / "tmp")
        self.env["XDG_CACHE_HOME"] = str(self.folder / "cache")
        # Meson lists the folders of both fake CUPTIs there, in no fixed order.
        self.env.pop("LD_LIBRARY_PATH", None)

    def need_python(self):
        if sys.argv[3] != "none":
            self.skipTest("Python cannot load a library that has sanitizers")

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def record(self, *command, code=0):
        self.cli(*RECORD, *command, code=code)
        self.report = " ".join(self.messages.split())
        self.assertEqual(list((self.folder / "tmp").iterdir()), [])

    def found(self, name="t.json"):
        rows = self.rows("analyze", name, *MADE_UP)
        return sorted((row["site"], int(row["copies"]), int(row["bytes"])) for row in rows)

    def start_talking(self, *command, record=RECORD):
        """Returns once the program has said that it is ready, in a group of its own."""
        process = subprocess.Popen(
            [self.program, *record, *command],
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        self.addCleanup(process.kill)
        self.assertEqual(process.stdout.readline(), b"ready\n")
        return process
