"""What the tests of the data files share."""

import csv
import io
import os
import re
import shutil
import subprocess
import unittest

# Only there to turn a hang into a failure.
TIMEOUT_SECONDS = 120


def needs(*programs):
    found = all(shutil.which(name) for name in programs)
    return unittest.skipUnless(found, f"needs {' and '.join(programs)}")


def attempt(*command, cwd=None, **environment):
    env = dict(os.environ, LANGUAGE="", LC_ALL="C.UTF-8", **environment)
    options = {"cwd": cwd, "env": env, "timeout": TIMEOUT_SECONDS}
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def output_of(*command, **keywords):
    result = attempt(*command, **keywords)
    if result.returncode != 0:
        raise AssertionError(f"{command} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def commands_of(cli):
    return re.findall(r"^  ([a-z-]+)  +[A-Z]", output_of(cli, "--help"), re.M)


def options_in(help_text):
    lines = re.findall(r"^  (?:(-\w), )?(--[\w-]+)", help_text, re.M)
    return {option for line in lines for option in line if option}


def listed(cli, *experiment):
    return list(csv.DictReader(io.StringIO(output_of(cli, "list", *experiment, "--format=csv"))))
