"""Running programs."""

import fcntl
import os
import shlex
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

Argument = str | Path
Result = subprocess.CompletedProcess[str]


class CommandError(Exception):
    """A program ended with another status than the one expected."""


def run(
    command: Sequence[Argument],
    *,
    cwd: Path | None = None,
    env: Mapping[str, Argument] | None = None,
    stdin: str = "",
    status: int | None = 0,
    timeout: float = 1800,
) -> Result:
    """Captures both outputs. `env` adds to the environment; `status=None` accepts any."""
    words = [str(word) for word in command]
    result = subprocess.run(
        words,
        cwd=cwd,
        env={**os.environ, **{name: str(value) for name, value in (env or {}).items()}},
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        errors="backslashreplace",
        timeout=timeout,
        check=False,
    )
    if status is not None and result.returncode != status:
        raise CommandError(
            f"status {result.returncode}, not {status}, in {cwd or '.'}: {shlex.join(words)}\n"
            f"{result.stdout[-4000:]}{result.stderr[-8000:]}"
        )
    return result


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Lets one process at a time make `folder`."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with folder.with_name(f"{folder.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
