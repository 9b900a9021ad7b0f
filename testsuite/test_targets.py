"""Cross compilers and bare metal: what is recorded on a target equals what ran there."""

import os
import shutil

import pytest

from harness import (
    CHECKOUT,
    DEFAULT,
    LEAN,
    REPORTER,
    Project,
    debian13_tool,
    decision_at,
    run,
    vectors_of,
)
from harness.firmware import (
    ARM,
    AVR,
    EXAMPLE,
    POWERPC,
    RUNTIME,
    WITH_RUNTIME,
    WideDecision,
    c_array,
    with_runtime_on_linux,
)

each_mode = pytest.mark.parametrize("mode", [[LEAN], []], ids=["lean", "full"])

QEMU = ["-machine", "mps2-an385", "-display", "none", "-monitor", "none", "-semihosting"]
# Time is counted in instructions, so an interrupt can come between any two, and runs repeat.
QEMU += ["-icount", "shift=5", "-serial", "file:uart.log", "-kernel", "program"]


def build_for_cortex_m(folder, source, flags):
    project = Project(folder, ARM)
    project.write("main.c", source)
    board = ["-mcpu=cortex-m3", "-mthumb", "-ffreestanding", "-nostdlib", f"-I{EXAMPLE}", "-g"]
    project.build(EXAMPLE / "mps2.c", flags=[*board, "-c"], output="mps2.o", plugin=False)
    linking = [*WITH_RUNTIME, "mps2.o", "-T", EXAMPLE / "mps2.ld", "-Wl,--gc-sections", "-lgcc"]
    project.build("main.c", flags=[*board, *flags, *linking])
    return project


def imported(project, log="uart.log"):
    project.mcdc("import", log)
    return project.report()


def run_on_cortex_m(project):
    project.command(debian13_tool("qemu-system-arm"), *QEMU)
    return imported(project)


def verdicts(report):
    fields = ("line", "column", "function", "text", "conditions")
    return [
        ([decision[field] for field in fields], vectors_of(decision))
        for decision in report["decisions"]
    ]


@pytest.fixture(scope="module")
def host_report(tmp_path_factory):
    host = Project(tmp_path_factory.mktemp("host"), DEFAULT)
    shutil.copytree(EXAMPLE, host.root, dirs_exist_ok=True)
    host.build("heater.c", "heater_test.c", "board_host.c")
    host.run()
    return host.report("heater.c")


@each_mode
def test_the_firmware_reports_as_the_host_does(tmp_path, host_report, mode):
    board = Project(tmp_path, ARM)
    for folder in (EXAMPLE, RUNTIME):
        shutil.copytree(folder, board.root, dirs_exist_ok=True)
    board.command(*ARM.enter, "make", f"PLUGIN={ARM.plugin}", f"LEAN={' '.join(mode)}", "uart.log")
    board.mcdc("import", "uart.log")
    # Nothing names gcov here: the reporter must find the cross compiler's.
    path = f"{ARM.folder}:{os.environ['PATH']}"
    report = board.report(env={"GCOV": "", "PATH": path})

    assert [vectors_of(decision) for decision in report["decisions"]] == [
        {"F-", "TT", "TF"},
        {"T--", "FTT", "FF-"},
        {"F-", "TT", "TF"},
        {"F", "T"},
    ]
    assert [report["totals"]["masking"][count] for count in ("covered", "total")] == [15, 16]
    assert verdicts(report) == verdicts(host_report)
    assert report["totals"] == host_report["totals"]
    assert report["decisions"][0]["gcov"] == ("absent" if mode else "agrees")


@pytest.mark.matrix
def test_one_command_runs_the_example():
    # Other tests are using the plugin, so the script must find it up to date.
    assert ARM.plugin.exists()
    env = {"MCDC_REPORTER": REPORTER}
    if flags := os.environ.get("MCDC_PLUGIN_CXXFLAGS"):
        env["CXXFLAGS"] = flags
    output = run([CHECKOUT / "scripts" / "demo-firmware"], env=env).stdout
    assert "pass watchdog_expires" in output
    assert "heater.c:10:" in output
    assert "`inputs->celsius < FROST_CELSIUS`" in output


@pytest.mark.no_reporter
@pytest.mark.parametrize("level", ["-O0", "-Os", "-O3"])
def test_the_runtime_needs_no_library(tmp_path, level):
    project = Project(tmp_path, ARM)
    strict = ["-std=c89", "-pedantic", "-Wall", "-Wextra", "-Wconversion", "-Werror"]
    flags = ["-mcpu=cortex-m0", level, *strict, "-c"]
    project.build(RUNTIME / "mcdc.c", flags=flags, output="mcdc.o", plugin=False)
    undefined = project.command("nm", "--undefined-only", "--format=just-symbols", "mcdc.o")
    assert undefined.stdout.split() == ["__gcov_info_end", "__gcov_info_start"]


