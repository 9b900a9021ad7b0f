"""What users stored with an earlier release must open whole. stored/README.md lists the files."""

import shutil

import pytest

from harness import CHECKOUT, decision_at, tally, vectors_of

STORED = CHECKOUT / "testsuite" / "stored" / "format-1"

# From the calls in test_door.
VECTORS = [
    (4, ["badge", "code", "stopped"], {"FF-", "FTT", "T-F"}),
    (6, ["(degrees) >= (20)", "(degrees) < (30)"], {"TT"}),
    (8, ["degrees > 40", "degrees > 50"], {"T-", "FF"}),
    (10, ["failed"], {"T"}),
    (13, ["number < 0"], {"T", "F"}),
    (17, ["list"], {"T"}),
]
# Covered, justified and open outcomes under masking: those lines, then the folded `verbose`.
OUTCOMES = [(5, 0, 1), (2, 0, 2), (3, 1, 0), (1, 0, 1), (2, 0, 0), (1, 1, 0), (0, 2, 0)]


def restore(project, stored, name=None):
    shutil.copy(STORED / stored, project / (name or stored.removesuffix(".bin")))


def with_source(project):
    restore(project, "door.cc")
    restore(project, "justifications.toml", "mcdc-justifications.toml")


def saved_report(project):
    restore(project, "report.json")
    return ["report.json"]


def notes_and_data(project):
    with_source(project)
    restore(project, "door.gcno.bin")
    restore(project, "door.gcda.bin")
    return ["--no-gcov"]


def log_of_a_target(project):
    with_source(project)
    restore(project, "lean.gcno.bin", "door.gcno")
    project.mcdc("import", STORED / "uart.log")
    return []


def justifications_on_a_new_build(project):
    with_source(project)
    project.write("main.cc", "void test_door();\nint main() { test_door(); }\n")
    project.build("door.cc", "main.cc")
    project.run()
    return []


def saved_report_with_a_new_build(project):
    return [".", *saved_report(project), *justifications_on_a_new_build(project)]


@pytest.mark.parametrize(
    "prepare",
    [
        saved_report,
        notes_and_data,
        log_of_a_target,
        justifications_on_a_new_build,
        saved_report_with_a_new_build,
    ],
)
def test_it_opens_whole(project, prepare):
    inputs = prepare(project)
    document = project.explain(*inputs)
    assert [
        (each["line"], [condition["text"] for condition in each["conditions"]], vectors_of(each))
        for each in document["decisions"]
    ] == VECTORS
    assert tally(document) == tuple(map(sum, zip(*OUTCOMES, strict=True)))
    assert [(each["text"], each["kind"]) for each in document["unmeasured"]] == [
        ("verbose && LOGGING", "folded")
    ]
    assert [each["text"] for each in document["excluded"]] == ["level > 2"]
    assert {(each["reason"], each["state"]) for each in document["justifications"]} == {
        ("every caller passes an array.", "applied"),
        ("Above 50 is above 40.", "applied"),
        ("This product has no log.", "applied"),
    }
    assert decision_at(document, 6)["conditions"][0]["macro"]["name"] == "WITHIN"
    assert decision_at(document, 10)["constants"] == ["LOGGING"]

    # Only the stored types and operations tell the solver these.
    assert decision_at(document, 8)["conditions"][1]["impossible"] == ["true"]
    examples = {each["values"]: each["example"] for each in decision_at(document, 6)["suggested"]}
    assert int(examples["F-"]["degrees"]) < 20
    assert int(examples["TF"]["degrees"]) >= 30

    apart = project.report(*inputs, "--instances")["decisions"]
    assert {each["function"]: vectors_of(each) for each in apart if each["line"] == 13} == {
        "is_negative<int>": {"T"},
        "is_negative<double>": {"F"},
    }


def test_a_saved_report_keeps_its_counts_and_test_names(project):
    document = project.report(*saved_report(project))
    (file,) = document["files"]
    hits = {line["line"]: line["hits"] for line in file["lines"]}
    assert [hits[line] for line in (4, 6, 8, 13, 17, 18)] == [3, 1, 2, 2, 1, 0]
    assert [each["tests"] for each in decision_at(document, 4)["vectors"]] == [["REQ-1 door"]] * 3
    assert "return (badge || code) && stopped; }" in project.mcdc("explain", "report.json").stdout


def test_a_saved_report_is_a_baseline_for_a_new_build(project):
    justifications_on_a_new_build(project)
    assert project.report("--baseline", STORED / "report.json")["baseline"]["changes"] == []


def test_joint_slots_keep_their_meaning(project):
    for name in ("row.c", "row.gcno.bin", "row.gcda.bin"):
        shutil.copy(STORED.with_name("format-2") / name, project / name.removesuffix(".bin"))
    decisions = project.report()["decisions"]
    assert {each["line"]: vectors_of(each) for each in decisions} == {4: {"F"}, 5: {"F"}, 6: {"T"}}
