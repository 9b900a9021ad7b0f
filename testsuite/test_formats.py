"""The table and each exported format, checked by its schema or by a program that reads it."""

import html
import json
import re
import shutil
from xml.etree import ElementTree

import jsonschema
import pytest

from devtools.corpora import fetch_source
from devtools.peers import genhtml
from harness import DEFAULT, LEAN, Project, tally
from harness.door import DOOR, MARKUP, measure_door, toml_entry

FORMATS = ["json", "cobertura", "jenkins", "lcov", "sarif", "markdown"]
ALL_OUTPUTS = [word for name in [*FORMATS, "html"] for word in (f"--{name}", f"out/{name}")]


def export(project, name, *arguments):
    return project.mcdc("report", f"--{name}", "-", *arguments).stdout


def valid_cobertura(project, *arguments):
    text = export(project, "cobertura", *arguments)
    dtd = next(fetch_source("cobertura").rglob("coverage-04.dtd"))
    project.command("xmllint", "--noout", "--nonet", "--dtdvalid", dtd, "-", stdin=text)
    return ElementTree.fromstring(text)


def valid_sarif(project, *arguments):
    document = json.loads(export(project, "sarif", *arguments))
    schema = next(fetch_source("python-sarif-python-om").glob("sarif-2.1.0*.json"))
    jsonschema.validate(document, json.loads(schema.read_text("utf-8-sig")))
    return document["runs"][0]


def genhtml_summary(project, *arguments):
    project.mcdc("report", "--lcov", "out.info", *arguments)
    options = ["--branch-coverage", "--mcdc-coverage", "--output-directory", "genhtml"]
    result = project.command(genhtml(), *options, "out.info")
    assert "WARNING" not in result.stderr
    found = re.findall(r"\((\d+) of (\d+) (\S+)\)", result.stdout)
    return {unit: (int(hit), int(total)) for hit, total, unit in found}


def rendered_markdown(project, *arguments):
    text = export(project, "markdown", *arguments)
    return project.command("cmark-gfm", "--unsafe", "--extension", "table", stdin=text).stdout


def fractions(root, attribute):
    """By line of door.c."""
    lines = root.findall(".//class[@filename='src/door.c']/lines/line")
    return {
        int(line.get("number")): line.get(attribute) for line in lines if attribute in line.attrib
    }


@pytest.fixture(scope="module")
def door(door):
    """7 outcomes are covered, the 2 of `unused` are justified, and 3 are open."""
    door.write("mcdc-justifications.toml", toml_entry(door, "unused", 10))
    return door


def test_table_gives_each_file_and_names_the_criterion(door):
    text = door.mcdc("report").stdout
    rows = [line.split() for line in text.splitlines()]
    assert ["src/door.c", "60.0%", "12", "7", "2", "3", "75.0%"] in rows
    assert "masking MC/DC: 7 of 12 outcomes covered (58.3%), 2 justified, 3 open" in text
    assert "\x1b" not in text
    assert "\x1b[31m" in door.mcdc("report", "--color").stdout


def test_cobertura_has_gcovs_counts_and_mcdc_outcomes(door):
    root = valid_cobertura(door)
    assert fractions(root, "condition-coverage") == {2: "83% (5/6)", 7: "50% (2/4)", 10: "0% (0/2)"}
    hits = {1: 3, 2: 3, 3: 1, 4: 2, 6: 1, 7: 1, 9: 0, 10: 0, 11: 0, 12: 0}
    assert fractions(root, "hits") == {line: str(count) for line, count in hits.items()}
    assert (root.get("branches-covered"), root.get("branches-valid")) == ("7", "12")
    assert (root.get("lines-covered"), root.get("lines-valid")) == ("7", "11")
    rates = {method.get("name"): float(method.get("line-rate")) for method in root.iter("method")}
    assert rates == {"may_open": 1, "in_range": 1, "unused": 0, "main": 1}
    assert [one.get("coverage") for one in root.findall(".//class/lines//condition")] == [
        "100% (2/2)"
    ]


def test_jenkins_has_branches_beside_mcdc(door):
    root = ElementTree.fromstring(export(door, "jenkins"))
    assert fractions(root, "mcdcpair-coverage") == {2: "83% (5/6)", 7: "50% (2/4)", 10: "0% (0/2)"}
    assert fractions(root, "condition-coverage")[2] == "100% (6/6)"
    for line in root.findall(".//line[@mcdcpair-coverage]"):
        assert line.get("branch") == "true" and "condition-coverage" in line.attrib


