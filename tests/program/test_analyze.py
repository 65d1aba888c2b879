"""`analyze` on made-up traces whose answers are known, with made-up curves."""

import gzip
import json
import os
import re
import sqlite3
import sys
import xml.etree.ElementTree as ET
from contextlib import closing
from pathlib import Path

import tap
from analysis_case import Analysis
from cli_case import RELEASED_RUN, column
from made_up_runs import MADE_UP, usual
from traces import DOWN, GPU, MIB, PINNED_DOWN, PINNED_UP, UP, Trace, training

COLUMNS = (
    "site,series,copies,bytes,gpu_seconds,blocked_seconds,waiting_seconds,cause,remedy,"
    "saving_seconds"
)


class Causes(Analysis):
    def test_pageable_is_predicted_for_written_data(self):
        (row,) = self.findings(training())
        self.assertTrue(",".join(row).startswith(COLUMNS))
        self.assertEqual(
            list(row.values())[:7], ["", "h2d-pageable", "5", str(40 * MIB)] + times(5000, 5025, 0)
        )
        self.assert_finding(row, "pageable", 5 * (1005 - usual("h2d-pinned-written", 8 * MIB)))
        self.make_curves(without="h2d-pinned-written")
        self.assert_finding(
            self.findings(training())[0], "pageable", 5 * (1005 - usual("h2d-pinned", 8 * MIB))
        )

    def test_a_new_destination_is_told_from_a_reused_one(self):
        for duration, is_new in ((8000, True), (1100, False)):
            (row,) = self.findings(training(DOWN, duration))
            blocked = 5 * (duration + 5)
            self.assert_finding(row, "pageable", blocked - 5 * usual("d2h-pinned", 8 * MIB))
            text = self.words("t.json", "--replay", "curves.json")
            if is_new:
                reused = 5 * usual("d2h-pageable", 8 * MIB)
                share = (blocked - reused) / (blocked - 5 * usual("d2h-pinned", 8 * MIB))
                self.assertIn(f"reusing an ordinary one gives {share:.0%} of the saving", text)
            else:
                self.assertNotIn("reusing", text)

    def test_small_copies_are_packed_whatever_their_sizes(self):
        trace = Trace()
        for _ in range(4):
            for piece in range(100):
                trace.copy(UP, 4 + piece, 5)
            trace.kernel(10)
            trace.host(1000)
        (row,) = self.findings(trace)
        self.assertEqual(
            list(row.values())[1:7], ["h2d-pageable", "400", str(4 * 5350)] + times(2000, 4000, 0)
        )
        self.assert_finding(row, "small", 4 * (100 * 10 - usual("h2d-pageable", 5350)), 0.01)

    def test_the_saving_of_a_wait_is_not_the_wait(self):
        for host_time, saving in ((2000, 2000), (9000, 2600), (2, 0)):
            trace = Trace()
            for _ in range(10):
                trace.kernel(2600)
                trace.copy(PINNED_DOWN, 4, 2)
                trace.host(host_time)
            (row,) = self.findings(trace)
            self.assertAlmostEqual(float(row["waiting_seconds"]), 0.026, delta=1e-4)
            # The last wait has no next step to give way to.
            self.assert_finding(row, "waiting", 9 * saving, 0.02)
            self.assertEqual(row["remedy"] == "", saving == 0)

    def test_values_read_together_are_moved_together(self):
        trace = Trace()
        for _ in range(10):
            trace.kernel(3000)
            for name in ("loss", "accuracy"):
                with trace.within(name):
                    trace.copy(PINNED_DOWN, 4, 2)
            trace.host(2000)
        first, second = self.findings(trace)
        self.assert_finding(first, "waiting", 9 * 2000, within=0.02)
        self.assertEqual((first["site"], second["cause"]), ("loss", "none"))
        self.assertIn("read just after it", self.words("t.json"))

    def test_the_wait_for_the_last_result_saves_nothing(self):
        queued, computed = Trace(), Trace()
        for _ in range(20):
            queued.copy(PINNED_UP, 8 * MIB, 220, waits=False)
        queued.synchronize()
        computed.kernel(5000)
        computed.copy(PINNED_DOWN, 4, 2)
        for trace in (queued, computed):
            trace.host(2000)
            self.assertEqual(float(self.findings(trace)[0]["saving_seconds"]), 0)

    def test_a_wait_is_counted_once_and_only_for_its_copy(self):
        trace = Trace()
        trace.copy(PINNED_UP, MIB, 30, waits=False)
        trace.kernel(5000)
        trace.synchronize()
        trace.copy(PINNED_UP, 2 * MIB, 60, waits=False)
        trace.copy(PINNED_UP, 3 * MIB, 90)
        for event in trace.events:
            event["args"]["site"] = f"a.py:{event['args']['correlation']}"
        rows = sorted(self.findings(trace), key=lambda row: int(row["bytes"]))
        self.assertEqual(column(rows, "blocked_seconds"), times(3, 3, 152))
        self.assertEqual(column(rows, "waiting_seconds"), times(0, 0, 56))

    def test_a_copy_beside_a_kernel_is_free(self):
        trace = training()
        duration, trace.now, trace.stream = trace.now - 5000, 4990, 13
        trace.kernel(duration + 10)
        self.assert_finding(self.findings(trace)[0], "none", 0)

    def test_the_link_is_judged_by_the_traced_gpu(self):
        slow = 1000 - usual("h2d-pinned-written", 8 * MIB)
        self.assert_finding(self.findings(training(PINNED_UP))[0], "link", 5 * slow)
        self.assertIn(
            f"Savings are predicted from saved curves of {GPU}",
            self.words("t.json", "--replay", "curves.json"),
        )
        for trace in (training(PINNED_UP, 220), training(PINNED_UP, 700, gpu="Tesla T4")):
            self.assertNotEqual(self.findings(trace)[0]["cause"], "link")
        self.assertIn("Savings are rough", self.words("t.json", "--replay", "curves.json"))

    def test_a_long_start_does_not_hide_the_loop(self):
        trace = Trace()
        trace.host(1e6)
        for _ in range(20):
            trace.copy(UP, 8 * MIB, 1000)
            trace.host(1000)
        saving = 20 * (1005 - usual("h2d-pinned-written", 8 * MIB))
        self.assert_finding(self.findings(trace)[0], "pageable", saving)
        text = self.words("t.json", "--replay", "curves.json")
        self.assert_says(text, "That saves {} a step, which is 39% of the step", saving / 20)
        self.assertIn("The trace has 20 steps. Start-up takes 1.00 s.", text)

    def test_without_curves_causes_are_still_named(self):
        (row,) = self.rows("analyze", self.save(training(gpu="Unheard-of GPU")))
        self.assertEqual((row["cause"], row["saving_seconds"]), ("pageable", ""))
        self.assertIn("--replay", self.messages)

    def test_a_released_run_predicts_savings(self):
        """It has no curve for written data, and its pinned copy of 8 MiB takes 159.92 µs."""
        (row,) = self.rows("analyze", self.save(training()), "--replay", RELEASED_RUN)
        self.assert_finding(row, "pageable", 5 * (1005 - 159.92))

    def test_processes_and_gpus_stay_apart(self):
        first, second = training(), training(duration=2000, process=200, device=1)
        for event in second.events:
            event["ts"] += 60000
        first.events += second.events
        rows = self.findings(first)
        self.assertEqual(column(rows, "process"), ["200", "100"])
        self.assertEqual(column(rows, "device_index"), ["1", "0"])
        self.assertEqual(column(rows, "blocked_seconds"), times(10025, 5025))

    def test_before_and_after(self):
        self.make_curves()
        both = self.save(training(), "a.json"), self.save(training(PINNED_UP, 220), "b.json")
        answer = self.json("analyze", *both, "--replay", "curves.json")
        self.assertAlmostEqual(answer["gained_seconds"], 5 * 780e-6)
        self.assertAlmostEqual(answer["gained_step_seconds"], 780e-6)
        self.assertAlmostEqual(answer["promised_seconds"], 5 * 785e-6, delta=1e-5)
        text = self.words(*both, "--replay", "curves.json")
        self.assert_says(text, "A step is {} (39%) shorter than before.", 780)
        self.assert_says(text, "The predicted saving was {}.", 785)
        self.assert_says(text, "Pageable source Fixed {}", 785)
        self.assertIn("No finding has been fixed", self.words("a.json", "a.json"))


