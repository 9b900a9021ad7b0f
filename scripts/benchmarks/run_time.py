"""The run time and instructions that measuring adds, beside stock GCC and Clang.

scripts/benchmark run_time [CORPUS...]
"""

import shutil
import sys
import tempfile
from collections.abc import Callable
from statistics import median

from devtools.corpora import LUA, SQLITE, ZLIB, Build, Corpus
from devtools.measure import instructions, print_table, timed, verdict
from devtools.peers import CLANG, CLANG_FLAGS, STOCK_FLAGS
from devtools.process import run
from devtools.toolchains import DEFAULT

ROUNDS = 75
MOST_LEAN = 1 / 2  # of what the better peer adds
MOST_FULL = 1.1  # of the whole run with stock condition coverage

Builds = dict[str, Build]
Rounds = list[dict[str, float]]


def milliseconds(builds: Builds) -> Rounds:
    """The builds take turns, so that a slow spell of the machine falls on both sides of a pair."""
    with tempfile.TemporaryDirectory() as scratch:

        def one_run(build: Build) -> float:
            # Where a file lands in memory shifts its time by 1%, so each run has a copy of its own.
            copy = shutil.copy(build.program, tempfile.mkdtemp(dir=scratch))
            command = [copy if word == build.program else word for word in build.workload]
            return 1000 * timed(command, build.folder, runs=1, warmup=0).seconds

        return [{name: one_run(build) for name, build in builds.items()} for _ in range(ROUNDS)]


def million_instructions(builds: Builds) -> Rounds:
    figures = {}
    for name, build in builds.items():
        # Valgrind cannot read the symbols of Clang's instrumented programs.
        stripped = build.program.with_suffix(".stripped")
        run(["strip", "-o", stripped, build.program])
        command = [stripped, *build.corpus.workload_arguments()]
        figures[name] = instructions(command, build.folder, build.toolchain.enter) / 1e6
    return [figures]


MEASURES: dict[str, Callable[[Builds], Rounds]] = {
    "ms": milliseconds,
    "million instructions": million_instructions,
}


def typical(rounds: Rounds, build: str, less: str | None = None) -> float:
    """The median of a build's figures, or of what each is above another build's in its round."""
    return median(figures[build] - (figures[less] if less else 0) for figures in rounds)


def lean_rows(corpus: Corpus) -> list[list[str]]:
    builds = {
        "lean": corpus.build(DEFAULT, ["-O2", *DEFAULT.coverage_flags, "-fplugin-arg-mcdc-lean"]),
        "plain": corpus.build(DEFAULT, ["-O2"]),
        "stock": corpus.build(DEFAULT, ["-O2", *STOCK_FLAGS]),
        "plain clang": corpus.build(CLANG, ["-O2"]),
        "clang": corpus.build(CLANG, ["-O2", *CLANG_FLAGS]),
    }
    table = []
    for unit, measure in MEASURES.items():
        rounds = measure(builds)
        plain = typical(rounds, "plain")
        lean, stock = typical(rounds, "lean", "plain"), typical(rounds, "stock", "plain")
        clang = typical(rounds, "clang", "plain clang")
        share = lean / min(stock, clang)
        shown = verdict(share, MOST_LEAN) if unit == "ms" else f"{share:.3f}"
        cells = [f"{figure:.1f}" for figure in (plain, lean, stock, clang)]
        table.append([corpus.name, unit, *cells, shown])
    return table


def full_rows(corpus: Corpus) -> list[list[str]]:
    builds = {
        "full": corpus.build(DEFAULT, ["-O0", *DEFAULT.coverage_flags]),
        "stock": corpus.build(DEFAULT, ["-O0", *STOCK_FLAGS]),
    }
    table = []
    for unit, measure in MEASURES.items():
        rounds = measure(builds)
        stock = typical(rounds, "stock")
        full = stock + typical(rounds, "full", "stock")
        cells = [f"{full:.0f}", f"{stock:.0f}"]
        table.append([corpus.name, unit, *cells, verdict(full / stock, MOST_FULL)])
    return table


def main() -> None:
    names = sys.argv[1:]
    chosen = [corpus for corpus in (LUA, ZLIB, SQLITE) if corpus.name in names or not names]
    added = ["Lean adds", "Stock GCC adds", "Clang adds"]
    print_table(
        ["At -O2", "Unit", "Plain", *added, "Lean / better peer"],
        [row for corpus in chosen for row in lean_rows(corpus)],
    )
    print_table(
        ["At -O0", "Unit", "Full mode", "Stock GCC", "Full / stock"],
        [row for corpus in chosen for row in full_rows(corpus)],
    )


if __name__ == "__main__":
    main()
