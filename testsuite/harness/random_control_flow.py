"""Random C functions of nested statements, and an interpreter that says which vectors they run.

Each function works on one `unsigned x`. A call of `tick()` may clear the vectors or end the run.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from random import Random

WORD = 2**32
MODULI = (3, 5, 7, 11, 13, 17)
KINDS = ("if", "if", "if-else", "return", "pick", "count", "loop", "mix", "tick", "call")


class _ReturnedError(Exception):
    pass


class _ExitedError(Exception):
    pass


@dataclass
class Statement:
    kind: str
    number: int  # what it adds, its rounds, or the function that it calls
    moduli: list[int]  # each gives a condition: `x % modulus < modulus / 2`
    operator: str
    arms: list[list["Statement"]]
    line: int = 0


def _block(random: Random, depth: int, callable_functions: int) -> list[Statement]:
    block = []
    for _ in range(random.randint(1, 2 + depth)):
        kind = random.choice(KINDS)
        arms = {"if": 1, "if-else": 2, "loop": 1}.get(kind, 0)
        if (arms and depth == 0) or (kind == "call" and callable_functions == 0):
            kind, arms = "mix", 0
        most = {"loop": 4, "call": callable_functions}.get(kind, 1000)
        moduli = random.sample(MODULI, random.choice((1, 1, 2, 3)))
        bodies = [_block(random, depth - 1, callable_functions) for _ in range(arms)]
        operator = random.choice(("&&", "||"))
        block.append(Statement(kind, random.randrange(most), moduli, operator, bodies))
    return block


def _write(block: list[Statement], lines: list[str]) -> None:
    for each in block:
        test = f" {each.operator} ".join(f"x % {m} < {m // 2}" for m in each.moduli)
        lines.append(
            {
                "if": f"if ({test}) {{",
                "if-else": f"if ({test}) {{",
                "return": f"if ({test}) return x;",
                "pick": f"x = {test} ? x + {each.number + 2} : x * 3;",
                "count": f"x += {test};",
                "loop": f"for (unsigned left = rounds[{each.number}]; left; --left) {{",
                "mix": f"x = x * 2654435761u + {each.number};",
                "tick": "tick();",
                "call": f"x = f{each.number}(x);",
            }[each.kind]
        )
        each.line = len(lines)
        for arm in each.arms:
            _write(arm, lines)
            lines.append("x += 1; }" if arm is each.arms[-1] else "x += 1; } else {")


@dataclass
class Run:
    """`vectors` holds, by line, those that ran between two of the ticks."""

    functions: list[list[Statement]]
    reset_at: int
    exit_at: int
    ticks: int = 0
    x: int = 0
    vectors: dict[int, set[str]] = field(default_factory=lambda: defaultdict(set))

    def call(self, function: int) -> None:
        try:
            self._run(self.functions[function])
        except _ReturnedError:
            return

    def _decide(self, each: Statement) -> bool:
        values = ""
        for modulus in each.moduli:
            result = self.x % modulus < modulus // 2
            values += "FT"[result]
            if result == (each.operator == "||"):
                break
        self.vectors[each.line].add(values.ljust(len(each.moduli), "-"))
        return result

    def _arm(self, arm: list[Statement]) -> None:
        self._run(arm)
        self.x = (self.x + 1) % WORD

    def _tick(self) -> None:
        self.ticks += 1
        if self.ticks == self.reset_at:
            self.vectors.clear()
        if self.ticks == self.exit_at:
            raise _ExitedError

    def _run(self, block: list[Statement]) -> None:
        for each in block:
            if each.kind in ("if", "if-else"):
                arm = 0 if self._decide(each) else 1
                if arm < len(each.arms):
                    self._arm(each.arms[arm])
            elif each.kind == "return" and self._decide(each):
                raise _ReturnedError
            elif each.kind == "pick":
                self.x = self.x + each.number + 2 if self._decide(each) else self.x * 3
            elif each.kind == "count":
                self.x += self._decide(each)
            elif each.kind == "loop":
                for _ in range(each.number):
                    self.vectors[each.line].add("T")
                    self._arm(each.arms[0])
                self.vectors[each.line].add("F")
            elif each.kind == "mix":
                self.x = self.x * 2654435761 + each.number
            elif each.kind == "tick":
                self._tick()
            elif each.kind == "call":
                self.call(each.number)
            self.x %= WORD


class RandomControlFlow:
    """`source` defines `unsigned run(unsigned x)`, which calls each function once."""

    def __init__(self, random: Random, count: int) -> None:
        small = 6  # so that GCC inlines them into the others
        self.functions = [
            _block(random, 0, 0) if index < small else _block(random, 3, small)
            for index in range(count)
        ]
        lines = ["void tick(void); unsigned rounds[] = {0, 1, 2, 3};"]
        for index, body in enumerate(self.functions):
            lines.append(f"unsigned f{index}(unsigned x) {{")
            _write(body, lines)
            lines.append("return x; }")
        calls = " ".join(f"x = f{index}(x);" for index in range(count))
        self.source = "\n".join([*lines, f"unsigned run(unsigned x) {{ {calls} return x; }}\n"])

    def interpret(self, x: int, reset_at: int = 0, exit_at: int = 0) -> Run:
        run = Run(self.functions, reset_at, exit_at, x=x)
        try:
            for function in range(len(self.functions)):
                run.call(function)
        except _ExitedError:
            pass
        return run
