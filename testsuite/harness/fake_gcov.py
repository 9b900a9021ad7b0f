"""A shell script in the place of gcov. It finds the real one in $real."""

from pathlib import Path

from harness.project import Project


def fake_gcov(project: Project, script: str) -> Path:
    path = project.write("fake-gcov", f"#!/bin/sh\nreal={project.toolchain.gcov}\n{script}\n")
    path.chmod(0o755)
    return path
