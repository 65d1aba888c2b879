"""Runs the manual's commands as they are written, and follows its links.

The built-in results stand in for a GPU. `record` needs a real one, and has a suite of its own.
"""

import re
import shlex
import shutil
import sys
from pathlib import Path

import tap
from cli_case import CliCase
from made_up_checks import write_check

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMAND = re.compile(r"^ *(?:copyscope-cli|build-aux/run cli) (?!record)([^|#\n]+)(?:#.*)?$", re.M)
IN_TABLE = re.compile(r"\| `build-aux/run cli (?!record)(.*?)`")


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class Examples(CliCase):
    def test_each_link_leads_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(page=page.name, path=path, anchor=anchor):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))

    def test_each_runs_and_has_no_gap(self):
        shutil.copy(ROOT / "tests/import/files/trace.csv", self.folder)
        shutil.copy(ROOT / "tests/import/files/bandwidthtest.txt", self.folder / "bandwidth.txt")
        for name in ("before.json.gz", "after.json.gz"):
            shutil.copy(ROOT / "data/example/example.json.gz", self.folder / name)
        (self.folder / "data").symlink_to(ROOT / "data")
        (self.folder / "checks").mkdir()
        write_check(self.folder / "checks/a.json", {}, {})
        commands = [
            shlex.split(re.sub(r"--via '.*?'|--device all", "", line).replace("*", "a"))
            for page in PAGES
            for line in COMMAND.findall(page.read_text()) + IN_TABLE.findall(page.read_text())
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
