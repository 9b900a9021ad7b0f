"""Finding data, sources and gcov, and refusing what cannot be trusted."""

import os
import pty
import select
import shutil
import signal
import struct
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

from harness import GCC15, REPORTER, Project, decision_at, vectors_of
from harness.fake_gcov import fake_gcov

HEADER = "static inline int both(int a, int b) { return a && b; }\n"
MAIN = """
    #include "both.h"
    int other(int);
    int main(int argc, char **argv) {
      if (argc > 1 || !argv) return other(argc);
      return both(argc, 0);
    }
"""
OTHER = """
    #include "both.h"
    int other(int x) {
      if (x > 5) return 1;
      return !both(x, x);
    }
"""
FILES = ["include/both.h", "src/main.c", "src/other.c"]


def write_sources(project):
    for name, text in zip(FILES, (HEADER, MAIN, OTHER), strict=True):
        project.write(name, text)
    (project / "build").mkdir()


def build(project, *flags, sources="../src", include="../include"):
    for name in ("main", "other"):
        options = ["-c", f"-I{include}", *flags]
        project.build(f"{sources}/{name}.c", flags=options, output=f"{name}.o", cwd="build")
    project.build("main.o", "other.o", cwd="build")


def run_both_ways(project, **options):
    project.run(program="build/program", **options)
    project.run("x", program="build/program", **options)


def measured(document):
    return {(each["file"], each["text"]): vectors_of(each) for each in document["decisions"]}


EXPECTED = {
    ("include/both.h", "a && b"): {"TF", "TT"},
    ("src/main.c", "argc > 1 || !argv"): {"FT", "T-"},
    ("src/other.c", "x > 5"): {"F"},
    ("src/other.c", "!both(x, x)"): {"T"},
}


def line_hits(document, file):
    (entry,) = (each for each in document["files"] if each["file"] == file)
    return {line["line"]: line["hits"] for line in entry["lines"]}


def assert_complete(document):
    assert measured(document) == EXPECTED
    assert line_hits(document, "include/both.h") == {1: 2}
    assert line_hits(document, "src/main.c") == {3: 2, 4: 2, 5: 1}


@pytest.fixture(scope="module")
def built(module_project):
    write_sources(module_project)
    build(module_project)
    run_both_ways(module_project)
    return module_project


@pytest.fixture
def copy(built, tmp_path):
    """A copy of the tested tree, to spoil."""
    shutil.copytree(built.root, tmp_path / "copy")
    return Project(tmp_path / "copy", built.toolchain)


