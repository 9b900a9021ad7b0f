"""Refusing data that cannot be trusted."""

import os
import shutil
import struct
from concurrent.futures import ThreadPoolExecutor

from harness.two_units import (
    assert_complete,
    build,
)


def test_stale_data(copy):
    build(copy)
    message = copy.mcdc("report", status=64).stderr
    assert ".gcda is stale" in message
    assert "run the tests again" in message


def test_stale_data_with_a_fixed_stamp(project):
    flags = ["-frandom-seed=1"]
    project.measure("a.c", "int main(int n, char **v) { return n > 1 && v; }", flags)
    (data,) = project.root.glob("*.gcda")
    old = data.read_bytes()
    project.write("a.c", "int main(int n, char **v) { return n > 2 && v; }")
    project.build("a.c", flags=flags)
    data.write_bytes(old)
    assert "is stale" in project.mcdc("report", status=64).stderr


def test_data_without_notes(copy):
    (copy / "build/other.gcno").unlink()
    assert "no .gcno file was found for build/other.gcda" in copy.mcdc("report", status=64).stderr


def test_an_object_without_the_plugin(copy):
    copy.write("vendor/lib.c", "int lib(int a) { return a > 1; }")
    copy.build("vendor/lib.c", flags=["-c", "--coverage"], output="build/lib.o", plugin=False)
    message = copy.mcdc("report", status=64).stderr
    assert "build/lib.gcno was compiled without the plugin" in message
    assert "-fplugin" in message
    assert_complete(copy.report("-e", "vendor/"))


def test_cut_data_is_named(copy):
    """Every cut at a record's edge, and some inside. A unit test tries each byte."""
    name = "build/other.gcda"
    whole = (copy / name).read_bytes()
    edges = [at for at in range(len(whole) - 3) if whole[at + 3] in (0x01, 0xA1)]
    for size in {0, 3, 16, len(whole) // 2, len(whole) - 4, len(whole) - 1, *edges}:
        (copy / name).write_bytes(whole[:size])
        assert name in copy.mcdc("report", "--no-gcov", status=64).stderr, size


def test_notes_cut_at_any_byte_are_named_even_if_what_is_left_seems_unneeded(copy):
    """Cut between functions, they could pass for those of a filtered object that never ran."""
    (copy / "build/other.gcda").unlink()
    whole = (copy / "build/other.gcno").read_bytes()

    def cut_to(size):
        folder = f"cut{size}"
        copy.write(f"{folder}/other.gcno", whole[:size])
        arguments = ["explain", "both.h:1"] if size % 3 else ["report", "-f", "include/"]
        message = copy.mcdc(*arguments, "build/main.gcno", folder, status=64).stderr
        assert f"{folder}/other.gcno is cut short" in message

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(cut_to, range(len(whole))))


def as_big_endian(notes):
    """A .gcno as a compiler on a big-endian host writes it. Strings keep their bytes."""
    swapped, at = bytearray(notes), 0

    def word():
        nonlocal at
        (value,) = struct.unpack_from("<I", notes, at)
        struct.pack_into(">I", swapped, at, value)
        at += 4
        return value

    def fields(kinds):
        nonlocal at
        for kind in kinds:
            value = word()
            at += value if kind == "s" else 0

    fields("wwwwsw")
    while (tag := word()) != 0x4D430000:
        end = word() + at
        fields({0x01000000: "wwwsws", 0x01450000: "w"}.get(tag, ""))
        while at < end:
            if word() == 0 and tag == 0x01450000:
                fields("s")
    word()
    return bytes(swapped)


def test_big_endian_notes(copy):
    explained = copy.mcdc("explain", "src/main.c:4").stdout
    for notes in copy.root.glob("build/*.gcno"):
        notes.write_bytes(as_big_endian(notes.read_bytes()))
    assert_complete(copy.report())
    assert copy.mcdc("explain", "src/main.c:4").stdout == explained
    for data in list(copy.root.glob("build/*.gcda")):
        data.rename(copy / data.name)  # so that gcov gets notes that we wrote
    assert_complete(copy.report())
    notes.write_bytes(notes.read_bytes()[:-1])
    assert f"{notes.name} is cut short" in copy.mcdc("report", status=64).stderr


def test_a_saved_report_is_known_by_its_extension_in_any_case(copy):
    copy.mcdc("report", "--json", "REPORT.JSON")
    shutil.rmtree(copy / "build")
    assert_complete(copy.report("REPORT.JSON", "--baseline", "REPORT.JSON"))


def test_a_saved_report_past_the_limit_is_refused_unread(project):
    with (project / "huge.json").open("wb") as sparse:
        sparse.truncate(5 << 30)
    assert "huge.json is over 4 GB" in project.mcdc("report", "huge.json", status=64).stderr
    project.write("huge.json", "[" * 2000 + "]" * 2000)
    assert "nested more than 1024" in project.mcdc("report", "huge.json", status=64).stderr
