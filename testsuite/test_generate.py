"""`gcov-mcdc generate` as a command: its options, its files and its messages."""

import json
import re

import pytest

from harness import Project, debian13_tool
from harness.firmware import ARM, POWERPC
from harness.generated import generate, outcomes

VALVE = """
    struct limits { int low, high; };
    static int is_odd(int n) { return n % 2 != 0; }

    int valve(const struct limits *limits, int level, int manual) {
      if (manual || (level >= limits->low && level < limits->high))
        return is_odd(level);
      return -1;
    }
"""


@pytest.fixture
def valve(project):
    project.write("valve.c", VALVE)
    return project


def refusal(project, *options, status=1, function="valve"):
    command = ["generate", "valve.c", "--function", function, "--output", "out.c", *options]
    toolchain = project.toolchain
    result = project.mcdc(*command, "--", toolchain.gcc, *toolchain.coverage_flags, status=status)
    assert not (project / "out.c").exists()
    return result.stderr


def test_tests_are_unassessed_until_results_are_added(each_gcc):
    each_gcc.write("valve.c", VALVE)
    generated = generate(each_gcc, "valve.c", "valve")
    assert generated.summary["tests"] == 4
    assert generated.text.count("EXPECTED RESULTS") == 4
    assert "valve.c:5: `level < limits->high` false, unmasked" in generated.text
    assert not outcomes(generated.measure(["-Wall", "-Wextra", "-Werror"]), covered=False)
    printed = each_gcc.run().stdout
    assert printed.count(": unassessed") == 4
    assert "passed" not in printed

    each_gcc.write(
        "tests.c", generated.text.replace("return MCDC_UNASSESSED", "return MCDC_FAILED", 1)
    )
    each_gcc.build("tests.c", output="assessed")
    assert "test_1: FAILED" in each_gcc.run(program="assessed", status=1).stdout


@pytest.mark.parametrize(
    ("criterion", "tests", "kinds"),
    [
        ("decision", 2, ["decision"]),
        ("condition", 3, ["decision", "condition"]),
        ("unique-cause", 4, ["decision", "condition", "masking", "unique-cause"]),
        ("mcc", 7, ["decision", "condition", "masking", "unique-cause", "mcc"]),
    ],
)
def test_each_criterion_comes_with_the_weaker_ones(project, criterion, tests, kinds):
    project.write("a.c", "int f(int a, int b, int c) { return (a && b) || c; }")
    if criterion == "mcc":
        project.write("a.c", "int f(int a, int b, int c, int d) { return (a || b) && (c || d); }")
    generated = generate(project, "a.c", "f", "--criterion", criterion)
    assert generated.summary["tests"] == tests
    objectives = generated.summary["objectives"]
    assert {each["kind"] for each in objectives} == {*kinds, "entry", "exit"}
    assert {each["status"] for each in objectives} == {"satisfied"}
    generated.measure()
    totals = project.report("--no-gcov", "a.c")["totals"]
    assert all(totals[kind]["covered"] == totals[kind]["total"] for kind in kinds)


def test_every_return_is_an_exit(project):
    project.write(
        "a.c",
        """
        void f(int *out, int key) {
          switch (key) {
            case 4: return;
            case 9: *out = 1; return;
          }
        }
        """,
    )
    generated = generate(project, "a.c", "f")
    assert [each["line"] for each in generated.objectives("exit", "satisfied")] == [3, 4, 6]


def values_given_to(name, text):
    return {float(value) for value in re.findall(rf" {name} = ([-\d.e]+)f?;", text)}


