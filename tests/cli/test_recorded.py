"""The command line where there is no GPU. Usage: test_recorded.py COPYSCOPE-CLI [PATTERN...]"""

import json
import os
import sys

import tap
from cli_case import COLUMNS, REPLAY, RUN_V1, SERIES, CliCase, column, read_csv, read_json


class Usage(CliCase):
    def test_help(self):
        text = self.cli("--help")
        for command in ("devices", "list", "run"):
            self.assertRegex(text, rf"(?m)^  {command} ")
            self.assertIn("--format", self.cli(command, "--help"))

    def test_version(self):
        self.assertRegex(self.cli("--version"), r"^CopyScope \d+\.\d+\.\d+\n$")

    def test_bad_words(self):
        self.assert_refused([], "--help")
        self.assert_refused(["fly"], "“fly”")
        self.assert_refused(["run"], "experiment is missing")
        self.assert_refused(["run", "nothing"], "transfer")
        self.assert_refused(["list", "nothing"], "transfer")
        self.assert_refused(["devices", "extra"], "“extra”")
        self.assert_refused(["run", "transfer", "--fast"], "--fast")
        self.assert_refused(["run", "transfer", "--set"], "--set")

    def test_bad_values_name_the_range(self):
        """Without --replay, so these also show that values are checked before the GPU is."""
        for option, value, words in [
            ("--set", "n=0", "1 to 256 Gi"),
            ("--set", "n=257Gi", "1 to 256 Gi"),
            ("--set", "n=-4", "1 to 256 Gi"),
            ("--set", "n=1.5", "1 to 256 Gi"),
            ("--set", "n=", "1 to 256 Gi"),
            ("--set", "n=6B", "multiple of 4 bytes"),
            ("--set", "n=8..4", "backwards"),
            ("--set", "block-size=31", "32 to 1024"),
            ("--set", "block-size=256..2048", "32 to 1024"),
            ("--set", "timing=fast", "per-call, queued"),
            ("--set", "size=1", "n, block-size, timing"),
            ("--set", "n", "NAME=VALUES"),
            ("--series", "d2d,h2h", ", ".join(SERIES)),
            ("--series", "", ", ".join(SERIES)),
            ("--quality", "best", "quick, normal, precise"),
            ("--format", "xml", "table, csv, json, markdown"),
            ("--device", "-1", "from 0"),
            ("--device", "first", "from 0"),
        ]:
            self.assert_refused(["run", "transfer", option, value], words)

    def test_replay_takes_no_device(self):
        self.assert_refused([*REPLAY, "--device", "0"], "--device")

    def test_too_many_points(self):
        many = ",".join(str(i) for i in range(32, 432))
        self.assert_refused(
            [*REPLAY, "--set", f"n={many}", "--set", f"block-size={many}"], "limit is 100000"
        )


class NoGpu(CliCase):
    def test_devices(self):
        self.assertEqual(self.cli("devices", "--format", "json", code=3), "")
        self.assertRegex(self.messages, "driver|CUDA")

    def test_run_never_falls_back(self):
        self.assert_refused(["run", "transfer", "-o", "run.json"], "--replay builtin", code=3)
        self.assertEqual(list(self.folder.iterdir()), [])


class Listing(CliCase):
    def test_experiments(self):
        experiments = self.json("list")
        self.assertIn("transfer", column(experiments, "id"))
        self.assertEqual(self.rows("list"), experiments)

        table = self.cli("list")
        for experiment in experiments:
            self.assertRegex(table, rf"(?m)^{experiment['id']} ")
            self.assertIn(experiment["question"], self.cli("list", experiment["id"]))

    def test_one_experiment(self):
        items = self.json("list", "transfer")
        by_id = {item["id"]: item for item in items}
        self.assertEqual([item["id"] for item in items if item["kind"] == "series"], SERIES)
        self.assertEqual(by_id["n"]["default"], 2**20)
        self.assertEqual((by_id["block-size"]["min"], by_id["block-size"]["max"]), (32, 1024))
        self.assertEqual(by_id["timing"]["choices"], "per-call, queued")
        self.assertEqual(column(self.rows("list", "transfer"), "id"), list(by_id))

    def test_for_people(self):
        self.assertRegex(self.cli("list", "transfer"), r"(?m)^block-size +256 +32 to 1024 ")
        self.assertRegex(
            self.cli("list", "transfer", "--format", "markdown"), r"(?m)^\| n +\| 1\.\.64 Mi "
        )


