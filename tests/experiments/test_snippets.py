"""Usage: test_snippets.py NVCC FOLDER

Compiles each snippet by itself, as a user who has copied it would.
"""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

import tap

NVCC, FOLDER = sys.argv[1], Path(sys.argv[2])
SNIPPETS = sorted(str(path.relative_to(FOLDER)) for path in FOLDER.glob("*/*.cu"))
FLAGS = ["-Werror", "all-warnings", "-Wno-deprecated-gpu-targets", "-Xcompiler", "-Wall,-fopenmp"]


class Snippets(unittest.TestCase):
    def test_all_are_built_in(self):
        listed = ElementTree.parse(FOLDER / "snippets.gresource.xml").iter("file")
        self.assertTrue(SNIPPETS)
        self.assertEqual(sorted(file.text for file in listed), SNIPPETS)

    def test_each_compiles(self):
        for name in SNIPPETS:
            with self.subTest(name), tempfile.TemporaryDirectory() as scratch:
                command = [NVCC, *FLAGS, "-c", FOLDER / name, "-o", Path(scratch, "snippet.o")]
                result = subprocess.run(command, capture_output=True, text=True, check=False)
                self.assertEqual(result.returncode, 0, result.stderr)


tap.main()
