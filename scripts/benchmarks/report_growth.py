"""Do the reporter's time and memory grow faster than its input?

Reports on a tenth, three tenths and all of a generated project of ten times SQLite's decisions,
as objects that share headers. Then the same for one huge function.
"""

import argparse
import hashlib
import os
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from devtools.measure import peak_megabytes, print_table, timed
from devtools.paths import CACHE, REPORTER
from devtools.process import Argument, run
from devtools.toolchains import GCC14

TENTHS = (1, 3, 10)
OWN_DECISIONS = 25  # in each object
SHARED_DECISIONS = 10  # in each of two headers
COMMANDS = {
    "report --cobertura": ["report", "--cobertura", "out/cobertura.xml"],
    "report --no-gcov --json": ["report", "--no-gcov", "--json", "out/report.json"],
    "report --no-gcov --html": ["report", "--no-gcov", "--html", "out/html"],
    "explain --no-gcov": ["explain", "--no-gcov"],
    "explain SOURCE:LINE": ["explain", "0/part0.c:5"],
}


def function(heading: str, decisions: int, salt: int = 0, result: str = "n") -> str:
    shapes = ("a > {}", "a > {} && b", "a == {}", "(a < {} || b > 2) && a != b")
    tests = (shapes[index % len(shapes)].format(salt + index) for index in range(decisions))
    body = "".join(f"  if ({test}) n++;\n" for test in tests)
    return f"{heading}(int a, int b) {{\n  int n = 0;\n{body}  return {result};\n}}\n"


def build_program(folder: Path, parts: dict[int, str]) -> None:
    """Writes, builds and runs a program that calls partN of each source partN.c."""
    folder.mkdir(parents=True)
    for number, text in parts.items():
        (folder / f"part{number}.c").write_text(text)
    calls = "".join(f"  int part{n}(int, int); part{n}({n}, 0); part{n}(3, 3);\n" for n in parts)
    (folder / "main.c").write_text(f"int main(void) {{\n{calls}}}\n")
    sources = sorted(path.name for path in folder.glob("*.c"))
    run([GCC14.gcc, *GCC14.coverage_flags, *sources], cwd=folder)
    run(["./a.out"], cwd=folder)


def build_objects(folder: Path, objects: int) -> None:
    folder.mkdir(parents=True)
    for name in ("left", "right"):
        (folder / f"{name}.h").write_text(function(f"static inline int {name}", SHARED_DECISIONS))

    def build_tenth(tenth: int) -> None:
        numbers = range(tenth * objects // 10, (tenth + 1) * objects // 10)
        headers = '#include "../left.h"\n#include "../right.h"\n'
        result = "n + left(a, b) + right(b, a)"
        parts = {n: headers + function(f"int part{n}", OWN_DECISIONS, n, result) for n in numbers}
        build_program(folder / str(tenth), parts)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(build_tenth, range(10)))


def cached(name: str, build: Callable[[Path], None]) -> Path:
    folder = CACHE / "corpora" / name
    recipe = hashlib.sha256(GCC14.plugin.read_bytes() + Path(__file__).read_bytes()).hexdigest()
    stamp = folder / "recipe.txt"
    if not stamp.exists() or stamp.read_text() != recipe:
        shutil.rmtree(folder, ignore_errors=True)
        build(folder)
        stamp.write_text(recipe)
    return folder


def compare(inputs: dict[str, tuple[Path, list[str]]]) -> None:
    rows = []
    for name, arguments in COMMANDS.items():
        figures = []
        for folder, where in inputs.values():
            command: list[Argument] = [REPORTER, *arguments, *where, "--gcov", GCC14.gcov]
            megabytes = peak_megabytes(command, folder)
            figures.append((timed(command, folder, runs=3, warmup=0).seconds, megabytes))
        growth = [
            f"{last / first:.1f}x" for first, last in zip(figures[0], figures[-1], strict=True)
        ]
        cells = [f"{seconds:.2f} s, {megabytes:.0f} MB" for seconds, megabytes in figures]
        rows.append([f"`{name}`", *cells, ", ".join(growth)])
    print_table(["Command", *inputs, "Growth for 10x"], rows)


def build_function(decisions: int) -> Path:
    parts = {0: "\n\n" + function("int part0", decisions)}
    return cached(f"function-{decisions}", lambda folder: build_program(folder / "0", parts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--objects", type=int, default=5000, help="0 leaves that part out")
    parser.add_argument("--decisions", type=int, default=125000, help="in the function; likewise")
    arguments = parser.parse_args()
    if objects := arguments.objects:
        folder = cached(f"objects-{objects}", lambda folder: build_objects(folder, objects))
        compare({f"{objects * n // 10} objects": (folder, [*map(str, range(n))]) for n in TENTHS})
    if arguments.decisions:
        sizes = [arguments.decisions * n // 10 for n in TENTHS]
        compare({f"{size} decisions": (build_function(size), []) for size in sizes})


if __name__ == "__main__":
    main()
