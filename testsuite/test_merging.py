"""Uniting builds and saved reports, and the JSON that carries them."""

import itertools
import json
import shutil

import pytest

from harness import Project, decision_at, vectors_of
from harness.schema import validate

SOURCE = """
    #include <cstdlib>
    #define BOTH(x, y) ((x) && (y))
    volatile int hit;
    template <class T> bool inside(T x, T top) { return x >= 0 && x < top; }
    template <bool K> bool pick(bool a, bool b) { return (K && a) || (!K && b); }
    template <class T> bool rare(T a, T b) { return a || b; }
    int main(int argc, char **argv) {
      const int n = std::atoi(argv[argc - 1]);
      if (BOTH(n & 1, n & 2) || n > 100) hit = 1;
      hit = inside(n, 2) + inside(n - 2.0, 9.0);
      hit = pick<true>(n, false) + pick<false>(false, n);
    #ifdef RARE
      hit = rare(n, n);
    #endif
      if ((n > 7) & (n < 9)) hit = 2;
    }
"""


def shard(parent, name, *arguments, source=SOURCE, flags=()):
    """A checkout of its own, built, run and saved as ../NAME.json."""
    checkout = Project(parent / name / "project", parent.toolchain)
    checkout.write("src/a.cc", source)
    (checkout / "build").mkdir()
    checkout.build(checkout / "src/a.cc", flags=flags, cwd="build")
    for argument in arguments:
        checkout.run(argument, program="build/program")
    checkout.mcdc("report", "--json", parent / f"{name}.json")
    return checkout


@pytest.fixture(scope="module")
def shards(module_project):
    for name, argument in (("one", "0"), ("two", "1"), ("three", "3")):
        shard(module_project, name, argument)
    shard(module_project, "all", "0", "1", "3")
    return module_project


def saved(project, *arguments, **options):
    return project.mcdc("report", *arguments, "--json", "-", **options).stdout


def test_saved_reports_unite_as_one_run_would_in_any_order(shards):
    expected = (shards / "all.json").read_text()
    assert vectors_of(decision_at(json.loads(expected), 9)) == {"F-F", "TFF", "TT-"}
    for order in itertools.permutations(["one.json", "two.json", "three.json"]):
        assert saved(shards, *order) == expected
    shards.mcdc("report", "one.json", "three.json", "--json", "part.json")
    assert saved(shards, "two.json", "part.json") == expected


def test_builds_of_other_checkouts_unite(shards):
    expected = (shards / "all.json").read_text()
    others = ["../../one/project/build", "../../three/project/build"]
    assert saved(shards, "build", *others, cwd="two/project") == expected
    assert saved(shards, *others, "../../two.json", "-r", ".", cwd="all/project") == expected


def test_equal_files_of_one_project_stay_apart(project):
    for folder, argument in (("left", []), ("right", ["x"])):
        project.write(f"{folder}/same.c", "int same(int n) { return n > 1; }")
        main = "int same(int); int main(int n, char **v) { same(n); }"
        project.write(f"{folder}/{folder}.c", main)
        project.build("same.c", f"{folder}.c", cwd=folder)
        project.run(*argument, program=f"{folder}/program")
    document = project.report("left", "right")
    assert vectors_of(decision_at(document, 1, "left/same.c")) == {"F"}
    assert vectors_of(decision_at(document, 1, "right/same.c")) == {"T"}


def test_a_saved_report_stands_in_for_a_deleted_build(project):
    checkout = shard(project, "only", "1")
    commands = [["report"], ["report", "--lcov=-"], ["report", "--cobertura=-"], ["explain"]]
    options = {"env": {"SOURCE_DATE_EPOCH": "1"}}
    before = [checkout.mcdc(*command, **options).stdout for command in commands]
    shutil.rmtree(checkout / "build")
    after = [checkout.mcdc(*command, "../../only.json", **options).stdout for command in commands]
    assert after == before
    assert saved(checkout, project / "only.json", cwd="src") == (project / "only.json").read_text()
    assert len(checkout.report("../../only.json", "src/a.cc:9")["decisions"]) == 1


