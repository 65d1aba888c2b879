"""Figures and tables for papers. Usage: test_figures.py COPYSCOPE-CLI"""

import json
import re
import struct
import sys
import xml.etree.ElementTree as ET
import zlib

import tap
from cli_case import RUN_V1, read_json
from export_case import RELEASED, TRANSFER, ExportCase, needs_readers
from made_up_checks import write_check
from made_up_runs import MADE_UP

EXAMPLE = RUN_V1.parents[2] / "data" / "example" / "example.json.gz"
ANALYZE = ("analyze", EXAMPLE, *MADE_UP)
COLUMN = ("--width", "85mm", "--type-size", "8pt", "--no-footer")
MARKUP = r"</text><b>R&D</b> (\input{x} 100%s #1"
SVG = "{http://www.w3.org/2000/svg}"


class FigureCase(ExportCase):
    def labels(self, name):
        return [node.text for node in ET.parse(self.folder / name).iter(f"{SVG}tspan")]

    def chunks(self, name):
        """The types and data of a PNG's chunks, whose sums must be right."""
        data, found = (self.folder / name).read_bytes()[8:], []
        while data:
            end = 8 + struct.unpack(">I", data[:4])[0]
            self.assertEqual(struct.pack(">I", zlib.crc32(data[4:end])), data[end : end + 4])
            found.append((data[4:8], data[8:end]))
            data = data[end + 4 :]
        return found

    def fleet(self):
        write_check(self.folder / "node.json", {}, {}, {}, {}, {"h2d": 24})
        return ("fleet", "node.json")


class Sizes(FigureCase):
    @needs_readers
    def test_page_and_type_are_as_asked(self):
        for command in (TRANSFER, ANALYZE, (*self.fleet(), "--hide", "d2d")):
            for points in (6, 8):
                size = ("--width", "85mm", "--height", "9in", "--type-size", str(points))
                self.cli(*command, *size, "-o", "a.pdf")
                page = re.search(rb"Page size: +(\S+) x (\S+)", self.tool("pdfinfo", "a.pdf"))
                self.assertAlmostEqual(float(page[1]) * 25.4 / 72, 85, places=2)
                self.assertEqual(float(page[2]), 9 * 72)
                xml = self.tool("pdftohtml", "-xml", "-stdout", "-zoom", "3", "-q", "a.pdf")
                sizes = [int(size) for size in re.findall(rb'<fontspec [^>]*size="(\d+)"', xml)]
                self.assertEqual(min(sizes), 3 * points)
                fonts = self.tool("pdffonts", "a.pdf").splitlines()[2:]
                self.assertEqual({line.split()[-5] for line in fonts}, {b"yes"})

    def test_a_png_knows_its_printed_size(self):
        self.cli(*TRANSFER, *COLUMN, "--panel", "1", "-o", "a.png")
        per_metre = struct.unpack(">IIB", dict(self.chunks("a.png"))[b"pHYs"])[0]
        self.assertAlmostEqual(1000 * self.png_size("a.png")[0] / per_metre, 85, places=1)

    def test_the_size_that_a_refusal_names_will_do(self):
        for command in (TRANSFER, self.fleet()):
            for option in ("--width", "--height"):
                self.cli(*command, option, "20mm", "-o", "a.svg", code=2)
                self.assertIn(f"A {option[2:]} of 20 mm is too", self.messages)
                least = re.search(r"Make it (\d+) mm", self.messages)[1]
                self.cli(*command, option, least, "-o", "a.svg")

    def test_refusals(self):
        for options, words in [
            (["--width", "85 miles"], "not allowed for --width"),
            (["--width", "nan"], "20 to 1200 mm"),
            (["--height", "-3in"], "not allowed for --height"),
            (["--type-size", "0"], "4 to 72 pt"),
            (["--width", "85", "--image-size", "800x600"], "either pixels"),
            (["--x-limits", "0..1MiB"], "logarithmic"),
            (["--x-limits", "1MiB..1KiB"], "below the second"),
            (["--x-limits", "1..1e300"], "too far out"),
            (["--y-limits", "50..50.01"], "too close"),
            (["--y-limits", "0..inf"], "such as 1..60GB/s"),
            (["--y-limits", "3:1..60"], "such as 1us..5ms"),
            (["--y-limits", "4:1..60"], "no such panel"),
            (["--label", "nothing=A"], "not allowed for --label. Use one of: h2d-pinned"),
            (["--label", "d2d"], "SERIES=TEXT"),
            (["--hide", "d2d,nothing"], "not allowed for --hide"),
        ]:
            self.assert_refused([*TRANSFER, "-o", "a.png", *options], words)
        self.assert_refused(["run", "all", *RELEASED, *COLUMN, "-o", "a.pdf"], "is for one figure")
        for arguments, words in [
            ([*TRANSFER, "--series", "d2d", "--hide", "d2d"], "Show at least one"),
            ([*TRANSFER, *COLUMN, "--x-label", "long " * 30], "shorter labels"),
            ([*ANALYZE, "--x-limits", "3:0..1ms"], "timeline takes no limits"),
        ]:
            self.cli(*arguments, "-o", "a.pdf", code=2)
            self.assertIn(words, self.messages)
        self.assertEqual(list(self.folder.iterdir()), [])