def listing(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


# Finding things


@pytest.mark.parametrize(
    ("cwd", "where"),
    [
        (".", []),
        ("build", []),
        (".", ["build", "build/main.gcno", "./build/../build/other.gcda"]),
        ("src", ["../build", "-r", ".."]),
    ],
)
def test_sources_are_found_from_anywhere(built, cwd, where):
    assert_complete(built.report(*where, cwd=cwd))


def test_a_copied_tree_uses_its_own_sources(copy):
    assert_complete(copy.report())
    assert_complete(copy.report(cwd="build"))


def test_a_moved_tree_and_a_build_folder_alone(project):
    first = Project(project / "first", project.toolchain)
    write_sources(first)
    build(first, sources=first / "src", include=first / "include")
    run_both_ways(first)
    moved = Project(first.root.rename(project / "moved"), project.toolchain)
    assert_complete(moved.report())
    (moved / "build").rename(project / "artefacts")
    assert_complete(moved.report("../artefacts"))


@pytest.mark.parametrize("replacement", [".", "/nowhere/at/all"])
def test_prefix_maps(project, replacement):
    write_sources(project)
    prefix_map = f"-ffile-prefix-map={project.root}={replacement}"
    build(project, prefix_map, sources=project / "src", include=project / "include")
    run_both_ways(project)
    assert_complete(project.report())
    assert_complete(project.report(cwd="build"))


def test_data_in_other_folders(project):
    write_sources(project)
    build(project, f"-fprofile-dir={project / 'profiles'}")
    assert "no .gcda files were found" in project.mcdc("report").stderr
    run_both_ways(project)
    assert_complete(project.report())
    assert_complete(project.report("profiles", "build"))
    assert_complete(project.report("build"))
    shutil.rmtree(project / "profiles")
    build(project)
    project.run(program="build/program", env={"GCOV_PREFIX": project / "one"})
    stripped = {"GCOV_PREFIX": project / "two", "GCOV_PREFIX_STRIP": "99"}
    project.run("x", program="build/program", env=stripped)
    assert_complete(project.report())
    assert_complete(project.report("one", "two"))
    assert measured(project.report("build", "one"))["src/other.c", "x > 5"] == set()
    assert measured(project.report("one"))["src/other.c", "x > 5"] == set()


def test_symbolic_links(project):
    tree = Project(project / "tree", project.toolchain)
    write_sources(tree)
    (tree / "include").rename(project / "elsewhere")
    (tree / "include").symlink_to(project / "elsewhere")
    (tree / "loop").symlink_to(".")
    (project / "link").symlink_to("tree")
    build(tree, sources=project / "link/src")
    run_both_ways(tree)
    assert_complete(tree.report())
    assert_complete(project.report("link/build", "--root", "link"))


@pytest.mark.parametrize("moved", [False, True])
def test_latin_1_paths_give_what_clean_ones_do(project, moved):
    text = """
        int main(int n, char **v) {
          if (n > 5 && v) return 1;  // GCOVR_EXCL_LINE
          return n > 1 && v;  // a comment that only the source has
        }  // the end
    """
    clean, odd = "caf\u00e9", os.fsdecode(b"caf\xe9")
    results = []
    for index, name in enumerate((clean, odd)):
        tree = Project(project / str(index) / name, project.toolchain)
        source = f"{name}/\u00fc/{name}.c"  # the odd one mixes both encodings
        tree.measure(source, text)
        if moved:
            tree = Project(
                tree.root.parent.rename(project / f"moved{index}") / name, tree.toolchain
            )
        formats = ("json", "cobertura", "lcov", "sarif", "html")
        result = tree.mcdc("report", "-f", name, *(f"--{each}=out.{each}" for each in formats))
        assert not result.stderr
        assert "1 decision excluded" in result.stdout
        assert b"SF:" + os.fsencode(tree / source) in (tree / "out.lcov").read_bytes()
        assert quote(os.fsencode(source)) in (tree / "out.sarif").read_text()
        assert f"{clean}</source>" in (tree / "out.cobertura").read_text()
        assert f'"name":"{clean}"' in (tree / "out.html/index.html").read_text()
        script = (tree / "out.html/mcdc-files/0.js").read_text()
        assert "the end" in script
        places = (f"{source}:3", f"{name}.c:3", f"{clean}/\u00fc/{clean}.c:3")
        explained = [tree.mcdc("explain", place).stdout for place in places]
        saved = tree.mcdc("report", "out.json").stdout
        results.append((result.stdout, (tree / "out.json").read_text(), script, explained, saved))
    assert results[0] == results[1]


def test_code_that_never_ran_is_uncovered(copy):
    (copy / "build/other.gcda").unlink()
    document = copy.report()
    assert measured(document)["src/other.c", "x > 5"] == set()
    assert document["totals"]["masking"]["total"] == 12
    assert set(line_hits(document, "src/other.c").values()) == {0}


@pytest.mark.parametrize(
    ("options", "files"),
    [
        (["-f", "src/"], FILES[1:]),
        (["-f", "src/", "-e", ".*other"], FILES[1:2]),
        (["-f", r".*\.h", "-f", "src/m"], FILES[:2]),
        (["-r", "src"], ["main.c", "other.c"]),
        (["src/other.c", "both.h"], FILES[::2]),
    ],
)
def test_filters(built, options, files):
    assert [each["file"] for each in built.report(*options)["files"]] == files


def test_filters_may_be_absolute_or_start_from_here(built):
    for pattern in (built / "src/main", r"\.\./src/main"):
        assert len(built.report("-f", pattern, cwd="build")["files"]) == 1


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["-f", "main"], 1, "leave no source file"),
        (["-r", "build"], 1, "--root"),
        (["-f", "("], 1, "not a regular expression"),
        (["src"], 64, "no .gcno or .gcda files in or below src"),
        (["bulid"], 64, "bulid is no folder"),
        (["gone.gcno"], 64, "gone.gcno: No such file"),
        (["src/main.c:1"], 1, "the nearest is on line 4"),
        (["--criterion", "best"], 1, "no criterion `best`"),
        (["-j", "-1"], 1, "--jobs takes a whole number"),
    ],
)
def test_mistaken_arguments(built, arguments, status, message):
    result = built.mcdc("report", *arguments, status=status)
    assert message in result.stderr
    assert not result.stdout


