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
from devtools.measure import print_table
from devtools.process import Argument
from devtools.report_timing import Commands, Cost, cost, gcov, our_commands, save_report
from devtools.toolchains import GCC14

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


def middle_compound_decision(saved: Path, source: str) -> str:
    decisions = json.loads(saved.read_text())["decisions"]
    compound = [each for each in decisions if each["file"] == source and each["conditions"][1:]]
    return f"{source}:{compound[len(compound) // 2]['line']}"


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


def measure(corpus: Corpus, runs: int) -> dict[str, Cost]:
    build = corpus.build(GCC14, ["-O0", *GCC14.coverage_flags]).tested()
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder)
        saved = save_report(build.folder, out)
        commands = our_commands(saved, middle_compound_decision(saved, SOURCES[corpus.name]))
        commands |= gcc_peer_commands(build, out) | clang_peer_commands(corpus, out)
        return {
            name: cost(command, build.folder, min(runs, 3) if name in SLOW_PEERS else runs)
            for name, command in commands.items()
        }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="CORPUS", help=", ".join(CORPORA))
    parser.add_argument("--runs", type=int, default=9)
    arguments = parser.parse_args()
    names = arguments.names or list(CORPORA)
    columns = [measure(CORPORA[name], arguments.runs) for name in names]

    print_table(
        ["Command", *names],
        [[f"`{row}`", *(each[row] for each in columns)] for row in columns[0]],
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