class Edits(FigureCase):
    def test_limits_go_to_the_axes_of_their_unit(self):
        limits = ("--y-limits", "10..100us", "--y-limits", "1:20..40", "--x-limits", "4KiB..1MiB")
        self.cli(*TRANSFER, *limits, "-o", "a.svg", "-o", "a.json")
        panels = read_json(self.read("a.json"))["figures"]["transfer"]["panels"]
        self.assertEqual([panel["x_min"] for panel in panels.values()], [4096] * 3)
        self.assertEqual(panels["1"]["y_max"], 40e9)
        self.assertNotIn("y_max", panels["2"])
        self.assertAlmostEqual(panels["3"]["y_min"], 1e-5)
        labels = self.labels("a.svg")
        self.assertLessEqual({"4 KiB", "1 MiB", "10 µs", "100 µs"}, set(labels))
        self.assertFalse({"1 KiB", "16 MiB", "1 ms"} & set(labels))

    @needs_readers
    def test_labels_stay_text_in_every_kind_of_figure(self):
        for command, series, hidden, gone in [
            (TRANSFER, "h2d-pinned", "d2h-pinned", "D2H pinned"),
            ((*ANALYZE, "--panel=2"), "h2d-pinned", "d2h-pinned", "D2H pinned"),
            (self.fleet(), "h2d", "d2h", "Device to host"),
        ]:
            texts = (f"--title=T{MARKUP}", f"--x-label=X{MARKUP}", f"--label={series}=S{MARKUP}")
            files = ("-o", "a.svg", "-o", "a.pdf", "--width", "600mm")
            self.cli(*command, *files)
            self.assertIn(gone, self.labels("a.svg"))
            self.cli(*command, *texts, "--hide", hidden, *files)
            for mark in "TXS":
                self.assertIn(mark + MARKUP, self.labels("a.svg"))
                self.assertIn(mark + MARKUP, self.text("a.pdf"))
            self.assertNotIn(gone, self.labels("a.svg"))
            self.assertIn(f"T{MARKUP}", self.tool("pdfinfo", "a.pdf").decode())

    def test_bars_take_their_series_labels(self):
        series = self.rows("run", "timing", *RELEASED)[0]["series"]
        self.cli("run", "timing", *RELEASED, "--label", f"{series}=Mine", "-o", "a.svg")
        self.assertIn("Mine", self.labels("a.svg"))

    @needs_readers
    def test_without_a_footer_the_origin_is_kept(self):
        files = ("-o", "a.pdf", "-o", "a.svg", "-o", "a.png")
        self.cli("show", RUN_V1, *COLUMN, "--panel", "1", "--panel-title", "", *files)
        for kept in [
            self.messages,
            self.tool("pdfinfo", "a.pdf").decode(),
            ET.parse(self.folder / "a.svg").find(f"{SVG}desc").text,
            b"".join(data for kind, data in self.chunks("a.png") if kind == b"iTXt").decode(),
        ]:
            self.assertRegex(kept, "Between host and device: per call.* driver 580.178.04.*Medians")
        self.assertIn("Saved results, measured 2026-12-25 on NVIDIA H100", self.text("a.pdf"))
        self.assertNotRegex(self.text("a.pdf"), "driver|Medians|Between host")
        self.cli(*ANALYZE, "--no-footer", "-o", "a.pdf")
        run = self.json(*TRANSFER)
        self.assertRegex(self.text("a.pdf"), f"curves (are )?of {run['device']['name']}")
        run["device"]["name"] = "NVIDIA H200"  # The example's GPU.
        (self.folder / "curves.json").write_text(json.dumps(run))
        self.cli("analyze", EXAMPLE, "--replay", "curves.json", "--no-footer", "-o", "a.pdf")
        self.assertIn("Savings are predicted from saved curves of", self.text("a.pdf"))