def test_a_line_reads_only_the_objects_that_hold_its_file(copy):
    (copy / "build/main.gcda").write_bytes(b"")
    gcov = fake_gcov(copy, 'echo "$@" >>log; exec $real "$@"')
    document = copy.report("src/other.c:3:7:", "--gcov", gcov)
    assert measured(document) == {("src/other.c", "x > 5"): {"F"}}
    assert "other.gcno" in (copy / "log").read_text()
    assert "main" not in (copy / "log").read_text().replace(str(copy.root), "")


# Data that cannot be trusted


def test_stale_data(copy):
    build(copy)
    message = copy.mcdc("report", status=64).stderr
    assert ".gcda is stale" in message
    assert "run the tests again" in message


def test_stale_data_with_a_fixed_stamp(project):
    flags = ["-frandom-seed=1"]
    project.measure("a.c", "int main(int n, char **v) { return n > 1 && v; }", flags)
    (data,) = project.root.glob("*.gcda")
    old = data.read_bytes()
    project.write("a.c", "int main(int n, char **v) { return n > 2 && v; }")
    project.build("a.c", flags=flags)
    data.write_bytes(old)
    assert "is stale" in project.mcdc("report", status=64).stderr


def test_data_without_notes(copy):
    (copy / "build/other.gcno").unlink()
    assert "no .gcno file was found for build/other.gcda" in copy.mcdc("report", status=64).stderr


def test_an_object_without_the_plugin(copy):
    copy.write("vendor/lib.c", "int lib(int a) { return a > 1; }")
    copy.build("vendor/lib.c", flags=["-c", "--coverage"], output="build/lib.o", plugin=False)
    message = copy.mcdc("report", status=64).stderr
    assert "build/lib.gcno was compiled without the plugin" in message
    assert "-fplugin" in message
    assert_complete(copy.report("-e", "vendor/"))


def test_cut_data_is_named(copy):
    """Every cut at a record's edge, and some inside. A unit test tries each byte."""
    name = "build/other.gcda"
    whole = (copy / name).read_bytes()
    edges = [at for at in range(len(whole) - 3) if whole[at + 3] in (0x01, 0xA1)]
    for size in {0, 3, 16, len(whole) // 2, len(whole) - 4, len(whole) - 1, *edges}:
        (copy / name).write_bytes(whole[:size])
        assert name in copy.mcdc("report", "--no-gcov", status=64).stderr, size


def test_notes_cut_at_any_byte_are_named_even_if_what_is_left_seems_unneeded(copy):
    """Cut between functions, they could pass for those of a filtered object that never ran."""
    (copy / "build/other.gcda").unlink()
    whole = (copy / "build/other.gcno").read_bytes()

    def cut_to(size):
        folder = f"cut{size}"
        copy.write(f"{folder}/other.gcno", whole[:size])
        arguments = ["explain", "both.h:1"] if size % 3 else ["report", "-f", "include/"]
        message = copy.mcdc(*arguments, "build/main.gcno", folder, status=64).stderr
        assert f"{folder}/other.gcno is cut short" in message

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(cut_to, range(len(whole))))


