"""Random decisions in the places where the front ends fold them, which can invert or absorb a test.

The oracle is a second program, built without the plugin, that prints the value of each text that
the report shows. Nothing here has a side effect, so those values are the ones that ran.
"""

import re

import pytest

PROLOGUE = """
#include <stdbool.h>
#include <stdio.h>
enum { ZERO, ONE, FOUR = 4, MINUS = -3, BIG = 200 };
struct bits { unsigned one : 1; unsigned three : 3; };
volatile long hit;
#define PARAMETERS int a, int b, unsigned u, unsigned char c, bool f, double d, struct bits s
"""
TERMS = [
    *["a", "b", "u", "c", "f", "s.one", "s.three", "a", "b", "-a", "~a", "a + 1", "a - b", "5 - a"],
    *["a * 2", "a * MINUS", "a / 2", "u - 1", "u >> 2", "(a & 1)", "(a & 4)", "(c & 0x80)"],
    *["(~a & 1)", "(a ^ 1)", "(a ^ b)", "(int)u", "(unsigned)a", "(signed char)c", "(a | 2)"],
    *["(a & FOUR)", "(a >> 1 & 1)", "a % 2", "(u & 0x80000000u)", "b - 1", "-1 - a"],
]
BOUNDS = ["0", "1", "2", "4", "-1", "127", "128", "255", "ZERO", "ONE", "FOUR", "0x7fffffff"]
RELATIONS = ["<", "<=", ">", ">=", "==", "!="]
ARMS = ["0", "1", "0", "1", "4", "-1", "a", "b", "-a", "a + 1", "f", "ZERO", "FOUR", "b < 2"]
AROUND = [
    *["{}", "{}", "{}", "({}) + 1", "1 - ({})", "({}) ^ 1", "({}) == 0", "({}) != 1", "({}) * 4"],
    *["-({})", "~({})", "(char)({})", "(bool)({})", "({}) & 1", "({}) + b", "(double)({})"],
    *["!({})", "({}) > 0", "({}) << 2", "({}) == f"],
]


def condition(random):
    roll = random.random()
    if roll < 0.2:
        return f"({random.choice(TERMS)})"
    if roll < 0.3:
        return f"d {random.choice(RELATIONS)} {random.choice(['0', '1.5', 'a'])}"
    sides = [random.choice(TERMS), random.choice(BOUNDS if roll < 0.8 else TERMS)]
    if random.random() < 0.25:
        sides.reverse()
    return f"{sides[0]} {random.choice(RELATIONS)} {sides[1]}"


def formula(random):
    text = condition(random) if random.random() < 0.8 else f"!({condition(random)})"
    if random.random() < 0.25:
        other = random.choice([condition(random), condition(random), "ONE", "ZERO"])
        text = f" {random.choice(['&&', '||'])} ".join(random.sample([text, other], 2))
    return text if random.random() < 0.85 else f"!({text})"


def expression(random):
    roll = random.random()
    if roll < 0.35:
        inner = formula(random)
    elif roll < 0.8:
        inner = f"{formula(random)} ? {random.choice(ARMS)} : {random.choice(ARMS)}"
    else:
        left, right = random.choice(TERMS[:11]), random.choice([*BOUNDS, "b"])
        arms = random.sample([left, random.choice([right, right, f"{right} - 1", f"-({left})"])], 2)
        inner = f"{left} {random.choice(RELATIONS[:4])} {right} ? {arms[0]} : {arms[1]}"
    return random.choice(AROUND).format(inner)


def arguments(random):
    small = [-2, -1, 0, 0, 1, 1, 2, 3, 4, 5, 127, 128]
    a, b = random.choice(small), random.choice(small)
    u, c = random.choice([0, 1, 2, 4, 2**31]), random.choice([0, 1, 4, 127, 128, 255])
    d = random.choice(["0.0", "1.5", "-1.0", '__builtin_nan("")'])
    return f"{a}, {b}, {u}u, {c}, {random.randrange(2)}, {d}, all[{random.randrange(4)}]"


def program(bodies, calls):
    functions = [f"void f{n}(PARAMETERS) {{ {body} }}\n" for n, body in enumerate(bodies)]
    main = "".join(f"f{n}({call});\n" for n, call in enumerate(calls))
    values = "struct bits all[] = {{0, 0}, {1, 1}, {0, 4}, {1, 2}};"
    return f"{PROLOGUE}{''.join(functions)}int main(void) {{ {values}\n{main}}}\n"


@pytest.mark.no_reporter
@pytest.mark.parametrize("name", ["a.c", "a.cc"])
def test_each_value_is_that_of_the_shown_text(each_gcc, name, random):
    places = ["hit = {};", "long v = {}; hit = v;", "bool v = {}; hit = v;", "if ({}) hit = 1;"]
    bodies = [random.choice(places).format(expression(random)) for _ in range(600)]
    calls = [arguments(random) for _ in bodies]
    each_gcc.measure(name, program(bodies, calls).encode(), flags=["-w"])
    report = each_gcc.report("--no-gcov")

    claims = [[] for _ in bodies]
    for decision in report["decisions"]:
        if not decision["conditions"][0]["from_source"]:
            continue
        for vector in decision["vectors"]:
            claims[int(decision["function"][1:])] += [
                (decision["text"], vector["result"]),
                *[
                    (shown["text"], value == "T")
                    for shown, value in zip(decision["conditions"], vector["values"], strict=True)
                    if value != "-"
                ],
            ]
    for entry in report["unmeasured"]:
        if "found it always" in entry["reason"]:
            claims[int(entry["function"][1:])].append((entry["text"], "true" in entry["reason"]))
    prints = ["".join(f'puts(({text}) ? "T" : "F");' for text, _ in each) for each in claims]
    each_gcc.write(f"oracle/{name}", program(prints, calls).encode())
    each_gcc.build(f"oracle/{name}", flags=["-w"], output="oracle/program", plugin=False)
    actual = iter(each_gcc.run(program="oracle/program").stdout.split())
    wrong = [
        f"{body} with {call}: `{text}` is not {value}"
        for body, call, each in zip(bodies, calls, claims, strict=True)
        for text, value in each
        if (next(actual) == "T") != value
    ]
    assert not wrong, "\n".join(wrong)

    listed = {entry["function"] for entry in report["decisions"] + report["unmeasured"]}
    decides = re.compile(r"\?|&&|\|\||!|if| [<>]=? |==")
    dropped = [body for n, body in enumerate(bodies) if f"f{n}" not in listed]
    assert [body for body in dropped if decides.search(body)] == []
    # These are chosen to be hard, and many are constant. Still, most must be measured.
    assert len(report["decisions"]) > 1.5 * len(report["unmeasured"])
