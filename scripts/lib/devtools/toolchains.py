"""The compilers that scripts/setup installs, and the plugin for each."""

import functools
import os
from dataclasses import dataclass
from pathlib import Path

from devtools.paths import BUILD, CACHE, CHECKOUT, installed
from devtools.process import Argument, CommandError, Result, locked, run

DRIVERS = {".cc": "g++", ".cpp": "g++", ".d": "gdc", ".rs": "gccrs-14"}


@dataclass(frozen=True)
class Toolchain:
    name: str  # also the plugin's folder in the build folder
    folder: Path
    prefix: str = ""  # a cross compiler's, such as "arm-none-eabi-"
    enter: tuple[Argument, ...] = ()  # stands before a program that this toolchain built

    def __str__(self) -> str:
        return self.name

    def tool(self, name: str) -> Path:
        return installed(self.folder / f"{self.prefix}{name}")

    @property
    def gcc(self) -> Path:
        return self.tool("gcc")

    @property
    def gxx(self) -> Path:
        return self.tool("g++")

    @property
    def gcov(self) -> Path:
        return self.tool("gcov")

    def driver(self, source: Argument) -> Path:
        return self.tool(DRIVERS.get(Path(source).suffix, "gcc"))

    @property
    def plugin(self) -> Path:
        """mcdc.so for this compiler, brought up to date on first use."""
        made = _make_plugin(self)
        if made.returncode:
            raise CommandError(f"the plugin does not build for {self}:\n{made.stderr[-4000:]}")
        return BUILD / self.name / "mcdc.so"

    @property
    def coverage_flags(self) -> list[str]:
        return ["--coverage", f"-fplugin={self.plugin}"]


@functools.cache
def _make_plugin(toolchain: Toolchain) -> Result:
    """A failure is remembered too, or each test would compile it all again."""
    out = BUILD / toolchain.name
    make: list[Argument] = ["make", f"-j{os.cpu_count()}", "-f", "Makefile.gcc"]
    make += [f"GCC={toolchain.gcc}", f"OUT={os.path.relpath(out, CHECKOUT)}"]
    for variable in ("CXX", "CXXFLAGS"):
        if value := os.environ.get(f"MCDC_PLUGIN_{variable}"):
            make.append(f"{variable}={value}")
    with locked(out):
        return run([*toolchain.enter, *make], cwd=CHECKOUT, status=None)


def debian13(name: str, prefix: str = "") -> Toolchain:
    """A compiler of Debian 13, such as debian13("arm", "arm-none-eabi-")."""
    return Toolchain(name, CACHE / "debian13-bin", prefix, (CHECKOUT / "scripts" / "debian13",))


def conda_gcc(version: int) -> Toolchain:
    return Toolchain(f"gcc-{version}", CACHE / f"gcc-{version}" / "bin")


DEBIAN = debian13("debian")  # GCC 14 with gdc and gccrs
DEFAULT = conda_gcc(14) if conda_gcc(14).folder.exists() else DEBIAN
GCC14, GCC15, GCC16 = VERSIONS = (DEFAULT, conda_gcc(15), conda_gcc(16))
