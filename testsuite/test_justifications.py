"""Justifications and exclusion markers, from writing them to changing the code under them."""

import re
import shutil

import pytest

from harness import tally
from harness.door import CALLS, DOOR, MARKUP, fingerprint, measure_door, toml_entry
from harness.oracle import CRITERIA
from harness.schema import validate

TOML = "mcdc-justifications.toml"
A_TRUE = "condition = 1\nvalue = true"
IF_MAY_OPEN = "  if ((a || b) && c)"


def states(project, *arguments):
    return [entry["state"] for entry in project.report(*arguments)["justifications"]]


def test_printed_entries_work_once_they_have_a_reason(door):
    printed = door.mcdc("explain", "--justify", "src/door.c:7").stdout
    entries = "\n".join(re.findall(r'\[\[justification\]\].*?reason = ""', printed, re.S))
    door.write("given.toml", entries)
    refused = door.mcdc("report", "--justifications", "given.toml", status=64)
    assert "given.toml:1: this justification gives no reason" in refused.stderr
    door.write("given.toml", entries.replace('reason = ""', 'reason = "Checked by the caller."'))
    assert tally(door.report("--justifications", "given.toml")) == (7, 2, 3)


# The justified units under decision, condition, masking, unique-cause and mcc.
@pytest.mark.parametrize(
    ("function", "line", "subject", "justified"),
    [
        ("may_open", 2, A_TRUE, [0, 0, 1, 1, 1]),  # T-T shows it
        ("in_range", 7, "condition = 1\nvalue = false", [0, 1, 1, 1, 1]),  # TF is false as well
        ("in_range", 7, "condition = 2", [0, 1, 1, 1, 1]),
        ("in_range", 7, "", [1, 2, 2, 2, 2]),
        ("unused", 10, "condition = 1\nvalue = true", [1, 1, 1, 1, 1]),
        ("may_open", 2, "condition = 3\nvalue = true", [0, 0, 0, 0, 0]),  # it is covered
    ],
)
def test_an_entry_justifies_only_what_depends_on_it(door, function, line, subject, justified):
    door.write("given.toml", toml_entry(door, function, line, subject))
    report = door.report("--justifications", "given.toml")
    assert [tally(report, criterion)[1] for criterion in CRITERIA] == justified
    assert tally(report)[0] == 7


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("condition =", "conditon =", ":7: a justification has no key `conditon`"),
        ("condition = 1", "condition = 0", "counted from 1"),
        ("condition = 1", 'condition = "a"', ":7: `condition` must be a whole number"),
        ("condition = 1", "", "`value` needs a `condition`"),
        ("value = true", 'value = "true"', ":8: `value` must be true or false"),
        ("defensive", "because", "the kind `because`"),
        ('kind = "defensive"', "", ":1: this justification has no `kind`"),
        ('fingerprint = "', 'fingerprint = "x', "is not 8 hexadecimal digits"),
        ("[[justification]]", "[justification]", "starts with [[justification]]"),
        ("[[justification]]", "format_version = 2\n[[justification]]", "format_version = 1"),
        ('"may_open"', '"may_open', ":3: not TOML"),
    ],
)
def test_a_malformed_entry_is_refused_by_line(door, old, new, message):
    door.write("bad.toml", toml_entry(door, "may_open", 2, A_TRUE).replace(old, new))
    stderr = door.mcdc("report", "--justifications", "bad.toml", status=64).stderr
    assert "bad.toml:" in stderr and message in stderr


@pytest.mark.parametrize(
    ("form", "part", "message"),
    [
        ("{}a = 1", "a.", "more parts than the limit of 64"),
        ("[{}a]", "'a' . ", "more parts than the limit of 64"),
        ("a = {{{}a = 1}}", r'"\"".', "more parts than the limit of 64"),
        ("a = {}", "[", "depth of 256"),
    ],
)
def test_deep_nesting_is_refused(door, form, part, message):
    door.write("bad.toml", "# deep\n" + form.format(part * 200_000))
    stderr = door.mcdc("report", "--justifications", "bad.toml", status=64).stderr
    assert "bad.toml:2:" in stderr and message in stderr


