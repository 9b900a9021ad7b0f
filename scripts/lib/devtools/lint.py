"""Runs each linter on the files that are its kind."""

import json
import os
import re
import shlex
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from devtools.paths import BUILD, CACHE, CHECKOUT, MissingToolError, conda_tool
from devtools.process import Argument, run
from devtools.toolchains import DEBIAN, DEFAULT

Command = list[Argument]

SCRATCH = BUILD / "lint"
PAGE = CHECKOUT / "report" / "write" / "page"
# All other C and C++ under testsuite/ is there to be measured.
CHECKED_CXX = re.compile(r"(plugin|report|testsuite/(unit|fuzz))/.*\.(c|cc|h)")
PYTHON_TEST = re.compile(r"testsuite/(test_.*|conftest)\.py")


def gcc_folder(name: str) -> str:
    folder = run([DEFAULT.gcc, f"-print-file-name={name}"]).stdout.strip()
    root = CACHE / "debian13"
    return f"{root}{folder}" if DEFAULT == DEBIAN and root.exists() else folder


def cxx_flags() -> list[str]:
    """Every include folder and definition that the build uses."""
    options = ["-DMCDC_BUILD_TESTS=ON", "-DMCDC_BUILD_PLUGIN=OFF"]
    run(["cmake", "-S", CHECKOUT, "-B", SCRATCH, "-G", "Ninja", *options])
    flags = {"-std=c++20": None}
    for entry in json.loads((SCRATCH / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
        flags |= dict.fromkeys(word for word in words if word.startswith(("-I", "-D", "-isystem")))
    flags.pop("-DNDEBUG", None)
    return list(flags)


def plugin_flags(folder: Path) -> list[str]:
    """What Makefile.gcc adds. GCC's md5.h would hide the one that the reporter uses."""
    if folder.parts[0] != "plugin":
        return []
    return [f"-isystem{gcc_folder('plugin')}/include", '-DMCDC_TARGET="lint"']


def inclusion(file: Path) -> str:
    include = f'#include "{CHECKOUT / file}"\n'
    if file.stem.endswith("_fuzzer"):
        # Each of these is a program, with a function of this name.
        return f"#define fuzz {file.stem}\n{include}#undef fuzz\n"
    return include


def clang_tidy_commands(files: list[Path]) -> list[Command]:
    """One run a folder, as in the unity build: nearly all its time goes to libraries' headers."""
    tidy: Command = ["clang-tidy", "--quiet", f"--config-file={CHECKOUT / '.clang-tidy'}"]
    tidy.append(f"--header-filter=^{re.escape(str(CHECKOUT))}/(plugin|report|testsuite)/")
    folders = defaultdict(list)
    for file in files:
        if file.suffix == ".cc":
            folders[file.parent].append(file)

    commands: list[Command] = []
    flags = cxx_flags() if folders else []
    for folder, members in sorted(folders.items(), key=lambda item: -len(item[1])):
        unit = SCRATCH / f"{'_'.join(folder.parts)}.cc"
        unit.write_text("".join(map(inclusion, members)))
        commands.append([*tidy, unit, "--", *flags, *plugin_flags(folder)])
    for file in files:
        if file.suffix == ".c":
            as_gcc = ["-ffreestanding", "-fgnuc-version=14", "-idirafter", gcc_folder("include")]
            commands.append([*tidy, CHECKOUT / file, "--", *as_gcc])
    return commands


def conda_linter(name: str) -> Path | None:
    try:
        return conda_tool(name)
    except MissingToolError:
        if os.environ.get("CI"):
            raise
        print(f"Leaving out {name}, which comes from conda-forge and so needs micromamba.")
        return None


def python_commands(files: list[Path]) -> list[Command]:
    commands: list[Command] = []
    if typed := [file for file in files if not PYTHON_TEST.fullmatch(str(file))]:
        commands.append(["/usr/bin/mypy", "--no-error-summary", *typed])
    if ruff := conda_linter("ruff"):
        commands += [[ruff, "check", "-q", *files], [ruff, "format", "-q", "--diff", *files]]
    return commands


def javascript_commands(files: list[Path]) -> list[Command]:
    """The page's files become one script and share their names, so they are linted as one."""
    if not (biome := conda_linter("biome")):
        return []
    script = SCRATCH / "page.js"
    script.parent.mkdir(parents=True, exist_ok=True)
    script.write_bytes(b"".join(file.read_bytes() for file in sorted(PAGE.glob("*.js"))))
    config = f"--config-path={CHECKOUT / '.biome.json'}"
    return [
        [biome, "format", config, *files],
        [biome, "lint", config, "--error-on-warnings", script],
    ]


def is_shell(file: Path) -> bool:
    with (CHECKOUT / file).open("rb") as content:
        return file.suffix in (".sh", ".bash") or bool(re.match(rb"#!.*sh\b", content.readline()))


def commands_for(files: list[Path]) -> list[Command]:
    commands: list[Command] = []
    if cxx := [file for file in files if CHECKED_CXX.fullmatch(str(file))]:
        commands += [["clang-format", "--dry-run", "-Werror", *cxx], *clang_tidy_commands(cxx)]
    if python := [file for file in files if file.suffix == ".py"]:
        commands += python_commands(python)
    if javascript := [file for file in files if file.suffix == ".js"]:
        commands += javascript_commands(javascript)
    if shell := [file for file in files if is_shell(file)]:
        commands.append(["shellcheck", "--external-sources", *shell])
    return commands


def passes(command: Command) -> bool:
    result = run(command, cwd=CHECKOUT, status=None)
    if result.returncode:
        print(result.stdout + result.stderr, end="", flush=True)
    return result.returncode == 0


def main(names: list[str]) -> int:
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--"]
    chosen = [Path(name).resolve() for name in names]
    listed = run([*listing, *chosen], cwd=CHECKOUT).stdout.split("\0")
    files = [Path(name) for name in listed if (CHECKOUT / name).is_file()]
    if not files:
        sys.exit(f"lint: no file of the project in: {' '.join(names)}")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        clean = all(list(pool.map(passes, commands_for(files))))
    print(f"lint: {len(files)} files, {'clean' if clean else 'with findings'}")
    return 0 if clean else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
