"""Is the report about the code that was written? Checks that on real programs.

Builds each at each level, runs its tests, and compares the levels with each other and our
vectors with Clang's. Exits with 1 if a target is missed.
"""

import argparse
import json
import re
import sys
from collections import Counter

from devtools import clang_vectors, corpora, peers
from devtools.clang_vectors import Json
from devtools.corpora import Build, Corpus
from devtools.measure import print_table
from devtools.paths import REPORTER
from devtools.process import run
from devtools.toolchains import GCC14

LEVELS = ["O0", "O2", "Os"]
LEAST_TEXT_OUTSIDE_MACROS = 0.99
LEAST_TEXT = 0.95
MOST_UNMEASURED = 0.005


def report_of(build: Build) -> Json:
    command = [str(REPORTER), "report", "--json", "-", "--gcov", str(build.toolchain.gcov)]
    report: Json = json.loads(run(command, cwd=build.folder).stdout)
    return report


def warnings_of(build: Build) -> set[str]:
    return set(
        re.findall(r"^.*warning: .*$", build.diagnostics.replace(f"{build.folder}/", ""), re.M)
    )


def new_warnings(build: Build, level: str) -> set[str]:
    warnings = warnings_of(build)
    return warnings and warnings - warnings_of(build.corpus.build(GCC14, [f"-{level}"]))


def inventory(report: Json) -> Counter[str]:
    def place(entry: Json) -> str:
        return f"{entry['file']}:{entry['line']}:{entry['column']}: {entry['text']}"

    return Counter(
        [f"{place(d)} {[c['text'] for c in d['conditions']]}" for d in report["decisions"]]
        + [f"{place(entry)} (unmeasured)" for entry in report["unmeasured"]]
    )


def is_constant_or_removed(entry: Json) -> bool:
    """A test that folding only rewrote, into a shift say, is neither."""
    return entry["kind"] == "not-compiled" or "found it always" in entry["reason"]


def share_from_source(conditions: list[Json]) -> float:
    return sum(bool(condition["from_source"]) for condition in conditions) / len(conditions)


def check_levels(corpus: Corpus, levels: list[str], misses: list[str]) -> list[list[object]]:
    rows: list[list[object]] = []
    first: Counter[str] = Counter()
    for level in levels:
        build = corpus.build(GCC14, [f"-{level}", *GCC14.coverage_flags]).tested()
        report = report_of(build)
        warnings = new_warnings(build, level)
        found = inventory(report)
        first = first or found
        changed = [f"-{each}" for each in first - found] + [f"+{each}" for each in found - first]
        conditions = [c for decision in report["decisions"] for c in decision["conditions"]]
        outside_macros = share_from_source([c for c in conditions if "macro" not in c])
        lost = [e for e in report["unmeasured"] if not is_constant_or_removed(e)]
        written = len(report["decisions"]) + sum(e["whole"] for e in report["unmeasured"])

        problems = [*sorted(warnings), *changed]
        if outside_macros < LEAST_TEXT_OUTSIDE_MACROS or share_from_source(conditions) < LEAST_TEXT:
            problems.append("too few conditions have their text from the source")
        if len(lost) >= MOST_UNMEASURED * written:
            problems += [f"{e['file']}:{e['line']}: {e['text']}: {e['reason']}" for e in lost]
        misses += [f"{corpus} -{level}: {problem}" for problem in problems]
        rows.append(
            [
                corpus,
                f"-{level}",
                len(warnings),
                len(report["decisions"]),
                len(changed),
                f"{outside_macros:.2%}",
                f"{share_from_source(conditions):.2%}",
                len(report["unmeasured"]) - len(lost),
                f"{len(lost)} ({len(lost) / written:.2%})",
            ]
        )
    return rows


def compare_with_clang(corpus: Corpus, show_all: bool) -> None:
    ours = report_of(corpus.build(GCC14, ["-O0", *GCC14.coverage_flags]).tested())
    theirs = corpus.build(peers.CLANG, ["-O0", *peers.CLANG_FLAGS]).tested()
    comparisons = list(clang_vectors.compare(ours, clang_vectors.read_clang(theirs)))
    kinds = Counter(each.kind for each in comparisons)
    print_table([f"{corpus}, against Clang 22", "decisions"], kinds.most_common())
    for each in comparisons:
        if each.kind.startswith("other") or (show_all and not each.kind.startswith("same")):
            print(f"{each.file}:{each.line}: {each.kind}: {each.detail}")
    print()


def main() -> int:
    by_name = {corpus.name: corpus for corpus in corpora.ALL}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", nargs="+", choices=by_name, default=list(by_name))
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=LEVELS)
    parser.add_argument("--verbose", action="store_true", help="list every difference from Clang")
    options = parser.parse_args()
    chosen = [by_name[name] for name in options.corpus]

    misses: list[str] = []
    header = ["corpus", "level", "new warnings", "decisions", "changed by the level"]
    header += [
        "source text outside macros",
        "source text",
        "constant or removed",
        "other unmeasured",
    ]
    print_table(
        header, [row for each in chosen for row in check_levels(each, options.levels, misses)]
    )
    for corpus in chosen:
        if corpus in (corpora.ZLIB, corpora.SQLITE):
            compare_with_clang(corpus, options.verbose)
    print(*misses, sep="\n")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