def test_a_file_saved_on_windows_reads_the_same(door):
    text = toml_entry(door, "may_open", 2, A_TRUE).replace("Reviewed", "Geprüft")
    for content in (text.replace("\n", "\r\n").encode("utf-8-sig"), text.encode("latin-1")):
        door.write("given.toml", content)
        report = door.report("--justifications", "given.toml")
        assert tally(report) == (7, 1, 4)
        assert report["justifications"][0]["reason"] == f"Geprüft. {MARKUP}"


def test_entries_about_other_files_are_stale_only_if_those_are_gone(door):
    entry = toml_entry(door, "unused", 10)
    door.write("given.toml", entry + entry.replace("door.c", "gone.c"))
    assert states(door, "--justifications", "given.toml", "-e", "src/") == ["stale"]


@pytest.mark.parametrize("in_comment", [False, True], ids=["toml", "comment"])
def test_an_entry_follows_its_decision_until_that_changes(project, in_comment):
    source = "#define C c\n" + DOOR.replace("&& c", "&& C")
    measure_door(project, source)
    if in_comment:
        header = f"MCDC_JUSTIFY({fingerprint(project, 3)}, condition 1,\n  // true)"
        source = source.replace("  if ((a", f"  // {header} defensive: one\n  // two\n  if ((a")
    else:
        project.write(TOML, toml_entry(project, "may_open", 3, A_TRUE))

    reformatted = source.replace("if ((a || b) && C)", "if (\n\t( a||b ) /* c */\n && C )")
    measure_door(project, ("\n\n" + reformatted).replace("\n", "\r\n"))
    report = project.report()
    assert tally(report) == (7, 1, 4)
    assert not in_comment or report["justifications"][0]["reason"] == "one two"

    measure_door(project, source, CALLS + "may_open(1, 0, 1);")
    assert (tally(project.report()), states(project)) == ((8, 0, 4), ["covered"])
    assert "tests cover it after all" in project.mcdc("report").stderr

    measure_door(project, source.replace("define C c", "define C (c > 0)"))
    assert (tally(project.report()), states(project)) == ((7, 0, 5), ["stale"])
    assert "stale" in project.mcdc("report", "--fail-under", "60", status=8).stderr


def test_like_decisions_are_told_apart(project):
    twice = DOOR.replace("  if (p)\n", "  if (p) p = 0;\n  if (p)\n")
    measure_door(project, twice)
    project.write(TOML, toml_entry(project, "unused", 11, 'occurrence = "2 of 2"'))
    assert [entry["line"] for entry in project.report()["justifications"]] == [11]
    assert tally(project.report()) == (7, 2, 5)

    # The comment's own decision has changed. It must not pass to the like one below.
    comment = f"  /* MCDC_JUSTIFY({fingerprint(project, 10)}) deactivated: off */\n"
    measure_door(project, twice.replace("  if (p) p = 0;", comment + "  if (p > 1) p = 0;"))
    assert states(project) == ["stale", "stale"]


def test_comments_stand_above_inside_or_after_a_statement(project):
    measure_door(project)

    def comment(line):
        return f"MCDC_JUSTIFY({fingerprint(project, line)}) by-analysis: see the proof"

    source = (
        DOOR.replace(IF_MAY_OPEN, f"{IF_MAY_OPEN}  // {comment(2)}")
        .replace("x >= 2 &&", f"x >= 2 && /* {comment(7)} */")
        .replace("  if (p)", f"  /*\n   * {comment(10)}\n   *\n   * Prose.\n   */\n  if (p)")
    )
    source += 'const char *text = "// MCDC_JUSTIFY(nonsense";  // MCDC_JUSTIFY in prose\n'
    measure_door(project, source)
    report = project.report()
    assert tally(report) == (7, 5, 0)
    assert {entry["reason"] for entry in report["justifications"]} == {"see the proof"}

    project.write("src/door.c", "// new\n" + source)
    assert "edited since the build" in project.mcdc("report").stderr
    assert tally(project.report()) == (7, 0, 5)

    measure_door(project, source.replace("by-analysis: see the proof */", "by-analysis: */"))
    assert "src/door.c:7: this justification gives no" in project.mcdc("report", status=64).stderr


@pytest.mark.parametrize(
    "typed", [str.title, str.upper, lambda text: text.replace(" ", "\N{NO-BREAK SPACE}")]
)
def test_a_comment_as_people_type_it(door, project, typed):
    entry = typed(f" ({fingerprint(door, 2)}, condition 1, true) by analysis: a proof")
    measure_door(project, DOOR.replace(IF_MAY_OPEN, f"{IF_MAY_OPEN}  // MCDC_JUSTIFY{entry}"))
    report = project.report()
    assert tally(report) == (7, 1, 4)
    assert report["justifications"][0]["kind"] == "by-analysis"


