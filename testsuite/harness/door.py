"""A small project whose coverage follows from the definitions, for the tests of the reports."""

import re
from collections.abc import Sequence

from harness.project import Project

# With MAIN's calls, under masking:
#   may_open  FF-, FTT, T-F   5 of 6: `a` true is seen only masked
#   in_range  TT              2 of 4
#   unused    nothing         0 of 2
DOOR = """\
int may_open(int a, int b, int c) {
  if ((a || b) && c)
    return 1;
  return 0;
}
int in_range(int x) {
  return x >= 2 && x < 4;
}
int unused(int p) {
  if (p)
    return 1;
  return 0;
}
"""
CALLS = "may_open(0, 0, 0); may_open(0, 1, 1); may_open(1, 0, 0); in_range(3);"
MAIN = "int may_open(int, int, int), in_range(int);\nint main(void) {{ {} return 0; }}\n"

# Text that would end or change an element, a comment, a table cell or a link.
MARKUP = "</script>]]><!--<b>|*x*`{0}[y](z)&amp;"


def measure_door(
    project: Project, source: str | bytes = DOOR, calls: str = CALLS, flags: Sequence[str] = ()
) -> None:
    project.forget_runs()
    project.write("src/door.c", source.encode() if isinstance(source, str) else source)
    project.write("main.c", MAIN.format(calls))
    project.build("src/door.c", "main.c", flags=flags)
    project.run()


def fingerprint(project: Project, line: int) -> str:
    """Of the first decision with a gap on a line of door.c, from the entry that explain prints."""
    printed = project.mcdc("explain", "--justify", f"src/door.c:{line}").stdout
    return str(re.findall(r'fingerprint = "(\w+)"', printed)[0])


def toml_entry(project: Project, function: str, line: int, more: str = "") -> str:
    return (
        f'[[justification]]\nfile = "src/door.c"\nfunction = "{function}"\n'
        f'fingerprint = "{fingerprint(project, line)}"\nkind = "defensive"\n'
        f"reason = '''Reviewed. {MARKUP}'''\n{more}\n"
    )
