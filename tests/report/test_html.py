"""Reports as one HTML file. Usage: test_html.py COPYSCOPE-CLI"""

import base64
import gzip
import re
import sys
import xml.etree.ElementTree as ET
from html.parser import HTMLParser
from pathlib import Path

import tap
from cli_case import RELEASED_RUN, REPLAY, RUN_V1, CliCase
from made_up_checks import write_check
from made_up_runs import MADE_UP

EXAMPLE = Path(__file__).resolve().parents[2] / "data/example/example.json.gz"
TAGS = set(re.findall(r"\w+", "html meta style title h2 h3 p pre table tr th td img footer"))
MARKUP = "<img src=x onerror=alert(1)>&amp;<script>"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.figures, self.text = set(), set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= set(dict(attributes))
        if tag == "img":
            data = dict(attributes)["src"].removeprefix("data:image/svg+xml;base64,")
            self.figures.append(ET.fromstring(base64.b64decode(data, validate=True)))

    def handle_data(self, data):
        self.text += data


class Html(CliCase):
    def page(self, *arguments):
        self.printed = self.cli(*arguments, "-o", "r.html")
        page = Page(self.read("r.html"))
        self.assertLessEqual(page.tags, TAGS)
        self.assertFalse({"href", "onerror"} & page.attributes)
        return page

    def test_it_says_what_the_terminal_says_and_has_the_figure(self):
        write_check(self.folder / "check.json", {}, {})
        for arguments in (
            REPLAY,
            ("analyze", EXAMPLE, *MADE_UP),
            ("analyze", EXAMPLE, EXAMPLE, *MADE_UP),
            ("check", "--replay", "check.json"),
            ("fleet", "check.json"),
            ("compare", RUN_V1, RUN_V1),
        ):
            with self.subTest(arguments):
                page = self.page(*arguments)
                self.assertEqual(len(page.figures), 1)
                words = {word for word in self.printed.split() if word.strip("=")}
                self.assertEqual(words - set(page.text.replace("\u2060", "").split()), set())

    def test_each_experiment_has_its_figure(self):
        self.assertGreaterEqual(len(self.page("show", RELEASED_RUN).figures), 8)

    def test_markup_stays_text(self):
        trace = gzip.decompress(EXAMPLE.read_bytes()).decode()
        trace = trace.replace("images.to", MARKUP + "images.to").replace("train.py", "<b>.py")
        (self.folder / "<i>.json").write_text(trace)
        page = self.page("analyze", "<i>.json", *MADE_UP, "--title", "</title><u>")
        self.assertIn(MARKUP + "images.to", page.text)
        self.assertIn("<b>.py:", page.text)
        self.assertIn("</title><u>", "".join(page.figures[0].itertext()))


if __name__ == "__main__":
    tap.main(sys.argv[2:])
