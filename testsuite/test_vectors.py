"""`gcov-mcdc vectors`: suites for expressions that are in no program yet."""

import pytest

from harness import vectors_of
from harness.oracle import CRITERIA
from harness.suites import TESTS, TESTS_OF_ONE_VARIABLE, CoupledDecision, faults_in


@pytest.fixture
def advise(project):
    def advise(text, criterion="masking", *options):
        document = project.json("vectors", text, "--criterion", criterion, *options)
        (decision,) = document["decisions"]
        return decision

    return advise


def field(decision, name):
    return [condition[name] for condition in decision["conditions"]]


def alternating(size):
    """The formula with the most vectors for its size: two million at 30 conditions."""
    text = "v0"
    for index in range(1, size):
        text = f"({text}) {'&&' if index % 2 else '||'} v{index}"
    return text


def test_a_and_b_needs_three_vectors(advise, project):
    assert vectors_of(advise("a && b"), "suggested") == {"F-", "TF", "TT"}
    assert project.mcdc("vectors", "a && b").stdout == (
        "`a && b` needs 3 vectors (masking MC/DC 4/4)\n"
        "    1 | a && b\n"
        "      | A    B\n"
        "               A B\n"
        "    test 1     F -  false    a = 0\n"
        "    test 2     T F  false    a = 1, b = 0\n"
        "    test 3     T T  true     a = 1, b = 1\n"
        "  pair: `a`: TT gives true, F- gives false (unique-cause)\n"
        "  pair: `b`: TT gives true, TF gives false (unique-cause)\n"
    )


@pytest.mark.parametrize(
    ("size", "text"),
    [
        (1, "a"),
        (4, "(a || !b) && !(c && d)"),
        (30, alternating(30)),
        (80, " && ".join(f"(a{index} || b{index})" for index in range(40))),
        (150, " || ".join(f"v{index}" for index in range(150))),
    ],
    ids=lambda value: str(value)[:10],
)
def test_n_independent_conditions_need_one_more_vector(advise, size, text):
    decision = advise(text, "unique-cause")
    assert (len(decision["suggested"]), decision["minimal"]) == (size + 1, True)
    assert [pair["unique_cause"] for pair in decision["pairs"]] == [True] * size


def test_too_many_vectors_to_list_is_said(advise, project):
    decision = advise(alternating(30), "mcc")
    assert (decision["suggested"], decision["minimal"]) == ([], False)
    output = project.mcdc("vectors", alternating(30), "--criterion", "mcc").stdout
    assert "has too many vectors to list (multiple condition coverage 0/2178309)" in output


def test_masking_can_need_fewer(advise):
    # k terms of k conditions: one true vector for each term, and one false for each place in them.
    terms = (" && ".join(f"v{term}_{place}" for place in range(6)) for term in range(6))
    decision = advise(" || ".join(terms))
    assert (len(decision["suggested"]), decision["gain"], decision["minimal"]) == (12, 72, True)


def test_a_repeated_variable_allows_masking_but_not_unique_cause(advise, project):
    text = "(a && b) || (a && c)"
    masking, unique = advise(text), advise(text, "unique-cause")
    assert (masking["gain"], unique["gain"]) == (8, 3)
    assert field(masking, "coupled_with") == [[2], [], [0], []]
    assert field(masking, "impossible") == [[]] * 4
    assert field(unique, "unique_cause_impossible") == [False, False, True, False]
    assert unique["masking_fallback"] == [2]
    assert [pair["unique_cause"] for pair in unique["pairs"]] == [True, True, False, True]
    assert "unique-cause MC/DC is impossible for `a` (C); masking MC/DC is not" in masking["notes"]
    output = project.mcdc("vectors", text, "--criterion", "unique-cause").stdout
    assert "(unique-cause MC/DC 3/4)" in output
    assert "still counts as uncovered" in output


def test_the_table_marks_infeasible_rows(advise, project):
    rows = advise("x >= 2 && x < 4", "mcc")["rows"]
    assert [(row["values"], row["result"], row["infeasible"]) for row in rows] == [
        ("FF", False, True),
        ("FT", False, False),
        ("TF", False, False),
        ("TT", True, False),
    ]
    output = project.mcdc("vectors", "x >= 2 && x < 4", "--criterion", "mcc").stdout
    assert "row 1      F F  false    infeasible\n" in output
    wide = " && ".join(f"v{index}" for index in range(13))
    assert "up to 12 conditions" in project.mcdc("vectors", wide, "--criterion", "mcc").stdout


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a || (a && b)", "`b` is never reached, because `a` (B) cannot be true when `a` (A) is"),
        ("(a && b) || (!a && b)", "`a` cannot affect the result: the decision is just `b`"),
        ("x > 3 && x > 5", "`x > 3` cannot affect the result: `true` in its place"),
        ("x > 3 && x < 2", "the decision is always false"),
        ("x < y || b && x >= y", "`x < y` always has the opposite value to `x >= y`"),
        (
            "k == 1 || k == 2 || k == 3",
            "at most one of `k == 1`, `k == 2` and `k == 3` can be true",
        ),
        ("a < b || a == b", "weakly coupled: `a < b` and `a == b` cannot both be true"),
        ("a < b && b < c && c < a", "`a < b`, `b < c` and `c < a` cannot all be true"),
        ("(f & 6) == 6 && !(f & 2)", "`f & 2` cannot be false when `(f & 6) == 6` is true"),
        ("x * 2 == 7 || b", "no value of its operands makes `x * 2 == 7` true"),
        ("a + b == 10 && b + a - 3 != 7", "the decision is always false"),
        ("a && 1 && b", "`1` is constant, so it was left out"),
        ("(a && 0) || b", "part of `(a && 0) || b` is unmeasured"),
    ],
)
def test_says_what_is_tied_or_idle(project, text, words):
    assert words in project.mcdc("vectors", text).stdout


