"""Runs a script's unittest cases and reports them as TAP, so that Meson shows each one."""

import sys
import unittest


def _cases(suite):
    for item in suite:
        if isinstance(item, unittest.TestSuite):
            yield from _cases(item)
        else:
            yield item


def main(patterns=()):
    """Runs the cases of __main__ whose names hold one of `patterns`, or all, and exits.

    Each case runs alone: there is no setUpClass or setUpModule.
    """
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{pattern}*" for pattern in patterns] or None
    cases = list(_cases(loader.loadTestsFromModule(sys.modules["__main__"])))
    has_failed = not cases

    print(f"1..{len(cases)}", flush=True)
    for number, case in enumerate(cases, 1):
        result = unittest.TestResult()
        case.run(result)
        for test, trace in result.errors + result.failures:
            print(f"{test}\n{trace}", file=sys.stderr, flush=True)

        status = "ok" if result.wasSuccessful() else "not ok"
        name = case.id().removeprefix("__main__.")
        skip = f" # SKIP {result.skipped[0][1]}" if result.skipped and status == "ok" else ""
        print(f"{status} {number} {name}{skip}", flush=True)
        has_failed |= not result.wasSuccessful()
    sys.exit(has_failed)
