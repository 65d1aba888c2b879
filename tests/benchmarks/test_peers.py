"""The benchmark's parsers and verdicts. Usage: test_peers.py COPYSCOPE-CLI"""

import json
import math
import subprocess
import sys
import unittest

import peer_output
import peer_table
import peer_window
import peers
import tap
from cli_case import RELEASED_RUN
from peer_output import Failure, Point
from peer_programs import Programs
from peer_table import MILLISECONDS, RATE, RATIO, at_least, at_most, within

CLI = sys.argv[1]


class Parsers(unittest.TestCase):
    def test_command_line(self):
        command = [CLI, "run", "copy-kernel", "--replay", RELEASED_RUN, "--set=block-size=256"]
        text = subprocess.check_output([*command, "--format=csv"], encoding="utf-8")
        [point] = peer_output.read_points(text)["tuned"]
        self.assertEqual((point.bytes, point.timing), (400 << 20, "queued"))
        self.assertAlmostEqual(point.traffic / point.rate, 2)

        run = json.loads(subprocess.check_output([*command, "--format=json"]))
        self.assertTrue(peers.describe(run).startswith(run["device"]["name"] + ", PCIe "))

    def test_nvbandwidth(self):
        cases = [
            {"name": "there", "status": "Passed", "bandwidth_matrix": [["12.5", "99"]]},
            {"name": "back", "status": "Waived"},
        ]
        text = json.dumps({"nvbandwidth": {"testcases": cases}})
        self.assertEqual(peer_output.read_nvbandwidth(text), {"there": 12.5e9})

    def test_bandwidthtest(self):
        table = " 1 Device(s)\n   Transfer Size (Bytes)\tBandwidth(GB/s)\n   8\t\t1.5\n   16\t2.0\n"
        self.assertEqual(peer_output.read_shmoo_sizes(3 * table + "Result = PASS"), [8, 16])
        for text in (3 * table, 2 * table + "Result = PASS"):
            self.assertRaises(Failure, peer_output.read_shmoo_sizes, text)

    def test_babelstream(self):
        text = (
            "Using CUDA device X\nphase,n_elements,sizeof,max_mbytes_per_sec,runtime\n"
            "Init,8,4,5,1\nfunction,num_times,n_elements,sizeof,max_mbytes_per_sec,min_runtime\n"
            "Copy,100,8,4,2.5e+06,1\nMul,100,8,4,7,1\n"
        )
        self.assertEqual(peer_output.read_babelstream_copy(text), 2.5e12)
        self.assertRaises(Failure, peer_output.read_babelstream_copy, "Error: out of memory")


class Verdicts(unittest.TestCase):
    def test_limits(self):
        for target, value, verdict in [
            (at_least(RATIO, 4, 10), 3.5, "**misses** by 0.5x"),
            (at_least(RATIO, 4, 10), 4, "passes"),
            (at_least(RATIO, 4, 10), 10, "reaches the aim"),
            (at_least(RATIO, None, 10), 9, "short of the aim"),
            (at_least(RATIO, 4), math.nan, "**misses** by nanx"),
            (at_most(MILLISECONDS, 0.008, 0.004), 0.009, "**misses** by 1 ms"),
            (at_most(MILLISECONDS, 0.008, 0.004), 0.005, "passes"),
            (within(0.03, 0.01), -0.04, "**misses** by 1%"),
            (within(0.03, 0.01), 0.04, "**misses** by 1%"),
            (within(0.03, 0.01), -0.005, "reaches the aim"),
        ]:
            self.assertEqual(target.judge(value), verdict)

    def test_row(self):
        row = peer_table.ratio("a|b", within(0.03, 0.01), RATE, [48e9, 49e9, 60e9], [50e9])
        self.assertEqual(
            str(row),
            r"| a\|b | -2.00% (49.0 GB/s against 50.0 GB/s) | 24.5% in 3 runs; 1 run "
            "| within 3% | within 1% | passes |",
        )

    def test_quartiles_excuse_only_small_sizes(self):
        for size, seconds, is_bad in [(1024, 1.1, False), (1024, 1.3, True), (1 << 20, 1.1, True)]:
            series = peer_window.CONTINUOUS_SERIES
            runs = [{name: [Point(size, size, 1, 0.8, 1.2, "per-call")] for name in series}]
            figures = {f"continuous.{name}.{size}.seconds": 1 for name in series}
            figures[f"continuous.d2d.{size}.seconds"] = seconds
            row = peer_window.continuous_row("Row", [figures], runs, size)
            self.assertEqual((row.title, row.is_bad), ("Row: `d2d`", is_bad))

    def test_a_failure_loses_no_other_row(self):
        window = ["sh", "-c", "echo paint.seconds 0.003; echo broken >&2; exit 3"]
        programs = Programs(CLI, bandwidthtest="false", window=window)
        rows = peers.measure(programs, ["nvbandwidth", "shmoo", "paint", "drag"])
        self.assertEqual(
            [row.verdict for row in rows],
            [
                "skipped: no --nvbandwidth",
                "**failed**: false ended with status 1: ",
                "**failed**: sh ended with status 3: broken",
                "passes",
                "**failed**: no figure for 'drag.longest_stall_seconds'",
            ],
        )


if __name__ == "__main__":
    tap.main()
