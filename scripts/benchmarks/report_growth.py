"""Do the reporter's time and memory grow faster than its input?

Runs each command on a tenth, three tenths and all of a generated project of ten times SQLite's
decisions: as objects that share headers, and as one huge function. Exits with 1 if one does.
The first run builds the programs, which takes minutes and 7 GB of memory.
"""

import argparse
import hashlib
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from devtools.measure import peak_megabytes, print_table, timed
from devtools.paths import CACHE
from devtools.process import Argument, run
from devtools.report_timing import Commands, Cost, gcov, our_commands, ours, save_report
from devtools.toolchains import GCC14

TENTHS = (1, 3, 10)
OWN_DECISIONS = 25  # in each object
SHARED_DECISIONS = 10  # in each of two headers
ASKED_LINE = 6  # of part0.c: `a > 1 && b`


@dataclass(frozen=True)
class Sample:
    name: str
    folder: Path  # where the commands run
    source: Path  # the one that `explain SOURCE:LINE` is asked about
    is_lean: bool = False  # gcov then has nothing to read

    @property
    def notes(self) -> list[Path]:
        return sorted(path.relative_to(self.folder) for path in self.folder.rglob("*.gcno"))

    @property
    def megabytes(self) -> float:
        return sum(path.stat().st_size for path in self.folder.rglob("*.gc[nd][oa]")) / 2**20


def function(heading: str, decisions: int, salt: int = 0, result: str = "n") -> str:
    shapes = ("a > {}", "a > {} && b", "a == {}", "(a < {} || b > 2) && a != b")
    tests = (shapes[index % len(shapes)].format(salt + index) for index in range(decisions))
    body = "".join(f"  if ({test}) n++;\n" for test in tests)
    return f"{heading}(int a, int b) {{\n  int n = 0;\n{body}  return {result};\n}}\n"


def main_function(numbers: Iterable[int]) -> str:
    calls = "".join(f"  int part{n}(int, int); part{n}({n}, 0); part{n}(3, 3);\n" for n in numbers)
    return f"int main(void) {{\n{calls}}}\n"


def build_program(folder: Path, files: dict[str, str], *flags: str) -> None:
    """Writes, builds and runs it, unless that was done. Any earlier plugin's notes will do."""
    recipe = hashlib.sha256(repr((files, flags)).encode()).hexdigest()
    stamp = folder / "recipe.txt"
    if stamp.exists() and stamp.read_text() == recipe:
        return
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_text(text)
    sources = [name for name in files if name.endswith(".c")]
    run([GCC14.gcc, *GCC14.coverage_flags, *flags, *sources], cwd=folder)
    run(["./a.out"], cwd=folder)
    stamp.write_text(recipe)


def as_objects(objects: int) -> list[Sample]:
    """The folder of each size lies in that of the next."""
    whole = CACHE / "corpora" / f"growth-{objects}-objects"
    folders = dict(zip(TENTHS, (whole / "three" / "one", whole / "three", whole), strict=True))
    folders[1].mkdir(parents=True, exist_ok=True)
    headers = [folders[1] / "left.h", folders[1] / "right.h"]
    for header in headers:
        text = function(f"static inline int {header.stem}", SHARED_DECISIONS)
        if not header.exists() or header.read_text() != text:
            header.write_text(text)

    def build_tenth(tenth: int) -> None:
        folder = folders[min(size for size in TENTHS if size > tenth)] / str(tenth)
        includes = "".join(f'#include "{os.path.relpath(each, folder)}"\n' for each in headers)
        result = "n + left(a, b) + right(b, a)"
        numbers = range(tenth * objects // 10, (tenth + 1) * objects // 10)
        files = {
            f"part{n}.c": includes + function(f"int part{n}", OWN_DECISIONS, n, result)
            for n in numbers
        }
        build_program(folder, files | {"main.c": main_function(numbers)})

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(build_tenth, range(10)))
    source = folders[1] / "0" / "part0.c"
    return [Sample(f"{objects * n // 10:,} objects", folders[n], source) for n in TENTHS]


def as_one_function(decisions: int, lean: bool = False) -> list[Sample]:
    flags = ["-fplugin-arg-mcdc-lean"] if lean else []
    samples = []
    for size in (decisions * n // 10 for n in TENTHS):
        folder = CACHE / "corpora" / f"growth-{size}-decisions"
        text = "\n\n" + function("int part0", size)
        build_program(folder, {"part0.c": text, "main.c": main_function([0])}, *flags)
        samples.append(Sample(f"{size:,} decisions", folder, folder / "part0.c", lean))
    return samples


PARTS: dict[str, Callable[[], list[Sample]]] = {
    "objects": lambda: as_objects(5_000),
    "lean-function": lambda: as_one_function(120_000, lean=True),
    # GCC's own -fcondition-coverage needs memory in the square of a function's size.
    "function": lambda: as_one_function(30_000),
}


def commands_for(sample: Sample, out: Path) -> Commands:
    place = f"{sample.source.relative_to(sample.folder)}:{ASKED_LINE}"
    its_notes = sample.source.with_name("a-part0.gcno")
    commands = our_commands(save_report(sample.folder, out), place)
    commands["explain SOURCE:LINE OBJECT.gcno"] = ours("explain", place, its_notes)
    if not sample.is_lean:
        commands["gcov, all objects"] = gcov(sample.notes)
        commands["gcov, that source's object"] = gcov([its_notes])
    return commands


def measure(samples: list[Sample], only: str, runs: int) -> dict[str, list[Cost]]:
    """The sizes take turns, so that a slow spell of the machine favours none.

    The fastest turn counts: a virtual machine hands free memory back to its host, and a run that
    must fetch it again can take twice as long.
    """

    def costs(commands: list[list[Argument]]) -> list[Cost]:
        jobs = [(command, each.folder) for command, each in zip(commands, samples, strict=True)]
        megabytes = [peak_megabytes(*job) for job in jobs]  # also warms the caches
        turns = [[timed(*job, runs=1, warmup=0).seconds for job in jobs] for _ in range(runs)]
        return [Cost(min(turn[at] for turn in turns), peak) for at, peak in enumerate(megabytes)]

    with tempfile.TemporaryDirectory() as out:
        sets = [commands_for(each, Path(tempfile.mkdtemp(dir=out))) for each in samples]
        names = [name for name in sets[0] if re.search(only, name)]
        return {name: costs([commands[name] for commands in sets]) for name in names}


def compare(samples: list[Sample], only: str, runs: int) -> bool:
    """Prints a table, and says whether any of our commands grew faster than the input."""
    sizes = [sample.megabytes for sample in samples]
    most = sizes[-1] / sizes[0]
    rows = [[".gcno and .gcda files", *(f"{size:.0f} MB" for size in sizes), f"{most:.1f}x"]]
    missed = False
    for name, costs in measure(samples, only, runs).items():
        growth = [last / start for start, last in zip(costs[0], costs[-1], strict=True)]
        faster = not name.startswith("gcov") and round(max(growth), 1) > round(most, 1)
        missed |= faster
        summary = ", ".join(f"{each:.1f}x" for each in growth) + " (missed)" * faster
        rows.append([f"`{name}`", *map(str, costs), summary])
    print_table(["Command", *(sample.name for sample in samples), "Growth"], rows)
    return missed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--only", default="", metavar="REGEX", help="picks commands by name")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    parts = arguments.parts or PARTS
    missed = [compare(PARTS[part](), arguments.only, arguments.runs) for part in parts]
    return int(any(missed))


if __name__ == "__main__":
    sys.exit(main())
