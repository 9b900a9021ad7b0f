"""The run time and instructions that measuring adds, beside stock GCC and Clang.

scripts/benchmark run_time [CORPUS...]
"""

import re
import sys
from collections.abc import Callable

from devtools.corpora import LUA, SQLITE, ZLIB, Build, Corpus
from devtools.measure import print_table, timed, verdict
from devtools.peers import CLANG, CLANG_FLAGS, STOCK_FLAGS
from devtools.process import run
from devtools.toolchains import DEFAULT

ROUNDS = 20
MOST_LEAN = 1 / 2  # of what the better peer adds
MOST_FULL = 1.1  # of the whole run with stock condition coverage

Builds = dict[str, Build]
Figures = dict[str, float]


def milliseconds(builds: Builds) -> Figures:
    """The fastest run of each. They take turns, so that a busy spell favours none."""
    rounds = [
        {
            name: timed(build.workload, build.folder, runs=1, warmup=0).seconds
            for name, build in builds.items()
        }
        for _ in range(ROUNDS)
    ]
    return {name: 1000 * min(seconds[name] for seconds in rounds) for name in builds}


def million_instructions(builds: Builds) -> Figures:
    counter = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"]
    figures = {}
    for name, build in builds.items():
        # Valgrind cannot read the symbols of Clang's instrumented programs.
        stripped = build.program.with_suffix(".stripped")
        run(["strip", "-o", stripped, build.program])
        command = [*build.toolchain.enter, *counter, stripped]
        summary = run([*command, *build.corpus.workload_arguments()], cwd=build.folder).stderr
        figures[name] = int(re.findall(r"I +refs: +([\d,]+)", summary)[0].replace(",", "")) / 1e6
    return figures


MEASURES: dict[str, Callable[[Builds], Figures]] = {
    "ms": milliseconds,
    "million instructions": million_instructions,
}


def lean_rows(corpus: Corpus) -> list[list[str]]:
    builds = {
        "plain": corpus.build(DEFAULT, ["-O2"]),
        "lean": corpus.build(DEFAULT, ["-O2", *DEFAULT.coverage_flags, "-fplugin-arg-mcdc-lean"]),
        "stock": corpus.build(DEFAULT, ["-O2", *STOCK_FLAGS]),
        "plain clang": corpus.build(CLANG, ["-O2"]),
        "clang": corpus.build(CLANG, ["-O2", *CLANG_FLAGS]),
    }
    table = []
    for unit, measure in MEASURES.items():
        figures = measure(builds)
        plain = figures["plain"]
        lean, stock = figures["lean"] - plain, figures["stock"] - plain
        clang = figures["clang"] - figures["plain clang"]
        cells = [f"{figure:.0f}" for figure in (plain, lean, stock, clang)]
        table.append([corpus.name, unit, *cells, verdict(lean / min(stock, clang), MOST_LEAN)])
    return table


def full_rows(corpus: Corpus) -> list[list[str]]:
    builds = {
        "full": corpus.build(DEFAULT, ["-O0", *DEFAULT.coverage_flags]),
        "stock": corpus.build(DEFAULT, ["-O0", *STOCK_FLAGS]),
    }
    table = []
    for unit, measure in MEASURES.items():
        figures = measure(builds)
        full, stock = figures["full"], figures["stock"]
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
