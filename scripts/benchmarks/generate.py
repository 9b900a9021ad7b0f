"""`gcov-mcdc generate` on firmware-style functions, beside CBMC."""

import json
import re
import statistics
import sys
import tempfile
from pathlib import Path

from devtools.controllers import Controller, controllers
from devtools.measure import print_table, timed
from devtools.paths import CHECKOUT, REPORTER, debian13_tool
from devtools.process import Argument, run
from devtools.toolchains import DEFAULT

RUNS = 3
UNWIND = 17  # the longest loop that an objective needs, plus one
CBMC_SECONDS = 20


def run_cbmc(controller: Controller) -> tuple[int | None, float]:
    """The number of tests that it lists, and its median time. Entering Debian 13 is not timed."""
    debian13_tool("cbmc")
    command: list[Argument] = [CHECKOUT / "scripts" / "debian13", "bash", "-c"]
    command += ['TIMEFORMAT="seconds %R"; time "$@"', "-", "timeout", str(CBMC_SECONDS), "cbmc"]
    command += [controller.source, "--function", controller.name, "--cover", "mcdc"]
    command += ["--unwind", str(UNWIND), "--show-test-suite", "--json-ui"]
    # Or else it keeps globals at their first values, and each pointer to one element.
    command += ["--nondet-static", "--no-standard-checks"]
    times: list[float] = []
    while len(times) < RUNS and sum(times) < CBMC_SECONDS / 10:
        result = run(command, status=None)
        times += map(float, re.findall(r"seconds ([\d.]+)", result.stderr))
    if result.returncode != 0:
        return None, times[0]
    listed = sum(len(entry.get("tests", [])) for entry in json.loads(result.stdout))
    return listed, statistics.median(times)


def main() -> int:
    rows: list[list[object]] = []
    searches, wholes, peers, missed, longer = [], [], [], [], []
    with tempfile.TemporaryDirectory() as scratch:
        for controller in controllers():
            command: list[Argument] = [REPORTER, "generate", controller.source]
            command += ["--function", controller.name, "--output", "tests.c", "--force"]
            command += ["--json", "summary.json", "--", DEFAULT.gcc, *DEFAULT.coverage_flags]
            wholes.append(timed(command, Path(scratch), runs=RUNS).seconds)
            summary = json.loads(Path(scratch, "summary.json").read_text())
            searches.append(summary["search_seconds"])
            outcomes = [
                each["status"] for each in summary["objectives"] if each["kind"] == "masking"
            ]
            feasible = len(outcomes) - len(controller.infeasible)
            listed, seconds = run_cbmc(controller)
            peers.append(seconds)
            if outcomes.count("satisfied") < feasible:
                missed.append(controller.name)
            if listed is not None and summary["tests"] > listed:
                longer.append(controller.name)
            row: list[object] = [f"`{controller}`", f"{outcomes.count('satisfied')}/{feasible}"]
            row += [summary["tests"], "none" if listed is None else listed]
            rows.append(row + [f"{1000 * each[-1]:.1f}" for each in (searches, peers, wholes)])
    medians = [f"{1000 * statistics.median(each):.1f}" for each in (searches, peers, wholes)]
    header = ["function", "feasible outcomes reached", "tests", "CBMC's tests", "search, ms"]
    print_table(
        [*header, "CBMC, ms", "whole command, ms"], [*rows, ["median", "", "", "", *medians]]
    )
    print("Missed a feasible outcome:", ", ".join(missed) or "none")
    print("More tests than CBMC lists:", ", ".join(longer) or "none")
    return 1 if missed or statistics.median(wholes) >= 1 else 0


if __name__ == "__main__":
    sys.exit(main())
