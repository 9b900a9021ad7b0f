"""The suites that `explain` and `vectors` suggest: their time, size, evidence and strength."""

import json
import statistics
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

from devtools.corpora import LUA, SQLITE, ZLIB
from devtools.measure import print_table, timed
from devtools.paths import REPORTER
from devtools.process import Argument, run
from devtools.toolchains import GCC14

Json = dict[str, Any]

CRITERIA = ("decision", "condition", "masking", "unique-cause", "mcc")
SIZES = (5, 10, 20, 30)
EXPRESSIONS_PER_SIZE = 50
FALSE, TRUE = -1, -2  # the results, as a diagram's successors


@dataclass(frozen=True)
class Test:
    condition: int
    negated: bool


@dataclass(frozen=True)
class Operator:
    conjunction: bool
    left: "Formula"
    right: "Formula"


Formula = Test | Operator | bool


def formula_of(diagram: list[list[int]], span: range, if_false: int, if_true: int) -> Formula:
    """Splits before the last operand that the rest enters, or leaves by one and the same exit."""
    if len(span) == 1:
        return Test(span.start, diagram[span.start][0] != if_false)
    for split in reversed(span[1:]):
        before = range(span.start, split)
        exits = {to for index in before for to in diagram[index] if to not in before}
        if exits in ({split, if_false}, {split, if_true}):
            conjunction = if_false in exits
            own = (if_false, split) if conjunction else (split, if_true)
            right = formula_of(diagram, range(split, span.stop), if_false, if_true)
            return Operator(conjunction, formula_of(diagram, before, *own), right)
    raise ValueError(f"no formula has the diagram {diagram}")


def value_of(formula: Formula, row: list[bool]) -> bool:
    if isinstance(formula, bool):
        return formula
    if isinstance(formula, Test):
        return row[formula.condition] != formula.negated
    left = value_of(formula.left, row)
    return value_of(formula.right, row) if left == formula.conjunction else left


def mutants_of(formula: Formula) -> Iterator[tuple[str, Formula]]:
    if isinstance(formula, Test):
        yield "negated", replace(formula, negated=not formula.negated)
        yield "stuck", True
        yield "stuck", False
    elif isinstance(formula, Operator):
        yield "swapped", replace(formula, conjunction=not formula.conjunction)
        yield from ((kind, replace(formula, left=new)) for kind, new in mutants_of(formula.left))
        yield from ((kind, replace(formula, right=new)) for kind, new in mutants_of(formula.right))


def detection_rates(decisions: list[Json]) -> list[str]:
    """Of decisions without coupling, where no mutant is equivalent. `-` gets a random value."""
    random = Random(0)
    detected: dict[str, list[bool]] = {"swapped": [], "negated": [], "stuck": []}
    for decision in decisions:
        if any(c["coupled_with"] or c["impossible"] for c in decision["conditions"]):
            continue
        formula = formula_of(decision["diagram"], range(len(decision["diagram"])), FALSE, TRUE)
        suite = [
            (
                [letter == "T" or (letter == "-" and random.random() < 0.5) for letter in values],
                want,
            )
            for values, want in ((v["values"], v["result"]) for v in decision["suggested"])
        ]
        for kind, mutant in mutants_of(formula):
            detected[kind].append(any(value_of(mutant, row) != want for row, want in suite))
    groups = [*detected.values(), [found for group in detected.values() for found in group]]
    return [f"{statistics.mean(group):.1%}" for group in groups]


def reaches_all_feasible(decision: Json, criterion: str) -> bool:
    proved = sum(
        len(c["impossible"]) if criterion == "masking" else c["unique_cause_impossible"]
        for c in decision["conditions"]
    )
    units = len(decision["conditions"]) * (2 if criterion == "masking" else 1)
    return bool(decision["gain"] + proved == units and not decision["unknown"])


def share_of_pairs_kept(decision: Json) -> float:
    possible: int = sum(not c["unique_cause_impossible"] for c in decision["conditions"])
    kept: int = sum(pair["unique_cause"] for pair in decision["pairs"])
    return kept / possible if possible else 1.0


