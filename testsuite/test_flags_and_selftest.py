"""`gcov-mcdc flags` and `gcov-mcdc selftest`."""

import re
import shlex
import shutil

import pytest

from harness import DEFAULT, GCC15, REPORTER, Project, debian13_tool
from harness.firmware import POWERPC


@pytest.fixture
def installed(project):
    """Runs a reporter whose prefix holds only the plugin for the default compiler."""
    prefix = project / "my tools"
    for source, folder in ((REPORTER, "bin"), (DEFAULT.plugin, "lib/gcov-mcdc/some-gcc")):
        (prefix / folder).mkdir(parents=True)
        shutil.copy(source, prefix / folder)
    return lambda *words, **options: project.command(prefix / "bin/gcov-mcdc", *words, **options)


def test_flags_are_words_for_a_shell(project, installed):
    plugin = project / "my tools/lib/gcov-mcdc/some-gcc/mcdc.so"
    flags = ["--coverage", f"-fplugin={plugin}"]
    assert shlex.split(installed("flags", DEFAULT.gxx).stdout) == flags
    lean = installed("flags", "--lean", env={"CC": DEFAULT.gcc})
    assert shlex.split(lean.stdout) == [*flags, "-fplugin-arg-mcdc-lean"]
    assert installed("flags", "--plugin", DEFAULT.gcc).stdout == f"{plugin}\n"


@pytest.mark.parametrize("form", ["ccache {}", "{} -m64", " /usr/bin/ccache  {} -pipe"])
def test_cc_may_be_a_command(installed, form):
    expected = installed("flags", DEFAULT.gcc).stdout
    assert installed("flags", env={"CC": form.format(DEFAULT.gcc)}).stdout == expected


def test_flags_offers_no_plugin_of_another_gcc(project, installed):
    result = installed("flags", GCC15.gcc, status=64, env={"XDG_CACHE_HOME": project.root})
    assert result.stdout == ""
    assert f"run `gcov-mcdc flags --build {GCC15.gcc}`" in result.stderr


@pytest.mark.parametrize(
    "answers, message",
    [
        ("-dumpfullversion) echo 12.2.0;;", "is GCC 12.2.0, and the plugin needs GCC 14"),
        ("", "is not GCC"),
        ("-dumpfullversion) echo 15.1.0;;", "no plugin headers; install them (on Debian, gcc-15-"),
    ],
)
def test_flags_says_what_is_missing(project, answers, message):
    compiler = project.script("cc", f'case "$1" in {answers} *) exit 1;; esac')
    assert message in project.mcdc("flags", compiler, status=64).stderr


def test_flags_without_such_a_compiler(project):
    assert "no compiler `no-such-gcc`" in project.mcdc("flags", "no-such-gcc", status=64).stderr


def selftest(project, *arguments, compiler=None, **options):
    toolchain = project.toolchain
    words = [compiler or toolchain.gcc, "--plugin", toolchain.plugin, "-o", "-", *arguments]
    return project.mcdc("selftest", *words, **options).stdout


def test_selftest_writes_down_what_it_checked(project):
    record = selftest(project, "--", "-O3", "-Wall", "-Wextra", "-Werror", "-std=c99")
    assert "8 of 8 trials passed." in record
    # 1 + 2 + 8 + 40 shapes, three times each.
    assert "has 153 decisions" in record
    assert f"{project.toolchain.plugin}, MD5 " in record
    assert "### C++ -Os lean: passed" in record
    levels = re.findall(r"^    .*--coverage.* (-O\w)", record, re.M)  # GCC takes the last
    assert levels == ["-O0", "-O2", "-Os", "-Os"] * 2
    assert list(project.root.iterdir()) == []


@pytest.mark.matrix
def test_selftest_fails_when_vectors_are_lost(project):
    forgetful = project.script("forgetful", '"$@" && rm ./*.gcda')
    record = selftest(project, "--run", forgetful, status=8)
    assert "0 of 8 trials passed." in record
    assert "vectors: expected `F:0 T:1`, got ``" in record


def test_selftest_fails_when_the_program_misbehaves(project):
    record = selftest(project, "--run", "false", status=8)
    assert "### C -O0: FAILED" in record
    assert "exited with status 1" in record


@pytest.mark.matrix
def test_selftest_says_that_it_did_not_run_another_machines_code(project):
    body = f'[ "$1" = -dumpmachine ] && echo arm-none-eabi || exec "{DEFAULT.gcc}" "$@"'
    record = selftest(project, compiler=project.script("gcc", body))
    assert "8 of 8 trials passed, compiled but not run." in record
    assert "**The program was not run**" in record


@pytest.mark.matrix
def test_selftest_runs_another_machines_code_in_an_emulator(tmp_path):
    project = Project(tmp_path, POWERPC)
    record = selftest(project, "--run", debian13_tool("qemu-ppc"), "--", "-static")
    assert "4 of 4 trials passed.\n" in record
    assert "for powerpc-linux-gnu" in record
