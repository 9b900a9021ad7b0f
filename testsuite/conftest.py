"""Fixtures for all tests. docs/testing.md shows how to use them."""

import os
import shutil
from random import Random

import pytest

from devtools.paths import MissingToolError
from harness import DEFAULT, VERSIONS, Project
from harness.door import measure_door
from harness.two_units import build, run_both_ways, write_sources


def pytest_addoption(parser):
    parser.addoption(
        "--full-matrix",
        action="store_true",
        help="run every annotated program on every compiler at every level",
    )
    parser.addoption("--seed", type=int, default=0, help="other random decisions than the usual")


@pytest.fixture
def random(request):
    """Draws the same each time, but differently for each test and each --seed."""
    return Random(f"{request.node.name} {request.config.getoption('seed')}")


@pytest.fixture
def project(tmp_path):
    """An empty folder, with GCC 14."""
    return Project(tmp_path, DEFAULT)


@pytest.fixture(scope="module")
def module_project(tmp_path_factory):
    """As `project`, for a module's fixture that builds once for many tests."""
    return Project(tmp_path_factory.mktemp("module"), DEFAULT)


@pytest.fixture(scope="module")
def door(module_project):
    """The project of harness/door.py, built and run."""
    measure_door(module_project)
    return module_project


@pytest.fixture(scope="module")
def two_units(module_project):
    """The project of harness/two_units.py, built and run."""
    write_sources(module_project)
    build(module_project)
    run_both_ways(module_project)
    return module_project


@pytest.fixture
def copy(two_units, tmp_path):
    """A copy of that, to spoil."""
    shutil.copytree(two_units.root, tmp_path / "copy")
    return Project(tmp_path / "copy", two_units.toolchain)


@pytest.fixture(params=VERSIONS, ids=str)
def each_gcc(request, tmp_path):
    """As `project`, once for each version of GCC."""
    return Project(tmp_path, request.param)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item, call):
    """A missing tool skips a test on a developer's machine, and fails it under CI."""
    report = (yield).get_result()
    if call.excinfo and call.excinfo.errisinstance(MissingToolError) and not os.environ.get("CI"):
        report.outcome = "skipped"
        report.longrepr = (str(item.path), item.location[1], str(call.excinfo.value))
