"""Timing commands, and printing what was measured."""

import json
import os
import re
import shlex
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from devtools.process import Argument, run


@dataclass(frozen=True)
class Timing:
    seconds: float  # the median wall time
    cpu_seconds: float  # the mean of user plus system time


def timed(command: Sequence[Argument], cwd: Path, runs: int = 5, warmup: int = 1) -> Timing:
    with tempfile.NamedTemporaryFile() as file:
        options = [f"--runs={runs}", f"--warmup={warmup}", f"--export-json={file.name}"]
        run(["hyperfine", "--shell=none", *options, shlex.join(map(str, command))], cwd=cwd)
        result = json.loads(Path(file.name).read_text())["results"][0]
    return Timing(result["median"], result["user"] + result["system"])


def peak_megabytes(command: Sequence[Argument], cwd: Path) -> float:
    """The largest resident set of the command or of any one process that it started."""
    with tempfile.NamedTemporaryFile() as file:
        run(["/usr/bin/time", "--format=%M", f"--output={file.name}", *command], cwd=cwd)
        return int(Path(file.name).read_text()) / 1024


def instructions(command: Sequence[Argument], cwd: Path, enter: Sequence[Argument] = ()) -> int:
    """Those that the command and its children run. `enter` stands before the counting tool."""
    counter = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--trace-children=yes"]
    summary = run([*enter, *counter, "--cachegrind-out-file=/dev/null", *command], cwd=cwd).stderr
    return sum(int(count.replace(",", "")) for count in re.findall(r"I +refs: +([\d,]+)", summary))


def hardware() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    models = [line.partition(": ")[2] for line in lines if line.startswith("model name")]
    return f"{os.cpu_count()} cores, {models[0] if models else os.uname().machine}"


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Prints Markdown, ready for the manual."""
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)


def verdict(share: float, most: float) -> str:
    return f"{share:.3f} ({'met' if share <= most else 'MISSED'}: {most:.3g})"
