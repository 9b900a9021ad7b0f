"""The corpora's libraries as plain lists of sources, which compile for any target."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from devtools import corpora
from devtools.process import Argument, Result, run
from devtools.toolchains import Toolchain


@dataclass
class Library(corpora.Corpus):
    """Building it leaves one object for each source in the build's folder, and no program."""

    corpus: corpora.Corpus
    pattern: str
    options: Sequence[str] = ()
    programs: Sequence[str] = ()  # sources that match the pattern, but are not of the library

    def __post_init__(self) -> None:
        self.name = f"{self.corpus.name}-library"

    def sources(self) -> Path:
        return self.corpus.sources()

    def commands(self, toolchain: Toolchain, flags: Sequence[str]) -> list[list[Argument]]:
        """To run in a copy of the sources."""
        root = self.sources()
        sources = sorted(path.relative_to(root) for path in root.glob(self.pattern))
        return [
            [toolchain.driver(source), *self.options, *flags, "-c", source]
            for source in sources
            if source.name not in self.programs
        ]

    def compile(self, folder: Path, toolchain: Toolchain, flags: Sequence[str]) -> Result:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            commands = self.commands(toolchain, flags)
            results = list(pool.map(lambda command: run(command, cwd=folder), commands))
        return Result(commands[-1], 0, "", "".join(result.stderr for result in results))

    def workload_arguments(self) -> list[Argument]:
        raise ValueError(f"{self.name} has no program to run")


LUA = Library(corpora.LUA, "src/*.c", programs=["lua.c", "luac.c"])
ZLIB = Library(corpora.ZLIB, "*.c", ["-DHAVE_UNISTD_H"])
SQLITE = Library(corpora.SQLITE, "sqlite3.c", ["-DSQLITE_OS_OTHER=1", "-DSQLITE_THREADSAFE=0"])
GOOGLETEST = Library(
    corpora.GOOGLETEST, "googletest/src/gtest-all.cc", ["-Igoogletest", "-Igoogletest/include"]
)
