"""The rules of docs/architecture.md that the build cannot hold by itself."""

import os
import re
import sys
import unittest
from graphlib import TopologicalSorter
from pathlib import Path

import tap
from tools import listed

ROOT = Path(__file__).resolve().parents[2]
SOURCES = {
    path.relative_to(ROOT): path.read_text()
    for folder in ("app", "gpu", "ui")
    for path in sorted((ROOT / folder).rglob("*.[ch]"))
}


def included_by(text):
    return set(re.findall(r'^#include "([\w-]+)\.h"', text, re.M))


class Rooms(unittest.TestCase):
    def test_no_modules_include_each_other(self):
        graph = TopologicalSorter()
        for path, text in SOURCES.items():
            graph.add(path.stem, *included_by(text) - {path.stem})
        self.assertIn("cs-session", list(graph.static_order()))

    def test_only_the_measuring_room_calls_the_gpu(self):
        callers = {
            path.parent
            for path, text in SOURCES.items()
            if "cs-gpu" in included_by(text) and path.parts[0] != "gpu" and path.name != "main.c"
        }
        self.assertEqual(callers, {Path("app/measure")})

    def test_only_the_experiments_know_their_names(self):
        names = {experiment["id"] for experiment in listed(sys.argv[1])}
        series = {
            row["id"]
            for name in names
            for row in listed(sys.argv[1], name)
            if row["kind"] == "series"
        }
        # Single words such as "timing", and "write-combined", also name columns or memory.
        names = {name for name in names | series if "-" in name or name == "transfer"}
        names.remove("write-combined")
        knowing = {
            str(path): found
            for path, text in SOURCES.items()
            if path.parts[0] != "gpu" and path.parent != Path("app/experiments/questions")
            if (found := names & set(re.findall(r'"([\w-]+)"', text)))
        }
        # A cause has the name of a series.
        self.assertEqual(knowing, {"app/program/causes/round-trip.c": {"round-trip"}})

    def test_the_chart_and_the_report_know_no_feature(self):
        rooms = {path.stem: path.parts[:2] for path in SOURCES if path.suffix == ".h"}
        allowed = {("app", "base"), ("app", "chart"), ("app", "report")}
        reaching = {
            (str(path), name)
            for path, text in SOURCES.items()
            if path.parts[:2] in allowed
            for name in included_by(text)
            if name in rooms and rooms[name] not in allowed
        }
        self.assertEqual(reaching, set())

    def test_no_folder_has_more_than_40_files(self):
        crowded = {}
        for folder, inner, files in os.walk(ROOT):
            # Not git's own folder, a tool's cache, or a build folder.
            inner[:] = [
                name
                for name in inner
                if not name.startswith((".", "_")) and not Path(folder, name, "meson-info").is_dir()
            ]
            if len(files) > 40:
                crowded[folder] = len(files)
        self.assertEqual(crowded, {})


if __name__ == "__main__":
    tap.main(sys.argv[2:])