WIDE = WideDecision(pairs=5)
WIDE_INPUTS = WIDE.inputs(25)
RUN_WIDE = f"""{WIDE.source()}{c_array("inputs", WIDE_INPUTS)}
volatile int result;
static void run_wide(void) {{
  for (unsigned char index = 0; index < {len(WIDE_INPUTS)}; ++index) result = wide(inputs[index]);
}}
"""


@each_mode
@pytest.mark.parametrize("dumps", [False, True], ids=["libgcov", "runtime"])
def test_two_runs_on_a_big_endian_target(tmp_path, mode, dumps):
    project = Project(tmp_path, POWERPC)
    project.write(
        "main.c",
        WIDE.source()
        + r"""
        #include <stdio.h>
        #include <stdlib.h>
        void mcdc_dump(void (*)(const char*, size_t)) __attribute__((weak));
        static void print(const char* line, size_t length) { fwrite(line, 1, length, stdout); }
        int main(int, char** arguments) {
          while (*++arguments) wide(atol(*arguments));
          if (mcdc_dump) mcdc_dump(print);
        }
        """,
    )
    runtime = with_runtime_on_linux(project) if dumps else []
    project.build("main.c", flags=[*mode, "-Os", "-static", *runtime])
    for inputs in (WIDE_INPUTS[:12], WIDE_INPUTS[12:]):
        output = project.command(debian13_tool("qemu-ppc"), "program", *map(str, inputs)).stdout
        if dumps:
            project.mcdc("import", "-", stdin=output)
    assert vectors_of(decision_at(project.report(), 1)) == WIDE.vectors(WIDE_INPUTS)


@each_mode
def test_counters_of_32_bits(tmp_path, mode):
    project = Project(tmp_path, AVR)
    project.write(
        "main.c",
        RUN_WIDE
        + r"""
        #include "mcdc.h"
        _Static_assert(sizeof(long long) == 4, "GCC's counters have the size of a long long");
        #define UART_CONTROL (*(volatile char*)0xc1)
        #define UART_STATUS (*(volatile char*)0xc0)
        #define UART_DATA (*(volatile char*)0xc6)
        static void send(const char* line, size_t length) {
          for (; length; --length) {
            while (!(UART_STATUS & 0x20)) continue;
            UART_DATA = *line++;
          }
        }
        int main(void) {
          UART_CONTROL = 8;
          run_wide();
          mcdc_dump(send);
          __asm__("cli\n sleep");
        }
        """,
    )
    # An AVR reads constants from RAM, so the list goes where start-up code copies it from flash.
    linker_script = project.command(*AVR.enter, "avr-ld", "-mavr5", "--verbose").stdout
    linker_script = linker_script.split("=" * 50)[1].replace("*(.data)", "*(.data) INCLUDE mcdc.ld")
    project.write("avr.ld", linker_script)
    flags = [*mode, "-mmcu=atmega328p", "-mint8", "-Os", *WITH_RUNTIME, "-T", "avr.ld"]
    project.build("main.c", flags=flags)
    result = project.command(debian13_tool("simavr"), "-m", "atmega328p", "program")
    project.write("uart.log", result.stdout + result.stderr)
    assert vectors_of(decision_at(imported(project), 1)) == WIDE.vectors(WIDE_INPUTS)


# Its 600 vectors lie beyond what one base register reaches, on any machine.
MANY_DECISIONS = (
    "volatile int result; __attribute__((noipa)) void many(int value) {\n"
    + "".join(f"if (value % {line} == 0) ++result;\n" for line in range(2, 302))
    + "}\n"
)


def check_many_decisions(report, values):
    for line in range(2, 302):
        expected = {"T" if value % line == 0 else "F" for value in values}
        assert vectors_of(decision_at(report, line)) == expected


def test_short_stores_on_the_host(each_gcc):
    main = "int main(void) { many(5040), many(360360); }"
    each_gcc.measure("main.c", MANY_DECISIONS + main, flags=[LEAN, "-Os"])
    check_many_decisions(each_gcc.report(), [5040, 360360])


