"""`check`, and faults, on the fake CUDA runtime. Usage: test_check.py PROGRAM [PATTERN...]"""

import json
import os
import socket
import sys
from xml.etree import ElementTree

import tap
from cli_case import RUN, RUN_V1, FakeCase, column, read_csv, read_json
from made_up_checks import probe

FINDINGS = ["h2d-pinned", "d2h-pinned", "d2d", "link", "numa", "clocks", "sharing"]


class Check(FakeCase):
    def write_check(self, gb_per_s, **changes):
        run = read_json(RUN_V1.read_text())
        run["device"].update(name="<b>A & B</b>", memory_peak_bytes_per_s=10**12, l2_bytes=2**20)
        run["health"] = {
            "attachment": "pcie",
            "throttle": "none",
            "hops": [{"address": "0000:01:00.0", "generation": 4, "width": 16}],
            "h2d": probe(gb_per_s),
            "d2h": probe(gb_per_s),
            "d2d": probe(420),
            **changes,
        }
        (self.folder / "a.json").write_text(json.dumps(run))
        return ("check", "--replay", "a.json")

    def measure(self, *arguments):
        """How fast the fake copies is not ours to assert, so it may or may not be a fault."""
        process = self.start("check", "--format=csv", *arguments)
        rows = read_csv(process.communicate(timeout=120)[0].decode())
        self.assertEqual(process.returncode, int("fault" in column(rows, "grade")))
        return rows

    def test_replay_gives_the_same_verdict(self):
        self.fake(devices=2)
        self.env["CS_FAKE_NVML"] = "generation=5,width=8,allowed=5,lanes=16,processes=3,reasons=4"
        rows = self.measure("--device=1", "-o", "a.json", "-o", "a.md")
        self.assertEqual(column(rows, "finding"), FINDINGS)
        causes = dict(zip(FINDINGS, column(rows, "cause"), strict=True))
        self.assertEqual((causes["clocks"], causes["sharing"]), ("power-limit", "processes"))
        self.assertEqual(read_json(self.read("a.json"))["health"]["hops"][0]["width"], 8)

        self.fake(devices=0)
        replayed = self.measure("--replay=a.json", "-o", "b.md")
        self.assertEqual(replayed, [dict(row, source="recorded") for row in rows])
        self.assertEqual(
            self.read("b.md"), self.read("a.md").replace("Measured 2", "Saved results, measured 2")
        )
        self.assertEqual(column(self.rows("show", "a.json"), "series"), FINDINGS[:3])

    def test_throttling_under_any_load_counts(self):
        self.env["CS_FAKE_NVML"] = "reasons=4,at_first"
        self.assertEqual(self.measure()[FINDINGS.index("clocks")]["cause"], "power-limit")

    def test_all_devices(self):
        self.fake(devices=3)
        rows = self.measure("--device=all", "-o", "%h.json", "-o", "gpu%d.json", "-o", "all.svg")
        self.assertEqual(column(rows, "device_index"), [n for n in "012" for _ in FINDINGS])
        self.assertEqual(read_json(self.read("gpu2.json"))["device"]["index"], 2)
        ElementTree.fromstring(self.read("all.svg"))
        machine = f"{socket.gethostname()}.json"
        self.assertEqual(
            self.measure("--replay", machine), [dict(row, source="recorded") for row in rows]
        )

        self.fake(devices=2, is_taken=1)
        self.assert_refused(("check", "--device=all"), "GPU 1 was not checked", 3)

    def test_exit_codes(self):
        self.assertIn("The speed is normal", self.cli(*self.write_check(25)))
        self.assertIn("a busy host", self.cli(*self.write_check(20)))
        self.assertEqual(self.json(*self.write_check(15), code=1)["health"]["verdict"], "fault")

    def test_files(self):
        names = ["b.csv", "b.md", "b.png", "b.svg", "b.pdf"]
        self.cli(*self.write_check(25), *[f"--output={name}" for name in names])
        self.assertEqual(read_csv(self.read("b.csv"))[0]["bytes_per_s"], "25000000000")
        self.assertIn(r"\<b\>A \& B", self.read("b.md"))
        self.assertEqual((self.folder / "b.png").read_bytes()[1:4], b"PNG")
        self.assertEqual((self.folder / "b.pdf").read_bytes()[:4], b"%PDF")
        self.assertTrue(ElementTree.fromstring(self.read("b.svg")).tag.endswith("svg"))

    def test_refusals(self):
        self.assert_refused(["check", "--replay", RUN_V1], "holds no check")
        self.assert_refused(["check", "-o", "a.txt"], "a.txt")
        self.assert_refused(["check", "--device=1"], "from 0 to 0")
        for changes, words in [
            ({"hops": [{}] * 9}, "hops"),
            ({"hops": [3]}, "hops"),
            ({"throttle": "much"}, "throttle"),
            ({"other_processes": -1}, "other_processes"),
            ({"d2d": None}, "d2d"),
            ({"d2d": dict(probe(1), seconds_q1=0)}, "seconds"),
        ]:
            self.assert_refused(self.write_check(25, **changes), words)
        self.fake(devices=0)
        self.assert_refused(["check"], "found no GPU", code=3)

    def test_a_recording_holds_one(self):
        self.cli(*RUN, "--set=n=3", "--series=d2d", "--every-step", "-o", "a.json")
        self.assertEqual(column(self.measure("--replay=a.json"), "finding"), FINDINGS)

    def test_without_pinning_the_link_is_not_judged(self):
        self.fake(max_pinned_mib=1)
        self.env["CS_FAKE_NVML"] = "generation=1,width=16,allowed=5"
        causes = column(self.measure(), "cause")
        self.assertEqual((causes[0], causes[3]), ("no-memory", "unknown"))

    def test_failures(self):
        for settings, words in [
            ({"drops_copies": 1}, "verification failed"),
            ({"lost_from_call": 100}, "the GPU stopped working"),
        ]:
            self.fake(**settings)
            self.assertIn(words, self.cli("check", code=4))


