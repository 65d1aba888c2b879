"""The man pages. Usage: test_manuals.py COPYSCOPE-CLI PAGE [COPYSCOPE PAGE]"""

import re
import sys
import unittest
from pathlib import Path

import tap
from tools import commands_of, listed, needs, options_in, output_of

CLI, CLI_PAGE = sys.argv[1:3]
PAGES = sys.argv[2::2]


def entries(page, section, macro):
    """What a section has an entry for. A mention in passing does not count."""
    source = Path(page).read_text().replace("\\-", "-")
    text = source.partition(f".Sh {section}\n")[2].partition("\n.Sh ")[0]
    heads = re.findall(rf"^\.It ({macro} .*)", text, re.M)
    return {name for head in heads for name in re.findall(rf"(?:^|, ){macro} (\S+)", head)}


def options_of(page):
    return {f"-{name}" for name in entries(page, "OPTIONS", "Fl")}


class Manuals(unittest.TestCase):
    def assert_covers(self, documented, offered, example):
        self.assertIn(example, offered)
        self.assertEqual(set(offered) - documented, set(), "missing from the man page")

    @needs("mandoc")
    def test_pages_are_valid(self):
        self.assertEqual(output_of("mandoc", "-T", "lint", "-W", "warning", *PAGES), "")

    def test_pages_name_the_version(self):
        for page in PAGES:
            self.assertIn(f".Os {output_of(CLI, '--version')}", Path(page).read_text())

    def test_every_command_is_documented(self):
        self.assert_covers(entries(CLI_PAGE, "COMMANDS", "Cm"), commands_of(CLI), "run")

    def test_every_option_is_documented(self):
        helps = "".join(output_of(CLI, command, "--help") for command in commands_of(CLI))
        self.assert_covers(options_of(CLI_PAGE), options_in(helps), "--replay")

    def test_every_experiment_is_documented(self):
        experiments = [row["id"] for row in listed(CLI)]
        self.assert_covers(entries(CLI_PAGE, "EXPERIMENTS", "Cm"), experiments, "transfer")

    @unittest.skipUnless(len(PAGES) == 2, "the window is not built")
    def test_every_option_of_the_window_is_documented(self):
        window, page = sys.argv[3:5]
        self.assert_covers(options_of(page), options_in(output_of(window, "--help")), "--version")


if __name__ == "__main__":
    tap.main()
