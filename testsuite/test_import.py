"""`gcov-mcdc import`, on logs from the real runtime running on the host."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import LEAN, Project, decision_at, vectors_of
from harness.firmware import with_runtime_on_linux

DOOR = "int may_open(int key, int code) { return key && code; }\n"
# Each argument is a step: two digits to evaluate, `dump`, `reset`, or `=NAME` to dump and reset.
DRIVER = r"""
    #include <stdio.h>
    #include "mcdc.h"
    int may_open(int key, int code);
    static void print(const char* line, size_t length) { fwrite(line, 1, length, stdout); }
    int main(int count, char** steps) {
      while (--count) {
        const char* step = *++steps;
        switch (*step) {
          case 'd': mcdc_dump(print); break;
          case 'r': mcdc_reset(); break;
          case '=': mcdc_dump_and_reset(print, step[1] ? step + 1 : NULL); break;
          default: may_open(step[0] - '0', step[1] - '0');
        }
      }
    }
    """


def build(project, flags=(), door=DOOR):
    project.write("door.c", door)
    project.write("driver.c", DRIVER)
    flags = [*flags, *with_runtime_on_linux(project), "-dumpdir", "./"]
    project.build("door.c", "driver.c", flags=flags)
    return project


@pytest.fixture(scope="module")
def built(module_project):
    return build(module_project)


@pytest.fixture
def door(built):
    """Built once, and without data at the start of each test."""
    built.forget_runs()
    return built


def capture(project, steps):
    return project.run(*steps.split()).stdout


def import_log(project, log, *options, **keywords):
    project.write("uart.log", log.encode() if isinstance(log, str) else log)
    return project.mcdc("import", "uart.log", *options, **keywords)


def vectors(project):
    return vectors_of(decision_at(project.report("door.c"), 1))


def calls(project):
    """As gcov itself reads them."""
    output = project.command(project.toolchain.gcov, "--json-format", "--stdout", "door.gcda")
    return json.loads(output.stdout)["files"][0]["functions"][0]["execution_count"]


def data_files(project):
    return {path: path.read_bytes() for path in project.root.rglob("*.gcda")}


@pytest.mark.matrix
@pytest.mark.parametrize("flags", [["-O0"], ["-Os", LEAN, "-flto"]], ids=["full", "lean-lto"])
def test_each_version_of_gcc(each_gcc, flags):
    build(each_gcc, flags)
    import_log(each_gcc, capture(each_gcc, "10 reset 00 11 dump"))
    assert vectors(each_gcc) == {"F-", "TT"}
    with_runtime = each_gcc.report("door.gcno", "mcdc.gcno")
    assert len(with_runtime["decisions"] + with_runtime["unmeasured"]) == 1


@pytest.mark.parametrize(
    ("boots", "expected_vectors", "expected_calls"),
    [
        (["00 11 11 dump"], {"F-", "TT"}, 3),
        (["00 dump 11 dump 11 dump"], {"F-", "TT"}, 3),
        (["00 dump reset 11 dump"], {"F-", "TT"}, 2),
        (["00 reset 11 dump 10"], {"TT"}, 1),
        (["00 = 11 dump 11 = 10 ="], {"F-", "TT", "TF"}, 4),
        (["00 dump 00 dump", "10 dump"], {"F-", "TF"}, 3),
    ],
)
def test_each_call_in_a_log_counts_once(door, boots, expected_vectors, expected_calls):
    import_log(door, "".join(capture(door, steps) for steps in boots))
    assert vectors(door) == expected_vectors
    assert calls(door) == expected_calls


def test_imports_add_up_also_when_they_run_at_once(door):
    import_log(door, capture(door, "00 dump"))
    door.write("more.log", capture(door, "11 11 dump"))
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: door.mcdc("import", "more.log"), range(8)))
    assert vectors(door) == {"F-", "TT"}
    assert calls(door) == 17


def test_a_log_can_come_from_standard_input(door):
    door.mcdc("import", "-", stdin=capture(door, "10 dump"))
    assert vectors(door) == {"TF"}


def each_line(log, template):
    return "".join(template.format(line) for line in log.splitlines())


NOISE = {
    "timestamps": lambda log: each_line(log, "[12:00:01.250] <inf> app: {}\r\n"),
    "colours": lambda log: each_line(log, "\x1b[32m{}\x1b[0m\n"),
    "other output": lambda log: each_line(log, "mail@MCDC.example @MCDC1 up\nno newline {}\n\n"),
    "no line ends": lambda log: each_line(log, "{}"),
    "binary": lambda log: b"\xff\x00\xfe\x80" + log.encode() + b"\x00\xe9",
    "utf-16": lambda log: log.encode("utf-16"),
}


@pytest.mark.parametrize("noise", NOISE)
def test_what_surrounds_the_frames_does_not_matter(door, noise):
    import_log(door, NOISE[noise](capture(door, "00 = 11 dump")))
    assert vectors(door) == {"F-", "TT"}
    assert calls(door) == 2


def flip(line, column):
    return line[:column] + chr(ord(line[column]) ^ 1) + line[column + 1 :]


# What becomes of the lines from the sixth of a dump on, and which of its lines is then blamed.
DAMAGE = {
    "changed data": (lambda rest: [flip(rest[0], 12), *rest[1:]], 6),
    "changed checksum": (lambda rest: [flip(rest[0], len(rest[0]) - 2), *rest[1:]], 6),
    "changed marker": (lambda rest: [flip(rest[0], 1), *rest[1:]], 7),
    "lost line": (lambda rest: rest[1:], 6),
    "repeated line": (lambda rest: [rest[0], *rest], 7),
    "swapped lines": (lambda rest: [rest[1], rest[0], *rest[2:]], 6),
    "output inside a line": (lambda rest: [rest[0][:20] + "tick\n" + rest[0][20:], *rest[1:]], 6),
    "cut between lines": (lambda rest: rest[:1], 6),
    "cut inside a line": (lambda rest: [rest[0][:20]], 6),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_dump_is_refused_by_line_and_changes_nothing(door, damage):
    import_log(door, capture(door, "00 dump"))
    before = data_files(door)
    whole, lines = capture(door, "11 dump"), capture(door, "10 dump").splitlines(keepends=True)
    change, blamed = DAMAGE[damage]
    log = whole + "".join([*lines[:5], *change(lines[5:])])
    place = f"uart.log:{len(whole.splitlines()) + blamed}: "

    assert place in import_log(door, log, status=64).stderr
    assert data_files(door) == before

    assert place in import_log(door, log + capture(door, "11 dump"), "--skip-damaged").stderr
    assert vectors(door) == {"F-", "TT"}
    assert calls(door) == 3


def test_a_dump_without_its_beginning_is_refused(door):
    log = "booting\n" + capture(door, "00 dump").split("\n", 1)[1]
    assert "uart.log:2: the beginning" in import_log(door, log, status=64).stderr


def test_lines_of_two_dumps_do_not_mix(door):
    first, second = (capture(door, f"{step} dump").splitlines() for step in ("00", "11"))
    log = "\n".join([*first[:-1], second[-1]])
    assert f"uart.log:{len(first)}: " in import_log(door, log, status=64).stderr


def test_a_log_without_a_dump_is_an_error(door):
    assert "uart.log: no dump" in import_log(door, "all tests passed\n", status=64).stderr


def test_a_damaged_data_file_is_named_and_kept(door):
    log = capture(door, "00 dump")
    import_log(door, log)
    door.write("door.gcda", (door / "door.gcda").read_bytes()[:-9])
    before = data_files(door)
    assert "door.gcda" in import_log(door, log, status=64).stderr
    assert data_files(door) == before


@pytest.mark.parametrize("flags", [[], ["-frandom-seed=1"]], ids=["by stamp", "by checksum"])
def test_a_dump_of_other_firmware_is_refused(project, flags):
    build(project, [LEAN, *flags])
    old_log = capture(project, "00 dump")
    import_log(project, old_log)
    build(project, [LEAN, *flags], door=DOOR.replace("&&", "||"))
    import_log(project, capture(project, "01 dump"))  # takes the place of the old build's data
    before = data_files(project)

    message = import_log(project, old_log, status=64).stderr
    assert "uart.log:2: " in message
    assert "door.gcno" in message
    assert data_files(project) == before
    assert vectors(project) == {"FT"}


def test_a_moved_build_is_found(tmp_path, project):
    first = build(Project(tmp_path / "première copie", project.toolchain))
    log = capture(first, "10 dump")
    shutil.copytree(first.root, tmp_path / "copy")
    copy = Project(tmp_path / "copy", project.toolchain)

    import_log(project, log, "--build", "copy")
    assert not data_files(first)
    assert calls(copy) == 1

    shutil.rmtree(first.root)
    import_log(copy, log)
    assert calls(copy) == 2
    assert not first.root.exists()


def test_an_inline_function_of_two_units_counts_once(project):
    project.write("door.h", f"inline {DOOR}")
    project.write("door.cc", '#include "door.h"\nint locked() { return may_open(0, 0); }\n')
    project.write(
        "main.cc",
        """
        #include <stdio.h>
        #include "door.h"
        #include "mcdc.h"
        int locked();
        int main() {
          may_open(1, 0);
          mcdc_reset();
          locked(), may_open(1, 1);
          mcdc_dump([](const char* line, size_t) { fputs(line, stdout); });
        }
        """,
    )
    flags = [*with_runtime_on_linux(project), "-dumpdir", "./"]
    project.build("door.cc", "main.cc", flags=flags)
    import_log(project, project.run().stdout)
    assert vectors_of(decision_at(project.report("door.h"), 1)) == {"F-", "TT"}
    assert calls(project) == 1


def test_reports_name_the_test_of_each_dump(project):
    build(project, [LEAN])
    import_log(project, capture(project, "00 11 =opens 11 10 =needs/the_code"))
    decision = decision_at(project.report("door.c"), 1)
    assert {vector["values"]: vector["tests"] for vector in decision["vectors"]} == {
        "F-": ["opens"],
        "TT": ["needs/the_code", "opens"],
        "TF": ["needs/the_code"],
    }
