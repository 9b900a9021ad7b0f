"""A copy of this system that a command may change, and that goes when the command ends."""

import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from devtools.paths import CHECKOUT, MissingToolError
from devtools.process import Argument, Result
from harness.project import Project

# It runs in a mount namespace of its own, so nothing else ever sees these mounts.
ENTER = """
    scratch=$0 checkout=$1
    shift
    mount -t tmpfs none "$scratch"
    root=$scratch/root
    mkdir "$root" "$scratch/changes" "$scratch/work"
    mount -t overlay none -o "lowerdir=/,upperdir=$scratch/changes,workdir=$scratch/work" "$root"
    mkdir -p "$root$checkout"
    mount -t tmpfs none "$root$checkout"
    until [ "$1" = -- ]; do
      mkdir -p "$root$1"
      mount --rbind "$1" "$root$1"
      shift
    done
    exec unshare --root="$root" --wd="$PWD" "$@"
"""


def in_throwaway_root(
    project: Project,
    command: Sequence[Argument],
    shared: Sequence[Path],
    env: Mapping[str, Argument],
) -> Result:
    """The checkout is empty there. Only changes under `shared` are real."""
    if os.geteuid() != 0:
        raise MissingToolError("only root can make a throwaway root")
    with tempfile.TemporaryDirectory() as scratch:
        enter: list[Argument] = ["unshare", "--mount", "sh", "-ec", ENTER, scratch, CHECKOUT]
        return project.command(*enter, "/dev", "/proc", *shared, "--", *command, env=env)
