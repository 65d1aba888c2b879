"""Usage: test_snippets.py NVCC FOLDER

Compiles each snippet by itself, as a user who has copied it would, and sees that the GPU test
leaves none out.
"""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import tap

NVCC, FOLDER = sys.argv[1], Path(sys.argv[2])
SNIPPETS = sorted(str(path.relative_to(FOLDER)) for path in FOLDER.glob("*/*.cu"))
FLAGS = ["-Werror", "all-warnings", "-Wno-deprecated-gpu-targets", "-Xcompiler", "-Wall,-fopenmp"]
GPU_TEST = Path(__file__).with_name("run-snippets.cu")


def compile_snippet(name):
    with tempfile.TemporaryDirectory() as scratch:
        command = [NVCC, *FLAGS, "-c", FOLDER / name, "-o", Path(scratch, "snippet.o")]
        return subprocess.run(command, capture_output=True, text=True, check=False)


def included_by(path):
    """The names that a file includes in quotes, itself or through the files beside it."""
    for name in re.findall(r'^#include "(.+)"', path.read_text(), re.MULTILINE):
        yield name
        if (path.parent / name).exists():
            yield from included_by(path.parent / name)


class Snippets(unittest.TestCase):
    def test_all_are_built_in(self):
        listed = ElementTree.parse(FOLDER / "snippets.gresource.xml").iter("file")
        self.assertTrue(SNIPPETS)
        self.assertEqual(sorted(file.text for file in listed), SNIPPETS)

    def test_all_are_in_the_gpu_test(self):
        self.assertEqual(set(SNIPPETS) - set(included_by(GPU_TEST)), set())

    def test_each_compiles(self):
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for name, result in zip(SNIPPETS, pool.map(compile_snippet, SNIPPETS), strict=True):
                with self.subTest(name):
                    self.assertEqual(result.returncode, 0, result.stderr)


tap.main()
