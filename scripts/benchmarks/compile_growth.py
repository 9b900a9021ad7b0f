"""How a compilation at -O0 grows with one huge function, without and with the plugin.

scripts/benchmark compile_growth [SHAPE...]
"""

import os
import sys
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from devtools.measure import instructions, peak_megabytes, print_table, timed
from devtools.peers import STOCK_FLAGS
from devtools.process import Argument
from devtools.toolchains import DEFAULT

DECISIONS = (1_000, 10_000)
RUNS = 3

# What stands before, for each and after the decisions.
SHAPES = {
    "statements": ("", "if (a > {0} && (b < {0} || c != {0})) n += g({0});", ""),
    "values": ("", "n += a < {0};", ""),
    "macros": ("", "CHECK(p[{0}] > a && b);", ""),
    "initialiser": ("int t[] = {", "a > {0} ? b : c,", "}; n = t[a];"),
}
HEADING = """int g(int);
#define CHECK(test) do { if (!(test)) g(__LINE__); } while (0)
int f(int a, int b, int c, int *p) { int n = 0;
"""

Command = list[Argument]


def write_function(folder: Path, shape: str, decisions: int) -> Path:
    before, each, after = SHAPES[shape]
    lines = [before, *map(each.format, range(decisions)), after, "return n; }"]
    path = folder / f"{shape}-{decisions}.c"
    path.write_text(HEADING + "\n".join(lines) + "\n")
    return path


def growths(sources: Sequence[Path], builds: Sequence[Sequence[str]]) -> list[str]:
    """Of instructions, time and memory; in each cell, one for each build."""
    folder = sources[0].parent
    commands: list[Command] = [
        [DEFAULT.gcc, "-O0", *flags, "-S", source, "-o", f"{source.stem}-{number}.s"]
        for number, flags in enumerate(builds)
        for source in sources
    ]

    def cell(measure: Callable[[Command], float], threads: int | None = 1) -> str:
        with ThreadPoolExecutor(threads) as pool:
            figures = list(pool.map(measure, commands))
        return ", ".join(
            f"{large / small:.1f}x"
            for small, large in zip(figures[::2], figures[1::2], strict=True)
        )

    return [
        cell(lambda command: instructions(command, folder), os.cpu_count()),
        cell(lambda command: timed(command, folder, RUNS, warmup=0).seconds),
        cell(lambda command: peak_megabytes(command, folder)),
    ]


def main() -> None:
    full = DEFAULT.coverage_flags
    lean: list[list[str]] = [[], [*full, "-fplugin-arg-mcdc-lean"]]
    shapes = sys.argv[1:] or list(SHAPES)
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for shape in shapes:
            sources = [write_function(Path(scratch), shape, size) for size in DECISIONS]
            rows.append([shape, "plain, lean", *growths(sources, lean)])
            if shape == "statements":
                rows.append([shape, "stock, full", *growths(sources, [STOCK_FLAGS, full])])
    print_table(["Shape", "Builds", "Instructions", "Time", "Memory"], rows)


if __name__ == "__main__":
    main()
