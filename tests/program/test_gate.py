"""`analyze BEFORE AFTER --tolerance`, on made-up loops whose steps are known."""

import json
import sys

import tap
from cli_case import CliCase
from traces import MIB, UP, Trace


class Gate(CliCase):
    def write(self, name, step, steps=20, start_up=0, kernels=1, **members):
        trace = Trace()
        trace.host(1 + start_up)
        for number in range(steps):
            with trace.within(f"ProfilerStep#{number}"):
                began = trace.now
                trace.copy(UP, MIB, 100)
                for _ in range(kernels):
                    trace.kernel(100)
                trace.synchronize()
                trace.host(began + step - trace.now)
        (self.folder / name).write_text(json.dumps(json.loads(trace.text()) | members))

    def gate(self, tolerance, code):
        return self.cli("analyze", "a.json", "b.json", "--tolerance", tolerance, code=code)

    def test_only_a_slower_step_fails(self):
        self.write("a.json", 1000)
        for step, tolerance, code in (
            (1000, "0", 0),
            (500, "0", 0),
            (1040, "5", 0),
            (1060, "5%", 1),
            (1200, "25", 0),
            (1200, "10", 1),
        ):
            with self.subTest(step=step, tolerance=tolerance):
                self.write("b.json", step)
                self.assertIn("A step", self.gate(tolerance, code))
                self.assertIn("Failed" if code else "Passed", self.messages)
        self.assertIn("+20.0%, and the tolerance is 10%", self.messages)
        self.cli("analyze", "a.json", "b.json")

    def test_start_up_and_the_number_of_steps_do_not_count(self):
        self.write("a.json", 1000)
        self.write("b.json", 1000, steps=50, start_up=90000)
        self.gate("1", 0)

    def test_what_cannot_be_compared(self):
        self.write("a.json", 1000, kernels=5)
        self.write("b.json", 1000)
        self.gate("5", 2)
        self.assertIn("far fewer kernels", self.messages)
        self.write("b.json", 1000, kernels=5, distributedInfo={"rank": 1})
        self.gate("5", 2)
        self.assertIn("different ranks", self.messages)
        self.assert_refused(("analyze", "a.json", "--tolerance=5"), "needs two traces")
        for text in ("", "-1", "nan", "five"):
            self.assert_refused(("analyze", "a.json", "b.json", "--tolerance", text), "percentage")


if __name__ == "__main__":
    tap.main(sys.argv[2:])
