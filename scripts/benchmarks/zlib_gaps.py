"""The main job on zlib: explain every gap, write Cobertura, then close three of the gaps.

zlib_gaps.c holds the tests, each written from a line of `explain`'s advice.
"""

import json
import sys
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from devtools import corpora
from devtools.measure import print_table
from devtools.paths import REPORTER
from devtools.process import run
from devtools.toolchains import GCC14

GAPS = [
    ("deflate.c", "strm == Z_NULL || strm->zalloc == (alloc_func)0 || strm->zfree == (free_func)0"),
    ("inflate.c", "windowBits && (windowBits < 8 || windowBits > 15)"),
    ("uncompr.c", "err == Z_BUF_ERROR && left + stream.avail_out"),
]


def mcdc(folder: Path, *arguments: str) -> str:
    return run([REPORTER, *arguments], cwd=folder, env={"GCOV": GCC14.gcov}).stdout


def chosen_decisions(folder: Path) -> list[dict[str, Any]]:
    decisions = json.loads(mcdc(folder, "explain", "--json", "-"))["decisions"]
    by_text = {(each["file"], " ".join(each["text"].split())): each for each in decisions}
    return [by_text[gap] for gap in GAPS]


def masking(decision: dict[str, Any]) -> str:
    outcomes = [covered for each in decision["conditions"] for covered in each["masking"].values()]
    return f"{sum(outcomes)}/{len(outcomes)}"


def letters(decision: dict[str, Any], field: str) -> set[str]:
    return {vector["values"] for vector in decision[field]}


def main() -> int:
    folder = corpora.ZLIB.build(GCC14, ["-O0", *GCC14.coverage_flags]).tested().folder
    explained = mcdc(folder, "explain")
    (folder / "explained.txt").write_text(explained)
    print(mcdc(folder, "report", "--cobertura", "cobertura.xml"))
    classes = ElementTree.parse(folder / "cobertura.xml").findall(".//class")
    print(f"In {folder}: explained.txt of {len(explained.splitlines())} lines,")
    print(f"and cobertura.xml with {len(classes)} files.\n")

    before = chosen_decisions(folder)
    tests = Path(__file__).with_suffix(".c")
    run([GCC14.gcc, "-I.", "-c", tests], cwd=folder)
    run([GCC14.gcc, "--coverage", "zlib_gaps.o", "libz.a", "-o", "zlib_gaps"], cwd=folder)
    run(["./zlib_gaps"], cwd=folder)
    after = chosen_decisions(folder)

    rows = [
        [
            f"{old['file']}:{old['line']}",
            masking(old),
            " ".join(sorted(letters(old, "suggested"))),
            " ".join(sorted(letters(new, "vectors") - letters(old, "vectors"))),
            masking(new),
        ]
        for old, new in zip(before, after, strict=True)
    ]
    print_table(["decision", "before", "explain asked for", "the tests added", "after"], rows)
    closed = all(old["suggested"] for old in before) and not any(new["suggested"] for new in after)
    return 0 if closed else 1


if __name__ == "__main__":
    sys.exit(main())