def test_versions_of_a_decision_never_mix(shards):
    shard(shards, "edited", "3", source=SOURCE.replace("n > 100", "n > 200"))
    result = shards.mcdc("report", "one.json", "edited.json", "--json", "mixed.json")
    assert "2 versions of src/a.cc" in result.stderr
    document = json.loads((shards / "mixed.json").read_text())
    validate(document)
    on_line = [each for each in document["decisions"] if each["line"] == 9]
    assert {each["conditions"][2]["text"]: vectors_of(each) for each in on_line} == {
        "n > 100": {"F-F"},
        "n > 200": {"TT-"},
    }
    assert vectors_of(decision_at(document, 4)) == {"F-", "TF", "TT"}
    assert saved(shards, "mixed.json", "two.json") == saved(
        shards, "two.json", "edited.json", "one.json"
    )


def test_line_endings_make_no_other_version(shards):
    text = (shards / "one/project/src/a.cc").read_bytes()
    shard(shards, "windows", "1", "3", source=text.replace(b"\n", b"\r\n"))
    merged = saved(shards, "../../windows.json", "build", cwd="one/project")
    assert merged == (shards / "all.json").read_text()


def test_code_compiled_in_any_shard_is_measured(shards):
    def unmeasured_lines(document):
        return {each["line"] for each in document["unmeasured"]}

    assert unmeasured_lines(shards.report("one.json")) == {6, 15}
    shard(shards, "rare", "1", flags=["-DRARE"])
    document = shards.report("one.json", "rare.json")
    assert unmeasured_lines(document) == {15}
    assert vectors_of(decision_at(document, 6)) == {"T-"}


def test_instances_unite_unless_asked_apart(shards):
    document = shards.report("one.json")
    assert vectors_of(decision_at(document, 4)) == {"F-", "TT"}
    picks = [each for each in document["decisions"] if each["line"] == 5]
    assert [[each["text"] for each in pick["conditions"]] for pick in picks] == [["a"], ["b"]]

    shards.mcdc("report", "one.json", "--instances", "--json", "apart.json")
    apart = json.loads((shards / "apart.json").read_text())
    validate(apart)
    insides = [each for each in apart["decisions"] if each["line"] == 4]
    assert {"double" in each["function"]: vectors_of(each) for each in insides} == {
        True: {"F-"},
        False: {"TT"},
    }
    assert {each["gcov"] for each in insides} == {"agrees"}
    assert shards.report("apart.json") == document


def test_vectors_keep_the_names_of_their_tests(project):
    checkout = shard(project, "named", "0")
    for name, argument in (("odd", "1"), ("also odd ✓", "5"), ("both", "3")):
        checkout.mcdc("run", name, "--", *project.toolchain.enter, "build/program", argument)
    document = checkout.report()
    validate(document)
    assert {each["values"]: each.get("tests") for each in decision_at(document, 9)["vectors"]} == {
        "F-F": None,
        "TFF": ["also odd ✓", "odd"],
        "TT-": ["both"],
    }
    assert {each["line"]: each["hits"] for each in document["files"][0]["lines"]}[8] == 4
    project.write("saved.json", json.dumps(document))
    assert project.report("saved.json") == document


def test_every_command_follows_the_schema(project):
    source = SOURCE.replace("hit = 2;", "hit = 2; // GCOVR_EXCL_LINE")
    checkout = shard(project, "any", "1", source=source)
    validate(checkout.report("--baseline", "../../any.json"))
    validate(checkout.explain())
    validate(checkout.json("vectors", "x > 1 && (x > 2 || y)", "--criterion", "mcc"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format_version":1', '"format_version":2', "format version 2"),
        ('"format_version":1', '"gcovr/format_version":1', "is not a report of gcov-mcdc"),
        ('"values":"F-F"', '"values":"FFF"', "`FFF`, which does not fit"),
        ('"F-F","result":false', '"F-F","result":true', "does not fit"),
        ('"diagram":[[-1,1]', '"diagram":[[-1,0]', "`diagram` is not"),
        ('"file":"src/a.cc"', '"file":"../a.cc"', "not a path under the root"),
        ('"builds"', '"', "cut short or is not JSON"),
    ],
)
def test_a_spoilt_report_is_refused(shards, project, old, new, message):
    text = (shards / "one.json").read_text()
    assert old in text
    project.write("spoilt.json", text.replace(old, new))
    result = project.mcdc("report", "spoilt.json", status=64)
    assert "spoilt.json" in result.stderr
    assert message in result.stderr