class Replay(CliCase):
    def test_csv(self):
        text = self.cli(*REPLAY, "--set", "n=1600B", "--series", "h2d-pinned", "--format", "csv")
        self.assertEqual(
            text,
            f"{COLUMNS}\r\nrecorded,NVIDIA H100 80GB HBM3,transfer,h2d-pinned,per-call,400,,"
            "1600,1600,289,7.393e-06,7.113e-06,7.74e-06,0.2164209,\r\n",
        )
        self.assertEqual(self.messages, "")

    def test_csv_holds_every_point(self):
        points = read_json(RUN_V1.read_text())["points"]
        rows = self.rows(*REPLAY, "--every-step")

        self.assertEqual(len(rows), len(points))
        for row, point in zip(rows, points, strict=True):
            self.assertEqual(row["series"], point["series"])
            self.assertEqual(row["timing"], point["timing"])
            self.assertEqual(row["note"], point.get("note", ""))
            self.assertEqual(int(row["bytes_moved"]), point["case"]["bytes_moved"])
            if point["state"] == "ok":
                rate = point["case"]["bytes"] / point["seconds"] / 1e9
                self.assertAlmostEqual(float(row["gb_per_s"]) / rate, 1, places=5)
            else:
                self.assertEqual((row["seconds"], row["gb_per_s"]), ("", ""))

    def test_json_is_the_same_run_but_recorded(self):
        original = read_json(RUN_V1.read_text())
        replayed = self.json(*REPLAY, "--every-step")

        self.assertEqual(replayed["source"], "recorded")
        for name in original.keys() - {"source"}:
            self.assertEqual(replayed[name], original[name], name)

    def test_table(self):
        text = self.cli(*REPLAY)
        self.assertIn("Saved results, measured 2026-12-25 on NVIDIA H100 80GB HBM3", text)
        self.assertNotIn("Measured", text)
        self.assertRegex(text, r"(?m)^ +256 MiB +52\.9 GB/s +53\.9 GB/s +6\.20 GB/s ")
        self.assertRegex(text, r"(?m)^ +800 GiB( +–){7}$")
        self.assertIn("Half speed", text)
        self.assertEqual(self.cli(*REPLAY, "--format", "table"), text)

    def test_table_of_one_size(self):
        text = self.cli(*REPLAY, "--set", "n=1Mi", "--set", "timing=queued")
        self.assertRegex(text, r"(?m)^d2d +queued +once +4 MiB +1334 GB/s +3\.14 µs ")
        self.assertRegex(text, r"(?m)^h2d-pageable +events ")
        self.assertIn("pageable copies cannot be queued", text)

    def test_markdown(self):
        text = self.cli(*REPLAY, "--format", "markdown")
        self.assertRegex(text, r"(?m)^## transfer: .*\n\n\*\*At .* overhead\*\*\n\nIt gets ")
        self.assertRegex(text, r"(?m)^\|(-+:\|){8}$")
        self.assertRegex(text, r"(?m)^\| +256 MiB \| +52\.9 GB/s \|")

    def test_text_from_a_file_stays_text(self):
        run = read_json(RUN_V1.read_text())
        name = run["device"]["name"] = 'a, "b" | <i>\n\x1b[2J'
        (self.folder / "odd.json").write_text(json.dumps(run))
        replay = ("run", "transfer", "--replay", "odd.json")

        self.assertEqual(self.rows(*replay)[0]["device"], name.replace("\x1b", " "))
        self.assertEqual(self.json(*replay)["device"]["name"], name)
        self.assertNotIn("\x1b", self.cli(*replay))
        self.assertIn(r"\| \<i\>", self.cli(*replay, "--format", "markdown"))

    def test_what_is_not_recorded_is_a_gap(self):
        (row,) = self.rows(*REPLAY, "--set", "n=401", "--series", "d2d")
        self.assertEqual((row["seconds"], row["note"]), ("", "not in the saved run"))
        self.assertIn("1 point of 1 is missing", self.messages)

    def test_builtin(self):
        for experiment in ("transfer", "all"):
            rows = self.rows("run", experiment, "--replay", "builtin")
            self.assertEqual(set(column(rows, "source")), {"recorded"})
            self.assertLessEqual(set(SERIES), {row["series"] for row in rows if row["seconds"]})

    def test_bad_files(self):
        text = RUN_V1.read_text()
        for name, contents, words in [
            ("empty.json", "", "it is empty"),
            ("cut.json", text[:5000], "cut short"),
            ("foreign.json", '{"benchmarks": []}', "not a CopyScope run"),
            ("newer.json", text.replace('"version": 1', '"version": 99'), "version 99"),
            ("deep.json", "[" * 100_000, "32 deep"),
            ("absent.json", None, "no such file"),
        ]:
            if contents is not None:
                (self.folder / name).write_text(contents)
            self.assert_refused(["run", "transfer", "--replay", name], words)
            self.assertIn(f"“{name}”", self.messages)


