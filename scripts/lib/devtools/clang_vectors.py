"""Compares the vectors that we recorded with those that Clang recorded on the same tests."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from devtools import peers
from devtools.corpora import Build
from devtools.process import run

Json = dict[str, Any]
Point = tuple[int, int]
Span = tuple[Point, Point]
Place = tuple[Span, ...]  # in the file, then in each macro that it expands
Vectors = set[tuple[str, bool]]

EXPANSION_REGION = 1
CONDITION_REGION = 6
LETTERS = {True: "T", False: "F", None: "-"}


@dataclass
class ClangDecision:
    use_site: Span  # in a macro's expansion, that of the whole use
    size: int
    vectors: Vectors = field(default_factory=set)


@dataclass
class ClangFile:
    lines: list[str]
    decisions: dict[Place, ClangDecision] = field(default_factory=dict)
    # The values that each condition outside macros took, also in decisions of one condition.
    branches: dict[Span, set[bool]] = field(default_factory=lambda: defaultdict(set))


def _span(region: list[Any]) -> Span:
    return (region[0], region[1]), (region[2], region[3])


def span_of(entry: Json) -> Span:
    return (entry["line"], entry["column"]), (entry["end_line"], entry["end_column"])


def _source_order(decision: Place, size: int, conditions: list[Place]) -> list[int]:
    """llvm-cov lists the first condition, then those outside macros, then the others."""
    *outer, (begin, end) = decision
    depth = len(outer)
    own = [
        place
        for place in conditions
        if list(place[:depth]) == outer and len(place) > depth and begin <= place[depth][0] < end
    ]
    if len(own) != size:
        return list(range(size))
    own.insert(0, own.pop(own.index(min(own))))
    return sorted(range(size), key=own.__getitem__)


def _with_arguments(name: Span, lines: list[str]) -> Span:
    """llvm-cov gives a macro's use as its name alone."""
    line, start = name[1]
    depth = 0
    for number, text in enumerate(lines[line - 1 :], start=line):
        for column in range(start if number == line else 1, len(text) + 1):
            depth += {"(": 1, ")": -1}.get(text[column - 1], 0)
            if depth <= 0:
                return name[0], (number, column)
    return name


def _add_function(function: Json, file: ClangFile) -> None:
    expansions = {r[6]: r for r in function["regions"] if r[7] == EXPANSION_REGION}

    def place(region: list[Any], file_id: int) -> Place:
        expansion = expansions.get(file_id)
        return (*(place(expansion, expansion[5]) if expansion else ()), _span(region))

    conditions = [place(b, b[6]) for b in function["branches"] if b[8] == CONDITION_REGION]
    for record in function["mcdc_records"]:
        *_, file_id, _, _, covered, vectors = record
        where = place(record, file_id)
        order = _source_order(where, len(covered), conditions)
        use_site = where[0] if len(where) == 1 else _with_arguments(where[0], file.lines)
        file.decisions.setdefault(where, ClangDecision(use_site, len(order))).vectors |= {
            ("".join(LETTERS[vector["conditions"][i]] for i in order), vector["result"])
            for vector in vectors
        }
    for branch in function["branches"]:
        if branch[6] == 0:
            taken = file.branches[_span(branch)]
            taken |= {value for value, count in ((True, branch[4]), (False, branch[5])) if count}


def read_clang(build: Build) -> dict[str, ClangFile]:
    """By file name, over all the programs and libraries in the build's folder."""
    profile = peers.merge_clang_profiles(build.folder)
    files: dict[str, ClangFile] = {}
    for program in build.folder.iterdir():
        if program.is_file() and program.stat().st_mode & 1 and _is_elf(program):
            command = [peers.llvm_cov(), "export", program, f"-instr-profile={profile}"]
            exported = json.loads(run([*map(str, command), "--skip-expansions"]).stdout)
            for function in exported["data"][0]["functions"]:
                path = Path(function["filenames"][0])
                if path.is_relative_to(build.folder):
                    name = str(path.relative_to(build.folder))
                    if name not in files:
                        files[name] = ClangFile(path.read_text("latin-1").split("\n"))
                    _add_function(function, files[name])
    return files