@pytest.mark.parametrize(
    ("type_", "test", "values"),
    [
        ("int", "x >= 3", {2, 3, 4}),
        ("int", "10 <= x", {9, 10, 11}),
        ("int", "x == -7", {-8, -7, -6}),
        ("unsigned char", "x < 1", {0, 1, 2}),
        ("unsigned", "x > 0", {0, 1}),
    ],
)
def test_boundaries_are_those_of_the_written_comparison(project, type_, test, values):
    project.write("a.c", f"int f({type_} x) {{ if ({test}) return 1; return 0; }}")
    generated = generate(project, "a.c", "f", "--boundary")
    assert values_given_to("x", generated.text) == values
    assert len(generated.objectives("boundary", "satisfied")) == len(values)
    assert len(generated.objectives("boundary", "unreachable")) == 3 - len(values)


@pytest.mark.parametrize(
    ("test", "below"),
    [
        ("x <= static_cast<int>(LIMIT)", 4),
        ("x < std::numeric_limits<signed char>::max()", 126),
        ("static_cast<long>(x) >= LIMIT", 4),
        ("x < LIMIT * 2", 9),
        ("x < ((unsigned char)(1 << 3))", 7),
        ("IS_LOW(x)", 4),
    ],
)
def test_boundaries_beside_templates_and_named_constants(project, test, below):
    names = "#include <limits>\n#define LIMIT 5\n#define IS_LOW(v) ((v) < LIMIT)\n"
    project.write("a.cc", names + f"int f(int x) {{ return {test} ? 1 : 7; }}")
    generated = generate(project, "a.cc", "f", "--boundary")
    assert values_given_to("x", generated.text) == {below, below + 1, below + 2}
    [test_below] = [text for text in generated.text.split("This test") if "step below" in text]
    assert values_given_to("x", test_below) == {below}


@pytest.mark.parametrize(
    "test",
    [
        *("x % 4 == 0", "(x ^ y) == 0", "x / 10 > 5", "x / 10 > N", "N < x / 10", "(x ^ 3) == N"),
        *("TENS(x) > N", "TENS(x) > five", "(x & BIT) == BIT"),
        "(x & sizeof(int)) == sizeof(int)",
    ],
)
def test_a_rewritten_comparison_has_unknown_boundaries(project, test):
    names = "#define N 5\n#define BIT 8\n#define TENS(v) ((v) / 10)\nenum { five = 5 };\n"
    project.write("a.c", names + f"int f(int x, int y) {{ if ({test}) return 1; return 0; }}")
    generated = generate(project, "a.c", "f", "--boundary")
    assert [each["status"] for each in generated.objectives("boundary")] == ["unknown"] * 3


def test_floating_boundaries_keep_to_the_tolerance(project):
    project.write("a.c", "int f(double x) { return x > 50.0; }")
    options = ["--boundary", "--abs-tolerance", "0.25", "--rel-tolerance", "0"]
    below, equal, above = sorted(values_given_to("x", generate(project, "a.c", "f", *options).text))
    assert 49.75 <= below < equal == 50 < above <= 50.25


def test_callees_count_only_when_asked_for(valve):
    assert {each["line"] for each in generate(valve, "valve.c", "valve").objectives()} == {5}
    generated = generate(valve, "valve.c", "valve", "--callees")
    assert {"`n % 2 != 0` true", "`n % 2 != 0` false"} <= generated.texts("satisfied")


def test_missing_adds_only_what_is_neither_covered_nor_justified(valve):
    valve.write(
        "main.c",
        """
        struct limits { int low, high; };
        int valve(const struct limits *, int, int);
        int main(void) { struct limits l = {1, 5}; valve(&l, 3, 0); valve(&l, 0, 0); }
        """,
    )
    valve.build("valve.c", "main.c")
    valve.run()
    generated = generate(valve, "valve.c", "valve", "--missing", ".")
    assert generated.texts("satisfied") == {"`manual` true", "`level < limits->high` false"}
    assert generated.summary["tests"] == 2

    fingerprint = re.search(
        r'fingerprint = "(\w+)"', valve.mcdc("explain", "--justify", "valve.c:5").stdout
    )[1]
    comment = f"/* MCDC_JUSTIFY({fingerprint}, condition 1, true) deactivated: no panel */"
    valve.write("valve.c", VALVE.replace("->high))", f"->high)) {comment}"))
    assert "changed since" in refusal(valve, "--missing", ".", status=64)
    valve.build("valve.c", "main.c")
    valve.run()
    generated = generate(valve, "valve.c", "valve", "--missing", ".")
    assert generated.texts("justified") == {"`manual` true"}
    assert generated.summary["tests"] == 1