class Saving(FigureCase):
    EDITS = (*COLUMN, "--panel=2", "--hide=d2d", "--label=d2d-kernel=Ours", "--title=")
    MORE = ("--counting=traffic", "--throughput=log", "--y-limits=1..5000", "--theme=dark")

    def save(self, change):
        self.cli(*TRANSFER, *self.EDITS, "-o", "run.json")
        run = read_json(self.read("run.json"))
        change(run)
        (self.folder / "run.json").write_text(json.dumps(run))

    def test_a_run_gives_its_figure_again(self):
        self.cli(*TRANSFER, *self.EDITS, *self.MORE, "-o", "a.png", "-o", "run.json")
        self.cli("show", "run.json", "-o", "b.png", "-o", "again.json")
        self.assertEqual(self.chunks("a.png"), self.chunks("b.png"))
        self.assertEqual(self.read("run.json"), self.read("again.json"))

        self.cli("show", "run.json", "--width", "100mm", "-o", "wide.svg")
        self.assertIn("Ours", self.labels("wide.svg"))
        self.assertRegex(self.read("wide.svg"), r'width="283\.46\d*pt"')
        self.cli(*TRANSFER, "-o", "usual.png", "-o", "usual.json")
        self.cli("show", "run.json", "--reset-view", "-o", "reset.png")
        self.assertEqual(self.chunks("usual.png"), self.chunks("reset.png"))
        self.assertNotIn("figures", read_json(self.read("usual.json")))

    def test_any_option_of_the_figure_is_kept(self):
        self.cli(*TRANSFER, "--panel=2", "--title=A", "-o", "run.json")
        figures = read_json(self.read("run.json"))["figures"]
        self.assertEqual(figures, {"transfer": {"title": "A", "panel": 2}})

    @needs_readers
    def test_a_pdf_is_the_figure_that_was_on_screen(self):
        def add_another(run):
            run["points"] += self.json("run", "timing", *RELEASED)["points"]
            run["focus"] = {"experiment": "transfer", "parameters": {}}

        self.save(add_another)
        self.cli("show", "run.json", "-o", "a.pdf")
        self.assertRegex(self.tool("pdfinfo", "a.pdf"), rb"Pages: +1\n(.|\n)*size: +240\.9")
        self.cli("show", "run.json", "--reset-view", "-o", "a.pdf")
        self.assertIn("Method", self.text("a.pdf"))

    def test_a_damaged_figure_is_refused_by_name(self):
        for damage, words in [
            ({"title": 3}, "“title”"),
            ({"no_footer": "yes"}, "“no_footer”"),
            ({"type_pt": 1e-9}, "“type_pt”"),
            ({"panels": {"2": {"x_min": 5, "x_max": 5}}}, "“x_max”"),
        ]:
            self.save(lambda run, damage=damage: run["figures"]["transfer"].update(damage))
            self.cli("show", "run.json", "-o", "a.png", code=2)
            self.assertIn(words, self.messages)


class Latex(FigureCase):
    def tables(self, latex):
        """The cells of each. Nothing else may print."""
        form = r"\\begin\{tabular\}(.*)\n\\toprule\n((?:.*\n)+?)\\bottomrule\n\\end\{tabular\}\n"
        self.assertRegex(re.sub(form, "", latex), r"\A((%.*|\\medskip|)\n)*\Z")
        tables = []
        for columns, body in re.findall(form, latex):
            lines = body.replace("\\midrule\n", "", 1).splitlines()
            rows = [line.removesuffix(" \\\\").split(" & ") for line in lines]
            count = len(re.findall(r"p\{.*?\}|[lr]", columns))
            self.assertEqual({len(row) for row in rows}, {count})
            tables.append(rows)
        return tables

    def test_every_command_with_a_table(self):
        check = ("check", *RELEASED)
        for command in (TRANSFER, ANALYZE, check, ("show", RUN_V1), self.fleet()):
            latex = self.cli(*command, "--format", "latex", "-o", "a.tex")
            self.assertEqual(self.read("a.tex"), latex)
            self.assertTrue(self.tables(latex))
        self.assertTrue(self.tables(self.cli("list", "--format", "latex")))

    def test_it_has_the_figures_series_and_labels(self):
        options = ("--series=d2d,d2d-kernel", "--hide=d2d", f"--label=d2d-kernel=[{MARKUP}_^~")
        rows = self.tables(self.cli(*TRANSFER, *options, "--format", "latex"))[0]
        self.assertEqual(
            rows[0][1:],
            [
                r"{[}\textless{}/text\textgreater{}\textless{}b\textgreater{}R\&D\textless{}/b"
                r"\textgreater{} (\textbackslash{}input\{x\} 100\%s \#1\_\textasciicircum{}"
                r"\textasciitilde{}"
            ],
        )
        plain = self.cli(*TRANSFER, "--series=d2d-kernel")
        self.assertRegex(plain, rf"{rows[-1][0]} +{rows[-1][1]}")
        rows = self.tables(self.cli(*TRANSFER, "--series=h2d-pinned", "--format", "latex"))[0]
        self.assertEqual([row[1] for row in rows[:3]], ["H2D pinned", "per-call", "counted once"])


if __name__ == "__main__":
    tap.main(sys.argv[2:])
