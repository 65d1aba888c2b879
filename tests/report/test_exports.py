"""Pictures, reports and `show`, checked by other programs. Usage: test_exports.py COPYSCOPE-CLI"""

import json
import resource
import subprocess
import sys
import xml.etree.ElementTree as ET

import tap
from cli_case import RELEASED_RUN, RUN_V1, TIMEOUT_SECONDS, column, read_csv, read_json
from export_case import RELEASED, TRANSFER, ExportCase, needs_readers

# Only the built-in results have every experiment.
BUILTIN = ("--replay", "builtin")
BLUE = bytes.fromhex("0072b2")


class Png(ExportCase):
    def test_sizes(self):
        for options, size in [
            (["--preset", "slide"], (1920, 1080)),
            (["--preset", "slide", "--scale", "4"], (3840, 2160)),
            (["--image-size", "1600x900"], (1600, 900)),
            (["--image-size", "200x201", "--scale", "1.5"], (300, 302)),
        ]:
            self.cli(*TRANSFER, "-o", "figure.PNG", *options)
            self.assertEqual(self.png_size("figure.PNG"), size)

    def test_one_panel_is_lower(self):
        self.cli(*TRANSFER, "-o", "all.png", "--preset", "column")
        self.cli(*TRANSFER, "-o", "one.png", "--preset", "column", "--panel", "2")
        self.assertEqual(self.png_size("all.png")[0], self.png_size("one.png")[0])
        self.assertGreater(self.png_size("all.png")[1], 2 * self.png_size("one.png")[1])


@needs_readers
class Vectors(ExportCase):
    def test_both_draw_the_curves_without_bitmaps(self):
        self.cli(*TRANSFER, "-o", "figure.pdf", "-o", "figure.svg", "--preset", "column")
        root = ET.parse(self.folder / "figure.svg").getroot()
        self.assertEqual(root.get("width"), "241pt")
        self.assertFalse([node for node in root.iter() if node.tag.endswith("image")])
        self.assertEqual(len(self.tool("pdfimages", "-list", "figure.pdf").splitlines()), 2)
        for name in ("figure.pdf", "figure.svg"):
            pixels = self.pixels(name)
            self.assertEqual(pixels[0], b"\xff\xff\xff")
            self.assertGreater(pixels.count(BLUE), 100)

    def test_dark(self):
        self.cli(*TRANSFER, "-o", "figure.svg", "--theme", "dark", "--preset", "column")
        self.assertEqual(self.pixels("figure.svg")[0], b"\x1e\x1e\x1e")

    def test_figure_says_what_was_measured(self):
        self.cli("show", RUN_V1, "--set", "timing=queued", "--counting", "traffic", "-o", "a.pdf")
        text = self.text("a.pdf")
        for words in [
            "Saved results, measured 2026-12-25 on NVIDIA H100 80GB HBM3",
            "PCIe 5.0 ×16",
            "driver 580.178.04",
            "queued",
            "ungated events",
            "device bytes as read + write",
        ]:
            self.assertIn(words, text)

    def test_title_stays_text(self):
        self.cli(*TRANSFER, "--title", "<b>R&D</b> 100%s", "-o", "a.pdf", "-o", "a.svg")
        self.assertIn("<b>R&D</b> 100%s", self.text("a.pdf"))
        tags = {node.tag.split("}")[-1] for node in ET.parse(self.folder / "a.svg").iter()}
        self.assertNotIn("b", tags)

    def test_series_and_model(self):
        self.cli(*TRANSFER, "--series", "d2d", "--model", "--no-marker", "-o", "a.pdf")
        text = self.text("a.pdf")
        self.assertIn("Fitted: overhead", text)
        self.assertNotIn("Between host and device", text)
        self.assertNotIn("Copy kernel", text)

    def test_report(self):
        experiments = self.json("list")
        self.cli("run", "all", *BUILTIN, "-o", "report.pdf")
        text = self.text("report.pdf")
        self.assertRegex(text, r"so slow\?\s+At 4\sMiB, \d+% of a copy")
        for words in ["Compute capability", "Method", "Verification", "In your code", "Saved"]:
            self.assertIn(words, text)
        for experiment in experiments:
            self.assertIn(experiment["question"], text)

    def test_first_page_stands_alone(self):
        self.cli("run", "all", *BUILTIN, "-o", "report.pdf", "-o", "run.json")
        text = self.text("report.pdf", "-l", "1", "-raw")
        gpu = read_json(self.read("run.json"))["device"]
        link = f"PCIe {gpu['link_generation']}.0"
        for words in [gpu["name"], "saved earlier", "The speed is normal", link]:
            self.assertIn(words, text)
        for experiment in self.json("list"):
            self.assertIn(experiment["question"], text)
        self.assertRegex(text, r"At 4 MiB, \d+% of a copy")

        run = read_json(self.read("run.json"))
        del run["health"]
        (self.folder / "run.json").write_text(json.dumps(run))
        self.cli("show", "run.json", "-o", "report.pdf")
        text = self.text("report.pdf", "-l", "1")
        self.assertIn("This run holds no check", text)
        self.assertNotIn("The speed is normal", text)

    def test_decimal_comma(self):
        self.use_decimal_comma()
        self.cli(
            "run", "deinterlace", *RELEASED, "-o", "a.svg", "-o", "a.pdf", "--preset", "column"
        )
        self.cli("run", "all", *BUILTIN, "-o", "report.pdf", "-o", "all.csv", "-o", "all.json")
        self.assertRegex(self.text("a.pdf"), r"\d,\d+×")
        self.assertRegex(self.text("report.pdf"), r"takes at least \d+,\d+ µs")
        self.assertGreater(self.pixels("a.svg").count(BLUE), 100)
        points = read_json(self.read("all.json"))["points"]
        for point, row in zip(points, read_csv(self.read("all.csv")), strict=True):
            self.assertAlmostEqual(float(row["seconds"]) / point["seconds"], 1, places=6)


