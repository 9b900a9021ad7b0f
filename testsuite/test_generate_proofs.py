"""Nothing that some input reaches is ever called unreachable."""

import random

import pytest

from harness.generated import generate, outcomes

# Each `hit` can be true, in a way that the search itself may not try.
REACHABLE = {
    "past the loop bound": "int f(unsigned n) { unsigned i = 0; while (i < n) i++;"
    " int hit = i == 3000000; return hit ? 1 : 2; }",
    "by aliasing": "int f(int *a, char *b) { *a = 0; b[1] = 1; int hit = *a; return hit ? 1 : 2; }",
    "by a pointer to a global": "short g; int f(struct { short s; } *p) { g = 0; p->s = 1;"
    " int hit = g; return hit ? 1 : 2; }",
    "by a callee elsewhere": "int g; void poke(void); int f(void) { g = 0; poke();"
    " int hit = g; return hit ? 1 : 2; }",
    "by a weak callee": "__attribute__((weak)) int hook(void) { return 0; }"
    " int f(void) { int hit = hook(); return hit ? 1 : 2; }",
    "by an interrupt": "volatile int g; int f(void) { g = 0; int hit = g; return hit ? 1 : 2; }",
    "by another function's call": "static int *count(void) { static int n; return &n; }"
    " void bump(void) { ++*count(); } int f(void) { int hit = *count(); return hit ? 1 : 2; }",
    "by assembly": 'int f(void) { int hit = 0; __asm__("" : "+r"(hit)); return hit ? 1 : 2; }',
    "by overflow": "int g; int f(int x) { g = x + 1; int hit = x == 2147483647;"
    " return hit ? 1 : 2; }",
    "by an index out of bounds": "int t[2]; int f(int i) { t[i] = 0; int hit = i == 2;"
    " return hit ? 1 : 2; }",
    "by another name": 'int g; extern int h __attribute__((alias("g")));'
    " int f(void) { g = 0; h = 1; int hit = g; return hit ? 1 : 2; }",
    "by longjmp": "#include <setjmp.h>\njmp_buf b; int g; void away(void);"
    " int f(void) { g = 0; setjmp(b); int hit = g; g = 1; away(); return hit ? 1 : 2; }",
    "by long double": "int f(long double x) { int hit = x > 1; return hit ? 1 : 2; }",
    "by a weak function that is absent": "void hook(void) __attribute__((weak));"
    " int f(void) { int hit = !hook; return hit ? 1 : 2; }",
    "by a weak variable that is absent": "extern int g __attribute__((weak));"
    " int f(void) { int hit = !&g; return hit ? 1 : 2; }",
    "by an empty section": "extern char first[], last[];"
    " int f(void) { char *at = first; int hit = at == last; return hit ? 1 : 2; }",
    "by neighbouring arrays": "int a[3], b[4];"
    " int f(void) { int *end = a + 3; int hit = end == b; return hit ? 1 : 2; }",
    "by a fixed address": "int g;"
    " int f(void) { int *at = &g; int hit = at == (int *)0x20000000; return hit ? 1 : 2; }",
    "by the bits of an address": "int g; int f(void) { union { int *p; unsigned long n; } u = {&g};"
    " int hit = u.n & 4; return hit ? 1 : 2; }",
    "by reserved bits": "union { struct { unsigned char on : 1; } bits; unsigned char raw; } r;"
    " int f(void) { int on = r.bits.on; int hit = r.raw > 1; return hit ? on : 2; }",
    "by the byte under a bool": "union u { _Bool on; unsigned char raw; } g;"
    " int f(void) { union u copy = g; int hit = copy.raw > 1; return hit ? 1 : 2; }",
    "by a volatile struct": "struct s { int x, y; }; volatile struct s g;"
    " int f(void) { struct s a = g, b = g; int hit = a.x != b.x; return hit ? 1 : 2; }",
    "by a volatile member": "struct s { volatile int x[2]; } g;"
    " int f(void) { struct s a = g, b = g; int hit = *(int *)a.x != *(int *)b.x;"
    " return hit ? 1 : 2; }",
    "by another thread": "int g; int f(void) { g = 0; __sync_synchronize();"
    " int hit = g; return hit ? 1 : 2; }",
    "by errno": "#include <errno.h>\n#include <math.h>\ndouble g;"
    " int f(double x) { errno = 0; g = sqrt(x); int hit = errno; return hit ? 1 : 2; }",
    "by the locale": "#include <ctype.h>\n"
    "int f(void) { int hit = isalpha(0xe9); return hit ? 1 : 2; }",
    "by distinct streams": "#include <stdio.h>\n"
    "int f(void) { int hit = stdout != stderr; return hit ? 1 : 2; }",
}


@pytest.mark.parametrize("how", REACHABLE)
def test_what_the_search_cannot_reach_is_unknown(project, how):
    project.write("a.c", REACHABLE[how])
    generated = generate(project, "a.c", "f", "--timeout", "2", "--loop-bound", "8")
    assert "`hit` true" in generated.texts("unknown") | generated.texts("satisfied")
    assert all(each["cause"] for each in generated.objectives(status="unknown"))


def test_what_only_the_optimiser_knows_is_not_unreachable(project):
    project.write(
        "a.c",
        """
        static int is_known(int x) { return __builtin_constant_p(x); }
        int f(void) { int hit = is_known(1); return hit ? 1 : 2; }
        """,
    )
    generated = generate(project, "a.c", "f", "--no-run", flags=["-O2"])
    assert generated.texts("unknown") == {"`hit` true"}


