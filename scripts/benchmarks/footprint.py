"""The flash and RAM that lean mode adds at -Os, beside stock GCC and Clang.

scripts/benchmark footprint [CORPUS...]
"""

import re
import sys
from collections.abc import Sequence
from typing import NamedTuple

from devtools import libraries
from devtools.libraries import Library
from devtools.measure import print_table, verdict
from devtools.peers import CLANG, CLANG_FLAGS, STOCK_FLAGS
from devtools.process import run
from devtools.toolchains import DEFAULT, Toolchain, debian13

MOST = {"flash": 1 / 3, "RAM": 1 / 8}  # of what the better peer adds
ARM = debian13("arm", "arm-none-eabi-")


class Machine(NamedTuple):
    name: str
    gcc: Toolchain
    flags: list[str]
    with_clang: bool


MACHINES = [
    Machine("x86-64", DEFAULT, ["-Os"], with_clang=True),
    Machine("Cortex-M3", ARM, ["-Os", "-mcpu=cortex-m3", "-mthumb"], with_clang=False),
]


def sizes(library: Library, toolchain: Toolchain, flags: Sequence[str]) -> dict[str, int]:
    """Of the objects alone, so that no tool pays for its run-time library."""
    objects = list(library.build(toolchain, flags).folder.glob("*.o"))
    totals = run(["size", "--totals", *objects]).stdout.splitlines()[-1]
    text, data, bss = map(int, totals.split()[:3])
    # Constants that hold addresses are in flash, but `size` takes them for data in a PIE.
    sections = run(["size", "--format=sysv", *objects]).stdout
    constants = sum(map(int, re.findall(r"^\.data\.rel\.ro\S* +(\d+)", sections, re.MULTILINE)))
    return {"flash": text + data, "RAM": data - constants + bss}


def rows(library: Library, machine: Machine) -> list[list[str]]:
    def added(toolchain: Toolchain, flags: Sequence[str]) -> dict[str, int]:
        plain = sizes(library, toolchain, machine.flags)
        measured = sizes(library, toolchain, [*machine.flags, *flags])
        return {memory: measured[memory] - plain[memory] for memory in plain}

    gcc = machine.gcc
    freestanding = "-fprofile-info-section"
    peers = [added(gcc, [*STOCK_FLAGS, freestanding])]
    if machine.with_clang:
        peers.append(added(CLANG, CLANG_FLAGS))
    lean = added(gcc, [*gcc.coverage_flags, freestanding, "-fplugin-arg-mcdc-lean"])
    table = []
    for memory, most in MOST.items():
        share = lean[memory] / min(peer[memory] for peer in peers)
        figures = [sizes(library, gcc, machine.flags), lean, *peers]
        cells = [f"{figure[memory] / 1000:.1f}" for figure in figures]
        cells += [] if machine.with_clang else ["-"]
        table.append([library.corpus.name, machine.name, memory, *cells, verdict(share, most)])
    return table


def main() -> None:
    chosen = [
        library
        for library in (libraries.LUA, libraries.ZLIB, libraries.SQLITE)
        if library.corpus.name in sys.argv[1:] or not sys.argv[1:]
    ]
    header = ["Library", "Machine", "kB of", "Plain", "Lean adds", "Stock GCC adds", "Clang adds"]
    table = [row for machine in MACHINES for library in chosen for row in rows(library, machine)]
    print_table([*header, "Lean / better peer"], table)


if __name__ == "__main__":
    main()
