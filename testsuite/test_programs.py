"""Every annotated program in programs/, on each compiler and level."""

import re
import shutil
import zlib
from pathlib import Path

import pytest

from harness import DEBIAN, GCC14, VERSIONS, Project
from harness.wants import differences, flags_of

PROGRAMS = Path(__file__).parent / "programs"
USUAL_LEVELS = ["-O0", "-O2"]
OTHER_LEVELS = ["-Og", "-O1", "-O3", "-Os", "-O2 -flto"]


def configurations(program, full):
    toolchains = [DEBIAN] if program.suffix in (".d", ".rs") else VERSIONS
    usual = [(toolchain, level) for toolchain in toolchains for level in USUAL_LEVELS]
    others = [(toolchain, level) for toolchain in toolchains for level in OTHER_LEVELS]
    if full or toolchains == [DEBIAN]:
        return usual + others
    # Each program takes a different two, so that together they reach all of them.
    first = zlib.crc32(program.name.encode())
    return usual + [others[(first + step) % len(others)] for step in (0, 7)]


def pytest_generate_tests(metafunc):
    if "program" not in metafunc.fixturenames:
        return
    cases = [
        pytest.param(
            program,
            toolchain,
            level,
            id=f"{program.name}-{toolchain}{level.replace(' ', '')}",
            marks=[] if toolchain in (GCC14, DEBIAN) and level == "-O0" else pytest.mark.matrix,
        )
        for program in sorted(PROGRAMS.iterdir())
        if program.suffix in (".c", ".cc", ".d", ".rs")
        for toolchain, level in configurations(program, metafunc.config.getoption("full_matrix"))
    ]
    metafunc.parametrize("program, toolchain, level", cases)


def test_program(program, toolchain, level, tmp_path):
    sources = {program.name: program.read_text()}
    for header in re.findall(r'^#include "(.*)"', sources[program.name], re.MULTILINE):
        sources[header] = (PROGRAMS / header).read_text()
    for name in sources:
        shutil.copy(PROGRAMS / name, tmp_path)

    project = Project(tmp_path, toolchain)
    compiled = project.build(program.name, flags=level.split() + flags_of(sources[program.name]))
    project.run()
    problems = differences(sources, project.report())
    if compiled.stderr:
        problems.append(f"the compiler said:\n{compiled.stderr}")
    if problems:
        pytest.fail("\n".join(problems), pytrace=False)


REPORT = {
    "decisions": [
        {
            "file": "a.c",
            "line": 1,
            "conditions": [{"text": "a[i]", "from_source": True}],
            "vectors": [{"values": "T"}],
        }
    ],
    "unmeasured": [],
}


@pytest.mark.no_reporter
@pytest.mark.parametrize(
    "comment, accepted",
    [
        ("// want [a[i]]: T", True),
        ("// want [*]: T or unmeasured", True),
        ("// want [a]: T", False),
        ("// want [*]: T F", False),
        ("// want [*]:", False),
        ("// want [*]: T ; [*]: T", False),
        ("// want [*]: T and unmeasured", False),
        ("// want unmeasured", False),
        ("// want none", False),
        ("", False),
    ],
)
def test_the_runner_notices_each_kind_of_difference(comment, accepted):
    assert (not differences({"a.c": f"if (a[i]) f(); {comment}"}, REPORT)) == accepted
