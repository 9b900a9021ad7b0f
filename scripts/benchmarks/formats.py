"""Times each format of `report` on SQLite, and how long its HTML takes to open."""

import statistics
import tempfile
import time
from pathlib import Path

from devtools.browser import chromium
from devtools.corpora import SQLITE
from devtools.measure import peak_megabytes, print_table, timed
from devtools.paths import REPORTER
from devtools.process import Argument
from devtools.toolchains import GCC14

FORMATS = ("json", "cobertura", "jenkins", "lcov", "sarif", "markdown", "html")
VIEWS = (
    ("the gaps", "", ".ranked"),
    ("sqlite3.c at line 200,000", "#source?path=sqlite3.c&line=200000", ".row.current"),
)


def megabytes(path: Path) -> float:
    return sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file()) / 1e6


def time_formats(build: Path, out: Path) -> None:
    rows = []
    for name in (None, *FORMATS):
        command: list[Argument] = [REPORTER, "report", "--gcov", GCC14.gcov]
        command += [f"--{name}", out / name] if name else []
        rows.append(
            (
                f"`--{name}`" if name else "the table alone",
                f"{timed(command, build).seconds:.2f} s",
                f"{timed([*command, '--no-gcov'], build).seconds:.2f} s",
                f"{peak_megabytes(command, build):.0f} MB",
                f"{megabytes(out / name):.1f} MB" if name else "",
            )
        )
    print_table(("Format", "With gcov", "`--no-gcov`", "Peak memory", "Size"), rows)


def time_opening(page: Path) -> None:
    rows = []
    with chromium() as driver:
        for name, address, selector in VIEWS:
            seconds = []
            for _ in range(5):
                driver.get("about:blank")
                start = time.perf_counter()
                driver.get(page.as_uri() + address)
                driver.find_element("css selector", selector)
                driver.execute_async_script("requestAnimationFrame(arguments[0])")
                seconds.append(time.perf_counter() - start)
            rows.append((name, f"{statistics.median(seconds):.2f} s"))
    print_table(("Opening the HTML report on", "Until it is drawn"), rows)


def main() -> None:
    build = SQLITE.build(GCC14, ["-O0", *GCC14.coverage_flags]).tested()
    with tempfile.TemporaryDirectory() as out:
        time_formats(build.folder, Path(out))
        time_opening(Path(out) / "html" / "index.html")


if __name__ == "__main__":
    main()
