"""A user's project in a scratch folder."""

import json
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from devtools.paths import REPORTER
from devtools.process import Argument, Result, run
from devtools.toolchains import DRIVERS, Toolchain

Json = dict[str, Any]

LEAN = "-fplugin-arg-mcdc-lean"
LANGUAGE_FLAGS = {
    ".cc": ["-std=c++20"],
    ".rs": ["-frust-incomplete-and-experimental-compiler-do-not-use"],
}


@dataclass
class Project:
    """Each method that runs a program takes the keywords of `devtools.process.run`."""

    root: Path
    toolchain: Toolchain

    def __truediv__(self, name: Argument) -> Path:
        return self.root / name

    def write(self, name: Argument, content: str | bytes) -> Path:
        """Text loses its common indentation and a first empty line; bytes stay as they are."""
        if isinstance(content, str):
            content = textwrap.dedent(content).removeprefix("\n").encode()
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return path

    def script(self, name: Argument, body: str) -> Path:
        path = self.write(name, f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
        return path

    def command(self, *words: Argument, cwd: Argument = ".", **options: Any) -> Result:
        options.setdefault("timeout", 300)
        return run(words, cwd=self.root / cwd, **options)

    def build(
        self,
        *sources: Argument,
        flags: Sequence[Argument] = (),
        output: Argument = "program",
        plugin: bool = True,
        **options: Any,
    ) -> Result:
        """Compiles and links. With `plugin=False`, `flags` are the only ones."""
        main = next((source for source in sources if Path(source).suffix in DRIVERS), sources[0])
        return self.command(
            self.toolchain.driver(main),
            *LANGUAGE_FLAGS.get(Path(main).suffix, []),
            *([*self.toolchain.coverage_flags, "-fchecking"] if plugin else []),
            *sources,
            *flags,
            "-o",
            output,
            **options,
        )

    def run(self, *arguments: Argument, program: Argument = "program", **options: Any) -> Result:
        return self.command(*self.toolchain.enter, self.root / program, *arguments, **options)

    def measure(self, name: Argument, text: str | bytes, flags: Sequence[Argument] = ()) -> None:
        """Writes, builds and runs a program of one file."""
        self.write(name, text)
        self.build(name, flags=flags)
        self.run()

    def forget_runs(self) -> None:
        for data in self.root.rglob("*.gcda"):
            data.unlink()

    def mcdc(self, *arguments: Argument, **options: Any) -> Result:
        """Runs gcov-mcdc, with this toolchain's gcov in $GCOV."""
        options["env"] = {"GCOV": self.toolchain.gcov, **options.get("env", {})}
        return self.command(REPORTER, *arguments, **options)

    def json(self, *arguments: Argument, **options: Any) -> Json:
        document: Json = json.loads(self.mcdc(*arguments, "--json", "-", **options).stdout)
        return document

    def report(self, *arguments: Argument, **options: Any) -> Json:
        return self.json("report", *arguments, **options)

    def explain(self, *arguments: Argument, **options: Any) -> Json:
        return self.json("explain", *arguments, **options)


def decision_at(document: Json, line: int, file: str | None = None) -> Json:
    """The only decision that starts on a line."""
    found: list[Json] = [
        decision
        for decision in document["decisions"]
        if decision["line"] == line and file in (None, decision["file"])
    ]
    if len(found) != 1:
        raise LookupError(f"{len(found)} decisions on line {line}")
    return found[0]


def tally(document: Json, criterion: str = "masking") -> tuple[int, int, int]:
    total = document["totals"][criterion]
    return total["covered"], total["justified"], total["open"]


def vectors_of(decision: Json, field: str = "vectors") -> set[str]:
    return {vector["values"] for vector in decision[field]}
