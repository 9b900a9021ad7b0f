"""What is claimed about the conditions of compiled programs. A wrong tie would be a wrong proof."""

import pytest

from harness import decision_at
from harness.suites import DOMAIN, VARIABLES, CoupledDecision, faults_in

PRELUDE = """\
#include <math.h>
#include <stdint.h>
#include <string.h>
#ifdef __cplusplus
#include <atomic>
std::atomic<int> atomic;
#else
#include <stdbool.h>
_Atomic int atomic;
#endif
enum mode { IDLE, RUN };
struct door { int level; unsigned ready : 1, lane : 3; struct door *next; enum mode mode; };
volatile int hit, port;
int global, table[8];
int touch(void) { return ++global; }
#define ARGUMENTS int a, int b, int x, int *p, int *q, uint8_t byte, int8_t tiny, unsigned u, \\
  uint64_t wide, double real, float single, enum mode mode, struct door *door, const char *text
"""

# A decision, and its infeasible vectors.
INFEASIBLE = {
    "(a && b) || (a && x)": {"F-TF", "F-TT", "TFF-"},
    "(global && b) || (global && x)": {"F-TF", "F-TT", "TFF-"},
    "door->next->level > 3 && door->next->level < 2": {"TT"},
    "table[a] == 1 && table[a] == 2": {"TT"},
    "door->lane == 5 && door->ready && door->lane < 3": {"TTT"},
    "(u & 6) == 6 && !(u & 2)": {"TF"},
    "a < b || a == b || a > b": {"FFF"},
    "strlen(text) > 3 && strlen(text) < 2": {"TT"},
    "__builtin_expect(x > 3, 0) && x < 2": {"TT"},
    "a > 0 && touch() && a < 0": {"TTT"},
    # Exact widths, signedness and wrap-around.
    "byte > 200 && byte + 100 < 300": {"TT"},
    "byte > 200 && (uint8_t)(byte + 100) < 100": {"TF"},
    "tiny < 0 && (uint8_t)tiny < 128": {"TT"},
    "x < 0 && (unsigned)x > 5": {"TF"},
    "u > 5 && u + 10 < 8": set(),
    "wide > 0xffffffff && (uint32_t)wide == 0": set(),
    "(int)wide < 0 || (unsigned)wide != wide": set(),
    # A quotient by zero may be anything, but it is one value.
    "x == 0 && a / x > 3 && a / x < 2": {"TTT"},
    "x == 0 && a % x > 3 && b > 2": set(),
    "x == 1 && a / x > 3 && a < 2": {"TTT"},
    # Floating point, with NaN.
    "real < 1.0 || real >= 1.0": set(),
    "real < 1.0 || real >= 1.0 || real != real": {"FFF"},
    "single > 1.0f && single < 1.0000001f": {"TT"},
    "real > 1.0f && real < 1.0000001f": set(),
    "fabs(real) < 2 && real > 3": {"TT"},
    "x > 0.5 && x < 1": {"TT"},
    # An enumeration may hold any value of its type.
    "mode == IDLE || mode == RUN": set(),
    # What could change a value between two reads.
    "port > 3 && port < 2": set(),
    "atomic > 3 && atomic < 2": set(),
    "global > 3 && touch() && global < 2": set(),
    "(a || touch()) && global > 3 && global < 2": {"FTTT", "T-TT"},
    "global > 3 && (a || touch()) && global < 2": set(),
    "touch() > 3 && touch() < 2": set(),
    "x++ == 1 && x == 1": set(),
    "*p > 3 && (*q = b) && *p < 2": set(),
    "*p++ == 1 && *p == 2": set(),
    "table[a] == 1 && table[b] == 2": set(),
    "x > 3 && (x = b) && x < 2": set(),
}

# A decision, and the example that makes it true.
EXAMPLES = {
    "x >= 2 && x < 4": {"x": "2"},
    "!p && q": {"p": "NULL", "q": "non-NULL"},
    "door->next->level > 3 && door->mode == RUN": {"door->next->level": "4", "door->mode": "RUN"},
    "door->ready && door->lane == 5": {"door->ready": "1", "door->lane": "5"},
    "table[a] < 0 && p[b + 1] == 7 && *q": {"table[a]": "-1", "p[b + 1]": "7", "*q": "1"},
    "real > 1 && real < 2 && isnan(single)": {"real": "1.5", "single": "NAN"},
    "(u & 0x100) && (u & 0x20)": {"u": "0x120"},
    "--x > 7 && b": {"x": "9", "b": "1"},
    "++global == 3 && b": {"global": "2", "b": "1"},
    "touch() && p == q && b": {"b": "1"},
    "a >= 0 && b >= 0 && table[a] > table[b]": {},
}