def test_the_unmeasured_part_can_be_justified_alone(project):
    measure_door(project, "#define ON 0\n" + DOOR.replace("(a || b) && c", "(a && ON) || b"))
    # `b` took both values, and the two outcomes of `a` are unmeasured.
    assert tally(project.report()) == (4, 0, 6)
    project.write(TOML, toml_entry(project, "may_open", 3, "unmeasured = true"))
    assert tally(project.report()) == (4, 2, 4)


MARKED = """
    int f(int a) {
      if (a == 1) a++;  // GCOVR_EXCL_LINE
      if (a == 2) a++;  /* LCOV_EXCL_START */
      if (a == 3) a++;
      if (a == 4) a++;  // LCOV_EXCL_STOP
      if (a == 5 ||
          a == 6) a++;  // GCOV_EXCL_BR_LINE
      // LCOV_EXCL_BR_START
      if (a == 7) a++;
      // LCOV_EXCL_BR_STOP
      if (a == 8) a += sizeof "// LCOV_EXCL_LINE";
      return a;
    }
    int g(int a) {  // GCOVR_EXCL_FUNCTION
      if (a == '}') { a++; }
      return a > 9;
    }
    // GCOVR_EXCL_START
    int main(void) { return f(0) != 0; }
    """


def test_markers_exclude_and_what_they_exclude_is_listed(project):
    project.measure("a.c", MARKED)
    report = project.report()
    assert [decision["line"] for decision in report["decisions"]] == [5, 11, 19]
    assert [(entry["line"], entry["marker"]) for entry in report["excluded"]] == [
        (2, "GCOVR_EXCL_LINE"),
        (3, "LCOV_EXCL_START"),
        (4, "LCOV_EXCL_START"),
        (6, "GCOV_EXCL_BR_LINE"),
        (9, "LCOV_EXCL_BR_START"),
        (15, "GCOVR_EXCL_FUNCTION"),
        (16, "GCOVR_EXCL_FUNCTION"),
    ]
    lcov = project.mcdc("report", "--lcov", "-")
    assert "a.c:18: GCOVR_EXCL_START has no STOP marker" in lcov.stderr
    counted = [int(line) for line in re.findall(r"^DA:(\d+)", lcov.stdout, re.M)]
    assert counted == [1, 5, 6, 7, 9, 11, 12, 19]
    assert not re.search(r"^(BRDA:[79],|FN:14)", lcov.stdout, re.M)
    assert "7 decisions excluded" in project.mcdc("report").stdout
    assert len(project.report("--no-markers")["decisions"]) == 10


def test_literals_hide_no_marker_and_make_none(project):
    project.measure(
        "a.cc",
        r"""
        #define CR "\r"
        int main(int n, char **) {
          const char *raw = R"x( )" // LCOV_EXCL_LINE )x"; n += n > 1;
          n += n > 1'000; const char quote = '"';  // LCOV_EXCL_LINE
          const char *named = CR"("; n += n > 2;  // LCOV_EXCL_LINE
          return raw == named + quote;  /* ")" */
        }
        """,
    )
    assert [entry["line"] for entry in project.report()["excluded"]] == [4, 5]


def test_a_saved_report_keeps_its_review_without_the_sources(project):
    measure_door(project)
    project.write(TOML, toml_entry(project, "may_open", 2, A_TRUE))
    comment = f"// MCDC_JUSTIFY({fingerprint(project, 7)}) impossible: never"
    source = DOOR.replace("x < 4;", f"x < 4; {comment}").replace("(p)", "(p) // LCOV_EXCL_LINE")
    measure_door(project, source)
    project.mcdc("report", "--json", "saved.json")
    before = project.report()
    assert tally(before) == (7, 3, 0)
    validate(before)

    shutil.rmtree(project / "src")
    (project / TOML).unlink()
    assert project.report("saved.json", "saved.json")["justifications"] == before["justifications"]
    assert project.report("saved.json") == before
    project.write(TOML, "format_version = 1\n")
    assert tally(project.report("saved.json")) == (7, 2, 1)
