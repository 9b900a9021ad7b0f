"""Finding data and sources, and choosing among them."""

import os
import shutil
from urllib.parse import quote

import pytest

from harness import Project
from harness.fake_gcov import fake_gcov
from harness.two_units import (
    EXPECTED,
    FILES,
    assert_complete,
    build,
    line_hits,
    measured,
    run_both_ways,
    write_sources,
)


@pytest.mark.parametrize(
    ("cwd", "where"),
    [
        (".", []),
        ("build", []),
        (".", ["build", "build/main.gcno", "./build/../build/other.gcda"]),
        ("src", ["../build", "-r", ".."]),
    ],
)
def test_sources_are_found_from_anywhere(two_units, cwd, where):
    assert_complete(two_units.report(*where, cwd=cwd))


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
def test_filters(two_units, options, files):
    assert [each["file"] for each in two_units.report(*options)["files"]] == files


def test_filters_may_be_absolute_or_start_from_here(two_units):
    for pattern in (two_units / "src/main", r"\.\./src/main"):
        assert len(two_units.report("-f", pattern, cwd="build")["files"]) == 1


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
def test_mistaken_arguments(two_units, arguments, status, message):
    result = two_units.mcdc("report", *arguments, status=status)
    assert message in result.stderr
    assert not result.stdout


def test_a_line_reads_only_the_objects_that_hold_its_file(copy):
    (copy / "build/main.gcda").write_bytes(b"")
    gcov = fake_gcov(copy, 'echo "$@" >>log; exec $real "$@"')
    document = copy.report("src/other.c:3:7:", "--gcov", gcov)
    assert measured(document) == {("src/other.c", "x > 5"): {"F"}}
    assert "other.gcno" in (copy / "log").read_text()
    assert "main" not in (copy / "log").read_text().replace(str(copy.root), "")


@pytest.mark.parametrize("partition", ["balanced", "none"])
def test_what_link_time_optimisation_leaves_is_no_object(project, partition):
    write_sources(project)
    build(project, "-flto")
    project.build("main.o", "other.o", flags=["-flto", f"-flto-partition={partition}"], cwd="build")
    run_both_ways(project)
    assert measured(project.report()) == EXPECTED


def test_objects_of_one_name_and_stamp_each_get_their_own_data(project):
    names = ("a", "ab", "b", "x/a")
    for limit, name in enumerate(names):
        project.write(f"{name}/main.c", f"int main(int n, char **v) {{ return n > {limit}; }}")
        project.build("main.c", flags=["-frandom-seed=1"], cwd=name)
        elsewhere = {"GCOV_PREFIX": project / "data", "GCOV_PREFIX_STRIP": "2"}
        project.run("x", program=f"{name}/program", env=elsewhere, status=int(limit < 2))
    assert measured(project.report()) == {
        (f"{name}/main.c", f"n > {limit}"): {"T" if limit < 2 else "F"}
        for limit, name in enumerate(names)
    }