def test_missing_takes_no_coverage_from_another_file_of_the_same_name(project):
    for board in ("a", "b"):
        project.write(f"{board}/port.c", f"int {board}(int x) {{ return x > 3 ? 1 : 7; }}")
    project.write("main.c", "int a(int); int main(void) { a(0); a(9); }")
    project.command(project.toolchain.gcc, *project.toolchain.coverage_flags, "-c", "b/port.c")
    project.build("main.c", "a/port.c", "port.o")
    project.run()
    assert len(generate(project, "a/port.c", "a", "--missing", ".").texts("covered")) == 2
    assert len(generate(project, "b/port.c", "b", "--missing", ".").texts("satisfied")) == 2


def test_what_is_unmeasured_in_a_template_is_unknown(project):
    project.write(
        "a.cc",
        """
        namespace n { template <class T> int f(T a, T b) { return (a > 1) & (b > 2) ? 1 : 7; } }
        template int n::f<int>(int, int);
        """,
    )
    assert generate(project, "a.cc", "f").objectives("unmeasured", "unknown")


def test_an_input_may_be_fixed_to_a_space(project):
    project.write("a.c", "int f(char c) { return c > 3; }")
    assert "c = ' ';" in generate(project, "a.c", "f", "--input", "c = ' '").text


def test_restricted_inputs_hold_and_prove_nothing(valve):
    options = ["--input", "manual=0", "--input", "level=20..30", "--input", "limits->low=25"]
    generated = generate(valve, "valve.c", "valve", *options)
    assert values_given_to("manual", generated.text) == {0}
    assert values_given_to("level", generated.text) <= set(range(20, 31))
    assert set(re.findall(r"limits.low = (\d+)", generated.text)) == {"25"}
    [left] = generated.objectives(status="unknown")
    assert (left["text"], "--input" in left["cause"]) == ("`manual` true, unmasked", True)
    assert not generated.objectives(status="unreachable")


def test_a_sized_target_is_never_overrun(project):
    project.write("a.c", "int f(const char *p, unsigned n) { return p[n] == 'x' && n > 5; }")
    generated = generate(project, "a.c", "f", "--size", "p=4")
    assert set(re.findall(r"char p\[(\d+)\]", generated.text)) == {"4"}
    assert outcomes(generated.measure(), covered=False) == {
        ("n > 5", "true"),
        ("p[n] == 'x'", "true"),
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--input", "levl=1"], "`levl` is no parameter"),
        (["--input", "limits->lo=1"], "no member `lo`"),
        (["--input", "level=3000000000"], "cannot hold"),
        (["--input", "level=5..1"], "empty"),
        (["--input", "level=-"], "no integer"),
        (["--size", "level=2"], "no pointer"),
        (["--framework", "unity"], "c and googletest"),
    ],
)
def test_bad_options_are_refused(valve, options, message):
    assert message in refusal(valve, *options)


def test_bad_sources_are_refused(valve):
    assert "defines no function `value`" in refusal(valve, function="value")
    valve.write("valve.c", "int valve(void) { return missing; }")
    assert "valve.c:1" in refusal(valve, status=64)


def test_a_file_is_overwritten_only_when_asked(valve):
    valve.write("out.c", "mine")
    result = valve.mcdc("generate", "valve.c", "--function", "valve", "-o", "out.c", status=128)
    assert "--force" in result.stderr
    assert (valve / "out.c").read_text() == "mine"


