"""The tools that we compare ourselves with. `scripts/setup benchmark` installs them."""

from pathlib import Path

from devtools.paths import conda_tool, debian13_tool
from devtools.process import Argument, run
from devtools.toolchains import Toolchain

STOCK_FLAGS = ["--coverage", "-fcondition-coverage"]
CLANG_FLAGS = ["-fprofile-instr-generate", "-fcoverage-mapping", "-fcoverage-mcdc"]


class _Clang(Toolchain):
    def tool(self, name: str) -> Path:
        return super().tool({"gcc": "clang", "g++": "clang++"}.get(name, name))


CLANG = _Clang("clang-22", Path("/usr/lib/llvm-22/bin"))


def gcovr() -> Path:
    return conda_tool("gcovr")


def lcov() -> Path:
    return debian13_tool("lcov")


def genhtml() -> Path:
    return debian13_tool("genhtml")


def llvm_cov() -> Path:
    return CLANG.tool("llvm-cov")


def merge_clang_profiles(folder: Path) -> Path:
    """Merges what `Build.test` left, into the file that llvm-cov's -instr-profile takes."""
    merged = folder / "merged.profdata"
    profiles: list[Argument] = [*folder.glob("*.profraw")]
    run([CLANG.tool("llvm-profdata"), "merge", "-o", merged, *profiles])
    return merged