def test_a_cortex_m_keeps_only_its_vectors_in_ram(tmp_path):
    main = """
        #include "mcdc.h"
        #include "mps2.h"
        void systick_handler(void) {}
        int main(void) { many(5040), many(360360), mcdc_dump(uart_write); return 0; }
        """
    project = build_for_cortex_m(tmp_path, MANY_DECISIONS + main, [LEAN, "-Os"])
    check_many_decisions(run_on_cortex_m(project), [5040, 360360])
    _, data, bss = map(int, project.command("size", "program").stdout.splitlines()[1].split()[:3])
    assert data == 0
    assert bss <= 600 + 16  # and `result`, the runtime's byte, and padding


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_a_decision_inlined_inside_itself(each_gcc, level):
    source = """
        #define INLINE static inline __attribute__((always_inline))
        volatile int yes = 1, no = 0;
        INLINE int both(int a, int b, int (*last)(void)) { return (a || b) && last(); }
        INLINE int never(void) { return no; }
        INLINE int inner(void) { return both(no, yes, never) + 1; }
        int main(void) { return both(yes, no, inner) - 1; }
        """
    each_gcc.measure("main.c", source, flags=[level])
    assert vectors_of(decision_at(each_gcc.report(), 3)) == {"T-T", "FTF"}


@each_mode
def test_threads_that_switch_inside_a_decision(project, mode):
    wide = WideDecision(pairs=7)
    inputs = wide.inputs(160)
    project.measure(
        "main.c",
        "static int yielding(unsigned long value);\n"
        + wide.source(wrap="yielding")
        + c_array("inputs", inputs)
        + """
        #include <pthread.h>
        #include <sched.h>
        enum { THREADS = 8, EACH = 20 };
        static pthread_barrier_t start;
        static int yielding(unsigned long value) { return sched_yield(), value; }
        static void* evaluate(void* own) {
          pthread_barrier_wait(&start);
          for (int index = 0; index < EACH; ++index) wide(((unsigned long*)own)[index]);
          return 0;
        }
        int main(void) {
          pthread_t threads[THREADS];
          pthread_barrier_init(&start, 0, THREADS);
          for (int index = 0; index < THREADS; ++index)
            pthread_create(&threads[index], 0, evaluate, (void*)&inputs[EACH * index]);
          for (int index = 0; index < THREADS; ++index) pthread_join(threads[index], 0);
        }
        """,
        flags=[*mode, "-O2", "-pthread"],
    )
    assert vectors_of(decision_at(project.report(), 2)) == wide.vectors(inputs)


@each_mode
def test_interrupts_during_evaluations_and_resets(tmp_path, mode):
    """Each of the handler's vectors runs once, so a reset that took one away would show."""
    wide = WideDecision(pairs=7)
    inputs = wide.inputs(210)
    source = wide.source() + c_array("in_handler", inputs[:200]) + c_array("in_main", inputs[200:])
    source += """
        #include "mcdc.h"
        #include "mps2.h"
        static volatile unsigned ticks, result;
        void systick_handler(void) {
          if (ticks < 200) result = wide(in_handler[ticks++]);
        }
        int main(void) {
          systick_start(1009);
          while (ticks < 200) {
            for (int index = 0; index < 200; ++index) result = wide(in_main[index % 10]);
            mcdc_dump_and_reset(uart_write, 0);
          }
          mcdc_dump(uart_write);
          return 0;
        }
        """
    project = build_for_cortex_m(tmp_path, source, [*mode, "-Os"])
    assert vectors_of(decision_at(run_on_cortex_m(project), 1)) == wide.vectors(inputs)
    assert (project / "uart.log").read_text().count("@MCDC1:B") > 2


# The loop has no call and no exit, so GCC would keep plain counters in registers for ever.
ENDLESS_LOOP = """
    #include "mcdc.h"
    #include "mps2.h"
    static volatile unsigned celsius, heating, ticks;
    int main(void) {
      systick_start(CYCLES_PER_MILLISECOND);
      for (;;) heating = celsius > 10 && celsius < 30;
    }
    void systick_handler(void) {
      if (ticks++) mcdc_dump(uart_write), power_off(0);
      celsius = 50;
    }
    """


@each_mode
@pytest.mark.parametrize("level", ["-Os", pytest.param("-O3", marks=pytest.mark.matrix)])
def test_an_interrupt_reads_from_an_endless_loop(tmp_path, mode, level):
    project = build_for_cortex_m(tmp_path, ENDLESS_LOOP, [*mode, level])
    assert vectors_of(decision_at(run_on_cortex_m(project), 6)) == {"F-", "TF"}


@each_mode
def test_gdb_reads_from_a_halted_endless_loop(tmp_path, mode):
    project = build_for_cortex_m(tmp_path, ENDLESS_LOOP, [*mode, "-Os"])
    commands = [
        f"target remote | qemu-system-arm {' '.join(QEMU)} -S -gdb stdio",
        "break mcdc_dump",
        "continue",
        "mcdc-dump",
    ]
    gdb = [debian13_tool("gdb-multiarch"), "-batch", "-nx", "-x", RUNTIME / "mcdc.gdb", "program"]
    project.write("gdb.log", project.command(*gdb, *(f"-ex={line}" for line in commands)).stdout)
    assert vectors_of(decision_at(imported(project, "gdb.log"), 6)) == {"F-", "TF"}