def test_the_command_comes_from_the_database_and_nothing_is_left_behind(project):
    project.write(
        "my src/a.c", '#include "limit.h"\r\nint f(int x) { return x > LIMIT * N; } /* é */\r\n'
    )
    project.write("include/limit.h", "#define LIMIT 20")
    words = f"{project.toolchain.gcc} -fplugin={project.toolchain.plugin} -I../include -DN=2 -O2"
    command = f"{words} -Werror -MD -MF a.d -o a.o -c '../my src/a.c'"
    entry = {"directory": str(project / "build"), "file": "../my src/a.c", "command": command}
    project.write("build/compile_commands.json", json.dumps([entry]))
    before = set(project.root.rglob("*"))
    result = project.mcdc("generate", "my src/a.c", "--function", "f", "-o", "t/a.c", "-p", "build")
    assert "`x > LIMIT * N` true, unmasked: satisfied" in result.stdout
    assert set(project.root.rglob("*")) - before == {project / "t", project / "t/a.c"}
    text = (project / "t/a.c").read_text()
    assert '#include "../my src/a.c"' in text
    assert values_given_to("x", text) == {0, 41}


def test_source_text_stays_inside_its_comment(project):
    project.write("a.c", 'int f(char c) { return c == "*/ oops /* ??/"[0]; }\nint main() {}')
    assert not outcomes(generate(project, "a.c", "f").measure(), covered=False)


def test_the_timeout_keeps_what_was_found(project):
    project.write(
        "a.c",
        """
        int f(unsigned long long x, int other) {
          for (int round = 0; round < 20; round++) x = (x ^ x >> 31) * (x | 0x9e3779b97f4a7c15);
          return other && x == 0x123456789abcdef;
        }
        """,
    )
    generated = generate(project, "a.c", "f", "--timeout", "1", timeout=30)
    assert {"`other` false", "`x == 0x123456789abcdef` false"} <= generated.texts("satisfied")
    assert len(generated.objectives(status="unknown")) == 2


def test_googletest_skips_each_test_as_unassessed(project):
    project.write("valve.c", VALVE)
    generated = generate(project, "valve.c", "valve", "--framework", "googletest")
    assert len(generated.objectives(status="satisfied")) == 6
    project.command("c++", "tests.cc", "-lgtest_main", "-lgtest", "-pthread", "-o", "program")
    printed = project.command("./program").stdout
    assert "[  SKIPPED ] 4 tests" in printed
    assert "[  PASSED  ] 0 tests" in printed


@pytest.mark.matrix
def test_a_cross_compiler_gives_its_own_widths_and_says_not_run(tmp_path):
    project = Project(tmp_path, ARM)
    project.write("a.c", "int f(char c, unsigned long n) { return c > 200 && n + 1 == 0; }")
    generated = generate(project, "a.c", "f", flags=["-mcpu=cortex-m3", "-Os"])
    assert not generated.summary["ran"]
    assert {each["status"] for each in generated.summary["objectives"]} == {"not-run"}
    assert "c = 201;" in generated.text
    assert "n = 0xffffffffu;" in generated.text
    project.command(project.toolchain.gcc, "-c", "tests.c")


@pytest.mark.matrix
def test_tests_for_a_big_endian_target_cover_it_there(tmp_path):
    project = Project(tmp_path, POWERPC)
    project.write(
        "a.c",
        """
        union word { unsigned whole; unsigned char bytes[4];
                     struct { unsigned a : 3, b : 9; } bits; };
        int f(unsigned raw) {
          union word word = {raw};
          return word.bytes[3] == 7 && word.bits.a == 5 && word.bits.b == 300;
        }
        """,
    )
    generate(project, "a.c", "f")
    project.build("tests.c", flags=["-static"])
    project.command(debian13_tool("qemu-ppc"), "program")
    assert project.report("--no-gcov", "a.c")["totals"]["masking"]["covered"] == 6