def _is_elf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def _written_size(ours: Json) -> int:
    return len(ours["conditions"]) + len(ours.get("constants", []))


def _same_vectors(ours: Json, theirs: ClangDecision, file: ClangFile) -> bool:
    """Clang keeps a `!` in its condition, and one around the whole outside its decision.

    So a column may be inverted throughout, except where Clang's condition has exactly our range.
    Its constant operands are left out, as ours are.
    """
    columns = [condition["operand"] for condition in ours["conditions"]]
    negations = (
        [False] if span_of(ours) == theirs.use_site and ours["text"][0] != "!" else [False, True]
    )
    for negated in negations:
        # Which conditions were evaluated, with the result, tells a decision's paths apart.
        mine = {_path(v["values"], v["result"]): v["values"] for v in ours["vectors"]}
        clangs = {}
        for values, result in theirs.vectors:
            kept = "".join(values[column] for column in columns)
            clangs[_path(kept, result != negated)] = kept
        if mine.keys() == clangs.keys() and all(
            _polarity_fits(condition, {(mine[p][i], clangs[p][i]) for p in mine}, file)
            for i, condition in enumerate(ours["conditions"])
        ):
            return True
    return False


def _path(values: str, result: bool) -> tuple[str, bool]:
    return values.replace("F", "T"), result


def _polarity_fits(condition: Json, letters: set[tuple[str, str]], file: ClangFile) -> bool:
    equal = {mine == clangs for mine, clangs in letters if mine != "-"}
    if "macro" not in condition and span_of(condition) in file.branches:
        return False not in equal
    return len(equal) <= 1


@dataclass(frozen=True)
class Comparison:
    kind: str
    file: str
    line: int
    detail: str = ""


def _overlaps(entry: Json, span: Span) -> bool:
    begin, end = span_of(entry)
    return begin < span[1] and span[0] < end


def _spelled(vectors: Vectors) -> str:
    return " ".join(f"{values}:{result:d}" for values, result in sorted(vectors))


def _compare_compound(name: str, report: Json, file: ClangFile) -> Iterator[Comparison]:
    unmeasured = [entry for entry in report["unmeasured"] if entry["file"] == name]
    folded = {e["site"]: len(e["operands"]) for e in unmeasured if e["kind"] == "folded"}

    def size(ours: Json) -> int:
        return _written_size(ours) + folded.get(ours["site"], 0)

    unmatched = [d for d in report["decisions"] if d["file"] == name and size(d) > 1]
    for theirs in file.decisions.values():
        line = theirs.use_site[0][0]
        around = [ours for ours in unmatched if _overlaps(ours, theirs.use_site)]
        alike = [ours for ours in around if size(ours) == theirs.size]
        if same := [ours for ours in alike if _same_vectors(ours, theirs, file)]:
            unmatched.remove(same[-1])
            yield Comparison("same vectors", name, line)
        elif any(_overlaps(entry, theirs.use_site) for entry in unmeasured):
            yield Comparison("we list it as unmeasured", name, line)
        elif alike:
            unmatched.remove(ours := alike[-1])
            mine = _spelled({(v["values"], v["result"]) for v in ours["vectors"]})
            detail = f"{ours['text']}\n    ours  {mine}\n    Clang {_spelled(theirs.vectors)}"
            yield Comparison("other vectors", name, line, detail)
        elif around:
            yield Comparison("grouped otherwise", name, line, around[-1]["text"])
        else:
            yield Comparison("only in Clang's report", name, line)
    for ours in unmatched:
        yield Comparison("only in our report", name, ours["line"], ours["text"])


def compare(report: Json, clang: dict[str, ClangFile]) -> Iterator[Comparison]:
    for name, file in sorted(clang.items()):
        yield from _compare_compound(name, report, file)
    # Clang records no vectors for a decision of one condition, but it counts the branches.
    for ours in report["decisions"]:
        taken = clang.get(ours["file"], ClangFile([])).branches.get(span_of(ours))
        if taken is not None and _written_size(ours) == 1 and "macro" not in ours["conditions"][0]:
            same = taken == {vector["result"] for vector in ours["vectors"]}
            kind = "same branches" if same else "other branches"
            yield Comparison(kind, ours["file"], ours["line"], ours["text"])
