"""The firmware-style functions that `gcov-mcdc generate` is tested and timed on."""

import re
from dataclasses import dataclass
from pathlib import Path

from devtools.paths import CHECKOUT

FOLDER = CHECKOUT / "testsuite" / "examples" / "controllers"
DEFINITION = re.compile(r"^\w[^(=;\n]*?(\w+)\([^;{]*\{\n.*?^\}", re.MULTILINE | re.DOTALL)
INFEASIBLE = re.compile(r"/\* infeasible: (.*) (true|false) \*/")


@dataclass(frozen=True)
class Controller:
    source: Path
    name: str
    infeasible: frozenset[tuple[str, str]]  # the text and the value of each such outcome

    def __str__(self) -> str:
        return self.name


def controllers() -> list[Controller]:
    return [
        Controller(source, found[1], frozenset(INFEASIBLE.findall(found[0])))
        for source in sorted(FOLDER.glob("*.c"))
        for found in DEFINITION.finditer(source.read_text())
    ]