@pytest.mark.parametrize(
    ("source", "status"),
    [
        ("char pool[1L << 36]; int f(void) { return pool[3] == 7; }", "not-run"),
        ("char pool[1L << 36]; int f(void) { return pool[1L << 35] == 7; }", "unknown"),
        ("int f(void) { static char pool[1L << 36]; return pool[3]++ == 7; }", "unknown"),
    ],
)
def test_a_huge_object_is_used_only_near_its_start(project, source, status):
    project.write("a.c", source)
    generated = generate(project, "a.c", "f", "--no-run")
    assert [each["status"] for each in generated.objectives()] == [status] * 2


def test_no_test_overflows_where_the_compiler_would_fold_that_away(project):
    project.write("a.c", "int f(int a, int b) { return a == 2147483647 && a + 1 > b; }")
    generated = generate(project, "a.c", "f")
    assert generated.texts("satisfied") == {"`a == 2147483647` false"}
    assert generated.measure()


def test_objectives_are_those_of_the_users_build(project):
    project.write("a.c", "int f(signed char a, unsigned char b) { return b + a < a || b == 3; }")
    generated = generate(project, "a.c", "f")
    project.build(generated.file)
    project.run()
    covered = outcomes(project.report("--no-gcov", "a.c")["decisions"], covered=True)
    assert generated.texts("satisfied") == {f"`{text}` {value}" for text, value in covered}
    assert generated.objectives("exit", "satisfied")


def test_the_construct_that_stopped_the_search_is_named(project):
    project.write(
        "a.c", "int f(int on) {\nif (on) return *(volatile int *)0x40021000 > 3;\nreturn 0; }"
    )
    causes = {
        (each["cause"].rpartition(" to ")[2], each["cause_at"])
        for each in generate(project, "a.c", "f").objectives(status="unknown")
    }
    assert causes == {("an address made from a number", "a.c:2")}


@pytest.mark.parametrize(
    "source",
    [
        "int f(const int *p, int n) { while (n--) if (*p > 5 && *p < 3) return 1; return 0; }",
        "static int clamp(int x) { return x > 9 ? 9 : x; } int f(int x) { return clamp(x) > 9; }",
        "int f(void) { int sum = 0; for (int i = 0; i < 4; i++) sum += i; return sum == 7; }",
        "int f(float x) { if (x > 2) return x < 1; return 0; }",
        "struct { unsigned on : 1; } s; int g; int f(void) { int n = 0; int *p = &g;"
        " for (int i = 0; i < 3; i++) n += s.on; return p && n == 2; }",
    ],
)
def test_what_cannot_happen_is_proved(project, source):
    project.write("a.c", source)
    generated = generate(project, "a.c", "f")
    assert generated.objectives(status="unreachable")
    assert not generated.objectives(status="unknown")


def random_function(rng, name):
    """Over two bytes, without undefined behaviour."""

    def number(depth):
        if depth == 0:
            return rng.choice(["a", "b", "v", "t[b & 3]", "s.f"])
        left, constant = number(depth - 1), rng.choice([1, 2, 3, 7, 100])
        return rng.choice(
            [
                f"({left} {rng.choice('+-&|^')} {number(depth - 1)})",
                f"({left} {rng.choice('*/%+')} {constant})",
                f"({left} >> {constant % 5})",
                f"({rng.choice(['signed', 'unsigned'])} char){left}",
            ]
        )

    def decision(size):
        if size > 1:
            split = rng.randrange(1, size)
            return f"({decision(split)} {rng.choice(['&&', '||'])}\n {decision(size - split)})"
        right = rng.choice([number(0), str(rng.choice([-20, 1, 2, 9, 100]))])
        return f"{number(rng.randrange(3))} {rng.choice(['<', '<=', '==', '!=', '>'])} {right}"

    def statement(depth):
        if depth == 0:
            return f"{rng.choice(['v', 't[a & 3]', 's.f'])} = {number(1)};"
        body = statement(depth - 1)
        return rng.choice(
            [
                f"if ({decision(rng.randrange(1, 4))}) {{\n{body}\n}} else {{\n{statement(0)}\n}}",
                f"if ({decision(2)}) {{\n{body}\nreturn v; }}",
                f"for (int i = 0; i < 2; i++) {{\n{body}\n}}",
            ]
        )

    return (
        f"int {name}(signed char a, unsigned char b) {{\n"
        "short v = 1, t[4] = {4, 0, -3, 9}; struct { int e : 3, f : 6; } s = {1, -2};\n"
        f"{statement(2)}\n{statement(1)}\nreturn v; }}\n"
    )


def test_random_functions_agree_with_trying_every_input(project, pytestconfig):
    rng = random.Random(pytestconfig.getoption("seed"))
    names = [f"f{number}" for number in range(12)]
    project.write("a.c", "".join(random_function(rng, name) for name in names))
    calls = "".join(f"{name}(n >> 8, n);" for name in names)
    project.measure(
        "all.c", f'#include "a.c"\nint main() {{ for (int n = 0; n < 65536; n++) {{ {calls} }} }}'
    )
    truth = {
        (condition["line"], condition["column"], value): is_covered
        for decision in project.report("--no-gcov", "a.c")["decisions"]
        for condition in decision["conditions"]
        for value, is_covered in condition["masking"].items()
    }
    statuses = []
    for name in names:
        for each in generate(project, "a.c", name, "--timeout", "20").objectives():
            value = each["text"].removesuffix(", unmasked").rpartition(" ")[2]
            statuses.append(each["status"])
            assert (each["status"] == "satisfied") == truth[each["line"], each["column"], value], (
                name,
                each,
            )
    assert statuses.count("unreachable") > 10 * statuses.count("unknown")
