"""`gcov-mcdc generate` on every function with decisions in four files of zlib and Lua.

Arguments, if any, name the files to try.
"""

import json
import os
import statistics
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from devtools.corpora import LUA, ZLIB
from devtools.measure import print_table
from devtools.paths import REPORTER
from devtools.process import Argument, run
from devtools.toolchains import DEFAULT

TIMEOUT = 20  # for each function's search
TARGET = 0.8


@dataclass(frozen=True)
class Attempt:
    statuses: Counter[str]  # of the masking outcomes
    causes: Counter[str]
    tests: int
    seconds: float


def functions_with_decisions(source: Path) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        run([DEFAULT.gcc, *DEFAULT.coverage_flags, "-c", source], cwd=Path(scratch))
        command: list[Argument] = [REPORTER, "report", scratch, "--no-gcov", "-r", source.parent]
        report = json.loads(run([*command, "--json", "-"]).stdout)
    return list(dict.fromkeys(decision["function"] for decision in report["decisions"]))


def attempt(source: Path, function: str) -> Attempt:
    """Raises if the command fails or hangs, or if the tests do not build."""
    with tempfile.TemporaryDirectory() as scratch:
        command: list[Argument] = [REPORTER, "generate", source, "--function", function]
        command += ["--output", "tests.c", "--json", "-", "--timeout", str(TIMEOUT)]
        command += ["--", DEFAULT.gcc, *DEFAULT.coverage_flags]
        start = time.monotonic()
        summary = json.loads(run(command, cwd=Path(scratch), timeout=TIMEOUT + 60).stdout)
        seconds = time.monotonic() - start
    outcomes = [each for each in summary["objectives"] if each["kind"] == "masking"]
    statuses = Counter(each["status"] for each in outcomes)
    causes = Counter(each["cause"] for each in outcomes if "cause" in each)
    return Attempt(statuses, causes, summary["tests"], seconds)


def table_row(name: str, attempts: list[Attempt]) -> list[object]:
    statuses = sum((each.statuses for each in attempts), Counter[str]())
    times = [each.seconds for each in attempts]
    share = statuses["satisfied"] / statuses.total()
    row: list[object] = [name, len(attempts), statuses.total()]
    row += [f"{statuses['satisfied']} ({share:.1%})", statuses["unreachable"], statuses["unknown"]]
    row += [sum(each.tests for each in attempts)]
    return [*row, f"{statistics.median(times):.1f}", f"{sum(times):.0f}"]


def main() -> int:
    sources = [ZLIB.sources() / name for name in ("adler32.c", "inftrees.c", "deflate.c")]
    sources.append(LUA.sources() / "src" / "lobject.c")
    rows = []
    everything: list[Attempt] = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for source in sources:
            if sys.argv[1:] and source.name not in sys.argv[1:]:
                continue
            functions = functions_with_decisions(source)
            attempts = list(pool.map(attempt, [source] * len(functions), functions))
            rows.append(table_row(f"`{source.name}`", attempts))
            everything += attempts
    header = ["file", "functions", "masking outcomes", "satisfied", "proved unreachable", "unknown"]
    print_table([*header, "tests", "median, s", "total, s"], [*rows, table_row("all", everything)])
    causes = sum((each.causes for each in everything), Counter[str]())
    print_table(["cause of unknown", "outcomes"], causes.most_common())
    statuses = sum((each.statuses for each in everything), Counter[str]())
    return 0 if statuses["satisfied"] >= TARGET * statuses.total() else 1


if __name__ == "__main__":
    sys.exit(main())
