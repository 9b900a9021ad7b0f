"""Gives the readers' fuzz targets real files to start from. Usage: make_seeds.py CORPUS_FOLDER"""

import struct
import sys
import tempfile
from pathlib import Path

from harness import CHECKOUT, DEFAULT, Project

NOTES_TAG = struct.pack("<I", 0x4D430000)


def seeds_of(source: Path) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        project = Project(Path(folder), DEFAULT)
        project.measure(source.name, source.read_bytes())
        (notes_file,) = project.root.glob("*.gcno")
        gcno = notes_file.read_bytes()
        listing = project.command(DEFAULT.gcov, "-bgjt", notes_file).stdout
        return {
            "gcno": gcno + listing.encode(),
            "gcda": notes_file.with_suffix(".gcda").read_bytes(),
            "notes": gcno[gcno.rindex(NOTES_TAG) + 8 : -4],
            "saved_report": project.mcdc("report", "--json", "-").stdout.encode(),
        }


def main(corpus: Path) -> None:
    for name in ("masking.c", "folded.c", "grouping.c", "generated.cc"):
        source = next((CHECKOUT / "testsuite" / "programs").rglob(name))
        for target, seed in seeds_of(source).items():
            (corpus / target).mkdir(parents=True, exist_ok=True)
            (corpus / target / name).write_bytes(seed)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