class Comparing(Analysis):
    def fates(self, before, after):
        text = self.words(self.save(before, "a.json"), self.save(after, "b.json"), *MADE_UP)
        self.headline = text.partition("Before and after")[2]
        return dict(re.findall(r"(\S+) Pageable source (Fixed|Still there|Cannot tell)", text))

    def test_other_work_and_a_cut_file_fix_nothing(self):
        whole = uploads(("a.py", 1, "x.cuda()"))
        for after, fate, words in (
            (uploads(("a.py", 1, "x.cuda()"), steps=1), "Cannot tell", "far fewer kernels"),
            (whole.text().encode()[:-400], "Still there", "later trace is cut short"),
        ):
            self.assertEqual(self.fates(whole, after), {"a.py:1": fate})
            self.assertIn(words, self.headline)
            self.assertIsNone(self.json("analyze", "a.json", "b.json")["promised_seconds"])
        self.assertEqual(self.fates(whole, uploads(steps=3)), {"a.py:1": "Fixed"})
        self.assertEqual(self.fates(whole, uploads()), {"a.py:1": "Fixed"})

    def test_a_line_is_followed_through_an_edit(self):
        x, y = ("/p/x/util.py", 2, "x.cuda()"), ("/p/y/util.py", 2, "x.cuda()")
        first, second = ("a.py", 5, "x.cuda()"), ("a.py", 9, "x.cuda()")
        for before, after, fates in (
            ((x, y), (y,), {"x/util.py:2": "Fixed", "y/util.py:2": "Still there"}),
            (
                (x, y),
                (("x/util.py", 7, x[2]),),
                {"x/util.py:2": "Still there", "y/util.py:2": "Fixed"},
            ),
            ((first, second), (second,), {"a.py:5": "Fixed", "a.py:9": "Still there"}),
            ((first,), (("b.py", 6, "x.cuda()"),), {"a.py:5": "Still there"}),
            ((first,), (("a.py", 5, "x.cuda(0)"),), {"a.py:5": "Still there"}),
        ):
            self.assertEqual(self.fates(uploads(*before), uploads(*after)), fates)


