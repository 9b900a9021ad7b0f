"""Cross compilers, and programs that send their data through plugin/runtime."""

import random
from collections.abc import Iterable

from devtools.paths import CHECKOUT
from devtools.process import Argument
from devtools.toolchains import debian13
from harness.project import Project

RUNTIME = CHECKOUT / "plugin" / "runtime"
EXAMPLE = CHECKOUT / "testsuite" / "examples" / "firmware"

ARM = debian13("arm", "arm-none-eabi-")
POWERPC = debian13("powerpc", "powerpc-linux-gnu-")
AVR = debian13("avr", "avr-")

# The runtime is compiled with the same flags as the measured code, as in a simple makefile.
WITH_RUNTIME: list[Argument] = [
    "-fprofile-info-section",
    RUNTIME / "mcdc.c",
    f"-I{RUNTIME}",
    f"-L{RUNTIME}",
]


def with_runtime_on_linux(project: Project) -> list[Argument]:
    script = "SECTIONS { .gcov_info : { INCLUDE mcdc.ld } } INSERT AFTER .data;"
    return [*WITH_RUNTIME, "-T", project.write("insert.ld", script)]


class WideDecision:
    """(bit 0 || bit 1) && (bit 2 || bit 3) && ..., whose vectors fill many counters."""

    def __init__(self, pairs: int) -> None:
        self.pairs = pairs

    def source(self, wrap: str = "") -> str:
        """Defines `wide(bits)` on one line. Each condition is an argument of `wrap`."""
        pairs = [
            f"({wrap}(bits & {1 << 2 * pair}UL) || {wrap}(bits & {2 << 2 * pair}UL))"
            for pair in range(self.pairs)
        ]
        return f"int wide(unsigned long bits) {{ return {' && '.join(pairs)}; }}\n"

    def vector(self, bits: int) -> str:
        letters = ""
        for pair in range(self.pairs):
            letters += ("FF", "T-", "FT", "T-")[bits >> 2 * pair & 3]
            if letters.endswith("FF"):
                break
        return letters.ljust(2 * self.pairs, "-")

    def vectors(self, inputs: Iterable[int]) -> set[str]:
        return {self.vector(bits) for bits in inputs}

    def inputs(self, count: int) -> list[int]:
        """Each gives another vector."""
        by_vector = {self.vector(bits): bits for bits in range(4**self.pairs)}
        return random.Random(1).sample(sorted(by_vector.values()), count)


def c_array(name: str, values: Iterable[int]) -> str:
    return f"static const unsigned long {name}[] = {{{', '.join(map(str, values))}}};\n"
