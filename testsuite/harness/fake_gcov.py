"""A shell script in the place of gcov. It finds the real one in $real."""

from pathlib import Path

from harness.project import Project


def fake_gcov(project: Project, script: str) -> Path:
    return project.script("fake-gcov", f"real={project.toolchain.gcov}\n{script}")
