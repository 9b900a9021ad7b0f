"""Gives the fuzz targets real files to start from. Usage: make_seeds.py CORPUS_FOLDER"""

import re
import struct
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import CHECKOUT, DEFAULT, Project

NOTES_TAG = struct.pack("<I", 0x4D430000)
PROGRAMS = CHECKOUT / "testsuite" / "programs"
STORED = CHECKOUT / "testsuite" / "stored" / "format-1"

Seed = tuple[str, bytes]  # a target's name, and an input


def measured(source: Path) -> Iterator[Seed]:
    with tempfile.TemporaryDirectory() as folder:
        project = Project(Path(folder), DEFAULT)
        project.measure(source.name, source.read_bytes())
        (notes_file,) = project.root.glob("*.gcno")
        gcno = notes_file.read_bytes()
        yield "gcno", gcno + project.command(DEFAULT.gcov, "-bgjt", notes_file).stdout.encode()
        yield "gcda", notes_file.with_suffix(".gcda").read_bytes()
        yield "notes", gcno[gcno.rindex(NOTES_TAG) + 8 : -4]
        yield "saved_report", project.mcdc("report", "--json", "-").stdout.encode()


def seeds() -> Iterator[Seed]:
    for name in ("masking.c", "folded.c", "grouping.c", "generated.cc"):
        yield from measured(PROGRAMS / name)
    for source in sorted(PROGRAMS.iterdir()):
        yield "source", source.read_bytes()
    yield "comments", (STORED / "door.cc").read_bytes()
    yield "justification_file", (STORED / "justifications.toml").read_bytes()
    yield "saved_report", (STORED / "report.json").read_bytes()
    log = (STORED / "uart.log").read_bytes()
    yield "log", log
    # The form to which the target adds numbers and checksums.
    yield "log", re.sub(rb"@MCDC1:(.)..:(.*):.*", rb"\1\2", log)


def main(corpus: Path) -> None:
    for number, (target, seed) in enumerate(seeds()):
        (corpus / target).mkdir(parents=True, exist_ok=True)
        (corpus / target / f"seed-{number}").write_bytes(seed)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
