"""The GoogleTest cases in unit/, so that one run counts all tests."""

import pytest

from devtools.paths import installed
from harness import REPORTER, run

UNIT_TESTS = REPORTER.with_name("unit-tests")


def case_names():
    if not UNIT_TESTS.exists():
        yield "*"
        return
    suite = ""
    for line in run([UNIT_TESTS, "--gtest_list_tests"]).stdout.splitlines():
        if line.startswith(" "):
            yield suite + line.split()[0]
        else:
            suite = line.split()[0]


@pytest.mark.parametrize("name", list(case_names()))
def test_unit(name, tmp_path):
    result = run([installed(UNIT_TESTS), f"--gtest_filter={name}"], cwd=tmp_path)
    assert "[  PASSED  ] 1 test." in result.stdout
