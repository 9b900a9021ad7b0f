"""Installs outside the checkout, and runs the main job on a project that has only that."""

import json
import os
import shutil
from pathlib import Path

import pytest

from devtools.paths import BUILD, CACHE, MissingToolError
from harness import CHECKOUT, DEFAULT, REPORTER, Project, run
from harness.root import in_throwaway_root
from harness.sample import SOURCES, decisions_in, sample_decisions, write_sample

pytestmark = pytest.mark.no_reporter

# `user` builds the plugin optimised, as users do. For the others that would only be slow.
QUICK_PLUGIN = "CXXFLAGS=-O0"
JOB = """
    "$CC" --coverage -fplugin="$(gcov-mcdc flags --plugin)" src/*.c && ./a.out &&
    gcov-mcdc report --json -
"""


@pytest.fixture(scope="module", autouse=True)
def plugin_headers():
    if not Path(run([DEFAULT.gcc, "-print-file-name=plugin/include"]).stdout.strip()).exists():
        raise MissingToolError(
            "GCC 14 is only in the Debian 13 root; micromamba would give another"
        )


def write_cmake_project(project, obtain, instrumented="door program"):
    project.write(
        "CMakeLists.txt",
        f"""
        cmake_minimum_required(VERSION 3.25)
        project(door C)
        {obtain}
        add_library(door STATIC src/door.c)
        add_executable(program src/test.c)
        target_link_libraries(program door)
        mcdc_instrument({instrumented})
        """,
    )


