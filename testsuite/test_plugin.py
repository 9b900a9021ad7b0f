"""The plugin as a compiler option: its arguments, its diagnostics, and what it leaves as it was."""

import pytest

from harness import GCC16, decision_at, vectors_of

DOOR = """
    volatile int hit;
    int is(int x) { hit++; return x; }
    int may_open(int badge, int code, int stopped) {
      if ((is(badge) || code) && stopped >= 3) return 1;
      return 0;
    }
    int count(int n) {
      int sum = 0;
      for (int i = 0; i < n && i != 7; i++) if (!(i & 1)) sum++;
      return sum;
    }
    int main(void) { may_open(0, 0, 0); may_open(1, 0, 3); return count(3) - 2; }
"""


def compile_door(project, *flags, **options):
    project.write("door.c", DOOR)
    return project.command(project.toolchain.gcc, "-c", "door.c", *flags, **options)


def only_error(result):
    (line,) = result.stderr.splitlines()
    assert "error: mcdc: " in line
    return line


@pytest.mark.no_reporter
@pytest.mark.parametrize(
    ("flag", "words"),
    [
        ("-fplugin-arg-mcdc-leen", "unknown argument"),
        ("-fplugin-arg-mcdc-lean=1", "takes no value"),
        ("-fplugin-arg-mcdc-max-vectors=1", "takes a number from 2"),
        ("-fplugin-arg-mcdc-max-vectors=12x", "takes a number from 2"),
        ("-fplugin-arg-mcdc-functions=(", "regular expressions"),
        ("-fplugin-arg-mcdc-files", "regular expressions"),
        ("-fprofile-generate", "-fprofile-generate"),
        ("-fprofile-use", "-fprofile-use"),
    ],
)
def test_a_wrong_flag_gives_one_error(project, flag, words):
    result = compile_door(project, *project.toolchain.coverage_flags, flag, status=1)
    assert words in only_error(result)


@pytest.mark.no_reporter
@pytest.mark.parametrize("flags", [[], ["-ftest-coverage"], ["-fprofile-arcs"]])
def test_without_coverage(each_gcc, flags):
    result = compile_door(each_gcc, f"-fplugin={each_gcc.toolchain.plugin}", *flags, status=1)
    assert "--coverage" in only_error(result)


@pytest.mark.no_reporter
def test_built_for_another_compiler(project):
    project.write("door.c", DOOR)
    for running, built_for in [(project.toolchain, GCC16), (GCC16, project.toolchain)]:
        flags = built_for.coverage_flags
        result = project.command(running.gcc, "-c", "door.c", *flags, status=1)
        assert "was built for another compiler" in only_error(result)


@pytest.mark.parametrize(
    "flags",
    [
        ["-g", "-O2", "-fcompare-debug"],
        ["-ftrack-macro-expansion=0"],
        ["-fprofile-note=program-door.gcno"],
        ["-O2", "--param=ggc-min-expand=0", "--param=ggc-min-heapsize=0"],
        ["-fnon-call-exceptions", "-fexceptions", "-ftrapv", "-fprofile-update=atomic"],
        ["-xc++", "-O2", "-g", "--param=ggc-min-expand=0", "--param=ggc-min-heapsize=0"],
    ],
    ids=" ".join,
)
def test_other_options_change_no_vector(each_gcc, flags):
    each_gcc.write("door.c", DOOR)
    toolchain = each_gcc.toolchain
    each_gcc.command(toolchain.gcc, *toolchain.coverage_flags, *flags, "door.c", "-o", "program")
    each_gcc.run()
    assert vectors_of(decision_at(each_gcc.report(), 4)) == {"FF-", "T-T"}


@pytest.mark.no_reporter
def test_preprocessing_and_checking_leave_no_notes(each_gcc):
    flags = each_gcc.toolchain.coverage_flags
    assert compile_door(each_gcc, "-E", *flags).stdout == compile_door(each_gcc, "-E").stdout
    compile_door(each_gcc, "-fsyntax-only", *flags)
    each_gcc.write("broken.c", "int f(int a) { if (a && b) return 1 }")
    result = each_gcc.command(each_gcc.toolchain.gcc, "-c", "broken.c", *flags, status=1)
    assert "internal compiler error" not in result.stderr
    assert list(each_gcc.root.glob("*.gcno")) == []