def as_big_endian(notes):
    """A .gcno as a compiler on a big-endian host writes it. Strings keep their bytes."""
    swapped, at = bytearray(notes), 0

    def word():
        nonlocal at
        (value,) = struct.unpack_from("<I", notes, at)
        struct.pack_into(">I", swapped, at, value)
        at += 4
        return value

    def fields(kinds):
        nonlocal at
        for kind in kinds:
            value = word()
            at += value if kind == "s" else 0

    fields("wwwwsw")
    while (tag := word()) != 0x4D430000:
        end = word() + at
        fields({0x01000000: "wwwsws", 0x01450000: "w"}.get(tag, ""))
        while at < end:
            if word() == 0 and tag == 0x01450000:
                fields("s")
    word()
    return bytes(swapped)


def test_big_endian_notes(copy):
    explained = copy.mcdc("explain", "src/main.c:4").stdout
    for notes in copy.root.glob("build/*.gcno"):
        notes.write_bytes(as_big_endian(notes.read_bytes()))
    assert_complete(copy.report())
    assert copy.mcdc("explain", "src/main.c:4").stdout == explained
    for data in list(copy.root.glob("build/*.gcda")):
        data.rename(copy / data.name)  # so that gcov gets notes that we wrote
    assert_complete(copy.report())
    notes.write_bytes(notes.read_bytes()[:-1])
    assert f"{notes.name} is cut short" in copy.mcdc("report", status=64).stderr


def test_a_saved_report_is_known_by_its_extension_in_any_case(copy):
    copy.mcdc("report", "--json", "REPORT.JSON")
    shutil.rmtree(copy / "build")
    assert_complete(copy.report("REPORT.JSON", "--baseline", "REPORT.JSON"))


def test_a_saved_report_past_the_limit_is_refused_unread(project):
    with (project / "huge.json").open("wb") as sparse:
        sparse.truncate(5 << 30)
    assert "huge.json is over 4 GB" in project.mcdc("report", "huge.json", status=64).stderr
    project.write("huge.json", "[" * 2000 + "]" * 2000)
    assert "nested more than 1024" in project.mcdc("report", "huge.json", status=64).stderr


# gcov


def test_gcov_is_found_on_the_path_by_its_version(built):
    path = f"{GCC15.gcov.parent}:{built.toolchain.gcov.parent}:{os.environ['PATH']}"
    assert_complete(built.report(env={"GCOV": "", "PATH": path}))
    message = built.mcdc("report", env={"GCOV": "", "PATH": GCC15.folder}, status=64).stderr
    assert "needs the gcov of GCC 14" in message
    assert "--no-gcov" in message


def test_a_wrong_or_missing_gcov(built):
    message = built.mcdc("report", "--gcov", GCC15.gcov, status=64).stderr
    assert "is the gcov of GCC 15" in message
    assert ".gcno needs that of GCC 14" in message
    assert "no program no-such" in built.mcdc("report", "--gcov", "no-such", status=64).stderr
    assert "gave no report" in built.mcdc("report", "--gcov", "true", status=64).stderr


def test_no_gcov_runs_none_and_has_no_counts(copy):
    document = copy.report("--no-gcov", env={"GCOV": fake_gcov(copy, "touch ran")})
    assert measured(document) == EXPECTED
    assert not (copy / "ran").exists()
    assert {decision["gcov"] for decision in document["decisions"]} == {"absent"}
    assert not any("lines" in each for each in document["files"])


def test_lean_units_have_no_counts_and_need_no_gcov(project):
    text = "int main(int n, char **v) { return n > 1 && v; }"
    project.measure("a.c", text, ["-fplugin-arg-mcdc-lean"])
    document = project.report(env={"GCOV": "no-such"})
    assert vectors_of(decision_at(document, 1)) == {"F-"}
    assert "lines" not in document["files"][0]


# Outputs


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


@pytest.mark.parametrize("partition", ["balanced", "none"])
def test_what_link_time_optimisation_leaves_is_no_object(project, partition):
    write_sources(project)
    build(project, "-flto")
    project.build("main.o", "other.o", flags=["-flto", f"-flto-partition={partition}"], cwd="build")
    run_both_ways(project)
    assert measured(project.report()) == EXPECTED
