"""What `gcov-mcdc explain` prints."""

import html
import re

import pytest

from harness import decision_at, vectors_of

DOOR = """
#define IS_VOWEL(c) ((c) == 'a' || (c) == 'e')
volatile int hit;
int is(int x) { hit++; return x; }
void may_open(int a, int b, int c) {
  if ((is(a) || is(b)) && is(c)) hit++;
}
void skipped(int a, int b) { if (a && b) hit++; }
void unused(int x) { if (x > 3) hit++; }
void covered(int a, int b) { if (a || b) hit++; }
void repeated(int a, int b) { if (a || (a && b)) hit++; }
void idle(int a, int b) { if ((a && b) || (!a && b)) hit++; }
void macro(const char *p) { if (p && 1 && IS_VOWEL(*p)) hit++; }
void folded(int a) { if (a && 0) hit++; }
void spread(int a, int b) {
\tif (/* 門 */ a ==
\t    1 || b > 2) hit++;
}
int main(void) {
  may_open(0, 0, 0); may_open(0, 1, 1); may_open(1, 0, 0);
  skipped(0, 0);
  covered(0, 0); covered(0, 1); covered(1, 0);
  repeated(0, 0); repeated(1, 0);
  idle(0, 0); idle(0, 1); idle(1, 0); idle(1, 1);
  macro(0);
}
"""


@pytest.fixture(scope="module")
def door(module_project):
    module_project.measure("door.c", DOOR)
    return module_project


def explained(project, *arguments):
    return project.mcdc("explain", *arguments).stdout


def test_a_masked_outcome_that_gcov_credits(door):
    assert explained(door, "door.c:5").startswith(
        "door.c:5:8: `is(a)` was never shown to matter when true (masking MC/DC 5/6)\n"
        "    5 |   if ((is(a) || is(b)) && is(c)) hit++;\n"
        "      |        ^~~~A    ~~~~B     ~~~~C\n"
        "               A B C\n"
        "    ran        F F -  false\n"
        "    ran        F T T  true\n"
        "    ran        T - F  false    C = false masked A\n"
        "    add        T - T  true\n"
        "   gap: `is(a)` when true: it was true, but always masked by `is(c)` being false\n"
        "        gcov counts this outcome as covered (its condition 0, true); "
        "no vector that ran supports that\n"
    )
    assert "help: add a test where `is(a)` is true and `is(c)` is true\n" in explained(door)


def test_names_the_cause_of_each_gap(door):
    document = door.explain()

    def causes(line):
        return [
            (g["condition"], g["value"], g["cause"]) for g in decision_at(document, line)["gaps"]
        ]

    assert causes(5) == [(0, True, "masked")]
    assert causes(7) == [
        (0, True, "never-had-value"),
        (1, False, "short-circuited"),
        (1, True, "short-circuited"),
    ]
    assert causes(8) == [(0, False, "never-ran"), (0, True, "never-ran")]
    assert causes(9) == []
    assert "`b`: it was always short-circuited by `a` being false" in explained(door, "door.c:7")


def test_quotes_gcov_word_for_word(door):
    listing = door.command(
        door.toolchain.gcov, "--conditions", "--stdout", "program-door.gcda"
    ).stdout
    after_line = listing.partition("void skipped")[2].partition("void unused")[0]
    theirs = [" ".join(line.split()) for line in after_line.splitlines() if "not covered" in line]
    assert len(theirs) == 2
    assert re.findall(r'gcov says "(.*)"', explained(door, "door.c:7")) == theirs


def test_a_covered_decision_shows_its_pairs_only_when_asked(door):
    assert "door.c:9:" not in explained(door)
    output = explained(door, "door.c:9")
    assert "`a || b` is covered (masking MC/DC 4/4)" in output
    assert "pair: `a`: T- gives true, FF gives false (unique-cause)" in output
    assert "pair: `b`: FT gives true, FF gives false (unique-cause)" in output
    assert "door.c:9:" in explained(door, "--all")


@pytest.mark.parametrize(
    "words",
    [
        "impossible: `b` is never reached",
        "`(a && b) || (!a && b)` is covered (masking MC/DC 8/8)",
        "warning: testing `a` cannot affect the result: the decision is just `b`",
        "note: B is `(*p) == 'a'`, from macro IS_VOWEL (door.c:1)",
        "p != NULL, *p = 'e'",
        "note: `1` is constant, so it was left out",
        "door.c:13:26: `a && 0` is unmeasured (masking MC/DC 0/2)",
        "code before a decision may still rule one out",
    ],
)
def test_says_once(door, words):
    assert explained(door).count(words) == 1