@pytest.mark.parametrize(
    ("text", "example"),
    [
        ("x + 1 < x", {"x": "2147483647"}),
        ("x < 0 && -x < 0", {"x": "-2147483648"}),
        ("x < 0 && x > 5u", {"x": "-1"}),
        ("x / 2 == 0 && x % 2 == -1", {"x": "-1"}),
        ("x >> 1 == -1 && x != -1", {"x": "-2"}),
        ("s.flags & 0x10 && s.flags & 0x40", {"s.flags": "0x50"}),
        ("1 + 2 * x == 7 && (y | 1 ^ 3 & 2) == 3", {"x": "3", "y": "0"}),
        ("!x == 1 && (a || x) + 1 == 2", {"x": "0", "a": "1"}),
        ("x == 010 && y == 'a' && z < -2147483647", {"x": "8", "y": "97", "z": "-2147483648"}),
    ],
)
def test_computes_as_c_does(advise, text, example):
    assert [v["example"] for v in advise(text)["suggested"] if v["result"]] == [example]


def test_a_division_by_zero_may_give_anything(advise):
    assert field(advise("n == 0 && 10 / n == 3"), "impossible") == [[], []]


def test_a_solver_that_gives_up_proves_nothing(advise):
    decision = advise("x * x == 2", "masking", "--effort", "0")
    assert (field(decision, "impossible"), decision["unknown"]) == ([[]], True)
    assert field(advise("x * x == 2"), "impossible") == [["true"]]
    cut_short = advise("x * y == 7000021 && x % y * y == x * x + 5", "masking", "--effort", "0.02")
    assert cut_short["unknown"]
    assert "unknown: the solver ran out of its budget" in cut_short["notes"][-1]


def test_a_search_that_gives_up_still_gives_a_valid_suite(advise):
    text = " || ".join(f"(v{i} && !v{(i + 3) % 7} && v{(2 * i + 1) % 7})" for i in range(6))
    hurried, exact = advise(text, "unique-cause", "--effort", "0.001"), advise(text, "unique-cause")
    assert (hurried["minimal"], exact["minimal"]) == (False, True)
    assert hurried["gain"] == exact["gain"]
    assert len(hurried["suggested"]) >= len(exact["suggested"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a &&& b", "1:5: expected a name, a number or `(`, not `&`\n  a &&& b\n      ^\n"),
        ("(a || b", "1:8: expected `)` at the end"),
        ("a = 3", "1:3: expected an operator, not `=`"),
        ("a && é", "1:6: expected a name, a number or `(`, not `é`"),
        ("i++ < 3", "1:2: `++` would change a variable"),
        ("x < 1.5", "1:5: `1.5` is not an integer"),
        ("x < 4294967296", "1:5: `4294967296` is not an integer of up to 32 bits"),
        ("1 < 2", "1:1: the expression is constant"),
        ("(" * 300 + "a" + ")" * 300, "1:257: nested deeper than the limit of 256"),
        ("a&&" * 2048 + "a", "1:6145: more conditions than the limit of 2048"),
        ("a+" * 40000 + "a", "longer than the limit of 65536 bytes"),
    ],
    ids=lambda value: value[:12],
)
def test_a_syntax_error_points_at_its_column(project, text, message):
    assert message in project.mcdc("vectors", text, status=1).stderr


def test_reads_a_file_as_people_save_it(project):
    project.write("my rules.txt", b"\xef\xbb\xbfa && b\r\n\r\n# caf\xe9\r\n\tx > 1 || y \r\n")
    decisions = project.json("vectors", "--file", "my rules.txt")["decisions"]
    assert [(d["file"], d["line"], d["text"]) for d in decisions] == [
        ("my rules.txt", 1, "a && b"),
        ("my rules.txt", 4, "x > 1 || y"),
    ]
    project.write("bad.txt", "a\nb ||\n")
    assert "bad.txt:2:5: expected" in project.mcdc("vectors", "--file", "bad.txt", status=64).stderr
    assert "none.txt" in project.mcdc("vectors", "--file", "none.txt", status=64).stderr


def check_with_brute_force(project, decisions, criterion):
    project.write("all.txt", "\n".join(decision.text for decision in decisions))
    found = project.json("vectors", "--file", "all.txt", "--criterion", criterion)["decisions"]
    assert faults_in(found, decisions, criterion) == []


@pytest.mark.parametrize("criterion", CRITERIA)
def test_matches_brute_force(project, random, criterion):
    decisions = [CoupledDecision(random, random.randint(1, 6)) for _ in range(80)]
    check_with_brute_force(project, decisions, criterion)


@pytest.mark.parametrize("criterion", ["masking", "unique-cause"])
def test_the_methods_for_large_decisions_match_brute_force(project, random, criterion):
    decisions = [CoupledDecision(random, 70, TESTS) for _ in range(6)]
    decisions += [CoupledDecision(random, 240, TESTS_OF_ONE_VARIABLE) for _ in range(3)]
    check_with_brute_force(project, decisions, criterion)
