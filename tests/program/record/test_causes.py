"""What the recorder notices of a program's data, frames and ranges, and the causes that follow."""

import sys

import tap
from cli_case import read_json
from made_up_runs import MADE_UP
from record_case import CUPTI, RecordCase

HEAD = """import ctypes, sys, threading, time
sys.path.insert(0, "site-packages")
cuda = ctypes.CDLL(sys.argv[1], ctypes.RTLD_GLOBAL)
N = 8 << 20
device = ctypes.byref(ctypes.c_char.in_dll(cuda, "fake_device"))
pinned = (ctypes.c_char * N).in_dll(cuda, "fake_pinned")
data = ctypes.create_string_buffer(b"secret bytes " * 99, N)
copy, launch = cuda.fake_memcpy, cuda.fake_launch
for step in range(1, 21):
"""
FIRST_LINE = HEAD.count("\n") + 1

LIBRARY = """import ctypes, time
def upload(cuda, device, pinned, data):
    cuda.fake_ask(data)
    time.sleep(0.004)
    ctypes.memmove(pinned, data, 64)
    cuda.fake_memcpy_on_thread(device, pinned, len(data))
def download(cuda, pinned, device):
    cuda.fake_memcpy_on_thread(pinned, device, 4)
"""

NVTX = """import ctypes, os
Function = ctypes.c_void_p
slots = (Function * 16)()
table = (Function * 16)(*(ctypes.addressof(slots) + 8 * i for i in range(16)))
to = ctypes.POINTER
@ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int, to(Function), to(ctypes.c_uint))
def get_functions(module, found, count):
    found[0], count[0] = ctypes.addressof(table), 16
    return module == 1
callbacks = (Function * 2)(16, ctypes.cast(get_functions, Function))
find = ctypes.CFUNCTYPE(Function, ctypes.c_uint32)(lambda _: ctypes.addressof(callbacks))
ctypes.CDLL(os.environ["NVTX_INJECTION64_PATH"]).InitializeInjectionNvtx2(find)
push = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_char_p)(slots[9])
pop = ctypes.CFUNCTYPE(ctypes.c_int)(slots[11])
"""