@needs_readers
class Comparisons(ExportCase):
    def compare(self, command, series, *arguments, code=1):
        """A run against itself, with one series at half its speed."""
        self.cli(*command, "-o", "old.json")
        run = read_json(self.read("old.json"))
        for point in run["points"]:
            for key in ("seconds", "seconds_q1", "seconds_q3"):
                if point["series"] == series and point.get(key):
                    point[key] *= 2
        (self.folder / "new.json").write_text(json.dumps(run))
        self.cli("compare", "old.json", "new.json", *arguments, code=code)

    def test_verdict_comes_first(self):
        self.compare(TRANSFER, "d2h-pinned", "-o", "a.pdf")
        text = self.text("a.pdf", "-raw")
        self.assertTrue(text.startswith("“new.json” is slower than “old.json”."), text)
        self.assertIn("“D2H pinned” takes 2.00 times as long from 4 B to 256 MiB.", text)
        for words in ["Noise", "7 other series tie", "D2H pinned: slower", "H2D pinned: tie"]:
            self.assertIn(words, text)

    def test_one_size_is_bars(self):
        self.compare([*TRANSFER, "--set", "n=16Mi"], "d2d", "-o", "a.pdf")
        for words in ["grey is noise", "0.500×", "D2D cudaMemcpy: old.json"]:
            self.assertIn(words, self.text("a.pdf"))

    def test_the_changed_setting_is_drawn(self):
        self.cli(*TRANSFER, "--set", "timing=per-call,queued", "-o", "old.json")
        run = read_json(self.read("old.json"))
        for point in run["points"]:
            if point["series"] == "d2d" and point["timing"] == "queued":
                point["state"] = "failed"
        (self.folder / "new.json").write_text(json.dumps(run))
        self.cli("compare", "old.json", "new.json", "-o", "a.pdf", code=1)
        self.assertIn("“D2D cudaMemcpy, queued” could not be measured", self.text("a.pdf"))

    def test_many_experiments(self):
        self.compare(["show", RELEASED_RUN], "packed", "-o", "a.pdf", "-o", "a.png")
        self.assertIn("gets small-copies of “new.json”", self.messages)
        text = self.text("a.pdf", "-l", "1", "-raw")
        self.assertIn("takes 2.00 times as long", text)
        self.assertRegex(text, "Many Small Copies .* slower .* Ties Nothing changed .* Timers")

    def test_it_takes_a_figures_settings(self):
        options = ["--width", "85mm", "--type-size", "8", "--no-footer", "--y-limits", "0.25..3x"]
        options += ["--label", "d2d=<On & GPU>", "--hide", "h2d-pinned", "-o", "a.tex"]
        self.compare(TRANSFER, "d2d", *options, "-o", "a.pdf")
        text = self.text("a.pdf")
        gpu = read_json(self.read("old.json"))["device"]["name"]
        for words in ["“<On & GPU>” takes 2.00", "<On & GPU>: slower", "2.5×", gpu]:
            self.assertIn(words, text)
        self.assertNotIn("H2D pinned", text)
        self.assertNotIn("driver", text)
        self.assertIn("\\toprule", self.read("a.tex"))

    def test_panels(self):
        self.compare(TRANSFER, "d2d", "--panel", "1", "-o", "a.pdf")
        self.assertNotIn("Both runs", self.text("a.pdf"))
        arguments = ["compare", "old.json", "new.json", "--panel", "3", "-o", "a.png"]
        self.assert_refused(arguments, "no panel 3")