class Faults(FakeCase):
    def test_exclusive_mode(self):
        self.fake(is_taken=1)
        self.assert_refused(RUN, "exclusive mode", code=3)

    def test_no_kernels(self):
        self.fake(has_no_kernels=1)
        rows = self.rows(*RUN, "--set=n=3", "--series=d2d,d2d-kernel")
        self.assertEqual([bool(row["seconds"]) for row in rows], [True, False])
        self.assertIn("no kernels for this GPU", self.messages)

    def test_memory_runs_out_in_mid_sweep(self):
        self.fake(stolen_mib=36)
        rows = self.rows(*RUN, "--set=n=3,16MiB", "--series=h2d-pinned,d2d")
        self.assertEqual(column(rows, "note"), ["", "not enough device memory"] * 2)
        self.assertIn("Close other programs", self.messages)

    def test_pinning_refused(self):
        self.fake(max_pinned_mib=1)
        rows = self.rows(*RUN, "--set=n=2MiB", "--series=h2d-pinned,h2d-pageable")
        self.assertEqual(column(rows, "note"), ["not enough host memory", ""])

    def test_gate_times_out(self):
        self.fake(stalls=1)
        (row,) = self.rows(*RUN, "--set=n=3", "--set=timing=queued", "--series=d2d")
        self.assertEqual(row["timing"], "events")
        self.assertIn("kept timing out", row["note"])

    def test_lost_gpu_ends_the_run_and_keeps_its_figures(self):
        self.fake(lost_from_call=5000, copy_delay_us=100)
        sizes = ",".join(str(n) for n in range(1, 1001))
        rows = self.rows(*RUN, f"--set=n={sizes}", "--series=d2d", code=4)
        (lost,) = [row for row in rows if not row["seconds"]]
        self.assertTrue(1 < len(rows) < 1000)
        self.assertEqual(lost["note"], "the GPU stopped working")
        self.assertIn("until CopyScope is restarted", self.messages)

    def test_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.finish(self.start(*RUN, "--set=n=3", "-o", "a.json", stdout=writer), code=2)
        self.assertIn("closed the pipe", self.messages)
        self.assertEqual(len(read_json(self.read("a.json"))["points"]), 8)


if __name__ == "__main__":
    tap.main(sys.argv[2:])
