"""Real programs to measure. They come from Debian's source packages and stay in the cache."""

import hashlib
import os
import shlex
import shutil
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from devtools.paths import CACHE, CHECKOUT
from devtools.process import Argument, Result, locked, run
from devtools.toolchains import Toolchain

JOBS = f"-j{os.cpu_count()}"


def fetch_source(package: str) -> Path:
    """Upstream's part of a Debian source package, fetched on first use."""
    folder = CACHE / "sources" / package
    with locked(folder.parent):
        run([CHECKOUT / "scripts" / "fetch-source", package])
    return folder


@dataclass(frozen=True)
class Build:
    """A copy of a corpus, built in place."""

    corpus: "Corpus"
    toolchain: Toolchain
    folder: Path

    @property
    def program(self) -> Path:
        return self.folder / self.corpus.program

    @property
    def workload(self) -> list[Argument]:
        """A command to time, in `folder`."""
        return [*self.toolchain.enter, self.program, *self.corpus.workload_arguments()]

    @property
    def diagnostics(self) -> str:
        return (self.folder / "diagnostics.txt").read_text()

    def test(self) -> None:
        """Runs the corpus's tests, and raises if they fail."""
        for command in self.corpus.test_commands():
            run(
                [*self.toolchain.enter, *command],
                cwd=self.folder,
                env={"LLVM_PROFILE_FILE": self.folder / "%m.profraw"},
            )

    def tested(self) -> "Build":
        """Leaves the data of exactly one run of the tests."""
        for pattern in ("*.gcda", "*.profraw"):
            for data in self.folder.rglob(pattern):
                data.unlink()
        self.test()
        return self


class Corpus(ABC):
    name: str
    package: str
    program: str

    def __str__(self) -> str:
        return self.name

    def sources(self) -> Path:
        """The unbuilt sources. Do not write there."""
        return fetch_source(self.package)

    def build(self, toolchain: Toolchain, flags: Sequence[str]) -> Build:
        """Compiles and links with `flags`, unless that was done with the same plugin already."""
        key = hashlib.sha256(repr((toolchain.gcc, list(flags))).encode()).hexdigest()[:10]
        folder = CACHE / "corpora" / f"{self.name}-{key}"
        plugins = [Path(flag.partition("=")[2]) for flag in flags if flag.startswith("-fplugin=")]
        recipe = shlex.join([str(toolchain.gcc), *flags])
        recipe += "".join(f" {hashlib.sha256(path.read_bytes()).hexdigest()}" for path in plugins)
        stamp = folder / "recipe.txt"
        with locked(folder):
            if not stamp.exists() or stamp.read_text() != recipe:
                shutil.rmtree(folder, ignore_errors=True)
                shutil.copytree(self.sources(), folder, symlinks=True)
                result = self.compile(folder, toolchain, flags)
                (folder / "diagnostics.txt").write_text(result.stderr)
                stamp.write_text(recipe)
        return Build(self, toolchain, folder)

    @abstractmethod
    def compile(self, folder: Path, toolchain: Toolchain, flags: Sequence[str]) -> Result:
        """Returns the step whose standard error holds the compiler's diagnostics."""

    @abstractmethod
    def workload_arguments(self) -> list[Argument]: ...

    def test_commands(self) -> list[list[Argument]]:
        return [[f"./{self.program}", *self.workload_arguments()]]


class Zlib(Corpus):
    name = package = "zlib"
    program = "minigzip"

    def compile(self, folder: Path, toolchain: Toolchain, flags: Sequence[str]) -> Result:
        environment = {"CC": str(toolchain.gcc), "CFLAGS": shlex.join(flags)}
        # Or the shared tests would load the zlib in conda-forge's GCC, which is on their RPATH.
        environment["LDFLAGS"] = "-Wl,--enable-new-dtags"
        run(["./configure", "--warn"], cwd=folder, env=environment)
        return run(["make", "--output-sync", JOBS], cwd=folder)

    def workload_arguments(self) -> list[Argument]:
        return ["-c", SQLITE.sources() / "sqlite3.c"]

    def test_commands(self) -> list[list[Argument]]:
        return [["make", "test"]]


class Lua(Corpus):
    name = "lua"
    package = "lua5.4"
    program = "src/lua"

    def compile(self, folder: Path, toolchain: Toolchain, flags: Sequence[str]) -> Result:
        words = shlex.join(flags)
        # -O0 undoes the Makefile's own -O2, so that `flags` alone set the level.
        variables = [
            f"CC={toolchain.gcc} -std=gnu99",
            f"MYCFLAGS=-O0 {words}",
            f"MYLDFLAGS={words}",
        ]
        return run(["make", "--output-sync", JOBS, "posix", *variables], cwd=folder / "src")

    def workload_arguments(self) -> list[Argument]:
        # Lua's tarball holds no tests.
        return [Path(__file__).with_name("workload.lua")]


class Sqlite(Corpus):
    name = "sqlite"
    package = "sqlite3"
    program = "speedtest1"

    def sources(self) -> Path:
        """The amalgamation and its speed test."""
        folder = CACHE / "sources" / "sqlite-amalgamation"
        with locked(folder):
            if not folder.exists():
                upstream = super().sources()
                scratch = folder.with_suffix(".partial")
                (scratch / "result").mkdir(parents=True, exist_ok=True)
                run([upstream / "configure"], cwd=scratch)
                run(["make", "sqlite3.c"], cwd=scratch)
                for source in ("sqlite3.c", "sqlite3.h"):
                    shutil.copy(scratch / source, scratch / "result")
                shutil.copy(upstream / "test" / "speedtest1.c", scratch / "result")
                (scratch / "result").rename(folder)
                shutil.rmtree(scratch)
        return folder

    def compile(self, folder: Path, toolchain: Toolchain, flags: Sequence[str]) -> Result:
        compiler: list[Argument] = [toolchain.gcc, "-Wall", *flags]
        result = run([*compiler, "-c", "sqlite3.c", "speedtest1.c"], cwd=folder)
        objects = ["sqlite3.o", "speedtest1.o"]
        run([*compiler, *objects, "-lpthread", "-ldl", "-lm", "-o", self.program], cwd=folder)
        return result

    def workload_arguments(self) -> list[Argument]:
        return ["--size", "10", "--memdb", "--verify"]


class Googletest(Corpus):
    name = package = "googletest"
    program = "googletest/gtest_unittest"
    samples = tuple(f"sample{number}_unittest" for number in range(1, 9))

    def compile(self, folder: Path, toolchain: Toolchain, flags: Sequence[str]) -> Result:
        options = ["-DBUILD_GMOCK=OFF", "-Dgtest_build_tests=ON", "-Dgtest_build_samples=ON"]
        options += [f"-DCMAKE_C_COMPILER={toolchain.gcc}", f"-DCMAKE_CXX_COMPILER={toolchain.gxx}"]
        run(["cmake", ".", *options, f"-DCMAKE_CXX_FLAGS={shlex.join(flags)}"], cwd=folder)
        targets = ["gtest_unittest", *self.samples]
        return run(["make", "--output-sync", JOBS, *targets], cwd=folder)

    def workload_arguments(self) -> list[Argument]:
        return ["--gtest_brief=1"]

    def test_commands(self) -> list[list[Argument]]:
        return super().test_commands() + [[f"googletest/{name}"] for name in self.samples]


ZLIB, LUA, SQLITE, GOOGLETEST = ALL = (Zlib(), Lua(), Sqlite(), Googletest())
