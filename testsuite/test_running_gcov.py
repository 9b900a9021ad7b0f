"""Finding gcov, and doing without it."""

import os

from harness import GCC15, decision_at, vectors_of
from harness.fake_gcov import fake_gcov
from harness.two_units import (
    EXPECTED,
    assert_complete,
    measured,
)


def test_gcov_is_found_on_the_path_by_its_version(two_units):
    path = f"{GCC15.gcov.parent}:{two_units.toolchain.gcov.parent}:{os.environ['PATH']}"
    assert_complete(two_units.report(env={"GCOV": "", "PATH": path}))
    message = two_units.mcdc("report", env={"GCOV": "", "PATH": GCC15.folder}, status=64).stderr
    assert "needs the gcov of GCC 14" in message
    assert "--no-gcov" in message


def test_a_wrong_or_missing_gcov(two_units):
    message = two_units.mcdc("report", "--gcov", GCC15.gcov, status=64).stderr
    assert "is the gcov of GCC 15" in message
    assert ".gcno needs that of GCC 14" in message
    assert "no program no-such" in two_units.mcdc("report", "--gcov", "no-such", status=64).stderr
    assert "gave no report" in two_units.mcdc("report", "--gcov", "true", status=64).stderr


def test_no_gcov_runs_none_and_has_no_counts(copy):
    document = copy.report("--no-gcov", env={"GCOV": fake_gcov(copy, "touch ran")})
    assert measured(document) == EXPECTED
    assert not (copy / "ran").exists()
    assert {decision["gcov"] for decision in document["decisions"]} == {"absent"}
    assert not any("lines" in each for each in document["files"])


def test_lean_units_have_no_counts_and_need_no_gcov(project):
    text = "int main(int n, char **v) { return n > 1 && v; }"
    project.measure("a.c", text, ["-fplugin-arg-mcdc-lean"])
    document = project.report(env={"GCOV": "no-such"})
    assert vectors_of(decision_at(document, 1)) == {"F-"}
    assert "lines" not in document["files"][0]
