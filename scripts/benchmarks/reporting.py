"""Times each report beside gcov, gcovr, lcov and llvm-cov, on the same runs of real programs.

Exits with 1 if a target is missed.
"""

import argparse
import json
import os
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from devtools import corpora, peers
from devtools.corpora import Build, Corpus
from devtools.measure import peak_megabytes, print_table, timed
from devtools.paths import REPORTER
from devtools.process import Argument, run
from devtools.toolchains import GCC14

Commands = dict[str, list[Argument]]

CORPORA = {corpus.name: corpus for corpus in (corpora.ZLIB, corpora.SQLITE, corpora.GOOGLETEST)}
# `explain SOURCE:LINE` is asked about a decision of this file.
SOURCES = {"zlib": "deflate.c", "sqlite": "sqlite3.c", "googletest": "googletest/src/gtest.cc"}
JOBS = str(os.cpu_count())
SLOW_PEERS = {"gcovr --cobertura", "lcov --capture"}


@dataclass(frozen=True)
class Target:
    ours: str
    peer: str
    most: float  # ours over the peer's
    memory: bool = False

    def __str__(self) -> str:
        return f"{'memory' if self.memory else 'time'} of `{self.ours}` / `{self.peer}`"


TARGETS = [
    Target("report --cobertura", "gcov, all objects", 1.3),
    Target("report --cobertura", "gcovr --cobertura", 1 / 8),
    Target("report --no-gcov --json", "llvm-cov export", 1 / 3),
    Target("report --no-gcov --html", "llvm-cov show -format=html", 1),
    Target("explain SOURCE:LINE", "gcov, that source's objects", 1.3),
    Target("report --cobertura", "gcovr --cobertura", 1 / 2, memory=True),
]


def gcov(notes: list[Path]) -> list[Argument]:
    return [GCC14.gcov, "--conditions", "-b", "--json-format", "--stdout", *notes]


def our_commands(build: Build, out: Path) -> Commands:
    source = SOURCES[build.corpus.name]
    saved = out / "saved.json"
    report: list[Argument] = [REPORTER, "report", "--gcov", GCC14.gcov]
    explain: list[Argument] = [REPORTER, "explain", "--gcov", GCC14.gcov]
    run([*report, "--json", saved], cwd=build.folder)
    decisions = json.loads(saved.read_text())["decisions"]
    compound = [each for each in decisions if each["file"] == source and each["conditions"][1:]]
    formats = ("cobertura", "json", "jenkins", "lcov", "sarif", "markdown", "html")
    return {
        "report": report,
        **{f"report --{name}": [*report, f"--{name}", out / name] for name in formats},
        # To standard output, as llvm-cov's export and gcov's JSON go.
        "report --no-gcov --json": [*report, "--no-gcov", "--json", "-"],
        "report --no-gcov --html": [*report, "--no-gcov", "--html", out / "html"],
        "report SAVED.json": [*report, saved],
        "explain": explain,
        "explain SOURCE:LINE": [*explain, f"{source}:{compound[len(compound) // 2]['line']}"],
    }


def gcc_peer_commands(build: Build, out: Path) -> Commands:
    notes = sorted(path for path in build.folder.rglob("*.gcno") if "CompilerId" not in str(path))
    source = Path(SOURCES[build.corpus.name]).name.encode()
    return {
        "gcov, all objects": gcov(notes),
        "gcov, that source's objects": gcov(
            [each for each in notes if source in each.read_bytes()]
        ),
        "gcovr --cobertura": [
            *(peers.gcovr(), "-j", JOBS, "--gcov-executable", GCC14.gcov),
            *("--gcov-ignore-parse-errors=all", "--gcov-exclude-directories=.*CompilerId.*"),
            *("--merge-mode-functions=merge-use-line-min", "--cobertura", out / "gcovr.xml"),
        ],
        "lcov --capture": [
            *(peers.lcov(), "--capture", "--directory", ".", "--parallel", JOBS, "--keep-going"),
            *("--gcov-tool", GCC14.gcov, "--branch-coverage", "--mcdc-coverage", "--no-external"),
            *("--ignore-errors", "inconsistent,mismatch,negative", "-o", out / "peer.info"),
        ],
    }


def clang_peer_commands(corpus: Corpus, out: Path) -> Commands:
    build = corpus.build(peers.CLANG, ["-O0", *peers.CLANG_FLAGS]).tested()
    programs = [build.folder / command[0] for command in corpus.test_commands()]
    others = [f"-object={each}" for each in programs if each.exists() and each != build.program]
    inputs: list[Argument] = [build.program, *others]
    inputs.append(f"-instr-profile={peers.merge_clang_profiles(build.folder)}")
    html: list[Argument] = ["-format=html", "-show-mcdc", f"-output-dir={out / 'llvm'}"]
    return {
        "llvm-cov export": [peers.llvm_cov(), "export", "--skip-expansions", *inputs],
        "llvm-cov show -format=html": [peers.llvm_cov(), "show", *html, *inputs],
    }


def measure(corpus: Corpus, runs: int) -> dict[str, tuple[float, float]]:
    """The seconds and megabytes of each command."""
    build = corpus.build(GCC14, ["-O0", *GCC14.coverage_flags]).tested()
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder)
        commands = our_commands(build, out) | gcc_peer_commands(build, out)
        commands |= clang_peer_commands(corpus, out)
        figures = {}
        for name, command in commands.items():
            megabytes = peak_megabytes(command, build.folder)  # also warms the caches
            count = min(runs, 3) if name in SLOW_PEERS else runs
            figures[name] = (timed(command, build.folder, count, warmup=0).seconds, megabytes)
    return figures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="CORPUS", help=", ".join(CORPORA))
    parser.add_argument("--runs", type=int, default=9)
    arguments = parser.parse_args()
    names = arguments.names or list(CORPORA)
    columns = [measure(CORPORA[name], arguments.runs) for name in names]

    print_table(
        ["Command", *names],
        [
            [f"`{row}`", *(f"{each[row][0]:.3f} s, {each[row][1]:.0f} MB" for each in columns)]
            for row in columns[0]
        ],
    )
    rows = []
    missed = False
    for target in TARGETS:
        ratios = [
            each[target.ours][target.memory] / each[target.peer][target.memory] for each in columns
        ]
        missed |= max(ratios) > target.most
        cells = [f"{ratio:.3f}{' (missed)' if ratio > target.most else ''}" for ratio in ratios]
        rows.append([str(target), f"{target.most:.3g}", *cells])
    print_table(["Ratio", "At most", *names], rows)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
