"""Runs `gcov-mcdc generate`, and measures what it wrote without its help."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from devtools.process import Argument
from harness.project import Json, Project

SANITIZERS = ["-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"]


@dataclass(frozen=True)
class Generated:
    project: Project
    file: str
    function: str
    summary: Json

    @property
    def text(self) -> str:
        return (self.project / self.file).read_text()

    def objectives(self, kind: str = "masking", status: str | None = None) -> list[Json]:
        return [
            each
            for each in self.summary["objectives"]
            if each["kind"] == kind and status in (None, each["status"])
        ]

    def texts(self, status: str, kind: str = "masking") -> set[str]:
        return {each["text"].removesuffix(", unmasked") for each in self.objectives(kind, status)}

    def measure(self, flags: Sequence[Argument] = ()) -> list[Json]:
        """Builds and runs the tests under the sanitizers, and gives the function's decisions."""
        for old in self.project.root.glob("*.gc[dn][ao]"):
            old.unlink()
        self.project.build(self.file, flags=[*SANITIZERS, *flags, "-lm"])
        self.project.run()
        decisions: list[Json] = self.project.report("--no-gcov", "--root", "/")["decisions"]
        return [each for each in decisions if each["function"].split("::")[-1] == self.function]


def generate(
    project: Project,
    source: Argument,
    function: str,
    *options: Argument,
    flags: Sequence[Argument] = (),
    **keywords: Any,
) -> Generated:
    is_cxx = Path(source).suffix == ".cc" or "googletest" in options
    file = "tests.cc" if is_cxx else "tests.c"
    toolchain = project.toolchain
    arguments: list[Argument] = ["generate", source, "--function", function, "--output", file]
    arguments += ["--force", "--json", "-", *options, "--", toolchain.driver(source)]
    result = project.mcdc(*arguments, *toolchain.coverage_flags, *flags, "-c", source, **keywords)
    if "warning" in result.stderr:
        raise AssertionError(result.stderr)
    return Generated(project, file, function, json.loads(result.stdout))


def outcomes(decisions: Sequence[Json], covered: bool) -> set[tuple[str, str]]:
    """The text and value of each masking outcome that a report has as covered, or as not."""
    return {
        (condition["text"], value)
        for decision in decisions
        for condition in decision["conditions"]
        for value, is_covered in condition["masking"].items()
        if is_covered == covered
    }
