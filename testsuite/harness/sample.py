"""A user's project of two C files and a header, and what measuring it must show."""

from pathlib import Path

from harness.project import Json, Project, vectors_of

HEADER = """\
int may_open(int badge, int code, int stopped);
static inline int in_range(int x) { return x >= 2 && x < 4; }
"""
MODULE = """\
#include "door.h"
int may_open(int badge, int code, int stopped) {
  in_range(9);
  return (badge || code) && stopped;
}
"""
TEST = """\
#include "door.h"
int main(void) {
  in_range(3);
  return may_open(0, 0, 0) + may_open(1, 0, 0);
}
"""
SOURCES = ["src/door.c", "src/test.c"]


def write_sample(project: Project, folder: str = "src") -> None:
    for name, text in {"door.h": HEADER, "door.c": MODULE, "test.c": TEST}.items():
        project.write(Path(folder, name), text)


def sample_decisions(folder: str = "src") -> list[tuple[str, int, str, set[str]]]:
    return [
        (str(Path(folder, "door.c")), 4, "(badge || code) && stopped", {"FF-", "T-F"}),
        (str(Path(folder, "door.h")), 2, "x >= 2 && x < 4", {"TT", "TF"}),
    ]


def decisions_in(report: Json) -> list[tuple[str, int, str, set[str]]]:
    return [(d["file"], d["line"], d["text"], vectors_of(d)) for d in report["decisions"]]
