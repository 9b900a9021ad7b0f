"""Builds as people have them. Each must give the report of the plainest build."""

import shlex
import shutil

import pytest

from harness import LEAN, Project, decision_at, vectors_of
from harness.sample import SOURCES, decisions_in, sample_decisions, write_sample


@pytest.fixture
def sample(project):
    write_sample(project)
    return project


def check(project, *arguments, folder="src", **options):
    report = project.report(*arguments, **options)
    assert decisions_in(report) == sample_decisions(folder)
    assert report["unmeasured"] == []
    # gcov's own data was found and joined too.
    assert "absent" not in {decision["gcov"] for decision in report["decisions"]}
    return report


def compile_each(project, *flags, launcher=(), **options):
    compiler = [project.toolchain.gcc, *project.toolchain.coverage_flags, *flags]
    for source in SOURCES:
        project.command(*launcher, *compiler, "-c", source, **options)
    project.command(*compiler, "door.o", "test.o", "-o", "program", **options)


def test_cmake_with_ninja(sample):
    sample.write(
        "CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.20)
        project(door C)
        add_library(door STATIC src/door.c)
        add_executable(program src/test.c)
        target_link_libraries(program door)
        """,
    )
    # CMake compiles programs of its own with these flags too, and they are not the user's.
    flags = {"CC": sample.toolchain.gcc, "CFLAGS": shlex.join(sample.toolchain.coverage_flags)}
    sample.command("cmake", "-G", "Ninja", "-B", "out", env=flags)
    sample.command("ninja", "-C", "out")
    sample.run(program="out/program")
    check(sample)
    check(sample, "out")
    check(sample, cwd="out")


def test_make_with_relative_paths(sample):
    sample.write(
        "out/Makefile",
        "VPATH = ../src\n"
        "program: objects/door.o objects/test.o\n\t$(CC) $(CFLAGS) $^ -o $@\n"
        "objects/%.o: %.c\n\tmkdir -p objects\n\t$(CC) $(CFLAGS) -MMD -c $< -o $@\n",
    )
    flags = shlex.join(sample.toolchain.coverage_flags)
    sample.command("make", "-C", "out", f"CC={sample.toolchain.gcc}", f"CFLAGS={flags}")
    sample.run(program="out/program")
    check(sample)
    check(sample, cwd="out")


def test_ccache_hit(sample, tmp_path_factory):
    cache = {"CCACHE_DIR": tmp_path_factory.mktemp("ccache")}
    compile_each(sample, launcher=["ccache"], env=cache)
    for made in [*sample.root.glob("*.o"), *sample.root.glob("*.gcno")]:
        made.unlink()
    compile_each(sample, launcher=["ccache"], env=cache)
    statistics = sample.command("ccache", "--print-stats", env=cache).stdout
    counts = dict(line.split() for line in statistics.splitlines())
    assert int(counts["direct_cache_hit"]) + int(counts["preprocessed_cache_hit"]) == 2
    sample.run()
    check(sample)


@pytest.mark.parametrize("language", ["c", "c++"])
def test_precompiled_header(sample, language):
    flags = sample.toolchain.coverage_flags
    header = [f"-x{language}-header", "src/door.h", "-o", "src/door.h.gch"]
    sample.command(sample.toolchain.gcc, *flags, *header)
    assert sample.build(f"-x{language}", *SOURCES, flags=["-Winvalid-pch"]).stderr == ""
    sample.run()
    check(sample)


@pytest.mark.parametrize(
    "flag",
    ["-save-temps", "-no-integrated-cpp", "-pipe", "-g3", "-fcompare-debug", "-fprofile-abs-path"],
)
def test_driver_option(sample, flag):
    compile_each(sample, flag)
    sample.run()
    check(sample)


def test_unused_sections_are_collected(sample):
    compile_each(sample, "-Os", "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections")
    sample.run()
    assert decisions_in(sample.report()) == sample_decisions()


def test_profile_dir(sample):
    compile_each(sample, f"-fprofile-dir={sample / 'data'}")
    sample.run()
    assert not list(sample.root.glob("*.gcda"))
    check(sample)


@pytest.mark.parametrize("replacement", [".", "/usr/src/door"])
def test_file_prefix_map(sample, replacement):
    absolute = [sample / source for source in SOURCES]
    sample.build(*absolute, flags=[f"-ffile-prefix-map={sample.root}={replacement}"])
    sample.run()
    check(sample)


def test_shared_library(sample):
    sample.build("src/door.c", flags=["-shared", "-fPIC"], output="libdoor.so")
    sample.build("src/test.c", flags=["-L.", "-ldoor", "-Wl,-rpath,$ORIGIN"])
    sample.run()
    check(sample)


def test_library_that_is_opened_and_closed(sample):
    sample.build("src/door.c", flags=["-shared", "-fPIC"], output="libdoor.so")
    sample.measure(
        "src/host.c",
        """
        #include <dlfcn.h>
        static void once(int badge) {
          void *library = dlopen("./libdoor.so", RTLD_NOW);
          ((int (*)(int, int, int))dlsym(library, "may_open"))(badge, 0, 0);
          dlclose(library);
        }
        int main(void) { once(0); once(1); }
        """,
        flags=["-ldl"],
    )
    assert vectors_of(decision_at(sample.report(), 4, "src/door.c")) == {"FF-", "T-F"}


@pytest.mark.parametrize("mode", [[], [LEAN]], ids=["full", "lean"])
def test_fork_and_exec(project, mode):
    project.measure(
        "a.c",
        """
        #include <sys/wait.h>
        #include <unistd.h>
        int decide(int a, int b, int c) { return (a || b) && c; }
        int main(int argc, char **argv) {
          if (argc > 1) return decide(0, 0, 0);
          if (fork() == 0) {
            decide(0, 1, 1);
            execl(argv[0], argv[0], "again", (char *)0);
          }
          wait(0);
          return decide(1, 0, 0);
        }
        """,
        flags=mode,
    )
    assert vectors_of(decision_at(project.report(), 3)) == {"FF-", "FTT", "T-F"}


@pytest.mark.parametrize("spelling", ["relative", "absolute"])
def test_moved_tree(tmp_path, project, spelling):
    before = Project(tmp_path / "before", project.toolchain)
    write_sample(before)
    (before / "out").mkdir()
    sources = [before / name if spelling == "absolute" else f"../{name}" for name in SOURCES]
    before.build(*sources, cwd="out")
    before.run(program="out/program")
    after = Project(before.root.rename(tmp_path / "after"), project.toolchain)
    check(after)


def test_moved_build_folder(sample):
    (sample / "out").mkdir()
    sample.build(*(sample / name for name in SOURCES), cwd="out")
    sample.run(program="out/program")
    shutil.move(sample / "out", sample / "kept")
    check(sample, "kept")


def test_checkout_reached_through_a_symlink(tmp_path, project):
    real = Project(tmp_path / "real", project.toolchain)
    write_sample(real)
    link = Project(tmp_path / "link", project.toolchain)
    link.root.symlink_to(real.root)
    link.build(*(link / name for name in SOURCES), env={"PWD": link.root})
    link.run()
    check(real)
    check(link, env={"PWD": link.root})


def test_one_header_under_two_names(sample):
    (sample / "tests").mkdir()
    (sample / "src/test.c").rename(sample / "tests/test.c")
    (sample / "tests/door.h").symlink_to("../src/door.h")
    sample.build("src/door.c", "tests/test.c")
    sample.run()
    check(sample)


def test_paths_with_spaces_and_accents(tmp_path, project):
    odd = Project(tmp_path / "my café", project.toolchain)
    write_sample(odd, "türen & tore")
    odd.build("türen & tore/door.c", "türen & tore/test.c", output="das prögramm")
    odd.run(program="das prögramm")
    check(odd, folder="türen & tore")
    assert "türen & tore/door.c:4:" in odd.mcdc("explain").stdout


SAVED_AS = {
    "crlf": lambda text: text.replace(b"\n", b"\r\n"),
    "byte-order-mark": lambda text: b"\xef\xbb\xbf" + text,
    "latin-1": lambda text: text.replace(b"return ", b"/* \xe9t\xe9 */ return "),
    "tabs": lambda text: text.replace(b"  ", b"\t"),
    "no-final-newline": bytes.rstrip,
}


@pytest.mark.parametrize("style", SAVED_AS)
def test_source_saved_as(sample, style):
    for path in (sample / "src").iterdir():
        path.write_bytes(SAVED_AS[style](path.read_bytes()))
    sample.build(*SOURCES)
    sample.run()
    decision = check(sample)["decisions"][0]
    assert [condition["text"] for condition in decision["conditions"]] == [
        "badge",
        "code",
        "stopped",
    ]
    line = (sample / "src/door.c").read_text("latin-1").splitlines()[3]
    assert decision["column"] == line.index("(badge") + 1
    explained = sample.mcdc("explain")
    assert line.strip() in explained.stdout
    assert explained.stderr == ""
