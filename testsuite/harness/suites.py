"""The best suite for a decision, by brute force over the oracle's evaluations."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from harness.oracle import (
    Evaluation,
    Expression,
    Leaf,
    Not,
    all_evaluations,
    evaluate,
    seen_unmasked,
    with_unique_cause_pairs,
)
from harness.project import Json
from harness.random_decisions import random_tree

VARIABLES = ("x", "y", "z")
# Wide enough for every combination of TESTS that any three ints can give.
DOMAIN = range(-3, 9)
# Valid as C and as Python.
TESTS_OF_ONE_VARIABLE = ("{v}", "{v}", "{v} < {k}", "{v} >= {k}", "{v} == {k}")
TESTS = (*TESTS_OF_ONE_VARIABLE, "{v} < {w}", "{v} == {w}")
# Beyond this, trying every suite and every row takes too long.
MOST_CONDITIONS_FOR_ALL_SUITES = 6

Inputs = dict[str, int]


class CoupledDecision:
    """A random decision on so few variables that its conditions constrain each other."""

    def __init__(self, random: Random, size: int, tests: Sequence[str] = TESTS) -> None:
        self.size = size
        self.tests = []
        for _ in range(size):
            first, second = random.sample(VARIABLES, 2)
            self.tests.append(
                random.choice(tests).format(v=first, w=second, k=random.randint(1, 3))
            )
        self.tree = random_tree(random, 0, size)
        self.text = self._spell(self.tree)
        self._truths = eval(f"lambda {', '.join(VARIABLES)}: ({', '.join(self.tests)},)")
        self.rows = {
            inputs: tuple(map(bool, self._truths(*inputs)))
            for inputs in itertools.product(DOMAIN, repeat=len(VARIABLES))
        }
        self.feasible = {evaluate(self.tree, row) for row in set(self.rows.values())}

    def run(self, inputs: Inputs) -> Evaluation:
        truths = self._truths(*(inputs.get(name, 0) for name in VARIABLES))
        return evaluate(self.tree, [bool(truth) for truth in truths])

    def idle_variables(self) -> set[str]:
        results = {row: evaluate(self.tree, row).result for row in set(self.rows.values())}
        return {
            name
            for place, name in enumerate(VARIABLES)
            if name in self.text
            and all(
                results[row] == results[self.rows[(*inputs[:place], 0, *inputs[place + 1 :])]]
                for inputs, row in self.rows.items()
            )
        }

    def is_redundant(self, index: int) -> bool:
        return any(
            all(
                evaluate(self.tree, row).result
                == evaluate(self.tree, (*row[:index], stuck, *row[index + 1 :])).result
                for row in set(self.rows.values())
            )
            for stuck in (False, True)
        )

    def _spell(self, node: Expression) -> str:
        if isinstance(node, Leaf):
            return f"({self.tests[node.index]})"
        if isinstance(node, Not):
            return f"!{self._spell(node.operand)}"
        return f"({self._spell(node.left)} {node.operator} {self._spell(node.right)})"


@dataclass(frozen=True)
class Goal:
    criterion: str
    size: int

    def reached(self, suite: set[Evaluation]) -> set[object]:
        """Under unique-cause that includes the masking outcomes, which stand in for a lost pair."""
        outcomes = list(itertools.product(range(self.size), "TF"))
        if self.criterion == "decision":
            return {run.result for run in suite}
        if self.criterion == "condition":
            return {(i, v) for i, v in outcomes if any(run.values[i] == v for run in suite)}
        if self.criterion == "mcc":
            return set(suite)
        shown: set[object] = {outcome for outcome in outcomes if seen_unmasked(suite, *outcome)}
        return shown | with_unique_cause_pairs(suite) if self.criterion == "unique-cause" else shown

    def cost(self, ran: set[Evaluation], added: Iterable[Evaluation]) -> tuple[int, int, int]:
        new = set(added)
        return (
            len(new),
            -len(with_unique_cause_pairs(ran | new)),
            sum(len(run.masked) for run in new),
        )

    def least_cost(self, ran: set[Evaluation], feasible: set[Evaluation]) -> tuple[int, int, int]:
        wanted = self.reached(feasible)
        for count in itertools.count():
            choices = itertools.combinations(feasible - ran, count)
            if suites := [new for new in choices if self.reached(ran | set(new)) == wanted]:
                return min(self.cost(ran, new) for new in suites)
        raise AssertionError("unreachable")


def _impossible(decision: CoupledDecision) -> set[tuple[int, str]]:
    paired = with_unique_cause_pairs(decision.feasible)
    return {(index, "pair") for index in range(decision.size) if index not in paired} | {
        (index, value)
        for index, value in itertools.product(range(decision.size), ("true", "false"))
        if not seen_unmasked(decision.feasible, index, value[0].upper())
    }


def _claimed_impossible(found: Json) -> set[tuple[int, str]]:
    return {
        (index, what)
        for index, condition in enumerate(found["conditions"])
        for what in condition["impossible"] + ["pair"] * condition["unique_cause_impossible"]
    }


def _faults_in(found: Json, decision: CoupledDecision, criterion: str) -> list[str]:
    """How the advice in a decision's JSON differs from what brute force gives."""
    by_values = {run.values: run for run in decision.feasible}
    ran = {by_values[vector["values"]] for vector in found["vectors"]}
    added = [by_values[vector["values"]] for vector in found["suggested"]]
    goal = Goal(criterion, decision.size)
    examples = [{k: int(v) for k, v in vector["example"].items()} for vector in found["suggested"]]
    compared: dict[str, tuple[object, object]] = {
        "reach": (goal.reached(ran | set(added)), goal.reached(decision.feasible)),
        "results": ([v["result"] for v in found["suggested"]], [run.result for run in added]),
        "examples": ([decision.run(inputs) for inputs in examples], added),
    }
    claimed, true = _claimed_impossible(found), _impossible(decision)
    # Where a search gave up, an impossibility may go unproved.
    compared["impossible"] = (claimed, true if found["minimal"] else claimed & true)
    if decision.size <= MOST_CONDITIONS_FOR_ALL_SUITES:
        every = {run.values for run in all_evaluations(decision.tree, decision.size)}
        compared |= {
            "cost": (goal.cost(ran, added), goal.least_cost(ran, decision.feasible)),
            "minimal": (found["minimal"], True),
            "infeasible vectors": (set(found["infeasible_vectors"]), every - set(by_values)),
            "idle variables": (set(found["idle_variables"]), decision.idle_variables()),
            "redundant": (
                [condition["redundant"] for condition in found["conditions"]],
                [decision.is_redundant(index) for index in range(decision.size)],
            ),
        }
    return [
        f"{decision.text}: {what}: got {got}, want {want}"
        for what, (got, want) in compared.items()
        if got != want
    ]


def faults_in(found: list[Json], decisions: list[CoupledDecision], criterion: str) -> list[str]:
    pairs = zip(found, decisions, strict=True)
    return [fault for pair in pairs for fault in _faults_in(*pair, criterion)]
