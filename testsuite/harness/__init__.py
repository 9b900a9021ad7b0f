"""Compiles, runs and reports as a user would."""

from devtools.paths import CHECKOUT, REPORTER, conda_tool, debian13_tool
from devtools.process import run
from devtools.toolchains import DEBIAN, DEFAULT, GCC14, GCC15, GCC16, VERSIONS, Toolchain, debian13
from harness.project import LEAN, Project, decision_at, tally, vectors_of

__all__ = [
    "CHECKOUT",
    "DEBIAN",
    "DEFAULT",
    "GCC14",
    "GCC15",
    "GCC16",
    "LEAN",
    "REPORTER",
    "VERSIONS",
    "Project",
    "Toolchain",
    "conda_tool",
    "debian13",
    "debian13_tool",
    "decision_at",
    "run",
    "tally",
    "vectors_of",
]