@pytest.mark.parametrize(
    ("criterion", "covered", "total", "lcov"),
    [
        ("decision", 3, 6, (3, 6)),
        ("condition", 8, 12, (8, 12)),
        ("masking", 7, 12, (7, 12)),
        ("unique-cause", 1, 6, (2, 12)),
        ("mcc", 4, 10, (7, 12)),
    ],
)
def test_every_format_has_the_same_totals(door, criterion, covered, total, lcov):
    door.mcdc("report", "--criterion", criterion, *ALL_OUTPUTS)
    text = {name: (door / "out" / name).read_text() for name in FORMATS}
    justified = 1 if criterion == "unique-cause" else 2
    expected = (covered, justified, total - covered - justified)
    assert tally(json.loads(text["json"]), criterion) == expected
    properties = json.loads(text["sarif"])["runs"][0]["properties"]
    assert (properties["covered"], properties["justified"], properties["open"]) == expected
    for name, attribute in (("cobertura", "condition-coverage"), ("jenkins", "mcdcpair-coverage")):
        lines = fractions(ElementTree.fromstring(text[name]), attribute).values()
        pairs = [re.search(r"(\d+)/(\d+)", line).groups() for line in lines]
        assert [sum(map(int, column)) for column in zip(*pairs, strict=True)] == [covered, total]
    taken = re.findall(r"^MCDC:\d+,\d+,[tf],(\d)", text["lcov"], re.M)
    assert (taken.count("1"), len(taken)) == lcov
    words = (
        rf"{covered} of {total} [\w -]+ covered \(.*\), {justified} justified, {expected[2]} open"
    )
    for page in (text["markdown"], text["cobertura"], (door / "out/html/index.html").read_text()):
        assert re.search(words, page)


def test_genhtml_accepts_lcov(door):
    summary = genhtml_summary(door)
    assert summary["MC/DCs"] == (7, 12)
    assert summary["lines"] == (7, 11)
    assert summary["functions"] == (3, 4)


def test_sarif_explains_each_gap_at_its_condition(door):
    results = valid_sarif(door)["results"]
    regions = [result["locations"][0]["physicalLocation"]["region"] for result in results]
    lines = DOOR.splitlines()
    assert [
        (lines[at["startLine"] - 1][at["startColumn"] - 1 : at["endColumn"] - 1], len(suppressed))
        for at, suppressed in zip(regions, [one["suppressions"] for one in results], strict=True)
    ] == [("a", 0), ("x >= 2", 0), ("x < 4", 0), ("p", 1), ("p", 1)]
    assert "masked" in results[0]["message"]["text"]
    assert "add a test where `a` is true and `c` is true" in results[0]["message"]["text"]
    assert MARKUP in results[3]["suppressions"][0]["justification"]
    assert len({result["partialFingerprints"]["decision/v1"] for result in results}) == 5


def test_output_is_the_same_each_time_and_from_a_saved_report(door, tmp_path):
    def outputs(*arguments):
        shutil.rmtree(door / "out", ignore_errors=True)
        door.mcdc("report", *arguments, *ALL_OUTPUTS, env={"SOURCE_DATE_EPOCH": "86400"})
        return {path: path.read_bytes() for path in (door / "out").rglob("*") if path.is_file()}

    first = outputs("-j1")
    assert b'timestamp="86400"' in first[door / "out/cobertura"]
    assert b"1970-01-02" in first[door / "out/html/index.html"]
    assert outputs("-j2") == first
    saved = shutil.copy(door / "out/json", tmp_path / "saved.json")
    assert outputs(saved) == first


def test_no_output_appears_unless_all_can(door):
    result = door.mcdc("report", "--lcov", "new.info", "--cobertura", "main.c/x.xml", status=128)
    assert "main.c/x.xml" in result.stderr
    assert not (door / "new.info").exists()


@pytest.mark.parametrize(
    "arguments",
    [["--json", "-", "--lcov", "-"], ["--json", "x", "--lcov", "./x"], ["--html", "-"]],
    ids=" ".join,
)
def test_outputs_that_clash_are_refused(door, arguments):
    assert door.mcdc("report", *arguments, status=1).stdout == ""