@pytest.mark.parametrize(("name", "level"), [("a.c", "-O0"), ("a.cc", "-O2")])
def test_ties_and_examples(each_gcc, name, level):
    texts = [*INFEASIBLE, *EXAMPLES]
    functions = [
        f"void f{i}(ARGUMENTS) {{ if ({text}) hit = 1; }}\n" for i, text in enumerate(texts)
    ]
    each_gcc.measure(
        name, PRELUDE + "".join(functions) + "int main(void) {}\n", flags=[level, "-lm"]
    )
    document = each_gcc.explain("--no-gcov")
    first = PRELUDE.count("\n") + 1
    found = {text: decision_at(document, first + index) for index, text in enumerate(texts)}
    assert {text: set(found[text]["infeasible_vectors"]) for text in INFEASIBLE} == INFEASIBLE
    for text, example in EXAMPLES.items():
        assert [v["example"] for v in found[text]["suggested"] if v["result"]] == [example], text


def test_a_claim_holds_for_every_instance(project):
    project.measure(
        "a.cc",
        """
        template <class T> bool either(T x) { return x < 1 || x >= 1; }
        template <class T> bool both(T x) { return x > 3 && x < 2; }
        int main() { either(0); either(0.0); both(0); both(0.0); }
        """,
    )
    merged = project.explain("--no-gcov")
    assert decision_at(merged, 1)["infeasible_vectors"] == []  # NaN gives FF
    assert decision_at(merged, 2)["infeasible_vectors"] == ["TT"]
    apart = project.explain("--no-gcov", "--instances")["decisions"]
    assert sorted(d["infeasible_vectors"] for d in apart if d["line"] == 1) == [[], ["FF"]]


def test_a_recorded_vector_overrides_a_proof(project):
    project.write("lie.c", "int calls; int counter(void) { return calls++; }")
    project.write(
        "a.c",
        """
        __attribute__((const)) int counter(void);
        int main(void) { return counter() == 0 && counter() == 1 ? 0 : 1; }
        """,
    )
    project.build("a.c", "lie.c")
    project.run()
    decision = decision_at(project.explain("--no-gcov"), 2)
    assert [vector["values"] for vector in decision["vectors"]] == ["TT"]
    assert decision["infeasible_vectors"] == []
    assert [condition["impossible"] for condition in decision["conditions"]] == [[], []]
    assert "seem to rule out" in decision["notes"][0]


def program_of(decisions, calls):
    parameters = ", ".join(f"int {name}" for name in VARIABLES)
    lines = [
        f"void f{i}({parameters}) {{ if ({d.text}) hit = 1; }}" for i, d in enumerate(decisions)
    ]
    body = [f"f{index}{inputs};" for index, inputs in calls]
    return "\n".join(["volatile int hit;", *lines, "int main(void) {", *body, "}\n"])


@pytest.mark.parametrize("criterion", ["masking", "unique-cause"])
def test_matches_brute_force_and_closes_the_gaps(project, random, criterion):
    decisions = [CoupledDecision(random, random.randint(1, 6)) for _ in range(80)]
    calls = [
        (index, tuple(random.choices(DOMAIN, k=len(VARIABLES))))
        for index in range(len(decisions))
        for _ in range(random.randint(0, 4))
    ]
    project.measure("a.c", program_of(decisions, calls))
    found = project.explain("--no-gcov", "--criterion", criterion)["decisions"]
    assert faults_in(found, decisions, criterion) == []

    calls += [
        (index, tuple(int(vector["example"].get(name, 0)) for name in VARIABLES))
        for index, decision in enumerate(found)
        for vector in decision["suggested"]
    ]
    project.measure("a.c", program_of(decisions, calls))
    after = project.explain("--no-gcov", "--criterion", criterion)["decisions"]
    assert [decision["suggested"] for decision in after] == [[]] * len(decisions)
    assert all("impossible" in gap for decision in after for gap in decision["gaps"])
