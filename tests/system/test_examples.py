"""Runs the manual's commands as they are written, with the recording in place of a GPU."""

import re
import shlex
import shutil
import sys
from pathlib import Path

import tap
from cli_case import CliCase

ROOT = Path(__file__).resolve().parents[2]
COMMAND = re.compile(r"^ *(?:copyscope-cli|build-aux/run cli) ([^|#\n]+)(?:#.*)?$", re.M)


class Examples(CliCase):
    def test_each_runs_and_has_no_gap(self):
        shutil.copy(ROOT / "tests/import/files/trace.csv", self.folder)
        pages = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
        commands = [
            shlex.split(line) for page in pages for line in COMMAND.findall(page.read_text())
        ]
        self.assertGreater(len(commands), 10)
        for words in commands:
            if words[0] in ("run", "check") and "--replay" not in words:
                words.append("--replay=builtin")
            with self.subTest(shlex.join(words)):
                self.cli(*words)
                self.assertNotIn("missing", self.messages)


if __name__ == "__main__":
    tap.main(sys.argv[2:])
