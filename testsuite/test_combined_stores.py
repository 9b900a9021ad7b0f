"""At -O2 one store records several decisions. No vector may be lost or made up by that."""

import re

import pytest

from harness import LEAN, vectors_of
from harness.random_control_flow import RandomControlFlow

RUNS = 6

# The arguments are x, and the ticks at which to clear the vectors and to exit.
DRIVER = """
    #include <gcov.h>
    #include <stdio.h>
    #include <stdlib.h>
    unsigned run(unsigned x);
    static int ticks, reset_at, exit_at;
    void tick(void) {
      if (++ticks == reset_at) __gcov_reset();
      if (ticks == exit_at) exit(0);
    }
    int main(int count, char** words) {
      reset_at = atoi(words[2]), exit_at = atoi(words[3]);
      printf("%u", run(atoi(words[1])));
    }
    """

CHECKS = """
    int checks(const int* p) {
      if (p[0] < 0) return 1;
      if (p[1] < 0) return 2;
      if (p[2] < 0) return p[3];
      return 0;
    }
    """


def vectors_by_line(project):
    decisions = project.report("--no-gcov")["decisions"]
    return {each["line"]: vectors_of(each) for each in decisions if each["vectors"]}


@pytest.mark.parametrize(
    "flags", [["-O2", LEAN], pytest.param(["-O3", "-g"], marks=pytest.mark.matrix)], ids=" ".join
)
def test_random_control_flow_has_the_interpreters_vectors(each_gcc, flags, random):
    program = RandomControlFlow(random, 40)
    each_gcc.write("flow.c", program.source)
    each_gcc.write("driver.c", DRIVER)
    each_gcc.build("driver.c", flags=["-c"], output="driver.o", plugin=False)
    each_gcc.build("flow.c", flags=[*flags, "driver.o"])
    for number in range(RUNS):
        x = random.randrange(10**9)
        whole = program.interpret(x)
        ticks = sorted(random.choices(range(1, whole.ticks + 1), k=2)) if number else [0, 0]
        each_gcc.forget_runs()
        printed = each_gcc.run(*map(str, [x, *ticks])).stdout
        assert printed == ("" if number else str(whole.x))
        assert vectors_by_line(each_gcc) == program.interpret(x, *ticks).vectors, (x, ticks)


@pytest.mark.no_reporter
@pytest.mark.parametrize(("level", "stores"), [("-O1", 6), ("-O2", 4)])
def test_a_row_of_tests_has_one_store_for_each_way_out(each_gcc, level, stores):
    each_gcc.write("a.c", CHECKS)
    each_gcc.build("a.c", flags=[level, LEAN, "-S"], output="a.s")
    assert len(re.findall(r"movb.*__mcdc_vectors", (each_gcc / "a.s").read_text())) == stores


def test_functions_with_a_level_of_their_own_record(each_gcc):
    text = """
        [[gnu::always_inline]] static inline int sign(int x) { if (x < 0) return -1; return 1; }
        [[gnu::optimize("O0")]] int plain(int x) { if (x > 1) return sign(x); return 0; }
        [[gnu::optimize("Os"), gnu::noipa]] int tiny(int x) { if (x < 1) return sign(x); return 0; }
        int main(void) { return plain(2) + tiny(-2); }
        """
    each_gcc.measure("a.c", text, flags=["-O2", LEAN])
    assert vectors_by_line(each_gcc) == {1: {"T", "F"}, 2: {"T"}, 3: {"T"}}


def test_functions_of_equal_code_keep_their_own_vectors(each_gcc):
    twins = CHECKS + CHECKS.replace("checks", "twin")
    main = "int in[] = {0, 0, -1, 0}; int main(void) { return checks(in) + twin(in + 1); }"
    each_gcc.write("a.c", twins + main)
    each_gcc.build("a.c", flags=["-O2", "-fno-inline", LEAN])
    each_gcc.run(status=2)
    assert vectors_by_line(each_gcc) == {2: {"F"}, 3: {"F"}, 4: {"T"}, 9: {"F"}, 10: {"T"}}


def test_data_is_stale_when_only_the_joint_slots_differ(project):
    """A system header is no part of the notes, but its code can come between two decisions."""
    text = """
        #include <between.h>
        int in[4];
        int main(void) {
          if (in[0]) return in[2];
          between();
          if (in[1]) return in[3];
        }
        """
    project.write("a.c", text)

    def build(statement):
        project.write("system/between.h", f"static inline void between(void) {{ {statement} }}\n")
        project.build("a.c", flags=["-O2", LEAN, "-isystem", "system", "-frandom-seed=1"])

    build("")
    project.run()
    old_data = (project / "program-a.gcda").read_bytes()
    build('asm volatile("");')
    project.write("program-a.gcda", old_data)
    assert "is stale" in project.mcdc("report", status=64).stderr
    assert "overwriting" in project.run().stderr
    assert vectors_by_line(project) == {4: {"F"}, 6: {"F"}}