def test_users_text_stays_text(tmp_path):
    project = Project(tmp_path / "a <b> & é", DEFAULT)
    name = "x--<i>|é *y*.c"
    condition = f'__builtin_strcmp(v[0], "{MARKUP}") == 0'
    project.measure(name, f"int main(int n, char **v) {{ return n > 1 && {condition}; }}\n")

    root = valid_cobertura(project)
    assert root.find(".//class").get("filename") == name
    assert root.findtext(".//source") == str(project.root)
    assert f",{condition}\n" in export(project, "lcov")

    result = valid_sarif(project)["results"][-1]
    assert condition.replace("](", "] (") in result["message"]["text"].format()
    location = result["locations"][0]["physicalLocation"]["artifactLocation"]
    assert location["uri"] == "x--%3Ci%3E%7C%C3%A9%20%2Ay%2A.c"

    printed = project.mcdc("explain", "--justify", name).stdout
    entry = re.search(r'\[\[justification\]\].*?reason = ""', printed, re.S).group()
    project.write("mcdc-justifications.toml", entry.replace('reason = ""', f"reason = '{MARKUP}'"))
    page = rendered_markdown(project)
    tags = {"h2", "h3", "p", "ul", "li", "code", "strong"}
    tags |= {"table", "thead", "tbody", "tr", "th", "td"}
    assert set(re.findall(r"</?([!\w]+)", page)) <= tags
    assert all(text in html.unescape(page) for text in (name, condition, f": {MARKUP}"))


def test_decisions_of_one_size_on_a_line_stay_apart_in_lcov(project):
    project.measure("a.c", "int main(int n, char **v) { return (n > 1 ? 4 : 0) + (v ? 0 : 2); }\n")
    assert genhtml_summary(project)["MC/DCs"] == (2, 4)


def test_genhtml_accepts_counts_that_gcov_leaves_at_odds(project):
    project.measure(
        "a.cc",
        """
        #include <cstdlib>
        int leave() { std::exit(0); }
        int main(int n, char **) {
          auto uncalled = [n] { return n; };
          if (leave()) return uncalled();
        }
        """,
    )
    assert genhtml_summary(project)["MC/DCs"] == (0, 2)


def test_jenkins_gets_no_repeated_method_or_line(project):
    project.measure(
        "a.cc",
        """
        struct Base { virtual ~Base() {} };
        template <class T> T larger(T a, T b) { return a > b ? a : b; }
        template long larger(long, long);
        int main() { delete new Base; return larger(0, -1); }
        """,
    )
    root = ElementTree.fromstring(export(project, "jenkins"))
    methods = [(method.get("name"), method.get("signature")) for method in root.iter("method")]
    assert len(methods) == len(set(methods)) >= 5
    numbers = [line.get("number") for line in root.findall(".//class/lines/line")]
    assert len(numbers) == len(set(numbers))
    rates = {method.get("name"): float(method.get("line-rate")) for method in root.iter("method")}
    assert (rates["int larger<int>(int, int)"], rates["long larger<long>(long, long)"]) == (1, 0)


def test_unmeasured_decisions_count_in_every_format(project):
    project.measure("a.c", "int main(int n, char **v) {\n  return (n > 1) & (v == 0);\n}\n")
    # Each comparison was false, and the two operands of & are unmeasured.
    assert tally(project.report()) == (2, 0, 6)
    assert valid_cobertura(project).get("branches-valid") == "8"
    assert genhtml_summary(project)["MC/DCs"] == (2, 8)
    assert "unmeasured" in {result["ruleId"] for result in valid_sarif(project)["results"]}
    assert "Unmeasured (1)" in rendered_markdown(project)


def said_in_every_format(project, words):
    table = project.mcdc("report", *ALL_OUTPUTS).stdout
    paths = [*(project / "out" / name for name in FORMATS[1:]), project / "out/html/index.html"]
    return all(words in text for text in (table, *(path.read_text() for path in paths)))


def test_lean_counts_are_absent_not_zero(project):
    measure_door(project, flags=[LEAN])
    assert said_in_every_format(project, "counts are absent (lean mode)")
    root = valid_cobertura(project)
    assert root.get("line-rate") == "NaN"
    assert fractions(root, "hits") == {2: "1", 7: "1", 10: "0"}
    assert genhtml_summary(project)["MC/DCs"] == (7, 12)


def test_units_measured_as_optimised_are_marked(project):
    measure_door(project, flags=["-O2", "-fplugin-arg-mcdc-as-optimised"])
    assert said_in_every_format(project, "measured as optimised")
    assert "src/door.c (optimised)" in project.mcdc("report").stdout