class Causes(RecordCase):
    def setUp(self):
        super().setUp()
        self.need_python()

    def loop(self, *lines):
        """Records those lines as a step, and returns the first finding."""
        self.write("a.py", HEAD + "".join(f"    {line}\n" for line in lines))
        self.record(sys.executable, "a.py", CUPTI)
        self.events = read_json(self.read("t.json"))["traceEvents"]
        return next(iter(self.rows("analyze", "t.json", *MADE_UP)), None)

    def arguments(self, name):
        return [event["args"][name] for event in self.events if name in event["args"]]

    def test_the_same_bytes(self):
        first = self.loop("copy(device, data, N)", "launch()")
        self.assertEqual(first["cause"], "repeated")
        self.assertIn("Keeping it takes 8 MiB", self.report)
        self.assertEqual(self.arguments("match")[:3], ["new", "sampled", "same"])
        self.assertNotIn("secret", self.read("t.json"))
        known = "correlation process device stream bytes overhead name site file source match"
        self.assertEqual(
            {key for event in self.events for key in event["args"]}, set(known.split())
        )

    def test_code_only_where_one_copy_can_stand_for_all(self):
        self.assertIn("Before the loop", self.loop("copy(device, data, N)", "launch()")["remedy"])
        for value, words in (("step % 3", "take turns"), ("step // 4", "only when it has changed")):
            first = self.loop(f"data[0] = {value}", "copy(device, data, N)", "launch()")
            self.assertEqual(first["cause"], "repeated")
            self.assertIn(words, first["remedy"])
            self.assertNotIn("`", first["remedy"])

    def test_no_code_for_a_line_that_also_sends_new_data(self):
        first = self.loop("copy(device, data, N); cuda.fake_copy(1024)", "launch()")
        self.assertEqual(first["cause"], "repeated")
        self.assertNotIn("`", first["remedy"])
        self.assertIn("The copy of 8 MiB is repeated, and others of this site are not", self.report)

    def test_one_byte_that_no_sample_holds(self):
        for place in (1000, 5000001, (8 << 20) - 33):
            first = self.loop(f"data[{place}] = step", "copy(device, data, N)", "launch()")
            self.assertIn("changed", self.arguments("match"))
            self.assertEqual(first["cause"], "pageable")
            self.assertNotIn("same data", self.report)

    def test_a_library_that_offloads(self):
        self.write(
            "site-packages/accelerate/hooks.py", "def pre_forward(copy, *a):\n    copy(*a)\n"
        )
        first = self.loop(
            "import accelerate.hooks as h; h.pre_forward(copy, device, data, N)", "launch()"
        )
        self.assertEqual(first["cause"], "pageable")
        self.assertIn("on purpose", first["remedy"])
        self.assertEqual(set(self.arguments("library")), {"accelerate/hooks.py: pre_forward()"})

    def test_state_that_goes_back_unchanged_is_told_from_a_pipeline(self):
        state = ("copy(device, data, N)", "launch()", "data[0] = step", "copy(data, device, N)")
        self.assertEqual(self.loop(*state)["cause"], "round-trip")
        self.assertEqual(self.loop("data[1000] = step", *state)["cause"], "pageable")
        self.assertNotIn("round-trip", self.report)

    def test_allocations(self):
        first = self.loop(
            "cuda.fake_allocate()", "cuda.fake_copy(4)", "launch()", "cuda.fake_free()"
        )
        self.assertEqual((first["cause"], first["site"]), ("allocation", f"a.py:{FIRST_LINE}"))
        self.loop("cuda.fake_allocate()", "cuda.fake_copy(4)", "launch()")
        self.assertNotIn("Allocate once", self.report)

    def test_a_library_that_stages_and_copies_on_its_own_threads(self):
        self.write("site-packages/jax/_src/array.py", LIBRARY)
        first = self.loop(
            "from jax._src import array; data[0] = step",
            "array.upload(cuda, device, pinned, data)",
            "launch()",
            "array.download(cuda, pinned, device)",
        )
        self.assertEqual((first["cause"], first["is_upper_bound"]), ("staging", "true"))
        self.assertGreater(min(self.arguments("staged")), 4000)
        self.assertEqual(
            self.found(),
            [(f"a.py:{FIRST_LINE + 1}", 20, 160 << 20), (f"a.py:{FIRST_LINE + 3}", 20, 80)],
        )
        self.assertEqual(len(self.arguments("awaited")), 20)

    def test_whose_line(self):
        for name, site in (
            ("/tmp/torchinductor_me/ab/kernel.py", f"a.py:{FIRST_LINE}"),
            (f"/cache/a2/c{'x' * 51}.py", f"a.py:{FIRST_LINE}"),
            ("<string>", f"a.py:{FIRST_LINE}"),
            ("<eval_with_key>.3", f"a.py:{FIRST_LINE}"),
            ("/usr/lib64/python3.9/queue.py", f"a.py:{FIRST_LINE}"),
            ("<ipython-input-3-abc>", "<ipython-input-3-abc>:1"),
            ("/tmp/ipykernel_7/123.py", "123.py:1"),
            ("lightning_fit.py", "lightning_fit.py:1"),
        ):
            first = self.loop(f"exec(compile('cuda.fake_copy(N)', {name!r}, 'exec'))", "launch()")
            self.assertEqual(first["site"], site)
            self.assertNotIn("torchinductor", self.read("t.json"))

    def test_callers_and_a_library_without_a_known_setting(self):
        self.write("site-packages/torch/tensor.py", "def to(cuda, n):\n    cuda.fake_copy(n)\n")
        self.write(
            "site-packages/fancy/__init__.py",
            "import torch.tensor\ndef fit(*a):\n    torch.tensor.to(*a)\n",
        )
        self.write("model.py", "import fancy\ndef run(*a):\n    fancy.fit(*a)\n")
        first = self.loop("import model; model.run(cuda, N)", "launch()")
        self.assertEqual(
            (first["site"], first["remedy"]), ("model.py:3", "Pin it once and reuse it.")
        )
        self.assertIn(
            "in a library, in fancy/__init__.py: fit() → torch/tensor.py: to(), so", self.report
        )
        self.assertIn(f"The line is called from a.py:{FIRST_LINE}.", self.report)

    def test_events_between_streams(self):
        self.loop("launch()", "cuda.fake_join_streams(7, 9)")
        self.assertEqual(self.arguments("wait_on_stream"), [7] * 20)

    def test_ranges_are_kept_without_numbers_and_secrets(self):
        self.write("site-packages/nvtx.py", NVTX)
        self.loop(
            "import nvtx; launch()",
            "nvtx.push(b'load %d token=hunter2' % step); time.sleep(0.005); nvtx.pop(); nvtx.pop()",
        )
        names = [event["name"] for event in self.events if event.get("cat") == "user_annotation"]
        self.assertEqual(names, ["load # token=…"] * 20)
        self.assertIn("mostly in “load # token=…”", self.report)


if __name__ == "__main__":
    tap.main(sys.argv[4:])
