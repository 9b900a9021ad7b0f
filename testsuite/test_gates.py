"""--fail-under, --baseline, and tests run under their names."""

import json

import pytest

from harness import decision_at
from harness.door import CALLS, DOOR, MARKUP, measure_door, toml_entry


@pytest.mark.parametrize(
    ("criterion", "threshold", "status"),
    [
        ("masking", "58.3", 0),
        ("masking", "58.3333333333333333", 0),
        ("masking", "58.3333333333333334", 8),
        ("masking", "59%", 8),
        ("condition", "66.6", 0),
        ("condition", "66.67", 8),
        ("decision", "50", 0),
        ("masking", "100.1", 1),
        ("masking", "nan", 1),
        ("masking", "58,3", 1),
    ],
)
def test_the_threshold_is_exact(door, criterion, threshold, status):
    result = door.mcdc("report", "--criterion", criterion, "--fail-under", threshold, status=None)
    assert result.returncode == status


def test_the_gate_counts_justified_and_still_writes_reports(door):
    door.write("given.toml", toml_entry(door, "unused", 10))
    door.mcdc("report", "--justifications", "given.toml", "--fail-under", "75")
    result = door.mcdc("report", "--fail-under", "75", "--lcov", "out.info", status=8)
    assert "below 75%" in result.stderr
    assert (door / "out.info").exists()


def test_nothing_to_cover_is_not_100_percent(door):
    result = door.mcdc("report", "-f", "main.c", "--fail-under", "100", status=8)
    assert "no outcomes to cover" in result.stderr


def changes(project, status):
    report = project.report("--baseline", "old.json", "--fail-on-new-gaps", status=status)
    return [(one["kind"], one["line"], one["units"]) for one in report["baseline"]["changes"]]


def test_the_baseline_shows_changes_across_moved_lines(project):
    measure_door(project)
    project.mcdc("report", "--json", "old.json")

    moved = "\n\n" + DOOR.replace("unused", "renamed").replace("(a || b)", "( a||b )")
    measure_door(project, moved, CALLS + "in_range(0);")
    assert changes(project, status=0) == [("gained", 9, 1)]

    # One outcome is gained and another lost, so the decision's score stays 5 of 6.
    measure_door(project, moved, CALLS.replace("may_open(0, 1, 1)", "may_open(1, 0, 1)"))
    assert changes(project, status=8) == [("lost", 4, 1), ("gained", 4, 1)]
    table = project.mcdc("report", "--baseline", "old.json").stdout
    assert "src/door.c:4:7: 1 lost in `" in table
    sarif = json.loads(project.mcdc("report", "--baseline", "old.json", "--sarif", "-").stdout)
    states = [result["baselineState"] for result in sarif["runs"][0]["results"]]
    assert states == ["new"] + ["unchanged"] * 4

    measure_door(project, DOOR.replace("x < 4", "x < 5").replace("if (p)", "if (p) p = 0;\nif (p)"))
    assert changes(project, status=8) == [("new", 7, 2), ("new", 11, 2), ("removed", 7, 2)]


def test_a_bad_baseline_is_an_error(door):
    assert "--baseline" in door.mcdc("report", "--fail-on-new-gaps", status=1).stderr
    door.write("broken.json", "{")
    for name in ("missing.json", "broken.json", "src"):
        assert name in door.mcdc("report", "--baseline", name, status=64).stderr


def test_vectors_carry_the_names_of_the_tests_that_ran_them(project):
    project.write("a.c", "int main(int n, char **v) {\n  return n > 1 && *v[1] == 'x';\n}\n")
    project.build("a.c")
    project.mcdc("run", "no/argument", "--", "./program")
    project.mcdc("run", "no argument", "--", "./program")
    project.mcdc("run", MARKUP, "--", "./program", "x", status=1)
    project.run("y")
    vectors = decision_at(project.report(), 2)["vectors"]
    assert {vector["values"]: vector.get("tests", []) for vector in vectors} == {
        "F-": ["no argument", "no/argument"],
        "TF": [],
        "TT": [MARKUP],
    }


def test_run_says_when_a_test_leaves_no_data(project):
    assert "left no coverage data" in project.mcdc("run", "t", "--", "true").stderr
    assert "./absent" in project.mcdc("run", "t", "--", "./absent", status=127).stderr
    assert "one name" in project.mcdc("run", "true", status=1).stderr
    assert "one line" in project.mcdc("run", "a\nb", "--", "true", status=1).stderr
