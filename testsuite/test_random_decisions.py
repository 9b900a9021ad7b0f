"""Random decisions have the text, vectors and verdicts that an independent oracle gives."""

import pytest

from harness import DEBIAN, VERSIONS, Project, oracle
from harness.random_programs import CXX, RUST, C, D, random_program

DECISIONS_PER_PROGRAM = 60
LEVELS = ["-O0", "-Og", "-O1", "-O2", "-O3", "-Os", "-O2 -flto"]
COMPILERS = [(language, gcc) for language in (C, CXX) for gcc in VERSIONS]
COMPILERS += [(C, DEBIAN), (D, DEBIAN), (RUST, DEBIAN)]
CASES = [
    pytest.param(
        language,
        toolchain,
        level,
        id=f"{language.suffix[1:]}-{toolchain}{level.replace(' ', '')}",
        marks=[] if level == "-O0" else pytest.mark.matrix,
    )
    for language, toolchain in COMPILERS
    for level in LEVELS
]


def expected(placed):
    return {
        "text": placed.decision.text,
        "conditions": [
            (
                condition.text,
                True,
                {
                    "true": oracle.seen_unmasked(placed.ran, index, "T"),
                    "false": oracle.seen_unmasked(placed.ran, index, "F"),
                },
                index in oracle.with_unique_cause_pairs(placed.ran),
            )
            for index, condition in enumerate(placed.decision.conditions)
        ],
        "vectors": sorted((run.values, run.result) for run in placed.ran),
    }


def reported(decision):
    return {
        "text": decision["text"],
        "conditions": [
            (each["text"], each["from_source"], each["masking"], each["unique_cause"])
            for each in decision["conditions"]
        ],
        "vectors": sorted((vector["values"], vector["result"]) for vector in decision["vectors"]),
    }


@pytest.mark.parametrize("language, toolchain, level", CASES)
def test_report_equals_oracle(language, toolchain, level, tmp_path, random):
    source, decisions = random_program(language, random, DECISIONS_PER_PROGRAM)
    project = Project(tmp_path, toolchain)
    project.measure(f"random{language.suffix}", source, flags=level.split())
    report = project.report()

    lines = source.splitlines()
    unmeasured = [
        f"{e['text']}: {e['reason']}\n{lines[e['line'] - 1]}" for e in report["unmeasured"]
    ]
    assert not unmeasured, "\n".join(unmeasured)
    for placed in decisions:
        on_line = [each for each in report["decisions"] if each["line"] == placed.line]
        assert list(map(reported, on_line)) == [expected(placed)], placed.code
    assert len(report["decisions"]) == len(decisions)

    scores = [oracle.scores(p.decision.tree, p.decision.size, p.ran) for p in decisions]
    for criterion in oracle.CRITERIA:
        covered, total = map(sum, zip(*(score[criterion] for score in scores), strict=True))
        totals = report["totals"][criterion]
        assert (totals["covered"], totals["total"]) == (covered, total), criterion


@pytest.mark.no_reporter
def test_oracle_on_a_known_decision():
    """(a || b) && c: only T-T would show a when true, and give it a pair."""
    a, b, c = map(oracle.Leaf, range(3))
    tree = oracle.Binary("&&", oracle.Binary("||", a, b), c)
    rows = [(False, False, False), (False, True, True), (True, False, False)]
    assert oracle.scores(tree, 3, {oracle.evaluate(tree, row) for row in rows}) == {
        "decision": (2, 2),
        "condition": (6, 6),
        "masking": (5, 6),
        "unique-cause": (1, 3),
        "mcc": (3, 5),
    }