class Selection(CliCase):
    def test_forms_of_n(self):
        for text, expected in [
            ("400", [400]),
            ("20x20", [400]),
            ("1600b", [400]),
            ("160kB", [40_000]),
            ("64Mi", [2**26]),
            ("512MIB", [2**27]),
            ("1.5 GiB", [3 * 2**27]),
            ("400,1,1600B", [1, 400]),
            ("4..16", [4, 6, 8, 12, 16]),
            ("1,1KiB..2KiB", [1, 256, 384, 512]),
        ]:
            with self.subTest(text):
                rows = self.rows(*REPLAY, "--series", "d2d", "--set", f"n={text}")
                self.assertEqual([int(n) for n in column(rows, "n")], expected)

    def test_unset_n_is_swept_and_the_rest_keep_their_defaults(self):
        rows = self.rows(*REPLAY, "--series", "d2d-kernel")
        self.assertEqual(column(rows, "n"), ["1", "400", "1048576", "67108864", "214748364800"])
        self.assertEqual(
            {(row["timing"], row["block_size"]) for row in rows}, {("per-call", "256")}
        )

    def test_options_repeat(self):
        rows = self.rows(*REPLAY, "--set=n=1", "--set=n=400", "--series=d2d", "--series=d2d-tuned")
        self.assertEqual(
            [(row["series"], row["n"]) for row in rows],
            [("d2d", "1"), ("d2d", "400"), ("d2d-tuned", "1"), ("d2d-tuned", "400")],
        )

    def test_block_size_multiplies_only_kernels(self):
        rows = self.rows(*REPLAY, "--set=n=1", "--set=block-size=64,256", "--series=d2d,d2d-tuned")
        self.assertEqual(
            [(row["series"], row["block_size"]) for row in rows],
            [("d2d", ""), ("d2d-tuned", "64"), ("d2d-tuned", "256")],
        )


class Output(CliCase):
    def test_files_follow_their_endings(self):
        formats = {"a.json": "json", "größe 2.CSV": "csv", "c.json.md": "markdown"}
        (self.folder / "a.json").write_text("longer than what replaces it" * 10_000)

        text = self.cli(*REPLAY, *(word for name in formats for word in ("-o", name)))
        self.assertEqual(text, self.cli(*REPLAY))
        self.assertCountEqual(os.listdir(self.folder), formats)
        for name, kind in formats.items():
            self.assertEqual(self.read(name), self.cli(*REPLAY, "--format", kind))

    def test_saved_run_replays(self):
        rows = self.rows(*REPLAY, "-o", "saved.json")
        self.assertEqual(self.rows("run", "transfer", "--replay", "saved.json"), rows)

    def test_bad_places_are_refused_first(self):
        (self.folder / "folder.csv").mkdir()
        for name, words in [
            ("run.xyz", ".json"),
            ("run", ".csv"),
            ("absent/run.csv", "folder does not exist"),
            ("folder.csv", "it is a folder"),
        ]:
            self.assert_refused([*REPLAY, "-o", "good.csv", "-o", name], words)
        self.assertEqual(os.listdir(self.folder), ["folder.csv"])

    def test_full_standard_output(self):
        with open("/dev/full", "wb") as full:
            self.finish(self.start(*REPLAY, "-o", "run.csv", stdout=full), code=2)
        self.assertIn("Cannot write", self.messages)
        self.assertEqual(len(read_csv(self.read("run.csv"))), 35)


class Locale(CliCase):
    def test_decimal_comma_is_only_for_people(self):
        arguments = (*REPLAY, "--set", "n=1.6kB,0.25GiB,200Gi")
        expected = {kind: self.cli(*arguments, "--format", kind) for kind in ("csv", "json")}

        self.use_decimal_comma()
        self.assertIn("52,9 GB/s", self.cli(*arguments))
        for kind, text in expected.items():
            self.assertEqual(self.cli(*arguments, "--format", kind), text)


if __name__ == "__main__":
    tap.main(sys.argv[2:])