def save_compound_decisions(scratch: Path) -> list[Path]:
    """One report for each corpus, as if nothing had run."""
    paths = []
    for corpus in (SQLITE, ZLIB, LUA):
        build = corpus.build(GCC14, ["-O0", *GCC14.coverage_flags])
        command: list[Argument] = [REPORTER, "report", "--no-gcov", "--json", "-"]
        report = json.loads(run(command, cwd=build.folder).stdout)
        report["decisions"] = [d for d in report["decisions"] if len(d["conditions"]) > 1]
        report["unmeasured"] = []
        for decision in report["decisions"]:
            for measured in (decision, *decision.get("instances", [])):
                measured["vectors"] = []
        paths.append(scratch / f"{corpus}.json")
        paths[-1].write_text(json.dumps(report))
    return paths


def measure_corpora(scratch: Path) -> None:
    reports = save_compound_decisions(scratch)
    suites, mutants = [], []
    for criterion in CRITERIA:
        seconds = 0.0
        decisions: list[Json] = []
        for report in reports:
            command: list[Argument] = [REPORTER, "explain", report, "--criterion", criterion]
            command += ["--json", "-"]
            seconds += timed(command, scratch, runs=3).seconds
            decisions += json.loads(run(command, cwd=scratch).stdout)["decisions"]
        complete = sum(reaches_all_feasible(decision, criterion) for decision in decisions)
        suites.append(
            (
                criterion,
                len(decisions),
                sum(len(decision["suggested"]) for decision in decisions),
                complete if criterion in ("masking", "unique-cause") else "",
                sum(decision["minimal"] for decision in decisions),
                f"{statistics.mean(map(share_of_pairs_kept, decisions)):.4f}",
                f"{seconds:.2f} s",
            )
        )
        mutants.append((criterion, *detection_rates(decisions)))
    header = ("Criterion", "Decisions", "Vectors", "Reach all that is feasible", "Proved minimal")
    print_table((*header, "Unique-cause pairs kept", "Time"), suites)
    print_table(("Mutants detected", "Operator swapped", "Negated", "Stuck", "All"), mutants)


def random_expression(random: Random, conditions: list[str]) -> str:
    if len(conditions) == 1:
        text = conditions[0]
    else:
        split = random.randint(1, len(conditions) - 1)
        left, right = (
            random_expression(random, c) for c in (conditions[:split], conditions[split:])
        )
        text = f"{left} {random.choice(['&&', '||'])} {right}"
    return f"!({text})" if random.random() < 0.2 else f"({text})"


def random_conditions(random: Random, size: int, kind: str) -> list[str]:
    if kind == "independent":
        return [f"v{index}" for index in range(size)]
    if kind == "repeated":
        return [f"v{random.randrange(size)}" for _ in range(size)]
    return [
        f"v{random.randrange(size // 2)} {random.choice(['<', '>', '=='])} {random.randrange(8)}"
        for _ in range(size)
    ]


def measure_random_expressions(scratch: Path) -> None:
    rows = []
    for kind in ("independent", "repeated", "compared"):
        for size in SIZES:
            random = Random(size)
            texts = [
                random_expression(random, random_conditions(random, size, kind))
                for _ in range(EXPRESSIONS_PER_SIZE)
            ]
            row: list[object] = [kind, size]
            for criterion in ("masking", "unique-cause"):
                out = scratch / "suite.json"
                seconds, decisions = [], []
                for text in texts:
                    command: list[Argument] = [REPORTER, "vectors", text, "--criterion", criterion]
                    seconds.append(timed([*command, "--json", out], scratch, 1, 0).seconds)
                    decisions += json.loads(out.read_text())["decisions"]
                row += [
                    f"{statistics.mean(len(d['suggested']) for d in decisions):.1f}",
                    f"{sum(d['minimal'] for d in decisions)}/{len(decisions)}",
                    f"{1000 * statistics.median(seconds):.0f}, {1000 * max(seconds):.0f}",
                ]
            rows.append(row)
    columns = ("Proved minimal", "Median and worst ms")
    header = ("Conditions", "n", "Masking: vectors", *columns, "Unique-cause: vectors", *columns)
    print_table(header, rows)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        measure_random_expressions(Path(scratch))
        measure_corpora(Path(scratch))


if __name__ == "__main__":
    main()
