"""Outputs appear whole or not at all, and inputs stay as they are."""

import os
import pty
import select
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import REPORTER
from harness.fake_gcov import fake_gcov


def listing(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "script", ['$real "$@" | head -c 200; kill -SEGV $$', '$real "$@" | cut -c -200']
)
def test_a_failing_gcov_leaves_the_old_output(copy, script):
    copy.write("out.json", "old")
    gcov = fake_gcov(copy, f"ulimit -c 0; {script}")
    before = listing(copy.root)
    assert ".gcno" in copy.mcdc("report", "--gcov", gcov, "--json", "out.json", status=64).stderr
    assert listing(copy.root) == before


def test_a_full_disk_leaves_the_old_outputs(copy):
    copy.write("out.json", "old")
    before = listing(copy.root)
    limited = ["prlimit", "--fsize=2000", REPORTER, "report", "--no-gcov"]
    result = copy.command(*limited, "--lcov", "out.info", "--json", "out.json", status=128)
    assert "cannot write out.json" in result.stderr
    assert listing(copy.root) == before
    assert "No space" in copy.mcdc("report", "--json", "/dev/full", status=128).stderr


def start_with_slow_gcov(project, script, **options):
    """Moves the data away from the notes, so that gcov needs a scratch folder."""
    (project / "tmp").mkdir()
    (project / "data").mkdir()
    for data in list(project.root.glob("build/*.gcda")):
        data.rename(project / "data" / data.name)
    command = [REPORTER, "report", "-j1", "--json=out.json", "--gcov", fake_gcov(project, script)]
    environment = {**os.environ, "TMPDIR": str(project / "tmp"), "TERM": "xterm"}
    return subprocess.Popen(command, cwd=project.root, env=environment, **options)


def test_an_interrupt_leaves_nothing(copy):
    os.mkfifo(copy / "started")
    with start_with_slow_gcov(copy, "echo $$ >started; exec sleep 600") as reporter:
        gcov_status = f"/proc/{(copy / 'started').read_text().strip()}/cmdline"
        assert any((copy / "tmp").iterdir())
        reporter.terminate()
        assert reporter.wait() == -signal.SIGTERM
    assert not any((copy / "tmp").iterdir())
    assert not (copy / "out.json").exists()
    deadline = time.monotonic() + 30
    while "sleep" in copy.command("cat", gcov_status, status=None).stdout:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_long_run_shows_progress_on_a_terminal(copy):
    """gcov waits until that has shown."""
    ours, theirs = pty.openpty()
    streams = {"stdout": subprocess.DEVNULL, "stderr": theirs}
    waiting = 'until [ -e seen ]; do sleep 0.05; done; exec $real "$@"'
    with start_with_slow_gcov(copy, waiting, **streams) as reporter:
        os.close(theirs)
        shown = os.read(ours, 4096) if select.select([ours], [], [], 30)[0] else b""
        while shown and b"reading objects: 0/2" not in shown:
            shown += os.read(ours, 4096)
        (copy / "seen").touch()
        assert reporter.wait() == 0
    assert b"reading objects: 0/2" in shown
    assert os.read(ours, 4096).endswith(b"\r\x1b[K")
    os.close(ours)


def test_reports_run_at_once_and_change_no_input(copy):
    before = listing(copy.root)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda jobs: copy.mcdc("report", jobs, "--json=out.json"), ["-j1", "-j4"]))
    saved = copy.mcdc("report", "--json", "-").stdout.encode()
    assert listing(copy.root) == {**before, copy / "out.json": saved}
