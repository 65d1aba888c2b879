"""What is needed of the machine that they are sent to. Usage: test_agent.py AGENT RECORDER"""

import re
import subprocess
import sys
import unittest

import tap
from tools import output_of

AGENT = sys.argv[1]
GLIBC = r"ld-linux.*|lib(c|m|dl|rt|pthread)\.so\.\d"


class Agent(unittest.TestCase):
    def test_they_need_only_glibc_2_28(self):
        for path in sys.argv[1:3]:
            self.assert_portable(path)

    def assert_portable(self, path):
        libraries = re.findall(r"NEEDED.*\[(.*)\]", output_of("readelf", "-dW", path))
        self.assertIn("libpthread.so.0", libraries)
        self.assertEqual([name for name in libraries if not re.fullmatch(GLIBC, name)], [])
        symbols = re.findall(
            r"(\w+)@GLIBC_2\.(\d+)", output_of("readelf", "-W", "--dyn-syms", path)
        )
        self.assertIn("pthread_create", dict(symbols))
        self.assertEqual([name for name, minor in symbols if int(minor) > 28], [])

    def test_it_ends_with_its_input_and_refuses_nonsense(self):
        for text, code in ((b"", 0), (b"hello\n", 2)):
            result = subprocess.run(
                [AGENT], input=text, capture_output=True, check=False, timeout=120
            )
            self.assertEqual(result.returncode, code)
            self.assertIn(b"ready", result.stdout)


if __name__ == "__main__":
    tap.main(sys.argv[3:])
