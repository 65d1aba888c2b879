"""Made-up recordings that time only stretches of a run, and what follows from their matches."""

import json

import tap
from cli_case import CliCase
from made_up_runs import MADE_UP
from traces import DOWN, MIB, PINNED_UP, UP, Trace

N_KERNELS = 20


class Recording(Trace):
    """A step is an upload and kernels. Timing one of those costs the host `cost` µs."""

    def __init__(self, kernel, host, cost, waits=True):
        super().__init__()
        self.times, self.waits = (kernel, host, cost), waits

    def step(self, is_timed=True):
        kernel, host, cost = self.times
        if self.waits:
            self.copy(UP, 8 * MIB, 1000)
        for _ in range(N_KERNELS):
            self.now += host + cost * is_timed
            self.kernel(kernel)

    def gap(self, n_steps):
        for _ in range(n_steps):
            start, kept = self.now, len(self.events)
            self.step(is_timed=False)
            del self.events[kept:]
            self.event("untimed", "", start, self.now - start, calls=N_KERNELS + self.waits)
        if self.waits:
            size = {"copies": n_steps, "bytes": n_steps * 8 * MIB, "device": 0}
            self.event("untimed_memcpy", f"Memcpy {UP}", self.now, 0, process=self.process, **size)

    def run(self, *lengths):
        for i, length in enumerate(lengths):
            if i % 2:
                self.gap(length)
            else:
                for _ in range(length):
                    self.step()
        return self

    def text(self):
        for event in self.events:
            event["args"]["process"] = self.process
        return json.dumps({"copyscope": {"version": "1"}} | json.loads(super().text()))


class Gaps(CliCase):
    def analyze(self, trace):
        (self.folder / "t.json").write_text(trace.text())
        return self.json("analyze", "t.json", *MADE_UP)["traces"][0]

    def test_the_result_is_that_of_a_recorder_that_costs_nothing(self):
        free = self.analyze(Recording(kernel=5, host=47, cost=0).run(120))
        found = self.analyze(Recording(kernel=5, host=47, cost=10).run(10, 50, 10, 50))
        self.assertEqual((found["steps"], found["timed_steps"]), (120, 20))
        self.assertAlmostEqual(found["recorder_step_seconds"], 200e-6, delta=5e-6)
        for name in ("step_seconds", "predicted_step_seconds", "gpu_seconds"):
            self.assertAlmostEqual(found[name] / free[name], 1, delta=0.01, msg=name)
        for name in ("copies", "bytes", "saving_seconds", "blocked_seconds"):
            ratio = found["findings"][0][name] / free["findings"][0][name]
            self.assertAlmostEqual(ratio, 1, delta=0.01, msg=name)

    def test_a_slow_beginning_is_not_the_step_because_it_was_timed(self):
        trace = Recording(kernel=5, host=497, cost=0).run(20)
        trace.times = (5, 47, 0)
        found = self.analyze(trace.run(8, 100))
        usual = self.analyze(Recording(kernel=5, host=47, cost=0).run(20))
        for name in ("step_seconds", "predicted_step_seconds", "gpu_idle_share"):
            self.assertAlmostEqual(found[name] / usual[name], 1, delta=0.02, msg=name)

    def test_nor_is_a_quick_one(self):
        trace = Recording(kernel=5, host=47, cost=0).run(10)
        trace.times = (5, 97, 0)
        found = self.analyze(trace.run(0, 100))
        usual = self.analyze(Recording(kernel=5, host=97, cost=0).run(20))
        self.assertAlmostEqual(found["step_seconds"] / usual["step_seconds"], 1, delta=0.01)

    def test_a_host_that_runs_ahead_does_not_set_the_step(self):
        found = self.analyze(Recording(100, host=57, cost=10, waits=False).run(40, 30, 40, 30))
        self.assertEqual(found["steps"], 140 * N_KERNELS)
        self.assertAlmostEqual(found["step_seconds"], 100e-6, delta=1e-6)

    def test_a_rare_copy_is_spread_over_the_untimed_steps_too(self):
        trace = Recording(kernel=5, host=47, cost=0).run(15, 60, 5)
        for _ in range(2):
            trace.copy(DOWN, 64 * MIB, 12000)
        found = self.analyze(trace.run(10, 60))
        (row,) = (row for row in found["findings"] if row["series"] == "d2h-pageable")
        share = row["step_saving_seconds"] / found["step_seconds"]
        self.assertAlmostEqual(share, row["saving_seconds"] / found["seconds"], delta=0.002)

    def test_a_call_that_is_blocked_far_into_a_gap_hides_no_later_ones(self):
        trace = Recording(kernel=5, host=47, cost=0).run(10)
        trace.event("cuda_runtime", "cudaLaunchKernel", trace.now - 1, 50000, correlation=10**6)
        trace.run(0, 50, 10)
        for event in trace.events:
            if event["name"] == "cudaMemcpyAsync" or event["cat"] == "untimed_memcpy":
                event["args"]["site"] = "a.py:1"
        found = self.analyze(trace)["findings"]
        self.assertEqual([(row["site"], row["copies"]) for row in found], [("a.py:1", 70)])

    def test_bytes_that_may_be_in_flight_are_no_match(self):
        for waits, cause in ((True, "repeated"), (False, "serial")):
            trace = Recording(0, 0, 0)
            for match in ("new", "sampled", "same", *["sampled"] * 7):
                trace.copy(PINNED_UP, 32 * MIB, 620, waits=False)
                trace.events[-1]["args"]["match"] = match
                trace.kernel(500)
                if waits:
                    trace.synchronize()
            self.assertEqual(self.analyze(trace)["findings"][0]["cause"], cause)
            text = " ".join(self.cli("analyze", "t.json", *MADE_UP).split())
            self.assertEqual("If it is the same data each time" in text, not waits)

    def test_half_the_bytes(self):
        trace = Recording(0, 0, 0)
        for _ in range(10):
            trace.copy(PINNED_UP, 32 * MIB, 620)
            trace.kernel(20)
        self.analyze(trace)
        text = " ".join(self.cli("analyze", "t.json", *MADE_UP).split())
        self.assertIn("would save 310 µs a step", text.replace("\N{NO-BREAK SPACE}", " "))


if __name__ == "__main__":
    tap.main()