class Translations(ExportCase):
    def test_people_get_them_and_files_do_not(self):
        arguments = ("run", "all", *BUILTIN)
        english = self.cli(*arguments)
        csv = self.cli(*arguments, "--format", "csv")
        self.use_decimal_comma()
        self.env["COPYSCOPE_LOCALE_DIR"] = str(self.program.parents[2] / "po")
        for language, words in [("de", "Warum "), ("zh_CN", "为什么")]:
            self.env["LANGUAGE"] = language
            text = self.cli(*arguments, "-o", "all.csv", "-o", "report.pdf")
            self.assertIn(words, text)
            self.assertIn("In your code", english)
            self.assertNotIn("In your code", text)
            self.assertEqual(self.read("all.csv"), csv)


class Refusals(ExportCase):
    def test_bad_options(self):
        for options, words in [
            (["--preset", "poster"], "page, column, slide"),
            (["--image-size", "100x100"], "200 to 8192"),
            (["--image-size", "1600"], "1600x900"),
            (["--scale", "0"], "0.5 to 8"),
            (["--scale", "nan"], "0.5 to 8"),
            (["--image-size", "8192x8192", "--scale", "8"], "too large"),
            (["--panel", "0"], "1 to 5"),
            (["--panel", "4"], "1 to 3"),
            (["--panel", "1", "--series", "d2d"], "none of the chosen series"),
            (["--theme", "pink"], "light, dark"),
            (["--set", "block-size=32,64"], "can hold one figure"),
            (["-o", "a.gif"], ".png, .svg, .pdf"),
            (["-o", "nowhere/a.pdf"], "folder does not exist"),
        ]:
            self.assert_refused([*TRANSFER, "-o", "a.png", *options], words)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_no_empty_picture(self):
        self.cli(*TRANSFER, "--set", "N=1000", "-o", "a.png", code=2)
        self.assertIn("leave out --set", self.messages)
        self.assertFalse((self.folder / "a.png").exists())

    def test_failed_write_leaves_the_earlier_file(self):
        def fill_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        for name in ("a.png", "a.pdf", "a.json"):
            (self.folder / name).write_text("earlier")
            done = subprocess.run(
                [self.program, *TRANSFER, "-o", name],
                cwd=self.folder,
                env=self.env,
                capture_output=True,
                check=False,
                preexec_fn=fill_disk,
                timeout=TIMEOUT_SECONDS,
            )
            self.assertEqual(done.returncode, 2)
            self.assertIn("File too large", done.stderr.decode())
            self.assertEqual(self.read(name), "earlier")
        self.assertEqual(len(list(self.folder.iterdir())), 3)


class Show(ExportCase):
    def test_version_1_file_is_whole(self):
        saved = read_json(RUN_V1.read_text())
        self.assertEqual(self.json("show", RUN_V1)["points"], saved["points"])
        self.assertEqual(set(column(self.rows("show", RUN_V1), "source")), {"recorded"})
        text = self.cli("show", RUN_V1)
        self.assertIn("timing = per-call", text)
        self.assertIn("timing = queued", text)

    def test_selection(self):
        rows = self.rows("show", RUN_V1, "--series", "d2d", "--set", "n=400")
        self.assertEqual(column(rows, "timing"), ["per-call", "queued"])
        self.assert_refused(["show", RUN_V1, "--experiment", "loop"], "holds nothing of that")
        self.assert_refused(["run", "loop", "--replay", RUN_V1], "transfer")
        self.assert_refused(["show"], "file is missing")

    def test_every_experiment_comes_back(self):
        measured = self.rows("run", "all", *BUILTIN, "-o", "all.json")
        self.assertEqual(self.rows("show", "all.json"), measured)
        self.assertIn("seconds_context", measured[0])
        self.assert_refused(["show", "all.json", "-o", "a.png"], "can hold one figure")
        for name in column(self.json("list"), "id"):
            self.cli("show", "all.json", "--experiment", name, "-o", "a.png", "--scale", "1")
            self.assertEqual(self.png_size("a.png")[0], 850)


if __name__ == "__main__":
    tap.main(sys.argv[2:])