def uploads(*places, steps=10):
    """As `record` writes it. A place is a file, a line and its text."""
    trace = Trace()
    for _ in range(steps):
        for file, line, source in places:
            trace.copy(UP, 8 * MIB, 1000)
            site = f"{Path(file).name}:{line}"
            trace.events[-2]["args"].update(site=site, file=file, source=source)
        trace.kernel(500)
        trace.host(1000)
    return trace


def times(*microseconds):
    return [f"{time / 1e6:g}" for time in microseconds]


class Files(Analysis):
    def test_every_format_gives_the_same(self):
        trace = training()
        trace.kernel(3000)
        trace.copy(PINNED_DOWN, 4, 2)
        text = trace.text()
        old = text.replace("gpu_memcpy", "Memcpy").replace("cuda_runtime", "Runtime")
        old = old.replace('"kernel"', '"Kernel"').replace('"tid": 7', '"tid": "stream 7"')
        trace.write_sqlite(self.folder / "plain.sqlite")
        trace.write_sqlite(self.folder / "named.sqlite", {"Pageable": 1, "Pinned": 2, "Device": 3})
        self.save(gzip.compress(text.encode()), "t.json.gz")
        self.save(old.encode(), "old.json")
        self.save(json.dumps(trace.events[::-1]).encode(), "bare.json")
        self.save(
            json.dumps(json.loads(text), indent=2).replace("\n", "\r\n").encode("utf-8-sig"),
            "saved",
        )

        def figures(name):
            rows = self.rows("analyze", name, *MADE_UP)
            return [list(row.values())[:8] for row in rows]

        expected = figures(self.save(trace))
        self.assertEqual(len(expected), 2)
        for name in ("t.json.gz", "old.json", "bare.json", "saved", "plain.sqlite", "named.sqlite"):
            self.assertEqual(figures(name), expected, name)
            self.assertEqual(column(self.rows("show", name), "samples"), ["5", "1"])

    def test_nsys_csv_has_only_gpu_time(self):
        rows = self.rows("analyze", Path(__file__).parents[1] / "import/files/trace.csv")
        self.assertEqual({row["blocked_seconds"] for row in rows}, {""})
        self.assertIn("d2h-pageable", column(rows, "series"))
        self.assertIn("GPU time only", self.messages)

    def test_a_function_does_not_pass_for_a_line(self):
        trace = training()
        for category, name, start in (
            ("python_function", "train.py(25): <module>", 0),
            ("python_function", "train.py(12): step", 1),
            ("python_function", "torch/nn/modules/module.py(1): to", 2),
            ("cpu_op", "aten::to", 3),
            ("cpu_op", "aten::copy_", 4),
        ):
            trace.event(category, name, 4000 + start, 20000 - 2 * start)
        (row,) = self.findings(trace)
        self.assertEqual(row["site"], "train.py: step(), aten::to")
        self.assertIn("pin_memory", row["remedy"])

    def test_copies_without_sizes(self):
        trace = training("HtoD (Host -> Device)")
        for event in trace.events:
            event["args"].pop("bytes", None)
        (row,) = self.findings(trace)
        self.assertEqual(
            [row[name] for name in ("series", "bytes", "saving_seconds")], ["h2d", "", ""]
        )
        self.assertIn("the trace has no sizes", self.words("t.json"))

    def test_sizes_without_a_kind_of_memory_get_no_reassurance(self):
        (row,) = self.findings(training("HtoD (Host -> Device)", gpu="AMD Instinct MI300X"))
        self.assertEqual((row["series"], row["bytes"]), ("h2d", str(40 * MIB)))
        text = self.words("t.json", *MADE_UP)
        self.assertIn("does not say whether the memory is pinned", text)
        self.assertNotRegex(text, "Nothing slows|only copying less")

    def test_a_name_with_bare_quotes(self):
        trace = Trace()
        for step in range(3000):
            trace.event("user_annotation", ('a "b"', '{"c": "d", "e": 1}')[step % 2], trace.now, 1)
            trace.copy(UP, MIB, 200)
        lines = [
            f'{{\n "ph": "X", "cat": "{e["cat"]}", "name": "{e["name"]}", "pid": {e["pid"]}, '
            f'"tid": {e["tid"]},\n "ts": {e["ts"]}, "dur": {e["dur"]}, '
            f'"args": {json.dumps(e["args"])}}}'
            for e in trace.events
        ]
        rows = self.rows("analyze", self.save(f'{{"traceEvents": [{",".join(lines)}]}}'.encode()))
        self.assertEqual(column(rows, "copies"), ["1500", "1500"])
        self.assertNotIn("not valid JSON", self.messages)

    def test_each_process_has_its_own_numbers_for_the_gpus(self):
        training(gpu="Tesla T4").write_sqlite(self.folder / "t.sqlite")
        with closing(sqlite3.connect(self.folder / "t.sqlite")) as database:
            database.executescript(
                """INSERT INTO TARGET_INFO_GPU VALUES (3, 'NVIDIA A100');
                CREATE TABLE TARGET_INFO_CUDA_DEVICE (gpuId, cudaId, pid);
                INSERT INTO TARGET_INFO_CUDA_DEVICE VALUES (3, 0, 100), (0, 0, 101);"""
            )
        self.assertEqual(column(self.rows("analyze", "t.sqlite"), "device_index"), ["3"])
        self.assertIn("ran on NVIDIA A100", self.words("t.sqlite", *MADE_UP))

    def test_clocks_that_disagree(self):
        for lead, words in (
            (502, "begins 500 µs before"),
            (2e6, "begins 2.00 s before"),
            (-4000, "begins 3.00 ms after"),
        ):
            trace = training()
            for event in trace.events:
                event["ts"] += 1e7 - (lead if "device" in event["args"] else 0)
            self.assertIn(words, self.words(self.save(trace)))
        self.assertNotIn("clocks", self.words(self.save(training())))

    def test_what_an_earlier_trace_holds_stays_out_of_reports(self):
        self.env["HOME"] = "/home/alice"
        text = self.words(self.save(uploads(("/home/alice/a.py", 1, "f('hunter2')  # hunter2"))))
        self.assertIn('a.py:1 (f("…")):', text)
        trace = training()
        trace.event("python_function", "/home/alice/train.py(12): step", 1, 20000)
        self.assertEqual(self.findings(trace)[0]["site"], "~/train.py: step()")

    def test_a_cut_trace_gives_what_it_holds(self):
        trace = Trace()
        for _ in range(2000):
            trace.copy(UP, MIB, 200)
        trace.write_sqlite(self.folder / "t.sqlite")
        text = trace.text().encode()
        for name, data in (
            ("t.json", text),
            ("t.json.gz", gzip.compress(text)),
            ("t.sqlite", (self.folder / "t.sqlite").read_bytes()),
        ):
            rows = self.rows("analyze", self.save(data[: len(data) // 2], name))
            self.assertIn(sum(int(row["copies"]) for row in rows), range(500, 1500), name)
            self.assertIn("cut short", self.messages)

    def test_no_copies(self):
        trace = Trace()
        trace.kernel(100)
        self.assertTrue(self.cli("analyze", self.save(trace), "--format=csv").startswith(COLUMNS))
        self.assertIn("has no copies", self.words("t.json", "-o", "t.png"))

    def test_names_stay_text(self):
        name = '=<b>&"|*\x1b[31m%s'
        trace = training(gpu=name)
        trace.event("python_function", f"{name}.py(1): f", 4000, 20000)
        outputs = [
            word for ending in ("svg", "pdf", "png", "md", "csv") for word in ("-o", f"o.{ending}")
        ]
        self.assertNotIn("\x1b", self.cli("analyze", self.save(trace), *MADE_UP, *outputs))
        ET.fromstring(self.read("o.svg"))
        self.assertNotIn("<b>", self.read("o.md"))
        self.assertNotIn('\n"=', self.read("o.csv"))

    def test_a_report_goes_through_nsys(self):
        self.save(b"NVIDIA Tegra Profiler Report 2025", "my report.nsys-rep")
        self.env["PATH"] = str(self.folder)
        self.assert_refused(("analyze", "my report.nsys-rep"), "sqlite 'my report.nsys-rep'")
        training().write_sqlite(self.folder / "exported")
        (self.folder / "nsys").write_text('#!/bin/sh\n/bin/cp exported "$5"\n')
        (self.folder / "nsys").chmod(0o755)
        self.assertEqual(self.rows("analyze", "my report.nsys-rep")[0]["copies"], "5")

    def test_refusals(self):
        host_only = Trace()
        host_only.host(100)
        self.save(b'{"traceEvents": []}', "huge.json")
        os.truncate(self.folder / "huge.json", (4 << 30) + 1)
        self.save(training())
        training().write_sqlite(self.folder / "t.sqlite")
        packed = self.save(gzip.compress((self.folder / "t.sqlite").read_bytes()), "t.sqlite.gz")
        for arguments, words in (
            ((packed,), "unpack it first"),
            ((), "A trace is missing"),
            ((self.save(host_only, "cpu.json"),), "ProfilerActivity.CUDA"),
            ((self.save(b'{"traceEvents":' + b"[" * 64, "deep.json"),), "more than 64 deep"),
            (("huge.json",), "larger than 4 GiB"),
            ((RELEASED_RUN,), "no trace of a program"),
            (("t.json", "-o", "./t.json"), "also an input"),
            (("t.json", "--replay", "none.json"), "no such file"),
            (("t.json", "--panel", "4"), "from 1 to 3"),
        ):
            self.assert_refused(("analyze", *arguments), words)


if __name__ == "__main__":
    tap.main(sys.argv[2:])
