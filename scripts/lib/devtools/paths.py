"""Where things are. scripts/lib/setup.sh uses the same places."""

import os
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[3]
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "gcov-mcdc"
BUILD = Path(os.environ.get("MCDC_BUILD", CHECKOUT / "build")).resolve()
REPORTER = Path(os.environ.get("MCDC_REPORTER", BUILD / "bin" / "gcov-mcdc")).resolve()


class MissingToolError(Exception):
    """Something that scripts/setup installs is not there."""


def installed(program: Path) -> Path:
    if not program.exists():
        raise MissingToolError(
            f"{program} is missing; scripts/setup installs it (GCC 15 and 16 by micromamba)"
        )
    return program


def debian13_tool(name: str) -> Path:
    """A program of a package listed under [PURPOSE debian13]."""
    return installed(CACHE / "debian13-bin" / name)


def conda_tool(name: str) -> Path:
    """A program of a package listed under [PURPOSE conda]."""
    return installed(CACHE / "tools" / "bin" / name)
