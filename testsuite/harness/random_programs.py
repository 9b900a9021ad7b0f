"""Random decisions as a program in C, C++, D or Rust: one function a line, then `main`."""

from dataclasses import dataclass
from random import Random

from harness.oracle import Evaluation
from harness.random_decisions import Inputs, RandomDecision

# Each body gives the decision's result as 0 or 1. A loop's `{end}` makes its test false.
C_BODIES = {
    "if": "int r = 0; if ({test}) r = 1; return r;",
    "if-else": "if ({test}) return 1; else return 0;",
    "?:": "return {test} ? 1 : 0;",
    "?: swapped": "return 1 - (({test}) ? 0 : held(1));",
    "while": "int r = 0; while ({test}) {{ r++; {end} }} return r;",
    "for": "int r = 0; for (; {test}; r++) {{ {end} }} return r;",
    "do": "int r = 0; goto test; do {{ r++; {end} test:; }} while ({test}); return r;",
    "stored": "int r = {test}; return r;",
    "returned": "return {test};",
    "argument": "return held({test});",
}
RUST_BODIES = {
    "if": "let mut r = 0; if {test} {{ r = 1; }} r",
    "if-else": "if {test} {{ 1 }} else {{ 0 }}",
    "while": "let mut r = 0; while {test} {{ r += 1; {end} }} r",
    "stored": "let r = {test}; r as i32",
    "argument": "held({test}) as i32",
}
LOOPS = {"while", "for", "do"}
VALUES = {"stored", "returned", "argument"}


@dataclass(frozen=True)
class Language:
    suffix: str
    types: dict[str, str]
    prelude: str
    bodies: dict[str, str]
    flag_values: tuple[str, str] = ("false", "true")
    parameter: str = "{type} {name}"
    function: str = "int {name}({parameters}) {{ {body} }}"
    main: str = "int main() {{\nint wrong = 0;\n{checks}\nreturn wrong;\n}}"

    def literal(self, name: str, value: float) -> str:
        return self.flag_values[int(value)] if name[0] == "b" else str(value)


C_TYPES = {"b": "int", "n": "int", "w": "unsigned", "d": "double"}
HELD = "bool held(bool b) { return b; }"
C = Language(".c", C_TYPES, "int held(int b) { return b; }", C_BODIES, ("0", "1"))
CXX = Language(".cc", {**C_TYPES, "b": "bool"}, HELD, C_BODIES)
D = Language(
    ".d",
    {**C_TYPES, "b": "bool", "w": "uint"},
    HELD,
    {name: body.replace("test:;", "test: {{}}") for name, body in C_BODIES.items()},
)
RUST = Language(
    ".rs",
    {"b": "bool", "n": "i32", "w": "u32", "d": "f64"},
    "fn held(b: bool) -> bool { b }",
    RUST_BODIES,
    parameter="mut {name}: {type}",
    function="pub fn {name}({parameters}) -> i32 {{ {body} }}",
    main="fn main() -> i32 {{\nlet mut wrong = 0;\n{checks}\nwrong\n}}",
)


@dataclass(frozen=True)
class Placed:
    decision: RandomDecision
    line: int
    code: str
    ran: set[Evaluation]


def _place(decision: RandomDecision, language: Language, random: Random, line: int) -> Placed:
    unfit = set() if decision.is_a_decision_as_a_value else set(VALUES)
    ending = decision.false_inputs or {}
    if not ending:
        unfit |= LOOPS
    context = random.choice([name for name in language.bodies if name not in unfit])
    end = " ".join(f"{name} = {language.literal(name, value)};" for name, value in ending.items())
    code = language.function.format(
        name=f"line{line}",
        parameters=", ".join(
            language.parameter.format(type=language.types[name[0]], name=name)
            for name in decision.variables
        ),
        body=language.bodies[context].format(test=decision.text, end=end),
    )
    ran = {decision.evaluate(inputs) for inputs in decision.calls}
    if context in LOOPS and any(run.result for run in ran):
        ran.add(decision.evaluate(ending))
    return Placed(decision, line, code, ran)


def random_program(language: Language, random: Random, count: int) -> tuple[str, list[Placed]]:
    """The program exits with 0 if every decision had the result that the oracle gives."""
    # gdc and gccrs fold `b || !b` before any plugin sees it.
    decisions = [RandomDecision(random, repeat_flags=language in (C, CXX)) for _ in range(count)]
    placed = [_place(each, language, random, line) for line, each in enumerate(decisions, start=2)]

    def check(each: Placed, inputs: Inputs) -> str:
        arguments = ", ".join(language.literal(name, value) for name, value in inputs.items())
        result = int(each.decision.evaluate(inputs).result)
        return f"wrong |= line{each.line}({arguments}) ^ {result};"

    checks = "\n".join(check(each, inputs) for each in placed for inputs in each.decision.calls)
    lines = [language.prelude, *(each.code for each in placed), language.main.format(checks=checks)]
    return "\n".join(lines) + "\n", placed