def test_marks_line_up_through_tabs_wide_characters_and_lines(door):
    assert (
        "   15 |         if (/* 門 */ a ==\n"
        "      |                      ^~~A\n"
        "   16 |             1 || b > 2) hit++;\n"
        "      |             ~    ^~~~B\n"
    ) in explained(door, "door.c:15")


def test_a_long_line_is_cut_around_its_decision(project):
    before, after = "/* é */ " * 50 + "return ", "; " + "/* ü */ " * 50 + "}"
    project.measure("a.c", f"int main(int a, char **b) {{ {before}a > 1 && b{after}\n")
    assert explained(project).splitlines()[1:3] == [
        f"    1 | ...{before[-160:]}a > 1 && b{after[:160]}...",
        f"      |    {' ' * 160}^~~~A    B",
    ]


@pytest.mark.parametrize(
    ("criterion", "headline", "added"),
    [
        ("decision", "`a && b` was never true", {"TT"}),
        ("condition", "`a` and `b` did not take both values", {"TF", "TT"}),
        ("unique-cause", "`a` and `b` have no unique-cause pairs", {"TF", "TT"}),
        ("mcc", "2 vectors of `a && b` never ran", {"TF", "TT"}),
    ],
)
def test_follows_the_criterion(door, criterion, headline, added):
    assert headline in explained(door, "door.c:7", "--criterion", criterion)
    assert vectors_of(decision_at(door.explain("--criterion", criterion), 7), "suggested") == added


def test_ranks_by_outcomes_gained_per_test(door):
    rows = re.findall(r"^ +([\d.]+) +(\d+) +(\d+) +door.c:(\d+)", explained(door, "--rank"), re.M)
    assert rows == [
        ("1.7", "5", "3", "12"),
        ("1.5", "3", "2", "7"),
        ("1.3", "4", "3", "15"),
        ("1.0", "2", "2", "8"),
        ("1.0", "1", "1", "5"),
    ]


def test_colours_only_a_terminal_unless_told(door):
    plain, coloured = explained(door), explained(door, "--color", "always")
    assert "\x1b" not in plain
    assert coloured != plain
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured) == plain


def test_a_saved_report_explains_as_its_data_did(door, project):
    door.mcdc("report", "--json", project / "saved.json")
    assert explained(project, "saved.json") == explained(door)


def test_graphviz_reads_the_graph(project):
    text = r"""s[0] == '\\' && strcmp(s, "&lt;\"") == 0"""
    project.measure(
        "a.c", f'#include <string.h>\nint main() {{ const char *s = "x"; return {text}; }}\n'
    )
    project.mcdc("explain", "--graph", "a.dot")
    drawn = project.command("dot", "-Tsvg", "a.dot").stdout
    labels = [html.unescape(label) for label in re.findall(r">([^<]*)</text>", drawn)]
    assert {r"A: s[0] == '\\'", r'B: strcmp(s, "&lt;\"") == 0', "ran 1: F- false"} <= set(labels)
    edges = sorted(label for label in labels if label[:2] in ("T:", "F:"))
    assert edges == ["F: ran in 1", "F: to add", "T: to add", "T: to add"]


def justified(door, project, reason, *places):
    """The file that `explain --justify` prints, with its reasons filled in."""
    entries = explained(door, "--justify", *places)
    return project.write("why.toml", entries.replace('reason = ""', f'reason = "{reason}"'))


def test_pasted_justifications_close_the_gaps(door, project):
    path = justified(door, project, "see review 7", "door.c:10", "door.c:13")
    assert path.read_text().count('kind = "impossible"') == 3
    output = explained(door, "door.c:10", "door.c:13", "--justifications", path)
    assert "justified (impossible): see review 7" in output
    assert "justified (by-analysis): see review 7" in output
    assert "5 justified, 0 open" in output


def test_suggests_nothing_for_what_is_justified(door, project):
    path = justified(door, project, "defensive", "door.c:5")
    assert decision_at(door.explain("--justifications", path), 5)["suggested"] == []


def test_says_when_a_unit_was_measured_as_optimised(project):
    flags = ["-O2", "-fplugin-arg-mcdc-as-optimised"]
    project.measure("a.c", "int main(int n, char **v) { return n > 1 && v[1][0]; }", flags=flags)
    assert "  note: measured as optimised: " in explained(project, "a.c:1")
