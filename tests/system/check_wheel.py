"""A wheel, installed in a new environment. Usage: check_wheel.py WHEEL [PATTERN...]"""

import re
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

import tap
from tools import attempt, output_of

WHEEL = Path(sys.argv[1]).resolve()
GLIBC = r"lib(c|m|dl|rt|pthread|resolv)\.so\.\d"


class Wheel(unittest.TestCase):
    def setUp(self):
        self.top = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, self.top)
        output_of(sys.executable, "-m", "venv", self.top)
        output_of(self.top / "bin/pip", "install", "--no-index", WHEEL)
        self.cli = self.top / "bin/copyscope-cli"

    def foreign_libraries(self, path):
        found = re.findall(r"(\S+) => (\S+)", output_of("ldd", path))
        return [Path(where).resolve() for name, where in found if not re.fullmatch(GLIBC, name)]

    def test_it_also_runs_from_a_target_folder(self):
        output_of(self.top / "bin/pip", "install", "--no-index", "--target", self.top / "t", WHEEL)
        libraries = self.foreign_libraries(self.top / "t/bin/copyscope-cli")
        self.assertEqual({path.parent for path in libraries}, {self.top / "t/libexec/copyscope"})

    def test_it_is_small(self):
        self.assertLess(WHEEL.stat().st_size, 25e6)

    def test_the_programs_bring_all_but_glibc_and_the_recorder_needs_nothing(self):
        private = self.top / "libexec/copyscope"
        for program in (self.cli, self.top / "bin/copyscope-agent"):
            self.assertEqual({path.parent for path in self.foreign_libraries(program)}, {private})
        self.assertEqual(self.foreign_libraries(private / "libcopyscope-recorder.so"), [])

    def test_it_finds_its_fonts_and_translations(self):
        # The machine's own fonts are taken out of the search.
        settings = self.top / "libexec/copyscope/fonts.conf"
        settings.write_text(re.sub(r'<dir( prefix="xdg")?>.*', "", settings.read_text()))
        figure = self.top / "figure.pdf"
        result = attempt(self.cli, "run", "transfer", "--replay=builtin", "-o", figure)
        self.assertEqual(result.returncode, 0)
        self.assertNotIn("Fontconfig", result.stderr)
        self.assertIn("OpenSans", output_of("pdffonts", figure))
        self.assertTrue((self.top / "share/locale/de/LC_MESSAGES/copyscope.mo").exists())

    def test_a_recorded_program_gets_only_the_recorder(self):
        bare = set(output_of("env").splitlines())
        added = set(output_of(self.cli, "record", "env").splitlines()) - bare
        names = {line.split("=")[0] for line in added}
        self.assertEqual(names, {"CUDA_INJECTION64_PATH", "COPYSCOPE_SPOOL"})

    def test_the_agent_is_sent_with_its_libraries(self):
        via = f"env PATH=/usr/bin:/bin XDG_CACHE_HOME={self.top}/cache"
        self.assertEqual(output_of(self.cli, "record", "--via", via, "echo", "there"), "there\n")
        (agent,) = self.top.glob("cache/copyscope/*/copyscope-agent")
        self.assertEqual({path.parent for path in self.foreign_libraries(agent)}, {agent.parent})


if __name__ == "__main__":
    tap.main(sys.argv[2:])
