"""Sources that an annotated program cannot hold."""

import pytest

from harness import decision_at, vectors_of

pytestmark = pytest.mark.parametrize(
    "level", ["-O0", pytest.param("-O2", marks=pytest.mark.matrix)]
)


@pytest.mark.parametrize("suffix", [".c", ".cc"])
def test_a_thousand_conditions(project, suffix, level):
    conditions = [f"x != {n}" for n in range(1000)]
    project.measure(
        f"a{suffix}",
        f"int outside(int x) {{ return {' && '.join(conditions)}; }}\n"
        "int main(void) { return outside(0) + outside(700) + outside(1000) - 1; }\n",
        flags=[level],
    )
    report = project.report()
    decision = decision_at(report, 1)
    assert [condition["text"] for condition in decision["conditions"]] == conditions
    assert vectors_of(decision) == {"F" + "-" * 999, "T" * 700 + "F" + "-" * 299, "T" * 1000}
    assert report["totals"]["masking"]["covered"] == 1002
    assert report["totals"]["mcc"]["total"] == 1001


def test_a_long_chain_of_selections(project, level):
    """GCC swaps the arms where the first is a constant."""
    chain = "".join(f"x == {n} ? {f'f({n})' if n % 2 else n} :\n" for n in range(400))
    project.measure(
        "a.c",
        f"int f(int n) {{ return n; }} int pick(int x) {{ return {chain} 0; }}\n"
        "int main(void) { return pick(200) - 200; }\n",
        flags=[level],
    )
    shown = [(d["text"], vectors_of(d)) for d in project.report()["decisions"]]
    assert shown == [
        (f"x == {n}", {"F"} if n < 200 else {"T"} if n == 200 else set()) for n in range(400)
    ]


def test_past_the_limit_on_vectors(project, level):
    # Each pair doubles the paths, so there are 2^18 - 1 of them.
    pairs = " && ".join(f"(p[{2 * n}] || p[{2 * n + 1}])" for n in range(17))
    project.write(
        "a.c",
        f"int wide(const char *p) {{ return {pairs}; }}\n"
        "int main(void) { char zeros[34] = {0}; return wide(zeros) > 0; }\n",
    )
    assert "warning" in project.build("a.c", flags=[level]).stderr
    project.run()
    report = project.report()
    assert [(entry["line"], entry["text"]) for entry in report["unmeasured"]] == [(1, pairs)]
    assert [decision["line"] for decision in report["decisions"]] == [2]
    assert report["totals"]["masking"]["total"] == 2 * 34 + 2


def test_past_the_limit_on_nesting(project, level):
    nested = "a && (" * 3000 + "a" + ")" * 3000
    project.write(
        "a.c",
        f"int deep(int a) {{ return {nested}; }}\nint main(void) {{ return deep(0) > 0; }}\n",
    )
    assert "more than 2000 deep" in project.build("a.c", flags=[level]).stderr
    project.run()
    report = project.report()
    assert [(entry["line"], entry["kind"]) for entry in report["unmeasured"]] == [(1, "limit")]
    assert [decision["line"] for decision in report["decisions"]] == [2]


def test_line_directives(project, level):
    """As in gcov, a decision stands where #line says; its text is still what was compiled."""
    project.write("rules.y", "\n" * 40 + "rule: { if ($1 && $2) accept(); }\n")
    project.measure(
        "a.c",
        """
        int rule(int first, int second) {
        #line 41 "rules.y"
          if (first && second > 1) return 1;
        #line 5 "a.c"
          return first < second;
        }
        #line 100
        int main(void) { return rule(1, 0) || rule(0, 0); }
        """,
        flags=[level],
    )
    shown = [
        (d["file"], d["line"], d["text"], vectors_of(d)) for d in project.report()["decisions"]
    ]
    assert shown == [
        ("a.c", 5, "first < second", {"F"}),
        ("a.c", 100, "rule(1, 0) || rule(0, 0)", {"FF"}),
        ("rules.y", 41, "first && second > 1", {"TF", "F-"}),
    ]


def test_a_line_longer_than_gcc_keeps_columns_for(project, level):
    padding = "n++; " * 1200
    project.measure(
        "a.c",
        f"int main(int n, char **v) {{ if (!v) return 1; {padding}return n < 5 || !v; }}\n",
        flags=[level],
    )
    shown = [(d["text"], vectors_of(d)) for d in project.report()["decisions"]]
    assert shown == [("!v", {"T"}), ("n < 5 || !v", {"FT"})]


def row_of_tests(count):
    return "".join(f"if (a > {n} && b) n++; " for n in range(count))


def test_hundreds_of_decisions_on_one_line(project, level):
    text = f"int f(int a, int b) {{ int n = 0;\n{row_of_tests(300)}\nreturn n; }}\n"
    project.measure("a.c", text + "int main(void) { return f(250, 1) - 250; }\n", [level])
    shown = [(d["text"], vectors_of(d)) for d in project.report()["decisions"]]
    assert shown == [(f"a > {n} && b", {"TT" if n < 250 else "F-"}) for n in range(300)]


def test_over_a_thousand_decisions_on_one_line_are_listed(project, level):
    text = f"int f(int a, int b) {{ int n = 0;\n{row_of_tests(1300)}\nreturn n < 0; }}\n"
    project.measure("a.c", text + "int main(void) { return f(100, 1); }\n", [level])
    report = project.report()
    *early, last = report["decisions"]
    # Those in the columns that GCC counts have places of their own.
    assert len(early) > 100
    assert [vectors_of(d) for d in early] == [
        {"TT" if n < 100 else "F-"} for n in range(len(early))
    ]
    assert (last["text"], vectors_of(last)) == ("n < 0", {"F"})
    assert [(entry["text"], entry["kind"]) for entry in report["unmeasured"]] == [
        (f"a > {n} && b", "limit") for n in range(len(early), 1300)
    ]
