"""The commands that the benchmarks `reporting` and `report_growth` both time."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from devtools.measure import peak_megabytes, timed
from devtools.paths import REPORTER
from devtools.process import Argument, run
from devtools.toolchains import GCC14

Commands = dict[str, list[Argument]]


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.megabytes:.0f} MB"


def cost(command: Sequence[Argument], folder: Path, runs: int) -> Cost:
    megabytes = peak_megabytes(command, folder)  # also warms the caches
    return Cost(timed(command, folder, runs, warmup=0).seconds, megabytes)


def gcov(notes: Sequence[Path]) -> list[Argument]:
    return [GCC14.gcov, "--conditions", "-b", "--json-format", "--stdout", *notes]


def ours(name: str, *arguments: Argument) -> list[Argument]:
    return [REPORTER, name, "--gcov", GCC14.gcov, *arguments]


def save_report(folder: Path, out: Path) -> Path:
    saved = out / "saved.json"
    run(ours("report", "--json", saved), cwd=folder)
    return saved


def our_commands(saved: Path, place: str) -> Commands:
    """They write beside `saved`. `place` is a SOURCE:LINE."""
    out = saved.parent
    formats = ("cobertura", "json", "jenkins", "lcov", "sarif", "markdown", "html")
    return {
        "report": ours("report"),
        **{f"report --{name}": ours("report", f"--{name}", out / name) for name in formats},
        # To standard output, as llvm-cov's export and gcov's JSON go.
        "report --no-gcov --json": ours("report", "--no-gcov", "--json", "-"),
        "report --no-gcov --html": ours("report", "--no-gcov", "--html", out / "html"),
        "report SAVED.json": ours("report", saved),
        "report --baseline": ours("report", "--baseline", saved),
        "explain": ours("explain"),
        **{
            f"explain --{name}": ours("explain", f"--{name}", out / name)
            for name in ("json", "graph")
        },
        "explain --justify": ours("explain", "--justify"),
        "explain SOURCE:LINE": ours("explain", place),
    }