def test_chosen_functions(project):
    project.measure("door.c", DOOR, flags=["-fplugin-arg-mcdc-functions=^may_;^other$"])
    report = project.report()
    assert [decision["function"] for decision in report["decisions"]] == ["may_open"]
    assert {entry["text"] for entry in report["unmeasured"]} == {"i < n && i != 7", "!(i & 1)"}


@pytest.mark.parametrize("flag", ["-fplugin-arg-mcdc-files=door", "-fprofile-exclude-files=lock"])
@pytest.mark.parametrize("name", ["door.c", "door.cc"])
def test_chosen_files(project, name, flag):
    project.write("lock.h", "static inline int locked(int a, int b) { return a && b; }\n")
    text = '#include "lock.h"\nint main(void) { return locked(0, 1) || locked(1, 0); }\n'
    project.measure(name, text, flags=[flag])
    report = project.report()
    assert [decision["file"] for decision in report["decisions"] + report["unmeasured"]] == [name]


def test_a_function_that_opts_out_is_listed(project):
    text = """
        __attribute__((no_profile_instrument_function)) int quiet(int a) { return a > 1; }
        int main(void) { return quiet(0); }
    """
    project.measure("a.c", text)
    report = project.report()
    assert report["decisions"] == []
    assert "no_profile_instrument_function" in report["unmeasured"][0]["reason"]


def test_code_that_compiles_only_when_optimised(project):
    text = """
        int main(int count, char **words) {
          const int one = 1;
          switch (count) { case one: return count >= 2 && count < 4; }
          return words[0][0] == '/' && count;
        }
    """
    project.measure("a.c", text, flags=["-O2", "-fplugin-arg-mcdc-as-optimised"])
    report = project.report()
    assert [build["as_optimised"] for build in report["builds"]] == [True]
    # The optimiser made one test of the two, and neither condition is credited for it.
    assert [entry["line"] for entry in report["unmeasured"]] == [3]
    assert [decision["line"] for decision in report["decisions"]] == [4]


def test_source_from_a_pipe_is_listed(project):
    toolchain = project.toolchain
    project.write("door.c", DOOR)
    words = [toolchain.gcc, *toolchain.coverage_flags, "-xc", "-", "-o", "program"]
    project.command("sh", "-c", 'exec "$@" < door.c', "sh", *words)
    project.run()
    report = project.report("--no-gcov")
    assert report["decisions"] == []
    assert "may_open" in {entry["function"] for entry in report["unmeasured"]}


def test_a_condition_from_a_macro_names_it(project):
    project.write("chars.h", "// Letters.\n#define IS_VOWEL(c) ((c) == 'a' || (c) == 'e')\n")
    text = '#include "chars.h"\nint main(int n, char **v) {\n  return v && IS_VOWEL(n);\n}\n'
    project.measure("a.c", text)
    decision = decision_at(project.report(), 3)
    assert decision["text"] == "v && IS_VOWEL(n)"
    assert [each["text"] for each in decision["conditions"]] == ["v", "(n) == 'a'", "(n) == 'e'"]
    assert decision["conditions"][1]["macro"] == {"name": "IS_VOWEL", "file": "chars.h", "line": 2}


def mix(state, value):
    state = (state + 1) * 0x9E3779B97F4A7C15 % 2**64
    state = (state ^ state >> 29 ^ value) * 0xBF58476D1CE4E5B9 % 2**64
    return state ^ state >> 32


def test_fingerprints_stay_as_stored_justifications_have_them(each_gcc):
    """Format version 1, written out again. A change here makes every user's entries stale."""
    state = 0
    for token in [b"n", b">", b"7", b"&&", b"arguments"]:
        state = mix(state, len(token))
        for end in range(8, len(token) + 1, 8):
            state = mix(state, int.from_bytes(token[end - 8 : end], "big"))
        state = mix(state, int.from_bytes(token[-8:], "big"))
    text = "#define MOST 7\nint main(int n, char **arguments) { return n > MOST && arguments; }"
    each_gcc.measure("a.c", text)
    assert decision_at(each_gcc.report(), 2)["fingerprint"] == f"{state:016x}"
