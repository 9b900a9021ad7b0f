"""gcov reads what it would without the plugin, though the plugin shortens its counting."""

import pytest

from harness.random_control_flow import RandomControlFlow

pytestmark = pytest.mark.no_reporter

DRIVER = """
    unsigned run(unsigned x);
    void tick(void) {}
    int main(void) { for (unsigned x = 1; x < 5; x++) run(x * 2654435761u); }
    """


def gcov_listing(project, flags, plugin):
    for old in project.root.glob("*.gc??"):
        old.unlink()
    stock = [] if plugin else ["--coverage", "-fcondition-coverage"]
    project.build("flow.c", flags=[*stock, *flags, "driver.o"], plugin=plugin)
    project.run()
    (notes,) = project.root.glob("*.gcno")
    result = project.command(project.toolchain.gcov, "-t", "-bc", "--conditions", notes)
    assert result.stderr == ""
    return result.stdout


@pytest.mark.parametrize("update", ["single", "atomic"])
def test_counts_and_conditions_are_those_of_stock_gcc(each_gcc, update, random):
    each_gcc.write("flow.c", RandomControlFlow(random, 20).source)
    each_gcc.write("driver.c", DRIVER)
    each_gcc.build("driver.c", flags=["-c"], output="driver.o", plugin=False)
    flags = [f"-fprofile-update={update}"]
    stock = gcov_listing(each_gcc, flags, plugin=False)
    assert "not covered (true)" in stock
    assert "condition outcomes covered 4/4" in stock
    assert gcov_listing(each_gcc, flags, plugin=True) == stock


def test_one_counter_is_updated_for_each_value_of_a_lone_condition(each_gcc):
    each_gcc.write("a.c", "void g(void);\nvoid f(int a) { if (a) g(); }\n")
    flags = ["-c", "-fprofile-update=atomic", "-fdump-tree-optimized=code.txt"]
    each_gcc.build("a.c", flags=flags)
    assert (each_gcc / "code.txt").read_text().count("__atomic_fetch_or") == 2


def test_a_lean_unit_gives_gcov_no_lines_to_call_uncovered(each_gcc):
    each_gcc.measure("a.c", "int main(int n, char **v) { return !v; }", ["-fplugin-arg-mcdc-lean"])
    (notes,) = each_gcc.root.glob("*.gcno")
    assert "#####" not in each_gcc.command(each_gcc.toolchain.gcov, "-t", notes).stdout
