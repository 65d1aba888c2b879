"""Reads the code that `analyze` advises. tests/benchmarks/remedies.py runs it on a GPU."""

import re
import subprocess
import sys
from pathlib import Path

import tap
from cli_case import CliCase
from made_up_runs import MADE_UP
from traces import DOWN, PINNED_DOWN, UP, Trace, training

EXAMPLES = Path(__file__).resolve().parents[2] / "data/remedies"
sys.path.insert(0, str(EXAMPLES))

from extract import read_remedies  # noqa: E402

# A kernel's name gives the library away.
KERNELS = {
    "cuda": "k",
    "numba": "cudapy",
    "cupy": "cupy_k",
    "jax": "xla::k",
    "pytorch": "at::native",
}


def pieces(kind):
    trace = Trace()
    trace.kernel(1)
    for _ in range(100):
        trace.copy(kind, 64, 5)
    return trace


def waits(kind):
    trace = Trace()
    for _ in range(10):
        trace.kernel(2600)
        trace.copy(kind, 4, 2)
        trace.host(2000)
    return trace


TRACES = {
    "pageable_h2d": lambda: training(UP),
    "pageable_d2h": lambda: training(DOWN),
    "small_h2d": lambda: pieces(UP),
    "small_d2h": lambda: pieces(DOWN),
    "small_d2d": lambda: pieces("DtoD (Device -> Device)"),
    "waiting_h2d": lambda: waits(UP),
    "waiting_d2h": lambda: waits(PINNED_DOWN),
}
CASES = {*TRACES, "repeated", "round_trip", "allocation", "serial", "staging"}
WITHOUT_CODE = {
    "cuda": {"small_d2d"},
    "numba": {"small_d2d"},
    "jax": {"pageable_h2d", "pageable_d2h", "allocation", "serial"},
}
CODE = {library: read_remedies(next(EXAMPLES.glob(f"with_{library}.*"))) for library in KERNELS}


def statements(*texts):
    lines = (line.strip() for text in texts for line in text.splitlines())
    return [line for line in lines if line and not line.startswith(("#", "//"))]


class Reading(CliCase):
    def test_each_library_has_its_causes(self):
        for library, remedies in CODE.items():
            self.assertEqual(set(remedies), CASES - WITHOUT_CODE.get(library, set()), library)

    def test_the_report_prints_the_examples(self):
        for library, kernel in KERNELS.items():
            for case, make in TRACES.items():
                with self.subTest(library=library, case=case):
                    (self.folder / "t.json").write_text(make().text().replace("multiply", kernel))
                    text = self.cli("analyze", "t.json", *MADE_UP)
                    shown = "\n".join(re.findall("^    (.*)", text, re.M))
                    parts = CODE[library].get(case, {}).values()
                    self.assertEqual(statements(shown), statements(*parts))
                    for part in parts:
                        self.assertIn(part, shown)
                    (row,) = self.rows("analyze", "t.json", *MADE_UP)
                    for line in statements(*parts):
                        self.assertIn(line, row["remedy"])
                    self.assertNotIn("\n", row["remedy"])

    def test_it_allocates_once_keeps_the_type_and_waits(self):
        for library, remedies in CODE.items():
            for case, parts in remedies.items():
                with self.subTest(library=library, case=case):
                    once = parts.get("once", "")
                    loop = "\n".join(
                        statements(*(parts.get(part, "") for part in ("each", "step", "later")))
                    )
                    self.assertNotRegex(
                        loop, "(?i)malloc|free|_pinned|pinned_|pin_memory=|device_array"
                    )
                    for line in re.findall(r".*(?:empty|_pinned|_array)\(.*", once):
                        self.assertRegex(line, r"\b[xy]\.dtype")
                        self.assertRegex(loop, r"\b[xy]\.shape|\[:rows\]")
                    if re.search("Async.*Host|blocking|stream=", loop):
                        self.assertRegex(loop, "(?i)synchronize")

    def test_wrong_marks_stop_the_build(self):
        example = self.folder / "with_jax.py"
        for text in ("# [a each]\nx\n", "# [a]\nx\n# [end]\n", "# [a each]\nx\n# [end]\n" * 2):
            example.write_text(text)
            command = [sys.executable, EXAMPLES / "extract.py", example]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            self.assertEqual(done.returncode, 1, text)
            self.assertRegex(done.stderr, "with_jax.py: .* must ")

    def test_what_pytorch_does_by_itself(self):
        (self.folder / "t.json").write_text(training().text().replace("multiply", "at::native"))
        text = " ".join(self.cli("analyze", "t.json", *MADE_UP).split())
        self.assertIn("pin_memory=True instead, with num_workers above 0", text)
        self.assertNotIn("do not pin for each", text)


if __name__ == "__main__":
    tap.main()
