"""Random decisions with inputs, in no language yet."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from harness.oracle import Binary, Evaluation, Expression, Leaf, Not, evaluate

Inputs = dict[str, float]

# By the first letter of a variable's name: flag, int, unsigned, double.
DOMAINS: dict[str, list[float]] = {
    "b": [0, 1],
    "n": [-1, 0, 1, 2, 3, 4],
    "w": [0, 1, 2, 3, 4],
    "d": [0.5, 1.5, 2.5],
}
LIMITS: dict[str, list[float]] = {"n": [0, 1, 2, 3], "w": [1, 2, 3], "d": [1.5]}
COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


@dataclass(frozen=True)
class Condition:
    text: str
    variables: tuple[str, ...]
    holds: Callable[[Inputs], bool]
    is_comparison: bool = False


def _random_condition(random: Random, index: int, repeat_flags: bool) -> Condition:
    def variable(kind: str) -> str:
        # A variable that stands twice tempts the compiler to merge the two tests.
        repeated = random.random() < 0.25 and (repeat_flags or kind != "b")
        return f"{kind}{random.randint(0, index) if repeated else index}"

    kind = random.choice("bbbnnwd")
    name = variable(kind)
    if kind == "b":
        return Condition(random.choice([name, f"held({name})"]), (name,), lambda v: bool(v[name]))
    symbol = random.choice(list(COMPARISONS))
    compare = COMPARISONS[symbol]
    if random.random() < 0.3:
        other = f"{name}x"
        text = f"{name} {symbol} {other}"
        return Condition(text, (name, other), lambda v: compare(v[name], v[other]), True)
    limit = random.choice(LIMITS[kind])
    if random.random() < 0.2:
        return Condition(
            f"{limit} {symbol} {name}", (name,), lambda v: compare(limit, v[name]), True
        )
    return Condition(f"{name} {symbol} {limit}", (name,), lambda v: compare(v[name], limit), True)


def random_tree(random: Random, first: int, size: int) -> Expression:
    node: Expression = Leaf(first)
    if size > 1:
        split = random.randint(1, size - 1)
        node = Binary(
            random.choice(["&&", "||"]),
            random_tree(random, first, split),
            random_tree(random, first + split, size - split),
        )
    while random.random() < 0.2:
        node = Not(node)
    return node


class RandomDecision:
    def __init__(self, random: Random, repeat_flags: bool = True) -> None:
        self._random = random
        self.size = random.randint(1, 9)
        self.conditions = [_random_condition(random, i, repeat_flags) for i in range(self.size)]
        self.variables = sorted({name for c in self.conditions for name in c.variables})
        self.tree = random_tree(random, 0, self.size)
        self.text = self._spell(self.tree)
        self.calls = [self._random_inputs() for _ in range(random.randint(0, 2 * self.size + 1))]
        # What ends a loop; None if no such inputs were found.
        candidates = (self._random_inputs() for _ in range(50))
        self.false_inputs = next((v for v in candidates if not self.evaluate(v).result), None)

    @property
    def is_a_decision_as_a_value(self) -> bool:
        return not isinstance(self.tree, Leaf) or self.conditions[0].is_comparison

    def evaluate(self, inputs: Inputs) -> Evaluation:
        return evaluate(self.tree, [condition.holds(inputs) for condition in self.conditions])

    def _random_inputs(self) -> Inputs:
        return {name: self._random.choice(DOMAINS[name[0]]) for name in self.variables}

    def _spell(self, node: Expression) -> str:
        if isinstance(node, Leaf):
            return self.conditions[node.index].text
        if isinstance(node, Not):
            inner = node.operand
            loose = isinstance(inner, Binary) or (
                isinstance(inner, Leaf) and self.conditions[inner.index].is_comparison
            )
            return f"!{self._operand(inner, loose)}"
        left_is_loose = isinstance(node.left, Binary) and node.left.operator == "||"
        right_is_loose = isinstance(node.right, Binary) and (
            node.operator == "&&" or node.right.operator == "||"
        )
        left = self._operand(node.left, left_is_loose and node.operator == "&&")
        return f"{left} {node.operator} {self._operand(node.right, right_is_loose)}"

    def _operand(self, node: Expression, needs_parentheses: bool) -> str:
        text = self._spell(node)
        return f"({text})" if needs_parentheses or self._random.random() < 0.15 else text
