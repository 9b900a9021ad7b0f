"""MC/DC straight from the definitions, on expression trees. It shares nothing with the product."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

CRITERIA = ("decision", "condition", "masking", "unique-cause", "mcc")


@dataclass(frozen=True)
class Leaf:
    index: int  # conditions are numbered in source order


@dataclass(frozen=True)
class Not:
    operand: "Expression"


@dataclass(frozen=True)
class Binary:
    operator: str  # "&&" or "||"
    left: "Expression"
    right: "Expression"


Expression = Leaf | Not | Binary


@dataclass(frozen=True)
class Evaluation:
    values: str
    result: bool
    masked: frozenset[int]


def evaluate(expression: Expression, truths: Sequence[bool]) -> Evaluation:
    masked: set[int] = set()

    def walk(node: Expression) -> tuple[bool, set[int]]:
        """The node's value, and the conditions that were evaluated for it."""
        if isinstance(node, Leaf):
            return truths[node.index], {node.index}
        if isinstance(node, Not):
            value, evaluated = walk(node.operand)
            return not value, evaluated
        deciding = node.operator == "||"
        left, in_left = walk(node.left)
        if left == deciding:
            return left, in_left
        right, in_right = walk(node.right)
        if right == deciding:
            masked.update(in_left)
        return right, in_left | in_right

    result, evaluated = walk(expression)
    values = "".join("FT"[truth] if i in evaluated else "-" for i, truth in enumerate(truths))
    return Evaluation(values, result, frozenset(masked))


def all_evaluations(expression: Expression, size: int) -> set[Evaluation]:
    return {evaluate(expression, row) for row in itertools.product((False, True), repeat=size)}


def seen_unmasked(ran: set[Evaluation], index: int, letter: str) -> bool:
    return any(run.values[index] == letter and index not in run.masked for run in ran)


def with_unique_cause_pairs(ran: set[Evaluation]) -> set[int]:
    paired = set()
    for a, b in itertools.combinations(ran, 2):
        letters = enumerate(zip(a.values, b.values, strict=True))
        differing = [i for i, pair in letters if pair in (("T", "F"), ("F", "T"))]
        if a.result != b.result and len(differing) == 1:
            paired.add(differing[0])
    return paired


def scores(expression: Expression, size: int, ran: set[Evaluation]) -> dict[str, tuple[int, int]]:
    """Covered and total, by criterion."""
    outcomes = list(itertools.product(range(size), "TF"))
    seen = sum(any(run.values[i] == letter for run in ran) for i, letter in outcomes)
    return {
        "decision": (len({run.result for run in ran}), 2),
        "condition": (seen, 2 * size),
        "masking": (sum(seen_unmasked(ran, *outcome) for outcome in outcomes), 2 * size),
        "unique-cause": (len(with_unique_cause_pairs(ran)), size),
        "mcc": (len(ran), len(all_evaluations(expression, size))),
    }
