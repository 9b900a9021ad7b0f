"""A project of two units that share a header, built in a folder of its own."""

from typing import Any

from devtools.process import Argument
from harness.project import Json, Project, vectors_of

HEADER = "static inline int both(int a, int b) { return a && b; }\n"
MAIN = """
    #include "both.h"
    int other(int);
    int main(int argc, char **argv) {
      if (argc > 1 || !argv) return other(argc);
      return both(argc, 0);
    }
"""
OTHER = """
    #include "both.h"
    int other(int x) {
      if (x > 5) return 1;
      return !both(x, x);
    }
"""
FILES = ["include/both.h", "src/main.c", "src/other.c"]


def write_sources(project: Project) -> None:
    for name, text in zip(FILES, (HEADER, MAIN, OTHER), strict=True):
        project.write(name, text)
    (project / "build").mkdir()


def build(
    project: Project, *flags: str, sources: Argument = "../src", include: Argument = "../include"
) -> None:
    for name in ("main", "other"):
        options = ["-c", f"-I{include}", *flags]
        project.build(f"{sources}/{name}.c", flags=options, output=f"{name}.o", cwd="build")
    project.build("main.o", "other.o", cwd="build")


def run_both_ways(project: Project, **options: Any) -> None:
    project.run(program="build/program", **options)
    project.run("x", program="build/program", **options)


def measured(document: Json) -> dict[tuple[str, str], set[str]]:
    return {(each["file"], each["text"]): vectors_of(each) for each in document["decisions"]}


EXPECTED = {
    ("include/both.h", "a && b"): {"TF", "TT"},
    ("src/main.c", "argc > 1 || !argv"): {"FT", "T-"},
    ("src/other.c", "x > 5"): {"F"},
    ("src/other.c", "!both(x, x)"): {"T"},
}


def line_hits(document: Json, file: str) -> dict[int, int]:
    (entry,) = (each for each in document["files"] if each["file"] == file)
    return {line["line"]: line["hits"] for line in entry["lines"]}


def assert_complete(document: Json) -> None:
    assert measured(document) == EXPECTED
    assert line_hits(document, "include/both.h") == {1: 2}
    assert line_hits(document, "src/main.c") == {3: 2, 4: 2, 5: 1}