def run_cmake_project(project, obtain, *options, env=None):
    write_sample(project)
    write_cmake_project(project, obtain)
    compiler = f"-DCMAKE_C_COMPILER={project.toolchain.gcc}"
    project.command("cmake", "-G", "Ninja", "-B", "out", compiler, *options, env=env)
    project.command("cmake", "--build", "out")
    project.run(program="out/program")
    project.command("cmake", "--build", "out", "--target", "mcdc-report", timeout=1500)
    report = json.loads((project / "out/mcdc/report.json").read_text())
    assert decisions_in(report) == sample_decisions()
    assert (project / "out/mcdc/html/index.html").exists()
    explained = project.command("cmake", "--build", "out", "--target", "mcdc-explain").stdout
    assert "src/door.c:4:" in explained


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    run(["cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder], cwd=folder)
    (deb,) = folder.glob("gcov-mcdc_*.deb")
    return deb


@pytest.fixture(scope="module")
def prefix(package, tmp_path_factory):
    root = tmp_path_factory.mktemp("root with spaces")
    run(["dpkg-deb", "--extract", package, root])
    return root / "usr"


@pytest.fixture(scope="module")
def user(prefix, tmp_path_factory):
    """The environment of a user who has built the plugin for their compiler."""
    env = {"PATH": f"{prefix}/bin:{os.environ['PATH']}"}
    env["XDG_CACHE_HOME"] = tmp_path_factory.mktemp("cache")
    run(["gcov-mcdc", "flags", "--build", DEFAULT.gcc], env=env)
    return env


def test_package_names_its_libraries(package):
    assert "libz3" in run(["dpkg-deb", "--field", package, "Depends"]).stdout


def test_main_job_from_an_unpacked_package(project, user):
    write_sample(project)
    env = {**user, "CC": DEFAULT.gcc, "GCOV": DEFAULT.gcov}
    assert decisions_in(json.loads(project.command("sh", "-c", JOB, env=env).stdout)) == (
        sample_decisions()
    )


def test_dpkg_installs_the_package_and_removes_it(project, package, user, tmp_path_factory):
    write_sample(project)
    write_cmake_project(project, "find_package(gcov-mcdc REQUIRED)")
    script = f"""
        dpkg --install "$0"
        command -v gcov-mcdc >found
        ({JOB}) >report.json
        cmake -G Ninja -B out
        ninja -C out
        out/program
        ninja -C out mcdc-report
        dpkg --purge gcov-mcdc
        find /usr/bin /usr/lib /usr/share -maxdepth 3 -name 'gcov-mcdc*' >left
    """
    in_throwaway_root(
        project,
        ["sh", "-ec", script, package],
        shared=[tmp_path_factory.getbasetemp(), CACHE],
        env={**user, "PATH": "/usr/sbin:/usr/bin", "CC": DEFAULT.gcc, "GCOV": DEFAULT.gcov},
    )
    assert (project / "found").read_text() == "/usr/bin/gcov-mcdc\n"
    for report in ("report.json", "out/mcdc/report.json"):
        assert decisions_in(json.loads((project / report).read_text())) == sample_decisions()
    assert (project / "left").read_text() == ""


def test_find_package(project, prefix, user):
    obtain = "find_package(gcov-mcdc 0.1 REQUIRED)"
    run_cmake_project(project, obtain, f"-DCMAKE_PREFIX_PATH={prefix}", env=user)
    assert not (project / "out/mcdc-plugin").exists(), "the plugin that fits was not used"


def test_the_cmake_package_takes_its_options(project, prefix, user):
    write_sample(project)
    write_cmake_project(project, "find_package(gcov-mcdc REQUIRED)", "door LEAN")
    options = [f"-DCMAKE_PREFIX_PATH={prefix}", "-DMCDC_REPORT_OPTIONS=--fail-under;100"]
    project.command("cmake", "-G", "Ninja", "-B", "out", *options, env={**user, "CC": DEFAULT.gcc})
    project.command("ninja", "-C", "out")
    project.run(program="out/program")
    result = project.command("ninja", "-C", "out", "mcdc-report", status=None)
    assert result.returncode != 0 and "below 100%" in result.stdout + result.stderr
    (build,) = json.loads((project / "out/mcdc/report.json").read_text())["builds"]
    assert (build["lean"], build["main_files"]) == (True, ["src/door.c"])


def test_selftest_of_the_installation(project, user):
    project.command("gcov-mcdc", "selftest", DEFAULT.gcc, env=user)
    assert "8 of 8 trials passed." in (project / "mcdc-selftest.md").read_text()


def test_man_page_has_every_command(prefix):
    page = run(
        ["groff", "-man", "-ww", "-Tascii", "-P-cbou", prefix / "share/man/man1/gcov-mcdc.1"]
    )
    assert page.stderr == ""
    for command in (
        "report",
        "explain",
        "vectors",
        "generate",
        "import",
        "run",
        "flags",
        "selftest",
    ):
        assert f"usage: gcov-mcdc {command}" in page.stdout
    assert "--fail-under" in page.stdout


@pytest.mark.parametrize(
    "typed, offered",
    [
        ("exp", "explain"),
        ("report --cob", "--cobertura"),
        ("explain --criterion u", "unique-cause"),
        ("generate --framework g", "googletest"),
        ("vectors --color n", "never"),
    ],
)
def test_completion(prefix, typed, offered):
    script = """
        source "$0"
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _gcov_mcdc "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        echo "${COMPREPLY[*]}"
    """
    completion = prefix / "share/bash-completion/completions/gcov-mcdc"
    result = run(["bash", "-c", script, completion, prefix / "bin/gcov-mcdc", *typed.split()])
    assert result.stdout == f"{offered}\n"


def test_cmake_installs_the_plugin_where_gcc_finds_it(project):
    # With -B, this GCC has a plugin folder of its own, and the real one stays as it is.
    headers = run([DEFAULT.gcc, "-print-file-name=plugin/include"]).stdout.strip()
    (project / "gcc/plugin").mkdir(parents=True)
    (project / "gcc/plugin/include").symlink_to(headers)
    gcc = project.script("gcc/gcc", f'exec "{DEFAULT.gcc}" -B "{project / "gcc"}/" "$@"')

    options = [f"-DMCDC_GCC={gcc}", f"-DMCDC_PLUGIN_MAKE_ARGUMENTS={QUICK_PLUGIN}"]
    project.command("cmake", "-S", CHECKOUT, "-B", "out", *options)
    project.command("cmake", "--build", "out", "--target", "mcdc-plugin", timeout=1500)
    project.command(
        "cmake", "--install", "out", "--prefix", project / "usr", "--component", "plugin"
    )
    shutil.rmtree(project / "out")

    write_sample(project)
    project.command(gcc, "--coverage", "-fplugin=mcdc", *SOURCES, "-o", "program")
    project.run()
    assert decisions_in(project.report()) == sample_decisions()

    (project / "usr/bin").mkdir()
    reporter = shutil.copy(REPORTER, project / "usr/bin")
    found = project.command(reporter, "flags", "--plugin", DEFAULT.gcc).stdout
    assert found.startswith(str(project / "usr/lib/gcov-mcdc"))


def test_fetch_content_from_a_git_url(tmp_path):
    # A repository of the files as they are now, committed or not.
    repository = tmp_path / "gcov-mcdc.git"
    git = ["git", f"--git-dir={repository}", f"--work-tree={CHECKOUT}"]
    run(["git", "init", "--bare", "--initial-branch=main", repository])
    run([*git, "add", "--all"])
    run([*git, "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m", "Test"])
    run_cmake_project(
        Project(tmp_path / "door", DEFAULT),
        f"""include(FetchContent)
        FetchContent_Declare(gcov-mcdc GIT_REPOSITORY "{repository.as_uri()}" GIT_TAG main)
        FetchContent_MakeAvailable(gcov-mcdc)""",
        "-DMCDC_REPORTER_CMAKE_ARGUMENTS=-DCMAKE_BUILD_TYPE=None",
        f"-DMCDC_PLUGIN_MAKE_ARGUMENTS={QUICK_PLUGIN}",
    )
