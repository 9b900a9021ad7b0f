"""Whatever part of an object gcov is given, the report has what it says of the whole."""

import json
import os
from collections import Counter
from itertools import zip_longest

import pytest

from harness.fake_gcov import fake_gcov


def test_gcov_is_tied_to_each_decision_of_a_line(each_gcc):
    each_gcc.measure(
        "a.cc",
        """
        volatile int hit;
        int is(int x) { return x; }
        template <class T> void f(T a, T b) { if (a && b) hit = 1; if (b || a) hit = 2; }
        void g(int a, int b) { if (!a && b) hit = 1; } void h(int a, int b) { if (a || b) hit = 2; }
        void calls(int a, int b, int c) { if ((is(a) || is(b)) && is(c)) hit = 1; }
        int main() {
          f(1, 1); f(0L, 1L); g(0, 1); h(0, 0);
          calls(0, 0, 0); calls(0, 1, 1); calls(1, 0, 0);
        }
        """,
    )
    decisions = each_gcc.report()["decisions"]
    credited = [
        ["T" * each["true"] + "F" * each["false"] for each in decision["gcov_conditions"]]
        for decision in decisions
    ]
    assert credited == [["TF", "T"], ["T", ""], ["F", "T"], ["F", "F"], ["TF", "TF", "TF"]]
    assert [decision["gcov"] for decision in decisions] == [*["agrees"] * 4, "overcredits"]
    # gcov is given less for these, and must say the same.
    for place in ("a.cc:3", "a.cc:4", "a.cc:5", "a.cc:3 a.cc:5"):
        explain = ["explain", *place.split()]
        assert each_gcc.mcdc(*explain).stdout == each_gcc.mcdc(*explain, "--json=x.json").stdout
    assert "gcov" in each_gcc.mcdc("explain", "a.cc:5").stdout
    cobertura = ["report", "--cobertura=-"]
    assert each_gcc.mcdc(*cobertura).stdout == each_gcc.mcdc(*cobertura, "--json=x.json").stdout


def counts_by_gcov(project):
    """Each file's lines and functions as gcov gives them for whole objects, with copies summed."""
    counts = {}
    for notes in project.root.glob("*.gcno"):
        output = project.command(project.toolchain.gcov, "-b", "-j", "-t", notes).stdout
        for file in json.loads(output)["files"]:
            lines, calls = counts.setdefault(os.path.normpath(file["file"]), ({}, Counter()))
            for line in file["lines"]:
                own = [line["count"], *(branch["count"] for branch in line["branches"])]
                both = zip_longest(lines.get(line["line_number"], []), own, fillvalue=0)
                lines[line["line_number"]] = [sum(pair) for pair in both]
            calls.update({each["name"]: each["execution_count"] for each in file["functions"]})
    return {name: (lines, dict(calls)) for name, (lines, calls) in counts.items()}


def counts_in(document):
    return {
        file["file"]: (
            {line["line"]: [line["hits"], *line.get("branches", [])] for line in file["lines"]},
            {each["symbol"]: each["calls"] for each in file["functions"]},
        )
        for file in document["files"]
    }


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_a_large_object_in_parts_has_the_counts_that_gcov_gives_the_whole(each_gcc, level):
    """Lines are shared by functions, by template instances, and by code inlined in other files."""
    each_gcc.write(
        "own/own.h",
        """
        __attribute__((always_inline)) inline int clip(int a) { return a > 4 ? 4 : a; }
        __attribute__((always_inline)) inline int only_for_vendor(int a) { return a % 3 ? 1 : a; }
        template <class T> int steps(T n) {
          int k = 0; while (n > 0 && k < 5) { n = n / 2; k++; }
          return k;
        }
        """,
    )
    each_gcc.write(
        "vendor/vendor.h",
        """
        __attribute__((noinline)) int library(int a) { return a > 2 ? only_for_vendor(a) : 0; }
        __attribute__((noinline)) int unrelated(int a) { return a > 7 ? 1 : a; }
        """,
    )
    body = " ".join(f"if (a > {n} && b) b += v[{n}];" for n in range(8))
    functions = "".join(
        f"int f{n}(int a, int b) {{ {body} return {'clip(b)' if n % 9 == 0 else 'b'}; }}"
        f" int g{n}(int a) {{ return a ? steps(({('int', 'long', 'float')[n % 3]})a) : 3; }}\n"
        for n in range(40)
    )
    calls = "".join(f"s += f{n}(n + {n % 9}, {n % 2}) + g{n}(n * {n % 4});" for n in range(35))
    name = f"{'long' * 60}/" * 4 + "a.cc"  # each block repeats it, which makes the notes large
    text = f"""
        #include <set>
        #include "own/own.h"
        #include "vendor/vendor.h"
        volatile int v[8], s;
        {functions}
        int main(int n, char **) {{
          auto less = [](int a, int b) {{ return a != b && clip(a) < b; }};
          std::set<int, decltype(less)> sorted({{n, 5, 3, 9}}, less);
          for (int each : sorted) s = library(each) + unrelated(each);
          {calls}
        }}
    """
    each_gcc.measure(name, text, [level, "-I.", "-Wno-volatile"])
    whole = counts_by_gcov(each_gcc)
    gcov = fake_gcov(each_gcc, 'echo "$@" >>log; exec $real "$@"')
    for jobs, kept in (("-j1", [name, "own/own.h"]), ("-j4", [name]), ("-j4", ["own/own.h"])):
        document = each_gcc.report(jobs, "--gcov", gcov, *(f"--filter={each}" for each in kept))
        assert counts_in(document) == {each: whole[each] for each in kept}
    given = (each_gcc / "log").read_text()
    assert "/1.gcno" in given
    assert "a.gcno" not in given
    if level == "-O0":
        assert "absent" not in {each["gcov"] for each in each_gcc.report(name)["decisions"]}


def test_a_header_that_the_notes_do_not_list_has_its_counts(project):
    project.write("vendor/lib.h", "static int lib(int a) { return a + 1; }\n")
    text = "#include <lib.h>\nint main(int n, char **v) { return lib(n) > 5 && v; }"
    project.measure("a.c", text, ["-isystem", "vendor"])
    for where in ([], ["vendor/lib.h"], ["-f", "vendor"], ["-r", "vendor"]):
        (file,) = (each for each in project.report(*where)["files"] if "lib.h" in each["file"])
        assert [line["hits"] for line in file["lines"]] == [1]
    assert "system header" in project.mcdc("explain", "vendor/lib.h:1", status=64).stderr
