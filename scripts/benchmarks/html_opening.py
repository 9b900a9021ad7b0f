"""Times how long SQLite's HTML report takes to open in Chromium."""

import statistics
import tempfile
import time
from pathlib import Path

from devtools.browser import chromium
from devtools.corpora import SQLITE
from devtools.measure import print_table
from devtools.paths import REPORTER
from devtools.process import run
from devtools.toolchains import GCC14

VIEWS = (
    ("the gaps", "", ".ranked"),
    ("sqlite3.c at line 200,000", "#source?path=sqlite3.c&line=200000", ".row.current"),
)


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
        run([REPORTER, "report", "--gcov", GCC14.gcov, "--html", out], cwd=build.folder)
        time_opening(Path(out) / "index.html")


if __name__ == "__main__":
    main()
