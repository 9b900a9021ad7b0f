"""Headless Chromium, for pages on the disk."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from selenium import webdriver

from devtools.paths import installed

# All but the first two keep Chromium off the network.
FLAGS = [
    "--headless=new",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]


def _program(name: str) -> str:
    return str(installed(Path(shutil.which(name) or f"/usr/bin/{name}")))


@contextmanager
def chromium(width: int = 1280, height: int = 800) -> Iterator[Any]:
    """Gives a Selenium driver that waits for elements to appear."""
    options: Any = webdriver.ChromeOptions()
    options.binary_location = _program("chromium")
    for flag in (*FLAGS, f"--window-size={width},{height}"):
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    service = webdriver.chrome.service.Service(_program("chromedriver"))
    with webdriver.Chrome(service=service, options=options) as driver:
        driver.implicitly_wait(30)
        yield driver
