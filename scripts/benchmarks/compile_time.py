"""What the plugin adds to a compilation at -O0.

scripts/benchmark compile_time [CORPUS...]
"""

import shutil
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from devtools import libraries
from devtools.libraries import Library
from devtools.measure import print_table, verdict
from devtools.peers import STOCK_FLAGS
from devtools.process import Argument, run
from devtools.toolchains import DEFAULT

ROUNDS = 5
MOST_FULL = 1.1  # of the whole time with stock condition coverage
MOST_LEAN = 1 / 2  # of what that adds to a plain build

Commands = Sequence[Sequence[Argument]]


def modes() -> dict[str, list[str]]:
    full = DEFAULT.coverage_flags
    lean = [*full, "-fplugin-arg-mcdc-lean"]
    return {"plain": [], "stock": STOCK_FLAGS, "full": full, "lean": lean}


def fastest_seconds(builds: Mapping[str, Commands], folder: Path) -> dict[str, float]:
    """Sums each source's fastest. The builds take turns, so that a busy spell favours none."""

    def seconds_for(command: Sequence[Argument]) -> float:
        start = time.perf_counter()
        run(command, cwd=folder)
        return time.perf_counter() - start

    totals = dict.fromkeys(builds, 0.0)
    for for_one_source in zip(*builds.values(), strict=True):
        turns = [list(map(seconds_for, for_one_source)) for _ in range(ROUNDS)]
        for name, times in zip(builds, zip(*turns, strict=True), strict=True):
            totals[name] += min(times)
    return totals


def library_row(library: Library, scratch: Path) -> list[str]:
    folder = shutil.copytree(library.sources(), scratch / library.name, symlinks=True)
    builds = {name: library.commands(DEFAULT, ["-O0", *flags]) for name, flags in modes().items()}
    seconds = fastest_seconds(builds, folder)
    plain, stock, full, lean = seconds.values()
    return [
        library.corpus.name,
        *(f"{figure:.2f}" for figure in seconds.values()),
        verdict(full / stock, MOST_FULL),
        verdict((lean - plain) / (stock - plain), MOST_LEAN),
    ]


def main() -> None:
    names = sys.argv[1:]
    chosen = [
        library
        for library in (libraries.ZLIB, libraries.SQLITE, libraries.GOOGLETEST)
        if library.corpus.name in names or not names
    ]
    with tempfile.TemporaryDirectory() as scratch:
        seconds = ["Plain", "Stock GCC", "Full mode", "Lean mode"]
        print_table(
            ["Seconds", *seconds, "Full / stock", "Lean adds / stock adds"],
            [library_row(library, Path(scratch)) for library in chosen],
        )


if __name__ == "__main__":
    main()
